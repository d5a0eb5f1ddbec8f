"""The file with which a teacher begins an exercise: a template, or one of the course to reword."""

import tomllib
from pathlib import Path
from typing import Any

import tomlkit

from lifelab.classroom.files import free_path, replace_file
from lifelab.exercises.loading import build_exercise
from lifelab.exercises.model import Exercise, Text
from lifelab.language import LANGUAGES, N_, _, current_language

TEMPLATES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_FOR_THE_COURSE = ("id", "order", "core", "proof", "mistakes")
_REMARKS = {
    "points": N_("what it is worth"),
    "cases": N_("the test cases: grids(rng) gives grids, and cells(rng) a grid, row and column"),
    "choices": N_("solution is the number of the right choice, counted from 1"),
    "edges": N_('"dead" or "torus"'),
}


def template(name: str) -> Exercise:
    return build_exercise({k: v for k, v in TEMPLATES[name].items() if k != "label"}, name)


def start_own_exercise(model: Exercise, folder: Path) -> Path:
    """A file with the model's entries in the current language: new, or one still unchanged."""
    document = tomlkit.document()
    document.add(tomlkit.comment(_("Change the texts between the quotes, and save.")))
    document.add(tomlkit.comment(_("Once assigned, its copy in the folder exercises counts.")))
    first = dict.fromkeys(("title", "task", "points"))
    for key, value in {**first, **model.entries, "points": model.points}.items():
        if key not in _FOR_THE_COURSE:
            item = tomlkit.item(_plain(value))
            document[key] = item.comment(_(_REMARKS[key])) if key in _REMARKS else item
    name, content = _("own-exercise-{number}") + ".toml", tomlkit.dumps(document).encode()
    for path in sorted(folder.glob(name.format(number="*"))):
        if path.is_file() and path.read_bytes() == content:  # as after a double click
            return path
    replace_file(path := free_path(folder, name), content)
    return path


def _plain(value: Any) -> Any:
    """Words in one language, and a text of several lines as it reads."""
    if isinstance(value, list):
        return [_plain(each) for each in value]
    if isinstance(value, dict):
        words = str(Text({key: value[key] for key in value if key in LANGUAGES})).strip()
        others = {key: value[key] for key in value if key not in LANGUAGES}
        return others | {current_language(): words} if others else _plain(words)
    if isinstance(value, str) and "\n" in value and "'''" not in value:
        return tomlkit.string(f"\n{value.strip(chr(10))}\n", literal=True, multiline=True)
    return value
