"""The one error that lifelab raises for bad input."""


class LifeError(ValueError):
    """Bad input. The message says in the current language what is wrong and what would be right."""

    def _render_traceback_(self) -> list[str]:
        """What IPython shows in place of a traceback through the library."""
        return [f"LifeError: {self}"]
