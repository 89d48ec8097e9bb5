import random
from fractions import Fraction
from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given

from quizgen.engine import Graph, Network, UnknownName, Variable, d_separated, paths
from quizgen.engine.factor import assignments
from tests.strategies import networks


def statements(graph):
    for start, end in combinations(graph.nodes, 2):
        others = [name for name in graph.nodes if name not in (start, end)]
        for size in range(min(len(others), 3) + 1):
            for observed in combinations(others, size):
                yield start, end, observed


def in_networkx(graph):
    twin = nx.DiGraph(graph.edges)
    twin.add_nodes_from(graph.nodes)
    return twin


@given(networks(most=6, states=2))
def test_both_methods_agree_with_networkx(network):
    graph, twin = network.graph, in_networkx(network.graph)
    for start, end, observed in statements(graph):
        expected = nx.is_d_separator(twin, start, end, set(observed))
        found = paths(graph, start, end, observed)
        assert d_separated(graph, start, end, observed) == expected
        assert (not any(path.active for path in found)) == expected
        if not observed:
            every = nx.all_simple_paths(twin.to_undirected(), start, end)
            assert sorted(path.nodes for path in found) == sorted(map(tuple, every))


@given(networks(most=5, states=2))
def test_separation_is_exact_independence_for_generic_numbers(network):
    graph, numbers = network.graph, random.Random(0)

    def row():
        chance = Fraction(numbers.randrange(1, 10**6), 10**6)
        return chance, 1 - chance

    tables = {name: [row() for _ in rows] for name, rows in network.tables.items()}
    joint = Network(map(Variable, graph.nodes), graph, tables).joint()
    for start, end, observed in statements(graph):
        table = joint.marginal(start, end, *observed)
        blocks = [table.restrict(each).values() for each in assignments(table.variables[2:])]
        independent = all(a * d == b * c for a, b, c, d in blocks)
        assert d_separated(graph, start, end, observed) == independent


@given(networks(most=8, states=2))
def test_blankets_polytrees_and_orders_agree_with_networkx(network):
    graph, twin = network.graph, in_networkx(network.graph)
    moral = nx.moral_graph(twin)
    for node in graph.nodes:
        assert set(graph.blanket(node)) == set(moral[node])
        assert set(graph.descendants(node)) == nx.descendants(twin, node)
    assert graph.is_polytree() == nx.is_forest(twin)
    assert all(graph.order.index(tail) < graph.order.index(head) for tail, head in graph.edges)


def test_a_path_says_what_blocks_or_opens_it():
    graph = Graph({"A": [], "B": [], "C": ["A", "B"], "D": ["C"]})
    (shut,), (opened,) = paths(graph, "A", "B"), paths(graph, "A", "B", ["D"])
    assert [(each.node, each.kind, each.blocks) for each in shut.junctions] == [
        ("C", "collider", True)
    ]
    assert opened.active and opened.junctions[0].observed_descendants == ("D",)


@pytest.mark.parametrize("question", [d_separated, paths])
@pytest.mark.parametrize("names", [("A", "Z", []), ("Z", "A", []), ("A", "B", ["Z"])])
def test_a_misspelt_name_is_never_taken_for_a_separate_node(question, names):
    with pytest.raises(UnknownName, match="'Z'"):
        question(Graph({"A": [], "B": ["A"]}), *names)


def test_a_repeated_parent_or_state_is_refused():
    with pytest.raises(UnknownName, match="twice"):
        Graph({"A": [], "B": [], "C": ["A", "B", "A"]})
    with pytest.raises(UnknownName, match="two states"):
        Variable("A", ("x", "x"))
