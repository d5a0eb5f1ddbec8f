"""`lifelab assign` and `lifelab grade` in a terminal."""

import argparse
import asyncio
import textwrap
from itertools import groupby
from pathlib import Path

from tqdm import tqdm

from lifelab.classroom.assign import catalogue
from lifelab.classroom.assign.assignment import Assignment, Item, read_assignment
from lifelab.classroom.assign.lesson_pages import write_lesson_pages
from lifelab.classroom.assign.previews import preview_text
from lifelab.classroom.assign.scale import SCALES
from lifelab.classroom.assign.worksheets import create_assignment, update_assignment
from lifelab.classroom.files import Written
from lifelab.errors import LifeError
from lifelab.language import _, current_language, switch_language
from lifelab.text import one_line


def assign(args: argparse.Namespace) -> None:
    if args.update:
        switch_language(read_assignment(args.update).language)
        _tell(update_assignment(args.update))
    elif args.out and args.pages:
        _tell(write_lesson_pages(current_language(), args.out))
    elif args.out:
        items = catalogue.with_points(_chosen(args), args.points)
        title = one_line(args.title, 200) or _("Worksheet: Game of Life")
        assignment = Assignment(
            current_language(),
            title,
            items,
            args.hints,
            skeletons=args.skeletons,
            follow_through=args.follow_through,
            test=args.test,
            scale=SCALES.get(args.marks, ()),
        )
        _tell(create_assignment(assignment, args.out))
    else:
        _list(_chosen(args), args.preview)


def grade(args: argparse.Namespace) -> None:
    from lifelab.classroom.collect.assignment_file import unpacked  # `assign` needs none of it

    with unpacked(args.assignment) as place:
        _grade(place, args)


def _grade(place: Path, args: argparse.Namespace) -> None:
    from lifelab.classroom.grading import grade_folder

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
        written = asyncio.run(grade_folder(*places, progress=progress, jobs=args.jobs))
    finally:
        for bar in bars:
            bar.close()
    _tell(written)


def _chosen(args: argparse.Namespace) -> list[Item]:
    filters = (args.lesson, args.kind, args.difficulty, args.core)
    from_course = args.lesson or not (args.exercise or args.out)
    items = catalogue.course_items(*filters) if from_course else []
    return items + [catalogue.named_item(name) for name in args.exercise]


def _list(items: list[Item], preview: bool) -> None:
    if not items:
        print(_("No exercise fits this choice."))
    for lesson, group in groupby(items, lambda item: None if item.file else item.exercise.lesson):
        print(catalogue.lesson_name(lesson))
        for item in group:
            kind, stars, core = catalogue.traits(item.exercise)
            print(f"  {item.id:<24} {kind:<13} {stars} {core:<12} {item.exercise.title}")
            if preview:
                print(textwrap.indent(f"\n{preview_text(item.exercise)}\n", " " * 6))


def _tell(written: Written) -> None:
    if written.warning:
        print(written.warning)
    for note in written.notes:
        print(note)
    for path, purpose in written.files.items():
        print(f"  {path} – {purpose}")
