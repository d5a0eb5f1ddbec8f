from contextlib import contextmanager

import pytest

from tests.browser.bar.pupil import Pupil
from tests.browser.static_site import Visitor, web_space


def slow(*places):
    return [pytest.param(place, marks=pytest.mark.slow) for place in places]


@contextmanager
def at_the_start_page(request, browser):
    place, language = request.param.split("-")
    start = f"{language}/00-start.ipynb"
    if place == "desktop":
        lab = request.getfixturevalue("shared_lab")
        pupil = Pupil(lab.open(lab.root / start, language=language, wait=False), language, False)
        yield pupil
        lab.reset()
    else:
        with web_space(request.getfixturevalue("folder") / "www") as space:
            visitor = Visitor(browser, space.site_url)
            pupil = Pupil(visitor.open(start), language, True)
            yield pupil
            visitor.context.close()
    assert pupil.nb.errors == []


@pytest.fixture(scope="module", params=["desktop-de", *slow("site-ru")])
def pupil(request, browser):
    """One page for all tests of a file."""
    with at_the_start_page(request, browser) as pupil:
        yield pupil


@pytest.fixture(scope="module", params=["desktop-ru", "site-de"])
def worker(request, browser):
    """The same for the tests that guard a pupil's work, which always run in both places."""
    with at_the_start_page(request, browser) as pupil:
        yield pupil
