"""Handing the course out, and a teacher's choice of lessons."""

import json
import shutil

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lifelab.app.lessons import course, hand_out, lesson_index, shipped, start_pages
from lifelab.classroom.files import SHIPPED
from lifelab.errors import LifeError
from lifelab.exercises.registry import find_exercise
from lifelab.language import speaking


def handed_out(notebooks, tmp_path):
    hand_out(notebooks, tmp_path / "Kurs Ж", tmp_path / "originals")
    return tmp_path / "Kurs Ж"


def cell_of(notebook, exercise, role):
    wanted = {"exercise": exercise, "role": role}.items()
    return next(c for c in notebook.cells if wanted <= c.metadata.get("lifelab", {}).items())


@pytest.fixture
def choice(tmp_path):
    (tmp_path / "choice").mkdir()
    return tmp_path / "choice"


def test_work_is_kept_and_only_what_is_missing_comes_back(tmp_path):
    folder = handed_out(shipped(), tmp_path)
    changed, emptied, deleted = (folder / name for name in list(course())[:3])
    changed.write_text("my work")
    emptied.write_text("")
    deleted.unlink()
    handed_out(shipped(), tmp_path)
    assert (changed.read_text(), emptied.read_text()) == ("my work", "")
    for name, content in list(shipped().items())[2:]:
        assert (folder / name).read_bytes() == content


def test_another_course_takes_the_place_of_unopened_copies_only(tmp_path):
    opened, unopened, dropped, dropped_with_work = list(course())[:4]
    folder = handed_out(course(), tmp_path)
    for name in (opened, dropped_with_work):
        (folder / name).write_text("my work")
    handed_out({opened: b"new", unopened: b"new"}, tmp_path)
    assert {path.relative_to(folder): path.read_text() for path in folder.glob("*/*")} == {
        opened: "my work",
        unopened: "new",
        dropped_with_work: "my work",
    }
    assert not (tmp_path / "originals" / dropped).exists()


def test_a_choice_leaves_out_edits_and_adds(choice, tmp_path):
    for name in ("de/03-nachbarn.ipynb", "de/lehrkraft.ipynb"):
        shutil.copy(SHIPPED / name, choice)
    own = [
        new_markdown_cell(
            "# Mein Start\n\n[weiter](03-nachbarn.ipynb), [später](05-raender.ipynb)"
        ),
        new_code_cell("print(1)", outputs=[new_output("stream", text="1")], execution_count=1),
    ]
    text = nbformat.writes(new_notebook(cells=own)).replace("\n", "\r\n")
    (choice / "00 für 9b.ipynb").write_text(text, encoding="utf-8-sig", newline="")
    aside = new_notebook(cells=own, metadata={"lifelab_kept": True})
    nbformat.write(aside, choice / "03-nachbarn-alt-1.ipynb")
    with speaking("de"):
        lessons = course(choice)

    assert {code: page.name for code, page in start_pages(lessons).items()} == {
        "de": "00 für 9b.ipynb"
    }
    folder = handed_out(lessons, tmp_path)
    ((language, (first, second)),) = lesson_index(folder).items()
    assert (language, first["title"], first["exercises"]) == ("de", "Mein Start", [])
    assert second in lesson_index(SHIPPED)["de"]
    assert "count-neighbours" in second["exercises"]
    prose, code = nbformat.read(folder / "de" / first["file"], as_version=4).cells
    assert prose.source.endswith("[weiter](03-nachbarn.ipynb), später")
    assert (code.outputs, code.execution_count, code.metadata.lifelab.starter) == (
        [],
        None,
        "print(1)",
    )


def test_the_teachers_own_answers_reach_no_pupil(choice):
    given = nbformat.read(SHIPPED / "de/03-nachbarn.ipynb", as_version=4)
    tried = nbformat.reads(json.dumps(given), as_version=4)
    solution = find_exercise("count-neighbours").solution + "  # secret"
    cell_of(tried, "count-neighbours", "answer").source = solution
    cell_of(tried, "count-neighbours", "check").metadata.lifelab.solved = f"N = 1\n\n\n{solution}"
    easier = cell_of(tried, "on-board", "answer")
    easier.source += "  # easier"
    easier.metadata.lifelab.replaced = ["secret"]
    puzzle = next(cell for cell in tried.cells if cell.source.startswith("puzzle("))
    puzzle.source = puzzle.source.replace(")", ', "secret")')
    nbformat.write(tried, choice / "03.ipynb")

    (text,) = course(choice).values()
    assert b"secret" not in text
    made = nbformat.reads(text.decode(), as_version=4)
    cell_of(given, "on-board", "answer").source = easier.source
    assert cell_of(made, "on-board", "answer").metadata.lifelab.starter == easier.source
    code = [[c.source for c in each.cells if c.cell_type == "code"] for each in (made, given)]
    assert code[0] == code[1]


@pytest.mark.parametrize(
    ("files", "reason"),
    [
        ({}, "no folder with lessons"),
        ({"a.ipynb": ""}, "a.ipynb is not a Jupyter notebook"),
        ({"a.ipynb": "[1]"}, "a.ipynb is not a Jupyter notebook"),
        ({"a.ipynb": '{"nbformat": 4}'}, "a.ipynb is not a Jupyter notebook"),
        ({"solutions.ipynb": {"lifelab_worksheet": {}}}, "belongs to an assignment"),
        ({"a.ipynb": {"lifelab": {"language": "ru"}}, "ru/a.ipynb": {}}, "twice"),
    ],
)
def test_a_wrong_choice_is_refused_with_its_cause(choice, files, reason):
    (choice / "ru").mkdir()
    for name, text in files.items():
        if isinstance(text, dict):
            text = nbformat.writes(new_notebook(cells=[new_code_cell("1")], metadata=text))
        (choice / name).write_text(text)
    with speaking("en"), pytest.raises(LifeError, match=reason):
        course(choice)
