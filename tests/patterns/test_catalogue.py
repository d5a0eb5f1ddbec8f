"""Running each catalogue entry proves that it is what its name says."""

import numpy as np
import pytest

from lifelab import LifeError, Pattern, parse_pattern, pattern, picture, random_grid, step
from lifelab.language import speaking
from lifelab.patterns import Classification, catalogue, classics, classification

STILL_LIFES = {
    **{"block": 4, "tub": 4, "boat": 5, "beehive": 6, "ship": 6, "barge": 6, "snake": 6},
    **{"aircraft carrier": 6, "loaf": 7, "long boat": 7, "eater": 7, "pond": 8, "mango": 8},
}
OSCILLATORS = {
    **{"blinker": 2, "toad": 2, "beacon": 2, "clock": 2, "pulsar": 3, "mold": 4, "octagon": 5},
    **{"figure 8": 8, "galaxy": 8, "tumbler": 14, "pentadecathlon": 15, "queen bee": 30},
}
SPACESHIPS = {
    "glider": (4, (1, 1), "c/4", 5),
    "lwss": (4, (0, 2), "c/2", 9),
    "mwss": (4, (0, 2), "c/2", 11),
    "hwss": (4, (0, 2), "c/2", 13),
    "loafer": (7, (0, -1), "c/7", 20),
    "copperhead": (10, (-1, 0), "c/10", 28),
}
ENDINGS = {
    "diehard": ("dies out", 130),
    "pi-heptomino": ("settles", 173),
    "thunderbird": ("settles", 243),
}
POPULATIONS = {"r-pentomino": (1103, 116), "b-heptomino": (148, 28), "acorn": (5206, 633)}
GUNS = {"gosper glider gun": 30, "simkin glider gun": 120}


def test_every_entry_is_proved_here():
    proved = [*STILL_LIFES, *OSCILLATORS, *SPACESHIPS, *ENDINGS, *POPULATIONS, *GUNS]
    assert sorted(pattern(name).name for name in proved) == sorted(p.name for p in catalogue())
    assert len({entry.to_rle().split("x =")[1] for entry in catalogue()}) == len(proved) >= 30


@pytest.mark.parametrize(("name", "cells"), STILL_LIFES.items())
def test_still_lifes(name, cells):
    assert pattern(name).classify() == Classification("still life", 1)
    assert pattern(name).cells.sum() == cells


@pytest.mark.parametrize(("name", "period"), OSCILLATORS.items())
def test_oscillators(name, period):
    assert pattern(name).classify() == Classification("oscillator", period)


@pytest.mark.parametrize("name", SPACESHIPS)
def test_spaceships(name):
    found = pattern(name).classify()
    assert found.kind == "spaceship"
    assert (found.period, found.shift, found.speed, pattern(name).cells.sum()) == SPACESHIPS[name]


@pytest.mark.parametrize("name", ENDINGS)
def test_methuselahs_that_end(name):
    found = pattern(name).classify()
    assert (found.kind, found.generation) == ENDINGS[name]


@pytest.mark.parametrize("name", POPULATIONS)
def test_methuselahs_that_send_out_gliders(name):
    generation, population = POPULATIONS[name]
    assert pattern(name).classify(200) == Classification("undecided", generation=200)
    cells = pattern(name).cells
    for done in range(0, generation, 64):
        leap = min(64, generation - done)
        cells = Pattern(step(np.pad(cells, leap), edges="dead", generations=leap)).cells
    assert cells.sum() == population


@pytest.mark.parametrize(("name", "period"), GUNS.items())
def test_a_gun_returns_and_has_made_a_glider(name, period):
    start = np.pad(pattern(name).cells, 40)
    later = step(start, edges="dead", generations=period)
    assert (later >= start).all()
    assert Pattern(later - start).classify().speed == "c/4"


def test_the_glider_is_the_one_of_the_course():
    assert np.argwhere(pattern("glider").cells).tolist() == [[0, 1], [1, 2], [2, 0], [2, 1], [2, 2]]


@pytest.mark.parametrize(
    "names",
    [
        "glider, Gleiter, планер, GLIDER, Планёр",
        "blinker, мигалка",
        "block, блок",
        "beehive, Bienenstock, улей, bee hive",
        "toad, Kröte, жаба, kroete, Krote, Kro\u0308te",
        "beacon, Leuchtfeuer, маяк",
        "pulsar, пульсар",
        "pentadecathlon, Pulsator, пентадекатлон, penta-decathlon",
        "lightweight spaceship, lwss, leichtes Raumschiff, лёгкий корабль, легкий корабль",
        "Gosper glider gun, Gosper-Gleiterkanone, планерное ружьё Госпера, gosper_glider_gun",
        "R-pentomino, R-пентамино, r pentomino, R–Pentomino",
        "acorn, Eichel, жёлудь, ЖЕЛУДЬ",
        "eater, Fresser, пожиратель",
    ],
)
def test_names_are_forgiving(names):
    assert {pattern(name).name for name in names.split(",")} == {names.split(",")[0]}


def test_no_name_finds_another_entry(language):
    for entry in classics._entries():
        assert {pattern(name).name for name in entry[language]} == {entry[language][0]}


@pytest.mark.parametrize(
    ("typo", "hint"),
    [
        ("glidr", '"glider"'),
        ("Gleitter", '"Gleiter"'),
        ("мегалка", '"мигалка"'),
        ("gosper", '"Gosper gun"'),
        ("xyzzy", "catalogue has: block, beehive"),
        (None, "no pattern None"),
    ],
)
def test_an_unknown_name_gets_a_suggestion(typo, hint):
    with pytest.raises(LifeError, match=hint):
        pattern(typo)


def test_changing_a_pattern_leaves_the_catalogue_alone():
    pattern("block").cells[:] = 0
    assert pattern("block").cells.all()


def test_classification_follows_the_rule_and_has_no_edges():
    assert parse_pattern("x=0,y=0,rule=B2/S\nbo$o$o$bo!").classify().speed == "c"
    assert Pattern(pattern("glider"), "B3/S23:P3,3").classify().kind == "spaceship"
    assert Pattern([[1]], "B0/S").classify().kind == "undecided"
    assert Classification("spaceship", 5, (0, -2)).speed == "2c/5"


def test_classification_gives_up_when_its_work_is_spent(monkeypatch):
    monkeypatch.setattr(classification, "MAX_WORK", 30_000)
    found = Pattern(random_grid(100, 100, seed=1)).classify()
    assert found == Classification("undecided", generation=2)


def test_classification_in_words():
    found = [pattern(name).classify(21) for name in ("pulsar", "glider", "acorn")]
    found += [Pattern(picture(cells)).classify() for cells in ("##\n#.", "#", ".")]
    with speaking("de"):
        assert [str(verdict) for verdict in found] == [
            "Oszillator mit Periode 3",
            "Raumschiff mit Periode 4 und Geschwindigkeit c/4",
            "nach 21 Generationen noch offen",
            "ab Generation 1: Stillleben",
            "stirbt in Generation 1 aus",
            "leeres Muster",
        ]
    with speaking("ru"):
        assert str(found[0]) == "осциллятор с периодом 3"
        assert str(found[2]) == "за 21 поколение судьба не определилась"
