"""Which exercises a pupil has solved, kept in one file in the working folder.

Progress is a convenience: no trouble with the file ever stops a lesson, and a lesson enters
what is solved in it again whenever it is opened.
"""

import json
import uuid
from contextlib import suppress
from pathlib import Path

from lifelab.language import COURSE_LANGUAGES

FORMAT = 1
FILE_NAME = "lifelab-progress.json"
MAX_BYTES = 1_000_000


def progress_file(notebook_folder: Path) -> Path:
    """The German and the Russian lessons share one file, in the folder above theirs."""
    with suppress(OSError):  # the folder may have been deleted
        folder = notebook_folder.absolute()
        return (folder.parent if folder.name in COURSE_LANGUAGES else folder) / FILE_NAME
    return notebook_folder / FILE_NAME


def solved(path: Path) -> set[str]:
    with suppress(OSError):
        return _read(path) or set()
    return set()


def record(path: Path, exercise_id: str) -> bool:
    """Add a solved exercise. False if it could not be saved."""
    unique = uuid.uuid4().hex[:6]
    draft = path.with_suffix(f".{unique}.tmp")
    try:
        if (done := _read(path)) is None:
            path.replace(path.with_stem(f"{path.stem}-damaged-{unique}"))
        elif exercise_id in done:
            return True
        content = {"format": FORMAT, "solved": sorted({*(done or ()), exercise_id})}
        draft.write_text(json.dumps(content, indent=1), encoding="utf-8")
        draft.replace(path)
    except OSError:
        with suppress(OSError):
            draft.unlink()
        return False
    return True


def _read(path: Path) -> set[str] | None:
    """None for a damaged file."""
    if not path.exists():
        return set()
    with path.open("rb") as file, suppress(ValueError, RecursionError):
        match json.loads(file.read(MAX_BYTES)):
            case {"format": int(version)} if version > FORMAT:
                raise PermissionError(f"{path} belongs to a later version")
            case {"format": int(), "solved": list(done)}:
                return set(map(str, done))
    return None
