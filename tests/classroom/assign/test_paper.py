"""The pages to print. Their keys are checked against what the pupils' own pages show."""

import re
import subprocess
import sys
import tomllib

import numpy as np
import pytest
from bs4 import BeautifulSoup

from lifelab import count_neighbours, fade_step, picture, step
from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.lesson_pages import TEXTS, write_lesson_pages
from lifelab.classroom.assign.print_pages import print_pages
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise


def sections(page):
    return BeautifulSoup(page, "html.parser").select("section")


def group_pages(seed, exercise="ice-colour"):
    items = (Item(find_exercise(exercise), 3), Item(find_exercise("row-of-four")))
    pages = print_pages(Assignment("de", "T", items, seed=seed, test=True))
    return [sections(pages[f"test-{name}.html"]) for name in ("a", "b", "key")]


def board(section):
    """The first board's numbers, and the place of each letter."""
    rows = [row.select("td") for row in section.select_one(".board").select("tr")]
    values = [[int(re.sub(r"\D", "", c.text) or "alive" in c["class"]) for c in r] for r in rows]
    letters = {c.b.text: (y, x) for y, r in enumerate(rows) for x, c in enumerate(r) if c.b}
    return np.array(values), [letters[letter] for letter in sorted(letters)]


def numbers(section):
    return [int(each.text) for each in section.select("strong")]


def test_every_kind_is_printed_with_room_and_only_the_key_has_the_answers(language):
    items = tuple(Item(exercise, 1.5) for exercise in all_exercises())
    pages = print_pages(Assignment(language, "<b>9b", items))
    assert set(pages) == {"print.html", "print-key.html"}
    assert b"&lt;b&gt;9b" in pages["print.html"]
    for item, asked, key in zip(items, *map(sections, pages.values()), strict=True):
        exercise = item.exercise
        assert all(str(exercise.title) in s.h2.text and "1,5" in s.h2.text for s in (asked, key))
        why = key.select_one(".wide p").text
        assert why and why not in asked.text
        assert asked.select(".ruled, .line, .choice, figure")
        if isinstance(exercise, CodeExercise):
            assert exercise.solution in key.text and exercise.solution not in asked.text
            assert f"def {exercise.function}(" in asked.text
        assert not re.search("Klicke|Sobald|[Щщ]ёлкните|Как только", asked.text), exercise.id


@pytest.mark.parametrize("seed", range(8))
def test_both_groups_have_as_much_to_do_and_a_right_key(seed):
    a, b, keys = group_pages(seed)
    assert [s.h2.text for s in a] == [s.h2.text for s in b] and len(a) == 6
    work, answers = [], []
    for (count, dead, torus, fading, program, _code), key in ((a, keys[:6]), (b, keys[6:])):
        grid, cells = board(count)
        assert numbers(key[0]) == [count_neighbours(grid, edges="dead")[cell] for cell in cells]
        work.append([grid.sum(), sum(numbers(key[0]))])
        for asked, solved, edges in ((dead, key[1], "dead"), (torus, key[2], "torus")):
            before, after = board(asked)[0], board(solved)[0]
            assert (step(before, edges=edges) == after).all()
            work[-1] += [before.sum(), np.sum(after > before), np.sum(after < before)]
        assert (step(before, edges="dead") != after).any()
        health, cells = board(fading)
        assert numbers(key[3]) == pytest.approx([fade_step(health, edges="dead")[c] for c in cells])
        printed = subprocess.check_output([sys.executable, "-Ic", program.pre.text], text=True)
        assert printed == key[4].pre.text
        answers.append([*numbers(key[0]), *numbers(key[3]), *printed.splitlines(), after.tolist()])
    assert work[0] == work[1]
    assert all(one != other for one, other in zip(*answers, strict=True))


def test_a_test_follows_its_seed_and_the_lessons_so_far():
    assert group_pages(1) == group_pages(1) != group_pages(2)
    sizes = [len(group_pages(1, name)[0]) for name in ("next-state", "life-step", "torus-step")]
    assert sizes == [4, 4, 5]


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
