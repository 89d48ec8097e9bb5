"""Networks before their numbers are drawn: whole scenarios, parts of them, and bare graphs."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from itertools import combinations, product
from math import prod

from quizgen.draw.numbers import distribution, row_within
from quizgen.draw.redraw import redraw, require
from quizgen.draw.stream import Stream
from quizgen.engine.factor import Variable
from quizgen.engine.graph import Graph
from quizgen.engine.network import Network
from quizgen.model.answers import BOOLEAN
from quizgen.model.scenario import Role, Scenario, Span

Row = tuple[Fraction, ...]


class Piece:
    """A graph whose variables have states, ranges and perhaps words."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.roles = {role.name: role for role in scenario.roles}
        self.graph = Graph({role.name: role.parents for role in scenario.roles})
        self.variables = [Variable(role.name, role.states) for role in scenario.roles]
        self.all_boolean = all(role.states == BOOLEAN for role in scenario.roles)

    def is_boolean(self, name: str) -> bool:
        return self.roles[name].states == BOOLEAN

    def size(self, name: str) -> int:
        return len(self.roles[name].states)

    def entries(self, names: Iterable[str]) -> int:
        """How many entries a table over these variables has."""
        return prod(map(self.size, names))

    def numbered(self, stream: Stream, variety: int = 2) -> Network:
        """A network with numbers from the ranges. More `variety` asks for finer numbers."""
        tables = {name: self._table(stream, role, variety) for name, role in self.roles.items()}
        return Network(self.variables, self.graph, tables)

    def _table(self, stream: Stream, role: Role, variety: int) -> list[Row]:
        height, pinned = self.entries(role.parents), role.is_pinned

        def attempt() -> list[Row]:
            if role.rows:
                rows = [row_within(stream, spans, variety) for spans in role.rows]
            else:
                rows = [distribution(stream, len(role.states)) for _ in range(height)]
            require(
                pinned or self._each_parent_matters(role, rows),
                f"the table of {role.name} does not depend on each of its parents",
            )
            return rows

        return redraw(stream, attempt, 30) if role.parents else attempt()

    def _each_parent_matters(self, role: Role, rows: list[Row]) -> bool:
        stride = len(rows)
        for parent in role.parents:
            block, stride = stride, stride // self.size(parent)
            if all(row == rows[i - stride] for i, row in enumerate(rows) if i % block >= stride):
                return False
        return True

    def part(self, names: Iterable[str]) -> "Piece":
        """Some of the variables. A parent that is left out is held at its most usual state."""
        kept = self.graph.in_order(names)
        usual = _usual_states(self.scenario)
        roles = []
        for role in map(self.roles.__getitem__, kept):
            combos = product(*[range(self.size(parent)) for parent in role.parents])
            rows = tuple(
                row
                for row, combo in zip(role.rows, combos, strict=False)
                if all(p in kept or i == usual[p] for p, i in zip(role.parents, combo, strict=True))
            )
            parents = tuple(parent for parent in role.parents if parent in kept)
            roles.append(replace(role, parents=parents, rows=rows))
        return Piece(replace(self.scenario, roles=tuple(roles)))


@lru_cache(maxsize=256)
def whole(scenario: Scenario) -> Piece:
    return Piece(scenario)


def exact_network(scenario: Scenario) -> Network:
    """The network of a scenario whose numbers are all pinned."""
    return whole(scenario).numbered(Stream())


def abstract(graph: Graph, sizes: Mapping[str, int] | None = None) -> Piece:
    """A graph with no story. Its variables are Boolean unless `sizes` says otherwise."""

    def states(name: str) -> tuple[str, ...]:
        size = (sizes or {}).get(name, 2)
        return BOOLEAN if size == 2 else tuple(str(each + 1) for each in range(size))

    roles = [Role(name=n, states=states(n), parents=graph.parents[n]) for n in graph.order]
    return Piece(Scenario(id="", roles=tuple(roles)))


@lru_cache(maxsize=1024)
def pieces(scenario: Scenario, size: int) -> tuple[Piece, ...]:
    """The connected parts of a story that still make causal sense by themselves."""
    story = whole(scenario)
    return tuple(
        story.part(names)
        for names in combinations(story.graph.nodes, size)
        if _stands_alone(story.graph, names) and story.graph.subgraph(names).is_connected()
    )


def _stands_alone(graph: Graph, kept: tuple[str, ...]) -> bool:
    """Whether nothing left out is a mediator between, or a common cause of, what is kept."""
    feeds: dict[str, set[str]] = {}
    for node in reversed(graph.order):
        if node not in kept:
            feeds[node] = {n for child in graph.children[node] for n in feeds.get(child, {child})}
            if len(feeds[node]) > 1 or (
                feeds[node] and any(p in kept for p in graph.parents[node])
            ):
                return False
    return True


@lru_cache(maxsize=256)
def _usual_states(scenario: Scenario) -> dict[str, int]:
    """Each variable's likeliest state, given its parents' likeliest."""
    roles = {role.name: role for role in scenario.roles}
    usual: dict[str, int] = {}
    for role in scenario.roles:
        index = 0
        for parent in role.parents:
            index = index * len(roles[parent].states) + usual[parent]
        spans: tuple[Span, ...] = role.rows[index] if role.rows else ()
        doubled = [low + high for low, high in spans]
        doubled.append(2 - sum(doubled, Fraction(0)))
        usual[role.name] = doubled.index(max(doubled))
    return usual
