"""Grades a class: from an assignment and its hand-ins to the results folder."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from lifelab.classroom.assign.assignment import Assignment, read_assignment, read_scale
from lifelab.classroom.assign.worksheets import WORKSHEET
from lifelab.classroom.collect.archives import files_of
from lifelab.classroom.collect.documents import Document, read_documents
from lifelab.classroom.collect.handins import HandIn, find_handins, settled
from lifelab.classroom.collect.notebook import Notebook
from lifelab.classroom.files import Written, prepare_folder
from lifelab.classroom.report.corrections import Correction, by_handin, read_corrections
from lifelab.classroom.report.folder import write_reports
from lifelab.classroom.report.moodle_sheet import Sheet, read_sheet
from lifelab.classroom.report.pupils import Pupil, Scores, pupil_of, trace
from lifelab.classroom.report.results import ClassResults
from lifelab.classroom.run.pool import judge_all
from lifelab.classroom.run.runner import Limits
from lifelab.errors import LifeError
from lifelab.language import _, speaking


@dataclass(repr=False)  # asyncio.run would spell out the whole class, in hundreds of megabytes
class GradedClass:
    """What the code earned. The teacher's word is added to it without running anything again."""

    assignment: Assignment
    place: Path  # its file, or its folder
    documents: list[Document]
    handins: list[HandIn]
    judged: Mapping[Document, Scores | None]
    blank: Scores
    sheet: Sheet | None
    out: Path
    results: ClassResults = field(init=False)

    def __post_init__(self) -> None:
        self.folder = _folder_of(self.place)
        self._files = {each: trace(own, each) for own in self.handins for each in own.shown}
        self.update()

    def update(self) -> None:
        """Takes up the scale, names and corrections as they are saved now."""
        assignment = replace(self.assignment, scale=read_scale(self.place))
        saved = read_corrections(self.folder)
        names = by_handin((each for each in saved if each.owner), tuple(self._files.values()))
        owners = {each: names[at][-1].owner for at, each in enumerate(self._files) if at in names}
        with speaking(assignment.language):
            pupils = []
            for handin in settled(self.handins, owners):
                members = self.sheet.members(handin.moodle_name) if self.sheet else []
                pupils.append(pupil_of(handin, members, self.judged, self.blank, assignment))
            self.results = ClassResults(assignment, pupils, self.documents)
            migrated = list(self.results.migrated(saved))
            self.results.apply([*saved, *migrated])
        for correction in migrated:
            with suppress(LifeError):  # a folder that is read-only is migrated anew each time
                correction.save(self.folder)

    def write(self) -> Written:
        with speaking(self.assignment.language):
            return write_reports(self.results, self.sheet, self.out)

    def correct(self, pupil: Pupil, key: str, points: float | None, comment: str) -> None:
        new = replace(self.results.correction_for(pupil, key), points=points, comment=comment)
        pupil.corrections[key] = new.after(pupil.corrections.get(key, new)).save(self.folder)

    def give(self, corrections: Sequence[Correction], pupil: Pupil) -> None:
        """Corrections that matched nobody. What the pupil has already, stays."""
        for each in (each for each in corrections if each.exercise in pupil.scores):
            own = pupil.corrections.get(each.exercise, each)
            new = self.results.correction_for(pupil, each.exercise).after(each, own)
            replace(new, points=own.points, comment=own.comment).save(self.folder)

    def settle(self, document: Document, name: str) -> None:
        """Says whose a notebook is."""
        owner = Correction(self._files[document], tuple(self._files.values()), owner=name)
        owner.after().save(self.folder)


async def grade_class(
    place: Path,
    sources: Sequence[Path],
    out: Path,
    moodle: Path | None = None,
    *,
    progress: Callable[[int, int], None] = lambda done, total: None,
    jobs: int | None = None,
    limits: Limits | None = None,
) -> GradedClass:
    """Grades the hand-ins for the assignment at `place`."""
    assignment, folder = read_assignment(place), _folder_of(place)
    sheet = read_sheet(moodle, assignment.language) if moodle else None
    read_corrections(folder)  # damaged ones are refused before the long work
    if any(source.resolve().is_relative_to(out.resolve()) for source in sources):
        raise LifeError(_("The results need a folder of their own, without the hand-ins in it."))
    with speaking(assignment.language):
        with ExitStack() as stack:
            files = files_of(sources, stack, skip={out.resolve(), (folder / WORKSHEET).resolve()})
            documents = read_documents(files, assignment)
        if not (handins := find_handins(documents)):
            raise LifeError(_("There are no hand-ins in {folder}.").format(folder=sources[0]))
        prepare_folder(out)
        work = {
            each: (handin.notebook(each), each.items)
            for handin in handins
            for each in handin.documents
            if each.items
        }
        scores = await judge_all(assignment, list(work.values()), progress, jobs, limits)
        (blank,) = await judge_all(assignment, [(Notebook([]), assignment.items)])
    judged = dict(zip(work, scores, strict=True))
    return GradedClass(assignment, place, documents, handins, judged, blank or {}, sheet, out)


def _folder_of(place: Path) -> Path:
    return place.parent if place.is_file() else place
