"""What the check calls right earns its point, however the answer is written and handed to it.

A seeded notebook mixes many styles. It runs in IPython with the real `check`, and is graded.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

import pytest

from lifelab.classroom.run.runner import Limits
from lifelab.engine import to_text
from lifelab.exercises.registry import find_exercise
from tests.classroom.run.notebooks import scored, seven

# Ways to make `T[0]` the number K, where `|` begins a new cell.
VALUES = [
    "T = [K]",
    "T = [9, K]\nfirst = T.pop(0)",
    "T = [0]\nfor row in [T]:\n    row[0] = K",
    "T = []\ndef add(n): T.append(n)|for n in [K]: add(n)",
    "globals()['T'] = [K]",
    "exec('T = [K]')",
    "T = [0]|other = T|other[0] += K",
    "[K]|T = _",
    "%time T = [K]",
    "%%capture\nT = [K]",
    "%%writefile T.py\nT = [K]|import importlib; importlib.invalidate_caches()\nfrom T import T",
    "import asyncio\nT = await asyncio.sleep(0, [K])",
    "T = [K]|T = [5]\nif T = 1: pass",
    "T = [K]|1 / 0\nT = [5]",
    "max = 5|del max|T = [max(K, 0)]",
    "from lifelab import Board\nT = [len(Board([[0]] * K).grid)]",
    "match [K]:\n    case [*T]: pass",
]
# Ways to make `F(x)` give 2 * x + T[0].
FUNCTIONS = [
    "def F(x):\n    return 2 * x + T[0]",
    "F = lambda x: 2 * x + T[0]",
    "def F(x):\n    return H(x) + T[0]|def H(x): return 2 * x",
    "import functools\n@functools.cache\ndef F(x): return 2 + F(x - 1) if x else T[0]",
    "import functools\ndef H(k, x): return k * x + T[0]\nF = functools.partial(H, 2)",
    "class H:\n    def __call__(self, x): return 2 * x + T[0]\nF = H()",
    "def H(k):\n    def inner(x): return k * x + T[0]\n    return inner|F = H(2)",
    "from __future__ import annotations|def F(x: Unknown): return 2 * x + T[0]",
    "if True:\n    def F(x): return 2 * x + T[0]",
    ">>> def F(x):\n...     return 2 * x + T[0]",
    "def F(x): return 0|def F(x): return x * F.k + T[0]\nF.k = 2",
]
CHECKS = [
    "check(ID, F)",
    "print(check(answer=F, exercise_id=ID).passed)",
    "import lifelab as life\nlife.check(ID, lambda x: F(x))",
    "from lifelab import check as test\nfor each in (abs, F): test(ID, each)",
    "def try_it():\n    check(ID, F)\n    T[0] = 5\ntry_it()",
    "if not check(ID, abs):\n    check(ID, F)",
    "name = ID|check(name, F); T[0] = 5",
]
AFTERWARDS = ["", "T = [5]", "T.clear()", "def F(x): return 0", "del F", "def F(:", "exit_(", "1/0"]
GRID = "\n".join(to_text(find_exercise("still-life-six").solution).split())
PUZZLES = {
    "cell-fate": ["n = 1 + 2|puzzle(ID, n)", "check(ID, int('3'))", "puzzle(ID, 3)|puzzle(ID, 1)"],
    "still-life-six": [
        f"puzzle(ID, picture({GRID!r}))",
        f"import numpy\ncheck(ID, numpy.array(picture({GRID!r}))[::-1])",
        f"from lifelab import Board\nboard = Board(picture({GRID!r}))|puzzle(ID, board)",
    ],
}
AS_THE_PUPIL = """
import json, sys
import lifelab
from IPython.core.interactiveshell import InteractiveShell
from lifelab.exercises.worksheet import settings
from tests.classroom.run.notebooks import seven

cells, functions = json.load(sys.stdin)
settings.own_exercises = {f"task-{name}": seven(name) for name in functions}
right, real = set(), lifelab.check

def check(exercise_id, answer):
    verdict = real(exercise_id, answer)
    right.update([exercise_id] * verdict.passed)
    return lifelab.Result(verdict.passed, None, "")

lifelab.check = lifelab.puzzle = check
shell = InteractiveShell.instance()
shell.showtraceback = lambda *arguments, **options: None
for cell in cells:
    shell.run_cell(cell)
print("\\n" + json.dumps(sorted(right)))
"""


def answer_cells(rng, number, is_right):
    parts = [VALUES[number % len(VALUES)], rng.choice(FUNCTIONS), rng.choice(CHECKS)]
    text = "|".join([*parts, rng.choice(AFTERWARDS)])
    names = {"F": rng.choice([f"f{number}", f"other{number}"]), "ID": f"'task-f{number}'"}
    names |= {"T": f"T{number}", "H": f"H{number}", "K": "1" if is_right else "2"}
    return re.sub(r"\b(F|ID|T|H|K)\b", lambda name: names[name[0]], text).split("|")


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(n, marks=pytest.mark.slow) for n in range(1, 8))]
)
def test_the_check_and_the_grading_agree(seed, tmp_path):
    rng = random.Random(seed)
    meant = {f"f{number}": rng.random() < 0.85 for number in range(len(VALUES))}
    written = {f"task-f{n}": answer_cells(rng, n, right) for n, right in enumerate(meant.values())}
    for key, styles in PUZZLES.items():
        written[key] = styles[seed % len(styles)].replace("ID", repr(key)).split("|")
    cells = ["from lifelab import check, picture, puzzle"]
    cells += [cell for own in written.values() for cell in own]

    start = f"import sys; sys.path += ['', {str(Path(__file__).parents[3])!r}]"
    printed = subprocess.check_output(
        [sys.executable, "-X", "utf8", "-c", f"{start}\n{AS_THE_PUPIL}"],
        input=json.dumps([cells, list(meant)]),
        cwd=tmp_path,
        encoding="utf-8",
    )
    right = set(json.loads(printed.splitlines()[-1]))
    assert right == {*(f"task-{name}" for name in meant if meant[name]), *PUZZLES}

    (scores,) = scored([cells], [*map(seven, meant), *PUZZLES], Limits())
    differing = [key for key, m in zip(written, scores, strict=True) if m.passed != (key in right)]
    assert [written[key] for key in differing] == []
