"""The built notebooks equal their sources, exist in both languages, and run."""

import re

import nbformat
import pytest

from lifelab.exercises.registry import LESSON_INDEX, all_exercises
from notebooks import build
from tests.headless import executed

each_source = pytest.mark.parametrize("source", build.sources(), ids=lambda path: path.stem)


def built(source, language):
    return nbformat.read(build.target(source, language), as_version=4)


def prose(notebook):
    return [cell.source for cell in notebook.cells if cell.cell_type == "markdown"]


@each_source
def test_the_notebook_equals_its_source(source, language):
    text = build.target(source, language).read_text(encoding="utf-8")
    assert text == build.build(source, language), "run: python notebooks/build.py"
    assert " || " not in "".join(c.source for c in built(source, language).cells if "outputs" in c)


def test_the_course_map_knows_every_lesson():
    assert LESSON_INDEX.read_text(encoding="utf-8") == build.lesson_index()


@each_source
def test_each_cell_is_in_its_language(source):
    for german, russian in zip(prose(built(source, "de")), prose(built(source, "ru")), strict=True):
        assert re.search("[а-яё]", russian), russian
        assert not re.search("[äöüß]", russian), russian
        assert len(re.findall("[а-яё]", german)) < 12, german


@each_source
def test_links_lead_to_lessons(source, language):
    folder = build.target(source, language).parent
    links = re.findall(r"\]\((?!http|#)([^)]+)\)", "\n".join(prose(built(source, language))))
    assert [link for link in links if not (folder / link).exists()] == []


def test_each_exercise_stands_once_in_its_lesson_and_in_order():
    placed = [
        (int(source.name[:2]), cell.metadata.lifelab.exercise)
        for source in build.sources()
        for cell in built(source, "de").cells
        if cell.metadata.get("lifelab", {}).get("role") in ("task", "question")
    ]
    assert placed == [(exercise.lesson, exercise.id) for exercise in all_exercises(free=True)]


@each_source
def test_the_untouched_notebook_runs(source, language, tmp_path):
    notebook = built(source, language)
    executed(notebook, tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert [
        out for out in outputs if out.output_type == "error" or out.get("name") == "stderr"
    ] == []
    pages = [output.get("data", {}).get("text/html", "") for output in outputs]
    checks = [c for c in notebook.cells if c.metadata.get("lifelab", {}).get("role") == "check"]
    functions = [cell for cell in checks if cell.source.startswith("check(")]
    assert sum("lifelab-open" in page for page in pages) >= len(functions)
    assert not any("lifelab-wrong" in page or "lifelab-right" in page for page in pages)


def test_each_lesson_of_the_course_asks_one_question_in_words():
    free = (each for each in all_exercises(free=True) if each.kind == "free")
    assert [each.lesson for each in free if not each.is_program] == list(range(1, 9))
