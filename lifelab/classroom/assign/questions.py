"""An exercise as a question on paper: what is asked, room to answer it, and the key."""

from collections import defaultdict
from collections.abc import Sequence
from string import ascii_uppercase

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.given import as_given, may_use
from lifelab.classroom.assign.previews import answer_html
from lifelab.classroom.assign.shares import program_shares, shared_out
from lifelab.display.drawing import grid_svg, image_html
from lifelab.exercises.cells import task_html
from lifelab.exercises.kinds.free import Free
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import GAP, CodeExercise
from lifelab.exercises.prose import prose_html
from lifelab.exercises.shuffle import Shuffle, shuffled
from lifelab.language import _, number_text

WIDE_GAP = "_" * 18
Question = dict[str, object]  # the parts that the print templates show


def question_of(assignment: Assignment, item: Item, sheet: Sequence[Item], group: str) -> Question:
    """A part that its kind lacks is empty."""
    exercise = as_given(assignment, item, sheet)
    if isinstance(exercise, Puzzle):
        parts = _puzzle_parts(exercise, item.points)
    elif isinstance(exercise, Free):
        parts = _free_parts(exercise, item.points)
    else:
        assert isinstance(exercise, CodeExercise)
        lines = assignment.shuffled and shuffled(exercise, f"{assignment.seed}{group}")
        parts = _order_parts(lines, item.points) if lines else _code_parts(exercise, item.points)
        parts["pencil"] = f"{parts['pencil']} {may_use(item.exercise)}"
        parts["scoring"] = _("This is one solution. Every program with the same results is right.")
    task, why = task_html(exercise, paper=True), prose_html(str(exercise.why), paper=True)
    return defaultdict(str, parts, title=exercise.title, points=item.points, task=task, why=why)


def _code_parts(exercise: CodeExercise, points: float) -> Question:
    starter = exercise.starter
    solution = exercise.solution.removeprefix(exercise.helpers).strip("\n")
    new = sum(line not in starter.split("\n") for line in solution.split("\n") if line)
    shares, lines = program_shares(points, solution, starter), new + 1 + new // 4
    pencil = _("Write your code on the lines. The dotted ones help you to indent.")
    if GAP in starter:
        gaps = (_("Gap {number}").format(number=n + 1) for n in range(starter.count(GAP)))
        pencil, shares = _("Fill in the gaps."), shared_out(points, dict.fromkeys(gaps, 1))
        lines = 0
    elif exercise.starter_fails:
        pencil = _("Cross out what is wrong, and write the corrected lines below.")
        steps = {_("The faulty place is found"): 1, _("It is mended, and nothing else breaks"): 1.1}
        shares = shared_out(points, steps)
    code = starter.replace(GAP, WIDE_GAP).removesuffix("\n    ...")
    return {"pencil": pencil, "code": code, "lines": lines, "program": solution, "shares": shares}


def _order_parts(shuffle: Shuffle, points: float) -> Question:
    lettered = [f"{ascii_uppercase[n]}   {line}" for n, line in enumerate(shuffle.lines)]
    unused, solved = list(lettered), []
    for line in shuffle.solved:
        unused.remove(found := next(each for each in unused if each[4:] == line.strip()))
        solved.append(f"{line}  # {found[0]}")
    return {
        "pencil": _(
            "The function's lines are shuffled. Write their letters in the right order, one "
            "below the other, each indented as its line would be."
        ),
        "code": "\n\n".join(filter(None, ["\n".join(lettered), shuffle.after, shuffle.before])),
        "lines": len(lettered),
        "program": "\n".join([shuffle.before, *solved, shuffle.after]).strip("\n"),
        "shares": shared_out(points, {_("The order"): 1.1, _("The indentation"): 1}),
    }


def _puzzle_parts(puzzle: Puzzle, points: float) -> Question:
    solution = answer_html(puzzle, puzzle.solution, paper=True)
    if puzzle.choices:
        choices = [prose_html(str(choice), paper=True) for choice in puzzle.choices]
        return {"solution": solution, "pencil": _("Tick one answer."), "choices": choices}
    if not puzzle.blank:
        return {"solution": solution, "fields": [_("Your answer")]}
    pencil = _("Shade the live cells of your answer.")
    if any(map(any, puzzle.blank)):
        pencil += " " + _("To remove a dark cell, circle it.")
    cost = number_text(max(round(points / 2), 1) / 2)
    scoring = _("Each wrong cell costs {points}, down to none.").format(points=cost)
    if puzzle.has_many_solutions:
        scoring = _("This is one solution. Every drawing that meets the task is right.")
    signs = {(r, c): sign for r, row in enumerate(puzzle.clues) for c, sign in enumerate(row)}
    clues = {cell: sign for cell, sign in signs.items() if sign != "."}
    blank = image_html(grid_svg(puzzle.blank, numbers=clues, paper=True), _("A grid"))
    return {"solution": solution, "pencil": pencil, "blank": blank, "scoring": scoring}


def _free_parts(free: Free, points: float) -> Question:
    solution = prose_html(free.solution_markdown(), paper=True)
    if free.fields:
        each = number_text(points / len(free.fields))
        scoring = _("Each right answer earns {points}.").format(points=each)
        return {"solution": solution, "fields": free.fields, "scoring": scoring}
    scoring = _("This is a model answer. Any answer that says the same is right.")
    lines = 2 * free.effort
    return {"solution": solution, "code": free.starter, "lines": lines, "scoring": scoring}
