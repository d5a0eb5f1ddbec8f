import os

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium, find_browser, install_browser
from tests.browser.lab import running_lab
from tests.browser.plugin import NO_BROWSER
from tests.browser.site_contents import build_once
from tests.browser.site_lab import SiteLab
from tests.browser.static_site import Visitor, web_space

expect.set_options(timeout=30_000)


@pytest.fixture(scope="package")
def browser():
    """Ends with this folder: while Playwright's event loop lives, asyncio.run fails."""
    if find_browser() is None:
        install_browser()
    if find_browser() is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(NO_BROWSER)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def workers_lab(browser):
    with running_lab(browser) as lab:
        yield lab


@pytest.fixture(scope="module")
def shared_lab(workers_lab):
    """One server and browser for all files; each file finds the working folder new."""
    yield workers_lab
    workers_lab.reset()


@pytest.fixture
def lab(shared_lab):
    """Pages and kernels last for one test."""
    yield shared_lab
    shared_lab.close_notebooks()


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    """Holds the assignment `homework`, and the web space `www` with the site."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "shared-site"
    build_once(folder)
    return folder


@pytest.fixture
def space(folder):
    with web_space(folder / "www") as space:
        yield space


@pytest.fixture
def visitor(browser, space):
    visitor = Visitor(browser, space.site_url)
    yield visitor
    visitor.context.close()
    assert visitor.outside == []


@pytest.fixture(params=["desktop", pytest.param("site", marks=pytest.mark.slow)])
def any_lab(request, tmp_path):
    if request.param == "desktop":
        return request.getfixturevalue("lab")
    return SiteLab(request.getfixturevalue("visitor"), tmp_path.resolve())
