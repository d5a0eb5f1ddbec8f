"""Causes are found in answers that no exercise stores, and right answers are never blamed."""

import ast
import json
import random

import pytest

from lifelab import LifeError, check
from lifelab.exercises.judging import evidence, experiments
from lifelab.exercises.judging.edits import edits_after
from lifelab.exercises.judging.edits.borrowing import clues_in
from lifelab.exercises.judging.judge import judge_run
from lifelab.exercises.judging.references import define
from lifelab.exercises.judging.running import Run, run_answer
from lifelab.exercises.judging.source import definitions
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.exercises.verdict_html import result_html
from lifelab.language import COURSE_LANGUAGES, speaking
from tests.exercises.answer_tables import ANSWERS, DIAGNOSES

CODE = [exercise for exercise in all_exercises() if isinstance(exercise, CodeExercise)]
STORED = [(e.id, known.answer, known.mistake) for e in CODE for known in e.wrong_answers] + [
    (row["exercise"], row["code"], row["expect"]) for row in ANSWERS if row["expect"] != "passes"
]

# Each is harmless, but looks like a slip.
DECOYS = [
    "{name} == 0",
    "_unused =+ 1",
    "_text = '1'",
    "_flag = 1 == 2 or 3",
    "_pair = 1,1",
    "с = c = 0",
    "_alias = {name}",
    "for _once in [0]:\n        _once = 1",
]


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """A busy machine must find the same."""
    monkeypatch.setattr(evidence, "SECONDS", 120)
    monkeypatch.setattr(experiments, "REQUEST_SECONDS", 60)
    monkeypatch.setattr(experiments, "CASE_SECONDS", 5)


def checked(exercise_id, code):
    return check(exercise_id, define(code, find_exercise(exercise_id).function))


def row_for(wrong):
    [row] = [row for row in DIAGNOSES if row["wrong"] == wrong]
    return row["exercise"], row["code"]


@pytest.mark.parametrize(
    ("row", "speech"),
    [
        pytest.param(
            row,
            COURSE_LANGUAGES[number % 2],
            id=f"{row['exercise']}/{row['expect']}",
            marks=[pytest.mark.slow] if row.get("slow") else [],
        )
        for number, row in enumerate(DIAGNOSES)
    ],
)
def test_the_cause_is_named_with_its_line(row, speech):
    with speaking(speech):
        result = checked(row["exercise"], row["code"])
        assert (result.passed, result.mistake) == (False, row["expect"]), result.message
        lead = find_mistake(result.mistake)
        assert result.message.startswith((str(lead.message), f"{lead.title}."))
        for other in map(find_mistake, row.get("also", ())):
            assert str(other.message) in result.message or str(other.title) in result.message
    if number := row.get("line"):
        assert f" {number}: {row['code'].splitlines()[number - 1].strip()}" in result.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("exercise_id", "code", "mistake"), STORED, ids=[f"{row[0]}/{row[2]}" for row in STORED]
)
def test_a_stored_mistake_keeps_its_id(exercise_id, code, mistake):
    assert checked(exercise_id, code).mistake in (mistake, "not-attempted")  # some are the starter


@pytest.mark.parametrize("exercise", CODE, ids=lambda exercise: exercise.id)
def test_a_right_answer_passes_whatever_it_looks_like(exercise):
    head = next(
        line for line in exercise.solution.splitlines() if f"def {exercise.function}(" in line
    )
    decoys = random.Random(exercise.id).sample(DECOYS, 4)
    lines = "".join(f"\n    {decoy.format(name=exercise.parameters[0])}" for decoy in decoys)
    result = checked(exercise.id, exercise.solution.replace(head, head + lines))
    assert (result.passed, result.mistake) == (True, None), result.message


def test_harmless_lines_are_not_blamed_for_another_mistake():
    lines = "".join(f"    {decoy.format(name='row')}\n" for decoy in DECOYS)
    code = f"def row_text(row):\n{lines}    return ''.join('*' if cell else '.' for cell in row)"
    result = checked("row-text", code)
    assert result.mistake == "wrong-value" and "'*' if cell" in result.message


def test_a_sound_read_is_not_quoted_for_the_edges_of_others():
    code = """def count_four(g, r, c):
    up = g[r - 1][c] if r > 0 else 0
    down = g[r + 1][c] if r < len(g) else 0
    left = g[r][c - 1] if c > 0 else 0
    return up + down + left + (g[r][c + 1] if c < len(g[0]) else 0)"""
    result = checked("count-four", code)
    assert result.mistake == "out-of-range" and "r - 1" not in result.message


def test_edits_leave_the_source_as_it_is():
    solution = find_exercise("life-step").solution
    clues = clues_in(solution, "life_step", is_secret=False)
    edits = edits_after(definitions(define(solution, "life_step")), clues, ())
    before = ast.dump(edits.functions[0])
    numbers = (*edits.slips, *edits.tweaks[::2], *edits.borrowings[::20])
    versions = {ast.dump(edits[number].apply(edits.functions)[0]) for number in numbers}
    assert len(versions) > 100 and ast.dump(edits.functions[0]) == before


def test_rare_syntax_does_not_break_the_diagnosis():
    code = """def average(values, /, *more, key=lambda v: v * 2, **named):
    first, *rest = a = b = values
    total: float = 0
    def inner(): yield from (v for v in values if (w := v) > 0 > -w)
    class Box: size = -1
    match values:
        case [only, *_] if only is ...: del a[:], b
    try: assert f"{first / 2!r:>{3}}" and {**named, 1: max(*values, 0)} and round(*[1.5])
    finally: Box.size += 1
    for Box.size in rest: pass
    while False: break
    return values[0:1][0] if rest else b"" and first"""
    assert not checked("average", code).passed


def test_grading_sends_no_piece_of_the_solution_to_the_answers_process():
    exercise = find_exercise("fade-cell")
    function, sent = define("def fade(health):\n    return health - 7", "fade"), []

    def recording(request):
        sent.append(request["pieces"])
        return experiments.run_experiment(function, request)

    cases = exercise.make_cases()
    judge_run(exercise, cases, run_answer(function, cases), recording, brief=True)
    assert sent and not any(sent)


def test_experiments_leave_the_notebooks_lists_alone():
    code = "calls = []\ndef count_alive(grid):\n    calls.append(1)\n    return sum(grid[0]) * 2"
    function = define(code, "count_alive")
    check("count-alive", function)
    assert len(function.__globals__["calls"]) == len(find_exercise("count-alive").make_cases())


def test_the_diagnosis_needs_only_json_and_survives_a_lost_process():
    exercise_id, code = row_for("=+")
    exercise = find_exercise(exercise_id)
    function, cases = define(code, exercise.function), exercise.make_cases("fresh")
    run = Run.from_json(json.loads(json.dumps(run_answer(function, cases).to_json())))

    def far_away(request):
        reply = experiments.run_experiment(function, json.loads(json.dumps(request)))
        return json.loads(json.dumps(reply))

    def lost(_request):
        raise LifeError("lost")

    assert judge_run(exercise, cases, run, far_away, brief=True).mistake == "plus-after-equals"
    result = judge_run(exercise, cases, run, lost)
    assert not result.passed and result.counterexample


def test_the_counted_places_are_drawn():
    result = checked(*row_for("a diagonal twice"))
    assert result.counterexample.counted == [[2, 1, 1], [1, 0, 1], [0, 1, 1]]
    assert "How often you count each place" in result_html(result)


@pytest.mark.parametrize(
    ("wrong", "words"),
    [
        (
            "Life's survival and births at 3+",
            "born, but should not be, if the neighbours number: 4, 5",
        ),
        ("a short table", "The index is 4, but table has the length 4."),
        ("clamps", "top edge, bottom edge, left edge, right edge"),
        ("sum = 0", "sum is one of Python's functions"),
        ("unwritten helper", "In your helper on_board"),
    ],
)
def test_the_message_says_what_was_found(wrong, words):
    assert words in checked(*row_for(wrong)).message


def test_a_grid_with_text_in_it_is_not_told_to_be_a_grid():
    code = "def mirrored(grid):\n    return [[str(cell) for cell in row[::-1]] for row in grid]"
    result = checked("mirrored", code)
    assert result.mistake == "text-in-result" and "3 × 3" not in result.message


def test_an_edit_that_spoils_more_than_it_mends_names_no_cause():
    code = """def count_neighbours(grid, row, col):
    total = 0
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if (r, c) != (0, 0) and r < len(grid) and c < len(grid[0]):
                total += grid[r][c]
    return total"""
    result = checked("count-neighbours", code)
    assert result.mistake in ("counts-itself", "negative-index")
    assert "total = 0" not in result.message
