"""The eight kinds of box that every writer renders."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True, slots=True)
class Name:
    """An identifier of any length, in italics."""

    text: str


@dataclass(frozen=True, slots=True)
class Digits:
    """A number with no sign. It may end in %."""

    text: str


@dataclass(frozen=True, slots=True)
class Upright:
    text: str


@dataclass(frozen=True, slots=True)
class Sign:
    """An operator, spaced as its role says. A `gap` has no text: it parts juxtaposed factors."""

    text: str
    role: Literal["relation", "binary", "prefix", "comma", "gap"]


@dataclass(frozen=True, slots=True)
class Frac:
    top: Row
    bottom: Row


@dataclass(frozen=True, slots=True)
class Script:
    base: Row
    below: Row = ()
    above: Row = ()


@dataclass(frozen=True, slots=True)
class Big:
    """An operator over variables. What it applies to follows it in the row."""

    text: Literal["∑", "∏", "max"]
    below: Row


@dataclass(frozen=True, slots=True)
class Fence:
    open: str
    body: Row
    close: str


Box = Name | Digits | Upright | Sign | Frac | Script | Big | Fence
Row = tuple[Box, ...]

EQUALS, ABOUT, GIVEN = (Sign(text, "relation") for text in "=≈|")
PLUS, MINUS, TIMES = (Sign(text, "binary") for text in "+−×")
POSITIVE, NEGATIVE, NOT = (Sign(text, "prefix") for text in "+−¬")
COMMA, GAP = Sign(",", "comma"), Sign("", "gap")

ACCENTS = {"\N{COMBINING MACRON}": "bar", "\N{COMBINING CIRCUMFLEX ACCENT}": "hat"}
"""A name may be one letter followed by one of these."""


def is_tall(row: Row) -> bool:
    """Whether brackets round this row must stretch."""
    for box in row:
        if type(box) is Frac or type(box) is Big:
            return True
        if (type(box) is Fence and is_tall(box.body)) or (
            type(box) is Script and is_tall(box.base)
        ):
            return True
    return False


def is_compound(row: Row) -> bool:
    """Whether this row needs brackets beside a slash."""
    return any(
        type(box) in (Frac, Big) or (type(box) is Sign and box.role != "prefix") for box in row
    )
