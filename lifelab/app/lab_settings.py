"""JupyterLab's default settings for the course, on the desktop and on the static site."""

from typing import Any

from lifelab.language import COURSE

DEFAULT_LANGUAGE = next(iter(COURSE))
TRANSLATION_PLUGIN = "@jupyterlab/translation-extension:plugin"
LOCALES = {code: language.locale for code, language in COURSE.items()}
# A running board would have this swap the tab's icon without end, and each swap leaks memory.
DISABLED_PLUGINS = ["@jupyterlab/application-extension:faviconbusy"]


def lab_settings(language: str) -> dict[str, dict[str, Any]]:
    return {
        TRANSLATION_PLUGIN: {"locale": LOCALES[language]},
        "@jupyterlab/apputils-extension:notification": {
            "checkForUpdates": False,
            "fetchNews": "false",
        },
        # Pupils close the laptop when the bell rings.
        "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 15},
        "@jupyterlab/notebook-extension:tracker": {
            "autoStartDefaultKernel": True,
            "codeCellConfig": {"lineNumbers": True},  # error messages name the pupil's line
            "kernelShutdown": True,  # closing a lesson frees its memory
            "windowingMode": "none",  # a board stays laid out when it is scrolled out of view
        },
    }
