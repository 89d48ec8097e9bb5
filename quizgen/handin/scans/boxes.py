"""Reads the boxes of an aligned page. It is told no key, so it cannot lean towards one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from quizgen.handin.scans.alignment import Aligned
from quizgen.handin.scans.cells import (
    CHOSEN,
    EMPTY,
    MARKS,
    SIGNS,
    chances_of_marks,
    chances_of_signs,
)
from quizgen.handin.scans.crops import (
    bounds,
    cells_of,
    crop,
    displacement,
    has_stroke_on_border,
    has_writing,
    has_writing_beside,
    moved,
)
from quizgen.handin.scans.findings import BoxReading
from quizgen.handin.scans.numerals import likeliest
from quizgen.model.page_layout import Area, PageLayout, Point, Rect

SURE_OF_NUMBER, SURE_OF_TICK, SURE_OF_NOTHING = 0.85, 0.7, 0.9
"""Chosen on the benchmark's tuning set. Lower, and too many near misses would earn marks."""
_SURE_BY_LENGTH = {1: 0.999, 2: 0.98}
"""A stroke through a short number can pass for a part of it, so it must be read more surely."""
_UNCLEAR = "The handwriting could not be read surely."
_NOTHING = BoxReading("")


def read_boxes(page: Aligned, layout: PageLayout) -> Iterator[tuple[str, BoxReading]]:
    fields: dict[str, list[Area]] = defaultdict(list)
    for area in layout.areas:
        if area.part and area.kind != "working":
            fields[area.field].append(area)
    for name, areas in fields.items():
        first, shift = _read(page, [each for each in areas if not each.correction])
        # A correction's frame is too pale to be searched for far.
        second, _ = _read(page, [each for each in areas if each.correction], shift)
        if second == _NOTHING:
            yield name, first
        elif not second.text:
            yield name, BoxReading(first.text, "There may be a correction beside the answer.")
        else:
            yield name, BoxReading(second.text, "The student has corrected this answer.")


def worked_parts(page: Aligned, layout: PageLayout, empty: set[str]) -> Iterator[str]:
    """`empty` holds the fields in which nothing is written."""
    inset = -1 if page.is_flat else -4
    for area in layout.areas:
        if area.kind == "working" and has_writing(crop(page.ink, bounds([area.rect], inset))):
            yield area.part
    framed = [each for each in layout.areas if each.kind in ("number", "text", "tick")]
    unanswered = {each.part: each for each in framed if each.field in empty}
    frames = (
        [moved([a.rect], displacement(page, [a.rect]) or (0, 0))[0] for a in framed]
        if unanswered
        else []
    )
    for part, area in unanswered.items():
        height = area.rect[3] - area.rect[1]
        line = height if area.kind == "tick" else max(height / 2, 13)
        if has_writing_beside(page.ink, [a.rect for a in framed if a.part == part], frames, line):
            yield part


def _read(
    page: Aligned, areas: Sequence[Area], about: Point | None = None
) -> tuple[BoxReading, Point | None]:
    """The reading, and the displacement at which the box was found."""
    if not areas:
        return _NOTHING, None
    if areas[0].kind == "written":
        pieces = (crop(page.ink, bounds([area.rect], -3)) for area in areas)
        is_written = any(has_writing(piece, ruled=True) for piece in pieces)
        return BoxReading(None, _UNCLEAR) if is_written else _NOTHING, None
    rects = [cell for area in areas for cell in cells_of(area)]
    if (shift := displacement(page, rects, about)) is None:
        return BoxReading(None, "The box could not be found exactly on this picture."), None
    return _framed(page, areas, moved(rects, shift)), shift


def _framed(page: Aligned, areas: Sequence[Area], rects: Sequence[Rect]) -> BoxReading:
    inked = [has_writing(crop(page.ink, bounds([rect], -1.8))) for rect in rects]
    if areas[0].kind == "tick":
        return _ticks(page, areas, rects, inked)
    if not any(inked):
        hidden = not areas[0].correction and has_stroke_on_border(page.ink, rects)
        return BoxReading(None, _UNCLEAR) if hidden else _NOTHING
    if areas[0].cells:
        return _number(page, rects, inked)
    return BoxReading(None, "Only ticks, and numbers in cells, are read by machine.")


def _number(page: Aligned, rects: Sequence[Rect], inked: Sequence[bool]) -> BoxReading:
    # A point is too small to count as ink, and a 1 may lie along a border.
    last = max(at for at, ink in enumerate(inked) if ink) + 1
    found = chances_of_signs(page.ink, rects)[: last + 1]
    text, chance = likeliest(found)
    if text is None:
        return BoxReading(None, "It may be crossed out, or is not a number with a sign to a cell.")
    # A stroke from the next cell may stray into an empty one, but no further.
    used = [False, *(found[:, SIGNS.index(EMPTY)] < 0.5), False]
    stray = any(ink and not any(used[at : at + 3]) for at, ink in enumerate(inked))
    if stray or chance < _SURE_BY_LENGTH.get(len(text), SURE_OF_NUMBER):
        return BoxReading(text, _UNCLEAR)
    if text == "7":
        return BoxReading(text, "A 7 that is crossed out looks like a 7 with a bar.")
    return BoxReading(text)


def _ticks(
    page: Aligned, areas: Sequence[Area], rects: Sequence[Rect], inked: Sequence[bool]
) -> BoxReading:
    found = chances_of_marks(page.ink, rects)
    crossed, empty = (found[:, MARKS.index(mark)] for mark in (CHOSEN, EMPTY))
    chosen = [area.option for area, chance in zip(areas, crossed, strict=True) if chance > 0.5]
    text = ", ".join(chosen)
    if chosen[1:] and not areas[0].several:
        return BoxReading(None, "More than one box is marked.")
    untouched = (crossed < 1 - SURE_OF_NOTHING) & [not ink for ink in inked]
    # A broken frame makes the network doubt an empty box, which matters only if it means no answer.
    if not (chosen or areas[0].correction):
        untouched &= empty >= SURE_OF_NOTHING
    if all((crossed >= SURE_OF_TICK) | untouched):
        return BoxReading(text)
    return BoxReading(text or None, "A box is filled in, crossed out or not clearly marked.")
