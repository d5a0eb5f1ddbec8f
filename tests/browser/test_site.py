"""The static site under a subpath, with every other host blocked. `-m slow` adds all lessons."""

import json
import re
from importlib.util import find_spec
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from lifelab.app.lessons import course
from lifelab.app.site import DESKS, build_site
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.registry import find_exercise
from tests.browser.board_view import RED, BoardView
from tests.browser.notebook import PANEL
from tests.browser.site_contents import ENDLESS
from tests.browser.static_site import SUBPATH, Visitor, web_space

SOLUTION = find_exercise("count-neighbours").solution
STUBBORN = """def count_neighbours(grid, row, col):
    try:
        return count_neighbours(grid, row, col)
    except:
        return count_neighbours(grid, row, col)"""
GREEN_LIFE = [0, 255, 140]


def cell_with(nb, text):
    """The index of the first code cell that holds `text`."""
    cells = nb.page.evaluate(f"{PANEL}.model.toJSON().cells")
    return next(i for i, c in enumerate(cells) if c["cell_type"] == "code" and text in c["source"])


def problems(nb):
    cells = nb.page.evaluate(f"{PANEL}.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    return [out for out in outputs if out["output_type"] == "error" or out.get("name") == "stderr"]


def file_menu(nb, name, command):
    nb.page.locator(".jp-DirListing-item", has_text=name).click(button="right")
    nb.page.locator(f".lm-Menu [data-command='filebrowser:{command}']").click()


def test_nothing_of_the_teachers_is_on_a_pupils_page(folder):
    site = folder / "www" / SUBPATH
    listings = (json.loads(path.read_bytes()) for path in site.glob("api/contents/*/all.json"))
    listed = {Path(file["path"]) for listing in listings for file in listing["content"]}
    worksheets = {Path("de/homework.ipynb"), Path("ru/tour.ipynb")}
    assert listed == {*course(), *worksheets}
    files = {path.relative_to(site / "files") for path in site.glob("files/*/*")}
    assert files == listed | {*DESKS.values()}
    for page in ("index.html", "lab/index.html"):
        links = BeautifulSoup((site / page).read_bytes(), "html.parser").select("[href]")
        assert not [link for link in links if re.search("teacher|lehrkraft", link["href"])]


def test_a_pupil_plays_solves_and_comes_back(visitor, space):
    page = visitor.landing_page()
    expect(page.get_by_text("только в этом браузере")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    page.get_by_role("link", name="tour").click()
    nb = visitor.notebook(page, "ru/tour.ipynb")
    expect(page.get_by_role("menuitem", name="Файл")).to_be_visible()

    nb.run(0)
    assert problems(nb) == []
    playground = BoardView(nb, 0)
    playground.wait_for_generation(3)
    assert sum(dict(space.sent).values()) <= 40e6
    assert nb.evaluate("__import__('importlib').util.find_spec('lifelab.classroom')") is None
    for label in ("Пауза", "Планер на пустом поле", "Зелёная жизнь"):
        playground.button(label).click()
    playground.wait_for_colour(10, 11, GREEN_LIFE)

    nb.run(1)
    board = BoardView(nb, 1)
    board.drag((5, 5), (5, 7))
    board.wait_for_colour(5, 6, RED)
    board.button("Шаг").click()
    board.wait_for_colour(4, 6, RED)

    assert nb.evaluate("__import__('numpy').__file__").endswith(".pyc") or not find_spec("deno")
    assert nb.evaluate("get_ipython().kernel.complete('playg', 5)['matches']") == ["playground"]
    nb.run(2)
    assert nb.evaluate("check('count-neighbours', count_neighbours).mistake") == "never-ends"
    nb.set_source(2, STUBBORN)
    nb.run(2)
    assert nb.evaluate("check('count-neighbours', count_neighbours).passed") is False
    nb.set_source(2, SOLUTION)
    nb.run(2)
    nb.run(3)
    expect(nb.output(3).locator(".lifelab-result.lifelab-right")).to_be_visible()

    nb.run(4)
    screen = nb.output(4).locator(".lifelab-surface[data-ready] canvas")
    screen.click()
    is_red = "c => c.getContext('2d').getImageData(9, 9, 1, 1).data[0] === 255"
    page.wait_for_function(is_red, arg=screen.element_handle())
    nb.output(4).get_by_role("button", name="Стоп").click()
    expect(nb.output(4).get_by_text("Программа остановлена")).to_be_visible()

    nb.run(5)
    expect(nb.output(5).get_by_role("img", name="население (поколение)")).to_be_visible()
    assert nb.errors == []
    nb.save()
    nb.command("application:close-all")
    page.close()

    page = visitor.landing_page()
    page.get_by_role("link", name="Русский").click()
    start = visitor.notebook(page, "ru/00-start.ipynb")
    course_map = cell_with(start, "course_map()")
    start.set_source(course_map, "from lifelab import course_map\ncourse_map()")
    start.run(course_map)
    expect(start.output(course_map).get_by_text("●")).to_have_count(1)

    start.show_all()
    file_menu(start, "tour", "rename")
    page.locator(".jp-DirListing-editor").fill("old.ipynb")
    page.keyboard.press("Enter")
    expect(page.locator(".jp-DirListing-item", has_text="old.ipynb")).to_be_visible()
    expect(page.locator(".jp-DirListing-item", has_text="tour.ipynb")).to_be_visible()
    assert "".join(start.stored("ru/old.ipynb")["cells"][2]["source"]) == SOLUTION
    assert "".join(start.stored("ru/tour.ipynb")["cells"][2]["source"]) == ENDLESS


@pytest.mark.slow
def test_the_next_kernel_is_the_spare_one_and_tracebacks_show_the_pupils_lines(visitor):
    page = visitor.context.new_page()
    page.goto(f"{visitor.url}lab/index.html?path=ru/tour.ipynb")
    nb = visitor.notebook(page, "ru/tour.ipynb")
    with page.expect_worker() as spare:
        nb.set_source(0, "leftover = 1\nleftover")
        nb.run(0)
    spare.value.evaluate("self.wasSpare = true")
    nb.restart()
    assert nb.evaluate("__import__('js').wasSpare, 'leftover' in globals()") == (True, False)
    assert nb.evaluate("__import__('os').getcwd()") == "/drive/ru"

    nb.set_source(0, "import random\ndef pick(cells):\n    return random.choice(cells)\npick([])")
    nb.run(0)
    expect(nb.output(0)).to_contain_text("return random.choice(cells)")
    expect(nb.output(0)).to_contain_text("IndexError")


@pytest.mark.slow
def test_a_site_of_a_teachers_choice_in_one_language(browser, tmp_path):
    (choice := tmp_path / "choice" / "ru").mkdir(parents=True)
    for path, lesson in course().items():
        if path.match("ru/0[03]-*"):
            (choice / path.name).write_bytes(lesson.replace("Добро пожаловать".encode(), b"9b"))
    build_site(tmp_path / "www" / SUBPATH, choice=choice.parent)
    with web_space(tmp_path / "www") as space:
        visitor = Visitor(browser, space.site_url)
        page = visitor.landing_page()
        expect(page.locator(".start")).to_have_text(["Русский"])
        page.locator(".start").click()
        nb = visitor.notebook(page, "ru/00-start.ipynb")
        expect(nb.cell(0).locator("h1")).to_contain_text("9b")
        expect(nb.output(nb.find("course_map()")).get_by_role("link")).to_contain_text(["3"])
        expect(nb.output(nb.find("course_map()"))).not_to_contain_text("Правила")

        page.goto(f"{visitor.url}lab/index.html?path=ru/01-pravila.ipynb")
        expect(page.get_by_text("Блокнота из этой ссылки нет")).to_be_visible()
        visitor.context.close()


@pytest.mark.slow
@pytest.mark.parametrize("lesson", [name.as_posix() for name in course()])
def test_a_lesson_runs_and_its_solutions_pass(visitor, lesson):
    nb = visitor.open(lesson)
    nb.run_all()
    cells = nb.page.evaluate(f"{PANEL}.model.toJSON().cells")
    assert problems(nb) == []
    assert all(cell["execution_count"] for cell in cells if cell["cell_type"] == "code")
    expect(nb.page.locator(".jupyter-widgets-error-widget, .lifelab-problem")).to_have_count(0)

    for index, cell in enumerate(cells):
        match cell["metadata"].get("lifelab"):
            case {"exercise": exercise} if find_exercise(exercise).kind == "free":
                pass  # the teacher marks it
            case {"role": "answer", "exercise": exercise}:
                nb.set_source(index, find_exercise(exercise).solution)
                nb.run(index)
            case {"role": "check", "exercise": exercise}:
                if cell["source"].startswith("puzzle"):
                    nb.set_source(index, puzzle_call(exercise, find_exercise(exercise).solution))
                nb.run(index)
                expect(nb.output(index).locator(".lifelab-result.lifelab-right")).to_be_visible()
    assert nb.errors == []
