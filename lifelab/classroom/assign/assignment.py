"""An assignment, and its file `assignment.toml`, which teachers edit."""

import re
import secrets
from dataclasses import dataclass, field
from pathlib import Path

import tomlkit

from lifelab import toml_tables
from lifelab.classroom.assign.own_exercises import read_own_exercise
from lifelab.classroom.assign.scale import Scale, as_number, checked_scale
from lifelab.classroom.files import read_text_file, replace_file
from lifelab.errors import LifeError, naming
from lifelab.exercises.model import CodeExercise, Exercise
from lifelab.exercises.registry import find_exercise
from lifelab.language import COURSE_LANGUAGES, N_, _, number_text
from lifelab.text import one_line
from lifelab.toml_tables import FLAG, INTEGER, TEXT, Key, Table, check_table, required, wrong_form

FORMAT = 3
FILE_NAME = "assignment.toml"
OWN_FOLDER = "exercises"
MAX_POINTS = 1000
KEYS = {
    "format": Key((int,), (1, 2, FORMAT)),
    "language": TEXT,
    "title": TEXT,
    "identity": TEXT,
    **dict.fromkeys(("hints", "skeletons", "shuffled", "follow_through", "test"), FLAG),
    "seed": INTEGER,
    "marks": Key((dict, str, int, list)),  # `_scale` has the example
    "exercises": Key((list, dict)),  # a single [exercises] gets its own message
}
OPTIONS = {  # with their remarks in the file
    "hints": N_("true: pupils can open hints"),
    "seed": N_("picks the test and the boards for grading; do not show it to pupils"),
    "identity": N_("tells this assignment's worksheets from others"),
    "skeletons": N_("true: the worksheet gives code with gaps"),
    "shuffled": N_("true: paper gives a function's lines to put in order"),
    "follow_through": N_("true: calling a wrong answer to another exercise costs no points"),
    "test": N_("true: also print a test for groups A and B"),
}
ITEM_KEYS = {"id": TEXT, "file": TEXT, "points": Key((int, float, str, bool))}


@dataclass(frozen=True, eq=False)
class Item:
    exercise: Exercise
    points: float = 1
    file: Path | None = None  # of a teacher's own exercise

    @property
    def id(self) -> str:
        return self.exercise.id


def new_seed() -> int:
    return secrets.randbelow(10**9) + 1000


@dataclass(frozen=True)
class Assignment:
    language: str
    title: str
    items: tuple[Item, ...]
    hints: bool = True
    seed: int = field(default_factory=new_seed)
    identity: str = field(default_factory=lambda: secrets.token_hex(6))  # "" in format 1
    skeletons: bool = False
    follow_through: bool = True  # a right function may call a wrong answer to another exercise
    test: bool = False  # whether to print groups A and B
    scale: Scale = ()
    shuffled: bool = False  # whether paper gives a function's lines to put in order
    early_test: bool = False  # whether the test is that of format 2

    def __post_init__(self) -> None:
        if not self.items:
            raise LifeError(_("Choose at least one exercise."))
        if not self.total:
            raise LifeError(_("At least one exercise has to give points."))
        exercises = [item.exercise for item in self.items]
        functions = [each.function for each in exercises if isinstance(each, CodeExercise)]
        for names in ([each.id for each in exercises], functions):
            for name in (name for name in names if names.count(name) > 1):
                raise LifeError(_("Two exercises use the name {name}.").format(name=name))

    @property
    def total(self) -> float:
        return round(sum(item.points for item in self.items), 2)

    @property
    def is_helped(self) -> bool:
        return self.skeletons or self.shuffled

    def case_seed(self, item: Item) -> str:
        return f"{self.seed} {item.id}"


def as_points(value: object, most: float = MAX_POINTS) -> float:
    """A number of points, also when written as 1,5."""
    if not 0 <= (points := as_number(value)) <= most:
        message = _("Points are a number from 0 to {limit}, not {value}.")
        raise LifeError(message.format(limit=number_text(most), value=value))
    return points


def to_toml(assignment: Assignment) -> str:
    document = tomlkit.document()
    document.add(tomlkit.comment(_("You may edit this file. Grading uses the points given here.")))
    document.update(format=FORMAT, language=assignment.language, title=assignment.title)
    for key, remark in OPTIONS.items():
        document[key] = tomlkit.item(getattr(assignment, key)).comment(_(remark))
    document["exercises"] = tables = tomlkit.aot()
    for item in assignment.items:
        source = {"file": f"{OWN_FOLDER}/{item.file.name}"} if item.file else {"id": item.id}
        table = tomlkit.item({**source, "points": item.points})
        tables.append(table.comment(one_line(str(item.exercise.title))))
    _set_scale(document, assignment.scale)
    return tomlkit.dumps(document)


def read_assignment(place: Path) -> Assignment:
    """From the file, or from the folder that holds it."""
    with naming(path := _file(place)):
        return _assignment(toml_tables.parse_toml(_text(path)), path.parent)


def read_table(place: Path) -> Table:
    """The file as it stands. Unlike `read_assignment`, this runs no teacher's exercise."""
    with naming(path := _file(place)):
        return toml_tables.parse_toml(_text(path))


def read_scale(place: Path) -> Scale:
    with naming(_file(place)):
        return _scale(read_table(place))


def write_scale(place: Path, scale: Scale) -> None:
    """Leaves the rest of the file as the teacher wrote it."""
    read_table(place)  # names a syntax error
    document = tomlkit.parse(_text(_file(place)))
    _set_scale(document, scale)
    replace_file(_file(place), tomlkit.dumps(document).encode())


def _set_scale(document: tomlkit.TOMLDocument, scale: Scale) -> None:
    document.pop("marks", None)
    if scale:
        document["marks"] = table = tomlkit.item(dict(scale))
        table.comment(_("each mark, and from which percentage of the points on it is given"))


def _scale(data: Table) -> Scale:
    if not isinstance(marks := data.get("marks", {}), dict):
        raise wrong_form("marks", "{ 5 = 85, 4 = 70, 3 = 50, 2 = 0 }")
    return checked_scale(marks.items())


def _file(place: Path) -> Path:
    return place if place.is_file() else place / FILE_NAME


def _text(path: Path) -> str:
    """With a point for each decimal comma, which TOML refuses."""
    return re.sub(r"(?m)^([^=#\n]+=\s*\d+),(\d+)", r"\1.\2", read_text_file(path))


def _assignment(data: Table, folder: Path) -> Assignment:
    required(data, "format")
    check_table(data, KEYS)
    tables = data.get("exercises", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise LifeError(_("Each exercise begins with the line [[exercises]]."))
    data = _migrated({**data, "exercises": tables})
    language = required(data, "language").strip().lower()
    if language not in COURSE_LANGUAGES:
        raise toml_tables.unknown_value("language", language, COURSE_LANGUAGES)
    required(data, "seed")
    options = {key: data[key] for key in (*OPTIONS, "early_test") if key in data}
    title = one_line(data.get("title", folder.resolve().name), 200)
    items = tuple(_item(table, folder, language) for table in data["exercises"])
    return Assignment(language, title, items, scale=_scale(data), **{"identity": "", **options})


def _migrated(data: Table) -> Table:
    """An earlier format's table, with all that was understood in it spelt out."""
    if data["format"] < 2:
        data = {"follow_through": False, **data}
    if data["format"] < 3:
        tables = [{"points": 1, **table} for table in data["exercises"]]
        data = {**data, "exercises": tables, "early_test": True}
    return data


def _item(table: Table, folder: Path, language: str) -> Item:
    check_table(table, ITEM_KEYS)
    path = folder / table["file"].replace("\\", "/") if "file" in table else None
    if path:
        exercise = read_own_exercise(path, language)
    else:
        exercise = find_exercise(required(table, "id").strip())
    return Item(exercise, as_points(table.get("points", exercise.points)), path)
