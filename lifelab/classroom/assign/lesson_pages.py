"""One page to print for each of the first lessons: a summary, an activity and a question."""

import tomllib
from pathlib import Path

from lifelab.classroom.assign.catalogue import lesson_name
from lifelab.classroom.assign.print_pages import page
from lifelab.classroom.files import Written, write_files
from lifelab.exercises.prose import prose_html
from lifelab.language import _, speaking

TEXTS = Path(__file__).with_suffix(".toml")
KEY = "lesson-key.html"


def write_lesson_pages(language: str, folder: Path) -> Written:
    texts = tomllib.loads(TEXTS.read_text(encoding="utf-8"))
    with speaking(language):
        pages = {
            f"lesson-{number}.html": {
                "title": lesson_name(int(number)),
                **{part: prose_html(text, paper=True) for part, text in words[language].items()},
            }
            for number, words in texts.items()
        }
        files = {name: page("print-lesson.html", page=each) for name, each in pages.items()}
        files[KEY] = page("print-lesson-key.html", pages=pages.values())
    notes = write_files(folder, files.items(), tuple(files))
    purposes = {folder / name: each["title"] for name, each in pages.items()}
    return Written(purposes | {folder / KEY: _("the answers to these pages")}, notes)
