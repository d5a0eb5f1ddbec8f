"""The buttons that edit cells: variants, resetting, a pupil's own code, and skeletons."""

import json
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from lifelab.exercises.registry import find_exercise
from tests.browser.bar.pupil import with_answer
from tests.notebooks.sample import built

RELEASE = Path(__file__).parents[2] / "release" / "a6624a0"
GAME, LARGE, SMALL, ANSWER, FOLDED = 2, 3, 4, 6, 8
OWN_RULE = """BIRTH = 3

def value(n):
    return n == BIRTH

def next_state(alive, neighbours):
    return value(neighbours) or (alive and neighbours == 2)  # mine"""
OWN_STEP = """def life_step(grid):  # mine
    return [
        [int(new_cell(alive, live_neighbours(grid, row, col))) for col, alive in enumerate(line)]
        for row, line in enumerate(grid)
    ]"""
TRY, RESET = ("Ausprobieren", "Попробовать"), ("Zurücksetzen", "Вернуть как было")
RESET_CELL = ("Codezelle zurücksetzen", "Вернуть исходный код")
INSERT = ("Meinen Code einsetzen", "Вставить мой код")


def test_a_variant_changes_only_its_lines_and_a_reset_can_be_undone(pupil, tmp_path):
    nb = pupil.open("variants.ipynb", built(tmp_path, pupil.language), run=True)
    starter = nb.source(GAME)
    expect(pupil.button(*RESET_CELL)).to_have_count(0)
    own = "# mine\n" + starter.replace("value = 8", "value = 6").replace("SIZE = 5", "SIZE = 7")
    nb.set_source(GAME, own)

    pupil.button(*TRY, nb.cell(LARGE)).dblclick()
    expect(nb.output(GAME)).to_contain_text("size 9 value 0")
    tried = own.replace("SIZE = 7", "SIZE = 9").replace("value / 2", "0")
    assert nb.source(GAME) == tried
    expect(pupil.button(*TRY, nb.cell(LARGE))).to_have_attribute("aria-pressed", "true")
    pupil.page.keyboard.press("Control+z")
    assert nb.source(GAME) == own

    pupil.button(*TRY, nb.cell(SMALL)).click()
    expect(nb.output(GAME)).to_contain_text("size True value 3.0")
    pupil.button(*RESET, nb.cell(LARGE)).click()
    expect(nb.output(GAME)).to_contain_text("size 5 value 3.0")

    gone = nb.source(GAME).replace("SIZE = 5", "pass")
    nb.set_source(GAME, gone)
    pupil.button(*TRY, nb.cell(LARGE)).click()
    expect(nb.cell(LARGE).get_by_role("status")).to_contain_text(pupil.say(*RESET_CELL))
    assert nb.source(GAME) == gone
    pupil.button(*RESET_CELL).dblclick()
    expect(nb.output(GAME)).to_contain_text("size 5 value 4.0")
    assert nb.source(GAME) == starter
    pupil.button("Meinen Code zurückholen", "Восстановить мой код").click()
    assert nb.source(GAME) == gone


def test_a_variant_of_the_game_brings_its_board_into_view(pupil):
    nb = pupil.open(*pupil.lesson("08"))
    cells = nb.cells()
    card = max(i for i, c in enumerate(cells) if "changes" in c["metadata"].get("lifelab", {}))
    data = cells[card]["metadata"]["lifelab"]
    game = pupil.index(name=data["cell"])
    pupil.button(*TRY, nb.cell(card)).click()
    expect(nb.output(game).locator("canvas").first).to_be_in_viewport(ratio=0.6, timeout=120_000)
    assert all(new in nb.source(game) for _old, new in data["changes"])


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
    old = json.loads((RELEASE / "ru/04-odnovremenno.ipynb").read_bytes())
    pupil.write("04-old.ipynb", old)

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
    assert "#     my_idea = 1" in nb.source(ANSWER)
    pupil.button(*INSERT, nb.cell(FOLDED)).click()
    expect(nb.cell(FOLDED).locator(".cm-content")).to_contain_text("def life_step")
    nb.settle()
    blinker = [[0, 0, 0], [1, 1, 1], [0, 0, 0]]
    assert nb.evaluate(f"torus_step({blinker}), life_step({blinker})") == ([[0, 1, 0]] * 3,) * 2


def test_a_skeleton_goes_into_an_old_worksheet_above_the_attempt(pupil):
    attempt = "def count_neighbours(grid, row, col):\n    return 3"
    old = json.loads((RELEASE / "assignment/worksheet.ipynb").read_bytes())
    nb = pupil.open("sheet.ipynb", with_answer(old, "count-neighbours", attempt), run=True)
    answer = pupil.index(exercise="count-neighbours", role="answer")
    nb.run(answer + 1)
    exercise, output = find_exercise("count-neighbours"), nb.output(answer + 1)
    for number in range(1, len(exercise.hints) + 1):
        output.locator("button", has_text=f" {number} ").click()
    output.locator(".lifelab-skeleton").dblclick()
    assert nb.source(answer).startswith(exercise.skeleton.rstrip())
    assert nb.source(answer).count("___") == exercise.skeleton.count("___")
    assert nb.source(answer).endswith("# def count_neighbours(grid, row, col):\n#     return 3")
    expect(nb.cell(answer)).to_be_in_viewport()
    pupil.page.keyboard.press("Control+z")
    assert nb.source(answer) == attempt


def test_the_program_of_lesson_4_runs_at_home_on_the_pupils_functions(pupil):
    solved = {
        "01": ("next-state", OWN_RULE),
        "04": ("life-step", OWN_STEP),
    }
    for number, (exercise, code) in solved.items():
        name, lesson = pupil.lesson(number)
        lesson = with_answer(lesson, exercise, code)
        for cell in lesson["cells"]:
            data = cell["metadata"].get("lifelab", {})
            if (data.get("exercise"), data.get("role")) == (exercise, "check"):
                html = {"text/html": '<div class="lifelab-result lifelab-right"></div>'}
                cell["outputs"] = [{"output_type": "display_data", "data": html, "metadata": {}}]
        pupil.write(name, lesson)
    nb = pupil.open(name, run=True)
    program = pupil.index(download=pupil.say("leben.py", "zhizn.py"))
    ours = subprocess.check_output([sys.executable, "-Xutf8", "-c", nb.source(program)])
    pupil.button(*INSERT, nb.cell(program)).click()
    expect(nb.cell(program).get_by_role("status")).to_contain_text("next_generation")
    with pupil.page.expect_download() as download:
        nb.cell(program).get_by_role("button", name=".py").click()
    code = download.value.path().read_text(encoding="utf-8")
    assert (
        code.count("# mine"),
        code.count("new_cell(alive, neighbours):"),
        "lifelab" in code,
    ) == (2, 1, False)
    assert subprocess.check_output([sys.executable, "-Xutf8", download.value.path()]) == ours
