"""The `lifelab` command. Its options stand in commands.toml."""

import argparse
import io
import sys
import tomllib
from importlib import import_module
from importlib.metadata import version
from itertools import takewhile
from pathlib import Path
from typing import Any

from lifelab.app.lab_settings import DEFAULT_LANGUAGE
from lifelab.app.launch import start
from lifelab.app.system_language import system_language
from lifelab.classroom.assign.scale import SCALES
from lifelab.errors import LifeError
from lifelab.exercises.kinds import KINDS
from lifelab.language import COURSE, _, current_language, switch_language

DEFAULT_FOLDER = "~/lifelab-notebooks"
INTERRUPTED = 130
COMMANDS = Path(__file__).with_name("commands.toml")
NAMED: dict[str, Any] = {
    "<int>": int,
    "<path>": Path,
    "<none>": argparse.SUPPRESS,
    "<on or off>": argparse.BooleanOptionalAction,
    "<languages>": COURSE,
    "<kinds>": KINDS,
    "<scales>": SCALES,
}


def main(arguments: list[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a Windows pipe may have no Cyrillic
    args = _parse(sys.argv[1:] if arguments is None else arguments)
    try:
        if args.command == "start":
            language = current_language() if current_language() in COURSE else DEFAULT_LANGUAGE
            start(args.dir, language, args.jupyter_args, args.hub, args.lessons)
        else:  # imported late, so that pupils do not wait for the teacher's part
            getattr(import_module("lifelab.app.console"), args.command)(args)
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
    commands = tomllib.loads(COMMANDS.read_text(encoding="utf-8"))["command"]
    _define(parser, commands["start"])
    subparsers = parser.add_subparsers(metavar="COMMAND", dest="command")
    for name, command in commands.items():
        _define(subparsers.add_parser(name, help=_(command["help"])), command)
    parser.set_defaults(command="start", dir=Path(DEFAULT_FOLDER), hub=False, lessons=None)
    return parser


def _define(parser: argparse.ArgumentParser, command: dict[str, Any]) -> None:
    parser.epilog = _(command["epilog"]) if "epilog" in command else None
    for group in filter(command.get, ("options", "one_of")):
        owner = parser.add_mutually_exclusive_group(required=True) if group == "one_of" else parser
        for flag, option in command[group].items():
            keywords = {key: NAMED.get(str(value), value) for key, value in option.items()}
            keywords["help"] = _(option["help"]).format(folder=DEFAULT_FOLDER)
            owner.add_argument(flag, **keywords)
