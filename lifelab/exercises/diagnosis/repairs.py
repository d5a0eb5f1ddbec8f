"""Tries edits in the lines of a finding's stage. Only one that mends every case proves a cause."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from lifelab.exercises.diagnosis.edits import Edit, sorts_of_edits
from lifelab.exercises.diagnosis.evidence import Evidence, Finding
from lifelab.exercises.judging.judge import Ask, Judgement, Test, try_versions

EFFORT = 1400  # for the edits of one sort: the longer the answer and the example, the fewer
MAX_FULL_RUNS = 4
STEPS_PER_CELL = 1000


async def narrowed(finding: Finding, evidence: Evidence, judgement: Judgement, ask: Ask) -> Finding:
    """The finding with the cause and the line that an edit proves, if one does."""

    async def flaws(edits: Sequence[Edit], tests: Sequence[Test]) -> list[list[Test]]:
        """For each edit, the tests that it does not pass."""
        versions = [[[evidence.source.pieces.index(e.lines[0].piece), e.text]] for e in edits]
        steps = STEPS_PER_CELL * (8 + max(test.size[0] for test in tests))
        runs = await try_versions(tests, steps, ask, versions)
        return [[*(each.test for each in run if each.flaw), *tests[len(run) :]] for run in runs]

    async def passing(edits: Sequence[Edit], tests: Sequence[Test]) -> list[Edit]:
        failed = await flaws(edits, tests) if edits and tests else [[]] * len(edits)
        return [edit for edit, each in zip(edits, failed, strict=True) if not each]

    example, stage = evidence.tried.test, list(dict.fromkeys([*finding.lines, *finding.stage]))
    right = [each.test for each in judgement.small if not each.flaw]
    for edits in sorts_of_edits(evidence, stage):
        edits.sort(key=lambda edit: (stage.index(edit.lines[0]) > 2, len(edit.lines)))
        costs = accumulate(edit.text.count("\n") + example.size[0] // 2 + 2 for edit in edits)
        left = await passing(edits[: sum(total <= EFFORT for total in costs)], [example])
        left = await passing(await passing(left, _spread(right, 2)), _spread(right, 7))
        left = await passing(left, _spread([each.test for each in judgement.flawed], 6))
        for _attempt in range(MAX_FULL_RUNS):
            if left and (failed := (await flaws(left[:1], judgement.tests))[0]):
                left = await passing(left[1:], failed[:1])
            elif left:
                others = [each for each in left if not set(each.lines) & set(left[0].lines)]
                rivals = await passing(others[:2], judgement.tests)  # then neither is the cause
                lines = [line for each in (left[0], *rivals) for line in each.lines]
                cause = finding.cause or (None if rivals else left[0].cause)
                return replace(finding, cause=cause, lines=lines, stage=(), is_all=True)
    return replace(finding, is_all=False) if finding.cause else finding


def _spread(tests: Sequence[Test], count: int) -> Sequence[Test]:
    """A few of all kinds, but none of the largest."""
    modest = [test for test in tests if test.size[0] <= 25]
    return modest[:: max(1, len(modest) // count)][:count]
