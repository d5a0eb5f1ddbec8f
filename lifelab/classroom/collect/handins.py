"""Whose each file is: by the pupil's folder, then the name field, then the file's name.

What stays unclear gets a remark, and the teacher settles it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from lifelab.classroom.assign.catalogue import course_notebooks
from lifelab.classroom.collect import names
from lifelab.classroom.collect.documents import Document, complement_each_other, importers
from lifelab.classroom.collect.notebook import Notebook
from lifelab.language import COURSE, _

Value = TypeVar("Value")
Key = TypeVar("Key")

# Moodle's default group has no number, and with blind marking everybody is "Participant".
MOODLE_FOLDER = re.compile(r"(?P<name>.*?)(_(?P<id>\d{1,18}))?_assignsubmission_")
BLIND_NAME = re.compile(r"participant|teilnehmer\W?(in)?|участник", re.I)
ILIAS_FOLDER = re.compile(r"(?P<last>[^_\d]+)_(?P<first>[^_\d]+)_.+_\d+")
MEANT_AS_WORK = re.compile(rf"\.({names.WORK_ENDINGS})$|^[^.]*$", re.I)
SAVED_WORK = "lifelab-work.json"  # in the file in which a pupil saves all their work
MAX_MODULES = 50


@dataclass(eq=False)
class HandIn:
    """All files of one pupil, or of one of Moodle's groups."""

    name: str
    documents: list[Document]
    remarks: list[str] = field(default_factory=list)  # on whose it is
    moodle_name: str | None = None  # as Moodle wrote it in the folder's name
    moodle_id: str | None = None  # a participant's or a group's
    is_named: bool = True  # False if a file's path stands in for the name
    settled: Collection[Document] = ()  # those of the class that the teacher has named

    @property
    def counting(self) -> list[Document]:
        """The notebooks to grade. Another assignment's counts only for want of the right one."""
        answering = [each for each in self.documents if each.items]
        return [each for each in answering if not each.is_foreign] or answering

    @property
    def shown(self) -> list[Document]:
        """Those that count, or else the file that says best why none does."""
        likeliest = min(self.documents, key=lambda each: (not each.is_work, bool(each.notebook)))
        return self.counting or [likeliest]

    @property
    def is_saved_work(self) -> bool:
        return any(each.parts[-1] == SAVED_WORK for each in self.documents)

    def notebook(self, document: Document) -> Notebook:
        """With the pupil's own .py files that lie beside it."""
        assert document.notebook
        beside = (each for each in self.documents if each.folder == document.folder)
        modules = [(each.parts[-1], each.module) for each in beside if each.module is not None]
        return replace(document.notebook, modules=dict(modules[:MAX_MODULES]))


def find_handins(documents: Sequence[Document]) -> list[HandIn]:
    by_moodle = grouped(documents, _moodle_folder)
    by_platform = grouped(by_moodle.pop(None, []), _ilias_or_teams_folder)
    others = by_platform.pop(None, [])
    return [
        *(_of_moodle(*folder, own) for folder, own in by_moodle.items() if folder),
        *(_of_folder(folder[-1], own) for folder, own in by_platform.items() if folder),
        *(_in_folder(others, 0, holds_all=True) if others else ()),
    ]


def settled(handins: Sequence[HandIn], owners: Mapping[Document, str]) -> list[HandIn]:
    """With the names that the teacher gave to notebooks. Each joins the one hand-in of its name."""
    staying = [each for each in handins if each.moodle_id or set(each.shown) - owners.keys()]
    by_name = grouped(staying, lambda each: names.name_key(each.name))
    found: dict[HandIn | str, HandIn] = {}
    for handin in handins:
        shown = handin.shown
        for document in handin.documents:
            name = owners.get(document if document in shown else shown[0])
            bearers = by_name.get(names.name_key(name or ""), [])
            if name is None or handin in bearers:
                bearers = [handin]
            key = bearers[0] if len(bearers) == 1 else names.name_key(name or "")
            model = key if isinstance(key, HandIn) else HandIn(name or "", [])
            new = replace(model, documents=[], settled=owners)
            found.setdefault(key, new).documents.append(document)
    return list(found.values())


def _moodle_folder(document: Document) -> tuple[str, str | None] | None:
    found = next(filter(None, map(MOODLE_FOLDER.match, document.parts)), None)
    return (found["name"].strip(), found["id"]) if found else None


def _of_moodle(name: str, number: str | None, documents: list[Document]) -> HandIn:
    if BLIND_NAME.fullmatch(name) or not name:
        return HandIn(f"{name} {number or ''}".strip(), documents, [], name, number)
    return HandIn(name, documents, names.doubts(_signed(documents), name), name, number)


def _ilias_or_teams_folder(document: Document) -> tuple[str, ...] | None:
    """Its path, and then the pupil's name."""
    for end, name in enumerate(document.folder[1:], start=2):
        folder, found = document.folder[:end], ILIAS_FOLDER.fullmatch(name)
        if found and names.name_in(found["first"]) and names.name_in(found["last"]):
            return *folder, f"{found['first']} {found['last']}"
        if folder[-2:-1] == ("Submitted files",):
            return *folder, name
    return None


def _in_folder(documents: list[Document], depth: int, holds_all: bool) -> Iterator[HandIn]:
    """The hand-ins in the folder that is part number `depth` of the documents' paths."""
    if _is_one_pupils(documents, depth, holds_all):
        yield _of_folder(_folder_name(documents[0].parts[depth]), documents)
        return
    inner = grouped(documents, lambda each: each.folder[depth + 1 : depth + 2])
    loose = list(_side_by_side(inner.pop((), [])))
    yield from loose
    for own in inner.values():
        yield from _in_folder(own, depth + 1, holds_all and len(inner) == 1 and not loose)


def _is_one_pupils(documents: list[Document], depth: int, holds_all: bool) -> bool:
    """A folder with a name is, unless it holds several pupils' folders or signatures.

    One that holds everything may be called anything, so there all names inside count.
    """
    name, signed = _folder_name(documents[0].parts[depth]), _signed(documents)
    if any(each.parts[depth + 1 :] == (SAVED_WORK,) for each in documents):
        return True
    if not name or (len(signed) <= 2 and any(names.may_be_one(name, each) for each in signed)):
        return bool(name)
    work = [each for each in documents if each.items or (holds_all and each.module is None)]
    paths = [list(filter(_folder_name, each.folder[depth + 1 :])) for each in work]
    folders = {path[0] for path in paths if path}
    if len(folders) > 1 or names.differ(signed):
        return False
    inside = folders | {each.name for each in work if _stands_for_a_pupil(each)} - {""}
    is_alone = not (inside or signed) if depth == 0 else len(inside) <= 1
    return not holds_all or (is_alone and complement_each_other(work))


def _of_folder(name: str, documents: list[Document]) -> HandIn:
    """A folder such as "pc12" holds its files together, but leaves the name to them."""
    signed = _signed(documents)
    if names.is_wordy(name) or (name and not signed):
        return HandIn(name, documents, names.doubts(signed, name))
    return _by_own_name(documents)


def _side_by_side(documents: list[Document]) -> Iterator[HandIn]:
    """Loose files are joined if they bear one name. A module goes with whoever alone imports it."""
    users = importers(documents)
    files = [each for each in documents if _stands_for_a_pupil(each) and each not in users]
    titles = Counter(
        each.name for each in files
    )  # what several files are called is no pupil's name
    for own in grouped(files, _bearer).values():
        handin = _by_own_name(own + [each for each in users if users[each] <= set(own)])
        signed, clue = _signed(own), own[0].name
        if signed and clue[:1].isupper() and titles[clue] == 1:
            handin.remarks = names.doubts(signed, clue)
        yield handin


def _bearer(document: Document) -> object:
    """Equal only for files that are surely one pupil's. A browser numbers those of many."""
    signed, file = " ".join(_signed([document])), document.name
    if signed:
        return names.name_key(signed), "" if names.is_part_of(file, signed) else names.name_key(
            file
        )
    return (
        (names.name_key(file), "".join(names.DOWNLOAD_NUMBER.findall(document.path)))
        if file
        else document
    )


def _by_own_name(documents: list[Document]) -> HandIn:
    if signed := _signed(documents):
        return HandIn(max(signed, key=len), documents, names.doubts(signed, ""))
    first = HandIn("", documents).shown[0]
    if not (name := first.name):
        remark = _("No name was found, in the notebook or in the name of its file.")
        return HandIn(names.ENDINGS.sub("", first.path), documents, [remark], is_named=False)
    has_field = first.notebook and first.notebook.is_worksheet
    remark = _("The name field is empty, so the name is taken from the file's.")
    return HandIn(name, documents, [remark] if has_field else names.doubts([name], ""))


def _signed(documents: Iterable[Document]) -> list[str]:
    """The names in the name fields, each once."""
    written = (name for each in documents if each.notebook for name in each.notebook.names)
    return [same[0] for same in grouped(written, names.name_key).values()]


def _folder_name(name: str) -> str:
    return "" if name in COURSE else name if name.isdecimal() else names.name_in(name)


def _stands_for_a_pupil(document: Document) -> bool:
    name = document.parts[-1]
    is_work = document.is_work or MEANT_AS_WORK.search(name)
    return bool(document.items or (is_work and name not in course_notebooks()))


def grouped(values: Iterable[Value], key: Callable[[Value], Key]) -> dict[Key, list[Value]]:
    groups = defaultdict(list)
    for value in values:
        groups[key(value)].append(value)
    return dict(groups)
