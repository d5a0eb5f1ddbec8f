"""Our part of a Moodle comment, which the teacher may have written before, after and into."""

import html
import re

from lifelab.classroom.collect.archives import REASONS
from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.results import ClassResults
from lifelab.language import N_, _, number_text

MARKER = "lifelab:"
NUMBER = r"\d+(?:[.,]\d+)?"
# Comments that are still in Moodle may give this as the reason.
FORMER_REASON = N_("The notebook holds none of this worksheet's exercises.")


def with_our_comment(comment: str, pupil: Pupil, results: ClassResults) -> str:
    """Replaces the sentences of an earlier grading, and keeps every other word."""
    ours = _our_sentences(results)
    start = re.search(rf"{MARKER}\s*(?={ours})", comment)
    before, after = (comment[: start.start()], comment[start.end() :]) if start else (comment, "")
    teachers = re.sub(rf"(?:{ours})\s*", "", after)
    new = html.escape(_comment(pupil, results), quote=False)  # Moodle shows it as HTML
    return f"{before.strip()} {MARKER} {new} {teachers}".strip()


def _comment(pupil: Pupil, results: ClassResults) -> str:
    if not pupil.is_graded:
        return pupil.reason
    parts = [results.score_text(pupil) + "."]
    for item in results.assignment.items:
        mark, comment = pupil.marks[item.id], pupil.correction(item.id).comment
        points = f"{number_text(pupil.points(item.id))}/{number_text(item.points)}"
        named = "" if mark.passed or not mark.mistake else f" ({mark.mistake.title})"
        commented = " [{}]".format(comment.replace("].", "] .")) if comment else ""
        parts.append(f"{item.exercise.title}: {points}{named}{commented}.")
    return " ".join(parts)


def _our_sentences(results: ClassResults) -> str:
    """A pattern for any sentence that `_comment` writes, with or without HTML's escapes."""

    def any_of(texts: list[str]) -> str:
        forms = (form for text in texts for form in (text, html.escape(text, quote=False)))
        return f"(?:{'|'.join(map(re.escape, forms))})"

    score = _("Points: {points} of {total}").format(points=NUMBER, total=NUMBER)
    mark = _("Mark: {mark}").format(mark=r"[^.]{1,20}")
    title = any_of([str(item.exercise.title) for item in results.assignment.items])
    exercise = rf"{title}: {NUMBER}/{NUMBER}(?: \(.{{1,200}}?\))??(?: \[.*?\])?\."
    reason = any_of([_(text) for text in (*REASONS.values(), FORMER_REASON)])
    return rf"{score}\.(?: {mark}\.)?|{exercise}|{reason}"
