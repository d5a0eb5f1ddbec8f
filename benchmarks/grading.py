"""Grading a class: lifelab beside `nbgrader autograde`, in Chromium, and 300 pupils beside 30.

    python benchmarks/grading.py            30 pupils, lifelab and nbgrader
    python benchmarks/grading.py --browser  also the same class at the desk on the site
    python benchmarks/grading.py --lessons  also 30 folders of lessons 01 to 04, lifelab alone
    python benchmarks/grading.py --large    also 300 pupils, which takes several minutes more
    python benchmarks/grading.py --alone    without nbgrader

Each pupil answers six code exercises: six in ten answers are right, three have a known mistake, one
is the untouched starter. No two notebooks are equal. lifelab gets them as a Moodle ZIP and writes
all its reports. nbgrader gets the same answers, with the same cases as hidden tests, and runs as it
comes: one notebook at a time, unconfined, without feedback pages. lifelab may give more
points, since it also judges a function with the helpers that later cells have put right.
Times are wall-clock for the whole command, with Python for the browser already prepared. In
Chromium they run from "Grade now" to the results. A job's memory is the peak resident size of the
largest Deno process, sampled twice a second. nbgrader is installed into a venv of its own in
the user's cache.
"""

import argparse
import csv
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

import nbformat
import platformdirs
import psutil
from nbformat.v4 import new_code_cell, new_notebook

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.worksheets import create_assignment
from lifelab.classroom.collect.assignment_file import ENDING, packed
from lifelab.classroom.run.kit import site_files
from lifelab.exercises.judging.references import expected
from lifelab.exercises.model import CodeExercise
from lifelab.exercises.notebook_json import KERNEL
from lifelab.exercises.puzzle_calls import puzzle_call
from lifelab.exercises.registry import all_exercises, find_exercise
from lifelab.language import _, speaking

IDS = ("next-state", "count-alive", "count-neighbours", "count-four", "life-step", "torus-step")
EXERCISES = [find_exercise(name) for name in IDS]
LESSONS = Path(__file__).parents[1] / "notebooks" / "de"
SEED = 2024
NBGRADER = "nbgrader==0.9.6"
TESTS = """### BEGIN HIDDEN TESTS
import copy
for case, expected in {pairs!r}:
    arguments = copy.deepcopy(case)
    assert {function}(*arguments) == expected and arguments == case
### END HIDDEN TESTS"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float  # of a job
    own_megabytes: float  # of the command, without its jobs


def measured(command: list, folder: Path) -> Cost:
    start, peak, own = time.perf_counter(), 0, 0
    search = os.pathsep.join([str(Path(command[0]).parent), os.environ["PATH"]])  # for alembic
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(
            command, cwd=folder, env=os.environ | {"PATH": search}, stdout=log, stderr=log
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                sizes = [member.memory_info().rss for member in family]
                peak, own = max([peak, *sizes[1:]]), max(own, sizes[0])
            with suppress(psutil.TimeoutExpired):
                process.wait(0.5)
        if process.returncode:
            log.seek(0)
            sys.exit(log.read().decode(errors="replace"))
    return Cost(time.perf_counter() - start, peak / 2**20, own / 2**20)


def answered(worksheet: Path, pupil: int, exercises: list = EXERCISES) -> str:
    """The worksheet with this pupil's answers, in the cells that define their functions."""
    notebook, rng = nbformat.read(worksheet, 4), random.Random(pupil)
    for exercise in exercises:
        if not isinstance(exercise, CodeExercise):
            answer = exercise.solution if rng.random() < 0.6 else None
            cell = next(cell for cell in notebook.cells if f'puzzle("{exercise.id}"' in cell.source)
            cell.source = puzzle_call(exercise.id, answer)
            continue
        wrong = [each.answer for each in exercise.wrong_answers if each.mistake != "never-ends"]
        choices = [exercise.solution, rng.choice(wrong or [exercise.starter]), exercise.starter]
        (answer,) = rng.choices(choices, weights=[6, 3, 1])
        code = (cell for cell in notebook.cells if cell.cell_type == "code")
        cell = next(cell for cell in code if f"def {exercise.function}(" in cell.source)
        cell.source = answer.replace(":\n", f":  # pupil {pupil}\n", 1)
    return nbformat.writes(notebook)


def with_lifelab(folder: Path, pupils: int) -> tuple[Cost, dict[int, float]]:
    items = tuple(map(Item, EXERCISES))
    create_assignment(Assignment("de", "Benchmark", items, seed=SEED), folder / "task")
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for pupil in range(pupils):
            name = f"Pupil {pupil}_{pupil}_assignsubmission_file/worksheet.ipynb"
            archive.writestr(name, answered(folder / "task/worksheet.ipynb", pupil))
    command = [sys.executable, "-m", "lifelab", "grade", "task", "class.zip", "--out", "results"]
    cost = measured(command, folder)
    return cost, points_in((folder / "results/results.json").read_bytes())


def in_chromium(folder: Path) -> tuple[float, dict[int, float]]:
    """The class that `with_lifelab` left in the folder."""
    sys.path.insert(0, str(Path(__file__).parents[1]))
    from lifelab.app.site import build_site
    from tests.browser.chromium import chromium
    from tests.browser.static_site import SUBPATH, Visitor, web_space
    from tests.browser.test_teacher import Teacher

    build_site(folder / "www" / SUBPATH)
    files = {f"task{ENDING}": packed(folder / "task")}
    files["class.zip"] = (folder / "class.zip").read_bytes()
    with web_space(folder / "www") as space, chromium() as browser, speaking("de"):
        teacher = Teacher(Visitor(browser, space.site_url).teachers_desk("de"))
        teacher.desk.get_by_role("tab", name=_("Grade hand-ins")).click()
        teacher.drop(files)
        teacher.sees("class.zip")
        start = time.perf_counter()
        teacher.press(_("Grade now"))
        teacher.link("results.json").wait_for(timeout=900_000)
        return time.perf_counter() - start, points_in(teacher.download("results.json"))


def points_in(results: bytes) -> dict[int, float]:
    pupils = json.loads(results)["pupils"]
    return {int(pupil["moodle_id"]): sum(pupil["points"].values()) for pupil in pupils}


def with_lessons(folder: Path, pupils: int) -> tuple[Cost, int]:
    """Each pupil hands in a folder of four lessons. Also gives the number of exercises."""
    exercises = [exercise for exercise in all_exercises() if exercise.lesson <= 4]
    items = tuple(map(Item, exercises))
    create_assignment(Assignment("de", "Lessons", items, seed=SEED), folder / "task")
    for pupil in range(pupils):
        (own := folder / f"class/Pupil {pupil}").mkdir(parents=True)
        for lesson in LESSONS.glob("0[1-4]-*.ipynb"):
            within = [each for each in exercises if each.lesson == int(lesson.name[:2])]
            (own / lesson.name).write_text(answered(lesson, pupil, within), encoding="utf-8")
    command = [sys.executable, "-m", "lifelab", "grade", "task", "class", "--out", "results"]
    cost = measured(command, folder)
    results = json.loads((folder / "results/results.json").read_text(encoding="utf-8"))
    assert [each["status"] for each in results["pupils"]] == ["graded"] * pupils
    return cost, len(exercises)


def nbgrader_source() -> nbformat.NotebookNode:
    def cell(source: str, name: str, solution: bool, **more: object) -> nbformat.NotebookNode:
        roles = {"solution": solution, "grade": not solution, "locked": not solution, "task": False}
        metadata = {"schema_version": 3, "grade_id": name, **roles, **more}
        return new_code_cell(source, metadata={"nbgrader": metadata})

    cells = []
    for exercise in EXERCISES:
        cases = exercise.make_cases(f"{SEED} {exercise.id}")
        results = [trial.result for trial in expected(exercise, cases)]
        stub = f"def {exercise.function}():\n    ### BEGIN SOLUTION\n    pass\n    ### END SOLUTION"
        pairs = list(zip(cases, results, strict=True))
        tests = TESTS.format(pairs=pairs, function=exercise.function)
        cells += [cell(stub, exercise.id, True), cell(tests, f"{exercise.id}-t", False, points=1)]
    return new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def with_nbgrader(folder: Path, pupils: int) -> tuple[Cost, dict[int, float]]:
    nbgrader = [nbgrader_python(), "-m", "nbgrader"]
    (folder / "source/task").mkdir(parents=True)
    nbformat.write(nbgrader_source(), folder / "source/task/sheet.ipynb")
    measured([*nbgrader, "generate_assignment", "task"], folder)
    for pupil in range(pupils):
        path = folder / f"submitted/p{pupil}/task/sheet.ipynb"
        path.parent.mkdir(parents=True)
        path.write_text(answered(folder / "release/task/sheet.ipynb", pupil), encoding="utf-8")
    cost = measured([*nbgrader, "autograde", "task"], folder)
    measured([*nbgrader, "export"], folder)
    with (folder / "grades.csv").open(encoding="utf-8") as file:
        return cost, {
            int(row["student_id"][1:]): float(row["score"]) for row in csv.DictReader(file)
        }


def nbgrader_python() -> Path:
    venv = platformdirs.user_cache_path("lifelab") / NBGRADER.replace("==", "-")
    python = venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not (venv / "complete").exists():
        shutil.rmtree(venv, ignore_errors=True)
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        packages = [NBGRADER, f"ipykernel=={version('ipykernel')}"]
        subprocess.run([python, "-m", "pip", "install", "--quiet", *packages], check=True)
        (venv / "complete").touch()
    return python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--large", action="store_true", help="also grade 300 pupils")
    parser.add_argument("--lessons", action="store_true", help="also grade folders of lessons")
    parser.add_argument("--browser", action="store_true", help="also grade on the site")
    parser.add_argument("--alone", action="store_true", help="leave nbgrader out")
    parser.add_argument("--pupils", type=int, default=30)
    options = parser.parse_args()
    pupils = options.pupils
    print(f"{os.cpu_count()} cores\n")
    site_files()
    with tempfile.TemporaryDirectory() as scratch:
        ours, points = with_lifelab(Path(scratch, "class"), pupils)
        print("| figure | target | measured |\n|---|---|---|")
        print(f"| {pupils} pupils, 6 exercises | at most 60 s | {ours.seconds:.1f} s |")
        print(f"| memory of a job | at most 500 MB | {ours.megabytes:.0f} MB |", flush=True)
        if not options.alone:
            theirs, their_points = with_nbgrader(Path(scratch, "nbgrader"), pupils)
            ratio = f"{ours.seconds / theirs.seconds:.2f} (nbgrader: {theirs.seconds:.1f} s)"
            print(f"| time against `nbgrader autograde` | at most 0.35 | {ratio} |", flush=True)
            alike = sum(points[pupil] == their_points[pupil] for pupil in range(pupils))
            print(f"| pupils with nbgrader's points | | {alike} of {pupils} |", flush=True)
            assert all(points[pupil] >= their_points[pupil] for pupil in range(pupils))
        if options.browser:
            seconds, their_points = in_chromium(Path(scratch, "class"))
            ratio = f"{seconds / ours.seconds:.2f}× ({seconds:.1f} s)"
            print(f"| time in Chromium against the command | at most 2× | {ratio} |", flush=True)
            assert points == their_points, (points, their_points)
        if options.lessons:
            cost, count = with_lessons(Path(scratch, "lessons"), pupils)
            figure = f"{pupils} folders of lessons 01 to 04, {count} exercises"
            print(f"| {figure} | none | {cost.seconds:.1f} s |", flush=True)
        if options.large:
            many, _points = with_lifelab(Path(scratch, "300"), 300)
            ratio = f"{many.seconds / ours.seconds:.1f}× ({many.seconds:.0f} s)"
            print(f"| time for 300 pupils against 30 | at most 11× | {ratio} |")
            sizes = f"{many.megabytes:.0f} MB against {ours.megabytes:.0f} MB"
            print(f"| memory of a job for 300 against 30 | the same | {sizes} |")
            sizes = f"{many.own_megabytes:.0f} MB against {ours.own_megabytes:.0f} MB"
            print(f"| memory of the command itself | the same | {sizes} |")


if __name__ == "__main__":
    main()
