"""Read an exercise from TOML: one of the course, or a teacher's own."""

import re
from pathlib import Path
from typing import get_args

from lifelab import toml_tables
from lifelab.engine import Edges
from lifelab.errors import LifeError
from lifelab.exercises.kinds import KINDS
from lifelab.exercises.model import Exercise, Probe, Use, as_text
from lifelab.language import _
from lifelab.toml_tables import FLAG, INTEGER, LIST, TEXT, Key, Table, required, wrong_form

FORMAT = 1

_KEYS = {
    **dict.fromkeys(("order", "generations"), INTEGER),
    **dict.fromkeys(("id", "function", "starter", "cases", "accept"), TEXT),
    **dict.fromkeys(("skeleton", "helpers"), TEXT),
    **dict.fromkeys(("start", "target", "proof", "rule", "clues"), TEXT),
    **dict.fromkeys(("title", "task", "why"), Key((str, dict))),
    **dict.fromkeys(
        ("hints", "mistakes", "built_in", "may_use", "choices", "require", "fields"), LIST
    ),
    **dict.fromkeys(("core", "changes_input", "fading", "cell_loops"), FLAG),
    "solution": Key((str, int, dict)),
    "points": Key((int, float)),
    "format": Key((int,), (FORMAT,)),
    "kind": Key((str,), tuple(KINDS)),
    "difficulty": Key((int,), (1, 2, 3)),
    "edges": Key((str,), get_args(Edges)),
    "use": Key((str,), get_args(Use)),
    "probe": Key((str,), get_args(Probe)),
}


def load_exercise(path: Path, lesson: int | None = None) -> Exercise:
    return parse_exercise(path.read_text(encoding="utf-8-sig"), path.stem, lesson)


def parse_exercise(text: str, name: str, lesson: int | None = None) -> Exercise:
    """The exercise in a file's text. `name` is the file's name without its ending."""
    try:
        return build_exercise(toml_tables.parse_toml(text), name, lesson)
    except LifeError as error:
        message = _("The exercise {name} cannot be read. {cause}")
        raise LifeError(message.format(name=name, cause=error)) from None


def build_exercise(data: Table, name: str, lesson: int | None = None) -> Exercise:
    toml_tables.check_table(data, _KEYS)
    common = {
        "id": data.get("id", name),
        "lesson": lesson,
        "order": data.get("order", 0),
        "difficulty": data.get("difficulty", 2),
        "core": data.get("core", True),
        "title": as_text(required(data, "title"), "title"),
        "task": as_text(required(data, "task"), "task"),
        "hints": tuple(as_text(hint, "hints") for hint in data.get("hints", ())),
        "why": as_text(data.get("why", ""), "why"),
        "edges": data.get("edges"),
        "entries": data,
    }
    if not 0 <= data.get("points", 0) <= 1000:
        raise wrong_form("points", "3")
    if not re.fullmatch(r"\w[\w .()-]{0,79}", common["id"]):
        raise LifeError(_("The id may hold only letters, digits, spaces and hyphens."))
    is_question = "function" not in data and isinstance(data.get("solution"), int)
    return KINDS[data.get("kind", "predict" if is_question else "write")].from_entries(
        data, **common
    )
