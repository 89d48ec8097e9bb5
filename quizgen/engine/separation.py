"""d-separation, path by path.

Where two arrows of a path meet, the node is a chain (→ B →), a fork (← B →) or a collider (→ B ←).
An observed chain or fork blocks the path. A collider blocks it unless the collider or one of its
descendants is observed. Two nodes are d-separated when every path between them is blocked, and
then the graph guarantees that they are independent given the observed nodes.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

from quizgen.engine.graph import Graph


@dataclass(frozen=True, slots=True)
class Junction:
    node: str
    kind: Literal["chain", "fork", "collider"]
    observed: bool
    observed_descendants: tuple[str, ...] = ()

    @property
    def blocks(self) -> bool:
        if self.kind == "collider":
            return not (self.observed or self.observed_descendants)
        return self.observed


@dataclass(frozen=True, slots=True)
class Path:
    nodes: tuple[str, ...]
    junctions: tuple[Junction, ...]

    @property
    def active(self) -> bool:
        return not any(junction.blocks for junction in self.junctions)


def routes(graph: Graph, start: str, end: str) -> Iterator[tuple[str, ...]]:
    """The nodes of each path that repeats no node, whichever way its arrows point."""
    stack: list[tuple[str, ...]] = [(start,)]
    while stack:
        route = stack.pop()
        if route[-1] == end:
            yield route
        else:
            stack += [(*route, n) for n in reversed(graph.neighbours[route[-1]]) if n not in route]


def trace(graph: Graph, route: tuple[str, ...], observed: Collection[str]) -> Path:
    junctions = []
    for before, node, after in zip(route, route[1:], route[2:], strict=False):
        arrows_in = (before in graph.parents[node]) + (after in graph.parents[node])
        if arrows_in == 2:
            below = tuple([each for each in graph.descendants(node) if each in observed])
            junctions.append(Junction(node, "collider", node in observed, below))
        else:
            junctions.append(Junction(node, "chain" if arrows_in else "fork", node in observed))
    return Path(route, tuple(junctions))


def paths(graph: Graph, start: str, end: str, observed: Collection[str] = ()) -> tuple[Path, ...]:
    """Every path, shortest first, with what happens at each of its inner nodes."""
    graph.check_names((start, end, *observed))
    return tuple(
        trace(graph, route, observed) for route in sorted(routes(graph, start, end), key=len)
    )


def d_connected(graph: Graph, start: str, observed: Collection[str] = ()) -> set[str]:
    """The nodes that an active path reaches, in linear time: paths can be exponentially many."""
    seen: set[tuple[str, bool]] = set()
    frontier = [(start, True)]
    while frontier:
        node, from_child = visit = frontier.pop()
        if visit in seen:
            continue
        seen.add(visit)
        if node not in observed:
            frontier += [(child, False) for child in graph.children[node]]
        # Going up continues through an unobserved node; going down turns back at an observed one.
        if from_child != (node in observed):
            frontier += [(parent, True) for parent in graph.parents[node]]
    return {node for node, _ in seen if node not in observed}


def d_separated(graph: Graph, start: str, end: str, observed: Collection[str] = ()) -> bool:
    graph.check_names((start, end, *observed))
    return end not in d_connected(graph, start, observed)
