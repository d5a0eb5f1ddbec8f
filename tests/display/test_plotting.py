import re
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifelab import LifeError, plot
from lifelab.display.chart import chart_svg, log_ticks, tick_text, ticks
from lifelab.display.plotting import checked_data

SVG = "{http://www.w3.org/2000/svg}"
numbers = st.floats(-1e100, 1e100)


def chart(x, series, log=False, **labels):
    labels = {"x_label": "across", "y_label": "up"} | labels
    return ElementTree.fromstring(chart_svg(*checked_data(x, series, log), log=log, **labels))


def texts(root):
    return [element.text for element in root.iter(f"{SVG}text")]


def dots(root):
    return [(float(dot.get("cx")), float(dot.get("cy"))) for dot in root.iter(f"{SVG}circle")]


def test_labels_stay_text_and_nothing_is_loaded_or_run():
    root = chart([0, 1], {"<script>&\x00": [1, 2]}, title="Жизнь")
    assert {"across", "up", "Жизнь", "<script>& "} <= set(texts(root))
    assert not list(root.iter(f"{SVG}script"))
    assert not re.search(r"href|url\(|@import", ElementTree.tostring(root, "unicode"))


@pytest.mark.parametrize("count", range(1, 13))
def test_each_line_has_its_own_dashes_in_a_legend_that_fits(count):
    root = chart([0, 1], {f"line {n}": [0, n] for n in range(count)})
    legend = root.find(f".//{SVG}g[@class='legends']")
    dashes = [sample.get("stroke-dasharray") for sample in legend.iter(f"{SVG}path")]
    assert len(set(dashes)) == count
    assert [line.get("stroke-dasharray") for line in root.iter(f"{SVG}polyline")] == dashes
    top = float(re.findall(r"\d+", legend.get("transform"))[1])
    lowest = max(float(text.get("y")) for text in legend.iter(f"{SVG}text"))
    assert top + lowest + 4 < float(root.get("height"))


def test_log_spaces_powers_of_ten_evenly_and_leaves_x_alone():
    root = chart([0, 1, 2], {"a": np.array([0.01, 1, 100])}, log=True)
    (x0, y0), (x1, y1), (x2, y2) = dots(root)
    assert (x2 - x1, y1 - y2) == pytest.approx((x1 - x0, y0 - y1))
    assert y2 < y0
    assert {"0.01", "0.1", "10", "100"} <= set(texts(root))


def test_none_leaves_a_gap():
    assert len(dots(chart(range(3), {"a": [1, None, np.uint8(3)]}))) == 2


@given(st.lists(st.tuples(numbers, numbers), min_size=1, max_size=4), st.booleans())
def test_every_point_lies_in_the_picture(points, log):
    xs, ys = zip(*points, strict=True)
    root = chart(xs, {"a": [abs(y) or 1 for y in ys] if log else ys}, log=log)
    assert len(dots(root)) == len(points)
    assert all(0 <= x <= 720 and 0 <= y <= 401 for x, y in dots(root))


@given(st.integers(-(10**6), 10**6), st.integers(1, 10**6))
def test_ticks_are_few_even_and_reach_both_ends(low, span):
    marks = ticks(low, low + span)
    assert marks[0] <= low + 1e-6 and marks[-1] >= low + span - 1e-6 and 2 <= len(marks) <= 12
    assert np.ptp([b - a for a, b in pairwise(marks)]) < 1e-6


def test_ticks_are_written_as_at_school(language):
    assert [tick_text(mark) for mark in ticks(0.1, 0.9)][:3] == ["0,1", "0,2", "0,3"]
    assert [tick_text(mark) for mark in log_ticks(0.00002, 0.001)] == ["0,00001", "0,0001", "0,001"]


@pytest.mark.parametrize(
    ("x", "series", "log", "words"),
    [
        ([1], [1], False, "a name for each line"),
        ([1], {}, False, "a name for each line"),
        ([1], {n: [1] for n in range(13)}, False, "at most 12 lines"),
        (3, {"a": [1]}, False, '"x" must be a list'),
        ([1, 2], {"a": [1]}, False, 'x has length 2, "a" has 1'),
        ([1], {"a": ["1"]}, False, "holds '1'"),
        ([1], {"a": [np.nan]}, False, "holds nan"),
        ([1], {"a": [10**400]}, False, "no number that can be plotted"),
        ([1], {"a": [0]}, True, "above 0"),
        ([], {"a": []}, False, "nothing to plot"),
        (range(10**12), {"a": []}, False, "at most 20000 points"),
    ],
)
def test_bad_data_is_refused_with_the_cause(x, series, log, words):
    with pytest.raises(LifeError, match=words):
        plot(x, series, x_label="x", y_label="y", log=log)


def test_outside_a_notebook_it_prints_a_table(capsys):
    plot([1, 2], {"a": [0.5, None]}, x_label="side", y_label="time")
    assert capsys.readouterr().out == "time (side): a\n1\t0.5\n2\t\n"
