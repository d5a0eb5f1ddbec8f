"""Small changes to an answer's source. One that mends the answer shows where its mistake is."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import islice

from lifelab.exercises.judging.edits.borrowing import BORROWINGS
from lifelab.exercises.judging.edits.misconceptions import MISCONCEPTIONS
from lifelab.exercises.judging.edits.slips import SLIPS
from lifelab.exercises.judging.edits.syntax import Clues, Edit, Scope
from lifelab.exercises.judging.edits.tweaks import TWEAKS
from lifelab.exercises.judging.source import Definition, Functions, parsed

MAX_EDITS = 150  # of one sort in one function
MAX_BORROWINGS = 600  # likewise


class Edits:
    """Those that fit these functions, the likelier first.

    The order is the same in every process, so numbers can be sent.
    """

    def __init__(self, functions: Functions, clues: Clues) -> None:
        self.functions = functions
        self._scopes = [Scope(each, clues, each is not functions[0]) for each in functions]
        self._edits = self.found(SLIPS)
        self.slips = range(len(self._edits))
        self._edits += self.found((*MISCONCEPTIONS, *TWEAKS))
        self.tweaks = range(self.slips.stop, len(self._edits))

    @property
    def borrowings(self) -> range:
        return range(self.tweaks.stop, self.tweaks.stop + len(self._borrowings))

    @cached_property
    def _borrowings(self) -> list[Edit]:
        return self.found(BORROWINGS, MAX_BORROWINGS)

    def __getitem__(self, number: int) -> Edit:
        beyond = number - len(self._edits)
        return self._edits[number] if beyond < 0 else self._borrowings[beyond]

    def found(
        self, sorts: Iterable[Callable[[Scope], Iterable[Edit]]], most: int = MAX_EDITS
    ) -> list[Edit]:
        return [e for sort in sorts for scope in self._scopes for e in islice(sort(scope), most)]


@lru_cache(maxsize=16)
def edits_after(source: tuple[Definition, ...], clues: Clues, made: tuple[int, ...]) -> Edits:
    """The next edits, when those numbered `made` are made."""
    if not made:
        return Edits(parsed(source), clues)
    before = edits_after(source, clues, made[:-1])
    return Edits(before[made[-1]].apply(before.functions), clues)
