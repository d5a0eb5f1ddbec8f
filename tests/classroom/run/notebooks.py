"""Marks notebooks directly, for exercises of the course and for small ones made up here."""

from lifelab.classroom.run.limits import Limits

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.collect.notebook import read_notebook
from lifelab.classroom.grading import run_to_end
from lifelab.classroom.run.pool import judge_all
from lifelab.exercises.loading import build_exercise
from lifelab.exercises.registry import find_exercise
from tests.classroom.handing_in import notebook

QUICK = Limits(case_seconds=0.3, seconds=3)


def seven(name="f"):
    """An exercise whose function has to give 7 for 3."""
    entries = {
        "title": "Seven",
        "task": "Seven",
        "function": name,
        "cases": "[3]",
        "starter": f"def double(x):\n    ...\n\ndef {name}(x):\n    ...",
        "solution": f"def double(x):\n    return 2 * x\n\ndef {name}(x):\n    return double(x) + 1",
    }
    return build_exercise(entries, f"task-{name}")


def marked(notebooks, exercises, limits=QUICK, **options):
    """For each list of cells, the marks in the order of the exercises."""
    items = tuple(Item(find_exercise(e) if isinstance(e, str) else e) for e in exercises)
    assignment = Assignment("de", "Test", items, seed=1, **options)
    work = [(read_notebook(notebook(*cells)), items) for cells in notebooks]
    found = run_to_end(judge_all(assignment, work, limits=limits))
    return [list(marks.values()) for marks in found]


def states(notebooks, exercises, **options):
    return [[mark.state for mark in marks] for marks in marked(notebooks, exercises, **options)]
