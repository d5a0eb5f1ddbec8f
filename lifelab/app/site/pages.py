"""The landing pages of pupils and teachers, and the page that loads the app."""

from collections.abc import Callable, Iterable
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lifelab.app.lab_settings import EXTENSIONS
from lifelab.app.site.worksheets import title_of
from lifelab.language import COURSE, speaking
from lifelab.runtime.contents import PACKAGE
from lifelab.templating import render

TEMPLATES = Path(__file__).with_name("templates")
FRAME = PACKAGE / "classroom" / "run" / "frame.js"


def pupils_page(starts: dict[str, Path], worksheets: dict[Path, bytes]) -> bytes:
    """It has a section for each language with a lesson or a worksheet."""

    def values(language: str) -> dict[str, Any]:
        own = {path: title_of(text) for path, text in worksheets.items() if language in path.parts}
        return {"start": starts.get(language), "worksheets": own}

    used = {*starts, *(path.parts[0] for path in worksheets)}
    sections = _sections("section.html", filter(used.__contains__, COURSE), values)
    return _page("landing.html", sections=sections, script=_script("landing"))


def teachers_page(starts: dict[str, Path]) -> bytes:
    sections = _sections("teacher_section.html", COURSE, lambda code: {"start": starts[code]})
    return _page("landing.html", sections=sections, script=_script("landing"))


def app_page() -> bytes:
    sections = _sections("lab_words.html", COURSE, lambda _code: {})
    script = FRAME.read_text(encoding="utf-8") + _script("lab")
    return _page("lab.html", sections=sections, script=script, version=version("jupyterlite-core"))


def _sections(
    template: str, languages: Iterable[str], values: Callable[[str], dict[str, Any]]
) -> list[str]:
    sections = []
    for language in languages:
        with speaking(language):
            sections.append(
                _page(template, **COURSE[language]._asdict(), **values(language)).decode()
            )
    return sections


def _script(page: str) -> str:
    """Built from extension/src/site. It stands in its page, so no cache can part the two."""
    return (EXTENSIONS / "site" / f"{page}.js").read_text(encoding="utf-8")


def _page(template: str, **values: Any) -> bytes:
    return b"".join(render(TEMPLATES, template, **values))
