"""A test's questions for groups A and B: new boards from the seed, and as much to do in both."""

import random
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from lifelab.classroom.assign.questions import Question
from lifelab.classroom.files import TEMPLATES
from lifelab.engine import Cell, Edges, count_neighbours, fade_step, step
from lifelab.engine.fading import ALIVE
from lifelab.exercises.prose import prose_html
from lifelab.language import _
from lifelab.pupil_code import guarded
from lifelab.templating import render

Numbers = NDArray[np.int_]
LETTERS = "abcd"
POINTS = 4  # of each question
FADING = (330, 440, 550, 660, 770, 880)  # they divide by 1.1 without a calculator
FAINT = 209  # and this then falls below 200

RULE_PROGRAM = """alive = {alive}
for neighbours in {counts}:
    if alive:
        alive = neighbours > 1 and neighbours < 5
    else:
        alive = neighbours == 1 or neighbours == 4
    print(neighbours, alive)"""
GRID_PROGRAM = """grid = [{rows}]
total = 0
for row in range(4):
    count = 0
    for col in range(1, 4):
        count += grid[row][col]
    if count >= 2:
        total += count
    else:
        total -= 1
    print(row, count, total)"""


@dataclass(frozen=True)
class Draft:
    """A random question. Two of one `profile` are equally hard."""

    profile: Hashable
    answers: tuple[object, ...]  # that differ between the groups, each of them
    question: Callable[[], Question]


def group_questions(seed: int, last_lesson: int) -> list[tuple[Question, Question]]:
    """Each question for A and for B, on what the lessons up to `last_lesson` teach."""
    makers = [_counting, _next_generation]
    makers += [_torus] * (last_lesson >= 5) + [_fading] * (last_lesson >= 6)
    makers.append(_grid_program if last_lesson >= 2 else _rule_program)
    return [_pair(make, random.Random(f"{seed} {make.__name__}")) for make in makers]


def _pair(
    make: Callable[[random.Random], Draft | None], rng: random.Random
) -> tuple[Question, Question]:
    drafts: dict[Hashable, list[Draft]] = {}
    while True:
        if new := make(rng):
            for old in drafts.setdefault(new.profile, []):
                if all(a != b for a, b in zip(old.answers, new.answers, strict=True)):
                    return old.question(), new.question()
            drafts[new.profile].append(new)


def _counting(rng: random.Random) -> Draft | None:
    """A corner, an edge, and a live and a dead cell inside."""
    grid = _scattered(rng, 5, 6, 13)
    live, dead = rng.sample(list(product(range(1, 4), range(1, 5))), 2)
    corner, edge = (rng.choice((0, 4)), rng.choice((0, 5))), (rng.choice((0, 4)), rng.randint(1, 4))
    cells = rng.sample([corner, edge, live, dead], 4)
    counts = tuple(int(count_neighbours(grid, edges="dead")[cell]) for cell in cells)
    if not grid[live] or grid[dead] or len(set(counts) - {0}) < 4:
        return None
    task = _(
        "How many live neighbours does each cell with a letter have? Beyond the edge everything "
        "is dead."
    )
    return Draft(
        (sum(counts), grid[corner] + grid[edge]),
        counts,
        lambda: _about_cells(_("Counting neighbours"), task, grid, cells, counts),
    )


def _next_generation(rng: random.Random) -> Draft | None:
    """It holds each fate: birth, survival, loneliness and overcrowding."""
    grid = np.pad(_scattered(rng, 4, 4, 7), 1)
    fates = _fates(grid, "dead")
    task = _("Work out the next generation. Beyond the edge everything is dead.")
    return _generation(_("The next generation"), task, grid, "dead", fates) if all(fates) else None


def _torus(rng: random.Random) -> Draft | None:
    """The pattern lies across both seams."""
    grid = np.pad(_scattered(rng, 3, 3, 5), ((0, 3), (0, 3)))
    grid = np.roll(grid, (-rng.randint(1, 2), -rng.randint(1, 2)), (0, 1))
    differences = int(np.sum(step(grid, edges="torus") != step(grid, edges="dead")))
    profile = (*_fates(grid, "torus"), differences)
    task = _("This board is a torus: opposite edges are joined. Work out the next generation.")
    is_useful = differences >= 3 and all(profile[:2])
    return _generation(_("On the torus"), task, grid, "torus", profile) if is_useful else None


def _fading(rng: random.Random) -> Draft | None:
    """Four fading cells: one is born, one freezes, one fades, and one goes out."""
    health = _scattered(rng, 4, 5, 6) * ALIVE
    counts = count_neighbours(health == ALIVE, edges="dead")
    cells = []
    for wanted, value in zip(
        ((3,), (2,), (1, 4), (1, 4)), [*rng.sample(FADING, 3), FAINT], strict=True
    ):
        free = np.argwhere((health == 0) & np.isin(counts, wanted)).tolist()
        if not free:
            return None
        row, col = rng.choice(free)
        health[row, col] = value
        cells.append((row, col))
    rng.shuffle(cells)
    later = tuple(round(fade_step(health, edges="dead")[cell]) for cell in cells)
    task = _(
        "Only a cell with health 1000 is alive. With 3 live neighbours a cell gets 1000, and with "
        "2 it keeps its value. Otherwise its value is divided by 1.1, and what is then below 200 "
        "becomes 0. Beyond the edge everything is dead. What health does each cell with a letter "
        "have in the next generation?"
    )
    return Draft(
        sum(int(counts[cell]) for cell in cells),
        later,
        lambda: _about_cells(_("Fading cells"), task, health, cells, later),
    )


def _rule_program(rng: random.Random) -> Draft | None:
    code = RULE_PROGRAM.format(alive=rng.random() < 0.5, counts=rng.sample(range(7), 4))
    printed = _printed(code)
    states = [line.split()[1] for line in printed]
    return _tracing(code, printed, None) if states.count("True") == 2 else None


def _grid_program(rng: random.Random) -> Draft | None:
    grid = _scattered(rng, 4, 5, 11)
    code = GRID_PROGRAM.format(rows=",\n        ".join(map(str, grid.tolist())))
    counts = sorted(grid[:, 1:4].sum(axis=1).tolist())
    return _tracing(code, _printed(code), tuple(counts)) if counts[1] < 2 <= counts[2] else None


def _about_cells(
    title: str, task: str, grid: Numbers, cells: Sequence[Cell], answers: Sequence[int]
) -> Question:
    return Question(
        title=title,
        points=POINTS,
        task=prose_html(task),
        board=_board(grid, dict(zip(cells, LETTERS, strict=True))),
        fields=tuple(LETTERS),
        solution=prose_html(", ".join(map("{}: **{}**".format, LETTERS, answers))),
        scoring=_("One point for each right number."),
    )


def _generation(title: str, task: str, grid: Numbers, edges: Edges, profile: Hashable) -> Draft:
    later = step(grid, edges=edges).astype(int)

    def question() -> Question:
        return Question(
            title=title,
            points=POINTS,
            task=prose_html(task),
            pencil=_("Shade the live cells of your answer."),
            board=_board(grid),
            blank=_board(0 * grid),
            solution=_board(later),
            scoring=_("One point less for each wrong cell, down to none."),
        )

    return Draft(profile, (later.tolist(),), question)


def _tracing(code: str, printed: list[str], profile: Hashable) -> Draft:
    def question() -> Question:
        return Question(
            title=_("Tracing a program"),
            points=POINTS,
            task=prose_html(
                _("Go through the program step by step. Which four lines does it print?")
            ),
            code=code,
            fields=("1", "2", "3", "4"),
            solution=prose_html("```\n" + "\n".join(printed) + "\n```"),
            scoring=_("One point for each line that is right, or follows from the line before it."),
        )

    return Draft(profile, tuple(printed), question)


def _printed(code: str) -> list[str]:
    return guarded(exec, code, {}).printed.splitlines()


def _fates(grid: Numbers, edges: Edges) -> tuple[int, ...]:
    """How many cells are born, survive, are lonely and are overcrowded."""
    counts, alive = count_neighbours(grid, edges=edges), grid == 1
    fates = (
        counts[~alive] == 3,
        np.isin(counts[alive], (2, 3)),
        counts[alive] < 2,
        counts[alive] > 3,
    )
    return tuple(int(cells.sum()) for cells in fates)


def _scattered(rng: random.Random, rows: int, cols: int, population: int) -> Numbers:
    cells = [1] * population + [0] * (rows * cols - population)
    rng.shuffle(cells)
    return np.reshape(cells, (rows, cols))


def _board(grid: Numbers, letters: Mapping[Cell, str] = {}) -> str:
    return b"".join(
        render(TEMPLATES, "print-board.html", rows=grid.tolist(), letters=letters)
    ).decode()
