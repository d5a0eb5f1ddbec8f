"""The one error that lifelab raises for bad input."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class LifeError(ValueError):
    """Bad input. The message says in the current language what is wrong and what would be right."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback through the library."""
        return [f"LifeError: {self}"]


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Puts the file before an error that does not name it."""
    try:
        yield
    except LifeError as error:
        raise LifeError(error if str(path) in str(error) else f"{path}: {error}") from error
