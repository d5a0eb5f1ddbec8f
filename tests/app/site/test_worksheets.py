import json
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook

from lifelab import LifeError
from lifelab.app import cli
from lifelab.app.site.pages import page
from lifelab.app.site.worksheets import _site_name, place_worksheets
from lifelab.classroom.collect.notebook import read_notebook

GERMAN = {"de": Path("de/01-regeln.ipynb")}


def notebook(path, code, encoding="utf-8"):
    path.parent.mkdir(exist_ok=True)
    content = new_notebook(cells=[new_code_cell(code)])
    path.write_text(json.dumps(content, ensure_ascii=False), encoding=encoding)
    return path


def test_an_assignment_gives_its_name_and_keeps_its_solutions(tmp_path):
    notebook(tmp_path / "Домашка 1" / "worksheet.ipynb", 'set_language("ru")')
    notebook(tmp_path / "Домашка 1" / "solutions.ipynb", 'set_language("ru")')
    assert list(place_worksheets([tmp_path / "Домашка 1"], [])) == [Path("ru/Домашка-1.ipynb")]


def test_nothing_else_of_an_assignment_gets_onto_the_site(tmp_path):
    folder = tmp_path / "woche"
    assert cli.main(["assign", "--lang", "de", "--lesson", "1", "--out", str(folder)]) == 0
    renamed = shutil.copy(folder / "solutions.ipynb", tmp_path / "blatt.ipynb")
    tried = shutil.copy(folder / "worksheet.ipynb", folder / "try-out.ipynb")
    for file in (folder / "solutions.ipynb", renamed, tried):
        with pytest.raises(LifeError, match=r"Lösungen enthalten|may show solutions"):
            place_worksheets([file], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_notebook_without_a_language_goes_to_both_as_utf8(tmp_path, encoding):
    placed = place_worksheets([notebook(tmp_path / "extra.ipynb", "# Größe", encoding)], [])
    assert list(placed) == [Path("de/extra.ipynb"), Path("ru/extra.ipynb")]
    assert {json.loads(data.decode())["cells"][0]["source"] for data in placed.values()} == {
        "# Größe"
    }


def test_no_notebook_replaces_another(tmp_path):
    with pytest.raises(LifeError, match="already has a notebook de/00-Start"):
        place_worksheets([notebook(tmp_path / "00-Start.ipynb", "")], [Path("de/00-start.ipynb")])


def test_what_is_no_notebook_is_named(tmp_path):
    (tmp_path / "page.html").write_text("<html>")
    with pytest.raises(LifeError, match="html is not a Jupyter notebook"):
        place_worksheets([tmp_path / "page.html"], [])
    with pytest.raises(LifeError, match="ipynb does not exist"):
        place_worksheets([tmp_path], [])


@given(st.text())
def test_a_name_on_the_site_means_nothing_in_a_link(name):
    stem = _site_name(Path(f"{name}.ipynb")).removesuffix(".ipynb")
    assert stem
    assert set(stem).isdisjoint("/\\.%?#&<>\"' ")


def test_the_landing_page_lists_a_worksheet_by_its_title_as_text(tmp_path):
    title = "Test *2*: <b>Gleiter</b> & $a_1$"
    assign = ["assign", "--lang", "de", "--exercise", "life-step", "--title", title]
    assert cli.main([*assign, "--out", f"{tmp_path}/woche"]) == 0
    placed = place_worksheets([tmp_path / "woche", notebook(tmp_path / "extra.ipynb", "# a")], [])
    titles = {path: read_notebook(content).title for path, content in placed.items()}
    html = page("landing.html", "section.html", starts={}, titles=titles)
    links = BeautifulSoup(html, "html.parser").select("section[lang=de] li a")
    assert [link.text.strip() for link in links] == [f"{title} (woche)", "extra"]
    assert b'lang="ru"' not in page("landing.html", "section.html", starts=GERMAN, titles={})
