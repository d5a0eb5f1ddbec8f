"""Have JupyterLite build the JupyterLab app, with the widgets' front ends and the notebooks."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from jupyter_core.paths import jupyter_path

from lifelab.app.lab_settings import (
    DEFAULT_LANGUAGE,
    DISABLED_PLUGINS,
    EXTENSIONS,
    lab_settings,
    page_config,
)
from lifelab.app.lessons import FOR_TEACHERS
from lifelab.app.site.kernel import KERNEL_EXTENSION
from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.runtime.downloads import download

CONFIG, DATA = "jupyter-lite.json", "jupyter-config-data"
# Taken from the very wheels that run in the browser, so that both halves of a widget match.
WIDGET_WHEELS = ("jupyterlab-widgets", "ipycanvas", "anywidget")
UNUSED_PLUGINS = [
    "@jupyterlab/apputils-extension:splash",
    "@jupyterlite/application-extension:mode-support",  # it would overrule the calm screen
]


def build_app(contents: Path, site: Path) -> None:
    """Works in the folder above `site`."""
    wheels = map(download("widgets").get, WIDGET_WHEELS)
    build = {
        "apps": ["lab"],
        "contents": [contents],
        "federated_extensions": [EXTENSIONS / "lifelab", kernel_extension(), *wheels],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": site,
    }
    text = json.dumps({"LiteBuildConfig": build}, default=str)
    (site.parent / "jupyter_lite_config.json").write_text(text, encoding="utf-8")
    result = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        cwd=site.parent,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        message = _("JupyterLite could not build the site. Its last words were:\n{log}")
        raise LifeError(message.format(log="\n".join(result.stdout.splitlines()[-20:])))
    for listing in site.glob("api/contents/*/all.json"):
        _list_apart(listing)
    (site / "api/contents/teacher.json").write_bytes((site / "api/contents/all.json").read_bytes())


def kernel_extension() -> Path:
    folders = (Path(folder, KERNEL_EXTENSION) for folder in jupyter_path("labextensions"))
    return next(folder for folder in folders if folder.is_dir())


def configuration(site: Path, contents: Path, **more: Any) -> bytes:
    """All of JupyterLite's and ours in one file. The page adds the language and the storage."""
    root, lab = (json.loads((each / CONFIG).read_bytes())[DATA] for each in (site, site / "lab"))
    replaced = [
        name for each in root["federated_extensions"] for name in each.get("disabledExtensions", ())
    ]
    ours = {
        "appName": "lifelab",
        "disabledExtensions": [*DISABLED_PLUGINS, *UNUSED_PLUGINS, *replaced],
        "exposeAppInBrowser": True,
        "settingsOverrides": lab_settings(DEFAULT_LANGUAGE),
    }
    return json.dumps({DATA: root | lab | ours | page_config(contents) | more}).encode()


def _list_apart(listing: Path) -> None:
    """A pupil's file list lacks the teacher's notebook, and the teacher's has only that."""
    folder = json.loads(listing.read_bytes())
    for name, is_teachers in (("all.json", False), ("teacher.json", True)):
        files = [
            each for each in folder["content"] if (each["name"] in FOR_TEACHERS) == is_teachers
        ]
        listing.with_name(name).write_text(json.dumps(folder | {"content": files}), "utf-8")
