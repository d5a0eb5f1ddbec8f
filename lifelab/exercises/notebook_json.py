"""Cells, and the text of a notebook file made of them."""

from collections.abc import Iterable, Mapping
from typing import Any

Cell = dict[str, Any]
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
LOCKED = {"editable": False, "deletable": False}


def text_cell(source: str, **metadata: object) -> Cell:
    return {"cell_type": "markdown", "metadata": LOCKED | metadata, "source": source}


def code_cell(source: str, **metadata: object) -> Cell:
    unrun: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **unrun}


def notebook_text(cells: Iterable[Cell], metadata: Mapping[str, object], id_prefix: str) -> str:
    """Cells without an id are numbered, so that the same cells always give the same file."""
    import nbformat  # slow to import, and absent on the site's pages for pupils

    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": KERNEL, **metadata},
        "cells": [{"id": f"{id_prefix}-{n}", **cell} for n, cell in enumerate(cells)],
    }
    return f"{nbformat.writes(nbformat.from_dict(notebook))}\n"
