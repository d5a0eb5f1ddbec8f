"""Shuffled lines, put in order by mouse, keyboard and finger."""

import pytest
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from lifelab.exercises.shuffle import shuffled
from lifelab.language import _, speaking
from tests.browser.course import fresh_lesson

STEP_PX = 32


class Sorter:
    """An exercise in a real lesson, with all its hints open."""

    def __init__(self, nb, exercise_id, attempt=None):
        self.nb, self.exercise = nb, find_exercise(exercise_id)
        self.check = nb.find(f'check("{exercise_id}"')
        self.answer = self.check - 1
        self.tiles = nb.page.locator(".lifelab-tiles > div")
        if attempt:
            nb.set_source(self.answer, attempt)
        nb.run(self.check)
        nb.settle()
        count = len(self.exercise.hints)
        for number in range(1, count + 1):
            self.button("Hint {number} of {count}", number=number, count=count).click()

    def button(self, label, **values):
        with speaking(self.nb.language):
            name = _(label).format(**values)
        cells = self.nb.cell(self.answer).or_(self.nb.cell(self.check))
        return cells.get_by_role("button", name=name)

    def open(self, press="click"):
        getattr(self.button("Put the lines in order"), press)()
        expect(self.button("Check")).to_be_in_viewport(ratio=1)
        expect(self.tiles.first).to_be_focused()
        self.tiles.first.hover()  # waits until nothing moves

    def moves(self):
        """For each line of the solution: where it stands now, where it belongs, and how deep."""
        for place, line in enumerate(shuffled(self.exercise).solved):
            codes = self.tiles.all_inner_texts()
            yield codes.index(line.strip(), place), place, line.index(line.strip()) // 4 - 1

    def path(self, start, place, deeper):
        one, other = (self.tiles.nth(at).bounding_box() for at in (start, place))
        return (one["x"] + 15, one["y"] + 10), (one["x"] + 15 + deeper * STEP_PX, other["y"] + 10)

    def expect_solved(self):
        self.button("Check").click()
        expect(self.nb.output(self.check).locator(".lifelab-right")).to_be_visible()
        assert self.nb.errors == []


def test_mouse_and_keyboard_write_the_answer_and_the_attempt_comes_back(lab):
    nb = lab.open(fresh_lesson(lab, "ru", "04"), language="ru")
    attempt = "def life_step(grid):\n    return grid"
    sorter, cell_count = Sorter(nb, "life-step", attempt), len(nb.cells())
    sorter.open("dblclick")
    expect(sorter.tiles).to_have_text(shuffled(sorter.exercise).lines)
    for key in ("x", "b", "ArrowUp", "ArrowLeft"):  # no commands, and nowhere to move
        nb.page.keyboard.press(key)
    assert len(nb.cells()) == cell_count

    for start, place, deeper in sorter.moves():
        if place % 2:
            sorter.tiles.nth(start).focus()
            for key in ["ArrowUp"] * (start - place) + ["ArrowRight"] * deeper:
                nb.page.keyboard.press(key)
        else:
            here, there = sorter.path(start, place, deeper)
            nb.page.mouse.move(*here)
            nb.page.mouse.down()
            nb.page.mouse.move(*there, steps=3)
            nb.page.mouse.up()
        if place == 2:  # half-ordered code cannot run, and the lines come back all the same
            so_far = sorter.tiles.all_inner_texts()
            nb.save()
            nb.reopen()
            nb.page.locator(".lifelab-shuffle summary").click()
            expect(sorter.tiles).to_have_text(so_far)
            sorter.tiles.last.hover()
            sorter.tiles.first.hover()
    assert sorter.exercise.solution.endswith(nb.source(sorter.answer))
    sorter.expect_solved()

    take_back = nb.cell(sorter.answer).get_by_role("button", name="Восстановить мой код")
    take_back.click()
    expect(sorter.tiles).to_have_text(so_far)
    take_back.click()
    expect(sorter.tiles.first).to_be_hidden()
    assert nb.source(sorter.answer) == attempt


@pytest.mark.slow
def test_a_finger_drags_a_line_or_taps_it_and_the_arrows(lab):
    nb = lab.open(fresh_lesson(lab, "de", "01"), touch=True)
    sorter, touch = Sorter(nb, "next-state"), nb.page.context.new_cdp_session(nb.page)
    sorter.open("tap")
    for start, place, deeper in sorter.moves():
        if place < 2:
            here, there = ([{"x": x, "y": y}] for x, y in sorter.path(start, place, deeper))
            for kind, points in (("touchStart", here), ("touchMove", there), ("touchEnd", [])):
                touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        else:
            sorter.tiles.nth(start).tap()
            for label in ["Move the line up"] * (start - place) + ["Indent the line more"] * deeper:
                sorter.button(label).tap()
    assert nb.source(sorter.answer) == sorter.exercise.solution
    sorter.expect_solved()
