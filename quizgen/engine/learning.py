"""Tables learnt from counts, and tables made by a noisy-OR."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress, product
from math import prod

from quizgen.engine.errors import ImpossibleEvidence
from quizgen.engine.factor import Factor
from quizgen.engine.graph import Graph
from quizgen.engine.network import Network


def family_counts(counts: Factor, graph: Graph, name: str) -> list[list[int]]:
    """How often each state occurs, in a row for each combination of the parents' states."""
    family = counts.marginal(*graph.parents[name], name).numerators
    rows: list[list[int]] = family.reshape(-1, family.shape[-1]).tolist()
    return rows


def learn(counts: Factor, graph: Graph, strength: int = 0) -> Network:
    """The network that Laplace smoothing gives. A strength of 0 is maximum likelihood."""
    tables = {}
    for name in graph.nodes:
        rows = [[count + strength for count in row] for row in family_counts(counts, graph, name)]
        if not all(map(any, rows)):
            raise ImpossibleEvidence(f"the counts leave a row of the table of {name} with no cases")
        tables[name] = [[Fraction(count, sum(row)) for count in row] for row in rows]
    return Network(counts.marginal(*graph.nodes).variables, graph, tables)


def noisy_or(strengths: Sequence[Fraction], leak: Fraction = Fraction(0)) -> tuple[Fraction, ...]:
    """P(effect) for each combination of the causes: true before false, the last changing fastest.

    A strength is the probability that its cause, if present, produces the effect by itself.
    """
    return tuple(
        1 - prod((1 - each for each in compress(strengths, present)), start=1 - leak)
        for present in product((True, False), repeat=len(strengths))
    )
