from types import SimpleNamespace

import pytest

from lifelab import LifeError, progress_bar
from lifelab.display import output
from lifelab.display import progress_bar as module
from lifelab.pupil_code import guarded


@pytest.fixture
def shown(monkeypatch):
    texts = []

    def show(data, **_options):
        texts.append(data["text/plain"])
        return SimpleNamespace(update=show)

    monkeypatch.setattr("IPython.display.display", show)
    monkeypatch.setattr(output, "notebook_shell", lambda: True)
    monkeypatch.setattr(module, "SECONDS_BETWEEN_UPDATES", 0)
    return texts


def test_it_counts_what_is_done_and_then_goes_away(shown):
    assert [(item, shown[-1]) for item in progress_bar("ab")] == [
        ("a", "0 of 2 done"),
        ("b", "1 of 2 done"),
    ]
    assert shown[-1] == ""


def test_a_loop_of_unknown_length_may_be_left_early(shown):
    for _number in progress_bar(number for number in range(10**12)):
        break
    assert (shown[0], shown[-1]) == ("0 of ? done", "")


def test_a_function_that_is_being_checked_shows_no_bar(shown):
    assert guarded(lambda: list(progress_bar(range(3)))).value == [0, 1, 2]
    assert shown == []


def test_a_number_is_refused():
    with pytest.raises(LifeError, match=r"range\(10\)"):
        progress_bar(10)
