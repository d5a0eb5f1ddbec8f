import os

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import chromium, find_browser, install_browser
from tests.browser.lab import running_lab
from tests.browser.plugin import NO_BROWSER

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    """Ends with its file: while Playwright's event loop lives, no test can call asyncio.run."""
    if find_browser() is None:
        install_browser()
    if find_browser() is None:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(NO_BROWSER)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def shared_lab(browser):
    with running_lab(browser) as lab:
        yield lab


@pytest.fixture
def lab(shared_lab):
    """One server and browser for a file; pages and kernels last for one test."""
    yield shared_lab
    shared_lab.close_notebooks()
