"""What lesson 10 says about its experiments is true."""

import numpy as np
import pytest

from lifelab import count_neighbours, picture, random_grid, step
from lifelab.exercises.registry import find_exercise
from tests.lessons.built_lesson import BuiltLesson


@pytest.fixture
def lesson():
    lesson = BuiltLesson(10)
    lesson.run("def census(")
    return lesson


def test_the_first_step_costs_about_half_and_then_the_fall_slows_down(lesson):
    runs = np.array([lesson.names.census(random_grid(seed=seed), 300) for seed in range(3)])
    assert all(0.45 < run[1] / run[0] < 0.6 for run in runs)
    losses = -np.diff(runs.mean(axis=0)[[1, 30, 100, 299]]) / [29, 70, 199]
    assert losses[0] > losses[1] > losses[2] > 0


def test_five_seeds_give_results_far_apart(lesson):
    results = [int(line.split()[-1]) for line in lesson.run("def left_over(").splitlines()]
    assert len(results) == 5
    assert max(results) > 1.25 * min(results)


def test_the_big_experiment_shows_a_plateau_whose_bumps_are_within_the_scatter(lesson):
    lesson.run("def left_over(", "RUNS = 5")
    names = lesson.names
    assert len(names.densities) * names.RUNS * 200 == 11_000
    assert names.densities[2:7] == [0.2, 0.3, 0.4, 0.5, 0.6]
    plateau = np.array(names.means[2:7])
    assert plateau.min() > 0.75 * max(names.means)
    assert plateau.max() < 0.1 * 6000
    assert np.ptp(plateau) < np.mean(np.subtract(names.highest, names.lowest)[2:7])
    assert max(names.means[0], *names.means[8:]) < plateau.min() / 4


def test_the_one_flat_curve_belongs_to_the_rule_of_the_last_board(lesson):
    lesson.run("for rule in")
    flat = [rule for rule, curve in lesson.names.curves.items() if np.ptp(curve[10:]) < 10]
    assert (len(lesson.names.curves), flat) == (4, ["B3/S12345"])
    lesson.run("MY_RULE =", "title =")
    assert flat == [lesson.names.MY_RULE]
    assert all(curve[-1] > 3000 for curve in lesson.names.curves.values())  # the maze fills it


def test_the_puzzles():
    domino = find_exercise("seeds-rule")
    assert np.array_equal(step(domino.start, rule="B2/S", edges="dead"), domino.solution)
    blocks = np.array(picture("##.##\n##.##\n.....\n##.##\n##.##"))
    assert blocks.mean() == 0.64
    assert set(count_neighbours(blocks, edges="dead")[blocks == 0]) == {4}
