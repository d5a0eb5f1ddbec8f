"""The lessons as links, with the pupil's progress."""

from html import escape
from pathlib import Path

from lifelab.display.output import show_output
from lifelab.exercises import progress
from lifelab.exercises.model import Exercise
from lifelab.exercises.registry import all_exercises, all_lessons
from lifelab.language import N_, _, current_language

_CELL = '<td style="text-align:left">'
_PARTS = {"01": N_("The course"), "09": N_("Further topics")}  # by their first lesson


def course_map() -> None:
    """Show each lesson with the exercises solved in it: a table in a notebook, text elsewhere."""
    solved = progress.solved(progress.progress_file(Path()))
    exercises = all_exercises()
    rows, lines = [], []
    for number, versions in all_lessons().items():
        lesson = versions.get(current_language(), versions["de"])
        own = [exercise for exercise in exercises if exercise.lesson == int(number)]
        if number in _PARTS:
            part = _(_PARTS[number])
            rows.append(f'<th colspan="3" style="text-align:left">{escape(part)}</th>')
            lines.append(part)
        if own:
            link = f'<a href="{escape(lesson["file"])}">{escape(lesson["title"])}</a>'
            core, extra = ([e for e in own if e.core == wanted] for wanted in (True, False))
            cells = (link, _marks(core, solved), _marks(extra, solved))
            rows.append("".join(f"{_CELL}{cell}</td>" for cell in cells))
            lines.append(f"{lesson['title']}: {sum(e.id in solved for e in own)}/{len(own)}")
    total = _("Solved: {solved} of {count}.")
    total = total.format(solved=sum(e.id in solved for e in exercises), count=len(exercises))
    show_output(lambda: _table(rows, total), "\n".join([*lines, total]))


def _table(rows: list[str], total: str) -> str:
    headings = (_("Lesson"), _("Core exercises"), _("Extra exercises"))
    head = "".join(f'<th style="text-align:left">{escape(heading)}</th>' for heading in headings)
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return (
        '<table class="lifelab-course-map" style="font-size:14px;margin-left:0">'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table><p>{escape(total)}</p>"
    )


def _marks(exercises: list[Exercise], solved: set[str]) -> str:
    """A filled or an empty circle for each exercise, and their count."""
    done = [exercise.id in solved for exercise in exercises]
    circles = " ".join(
        f'<span title="{escape(str(exercise.title))}">{"●" if is_done else "○"}</span>'
        for exercise, is_done in zip(exercises, done, strict=True)
    )
    tick = " ✔" if done and all(done) else ""
    return f"{circles} &nbsp; {sum(done)}/{len(done)}{tick}"
