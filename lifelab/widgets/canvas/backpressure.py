"""Keeps a kernel from drawing faster than the browser paints, with few acknowledgements.

Each one costs the browser memory and makes the kernel's busy light blink. So a browser that
answers promptly is asked rarely, and one that lags is asked after every frame.
"""

import asyncio
from collections import deque
from time import monotonic

MAX_FRAMES = 15  # between two questions
MAX_SECONDS = 1.0
MAX_UNANSWERED = 2
PROMPT = 0.1  # seconds


class Backpressure:
    def __init__(self) -> None:
        self._asked = self._answered = 0
        self._asked_at = deque([float("-inf")], maxlen=MAX_UNANSWERED)
        self._frames = 0  # since the last question
        self._frames_allowed = MAX_FRAMES
        self._answer = asyncio.Event()

    @property
    def behind(self) -> bool:
        return self._asked - self._answered >= MAX_UNANSWERED

    async def caught_up(self) -> None:
        while self.behind:
            self._answer.clear()
            await self._answer.wait()

    def count_frame(self) -> bool:
        """Note that a frame was sent, and tell whether it is time to ask."""
        self._frames += 1
        overdue = monotonic() - self._asked_at[-1] >= MAX_SECONDS
        return overdue or self._frames >= self._frames_allowed

    def ask(self) -> int:
        """The number of a new question."""
        self._asked, self._frames = self._asked + 1, 0
        self._asked_at.append(monotonic())
        return self._asked

    def answer(self, number: int | None) -> None:
        """Take the answer to a question; None settles them all."""
        if number is not None:
            later = self._asked - number
            prompt = later < MAX_UNANSWERED and monotonic() - self._asked_at[-1 - later] < PROMPT
            allowed = self._frames_allowed + 1 if prompt else self._frames_allowed // 2
            self._frames_allowed = min(max(allowed, 1), MAX_FRAMES)
        self._answered = self._asked if number is None else max(self._answered, number)
        self._answer.set()
