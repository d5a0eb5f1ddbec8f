import asyncio
import gc
import json
import subprocess
import sys
from functools import partial
from itertools import count

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lifelab
from lifelab import LifeError, check
from lifelab.exercises.checking import verdict
from lifelab.exercises.judging.references import define
from lifelab.exercises.judging.serving import serve
from lifelab.exercises.literals import decode, encode, plain, same
from lifelab.exercises.registry import find_exercise
from lifelab.exercises.verdict_html import result_html
from lifelab.pupil_code import time_limit

LIFE_STEP = find_exercise("life-step")
RIGHT = LIFE_STEP.solution.replace("def life_step(", "def right_step(")

# Each gives the right result for every small grid, the first time.
SUBTLY_WRONG = [
    (
        "shares-earlier",
        "kept = []\ndef life_step(grid):\n    kept[:] = right_step(grid)\n    return kept",
    ),
    (
        "shares-input",
        "def life_step(grid):\n"
        "    return [a if a == b else b for a, b in zip(grid, right_step(grid))]",
    ),
    (
        "aliased-rows",
        "def life_step(grid):\n    dead = [0] * len(grid[0])\n"
        "    return [row if any(row) else dead for row in right_step(grid)]",
    ),
    (
        "fails-on-own-result",
        "def life_step(grid):\n    return tuple(right_step(grid.copy()))",
    ),
    (
        "too-slow",
        "def life_step(grid):\n    for row in grid:\n        for cell in row:\n"
        "            for n in range(len(grid) * len(row)):\n                pass\n"
        "    return right_step(grid)",
    ),
]
DONE_BY_LIFELAB = {
    "life-step": "lifelab.count_neighbours(grid)\n    return right(grid)",
    "count-alive": "return int(lifelab.engine.as_grid(grid).sum())",
    "fast-forward": "return lifelab.step(grid, edges='dead', generations=generations)",
}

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
    assert "For row 1, column 1, your code counts 1 instead of 0." in result.message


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


@pytest.mark.parametrize(("mistake", "code"), SUBTLY_WRONG, ids=[m for m, _ in SUBTLY_WRONG])
def test_what_would_fail_on_a_running_board_does_not_pass(mistake, code):
    result = check("life-step", define(f"{RIGHT}\n{code}", "life_step"))
    assert (result.passed, result.mistake) == (False, mistake), result.message


def test_a_failure_on_the_classic_board_gets_a_small_example():
    code = "def count_alive(grid):\n    return sum(sum(row[:20]) for row in grid)"
    result = check("count-alive", define(code, "count_alive"))
    grid = result.counterexample.arguments["grid"]
    assert (np.shape(grid), np.sum(grid)) == ((3, 21), 1)


@pytest.mark.parametrize("name", DONE_BY_LIFELAB)
def test_no_lifelab_function_may_do_the_work(name):
    exercise = find_exercise(name)
    right = exercise.solution.replace(f"def {exercise.function}(", "def right(")
    head = f"def {exercise.function}({', '.join(exercise.parameters)}):"
    code = f"import lifelab.engine\n{right}\n{head}\n    {DONE_BY_LIFELAB[name]}"
    assert check(name, define(code, exercise.function)).mistake == "uses-built-in"


def test_showing_a_grid_is_no_help():
    code = "import lifelab\ndef count_alive(g):\n    lifelab.show(g)\n    return sum(map(sum, g))"
    assert check("count-alive", define(code, "count_alive")).passed


@pytest.mark.parametrize("rule", ["n == 3 or (alive and n == 2)", "n == 3 or (alive and n >= 2)"])
def test_a_verdict_and_its_words_do_not_depend_on_the_clock(rule, monkeypatch):
    code = f"def f(alive, n):\n    for turn in range(1000):\n        pass\n    return {rule}"
    idle = check("next-state", define(code, "f"))
    monkeypatch.setattr(time_limit, "clock", partial(next, count(step=0.02)))  # 1.3 s a case
    assert check("next-state", define(code, "f")).message == idle.message


def judged_far_away(function, spoil=lambda request, reply: reply):
    async def ask(request):
        await asyncio.sleep(0)
        reply = serve(function, json.loads(json.dumps(request)))
        return spoil(request, json.loads(json.dumps(reply)))

    return asyncio.run(verdict(LIFE_STEP, ask))


def test_running_and_judging_exchange_only_json():
    function = define(LIFE_STEP.wrong_answers[0].answer, "life_step")
    assert judged_far_away(function).message == check("life-step", function).message


def test_the_verdict_stands_if_the_answers_process_is_lost_later():
    def lose(request, reply):
        if "trace" in request:
            raise LifeError("lost")
        return reply

    result = judged_far_away(define("def f(g):\n    return [r[:] for r in g]", "f"), lose)
    assert not result.passed and "should be 0" in result.message


@pytest.mark.parametrize("kept", [0, 5])
def test_a_reply_that_leaves_cases_out_does_not_pass(kept):
    with pytest.raises(ValueError, match="shorter"):
        solution = define(LIFE_STEP.solution, "life_step")
        judged_far_away(solution, lambda _request, reply: {"trials": reply["trials"][:kept]})


def test_the_half_beside_the_answer_needs_neither_the_course_nor_numpy():
    code = "import sys, lifelab.exercises.judging.serving; print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"numpy", "lifelab.exercises.model"} & set(run.stdout.split())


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


@settings(max_examples=25)
@given(values)
def test_any_result_gets_a_verdict_and_a_page(value):
    result = check("half-adder", lambda a, b: value)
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


def test_a_board_that_is_collected_during_a_check_is_not_the_answers_doing():
    class Closing:
        def __del__(self):
            lifelab.step([[0]])
            if len(again) < 500:  # so that each collection finds one
                again.append(None)
                leave_garbage()

    def leave_garbage():
        closing = Closing()
        closing.itself = closing

    again, before = [], gc.get_threshold()
    function = define(find_exercise("next-state").solution, "next_state")
    leave_garbage()
    gc.set_threshold(1, 1, 10**6)
    try:
        assert check("next-state", function).passed
    finally:
        again += [None] * 500
        gc.set_threshold(*before)
