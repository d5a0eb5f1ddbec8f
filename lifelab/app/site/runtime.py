"""Put Python on the site: Pyodide, the wheels, and lifelab itself."""

import hashlib
import json
import shutil
import tarfile
import time
from importlib.metadata import version
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import lifelab.app
import lifelab.classroom
from lifelab.app.lessons import PACKAGE, SHIPPED
from lifelab.app.site.app import KERNEL_EXTENSION
from lifelab.app.site.downloads import project_of

# The layers from the classroom up, and the lessons, which the site holds as files.
DESKTOP_ONLY = (Path(lifelab.app.__file__).parent, Path(lifelab.classroom.__file__).parent, SHIPPED)
LOCK = "pyodide-lock.json"
PYODIDE_FILES = {"pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", LOCK}
NOT_FOR_THE_KERNEL = {"pyodide", "jupyterlab-widgets", "widgetsnbextension"}

STAND_INS = {
    # PyPI has no Pillow for the browser. ipycanvas imports it, for calls that lifelab never makes.
    "pillow": {"PIL/__init__.py": b"", "PIL/Image.py": b"class Image: ..."},
    # The kernel insists on jedi, which takes seconds to load. IPython completes names without it.
    "jedi": {"without_jedi.py": b"get_ipython().Completer.use_jedi = False"},
}
STARTUP_FILE = "/lib/python3.14/site-packages/without_jedi.py"


def write_runtime(site: Path, downloads: dict[str, Path]) -> None:
    folder = site / "static" / "pyodide"
    folder.mkdir(parents=True)
    with tarfile.open(downloads["pyodide"]) as archive:
        for member in archive:
            name = member.name.removeprefix("package/")
            if name in PYODIDE_FILES and (file := archive.extractfile(member)):
                (folder / name).write_bytes(file.read())
    kernel_wheels = (site / "extensions" / KERNEL_EXTENSION).rglob("*.whl")
    wheels = [
        Path(shutil.copyfile(wheel, folder / wheel.name))
        for wheel in (*downloads.values(), *kernel_wheels)
        if project_of(wheel) not in NOT_FOR_THE_KERNEL
    ]
    build = str(int(time.time()))  # in file names, so that no browser mixes two builds in its cache
    wheels.append(_write_wheel(folder, "lifelab", f"{version('lifelab')}.post{build}", own_files()))
    wheels += [_write_wheel(folder, name, "0", files) for name, files in STAND_INS.items()]
    packages = {project_of(wheel): _lock_entry(wheel) for wheel in wheels}
    _update_json(folder / LOCK, packages=packages)
    _configure_kernel(site / "jupyter-lite.json", list(packages), build)


def own_files() -> dict[str, bytes]:
    """What a browser needs of lifelab, as it is installed here."""
    return {
        file.relative_to(PACKAGE.parent).as_posix(): file.read_bytes()
        for file in sorted(PACKAGE.rglob("*"))
        if file.is_file()
        and file.suffix != ".pyc"
        and file.name != "__main__.py"
        and not any(map(file.is_relative_to, DESKTOP_ONLY))
    }


def _write_wheel(folder: Path, name: str, release: str, files: dict[str, bytes]) -> Path:
    path = folder / f"{name}-{release}-py3-none-any.whl"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {release}\n"
    with ZipFile(path, "w") as wheel:
        wheel.writestr(ZipInfo(f"{name}-{release}.dist-info/METADATA"), metadata)
        for file, content in files.items():
            wheel.writestr(ZipInfo(file), content, ZIP_DEFLATED)
    return path


def _lock_entry(wheel: Path) -> dict[str, Any]:
    """All wheels load together when a kernel starts, so none needs to name another."""
    return {
        "name": project_of(wheel),
        "version": wheel.name.split("-")[1],
        "file_name": wheel.name,
        "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        "install_dir": "site",
        "package_type": "package",
        "depends": [],
        "imports": [],
    }


def _configure_kernel(path: Path, packages: list[str], build: str) -> None:
    config = json.loads(path.read_text(encoding="utf-8"))["jupyter-config-data"]
    config["litePluginSettings"] = {
        f"{KERNEL_EXTENSION}:kernel": {
            "pyodideUrl": "./static/pyodide/pyodide.mjs",
            "disablePyPIFallback": True,
            "loadPyodideOptions": {
                "packages": packages,
                "env": {"PYTHONSTARTUP": STARTUP_FILE},
                "lockFileURL": f"./static/pyodide/{LOCK}?build={build}",
            },
        }
    }
    _update_json(path, **{"jupyter-config-data": config})


def _update_json(path: Path, **changes: Any) -> None:
    content = json.loads(path.read_text(encoding="utf-8")) | changes
    path.write_text(json.dumps(content, indent=1), encoding="utf-8")
