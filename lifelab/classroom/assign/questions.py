"""An exercise as a question on paper: what is asked, room to answer it, and the key."""

from dataclasses import dataclass

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.notebooks import helper_calls
from lifelab.classroom.assign.previews import answer_html
from lifelab.display.drawing import grid_svg, image_html
from lifelab.exercises.cells import task_html
from lifelab.exercises.kinds.free import Free
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import GAP, CodeExercise
from lifelab.exercises.prose import prose_html
from lifelab.language import _

SPARE_LINES = 3  # beyond those of the solution
WIDE_GAP = "_" * 18


@dataclass(frozen=True, kw_only=True)
class Question:
    """`task`, `board`, `blank`, `choices`, `solution` and `why` are HTML."""

    title: str
    points: float
    task: str
    pencil: str = ""  # how to answer on paper
    board: str = ""
    code: str = ""
    blank: str = ""  # a grid or table to fill in
    choices: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()  # the label of each short answer
    lines: int = 0  # for writing code
    solution: str
    why: str = ""
    scoring: str = ""


def question_of(assignment: Assignment, item: Item) -> Question:
    if isinstance(item.exercise, CodeExercise):
        return _code_question(item.exercise, item.points, assignment.starter(item))
    if isinstance(item.exercise, Free):
        return Question(
            title=str(item.exercise.title),
            points=item.points,
            task=task_html(item.exercise, paper=True),
            lines=2 * item.exercise.effort,
            solution=prose_html(item.exercise.solution_markdown(), paper=True),
        )
    assert isinstance(item.exercise, Puzzle)
    return _puzzle_question(item.exercise, item.points)


def _code_question(exercise: CodeExercise, points: float, starter: str) -> Question:
    given, wanted = starter.split("\n"), exercise.solution.split("\n")
    if starter == exercise.skeleton:
        pencil, lines = _("Fill in the gaps."), 0
    elif exercise.starter_fails:
        pencil = _("Cross out what is wrong, and write the corrected lines below.")
        lines = len({*wanted} - {*given}) + SPARE_LINES
    else:
        pencil = _("Write your code on the lines. The dotted ones help you to indent.")
        lines = sum(line not in given for line in wanted) + SPARE_LINES
    if calls := helper_calls(exercise):
        pencil += " " + _("You may use: {functions}").format(functions=", ".join(calls))
    return Question(
        title=str(exercise.title),
        points=points,
        task=task_html(exercise, paper=True),
        pencil=pencil,
        code=starter.replace(GAP, WIDE_GAP),
        lines=lines,
        solution=prose_html(exercise.solution_markdown()),
        why=prose_html(str(exercise.why), paper=True),
        scoring=_("This is one solution. Every program with the same results is right."),
    )


def _puzzle_question(puzzle: Puzzle, points: float) -> Question:
    pencil = _("Tick one answer.") if puzzle.choices else ""
    if puzzle.blank:
        pencil = _("Shade the live cells of your answer.")
        if any(map(any, puzzle.blank)):
            pencil += " " + _("To remove a dark cell, circle it.")
    many = _("This is one solution. Every drawing that meets the task is right.")
    return Question(
        title=str(puzzle.title),
        points=points,
        task=task_html(puzzle, paper=True),
        pencil=pencil,
        blank=image_html(grid_svg(puzzle.blank, paper=True), _("A grid")) if puzzle.blank else "",
        choices=tuple(prose_html(str(choice), paper=True) for choice in puzzle.choices),
        fields=() if pencil else (_("Your answer"),),
        solution=answer_html(puzzle, puzzle.solution, paper=True),
        why=prose_html(str(puzzle.why), paper=True),
        scoring=many if puzzle.has_many_solutions else "",
    )
