"""The current language, and gettext over the catalogues in `locale/`."""

import gettext
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import NamedTuple

import polib

from lifelab.errors import LifeError


class CodePages(NamedTuple):
    """What Windows writes in a language where it does not write Unicode."""

    files: str
    zip_names: str


class CourseLanguage(NamedTuple):
    name: str  # in the language itself
    locale: str  # JupyterLab's
    code_pages: CodePages


WESTERN = CodePages("cp1252", "cp850")
COURSE = {
    "de": CourseLanguage("Deutsch", "de_DE", WESTERN),
    "ru": CourseLanguage("Русский", "ru_RU", CodePages("cp1251", "cp866")),
}
COURSE_LANGUAGES = tuple(COURSE)
LANGUAGES = (*COURSE_LANGUAGES, "en")
CATALOGUES = Path(__file__).parent / "locale"

_from_launcher = os.environ.get("LIFELAB_LANGUAGE", "")
_current = _from_launcher if _from_launcher in LANGUAGES else "en"
_within_block: ContextVar[str | None] = ContextVar("language", default=None)  # see `speaking`


def switch_language(language: str) -> None:
    """Have lifelab speak "de", "ru" or "en" from now on."""
    global _current
    if not isinstance(language, str) or language not in LANGUAGES:
        message = _('There is no language {language!r}. Choose "de", "ru" or "en".')
        raise LifeError(message.format(language=language))
    if _within_block.get():
        _within_block.set(language)
    else:
        _current = language


def current_language() -> str:
    return _within_block.get() or _current


def code_pages(language: str | None = None) -> CodePages:
    """Those of the given language, or else of the current one."""
    course = COURSE.get(language or current_language())
    return course.code_pages if course else WESTERN


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Switch the language for a `with` block, and not for other tasks that run while it waits."""
    before = _within_block.set(current_language())
    try:
        switch_language(language)
        yield
    finally:
        _within_block.reset(before)


def _(message: str) -> str:
    """An English source string in the current language."""
    return _translations(current_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The plural form that `count` takes in the current language."""
    return _translations(current_language()).ngettext(singular, plural, count)


def with_decimal_sign(number: str) -> str:
    """A number written with a point, as the current language writes it."""
    return number.replace(".", ",") if current_language() in COURSE else number


def number_text(number: float) -> str:
    """Points and the like, with two decimals at most."""
    return with_decimal_sign(f"{number:.2f}".rstrip("0").rstrip("."))


def N_(message: str) -> str:
    """Mark a string in a table for translation; pass it to `_` when it is shown."""
    return message


@cache
def _translations(language: str) -> gettext.NullTranslations:
    """A language's .po files as one catalogue, compiled in memory so that nothing can go stale."""
    translations = gettext.NullTranslations()
    for path in sorted((CATALOGUES / language).glob("*.po")):
        compiled = polib.pofile(str(path), encoding="utf-8").to_binary()
        translations.add_fallback(gettext.GNUTranslations(io.BytesIO(compiled)))
    return translations
