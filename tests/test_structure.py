"""Imports point down the layers, and the public names are those of the reference."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import lifelab

PACKAGE = Path(lifelab.__file__).parent
LAYERS = [
    {"__main__", "cli", "launch", "lessons", "lab_settings", "system_language", "site"},
    {"classroom"},
    {"widgets"},
    {"exercises"},
    {"plotting", "drawing"},
    {"notebook_errors"},
    {"pupil_code"},
    {"patterns"},
    {"engine"},
    {"language"},
    {"errors"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}


def imports():
    """Each part of the package, with each dotted name that it imports."""
    for path in set(PACKAGE.rglob("*.py")) - {PACKAGE / "__init__.py"}:
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((part, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert node.level == 0, path
                yield from ((part, [*node.module.split("."), alias.name]) for alias in node.names)


def test_imports_point_down():
    inner = {(part, name[1]) for part, name in imports() if name[0] == "lifelab" and name[1:]}
    assert {(part, used) for part, used in inner if DEPTH[used] < DEPTH[part]} == set()


def test_only_widgets_imports_widget_libraries():
    libraries = ("ipywidgets", "ipycanvas", "anywidget")
    assert {part for part, name in imports() if name[0] in libraries} == {"widgets"}


def test_a_script_that_checks_and_steps_loads_no_widgets_server_or_classroom():
    code = "import sys, lifelab; lifelab.step([[1]]); lifelab.check('life-step', None)"
    command = [sys.executable, "-c", f"{code}; print(*sys.modules)"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert not {"ipywidgets", "jupyter_server", "nbclient", "lifelab.classroom"} & set(loaded)


def test_the_reference_lists_every_public_name():
    reference = (PACKAGE.parent / "docs" / "reference.md").read_text(encoding="utf-8")
    for name in dir(lifelab):
        assert getattr(lifelab, name).__doc__
        assert re.search(rf"`{name}[(`]", reference), name
