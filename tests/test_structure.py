"""Imports point down the layers and form no circle, and the public names are declared alike."""

import ast
import re
import subprocess
import sys
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import lifelab

PACKAGE = Path(lifelab.__file__).parent
# From top to bottom. A module belongs to the longest name that its own begins with.
LAYERS = [
    "__main__",
    "app",
    "app.site",
    "app.lab_settings",
    "app.lessons",
    "app.choice",
    "classroom.forms",
    "classroom.grading",
    "classroom.report",
    "classroom.run",
    "classroom.collect",
    "classroom.assign",
    "classroom",
    "runtime",
    "widgets.front_end",
    "widgets.feedback",
    "widgets.screen",
    "widgets.board",
    "widgets.canvas",
    "widgets",
    "game",
    "game.view",
    "game.state",
    "exercises",
    "exercises.checking",
    "exercises.diagnosis",
    "exercises.judging",
    "exercises.mistakes",
    "exercises.model",
    "exercises.result",
    "exercises.cases",
    "exercises.literals",
    "display",
    "pupil_code",
    "patterns",
    "engine",
    "",  # the single modules beside these folders
]


def name_of(path):
    return ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


MODULES = {name_of(path): path for path in PACKAGE.rglob("*.py")}


@cache
def imported_by(module):
    """The modules that a module imports, lazily or not."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, module
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in names}
    return found


def own_imports():
    return {module: imported_by(module) & MODULES.keys() for module in MODULES}


def libraries_of(module):
    return {name.split(".")[0] for name in imported_by(module)}


def layer_of(module):
    fitting = (layer for layer in LAYERS if f"{module}.".startswith(f"lifelab.{layer}."))
    return max(fitting, key=len, default="")


def test_every_folder_has_its_layer():
    folders = {path.parent.name for path in PACKAGE.glob("*/__init__.py")}
    assert folders == {layer.split(".")[0] for layer in LAYERS} - {"", "__main__"}


def test_imports_point_down():
    depth = {module: LAYERS.index(layer_of(module)) for module in MODULES}
    pairs = {(module, used) for module, imports in own_imports().items() for used in imports}
    assert {(module, used) for module, used in pairs if depth[used] < depth[module]} == set()


def test_no_modules_import_each_other():
    assert len(list(TopologicalSorter(own_imports()).static_order())) == len(MODULES)


def test_only_widgets_and_forms_import_widget_libraries():
    libraries = {"ipywidgets", "ipycanvas", "anywidget"}
    users = {layer_of(module) for module in MODULES if libraries_of(module) & libraries}
    assert {layer for layer in users if not layer.startswith("widgets")} == {"classroom.forms"}


def test_every_imported_library_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["site"]]
    declared = {canonicalize_name(Requirement(line).name) for line in wanted}
    imported = set().union(*map(libraries_of, MODULES)) - {"lifelab", *sys.stdlib_module_names}
    homes = packages_distributions()
    needed = {canonicalize_name(homes[name][0]) for name in imported if name in homes}
    assert needed - declared == set()


def test_a_script_that_checks_and_steps_loads_no_widgets_server_or_classroom():
    code = "import sys, lifelab; lifelab.step([[1]]); lifelab.check('life-step', None)"
    command = [sys.executable, "-c", f"{code}; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"ipywidgets", "jupyter_server", "nbclient", "lifelab.classroom"} & set(loaded)


def test_type_checkers_see_the_public_names_and_no_others():
    stub = {}
    exec((PACKAGE / "__init__.pyi").read_text(encoding="utf-8"), {}, stub)
    assert stub == {name: getattr(lifelab, name) for name in dir(lifelab)}
    assert (PACKAGE / "py.typed").is_file()


def test_the_reference_lists_every_public_name():
    reference = (PACKAGE.parent / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in dir(lifelab):
        assert getattr(lifelab, name).__doc__
        assert re.search(rf"`{name}[(`]", reference), name
