import nbformat

from lifelab.display.output_cap import LIMIT
from tests.headless import executed

FLOODS = [
    "for number in range(200_000): print(number)",
    "for number in range(200_000): print('#', end='')",
    "for number in range(200_000): print(number, file=sys.stderr)",
    "print('x' * 10**7)",
    "for number in range(2_000): display(number)",
    "await asyncio.sleep(0)\nfor number in range(200_000): print(number)",
]
FINE = {
    "for number in range(2_000): print(number)": "1999",
    "for number in range(3):\n    clear_output()\n    print('x' * 40_000, number)": "x 2",
    "%%capture caught\nprint('caught')": "",
    "print(caught.stdout)": "caught",
    "print(len(str(get_ipython().history_manager.outputs)) < 10**6)": "True",
}


def test_a_flood_is_cut_short_once_and_the_next_cell_prints_again(tmp_path):
    start = "import asyncio, sys, lifelab\nfrom IPython.display import clear_output"
    sources = [f"{start}\nlifelab.set_language('ru')", *FLOODS, *FINE]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    executed(notebook, tmp_path)
    for cell in notebook.cells[1:]:
        text = "".join(output.get("text", "") for output in cell.outputs)
        assert len(text) < LIMIT + 200 and len(cell.outputs) < 600, cell.source
        assert text.count("Вывода слишком много") == (cell.source in FLOODS), cell.source
        assert text.rstrip().endswith(FINE.get(cell.source, "кнопка ■.")), cell.source
