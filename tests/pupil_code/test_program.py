from functools import partial

from lifelab.exercises.judging.references import define
from lifelab.pupil_code import program_of

CELL = """
import numpy as np
from collections import Counter
from functools import cache
from lifelab import step

SIDES = [-1, 1]
LIMIT = 1 + 2

class Box:
    def size(self):
        return len(SIDES)

@cache
def twice(n):
    return n * Box().size()

def unused():
    return 0

double = twice

def answer(n):
    return twice(n) + LIMIT + int(np.sum(step([[0]]))) + len(Counter())

print(answer(1))
"""


def test_a_program_holds_what_the_function_uses_and_no_more():
    program = program_of(partial(define(CELL, "answer")))
    assert [piece.name for piece in program.pieces] == ["answer", "twice", "Box", "SIDES"]
    assert {"numpy", "lifelab"} <= program.packages
    assert program.names["LIMIT"] == 3


def test_its_source_runs_by_itself():
    source = program_of(define(CELL, "answer")).source
    assert define(source, "answer")(5) == 13
    assert "from lifelab import step" in source and "print" not in source


def test_a_function_without_text_has_no_source():
    assert program_of(eval("lambda: 1")).source == program_of(len).source == ""
