"""Which of lifelab's languages the user's system speaks."""

import ctypes
import locale
import os
import sys

from lifelab.language import LANGUAGES

VARIABLES = ("LIFELAB_LANGUAGE", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # strongest first


def system_language() -> str:
    """English, unless the system is set to one of the course's languages."""
    name = next(filter(None, map(os.environ.get, VARIABLES)), "")
    if not name and sys.platform == "win32":
        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    language = name[:2].lower()
    return language if language in LANGUAGES else "en"
