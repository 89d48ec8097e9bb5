import re
from fractions import Fraction as F

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from quizgen.model.evaluation import evaluate
from quizgen.model.expressions import (
    ALPHA,
    Event,
    Known,
    Num,
    Op,
    Over,
    Run,
    Scripted,
    Symbol,
    Word,
    equal,
    independent,
    name_set,
    prob,
    related,
    vector,
)
from quizgen.writers.maths import lower_equation
from quizgen.writers.plain import plain, plain_row

A, B, p = Symbol("A"), Symbol("B"), Symbol("p")
a, not_b = Event("A", "true", True), Event("B", "false", True)


def n(text, form=None):
    return Num(F(text), form)


@pytest.mark.parametrize(
    ("node", "expected"),
    [
        (prob(a, given=[not_b]) * prob(not_b), "P(a | ¬b) P(¬b)"),
        (n("0.3") * (1 - n("0.2")), "0.3 × (1 − 0.2)"),
        (n("0.3") * n("-20") + n("-1"), "0.3 × (−20) + (−1)"),
        (p * (1 - p), "p (1 − p)"),
        (1 - (p + 2), "1 − (p + 2)"),
        (ALPHA * vector([F(1, 10), F(1, 5)]), "α ⟨0.1, 0.2⟩"),
        (Word("prior odds") * Word("ratio"), "prior odds × ratio"),
        (Over((A,), prob(A) * Over((B,), prob(B) + p)), "∑_A P(A) ∑_B (P(B) + p)"),
        (Over((A,), prob(A)) * prob(B), "(∑_A P(A)) P(B)"),
        (n("1/3") ** 2, "(1/3)²"),
        (Symbol("X_t+1"), "Xₜ₊₁"),
        (Symbol("blood_type"), "blood_type"),
        (equal(p, n("9/13"), n("9/13", "rounded")), "p = 9/13 ≈ 0.692"),
        (n("0.000000012345", "rounded"), "1.23 × 10⁻⁸"),
        (n("0.125", "percent"), "12.5%"),
        (Known(prob(a), F(1, 2)), "P(a)"),
        (Op("pick", (n(1), n("0.2"), n("0.7"))), "0.7"),
        (Op("not", (Op("or", (a, Op("and", (a, not_b)))),)), "¬(a ∨ (a ∧ ¬b))"),
        (independent(A, B, [Symbol("C")]), "A ⊥ B | C"),
        (related(":", p + 1, 3), "(p + 1) : 3"),
        (name_set([]), "∅"),
        (Run(("−", p, "+", Run((Word("0.10"), ",", "−", p), "(]"))), "−p + (0.10, −p]"),
        (Run((Scripted("∑", A), Scripted(p, above=Word("2")))), "∑_A p²"),
    ],
)
def test_prints_as_a_lecturer_writes(node, expected):
    assert plain(node, "aima") == expected


def test_events_follow_the_notation():
    term = prob(a, given=[not_b, Event("W", "sunny")])
    assert plain(term, "berkeley") == "P(+a | −b, W = sunny)"
    assert plain(term, "explicit") == "P(A = true | B = false, W = sunny)"
    assert plain(term, "aima", ascii=True) == "P(a | ~b, W = sunny)"


@pytest.mark.parametrize("name", ["smoke", "HIV", "雨"])
def test_a_name_with_no_lower_case_form_of_its_own_stays_explicit(name):
    assert plain(Event(name, "true", True), "aima") == f"{name} = true"


def test_a_step_that_prints_like_the_last_is_left_out():
    steps = (p, Op("pick", (n(0), n("2/3"))), n("2/3"), n("2/3", "rounded"))
    assert plain_row(lower_equation(steps, "aima")) == "p = 2/3 ≈ 0.667"


TREES = st.recursive(
    st.fractions(-5, 5, max_denominator=10).map(Num),
    lambda inner: st.one_of(
        st.builds(Op, st.sampled_from("+-*/"), st.tuples(inner, inner)),
        st.builds(Op, st.just("-"), st.tuples(inner)),
        st.builds(Op, st.just("^"), st.tuples(inner, st.just(n(2)))),
    ),
)


@given(TREES)
def test_python_reads_the_printed_form_to_the_same_value(tree):
    try:
        value = evaluate(tree)
    except ArithmeticError:
        assume(False)
    source = re.sub(r"[\d.]+", r"F('\g<0>')", plain(tree, "aima", ascii=True)).replace("^", "**")
    assert eval(source, {"F": F}) == value
