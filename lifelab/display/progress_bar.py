"""A bar that fills while a `for` loop runs."""

from collections.abc import Iterable, Iterator
from operator import length_hint
from time import monotonic
from typing import Any, TypeVar

import numpy as np

from lifelab.display.output import shows_html
from lifelab.errors import LifeError
from lifelab.language import _

Item = TypeVar("Item")

SECONDS_BETWEEN_UPDATES = 0.1


def progress_bar(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, with a bar in the notebook that shows how many are done."""
    if not np.iterable(items):
        raise LifeError(_("progress_bar() needs something to run through, such as range(10)."))
    return _with_bar(items) if shows_html() else iter(items)


def _with_bar(items: Iterable[Item]) -> Iterator[Item]:
    # Plain HTML, since a widget would leave an error message behind in the saved notebook.
    from IPython.display import display

    total = length_hint(items)
    handle = display(_bar(0, total), raw=True, display_id=True)
    shown = monotonic()
    try:
        for done, item in enumerate(items):
            if monotonic() - shown >= SECONDS_BETWEEN_UPDATES:
                handle.update(_bar(done, total), raw=True)
                shown = monotonic()
            yield item
    finally:
        handle.update({"text/html": "", "text/plain": ""}, raw=True)


def _bar(done: int, total: int) -> dict[str, Any]:
    text = _("{done} of {total} done").format(done=done, total=total or "?")
    filled = f' value="{done}" max="{total}"' if total else ""
    bar = f'<progress{filled} style="width: 20em; vertical-align: middle"></progress>'
    return {"text/html": f"<label>{bar} {text}</label>", "text/plain": text}
