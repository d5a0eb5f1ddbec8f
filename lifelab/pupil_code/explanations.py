"""Python's common errors in the pupil's language."""

import builtins
import re

from lifelab.language import N_, _
from lifelab.pupil_code.failure import ASKS_INPUT, NEVER_ENDS, Failure

# A pattern for "Kind: Python's words", and what it means. The first match counts.
_MEANINGS = (
    (
        NEVER_ENDS,
        N_("Your code ran for too long and was stopped. Is there a loop that never ends?"),
    ),
    (ASKS_INPUT, N_("input() cannot be used here. Your function gets all it needs as arguments.")),
    (
        r"IndexError",
        N_("An index points past the end. A list of 5 items has the indices 0 to 4."),
    ),
    (
        r"UnboundLocalError: .*'(?P<name>\w+)'",
        N_("{name} is used before it has a value. Give it one earlier in the function."),
    ),
    (
        r"NameError: name '(true|false|none)'",
        N_("True, False and None begin with a capital letter."),
    ),
    (
        r"NameError: name '(?P<name>\w+)'",
        N_("Python does not know {name}. Check the spelling, and run the cell that defines it."),
    ),
    (
        r"TypeError: '(tuple|str)' object does not support item assignment",
        N_("A tuple or a text cannot be changed. Build a new one from the new values."),
    ),
    (
        r"TypeError: can't multiply sequence by non-int of type 'float'",
        N_("A tuple or a list cannot be multiplied by a decimal. Multiply each part."),
    ),
    (
        r"TypeError: (can't multiply sequence by non-int of type 'str'|'str' object cannot be)",
        N_("A whole number is needed here, but this is a text. int(...) converts it."),
    ),
    (
        r"TypeError: (int\(\) argument .*'(tuple|list)'|type (tuple|list) doesn't define __round)",
        N_("int and round take one number, not a tuple or a list. Convert each part."),
    ),
    (
        r"TypeError: (sequence item .*expected str|can only concatenate str \(not .(int|float))",
        N_("Only texts can be joined to a text. str(...) makes one of a number."),
    ),
    (
        r"TypeError: (unsupported operand|.* not supported between)(?=.*'list').*'(int|float)'",
        N_("A whole list stands here in place of one number. Take its items one by one."),
    ),
    (
        r"AttributeError: '(str|tuple)' object has no attribute '(?P<name>append|add|reverse)'",
        N_("A text or a tuple cannot be changed, so it has no {name}. Make a new one with +."),
    ),
    (
        r"AttributeError: '(set|list)' object has no attribute '(append|add|push)'",
        N_("A list grows with append, and a set with add."),
    ),
    (
        r"AttributeError: 'list' object has no attribute '(?P<name>shape|sum|tolist|astype|size)'",
        N_("This is a list, and only an array has {name}."),
    ),
    (
        r"TypeError: can only concatenate (tuple|list)",
        N_("+ joins a list only to a list, and a tuple to a tuple. For one value: [x] or (x,)."),
    ),
    (
        r"TypeError: cannot unpack non-iterable",
        N_("Several names are to get a value here, but there is only a single value."),
    ),
    (
        r"TypeError: .*(indices must be integers.*float|'float' object cannot be interpreted)",
        N_("A whole number is needed here. Dividing with / gives a decimal; // does not."),
    ),
    (
        r"TypeError: list indices must be integers.*tuple",
        N_("Each index needs its own brackets: grid[row][col], not grid[row, col]."),
    ),
    (
        r"TypeError: .*(indices must be integers|'list' object cannot be interpreted)",
        N_("A whole number is needed here. To count through a list, use range(len(...))."),
    ),
    (
        r"(TypeError|AttributeError): .*'(builtin_function_or_method|function)'",
        N_("A function stands here in place of its result. Are the round brackets missing?"),
    ),
    (
        r"TypeError: (unsupported operand|.* not supported between).*'tuple'",
        N_("A tuple cannot be used like a number. If a decimal is meant, write 1.1, not 1,1."),
    ),
    (
        r"(TypeError|AttributeError): .*'NoneType'",
        N_("A value here is None. That is what a function gives when its return is missing."),
    ),
    (
        r"TypeError: 'set' object (is not subscriptable|does not support item)",
        N_("A set has no indices. Ask it with in, or go through it with for."),
    ),
    (
        r"TypeError: \w+\.(?P<name>add|append)\(\) takes exactly one argument \([2-9]",
        N_("{name} takes one value. A pair needs brackets of its own: {name}((row, col))."),
    ),
    (
        r"TypeError: .*(is not subscriptable|does not support item assignment)",
        N_("Square brackets do not work on this value. Is it really a list, or one [ ] too many?"),
    ),
    (
        r"TypeError: .*(is not iterable|has no len)",
        N_("Several values are needed here, but there is only one. Is range(...) missing?"),
    ),
    (
        r"TypeError: '(list|tuple|dict|numpy.ndarray)' object is not callable",
        N_("Round brackets call a function, but this is none. A list takes square brackets."),
    ),
    (
        r"TypeError: .*is not callable",
        N_("Round brackets call a function, but this is none. Is a * missing or a name taken?"),
    ),
    (
        r"TypeError: (?P<name>\S+)\(\) (missing|takes|got)",
        N_("The call does not fit the parameters of {name}. Count and compare them."),
    ),
    (
        r"TypeError: .*unhashable",
        N_("A list cannot go into a set or be a key. Use a tuple, such as (row, col)."),
    ),
    (
        r"TypeError: .*(unsupported operand|can only concatenate|not supported between|multiply)",
        N_("These two values do not go together, like a number and a text, or a list."),
    ),
    (
        r"ValueError: .*values to unpack",
        N_("The number of names does not match the number of values that they should take."),
    ),
    (
        r"ValueError: The truth value of an array",
        N_("An array is not simply true or false. Use & and | with brackets, not and, or, if."),
    ),
    (r"ValueError: .*broadcast", N_("These two arrays have different shapes.")),
    (
        r"ValueError: invalid literal for int.*: ''",
        N_("int() got an empty text. The case without any digit needs a branch of its own."),
    ),
    (
        r"TypeError: 'in <string>' requires string",
        N_("Only a text can be looked for in a text. Look for a number in a list."),
    ),
    (r"ValueError: invalid literal for int", N_("int() got a text that is no whole number.")),
    (
        r"ValueError: .*(empty sequence|argument is empty)",
        N_("There is no smallest or largest of nothing. Deal with the empty case first."),
    ),
    (
        r"RuntimeError: .*changed size during iteration",
        N_("The loop changes the very thing that it runs through. Collect into a new one."),
    ),
    (r"ZeroDivisionError", N_("Here something is divided by 0.")),
    (
        r"KeyError: (?P<name>[\d.]+)$",
        N_("There is no key {name}. Square brackets look up a key, not a position or a value."),
    ),
    (r"KeyError: (?P<name>.*)", N_("There is no entry {name} in this dictionary or set.")),
    (
        r"AttributeError: .*attribute '(?P<name>\w+)'",
        N_("This value has nothing called {name}. Check the spelling and the kind of value."),
    ),
    (r"RecursionError", N_("A function keeps calling itself and never gets to an end.")),
    (r"MemoryError", N_("The computer ran out of memory. Does a list grow without end?")),
    (
        r"ModuleNotFoundError|ImportError",
        N_("Python cannot find what this line imports. Check the spelling."),
    ),
    (
        r"IndentationError|TabError",
        N_("The indentation is off. After a colon, indent each line of the block by four spaces."),
    ),
    (r"SyntaxError: expected ':'", N_("A colon is missing at the end of the line.")),
    (r"SyntaxError: .*'=='", N_("To compare, write ==. A single = gives a variable its value.")),
    (
        r"SyntaxError: .*(never closed|unmatched|does not match|unterminated)",
        N_("A bracket or a quotation mark has no partner."),
    ),
    (
        r"SyntaxError: invalid (non-printable )?character",
        N_("This line has a character that Python does not know. Type the line anew."),
    ),
    (
        r"SyntaxError: 'return' outside",
        N_("This return stands outside the function. Indent it."),
    ),
    (
        r"SyntaxError: 'await' outside",
        N_("await works only in a function that begins with async def."),
    ),
    (
        r"(SyntaxError|_IncompleteInputError): incomplete input",
        N_("The code ends too early. A bracket is still open, or a block is empty."),
    ),
    (r"SyntaxError", N_("Python cannot read this line. Look for a missing or extra character.")),
)
# A comma that Python cannot read at all: before a leading zero, in a condition, after a keyword.
_DECIMAL_COMMA = re.compile(r"\d,0\d*[1-9]|[<>=]\s*\d+,\d+\s*(:|\)|,|and\b|or\b)")


def explain(failure: Failure) -> str:
    """Plain text: what the error means, the pupil's line, and Python's own words."""
    return "\n".join(filter(None, [meaning(failure), place(failure), pythons_words(failure)]))


def pythons_words(failure: Failure) -> str:
    if failure.kind in (NEVER_ENDS, ASKS_INPUT, "LifeError"):
        return ""
    words = f"{failure.kind}: {failure.detail}".removesuffix(": ")
    return _("Python says: {words}").format(words=words)


def place(failure: Failure) -> str:
    """The pupil's own line, if it is known."""
    if failure.line is None:
        return ""
    number = _("Line {line}").format(line=failure.line)
    return f"{number}: {failure.source}" if failure.source else number


def meaning(failure: Failure) -> str:
    """The explanation alone."""
    if failure.kind == "LifeError":
        return failure.detail
    if hides_built_in(failure):
        text = _(
            "{name} is one of Python's functions, but a variable has taken its name. Rename the "
            "variable. If it was made outside a function, also run del {name} once."
        )
        return text.format(name=failure.subject)
    if failure.kind == "SyntaxError" and _DECIMAL_COMMA.search(failure.source):
        return _("Python writes decimals with a point, not a comma: 0.04.")
    if failure.kind == "KeyError" and re.search(r"\]\s*\+=", failure.source):
        return _("+= needs an entry that exists. Give a new key its starting value first.")
    for pattern, text in _MEANINGS:
        if match := re.match(pattern, f"{failure.kind}: {failure.detail}"):
            return _(text).format(**match.groupdict()) + _alphabet_note(match.groupdict())
    return _("Your code stopped with an error.")


def hides_built_in(failure: Failure) -> bool:
    """As in `sum(row)` after `sum = 0`, and in `sum = sum(row)`."""
    is_no_function = failure.detail.endswith("not callable") or failure.kind == "UnboundLocalError"
    return is_no_function and failure.subject in vars(builtins)


def _alphabet_note(found: dict[str, str]) -> str:
    """Cyrillic с, о and а look like Latin letters, and slip in when the layout is switched late."""
    name = found.get("name", "")
    if re.search("[а-яё]", name, re.IGNORECASE) and re.search("[a-z]", name, re.IGNORECASE):
        return " " + _("The name mixes Latin and Cyrillic letters.")
    return ""
