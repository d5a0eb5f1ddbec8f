"""`lifelab assign`, `grade` and `site` in a terminal."""

import argparse
import asyncio
import sys
import textwrap
from functools import partial
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory

from tqdm import tqdm

from lifelab.classroom.assign import catalogue
from lifelab.classroom.assign.assignment import Assignment, Item, new_seed, read_assignment
from lifelab.classroom.assign.effort import fitting, usual_points
from lifelab.classroom.assign.lesson_pages import write_lesson_pages
from lifelab.classroom.assign.previews import preview_text
from lifelab.classroom.assign.scale import SCALES, USUAL_SCALES
from lifelab.classroom.assign.twins import fresh
from lifelab.classroom.assign.worksheets import create_assignment, update_assignment
from lifelab.classroom.files import Written
from lifelab.errors import LifeError
from lifelab.language import COURSE, _, current_language, switch_language
from lifelab.text import one_line


def assign(args: argparse.Namespace) -> None:
    if args.out and current_language() not in COURSE:
        raise LifeError(_("Choose the worksheet's language with --lang de or --lang ru."))
    if args.update:
        switch_language(read_assignment(args.update).language)
        _tell(update_assignment(args.update))
    elif args.out and args.pages:
        _tell(write_lesson_pages(current_language(), args.out))
    elif args.out:
        seed, is_helped = new_seed(), args.skeletons or args.shuffled
        usual = partial(usual_points, test=args.test, is_helped=is_helped)
        assignment = Assignment(
            current_language(),
            one_line(args.title, 200) or _("Worksheet: Game of Life"),
            catalogue.with_points(_chosen(args, seed), args.points, usual),
            args.hints,
            seed,
            skeletons=args.skeletons,
            shuffled=args.shuffled,
            follow_through=args.follow_through,
            test=args.test,
            scale=SCALES.get(args.marks, USUAL_SCALES[current_language()] if args.test else ()),
        )
        _tell(create_assignment(assignment, args.out))
    else:
        _list(_chosen(args, new_seed()), args.preview)


def grade(args: argparse.Namespace) -> None:
    # Under nbformat, jsonschema would spend over a second on a grammar that nothing here uses.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    from lifelab.classroom.collect.assignment_file import ENDING, unpack

    with TemporaryDirectory() as scratch:
        if is_packed := args.assignment.suffix == ENDING:
            unpack(args.assignment, Path(scratch))
        _grade(Path(scratch) if is_packed else args.assignment, args)


def site(args: argparse.Namespace) -> None:
    from lifelab.app.site import build_site

    build_site(args.out, args.worksheet, args.lessons)
    if args.out.expanduser().is_dir():
        message = _("The site is ready. Upload everything in {folder} to a web space with HTTPS.")
    else:
        message = _("The site is ready. Upload {folder} to a web space with HTTPS, and unpack it.")
    print(message.format(folder=args.out))


def _grade(place: Path, args: argparse.Namespace) -> None:
    from lifelab.classroom.grading import grade_class

    switch_language(read_assignment(place).language)
    if args.jobs is not None and args.jobs < 1:
        raise LifeError(_("--jobs has to be 1 or more."))
    bars: list[tqdm] = []  # made at the first step, so that a refusal comes without one

    def progress(done: int, total: int) -> None:
        if not bars:
            bars.append(tqdm(total=total, bar_format="{l_bar}{bar}| {n}/{total} [{remaining}]"))
        bars[0].update(done - bars[0].n)

    try:
        places = (place, args.handins, args.out, args.moodle)
        written = asyncio.run(grade_class(*places, progress=progress, jobs=args.jobs)).write()
    finally:
        for bar in bars:
            bar.close()
    _tell(written)


def _chosen(args: argparse.Namespace, seed: int) -> list[Item]:
    filters = (args.lesson, args.kind, args.difficulty, args.core, args.fresh)
    from_course = args.lesson or not (args.exercise or args.out)
    items = catalogue.course_items(*filters) if from_course else []
    named = [catalogue.named_item(name) for name in args.exercise]
    if args.test:
        items = fitting(named, items, args.skeletons or args.shuffled)
    elif args.out and not args.kind:  # a teacher who has not asked for it has nothing to mark
        items = [item for item in items if item.exercise.kind != "free"]
    return [fresh(item, seed) if args.fresh else item for item in items + named]


def _list(items: list[Item], preview: bool) -> None:
    if not items:
        print(_("No exercise fits this choice."))
    for lesson, group in groupby(items, lambda item: None if item.file else item.exercise.lesson):
        print(catalogue.lesson_name(lesson))
        for item in group:
            kind, stars, core = catalogue.traits(item.exercise)
            print(f"  {item.id:<24} {kind:<16} {stars} {core:<12} {item.exercise.title}")
            if preview:
                print(textwrap.indent(f"\n{preview_text(item.exercise)}\n", " " * 6))


def _tell(written: Written) -> None:
    for note in filter(None, [written.warning, *written.notes]):
        print(note)
    for path, purpose in written.files.items():
        print(f"  {path} – {purpose}")
