"""The `lifelab` command."""

import argparse
import sys
from pathlib import Path

from lifelab.errors import LifeError


def main(arguments: list[str] | None = None) -> int:
    from lifelab.language import set_language
    from lifelab.launch import start

    arguments = sys.argv[1:] if arguments is None else arguments
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    parser = argparse.ArgumentParser()
    parser.add_argument("command", nargs="?")
    parser.add_argument("--lang", default="de")
    parser.add_argument("--dir", type=Path, default=Path("~/lifelab-notebooks"))
    args = parser.parse_args(arguments[:cut])
    set_language(args.lang)
    try:
        start(args.dir, args.lang, arguments[cut + 1 :])
    except LifeError as error:
        print(error, file=sys.stderr)
        return 1
    return 0
