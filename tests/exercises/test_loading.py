"""A teacher's own exercise: reading it, and carrying it in a worksheet."""

import base64
import re
import zlib

import pytest

from lifelab import LifeError, check, worksheet
from lifelab.exercises.loading import parse_exercise
from lifelab.exercises.prose import prose_html
from lifelab.exercises.worksheet import Settings, settings, worksheet_data
from lifelab.language import speaking

OWN = '''
title = "Upside down"
task = "Turn the grid over."
hints = ["A slice can count backwards."]
function = "flip"
cases = "grids(rng)"
starter = """
def flip(grid):
    ...
"""
solution = """
def flip(grid):
    return grid[::-1]
"""
'''


@pytest.fixture(autouse=True)
def a_fresh_notebook():
    yield
    vars(settings).update(vars(Settings()))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("title =", "titel =", "titel is unknown"),
        ('function = "flip"', "", "function is missing"),
        ('"Upside down"', '""', "title is missing"),
        ('"flip"', '"flop"', "starter does not define flop"),
        ("[::-1]", "[::-1", "solution is no valid Python, at its line 2"),
        ("title =", "format = 2\ntitle =", "format cannot be 2"),
        ('"Upside down"', "5", "title has the wrong form"),
        ('"Upside down"', "Upside down", "line 2"),
        ("title =", "id = '\"); x'\ntitle =", "The id may hold only"),
    ],
)
def test_a_faulty_file_names_the_cause(old, new, cause):
    with pytest.raises(LifeError, match=f"exercise mine cannot be read.*{re.escape(cause)}"):
        parse_exercise(OWN.replace(old, new), "mine")


def test_an_empty_translation_gives_way_to_another():
    titles = '{ en = "", de = "Kopfstand" }'
    with speaking("en"):
        assert (
            str(parse_exercise(OWN.replace('"Upside down"', titles), "mine").title) == "Kopfstand"
        )


def test_a_worksheet_checks_an_own_exercise_without_holding_its_solution():
    data = worksheet_data([parse_exercise(OWN, "mine")], hints=False)
    carried = zlib.decompress(base64.b64decode(data)).decode()
    assert "[::-1]" not in carried and "backwards" not in carried
    worksheet(data)
    assert (settings.hints, settings.solutions) == (False, False)
    assert check("mine", lambda grid: list(reversed(grid))).passed
    example = check("mine", lambda grid: grid).counterexample
    assert example.expected == example.arguments["grid"][::-1] != example.result


def test_a_cut_worksheet_cell_is_explained():
    with pytest.raises(LifeError, match="first cell was changed"):
        worksheet(worksheet_data([], hints=True)[:-12])


def test_html_and_outside_images_in_a_task_stay_out():
    html = prose_html("<script>x</script> ![a](http://example.org/a.png)\n```life\n#.\n= <b>\n```")
    assert re.findall(r"<(script|b)>|src=\"(\w+)", html) == [("", "data")]
