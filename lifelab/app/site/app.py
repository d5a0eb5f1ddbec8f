"""Have JupyterLite build the JupyterLab app, with the widgets' front ends and the notebooks."""

import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

from jupyter_core.paths import jupyter_path

from lifelab.app import lab_settings as shared
from lifelab.classroom.files import FOR_TEACHERS
from lifelab.errors import LifeError
from lifelab.language import COURSE, _
from lifelab.runtime.downloads import download

CONFIG, DATA = "jupyter-lite.json", "jupyter-config-data"
# Taken from the very wheels that run in the browser, so that both halves of a widget match.
WIDGET_WHEELS = ("jupyterlab-widgets", "ipycanvas", "anywidget")
KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
SETTINGS = Path(__file__).with_name("settings.toml")


def build_app(contents: Path, site: Path) -> None:
    """Works in the folder above `site`."""
    wheels = map(download("widgets").get, WIDGET_WHEELS)
    build = {
        "apps": ["lab"],
        "contents": [contents],
        "federated_extensions": [shared.EXTENSIONS / "lifelab", kernel_extension(), *wheels],
        "ignore_sys_prefix": ["federated_extensions"],
        "no_sourcemaps": True,
        "no_unused_shared_packages": True,
        "output_dir": site,
    }
    text = json.dumps({"LiteBuildConfig": build}, default=str)
    (site.parent / "jupyter_lite_config.json").write_text(text, encoding="utf-8")
    command, env = [sys.executable, "-m", "jupyterlite_core", "build"], {"PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=site.parent, env=os.environ | env, capture_output=True)
    if done.returncode:
        message = _("JupyterLite could not build the site. Its last words were:\n{log}")
        raise LifeError(
            message.format(log=(done.stdout + done.stderr)[-2000:].decode(errors="replace"))
        )
    for listing in site.glob("api/contents/**/all.json"):
        _list_apart(listing)


def kernel_extension() -> Path:
    folders = (Path(folder, KERNEL_EXTENSION) for folder in jupyter_path("labextensions"))
    return next(folder for folder in folders if folder.is_dir())


def configuration(site: Path, contents: Path, python: str, runner: str) -> bytes:
    """All of JupyterLite's and ours in one file. The page adds the language and the storage."""
    root, lab = (json.loads((each / CONFIG).read_bytes())[DATA] for each in (site, site / "lab"))
    ours = tomllib.loads(SETTINGS.read_text(encoding="utf-8"))
    ours["disabledExtensions"] += shared.DISABLED_PLUGINS
    for extension in root["federated_extensions"]:
        ours["disabledExtensions"] += extension.get("disabledExtensions", [])
    (kernel,) = ours["litePluginSettings"].values()
    kernel["pyodideUrl"], ours["lifelabRunnerUrl"] = f"../{python}python.mjs", runner
    ours["settingsOverrides"] = shared.lab_settings(shared.DEFAULT_LANGUAGE)
    return json.dumps(root | lab | ours | shared.page_config(contents)).encode()


def _list_apart(listing: Path) -> None:
    """A pupil's file list lacks the teacher's notebook, and the teacher's has only that."""
    folder = json.loads(listing.read_bytes())
    pupils = [each for each in folder["content"] if each["name"] not in FOR_TEACHERS]
    teachers = [each for each in folder["content"] if each["name"] in (*FOR_TEACHERS, *COURSE)]
    for name, files in (("all.json", pupils), ("teacher.json", teachers)):
        listing.with_name(name).write_text(json.dumps(folder | {"content": files}), "utf-8")
