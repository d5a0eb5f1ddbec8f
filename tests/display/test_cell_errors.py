import nbformat

from tests.headless import executed


def test_an_error_is_explained_and_its_traceback_is_kept(tmp_path):
    sources = ["import json, lifelab\nlifelab.set_language('de')", "json.loads('{')", "%tb"]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    executed(notebook, tmp_path, allow_errors=True)
    explained, full = ("\n".join(cell.outputs[0].traceback) for cell in notebook.cells[1:])
    assert "Zeile 1: json.loads('{')" in explained and "decoder.py" not in explained
    assert "decoder.py" in full


def test_an_error_in_a_widgets_function_is_explained_too(tmp_path):
    sources = [
        "import ipywidgets, lifelab\nlifelab.set_language('ru')",
        "def machine(a):\n    return a / 0\nshown = ipywidgets.interactive(machine, a=1)",
        "shown.update()",
    ]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    executed(notebook, tmp_path, allow_errors=True)
    assert "Строка 2: return a / 0" in str(notebook) and "Traceback" not in str(notebook)


def test_errors_that_are_found_before_a_cell_runs_are_explained(tmp_path):
    mistakes = {
        "if 1:\n    a = 1\n  b = 2": "anders eingerückt",
        "if 1:\n        a = 1\n\tb = 2": "Tabulatoren",
        "a = 1\n  b = 2": "zu weit eingerückt",
        "if 1:\na = 1": "vier Leerzeichen",
        "a = 1\n%Kommentar": "Befehl an Jupyter",
    }
    sources = ["import lifelab\nlifelab.set_language('de')", *mistakes]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    executed(notebook, tmp_path, allow_errors=True)
    for cell, (source, words) in zip(notebook.cells[1:], mistakes.items(), strict=True):
        explained = "\n".join(cell.outputs[0].traceback)
        assert words in explained and f"Zeile {source.count(chr(10)) + 1}: " in explained
