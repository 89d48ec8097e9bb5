from fractions import Fraction

import pytest

from quizgen.marking.judge import mark_parts
from quizgen.model.answers import NameSet, Number, Numbers, Slot, States
from quizgen.model.expressions import symbols
from quizgen.model.question import Part
from quizgen.model.tolerance import Tolerance
from quizgen.practice.advice import advice, is_only_coarse
from quizgen.writers.plain import plain

PAIR = Numbers((Fraction(26, 100), Fraction(74, 100)), symbols("xy"), sums_to_one=True)
NAMES = NameSet(("A", "B"), tuple("ABCD"))


def verdict(answer, typed):
    return mark_parts([Part(name="p", prompt=(), marks=1, answer=answer)], [typed])[0]


@pytest.mark.parametrize(
    ("answer", "typed", "expected"),
    [
        (Number(Fraction(1, 3)), "1.5", "A probability lies between 0 and 1."),
        (Number(Fraction(1, 3)), "0.5", ""),
        (PAIR, "0.26, 0.5", "The entries of a distribution add up to 1."),
        (NAMES, "A", "Something is missing."),
        (NAMES, "A, B, C", "Something does not belong."),
        (NAMES, "A, C", "Something is missing, and something does not belong."),
        (NameSet(("A",), tuple("ABC"), also=(("B", "C"),)), "B", ""),
        (
            States((0, 0, 0), tuple(map(Slot, "ABC"))),
            "T, F, F",
            "The first state that is wrong is that of B.",
        ),
    ],
)
def test_advice_says_where_to_look(answer, typed, expected):
    assert plain(advice(answer, verdict(answer, typed), Tolerance()), "aima") == expected


@pytest.mark.parametrize(
    ("typed", "coarse"), [("0.3, 0.74", True), ("0.3, 0.7", True), ("0.3, 0.5", False)]
)
def test_a_list_is_asked_again_only_if_rounding_is_its_one_fault(typed, coarse):
    assert is_only_coarse(PAIR, verdict(PAIR, typed), Tolerance()) == coarse
