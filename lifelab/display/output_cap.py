"""A limit on what a cell prints and displays, since a flood of either freezes the browser."""

import sys
import time
from functools import partial
from typing import Any

from lifelab.language import _

LIMIT = 100_000  # characters in one run of a cell
WRITE_COST = 20  # at the least: under Pyodide, each write is a message
DISPLAY_COST = 200
_used = 0


class _Capped:
    def __init__(self, stream: Any) -> None:
        self.uncapped: Any = getattr(stream, "uncapped", stream)

    def write(self, text: str) -> int:
        if text and _used < LIMIT:
            self.uncapped.write(text[: LIMIT - _used])
            _spend(max(len(text), WRITE_COST))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.uncapped, name)


def cap_output(shell: Any) -> None:
    """Hold each run of a cell to the limit. The cell itself goes on."""
    shell.events.register("pre_run_cell", _begin)  # registers only once
    shell.display_pub.publish = partial(_publish, shell.display_pub)
    shell.display_pub.clear_output = partial(_clear, shell.display_pub)
    _begin()


def _begin(_info: object = None) -> None:
    """Wraps anew each time, to get around the copy of all output that IPython would keep."""
    global _used
    _used, sys.stdout, sys.stderr = 0, _Capped(sys.stdout), _Capped(sys.stderr)


def _spend(cost: int) -> None:
    global _used
    _used += cost
    if _used >= LIMIT:
        text = _("That is too much output, so the rest is left out. ■ stops an endless loop.")
        sys.stdout.flush()  # or these words overtake the output
        print(f"\n{text}", file=_Capped(sys.stderr).uncapped, flush=True)


def _publish(publisher: Any, data: dict[str, Any], *args: Any, **options: Any) -> None:
    if _used < LIMIT:
        type(publisher).publish(publisher, data, *args, **options)
        _spend(0 if options.get("update") else DISPLAY_COST + len(str(data)) // 100)


def _clear(publisher: Any, wait: bool = False) -> None:
    """An animation may go on for ever, at a pace that the browser can follow."""
    time.sleep((_used + DISPLAY_COST) / LIMIT)
    type(publisher).clear_output(publisher, wait)
    _begin()
