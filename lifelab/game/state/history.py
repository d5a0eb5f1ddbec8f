"""Earlier states of a board, kept within a fixed amount of memory."""

from collections import deque

from lifelab.game.state.moment import Moment

MAX_MOMENTS = 200
MAX_BYTES = 32 * 2**20


class History:
    """A stack that forgets its oldest moments, but never the newest one."""

    def __init__(self) -> None:
        self._moments: deque[Moment] = deque()
        self.nbytes = 0

    def __len__(self) -> int:
        return len(self._moments)

    def push(self, moment: Moment) -> None:
        self._moments.append(moment)
        self.nbytes += moment.nbytes
        while len(self) > MAX_MOMENTS or (self.nbytes > MAX_BYTES and len(self) > 1):
            self.nbytes -= self._moments.popleft().nbytes

    def pop(self) -> Moment:
        self.nbytes -= self._moments[-1].nbytes
        return self._moments.pop()

    def forget_since(self, serial: int) -> None:
        while self._moments and self._moments[-1].serial >= serial:
            self.pop()
