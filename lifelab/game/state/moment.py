"""The one state of a board: its cells, and everything else that decides what becomes of them."""

from typing import NamedTuple

from lifelab.game.state.stepper import Stepper
from lifelab.game.state.worlds import World
from lifelab.patterns import Pattern

DENSITY = 0.5


class Setup(NamedTuple):
    """What holds from one generation to the next. The size is the world's own."""

    steppers: tuple[Stepper, ...]  # one for each of the boards that run side by side
    density: float = DENSITY  # for filling at random
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()

    @property
    def has_function(self) -> bool:
        """Whether a pupil's function takes part, so that the rule is not ours to change."""
        return any(stepper.function for stepper in self.steppers)

    @property
    def is_free(self) -> bool:
        """Whether the edges may change as well: on a single board without a function."""
        return len(self.steppers) == 1 and not self.has_function

    def named_after(self, pattern: Pattern) -> "Setup":
        return self._replace(name=pattern.name, author=pattern.author, comments=pattern.comments)

    def unnamed(self) -> "Setup":
        return self._replace(name="", author="", comments=())


class Moment(NamedTuple):
    worlds: tuple[World, ...]  # one for each stepper
    setup: Setup
    generation: int
    serial: int  # grows with every change, so it orders moments of the same generation
    origin: int  # the serial of the generation 0 that it descends from

    @property
    def nbytes(self) -> int:
        return sum(world.nbytes for world in self.worlds)
