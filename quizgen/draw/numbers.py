"""Probabilities that a student can work with by hand."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise

from quizgen.draw.redraw import redraw, require
from quizgen.draw.stream import Stream

Span = tuple[Fraction, Fraction]
GRIDS = (10, 20, 100, 1000, 10_000, 100_000)


@lru_cache(maxsize=4096)
def _points(low: tuple[int, int], high: tuple[int, int], least: int) -> tuple[Fraction, ...]:
    for grid in GRIDS:
        first, last = max(-(-low[0] * grid // low[1]), 1), min(high[0] * grid // high[1], grid - 1)
        if last - first + 1 >= (least if grid < 100 else 2):
            return tuple(Fraction(count, grid) for count in range(first, last + 1))
    return Fraction(*low), Fraction(*high)


def probability(stream: Stream, span: Span, variety: int = 2) -> Fraction:
    """A number in the span: a tenth if it holds `variety` of them, or else from a finer grid."""
    low, high = span[0].as_integer_ratio(), span[1].as_integer_ratio()
    return span[0] if low == high else stream.choice(_points(low, high, variety))


def row_within(stream: Stream, spans: Sequence[Span], variety: int = 2) -> tuple[Fraction, ...]:
    """A distribution with an entry from each span, and then one more that takes the rest."""

    def attempt() -> tuple[Fraction, ...]:
        first = [probability(stream, span, variety) for span in spans]
        rest = Fraction(1)
        for value in first:
            rest -= value
        if rest.numerator <= 0:
            pinned = all(low == high for low, high in spans)
            require(pinned and not rest, "a row's ranges leave nothing for its last state")
        return (*first, rest)

    return attempt() if len(spans) == 1 else redraw(stream, attempt, 50)


def distribution(stream: Stream, size: int, grid: int = 10) -> tuple[Fraction, ...]:
    """Positive multiples of 1/grid that sum to 1; the grid is refined if it has too few."""
    while grid < 2 * size:
        grid *= 10
    cuts = [0, *sorted(stream.sample(range(1, grid), size - 1)), grid]
    return tuple(Fraction(end - start, grid) for start, end in pairwise(cuts))


def uniform(stream: Stream) -> Fraction:
    """A two-digit number for a sampler. It is no multiple of 0.05, where most intervals end."""
    return Fraction(5 * stream.below(20) + stream.between(1, 4), 100)
