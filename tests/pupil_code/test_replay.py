"""Recording a call: the same result as the plain function, and the cells that it touches."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import check
from lifelab.exercises.judging.references import define
from lifelab.exercises.literals import decode, encode
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises
from lifelab.pupil_code import guarded
from lifelab.pupil_code.replay.recorder import MAX_STEPS
from lifelab.pupil_code.replay.recording import player_data, record
from lifelab.widgets.feedback.replay import replay_offer
from tests.classroom.handing_in import COUNT, COUNT_ITSELF, STEP, STEP_IN_PLACE

CORE = [e for e in all_exercises() if isinstance(e, CodeExercise) and e.lesson <= 8]
BLINKER = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
COMPREHENSION = """def life_step(grid):
    return [[int(count_neighbours(grid, r, c) in (3, 3 - grid[r][c])) for c in range(len(grid[0]))]
            for r in range(len(grid))]"""
APPENDING = """def life_step(grid):
    new = []
    for r, row in enumerate(grid):
        line = []
        while len(line) < len(row):
            n = count_neighbours(grid, r, len(line))
            line.append(int(n == 3 or (n == 2 and row[len(line)])))
        new.append(line)
    return new"""


def played(source, *arguments):
    return player_data(record(define(source, "f"), arguments))


def marks(data):
    return [tuple(mark) for step in data["steps"] for mark in step["marks"]]


@pytest.mark.parametrize("exercise", CORE, ids=lambda exercise: exercise.id)
def test_a_recorded_call_gives_what_the_function_gives(exercise):
    function, case = define(exercise.solution, exercise.function), exercise.make_cases()[0]
    recording = record(function, case)
    assert recording.outcome == guarded(function, *decode(encode(case)))
    assert json.loads(json.dumps(player_data(recording)))["steps"]


@given(st.integers(-3, 2), st.integers(-3, 2))
def test_a_read_is_marked_where_it_lands(row, col):
    data = played("def f(g, r, c):\n    line = g\n    return line[r][c]", BLINKER, row, col)
    assert marks(data) == [("g", row % 3, col % 3, "wrap" if min(row, col) < 0 else "read")]


def test_lines_and_variables_follow_the_call_through_a_helper():
    source = "def g(x):\n    return x + 1\ndef f():\n    for n in (1, 2):\n        m = g(n)"
    steps = played(source)["steps"]
    assert [step["line"] for step in steps] == [4, 5, 2, 5, 4, 5, 2, 5]
    assert dict(steps[2]["variables"]) == {"x": "1", "return": "2"}
    assert dict(steps[-1]["variables"]) == {"n": "2", "m": "3"}


def test_writes_into_the_old_grid_differ_from_those_into_a_copy():
    grid = [[0, 0]]
    data = played("def f(old):\n    new = [[5, 5]]\n    new[0][0] = 5\n    old[0][1] += 1", grid)
    assert marks(data) == [
        ("new", 0, 0, "write"),
        ("old", 0, 1, "read"),
        ("old", 0, 1, "overwrite"),
    ]
    assert data["cellSteps"] == [1, 2]
    assert grid == [[0, 0]]


def test_a_write_into_aliased_rows_shows_in_each():
    data = played("def f():\n    new = [[0] * 2] * 2\n    new[0][1] = 1")
    assert marks(data) == [("new", 0, 1, "write"), ("new", 1, 1, "write")]


@pytest.mark.parametrize(
    "source",
    [
        "f = lambda g: g[1][2]",
        "def make(c):\n    def inner(g, r=1, *, k=0):\n        return g[r][c + k]\n    return inner\nf = make(2)",  # noqa: E501
        "def f(g):\n    '''Text.'''\n    def at(r):\n        return g[r][2]\n    return at(1)",
    ],
)
def test_lambdas_closures_and_defaults_are_followed(source):
    assert marks(played(source, BLINKER)) == [("g", 1, 2, "read")]


def test_a_replay_ends_at_its_cap_or_with_the_error():
    endless = played("def f():\n    while True:\n        pass")
    assert len(endless["steps"]) == MAX_STEPS
    assert str(MAX_STEPS) in endless["ending"]
    crashed = played("def f(g):\n    x = 1\n    return g[3][0]", BLINKER)
    assert crashed["steps"][-1]["line"] == 3
    assert "IndexError" in crashed["ending"]


@pytest.mark.parametrize("step", [STEP, COMPREHENSION, APPENDING])
def test_one_click_finds_the_first_wrong_cell(step):
    checked = check("life-step", define(f"{COUNT_ITSELF}\n{step}", "life_step"))
    example = checked.counterexample
    cells = [(r, c) for r, row in enumerate(example.result) for c in range(len(row))]
    row, col = next((r, c) for r, c in cells if example.result[r][c] != example.expected[r][c])
    data = replay_offer(checked)[1]().recording
    assert data["wrong"]["note"].startswith(f"Row {row}, column {col} ")
    assert data["wrong"]["step"] in data["cellSteps"]
    written = [mark for mark in data["steps"][data["wrong"]["step"]]["marks"] if mark[3] == "write"]
    assert [mark[1:3] for mark in written] == [[row, col]]


def test_only_a_wrong_function_with_a_source_is_offered():
    assert replay_offer(check("life-step", define(f"{COUNT}\n{STEP_IN_PLACE}", "life_step")))
    assert replay_offer(check("life-step", define(f"{COUNT}\n{STEP}", "life_step"))) is None
    assert replay_offer(check("life-step", list)) is None
