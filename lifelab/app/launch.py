"""`lifelab start`: JupyterLab on a working folder, opened on the start page."""

import json
import os
import re
import sys
import tempfile
from copy import deepcopy
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lifelab.app import lab_settings as shared
from lifelab.app.lessons import course, desks, hand_out, start_pages, write_if_missing
from lifelab.classroom.files import prove_writable
from lifelab.errors import LifeError
from lifelab.language import _

STATE_FOLDER = ".jupyterlab"  # open tabs and settings belong to the working folder
ORIGINALS = Path(STATE_FOLDER, "originals")  # the course of the last start
SAVED_LOCALE = "settings/@jupyterlab/translation-extension/plugin.jupyterlab-settings"


def start(
    folder: Path, language: str, jupyter_args: list[str], hub: bool, choice: Path | None
) -> None:
    """Run JupyterLab until it is shut down; with `hub`, as the server that JupyterHub spawned."""
    if hub and ("JUPYTERHUB_SERVICE_URL" not in os.environ or not find_spec("jupyterhub")):
        raise LifeError(_("--hub works only when JupyterHub starts lifelab. Leave it out."))
    folder = folder.expanduser().resolve()
    lessons = course(choice)
    pages = start_pages(lessons)
    language = language if language in pages else min(pages)  # a choice may have only the other
    url = f"/lab/tree/{quote(pages[language].as_posix())}"
    _prepare(folder, lessons)
    print(_("Your notebooks are in {folder}").format(folder=folder))
    print(_("JupyterLab opens in your browser. Leave this window open while you work."), flush=True)
    with tempfile.TemporaryDirectory(prefix="lifelab-") as config:
        _write_config(Path(config), folder, language, url)
        others = filter(None, [os.environ.get("JUPYTER_CONFIG_PATH")])
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join([config, *others])
        os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel in which lifelab is installed
        os.environ["LIFELAB_LANGUAGE"] = language
        os.environ["LIFELAB_ORIGINALS"] = str(folder / ORIGINALS)
        if hub:
            os.environ.setdefault("JUPYTERHUB_DEFAULT_URL", url)
        sys.argv[1:] = jupyter_args
        import_module("jupyterhub.singleuser" if hub else "jupyterlab.labapp").main()


def _prepare(folder: Path, lessons: dict[Path, bytes]) -> None:
    """Fill the working folder. One that takes no files is refused, since no work could be saved."""
    try:
        hand_out(lessons | desks(), folder, folder / ORIGINALS)
        prove_writable(folder)
        # A language once chosen in JupyterLab's menu would beat --lang.
        (folder / STATE_FOLDER / SAVED_LOCALE).unlink(missing_ok=True)
    except OSError as error:
        message = _("Nothing can be saved in {folder} ({reason}). Choose another one with --dir.")
        raise LifeError(message.format(folder=folder, reason=error.strerror)) from error


def _server_config(folder: Path, language: str, url: str) -> dict[str, Any]:
    """Defaults go in a file, where flags can override them: Jupyter exits on a flag given twice."""
    config: dict[str, Any] = deepcopy(shared.SETTINGS["server"])
    config["ServerApp"]["root_dir"] = str(folder)
    config["LabApp"] |= {
        "default_url": url,
        "extra_labextensions_path": [str(shared.EXTENSIONS)],
        "user_settings_dir": str(folder / STATE_FOLDER / "settings"),
        "workspaces_dir": str(folder / STATE_FOLDER / "workspaces" / language),
        "news_url": None,  # it would ask the internet, and TOML has no None
    }
    return config


def _write_config(config: Path, folder: Path, language: str, url: str) -> None:
    files = {
        "jupyter_server_config.json": _server_config(folder, language, url),
        "labconfig/default_setting_overrides.json": shared.lab_settings(language),
        "labconfig/page_config.json": {
            "disabledExtensions": dict.fromkeys(shared.DISABLED_PLUGINS, True),
            **shared.page_config(folder / ORIGINALS),
        },
    }
    (config / "labconfig").mkdir()
    for name, content in files.items():
        (config / name).write_text(json.dumps(content), encoding="utf-8")


def _load_jupyter_server_extension(server: Any) -> None:
    """Give the extension its key and the shipped notebooks, and replace a renamed lesson."""
    from jupyter_server.base.handlers import AuthenticatedFileHandler

    originals = Path(os.environ["LIFELAB_ORIGINALS"])
    route = rf"{re.escape(server.base_url)}lifelab/shipped/(\w+/[^/]+\.ipynb)"
    server.web_app.add_handlers(
        ".*$", [(route, AuthenticatedFileHandler, {"path": str(originals)})]
    )
    page_config = server.web_app.settings.setdefault("page_config_data", {})
    page_config["lifelabKey"] = shared.signing_key(server)

    async def refill(logger: Any, schema_id: str, data: dict[str, str]) -> None:
        # Not on "delete": JupyterLab overwrites a file by deleting it and renaming another.
        name = data.get("source_path", "").lstrip("/")
        if data["action"] == "rename" and (originals / name).is_file():
            write_if_missing(Path(server.root_dir, name), (originals / name).read_bytes())

    schema = server.contents_manager.event_schema_id
    server.event_logger.add_listener(schema_id=schema, listener=refill)
