"""From a wrong answer to one finding. The first finder that sees something has the word."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from lifelab.exercises.diagnosis.counting import first_wrong_cell
from lifelab.exercises.diagnosis.crashes import crash, no_result, stop
from lifelab.exercises.diagnosis.decisions import wrong_value
from lifelab.exercises.diagnosis.effects import remembers, side_effect
from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.diagnosis.examples import smallest
from lifelab.exercises.diagnosis.known import known_mistake
from lifelab.exercises.diagnosis.repairs import narrowed
from lifelab.exercises.diagnosis.slips import slip, unfinished
from lifelab.exercises.diagnosis.source import Source
from lifelab.exercises.judging.judge import SMALL_STEPS, Ask, Judgement, try_versions
from lifelab.language import _

FINDERS = (unfinished, stop, remembers, crash, side_effect, no_result, slip, first_wrong_cell)


async def diagnose(
    judgement: Judgement, source: Source, uncalled: Sequence[str], ask: Ask, brief: bool
) -> tuple[Evidence, Finding]:
    """Observe the smallest example. Then an edit may prove a cause, and behaviour a name."""
    evidence = await Evidence(await smallest(judgement.flawed[0], ask), source).observe(ask)
    if not evidence.trial.was_stopped:
        [again] = await try_versions([evidence.tried.test] * 2, SMALL_STEPS, ask)
        evidence.again = [each.trial for each in again]
    finding = _found(evidence)
    known = known_mistake(judgement, source) if finding.has_example else None
    if known and brief:
        return evidence, replace(finding, mistake=known)
    if finding.stage:
        finding = await narrowed(finding, evidence, judgement, ask)
    if finding.stage and not finding.cause:
        finding = await _with_unreached(finding, evidence, judgement, uncalled, ask)
        if not known and await _differs_elsewhere(finding, judgement, source, ask):
            finding = replace(finding, is_all=False)
    return evidence, replace(finding, mistake=known or finding.mistake)


def _found(evidence: Evidence) -> Finding:
    found = filter(None, (finder(evidence) for finder in FINDERS))
    return next(found, None) or wrong_value(evidence)


async def _with_unreached(
    finding: Finding, evidence: Evidence, judgement: Judgement, uncalled: Sequence[str], ask: Ask
) -> Finding:
    """A helper that nothing calls, or a branch that no case takes, where a decision was wrong."""
    source, ran = evidence.source, {event.node for event in evidence.trace.steps}
    if evidence.trial.failure or finding.mistake not in (None, "other-rule"):
        return finding
    branches = [n for n in source.nodes if isinstance(n, ast.If) and n.body[0] not in ran]
    if branches and not uncalled:
        reply = await ask({"cover": [test.sent for test in judgement.tests], "steps": SMALL_STEPS})
        branches = [n for n in branches if source.nodes.index(n) not in reply["reached"]]
    lines = [] if uncalled else [source.line(node) for node in branches[:1]]
    notes = [_("Your helper {name} is never called.").format(name=name) for name in uncalled[:1]]
    notes += [
        _("No example gets into the branch of line {line}.").format(line=n) for _p, n in lines
    ]
    seen = [*finding.seen[:1], *notes, *finding.seen[1:]]
    return replace(finding, seen=seen, lines=[*finding.lines[:2], *lines, *finding.lines[2:]])


async def _differs_elsewhere(
    finding: Finding, judgement: Judgement, source: Source, ask: Ask
) -> bool:
    """Whether the last of the smallest examples goes wrong in other lines."""
    for tried in [each for each in judgement.flawed[1:] if each.test.size[0] <= 9][-1:]:
        other = _found(await Evidence(tried, source).observe(ask))
        return bool(other.lines) and not set(other.lines[:2]) & set(finding.lines[:3])
    return False
