"""Small changes to an answer's source. One that mends the answer shows where its mistake is."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import islice

from lifelab.exercises.judging.edits.slips import SLIPS
from lifelab.exercises.judging.edits.syntax import Edit, Scope, Value
from lifelab.exercises.judging.edits.tweaks import TWEAKS
from lifelab.exercises.judging.source import Definition, Functions, parsed

MAX_EDITS = 150  # of one sort in one function


@lru_cache(maxsize=16)
def edited(
    source: tuple[Definition, ...], values: tuple[Value, ...], made: tuple[int, ...]
) -> tuple[Functions, Sequence[Edit], int]:
    """The functions after the edits numbered `made`, the next edits, and how many are slips.

    Likelier edits come first. The order is the same in every process, so numbers can be sent.
    """
    if made:
        functions, edits, _slips = edited(source, values, made[:-1])
        functions = edits[made[-1]].apply(functions)
    else:
        functions = parsed(source)
    slips = found(SLIPS, functions, values)
    return functions, [*slips, *found(TWEAKS, functions, values)], len(slips)


def found(
    sorts: Iterable[Callable[[Scope], Iterable[Edit]]],
    functions: Functions,
    values: Sequence[Value],
) -> list[Edit]:
    scopes = [Scope(each, values, is_helper=each is not functions[0]) for each in functions]
    return [edit for sort in sorts for scope in scopes for edit in islice(sort(scope), MAX_EDITS)]
