"""One page to print for each of the first lessons: a summary, an activity and a question."""

import tomllib
from pathlib import Path

from lifelab.classroom.assign.catalogue import lesson_name
from lifelab.classroom.files import TEMPLATES, Written, write_files
from lifelab.exercises.prose import prose_html
from lifelab.language import _, speaking
from lifelab.templating import render

TEXTS = Path(__file__).with_suffix(".toml")
KEY = "lesson-key.html"


def write_lesson_pages(language: str, folder: Path) -> Written:
    texts = tomllib.loads(TEXTS.read_text(encoding="utf-8"))
    with speaking(language):
        pages = {
            f"lesson-{number}.html": {
                "title": lesson_name(int(number)),
                **{part: prose_html(text, paper=True) for part, text in page[language].items()},
            }
            for number, page in texts.items()
        }
        files = {name: _html("print-lesson.html", page=page) for name, page in pages.items()}
        files[KEY] = _html("print-lesson-key.html", pages=pages.values())
    notes = write_files(folder, files.items(), tuple(files))
    purposes = {folder / name: page["title"] for name, page in pages.items()}
    return Written(purposes | {folder / KEY: _("the answers to these pages")}, notes)


def _html(template: str, **values: object) -> bytes:
    return b"".join(render(TEMPLATES, template, **values))
