"""Put Python on the site: Pyodide, the libraries, and lifelab itself, all compiled."""

import gzip
import hashlib
import json
import re
import tarfile
from pathlib import Path, PurePosixPath

import lifelab.app
import lifelab.classroom
from lifelab.app.lessons import PACKAGE, SHIPPED
from lifelab.app.site.app import KERNEL_EXTENSION
from lifelab.app.site.bytecode import Files, compiled, unzipped, zipped
from lifelab.app.site.downloads import project_of

TEMPLATES = Path(__file__).with_name("templates")
# The layers from the classroom up, and the lessons, which the site holds as files.
DESKTOP_ONLY = (Path(lifelab.app.__file__).parent, Path(lifelab.classroom.__file__).parent, SHIPPED)
SITE_PACKAGES = "/lib/python3.14/site-packages"
STANDARD_LIBRARY = "/lib/python314.zip"
LOCK = "pyodide-lock.json"
STDLIB = "python_stdlib.zip"
PYODIDE_FILES = {"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", STDLIB, LOCK}
NOT_FOR_THE_KERNEL = {"pyodide", "jupyterlab-widgets", "widgetsnbextension", "piplite"}
NEVER_IMPORTED = re.compile(
    r"""/(tests|f2py|include)/ | \.(pyi|a|pxd)$ | _tests\.cpython  # for developers
    | /(lab|nb)extension/ | \.data/  # front ends, which the app has already
    | ^pygments/lexers/(?!(__init__|_mapping|python|special)\.py)""",
    re.VERBOSE,
)
STAND_INS = {
    # PyPI has no Pillow for the browser. ipycanvas imports it, for calls that lifelab never makes.
    "PIL/__init__.py": b"",
    "PIL/Image.py": b"class Image: ...",
    # The kernel loads IPython's terminal and an installer. Both are slow, and useless on the site.
    "IPython/terminal/embed.py": b"embed = None",
    "piplite/__init__.py": b"",
    "piplite/piplite.py": b"",
}
# The kernel installs each of these unless its settings list it.
KERNEL_NEEDS = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]


def write_runtime(site: Path, downloads: dict[str, Path]) -> None:
    extension = site / "extensions" / KERNEL_EXTENSION
    pyodide = _pyodide_files(downloads["pyodide"])
    pyodide[STDLIB] = zipped(_as_bytecode(unzipped(pyodide[STDLIB]), STANDARD_LIBRARY, pyodide))
    libraries = _library_files([*downloads.values(), *sorted(extension.rglob("*.whl"))])
    (kernel_worker,) = extension.rglob("comlink.worker.*.js")
    files = pyodide | {
        LOCK: json.dumps(json.loads(pyodide[LOCK]) | {"packages": {}}).encode(),
        "libraries.bin": _pack(_as_bytecode(libraries, SITE_PACKAGES, pyodide)),
        "lifelab.bin": _pack(_with_bytecode(own_files(), pyodide)),
        "kernel.mjs": kernel_worker.read_bytes(),
        **{name: (TEMPLATES / name).read_bytes() for name in ("python.mjs", "worker.mjs")},
    }
    # Named for its content, so that no browser mixes two builds in its cache.
    folder = f"static/python-{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}"
    (site / folder).mkdir(parents=True)
    for name, content in files.items():
        (site / folder / name).write_bytes(content)
    _configure_kernel(site / "jupyter-lite.json", f"./{folder}/python.mjs")


def own_files() -> Files:
    """What a browser needs of lifelab, as it is installed here."""
    return {
        file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes()
        for file in sorted(PACKAGE.rglob("*"))
        if file.is_file()
        and file.suffix != ".pyc"
        and file.name != "__main__.py"
        and not any(map(file.is_relative_to, DESKTOP_ONLY))
    }


def _pyodide_files(package: Path) -> Files:
    with tarfile.open(package) as archive:
        return {
            name: file.read()
            for member in archive
            if (name := member.name.removeprefix("package/")) in PYODIDE_FILES
            and (file := archive.extractfile(member))
        }


def _library_files(wheels: list[Path]) -> Files:
    files = {
        name: content
        for wheel in wheels
        if project_of(wheel) not in NOT_FOR_THE_KERNEL
        for name, content in unzipped(wheel.read_bytes()).items()
        if not NEVER_IMPORTED.search(name)
    }
    return files | STAND_INS


def _as_bytecode(files: Files, folder: str, pyodide: Files) -> Files:
    bytecode = compiled(files, folder, pyodide)
    others = {name: content for name, content in files.items() if name not in bytecode}
    return others | {f"{name}c": content for name, content in bytecode.items()}


def _with_bytecode(files: Files, pyodide: Files) -> Files:
    """The sources stay, since lifelab tells its own frames from a pupil's by their files."""
    return files | {
        "{0.parent}/__pycache__/{0.stem}.cpython-314.pyc".format(PurePosixPath(name)): content
        for name, content in compiled(files, SITE_PACKAGES, pyodide).items()
    }


def _pack(files: Files) -> bytes:
    """The files as python.mjs unpacks them, which is far quicker than installing wheels."""
    sizes = json.dumps([(name, len(content)) for name, content in files.items()])
    return gzip.compress(b"".join([sizes.encode(), b"\n", *files.values()]), 6, mtime=0)


def _configure_kernel(path: Path, loader: str) -> None:
    config = json.loads(path.read_text(encoding="utf-8"))
    config["jupyter-config-data"]["litePluginSettings"] = {
        f"{KERNEL_EXTENSION}:kernel": {
            "pyodideUrl": loader,
            "disablePyPIFallback": True,
            "loadPyodideOptions": {"packages": KERNEL_NEEDS, "env": {}},
        }
    }
    path.write_text(json.dumps(config, indent=1), encoding="utf-8")
