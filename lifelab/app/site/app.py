"""Have JupyterLite build the JupyterLab app, with the widgets' front ends and the notebooks."""

import json
import os
import subprocess
import sys
from pathlib import Path

from lifelab.app.lab_settings import (
    DEFAULT_LANGUAGE,
    DISABLED_PLUGINS,
    EXTENSIONS,
    lab_settings,
    page_config,
)
from lifelab.errors import LifeError
from lifelab.language import _

KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
# Taken from the very wheels that run in the browser, so that both halves of a widget match.
WIDGET_WHEELS = ("jupyterlab-widgets", "ipycanvas", "anywidget")


def build_app(contents: Path, downloads: dict[str, Path], scratch: Path) -> Path:
    """The folder in `scratch` that then holds the app."""
    lite, site = scratch / "lite", scratch / "site"
    extensions = [
        EXTENSIONS / "lifelab",
        _kernel_extension(),
        *(downloads[name] for name in WIDGET_WHEELS),
    ]
    build = {
        "apps": ["lab"],
        "contents": [str(contents)],
        "federated_extensions": [str(path) for path in extensions],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": str(site),
    }
    files = {
        "jupyter_lite_config.json": {"LiteBuildConfig": build},
        "jupyter-lite.json": {
            "jupyter-lite-schema-version": 0,
            "jupyter-config-data": {
                "appName": "lifelab",
                "disabledExtensions": DISABLED_PLUGINS,
                "exposeAppInBrowser": True,
                **page_config(contents),
            },
        },
        "overrides.json": lab_settings(DEFAULT_LANGUAGE),  # lab.js puts the pupil's language in
    }
    lite.mkdir()
    for name, content in files.items():
        (lite / name).write_text(json.dumps(content), encoding="utf-8")
    _run_jupyterlite(lite)
    return site


def _kernel_extension() -> Path:
    from jupyter_core.paths import jupyter_path

    folders = (Path(folder, KERNEL_EXTENSION) for folder in jupyter_path("labextensions"))
    return next(folder for folder in folders if folder.is_dir())


def _run_jupyterlite(folder: Path) -> None:
    result = subprocess.run(
        [sys.executable, "-m", "jupyterlite_core", "build"],
        cwd=folder,
        env=os.environ | {"PYTHONUTF8": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if result.returncode:
        message = _("JupyterLite could not build the site. Its last words were:\n{log}")
        raise LifeError(message.format(log="\n".join(result.stdout.splitlines()[-20:])))
