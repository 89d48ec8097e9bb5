"""Equations in the order of a board: the formula, the numbers put in, the result."""

from collections.abc import Sequence
from fractions import Fraction

from quizgen.model.blocks import Blocks, Equation
from quizgen.model.evaluation import value_of
from quizgen.model.expressions import (
    ALPHA,
    Expr,
    Known,
    Num,
    Op,
    Relation,
    equal,
    total,
    vector,
    with_numbers,
)
from quizgen.model.numbers import is_short_decimal
from quizgen.model.showing import result_forms

LONGEST_FRACTION = 9999
"""Nobody reduces a longer one on a board."""


def derive(label: Expr, formula: Expr, result: Fraction, symbolic: bool = True) -> Equation:
    """Give the engine's `result`, not the formula's own, so that each checks the other."""
    numbers = with_numbers(formula)
    steps = [label]
    if symbolic and formula != numbers and formula != Known(label, result):
        steps.append(formula)
    if isinstance(numbers, Op):
        steps.append(numbers)
        if numbers.operator in "+/" and any(isinstance(each, Op) for each in numbers.operands):
            values = [value_of(each) for each in numbers.operands]
            if all(map(is_short_decimal, values)):
                steps.append(Op(numbers.operator, tuple(map(Num, values))))
    forms = result_forms(result)
    if steps[-1] == Num(Fraction(result.numerator)) / result.denominator and forms[1:]:
        forms = forms[1:]  # The last step already is the fraction in lowest terms.
    elif max(abs(result.numerator), result.denominator) > LONGEST_FRACTION:
        forms = forms[-1:]
    return Equation((*steps, *forms))


def worked(formula: Expr, result: Fraction) -> Relation | Num:
    """A calculation short enough for a table's cell: 0.2 × 0.9 = 0.18."""
    numbers = with_numbers(formula)
    return (
        numbers if numbers == Num(result) and isinstance(numbers, Num) else equal(numbers, result)
    )


def shares(scores: Sequence[Expr]) -> Expr:
    """Each score over the sum of them all: the formula of a normalised distribution."""
    whole = total(scores)
    return vector(score / whole for score in scores)


def normalise(label: Expr, scores: Sequence[Fraction], result: Sequence[Fraction]) -> Blocks:
    """α, and then the distribution that it makes of the scores."""
    whole = sum(scores)
    forms = [result_forms(each) for each in result]
    exact, rounded = vector(each[0] for each in forms), vector(each[-1] for each in forms)
    if any(each.denominator > LONGEST_FRACTION for each in result):
        exact = rounded
    scaled = Known(ALPHA, Fraction(1) / whole) * vector(scores)
    return (
        Equation((ALPHA, 1 / total(scores), 1 / Num(Fraction(whole)))),
        Equation((label, scaled, exact, *([rounded] if rounded != exact else []))),
    )
