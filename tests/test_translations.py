"""Every string that the package marks for translation exists in German and Russian."""

import ast
import re
import tomllib
from collections import defaultdict
from functools import cache
from string import Formatter

import polib
import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from lifelab import LifeError, set_language
from lifelab.app.cli import COMMANDS
from lifelab.language import CATALOGUES, _

PLURAL_FORMS = {"de": 2, "ru": 3}


@cache
def source_strings():
    """Each marked string, with the file that it stands in."""
    methods = [("**.py", "python"), ("**.html", "jinja2.ext:babel_extract")]
    found = extract_from_dir(CATALOGUES.parent, methods, keywords=DEFAULT_KEYWORDS)
    commands = COMMANDS.read_text(encoding="utf-8")
    helps = re.findall(r'(?:help|epilog) = "(.*?)"', commands) + tomllib.loads(commands)["argparse"]
    return dict.fromkeys(helps, COMMANDS.name) | {
        text if isinstance(text, str) else text[0]: file for file, _line, text, *_ in found if text
    }


def entries(language):
    for path in sorted((CATALOGUES / language).glob("*.po")):
        yield from polib.pofile(str(path))


def forms(entry):
    return tuple(entry.msgstr_plural.values()) if entry.msgid_plural else (entry.msgstr,)


def placeholders(text):
    return {name for _text, name, *_ in Formatter().parse(text) if name is not None}


def test_no_translation_is_missing(language):
    translated = {entry.msgid for entry in entries(language) if entry.translated()}
    assert [(file, text) for text, file in source_strings().items() if text not in translated] == []


def test_no_translation_is_left_over(language):
    assert [entry.msgid for entry in entries(language) if entry.msgid not in source_strings()] == []


def test_placeholders_and_plural_forms_match(language):
    for entry in entries(language):
        assert len(forms(entry)) == (PLURAL_FORMS[language] if entry.msgid_plural else 1)
        for form in forms(entry):
            assert placeholders(form) == placeholders(entry.msgid_plural or entry.msgid), form


def test_a_string_has_one_translation(language):
    translations = defaultdict(set)
    for entry in entries(language):
        translations[entry.msgid].add(forms(entry))
    assert {text: found for text, found in translations.items() if len(found) > 1} == {}


def test_an_unknown_language_is_refused_and_changes_nothing():
    set_language("de")
    with pytest.raises(LifeError, match="Die Sprache 'fr' gibt es nicht"):
        set_language("fr")
    assert _("not in any catalogue") == "not in any catalogue"


def test_no_marked_string_hides_in_an_f_string():
    """Under Python 3.11, Babel does not look inside f-strings."""
    hidden = {
        call.args[0].value
        for path in CATALOGUES.parent.rglob("*.py")
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") in ("_", "ngettext")
        if isinstance(call.args[0], ast.Constant)
    }
    assert hidden - set(source_strings()) == set()
