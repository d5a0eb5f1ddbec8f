"""The teachers' guides are true to the course."""

import re
from pathlib import Path

import pytest

from lifelab.exercises.registry import all_exercises

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = {"de": "de/lehrkraefte.md", "ru": "ru/uchitelyu.md"}
NOT_OURS = (  # quoted in the guides: other programs' words, and examples
    "Fork|GitHub Actions|Student Work|Seite 3|Страница 3|красные против синих"
    "|Alle Abgaben herunterladen|Offline-Bewertungstabelle|Скачать все ответы|Ведомость с оценками"
    "|Weitere Informationen|Trotzdem ausführen|Подробнее|Выполнить в любом случае"
    "|Datenschutz & Sicherheit|Конфиденциальность и безопасность"
)


@pytest.fixture
def guide(language):
    return (DOCS / GUIDES[language]).read_text(encoding="utf-8")


def test_the_guide_lists_each_lessons_core_exercises(guide):
    rows = re.findall(r"^\| (\d+) [^|]+\|[^|]+\|([^|]+)\|", guide, re.MULTILINE)
    listed = [(int(lesson), each) for lesson, ids in rows for each in re.findall("`(.+?)`", ids)]
    assert listed == [(each.lesson, each.id) for each in all_exercises(free=True) if each.core]


def test_each_period_of_each_plan_has_a_question_and_homework(guide):
    periods = re.findall(r"^\| (\d+) \| [^|]+ \| [^|]+\? \| [^|]+ \|$", guide, re.MULTILINE)
    assert periods == [
        str(n + 1) for length in (4, 11) for n in range(length)
    ]  # 8 and 11 share a start


def test_the_buttons_that_the_guides_name_exist(language):
    root = DOCS.parent
    places = [f"lifelab/locale/{language}/*.po", "extension/src/**/*.*", "notebooks/src/*.md"]
    places.append("lifelab/exercises/course/07/*.toml")
    known = "".join(file.read_text("utf-8") for place in places for file in root.glob(place))
    guides = " ".join(page.read_text("utf-8") for page in (DOCS / language).glob("*.md"))
    quoted = re.findall("[„«](.+?)[“»]", " ".join(guides.split()))
    labels = {label for each in quoted for label in each.split(" → ")}
    assert {label for label in labels if label not in known} <= set(NOT_OURS.split("|"))


def test_the_links_lead_to_pages(language):
    for page in (DOCS / language).glob("*.md"):
        links = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text(encoding="utf-8"))
        assert [link for link in links if not (page.parent / link).exists()] == []
