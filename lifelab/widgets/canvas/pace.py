"""Holding a frame rate in an asyncio task while the kernel still receives input."""

import asyncio
from time import monotonic

INPUT_PAUSE = 0.02  # seconds that the kernel needs, after slow work, to receive clicks
CATCH_UP = 0.1  # seconds of lateness that shorter waits make up for


class Pace:
    """The clock of one loop."""

    _quiet_until = 0.0  # shared, or one slow loop would work during another's pause

    def __init__(self) -> None:
        self.restart()

    def restart(self) -> None:
        """Count from now, as after a pause."""
        self._due = self._woke = monotonic()

    async def wait(self, frames_a_second: float) -> None:
        """Sleep until the next frame is due, and long enough for input even when it is overdue."""
        now = monotonic()
        self._due = max(self._due + 1 / frames_a_second, now - CATCH_UP)
        Pace._quiet_until = max(Pace._quiet_until, now + min(INPUT_PAUSE, now - self._woke))
        await asyncio.sleep(max(self._due, Pace._quiet_until) - now)
        while (rest := Pace._quiet_until - monotonic()) > 0.001:
            await asyncio.sleep(rest)
        self._woke = monotonic()
