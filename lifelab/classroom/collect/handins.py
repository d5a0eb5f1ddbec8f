"""Whose each file is. Where that is a guess, the hand-in says so in a remark for the teacher."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from lifelab.classroom.assign.assignment import Assignment
from lifelab.classroom.collect.archives import File
from lifelab.classroom.collect.documents import Document, complement_each_other, read_documents
from lifelab.classroom.collect.names import (
    DOWNLOAD_NUMBER,
    ENDINGS,
    WORK_ENDINGS,
    differ,
    doubts,
    is_part_of,
    is_wordy,
    may_be_one,
    name_in,
    name_key,
)
from lifelab.language import COURSE, _

Value = TypeVar("Value")
Key = TypeVar("Key")
Folder = tuple[str, ...]

# Moodle's default group has no number, and with blind marking everybody is "Participant".
MOODLE_NAME = re.compile(r"(?P<name>.*?)(_(?P<id>\d{1,18}))?_assignsubmission_")
BLIND_NAME = re.compile(r"participant|teilnehmer\W?(in)?|участник", re.I)
MEANT_AS_WORK = re.compile(rf"\.({WORK_ENDINGS})$|^[^.]*$", re.I)
SAVED_WORK = "lifelab-work.json"  # in the file in which a pupil saves all their work on the site
FEW = 3  # files, folders or names that may still be one pupil's


@dataclass
class HandIn:
    """All files of one pupil, or of one of Moodle's groups."""

    name: str
    documents: list[Document]
    remarks: list[str] = field(default_factory=list)
    moodle_name: str | None = None  # as Moodle wrote it in the folder's name
    moodle_id: str | None = None  # a participant's or a group's


def find_handins(
    files: Sequence[File], assignment: Assignment
) -> tuple[list[HandIn], list[Document]]:
    """The hand-ins, and the files that are nobody's."""
    documents = read_documents(files, assignment)
    by_moodle = _grouped(documents, _moodle_folder)
    plain = by_moodle.pop(None, [])
    handins = [_from_moodle(*folder, own) for folder, own in by_moodle.items() if folder]
    sources = {file.parts[:1] for file in files}
    handins += _Tree(plain, sources.pop() if len(sources) == 1 else ()).handins()
    owned = {document for handin in handins for document in handin.documents}
    return handins, [document for document in documents if document not in owned]


def _moodle_folder(document: Document) -> tuple[str, str | None] | None:
    found = next(filter(None, map(MOODLE_NAME.match, document.parts)), None)
    return (found["name"].strip(), found["id"]) if found else None


def _from_moodle(name: str, number: str | None, documents: list[Document]) -> HandIn:
    if BLIND_NAME.fullmatch(name) or not name:
        return HandIn(f"{name} {number or ''}".strip(), documents, [], name, number)
    return HandIn(name, documents, doubts(_signed(documents), [name]), name, number)


class _Tree:
    """Tells pupils' folders from those of classes, from the outside in."""

    def __init__(self, documents: list[Document], root: Folder) -> None:
        self._documents, self._root = documents, root
        self._work_count = sum(document.is_work for document in documents)
        by_name = _grouped(documents, _without_number)
        self._named_by_teacher = {each for own in by_name.values() if _of_many(own) for each in own}

    def handins(self) -> list[HandIn]:
        if self._is_one_pupils(self._root, self._documents):
            return [self._handin(self._documents, _folder_name(self._root))]
        return self._in_shared(self._root, self._documents)

    def _in_shared(self, folder: Folder, documents: list[Document]) -> list[HandIn]:
        by_folder = _grouped(documents, lambda each: _path(each)[:-1][: len(folder) + 1])
        files = [each for each in by_folder.pop(folder, []) if _may_stand_for_a_pupil(each)]
        handins = [self._handin(own) for own in self._by_file_name(files)]
        name = _folder_name(folder)
        if folder != self._root and len(handins) <= 2 * FEW and is_wordy(name):
            for handin in handins:  # they may be those of a pupil of that name after all
                if not (handin.remarks or _signed(handin.documents)):
                    handin.remarks = doubts([], [handin.name, name])
        in_classes = []
        for inner, own in by_folder.items():
            if self._is_one_pupils(inner, own):
                handins.append(self._handin(own, _folder_name(inner)))
            else:
                in_classes += self._in_shared(inner, own)
        return [*self._joined(handins, len(folder)), *in_classes]

    def _is_one_pupils(self, folder: Folder, documents: list[Document]) -> bool:
        name, signed = _folder_name(folder), _signed(documents)
        direct = [each for each in documents if _path(each)[:-1] == folder]
        if any(each.parts[-1] == SAVED_WORK for each in direct):
            return True
        has_lessons = any(each.is_lesson and not self._file_name(each) for each in direct)
        is_root = folder == self._root
        if (is_root or not name) and (not has_lessons or _has_downloads(direct)):
            return False
        if name and len(signed) <= 2 and any(may_be_one(name, each) for each in signed):
            return True
        work = [each for each in documents if each.is_work]
        if has_lessons:  # beside the lessons lie a pupil's own experiments, under any name
            work = [each for each in work if each.items or not each.notebook]
        if is_wordy(name) and work[1:] and not differ(signed) and complement_each_other(work):
            return True
        inside = {self._first_name(each, len(folder)) for each in work}
        names = {each for each in inside if len(each) > 1}
        others = {each for each in names if not (name and may_be_one(name, each))}
        capitalised = {each for each in others if each[0].isupper()}
        if capitalised and (is_root or not (has_lessons or is_wordy(name))):
            return False
        seems_personal = has_lessons or (is_wordy(name) and len(work) < self._work_count)
        return not differ(signed) and not differ(capitalised if seems_personal else others)

    def _first_name(self, document: Document, depth: int) -> str:
        """The outermost name in the path below a folder."""
        names = [*map(name_in, _path(document)[depth:-1]), self._file_name(document)]
        return next(filter(None, names), "")

    def _file_name(self, document: Document) -> str:
        name = name_in(document.parts[-1])
        title = name_in(document.notebook.title) if document.notebook else ""
        is_teachers = document in self._named_by_teacher or name_key(name) == name_key(title)
        return "" if is_teachers else name

    def _by_file_name(self, files: list[Document]) -> Iterator[list[Document]]:
        """Files that bear one name belong together, and so does a set of lessons that bear none."""
        for key, own in _grouped(files, lambda each: name_key(self._file_name(each))).items():
            together = own if key else [each for each in own if each.is_lesson]
            if differ(_signed(together)) or (not key and _has_downloads(together)):
                together = []
            if together:
                yield together
            yield from ([each] for each in own if each not in together)

    def _handin(self, documents: list[Document], folder_name: str = "") -> HandIn:
        signed = _signed(documents)
        work = [each for each in documents if each.is_work] or documents
        answering = [each for each in work if each.items] or work
        file_name = next(filter(None, map(self._file_name, answering)), "")
        clue = file_name if file_name[:1].isupper() else ""
        if signed:
            name = signed[0] if differ(signed) else max(signed, key=len)
            return HandIn(name, documents, doubts(signed, [folder_name or clue]))
        if folder_name:
            return HandIn(folder_name, documents, doubts([], [folder_name, clue]))
        if not file_name:
            remark = _("No name was found, in the notebook or in the name of its file.")
            return HandIn(ENDINGS.sub("", work[0].path), documents, [remark])
        remarks = doubts([], [file_name])
        if any(each.notebook and each.notebook.is_worksheet for each in work):
            remarks.append(_("The name field is empty, so the name is taken from the file's."))
        return HandIn(file_name, documents, remarks)

    def _joined(self, handins: list[HandIn], depth: int) -> Iterator[HandIn]:
        """Joins those of one name that lie side by side, unless a path names somebody else."""

        def owner(handin: HandIn) -> tuple[str, str]:
            document = handin.documents[0]
            clue = self._first_name(document, depth)
            tells = clue[:1].isupper() or len(_path(document)) > depth + 1
            is_other = tells and not is_part_of(clue, handin.name)
            return name_key(handin.name), clue if is_other else ""

        for first, *others in _grouped(handins, owner).values():
            for other in others:
                first.documents += other.documents
                first.remarks += other.remarks
            yield first


def _signed(documents: Iterable[Document]) -> list[str]:
    """The names in the name fields, each once."""
    names = (name for each in documents if each.notebook for name in each.notebook.names)
    return [same[0] for same in _grouped(names, name_key).values()]


def _has_downloads(documents: list[Document]) -> bool:
    """Whether a browser has numbered them, as it does with the files of many pupils."""
    return any(DOWNLOAD_NUMBER.search(each.parts[-1]) for each in documents if each.is_work)


def _without_number(document: Document) -> str:
    return name_key(DOWNLOAD_NUMBER.sub("", document.parts[-1]))


def _folder_name(folder: Folder) -> str:
    return name_in(folder[-1]) if folder else ""


def _of_many(namesakes: list[Document]) -> bool:
    """Whether files of one name are those of many pupils, and not the versions of one."""
    folders = {each.parts[:-1] for each in namesakes}
    return len(folders) >= FEW or len(namesakes) > 2 * FEW or differ(_signed(namesakes))


def _path(document: Document) -> Folder:
    """Without the `de` and `ru` folders of a working folder."""
    source, *rest = document.parts
    return (source, *(part for part in rest[:-1] if part not in COURSE), *rest[-1:])


def _may_stand_for_a_pupil(document: Document) -> bool:
    return document.is_work or bool(MEANT_AS_WORK.search(document.parts[-1]))


def _grouped(values: Iterable[Value], key: Callable[[Value], Key]) -> dict[Key, list[Value]]:
    groups = defaultdict(list)
    for value in values:
        groups[key(value)].append(value)
    return dict(groups)
