"""A trellis, in which every node leads to every node of the next column.

Drawn one by one its arrows would tangle, so those between two columns share a rail.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from quizgen.model.blocks import Figure
from quizgen.writers.terminal.routing import Box, Cell


def trellis_columns(figure: Figure) -> list[list[str]]:
    """The names in each column, or nothing if the figure is not such a trellis."""
    ranks = sorted({node.rank for node in figure.nodes if node.rank is not None})
    columns = [[node.name for node in figure.nodes if node.rank == rank] for rank in ranks]
    if figure.flow != "right" or not len(ranks) < sum(map(len, columns)) == len(figure.nodes):
        return []
    full = sorted(edge for pair in pairwise(columns) for edge in product(*pair))
    return columns if full and full == sorted((a.tail, a.head) for a in figure.arrows) else []


def by_rail(tail: Box, head: Box, rail: int) -> list[Cell]:
    """The way from one outline to the other, which changes row only on the rail."""
    start, end = tail.top + 1, head.top + 1

    def cells() -> Iterator[Cell]:
        yield from ((x, start) for x in range(tail.right, rail))
        yield from ((rail, y) for y in range(start, end, 1 if start < end else -1))
        yield from ((x, end) for x in range(rail, head.left + 1))

    return list(cells())


def rail_between(tails: Sequence[Box], heads: Sequence[Box]) -> int:
    return (max(box.right for box in tails) + min(box.left for box in heads)) // 2
