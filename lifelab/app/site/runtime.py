"""Put Python on the site: Pyodide, the libraries, and lifelab itself, all compiled."""

import hashlib
import json
from pathlib import Path

from lifelab.app.site.app import KERNEL_EXTENSION
from lifelab.runtime.contents import library_files, own_files
from lifelab.runtime.downloads import project_of
from lifelab.runtime.packs import interpreter, pack

TEMPLATES = Path(__file__).with_name("templates")
NOT_FOR_THE_KERNEL = {"pyodide", "jupyterlab-widgets", "widgetsnbextension", "piplite"}
STAND_INS = {
    # PyPI has no Pillow for the browser. ipycanvas imports it, for calls that lifelab never makes.
    "PIL/__init__.py": b"",
    "PIL/Image.py": b"class Image: ...",
    # The kernel loads an installer, which is slow, and useless on the site.
    "piplite/__init__.py": b"",
    "piplite/piplite.py": b"",
}
# The kernel installs each of these unless its settings list it.
KERNEL_NEEDS = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]


def write_runtime(site: Path, downloads: dict[str, Path]) -> None:
    extension = site / "extensions" / KERNEL_EXTENSION
    wheels = [*downloads.values(), *sorted(extension.rglob("*.whl"))]
    libraries = library_files(each for each in wheels if project_of(each) not in NOT_FOR_THE_KERNEL)
    (kernel_worker,) = extension.rglob("comlink.worker.*.js")
    files = interpreter() | {
        "libraries.bin": pack(libraries | STAND_INS),
        "lifelab.bin": pack(own_files("classroom/", "runtime/"), keep_sources=True),
        "kernel.mjs": kernel_worker.read_bytes(),
        **{name: (TEMPLATES / name).read_bytes() for name in ("python.mjs", "worker.mjs")},
    }
    # Named for its content, so that no browser mixes two builds in its cache.
    folder = f"static/python-{hashlib.sha256(b''.join(files.values())).hexdigest()[:12]}"
    (site / folder).mkdir(parents=True)
    for name, content in files.items():
        (site / folder / name).write_bytes(content)
    _configure_kernel(site / "jupyter-lite.json", f"./{folder}/python.mjs")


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
