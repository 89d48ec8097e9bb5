"""Working in several stages, where exact fractions would soon grow too long to follow.

Numbers that are carried on are printed to four figures. Beneath the print they stay exact.
"""

from collections.abc import Sequence
from fractions import Fraction

from quizgen.model.answers import Numbers
from quizgen.model.blocks import Equation
from quizgen.model.expressions import Expr, Group, Known, Num, Op, vector
from quizgen.model.question import Part
from quizgen.model.showing import brief, result_forms

FIGURES = 4


def knowns(part: Part) -> list[Known]:
    """Each entry of an earlier answer."""
    assert isinstance(part.answer, Numbers)
    return [part.known(label, index) for index, label in enumerate(part.answer.labels)]


def values(quantities: Sequence[Known]) -> tuple[Fraction, ...]:
    return tuple([each.value for each in quantities])


def carried(value: Fraction) -> Num:
    if 1000 % value.denominator == 0 or 0 < value.numerator < value.denominator <= 20:
        return Num(value)
    return brief(value, FIGURES)


def put_in(node: Expr) -> Expr:
    """The tree with each known quantity's value in place of its label."""
    if type(node) is Known:
        return carried(node.value)
    if type(node) is Op:
        return Op(node.operator, tuple(map(put_in, node.operands)))
    if type(node) is Group:
        return Group(tuple(map(put_in, node.items)), node.brackets)
    return node


def carry(label: Expr, formula: Expr, result: Fraction, symbolic: bool = False) -> Equation:
    """Give the engine's `result`, not the formula's own, so that each checks the other."""
    return Equation((label, *([formula] if symbolic else []), put_in(formula), carried(result)))


def concluded(label: Expr, values: Sequence[Fraction], *steps: Expr) -> Equation:
    """A distribution, after any steps that lead to it: exact where that is short, and rounded."""
    forms = [result_forms(each) for each in values]
    exact, rounded = vector(each[0] for each in forms), vector(each[-1] for each in forms)
    return Equation((label, *steps, exact, *([rounded] if rounded != exact else [])))
