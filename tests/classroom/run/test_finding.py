"""An answer is found whatever happened to the cells, and a wrong one is told why."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import check
from lifelab.classroom.run import sitting
from lifelab.classroom.run.inside.statements import statements_of
from lifelab.classroom.run.runner import Limits
from lifelab.exercises.judging.references import define
from tests.classroom.handing_in import COUNT, COUNT_ITSELF, STEP, STEP_IN_PLACE
from tests.classroom.run.notebooks import scored, seven, states
from tests.classroom.run.quick import quick_runner  # noqa: F401

pytestmark = pytest.mark.usefixtures("quick_runner")

F = "def f(x):\n    return double(x) + 1"
DOUBLE = "def double(x):\n    return 2 * x"
STARTER = "def double(x):\n    ...  # your code"
ZERO = "def double(x):\n    return 0"

UNCHECKED = [
    [DOUBLE, F],
    [F, DOUBLE],
    [f"{DOUBLE}\n{F}\nf(1) / 0"],
    [DOUBLE, F, ZERO],
    [ZERO, F, DOUBLE],
    ["while True:\n    pass", "input()", DOUBLE, "await screen.frame(15)", F, "Board(step=f)"],
    ["import os; os._exit(1); import math", "def f(x): return math.ceil(x * 2.2)"],
    [f"def broken(:\n    pass\n{DOUBLE}\nx = (1,\n{F}\nprint('oops)"],
    ["%matplotlib inline\n!ls\nlen?\n" + DOUBLE, "%%time\n" + F],
    ["  def f(x):\n      return 7"],
    ["T = {}", "for n in range(5):\n    T[n] = 2 * n + 1", "f = lambda x: T[x]"],
    ["T = []\nT.append(7)", "def f(x): return T[0]", "T.clear()"],
    ["T = []\ndef fill(t): t.append(7)\nfill(T)", "def f(x): return T[0]"],
    ["def f(x): return T[0]", "T = []\nT.append(7)"],
    ["def set_up():\n    global T\n    T = 7\nset_up()", "def f(x): return T"],
    ["N = 3\nN += 4", "def f(x): return N"],
    ["from math import misspelt, ceil", "def f(x): return ceil(6.5)"],
    ["from math import *", "def f(x): return floor(7.5)"],
    ["try:\n    import math as m\nexcept ImportError:\n    pass", "def f(x): return m.ceil(6.5)"],
    ["from functools import cache", "@cache\ndef f(x):\n    return 2 + f(x - 1) if x else 1"],
    ['S = """\ndef g(\n"""\n1 +\ndef f(x): return len(S) - 1'],
    ["x = 1 / 0", "ü = 'ä'; f = lambda x: 2 * x + 1; 1 / 0"],
    ["def f(x): return 1", "def f(x): return 7", "def f(x): return 2", "del f"],
    ["def f(x): return 2 + f(x - 1) if x else 1\ndef f(x): return 0"],
    [DOUBLE, "def f(x): return double(x) + T", ZERO, "T = 1"],
    ["def f(x): return sum([double(x), 1])", "sum = 0", DOUBLE],
    [DOUBLE, f"1 / 0\n{F}", ZERO],
    [f"oops(\n{ZERO}", F, DOUBLE],
    [ZERO, F, "def f(x): return 0", DOUBLE],
]


def test_a_right_function_counts_without_a_check():
    """One notebook holds all the samples, each under names of its own."""
    cells = [
        re.sub(r"\b(f|double|T)\b", rf"\g<1>{number}", cell)
        for number, sample in enumerate(UNCHECKED)
        for cell in sample
    ]
    (found,) = states([cells], [seven(f"f{n}") for n in range(len(UNCHECKED))])
    assert [sample for sample, s in zip(UNCHECKED, found, strict=True) if s != "right"] == []


def test_a_leftover_starter_replaces_nothing():
    assert states([[DOUBLE, STARTER, F], [STARTER, F, DOUBLE]], [seven()]) == [["right"]] * 2


def test_a_syntax_error_is_placed_at_the_pupils_line():
    places = {
        "x = 1\n\ndef a(x)\n    return x": (3, "def a(x)"),
        "\n\n!ls\ndef b(x):\n    if x = 1:\n        return x": (5, "if x = 1:"),
        "def c(x):\n    y = x\nreturn y": (3, "return y"),
        "def double(x):\n    return (x\ndef d(x): return double(x)": (2, "return (x"),
        "T = 1 / 0\ndef e(x): return T": (1, "T = 1 / 0"),
    }
    (scores,) = scored([places], map(seven, "abcde"))
    for score, (line, source) in zip(scores, places.values(), strict=True):
        assert score.state == "wrong"
        assert re.search(rf"[Ll]ine {line}\b.*{re.escape(source)}", score.html, re.DOTALL), (
            score.html
        )
        assert source in score.code


def test_a_score_holds_the_checked_version_as_written_with_its_helpers():
    own = "# mine\ndef g(x):\n    return double(x)  # nearly\n    # or not"
    cells = ["x = 5", DOUBLE, f"{own}\nprint(g(1))", "check('task-f', g)", "def f(x): return 0"]
    ((score,),) = scored([cells], [seven()])
    assert (score.code, score.versions) == (f"{DOUBLE}\n\n{own}", 2)


def test_grading_names_the_same_cause_as_the_check():
    code = STEP.replace("n == 3 or", "n == 4 or")
    ((score,),) = scored([[COUNT, code]], ["life-step"], Limits())
    verdict = check("life-step", define(f"{code}\n{COUNT}", "life_step"))
    assert score.mistake.id == verdict.mistake
    assert "n == 4" in verdict.message


def test_recorded_answers_count_even_if_their_cells_do_not_run():
    notebooks = [
        ['def oops(:\nlifelab.puzzle("cell-fate", 3)', 'puzzle("cell-fate")'],
        ['1 / 0\npuzzle(answer=3, exercise_id="cell-fate")'],
        ['puzzle("cell-fate", solve())  # puzzle("cell-fate", 3)'],
    ]
    assert states(notebooks, ["cell-fate"]) == [["right"], ["right"], ["open"]]


def test_boards_screens_and_pauses_take_no_time():
    cells = [
        "from lifelab import *\nimport time\nplayground()\nplot([1, 2])\nshow([[1]])",
        "screen = Screen(99, 99)\nwhile True:\n    screen.clear()\n    await screen.frame(15)",
        "for n in range(99):\n    Board(random_grid(9, 9), running=True)\n    time.sleep(9)",
        "%timeit pass\n!exit 1",
        "def f(x): return 0",
    ]
    ((score,),) = scored([cells], [seven()])
    assert (score.state, score.remark) == ("wrong", "")


def test_an_answer_is_found_behind_a_check_that_the_code_asks_about():
    notebooks = [
        ["for n in range(99):\n    if check('cell-fate', n): break"],
        ["if not check('task-f', abs): check('task-f', lambda x: 7)"],
        ["assert not check('task-f', abs).passed\nassert check('cell-fate', 3)\nf = lambda x: 7"],
    ]
    expected = [["right", "open"], ["open", "right"], ["right", "right"]]
    assert states(notebooks, ["cell-fate", seven()]) == expected


def test_a_helper_that_is_mended_below_counts_for_a_function_checked_above():
    cells = [ZERO, "def g(x): return double(x) + 1", "check('task-f', g)", DOUBLE]
    assert states([cells], [seven()]) == [["right"]]


def test_a_fault_of_lifelabs_own_is_no_zero(monkeypatch):
    inside = "import lifelab.classroom.run.inside.session as s\ndel s.serve"
    (broken,) = scored([[inside, DOUBLE, F]], [seven(), "cell-fate"])
    monkeypatch.setattr(sitting, "verdict", lambda *_arguments, **_options: 1 / 0)
    (outside,) = scored([[DOUBLE, F, 'puzzle("cell-fate", 3)']], [seven(), "cell-fate"])
    assert [score.state for score in outside + broken] == ["fault", "right", "fault", "open"]
    assert "ZeroDivisionError" in outside[0].html and "serve" in broken[0].html


def test_an_exercise_that_its_own_solution_fails_gives_points_but_no_zero():
    notebooks = [["def f(x): return 8", "g = f"], [DOUBLE, F], ["x = 1"]]
    found = states(
        notebooks, [replace(seven(), accept="result == 8"), replace(seven("g"), cases="?")]
    )
    assert found == [["right", "fault"], ["fault", "open"], ["open", "open"]]


@pytest.mark.parametrize("is_new", [True, False])
def test_a_right_function_may_call_a_wrong_answer_in_new_assignments(is_new):
    renamed = [each.replace("count_neighbours", "around") for each in (COUNT_ITSELF, STEP)]
    notebooks = [
        [COUNT_ITSELF, STEP],
        [*renamed, 'check("count-neighbours", around)'],
        [COUNT_ITSELF, STEP_IN_PLACE],
        [COUNT, *renamed],  # the wrong helper is no answer to another exercise
    ]
    found = scored(notebooks, ["count-neighbours", "life-step"], follow_through=is_new)
    assert [[score.points for score in scores] for scores in found] == [
        [0, is_new], [0, is_new], [0, 0], [1, 0],
    ]  # fmt: skip
    assert ("count_neighbours" in found[0][1].note) == is_new


def test_two_answers_that_only_call_each_other_earn_nothing():
    cells = ["def f(x): return g(x)", "def g(x): return f(x)"]
    assert states([cells], [seven("f"), seven("g")]) == [["wrong", "wrong"]]


PIECES = [
    *"\n\n\n()[]:'\"\\#%!?@;\0\f",
    "    ",
    "\t",
    '"""',
    "def f",
    "f = ",
    "x",
    "else",
    "await ",
]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map("".join), max_size=4))
def test_no_other_cell_spoils_a_statement(noise):
    found = statements_of([*noise, DOUBLE, F])[-2:]
    assert [(each.source, each.error) for each in found] == [(DOUBLE, None), (F, None)]
