"""Equations in the order of a board: the formula, the numbers put in, the result."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from quizgen.model.blocks import Equation
from quizgen.model.evaluation import rebuilt, value_of
from quizgen.model.expressions import Expr, Known, Num, Op, expr, vector, with_numbers
from quizgen.model.numbers import is_short_decimal
from quizgen.model.results import brief, result_forms

LONGEST_FRACTION = 9999
"""Nobody reduces a longer one on a board."""
CARRIED_FIGURES = 4


def derive(
    label: Expr, formula: Expr, result: Fraction, symbolic: bool = True, rounded: bool = False
) -> Equation:
    """Give the engine's `result`, not the formula's own, so that each checks the other."""
    numbers = put_in(formula) if rounded else with_numbers(formula)
    steps = [label]
    if symbolic and formula != numbers and formula != Known(label, result):
        steps.append(formula)
    if rounded:
        return Equation((*steps, numbers, carried(result)))
    if isinstance(numbers, Op):
        steps.append(numbers)
        if numbers.operator in "+/" and any(isinstance(each, Op) for each in numbers.operands):
            values = [value_of(each) for each in numbers.operands]
            if all(map(is_short_decimal, values)):
                steps.append(Op(numbers.operator, tuple(map(Num, values))))
    forms = result_forms(result)
    top, bottom = result.as_integer_ratio()
    if forms[1:] and steps[-1] == expr(top) / bottom:
        forms = forms[1:]  # The last step already is the fraction in lowest terms.
    elif max(abs(top), bottom) > LONGEST_FRACTION:
        forms = forms[-1:]
    return Equation((*steps, *forms))


def carried(value: Fraction) -> Num:
    """A number that later lines use: exact if that is short, and otherwise to four figures."""
    top, bottom = value.as_integer_ratio()
    if 1000 % bottom == 0 or 0 < top < bottom <= 20:
        return Num(value)
    return brief(value, CARRIED_FIGURES)


def put_in(formula: Expr) -> Expr:
    """The formula with each known quantity's carried value in place of its label."""
    return rebuilt(formula, lambda leaf: carried(leaf.value) if type(leaf) is Known else leaf)


def concluded(label: Expr, values: Sequence[Fraction], *steps: Expr) -> Equation:
    """A distribution, after any steps that lead to it: exact where that is short, and rounded."""
    forms = [result_forms(each) for each in values]
    exact, rounded = vector(each[0] for each in forms), vector(each[-1] for each in forms)
    return Equation((label, *steps, exact, *([rounded] if rounded != exact else [])))


def values(knowns: Iterable[Known]) -> tuple[Fraction, ...]:
    return tuple([each.value for each in knowns])
