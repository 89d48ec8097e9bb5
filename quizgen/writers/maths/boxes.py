"""The kinds of box that every writer renders."""

from __future__ import annotations

from typing import Literal

from quizgen.model.expressions import Arrangement, Mark
from quizgen.model.nodes import interned, unchanging
from quizgen.model.signs import SPACES


@interned
class Name:
    """An identifier of any length, in italics."""

    text: str


@interned
class Digits:
    """A number with no sign. It may end in %."""

    text: str


@interned
class Upright:
    text: str


@interned
class Sign:
    """An operator, spaced as its role says. A `gap` has no text: it parts juxtaposed factors."""

    text: str
    role: Literal["relation", "binary", "prefix", "comma", "gap"]


@interned
class Space:
    ems: float

    @property
    def text(self) -> str:
        return min(SPACES, key=lambda space: abs(SPACES[space] - self.ems))


@unchanging
class Frac:
    """One that a tutor `typed` is stacked even in running text."""

    top: Row
    bottom: Row
    typed: bool = False


@interned
class Script:
    base: Row
    below: Row = ()
    above: Row = ()
    limits: bool = False


@interned
class Big:
    """An operator over variables. What it applies to follows it in the row."""

    text: str
    below: Row
    above: Row = ()


@interned
class Fence:
    """Either bracket may be empty."""

    open: str
    body: Row
    close: str


@unchanging
class Radical:
    body: Row
    index: Row = ()


@unchanging
class Accent:
    body: Row
    mark: Mark

    @property
    def is_on_letter(self) -> bool:
        first = self.body[0]
        return len(self.body) == 1 and isinstance(first, Name | Digits) and len(first.text) == 1


@unchanging
class Matrix:
    """Only a binomial brings its own brackets."""

    rows: tuple[tuple[Row, ...], ...]
    columns: str
    kind: Arrangement

    @property
    def gaps(self) -> list[int]:
        """The ems before each column. The two sides of an aligned equation touch."""
        count = len(self.columns)
        return [0, *(2 * (1 - at % 2) if self.kind == "aligned" else 1 for at in range(1, count))]


Box = (
    Name | Digits | Upright | Sign | Space | Frac | Script | Big | Fence | Radical | Accent | Matrix
)
Row = tuple[Box, ...]
_FLAT = {Name, Digits, Upright, Sign, Space}

EQUALS, ABOUT, GIVEN = (Sign(text, "relation") for text in "=≈|")
PLUS, MINUS, TIMES = (Sign(text, "binary") for text in "+−×")
POSITIVE, NEGATIVE, NOT = (Sign(text, "prefix") for text in "+−¬")
COMMA, GAP = Sign(",", "comma"), Sign("", "gap")

ACCENTS: dict[str, Mark] = {
    "\N{COMBINING MACRON}": "bar",
    "\N{COMBINING CIRCUMFLEX ACCENT}": "hat",
    "\N{COMBINING TILDE}": "tilde",
    "\N{COMBINING RIGHT ARROW ABOVE}": "vec",
    "\N{COMBINING DOT ABOVE}": "dot",
    "\N{COMBINING DIAERESIS}": "ddot",
}
"""A symbol's name may be one letter followed by one of these."""


def is_tall(row: Row) -> bool:
    """Whether brackets round this row must stretch."""
    if _FLAT.issuperset(map(type, row)):
        return False
    for box in row:
        if type(box) in (Frac, Big, Radical, Matrix):
            return True
        if type(box) is Script and (box.limits or is_tall(box.base)):
            return True
        if isinstance(box, (Fence, Accent)) and is_tall(box.body):
            return True
    return False


def is_compound(row: Row) -> bool:
    """Whether this row needs brackets beside a slash."""
    return any(
        type(box) in (Frac, Big) or (type(box) is Sign and box.role != "prefix") for box in row
    )
