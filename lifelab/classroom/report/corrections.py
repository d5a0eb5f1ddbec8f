"""What a teacher has set for a hand-in: points and a comment for an answer, or whose it is.

Each correction is a file of its own, so that saves need no lock and cannot undo each other.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from lifelab.classroom.assign.assignment import as_points
from lifelab.classroom.files import (
    CORRECTIONS,
    CORRECTIONS_FILE,
    file_errors,
    read_text_file,
    replace_file,
)
from lifelab.classroom.report.recognising import Roster, Trace, recognise
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import one_line

FORMAT = 2
ROSTER = "class.json"
MAX_COMMENT = 1000


@dataclass(frozen=True)
class Correction:
    handin: Trace
    roster: Roster  # empty in format 1, which knew only a name or a number
    exercise: str = ""  # none for the owner of a notebook
    answer: str = ""  # its fingerprint
    points: float | None = None  # None leaves them as they were judged
    comment: str = ""
    owner: str = ""
    replaces: tuple[str, ...] = ()  # the keys of earlier ones
    saved: float = 0

    @property
    def key(self) -> str:
        return digest(json.dumps([self.handin, self.exercise, self.answer]))

    @property
    def is_empty(self) -> bool:
        return self.points is None and not self.comment

    def after(self, *earlier: "Correction") -> "Correction":
        """As the successor of these, whatever the clock of their computer said."""
        keys = {key for each in earlier for key in (each.key, *each.replaces)}
        saved = max([time.time(), *(each.saved + 1 for each in earlier)])
        return replace(self, replaces=tuple(sorted(keys)), saved=saved)


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def by_handin(corrections: Iterable[Correction], now: Roster) -> dict[int | None, list[Correction]]:
    """By the place of their hand-in in `now`, the newest last. Those of nobody are under None."""
    find, found = cache(recognise), defaultdict(list)
    for each in sorted(corrections, key=lambda each: each.saved):
        found[find(each.handin, each.roster, now) if each.roster else None].append(each)
    return found


def save_correction(folder: Path, correction: Correction) -> None:
    def write(name: str, **entries: object) -> None:
        text = json.dumps({"format": FORMAT, **entries}, ensure_ascii=False, indent=1)
        replace_file(place / name, text.encode(errors="replace"))

    place = folder / CORRECTIONS / digest(json.dumps(correction.roster))
    if not (place / ROSTER).exists():
        with file_errors():
            place.mkdir(parents=True, exist_ok=True)
        write(ROSTER, handins=[each._asdict() for each in correction.roster])
    entries = vars(correction) | {"handin": correction.handin._asdict()}
    del entries["roster"]
    write(f"{correction.key}.json", **entries)


def read_corrections(folder: Path) -> list[Correction]:
    """Also those of format 1 that no hand-in has taken over yet."""
    found, rosters = [], cache(_roster)
    for path in sorted((folder / CORRECTIONS).glob(f"*/{'[0-9a-f]' * 16}.json")):
        with _reading(path) as data:
            known = Correction(_trace(data["handin"]), rosters(path.with_name(ROSTER)))
            found.append(replace(
                _with_points(known, data, data["answer"]),
                owner=one_line(data["owner"]),
                replaces=tuple(map(str, data["replaces"])),
                saved=float(data["saved"]),
            ))  # fmt: skip
    taken_over = {key for each in found for key in each.replaces}
    return found + [each for each in _format_1(folder) if each.key not in taken_over]


def _format_1(folder: Path) -> Iterator[Correction]:
    if (folder / CORRECTIONS_FILE).exists():
        with _reading(folder / CORRECTIONS_FILE) as data:
            for entry in data["corrections"]:
                known = Correction(Trace(one_line(entry["pupil"], 255), "", "", ()), ())
                yield _with_points(known, entry, entry["fingerprint"])


def _with_points(known: Correction, data: dict[str, Any], answer: str) -> Correction:
    points = None if data["points"] is None else as_points(data["points"])
    comment, exercise = one_line(data["comment"], MAX_COMMENT), one_line(data["exercise"], 255)
    return replace(known, exercise=exercise, answer=str(answer), points=points, comment=comment)


def _roster(path: Path) -> Roster:
    with _reading(path) as data:
        return tuple(map(_trace, data["handins"]))


def _trace(data: dict[str, Any]) -> Trace:
    name, moodle, path = (str(data[key]) for key in ("name", "moodle", "path"))
    return Trace(name, moodle, path, tuple(map(str, data["files"])))


@contextmanager
def _reading(path: Path) -> Iterator[dict[str, Any]]:
    try:
        data = json.loads(read_text_file(path))
        if data["format"] > FORMAT:
            message = _("{file} was written by a newer lifelab. Update lifelab.")
            raise LifeError(message.format(file=path))
        yield data
    except LifeError:
        raise
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        message = _("{file} holds your points and comments, and is damaged. Mend it, or rename it.")
        raise LifeError(message.format(file=path)) from error
