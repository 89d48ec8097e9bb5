"""Algebra multiplied out into one polynomial over another, so that equality can be decided.

sympy would do this, but the marker must load quickly in a browser.
"""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from operator import add

from quizgen.model.answers.reading.arithmetic import bounded
from quizgen.model.answers.reading.text import Unreadable
from quizgen.model.expressions import Expr, Num, Op, Symbol

MOST_PRODUCTS = 5000
"""Of two terms, in one multiplication."""

Polynomial = dict[tuple[int, ...], Fraction]
"""The coefficient, never zero, for each list of the symbols' powers."""
Quotient = tuple[Polynomial, Polynomial]


def equivalent(one: Expr, other: Expr, symbols: Sequence[str]) -> bool:
    """Whether they are equal wherever both have a value."""
    (a, b), (c, d) = multiplied_out(one, symbols), multiplied_out(other, symbols)
    return _times(a, d) == _times(c, b)


def multiplied_out(node: Expr, symbols: Sequence[str]) -> Quotient:
    constant = (0,) * len(symbols)
    one = {constant: Fraction(1)}
    if isinstance(node, Num):
        return {constant: node.value} if node.value else {}, one
    if isinstance(node, Symbol) and node.name in symbols:
        return {tuple(int(each == node.name) for each in symbols): Fraction(1)}, one
    if not isinstance(node, Op):
        raise TypeError(f"{node} is not algebra in {symbols}")
    first, *rest = (multiplied_out(each, symbols) for each in node.operands)
    match node.operator, node.operands:
        case "+", _:
            return reduce(_sum, rest, first)
        case "*", _:
            return reduce(_product, rest, first)
        case "-", _:
            return _sum(first, _negated(rest[0])) if rest else _negated(first)
        case "/", _:
            if not rest[0][0]:
                raise Unreadable("It divides by zero.")
            return _product(first, rest[0][::-1])
        case "^", (_, Num(power)) if power >= 0 and power.denominator == 1:
            return reduce(_product, [first] * int(power), (one, one))
    raise TypeError(f"{node} is not algebra")


def _sum(left: Quotient, right: Quotient) -> Quotient:
    (a, b), (c, d) = left, right
    return (_plus(a, c), b) if b == d else (_plus(_times(a, d), _times(c, b)), _times(b, d))


def _product(left: Quotient, right: Quotient) -> Quotient:
    return _times(left[0], right[0]), _times(left[1], right[1])


def _negated(quotient: Quotient) -> Quotient:
    return {powers: -size for powers, size in quotient[0].items()}, quotient[1]


def _plus(left: Polynomial, right: Polynomial) -> Polynomial:
    sums = {powers: left.get(powers, 0) + size for powers, size in right.items()}
    return {powers: size for powers, size in (left | sums).items() if size}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > MOST_PRODUCTS:
        raise Unreadable("It is too long to multiply out. Simplify it.")
    result: Polynomial = {}
    for powers, size in left.items():
        for others, factor in right.items():
            key = tuple(map(add, powers, others))
            result[key] = bounded(result.get(key, 0) + size * factor)
    return {powers: size for powers, size in result.items() if size}
