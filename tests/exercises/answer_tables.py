"""The tables in `answers/`: differently written answers, and mutants that change nothing."""

import tomllib
from pathlib import Path

TABLES = [
    tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parent / "answers").glob("*.toml"))
]
ANSWERS = [answer for table in TABLES for answer in table.get("answer", ())]
EQUIVALENT = {key: lines for table in TABLES for key, lines in table.get("equivalent", {}).items()}
