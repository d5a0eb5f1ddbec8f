"""What stands under a board: problems, prints, the legend and the reason for a cell's fate."""

from collections.abc import Sequence
from html import escape

from lifelab.game.view.next_generation import reason
from lifelab.language import _
from lifelab.widgets.board.player import Player


def problems(player: Player, labels: Sequence[str]) -> str:
    """HTML. `labels` names the boards that run side by side."""
    texts = [player.notice, player.palette.problem]
    if player.game.problem:
        lane, text = player.game.problem
        texts.append(f"{labels[lane]}: {text}" if labels else text)
    return "".join(f'<p class="lifelab-problem">{escape(text)}</p>' for text in texts if text)


def prints(player: Player) -> str:
    functions = (stepper.function for stepper in player.game.steppers)
    printed = "".join(each.printed for each in functions if each) + player.palette.printed
    if not printed:
        return ""
    heading = _("Your function printed:")
    return f"<p>{escape(heading)}</p><pre>{escape(printed)}</pre>"


def explanation(player: Player) -> str:
    """The legend of a teaching view, and what becomes of the chosen cell."""
    game, cell, lines = player.game, player.tools.cursor, []
    if player.view == "counts":
        lines.append(escape(_("Each number tells how many live neighbours the cell has.")))
    if player.view == "preview":
        born, dying = escape(_("will be born")), escape(_("will die"))
        lines.append(f'<i class="lifelab-born">+</i> {born} <i class="lifelab-dying">×</i> {dying}')
    if player.view == "preview" or player.tools.tool == "ask":
        if cell and player.viewport.area.holds(*cell):
            lines.append(f"<b>{escape(reason(game.world, game.steppers[0], cell))}</b>")
        else:
            lines.append(escape(_("Click a cell to learn what becomes of it.")))
    return "".join(f"<p>{line}</p>" for line in lines)
