"""Says what is in each cell of a comb, and in a tick box.

The networks are made by `training/train.py`, from shapes drawn there and from two sets of digits:
MNIST (Yann LeCun, Corinna Cortes and Christopher Burges; CC BY-SA 3.0), and Pen-Based Recognition
of Handwritten Digits (Ethem Alpaydin and Fevzi Alimoglu; UCI repository, CC BY 4.0).
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from quizgen.model.page_layout import Rect

Grey = np.ndarray[Any, Any]
"""A picture as rows of bytes. In one of ink, clean paper is 0."""

EMPTY, CHOSEN, OTHER = " ", "x", "?"
"""`OTHER` is anything crossed out, filled in, crowded or unknown."""
SIGNS = f"0123456789./-:%{EMPTY}{OTHER}"
MARKS = EMPTY + CHOSEN + OTHER

SCALE = 2.5
"""Pixels to a point, which is 180 to an inch."""
CELL, TICK = (18, 26), 13
"""The sizes in points that the networks know. Any other is scaled to these."""
_CELL_PIXELS, _TICK_PIXELS = (24, 40), (48, 48)


def comb_picture(ink: Grey, cells: Sequence[Rect]) -> Grey:
    """The whole comb and a margin, because a sign strays into its neighbours' cells."""
    left, top, second, bottom = cells[0]
    across, down = (second - left) / 2, (bottom - top) / 13
    around = left - across, top - down, cells[-1][2] + across, bottom + down
    return _picture(ink, around, (_CELL_PIXELS[0] * (len(cells) + 1), _CELL_PIXELS[1]))


def tick_picture(ink: Grey, box: Rect) -> Grey:
    """Twice the box's size, because a stroke that cancels a cross runs past it."""
    left, top, right, bottom = box
    across, down = (right - left) / 2, (bottom - top) / 2
    return _picture(ink, (left - across, top - down, right + across, bottom + down), _TICK_PIXELS)


def _picture(ink: Grey, rect: Rect, size: tuple[int, int]) -> Grey:
    """`rect` is in points, `ink` is at `SCALE`, and `size` is in pixels."""
    left, top, right, bottom = (each * SCALE for each in rect)
    wide, high = 2 * size[0], 2 * size[1]
    placing = np.array([[(right - left) / wide, 0, left], [0, (bottom - top) / high, top]])
    piece = cv2.warpAffine(
        ink, placing, (wide, high), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    )
    return cv2.resize(piece, size, interpolation=cv2.INTER_AREA)


def chances_of_signs(ink: Grey, cells: Sequence[Rect]) -> Grey:
    """A row for each cell, with the chance of each of `SIGNS`."""
    return _chances("combs", comb_picture(ink, cells))


def chances_of_marks(ink: Grey, boxes: Sequence[Rect]) -> Grey:
    """A row for each tick box, with the chance of each of `MARKS`."""
    return np.vstack([_chances("ticks", tick_picture(ink, box)) for box in boxes])


def _chances(name: str, picture: Grey) -> Grey:
    network = _network(name)
    network.setInput(picture[None, None].astype(np.float32) / 255)
    return np.array(network.forward()[0, :, 0].T)


@cache
def _network(name: str) -> cv2.dnn.Net:
    stored = Path(__file__).with_name(f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(stored, np.uint8))
