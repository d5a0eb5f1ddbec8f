"""Which files of the libraries and of lifelab go into a browser."""

import io
import re
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

import markupsafe

import lifelab
from lifelab.runtime.downloads import download

Files = dict[str, bytes]

PACKAGE = Path(lifelab.__file__).parent
NEVER_IMPORTED = re.compile(
    r"""/(tests|f2py|include)/ | \.(pyi|a|pxd)$ | _tests\.cpython  # for developers
    | /(lab|nb)extension/ | \.data/  # front ends, which the app has already
    | ^pygments/lexers/(?!(__init__|_mapping|python|special)\.py)""",
    re.VERBOSE,
)
REPLACED = {"IPython/terminal/embed.py": b"embed = None"}  # it would load the whole terminal
# PyPI has no Pillow for the browser. ipycanvas imports it, for calls that lifelab never makes.
NO_PILLOW = {"PIL/__init__.py": b"", "PIL/Image.py": b"class Image: ..."}


def library_files(wheels: Iterable[Path]) -> Files:
    return {
        name: REPLACED.get(name, content)
        for wheel in wheels
        for name, content in unzipped(wheel.read_bytes()).items()
        if not NEVER_IMPORTED.search(name)
    }


def teacher_libraries() -> Files:
    """MarkupSafe has no wheel for the browser, but works without its C part."""
    sources = sorted(Path(markupsafe.__file__).parent.glob("*.py"))
    copied = {f"markupsafe/{source.name}": source.read_bytes() for source in sources}
    return library_files(download("classroom").values()) | copied


def own_files(*left_out: str) -> Files:
    """lifelab as it is installed here, less the command, the lessons and these parts of it."""
    left_out = ("__main__.py", "app/", "notebooks/", *left_out)
    return {
        f"lifelab/{name}": file.read_bytes()
        for file in sorted(PACKAGE.rglob("*"))
        if file.is_file() and "__pycache__" not in file.parts
        if not (name := file.relative_to(PACKAGE).as_posix()).startswith(left_out)
    }


def zipped(files: Files) -> bytes:
    """The same files give the same bytes."""
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return buffer.getvalue()


def unzipped(content: bytes) -> Files:
    with ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}
