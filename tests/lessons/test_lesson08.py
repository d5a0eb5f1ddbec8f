"""The game of lesson 8 is the classic board, and the lesson's edits to it do what they say."""

import random
import re
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest

from lifelab import Screen, fade_step, picture, step
from lifelab.widgets.screen.events import Event
from tests.lessons.built_lesson import NOTEBOOKS, BuiltLesson
from tests.lessons.own_game import game_source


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
        return self.rects.colour.reshape(60, 100, 3)


class Suspended:
    def __await__(self):
        yield


def started(*edits):
    source = game_source().replace("from lifelab import Screen", "")
    for old, new in edits:
        assert source.count(old) == 1
        source = source.replace(old, new)
    names = {"Screen": Recorder}
    random.seed(8)
    exec(source, names)
    return SimpleNamespace(**names)


def prose(language):
    (path,) = (NOTEBOOKS / language).glob("08-*.ipynb")
    return "\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)


def variants(language):
    """The edits in each row of the lesson's table."""
    rows = [re.findall("`(.*?)`", row) for row in re.findall(r"^\|.* = .*", prose(language), re.M)]
    return [list(zip(row[: len(row) // 2], row[len(row) // 2 :], strict=True)) for row in rows]


def alive(colours):
    return colours.max(axis=2) == 255


def test_the_game_draws_every_cell_of_the_classic_board():
    screen = started().screen
    assert alive(screen.play("space")).mean() == pytest.approx(0.5, abs=0.03)
    assert (len(screen.rects.x), screen.fps) == (6000, 15)
    assert [side[-1] for side in screen.rects[1:]] == [990, 590, 9, 9]


def test_the_game_fades_like_the_engine():
    game = started()
    health = game.sown(0.5)
    for _ in range(20):
        expected = fade_step(health)
        game.advance(health)
        assert np.allclose(health, expected)


def test_pause_clear_drawing_and_reseeding():
    screen = started().screen
    stroke = [Event("press", 137, 52), Event("drag", 140, 59), Event("drag", 159, 50)]
    assert np.argwhere(alive(screen.play("space", "c", *stroke))).tolist() == [
        [5, 13],
        [5, 14],
        [5, 15],
    ]
    assert np.argwhere(alive(screen.play("space"))).tolist() == [[4, 14], [5, 14], [6, 14]]
    assert alive(screen.play("r")).sum() > 1000


def test_the_five_variants_as_the_table_gives_them():
    assert variants("de") == variants("ru")
    instant, glider, sparse, green, slow = (started(*edits).screen for edits in variants("de"))
    assert set(instant.play().ravel()) == {0, 255}
    assert np.argwhere(alive(glider.play("space")).T).tolist() == sorted(
        [[11, 10], [12, 11], [10, 12], [11, 12], [12, 12]]
    )
    assert alive(sparse.play("space")).mean() == pytest.approx(0.15, abs=0.02)
    assert green.play("space").max(axis=(0, 1)).tolist() == [0, 255, 140]
    slow.play()
    assert slow.fps == 4


def test_the_rainbow_gives_colours(language):
    (rainbow,) = re.findall(r"`(colour = \(h .*?)`", prose(language))
    colours = started(("colour = (int(255 * h), 0, 0)", rainbow)).screen.play("space")
    assert len(np.unique(colours.reshape(-1, 3), axis=0)) > 1000


def test_the_small_cells_print_what_the_text_leads_to():
    assert BuiltLesson(8).run("while number") == "1\n2\n4\n8\n16\n"
    assert BuiltLesson(8).run("47 //") == "4.7\n4\n7\n"


def test_what_becomes_of_strokes_of_three_to_six_cells():
    def after(length, generations):
        return step(np.pad([[1] * length], 10), generations=generations)

    assert (after(6, 11).any(), after(6, 12).any()) == (True, False)
    assert np.array_equal(after(4, 30)[9:12, 10:14], picture(".##.\n#..#\n.##."))
    assert after(5, 30).sum() == 4 * 3
    assert np.array_equal(after(5, 30), after(5, 32)) and (after(5, 30) != after(5, 31)).any()
