"""An exercise as a question on paper: what is asked, room to answer it, and the key."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from lifelab.classroom.assign.assignment import Assignment, Item
from lifelab.classroom.assign.given import as_given, may_use
from lifelab.classroom.assign.previews import answer_html
from lifelab.classroom.assign.shares import Shares, program_shares, shared_out
from lifelab.display.drawing import grid_svg, image_html
from lifelab.exercises.cells import task_html
from lifelab.exercises.kinds.free import Free
from lifelab.exercises.kinds.puzzle import Puzzle
from lifelab.exercises.model import GAP, CodeExercise
from lifelab.exercises.prose import prose_html
from lifelab.exercises.shuffle import Shuffle, shuffled
from lifelab.language import _, number_text

WIDE_GAP = "_" * 18


@dataclass(frozen=True, kw_only=True)
class Question:
    """`task`, `blank`, `choices`, `solution` and `why` are HTML."""

    title: str
    points: float
    task: str
    why: str
    pencil: str = ""  # how to answer on paper
    code: str = ""
    blank: str = ""  # a grid to fill in
    choices: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()  # the label of each short answer
    lines: int = 0  # to write on
    solution: str = ""
    program: str = ""  # the solution, where it is one
    scoring: str = ""
    shares: Shares = ()


def question_of(assignment: Assignment, item: Item, sheet: Sequence[Item], group: str) -> Question:
    exercise = as_given(assignment, item, sheet)
    question = Question(
        title=str(exercise.title),
        points=item.points,
        task=task_html(exercise, paper=True),
        why=prose_html(str(exercise.why), paper=True),
    )
    if isinstance(exercise, Puzzle):
        return _puzzle_question(question, exercise)
    if isinstance(exercise, Free):
        return _free_question(question, exercise)
    assert isinstance(exercise, CodeExercise)
    if assignment.shuffled and (lines := shuffled(exercise, f"{assignment.seed}{group}")):
        question = _order_question(question, lines)
    else:
        question = _code_question(question, exercise)
    scoring = _("This is one solution. Every program with the same results is right.")
    return replace(question, pencil=f"{question.pencil} {may_use(item.exercise)}", scoring=scoring)


def _code_question(question: Question, exercise: CodeExercise) -> Question:
    starter, has_gaps = exercise.starter, GAP in exercise.starter
    solution = exercise.solution.removeprefix(exercise.helpers).strip("\n")
    new = sum(line not in starter.split("\n") for line in solution.split("\n") if line)
    shares = program_shares(question.points, solution, starter)
    pencil = _("Write your code on the lines. The dotted ones help you to indent.")
    if has_gaps:
        gaps = (_("Gap {number}").format(number=n + 1) for n in range(starter.count(GAP)))
        pencil, shares = _("Fill in the gaps."), shared_out(question.points, dict.fromkeys(gaps, 1))
    elif exercise.starter_fails:
        pencil = _("Cross out what is wrong, and write the corrected lines below.")
        steps = {_("The faulty place is found"): 1, _("It is mended, and nothing else breaks"): 1.1}
        shares = shared_out(question.points, steps)
    return replace(
        question,
        pencil=pencil,
        code=starter.replace(GAP, WIDE_GAP).removesuffix("\n    ..."),
        lines=0 if has_gaps else new + 1 + new // 4,
        program=solution,
        shares=shares,
    )


def _order_question(question: Question, shuffle: Shuffle) -> Question:
    lettered = [f"{ascii_uppercase[n]}   {line}" for n, line in enumerate(shuffle.lines)]
    unused, solved = list(lettered), []
    for line in shuffle.solved:
        unused.remove(found := next(each for each in unused if each[4:] == line.strip()))
        solved.append(f"{line}  # {found[0]}")
    return replace(
        question,
        pencil=_(
            "The function's lines are shuffled. Write their letters in the right order, one "
            "below the other, each indented as its line would be."
        ),
        code="\n".join([*lettered, "", shuffle.after, shuffle.before]).replace("\n\n\n", "\n\n"),
        lines=len(lettered),
        program="\n".join([shuffle.before, *solved, shuffle.after]).strip("\n"),
        shares=shared_out(question.points, {_("The order"): 1.1, _("The indentation"): 1}),
    )


def _puzzle_question(question: Question, puzzle: Puzzle) -> Question:
    question = replace(question, solution=answer_html(puzzle, puzzle.solution, paper=True))
    if puzzle.choices:
        choices = tuple(prose_html(str(choice), paper=True) for choice in puzzle.choices)
        return replace(question, pencil=_("Tick one answer."), choices=choices)
    if not puzzle.blank:
        return replace(question, fields=(_("Your answer"),))
    pencil = _("Shade the live cells of your answer.")
    if any(map(any, puzzle.blank)):
        pencil += " " + _("To remove a dark cell, circle it.")
    scoring = _("Each wrong cell costs {points}, down to none.")
    scoring = scoring.format(points=number_text(max(round(question.points / 2), 1) / 2))
    if puzzle.has_many_solutions:
        scoring = _("This is one solution. Every drawing that meets the task is right.")
    signs = {(r, c): sign for r, row in enumerate(puzzle.clues) for c, sign in enumerate(row)}
    clues = {cell: sign for cell, sign in signs.items() if sign != "."}
    blank = image_html(grid_svg(puzzle.blank, numbers=clues, paper=True), _("A grid"))
    return replace(question, pencil=pencil, blank=blank, scoring=scoring)


def _free_question(question: Question, free: Free) -> Question:
    question = replace(question, solution=prose_html(free.solution_markdown(), paper=True))
    if free.fields:
        each = number_text(question.points / len(free.fields))
        scoring = _("Each right answer earns {points}.").format(points=each)
        return replace(question, fields=free.fields, scoring=scoring)
    scoring = _("This is a model answer. Any answer that says the same is right.")
    return replace(question, code=free.starter, lines=2 * free.effort, scoring=scoring)
