"""The grammar of algebra in named symbols: sums, products, quotients and whole powers."""

import re
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate
from typing import Any

from quizgen.model.answers.reading.arithmetic import DEEPEST
from quizgen.model.answers.reading.text import Unreadable
from quizgen.model.expressions import Expr, Num, Op, Symbol, product, total

LARGEST_POWER = 12
MOST_SIGNS = 120

_GRAMMAR = r"""
?sum: product | sum "+" product -> add | sum "-" product -> subtract
?product: signed | product "*" signed -> multiply | product "/" power -> divide
?signed: joined | "-" joined -> negate | "+" joined
?joined: power | joined factor -> multiply
?power: factor | number | number "^" whole -> raised
?factor: atom | atom "^" whole -> raised
?atom: NAME -> symbol | "(" sum ")" | "[" sum "]" | braced | "\\frac" braced braced -> divide
?braced: "{" sum "}"
?whole: number | "(" number ")" | "{" number "}"
number: NUMBER
NAME: /<[^>]+>/
NUMBER: /[0-9]+(\.[0-9]+)?|\.[0-9]+/
%ignore " "
"""


def _raised(base: Expr, power: Num) -> Expr:
    if power.value.denominator != 1 or power.value > LARGEST_POWER:
        raise Unreadable(f"A power must be a whole number, and at most {LARGEST_POWER}.")
    return base**power


class _Rules:
    """The tree that each rule of the grammar builds."""

    number = staticmethod(lambda x: Num(Fraction(x[0])))
    symbol = staticmethod(lambda x: Symbol(x[0][1:-1]))
    add = staticmethod(total)
    multiply = staticmethod(product)
    subtract = staticmethod(lambda x: x[0] - x[1])
    divide = staticmethod(lambda x: x[0] / x[1])
    negate = staticmethod(lambda x: Op("-", (x[0],)))
    raised = staticmethod(lambda x: _raised(*x))


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, start="sum", parser="lalr", transformer=_Rules())


def keyboard_name(symbol: str) -> str:
    """
    >>> keyboard_name("θ1"), keyboard_name("p")
    ('theta1', 'p')
    """
    if symbol[0].isascii():
        return symbol
    return unicodedata.name(symbol[0]).split()[-1].lower().replace("lamda", "lambda") + symbol[1:]


def read_algebra(text: str, symbols: Sequence[str]) -> Expr:
    """Letters side by side multiply, but not after `/`: 1/2p has two readings."""
    from lark import UnexpectedInput

    if max(accumulate((c in "([{") - (c in ")]}") for c in text), default=0) > DEEPEST:
        raise Unreadable(f"Its brackets are more than {DEEPEST} deep.")
    if len(re.findall("[-/^]", text)) > MOST_SIGNS:
        raise Unreadable("It is too long. Simplify it.")
    marked = _with_symbols_marked(text, symbols)
    try:
        tree: Expr = _parser().parse(marked)
    except UnexpectedInput as error:
        if re.search(r"/ ?(?:[\d.]+|<[^>]+>|\(.*\)) ?$", marked[: error.pos_in_stream]):
            raise Unreadable("It is not clear how much is below the line. Use brackets.") from None
        raise Unreadable(f"It is not an expression in {' and '.join(symbols)}.") from None
    return tree


def _with_symbols_marked(text: str, symbols: Sequence[str]) -> str:
    """The text with each symbol's own name in angle brackets, however it was typed."""
    spellings = {each: name for name in symbols for each in (name, keyboard_name(name))}
    for each, name in list(spellings.items()):
        spellings.setdefault(each.swapcase(), name)
        spellings.setdefault(each.replace("_", ""), name)
    text = re.sub(r"(?<=[^\W\d])_(?:\{(\w+)\}|(\w))", lambda found: found[1] or found[2], text)
    text = re.sub(r"(?<=\d),(?=\d)|(?<=(?<![\d.])0)·(?=\d)", ".", text)
    text = text.replace("**", "^").replace("·", "*")
    text = re.sub("[<>]", "?", text)
    if "x" not in spellings:
        text = re.sub(r"(?<![^\W\d])x(?![^\W\d])", "*", text)
    names = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"\\frac|\\?({names})", lambda m: f"<{spellings[m[1]]}>" if m[1] else m[0], text)
