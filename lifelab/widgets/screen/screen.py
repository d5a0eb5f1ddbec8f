"""A window for a pupil's own game loop: rectangles out, mouse and keys in."""

import asyncio
from collections.abc import Callable
from functools import partial
from numbers import Integral, Real
from time import monotonic

from IPython import get_ipython
from IPython.display import display

from lifelab.errors import LifeError
from lifelab.language import _
from lifelab.pupil_code import guarded
from lifelab.text import shown
from lifelab.widgets.canvas.pace import INPUT_PAUSE, Pace
from lifelab.widgets.canvas.reruns import on_stop
from lifelab.widgets.screen.bare_call import watch_for_bare_calls
from lifelab.widgets.screen.events import Event, keys_named_in
from lifelab.widgets.screen.program import MainCoroutine, Pause, coroutine_of, missing_await, play
from lifelab.widgets.screen.sketch import Sketch
from lifelab.widgets.screen.view import ScreenView

MAX_SIDE = 2000  # pixels
MAX_RATE = 60
SLOW_FRAME = 0.1  # seconds
UNSEEN_LIMIT = 10  # seconds that a loop outside `run` waits for a browser


class Stopped(BaseException):
    """Ends a cell that loops outside `run`."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Screen(Sketch):
    """`width` × `height` pixels, with (0, 0) at the top left."""

    def __init__(self, width: int, height: int) -> None:
        if not all(_is_side(side) for side in (width, height)):
            message = _("Width and height of a Screen are whole numbers from 1 to {limit}.")
            raise LifeError(message.format(limit=MAX_SIDE))
        self._size = int(width), int(height)
        super().__init__(*self._size)
        self._view: ScreenView | None = None
        self._shown_in: int | None = None
        self._pause: Pause | None = None
        self._asked_in: int | None = None  # when `frame` was last called
        self._pace, self._resumed = Pace(), monotonic()
        watch_for_bare_calls()

    def events(self) -> list[Event]:
        """The presses, drags and keys since the last call, oldest first."""
        return self._view.queue.take() if self._view else []

    def frame(self, fps: float = 15) -> Pause:
        """To be awaited: shows what is drawn, and waits so that `fps` frames fill a second."""
        if not (isinstance(fps, Real) and float(fps) > 0):
            message = _("frame needs a number of frames a second above 0, like 15, not {value}.")
            raise LifeError(message.format(value=shown(fps)))
        self._insist_on_await()
        self._pause = Pause(partial(self._show_frame, min(float(fps), MAX_RATE)))
        return self._pause

    def run(self, main: Callable[[], MainCoroutine]) -> None:
        """Show the screen and run `async def main()` in the background."""
        try:
            loop = asyncio.get_running_loop()
        except RuntimeError:
            raise LifeError(_("A Screen runs only in a notebook.")) from None
        view = self._new_view()
        program = coroutine_of(main, view)
        if program is None:
            view.end()
            return
        on_stop(view.end)
        view.offer_keys(keys_named_in(main))
        view.task = loop.create_task(self._play(program, view, self._replacement_test(program)))
        view.task.add_done_callback(lambda _task: _tidy_up(program, view))

    def _ipython_display_(self) -> None:
        view = self._view
        if view is None or self._shown_in != _execution():
            view = self._new_view()
            view.bar.layout.display = "none"  # a still picture has nothing to stop
        if view.task is None:
            view.surface.paint(self._take_frame())

    async def _play(
        self, program: MainCoroutine, view: ScreenView, is_replaced: Callable[[], bool]
    ) -> None:
        if await play(program, view, is_replaced):
            view.surface.paint(self._take_frame())
            if self._pause and not self._pause.awaited:
                view.tell(missing_await())
            view.end(_("The program has finished."))

    async def _show_frame(self, fps: float) -> None:
        view = self._view
        if view is None or not (_is_playing(view) or self._shown_in == _execution()):
            view = self._new_view()
        if monotonic() - self._resumed > SLOW_FRAME:
            await asyncio.sleep(INPUT_PAUSE)  # so that a Stop pressed meanwhile comes first
        if view.surface.behind:
            await (view.surface.caught_up() if _is_playing(view) else _seen_soon(view))
        if view.has_ended:
            raise Stopped(_("Stopped."))
        view.surface.paint(self._take_frame())
        await self._pace.wait(fps)
        self._resumed = monotonic()

    def _new_view(self) -> ScreenView:
        if self._view and self._shown_in == _execution():
            self._view.close()
        elif self._view and not self._view.has_ended:
            self._view.end(_("Another program has taken over."))
        self._view, self._shown_in, self._pause = ScreenView(*self._size), _execution(), None
        self._pace.restart()
        display(self._view)
        return self._view

    def _insist_on_await(self) -> None:
        last, self._pause = self._pause, None
        asked_in, self._asked_in = self._asked_in, _execution()
        if last and not last.awaited and asked_in == self._asked_in:
            raise LifeError(missing_await())

    def _replacement_test(self, program: MainCoroutine) -> Callable[[], bool]:
        """Pupils call every screen `screen`, and an older game would then draw on the new one."""
        variables = getattr(getattr(program, "cr_frame", None), "f_globals", {})
        names = [name for name, value in variables.items() if value is self and name[0] != "_"]
        return lambda: any(variables.get(name) is not self for name in names)


async def _seen_soon(view: ScreenView) -> None:
    """A loop in the cell itself blocks the notebook, so it must not wait for ever."""
    try:
        await asyncio.wait_for(view.surface.caught_up(), UNSEEN_LIMIT)
    except TimeoutError:
        view.end()
        message = _(
            "The screen does not answer, so the loop was ended. "
            "Put it into async def main() and start it with screen.run(main)."
        )
        raise Stopped(message) from None


def _tidy_up(program: MainCoroutine, view: ScreenView) -> None:
    view.end()
    guarded(program.close)  # this runs the pupil's `finally` blocks


def _is_playing(view: ScreenView) -> bool:
    return view.task is not None and not view.task.done()


def _is_side(value: object) -> bool:
    return isinstance(value, Integral) and 1 <= int(value) <= MAX_SIDE


def _execution() -> int | None:
    """A number that changes each time a cell is run."""
    return getattr(get_ipython(), "execution_count", None)
