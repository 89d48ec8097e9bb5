"""Finds writing outside a page's boxes and room for working, such as an answer by the question."""

from pathlib import Path

import cv2
import numpy as np

from quizgen.handin.scans.alignment import Aligned
from quizgen.handin.scans.cells import SCALE
from quizgen.handin.scans.crops import bounds, crop, writing_in
from quizgen.handin.scans.sides import Unreadable, printed_page
from quizgen.model.page_layout import PageLayout, Rect

_RIM = 24
"""In points. Staples, punched holes and the scanner's shadow lie this near the edge."""
_SPILL = 8


def jottings(page: Aligned, layout: PageLayout, handout: Path, number: int) -> Rect | None:
    """Where the page has ink that the handout has not, if anywhere.

    If the handout is gone, or has since been set differently, that is everywhere.
    """
    try:
        printed = printed_page(handout, number)
    except Unreadable:
        return 0, 0, *layout.size
    # Print is thickened by as much as the page may be out of true.
    reach = 2 if page.is_flat else 6
    is_print = cv2.dilate((printed < 245).astype(np.uint8), np.ones((2 * reach + 1,) * 2, np.uint8))
    is_print = cv2.resize(is_print, page.ink.shape[::-1], interpolation=cv2.INTER_NEAREST)
    ink = page.ink * (1 - is_print)
    for area in layout.areas:
        crop(ink, bounds([area.rect], _SPILL))[:] = 0
    rim = round(_RIM * SCALE)
    ink[:rim], ink[-rim:], ink[:, :rim], ink[:, -rim:] = 0, 0, 0, 0
    return writing_in(ink)
