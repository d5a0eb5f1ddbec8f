import pytest
from hypothesis import settings

from lifelab.language import COURSE_LANGUAGES, speaking

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    """Every test starts in English, whatever the one before it chose."""
    with speaking("en"):
        yield


@pytest.fixture(params=COURSE_LANGUAGES)
def language(request, english):
    """Runs a test once in German and once in Russian."""
    with speaking(request.param):
        yield request.param
