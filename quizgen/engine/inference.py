"""Exact posteriors as fast as possible, with no trace."""

from collections.abc import Sequence

from quizgen.engine.elimination import eliminate
from quizgen.engine.factor import Assignment, Factor
from quizgen.engine.network import Network


def joint_with_evidence(network: Network, query: Sequence[str], evidence: Assignment) -> Factor:
    """P(query, evidence), as a factor over the query."""
    return eliminate(network, query, evidence).unnormalised


def infer(network: Network, query: Sequence[str], evidence: Assignment) -> Factor:
    """P(query | evidence), as a factor over the query."""
    return joint_with_evidence(network, query, evidence).normalised()
