"""Small cases whose answers can be worked on paper."""

from fractions import Fraction as F

import pytest

from quizgen.engine import Factor, Graph, Network, Variable, joint_table
from quizgen.engine.decisions import DecisionNetwork
from quizgen.engine.independence import is_independent
from quizgen.engine.learning import noisy_or
from quizgen.engine.orders import greedy_orders
from quizgen.engine.structure import equivalents


def test_a_greedy_order_counts_entries_and_not_variables():
    graph = Graph({"A": [], "B": [], "C": [], "Q": ["A"], "R": ["B", "C"]})
    sizes = {"A": 5, "B": 2, "C": 2, "Q": 2, "R": 2}
    assert list(greedy_orders(graph, [], ["A", "B"], sizes)) == [("B", "A")]


def test_one_cell_that_factorises_does_not_show_independence():
    pair = [Variable("X", ("a", "b", "c")), Variable("Y")]
    assert not is_independent(joint_table(pair, [".1", ".1", ".3", ".1", ".1", ".3"]), "X", "Y")
    assert is_independent(joint_table(pair, [".1", ".1", ".3", ".3", ".1", ".1"]), "X", "Y")


@pytest.mark.parametrize(
    ("edges", "count"),
    [("AB BC", 3), ("AC BC", 1), ("AB AC BC", 6), ("AC BC CD", 1), ("AB BC CD", 4)],
)
def test_the_size_of_an_equivalence_class(edges, count):
    assert len(equivalents(Graph.from_edges("ABCD", map(tuple, edges.split())))) == count


def test_a_leak_acts_as_a_cause_that_is_always_present():
    assert noisy_or([F(1, 2)], leak=F(1, 5)) == (F(3, 5), F(1, 5))


def test_the_value_of_perfect_information():
    rain = Variable("Rain")
    utility = Factor.of([Variable("Act", ("go", "stay")), rain], [-10, 20, 0, 0])
    choice = DecisionNetwork(Network([rain], {}, {"Rain": [["0.3", "0.7"]]}), utility)
    assert choice.expected_utilities({}) == (11, 0)
    assert choice.value_of_information("Rain", {}) == 3
