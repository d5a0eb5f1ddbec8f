"""Notebooks that the extension takes for lessons, and what it shows in them."""

import json
import shutil

import nbformat
import pytest

from lifelab.classroom.files import SHIPPED
from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.registry import find_exercise
from tests.browser.lab import write_notebook
from tests.browser.notebook import PANEL, SHOWN

SET_UP = "from lifelab import *\nlog = []"
RUN_NOTEBOOK = {"de": "Notebook ausführen", "ru": "Запустить блокнот"}
STOCK_STOP = "[data-command='notebook:interrupt-kernel']"
DEAD_WIDGETS = ":text('Error displaying widget'):visible, :text('Loading widget'):visible"
# For what guards a pupil's work, the site is not left to the slow tests.
on_desktop_and_site = pytest.mark.parametrize("any_lab", ["desktop", "site"], indirect=True)


def write_lesson(cells, path, language="de"):
    """Cells as sources, or as `@id` for an exercise's code cells."""
    built = []
    for cell in cells:
        if cell.startswith("@"):
            own = exercise_cells(find_exercise(cell[1:]))
            built += [each for each in own if each["cell_type"] == "code"]
        else:
            built.append(nbformat.v4.new_code_cell(cell))
    built = [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(built)]
    write_notebook(built, path, lifelab={"format": 1, "language": language})
    return path


def own_lesson(lab, name, cells, language="de"):
    """Open such a lesson, and make it the pupil's own."""
    nb = lab.open(write_lesson(cells, lab.root / language / name, language), language=language)
    run_button(nb).click()
    nb.settle()
    return nb


def open_again(lab, nb):
    """The same notebook in another tab of the browser."""
    if hasattr(lab, "visitor"):
        return lab.visitor.open("/".join(nb.path.parts[-2:]))
    return lab.open(nb.path, language=nb.language)


def wait_until_saved(nb):
    nb.page.wait_for_function(f"!{PANEL}.model.dirty")


def note(nb, cell):
    return nb.cell(cell).get_attribute("data-lifelab-note") or ""


def fresh_lesson(lab, language, number):
    """A shipped lesson in the working folder, whatever an earlier test did to it."""
    (source,) = (SHIPPED / language).glob(f"{number}-*.ipynb")
    return shutil.copyfile(source, lab.root / language / source.name)


def run_button(nb):
    return nb.page.locator(f"{SHOWN} .lifelab-offer button")


def press_stop(nb):
    nb.page.locator(f"{SHOWN} :is(.lifelab-stop, {STOCK_STOP}):visible").first.click()


def counts(nb):
    """Each code cell's number, or None if it has not run."""
    return [cell["execution_count"] for cell in nb.cells() if cell["cell_type"] == "code"]


def waiting(nb):
    return nb.page.locator(f"{SHOWN} .jp-InputPrompt", has_text="[*]")


def saved_cells(nb):
    return nbformat.reads(json.dumps(nb.stored()), as_version=4).cells
