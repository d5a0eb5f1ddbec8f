import json
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lifelab
from lifelab import LifeError, check
from lifelab.exercises.judging.judge import judge_run
from lifelab.exercises.judging.references import define
from lifelab.exercises.judging.running import Run, run_answer
from lifelab.exercises.literals import decode, encode, plain, same
from lifelab.exercises.registry import find_exercise
from lifelab.exercises.verdict_html import result_html

LIFE_STEP = find_exercise("life-step")

leaves = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
values = st.recursive(
    leaves | st.sets(st.tuples(st.integers(), st.integers())),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(leaves, inner),
    max_leaves=12,
)


def wrong(exercise_id, mistake):
    exercise = find_exercise(exercise_id)
    known = next(known for known in exercise.wrong_answers if known.mistake == mistake)
    return check(exercise_id, define(known.answer, exercise.function))


def test_a_cell_that_counts_itself_is_shown_on_3_by_3():
    result = wrong("count-neighbours", "counts-itself")
    example = result.counterexample
    assert example.arguments == {"grid": [[0, 0, 0], [0, 1, 0], [0, 0, 0]], "row": 1, "col": 1}
    assert "count_neighbours(grid, 1, 1) gives 1, but should give 0." in result.message
    assert "row 1, column 1 has 0 live neighbours" in result.message


def test_a_wrong_step_gets_three_pictures_and_one_cell_explained():
    result = wrong("life-step", "in-place")
    example = result.counterexample
    grid, (row, col) = example.arguments["grid"], example.cell
    assert (np.shape(grid), np.sum(grid)) == ((3, 3), 3)
    assert example.expected == lifelab.step(grid, edges="dead").tolist()
    assert example.result[row][col] != example.expected[row][col]
    assert len(example.neighbours) == lifelab.count_neighbours(grid, edges="dead")[row][col]
    assert result_html(result).count("<img") == 3


def test_the_three_states_differ_in_more_than_colour():
    unsolved = check("life-step", None), check("life-step", len)
    solved = check("cell-fate", find_exercise("cell-fate").solution)
    signs = [result_html(result).split("<strong>")[1][0] for result in (*unsolved, solved)]
    assert signs == ["○", "✘", "✔"]


def test_what_an_answer_prints_returns_or_raises_stays_text():
    def answer(grid):
        print("<script>a</script>")
        if len(grid) > 4:
            raise ValueError("<script>")
        return "<script>b</script>"

    html = result_html(check("life-step", answer))
    assert "<script" not in html and "&lt;script&gt;a" in html and "&lt;script&gt;b" in html


def test_handing_lifelabs_own_function_in_is_sent_back():
    assert check("life-step", partial(lifelab.step, edges="dead")).mistake == "uses-built-in"
    assert check("torus-step", lifelab.step).mistake == "uses-built-in"


def test_a_result_instead_of_the_function_is_explained():
    assert 'check("life-step", life_step)' in check("life-step", [[0]]).message


def test_an_unknown_id_gets_a_suggestion():
    with pytest.raises(LifeError, match="Perhaps 'life-step'"):
        check("life_step", None)


def test_a_run_that_leaves_cases_out_does_not_pass():
    cases = LIFE_STEP.make_cases()
    run = run_answer(define(LIFE_STEP.solution, "life_step"), cases)
    assert judge_run(LIFE_STEP, cases, run).passed
    for trials in ((), run.trials[:-1], run.trials * 2):
        assert not judge_run(LIFE_STEP, cases, Run(trials)).passed


def test_a_check_leaves_the_pupils_random_numbers_alone():
    np.random.seed(5)
    check("life-step", len)
    assert np.random.random() == np.random.RandomState(5).random()


@pytest.mark.parametrize("edges", ["dead", "torus"])
def test_the_cases_hold_every_count_for_live_and_dead_cells(edges):
    boards = [board for (board,) in LIFE_STEP.make_cases()]
    counts = [lifelab.count_neighbours(board, edges=edges) for board in boards]
    seen = {
        pair
        for board, count in zip(boards, counts, strict=True)
        for pair in zip(np.ravel(board), count.flat, strict=True)
    }
    assert len(seen) == 18
    assert {(1, 1), (1, 5), (5, 1), (3, 6), (6, 3)} <= {np.shape(board) for board in boards}


@given(values)
def test_values_survive_json(value):
    data = json.loads(json.dumps(encode(value)))
    assert decode(data) == value
    assert same(plain(data), plain(encode(value)))


@given(values)
def test_any_result_gets_a_verdict_and_a_page(value):
    cases = LIFE_STEP.make_cases()[:3]
    result = judge_run(LIFE_STEP, cases, run_answer(lambda grid: value, cases))
    assert not result.passed and result.message
    assert "lifelab-result" in result_html(result)


def test_endless_and_huge_results_are_only_described():
    loop = []
    loop.append(loop)
    for value in (loop, range(10**12), 10**5000, np.zeros(10**6), object()):
        assert list(encode(value)) == ["other"]


def test_a_changed_argument_is_shown_before_and_after():
    solution = define(LIFE_STEP.solution, "life_step")

    def answer(grid):
        grid[:] = solution(grid)
        return grid

    example = check("life-step", answer).counterexample
    assert (
        example.changed["grid"] == solution(example.arguments["grid"]) != example.arguments["grid"]
    )
