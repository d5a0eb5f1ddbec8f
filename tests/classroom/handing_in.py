"""Hand-ins for the tests, as pupils and Moodle produce them."""

import io
import json
import zipfile


def notebook(*cells):
    """A notebook's bytes, with code cells that have neither ids nor metadata."""
    cells = [{"cell_type": "code", "source": cell, "metadata": {}, "outputs": []} for cell in cells]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4}, ensure_ascii=False).encode()


def zipped(files, encoding=None):
    """A ZIP's bytes. With `encoding`, names are stored unmarked, as Windows and macOS do."""

    class Unmarked(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits & ~0x800

    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, content in files.items():
            archive.writestr(Unmarked(name) if encoding else name, content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def write_all(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


COUNT = """def count_neighbours(grid, row, col):
    rows = grid[max(row - 1, 0) : row + 2]
    return sum(sum(line[max(col - 1, 0) : col + 2]) for line in rows) - grid[row][col]"""
COUNT_ITSELF = COUNT.removesuffix(" - grid[row][col]")
COUNT_ON_TORUS = """def count_neighbours(grid, row, col):
    rows, cols, steps = len(grid), len(grid[0]), (-1, 0, 1)
    return sum(grid[(row + r) % rows][(col + c) % cols] for r in steps for c in steps if r or c)"""
STEP = """def life_step(grid):
    new = [row[:] for row in grid]
    for r in range(len(grid)):
        for c in range(len(grid[0])):
            n = count_neighbours(grid, r, c)
            new[r][c] = int(n == 3 or (n == 2 and grid[r][c] == 1))
    return new"""
STEP_IN_PLACE = STEP.replace("[row[:] for row in grid]", "grid")
TORUS = COUNT_ON_TORUS.replace("count_neighbours", "around") + "\n"
TORUS += STEP.replace("life_step", "torus_step").replace("count_neighbours", "around")
