"""The files from which a runner starts. None of them holds a solution."""

from functools import cache
from pathlib import Path

from lifelab.runtime.contents import NO_PILLOW, Files, library_files, own_files
from lifelab.runtime.downloads import download
from lifelab.runtime.packs import LOADER, PYODIDE_FILES, interpreter, not_imported, pack, snapshot

HERE = Path(__file__).parent
PACKS, SCRIPTS = ("libraries.tar.gz", "lifelab.tar.gz"), ("host.mjs", "worker.mjs")
NAMES = (*PYODIDE_FILES, *PACKS, *SCRIPTS, "snapshot.gz", "warm_up.py")
WARM_UP = """
import sys, numpy.random, lifelab
from lifelab.classroom.run.inside.session import Session

lifelab.picture, lifelab.pattern, lifelab.progress_bar  # loads them
sys.session = Session()
"""


@cache
def site_files() -> Files:
    """The same for both hosts."""
    own = own_files("exercises/course/", "exercises/diagnosis/", "classroom/", "runtime/")
    own |= {name: code for name, code in own_files().items() if "/run/inside/" in name}
    libraries = library_files(download("shell", "widgets").values()) | NO_PILLOW
    packs = pack(libraries), pack(own, keep_sources=True)
    shared = LOADER.read_bytes() + (HERE / "share.mjs").read_bytes()
    memory = snapshot(packs, WARM_UP)
    files = interpreter() | {PACKS[0]: not_imported(packs[0], memory), PACKS[1]: packs[1]}
    files |= {name: shared + (HERE / name).read_bytes() for name in SCRIPTS}
    files |= {"snapshot.gz": memory, "warm_up.py": WARM_UP.encode()}
    return {name: files[name] for name in NAMES}
