"""Rules as pattern files write them, with Golly's suffix for a bounded board."""

import re
from typing import NamedTuple

from lifelab.engine import LIFE, Edges, Rule, check_size, parse_rule
from lifelab.errors import LifeError
from lifelab.language import N_, _
from lifelab.text import shown


class Bounds(NamedTuple):
    edges: Edges
    rows: int
    cols: int

    def __str__(self) -> str:
        return f":{'T' if self.edges == 'torus' else 'P'}{self.cols},{self.rows}"


class RuleHeader(NamedTuple):
    rule: Rule
    bounds: Bounds | None = None
    history: bool = False  # LifeHistory: Life with more states, which only mark cells

    def __str__(self) -> str:
        return f"{self.rule}{self.bounds or ''}"


_OTHER_RULES = {
    r"[bs]?\d*/[bs]?\d*/[cg]?\d+[hv]?|g\d+/?b\d*/?s\d*": N_("Generations rules"),
    r"b\d*/?s\d*[hv]|\d*/\d*[hv]": N_("hexagonal and von Neumann rules"),
    r"r\d+,.*": N_("Larger than Life rules"),
    r"b(?=.*\d-?[aceijknqrtwyz])\d[-\daceijknqrtwyz/s]*|map.{22,}": N_("non-totalistic rules"),
    r"[a-z].*[a-z]{2}.*|[a-z]{2}.*|w\d+": N_("named rules"),
}
_OTHER_SURFACES = {
    r"k.*": N_("Klein bottles"),
    r"s.*": N_("spheres"),
    r"c.*": N_("cross-surfaces"),
    r"t.*[-+].*": N_("tori with shifted edges"),
    r"[tp](0,\d+|\d+,0)": N_("boards that are endless in one direction"),
}


def parse_rule_header(text: str) -> RuleHeader:
    """The rule and board of a text such as B3/S23, LifeHistory or B36/S23:T100,60."""
    if not isinstance(text, str):
        return RuleHeader(parse_rule(text))
    rule, _colon, suffix = "".join(text[:200].split()).partition(":")
    history = rule.lower() == "lifehistory"
    return RuleHeader(LIFE if history else _rule(rule), _bounds(suffix), history)


def _rule(text: str) -> Rule:
    births_only = re.fullmatch(r"[bB][0-8]+", text)
    try:
        return parse_rule(f"{text}/S" if births_only else text)
    except LifeError:
        message = _("{kind} are not supported: {text}. lifelab runs B/S rules such as B3/S23.")
        _refuse_known(text, _OTHER_RULES, message)
        raise


def _bounds(suffix: str) -> Bounds | None:
    if re.fullmatch(r"([tTpP](0(,0)?)?)?", suffix):
        return None
    message = _("{kind} are not supported: {text}. lifelab has the torus (:T) and dead edges (:P).")
    _refuse_known(suffix, _OTHER_SURFACES, message)
    match = re.fullmatch(r"([tTpP])([1-9][0-9]*)(?:,([1-9][0-9]*))?", suffix)
    if not match:
        message = _("The board {text} is unknown. Write :T100,60 or :P100,60, the width first.")
        raise LifeError(message.format(text=shown(f":{suffix}")))
    rows, cols = int(match[3] or match[2]), int(match[2])
    check_size(rows, cols)
    return Bounds("torus" if match[1] in "tT" else "dead", rows, cols)


def _refuse_known(text: str, kinds: dict[str, str], message: str) -> None:
    for form, kind in kinds.items():
        if re.fullmatch(form, text.lower()):
            sentence = message.format(kind=_(kind), text=shown(text))
            raise LifeError(sentence[0].upper() + sentence[1:]) from None
