"""The landing page, and the script that gives the app the pupil's language."""

import shutil
from pathlib import Path
from typing import Any

from lifelab.app.lab_settings import DEFAULT_LANGUAGE, TRANSLATION_PLUGIN
from lifelab.app.lessons import START_PAGE
from lifelab.app.site.app import KERNEL_EXTENSION
from lifelab.app.site.worksheets import title_of
from lifelab.language import COURSE, _, speaking
from lifelab.templating import render

TEMPLATES = Path(__file__).with_name("templates")


def write_pages(site: Path, worksheets: dict[Path, bytes]) -> None:
    sections = [_section(language, worksheets) for language in COURSE]
    (site / "index.html").write_text(_render("landing.html", sections=sections), encoding="utf-8")
    for name in ("lab.js", "spare.js"):
        shutil.copyfile(TEMPLATES / name, site / "lab" / name)
    page = site / "lab" / "index.html"
    script = _render(
        "lab_head.html",
        data={
            "languages": {language: _language_data(language) for language in COURSE},
            "defaultLanguage": DEFAULT_LANGUAGE,
            "translationPlugin": TRANSLATION_PLUGIN,
            "kernelPlugin": f"{KERNEL_EXTENSION}:kernel",
        },
    )
    html = page.read_text(encoding="utf-8").replace("<script>", f"{script}<script>", 1)
    page.write_text(html, encoding="utf-8")


def _section(language: str, worksheets: dict[Path, bytes]) -> str:
    with speaking(language):
        return _render(
            "section.html",
            language=language,
            name=COURSE[language].name,
            start=f"{language}/{START_PAGE}",
            worksheets={
                path: title_of(notebook)
                for path, notebook in worksheets.items()
                if path.parts[0] == language
            },
        )


def _language_data(language: str) -> dict[str, str]:
    with speaking(language):
        return {
            "locale": COURSE[language].locale,
            "loading": _("The course is loading …"),
            "blocked": _(
                "The browser does not let the course save anything here. In a tab of its own it "
                "usually does. If not, allow cookies and site data for this page."
            ),
            "ownTab": _("Open the course in a tab of its own"),
        }


def _render(template: str, **values: Any) -> str:
    return b"".join(render(TEMPLATES, template, **values)).decode()
