"""Which files are hand-ins, and whose."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lifelab.classroom.assign.catalogue import course_notebooks
from lifelab.classroom.collect.archives import File

MOODLE_NAME = re.compile(r"(?P<name>.*?)_(?P<id>\d{1,18})_assignsubmission_")
NOTEBOOK = re.compile(r"\.ipynb(\.json|\.txt)?$", re.I)
MEANT_AS_WORK = re.compile(r"\.(pdf|html?|py|docx?|odt|png|jpe?g|zip|rar|7z|lnk|url)$", re.I)
STOCK_WORDS = re.compile(
    r"(?<![^\W\d_])(worksheet|untitled|unbenannt|без названия|copy|kopie|копия)(?![^\W\d_])\d*"
    r"|\(\d+\)",
    re.I,
)
MAX_NOTEBOOKS_OF_A_PUPIL = 3  # a folder with more is a class


@dataclass(frozen=True)
class HandIn:
    file: File
    name: str  # as far as the path tells
    path: str  # as the teacher sees it
    moodle_id: str | None = None


def find_handins(files: Sequence[File]) -> tuple[list[HandIn], list[File]]:
    """Every notebook, and one file of each pupil who has none; then the files left over."""
    notebooks = [file for file in files if _is_notebook(file)]
    lessons = course_notebooks()  # a pupil may hand in a whole working folder
    shared = _shared_folders([f for f in notebooks if f.parts[-1] not in lessons] or files)
    one_source = len({file.parts[0] for file in files}) == 1  # then its name tells nothing
    by_owner = defaultdict(list)
    for file in files:
        handin = _handin(file, shared, file.parts[1:] if one_source else file.parts)
        by_owner[handin.moodle_id or handin.name].append(handin)
    handins, others = [], []
    for group in by_owner.values():
        chosen = [handin for handin in group if _is_notebook(handin.file)]
        chosen = chosen or [handin for handin in group if _is_work(handin, shared)][:1]
        handins += chosen
        others += [handin.file for handin in group if handin not in chosen]
    return handins, others


def _shared_folders(notebooks: Sequence[File]) -> set[tuple[str, ...]]:
    """The folders that are no single pupil's: the outermost, wrappers around all, and classes."""
    below = Counter(file.parts[:end] for file in notebooks for end in range(1, len(file.parts)))
    named = Counter(file.parts[:-1] for file in notebooks if _stem(file))
    return {
        folder
        for folder, count in below.items()
        if len(folder) == 1 or count > MAX_NOTEBOOKS_OF_A_PUPIL or count == len(notebooks) > 1
        if named[folder] or any(other[:-1] == folder for other in below)
    }


def _handin(file: File, shared: set[tuple[str, ...]], telling: tuple[str, ...]) -> HandIn:
    path = "/".join(telling)
    for part in file.parts:
        if moodle := MOODLE_NAME.match(part):
            return HandIn(file, moodle["name"].strip() or moodle["id"], path, moodle["id"])
    last_resort = telling[-2] if len(telling) > 1 else NOTEBOOK.sub("", file.parts[-1])
    return HandIn(file, _own_folder(file, shared) or _stem(file) or last_resort, path)


def _own_folder(file: File, shared: set[tuple[str, ...]]) -> str:
    ends = range(2, len(file.parts))
    return next((file.parts[end - 1] for end in ends if file.parts[:end] not in shared), "")


def _stem(file: File) -> str:
    """What a pupil added to the file's name: "Anna" for `worksheet_Anna (1).ipynb`."""
    stem = NOTEBOOK.sub(".ipynb", file.parts[-1]).rsplit(".", 1)[0]
    return STOCK_WORDS.sub("", stem).strip(" _-—")


def _is_notebook(file: File) -> bool:
    return bool(NOTEBOOK.search(file.parts[-1]))


def _is_work(handin: HandIn, shared: set[tuple[str, ...]]) -> bool:
    """Whether a file that is no notebook still stands for a pupil who handed something in."""
    name = handin.file.parts[-1]
    owned = handin.moodle_id or _own_folder(handin.file, shared)
    return bool(owned or MEANT_AS_WORK.search(name) or "." not in name)
