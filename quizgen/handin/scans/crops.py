"""Finds each box on an aligned page, and says whether there is writing in a place."""

from collections.abc import Sequence

import cv2
import numpy as np

from quizgen.handin.scans.alignment import Aligned
from quizgen.handin.scans.cells import SCALE, Grey
from quizgen.model.page_layout import Area, Point, Rect

_FAINTEST = 34
"""Of 255. Light pencil is darker than this, and print on the other side of the paper is paler."""
_LARGEST_DUST = 3.2
"""In points."""
_LIKE_A_FRAME = 0.3


def bounds(rects: Sequence[Rect], margin: float = 0) -> Rect:
    lefts, tops, rights, bottoms = zip(*rects, strict=True)
    return min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin


def cells_of(area: Area) -> list[Rect]:
    left, top, right, bottom = area.rect
    width = (right - left) / (count := area.cells or 1)
    return [(left + n * width, top, left + (n + 1) * width, bottom) for n in range(count)]


def crop(ink: Grey, rect: Rect) -> Grey:
    left, top, right, bottom = (max(round(each * SCALE), 0) for each in rect)
    return ink[top:bottom, left:right]


def moved(rects: Sequence[Rect], by: Point) -> list[Rect]:
    x, y = by
    return [(left + x, top + y, right + x, bottom + y) for left, top, right, bottom in rects]


def displacement(page: Aligned, rects: Sequence[Rect], about: Point | None = None) -> Point | None:
    """How far these frames are out of place, for paper stretches and curls. None if in doubt.

    `about` is the displacement of a neighbour, if that is known.
    """
    about = about or ((0, 0) if page.is_flat else None)
    rects = moved(rects, about or (0, 0))
    whole, reach = bounds(rects, 2), 2 if about else 8
    frames = np.zeros_like(crop(page.ink, whole))
    for rect in rects:
        corners = np.round(np.array(rect) * SCALE) - np.round(np.array(whole[:2] * 2) * SCALE)
        start, end = corners.astype(int).reshape(2, 2).tolist()
        cv2.rectangle(frames, start, end, 255)
    around = np.minimum(crop(page.ink, bounds([whole], reach)), 70)
    likeness = cv2.matchTemplate(
        around, cv2.GaussianBlur(frames, (0, 0), 0.8), cv2.TM_CCOEFF_NORMED
    )
    _, best, _, at = cv2.minMaxLoc(likeness)
    if best < _LIKE_A_FRAME:  # a scan in black and white may lose a grey frame
        return about
    x, y = (each / SCALE - reach + start for each, start in zip(at, about or (0, 0), strict=True))
    return x, y


def _blots(piece: Grey) -> Grey:
    """A row for each patch of ink: its left, top, width, height and area, in pixels."""
    if not piece.size or piece.max() <= _FAINTEST:
        return np.zeros((0, 5))
    inked = (cv2.blur(piece, (2, 2)) > _FAINTEST).astype(np.uint8)
    joined = cv2.morphologyEx(inked, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    return cv2.connectedComponentsWithStats(joined)[2][1:]


def has_writing(piece: Grey, ruled: bool = False) -> bool:
    """Dust does not count. Nor, with `ruled`, do long level lines."""
    if ruled and piece.size:
        pale = (cv2.dilate(piece, np.ones((3, 3), np.uint8)) > _FAINTEST // 2).astype(np.uint8)
        lines = cv2.morphologyEx(pale, cv2.MORPH_OPEN, np.ones((1, round(36 * SCALE)), np.uint8))
        piece = piece * (1 - lines)
    blots = _blots(piece)
    return bool((blots[:, 3 if ruled else slice(2, 4)] >= _LARGEST_DUST * SCALE).any())


def writing_in(piece: Grey) -> Rect | None:
    """The bounds of all that is larger than dust, in points."""
    blots = _blots(piece) / SCALE
    found = [(x, y, x + w, y + h) for x, y, w, h, _ in blots.tolist() if max(w, h) >= _LARGEST_DUST]
    return bounds(found) if found else None


def has_stroke_on_border(ink: Grey, cells: Sequence[Rect]) -> bool:
    """A lone 1 may lie along the border of a cell, which is then darker than the others."""
    xs = (cells[0][0], *(cell[2] for cell in cells))
    depths = [crop(ink, (x - 2.5, cells[0][1] + 3, x + 2.5, cells[0][3] - 3)).mean() for x in xs]
    return bool(max(depths) > 1.6 * np.median(depths) + 8)


def has_writing_beside(
    ink: Grey, rects: Sequence[Rect], frames: Sequence[Rect], line: float
) -> bool:
    """Whether anything level with these boxes is taller than a `line` of print, in points.

    That is how an answer beside its box looks, or a ring round an option. `frames` are all
    the boxes of the page.
    """
    _, top, _, bottom = bounds(rects, 7)
    band = crop(ink, (0, top, ink.shape[1], bottom)).copy()
    for left, upper, right, lower in frames:
        crop(band, bounds([(left, upper - top, right, lower - top)], 1.6))[:] = 0
    edge = round(20 * SCALE)
    return bool((_blots(band[:, edge:-edge])[:, 3] > line * SCALE).any())
