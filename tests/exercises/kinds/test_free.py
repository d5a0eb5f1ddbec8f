"""The kind that the teacher marks."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lifelab.exercises.cells import exercise_cells
from lifelab.exercises.loading import parse_exercise
from lifelab.exercises.notebook_json import notebook_text, text_cell

TEXT = 'kind = "free"\ntitle = "Why?"\ntask = "Why two grids?"\nsolution = "All at once."\n'
PROGRAM = TEXT + 'starter = "# Your game"'


def cells_of(*exercises, **options):
    cells = [cell for each in exercises for cell in exercise_cells(each, **options)]
    notebook = nbformat.reads(notebook_text([*cells, text_cell("The end")], {}, "cell"), 4)
    nbformat.validate(notebook)
    return notebook.cells


@pytest.mark.parametrize(("text", "cell_type"), [(TEXT, "raw"), (PROGRAM, "code")])
def test_the_model_answer_is_in_a_lesson_and_the_key_but_on_no_worksheet(text, cell_type):
    exercise = parse_exercise(text, "why")
    for options, has_model in (
        ({}, True),
        ({"points": 2, "solved": True}, True),
        ({"points": 2}, False),
    ):
        cells = cells_of(exercise, **options)
        assert cells[1].cell_type == cell_type
        assert ("All at once." in str(cells)) == has_model
        assert exercise.answer_in(cells) == ""


def test_an_answer_is_its_cell_and_those_added_around_it():
    project, why = parse_exercise(PROGRAM, "project"), parse_exercise(TEXT, "why")
    cells = cells_of(project, why, points=2)
    cells[3].source = "Weil <b>alle</b>\nzugleich"
    cells[2:2] = [new_code_cell("play()"), new_code_cell(""), new_markdown_cell("My rules")]
    cells.append(new_code_cell("scribble"))
    assert project.answer_in(cells) == "play()\n\nMy rules"
    assert why.answer_in(cells) == "Weil <b>alle</b>\nzugleich"
