import random
from fractions import Fraction

import pytest
import sympy

from quizgen import authoring as qa
from quizgen.authoring import algebra

P, Q = qa.Symbol("p"), qa.Symbol("q")


def formula(dice, leaves, depth=3):
    if not depth or dice.random() < 0.2:
        number = qa.Num(Fraction(dice.randint(0, 9), dice.choice([1, 3, 10])))
        return dice.choice([number, number, *leaves])
    if dice.random() < 0.1:
        return formula(dice, leaves, depth - 1) ** dice.choice([-1, 0, 2])
    return qa.Op(dice.choice("++--**/"), tuple(formula(dice, leaves, depth - 1) for _ in "ab"))


def outcome(job):
    try:
        return job()
    except qa.Redraw:
        return "no single solution"


def test_what_is_done_without_sympy_is_what_sympy_would_do(monkeypatch):
    dice, jobs = random.Random(1), []
    while len(jobs) < 160:
        both, left, right = formula(dice, [P, Q]), formula(dice, [P]), formula(dice, [P], 1)
        divisors = [
            algebra._to_sympy(node.operands[node.operator == "/"])
            for each in (both, left, right)
            for node in algebra.walk(each)
            if isinstance(node, qa.Op) and node.operator in "/^"
        ]
        if all(sympy.cancel(each) != 0 for each in divisors):
            jobs += [lambda e=both: qa.simplified(e), lambda a=left, b=right: qa.solved(a, b, P)]
    quick = [*map(outcome, jobs)]
    monkeypatch.setattr(algebra, "_quotient", lambda *_: None)
    assert quick == [*map(outcome, jobs)]


def test_a_root_of_the_denominator_too_is_no_solution():
    with pytest.raises(qa.Redraw):
        qa.solved((P - 1) / (P * 2 - 2), 0, P)
