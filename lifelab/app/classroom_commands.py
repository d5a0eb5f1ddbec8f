"""The `assign` and `grade` commands. Their work is imported only when one of them runs."""

import argparse
from pathlib import Path

from lifelab.classroom.assign.scale import SCALES
from lifelab.errors import LifeError
from lifelab.exercises.kinds import KINDS
from lifelab.language import COURSE, _, current_language


def define_assign(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--lang", choices=COURSE, help=_("language of the worksheet"))
    add("--lesson", type=int, action="append", default=[], metavar="N",
        help=_("take the exercises of this lesson; may be repeated"))  # fmt: skip
    add("--exercise", action="append", default=[], metavar="ID",
        help=_("take this exercise, or your own from a .toml file; may be repeated"))  # fmt: skip
    add("--kind", choices=KINDS, action="append", default=[],
        help=_("from the lessons, only exercises of this kind"))  # fmt: skip
    add("--difficulty", type=int, choices=(1, 2, 3), action="append", default=[],
        help=_("from the lessons, only exercises of this difficulty"))  # fmt: skip
    add("--core", action="store_true", help=_("from the lessons, only core exercises"))
    add("--fresh", action="store_true", help=_("draw new tasks that are not in the lessons"))
    add("--title", default="", help=_("heading of the worksheet"))
    add("--points", action="append", default=[], metavar="[ID=]N",
        help=_("points for each exercise, or for one (default: by effort)"))  # fmt: skip
    add("--hints", action=argparse.BooleanOptionalAction, default=True,
        help=_("whether pupils can open hints (default: yes)"))  # fmt: skip
    add("--skeletons", action="store_true", help=_("start from code with gaps, where there is any"))
    add("--shuffled", action="store_true", help=_("on paper, give shuffled lines to put in order"))
    add("--follow-through", action=argparse.BooleanOptionalAction, default=True,
        help=_("whether a right function may call a wrong answer (default: yes)"))  # fmt: skip
    add("--test", action="store_true",
        help=_("also print a test for groups A and B, with twins of the tasks"))  # fmt: skip
    add("--marks", choices=SCALES, help=_("turn points into marks on this scale"))
    add("--pages", action="store_true",
        help=_("in place of a worksheet, write a page to print for each lesson"))  # fmt: skip
    action = parser.add_mutually_exclusive_group(required=True).add_argument
    action("--out", type=Path, metavar="DIR", help=_("folder for the new assignment"))
    action("--list", action="store_true", help=_("only list the exercises"))
    action("--preview", action="store_true", help=_("only show tasks and solutions"))
    action("--update", type=Path, metavar="DIR",
           help=_("write the worksheet again after editing DIR/assignment.toml"))  # fmt: skip
    parser.set_defaults(run=_assign)


def define_grade(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", type=Path, metavar="DIR",
        help=_("the assignment's folder, or its saved file"))  # fmt: skip
    add("handins", type=Path, nargs="+", metavar="HANDINS",
        help=_("a folder, a ZIP file or single notebooks"))  # fmt: skip
    add("--out", type=Path, required=True, metavar="RESULTS", help=_("folder for the results"))
    add("--moodle", type=Path, metavar="CSV", help=_("Moodle's grading worksheet, to be filled in"))
    add("--jobs", type=int, metavar="N",
        help=_("notebooks to run at once (default: one for each core)"))  # fmt: skip
    add("--lang", choices=COURSE,
        help=_("language of the messages until assignment.toml is read"))  # fmt: skip
    parser.set_defaults(run=_grade)


def _assign(args: argparse.Namespace) -> None:
    from lifelab.app import console

    if args.out and current_language() not in COURSE:
        raise LifeError(_("Choose the worksheet's language with --lang de or --lang ru."))
    console.assign(args)


def _grade(args: argparse.Namespace) -> None:
    from lifelab.app import console

    console.grade(args)
