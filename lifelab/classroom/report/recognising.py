"""Finding a hand-in again in a later grading, where it may be renamed, repacked or renewed."""

from functools import lru_cache
from typing import NamedTuple

from lifelab.classroom.collect.names import name_key


class Trace(NamedTuple):
    """The signs by which a hand-in is known."""

    name: str  # "" if it bears none
    moodle: str  # its number, or ""
    path: str
    files: tuple[str, ...]  # the digests of its notebooks


Roster = tuple[Trace, ...]  # all that were graded together


def recognise(own: Trace, then: Roster, now: Roster) -> int | None:
    """Its place in `now`, if that is beyond doubt."""
    classmates = set(then) - {own}
    # One who is there unchanged is somebody else. Any other may be behind the signs that it shared.
    rivals = [_shared(own, each) for each in classmates - set(now)]
    candidates = {
        at: _shared(own, each)
        for at, each in enumerate(now)
        if each not in classmates and len({own.moodle, each.moodle} - {""}) < 2
    }
    for proofs in _proofs(classmates, now):
        valid = [proof for proof in proofs if not any(proof <= signs for signs in rivals)]
        if found := [at for at, signs in candidates.items() if any(p <= signs for p in valid)]:
            return found[0] if len(found) == 1 else None
    return None


def _proofs(classmates: set[Trace], now: Roster) -> list[list[set[str]]]:
    """The signs that suffice, the surest first. Those in one list must not point to different ones.

    In another class a namesake may even have the same notebook, so it takes Moodle's number.
    """
    by_number = [[{"moodle", "file"}], [{"moodle", "name"}]]
    by_two = [*by_number, [{"file", "name"}], [{"file", "path"}]]
    if not classmates:
        return [*by_two, [{"file"}]]
    if len(now) == 1:
        return by_two
    present = {sign for each in now for sign in _signs(each) if sign[0] in ("name", "file")}
    back = sum(not present.isdisjoint(_signs(each)) for each in classmates)
    is_same_class = 2 * back > min(len(classmates), len(now) - 1)
    return [*by_two, [{"file"}, {"name"}]] if is_same_class else by_number


def _shared(one: Trace, other: Trace) -> set[str]:
    return {kind for kind, _value in _signs(one) & _signs(other)}


@lru_cache(4096)
def _signs(trace: Trace) -> set[tuple[str, str]]:
    named = {"name": name_key(trace.name), "moodle": trace.moodle, "path": trace.path}
    return {sign for sign in (*named.items(), *(("file", each) for each in trace.files)) if sign[1]}
