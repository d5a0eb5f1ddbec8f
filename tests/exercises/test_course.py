"""What holds for every exercise and every mistake of the course."""

import ast
import re
from collections import Counter, defaultdict

import pytest

from lifelab import check
from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.checking import at_once, passes, serving
from lifelab.exercises.diagnosis.known import known_mistake
from lifelab.exercises.diagnosis.source import Source
from lifelab.exercises.judging.judge import judge
from lifelab.exercises.judging.references import define
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.kinds.puzzle_vocabulary import vocabulary
from lifelab.exercises.mistakes import COURSE, all_mistakes
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.language import COURSE_LANGUAGES, LANGUAGES, speaking
from lifelab.pupil_code import program_of
from tests.exercises.answer_tables import ANSWERS

EXERCISES = all_exercises()
CODE = [exercise for exercise in EXERCISES if isinstance(exercise, CodeExercise)]
PUZZLES = [exercise for exercise in EXERCISES if isinstance(exercise, Puzzle)]
WRONG = [(exercise, wrong) for exercise in EXERCISES for wrong in exercise.wrong_answers]


def each(exercises):
    return pytest.mark.parametrize("exercise", exercises, ids=lambda exercise: exercise.id)


def as_answer(exercise, answer):
    return define(answer, exercise.function) if isinstance(exercise, CodeExercise) else answer


def assert_named(exercise, answer, mistake):
    """For a function, the name alone is worked out: the rest of a diagnosis has its own tests."""
    if isinstance(exercise, CodeExercise):
        assert named_by_behaviour(exercise, answer) == mistake
        return
    for language in COURSE_LANGUAGES:
        with speaking(language):
            result = check(exercise.id, answer)
        assert (result.passed, result.mistake) == (False, mistake), result.message
        assert all_mistakes()[mistake].message.versions[language] in result.message


def named_by_behaviour(exercise, code):
    function = define(code, exercise.function)
    judgement = at_once(judge(exercise, serving(function), 0))
    assert not judgement.passed
    known = known_mistake(judgement, Source(program_of(function).pieces))
    return known or check(exercise.id, function).mistake


def assert_complete(text):
    assert sorted(text.versions) == sorted(LANGUAGES) and all(text.versions.values())
    assert not re.search("[а-я]", text.versions["de"] + text.versions["en"])


@each(EXERCISES)
def test_the_solution_passes(exercise):
    result = check(exercise.id, as_answer(exercise, exercise.solution))
    assert (result.passed, result.mistake) == (True, None), result.message


@each(EXERCISES)
def test_the_untouched_exercise_is_not_attempted(exercise):
    if isinstance(exercise, Puzzle):
        assert check(exercise.id, None).mistake == "not-attempted"
    else:
        starter = define(f"{exercise.helpers}\n{exercise.starter}  # note", exercise.function)
        assert check(exercise.id, starter).mistake == "not-attempted"


def test_an_empty_function_whose_text_is_lost_is_not_attempted():
    exec("def next_state(alive, neighbours): pass", names := {})
    assert check("next-state", names["next_state"]).mistake == "not-attempted"


@each([exercise for exercise in CODE if exercise.skeleton])
def test_a_skeleton_is_the_solution_with_gaps_and_no_attempt(exercise):
    parts = exercise.skeleton.split("___")
    assert 2 <= len(parts) - 1 <= 4
    own_part = exercise.solution.removeprefix(exercise.helpers).strip("\n")
    assert re.fullmatch(".+".join(map(re.escape, parts)), own_part)
    skeleton = define(f"___ = ''\n{exercise.helpers}\n{exercise.skeleton}", exercise.function)
    assert check(exercise.id, skeleton).mistake == "not-attempted"


@each(CODE)
def test_fresh_cases_are_the_same_for_one_seed_and_fit_the_solution(exercise):
    assert repr(exercise.make_cases("fresh")) == repr(exercise.make_cases("fresh"))
    assert passes(exercise, define(exercise.solution, exercise.function), "fresh")


@pytest.mark.parametrize(
    ("exercise", "wrong"), WRONG, ids=[f"{e.id}/{w.mistake}" for e, w in WRONG]
)
def test_each_wrong_answer_gets_its_message(exercise, wrong):
    assert_named(exercise, wrong.answer, wrong.mistake)


@pytest.mark.parametrize("row", ANSWERS, ids=lambda row: f"{row['exercise']}/{row['expect']}")
def test_differently_written_answers(row):
    exercise = find_exercise(row["exercise"])
    if row["expect"] == "passes":
        result = check(exercise.id, as_answer(exercise, row["code"]))
        assert (result.passed, result.mistake) == (True, None), result.message
    else:
        assert_named(exercise, row["code"], row["expect"])


@each([puzzle for puzzle in PUZZLES if not puzzle.wants_grid])
def test_a_number_or_choice_is_proved(exercise):
    names = vocabulary(exercise)
    exec(exercise.proof, {**names, "solution": exercise.solution})
    with pytest.raises((AssertionError, LookupError)):
        exec(exercise.proof, {**names, "solution": exercise.solution + 1})


@each(EXERCISES)
def test_the_texts_are_complete(exercise, language):
    texts = [exercise.title, exercise.task, exercise.why, *exercise.hints]
    if isinstance(exercise, Puzzle):
        texts += [*exercise.choices, *(rule.message for rule in exercise.requirements)]
        assert bool(exercise.requirements) == (exercise.kind == "draw")
    for text in texts:
        assert_complete(text)
    assert 2 <= len(exercise.hints) <= 4
    assert str(exercise.title) in exercise_cells(exercise)[0]["source"]


def test_every_mistake_has_words():
    for mistake in all_mistakes().values():
        assert_complete(mistake.title)
        assert_complete(mistake.message)


def test_ids_and_function_names_are_unique():
    files = [path.stem for path in COURSE.glob("*/*.toml") if path.stem != "mistakes"]
    tables = "\n".join(path.read_text(encoding="utf-8") for path in COURSE.rglob("mistakes.toml"))
    mistakes = re.findall(r"^\[([\w-]+)(?:\.title)?\]", tables, re.MULTILINE)
    for names in (files, mistakes, [exercise.function for exercise in CODE]):
        assert [name for name, count in Counter(names).items() if count > 1] == []


def test_helpers_cannot_clash_in_a_worksheet():
    helpers = defaultdict(set)
    for exercise in CODE:
        own_part = exercise.solution.removeprefix(exercise.helpers)
        for node in ast.parse(f"{exercise.starter}\n{own_part}").body:
            if isinstance(node, ast.FunctionDef) and node.name != exercise.function:
                helpers[node.name].add(ast.unparse(node))
    assert [name for name, versions in helpers.items() if len(versions) > 1] == []
    assert set(helpers) & {exercise.function for exercise in CODE} == set()


def test_the_size_of_the_course():
    assert len([exercise for exercise in EXERCISES if exercise.lesson <= 7]) >= 42
    assert len(EXERCISES) >= 78
    assert len(all_mistakes()) >= 40
    core = Counter(exercise.lesson for exercise in all_exercises(free=True) if exercise.core)
    assert {lesson: core[lesson] for lesson in range(1, 14) if core[lesson] not in (3, 4)} == {}
