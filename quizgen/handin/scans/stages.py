"""Takes some sides of a file through every stage. A worker process runs this."""

from collections.abc import Callable, Mapping
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
from PIL import Image

from quizgen.handin.scans.alignment import aligned, ink_of, upright
from quizgen.handin.scans.boxes import read_boxes, worked_parts
from quizgen.handin.scans.cells import SCALE, Grey
from quizgen.handin.scans.codes import Sighting, sightings
from quizgen.handin.scans.crops import has_writing
from quizgen.handin.scans.findings import Finding
from quizgen.handin.scans.jottings import jottings
from quizgen.handin.scans.sides import Unreadable, opened
from quizgen.storage.layouts import read_layout
from quizgen.storage.pictures import keep_picture

_KEPT = 2
"""Pixels to a point in a stored picture, which is 144 to an inch."""
_LONGER_SIDE = 842
"""A side that cannot be aligned is taken to be A4."""
_SMALLEST = 50
_PAPER = 14
_TO_GREY = (255 - np.clip((np.arange(256) - _PAPER) * 1.25, 0, 255)).astype(np.uint8)
"""The grain of the paper would double a picture's size, and pencil is easier to read darker."""

cv2.setNumThreads(1)  # each core has a process of its own


class Batch(NamedTuple):
    root: Path
    path: Path
    sides: tuple[int, ...]
    handouts: Mapping[str, str]
    """The PDF of each paper, by its code, as a path within `root`."""


def read_batch(batch: Batch) -> list[Finding]:
    found = []
    with opened(batch.path) as sides:
        for index in batch.sides:
            try:
                found += _read_side(batch, index, partial(sides.picture, index))
            except Unreadable as error:
                found.append(Finding(side=index, fault=str(error)))
    return found


def _read_side(batch: Batch, index: int, picture: Callable[[int], Grey]) -> list[Finding]:
    grey = picture(1)
    if min(grey.shape) < _SMALLEST:
        raise Unreadable("it is too small to be a picture of a page. Scan the page again.")
    ink = ink_of(grey)
    if not (seen := sightings(grey)):
        if _is_blank(grey, ink):
            return [Finding(side=index)]
        closer = cv2.bitwise_not(ink_of(picture(2)))
        if (zoom := closer.shape[0] / grey.shape[0]) < 1.5:
            closer, zoom = (
                cv2.resize(closer, None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC),
                2 * zoom,
            )
        seen = [each._replace(corners=each.corners / zoom) for each in sightings(closer, True)]
    # The corner of a neighbouring page may show in a photograph.
    pages = [page for each in seen if (page := _read_page(batch, index, ink, each))]
    if pages:
        return pages
    ink = upright(ink, seen[0].corners) if seen else ink
    scale = max(ink.shape) / _LONGER_SIDE
    size = max(round(ink.shape[1] / scale), 1), max(round(ink.shape[0] / scale), 1)
    code = seen[0].code if len(seen) == 1 else None
    return [Finding(side=index, picture=_keep(batch.root, ink, size), size=size, code=code)]


def _is_blank(grey: Grey, ink: Grey) -> bool:
    """The rim may show the scanner's own shadow. A picture too dark to read is not blank."""
    rim = min(ink.shape) // 30 + 1
    return bool(grey[::16, ::16].mean() > 128) and not has_writing(ink[rim:-rim, rim:-rim])


def _read_page(batch: Batch, index: int, ink: Grey, seen: Sighting) -> Finding | None:
    paper = read_layout(batch.root, seen.code.paper, seen.code.layout)
    if not paper or seen.code.page > len(paper.pages):
        return None
    layout = paper.pages[seen.code.page - 1]
    if not (page := aligned(ink, seen.corners, layout)):
        return None
    boxes = tuple(read_boxes(page, layout))
    empty = {name for name, box in boxes if box.text == ""}
    handout, jotted = batch.root / batch.handouts.get(seen.code.paper, ""), None
    if empty or not paper.has_room_for_working:
        jotted = jottings(page, layout, handout, seen.code.page)
    size = round(page.ink.shape[1] / SCALE), round(page.ink.shape[0] / SCALE)
    return Finding(
        side=index,
        picture=_keep(batch.root, page.ink, size),
        size=size,
        code=seen.code,
        is_aligned=True,
        boxes=boxes,
        worked=tuple(dict.fromkeys(worked_parts(page, layout, empty))),
        jottings=jotted,
    )


def _keep(root: Path, ink: Grey, size: tuple[int, int]) -> str:
    small = cv2.resize(ink, (size[0] * _KEPT, size[1] * _KEPT), interpolation=cv2.INTER_AREA)
    Image.fromarray(cv2.LUT(small, _TO_GREY)).save(kept := BytesIO(), "WEBP", quality=40, method=0)
    return keep_picture(root, kept.getvalue())
