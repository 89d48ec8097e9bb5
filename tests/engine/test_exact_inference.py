from fractions import Fraction
from itertools import permutations

import pytest
from hypothesis import assume, given
from sympy import Rational

from quizgen import engine
from quizgen.engine import Network, Variable
from quizgen.engine.orders import best_orders, joins
from tests.strategies import brute_force, in_pgmpy, queries

RAIN = Network(
    [Variable("R"), Variable("W")],
    {"W": ["R"]},
    {"R": [["0.2", "0.8"]], "W": [["0.9", "0.1"], ["0.1", "0.9"]]},
)


def test_answers_are_sympy_rationals():
    answers = [
        engine.probability(RAIN, {"R": "true", "W": "true"}),
        engine.probability(RAIN, {"W": "true"}),
        engine.posterior(RAIN, "R", {"W": "true"})["true"],
        engine.weight(RAIN, {"R": "false"}, {"W": "true"}),
    ]
    assert answers == [Rational(9, 50), Rational(13, 50), Rational(9, 13), Rational(1, 10)]
    assert all(isinstance(each, Rational) for each in answers)


def test_an_event_that_is_also_evidence_is_certain_or_impossible():
    assert engine.posterior(RAIN, "W", {"W": "false"}) == {"true": 0, "false": 1}


def test_a_joint_table_answers_the_same_questions():
    weather, traffic = Variable("W", ("sunny", "rain")), Variable("T", ("heavy", "light"))
    table = engine.joint_table([weather, traffic], ["0.2", "0.4", "0.3", "0.1"])
    assert engine.probability(table, {"T": "heavy"}) == Rational(1, 2)
    assert engine.posterior(table, "W", {"T": "heavy"})["rain"] == Rational(3, 5)


@given(queries(least_weight=0))
def test_elimination_in_every_order_equals_enumeration_and_brute_force(query):
    network, target, evidence = query
    chance = brute_force(network, evidence)
    assume(chance)
    states = network.variables[target].states
    expected = tuple(brute_force(network, {**evidence, target: s}) / chance for s in states)
    assert engine.enumerate_posterior(network, target, evidence).posterior.values() == expected
    assert engine.eliminate(network, [target], evidence).posterior.values() == expected
    hidden = [name for name in network.variables if name != target and name not in evidence]
    for order in permutations(hidden):
        assert engine.eliminate(network, [target], evidence, order).posterior.values() == expected
    assert tuple(engine.posterior(network, target, evidence).values()) == expected
    assert tuple(engine.posterior(network.joint(), target, evidence).values()) == expected


@given(queries(most=7))
def test_posteriors_agree_with_pgmpy(query):
    network, target, evidence = query
    states = {name: variable.states for name, variable in network.variables.items()}
    peer = in_pgmpy(states, network.graph.parents, network.tables)
    theirs = peer.query([target], evidence, show_progress=False).values
    ours = engine.posterior(network, target, evidence).values()
    assert [float(each) for each in ours] == pytest.approx(list(theirs))


@given(queries(most=6))
def test_an_orders_cost_is_that_of_really_eliminating(query):
    network, target, evidence = query
    hidden = [name for name in network.variables if name != target and name not in evidence][:4]
    kept = [name for name in network.variables if name not in hidden and name not in evidence]
    sizes = {name: len(variable.states) for name, variable in network.variables.items()}
    work = {}
    for order in permutations(hidden):
        steps = engine.eliminate(network, kept, evidence, order).steps
        scopes = [{*step.result.scope, step.variable} for step in steps]
        assert [set(each.scope) for each in joins(network.graph, evidence, order)] == scopes
        work[order] = sum(step.result.numerators.size * sizes[step.variable] for step in steps)
    best = {order for order, cost in work.items() if cost == min(work.values())}
    assert set(best_orders(network.graph, evidence, hidden, sizes)) == best


@given(queries())
def test_free_parameters_are_the_entries_less_one_a_row(query):
    network = query[0]
    rows = [row for table in network.tables.values() for row in table]
    assert network.free_parameters() == sum(map(len, rows)) - len(rows)
    assert network.joint_parameters() == len(network.joint().values()) - 1


@pytest.mark.parametrize("method", [engine.posterior, engine.enumerate_posterior])
def test_impossible_evidence_is_named(method):
    tables = {"R": [[1, 0]], "W": [[1, 0], ["0.5", "0.5"]]}
    certain = Network([Variable("R"), Variable("W")], {"W": ["R"]}, tables)
    with pytest.raises(engine.ImpossibleEvidence):
        method(certain, "R", {"W": "false"})


def test_a_cycle_is_named():
    with pytest.raises(engine.CyclicGraph, match=r"A → B → A|B → A → B"):
        engine.Graph({"A": ["B"], "B": ["A"]})


@pytest.mark.parametrize(
    ("rows", "cause"),
    [([["0.5", "0.4"]], "sums to 9/10"), ([[2, -1]], "negative"), ([[1]], "1 rows of 2")],
)
def test_a_bad_table_is_named(rows, cause):
    with pytest.raises(engine.NotADistribution, match=cause):
        Network([Variable("A")], {}, {"A": rows})


def test_floats_are_refused():
    with pytest.raises(TypeError, match="float"):
        Network([Variable("A")], {}, {"A": [[0.5, 0.5]]})
    assert Network([Variable("A")], {}, {"A": [[Rational(1, 3), "2/3"]]}).tables["A"][0][
        0
    ] == Fraction(1, 3)


@pytest.mark.parametrize("evidence", [{"X": "true"}, {"W": "damp"}])
def test_unknown_names_are_named(evidence):
    with pytest.raises(engine.UnknownName, match=r"'X'|'damp'"):
        engine.posterior(RAIN, "R", evidence)


def test_an_order_must_cover_the_hidden_variables():
    with pytest.raises(engine.UnknownName, match="each hidden variable once: R"):
        engine.eliminate(RAIN, ["W"], {}, [])
