"""The claims of lesson 9, on the notebook's own code."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import Pattern, parse_pattern, pattern, picture, step
from lifelab.exercises.registry import find_exercise
from lifelab.language import speaking
from tests.engine.golly import golly_cells, require_bgolly
from tests.lessons.built_lesson import BuiltLesson
from tests.widgets.board.boards import control, opened


@pytest.fixture(scope="module")
def solved():
    lesson = BuiltLesson(9)
    for exercise in ("find-period", "expand-runs", "pack-runs"):
        exec(find_exercise(exercise).solution, vars(lesson.names))
    lesson.run("def letters_to_grid")
    return lesson


def test_the_zoo_is_three_lines_of_animals_that_leave_each_other_alone():
    lesson = BuiltLesson(9)
    lesson.run("zoo = ")
    assert len(lesson.source("zoo = ").split('"""')[1].strip().splitlines()) == 3
    rows, cols = lesson.names.zoo.cells.shape
    board = np.pad(lesson.names.zoo.cells, ((0, 30 - rows), (0, 58 - cols)))
    ship_lap, all_periods = 2 * 58, 15
    assert np.array_equal(step(board, generations=ship_lap * all_periods), board)


@pytest.mark.parametrize(
    ("name", "period"),
    [("block", 1), ("blinker", 2), ("pulsar", 3), ("pentadecathlon", 15), ("glider", None)],
)
def test_the_period_finder_measures_the_periods_in_the_text(solved, name, period):
    assert solved.names.find_period(np.pad(pattern(name).cells, 5).tolist(), 20) == period


def test_the_toad_is_back_after_two_generations():
    assert BuiltLesson(9).run("toad = ").splitlines() == ["1 False", "2 True", "3 False"]


def test_the_speeds(language):
    lesson = BuiltLesson(9, language)
    shifts = lesson.run("toad = ", "def shift").splitlines()[-4:]
    assert shifts == ["1 None", "2 None", "3 None", "4 (0, 2)"]
    assert Pattern(lesson.names.ship).classify().speed == "c/2"
    assert "c/4" in lesson.run("for name in")


def test_the_patterns_that_a_comment_suggests_exist(language):
    names = re.findall(r'"([^"]+)"', BuiltLesson(9, language).source("speed=30"))
    sizes = [pattern(name).cells.sum() for name in names if name != "dead"]
    assert sizes == [7, 5, 7, 36]


@pytest.mark.parametrize(
    ("name", "generation", "cells"), [("r-pentomino", 1103, 116), ("acorn", 5206, 633)]
)
def test_when_the_methuselahs_settle(name, generation, cells, tmp_path):
    require_bgolly()
    path = tmp_path / "start.rle"
    path.write_text(pattern(name).to_rle(), encoding="utf-8")
    before, *after = (len(golly_cells(path, generation + n, tmp_path)) for n in (-1, 0, 1, 1000))
    assert before != cells
    assert after == [cells] * 3


def test_the_codes_in_the_text(solved):
    def decode(code):
        return solved.names.letters_to_grid(solved.names.expand_runs(code))

    assert decode("bo$2bo$3o!") == pattern("glider").cells.tolist()
    assert decode("2o$obo$2bo$2b2o!") == picture("##..\n#.#.\n..#.\n..##")
    assert decode(solved.names.secret) == parse_pattern(solved.names.secret).cells.tolist()


@given(st.text("bo$", max_size=60))
def test_the_decoder_undoes_the_packer(solved, letters):
    assert solved.names.expand_runs(solved.names.pack_runs(letters)) == letters


def test_the_secret_waits_for_the_decoder():
    lesson = BuiltLesson(9)
    exec(find_exercise("expand-runs").starter, vars(lesson.names))
    assert "Der Entpacker" in lesson.run("def letters_to_grid")


def test_the_file_holds_three_ships_and_is_never_overwritten(language, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lesson = BuiltLesson(9, language)
    lesson.run("write_text", "visitor = ")
    parade = lesson.names.visitor
    assert parade.name == {"de": "Parade", "ru": "Парад"}[language]
    assert (parade.cells.shape, parade.cells.sum()) == ((18, 15), 3 * 9)
    assert parade.classify().speed == "c/2"

    (tmp_path / "parade.rle").write_text("3o!", encoding="utf-8")
    lesson.run("write_text")
    assert (tmp_path / "parade.rle").read_text(encoding="utf-8") == "3o!"


def test_the_sign_describes_the_drawing_and_its_code_brings_it_back():
    lesson = BuiltLesson(9)
    sign = lesson.run("enclosure = ", "animal = ")
    assert "Periode 15" in sign
    assert parse_pattern(sign[sign.index("#N") :]).cells.tolist() == [[1] * 10]


def test_the_sign_goes_by_the_rule_that_was_chosen_on_the_board():
    lesson = BuiltLesson(9)
    lesson.run("enclosure = ")
    with speaking("de"):
        control(opened(lesson.names.enclosure, "Rule"), "Known rules").value = "B2/S"
    sign = lesson.run("animal = ")
    assert "Periode 15" not in sign
    assert "rule = B2/S\n" in sign
