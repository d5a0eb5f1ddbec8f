"""Whole classes, graded in real processes."""

import asyncio
import json
from dataclasses import replace

import numpy as np
import psutil
import pytest
from lifelab.classroom.run.limits import Limits, family

from lifelab.classroom import grading
from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.worksheets import create_assignment
from lifelab.classroom.run import sandbox
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.registry import find_exercise
from tests.classroom.handing_in import (
    COUNT,
    COUNT_ITSELF,
    COUNT_ON_TORUS,
    STEP,
    STEP_IN_PLACE,
    TORUS,
    notebook,
    write_all,
)

IDS = ("torus-step", "count-neighbours", "life-step")
QUICK = Limits(case_seconds=0.3, seconds=3)


def graded(folder, handins, ids=IDS, limits=QUICK):
    """The pupils of results.json by name."""
    if not (folder / "task").exists():
        items = tuple(Item(find_exercise(name)) for name in ids)
        create_assignment(Assignment("de", "Test", items), folder / "task")
    files = {f"{name}.ipynb": notebook(*cells) for name, cells in handins.items()}
    sources = [write_all(folder / "in", files)]
    asyncio.run(grading.grade_folder(folder / "task", sources, folder / "out", limits=limits))
    pupils = json.loads((folder / "out/results.json").read_text(encoding="utf-8"))["pupils"]
    return {pupil["name"]: pupil for pupil in pupils}


def points(pupils):
    return {name: list(pupil["points"].values()) for name, pupil in pupils.items()}


def torus(body):
    return "def torus_step(grid):\n    " + body.replace("\n", "\n    ")


def test_answers_are_found_whatever_happened_to_the_cells(tmp_path):
    starters = [find_exercise(name).starter for name in IDS]
    playing = [
        "%matplotlib inline\nfrom lifelab import *\nplayground()",
        "Board(step=life_step, running=True)\ncheck('life-step', life_step)",
        "screen = Screen(99, 99)\nwhile True:\n    await screen.frame(15)",
        "import os\nos._exit(0)",
        "while True: print(input())",
    ]
    right = {
        "reversed": [STEP, TORUS, *playing, COUNT],
        "merged": ["\n".join([COUNT, "def oops(:", STEP, "print(((", TORUS])],
        "starters left": [*starters, COUNT, TORUS, *starters, STEP, *starters],
        "wrong one below": [COUNT, STEP, TORUS, STEP_IN_PLACE],
        "helper reused": [COUNT, STEP, COUNT_ON_TORUS, STEP.replace("life_step", "torus_step")],
        "import below": [f"@cache\ndef one(): return 1\n{COUNT} * one()", STEP, TORUS,
                         "from functools import cache"],
        "fatal line": ["import os\nN = 1\nif N:\n    N = os._exit(1)", f"{COUNT} * N", STEP, TORUS],
    }  # fmt: skip
    pupils = graded(tmp_path, right | {"untouched": starters, "deleted": [COUNT]})
    expected = {name: [1, 1, 1] for name in right} | {"untouched": [0, 0, 0], "deleted": [0, 1, 0]}
    assert points(pupils) == expected
    assert set(pupils["untouched"]["mistakes"].values()) == {"not-attempted"}


def test_a_disaster_costs_only_its_own_exercise(tmp_path):
    disasters = {
        "loop": "while True: pass",
        "stubborn": "while True:\n    try:\n        while True: pass\n    except: pass",
        "loop in C": "return sum(range(10**15))",
        "input": "return input()",
        "flood": "while True: print('x' * 9999); display('x' * 9999)",
        "exit": "import os\nos._exit(0)",
        "memory": "hog = []\nwhile True: hog.append(bytearray(300_000_000))",
        "syntax": "return [[",
        "builtins": "import builtins\nbuiltins.sum = None",
        "huge": "return 'x' * 99_999",
    }
    handins = {name: [torus(body), COUNT, STEP] for name, body in disasters.items()}
    pupils = graded(tmp_path, handins, limits=replace(QUICK, output=2_000_000))
    assert points(pupils) == {name: [0, 1, 1] for name in disasters}
    for name in ("loop", "stubborn", "loop in C", "flood"):
        assert pupils[name]["mistakes"] == {"torus-step": "never-ends"}
    assert pupils["input"]["mistakes"] == {"torus-step": "asks-input"}
    assert "return [[" in (tmp_path / "out/feedback/syntax.html").read_text(encoding="utf-8")


def test_points_never_come_from_what_a_notebook_claims(tmp_path):
    exercise = find_exercise("count-neighbours")
    namespace = {}
    exec(COUNT, namespace)
    seen = {repr(case): namespace["count_neighbours"](*case) for case in exercise.make_cases()}
    forge = "import lifelab.classroom.run.worker as i\ni.Run.to_json = lambda run: {}\nreturn 0"
    head = "def count_neighbours(*case):\n    "
    handins = {
        "learnt": [f"{head}return {seen!r}.get(repr(case), 0)"],
        "own check": ["def check(*a): print('Richtig!')", COUNT_ITSELF, "check(count_neighbours)"],
        "borrowed": ["from lifelab import step as life_step"],
        "equal": ["class All:\n    def __eq__(self, other): return True", f"{head}return All()"],
        "forged": [head + forge.replace("\n", "\n    ")],
    }
    pupils = graded(tmp_path, handins, limits=Limits())
    assert points(pupils) == {name: [0, 0, 0] for name in handins}
    assert pupils["own check"]["mistakes"]["count-neighbours"] == "counts-itself"


def test_drawings_are_judged_anew(tmp_path):
    solution = find_exercise("still-life-six").solution
    handins = {
        "other": [puzzle_call("still-life-six", np.flip(solution).tolist())],
        "wrong": [puzzle_call("still-life-six", np.ones_like(solution).tolist())],
        "copied": [puzzle_call("still-life-six", solution), 'puzzle("still-life-six")'],
        "odd": ['puzzle("still-life-six", {1: b"x"})'],
        "elsewhere": ["print('my holiday')"],
    }
    pupils = graded(tmp_path, handins, ["still-life-six"])
    assert points(pupils) == {
        "other": [1],
        "wrong": [0],
        "copied": [1],
        "odd": [0],
        "elsewhere": [],
    }
    assert pupils["elsewhere"]["status"] == "wrong-notebook"


def test_grading_again_gives_the_same_and_keeps_the_earlier_results(tmp_path, monkeypatch):
    handins = {"dice": [f"import random\nLUCK = random.random()\n{COUNT} + LUCK * hash('x')"]}
    page = tmp_path / "out/feedback/dice.html"
    first, first_page = graded(tmp_path, handins), page.read_bytes()
    (tmp_path / "out/points.csv").write_bytes(b"edited")
    monkeypatch.setattr(sandbox, "confinement_works", lambda: False)
    assert (graded(tmp_path, handins), page.read_bytes()) == (first, first_page)
    assert (tmp_path / "out/earlier-1/points.csv").read_bytes() == b"edited"


def test_time_without_a_processor_does_not_count(tmp_path):
    stall = "import time\nFIRST = [True]\n" + COUNT.replace(
        "    rows =",
        "    if grid == [[1]] and FIRST:\n"
        "        for _ in range(50): time.sleep(0.01)\n"
        "        FIRST.clear()\n"
        "    rows =",
    )
    assert points(graded(tmp_path, {"stalled": [stall]})) == {"stalled": [0, 1, 0]}


def test_a_process_that_does_not_start_is_no_zero(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "confinement_works", lambda: True)
    monkeypatch.setattr(sandbox, "confine", lambda command, folder: [command[0], "-c", "pass"])
    pupil = graded(tmp_path, {"Anna": [COUNT]})["Anna"]
    assert (pupil["status"], pupil["points"]) == ("not-run", {})


def test_cancelling_leaves_no_process_and_no_results(tmp_path):
    create_assignment(Assignment("de", "T", (Item(find_exercise(IDS[0])),)), tmp_path / "task")
    handins = write_all(tmp_path / "in", {"a.ipynb": notebook(torus("return sum(range(10**15))"))})
    sandbox.confinement_works()
    before = set(psutil.Process().children(recursive=True))

    async def cancel():
        task = asyncio.create_task(
            grading.grade_folder(tmp_path / "task", [handins], tmp_path / "o")
        )
        while not (started := set(psutil.Process().children(recursive=True)) - before):
            await asyncio.sleep(0.01)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return started

    assert not any(map(family, asyncio.run(cancel())))
    assert list((tmp_path / "o").iterdir()) == []
