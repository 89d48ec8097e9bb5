"""Random networks for property tests, and their twins in other libraries."""

from fractions import Fraction
from itertools import product
from math import prod

from hypothesis import strategies as st

from quizgen.engine import Network, Variable


@st.composite
def networks(draw, most=5, states=3, least_weight=1):
    names = "ABCDEFGH"[: draw(st.integers(2, most))]
    variables = [Variable(n, tuple("xyzw"[: draw(st.integers(2, states))])) for n in names]
    parents, tables = {}, {}
    for index, variable in enumerate(variables):
        above = [v for v in variables[:index] if draw(st.booleans())][-3:]
        parents[variable.name] = draw(st.permutations([v.name for v in above]))
        size = len(variable.states)
        weights = st.lists(st.integers(least_weight, 9), min_size=size, max_size=size).filter(any)
        rows = [draw(weights) for _ in range(prod(len(v.states) for v in above))]
        tables[variable.name] = [[Fraction(w, sum(row)) for w in row] for row in rows]
    return Network(draw(st.permutations(variables)), parents, tables)


@st.composite
def queries(draw, **options):
    """A network, a variable of it, and evidence on some others."""
    network = draw(networks(**options))
    target, *others = draw(st.permutations(list(network.variables)))
    observed = others[: draw(st.integers(0, len(others)))]
    evidence = {name: draw(st.sampled_from(network.variables[name].states)) for name in observed}
    return network, target, evidence


def brute_force(network, event):
    """P(event) from the raw rows, with none of the engine's algorithms."""
    names = list(network.variables)
    total = Fraction(0)
    for states in product(*(network.variables[name].states for name in names)):
        world = dict(zip(names, states, strict=True))
        if all(world[name] == state for name, state in event.items()):
            term = Fraction(1)
            for name in names:
                parents = network.graph.parents[name]
                rows = list(product(*(network.variables[p].states for p in parents)))
                row = network.tables[name][rows.index(tuple(world[p] for p in parents))]
                term *= row[network.variables[name].states.index(world[name])]
            total += term
    return total


def in_pgmpy(states, parents, tables):
    """A pgmpy inference object, from each variable's states, parents and rows."""
    from pgmpy.factors.discrete import TabularCPD
    from pgmpy.inference import VariableElimination
    from pgmpy.models import DiscreteBayesianNetwork

    model = DiscreteBayesianNetwork([(p, name) for name in states for p in parents[name]])
    model.add_nodes_from(states)
    for name, own in states.items():
        columns = [[float(row[i]) for row in tables[name]] for i in range(len(own))]
        cards = [len(states[p]) for p in parents[name]]
        names = {each: list(states[each]) for each in (name, *parents[name])}
        model.add_cpds(
            TabularCPD(name, len(own), columns, list(parents[name]) or None, cards or None, names)
        )
    return VariableElimination(model)
