"""Runs a pupil's `async def main()` from one `await` to the next, each stretch under guard."""

import inspect
import re
import types
from asyncio import CancelledError
from collections.abc import Awaitable, Callable, Coroutine, Generator
from typing import Any, cast

from lifelab.language import _
from lifelab.pupil_code import Failure, explain, guarded
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS
from lifelab.widgets.screen.view import ScreenView

MainCoroutine = Coroutine[Any, Any, Any]

_FINISHED = object()


class Pause:
    """What `screen.frame()` returns. It knows whether it was awaited."""

    playing = False  # whether a guarded stretch is running just now

    def __init__(self, show_frame: Callable[[], Awaitable[None]]) -> None:
        self.show_frame = show_frame
        self.awaited = False

    def __await__(self) -> Generator[Any, None, None]:
        self.awaited = True
        if Pause.playing:
            yield self  # `play` shows the frame, outside the guard
        else:
            yield from self.show_frame().__await__()

    def __repr__(self) -> str:
        """Seen when `screen.frame()` is a cell's last line."""
        return missing_await()


def missing_await() -> str:
    return _("An await is missing. Write: await screen.frame(15)")


def coroutine_of(main: object, view: ScreenView) -> MainCoroutine | None:
    """The coroutine to run. Where `main` is not quite what it should be, the view says so."""
    if inspect.iscoroutine(main):
        view.tell(_("It works, but screen.run(main) is enough: no brackets after main."))
        return main
    if not inspect.iscoroutinefunction(main):
        view.tell(
            _(
                "screen.run needs a function that can wait. Begin it with async def main(): "
                "and start it with screen.run(main)."
            )
        )
        return None
    outcome = guarded(main)
    if outcome.failure:
        view.tell(explain(outcome.failure))
    return cast(MainCoroutine | None, outcome.value)


async def play(program: MainCoroutine, view: ScreenView, is_replaced: Callable[[], bool]) -> bool:
    """Run the program, and tell whether it came to its end."""
    error: BaseException | None = None
    while not is_replaced():
        Pause.playing = True
        try:
            outcome = guarded(_next_stretch, program, error)
        finally:
            Pause.playing, error = False, None
        view.add_printed(outcome.printed)
        if outcome.failure:
            view.tell(_explained(outcome.failure))
            view.end()
            return False
        if outcome.value is _FINISHED:
            return True
        awaited = outcome.value
        try:
            await (awaited.show_frame() if isinstance(awaited, Pause) else _passed_on(awaited))
        except (Exception, CancelledError) as raised:
            if view.has_ended:
                raise
            error = raised  # the program's own, such as a timeout that it has set
    view.end(_("Another program has taken over."))
    return False


def _next_stretch(program: MainCoroutine, error: BaseException | None) -> object:
    try:
        return program.throw(error) if error else program.send(None)
    except (StopIteration, SystemExit):
        return _FINISHED


@types.coroutine
def _passed_on(future: object) -> Generator[Any, None, None]:
    """Wait for something else that the program awaits, such as `asyncio.sleep`."""
    yield future


def _explained(failure: Failure) -> str:
    if failure.kind == NEVER_ENDS:
        words = _(
            "No new frame came for too long, so the program was stopped. "
            "Is await screen.frame(15) inside the loop, and does every round get there?"
        )
    elif failure.kind == ASKS_INPUT:
        words = _("input() cannot be used here. Keys come from screen.events().")
    elif failure.kind == "TypeError" and re.search(r"\.(events|frame)\b(?!\s*\()", failure.source):
        words = _("The brackets are missing: screen.events() and screen.frame(15) need them.")
    else:
        return explain(failure)
    return explain(Failure("LifeError", words, failure.line, failure.source))
