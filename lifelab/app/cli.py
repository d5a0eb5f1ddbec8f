"""The `lifelab` command."""

import argparse
import io
import sys
from functools import partial
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path

from lifelab.app.classroom_commands import define_assign, define_grade
from lifelab.app.lab_settings import DEFAULT_LANGUAGE
from lifelab.app.launch import start
from lifelab.app.system_language import system_language
from lifelab.errors import LifeError
from lifelab.language import COURSE, N_, _, current_language, switch_language

DEFAULT_FOLDER = "~/lifelab-notebooks"
INTERRUPTED = 130

# argparse's own words, listed here so that our catalogues translate them.
ARGPARSE_MESSAGES = (
    N_("usage: "),
    N_("options"),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("one of the arguments %s is required"),
    N_("not allowed with argument %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
)


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe may have no Cyrillic
    args = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        args.run(args)
    except LifeError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(_("Cancelled with Ctrl+C."), file=sys.stderr)
        return INTERRUPTED
    return 0


def _parse(arguments: list[str]) -> argparse.Namespace:
    """Two passes, since the language has to be known before the help and the errors are worded."""
    ours = list(takewhile(lambda argument: argument != "--", arguments))
    first = argparse.ArgumentParser(add_help=False)
    first.add_argument("command", nargs="?")
    first.add_argument("--lang", nargs="?")
    first.add_argument("--dir", nargs="?")  # so that its value is not taken for the command
    asked, _others = first.parse_known_args(ours)
    switch_language(asked.lang if asked.lang in COURSE else system_language())
    args = _parser().parse_args(ours if asked.command in (None, "start") else arguments)
    args.jupyter_args = arguments[len(ours) + 1 :]
    return args


def _parser() -> argparse.ArgumentParser:
    vars(argparse)["_"] = _  # Python ships no translations of argparse
    parser = argparse.ArgumentParser(
        prog="lifelab", description=_("Learn programming with Conway's Game of Life.")
    )
    parser.add_argument(
        "--version", action="version", version=version("lifelab"), help=_("show the version")
    )
    _define_start(parser)  # the default command
    parser.set_defaults(dir=Path(DEFAULT_FOLDER), hub=False, lessons=None)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, define, summary in (
        ("start", _define_start, _("open the course in JupyterLab (the default)")),
        ("assign", define_assign, _("make a worksheet from exercises")),
        ("grade", define_grade, _("grade the hand-ins of a class")),
        ("site", _define_site, _("build the course as a static web site")),
    ):
        define(commands.add_parser(name, help=summary))
    return parser


def _define_start(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _("Arguments after -- go to JupyterLab, as in: lifelab start -- --port 9000")
    # Without defaults, which would overwrite an option given before the command's name.
    add = partial(parser.add_argument, default=argparse.SUPPRESS)
    folder = _("working folder for the notebooks (default: {folder})")
    add(
        "--lang",
        choices=COURSE,
        help=_("language of the course (default: Russian on a Russian system, otherwise German)"),
    )
    add("--dir", type=Path, help=folder.format(folder=DEFAULT_FOLDER))
    add("--lessons", type=Path, metavar="DIR", help=_("folder with your own choice of lessons"))
    add("--hub", action="store_true", help=_("run as a JupyterHub user's server"))
    parser.set_defaults(run=_start)


def _start(args: argparse.Namespace) -> None:
    language = current_language() if current_language() in COURSE else DEFAULT_LANGUAGE
    start(args.dir, language, args.jupyter_args, args.hub, args.lessons)


def _define_site(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help=_("folder for the site, or a name ending in .zip"),
    )
    add(
        "--worksheet",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help=_("add a notebook, or an assignment folder's worksheet; may be repeated"),
    )
    add("--lessons", type=Path, metavar="DIR", help=_("folder with your own choice of lessons"))
    add("--lang", choices=COURSE, help=_("language of this command's messages"))
    parser.set_defaults(run=_site)


def _site(args: argparse.Namespace) -> None:
    from lifelab.app.site import build_site

    build_site(args.out, args.worksheet, args.lessons)
    if args.out.expanduser().is_dir():
        message = _("The site is ready. Upload everything in {folder} to a web space with HTTPS.")
    else:
        message = _("The site is ready. Upload {folder} to a web space with HTTPS, and unpack it.")
    print(message.format(folder=args.out))
