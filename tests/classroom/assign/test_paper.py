"""The pages to print. Their keys are checked against what the pupils' own pages show."""

import random
import re
import tomllib

import numpy as np
import pytest
from bs4 import BeautifulSoup

from lifelab import count_neighbours, fade_step, picture, step
from lifelab.app.cli import main
from lifelab.classroom.assign.assignment import Assignment, Item, read_assignment
from lifelab.classroom.assign.lesson_pages import TEXTS, write_lesson_pages
from lifelab.classroom.assign.print_pages import print_pages
from lifelab.classroom.assign.scale import mark_for
from lifelab.classroom.assign.shares import shared_out
from lifelab.classroom.assign.twins import fresh, twin_items
from lifelab.exercises.families import all_families
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.language import switch_language
from lifelab.pupil_code import guarded


def sections(page):
    return BeautifulSoup(page, "html.parser").select("section")


def group_pages(names, seed=1, **options):
    items = tuple(Item(find_exercise(name), 3) for name in names)
    pages = print_pages(Assignment("de", "T", items, seed=seed, test=True, **options))
    return [sections(pages[f"test-{name}.html"]) for name in ("a", "b", "key")]


def shares(key):
    return [float(row.td.text.replace(",", ".")) for row in key.select(".shares tr")]


@pytest.mark.parametrize(
    ("code", "options"), [("de", {}), ("ru", {"skeletons": True}), ("ru", {"shuffled": True})]
)
def test_every_kind_is_printed_with_room_and_only_the_key_has_the_answers(code, options):
    switch_language(code)
    exercises = [*all_exercises(free=True), *(each.instance(1) for each in all_families().values())]
    items = tuple(Item(exercise, 3.5) for exercise in exercises)
    pages = print_pages(Assignment(code, "<b>9b", items, **options))
    assert set(pages) == {"print.html", "print-key.html"}
    assert b"&lt;b&gt;9b" in pages["print.html"]
    for exercise, asked, key in zip(exercises, *map(sections, pages.values()), strict=True):
        assert all(str(exercise.title) in s.h2.text and "3,5" in s.h2.text for s in (asked, key))
        assert key.select_one(".why p").text not in asked.text
        assert asked.select(".ruled, .line, .choice, .gaps, figure")
        if isinstance(exercise, CodeExercise):
            solution = exercise.solution.removeprefix(exercise.helpers).strip()
            assert solution.split("\n\n\n")[-1] in re.sub("(?m)  # [A-Z]$", "", key.pre.text)
            assert solution not in asked.text and f"def {exercise.function}(" in asked.text
            assert sum(shares(key)) == 3.5 and len(shares(key)) > 1, exercise.id
        assert not re.search("Klicke|Sobald|[Щщ]ёлкните|Как только", asked.text), exercise.id


def test_the_keys_letters_put_the_shuffled_lines_in_order():
    a, b, keys = group_pages(["life-step"], shuffled=True)
    for (asked,), key in zip((a, b), keys, strict=True):
        lines = dict(re.findall(r"(?m)^([A-Z])   (.*)", asked.pre.text))
        solved = re.findall(r"(?m)^ +(.*)  # ([A-Z])$", key.pre.text)
        assert [(lines[letter], letter) for _line, letter in solved] == solved
        assert sorted(letter for _line, letter in solved) == list(lines) != [s[1] for s in solved]


def test_shares_always_add_up():
    rng = random.Random(5)
    for _round in range(500):
        points = rng.choice([0, 0.25, 1, 1.33, 2.5, 8, 100])
        weights = {str(n): rng.uniform(0.1, 20) for n in range(rng.randint(1, 5))}
        parts = [part for part, _text in shared_out(points, weights)]
        assert sum(parts) == pytest.approx(points) and all(part > 0 for part in parts)


@pytest.mark.parametrize("seed", range(3))
def test_the_groups_get_twins_of_every_task_and_none_from_the_worksheet(seed):
    taught = [Item(each) for each in all_exercises() if each.lesson <= 8]
    drawn = [fresh(Item(each.instance(1)), seed) for each in all_families().values()]
    assignment = Assignment("de", "T", (*taught, *drawn), seed=seed, test=True)
    met = [(item.exercise.title, str(item.exercise.solution)) for item in drawn]
    for item, pair in zip(assignment.items, twin_items(assignment), strict=True):
        a, b = (each.exercise for each in pair)
        assert (a.title, a.points) == (b.title, b.points) and a.lesson <= item.exercise.lesson + 1
        assert isinstance(a, CodeExercise) == isinstance(item.exercise, CodeExercise), item.id
        met += [(each.title, str(each.solution)) for each in (a, b)]
    assert len({(str(title), solution) for title, solution in met}) == len(met)


def test_the_keys_fit_what_the_groups_are_shown():
    a, b, keys = group_pages(["fading-letters-1", "trace-grid-1", "trace-rule-1"])
    answers = []
    for (fading, *programs), key in ((a, keys[:3]), (b, keys[3:])):
        rows = [row.select("td") for row in fading.select("tbody tr")]
        health = [[int(cell.text.split()[-1]) for cell in row] for row in rows]
        cells = {
            c.strong.text: (y, x) for y, r in enumerate(rows) for x, c in enumerate(r) if c.strong
        }
        later = fade_step(health, edges="dead")
        answers.append([int(each.text) for each in key[0].select("strong")])
        assert answers[-1] == pytest.approx([later[cells[letter]] for letter in sorted(cells)])
        for program, solved in zip(programs, key[1:], strict=True):
            assert guarded(exec, program.pre.text, {}).printed == solved.pre.text
            answers[-1] += solved.pre.text.splitlines()
    assert all(one != other for one, other in zip(*answers, strict=True))


def test_a_test_follows_its_seed_and_asks_only_what_was_chosen():
    assert group_pages(["life-step"]) == group_pages(["life-step"]) != group_pages(["life-step"], 2)
    a, b, _key = group_pages(["find-period"])
    assert a == b and len(a) == 1


@pytest.mark.parametrize("lessons", [(1, 2), (3, 4, 5), (6, 7, 8), range(1, 9)])
def test_a_test_from_lessons_fits_a_period_and_cannot_be_passed_without_code(tmp_path, lessons):
    chosen = [f"--lesson={lesson}" for lesson in lessons]
    assert main(["assign", "--lang=de", *chosen, "--test", f"--out={tmp_path}"]) == 0
    made = read_assignment(tmp_path)
    coded = sum(item.points for item in made.items if isinstance(item.exercise, CodeExercise))
    assert 20 <= made.total <= 26 and coded > made.total / 2
    page = BeautifulSoup((tmp_path / "test-a.html").read_bytes(), "html.parser")
    assert len(page.select("section")) == len(made.items)
    assert page.select_one(".result td").text == f"/ {made.total}"
    marks, limits = (
        [td.text for td in row.select("td")] for row in page.select_one(".scale")("tr")
    )
    for mark, limit in zip(marks[:-1], limits, strict=False):
        least = float(limit.replace(",", "."))
        earned = [
            mark_for(made.scale, 100 * points / made.total) for points in (least, least - 0.5)
        ]
        assert earned[0] == mark != earned[1]


def test_each_lesson_has_its_page_and_earlier_ones_are_kept(tmp_path, language):
    (tmp_path / "lesson-01.html").write_text("mine")
    *pages, key = write_lesson_pages(language, tmp_path).files
    assert [len(sections(page.read_bytes())) for page in pages] == [3] * 7
    assert len(sections(key.read_bytes())) == 7
    assert (tmp_path / "earlier-1/lesson-01.html").read_text() == "mine"


def test_the_answers_to_the_lesson_pages_are_right(language):
    texts = {n: page[language] for n, page in tomllib.loads(TEXTS.read_text("utf-8")).items()}

    def boards(number, part="key"):
        block = re.search(r"```life\n(.*?)\n=", texts[number][part], re.DOTALL)[1]
        return list(zip(*map(str.split, block.splitlines()), strict=True))

    def grids(number):
        assert boards(number)[0] == boards(number, "activity")[0]
        return [np.array(picture("\n".join(rows))) for rows in boards(number)]

    start, first, second = grids("01")
    assert (step(start) == first).all() and (step(first) == second).all()
    start, counts = boards("03")
    found = count_neighbours(picture("\n".join(start)), edges="dead")
    assert counts == tuple("".join(map(str, row)) for row in found)
    start, together, hasty = grids("04")
    assert (step(start, edges="dead") == together).all()
    for cell in np.ndindex(start.shape):
        start[cell] = step(start, edges="dead")[cell]
    assert (start == hasty).all() and np.argwhere(hasty != together)[0].tolist() == [2, 1]
    start, dead, torus = grids("05")
    assert (step(start, edges="dead") == dead).all() and (step(start) == torus).all()
    for divisor in (2, 1.25):
        trail = [np.array([[1000]])]
        for _generation in range(8):
            trail.append(fade_step(trail[-1], edges="dead", divisor=divisor))
        assert " | ".join(f"{each[0, 0]:.0f}" for each in trail) in texts["06"]["key"]
