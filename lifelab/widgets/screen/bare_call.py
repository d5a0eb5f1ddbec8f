"""A hint for the pupil who ends a cell with `main()`, which starts nothing."""

import inspect
import re
import warnings

from IPython import get_ipython
from IPython.core.interactiveshell import ExecutionResult

from lifelab.language import _

_BARE_CALL = re.compile(r"^(\w+)\(\)[ \t]*(?:#.*)?$", re.MULTILINE)


def watch_for_bare_calls() -> None:
    if shell := get_ipython():
        shell.events.register("post_run_cell", _point_to_run)  # registers only once
        warnings.filterwarnings("ignore", "coroutine 'main' was never awaited")


def _point_to_run(result: ExecutionResult) -> None:
    source = result.info.raw_cell if result.success and result.info else ""
    for name in _BARE_CALL.findall(source):
        if inspect.iscoroutinefunction(get_ipython().user_ns.get(name)):
            message = _("{name}() alone does not start the game. Write: screen.run({name})")
            print(message.format(name=name))
