"""Wrong answers are explained at a true line, in few words, with the limits that pupils get."""

import ast
import random
import re
import tomllib
from contextlib import nullcontext
from pathlib import Path

import pytest

from lifelab import check
from lifelab.exercises import checking
from lifelab.exercises.diagnosis.wording import MAX_WORDS, word_count
from lifelab.exercises.judging.references import define
from lifelab.exercises.judging.running import run_cases
from lifelab.exercises.judging.tracing import trace_call
from lifelab.exercises.literals import encode, plain, same
from lifelab.exercises.mistakes import all_mistakes, find_mistake
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.exercises.verdict_html import result_html
from lifelab.language import COURSE_LANGUAGES, speaking
from lifelab.pupil_code import program_of
from lifelab.widgets.feedback.replay import replay_offer
from tests.exercises.answer_tables import ANSWERS
from tests.exercises.mutants import mutants

ROWS = tomllib.loads(Path(__file__).with_name("answers.toml").read_text("utf-8"))["answer"]
CODE = [exercise for exercise in all_exercises() if isinstance(exercise, CodeExercise)]
QUOTE = re.compile(r"^(?:Line|Zeile|Строка) (\d+): (.*)$", re.MULTILINE)


@pytest.fixture(autouse=True)
def no_fault_is_hidden(monkeypatch):
    """A pupil would get the verdict without its diagnosis."""
    monkeypatch.setattr(checking, "suppress", lambda _kind: nullcontext())


def checked(exercise_id, code):
    return check(exercise_id, define(code, find_exercise(exercise_id).function))


def checked_row(start):
    [row] = [row for row in ROWS if row["bug"].startswith(start)]
    return checked(row["exercise"], row["code"])


def quoted_lines(result, code):
    """Their numbers. The message has to be short, and to quote the code as it stands."""
    quotes = QUOTE.findall(result.message)
    assert len(quotes) <= 3 and word_count(QUOTE.sub("", result.message)) <= MAX_WORDS
    assert all(code.splitlines()[int(number) - 1].strip() == text for number, text in quotes)
    return {int(number) for number, _text in quotes}


@pytest.mark.parametrize("number", range(len(ROWS)), ids=[row["exercise"] for row in ROWS])
def test_a_true_line_is_quoted_and_no_right_one_blamed(number):
    row = ROWS[number]
    with speaking(COURSE_LANGUAGES[number % 2]):
        result = checked(row["exercise"], row["code"])
        assert quoted_lines(result, row["code"]) & set(row["faulty"]), result.message
        if "says" in row:
            assert str(find_mistake(row["says"]).message) in result.message
    blamed = result.counterexample.blamed if result.counterexample else ()
    assert not blamed or set(blamed) & set(row["faulty"]), result.message


@pytest.mark.parametrize(
    ("bug", "words"),
    [
        ("The cell above is read twice", "Counted too often: above. Left out: to the right."),
        ("Two bugs: the helper for deaths", "Your helper deaths is never called."),
        ("A branch above catches", "No example gets into the branch of line 6."),
        ("Two bugs: the right neighbour", "After that there is more to mend."),
        ("The loops leave out the border", "Your loops never get to row 0, column 0."),
        ("The new grid is only another name", "a cell is read that line 12 has changed"),
        ("The counts go into a table", "holds what was counted for another cell"),
        ("% binds tighter", "The index is 3, but grid[y] has the length 3."),
    ],
)
def test_the_message_says_what_was_seen(bug, words):
    assert words in checked_row(bug).message


def test_an_edit_is_no_cause_in_a_helper_that_gave_the_right_fate():
    result = checked_row("The cells to switch")
    assert not result.counterexample.blamed and "near" not in result.message


def test_the_counted_places_are_drawn():
    result = checked_row("The cell above is read twice")
    assert result.counterexample.counted == [[0, 2, 0], [1, 0, 0], [0, 1, 0]]
    assert "How often you count each place" in result_html(result)


def test_text_picture_and_replay_speak_of_one_cell():
    result = checked_row("The new grid is only another name")
    words = "ow {}, column {}".format(*result.counterexample.cell)
    assert words in result.message and words in replay_offer(result)[1]().recording["wrong"]["note"]


def test_what_is_right_comes_from_the_solution():
    exercise = find_exercise("tube-step-1")
    code = re.sub(r" % (rows|cols)", r" % (\1 - 1)", exercise.solution)
    result = checked(exercise.id, code)
    assert "your code counts" in result.message and quoted_lines(result, code) == {10}


def test_a_helper_in_another_cell_is_named():
    helper = define("def near(g, r, c):\n    return g[r - 1][c] + g[r][c - 1]", "near")
    answer = define("def count_four(g, r, c):\n    return near(g, r, c)", "count_four")
    answer.__globals__["near"] = helper
    assert "In your helper near: Line 2: return g[r - 1]" in check("count-four", answer).message


def test_harmless_lines_that_look_like_slips_are_not_blamed():
    decoys = ["row == 0", "_a =+ 1", "_b = 1 == 2 or 3", "с = c = 0", "_d = row"]
    lines = "".join(f"    {decoy}\n" for decoy in decoys)
    code = f"def row_text(row):\n{lines}    return ''.join('*' if cell else '.' for cell in row)"
    assert quoted_lines(checked("row-text", code), code) == {7}


@pytest.mark.parametrize(
    "effect",
    ["weg(name)", "np.savetxt(name, [1])", "log.write('x'); log.flush()", "notes.append(1)"],
)
def test_a_branch_that_the_answer_never_takes_leaves_no_mark(effect, tmp_path):
    file = tmp_path / "work.txt"
    file.write_text("mine")
    code = f"""from os import unlink as weg
import numpy as np
name, notes = {str(file)!r}, []
def next_state(alive, n):
    if n > 8:
        {effect}
    return n == 3 or (alive and n == 2) or n == 8"""
    function = define(code, "next_state")
    with file.open("a") as function.__globals__["log"]:
        assert not check("next-state", function).passed
    assert (file.read_text(), function.__globals__["notes"]) == ("mine", [])


def test_the_answer_has_its_own_code_again_afterwards():
    function = define(ROWS[0]["code"], find_exercise(ROWS[0]["exercise"]).function)
    before = program_of(function).codes
    check(ROWS[0]["exercise"], function)
    assert program_of(function).codes == before


def test_a_traced_call_gives_what_the_plain_one_gives():
    right = [(e, e.solution) for e in CODE]
    right += [(find_exercise(r["exercise"]), r["code"]) for r in ANSWERS if r["expect"] == "passes"]
    for exercise, code in right:
        function, case = define(code, exercise.function), encode(exercise.make_cases()[2])
        traced = trace_call(function, program_of(function), case, 60_000)["trial"]
        [trial] = run_cases(function, [case], 10**6)
        assert not traced["failure"] and same(plain(traced["value"]), trial.result), code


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
    for Box.size in inner(): pass
    while False: break
    return values[0:1][0] if rest else b"" and first"""
    assert quoted_lines(checked("average", code), code)


@pytest.mark.parametrize("count", [1, pytest.param(12, marks=pytest.mark.slow)])
def test_a_spoilt_solution_gets_a_short_diagnosis(count):
    for exercise in CODE:
        programs = [program for program, _line in mutants(exercise.solution)]
        for code in random.Random(exercise.id).sample(programs, min(count, len(programs))):
            if isinstance(ast.parse(code).body[-1], ast.FunctionDef):
                quoted_lines(checked(exercise.id, code), code)


def test_each_mistake_leaves_room_for_its_example():
    texts = [text for m in all_mistakes().values() for text in m.message.versions.values()]
    assert [text for text in texts if word_count(text) > 45] == []


def test_a_stored_exercise_may_name_a_mistake_of_an_earlier_release():
    assert find_mistake("decimal-comma").id == "wrong-result"
