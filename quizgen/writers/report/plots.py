"""The geometry of the report's plots. The template draws them as SVG."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT = 560, 220
LEFT, BOTTOM, TOP = 10, 44, 20
MOST_BARS = 16


class Bar(NamedTuple):
    label: str
    students: int
    x: float
    y: float
    width: float
    height: float


def histogram(totals: Sequence[Fraction], out_of: Fraction) -> list[Bar]:
    """Bars of whole marks. Each holds its lower end, and the last holds full marks too."""
    step = next(
        s for s in (1, 2, 4, 5, 10, 20, ceil(out_of / MOST_BARS)) if out_of <= s * MOST_BARS
    )
    bars = int(out_of) + 1 if step == 1 else ceil(out_of / step)
    counts = Counter(min(total // step, bars - 1) for total in totals)
    width = (WIDTH - 2 * LEFT) / bars
    scale = (HEIGHT - BOTTOM - TOP) / max(counts.values())
    return [
        Bar(
            str(index * step),
            counts[index],
            round(LEFT + index * width, 1),
            round(HEIGHT - BOTTOM - counts[index] * scale, 1),
            round(width, 1),
            round(counts[index] * scale, 1),
        )
        for index in range(bars)
    ]
