"""The machines of lesson 13: built by the notebook's own code, and run by the engine."""

import re
from itertools import product

import numpy as np
import pytest

from lifelab import LifeError, step
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson

GUN_PERIOD = 30
DEFINITIONS = [
    f"def {name}" for name in ("moved", "mirrored", "machine", "workbench", "not_gate", "and_gate")
]


@pytest.fixture(scope="module")
def lesson():
    lesson = BuiltLesson(13)
    lesson.run(*DEFINITIONS, "def my_machine")
    return lesson


def test_a_machine_without_lists_says_what_it_needs(lesson):
    with pytest.raises(LifeError, match="zwei Listen"):
        lesson.names.machine(True, False)


def switches(count):
    return product((False, True), repeat=count)


def settled(grid):
    """The machine when `lamp` reads it. It must repeat from there on, so it is clean for ever."""
    later = step(grid, edges="dead", generations=4 * len(grid))
    assert np.array_equal(step(later, edges="dead", generations=GUN_PERIOD), later)
    return later


@pytest.mark.parametrize(
    ("inputs", "build", "expected"),
    [
        (1, "not_gate(a)", "not a"),
        (2, "and_gate(a, b)", "a and b"),
        (2, "machine([True], [a, b])", "not (a or b)"),
        (3, "my_machine(a, b, c)", "a and not b"),
        (3, "machine([a, b, c], [True, True])", "a and b and c"),
        (2, "machine([True, a, b], [True])", "a or b"),
        (3, "machine([True, a, b, c], [True, True])", "a + b + c >= 2"),
    ],
)
def test_whole_truth_tables(lesson, inputs, build, expected):
    for values in switches(inputs):
        named = dict(zip("abc", values, strict=False))
        grid = eval(build, vars(lesson.names), named)
        settled(grid)
        assert lesson.names.lamp(grid) == eval(expected, named)


@pytest.mark.parametrize(("gate", "inputs"), [("not_gate", 1), ("and_gate", 2)])
def test_the_gates_need_no_edges_and_their_lamps_never_flicker(lesson, gate, inputs):
    for values in switches(inputs):
        grid = getattr(lesson.names, gate)(*values)
        in_the_open = step(np.pad(grid, 40), generations=3000)
        assert np.array_equal(in_the_open, np.pad(step(grid, edges="dead", generations=3000), 40))
        phases = [step(grid, edges="dead", generations=n) for n in range(GUN_PERIOD)]
        assert {lesson.names.lamp(phase) for phase in phases} == {lesson.names.lamp(grid)}


@pytest.mark.parametrize("guns", [1, 2, 3, 4])
def test_every_small_machine_is_clean_and_does_what_the_exercise_forecasts(lesson, guns):
    solution = {}
    exec(find_exercise("lamp-forecast").solution, solution)
    for values, split in product(switches(guns), range(1, guns + 1)):
        first, second = list(values[:split]), list(values[split:])
        grid = lesson.names.machine(first, second)
        settled(grid)
        assert lesson.names.lamp(grid) == solution["lamp_forecast"](first, second)


def test_the_lamp_reads_cells_and_not_switches(lesson):
    grid = np.array(lesson.names.not_gate(False))
    assert lesson.names.lamp(grid)
    grid[:12, :40] = 0  # takes the left gun away
    assert not lesson.names.lamp(grid)


@pytest.mark.parametrize("a", [False, True])
def test_the_painted_lamp_lights_up_without_disturbing_the_cells(lesson, a):
    names = lesson.names
    grid = names.not_gate(a)
    health = names.step_with_lamp(names.ALIVE * np.array(grid))
    assert (names.lamp_area(health) == names.DARK).all()
    for _ in range(4 * len(grid) - 1):
        health = names.step_with_lamp(health)
    assert np.array_equal(health == names.ALIVE, settled(grid))
    assert (names.BRIGHT in health) == (not a)


def test_the_printed_truth_tables(language):
    lesson = BuiltLesson(13, language)
    lesson.run(*DEFINITIONS)
    rows = [line.replace(" ", "") for line in lesson.run("for b in").splitlines()]
    assert [row for row in rows if row.isdigit()] == ["01", "10", "000", "010", "100", "111"]


def test_the_wire_carries_a_glider_every_30_generations_and_leaves_nothing(lesson):
    names = lesson.names
    gun = names.grid_from(names.moved(names.GUN, 2, 2), 60, 80)
    assert [step(gun, generations=30 * n).sum() for n in range(4)] == [36, 41, 46, 51]
    settled(names.grid_from(names.moved(names.wire, 2, 2), 40, 60))


def test_only_one_or_two_rows_lower_leaves_nothing(lesson):
    found = re.findall(r"(\d+)\D+(\d+)", lesson.run("def mirrored"))
    assert [lower for lower, cells in found if cells == "0"] == ["1", "2"]
