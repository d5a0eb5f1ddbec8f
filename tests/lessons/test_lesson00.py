"""The start page names things as the pupil finds them."""

import json
from importlib import resources

import pytest

from lifelab.language import _
from tests.lessons.built_lesson import NOTEBOOKS


@pytest.fixture
def page(language):
    notebook = json.loads((NOTEBOOKS / language / "00-start.ipynb").read_text(encoding="utf-8"))
    return "".join(line for cell in notebook["cells"] for line in cell["source"])


@pytest.mark.parametrize("label", ["Start", "Pause", "Clear", "Green life", "Slow motion", "Check"])
def test_lifelabs_buttons_are_called_by_their_labels(page, label):
    assert f"**{_(label)}**" in page


@pytest.mark.parametrize("label", ["Download", "Rename"])
def test_jupyterlabs_menu_entries_are_called_by_their_labels(page, language, label):
    locale = {"de": "de_DE", "ru": "ru_RU"}[language]
    pack = resources.files(f"jupyterlab_language_pack_{locale}")
    catalogue = pack / "locale" / locale / "LC_MESSAGES" / "jupyterlab.json"
    (translated,) = json.loads(catalogue.read_text(encoding="utf-8"))[label]
    assert f"**{translated}**" in page
