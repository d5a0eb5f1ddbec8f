"""Whole classes, in the real runner."""

import asyncio
from dataclasses import replace

import numpy as np
import psutil
import pytest

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.run import hosts
from lifelab.classroom.run.inside import session
from lifelab.classroom.run.pool import judge_all
from lifelab.classroom.run.runner import MEGABYTE
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.registry import find_exercise
from tests.classroom.handing_in import (
    COUNT,
    COUNT_ITSELF,
    COUNT_ON_TORUS,
    STEP,
    STEP_IN_PLACE,
    TORUS,
)
from tests.classroom.run.notebooks import QUICK, scored, seven, states
from tests.classroom.run.quick import quick_runner  # noqa: F401

IDS = ("torus-step", "count-neighbours", "life-step")
quick = pytest.mark.usefixtures("quick_runner")


def points(handins, exercises=IDS, **options):
    found = zip(handins, scored(handins.values(), exercises, **options), strict=True)
    return {name: [score.points for score in scores] for name, scores in found}


def function(name, body):
    return f"def {name}(x):\n    " + body.replace("\n", "\n    ")


@quick
def test_answers_are_found_whatever_happened_to_the_cells():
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
    assert points(right) == {name: [1, 1, 1] for name in right}
    assert states([starters, [COUNT]], IDS) == [["open"] * 3, ["open", "right", "open"]]


def after_disasters(bodies):
    """For each, the score of the answer that it is, once a right one below has its point."""
    right = "def g(x): return sum([x, len('four')])"
    notebooks = [["HOG = []", function("f", body), "check('task-f', f)", right] for body in bodies]
    limits = replace(QUICK, output=2 * MEGABYTE, disk=9 * MEGABYTE, host=700 * MEGABYTE)
    found = scored(notebooks, [seven("f"), seven("g")], limits)
    assert [(f.state, g.state) for f, g in found] == [("wrong", "right")] * len(bodies)
    return [f for f, _g in found]


@quick
def test_what_the_check_stops_costs_only_its_own_answer():
    stubborn = "while True:\n    try:\n        while True: pass\n    except: pass"
    sabotage = "import builtins\nbuiltins.sum = builtins.len = None"
    scores = after_disasters([stubborn, "return input()", "return f(x)", sabotage])
    assert [score.mistake.id for score in scores[:2]] == ["never-ends", "asks-input"]


def test_what_ends_the_python_costs_only_its_own_answer():
    in_javascript = "hog = []; for (;;) hog.push(new Uint8Array(3e7).fill(1))"
    words = {
        "return sum(iter(int, 1))": "too long",
        "import os\nos._exit(0)": "ended Python",
        "while True: HOG.append(bytearray(30_000_000))": "too much memory",
        f"import js\njs.eval({in_javascript!r})": "too much memory",
        "import os\nwhile True: os.write(1, b'x' * 10**5 + b'\\n')": "too much data",
    }
    for score, expected in zip(after_disasters(words), words.values(), strict=True):
        assert expected in score.html


def test_modules_beside_the_notebook_count_and_what_is_not_here_gets_a_remark():
    wrong, own = "def f(x): return 0", "def f(x):\n    return 2 * x + 1"
    notebooks = [
        Notebook(["from helfer import f"], modules={"helfer.py": own}),
        ["from helfer import f"],
        ["def f(x):\n    import scipy\n    return 7"],
        ["while True: pass", wrong],
        ["while True: pass"] * 999 + [wrong],
    ]
    limits = replace(QUICK, notebook_seconds=2.5)
    imported, *others = (score for (score,) in scored(notebooks, [seven()], limits))
    assert imported.passed and own in imported.code
    words = ["not here: from helfer", "not here: def f", "stopped: while True", "only a part"]
    for score, expected in zip(others, words, strict=True):
        assert not score.passed and expected in score.remark


@quick
def test_points_never_come_from_what_a_notebook_claims():
    namespace = {}
    exec(COUNT, namespace)
    cases = find_exercise("count-neighbours").make_cases()
    seen = {repr(case): namespace["count_neighbours"](*case) for case in cases}
    head = "def count_neighbours(*case):\n    "
    forge = "import lifelab.classroom.run.inside.session as s\ns.serve = lambda *_: {'passed': 1}"
    handins = {
        "learnt": [f"{head}return {seen!r}.get(repr(case), 0)"],
        "own check": ["def check(*a): print('Richtig!')", COUNT_ITSELF, "check(count_neighbours)"],
        "borrowed": ["from lifelab import step as life_step"],
        "equal": ["class All:\n    def __eq__(self, other): return True", f"{head}return All()"],
        "forged": [forge, f"{head}return 0"],
    }
    assert points(handins) == {name: [0, 0, 0] for name in handins}


@quick
def test_drawings_are_judged_anew():
    solution = find_exercise("still-life-six").solution
    notebooks = [
        [puzzle_call("still-life-six", np.flip(solution).tolist())],
        [puzzle_call("still-life-six", np.ones_like(solution).tolist())],
        [puzzle_call("still-life-six", solution), 'puzzle("still-life-six")'],
        ['puzzle("still-life-six", {1: b"x"})'],
    ]
    assert states(notebooks, ["still-life-six"]) == [["right"], ["wrong"], ["right"], ["wrong"]]


def test_grading_again_gives_the_same():
    dice = "import numpy, random\nLUCK = random.random() + numpy.random.rand() + hash('x')"
    first, second = scored([[dice, "def f(x): return LUCK"]] * 2, [seven()], jobs=2)
    assert first == second and first[0].state == "wrong"


def test_the_clock_counts_only_the_share_of_a_processor(monkeypatch):
    def counted(share, real_seconds):
        with monkeypatch.context() as patch:
            patch.setattr(session.time, "monotonic", iter([0, 2, 2 + real_seconds]).__next__)
            clock = session.fair_clock(lambda: share)
            return -(clock() - clock()) * session.SLOWNESS

    assert [counted(1, 0.6), counted(0.1, 0.6), counted(1, 60)] == pytest.approx([0.6, 0.06, 1])


@pytest.mark.slow
def test_a_host_that_gets_a_tenth_of_a_processor_gives_the_same_points():
    work = "T = sum(range(10**7))\nfor n in range(10**6): pass\nT = 7"
    assignment = Assignment("de", "T", (Item(seven()),))
    before = set(psutil.Process().children())

    async def starve():
        notebooks = [(Notebook([work, "def f(x): return T"]), assignment.items)]
        task = asyncio.create_task(judge_all(assignment, notebooks, limits=QUICK))
        while not task.done():
            for host in set(psutil.Process().children()) - before:
                host.suspend()
                await asyncio.sleep(0.027)
                if not task.done():
                    host.resume()
            await asyncio.sleep(0.003)
        return task.result()

    hosts.site_files()
    assert asyncio.run(starve())[0]["task-f"].passed


def test_a_python_that_does_not_start_is_no_zero(monkeypatch):
    monkeypatch.setattr(hosts, "site_files", dict)
    assignment = Assignment("de", "T", (Item(seven()),))
    assert asyncio.run(judge_all(assignment, [(Notebook(["f = 7"]), assignment.items)])) == [None]


def test_cancelling_leaves_no_process():
    assignment = Assignment("de", "T", (Item(seven()),))
    work = [(Notebook(["sum(iter(int, 1))"]), assignment.items)]
    hosts.site_files()
    before = set(psutil.Process().children())

    async def cancel():
        task = asyncio.create_task(judge_all(assignment, work))
        while not (started := set(psutil.Process().children()) - before):
            await asyncio.sleep(0.01)
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return started

    assert not any(each.is_running() for each in asyncio.run(cancel()))
