"""How long a pupil waits for `check`.

Times the first check of each exercise in this process, so with running its
solution for comparison: every solution, a stored wrong answer to each function, the wrong answers
of the tests that no exercise stores, and three answers that have to be cut off.
"""

import tomllib
from pathlib import Path
from statistics import median
from time import perf_counter

from lifelab import check
from lifelab.exercises.judging import references
from lifelab.exercises.judging.references import define
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.registry import all_exercises, find_exercise

UNSTORED = Path(__file__).parent.parent / "tests/exercises/answers/diagnoses.toml"
STOPPED = ("while True: pass", "while True: print(grid)", "return input()")


def milliseconds(exercise, answer):
    if isinstance(exercise, CodeExercise):
        answer = define(answer, exercise.function)
    references._run.cache_clear()
    start = perf_counter()
    check(exercise.id, answer)
    return (perf_counter() - start) * 1000


def main():
    exercises = all_exercises()
    code = [exercise for exercise in exercises if isinstance(exercise, CodeExercise)]
    wrong = [
        (exercise, known.answer)
        for exercise in code
        for known in exercise.wrong_answers[-1:]
        if known.mistake != "never-ends"
    ]
    life_step = next(exercise for exercise in code if exercise.id == "life-step")
    endless = [(life_step, f"def life_step(grid):\n    {body}") for body in STOPPED]
    table = tomllib.loads(UNSTORED.read_text(encoding="utf-8"))["diagnosis"]
    unstored = [(find_exercise(row["exercise"]), row["code"]) for row in table]
    rows = [
        ("all solutions", [(e, e.solution) for e in exercises], "median under 300 ms"),
        ("solutions that are functions", [(e, e.solution) for e in code], "median under 300 ms"),
        ("wrong functions, stored", wrong, "median under 300 ms"),
        ("wrong functions, not stored", unstored, "median under 300 ms"),
        ("endless loop, endless printing, input()", endless, "slowest under 3,000 ms"),
    ]
    print("| answers | count | median | slowest | target |\n|---|---|---|---|---|")
    for name, answers, target in rows:
        times = [milliseconds(*answer) for answer in answers]
        print(
            f"| {name} | {len(times)} | {median(times):.1f} ms | {max(times):,.0f} ms | {target} |"
        )


if __name__ == "__main__":
    main()
