import ast

import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import arrays

from lifelab import check, pattern, step
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.registry import find_exercise

STILL_LIFE = find_exercise("still-life-six")
SHAPE = np.shape(STILL_LIFE.start)


def placed(cells, row, col):
    grid = np.zeros(SHAPE, dtype=int)
    grid[row : row + len(cells), col : col + len(cells[0])] = cells
    return grid


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("cells", [pattern("beehive").cells, [[1, 1, 0, 1], [1, 0, 1, 1]]])
def test_every_valid_drawing_passes(cells, turns):
    assert check("still-life-six", placed(np.rot90(cells, turns), 2, 1)).passed


def test_a_drawing_that_changes_is_shown_one_generation_later():
    toad = placed(pattern("toad").cells, 2, 2)
    result = check("still-life-six", toad)
    assert not result.passed
    assert list(result.counterexample.arguments.values())[1] == step(toad).tolist()


def test_a_wrong_prediction_explains_one_cell_and_keeps_the_solution():
    puzzle = find_exercise("toad-by-hand")
    answer = np.array(puzzle.solution)
    answer[0, 0] = 1
    result = check(puzzle.id, answer)
    assert "1 cell is not right" in result.message and "row 0, column 0 has 0" in result.message
    assert result.counterexample.expected is None


@pytest.mark.parametrize("answer", [[[1]], "##\n#", "abc", 5, [[2] * 8] * 8, float("nan"), True])
def test_an_answer_of_the_wrong_form_is_explained(answer):
    for exercise_id in ("still-life-six", "cell-fate"):
        result = check(exercise_id, answer)
        assert (result.passed, result.mistake) == (False, None) and result.message


@given(arrays(bool, SHAPE))
def test_a_recorded_drawing_reads_back(grid):
    drawing = grid.astype(int).tolist()
    call = ast.parse(puzzle_call(STILL_LIFE.id, drawing), mode="eval").body
    assert STILL_LIFE.read_answer(ast.literal_eval(call.args[1])) == drawing


def test_a_wrong_eater_is_shown_in_the_generation_that_its_message_speaks_of():
    drawing = [list(row) for row in find_exercise("feed-the-eater").start]
    drawing[7][7] = drawing[7][8] = drawing[8][7] = drawing[8][8] = 1
    result = check("feed-the-eater", drawing)
    assert "After 60 generations" in result.message
    later = step(drawing, edges="dead", generations=60).tolist()
    assert result.counterexample.arguments == {"Your drawing": drawing, "In generation 60": later}
