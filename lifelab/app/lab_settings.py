"""JupyterLab's settings and extension for the course, on the desktop and on the static site."""

import hmac
import json
import tomllib
from hashlib import sha256
from pathlib import Path
from typing import Any

from lifelab.app.lessons import lesson_index
from lifelab.language import COURSE

EXTENSIONS = Path(__file__).with_name("labextension")  # built from extension/
DEFAULT_LANGUAGE = next(iter(COURSE))
TRANSLATION_PLUGIN = "@jupyterlab/translation-extension:plugin"
LOCALES = {code: language.locale for code, language in COURSE.items()}
SETTINGS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
DISABLED_PLUGINS = SETTINGS["disabled"]


def lab_settings(language: str) -> dict[str, dict[str, Any]]:
    return {TRANSLATION_PLUGIN: {"locale": LOCALES[language]}, **SETTINGS["lab"]}


def page_config(notebooks: Path) -> dict[str, Any]:
    """Tells the extension which notebooks are shipped: those in the folders of `notebooks`."""
    return {
        "lifelabShipped": [_digest(path) for path in sorted(notebooks.glob("*/*.ipynb"))],
        "lifelabLessons": json.dumps(lesson_index(notebooks)),  # the server would flatten a dict
    }


def signing_key(server: Any) -> str:
    """Signs the user's own notebooks. It comes from outside the working folder, which travels."""
    return hmac.new(server.contents_manager.notary.secret, b"lifelab", sha256).hexdigest()


def _digest(notebook: Path) -> str:
    """Of the folder's name and the code, written as in the extension's `trust.ts`."""
    cells = json.loads(notebook.read_bytes())["cells"]
    sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    text = json.dumps([notebook.parent.name, *sources], ensure_ascii=False, separators=(",", ":"))
    return sha256(text.encode()).hexdigest()
