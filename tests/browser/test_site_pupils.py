"""Pupils who share a browser, and the work that it held before they had names."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.static_site import Visitor

RELEASED = Path(__file__).parents[1] / "release" / "91ffd72" / "browser-storage.json"
HOMEWORK = "de/homework.ipynb"


def arrive(visitor, path=HOMEWORK):
    page = visitor.context.new_page()
    page.goto(f"{visitor.url}lab/index.html?path={path}")
    expect(page.get_by_role("heading", name="Wer arbeitet hier?")).to_be_visible()
    return page


def say(page, name):
    page.get_by_label("Dein Name").fill(name)
    page.get_by_role("button", name="Los geht’s").click()


def name_field(nb):
    return nb.source(nb.find("my_name")).rpartition(" = ")[2]


def test_pupils_take_turns_and_the_releases_work_goes_to_its_owner(browser, space):
    text = RELEASED.read_text(encoding="utf-8").replace("HOST", urlsplit(space.site_url).netloc)
    visitor = Visitor(browser, space.site_url, name=None, storage_state=json.loads(text))

    page = arrive(visitor)
    page.keyboard.press("Escape")
    say(page, "Lea <b>")  # she also has to say whose the earlier work is
    page.get_by_label("Das ist nicht meine").check()
    page.get_by_role("button", name="Los geht’s").click()
    leas = visitor.notebook(page, HOMEWORK)
    assert name_field(leas) == '""'
    leas.set_source(leas.find("my_name"), 'my_name = "Lea"')
    page.get_by_role("button", name="Lea <b>: Gerät weitergeben").click()

    page.get_by_role("link", name="homework").click()
    page.get_by_label("Das ist meine").check()
    say(page, " lea  <B>")
    assert "gibt es schon" in page.get_by_label("Dein Name").evaluate("it => it.validationMessage")
    say(page, "Jörg")
    nb = visitor.notebook(page, HOMEWORK)
    assert name_field(nb) == '"Jörg Müller"'
    assert nb.evaluate("count_neighbours([[0, 1]], 0, 0)") == 1  # still his own, so it has run
    expect(nb.output(nb.find('puzzle("')).locator("[aria-pressed=true]")).to_have_count(1)
    start = nb.stored("de/00-start.ipynb")["cells"]
    assert 'print("Grüße", 6 * 9)' in ["".join(cell["source"]) for cell in start]
    assert nb.evaluate("__import__('os').getcwd()") == "/drive/de"
    assert nb.evaluate("'count-neighbours' in open('../lifelab-progress.json').read()")
    with page.expect_navigation():  # Ctrl+F5: a reload is the one arrival that does not ask
        visitor.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    nb.wait_for_kernel()
    expect(page.get_by_role("button", name="Jörg: Gerät weitergeben")).to_be_visible()
    assert nb.evaluate("'count-neighbours' in open('../lifelab-progress.json').read()")

    second = arrive(visitor)
    expect(second.get_by_text("frühere Arbeit")).to_have_count(0)
    second.get_by_role("button", name="Lea <b>").click()
    page.wait_for_url(visitor.url)  # Jörg's tab was left open
    assert name_field(visitor.notebook(second, HOMEWORK)) == '"Lea"'
    visitor.context.close()
