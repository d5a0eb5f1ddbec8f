"""The shuffled lines of every exercise can be put right, and do not begin that way."""

from textwrap import indent

import pytest

from lifelab import check
from lifelab.exercises.judging.references import define
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.exercises.shuffle import shuffled

SHUFFLED = [exercise for exercise in all_exercises() if shuffled(exercise)]


def program(exercise, body):
    """As it stands in the answer cell, below the helpers that the lesson gives."""
    before, _lines, after, _solved = shuffled(exercise)
    return "\n".join([exercise.helpers, before, *body, after])


@pytest.mark.parametrize("exercise", SHUFFLED, ids=lambda exercise: exercise.id)
def test_the_lines_in_their_order_pass(exercise):
    shuffle = shuffled(exercise)
    assert sorted(shuffle.lines) == sorted(line.strip() for line in shuffle.solved)
    assert all(
        line == indent(line.strip(), " " * 4 * (line.count("    "))) for line in shuffle.solved
    )
    assert check(exercise.id, define(program(exercise, shuffle.solved), exercise.function)).passed


def test_no_seed_leaves_the_last_line_last():
    for exercise in SHUFFLED:
        for seed in map(str, range(20)):
            shuffle = shuffled(exercise, seed)
            assert shuffle == shuffled(exercise, seed)
            assert shuffle.lines[-1] != shuffle.solved[-1].strip()


def test_the_core_of_life_has_the_rung_and_short_answers_and_other_kinds_have_none():
    ids = {exercise.id for exercise in SHUFFLED}
    assert ids >= {"next-state", "row-text", "count-neighbours", "life-step", "torus-step"}
    assert not ids & {"average", "ice-colour", "with-cell", "cell-fate"}


def test_only_the_function_to_work_on_is_shuffled():
    assert shuffled(find_exercise("life-step")).before == "def life_step(grid):"
    torus = shuffled(find_exercise("torus-step"))
    assert torus.before == "def torus_neighbours(grid, row, col):"
    assert "def torus_step(grid):" in torus.after
