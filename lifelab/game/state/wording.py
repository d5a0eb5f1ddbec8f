"""A board's rule, edges and size in words."""

from lifelab.game.state.game import Game
from lifelab.game.state.worlds import BoardEdges
from lifelab.language import _


def edges_in_words(edges: BoardEdges) -> str:
    return {"torus": _("torus"), "dead": _("dead edges"), "endless": _("no edges")}[edges]


def world_in_words(game: Game, lane: int) -> list[tuple[str, bool]]:
    """Short phrases, each with whether it differs from Life on the torus."""
    stepper, edges, shape = game.steppers[lane], game.edges(lane), game.world.shape
    rule = str(stepper.rule)
    phrases = [(_("own function"), False) if stepper.function else (rule, rule != "B3/S23")]
    if edges != "torus" or not stepper.function:  # a function may have any edges
        phrases.append((edges_in_words(edges), edges != "torus"))
    if shape:
        phrases.append((f"{shape[0]} × {shape[1]}", False))
    elif game.home.fading:
        phrases.append((_("no fading"), True))
    return phrases
