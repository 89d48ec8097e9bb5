"""What a page holds, for either engine to set. Lengths are in points."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Literal

from quizgen.model.blocks import Text
from quizgen.model.expressions import Notation
from quizgen.writers.house import Cover
from quizgen.writers.maths import Row
from quizgen.writers.pdf.grids import Shelf

WIDTH, SIZE, LINE = 440, 11, 14
"""The text's width, without the margin for marks; its size; and the height of its lines."""
BULLET = "•"


@dataclass(frozen=True, slots=True)
class Heading:
    title: Text
    marks: str


@dataclass(frozen=True, slots=True)
class Para:
    """The label hangs `hang` to the left of the text, and the marks stand in the margin."""

    text: Text
    label: str = ""
    hang: int = 0
    marks: str = ""


@dataclass(frozen=True, slots=True)
class Highlight:
    text: Text


@dataclass(frozen=True, slots=True)
class Notes:
    """Small grey paragraphs. If there are several, each hangs, to show where it starts."""

    lines: tuple[Text, ...]

    @property
    def hang(self) -> int:
        return 10 if self.lines[1:] else 0


@dataclass(frozen=True, slots=True)
class Display:
    left: Row
    lines: Sequence[Row]
    height: int
    small: bool

    @property
    def breakable(self) -> bool:
        return len(self.lines) > 5


@dataclass(frozen=True, slots=True)
class Room:
    """Space to work in. A large one also takes up what its page has to spare."""

    height: int

    @property
    def grows(self) -> bool:
        return self.height >= 40


@dataclass(frozen=True, slots=True)
class Cell:
    text: Text
    width: float
    kind: Literal["left", "right", "blank"]


@dataclass(frozen=True, slots=True)
class Strip:
    """One line of boxes: labels with their blanks, or short options."""

    cells: tuple[Cell, ...]


Item = Heading | Para | Highlight | Notes | Display | Shelf | Room | Strip


@dataclass(frozen=True, slots=True)
class Placed:
    """`gap` lies above the item. With `keep`, the item stays on the page of the next."""

    item: Item
    indent: int = 0
    gap: int = 6
    keep: bool = False
    working: bool = False
    """Working is set in a colour of its own, to tell it from the question."""

    @property
    def height(self) -> float:
        """An estimate, with the gap."""
        return self.gap + _item_height(self.item)


@dataclass(frozen=True, slots=True)
class Document:
    cover: Cover
    instructions: list[Placed]
    body: list[Placed]
    notation: Notation


def _item_height(item: Item) -> float:
    match item:
        case Shelf() | Room() | Display():
            return item.height
        case Notes():
            return 1.5 * LINE * len(item.lines)
        case Para():
            letters = sum(len(each) if isinstance(each, str) else 12 for each in item.text)
            return LINE * ceil(letters / 82)
        case _:
            return 2 * LINE
