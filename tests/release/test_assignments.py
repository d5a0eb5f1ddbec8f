"""Assignments, worksheets and a teacher's own exercise, as 91ffd72 wrote them."""

import base64
import re
import shutil
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

from lifelab import check, worksheet
from lifelab.classroom.assign.assignment import read_assignment
from lifelab.classroom.assign.worksheets import update_assignment
from lifelab.display.drawing import grid_svg
from lifelab.exercises.worksheet import Settings, settings

STORED = Path(__file__).parent / "91ffd72" / "assignments"


def key_answers(path):
    """The points of each task, and its answer unless that is a program."""
    for section in BeautifulSoup(path.read_bytes(), "html.parser").select("section"):
        points, answer = section.select_one(".points").text, section.select_one(".beside > *")
        if rows := answer.select(".board tr"):
            cells = [["alive" in cell["class"] for cell in row.select("td")] for row in rows]
            yield points, grid_svg(cells, paper=True)
        elif answer.img:
            yield points, base64.b64decode(answer.img["src"].partition(",")[2]).decode()
        else:
            yield points, "" if "def " in answer.text else answer.text.strip()


@pytest.mark.parametrize("name", ["de", "ru"])
def test_an_update_keeps_the_key_of_a_printed_test(tmp_path, name):
    folder = shutil.copytree(STORED / name, tmp_path / name)
    (folder / "test-key.html").unlink()
    update_assignment(folder)
    before, after = (list(key_answers(each / "test-key.html")) for each in (STORED / name, folder))
    assert after == before and sum(bool(answer) for _points, answer in after) >= 6
    old, new = (nbformat.read(each / "worksheet.ipynb", 4) for each in (STORED / name, folder))
    assert new.metadata.lifelab_worksheet == old.metadata.lifelab_worksheet


def test_an_assignment_keeps_its_points_also_where_it_names_none(tmp_path):
    folder = shutil.copytree(STORED / "de", tmp_path / "de")
    text = (folder / "assignment.toml").read_text("utf-8")
    (folder / "assignment.toml").write_text(text.replace("points = 1\n", ""), "utf-8")
    for made in map(read_assignment, (STORED / "de", folder)):
        points = {item.id: item.points for item in made.items}
        assert points == {"torus-step": 2.5, "cell-fate": 1, "fade-cell": 1, "top-row": 1}
        assert (made.scale[0], made.follow_through) == (("1", 85), True)


def test_an_assignment_in_format_1_has_no_follow_through():
    old = read_assignment(Path(__file__).parent / "a6624a0/assignment")
    assert (old.identity, old.follow_through, old.skeletons) == ("", False, False)


def test_a_worksheet_checks_the_teachers_own_exercise():
    sources = [cell.source for cell in nbformat.read(STORED / "de/worksheet.ipynb", 4).cells]
    try:
        worksheet(re.search(r"worksheet\(.(.*).\)", "\n".join(sources))[1])
        assert check("top-row", lambda grid: sum(grid[0])).passed
        assert check("top-row", lambda grid: sum(grid[-1])).state == "wrong"
    finally:
        vars(settings).update(vars(Settings()))
