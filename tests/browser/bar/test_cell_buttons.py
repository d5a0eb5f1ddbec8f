"""The buttons that edit cells: a pupil's own code, and skeletons."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from tests.browser.bar.pupil import with_answer
from tests.notebooks.sample import built

RELEASE = Path(__file__).parents[2] / "release" / "a6624a0"
GAME, ANSWER, FOLDED = 2, 6, 8
OWN_RULE = """BIRTH = 3

def value(n):
    return n == BIRTH

def next_state(alive, neighbours):
    return value(neighbours) or (alive and neighbours == 2)  # mine"""
OWN_STEP = (
    "def flipped(grid):\n    return grid[::-1]\n\n\ndef life_step(grid):\n    return flipped(grid)"
)
INSERT = ("Meinen Code einsetzen", "Вставить мой код")


def solved(exercise, code, lesson):
    """The lesson as it is saved after this code has passed."""
    for cell in lesson["cells"]:
        data = cell["metadata"].get("lifelab", {})
        if (data.get("exercise"), data.get("role")) == (exercise, "check"):
            data["solved"] = code
    return lesson


@pytest.mark.slow
def test_solved_code_comes_from_other_lessons_and_goes_home(pupil, tmp_path):
    nb = pupil.open("own.ipynb", built(tmp_path, pupil.language))
    starter = nb.source(GAME)
    pupil.button(*INSERT, nb.cell(GAME)).click()
    title = find_exercise("next-state").title.versions[pupil.language]
    expect(nb.cell(GAME).get_by_role("status")).to_contain_text(title)
    assert nb.source(GAME) == starter

    name, lesson = pupil.lesson("01")
    nb = pupil.open(name, lesson)
    answer = pupil.index(exercise="next-state", role="answer")
    nb.set_source(answer, OWN_RULE)
    nb.run(answer + 1)
    expect(nb.output(answer + 1).locator(".lifelab-result.lifelab-right")).to_be_visible()
    nb.settle()
    nb.set_source(answer, "def next_state(alive, neighbours):\n    return 'broken later'")
    pupil.write("04-old.ipynb", solved("life-step", OWN_STEP, pupil.lesson("04")[1]))

    nb = pupil.open("own.ipynb", run=True)
    pupil.button(*INSERT, nb.cell(GAME)).dblclick()
    expect(nb.cell(GAME).get_by_role("status")).to_contain_text("rule")
    assert nb.source(GAME).count("return my_value(neighbours) or") == 1
    file_name = pupil.say("leben.py", "zhizn.py")
    with pupil.page.expect_download() as download:
        pupil.button(f"Als {file_name} herunterladen", f"Скачать как {file_name}").click()
    assert download.value.suggested_filename == file_name
    printed = subprocess.check_output([sys.executable, "-I", download.value.path()], text=True)
    assert printed == "size 5 value 4.0 rule True\n"

    nb.set_source(ANSWER, "def torus_step(grid):\n    my_idea = 1")
    pupil.button(*INSERT, nb.cell(ANSWER)).click()
    expect(nb.cell(ANSWER).get_by_role("status")).to_contain_text("torus_step")
    assert "my_idea" in nb.cells()[ANSWER]["metadata"]["lifelab"]["replaced"][0]
    pupil.button(*INSERT, nb.cell(FOLDED)).click()
    expect(nb.cell(FOLDED).locator(".cm-content")).to_contain_text("def life_step")
    nb.settle()
    assert nb.evaluate("torus_step([1, 2]), life_step([3, 4])") == ([2, 1], [4, 3])


def test_a_skeleton_goes_into_an_old_worksheet_and_can_be_taken_back(pupil):
    attempt = "def count_neighbours(grid, row, col):\n    return 3"
    old = json.loads((RELEASE / "assignment/worksheet.ipynb").read_bytes())
    nb = pupil.open("sheet.ipynb", with_answer(old, "count-neighbours", attempt), run=True)
    answer = pupil.index(exercise="count-neighbours", role="answer")
    nb.run(answer + 1)
    exercise, output = find_exercise("count-neighbours"), nb.output(answer + 1)
    for number in range(1, len(exercise.hints) + 1):
        output.locator("button", has_text=f" {number} ").click()
    output.locator(".lifelab-skeleton").dblclick()
    assert nb.source(answer) == exercise.skeleton.rstrip()
    expect(nb.cell(answer)).to_be_in_viewport()
    nb.cell(answer).get_by_role("button", name="Meinen Code zurückholen").click()  # a German sheet
    assert nb.source(answer) == attempt
