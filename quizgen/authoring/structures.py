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
from quizgen.engine.factor import Variable, over_one_denominator
from quizgen.engine.graph import Graph
from quizgen.engine.network import Network
from quizgen.model.answers import BOOLEAN
from quizgen.model.scenario import Scenario, Span, StoryVariable

Row = tuple[Fraction, ...]


class Structure:
    """A graph whose variables have states, ranges and perhaps words."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.variables = {variable.name: variable for variable in scenario.variables}
        self.graph = Graph({variable.name: variable.parents for variable in scenario.variables})
        self.domains = [Variable(variable.name, variable.states) for variable in scenario.variables]
        self.all_boolean = all(variable.states == BOOLEAN for variable in scenario.variables)
        self._pinned = {variable.name for variable in scenario.variables if variable.is_pinned}

    def is_boolean(self, name: str) -> bool:
        return self.variables[name].states == BOOLEAN

    def size(self, name: str) -> int:
        return len(self.variables[name].states)

    def entries(self, names: Iterable[str]) -> int:
        """How many entries a table over these variables has."""
        return prod(map(self.size, names))

    def numbered(self, stream: Stream, variety: int = 2) -> Network:
        """A network with numbers from the ranges. More `variety` asks for finer numbers."""
        tables = {
            name: self._table(stream, variable, variety)
            for name, variable in self.variables.items()
        }
        return Network(self.domains, self.graph, tables)

    def _table(self, stream: Stream, variable: StoryVariable, variety: int) -> list[Row]:
        if variable.name in self._pinned:
            # A large table repeats a few rows, which the readers share.
            distinct = {id(spans): spans for spans in variable.rows}
            completed = {key: _completed(spans) for key, spans in distinct.items()}
            return [completed[id(spans)] for spans in variable.rows]
        height = self.entries(variable.parents)

        def attempt() -> list[Row]:
            if variable.rows:
                rows = [row_within(stream, spans, variety) for spans in variable.rows]
            else:
                rows = [distribution(stream, len(variable.states)) for _ in range(height)]
            require(
                self._each_parent_matters(variable, rows),
                f"the table of {variable.name} does not depend on each of its parents",
            )
            return rows

        return redraw(stream, attempt, 30) if variable.parents else attempt()

    def _each_parent_matters(self, variable: StoryVariable, rows: list[Row]) -> bool:
        stride = len(rows)
        for parent in variable.parents:
            block, stride = stride, stride // self.size(parent)
            if all(row == rows[i - stride] for i, row in enumerate(rows) if i % block >= stride):
                return False
        return True

    def part(self, names: Iterable[str]) -> "Structure":
        """Some of the variables. A parent that is left out is held at its most usual state."""
        kept = self.graph.in_order(names)
        usual = _usual_states(self.scenario)
        variables = []
        for variable in map(self.variables.__getitem__, kept):
            combos = product(*[range(self.size(parent)) for parent in variable.parents])
            rows = tuple(
                row
                for row, combo in zip(variable.rows, combos, strict=False)
                if all(
                    p in kept or i == usual[p] for p, i in zip(variable.parents, combo, strict=True)
                )
            )
            parents = tuple(parent for parent in variable.parents if parent in kept)
            variables.append(replace(variable, parents=parents, rows=rows))
        return Structure(replace(self.scenario, variables=tuple(variables)))


def _completed(spans: tuple[Span, ...]) -> Row:
    """A row of exact numbers, with the entry of its last state."""
    first = [low for low, _ in spans]
    counts, common = over_one_denominator(first)
    return (*first, Fraction(common - sum(counts), common))


@lru_cache(maxsize=256)
def whole(scenario: Scenario) -> Structure:
    return Structure(scenario)


def exact_network(scenario: Scenario) -> Network:
    """The network of a scenario whose numbers are all pinned."""
    return whole(scenario).numbered(Stream())


def abstract(graph: Graph, sizes: Mapping[str, int] | None = None) -> Structure:
    """A graph with no story. Its variables are Boolean unless `sizes` says otherwise."""

    def states(name: str) -> tuple[str, ...]:
        size = (sizes or {}).get(name, 2)
        return BOOLEAN if size == 2 else tuple(str(each + 1) for each in range(size))

    variables = [
        StoryVariable(name=n, states=states(n), parents=graph.parents[n]) for n in graph.order
    ]
    return Structure(Scenario(id="", variables=tuple(variables)))


@lru_cache(maxsize=1024)
def connected_parts(scenario: Scenario, size: int) -> tuple[Structure, ...]:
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
    variables = {variable.name: variable for variable in scenario.variables}
    usual: dict[str, int] = {}
    for variable in scenario.variables:
        index = 0
        for parent in variable.parents:
            index = index * len(variables[parent].states) + usual[parent]
        spans: tuple[Span, ...] = variable.rows[index] if variable.rows else ()
        doubled = [low + high for low, high in spans]
        doubled.append(2 - sum(doubled, Fraction(0)))
        usual[variable.name] = doubled.index(max(doubled))
    return usual
