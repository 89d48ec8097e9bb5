"""Algebra in symbols such as p.

sympy is slow to load and to run, so it is kept for what may have a common factor to cancel.
"""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import reduce
from typing import Any

from quizgen.authoring.equations import derive, put_in
from quizgen.authoring.quantities import Quantity, in_full, labelled
from quizgen.authoring.sentences import tell
from quizgen.draw.redraw import require
from quizgen.model.answers import Algebra, Scale
from quizgen.model.answers.reading.polynomials import Quotient, multiplied_out
from quizgen.model.answers.reading.text import Unreadable
from quizgen.model.audit import FalseWorking
from quizgen.model.blocks import Equation
from quizgen.model.evaluation import value_of
from quizgen.model.expressions import (
    Expr,
    Num,
    Op,
    Operand,
    Symbol,
    expr,
    product,
    total,
    walk,
    with_numbers,
)
from quizgen.model.numbers import is_short_decimal


def in_symbols(formula: Expr, at: Mapping[str, Fraction], value: Fraction) -> Algebra:
    """The answer that accepts anything equivalent to the formula.

    `at` names the symbols, with a value for each, and `value` is the engine's result there.
    """
    answer = Algebra(simplified(formula), tuple(at), tuple(at.values()))
    if (found := answer.entries(answer.value)) != (value,):
        raise FalseWorking(f"{formula} gives {found} at {dict(at)}, not {value}")
    if not answer.matches(answer.value, _plain(formula)):
        raise FalseWorking(f"sympy and the marker disagree about {formula}")
    return answer


def simplified(formula: Expr) -> Expr:
    """The formula with its numbers put in, as one fraction in lowest terms if that is shorter."""
    plain = _plain(formula)
    lowest = _as_polynomial(plain) or _lowest_terms(_to_sympy(plain))
    return min(lowest, plain, key=lambda each: len(list(walk(each))))


def solved(left: Operand, right: Operand, symbol: Symbol) -> Expr:
    """The one value of the symbol at which the sides are equal. `value_of` reads a number."""
    gap = _plain(expr(left) - right)
    if (root := _plain_root(gap, symbol)) is not None:
        return Num(root)
    import sympy

    top, _ = sympy.fraction(sympy.cancel(_to_sympy(gap)))
    polynomial = sympy.Poly(top, sympy.Symbol(symbol.name))
    require(polynomial.degree() == 1, f"the equation has no single solution for {symbol.name}")
    slope, constant = polynomial.all_coeffs()
    return _lowest_terms(-constant / slope)


def solving(
    symbol: Symbol, left: Operand, right: Operand, formula: Expr, margin: Fraction | None = None
) -> Quantity:
    """The solution of an equation, as a probability or, with a margin, as a utility.

    The `formula` is the solution as it is worked by hand, and `solved` checks it.
    """
    value = value_of(solved(left, right, symbol))
    equation = Equation(tuple(put_in(labelled(expr(side))) for side in (left, right)))
    result = derive(symbol, labelled(formula), value, symbolic=False, rounded=True)
    shown = (equation, tell("Solving for {symbol} gives", symbol=symbol), result)
    scale: Scale = "utility" if margin else "probability"
    return Quantity(symbol, formula, value, scale=scale, margin=margin, shown=shown)


def _plain(formula: Expr) -> Expr:
    return with_numbers(in_full(formula))


def _quotient(formula: Expr, names: Sequence[str]) -> Quotient | None:
    """It multiplied out, unless it is too long for that or holds something else than these."""
    try:
        return multiplied_out(formula, names)
    except (TypeError, Unreadable):
        return None


def _as_polynomial(formula: Expr) -> Expr | None:
    """It multiplied out, if no symbol stands below a line and the numbers are short."""
    names = sorted({node.name for node in walk(formula) if isinstance(node, Symbol)})
    constant = (0,) * len(names)
    top, bottom = _quotient(formula, names) or ({}, {})
    if bottom.keys() != {constant}:
        return None
    terms = [(top[powers] / bottom[constant], powers) for powers in sorted(top, reverse=True)]
    is_short = all(is_short_decimal(size) for size, _ in terms)
    return _polynomial(terms, [*map(Symbol, names)]) if is_short else None


def _plain_root(formula: Expr, symbol: Symbol) -> Fraction | None:
    """Where it is 0, if its top is linear in the symbol and its bottom is not 0 there too."""
    top, bottom = _quotient(formula, [symbol.name]) or ({}, {})
    if max(top, default=None) != (1,):
        return None
    root = -top.get((0,), 0) / top[1,]
    return root if sum(size * root**power for (power,), size in bottom.items()) else None


def _to_sympy(node: Expr) -> Any:
    import sympy

    match node:
        case Num():
            return sympy.Rational(node.value.numerator, node.value.denominator)
        case Symbol():
            return sympy.Symbol(node.name)
        case Op("-", (only,)):
            return -_to_sympy(only)
        case Op("+" | "-" | "*" | "/" | "^" as sign, operands):
            combine = {
                "+": sympy.Add,
                "*": sympy.Mul,
                "^": sympy.Pow,
                "-": lambda a, b: a - b,
                "/": lambda a, b: a / b,
            }
            return reduce(combine[sign], map(_to_sympy, operands))
    raise TypeError(f"{node} is not algebra")


def _lowest_terms(formula: Any) -> Expr:
    import sympy

    names = sorted(formula.free_symbols, key=str) or [sympy.Dummy()]
    top, bottom = (
        [(Fraction(int(c.p), int(c.q)), powers) for powers, c in sympy.Poly(side, *names).terms()]
        for side in sympy.fraction(sympy.cancel(formula))
    )
    symbols = [Symbol(each.name) for each in names]
    # The lowest power decides the sign, as in 79 − 40p, which is positive for a probability.
    if bottom[-1][0] < 0 or (all(c < 0 for c, _ in top) and bottom[1:]):
        top, bottom = ([(-c, powers) for c, powers in side] for side in (top, bottom))
    if not bottom[1:] and not any(bottom[0][1]):
        divided = [(c / bottom[0][0], powers) for c, powers in top]
        if not formula.free_symbols or all(is_short_decimal(c) for c, _ in divided):
            return _polynomial(divided, symbols)
    return _polynomial(top, symbols) / _polynomial(bottom, symbols)


def _polynomial(terms: list[tuple[Fraction, tuple[int, ...]]], symbols: list[Symbol]) -> Expr:
    """The positive terms come first, as in 9 − 8p."""

    def term(size: Fraction, powers: tuple[int, ...]) -> Expr:
        factors = [s**n if n > 1 else s for s, n in zip(symbols, powers, strict=True) if n]
        return product(factors if size == 1 else [size, *factors])

    added = [term(c, powers) for c, powers in terms if c > 0]
    taken = [term(-c, powers) for c, powers in terms if c < 0]
    if taken and not added:
        only = total(taken)
        return Num(-only.value) if isinstance(only, Num) else Op("-", (only,))
    return reduce(lambda left, each: left - each, taken, total(added))
