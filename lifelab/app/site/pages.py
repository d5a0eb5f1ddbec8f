"""The landing pages of pupils and teachers, and the page that loads the app."""

from pathlib import Path
from typing import Any

from lifelab.app.lab_settings import EXTENSIONS
from lifelab.language import COURSE, speaking
from lifelab.runtime.contents import PACKAGE
from lifelab.templating import render

TEMPLATES = Path(__file__).with_name("templates")
# Scripts stand in their page, so no cache can part the two.
SCRIPTS = {
    "landing.html": [EXTENSIONS / "site/landing.js"],
    "lab.html": [PACKAGE / "classroom/run/frame.js", EXTENSIONS / "site/lab.js"],
}


def page(template: str, section: str, **values: Any) -> bytes:
    """A page that holds `section` in each language."""
    sections: list[bytes] = []
    for code, language in COURSE.items():
        with speaking(code):
            sections += render(TEMPLATES, section, **language._asdict(), **values)
    script = "".join(path.read_text(encoding="utf-8") for path in SCRIPTS[template])
    body = b"".join(sections).decode()
    return b"".join(render(TEMPLATES, template, body=body, script=script, **values))
