"""Where a printed paper's boxes lie, and what the code on each page says.

Lengths are PDF points, from the top left of the page.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal

Point = tuple[float, float]
Rect = tuple[float, float, float, float]
"""Left, top, right and bottom."""
AreaKind = Literal["number", "text", "tick", "written", "working", "name", "id"]

MARK_SIDE = 12
"""The side of the solid square in each corner."""
EXTRA_SHEET = "EXTRA"
"""Stands for the paper code on an extra sheet, which belongs to no paper yet."""
_MARK_INSET, _CODE_SIDE, _CODE_INSET = 30, 45, (62, 20)
_PAGE_CODE = re.compile(r"QG1:([A-Z0-9]{5,8}):([0-9A-F]{6}):([1-9][0-9]{0,3})")


@dataclass(frozen=True, slots=True)
class Area:
    """A place to write in. A border, if there is one, is centred on the edge of `rect`."""

    kind: AreaKind
    rect: Rect
    part: str = ""
    field: str = ""
    """The name of the box that it is, or that it corrects: `1a` or `1b_2`."""
    cells: int = 0
    """A comb is divided into this many equal cells."""
    option: str = ""
    """What a tick here stands for, as a student would type it."""
    several: bool = False
    """Whether more than one tick of the box may be chosen."""
    correction: bool = False


@dataclass(frozen=True, slots=True)
class PageLayout:
    size: Point
    marks: tuple[Point, ...]
    """The centres of the corner marks, clockwise from the top left."""
    code: Rect
    """The QR code, without its quiet zone."""
    areas: tuple[Area, ...] = ()

    @staticmethod
    def of(size: Point, areas: tuple[Area, ...]) -> PageLayout:
        """With the marks and the code where this release prints them."""
        (width, height), near = size, _MARK_INSET
        far, low = round(width - near, 2), round(height - near, 2)
        right, bottom = round(width - _CODE_INSET[0]), round(height - _CODE_INSET[1])
        code = right - _CODE_SIDE, bottom - _CODE_SIDE, right, bottom
        return PageLayout(size, ((near, near), (far, near), (far, low), (near, low)), code, areas)


@dataclass(frozen=True, slots=True)
class PaperLayout:
    """One edition of a paper. Another engine or large print gives the same paper another."""

    paper: str
    id: str
    pages: tuple[PageLayout, ...]

    @property
    def has_room_for_working(self) -> bool:
        return any(area.kind == "working" for page in self.pages for area in page.areas)


@dataclass(frozen=True, slots=True)
class PageCode:
    paper: str
    layout: str
    page: int
    """From 1."""

    def __str__(self) -> str:
        return f"QG1:{self.paper}:{self.layout}:{self.page}"

    @staticmethod
    def parse(text: str) -> PageCode | None:
        found = _PAGE_CODE.fullmatch(text)
        return PageCode(found[1], found[2], int(found[3])) if found else None
