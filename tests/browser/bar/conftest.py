import pytest

from tests.browser.bar.pupil import Pupil
from tests.browser.static_site import Visitor, web_space

SLOW = [pytest.param(each, marks=pytest.mark.slow) for each in ("site-ru", "desktop-ru", "site-de")]


@pytest.fixture(scope="module", params=["desktop-de", *SLOW])
def pupil(request, browser):
    """One page for all tests of a file."""
    place, language = request.param.split("-")
    start = f"{language}/00-start.ipynb"
    if place == "desktop":
        lab = request.getfixturevalue("shared_lab")
        pupil = Pupil(lab.open(lab.root / start, language=language, wait=False), language, False)
        yield pupil
        lab.close_notebooks()
    else:
        with web_space(request.getfixturevalue("folder") / "www") as space:
            visitor = Visitor(browser, space.site_url)
            pupil = Pupil(visitor.open(start), language, True)
            yield pupil
            visitor.context.close()
    assert pupil.nb.errors == []
