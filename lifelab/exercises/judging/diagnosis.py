"""Name the mistakes behind a wrong run, the one to mend first in front. Never guess."""

import ast
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice

from lifelab.errors import LifeError
from lifelab.exercises.judging import comparisons, symptoms
from lifelab.exercises.judging.edits.slips import early_returns
from lifelab.exercises.judging.edits.syntax import Clues, Scope, reads, stored
from lifelab.exercises.judging.evidence import Evidence, Finding, alike
from lifelab.exercises.judging.fingerprint import EMPTY, fingerprint
from lifelab.exercises.judging.probes import probe
from lifelab.exercises.judging.references import References, define
from lifelab.exercises.judging.relations import relations
from lifelab.exercises.judging.repairs import Repair, borrowed_edit, first_edits, last_edit, repair
from lifelab.exercises.judging.running import Run, was_stopped
from lifelab.exercises.judging.source import Functions
from lifelab.exercises.model import GAP, CodeExercise, WrongAnswer
from lifelab.exercises.result import NOT_ATTEMPTED
from lifelab.pupil_code import guarded
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS, Failure

WRONG_ANSWER_SECONDS = 0.5
FEW_TWEAKS = 200  # so many are tried even for a brief verdict
# For these, trying every tweak takes long and seldom finds a line.
NO_SINGLE_LINE = ("in-place", "wraps-around", "border-skipped", "endless-recursion")
# A line that mends the answer says more than these.
VAGUE = ("only-at-border", "neighbours-ignored", "return-not-reached")
# A stored mistake says more than these, and another edit of their line may be the one it means.
GENERAL = ("wrong-operator", "wrong-comparison", "wrong-value", "wrong-function", "needless-part")

# An edited answer that uses these could touch the pupil's files, or differ by chance.
_NOT_FOR_EXPERIMENTS = {"open", "os", "shutil", "Path", "pathlib", "subprocess", "random"}


def diagnose(evidence: Evidence) -> list[Finding]:
    """The findings about a run with at least one wrong result."""
    if is_untouched(evidence.exercise, evidence.run):
        return [Finding(NOT_ATTEMPTED)]
    if unfinished := next(_unfinished(evidence.functions), None):
        return [unfinished]
    if _words(evidence.functions) & _NOT_FOR_EXPERIMENTS:
        evidence = replace(evidence, experiment=None)
    last = evidence.run.trials[-1]
    if last.failure and was_stopped(last):
        stop = Finding(last.failure.kind, cases=[len(evidence.run.trials) - 1])
        mended = _repair(evidence, slips_only=True)
        return [stop, *(_stuck_loops(evidence, last.failure) if mended.left else mended.findings)]
    with suppress(LifeError):
        if symptoms.remembers(evidence):
            return [Finding("remembers")]
    with suppress(RecursionError):  # from source that is nested too deeply
        return _findings(evidence)
    return []


def is_untouched(exercise: CodeExercise, run: Run) -> bool:
    kinds = {trial.failure and trial.failure.kind for trial in run.trials}
    if run.fingerprint == EMPTY or kinds == {"NotImplementedError"}:
        return True
    programs = filter(None, (exercise.starter, exercise.skeleton))
    before = f"{exercise.helpers}\n{GAP} = None\n"
    given = (guarded(define, before + each, exercise.function).value for each in programs)
    return any(function and run.fingerprint == fingerprint(function) for function in given)


def lines_to_blame(evidence: Evidence) -> list[Finding]:
    """For an answer whose results are right, but which changes its arguments."""
    mended = _repair(replace(evidence, counts_changes=True), slips_only=True)
    return [] if mended.left else mended.findings


def _findings(evidence: Evidence) -> list[Finding]:
    """A stored mistake comes first, then a proven slip, then what the results show."""
    known = _known(evidence, range(len(evidence.cases)))
    seen = _behaviour(evidence) if not known else []
    has_cause = bool(known or (seen and seen[0].mistake not in VAGUE))
    has_no_line = any(each.mistake in NO_SINGLE_LINE for each in seen)
    is_hurried = evidence.is_brief and len(evidence.edits.tweaks) > FEW_TWEAKS
    mended = _repair(evidence, slips_only=has_no_line or (has_cause and is_hurried))
    if mended.slips and mended.left and is_hurried and not has_no_line:
        mended = _repair(evidence)  # a slip that only helps counts if no tweak mends the answer
    if known:  # its message may guess at a cause, where the slip is proven
        lines = [replace(f, line_only=f.mistake in GENERAL) for f in mended.findings]
        return [Finding(known.mistake, title_only=bool(mended.slips)), *lines]
    if mended.slips and not any(each.mistake == symptoms.ALIASED for each in seen):
        further = _what_is_left(mended.left) if mended.left else []
        return [*mended.findings, *(replace(each, is_further=True) for each in further[:1])]
    if seen and seen[0].mistake not in VAGUE:
        return [*seen, *mended.findings]
    return [*mended.findings, *seen] or _without_a_tweak(evidence)


def _without_a_tweak(evidence: Evidence) -> list[Finding]:
    """A line that is proven otherwise, and how the results differ from the right ones."""
    unused = next(comparisons.unused_code(evidence), None)
    relation = None if unused else next(relations(evidence), None)
    two = [] if relation else _or_nothing(_two_mistakes, evidence)
    if two and two[0].place != two[1].place:
        return two
    line = _or_nothing(lambda each: [*filter(None, [borrowed_edit(each)])], evidence)
    if two and not _is_detour(two, line):
        return two
    if lead := unused or relation:
        return [lead, *(replace(each, line_only=True) for each in line)]
    return [*line, *islice(comparisons.differences(evidence), 1)]


def _is_detour(two: Sequence[Finding], line: Sequence[Finding]) -> bool:
    """Whether two edits of one line only rewrite it, and so are no two mistakes."""
    mistakes = [each.mistake for each in (*two, *line)]
    return "wrong-calculation" in mistakes or mistakes.count("needless-part") == 1


def _what_is_left(evidence: Evidence) -> list[Finding]:
    known = _known(evidence, range(len(evidence.cases)))
    seen = [Finding(known.mistake)] if known else _behaviour(evidence)
    return [each for each in seen if each.mistake != "return-not-reached"]  # the edit's own doing


def _two_mistakes(evidence: Evidence) -> list[Finding]:
    """An edit that helps, after which one more edit, or one stored mistake, is all that is left."""
    for first, later, is_much_better in first_edits(evidence):
        if second := last_edit(later):
            return [first, replace(second, is_further=True)]
        known = _known(later, range(len(later.cases))) if is_much_better else None
        if known and not comparisons.is_wrecked(later):  # an edit can also just wreck the answer
            return [first, Finding(known.mistake, is_further=True)]
    return []


def _behaviour(evidence: Evidence) -> list[Finding]:
    """What the results show, whatever the source says."""
    if not evidence.wrong or len(evidence.run.trials) < len(evidence.cases):
        return []
    seen = next(chain(symptoms.crashes(evidence), symptoms.forms(evidence)), None)
    if seen and seen.mistake != symptoms.SWAPPED:
        return [seen]
    if not seen and any(comparisons.unused_code(evidence)) and comparisons.is_wrecked(evidence):
        return []  # a probe would describe an answer that does not even look
    squares = symptoms.square_cases(evidence)
    if known := _known(evidence, squares):
        on_squares = [Finding(known.mistake, cases=squares)]
    else:
        on_squares = _or_nothing(lambda each: [*filter(None, [probe(each)])], evidence)
    if not seen:
        return on_squares
    return [seen, *(replace(f, is_further=True) for f in on_squares if f.mistake != seen.mistake)]


def _known(evidence: Evidence, numbers: Sequence[int]) -> WrongAnswer | None:
    """The exercise's stored wrong answer that behaves alike on these cases, some being wrong."""
    few = [number for number in evidence.wrong if number in numbers][::10][:3]
    if len(evidence.run.trials) < len(evidence.cases):
        return None

    def behaves_alike(known: WrongAnswer, chosen: Sequence[int]) -> bool:
        references = References(evidence.exercise, [evidence.cases[n] for n in chosen])
        theirs = references.run(known.answer, WRONG_ANSWER_SECONDS).trials
        ours = [evidence.run.trials[n] for n in chosen]
        return len(ours) == len(theirs) and all(map(alike, ours, theirs))

    for known in evidence.exercise.wrong_answers if few else ():
        if _is_ruled_out(evidence, known.mistake):
            continue
        if behaves_alike(known, few) and behaves_alike(known, numbers):
            return known
    return None


def _is_ruled_out(evidence: Evidence, mistake: str) -> bool:
    """Other causes behave like some slips, and the source shows whether there is one."""
    if mistake == "early-return" and evidence.functions:
        return not evidence.edits.found([early_returns])
    if mistake == "step-result-dropped":
        return any(re.search(r"(\w+) = step\(\1\b", each.text) for each in evidence.run.source)
    return mistake in (NEVER_ENDS, ASKS_INPUT)


def _repair(evidence: Evidence, slips_only: bool = False) -> Repair:
    with suppress(LifeError):
        return repair(evidence, slips_only=slips_only)
    return Repair([], set(), evidence)


def _or_nothing(find: Callable[[Evidence], list[Finding]], evidence: Evidence) -> list[Finding]:
    with suppress(LifeError):  # no experiment is possible
        return find(evidence)
    return []


def _unfinished(functions: Functions) -> Iterator[Finding]:
    for function in functions:
        gaps = [n.lineno for n in ast.walk(function) if isinstance(n, ast.Name) and n.id == GAP]
        if gaps:
            yield Finding("gap-left", place=(function.name, min(gaps)))
    for helper in functions[1:]:
        if all(isinstance(line, ast.Pass) or _is_constant(line) for line in helper.body):
            yield Finding("helper-unwritten", place=(helper.name, helper.lineno))
    yield from _misused_helpers(functions)


def _stuck_loops(evidence: Evidence, failure: Failure) -> Iterator[Finding]:
    """The endless loop, if its condition asks only for what its block never changes."""
    for loop in (node for function in evidence.functions for node in ast.walk(function)):
        if isinstance(loop, ast.While) and loop.lineno == failure.line:
            asked = {name.id for name in reads(loop.test)}
            changed = stored(loop) | {  # or may be, by a method or through an index
                name.id
                for node in ast.walk(loop)
                if isinstance(node, ast.Attribute | ast.Subscript)
                for name in reads(node.value)
                if isinstance(node, ast.Attribute) or isinstance(node.ctx, ast.Store)
            }
            if asked and not asked & changed:
                yield Finding("loop-stands-still")


def _misused_helpers(functions: Functions) -> Iterator[Finding]:
    """One that is compared without being called, or whose result is used though it has none."""
    helpers = {helper.name: helper for helper in functions[1:]}
    for function in functions:
        scope = Scope(function, Clues(), is_helper=False)
        for name in scope.each(ast.Name):
            if name.id not in helpers or name.id in scope.variables:
                continue
            user, helper = scope.parent[name], helpers[name.id]
            is_operand = isinstance(
                user, ast.Compare | ast.BinOp | ast.BoolOp | ast.If | ast.AugAssign
            )
            if is_operand or (
                isinstance(user, ast.Assign) and stored(user) & set(scope.parameters)
            ):
                yield Finding("function-not-called", place=(function.name, name.lineno))
            has_result = any(isinstance(node, ast.Return | ast.Yield) for node in ast.walk(helper))
            is_used = not isinstance(scope.parent.get(user), ast.Expr | ast.ListComp)
            if getattr(user, "func", None) is name and is_used and not has_result:
                yield Finding("helper-without-return", place=(helper.name, helper.lineno))


def _is_constant(line: ast.stmt) -> bool:
    return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)


def _words(functions: Functions) -> set[str]:
    nodes = (node for function in functions for node in ast.walk(function))
    return {getattr(node, "id", "") or getattr(node, "attr", "") for node in nodes}
