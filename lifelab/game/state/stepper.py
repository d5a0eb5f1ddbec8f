"""How one generation becomes the next: by a rule, or by the pupil's function."""

from dataclasses import dataclass

from lifelab.engine import LIFE, Edges, Rule, as_grid, as_health, fade_step, step
from lifelab.errors import LifeError
from lifelab.game.state.step_function import StepCaller
from lifelab.game.state.worlds import Field, Plane, World, as_plane
from lifelab.language import _
from lifelab.pupil_code import explain
from lifelab.text import shown

DIVISOR = 1.1


@dataclass(frozen=True)
class Stepper:
    rule: Rule = LIFE
    edges: Edges = "torus"
    function: StepCaller | None = None
    divisor: float | None = DIVISOR  # how fast health fades; None is instant death
    steady: bool = False  # whether every dead cell fades, as in `fade_step`

    def apply(self, world: World, generations: int = 1) -> World:
        """The world some generations later. A LifeError says what went wrong."""
        if isinstance(world, Field) and self.is_fast(world):
            grid = step(world.grid(), rule=self.rule, edges=self.edges, generations=generations)
            return Field.of(grid, world.fading)
        for _generation in range(generations):
            world = self._once(world)
        return world

    def is_fast(self, world: World) -> bool:
        """Whether the engine can take many generations in one call."""
        plain = isinstance(world, Field) and not (world.fading and self.divisor)
        return plain and self.function is None

    def _once(self, world: World) -> World:
        if self.function is not None:
            return _next_by(self.function, world)
        if isinstance(world, Plane):
            return world.stepped(self.rule)
        assert self.divisor is not None
        return Field(
            fade_step(
                world.values,
                rule=self.rule,
                edges=self.edges,
                divisor=self.divisor,
                steady=self.steady,
            )
        )


def check_function(name: str, function: object) -> None:
    if function is not None and not callable(function):
        message = _("{name} has to be a function, not {value}. Write its name without brackets.")
        raise LifeError(message.format(name=name, value=shown(function)))


def check_rule_for(world: World, rule: Rule) -> None:
    if isinstance(world, Plane) and 0 in rule.birth:
        raise LifeError(_("With B0, endlessly many cells would be born on a board without edges."))


def _next_by(function: StepCaller, world: World) -> World:
    outcome = function(world)
    if outcome.failure:
        raise LifeError(explain(outcome.failure))
    if outcome.value is None:
        raise LifeError(
            _("Your function gave nothing back. End it with return and the next generation.")
        )
    try:
        return _successor(world, outcome.value)
    except LifeError as error:
        lead = _("The board cannot show what your function gave back.")
        raise LifeError(f"{lead}\n{error}") from None


def _successor(world: World, value: object) -> World:
    if isinstance(world, Plane):
        return as_plane(value)
    result = Field(as_health(value) if world.fading else as_grid(value).copy())
    if result.shape != world.shape:
        message = _("Rows × columns: it is {got}, but the board is {wanted}.")
        got, wanted = ("{} × {}".format(*field.shape) for field in (result, world))
        raise LifeError(message.format(got=got, wanted=wanted))
    return result
