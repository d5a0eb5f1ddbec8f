"""The lessons as links, with the pupil's progress."""

from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any

from lifelab.display.output import show_output
from lifelab.exercises import progress
from lifelab.exercises.model import Exercise
from lifelab.exercises.registry import all_exercises, all_lessons
from lifelab.language import N_, _, current_language

_LEFT = 'style="text-align:left"'
_PARTS = {"01": N_("The course"), "09": N_("Further topics")}  # by their first lesson

# The lessons that the teacher has chosen, by language: each one's file, title and exercise ids.
chosen: dict[str, list[dict[str, Any]]] = {}


def course_map() -> None:
    """Show each lesson with the exercises solved in it: a table in a notebook, text elsewhere."""
    solved = progress.solved(progress.progress_file(Path()))
    headings = (_("Lesson"), _("Core exercises"), _("Extra exercises"))
    rows, lines, ids = ["".join(f"<th {_LEFT}>{each}</th>" for each in headings)], [], set()
    for file, title, own in _lessons():
        if part := _PARTS.get(file[:2]):
            rows.append(f'<th colspan="3" {_LEFT}>{_(part)}</th>')
            lines.append(_(part))
        if file[:2] != "00":  # the start page shows the map
            link = f'<a href="{escape(file)}">{escape(title)}</a>'
            core, extra = ([e for e in own if e.core == wanted] for wanted in (True, False))
            cells = (link, _circles(core, solved), _circles(extra, solved))
            rows.append("".join(f"<td {_LEFT}>{cell}</td>" for cell in cells))
            lines.append(f"{title}: {sum(e.id in solved for e in own)}/{len(own)}")
            ids |= {exercise.id for exercise in own}
    total = _("Solved: {solved} of {count}.").format(solved=len(ids & solved), count=len(ids))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    table = f'<table class="lifelab-course-map" style="font-size:14px;margin-left:0">{body}</table>'
    show_output(lambda: f"{table}<p>{total}</p>", "\n".join([*lines, total]))


def _lessons() -> Iterator[tuple[str, str, list[Exercise]]]:
    language, exercises = current_language(), all_exercises()
    for one in chosen.get(language, []):
        yield one["file"], one["title"], [e for e in exercises if e.id in one["exercises"]]
    for number, versions in all_lessons().items():
        if language not in chosen and (one := versions.get(language) or versions.get("de", {})):
            yield one["file"], one["title"], [e for e in exercises if e.lesson == int(number)]


def _circles(exercises: list[Exercise], solved: set[str]) -> str:
    """A filled or an empty circle for each exercise, and their count."""
    done = [exercise.id in solved for exercise in exercises]
    circles = " ".join(
        f'<span title="{escape(str(exercise.title))}">{"●" if is_done else "○"}</span>'
        for exercise, is_done in zip(exercises, done, strict=True)
    )
    tick = " ✔" if all(done) else ""
    return f"{circles} &nbsp; {sum(done)}/{len(done)}{tick}" if done else ""
