from fractions import Fraction

import pytest

from quizgen.model.answers import Number
from quizgen.model.audit import FalseWorking, effort, verify
from quizgen.model.blocks import Equation, para, table
from quizgen.model.expressions import Known, Symbol, equal, expr, related, vector
from quizgen.model.question import Part, Question

X = Symbol("x")
HALF = Known(X, Fraction(1, 2))


def part(*working, formula=None, name="a"):
    answer = Number(Fraction(1, 4))
    return Part(name=name, prompt=(), marks=1, answer=answer, working=working, formula=formula)


def question(*parts):
    return Question(title="", statement=(), parts=parts)


def test_true_working_passes_and_its_operations_are_counted():
    good = part(Equation((X, HALF * HALF + 0, X, expr(Fraction(1, 4)))), formula=HALF * HALF)
    verify(question(good))
    assert effort(good) == 2


@pytest.mark.parametrize(
    "block",
    [
        Equation((HALF * HALF, X, expr(1))),
        Equation((HALF * vector([2, 4]), vector([1, 3]))),
        para("so ", related("<", 1, HALF)),
        table(["value"], [[equal(HALF + HALF, 2)]]),
    ],
)
def test_a_false_statement_is_caught_wherever_it_is_printed(block):
    with pytest.raises(FalseWorking):
        verify(question(part(block)))


def test_a_formula_must_give_the_key_from_the_earlier_keys():
    misquoted = Known(X, Fraction(1, 2), part="a")
    with pytest.raises(FalseWorking):
        verify(question(part(), part(formula=misquoted * misquoted, name="b")))
