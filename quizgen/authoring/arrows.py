"""For a question of design, where every set of arrows that does the job is right."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product

from quizgen.draw.redraw import require
from quizgen.engine.errors import CyclicGraph
from quizgen.engine.graph import Graph
from quizgen.engine.structure import Edge
from quizgen.model.answers import Edges

MOST_RIGHT = 200
"""A paper stores them all, so that the marker needs no engine."""


def any_arrows(
    names: Sequence[str], valid: Iterable[Iterable[Edge]], among: Iterable[Edge] = ()
) -> Edges:
    """The answer that accepts each of these sets of arrows. The first is the model answer.

    If the question allows only some arrows, give them as `among`, for the sake of wrong options.
    """
    sets = list(dict.fromkeys(tuple(sorted(each)) for each in valid))
    require(sets, "no set of arrows does what is asked")
    require(len(sets) <= MOST_RIGHT, "almost any set of arrows would do")
    one_size = len(set(map(len, sets))) == 1
    return Edges(sets[0], tuple(names), tuple(sets[1:]), size_is_given=one_size, among=(*among,))


def any_arrow(names: Sequence[str], valid: Iterable[Edge], among: Iterable[Edge] = ()) -> Edges:
    """The same, for a question that asks for one arrow."""
    return replace(any_arrows(names, ([each] for each in valid), among), is_one=True)


def graphs_on(names: Sequence[str], arrows: int | None = None) -> Iterator[Graph]:
    """Every acyclic graph on the names, or those with so many arrows, the sparsest first.

    Four names have 543 graphs and five have 29,281, so with five say how many arrows.

    >>> len(list(graphs_on("ABC"))), len(list(graphs_on("ABC", arrows=2)))
    (25, 12)
    """
    most = len(names) * (len(names) - 1) // 2
    for count in range(most + 1) if arrows is None else (arrows,):
        yield from _graphs(tuple(names), count)


@lru_cache(maxsize=32)
def _graphs(names: tuple[str, ...], arrows: int) -> list[Graph]:
    graphs = []
    for pairs in combinations(combinations(names, 2), arrows):
        for edges in product(*(((a, b), (b, a)) for a, b in pairs)):
            with suppress(CyclicGraph):
                graphs.append(Graph.from_edges(names, edges))
    return graphs
