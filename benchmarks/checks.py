"""How well, and how fast, `check` explains wrong answers.

    python benchmarks/checks.py [ANSWERS.toml] [--site] [--show]

The file has [[answer]] tables with `exercise`, `code`, `faulty` (line numbers) and `bug`. A true
line is a faulty one among those that the message quotes. A right line is called wrong if the
message names a cause for lines of which none is faulty. Each check is the first of its exercise, so
it includes running the solution. `--site` measures the same under the site's Python.
"""

import argparse
import json
import re
import subprocess
import tempfile
import tomllib
from pathlib import Path
from statistics import mean, median
from time import perf_counter

from lifelab import check
from lifelab.exercises.diagnosis.wording import word_count
from lifelab.exercises.judging import judge, references
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.language import speaking

QUOTE = re.compile(r"^(?:.*: )?Zeile (\d+): .*$", re.MULTILINE)
ENDLESS = ("while True: pass", "while True: print(grid)", "return input()")
ON_THE_SITE = """
import { gunzip, startPython } from "./loader.mjs";
import createModule from "./pyodide.asm.mjs";
import { loadPyodide } from "./pyodide.mjs";

const packs = ["libraries", "own"].map((name) => gunzip(Deno.readFileSync(name)));
const python = await startPython(loadPyodide, createModule, { packs });
console.log(python.runPython(Deno.readTextFileSync("code")));
"""


def timed(exercise_id, code):
    function = references.define(code, find_exercise(exercise_id).function)
    for cached in (judge._small_tests, judge._hard_tests, references.defined):
        cached.cache_clear()
    start = perf_counter()
    with speaking("de"):
        result = check(exercise_id, function)
    return result, (perf_counter() - start) * 1000


def explained(answer):
    result, milliseconds = timed(answer["exercise"], answer["code"])
    quoted = [int(number) for number in QUOTE.findall(result.message)]
    blamed = result.counterexample.blamed if result.counterexample else ()
    return {
        "message": result.message,
        "passed": result.passed,
        "quoted": quoted,
        "true": bool(set(quoted) & set(answer["faulty"])),
        "blamed": bool(blamed),
        "false": bool(blamed) and not set(blamed) & set(answer["faulty"]),
        "words": word_count(QUOTE.sub("", result.message)),
        "all words": word_count(result.message),
        "ms": milliseconds,
    }


def measure(answers):
    functions = [each for each in all_exercises() if isinstance(each, CodeExercise)]
    timed("life-step", "def life_step(grid):\n    return grid")  # loads the modules
    return {
        "wrong": [explained(answer) for answer in answers],
        "right": [timed(each.id, each.solution)[1] for each in functions],
        "endless": [timed("life-step", f"def life_step(grid):\n    {b}")[1] for b in ENDLESS],
    }


def measure_on_the_site(answers):
    """Under the site's Pyodide and packs, with Deno in the browser's place."""
    from lifelab.runtime import contents, packs
    from lifelab.runtime.downloads import download

    libraries = contents.library_files(download("shell", "widgets").values()) | contents.NO_PILLOW
    own = contents.own_files() | {"checks.py": Path(__file__).read_bytes()}
    code = f"import checks, json; json.dumps(checks.measure({answers!r}))"
    files = packs.interpreter() | {"run.mjs": ON_THE_SITE.encode(), "code": code.encode()}
    files |= {"libraries": packs.pack(libraries), "own": packs.pack(own, keep_sources=True)}
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        command = packs.deno_command("--allow-read", "--allow-env", "run.mjs")
        env = packs.deno_environment(Path(folder))
        done = subprocess.run(command, cwd=folder, env=env, stdout=subprocess.PIPE, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def report(figures):
    wrong = figures["wrong"]

    def share(key):
        return f"{sum(row[key] for row in wrong)} of {len(wrong)}"

    def spread(values, unit=""):
        return f"median {median(values):,.0f}{unit}, at most {max(values):,.0f}{unit}"

    rows = [
        ("wrong answers that pass", share("passed"), "none"),
        ("a true line is quoted", share("true"), "8 in 10"),
        (
            "lines quoted",
            f"{mean(len(row['quoted']) for row in wrong):.1f} on average",
            "3 at most",
        ),
        ("a cause is named for a line", share("blamed"), ""),
        ("a right line is called wrong", share("false"), "none"),
        ("words, without the quoted lines", spread([row["words"] for row in wrong]), "60 at most"),
        ("words, with them", spread([row["all words"] for row in wrong]), ""),
        ("a wrong check", spread([row["ms"] for row in wrong], " ms"), "300 ms, 2,000 ms"),
        ("a right check", spread(figures["right"], " ms"), "300 ms"),
        ("an endless loop, or input()", spread(figures["endless"], " ms"), "2,000 ms"),
    ]
    print("| | measured | target |\n|---|---|---|")
    for row in rows:
        print("| {} | {} | {} |".format(*row))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "answers", nargs="?", default=Path(__file__).with_name("wrong_answers.toml")
    )
    parser.add_argument("--site", action="store_true")
    parser.add_argument("--show", action="store_true", help="print each message")
    options = parser.parse_args()
    answers = tomllib.loads(Path(options.answers).read_text(encoding="utf-8"))["answer"]
    figures = (measure_on_the_site if options.site else measure)(answers)
    for answer, row in zip(answers, figures["wrong"], strict=True) if options.show else ():
        sign = "!" if row["false"] else "+" if row["true"] else "-"
        print(f"{sign} {answer['exercise']} {answer['faulty']} {row['ms']:.0f} ms: {answer['bug']}")
        print(row["message"], end="\n\n")
    report(figures)


if __name__ == "__main__":
    main()
