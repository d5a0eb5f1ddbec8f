"""The runner in the site's sandboxed frame, driven from the teacher's kernel."""

import inspect

from playwright.sync_api import expect

from tests.classroom.run import reaching
from tests.classroom.run.dummies import dummies


def test_a_hand_in_reaches_nothing_and_harms_nobody(visitor, space, tmp_path):
    nb = visitor.teachers_desk()
    nb.evaluate(f"exec({inspect.getsource(reaching)!r}, globals())")
    with dummies(tmp_path) as (places, touched):
        assert nb.evaluate(f"await reached(**{places!r})") == ["plain"]
        assert touched() == []
        nb.page.evaluate("url => fetch(url, {mode: 'no-cors'})", places["SERVER"])
        assert touched() == ["server"]  # so the frame could have reached it
    visitor.outside = [url for url in visitor.outside if not url.startswith(places["SERVER"])]
    assert nb.evaluate("await states_after_meddling()") == ["right", "wrong"]
    assert nb.evaluate("await states_after_disasters()") == ["wrong", "wrong", "right"]
    expect(nb.page.locator("iframe[sandbox]")).to_have_count(0)
