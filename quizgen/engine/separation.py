"""d-separation (section 13.2.1), path by path. The book tests it on the moral graph instead.

Where two arrows of a path meet, the node is a chain (→ B →), a fork (← B →) or a collider (→ B ←).
An observed chain or fork blocks the path. A collider blocks it unless the collider or one of its
descendants is observed. Two nodes are d-separated when every path between them is blocked, and
then the graph guarantees that they are independent given the observed nodes.
"""

from collections import deque
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from quizgen.engine.graph import Graph

Route = tuple[str, ...]
"""The nodes along a path, which repeats none."""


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


@dataclass(frozen=True, slots=True)
class Passage:
    """Where a path may go: through any chain or fork but the `closed`, and the `opened` colliders.

    Paths can be exponentially many, so these searches find some without listing the rest.
    """

    graph: Graph
    closed: Collection[str]
    opened: Collection[str]

    @classmethod
    def given(cls, graph: Graph, observed: Collection[str]) -> "Passage":
        """The rule of d-separation, under which the open paths are the active ones."""
        return cls(graph, observed, set(graph.relevant(*observed)))

    def _came_down(self, route: Route) -> bool:
        return len(route) > 1 and route[-2] in self.graph.parents[route[-1]]

    def _longer(self, route: Route) -> list[Route]:
        node = route[-1]
        down = node not in self.closed
        up = node in self.opened if self._came_down(route) else down
        return [
            (*route, each)
            for each in self.graph.neighbours[node]
            if each not in route and (up if each in self.graph.parents[node] else down)
        ]

    def shortest(self, beginning: Route, end: str) -> Route | None:
        """A shortest open path to `end` that begins with the given nodes."""
        queue, seen = deque([beginning]), set()
        while queue:
            route = queue.popleft()
            if route[-1] == end:
                return route
            if (arrival := (route[-1], self._came_down(route))) not in seen:
                seen.add(arrival)
                queue += self._longer(route)
        return None

    def routes(self, start: str, end: str) -> Iterator[Route]:
        """Every open path."""
        # Each loop can double the dead ends. Where loops are few, looking ahead costs more.
        look_ahead = len(self.graph.edges) > len(self.graph.nodes) + 1
        stack: list[Route] = [(start,)]
        while stack:
            route = stack.pop()
            if route[-1] == end:
                yield route
            elif not look_ahead or self.shortest(route, end):
                stack += reversed(self._longer(route))


def routes(graph: Graph, start: str, end: str) -> Iterator[Route]:
    """The nodes of each path that repeats no node, whichever way its arrows point.

    >>> [*routes(SPRINKLER.graph, "Sprinkler", "Rain")]
    [('Sprinkler', 'Cloudy', 'Rain'), ('Sprinkler', 'Wet', 'Rain')]
    """
    return Passage(graph, (), graph.nodes).routes(start, end)


def trace(graph: Graph, route: Route, observed: Collection[str]) -> Path:
    """What happens at each inner node of one path.

    >>> (junction,) = trace(SPRINKLER.graph, ("Sprinkler", "Wet", "Rain"), []).junctions
    >>> junction.kind, junction.blocks
    ('collider', True)
    """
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
    """Every path, shortest first, with what happens at each of its inner nodes.

    >>> [path.active for path in paths(SPRINKLER.graph, "Sprinkler", "Rain")]
    [True, False]
    """
    graph.check_names((start, end, *observed))
    return tuple(
        trace(graph, route, observed) for route in sorted(routes(graph, start, end), key=len)
    )


def few_paths(
    graph: Graph, start: str, end: str, observed: Collection[str], most: int
) -> tuple[Path, ...] | None:
    """As `paths`, but None if there are more than `most`.

    >>> few_paths(SPRINKLER.graph, "Sprinkler", "Rain", [], most=1) is None
    True
    """
    found = sorted(islice(routes(graph, start, end), most + 1), key=len)
    return None if len(found) > most else tuple(trace(graph, each, observed) for each in found)


def d_connected(graph: Graph, start: str, observed: Collection[str] = ()) -> set[str]:
    """The nodes that an active path reaches, in linear time: paths can be exponentially many.

    >>> sorted(d_connected(BURGLARY.graph, "Burglary", ["Alarm"]))
    ['Burglary', 'Earthquake']
    """
    from_child: set[str] = set()
    from_parent: set[str] = set()
    rising, falling = [start], list[str]()
    while rising or falling:
        # Going up continues through an unobserved node; going down turns back at an observed one.
        if rising:
            if (node := rising.pop()) not in from_child and node not in observed:
                from_child.add(node)
                rising += graph.parents[node]
                falling += graph.children[node]
        elif (node := falling.pop()) not in from_parent:
            from_parent.add(node)
            if node in observed:
                rising += graph.parents[node]
            else:
                falling += graph.children[node]
    return from_child | from_parent.difference(observed)


def d_separated(graph: Graph, start: str, end: str, observed: Collection[str] = ()) -> bool:
    """Whether every path between the two is blocked.

    >>> d_separated(BURGLARY.graph, "Burglary", "Earthquake")
    True
    >>> d_separated(BURGLARY.graph, "Burglary", "Earthquake", ["John"])
    False
    """
    graph.check_names((start, end, *observed))
    return end not in d_connected(graph, start, observed)


def separator(graph: Graph, start: str, end: str) -> tuple[str, ...]:
    """A set that d-separates two nodes with no arrow between them, and has no node to spare.

    >>> separator(BURGLARY.graph, "Burglary", "Mary")
    ('Alarm',)
    """
    # Given its parents, a node is independent of all that come before it.
    found = graph.in_order(graph.parents[max(start, end, key=graph.order.index)])
    for node in found:
        fewer = tuple([each for each in found if each != node])
        if d_separated(graph, start, end, fewer):
            found = fewer
    return found
