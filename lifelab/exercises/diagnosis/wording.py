"""A finding as the verdict that a pupil reads."""

from dataclasses import replace

from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.source import Line
from lifelab.exercises.judging.counterexamples import counterexample, describe
from lifelab.exercises.mistakes import find_mistake
from lifelab.exercises.result import Result
from lifelab.language import _
from lifelab.pupil_code import Failure
from lifelab.pupil_code.explanations import place

MAX_WORDS, MAX_LINES = 60, 3
GENERAL = ("other-rule", "other-neighbours")  # a cause, or a sentence about the example, says more


def worded(evidence: Evidence, finding: Finding) -> Result:
    """What the answer does, the lines, and the cause. Details stay as far as there is room."""
    is_general = finding.mistake in (None, *GENERAL)
    mistake = finding.cause if is_general and finding.cause else finding.mistake
    lines = list(dict.fromkeys(finding.lines))[:MAX_LINES]
    quotes = [_quoted(evidence, line) for line in sorted(lines, key=lambda line: line.number)]
    if not lines and evidence.trial.failure:
        quotes = [place(evidence.trial.failure)]
    remarks = [finding.remarks[line] for line in lines if line in finding.remarks][:1]
    seen = list(filter(None, [*finding.seen[:2], *remarks, *finding.seen[2:]]))
    if not finding.seen and finding.has_example:
        seen.insert(0, describe(evidence.tried))
    names = dict.fromkeys(filter(None, [None if is_general else finding.mistake, finding.cause]))
    words = [str(find_mistake(name).message) for name in names]
    lead, cause = ([], words) if is_general else (words[:1], words[1:])
    more = [] if finding.is_all else [_("After that there is more to mend.")]
    kept = [*(lead or seen[:1]), *more]
    for optional in (*seen[:1], *cause, *seen[1:]):
        code = [] if optional in (*seen[:1], *cause) else quotes  # details give way to it too
        if optional not in kept and word_count(" ".join([*kept, *code, optional])) <= MAX_WORDS:
            kept.append(optional)
    opening = " ".join(each for each in (*lead, *seen) if each in kept)
    closing = " ".join(each for each in (*cause, *more) if each in kept)
    message = "\n".join(filter(None, [opening, *quotes, closing]))
    if not finding.has_example:
        return Result(False, mistake, message)
    example = counterexample(evidence.tried, evidence.cell, finding.neighbours)
    blamed = tuple(line.number for line in lines) if finding.cause else ()
    return Result(False, mistake, message, replace(example, counted=finding.counted, blamed=blamed))


def word_count(text: str) -> int:
    return sum(any(map(str.isalnum, word)) for word in text.split())


def _quoted(evidence: Evidence, line: Line) -> str:
    """With the helper's name, if the number belongs to another cell."""
    quote = place(Failure("", line=line.number, source=line.text))
    if line.piece.file == evidence.source.pieces[0].file:
        return quote
    return _("In your helper {name}: {line}").format(name=line.piece.name, line=quote)
