"""Set up .venv, then start the course or run the tests. Needs only Python 3.11 or newer.

python3 run.py [LIFELAB_ARGS]
python3 run.py test [PYTEST_ARGS]
"""

from __future__ import annotations  # so that an old Python gets as far as TOO_OLD

import hashlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

WINDOWS = os.name == "nt"
# Windows allows 259 characters, and JupyterLab's files take 161 of them, plus some to spare.
MAX_ROOT_LENGTH = 80


def venv_for(root: Path) -> Path:
    if WINDOWS and len(str(root)) > MAX_ROOT_LENGTH:
        name = hashlib.sha256(os.fsencode(root)).hexdigest()[:8]
        return Path(os.environ["LOCALAPPDATA"], "lifelab", name)
    return root / ".venv"


ROOT = Path(__file__).resolve().parent
VENV = venv_for(ROOT)
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
LOCK = ROOT / "constraints.txt"
EXTRAS = {"test": "[site,test]", "site": "[site]"}
ALL_CORES = ["-n", "logical", "--dist", "loadfile", "--no-loadscope-reorder"]

FORWARDER = '''"""Written by run.py: imports lifelab from the project's folder."""
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location("lifelab", {source!a})
sys.modules["lifelab"] = module_from_spec(spec)
spec.loader.exec_module(sys.modules["lifelab"])
'''

# lifelab's catalogues cannot be read before it is installed, so these come in three languages.
TOO_OLD = """lifelab needs Python 3.11 or newer.
lifelab braucht Python 3.11 oder neuer.
Для lifelab нужен Python 3.11 или новее.
https://www.python.org/downloads/"""
INSTALLING = """Installing. This takes a few minutes, once.
Die Installation läuft. Das dauert einmalig ein paar Minuten.
Идёт установка. Она нужна один раз и займёт несколько минут."""
NO_VENV = """Python could not make its environment (see above). Debian and Ubuntu need python3-venv.
Python konnte seine Umgebung nicht anlegen (siehe oben). Debian und Ubuntu brauchen python3-venv.
Python не смог создать окружение (см. выше). В Debian и Ubuntu нужен python3-venv."""
DISK_FULL = """The disk is full. The installation needs about 1 GB.
Der Datenträger ist voll. Die Installation braucht etwa 1 GB.
На диске нет места. Для установки нужно около 1 ГБ."""
DENIED = """A file is write-protected or in use. Close lifelab, or copy it to a folder of your own.
Eine Datei ist schreibgeschützt oder offen. lifelab beenden oder in einen eigenen Ordner kopieren.
Файл защищён от записи или занят. Закройте lifelab или скопируйте его в свою папку."""
UNTRUSTED = """The network's certificate is unknown. Ask the administrator to set PIP_CERT.
Das Zertifikat des Netzwerks ist unbekannt. Die Administration muss PIP_CERT setzen.
Сертификат сети неизвестен. Попросите администратора задать PIP_CERT."""
OFFLINE = """pypi.org cannot be reached. Check the internet connection and the proxy (HTTPS_PROXY).
pypi.org ist nicht erreichbar. Internetverbindung und Proxy (HTTPS_PROXY) prüfen.
Нет связи с pypi.org. Проверьте подключение к интернету и прокси (HTTPS_PROXY)."""
NO_WHEEL = """A package (see above) is not available for this Python. Use a 64-bit 3.12 to 3.15.
Ein Paket (siehe oben) gibt es für dieses Python nicht. Bitte 3.12 bis 3.15 mit 64 Bit verwenden.
Для этого Python нет одного из пакетов (см. выше). Нужен 64-разрядный Python от 3.12 до 3.15."""
NOT_INSTALLED = """The installation failed. The reason is above, and in this file:
Die Installation ist gescheitert. Der Grund steht oben und in dieser Datei:
Установка не удалась. Причина указана выше и в этом файле:"""
# What pip's log says for each. The first match counts: offline, it also says "No matching".
CAUSES = {
    r"Errno (28|122)\b|WinError 112\b": DISK_FULL,
    r"Errno (13|30)\b|WinError (5|32)\b": DENIED,
    r"CERTIFICATE_VERIFY_FAILED|SSLCertVerificationError|ssl-verification-failed": UNTRUSTED,
    r"connection error|connection broken|ConnectionError|ProxyError|timed out": OFFLINE,
    r"No matching distribution|ResolutionImpossible|subprocess-exited-with-error": NO_WHEEL,
}


def succeeds(*command: object, quiet: bool = False) -> bool:
    try:
        result = subprocess.run(list(map(str, command)), cwd=ROOT, capture_output=quiet)
    except OSError:
        return False
    return result.returncode == 0


def set_up(extras: str) -> None:
    """Install from the lock, unless this very lock was installed in this very place."""
    recipe = [path.read_bytes() for path in (LOCK, ROOT / "pyproject.toml", Path(__file__))]
    digest = hashlib.sha256(b"".join(recipe) + os.fsencode(ROOT)).hexdigest()
    stamp = VENV / "installed.txt"  # lists what was installed from the current recipe
    done = [line for line in stamp.read_text().split() if digest in line] if stamp.exists() else []
    unfinished = VENV / "unfinished"  # stays if pip is cut off, perhaps with half a package
    usable = not unfinished.exists() and succeeds(PYTHON, "-c", "import pip", quiet=True)
    if usable and digest + extras in done:
        return
    print(INSTALLING, VENV, sep="\n", flush=True)
    VENV.mkdir(parents=True, exist_ok=True)
    if not usable and not succeeds(sys.executable, "-m", "venv", "--clear", VENV):
        sys.exit(NO_VENV)
    log = VENV / "pip.log"
    log.write_bytes(b"")
    unfinished.touch()
    pip = [PYTHON, "-m", "pip", "install", "--log", log]
    installed = succeeds(*pip, "-c", LOCK.name, "-e", f".{extras}")
    replace_path_file()
    unfinished.unlink()
    if not installed:
        sys.exit(cause(log.read_text("utf-8", "replace")) or f"{NOT_INSTALLED}\n{log}")
    log.unlink()
    stamp.write_text("\n".join([*(done if usable else []), digest, digest + extras]))


def replace_path_file() -> None:
    """Link to the project by a module, in place of the .pth file that pip leaves.

    Python 3.11 misreads a .pth with an umlaut on Windows, and skips one that iCloud has hidden.
    """
    source = str(ROOT / "lifelab" / "__init__.py")
    for pattern in ("Lib/site-packages/*lifelab.pth", "lib/*/site-packages/*lifelab.pth"):
        for path_file in VENV.glob(pattern):
            forwarder = path_file.with_name("lifelab") / "__init__.py"
            forwarder.parent.mkdir(exist_ok=True)
            forwarder.write_text(FORWARDER.format(source=source), encoding="ascii")
            path_file.unlink()


def cause(log: str) -> str | None:
    return next((text for sign, text in CAUSES.items() if re.search(sign, log)), None)


def main(arguments: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(TOO_OLD)
    command = "".join(arguments[:1])
    try:
        set_up(EXTRAS.get(command, ""))
    except OSError as error:
        sys.exit(f"{error}\n{cause(str(error)) or ''}")
    module = ["lifelab", *arguments]
    if command == "test":
        os.chdir(ROOT)
        module = ["pytest", *ALL_CORES, *arguments[1:]]
    if not WINDOWS:
        os.execv(PYTHON, [str(PYTHON), "-m", *module])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the child to answer
    return subprocess.call([str(PYTHON), "-m", *module])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
