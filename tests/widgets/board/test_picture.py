"""What a saved notebook keeps of a board."""

import base64
import io

import numpy as np
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image

from lifelab import Board, playground, side_by_side
from tests.widgets.board.boards import GLIDER, grid_of, pixels


def picture_of(widget):
    png = base64.b64decode(widget._repr_mimebundle_()["image/png"])
    return np.asarray(Image.open(io.BytesIO(png)))


def test_the_picture_is_what_the_canvas_shows():
    board = Board(grid_of(GLIDER), view="preview")
    assert np.array_equal(picture_of(board), pixels(board))


def test_boards_side_by_side_are_all_in_it():
    both = side_by_side(grid_of(GLIDER), {"a": "dead", "b": "torus"})
    picture, one = picture_of(both), pixels(both)
    assert picture.shape[1] > 2 * one.shape[1]
    assert np.array_equal(picture[:, -one.shape[1] :], one)


def test_an_html_export_shows_the_picture():
    bundle = playground()._repr_mimebundle_()
    cell = new_code_cell(outputs=[new_output("display_data", data=bundle)])
    html, _resources = HTMLExporter().from_notebook_node(new_notebook(cells=[cell]))
    assert bundle["image/png"][:200] in html and "Playground&gt;" not in html
