"""Propositions, independence tests and identities."""

import random
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.engine import Factor, ImpossibleEvidence, UnknownName, Variable, joint_table
from quizgen.engine.identities import Independence, Side, always_equal
from quizgen.engine.independence import comparisons, is_independent
from quizgen.engine.propositions import And, Is, Not, Or, cells_where, chance, holds

DENTIST = joint_table(
    [Variable("Cavity"), Variable("Toothache"), Variable("Catch")],
    ["0.108", "0.012", "0.072", "0.008", "0.016", "0.064", "0.144", "0.576"],
)
CAVITY, ACHE, CATCH = (Is(name, "true") for name in DENTIST.scope)
propositions = st.recursive(
    st.sampled_from([CAVITY, ACHE, CATCH]),
    lambda inner: (
        inner.map(Not) | st.tuples(inner, inner).map(And) | st.tuples(inner, inner).map(Or)
    ),
    max_leaves=6,
)


def test_the_dentists_probabilities():
    assert chance(DENTIST, Or((CATCH, CAVITY))) == F(9, 25)
    assert chance(DENTIST, CAVITY, And((ACHE, CATCH))) == F(27, 31)


@given(propositions, propositions)
def test_the_axioms_hold(a, b):
    assert chance(DENTIST, a) + chance(DENTIST, Not(a)) == 1
    both = chance(DENTIST, And((a, b)))
    assert chance(DENTIST, Or((a, b))) == chance(DENTIST, a) + chance(DENTIST, b) - both


def test_nonsense_is_refused():
    with pytest.raises(ImpossibleEvidence):
        chance(DENTIST, CAVITY, And((ACHE, Not(ACHE))))
    for atom in (Is("Cavity", "maybe"), Is("Filling", "true")):
        with pytest.raises(UnknownName):
            chance(DENTIST, Or((CAVITY, atom)))


def test_the_dentists_independences():
    assert is_independent(DENTIST, "Toothache", "Catch", ["Cavity"])
    assert not is_independent(DENTIST, "Toothache", "Catch")
    assert not is_independent(DENTIST, "Toothache", "Cavity", ["Catch"])


def test_one_passing_cell_is_not_enough():
    table = joint_table(
        [Variable("A"), Variable("B", ("1", "2", "3"))], ["0.1", "0.3", "0.1", "0.1", "0.1", "0.3"]
    )
    assert [each.holds for each in comparisons(table, "A", "B")] == [True, False, False] * 2


def test_a_condition_that_cannot_happen_is_passed_over():
    table = Factor.of([*map(Variable, "ZXY")], ["1/4"] * 4 + [0] * 4)
    assert is_independent(table, "X", "Y", ["Z"])


def test_neither_kind_of_independence_implies_the_other():
    def factorises(*given):
        return Side(((("A", "B"), given),)), Side(((("A",), given), (("B",), given)))

    for assumed in ((), ("C",)):
        for asked in ((), ("C",)):
            fact = Independence("A", "B", assumed)
            assert always_equal(*factorises(*asked), fact) == (asked == assumed)
            assert not always_equal(*factorises(*asked))


def test_the_cells_of_a_proposition_are_the_worlds_in_which_it_holds():
    dice = random.Random(1)
    variables = [Variable("A", ("x", "y", "z")), Variable("B"), Variable("C", tuple("1234"))]
    table = Factor.of(variables, range(24)).marginal("C", "A", "B")

    def grown(depth):
        if not depth:
            variable = dice.choice(variables)
            return Is(variable.name, dice.choice(variable.states))
        operands = tuple(grown(dice.randrange(depth)) for _ in range(dice.randint(1, 3)))
        return dice.choice([Not(operands[0]), And(operands), Or(operands)])

    for event in (grown(3) for _ in range(100)):
        assert [*cells_where(table, event)] == [holds(event, world) for world, _ in table.rows()]
        assert chance(table, event) * 276 == sum(n for w, n in table.rows() if holds(event, w))
