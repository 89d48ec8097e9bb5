"""From what was found on a side to a `Page`, with one reading for each part."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import ceil, floor

from quizgen.handin.scans.findings import BoxReading, Finding
from quizgen.marking import entries
from quizgen.marking.entries import Ink, Page, Space
from quizgen.model.form import named_boxes
from quizgen.model.page_layout import Area, PaperLayout, Rect
from quizgen.model.question import Paper, Part


def read_page(found: Finding, layout: PaperLayout, paper: Paper) -> Page:
    assert found.code
    page = Page(id=found.picture, size=found.size)
    number = found.code.page
    if not found.is_aligned:
        doubt = "The page's corner marks could not be found, so it has not been read."
        return unread_page(page, layout, number, doubt)
    parts, boxes = dict(paper.labelled_parts()), dict(found.boxes)
    inks, spaces = [], []
    for label, areas, elsewhere in _parts_on(layout, number):
        rooms = [each for each in areas if each.kind == "working"]
        if own := [each for each in areas if each.kind != "working"]:
            # A correction may lie overleaf, and so may the rest of a list.
            box = _joined(label, parts[label], boxes, _has_boxes(layout, label, elsewhere))
            ticked = all(each.kind == "tick" for each in own)
            inks.append(
                Ink(label, _around(own), box.text, not box.doubt, box.doubt, ticked, elsewhere)
            )
        if rooms or label in found.worked:
            spaces.append(Space(label, _around(rooms or own), label in found.worked))
    if found.jottings:
        # On a compact sheet, any part may have been worked beside its question.
        empty = [ink.part for ink in inks if ink.reading == ""]
        labels = empty if layout.has_room_for_working else [*parts]
        spaces += (Space(label, _whole_points(found.jottings), True) for label in labels)
    count = len(layout.pages)
    return Page(
        id=page.id, size=page.size, number=number, count=count, inks=(*inks,), spaces=(*spaces,)
    )


def unread_page(page: Page, layout: PaperLayout, number: int, doubt: str) -> Page:
    """It is known which page this is, but not where on the picture its boxes are."""
    whole = (0, 0, *page.size)
    inks, spaces = [], []
    for label, areas, elsewhere in _parts_on(layout, number):
        if all(each.kind == "working" for each in areas):
            spaces.append(Space(label, whole, written=True))
        else:
            inks.append(Ink(label, whole, doubt=doubt, elsewhere=elsewhere))
    count = len(layout.pages)
    return Page(
        id=page.id, size=page.size, number=number, count=count, inks=(*inks,), spaces=(*spaces,)
    )


def _parts_on(
    layout: PaperLayout, number: int
) -> Iterator[tuple[str, list[Area], tuple[int, ...]]]:
    """Each part's label, its areas on this page, and the other pages on which it has some."""
    areas: dict[str, dict[int, list[Area]]] = defaultdict(lambda: defaultdict(list))
    for at, page in enumerate(layout.pages, 1):
        for area in page.areas:
            areas[area.part][at].append(area)
    for label, by_page in areas.items():
        if label and number in by_page:
            yield label, by_page[number], tuple(at for at in by_page if at != number)


def _has_boxes(layout: PaperLayout, label: str, numbers: Sequence[int]) -> bool:
    areas = (area for number in numbers for area in layout.pages[number - 1].areas)
    return any(area.part == label and area.kind != "working" for area in areas)


def _joined(label: str, part: Part, boxes: Mapping[str, BoxReading], runs_on: bool) -> BoxReading:
    own = [boxes[name] for name in named_boxes(label, part) if name in boxes]
    doubt = next((each.doubt for each in own if each.doubt), "")
    if all(each.text == "" for each in own):
        return BoxReading("", doubt)
    if runs_on:
        return BoxReading(None, "The answer runs over more than one page.")
    if any(each.text is None for each in own):
        return BoxReading(None, doubt)
    if not all(each.text for each in own):
        doubt = doubt or "Some of its boxes are empty."
    return BoxReading(part.answer.join([each.text or "" for each in own]), doubt)


def _around(areas: Sequence[Area]) -> entries.Area:
    lefts, tops, rights, bottoms = zip(*(each.rect for each in areas), strict=True)
    # An option's name is printed after its box.
    named = 40 * any(each.kind == "tick" for each in areas)
    return _whole_points((min(lefts), min(tops), max(rights) + named, max(bottoms)))


def _whole_points(rect: Rect) -> entries.Area:
    left, top, right, bottom = rect
    return floor(left), floor(top), ceil(right), ceil(bottom)
