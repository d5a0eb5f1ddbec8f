"""Pupils' names: finding one in a file's name, comparing them, and doubting them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations
from pathlib import PurePath

from lifelab.classroom.assign.catalogue import course_notebooks
from lifelab.language import _

WORK_ENDINGS = "pdf|html?|py|docx?|odt|png|jpe?g|zip|rar|7z|lnk|url"
ENDINGS = re.compile(rf"\.(ipynb|json|txt|lifelab|{WORK_ENDINGS})(?![^\W\d_])", re.I)
DOWNLOAD_NUMBER = re.compile(r"\(\d+\)")
# What programs, teachers and pupils call a file or a folder, apart from a pupil's name.
STOCK_WORDS = (
    "lifelab|game of life|worksheets?|untitled|copy|notebooks?|homework|work|lessons?|solutions?"
    "|final|new|old|v|version|test|class|group|hand-?ins?|submissions?|downloads?|desktop"
    "|spiel des lebens|(arbeits|aufgaben)?blatt|unbenannt|kopie|(haus)?aufgaben?|abgaben?|lektion"
    "|l(ö|oe)sung(en)?|fertig|(?-i:neu|alt)|entwurf|versuch|teil|meine?|klasse|kurs|gruppe|informatik"
    "|рабочий лист|без названия|копия|задани[ея]|домашн(ее|яя)|дз|работ[аы]|решени[ея]|урок|готово"
    "|версия|черновик|часть|класс|группа|информатика|загрузки|rabot[ay]|staraya"
)
DATE = r"\d{4}-\d\d-\d\d([-_ ]\d\d[-_.]?\d\d)?|\d\d?\.\d\d?\.\d{2,4}"
SCHOOL_CLASS = r"(?<!\d)\d\d? ?[a-zа-я]"
SEVERAL = re.compile(r"[,;&+/]|(?<![^\W_])(und|u\.|mit|and|и|с)(?![^\W_])", re.I)


@lru_cache(4096)
def name_in(file_name: str) -> str:
    """What a pupil added to a name: "Anna" for `Kopie von worksheet_Anna (1).ipynb`."""
    rest = _stock().sub(" ", DOWNLOAD_NUMBER.sub(" ", ENDINGS.sub(" ", file_name)))
    name = " ".join(rest.split()).strip(" _-–—.,()")
    return "" if re.fullmatch(r"\d\d?", name) else name


@cache
def _stock() -> re.Pattern[str]:
    lessons = "|".join(re.escape(PurePath(file).stem) for file in sorted(course_notebooks()))
    word = rf"({lessons}|{DATE}|{SCHOOL_CLASS}|{STOCK_WORDS})(?![^\W\d_])"
    trailer = r"([ _-]?\d+(?![^\W_]|-\d\d-))?([ _-]+(von|of|от)(?![^\W_]))?"
    return re.compile(rf"(?<![^\W\d_])(?<!\d){word}{trailer}", re.I)


@lru_cache(4096)
def name_key(name: str) -> str:
    """Equal for "Müller, Anna" and "anna_mueller"."""
    return " ".join(sorted(_words(name)))


def _words(name: str) -> list[str]:
    spelt = name.casefold().translate(str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ё": "е"}))
    return re.findall(r"[^\W_]+", spelt) or name.split()


def is_part_of(name: str, other: str) -> bool:
    """True for "Anna" and "Müller, Anna"."""
    return set(_words(name)) <= set(_words(other))


def may_be_one(name: str, other: str) -> bool:
    return is_part_of(name, other) or is_part_of(other, name)


def differ(names: Iterable[str]) -> bool:
    return not all(may_be_one(*pair) for pair in combinations(names, 2))


def _contradict(name: str, other: str) -> bool:
    """Not so "A. Müller" and "amueller". A login such as "pc12" says too little."""
    if not (is_wordy(name) and is_wordy(other)) or _script(name) != _script(other):
        return False
    return not any(
        all(word in "".join(_words(longer)) for word in _words(shorter))
        for shorter, longer in ((name, other), (other, name))
    )


def is_wordy(name: str) -> bool:
    """Whether it could be a person's name, unlike "Q1" or "EF"."""
    return len(name) > 1 and not re.search(r"\d|^[A-Z]{2,3}$", name)


def _script(name: str) -> set[str]:
    return {unicodedata.name(sign, "").partition(" ")[0] for sign in name if sign.isalpha()}


def _lists_several(name: str) -> bool:
    """True for "Anna und Ben", and since nobody can tell, for "Müller, Anna" too."""
    parts = SEVERAL.sub(",", name).split(",")
    return sum(is_wordy(name_in(part)) for part in parts) > 1


def doubts(signed: list[str], clue: str) -> list[str]:
    """Remarks on the names in the name fields and the one that the path gives."""
    names = [*signed, clue] if clue else signed
    listed = [name for name in signed if _lists_several(name) and name_key(name) != name_key(clue)]
    if differ(signed) or listed:
        remark = _("This work seems to bear several names: {names}. It has only one row.")
        return [remark.format(names="; ".join(signed))]
    if any(_contradict(*pair) for pair in combinations(names, 2)):
        remark = _("Whose work is this? It goes by these names: {names}.")
        return [remark.format(names="; ".join(names))]
    return []
