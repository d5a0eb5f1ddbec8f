"""From a wrong answer to one finding. The first finder that sees something has the word."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from lifelab.exercises.diagnosis.counting import first_wrong_cell
from lifelab.exercises.diagnosis.crashes import crash, no_result, stop
from lifelab.exercises.diagnosis.decisions import wrong_value
from lifelab.exercises.diagnosis.effects import remembers, side_effect
from lifelab.exercises.diagnosis.evidence import MAX_CELLS, Evidence, Finding, observe
from lifelab.exercises.diagnosis.examples import smallest
from lifelab.exercises.diagnosis.known import known_mistake
from lifelab.exercises.diagnosis.repairs import narrowed
from lifelab.exercises.diagnosis.slips import slip, unfinished
from lifelab.exercises.diagnosis.source import Source
from lifelab.exercises.judging.judge import SMALL_STEPS, Ask, Judgement
from lifelab.exercises.judging.running import Trial
from lifelab.language import _

FINDERS = (
    unfinished,
    stop,
    remembers,
    crash,
    side_effect,
    no_result,
    slip,
    first_wrong_cell,
    wrong_value,
)


async def diagnose(
    judgement: Judgement, source: Source, uncalled: Sequence[str], ask: Ask
) -> tuple[Evidence, Finding]:
    """Observe the smallest example. Then behaviour may prove a name, and an edit a cause."""
    evidence = await observe(await smallest(judgement.flawed[0], ask), source, ask)
    test = evidence.tried.test
    if not evidence.trial.was_stopped:
        reply = await ask({"try": [test.sent] * 2, "steps": SMALL_STEPS, "versions": [[]]})
        evidence = replace(evidence, again=[Trial.from_json(each) for each in reply["runs"][0]])
    finding = _found(evidence)
    if not finding.has_example:
        return evidence, finding
    if test.size[0] <= MAX_CELLS:
        finding = await narrowed(finding, evidence, judgement, ask)
    if known := known_mistake(test.exercise, judgement, source):
        finding = replace(finding, mistake=known)
    if finding.stage:  # no edit has mended it
        finding = await _with_unreached(finding, evidence, judgement, uncalled, ask)
        if (
            finding.is_all
            and not known
            and await _goes_wrong_elsewhere(finding, evidence, judgement, ask)
        ):
            finding = replace(finding, is_all=False)
    return evidence, finding


def _found(evidence: Evidence) -> Finding:
    return next(found for finder in FINDERS if (found := finder(evidence)))


async def _with_unreached(
    finding: Finding, evidence: Evidence, judgement: Judgement, uncalled: Sequence[str], ask: Ask
) -> Finding:
    """Adds a helper that nothing calls, or a branch of the stage that no case takes."""
    source = evidence.source
    if evidence.trial.failure or finding.cause or not evidence.trace.events:
        return finding
    notes = [_("Your helper {name} is never called.").format(name=name) for name in uncalled[:1]]
    branches = [
        node
        for node in source.nodes
        if isinstance(node, ast.If) and (finding.remarks or source.line(node) in finding.lines[:3])
        if not any(event.node is node.body[0] for event in evidence.trace.steps)
    ]
    lines = []
    if branches and not notes:
        reply = await ask({"cover": [test.sent for test in judgement.tests], "steps": SMALL_STEPS})
        reached = {source.nodes[number] for number in reply["reached"]}
        lines = [source.line(node) for node in branches if node not in reached][:1]
        text = _("No example gets into the branch of line {line}.")
        notes = [text.format(line=line.number) for line in lines]
    seen = [*finding.seen[:1], *notes, *finding.seen[1:]]
    return replace(finding, seen=seen, lines=[*finding.lines[:1], *lines, *finding.lines[1:]])


async def _goes_wrong_elsewhere(
    finding: Finding, evidence: Evidence, judgement: Judgement, ask: Ask
) -> bool:
    """Whether another small example shows another kind of mistake, or in other lines."""
    others = [each for each in judgement.flawed[1:] if each.test.size[0] <= 16]
    for tried in others[len(others) // 2 :: max(1, len(others) // 2 - 1)][:2]:
        other = _found(await observe(tried, evidence.source, ask))
        if other.lines and not set(other.lines[:3]) & set(finding.lines[:3]):
            return True
    return False
