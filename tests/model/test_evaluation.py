import operator
import random
from fractions import Fraction

import pytest

from quizgen.model.answers import Number, Ordering
from quizgen.model.evaluation import evaluate, ratios
from quizgen.model.expressions import Known, Op, Symbol, expr, vector
from quizgen.model.tolerance import Tolerance


def op(operator, *operands):
    return Op(operator, tuple(map(expr, operands)))


@pytest.mark.parametrize(
    ("tree", "value"),
    [
        (op("argmax", 1, 5, 3), 1),
        (op("compare", 2, 1), 0),
        (op("compare", 1, 2), 1),
        (op("compare", 2, 2), 2),
        (op("pick", 2, 7, 8, 9), 9),
        (op("choose", 6, 2), 15),
        (vector([1, 3]) / 4, (Fraction(1, 4), Fraction(3, 4))),
        (Symbol("x") + 1, None),
    ],
)
def test_values(tree, value):
    assert evaluate(tree) == value


@pytest.mark.parametrize(
    "tree", [op("argmax", 5, 5), op("pick", 2, 7, 8), op("/", 1, 0), op("^", 9, 10**9)]
)
def test_what_has_no_value(tree):
    with pytest.raises(ArithmeticError):
        evaluate(tree)


def test_only_earlier_answers_are_rebound():
    given, earlier = Known(Symbol("p"), Fraction(2)), Known(Symbol("q"), Fraction(3), part="a")
    assert evaluate(given * earlier, lambda _: Fraction(10)) == 20


def test_a_margin_is_absolute_and_includes_its_bounds():
    answer = Number(Fraction(-400), "utility", Fraction(1, 2))
    tried = map(Fraction, ("-400.5", "-399.5", "-400.51"))
    assert [Tolerance().accepts(answer, answer.value, each) for each in tried] == [
        True,
        True,
        False,
    ]


def test_an_ordering_names_each_item_once():
    order = Ordering(tuple("ABC"), tuple("ABC"), before=(("A", "B"),))
    assert [order.accepts(tuple(each)) for each in ("CAB", "BAC", "ABCC", "AB")] == [
        True,
        False,
        False,
        False,
    ]


def test_arithmetic_agrees_with_pythons_fractions():
    dice = random.Random(1)
    signs = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}

    def grown(depth):
        if not depth:
            value = Fraction(dice.randint(-6, 6), dice.randint(1, 6))
            return expr(value), value
        (left, a), (right, b) = grown(depth - 1), grown(dice.randrange(depth))
        if dice.random() < 0.1:
            return op("-", left), -a
        sign = dice.choice("+-*/" if b else "+-*")
        return op(sign, left, right), signs[sign](a, b)

    for _ in range(300):
        tree, value = grown(4)
        assert evaluate(tree) == value
        # The audit compares these, so they must be in lowest terms.
        assert ratios(tree) == value.as_integer_ratio()
