"""Read an exercise from TOML: one of the course, or a teacher's own."""

import ast
import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from lifelab.engine import picture, step
from lifelab.errors import LifeError
from lifelab.exercises.model import (
    CodeExercise,
    Exercise,
    Grid,
    Puzzle,
    Requirement,
    Text,
    WrongAnswer,
)
from lifelab.language import LANGUAGES, _

FORMAT = 1

# The types that each key may have. `id` stands in for the file's name.
_TEXT = (str, dict)
_KEYS: dict[str, type | tuple[type, ...]] = {
    **dict.fromkeys(("format", "order", "difficulty", "generations"), int),
    **dict.fromkeys(("id", "kind", "function", "starter", "cases", "accept", "edges", "use"), str),
    **dict.fromkeys(("start", "target", "proof"), str),
    **dict.fromkeys(("title", "task", "why"), _TEXT),
    **dict.fromkeys(("hints", "mistakes", "built_in", "choices", "require"), list),
    **dict.fromkeys(("core", "changes_input"), bool),
    "solution": (str, int),
}
_CHOICES: dict[str, tuple[Any, ...]] = {
    "format": (FORMAT,),
    "kind": ("write", "mend", "predict", "draw"),
    "difficulty": (1, 2, 3),
    "edges": ("dead", "torus"),
    "use": ("step", "rule", "colour", "start"),
}


def load_exercise(path: Path, lesson: int | None = None) -> Exercise:
    return parse_exercise(path.read_text(encoding="utf-8-sig"), path.stem, lesson)


def parse_exercise(text: str, name: str, lesson: int | None = None) -> Exercise:
    """The exercise in a file's text. `name` is the file's name without its ending."""
    try:
        return build_exercise(tomllib.loads(text), name, lesson)
    except tomllib.TOMLDecodeError as error:
        cause = _('Each entry has to look like title = "Text". TOML says: {reason}')
        cause = cause.format(reason=error)
    except LifeError as error:
        cause = str(error)
    raise LifeError(_("The exercise {name} cannot be read. {cause}").format(name=name, cause=cause))


def build_exercise(data: Mapping[str, Any], name: str, lesson: int | None = None) -> Exercise:
    _check_keys(data)
    kind = data.get("kind", "write")
    common = {
        "id": data.get("id", name),
        "lesson": lesson,
        "kind": kind,
        "order": data.get("order", 0),
        "difficulty": data.get("difficulty", 2),
        "core": data.get("core", True),
        "title": as_text(_required(data, "title"), "title"),
        "task": as_text(_required(data, "task"), "task"),
        "hints": tuple(as_text(hint, "hints") for hint in data.get("hints", ())),
        "why": as_text(data.get("why", ""), "why"),
        "edges": data.get("edges"),
    }
    if not re.fullmatch(r"\w[\w .()-]{0,79}", common["id"]):
        raise LifeError(_("The id may hold only letters, digits, spaces and hyphens."))
    return _code_exercise(data, common) if kind in ("write", "mend") else _puzzle(data, common)


def as_text(value: Any, key: str) -> Text:
    """Words given once for every language, or in a table by language."""
    table = value if isinstance(value, dict) else {"en": value}
    if not table or not all(code in LANGUAGES and isinstance(table[code], str) for code in table):
        raise LifeError(_wrong_type(key))
    return Text({code: words.strip() for code, words in table.items()})


def _check_keys(data: Mapping[str, Any]) -> None:
    for key, value in data.items():
        if key not in _KEYS:
            raise LifeError(_("The key {key} is unknown. Check its spelling.").format(key=key))
        if not isinstance(value, _KEYS[key]):
            raise LifeError(_wrong_type(key))
        if value not in _CHOICES.get(key, (value,)):
            message = _("{key} cannot be {value!r}. This version of lifelab knows: {known}.")
            known = ", ".join(map(repr, _CHOICES[key]))
            raise LifeError(message.format(key=key, value=value, known=known))


def _code_exercise(data: Mapping[str, Any], common: dict[str, Any]) -> CodeExercise:
    function = _required(data, "function")
    starter, solution = _program(data, "starter", function), _program(data, "solution", function)
    return CodeExercise(
        **common,
        function=function,
        starter=starter,
        solution=solution,
        cases=_required(data, "cases"),
        accept=data.get("accept"),
        built_in=frozenset(map(str, data.get("built_in", ()))),
        use=data.get("use"),
        changes_input=data.get("changes_input", False),
        wrong_answers=tuple(_wrong_program(entry, solution) for entry in data.get("mistakes", ())),
    )


def _program(data: Mapping[str, Any], key: str, function: str) -> str:
    program = str(_required(data, key)).strip("\n")
    try:
        tree = ast.parse(program)
    except SyntaxError as error:
        message = _("{key} is no valid Python, at its line {line}: {cause}")
        raise LifeError(message.format(key=key, line=error.lineno, cause=error.msg)) from None
    if not any(isinstance(node, ast.FunctionDef) and node.name == function for node in tree.body):
        raise LifeError(_("{key} does not define {function}.").format(key=key, function=function))
    return program


def _wrong_program(entry: Any, solution: str) -> WrongAnswer:
    match entry:
        case {"id": str(mistake), "code": str(code)}:
            return WrongAnswer(mistake, f"{solution}\n\n{code}")
        case {"id": str(mistake), "change": list(edits)}:
            for edit in edits:
                match edit:
                    case [str(old), str(new)] if old in solution:
                        solution = solution.replace(old, new)
                    case _:
                        message = _("The change {change} does not fit the solution.")
                        raise LifeError(message.format(change=edit))
            return WrongAnswer(mistake, solution)
    raise LifeError(_wrong_type("mistakes"))


def _puzzle(data: Mapping[str, Any], common: dict[str, Any]) -> Puzzle:
    generations = data.get("generations", 1)
    if "solution" in data:
        solution = _answer(data["solution"])
    else:
        start, edges = picture(_required(data, "start")), data.get("edges", "dead")
        solution = step(start, edges=edges, generations=generations).tolist()
    return Puzzle(
        **common,
        start=picture(data["start"]) if "start" in data else None,
        target=picture(data["target"]) if "target" in data else None,
        generations=generations,
        choices=tuple(as_text(choice, "choices") for choice in data.get("choices", ())),
        solution=solution,
        requirements=tuple(map(_requirement, data.get("require", ()))),
        proof=data.get("proof", ""),
        wrong_answers=tuple(
            WrongAnswer(_required(entry, "id"), _answer(_required(entry, "answer")))
            for entry in data.get("mistakes", ())
        ),
    )


def _requirement(entry: Mapping[str, Any]) -> Requirement:
    words = {key: value for key, value in entry.items() if key != "test"}
    return Requirement(_required(entry, "test"), as_text(words, "require"))


def _answer(value: str | int) -> Grid | int:
    return picture(value) if isinstance(value, str) else value


def _required(data: Mapping[str, Any], key: str) -> Any:
    if data.get(key, "") == "":
        raise LifeError(_("The key {key} is missing.").format(key=key))
    return data[key]


def _wrong_type(key: str) -> str:
    return _("The value of {key} has the wrong form. Compare it with the example.").format(key=key)
