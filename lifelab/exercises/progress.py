"""Which exercises a pupil has solved, kept in one file in the working folder.

Progress is a convenience: no trouble with the file ever stops a lesson.
"""

import json
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lifelab.language import COURSE_LANGUAGES

FORMAT = 1
FILE_NAME = "lifelab-progress.json"
MAX_BYTES = 1_000_000
LOCK_SECONDS = 2.0  # a lock held for longer was left by a kernel that died


class _NewerFormat(Exception):
    pass


def progress_file(notebook_folder: Path) -> Path:
    """The German and the Russian lessons share one file, in the folder above theirs."""
    with suppress(OSError):  # the folder may have been deleted
        folder = notebook_folder.absolute()
        return (folder.parent if folder.name in COURSE_LANGUAGES else folder) / FILE_NAME
    return notebook_folder / FILE_NAME


def solved(path: Path) -> set[str]:
    try:
        return _read(path)
    except (OSError, ValueError, _NewerFormat):
        return set()


def record(path: Path, exercise_id: str) -> bool:
    """Add a solved exercise. False if it could not be saved."""
    if exercise_id in solved(path):
        return True
    try:
        with _locked(path):
            try:
                done = _read(path)
            except ValueError:
                done = set()
                path.replace(path.with_name(f"{path.stem}-damaged-{uuid.uuid4().hex[:6]}.json"))
            _write(path, done | {exercise_id})
    except (OSError, _NewerFormat):
        return False
    return True


def _read(path: Path) -> set[str]:
    if not path.exists():
        return set()
    with path.open("rb") as file, suppress(RecursionError):
        match json.loads(file.read(MAX_BYTES)):
            case {"format": int(version)} if version > FORMAT:
                raise _NewerFormat
            case {"format": int(), "solved": list(done)}:
                return set(map(str, done))
    raise ValueError(f"{path} is no progress file")


def _write(path: Path, done: set[str]) -> None:
    draft = path.with_name(f"{path.name}.{uuid.uuid4().hex}.tmp")
    try:
        text = json.dumps({"format": FORMAT, "solved": sorted(done)}, indent=1)
        draft.write_text(text, encoding="utf-8")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """Keeps two notebooks apart. Making a folder is the one lock that every system has."""
    lock = path.with_suffix(".lock")
    deadline = time.monotonic() + LOCK_SECONDS
    while time.monotonic() < deadline:
        try:
            lock.mkdir()
            break
        except FileExistsError:
            time.sleep(0.005)
    try:
        yield
    finally:
        with suppress(OSError):
            lock.rmdir()
