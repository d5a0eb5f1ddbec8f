"""The kernel's half of the JupyterLab extension, which calls `prepare` before a lesson's cells."""

import builtins
import json
import sys
from importlib.machinery import PathFinder
from pathlib import Path
from types import FunctionType
from typing import Any

import lifelab.widgets.board.board  # noqa: F401  (loads here, where no time limit applies)
from lifelab.display.cell_errors import set_language
from lifelab.display.output import notebook_shell
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.widgets.canvas.reruns import running_cell
from lifelab.widgets.feedback.course_map import chosen

_ran: dict[str, str] = {}  # each cell's source when it last ran, by its id, the latest last
_defined: dict[str, tuple[str, FunctionType]] = {}  # the pupil's functions, each with its cell


def prepare(language: str, lessons: str) -> None:
    """Set this kernel up for a lesson, and print what its cells have run."""
    set_language(language)
    chosen.update(json.loads(lessons))
    notebook_shell().events.register("pre_run_cell", _before_cell)  # registers only once
    _tell(_ran)


def hiding_files() -> None:
    """Prints the files beside the notebook that have the name of a module."""
    folders, known = [folder for folder in sys.path if folder], sys.stdlib_module_names
    names = sorted(file.stem for file in Path().glob("*.py"))
    _tell([f"{name}.py" for name in names if name in known or PathFinder.find_spec(name, folders)])


def _tell(value: object) -> None:
    print(json.dumps(value), file=getattr(sys.stdout, "uncapped", None))


def _before_cell(info: Any) -> None:
    cell = running_cell()
    if "cellId" not in cell:
        return
    _forget_functions({cell["cellId"], *cell.get("deletedCells", ())})
    _ran.pop(cell["cellId"], None)
    _ran[cell["cellId"]] = info.raw_cell
    if cell.get("lifelab_run", {}).get("pending") == "automatic":
        builtins.input = _refuse_input  # the kernel puts its own back for each run


def _forget_functions(cells: set[str]) -> None:
    """Else a check would judge a function that its cell has since renamed, broken or lost."""
    names = notebook_shell().user_ns
    for name, value in list(names.items()):
        if _ran and isinstance(value, FunctionType) and value.__globals__ is names:
            if name not in _defined or _defined[name][1] is not value:
                _defined[name] = next(reversed(_ran)), value
            if _defined[name][0] in cells:
                del names[name], _defined[name]


def _refuse_input(_prompt: object = "") -> str:
    raise LifeError(_("This cell asks for input. Run it yourself, with Shift+Enter."))
