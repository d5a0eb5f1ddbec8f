import builtins
import math
import sys
import threading

import pytest

from lifelab.exercises.judging.references import define
from lifelab.pupil_code import guarded
from lifelab.pupil_code.guard import MAX_PRINTED

ENDLESS = {
    "on one line": "while True: pass",
    "counting": "n = 0\n    while n >= 0:\n        n += 1",
    "a list that grows": "items = [1]\n    for item in items:\n        items.append(item)",
    "a comprehension": "return [x for x in iter(int, 1) if x]",
    "printing": "while True:\n        print('again')",
    "sleeping": "import time\n    while True:\n        time.sleep(0.01)",
    "in lifelab": "import lifelab\n    while True:\n        lifelab.step([[1]], generations=500)",
    "swallowing the stop": """while True:
        try:
            while True:
                try:
                    n = 1
                except:
                    pass
        except BaseException as error:
            kept = [error]""",
}


def function(body):
    return define(f"def f(*args):\n    {body}", "f")


@pytest.fixture(params=["alarm", "traced", "no threads"])
def run(request, monkeypatch):
    """Each way in which the limit works. Pyodide has no threads."""

    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    if request.param == "no threads":
        monkeypatch.setattr(threading.Thread, "start", refuse)
    steps = 10**9 if request.param == "traced" else math.inf
    return lambda f, seconds: guarded(f, seconds=seconds, max_steps=steps)


@pytest.mark.parametrize("body", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_cut_off(run, body):
    before = sys.gettrace(), sys.stdout, builtins.input
    outcome = run(function(body), 0.05)
    assert outcome.failure.kind == "never-ends"
    assert outcome.failure.source in body
    assert len(outcome.printed) <= MAX_PRINTED + 1
    assert (sys.gettrace(), sys.stdout, builtins.input) == before


@pytest.mark.parametrize("call", ["f()", "sum(f() for _ in 'ab')"])
def test_recursion_that_catches_everything_is_cut_off(run, call):
    limit = sys.getrecursionlimit()
    body = f"try:\n        return {call}\n    except:\n        return {call}"

    def below(calls):  # where the stack ends decides which call sees the deadline
        return below(calls - 1) if calls else run(function(body), 0.02)

    assert {below(calls).failure.kind for calls in range(4)} <= {"never-ends", "RecursionError"}
    assert sys.getrecursionlimit() == limit


def test_the_endless_loop_is_blamed_and_not_a_helpers_loop():
    helper = "def g():\n    n = 0\n    while n < 50:\n        n += 1"
    endless = define(
        f"def f():\n    for row in 'ab':\n        while row:\n            g()\n{helper}", "f"
    )
    failure = guarded(endless, max_steps=50_000).failure
    assert (failure.line, failure.source) == (3, "while row:")


def test_input_is_refused_even_when_the_refusal_is_caught(run):
    body = (
        "while True:\n        try:\n            return input()\n        except:\n            pass"
    )
    failure = run(function(body), 60).failure
    assert (failure.kind, failure.line, failure.source) == ("asks-input", 4, "return input()")


def test_value_and_prints_come_back(run, capsys):
    outcome = run(function("print('a', 1)\n    return 7"), 60)
    assert (outcome.value, outcome.printed, outcome.failure) == (7, "a 1\n", None)
    assert capsys.readouterr().out == ""


def test_an_error_in_a_library_is_placed_at_the_pupils_line():
    failure = guarded(function("import json\n    return json.loads('{')")).failure
    assert (failure.line, failure.source) == (3, "return json.loads('{')")


def test_exit_is_an_error_but_an_interrupt_gets_through():
    assert guarded(function("raise SystemExit")).failure.kind == "SystemExit"
    with pytest.raises(KeyboardInterrupt):
        guarded(function("raise KeyboardInterrupt"))


def test_the_outer_limit_holds_after_an_inner_call(run):
    body = "from lifelab.pupil_code import guarded\n    guarded(len, '')\n    while True: n = 1"
    assert run(function(body), 0.05).failure.kind == "never-ends"


def test_only_the_call_itself_counts_as_steps():
    assert guarded(define("def f():\n    pass", "f"), max_steps=100).steps == 2  # line and return
