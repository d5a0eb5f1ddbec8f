import numpy as np
import pytest

from lifelab import Pattern, pattern, random_grid, read_pattern, step
from tests.engine.golly import bgolly, golly_board, golly_cells, require_bgolly


@pytest.fixture
def file(tmp_path):
    require_bgolly()
    return tmp_path / "pattern.rle"


@pytest.mark.parametrize("rule", ["B3/S23", "B36/S23"])
def test_golly_reads_our_files_and_we_read_its(file, rule):
    ours = Pattern(random_grid(40, 150, density=0.3, seed=1), rule, "Ёж & Kröte", "me")
    file.write_text(ours.to_rle(), encoding="utf-8")
    assert sorted(golly_cells(file, 0, file.parent).tolist()) == np.argwhere(ours.cells).tolist()
    bgolly(file, 20, "-o", file.with_name("later.rle"))
    later = step(np.pad(ours.cells, 21), rule=rule, generations=20)
    assert read_pattern(file.with_name("later.rle")) == Pattern(later, rule)


@pytest.mark.parametrize("suffix", [":T21,14", ":P21,14", ":P20,15"])
@pytest.mark.parametrize("start", ["", "#CXRLE Pos=-9,-6\n"])
def test_a_pattern_lies_on_a_bounded_board_where_golly_puts_it(file, start, suffix):
    file.write_text(f"{start}x = 4, y = 5, rule = B3/S23{suffix}\n$2b2o$b2o$2bo!", "ascii")
    ours = read_pattern(file)
    expected = step(ours, edges=ours.bounds.edges, generations=40)
    assert np.array_equal(golly_board(file, expected.shape, 40, file.parent), expected)
    file.write_text(ours.to_rle(), "ascii")
    assert np.array_equal(golly_board(file, expected.shape, 40, file.parent), expected)


@pytest.mark.parametrize(
    ("name", "generation", "population"), [("acorn", 5206, 633), ("gosper gun", 1000, 213)]
)
def test_long_runs_of_the_catalogue(file, name, generation, population):
    file.write_text(pattern(name).to_rle(), encoding="utf-8")
    assert len(golly_cells(file, generation, file.parent)) == population
