"""The `lifelab` command."""

import argparse
import io
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

from lifelab.app import classroom_commands as classroom
from lifelab.app.launch import start
from lifelab.app.system_language import system_language
from lifelab.errors import LifeError
from lifelab.language import COURSE_LANGUAGES, N_, _, current_language, switch_language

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
    arguments = sys.argv[1:] if arguments is None else arguments
    switch_language(_asked_language(arguments) or system_language())
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe may have no Cyrillic
    args = parse(arguments)
    try:
        return args.run(args)
    except LifeError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(_("Cancelled with Ctrl+C."), file=sys.stderr)
        return INTERRUPTED


def parse(arguments: list[str]) -> argparse.Namespace:
    """Without a command it is `start`, which hands whatever follows `--` to JupyterLab."""
    if not arguments or (
        arguments[0].startswith("-") and arguments[0] not in ("-h", "--help", "--version")
    ):
        arguments = ["start", *arguments]
    cut = arguments.index("--") if arguments[0] == "start" and "--" in arguments else len(arguments)
    args = _parser().parse_args(arguments[:cut])
    args.jupyter_args = arguments[cut + 1 :]
    return args


def _asked_language(arguments: list[str]) -> str | None:
    """The value of --lang, which has to be known before the help is worded."""
    words = [word for argument in arguments for word in argument.split("=", 1)]
    asked = words[words.index("--lang") + 1 :][:1] if "--lang" in words else []
    return next((word for word in asked if word in COURSE_LANGUAGES), None)


def _parser() -> argparse.ArgumentParser:
    vars(argparse)["_"] = _  # Python ships no translations of argparse
    parser = argparse.ArgumentParser(
        prog="lifelab", description=_("Learn programming with Conway's Game of Life.")
    )
    parser.add_argument(
        "--version", action="version", version=version("lifelab"), help=_("show the version")
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    _add_start(commands)
    classroom.add_commands(commands)
    _add_site(commands)
    return parser


def _add_start(commands: Any) -> None:
    parser = commands.add_parser(
        "start",
        help=_("open the course in JupyterLab (the default)"),
        epilog=_("Arguments after -- go to JupyterLab, as in: lifelab start -- --port 9000"),
    )
    parser.add_argument(
        "--lang",
        choices=COURSE_LANGUAGES,
        help=_("language of the course (default: Russian on a Russian system, otherwise German)"),
    )
    parser.add_argument(
        "--dir",
        type=Path,
        default=DEFAULT_FOLDER,
        help=_("working folder for the notebooks (default: {folder})").format(
            folder=DEFAULT_FOLDER
        ),
    )
    parser.add_argument("--hub", action="store_true", help=_("run as a JupyterHub user's server"))
    parser.set_defaults(run=_start)


def _start(args: argparse.Namespace) -> int:
    language = "ru" if current_language() == "ru" else "de"
    start(args.dir, language, args.jupyter_args, hub=args.hub)
    return 0


def _add_site(commands: Any) -> None:
    parser = commands.add_parser("site", help=_("build the course as a static web site"))
    parser.add_argument(
        "--out", type=Path, required=True, metavar="DIR", help=_("folder for the site")
    )
    parser.add_argument(
        "--worksheet",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help=_("add a notebook, or an assignment folder's worksheet; may be repeated"),
    )
    parser.add_argument(
        "--lang", choices=COURSE_LANGUAGES, help=_("language of this command's messages")
    )
    parser.set_defaults(run=_site)


def _site(args: argparse.Namespace) -> int:
    from lifelab.app.site import build_site

    build_site(args.out, args.worksheet)
    message = _("The site is ready. Upload everything in {folder} to a web space with HTTPS.")
    print(message.format(folder=args.out))
    return 0
