"""A Screen for tests, without a browser or an event loop."""

from lifelab import Screen
from lifelab.widgets.screen.events import Event


class Recorder(Screen):
    """Plays one frame at a time."""

    def run(self, main):
        self.main, self.program = main, None

    def events(self):
        return self.waiting

    async def frame(self, fps):
        self.fps = fps
        await Suspended()

    def play(self, *events):
        """The next frame's colours, by row and column."""
        self.waiting = [Event("key", 0, 0, e) if isinstance(e, str) else e for e in events]
        self.program = self.program or self.main()
        self.program.send(None)
        self.rects = self._take_frame()[1]
        return self.rects.colour.reshape(self._size[1] // 10, self._size[0] // 10, 3)


class Suspended:
    def __await__(self):
        yield
