"""Each project's running start runs, and does what its brief says."""

import random

import numpy as np
import pytest

from lifelab import step
from lifelab.widgets.screen.events import Event
from tests.lessons.built_lesson import BuiltLesson
from tests.lessons.recorder import Recorder

ORANGE, BLUE = (255, 160, 0), (70, 160, 255)


@pytest.fixture
def projects():
    projects = BuiltLesson("projekte")
    projects.names.random = random.Random(1)
    projects.run("def play")
    return projects


def started(projects, marker):
    screen = Recorder(700, 400)
    projects.names.Screen = lambda width, height: screen
    projects.run(marker)
    return screen


def count(frame, colour):
    return int((frame == colour).all(axis=2).sum())


@pytest.mark.parametrize(
    ("marker", "brush"),
    [("def forest_rule", ORANGE), ("def team_rule", BLUE), ("def epidemic_rule", ORANGE)],
)
def test_the_world_moves_pauses_and_takes_the_mouse(projects, marker, brush):
    screen = started(projects, marker)
    first, second = screen.play(), screen.play("space")
    assert not np.array_equal(first, second)
    assert np.array_equal(screen.play(), second)
    assert tuple(screen.play(Event("press", 699, 0))[0, 69]) == brush


def test_the_fire_spreads_and_its_left_neighbour_is_number_3(projects):
    screen = started(projects, "def forest_rule")
    burning = [count(screen.play(), ORANGE) for _ in range(10)]
    assert burning[0] == 1 and burning[-1] > 10
    assert projects.names.MOORE[3] == (0, -1)


def test_the_teams_play_life_and_all_newborn_are_red(projects):
    started(projects, "def team_rule")
    names = projects.names
    before, after = np.array(names.teams), np.array(names.next_world(names.teams, names.team_rule))
    assert np.array_equal(after > 0, step(before > 0))
    assert set(after[before == names.DEAD]) == {names.DEAD, names.RED}


def test_the_experiment_shows_a_wave(projects):
    started(projects, "def epidemic_rule")
    projects.run("counts = []")
    counts = projects.names.counts
    assert max(counts) > 5 * max(counts[0], counts[-1]) > 0
