"""Worksheets that come by link or file, and a network that fails."""

import json

import pytest
from playwright.sync_api import expect

from lifelab.classroom.forms.link import worksheet_link
from tests.browser.course import run_button

SCRIPT = "window.hasRun = true"


def sheet_with_traps(folder):
    """Code in each place from which a notebook could run it unasked."""
    sheet = json.loads((folder / "homework" / "worksheet.ipynb").read_bytes())
    data = {"application/javascript": SCRIPT}
    cell = next(cell for cell in sheet["cells"] if cell["cell_type"] == "code")
    cell["source"] = "has_run = True"
    cell["metadata"]["trusted"] = True
    cell["outputs"] = [{"output_type": "display_data", "data": data, "metadata": {}}]
    model = {"model_module": "anywidget", "model_module_version": "*", "model_name": "AnyModel"}
    state = {"state": {"a": model | {"state": {"_esm": SCRIPT}}}, "version_major": 2}
    sheet["metadata"]["widgets"] = {"application/vnd.jupyter.widget-state+json": state}
    sheet["metadata"]["lifelab_worksheet"]["assignment"] = "another"
    return json.dumps(sheet).encode()


def test_a_worksheet_arrives_by_link_or_file_and_runs_only_after_a_click(visitor, folder, tmp_path):
    link = worksheet_link(visitor.url, "../Übung 1", sheet_with_traps(folder))
    page = visitor.context.new_page()
    for damaged in (link[:-40], link[:-60] + link[-56:], f"{visitor.url}#w1="):
        page.goto("about:blank")
        page.goto(damaged)
        expect(page.get_by_text("Der Link zum Arbeitsblatt ist abgeschnitten")).to_be_visible()
    chooser = page.get_by_label("Arbeitsblatt aus einer Datei öffnen")
    for content in (b"", b"PK\x03\x04", b"[]", b'{"cells": [], "metadata": {}}', b" " * 3_000_000):
        page.reload()
        chooser.set_input_files({"name": "a.ipynb", "mimeType": "", "buffer": content})
        expect(page.get_by_text("Diese Datei ist kein Arbeitsblatt")).to_be_visible()

    page.goto(f"{link}.")  # as at the end of a sentence
    nb = visitor.notebook(page, "de/Übung-1.ipynb")
    expect(run_button(nb)).to_be_visible()
    page.wait_for_function("jupyterapp.shell.currentWidget.sessionContext.session?.kernel")
    assert (nb.evaluate("'has_run' in dir()"), page.evaluate("window.hasRun")) == (False, None)
    run_button(nb).click()
    nb.settle()
    assert nb.evaluate("has_run")

    # As Windows' editor saves it, under the name that a second download gets.
    text = (folder / "homework" / "worksheet.ipynb").read_text(encoding="utf-8")
    text = text.replace('"assignment": "', '"assignment": "a third')
    (tmp_path / "Blatt (2).ipynb").write_text(text, encoding="utf-8-sig", newline="\r\n")
    page.goto(visitor.url)
    chooser.set_input_files(tmp_path / "Blatt (2).ipynb")
    nb = visitor.notebook(page, "de/Blatt.ipynb")
    assert nb.source(nb.find("my_name")).endswith('my_name = ""')

    visitor.context.set_offline(True)
    nb.command("docmanager:open", wait=False, path="de/01-regeln.ipynb")
    expect(page.get_by_role("alert").get_by_text("Steht die Verbindung zum Netz?")).to_be_visible()
    expect(page.locator("body")).not_to_contain_text("Failed to fetch")


@pytest.mark.slow
def test_a_python_that_cannot_be_loaded_is_explained(visitor):
    visitor.context.route("**/snapshot.bin", lambda route: route.abort())
    page = visitor.context.new_page()
    page.goto(f"{visitor.url}lab/index.html?path=ru/00-start.ipynb")
    expect(page.get_by_text("Часть курса не загрузилась")).to_be_visible(timeout=120_000)


@pytest.mark.slow
def test_python_wakes_in_a_browser_without_webassemblys_newer_types(visitor):
    """As in Safari before 18.2, Python's trampoline does not compile."""
    spoilt = []

    def spoil(route):
        text = route.fetch().text()
        spoilt.append(text.replace("=getWasmTrampolineModule()", "=null.compile()"))
        route.fulfill(body=spoilt[-1], content_type="text/javascript")

    visitor.context.route("**/pyodide.asm.mjs", spoil)
    nb = visitor.open("de/00-start.ipynb")
    assert "null.compile" in spoilt[0]
    assert nb.evaluate("int(__import__('numpy').arange(5).sum())") == 10
