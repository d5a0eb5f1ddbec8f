"""Which statements belong to an answer. Only the test's own code is run here."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab.classroom.run.answers import Code, recorded_answers, unfinished_parts
from lifelab.classroom.run.statements import statements_of

F = "def f(x):\n    return double(x) + 1"
DOUBLE = "def double(x):\n    return 2 * x"
STARTER = "def double(x):\n    ...  # your code"


def versions(*cells):
    return Code(statements_of(cells), unfinished_parts(STARTER, DOUBLE)).versions("f")


def value(program):
    namespace = {}
    exec(program.source, namespace)
    return namespace["f"](3)


@pytest.mark.parametrize(
    "cells",
    [
        [DOUBLE, F],
        [F, DOUBLE],
        [f"{DOUBLE}\n{F}\nf(1) / 0"],
        [DOUBLE, STARTER, F],
        [STARTER, F, DOUBLE],
        [DOUBLE, F, "def double(x):\n    return 0"],
        ["while True:\n    pass", "input()", DOUBLE, "await screen.frame(15)", F, "Board(step=f)"],
        ["import os; os._exit(1); import math", "def f(x): return math.ceil(x * 2.2)"],
        [f"def broken(:\n    pass\n{DOUBLE}\nx = (1,\n{F}\nprint('oops)"],
        ["%matplotlib inline\n!ls\nlen?\n" + DOUBLE, "%%time\n" + F],
        ["  def f(x):\n      return 7"],
        ["T = {}", "for n in range(5):\n    T[n] = 2 * n + 1", "f = lambda x: T[x]"],
        ["T = []\nT.append(7)", "def f(x): return T[0]"],
        ["T = []\ndef fill(t): t.append(7)\nfill(T)", "def f(x): return T[0]"],
        ["def set_up():\n    global T\n    T = 7\nset_up()", "def f(x): return T"],
        ["N = 3\nN += 4", "def f(x): return N"],
        ["from math import ceil, misspelt", "def f(x): return ceil(6.5)"],
        ["from math import *", "def f(x): return ceil(6.5)"],
        [
            "try:\n    import math as m\nexcept ImportError:\n    pass",
            "def f(x): return m.ceil(6.5)",
        ],
        ["from functools import cache", "@cache\ndef f(x):\n    return 2 + f(x - 1) if x else 1"],
        ['S = """\ndef g(\n"""\n1 +\ndef f(x): return len(S) - 1'],
        ["x = 1 / 0", "ü = 'ä'; f = lambda x: 2 * x + 1; 1 / 0"],
        ["def f(x): return sum([3, 4])", "sum = 0"],
    ],
)
def test_an_answer_comes_with_what_it_needs_and_nothing_else(cells):
    assert value(versions(*cells)[0]) == 7


def test_every_version_is_offered_the_last_first():
    found = versions("def f(x): return 1", "def f(x): return 2", "def f(x): return 2")
    assert list(map(value, found)) == [2, 1]


def test_a_helper_that_was_mended_further_down_is_tried_too():
    assert list(map(value, versions("def double(x): return 0", F, DOUBLE))) == [1, 7]


@pytest.mark.parametrize(
    ("cell", "line", "source"),
    [
        ("x = 1\n\ndef f(x)\n    return x", 3, "def f(x)"),
        ("\n\n!ls\ndef f(x):\n    if x = 1:\n        return x", 5, "if x = 1:"),
        ("def f(x):\n    y = x\nreturn y", 3, "return y"),
        ("def double(x):\n    return (x\n" + F, 2, "return (x"),
    ],
)
def test_a_syntax_error_is_placed_at_the_pupils_line(cell, line, source):
    error = versions(cell)[0].syntax_error
    assert (error.line, error.source) == (line, source)


def test_recorded_answers_are_literals_in_the_source():
    cells = [
        'puzzle("a", 1)',
        'puzzle("a", 2)\npuzzle("a")',
        'def oops(:\nlifelab.puzzle("b", """\n.#\n#.\n""")',
        'puzzle(answer=0, exercise_id="c")',
        'puzzle("d", solve())  # puzzle("d", 4)',
    ]
    assert recorded_answers(statements_of(cells)) == {"a": 2, "b": "\n.#\n#.\n", "c": 0}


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
def test_no_other_cell_spoils_an_answer(noise):
    found = versions(*noise, DOUBLE, F)[0]
    assert (found.source, found.syntax_error) == (f"{DOUBLE}\n\n{F}", None)
