"""What a teacher has set for a hand-in: points and a comment for an answer, or whose it is.

Each correction is a file of its own, so that saves need no lock and cannot undo each other.
"""

import json
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from lifelab.classroom.assign.assignment import as_points
from lifelab.classroom.files import CORRECTIONS, CORRECTIONS_FILE, read_text_file, replace_file
from lifelab.classroom.report.recognising import Roster, Trace, recognise
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.text import one_line

FORMAT = 2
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

    @cached_property
    def key(self) -> str:
        return digest(json.dumps([self.handin, self.roster, self.exercise, self.answer]))

    @property
    def is_empty(self) -> bool:
        return self.points is None and not self.comment

    def after(self, *earlier: "Correction") -> "Correction":
        """As the successor of these, whatever the clock of their computer said."""
        keys = {key for each in earlier for key in (each.key, *each.replaces)} - {self.key}
        saved = max([time.time(), *(each.saved + 1 for each in earlier)])
        return replace(self, replaces=tuple(sorted(keys)), saved=saved)

    def save(self, folder: Path) -> "Correction":
        text = json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False)
        replace_file(folder / CORRECTIONS / f"{self.key}.json", text.encode(errors="replace"))
        return self


def digest(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:16]


def by_handin(corrections: Iterable[Correction], now: Roster) -> dict[int | None, list[Correction]]:
    """By the place of their hand-in in `now`, the newest last. Those of nobody are under None."""
    find, found = cache(recognise), defaultdict(list)
    for each in sorted(corrections, key=lambda each: each.saved):
        found[find(each.handin, each.roster, now) if each.roster else None].append(each)
    return found


def read_corrections(folder: Path) -> list[Correction]:
    """Also those of format 1 that no hand-in has taken over yet."""
    found = []
    for path in sorted((folder / CORRECTIONS).glob("[!.]*.json")):
        with _reading(path) as data:
            found.append(_correction(data))
    taken_over = {key for each in found for key in each.replaces}
    if (folder / CORRECTIONS_FILE).exists():
        with _reading(folder / CORRECTIONS_FILE) as data:
            former = [_correction(_from_format_1(entry)) for entry in data["corrections"]]
        found += [each for each in former if each.key not in taken_over]
    return found


def _from_format_1(entry: dict[str, Any]) -> dict[str, Any]:
    new = {"handin": [entry["pupil"], "", "", []], "roster": [], "answer": entry["fingerprint"]}
    return entry | new | {"owner": "", "replaces": [], "saved": 0}


def _correction(data: dict[str, Any]) -> Correction:
    handin, *roster = (
        Trace(str(name), str(moodle), str(path), tuple(map(str, files)))
        for name, moodle, path, files in (data["handin"], *data["roster"])
    )
    points = None if data["points"] is None else as_points(data["points"])
    texts = {
        key: one_line(data[key], MAX_COMMENT) for key in ("exercise", "answer", "comment", "owner")
    }
    replaces, saved = tuple(map(str, data["replaces"])), float(data["saved"])
    return Correction(handin, tuple(roster), points=points, replaces=replaces, saved=saved, **texts)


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
