"""Move a finished site into a folder or ZIP file, touching only what lifelab put there."""

import json
import shutil
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from lifelab.classroom.files import replace_file
from lifelab.errors import LifeError
from lifelab.language import _

MANIFEST = "lifelab-site.json"
FORMAT = 1
STAGING = ".lifelab-new"


def published_files(out: Path) -> set[str]:
    """The files of the earlier site in `out`. Refuses a folder that holds something else."""
    # Hidden entries, such as .git or .htaccess, do not make a web space foreign.
    if not out.exists() or (out.is_dir() and not any(out.glob("[!.]*"))):
        return set()
    with suppress(OSError, ValueError, KeyError, TypeError):
        manifest = json.loads((out / MANIFEST).read_bytes())
        if manifest["format"] == FORMAT:
            return set(manifest["files"])
    message = _("{folder} is neither empty nor an earlier lifelab site. Choose a new folder.")
    raise LifeError(message.format(folder=out))


def publish(site: Path, out: Path) -> None:
    """Copy first and rename afterwards, so that a full disk leaves the earlier site whole."""
    old, new = published_files(out), _files_in(site)
    staging = out / STAGING
    try:
        shutil.copytree(site, staging, copy_function=shutil.copyfile, dirs_exist_ok=True)
        replace_file(out / MANIFEST, _manifest(old | new))  # if cut off, the next build tidies up
        for name in new:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(out / name)
        for name in (old - new) & _files_in(out):
            (out / name).unlink()
            with suppress(OSError):  # a folder that still holds something
                (out / name).parent.rmdir()
        replace_file(out / MANIFEST, _manifest(new))
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def check_archive(out: Path) -> None:
    """Refuses a file that is no earlier site."""
    if not out.exists():
        return
    with suppress(BadZipFile), ZipFile(out) as archive:
        if MANIFEST in archive.namelist():
            return
    raise LifeError(_("{file} exists and is no lifelab site. Choose a new name.").format(file=out))


def pack(site: Path, out: Path) -> None:
    """The manifest goes in too, so that a later build can update the unpacked site."""
    (site / MANIFEST).write_bytes(_manifest(_files_in(site)))
    out.parent.mkdir(parents=True, exist_ok=True)
    replace_file(out, Path(shutil.make_archive(str(site), "zip", site)).read_bytes())


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _manifest(files: set[str]) -> bytes:
    return json.dumps({"format": FORMAT, "files": sorted(files)}, indent=0).encode()
