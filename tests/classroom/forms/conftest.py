import pytest

from tests.classroom.run.quick import quick_runner  # noqa: F401


@pytest.fixture(autouse=True)
def quick(quick_runner):  # noqa: F811
    """These tests are about what is done with the scores."""
