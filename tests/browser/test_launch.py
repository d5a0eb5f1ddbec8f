"""What a pupil meets after `lifelab start`."""

import json
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from lifelab.app.lab_settings import DISABLED_PLUGINS
from lifelab.app.launch import SAVED_LOCALE, STATE_FOLDER
from lifelab.classroom.files import SHIPPED
from tests.browser.lab import LAPTOP, Server
from tests.browser.notebook import Notebook


def test_a_russian_pupil_lands_on_the_start_page_and_gets_a_fresh_copy(browser, tmp_path):
    chosen_earlier = tmp_path / "work" / STATE_FOLDER / SAVED_LOCALE
    chosen_earlier.parent.mkdir(parents=True)
    chosen_earlier.write_text(json.dumps({"locale": "de_DE"}))
    with (
        Server(tmp_path, "--lang", "ru") as server,
        browser.new_context(viewport=LAPTOP) as context,
    ):
        page, hosts = context.new_page(), set()
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        page.goto(f"{server.url}?token={server.token}")
        nb = Notebook(page, server.root / "ru" / "00-start.ipynb", language=None)
        nb.wait_for_kernel()
        nb.show_all()
        expect(page.get_by_role("menuitem", name="Файл")).to_be_visible()
        assert nb.evaluate("__import__('os').environ['LIFELAB_LANGUAGE']") == "ru"

        assert not any(
            page.evaluate("ids => ids.map(id => jupyterapp.hasPlugin(id))", DISABLED_PLUGINS)
        )

        nb.set_source(0, "my own words")
        nb.save()
        page.locator(".jp-DirListing-item", has_text="00-start").click(button="right")
        page.locator(".lm-Menu [data-command='filebrowser:rename']").click()
        page.locator(".jp-DirListing-editor").fill("old.ipynb")
        page.keyboard.press("Enter")
        expect(page.locator(".jp-DirListing-item", has_text="old.ipynb")).to_be_visible()
        expect(page.locator(".jp-DirListing-item", has_text="00-start")).to_be_visible()
        assert "my own words" in json.dumps(nb.stored("ru/old.ipynb"))
        assert nb.path.read_bytes() == (SHIPPED / "ru" / "00-start.ipynb").read_bytes()

        expect(page.locator(".jp-toast-message, .jp-Dialog")).to_have_count(0)
        assert hosts - {None} == {"localhost"}


@pytest.mark.slow
def test_only_the_tabs_of_the_language_reopen(browser, tmp_path):
    def tabs_after(language, opening=None):
        with Server(tmp_path, "--lang", language) as server, browser.new_context() as context:
            page = context.new_page()
            page.goto(f"{server.url}?token={server.token}")
            nb = Notebook(page, server.root / language / "00-start.ipynb", language=None)
            nb.wait_for_kernel()
            if opening:
                nb.choose("Ganzes JupyterLab")  # only this view has tabs
                page.wait_for_function("jupyterapp.shell.mode === 'multiple-document'")
                nb.command("docmanager:open", path=opening)
                while f"notebook:{opening}" not in json.dumps(server.api("lab/api/workspaces")):
                    page.wait_for_timeout(100)
            return page.locator(".jp-NotebookPanel").count()

    assert [tabs_after("de", "de/02-gitter.ipynb"), tabs_after("ru"), tabs_after("de")] == [2, 1, 2]


def test_the_server_listens_on_localhost_and_wants_its_token(lab, monkeypatch):
    assert lab.server.info["hostname"] == "localhost"
    assert {entry["name"] for entry in lab.server.api("api/contents")["content"]} >= {"de", "ru"}
    monkeypatch.setattr(lab.server, "token", "wrong")
    with pytest.raises(HTTPError, match="403"):
        lab.server.api("api/contents")
    monkeypatch.undo()
