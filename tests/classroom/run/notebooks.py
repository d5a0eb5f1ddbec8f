"""Scores notebooks directly, for exercises of the course and for small ones made up here."""

import asyncio

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.run.pool import judge_all
from lifelab.classroom.run.runner import Limits
from lifelab.exercises.loading import build_exercise
from lifelab.exercises.registry import find_exercise

QUICK = Limits(statement_seconds=0.3, seconds=3)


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


def scored(notebooks, exercises, limits=QUICK, jobs=1, **options):
    """For each notebook or list of cells, the scores in the order of the exercises."""
    items = tuple(Item(find_exercise(e) if isinstance(e, str) else e) for e in exercises)
    assignment = Assignment("de", "Test", items, seed=1, **options)
    work = [
        (each if isinstance(each, Notebook) else Notebook(list(each)), items) for each in notebooks
    ]
    found = asyncio.run(judge_all(assignment, work, jobs=jobs, limits=limits))
    return [list(scores.values()) for scores in found]


def states(notebooks, exercises, **options):
    return [[score.state for score in scores] for scores in scored(notebooks, exercises, **options)]
