import pytest

from lifelab.classroom.run import pool
from tests.classroom.run.quick import quick_runner  # noqa: F401


@pytest.fixture(autouse=True)
def quick(quick_runner, monkeypatch):  # noqa: F811
    """These tests are about what is done with the scores."""
    monkeypatch.setattr(pool, "MAX_JOBS", 1)  # the quick runner serves one at a time
