"""Set up .venv, then start the course or run the tests. Needs only Python 3.11 or newer.

python3 run.py [LIFELAB_ARGS]
python3 run.py test [PYTEST_ARGS]
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / "constraints.txt"
EXTRAS = {"test": "[site,test]", "site": "[site]"}

# lifelab's catalogues cannot be read before it is installed, so these come in three languages.
TOO_OLD = """lifelab needs Python 3.11 or newer.
lifelab braucht Python 3.11 oder neuer.
Для lifelab нужен Python 3.11 или новее.
https://www.python.org/downloads/"""
INSTALLING = """Installing into .venv. This takes a few minutes, once.
Installation in .venv. Das dauert einmalig ein paar Minuten.
Идёт установка в .venv. Она нужна один раз и займёт несколько минут."""
NO_VENV = """.venv could not be made. Is this folder writable? Debian and Ubuntu need python3-venv.
.venv ließ sich nicht anlegen. Ist der Ordner beschreibbar? Debian und Ubuntu brauchen python3-venv.
Не удалось создать .venv. Разрешена ли запись в эту папку? В Debian и Ubuntu нужен python3-venv."""
NOT_INSTALLED = """The installation failed (see above). Check the internet connection and try again.
Die Installation ist gescheitert (siehe oben). Internetverbindung prüfen und erneut starten.
Установка не удалась (см. выше). Проверьте подключение к интернету и запустите ещё раз."""


def succeeds(*command: object, quiet: bool = False) -> bool:
    try:
        result = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=quiet)
    except OSError:
        return False
    return result.returncode == 0


def set_up(extras: str) -> None:
    """Install from the lock, unless this very lock was installed in this very place."""
    recipe = LOCK.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(recipe).hexdigest()
    stamp = VENV / "installed.txt"  # lists what was installed from the current recipe
    done = [line for line in stamp.read_text().split() if digest in line] if stamp.exists() else []
    unfinished = VENV / "unfinished"  # stays if pip is cut off, perhaps with half a package
    usable = not unfinished.exists() and succeeds(PYTHON, "-c", "import pip", quiet=True)
    if usable and digest + extras in done:
        return
    print(INSTALLING, flush=True)
    if not usable and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(NO_VENV)
    unfinished.touch()
    installed = succeeds(PYTHON, "-m", "pip", "install", "-c", LOCK.name, "-e", f".{extras}")
    unfinished.unlink()
    if not installed:
        sys.exit(NOT_INSTALLED)
    stamp.write_text("\n".join([*(done if usable else []), digest, digest + extras]))


def main(arguments: list[str]) -> int:
    sys.stdout.reconfigure(errors="replace")
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(TOO_OLD)
    command = "".join(arguments[:1])
    set_up(EXTRAS.get(command, ""))
    if command == "test":
        os.chdir(ROOT)
    module = ["pytest", *arguments[1:]] if command == "test" else ["lifelab", *arguments]
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), "-m", *module])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to answer
    return subprocess.call([str(PYTHON), "-m", *module])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
