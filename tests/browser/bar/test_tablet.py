"""At an iPad's sizes, with touch and no keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.bar.pupil import Pupil
from tests.browser.notebook import Notebook
from tests.browser.static_site import SAY_NAME

UPRIGHT, SIDEWAYS = {"width": 768, "height": 950}, {"width": 1024, "height": 690}


@pytest.mark.slow
@pytest.mark.parametrize(("place", "language"), [("desktop", "ru"), ("site", "de")])
def test_running_and_stopping_are_buttons_in_view(request, browser, place, language):
    path = f"{language}/00-start.ipynb"
    if place == "desktop":
        server = request.getfixturevalue("lab").server
        address = f"{server.url}lab/tree/{path}?token={server.token}"
    else:
        address = f"{request.getfixturevalue('space').site_url}lab/index.html?path={path}"
    with browser.new_context(viewport=UPRIGHT, has_touch=True, is_mobile=True) as context:
        context.add_init_script(f"({SAY_NAME})('Lea')")
        page = context.new_page()
        page.goto(address)
        pupil = Pupil(Notebook(page, None, language), language, place == "site")
        pupil.wait_for("00-start.ipynb")
        name, lesson = pupil.lesson("05")
        nb = pupil.open(name, lesson)
        nb.settle()
        bar = page.locator(".lifelab-lesson-bar:visible")
        labels = [("Ausführen", "Выполнить"), ("Stopp", "Стоп")]
        run, stop = (pupil.button(*label, bar) for label in labels)
        for size in (SIDEWAYS, UPRIGHT):
            page.set_viewport_size(size)
            for button in bar.get_by_role("button").all():
                expect(button).to_be_in_viewport(ratio=1)
                assert button.bounding_box()["height"] >= 44
            assert bar.bounding_box()["height"] < size["height"] / 4

        cell = pupil.index(role="answer")
        nb.set_source(cell, "print('go' * 2, flush=True)\nwhile True:\n    pass")
        nb.cell(cell).locator(".cm-line").first.tap()
        run.tap()
        expect(nb.output(cell)).to_contain_text("gogo")
        stop.tap()
        nb.settle()
