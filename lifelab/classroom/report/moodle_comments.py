"""Our part of a Moodle comment, which the teacher may have written before, after and into."""

import html
import re

from lifelab.classroom.collect.archives import REASONS
from lifelab.classroom.report.pupils import Pupil
from lifelab.classroom.report.results import ClassResults
from lifelab.classroom.report.tables import FORMULA_START
from lifelab.language import _, number_text

MARKER = "lifelab:"
NUMBER = r"\d+(?:[.,]\d+)?"


def with_our_comment(comment: str, pupil: Pupil, results: ClassResults) -> str:
    """Replaces the sentences of an earlier grading, and keeps every other word."""
    ours = _our_sentences(results)
    start = re.search(rf"{MARKER}\s*(?={ours})", comment)
    before, after = (comment[: start.start()], comment[start.end() :]) if start else (comment, "")
    teachers = re.sub(rf"(?:{ours})\s*", "", after)
    new = html.escape(_comment(pupil, results), quote=False)  # Moodle shows it as HTML
    whole = f"{before.strip()} {MARKER} {new} {teachers}".strip()
    # As entities, since the pupil would see the apostrophe that guards other cells.
    return FORMULA_START.sub(lambda signs: "".join(f"&#{ord(each)};" for each in signs[0]), whole)


def _comment(pupil: Pupil, results: ClassResults) -> str:
    parts = [results.score_text(pupil) + "."]
    for item in results.assignment.items:
        score, comment = pupil.scores[item.id], pupil.comment(item.id)
        points = f"{number_text(pupil.points(item.id) or 0)}/{number_text(item.points)}"
        named = "" if score.passed or not score.mistake else f" ({score.mistake.title})"
        commented = " [{}]".format(comment.replace("].", "] .")) if comment else ""
        parts.append(f"{item.exercise.title}: {points}{named}{commented}.")
    return " ".join(parts)


def _our_sentences(results: ClassResults) -> str:
    """A pattern for any sentence of ours in Moodle, with or without HTML's escapes."""

    def any_of(texts: list[str]) -> str:
        forms = (form for text in texts for form in (text, html.escape(text, quote=False)))
        return f"(?:{'|'.join(map(re.escape, forms))})"

    score = _("Points: {points} of {total}").format(points=NUMBER, total=NUMBER)
    mark = _("Mark: {mark}").format(mark=r"[^.]{1,20}")
    title = any_of([str(item.exercise.title) for item in results.assignment.items])
    exercise = rf"{title}: {NUMBER}/{NUMBER}(?: \(.{{1,200}}?\))??(?: \[.*?\])?\."
    reason = any_of([_(text) for text in REASONS.values()])
    return rf"{score}\.(?: {mark}\.)?|{exercise}|{reason}"
