"""Real errors, as this Python words them, each get their own explanation."""

import pytest

from lifelab.exercises.judging.references import define
from lifelab.language import speaking
from lifelab.pupil_code import explain, guarded
from lifelab.pupil_code.explanations import meaning

ERRORS = [
    ("[1][1]", "past the end"),
    ("count += 1", "count is used before"),
    ("return true", "capital letter"),
    ("[].copy[0]", "round brackets missing"),
    ("(1,1) < 2", "write 1.1"),
    ("set()[0]", "no indices"),
    ("set().add(1, 2)", "add((row, col))"),
    ("gird", "does not know gird"),
    ("сount", "mixes Latin and Cyrillic"),
    ("list(args)[4 / 2]", "Dividing with /"),
    ("range(4 / 2)", "Dividing with /"),
    ("list(args)[0, 0]", "own brackets"),
    ("range([1])", "range(len(...))"),
    ("print()[0]", "return is missing"),
    ("len(args)[0]", "Square brackets"),
    ("for x in 5: pass", "range(...) missing"),
    ("args(0)", "Round brackets"),
    ("sum = 0; sum(args)", "a variable has taken its name"),
    ("n = 2; n(3)", "Is a * missing"),
    ("density = 0,04", "with a point"),
    ("if 1 < 0,4: pass", "with a point"),
    ("print(1, end=0,5)", "with a point"),
    ("(lambda a: a)()", "does not fit the parameters"),
    ("{[1]}", "Use a tuple"),
    ("1 + 'a'", "do not go together"),
    ("1 + [1]", "whole list"),
    ("[1] < 2", "whole list"),
    ("args[0] = 1", "cannot be changed"),
    ("(1, 2) * 0.5", "Multiply each part"),
    ("'o' * '2'", "this is a text"),
    ("int((1.5, 2))", "Convert each part"),
    ("''.join([1])", "Only texts"),
    ("'o' + 1", "Only texts"),
    ("''.append('#')", "has no append"),
    ("[].add(1)", "a set with add"),
    ("{}['key'] += 1", "starting value first"),
    ("int('')", "empty text"),
    ("2 in '23'", "number in a list"),
    ("(1,) + 2", "[x] or (x,)"),
    ("{0.5: 7}[7]", "no key 7"),
    ("[].shape", "only an array has shape"),
    ("a, b = 1", "only a single value"),
    ("a, b = 1, 2, 3", "number of names"),
    ("import numpy; numpy.ones(2) and 1", "Use & and |"),
    ("import numpy; numpy.ones(2) + numpy.ones(3)", "different shapes"),
    ("int('o')", "no whole number"),
    ("min([])", "empty case"),
    ("s = {1}; [s.add(x + 1) for x in s]", "runs through"),
    ("1 % 0", "divided by 0"),
    ("{}['key']", "no entry 'key'"),
    ("[].plus(1)", "nothing called plus"),
    ("f()", "calling itself"),
    ("import nunpy", "imports"),
    ("import lifelab; lifelab.step([[1]], edges='round')", "torus"),
    ("raise OSError('odd')", "stopped with an error"),
    ("if True", "colon is missing"),
    ("if a = 1: pass", "write =="),
    ("print((1)", "no partner"),
    ("a = 1 – 2", "Type the line anew"),
    ("await a", "async def"),
    ("  a = 1", "indented too far"),
    ("else if a: pass", "write elif"),
    ("else: pass", "finds no if"),
    ("if a => 1: pass", "equals sign last"),
    ("if a && b: pass", "and and or"),
    ("a++", "+= 1"),
    ("If a: pass", "small letter"),
    ("print 'a'", "round brackets"),
    ("[a b]", "comma"),
    ("a = 2b", "digit"),
    ("a = 07", "zeros"),
    ("break", "inside a loop"),
    ("print(a=1, 2)", "come last"),
    ("a + 1 = 2", "left of ="),
    ("[].pop()", "is empty"),
    ("float('1,5')", "no number"),
    ("[1].index(2)", "not there"),
    ("range(1, 2, 0)", "cannot be 0"),
    ("-'a'", "does not fit"),
    ("chr(-1)", "cannot work with"),
    ("2.0 ** 9999", "too large"),
    ("open('no such file')", "no file"),
    ("assert 1 == 2", "not true"),
    ("a b", "cannot read this line"),
]


def failure_of_line(line):
    program = f"def f(*args):\n    'A line before.'\n    {line}\n"
    defined = guarded(define, program, "f")
    return defined.failure or guarded(defined.value).failure


@pytest.mark.parametrize(("line", "words"), ERRORS, ids=[line for line, _ in ERRORS])
def test_an_error_is_explained_at_its_line(line, words, language):
    with speaking("en"):
        english = meaning(failure_of_line(line))
    assert words in english
    text = explain(failure_of_line(line))
    assert english not in text
    assert {"de": "Zeile 3", "ru": "Строка 3"}[language] in text
    assert "Traceback" not in text and ".py" not in text
