"""The points and comments that a teacher has set, kept beside `assignment.toml`."""

import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import NamedTuple

from lifelab.classroom.assign.assignment import as_points
from lifelab.classroom.files import CORRECTIONS, read_text_file, replace_file
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import one_line

FORMAT = 1
MAX_COMMENT = 1000


class Answer(NamedTuple):
    """What a correction is for. It does not pass on to a new answer."""

    pupil: str
    exercise: str
    fingerprint: str


@dataclass(frozen=True)
class Correction:
    points: float | None = None  # None leaves them as they were judged
    comment: str = ""


Corrections = dict[Answer, Correction]


def read_corrections(folder: Path) -> Corrections:
    path = folder / CORRECTIONS
    if not path.exists():
        return {}
    try:
        data = json.loads(read_text_file(path))
        if data["format"] != FORMAT:
            message = _("{file} was written by a newer lifelab. Update lifelab.")
            raise LifeError(message.format(file=path))
        return {
            Answer(*(str(entry[key]) for key in Answer._fields)): Correction(
                None if entry["points"] is None else as_points(entry["points"]),
                one_line(str(entry["comment"]), MAX_COMMENT),
            )
            for entry in data["corrections"]
        }
    except LifeError:
        raise
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        message = _("{file} holds your points and comments, and is damaged. Mend it, or rename it.")
        raise LifeError(message.format(file=path)) from error


def save_correction(folder: Path, answer: Answer, correction: Correction) -> None:
    """Reads the file anew, since another class may have been corrected in the meantime."""
    corrections = read_corrections(folder) | {answer: correction}
    entries = [
        key._asdict() | asdict(each) for key, each in corrections.items() if each != Correction()
    ]
    text = json.dumps({"format": FORMAT, "corrections": entries}, ensure_ascii=False, indent=1)
    replace_file(folder / CORRECTIONS, text.encode())
