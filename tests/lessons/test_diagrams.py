"""Every diagram reaches its lesson, in the reader's language and with a description."""

import base64
import re
from xml.etree import ElementTree

import pytest

from notebooks import build
from tests.lessons.built_lesson import BuiltLesson

DIAGRAMS = {1: "rule", 2: "two-names same-row", 3: "offsets", 4: "two-grids step"}
DIAGRAMS |= {5: "torus clock", 8: "pixel-axes game-loop"}


def test_each_file_is_shown():
    sources = "".join(path.read_text(encoding="utf-8") for path in build.sources())
    files = {path.name for path in (build.NOTEBOOKS / "src" / "diagrams").iterdir()}
    assert set(re.findall(r"\(diagrams/(.+?)\)", sources)) == files


@pytest.mark.parametrize("number", DIAGRAMS)
def test_a_lessons_diagrams_speak_its_language(number, language):
    prose = BuiltLesson(number, language).prose()
    images = re.findall(r'^<img alt="(.+?)" src="data:image/svg\+xml;base64,(.+?)">', prose, re.M)
    assert len(images) == len(DIAGRAMS[number].split())
    for description, data in images:
        drawing = ElementTree.fromstring(base64.b64decode(data))
        words = [text for one in drawing.findall(".//{*}text") for text in one.itertext()]
        other_language = "[а-яё]" if language == "de" else r"[äöüß]|\b(und|die|der|nur|ja)\b"
        assert not re.search(other_language, " ".join([description, *words]))
        background = drawing.find("{*}rect")  # its own, so that it reads in the dark theme too
        assert float(background.get("width")) >= float(drawing.get("width")) - 1
