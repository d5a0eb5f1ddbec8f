"""The game of lesson 8 is the classic board, and the lesson's edits to it do what they say."""

import random
import re
from types import SimpleNamespace

import numpy as np
import pytest

from lifelab import fade_step, picture, step
from lifelab.exercises.registry import find_exercise
from lifelab.widgets.screen.events import Event
from tests.lessons.built_lesson import BuiltLesson
from tests.lessons.own_game import game_source
from tests.lessons.recorder import Recorder


def started(*edits):
    source = game_source().replace("from lifelab import Screen", "")
    for old, new in edits:
        assert source.count(old) == 1
        source = source.replace(old, new)
    names = {"Screen": Recorder}
    random.seed(8)
    exec(source, names)
    return SimpleNamespace(**names)


def alive(colours):
    return colours.max(axis=2) == 255


def test_the_game_draws_every_cell_of_the_classic_board():
    screen = started().screen
    assert alive(screen.play("space")).mean() == pytest.approx(0.5, abs=0.03)
    assert (len(screen.rects.x), screen.fps) == (6000, 15)
    assert [side[-1] for side in screen.rects[1:]] == [990, 590, 9, 9]


def test_the_game_fades_like_the_engine_with_the_trail_mended():
    game = started()
    health = game.random_health(0.5)
    for _ in range(20):
        expected = fade_step(health, steady=True)
        game.advance(health)
        assert np.allclose(health, expected)


def test_the_game_plays_the_same_on_the_exercises_solutions():
    solutions = [find_exercise(each).solution for each in ("torus-step", "fade-cell", "cell-at")]
    own = "\n".join(solutions).replace("cell_at", "clicked_cell")
    frames = []
    for edits in [(), [("def random_health", f"{own}\ndef random_health")]]:
        screen = started(*edits).screen
        frames.append([screen.play(Event("press", 137, 52)) for _ in range(3)])
    assert np.array_equal(*frames)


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


def test_the_five_variants():
    variants = BuiltLesson(8).variants()
    instant, glider, sparse, green, slow = (started(*edits).screen for edits in variants)
    assert set(instant.play().ravel()) == {0, 255}
    assert np.argwhere(alive(glider.play("space")).T).tolist() == sorted(
        [[11, 10], [12, 11], [10, 12], [11, 12], [12, 12]]
    )
    assert alive(sparse.play("space")).mean() == pytest.approx(0.15, abs=0.02)
    assert green.play("space").max(axis=(0, 1)).tolist() == [0, 255, 140]
    slow.play()
    assert slow.fps == 4


def test_the_rainbow_gives_colours(language):
    (rainbow,) = re.findall(r"`(colour = \(h .*?)`", BuiltLesson(8, language).prose())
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
