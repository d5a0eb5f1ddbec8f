"""On the site: what the browser's storage needs."""

import pytest
from playwright.sync_api import expect

from tests.browser.bar.pupil import Pupil
from tests.browser.static_site import LiteNotebook

BLOCK_STORAGE = """if (window !== top) Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); },
});"""
SAFARI = """Object.defineProperty(navigator, "vendor", {value: "Apple Computer, Inc."});
navigator.storage.persist = async () => (window.askedToPersist = true);"""


def arrive(visitor, path):
    """A pupil whose page shows a notebook; Python may still be starting."""
    page = visitor.context.new_page()
    page.goto(f"{visitor.url}lab/index.html?path={path}")
    language, name = path.split("/")
    pupil = Pupil(LiteNotebook(page, None, language=None), language, True)
    pupil.wait_for(name)
    return pupil


@pytest.mark.slow
def test_safari_is_warned(visitor):
    visitor.context.add_init_script(SAFARI)
    german = arrive(visitor, "de/02-gitter.ipynb")
    assert german.page.evaluate("window.askedToPersist")
    expect(german.page.locator(".lifelab-safari")).to_contain_text("sieben Tage")
    german.button("Verstanden", "Понятно").click()
    expect(german.page.locator(".lifelab-safari")).to_be_hidden()
    with german.page.expect_download() as download:
        german.choose("Alles sichern", "")
    assert download.value.suggested_filename.endswith(".lifelab")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("language", "label"), [("de", "eigenem Tab"), ("ru", "отдельной вкладке")]
)
def test_a_frame_without_storage_offers_a_tab_of_its_own(visitor, language, label):
    visitor.context.add_init_script(BLOCK_STORAGE)
    page = visitor.landing_page()
    address = f"{visitor.url}lab/index.html?path={language}/00-start.ipynb"
    page.set_content(f'<iframe src="{address}" width="800" height="500"></iframe>')
    frame = page.frame_locator("iframe")
    expect(frame.get_by_role("alert")).to_be_visible()
    with visitor.context.expect_page() as opened:
        frame.get_by_role("link", name=label).click()
    expect(opened.value.locator(".lifelab-lesson-bar")).to_be_visible(timeout=120_000)
