"""What the options of a lesson's source become, and which ones stop the build."""

import nbformat
import pytest

from tests.notebooks.sample import SAMPLE, built


def test_options_become_metadata(tmp_path):
    notebook = built(tmp_path, "ru")
    nbformat.validate(notebook)
    _title, setup, game, variant, _other, task, answer, check, folded = notebook.cells
    assert setup.metadata.tags == ["opening"]
    assert game.metadata.lifelab.download == "zhizn.py"
    assert game.metadata.lifelab.starter == game.source
    assert [(own.function, own.name) for own in game.metadata.lifelab.own] == [
        ("next_state", "rule")
    ]
    assert variant.metadata.lifelab.changes == [
        ["SIZE = 5", "SIZE = 9"],
        ["value = value / 2", "value = 0"],
    ]
    (own,) = answer.metadata.lifelab.own
    assert (own.lesson, own.function, own.name) == (4, "life_step", "torus_step")
    assert folded.metadata.jupyter.source_hidden
    assert {cell.metadata.deletable for cell in notebook.cells} == {False}
    editable = [cell.metadata.get("editable", True) for cell in (variant, task, answer, check)]
    assert editable == [False, False, True, False]


def test_a_variant_is_readable_without_the_extension(tmp_path):
    source = built(tmp_path, "de").cells[4].source
    assert source.startswith("**Klein**")
    assert ">- SIZE = 5<" in source
    assert ">+ SIZE = 1 &lt; 2<" in source


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("- SIZE = 5", "- SIZE = 6", "stand once"),
        ("value = 8", "SIZE = 5", "stand once"),
        ('name="game"', 'name="other"', "one cell with the name game"),
        ("+ SIZE = 9\n", "", "bad directive"),
        ("- SIZE = 5", "- return neighbours == 3 or (alive and neighbours == 2)", "would replace"),
        ("def rule", "def law", "has to define it"),
        ("own=life-step", "own=still-life-six", "no function"),
    ],
)
def test_a_wrong_option_stops_the_build(tmp_path, old, new, message):
    with pytest.raises(ValueError, match=message):
        built(tmp_path, "de", SAMPLE.replace(old, new))
