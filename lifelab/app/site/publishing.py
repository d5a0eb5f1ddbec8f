"""Move a finished site into the teacher's folder, touching only what lifelab put there."""

import json
import shutil
from pathlib import Path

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
    try:
        manifest = json.loads((out / MANIFEST).read_bytes())
        if manifest["format"] == FORMAT:
            return set(manifest["files"])
    except (OSError, ValueError, KeyError, TypeError):
        pass
    message = _("{folder} is neither empty nor an earlier lifelab site. Choose a new folder.")
    raise LifeError(message.format(folder=out))


def publish(site: Path, out: Path) -> None:
    """Copy first and rename afterwards, so that a full disk leaves the earlier site whole."""
    old, new = published_files(out), _files_in(site)
    staging = out / STAGING
    try:
        shutil.copytree(site, staging, copy_function=shutil.copyfile, dirs_exist_ok=True)
        _write_manifest(out, old | new)  # if we are cut off now, the next build tidies up
        for name in new:
            (out / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(out / name)
        for name in (old - new) & _files_in(out):
            (out / name).unlink()
        _write_manifest(out, new)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _files_in(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


def _write_manifest(out: Path, files: set[str]) -> None:
    draft = out / STAGING / MANIFEST
    manifest = {"format": FORMAT, "files": sorted(files)}
    draft.write_text(json.dumps(manifest, indent=0), encoding="utf-8")
    draft.replace(out / MANIFEST)
