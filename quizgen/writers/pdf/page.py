"""What a page holds, for either engine to set. Lengths are in points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil
from typing import Literal

from quizgen.model.blocks import Picture, Text
from quizgen.model.expressions import Notation
from quizgen.model.nodes import unchanging
from quizgen.model.page_layout import AreaKind
from quizgen.writers.house import Cover
from quizgen.writers.maths import Row
from quizgen.writers.pdf.grids import Shelf
from quizgen.writers.short_key import KeyRow

SIZE, LINE = 11, 14
"""The size of the text, and the height of its lines."""
PART = 24
"""How far the text of a part stands in."""
BULLET = "•"
LINK = "quizgen:"
"""Starts the address of a link that only marks a spot."""
_FOR_MARKS, _SHORTEST_PAGE = 30, 792


@unchanging
class Frame:
    """The room that a page has for text, without the margin for marks."""

    notation: Notation
    width: int
    height: int
    """No more than this is held together, so that it fits a page of either size."""
    compact: bool

    @staticmethod
    def of(cover: Cover, notation: Notation) -> Frame:
        margins = cover.margins
        height = int(_SHORTEST_PAGE / margins.magnified) - margins.top - margins.bottom - 22
        return Frame(notation, margins.line - _FOR_MARKS, height, cover.compact)


@unchanging
class Heading:
    title: Text
    marks: str
    of_section: bool = False


@unchanging
class Para:
    """The label hangs `hang` to the left of the text, and the marks stand in the margin."""

    text: Text
    label: str = ""
    hang: int = 0
    marks: str = ""


@unchanging
class Highlight:
    text: Text


@unchanging
class Notes:
    """Small grey paragraphs. If there are several, each hangs, to show where it starts."""

    lines: tuple[Text, ...]

    @property
    def hang(self) -> int:
        return 10 if self.lines[1:] else 0


@unchanging
class Display:
    left: Row
    lines: Sequence[Row]
    height: int
    small: bool

    @property
    def breakable(self) -> bool:
        return len(self.lines) > 5


@unchanging
class Spot:
    """A place that becomes a field, or that a scan is cut at. `Area` explains most of it."""

    kind: AreaKind
    part: str = ""
    field: str = ""
    about: str = ""
    """What a screen reader says of it."""
    cells: int = 0
    option: str = ""
    number: int = 0
    """Which of its box's options it is, from 1."""
    several: bool = False
    correction: bool = False

    @property
    def key(self) -> str:
        """Unique within a paper, and made of characters that neither engine needs escaped."""
        name = self.field.replace("_", ".") or f"working.{self.part}"
        return f"{name}.{self.number}.{self.correction:d}"


@unchanging
class Room:
    """Space to work in. A large one also takes up what its page has to spare."""

    height: int
    spot: Spot | None = None

    @property
    def grows(self) -> bool:
        return self.height >= 40


@unchanging
class Cell:
    text: Text
    width: float
    kind: Literal["left", "right", "note"]


@unchanging
class Blank:
    """A line to write on, or a box, which may be divided into cells."""

    width: float
    spot: Spot | None
    shape: Literal["line", "box"] = "line"
    height: int = LINE
    cells: int = 0
    written: str = ""
    """In an example, a character for each cell."""

    @property
    def depth(self) -> float:
        """How far a box hangs below the line, so that a label stands by its middle."""
        return self.height / 2 - 3.5

    @property
    def grey(self) -> float:
        """A correction's box is the paler."""
        return 0.7 if self.spot and self.spot.correction else 0.4


@unchanging
class Strip:
    """One line of boxes: labels with their blanks, or short options."""

    cells: tuple[Cell | Blank, ...]


@unchanging
class KeyLine:
    """A row of the one-page key, in type of this size."""

    row: KeyRow
    size: int
    widths: tuple[int, int]


Item = KeyLine | Heading | Para | Highlight | Notes | Display | Shelf | Picture | Room | Strip


@unchanging
class Placed:
    """`gap` lies above the item. With `keep`, the item stays on the page of the next."""

    item: Item
    indent: int = 0
    gap: int = 6
    keep: bool = False
    working: bool = False
    """Working is set in a colour of its own, to tell it from the question."""

    def held(self, keep: bool = True) -> Placed:
        """The same, kept on the page of the next item or not."""
        return Placed(self.item, self.indent, self.gap, keep, self.working)

    @property
    def height(self) -> float:
        """An estimate, with the gap."""
        return self.gap + _item_height(self.item)


@unchanging
class Document:
    cover: Cover
    instructions: list[Placed]
    body: list[Placed]
    notation: Notation

    def spots(self) -> Iterator[Spot]:
        for placed in (*self.instructions, *self.body):
            for each in placed.item.cells if isinstance(placed.item, Strip) else [placed.item]:
                if isinstance(each, Blank | Room) and each.spot:
                    yield each.spot


def _item_height(item: Item) -> float:
    match item:
        case Para():
            letters = sum([len(each) if type(each) is str else 12 for each in item.text])
            return LINE * ceil(letters / 82)
        case Display() | Room() | Shelf() | Picture():
            return item.height
        case Notes():
            return 1.5 * LINE * len(item.lines)
        case Strip() if boxes := [c for c in item.cells if type(c) is Blank and c.shape == "box"]:
            return max(each.height for each in boxes) + 4
        case _:
            return 2 * LINE
