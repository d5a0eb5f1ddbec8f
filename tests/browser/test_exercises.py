"""Exercises as a pupil meets them."""

import re

import nbformat
import pytest
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise

IMPORT = "from lifelab import check, course_map, puzzle, show"
BEEHIVE = [(1, 2), (1, 3), (2, 1), (2, 4), (3, 2), (3, 3)]
RECORDED = 'puzzle("still-life-six", "........ ..##.... .#..#... ..##.... ' + "........ " * 3


def state(nb, cell):
    return nb.output(cell).locator(".lifelab-puzzle-status")


def square(nb, row, col):
    return nb.output(1).locator(".lifelab-puzzle-grid button").nth(row * 8 + col)


@pytest.mark.slow
def test_a_clicked_answer_is_recorded_and_survives(lab):
    choice, number = find_exercise("cell-fate"), find_exercise("count-by-eye")
    cells = [f'puzzle("{name}")' for name in ("still-life-six", choice.id, number.id)]
    nb = lab.open([IMPORT, *cells], language="de")
    nb.run_all()
    for cell in BEEHIVE:
        square(nb, *cell).click()
    expect(state(nb, 1)).to_contain_text("Deine Antwort ist gespeichert")
    nb.page.keyboard.press("x")  # would cut the cell
    nb.reload()
    expect(nb.output(1).locator("[aria-pressed=true]")).to_have_count(6)
    expect(state(nb, 1)).to_have_attribute("data-state", "saved")

    nb.output(1).get_by_role("button", name="Prüfen").click()
    expect(nb.output(1).locator(".lifelab-right")).to_be_in_viewport()
    expect(state(nb, 1)).to_have_attribute("data-state", "saved")
    nb.output(2).get_by_role("radio").nth(choice.solution - 1).check()
    nb.output(3).get_by_role("spinbutton").press_sequentially(str(number.solution))
    nb.run_all()
    expect(nb.page.locator(".lifelab-right")).to_have_count(3)

    saved = [cell.source for cell in nbformat.read(nb.save(), as_version=4).cells]
    assert saved[1].startswith(RECORDED)
    assert saved[2:4] == [f'puzzle("{e.id}", {e.solution})' for e in (choice, number)]
    nb.command("notebook:clear-all-cell-outputs")
    nb.restart()
    nb.run_all()
    expect(nb.page.locator(".lifelab-right")).to_have_count(3)

    square(nb, 0, 0).press("ArrowDown")
    nb.page.keyboard.press("Space")
    expect(square(nb, 1, 0)).to_have_attribute("aria-pressed", "true")
    expect(state(nb, 1)).to_have_attribute("data-state", "saved")
    assert nb.source(1) == saved[1].replace(" ..##", " #.##", 1)
    assert nb.errors == []


def test_from_a_mistake_to_a_running_board(lab):
    exercise = find_exercise("life-step")
    in_place = next(w.answer for w in exercise.wrong_answers if w.mistake == "in-place")
    cells = [IMPORT, exercise.starter, 'check("life-step", life_step)', "course_map()"]
    nb = lab.open([*cells, "def f(g):\n    return g[0\n", "show([[1], [1, 0]])"], language="ru")
    feedback = nb.output(2)

    def answer(code):
        nb.set_source(1, code)
        for cell in (0, 1, 2):
            nb.run(cell)

    answer(exercise.starter)
    expect(feedback.locator(".lifelab-open")).to_contain_text("Ещё не начато")
    answer("def life_step(grid):\n    while True:\n        print(grid)")
    expect(feedback.locator(".lifelab-wrong")).to_contain_text("пришлось остановить")
    answer("def life_step(grid):\n    return gird")
    expect(feedback.locator(".lifelab-wrong")).to_contain_text("Строка 2: return gird")

    answer(in_place)
    expect(feedback.locator(".lifelab-wrong img")).to_have_count(3)
    feedback.get_by_role("button", name="Подсказка 1 из 3").click()
    expect(feedback).to_contain_text("Нужны две сетки")
    expect(feedback).not_to_contain_text("это мёртвая сетка")
    feedback.get_by_role("button", name="Сравнить на поле").click()
    feedback.get_by_role("button", name=re.compile(r"^\W*Шаг$")).click()
    expect(feedback.locator(".lifelab-verdict")).to_contain_text("≠")

    answer(exercise.solution)
    expect(feedback.locator(".lifelab-right")).to_be_visible()
    feedback.locator(".lifelab-readout").scroll_into_view_if_needed()
    expect(feedback.locator(".lifelab-readout b").first).not_to_have_text("0")
    nb.run(3)
    expect(nb.output(3).get_by_role("row").filter(has_text="4 ·")).to_contain_text("●")

    nb.run(4)
    expect(nb.output(4)).to_contain_text("Код обрывается")
    nb.run(5)
    expect(nb.output(5)).to_contain_text("Строка 1: show(")
    expect(nb.output(5)).not_to_contain_text("Traceback")
    assert nb.errors == []
