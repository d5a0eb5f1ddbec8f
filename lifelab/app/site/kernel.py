"""Python on the site, as JupyterLite's kernel. It wakes from a snapshot with all imports done."""

import gzip
from pathlib import Path

from lifelab.runtime.contents import NO_PILLOW, Files, library_files, own_files, teacher_libraries
from lifelab.runtime.downloads import download
from lifelab.runtime.packs import interpreter, not_imported, pack, part, snapshot

TEMPLATES = Path(__file__).with_name("templates")
TEACHERS_PARTS = ("lifelab/classroom/", "lifelab/runtime/", "lifelab/notebooks/")
WASM = "pyodide.asm.wasm"
# The kernel loads an installer, which is slow, and useless on the site.
NO_INSTALLER = {"piplite/__init__.py": b"", "piplite/piplite.py": b""}
WARM_UP = """
import asyncio, sys, types
# A snapshot cannot hold the kernel's JavaScript function, and the site has no packages for it.
sys.modules["pyodide_js"] = types.SimpleNamespace(
    loadPackagesFromImports=lambda code, sleep=asyncio.sleep: sleep(0))
from pyodide_kernel import ipython_shell as shell
del sys.modules["pyodide_js"]

# ipycanvas opens a comm when it loads. The front end hears of that before the first cell.
held = []
shell.send_comm = lambda *message: held.append(message)
def send_held(_cell):
    while held:
        shell.send_comm(*held.pop(0))
shell.events.register("pre_run_cell", send_held)

from lifelab import *
import lifelab.widgets.front_end
from lifelab.display.output_cap import cap_output
cap_output(shell)  # also in a notebook that is no lesson
from lifelab.language import COURSE, _, switch_language
for language in COURSE:
    switch_language(language)
    _("")  # reads the catalogue

# A board that nobody sees fills the caches. It must find no event loop, which is JavaScript's.
loop, for_front_end = asyncio.get_running_loop(), held.copy()
asyncio._set_running_loop(None)
shell.display_formatter.format(board := playground())
board.close()
asyncio._set_running_loop(loop)
held[:] = for_front_end
"""


def python_files(extension: Path, lessons: dict[Path, bytes]) -> Files:
    """What python.mjs loads. `extension` is the folder of the kernel's front end."""
    libraries = pack(library_files(download("shell", "widgets").values()) | NO_PILLOW)
    kernel = library_files(sorted(extension.rglob("*kernel-*.whl"))) | NO_INSTALLER
    notebooks = {f"lifelab/notebooks/{path.as_posix()}": text for path, text in lessons.items()}
    own = pack(own_files() | kernel | notebooks, keep_sources=True)
    pupils = part(own, lambda name: not name.startswith(TEACHERS_PARTS))
    memory = snapshot([libraries, pupils], WARM_UP)
    files = interpreter()
    return files | {
        WASM: gzip.compress(files[WASM], 6, mtime=0),  # few school servers compress it
        "snapshot.bin": memory,
        "libraries.bin": not_imported(libraries, memory),
        "lifelab.bin": pupils,
        "classroom-libraries.bin": pack(teacher_libraries()),
        "classroom.bin": part(own, lambda name: name.startswith(TEACHERS_PARTS)),
        "kernel.mjs": next(extension.rglob("comlink.worker.*.js")).read_bytes(),
        **{name: (TEMPLATES / name).read_bytes() for name in ("python.mjs", "worker.mjs")},
    }
