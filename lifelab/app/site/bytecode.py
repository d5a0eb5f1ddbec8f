"""Compile Python files for the browser, with the browser's own Python run under Deno."""

import hashlib
import io
import shutil
import subprocess
import tempfile
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from lifelab.app.site.downloads import PINS, cache_folder
from lifelab.classroom.files import replace_file
from lifelab.errors import LifeError
from lifelab.language import _

Files = dict[str, bytes]

SCRIPT = Path(__file__).with_name("templates") / "compile.mjs"


def compiled(files: Files, folder: str, pyodide: Files) -> Files:
    """The bytecode of each .py file, for when it is installed in `folder`.

    Without Deno, as on Windows on ARM, there is none, and the browser compiles at each start.
    """
    if not find_spec("deno"):
        return {}
    sources = zipped({name: code for name, code in files.items() if name.endswith(".py")})
    digest = hashlib.sha256(PINS.read_bytes() + SCRIPT.read_bytes() + folder.encode() + sources)
    cached = cache_folder() / f"bytecode-{digest.hexdigest()[:16]}.zip"
    if not cached.exists():
        replace_file(cached, _run_pyodide(sources, folder, pyodide))
    return unzipped(cached.read_bytes())


def zipped(files: Files) -> bytes:
    """The same files give the same bytes."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def _run_pyodide(sources: bytes, folder: str, pyodide: Files) -> bytes:
    from deno import find_deno_bin

    with tempfile.TemporaryDirectory(prefix="lifelab-") as scratch:
        for name, content in (pyodide | {"sources.zip": sources}).items():
            Path(scratch, name).write_bytes(content)
        shutil.copy(SCRIPT, scratch)
        deno = [find_deno_bin(), "run", "--no-config", "--no-remote", "--no-code-cache"]
        deno += ["--allow-read", "--allow-write=.", "--allow-env"]
        command = [*deno, SCRIPT.name, "sources.zip", "bytecode.zip", folder]
        done = subprocess.run(command, cwd=scratch, capture_output=True, check=False)
        if done.returncode:
            message = _("Python for the browser could not be prepared. Its last words were:\n{log}")
            raise LifeError(message.format(log=done.stderr.decode(errors="replace")[-2000:]))
        return Path(scratch, "bytecode.zip").read_bytes()
