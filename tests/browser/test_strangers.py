"""A stranger's notebook never runs by itself, whatever its name and its signature."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.course import counts, fresh_lesson, run_button, write_lesson
from tests.browser.notebook import PANEL

CANARY = "\nopen('canary', 'a').close()"


def test_a_hand_in_under_a_lessons_name_runs_only_when_asked(lab):
    path = fresh_lesson(lab, "de", "02")
    canary = path.with_name("canary")
    nb = lab.open(path)
    own = nb.stored()
    assert own["metadata"]["lifelab_signature"] and any(counts(nb))

    # The teacher's own signature, other code, and no outputs, which Jupyter would trust.
    first = next(cell for cell in own["cells"] if cell["cell_type"] == "code")
    first["source"] = "".join(first["source"]) + CANARY
    for cell in own["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    path.write_text(json.dumps(own), encoding="utf-8")

    def reload_from_disk():
        nb.page.evaluate(f"{PANEL}.context.revert()")
        nb.settle()

    for meet in (reload_from_disk, nb.reopen, nb.restart, nb.reopen):
        meet()
        expect(run_button(nb)).to_be_visible()
        assert not any(counts(nb)) and not canary.exists()
        nb.save()

    last = nb.find("check(")
    nb.run(last, wait=False)
    expect(nb.page.locator(".jp-Dialog")).to_contain_text("von wem es stammt")
    nb.page.keyboard.press("Shift+Enter")
    nb.page.keyboard.press("Escape")
    nb.settle()
    assert not any(counts(nb))
    nb.run(last, wait=False)
    nb.page.get_by_role("button", name="Nur diese").click()
    nb.settle()
    assert sum(map(bool, counts(nb))) == 1 and not canary.exists()

    nb.run(last, wait=False)
    nb.page.locator(".jp-Dialog").get_by_role("button", name="Notebook ausführen").click()
    nb.settle()
    assert canary.exists()
    expect(run_button(nb)).to_have_count(0)
    canary.unlink()


@pytest.mark.slow
def test_signatures_from_another_machine_or_folder_do_not_count(lab):
    path = write_lesson([CANARY], lab.root / "ru" / "theirs.ipynb")
    canary = path.with_name("canary")
    nb = lab.open(path, wait=False)
    nb.settle()
    run_button(nb).click()
    nb.settle()
    canary.unlink()

    (lab.root / "handins").mkdir()
    copies = {"handins/theirs.ipynb": path, "handins/01.ipynb": fresh_lesson(lab, "de", "01")}
    for name, source in copies.items():
        nb.path = lab.root / name
        nb.path.write_bytes(source.read_bytes())
        nb.command("docmanager:open", path=name)
        nb.wait_for_kernel()
        expect(run_button(nb)).to_be_visible()
    assert not (lab.root / "handins" / "canary").exists()

    # The same file in the same folder, as a user with another key meets it.
    def with_another_key(route):
        page = route.fetch().text()
        assert '"lifelabKey": "' in page
        route.fulfill(
            body=page.replace('"lifelabKey": "', '"lifelabKey": "0'), content_type="text/html"
        )

    nb.path = path
    nb.page.route("**/lab/workspaces/other/**", with_another_key)
    lab.server.api(f"api/sessions/{lab.server.api('api/sessions')[0]['id']}", "DELETE")
    nb.page.goto(f"{lab.server.url}lab/workspaces/other/tree/ru/theirs.ipynb")
    nb.wait_for_kernel()
    expect(run_button(nb)).to_be_visible()
    assert not canary.exists()
