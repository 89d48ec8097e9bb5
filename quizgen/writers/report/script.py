"""A student's own scanned pages, with each part's marks and comment beside its boxes."""

from base64 import b64encode
from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from typing import NamedTuple

from markupsafe import Markup

from quizgen.marking.entries import Page
from quizgen.marking.ink import missing_pages, repeated_pages
from quizgen.marking.results import MarkedPart, MarkedScript, Script
from quizgen.model.blocks import Block, Picture, para, strong
from quizgen.model.errors import some
from quizgen.writers.report import wording
from quizgen.writers.spreadsheets import number_text

Pictures = Callable[[str], bytes]
"""Gives a page's WebP picture, by its id."""
_APART = 22
"""The least distance between two notes, in points."""
_PRINTED = 440, 600
"""The room for a page in a PDF."""


class Note(NamedTuple):
    label: str
    score: str
    tone: str
    comment: str
    top: int
    """In points down the page."""


class AnnotatedPage(NamedTuple):
    page: Page
    title: str
    notes: list[Note]
    picture: bytes

    @property
    def address(self) -> Markup:
        """It has nothing to escape, and is too long to search."""
        return Markup(f"data:image/webp;base64,{b64encode(self.picture).decode()}")


def annotated_pages(marked: MarkedScript, pictures: Pictures) -> Iterator[AnnotatedPage]:
    """A page that was scanned twice is shown once, unless its scans are still in dispute."""
    inked = [(part, part.ink.boxes) for part in marked.parts if part.ink]
    shown: dict[int, object] = {}
    for page in marked.script.pages:
        readings = [ink.reading for ink in page.inks if ink.sure]
        if page.number and shown.get(page.number) == readings:
            continue
        shown[page.number] = readings
        notes: list[Note] = []
        for part, boxes in inked:
            for area in (box.area for box in boxes if box.page.id == page.id and box.area):
                top = max(area[1], notes[-1].top + _APART if notes else _APART * 3)
                notes.append(_note(part, top))
        title = f"Page {page.number}" if page.number else "Extra sheet"
        yield AnnotatedPage(page, title, notes, pictures(page.id))


def _note(part: MarkedPart, top: int) -> Note:
    marks = "?" if part.waiting else number_text(part.marks)
    score = "dropped" if part.status == "dropped" else f"{marks}/{number_text(part.out_of)}"
    comment = part.judgement.comments if part.judgement else ""
    return Note(part.label, score, wording.outcome(part)[1], comment, top)


def page_notices(scripts: Sequence[Script]) -> Iterator[str]:
    """Tells the tutor of pages that are missing, and of pages that came twice."""
    for sentence, find in (
        ("These pages are missing so far", missing_pages),
        ("These pages were scanned more than once, and count once", repeated_pages),
    ):
        named = [
            f"{script.student} (page{'s' * bool(found[1:])} {', '.join(map(str, found))})"
            for script in scripts
            if (found := find(script.pages))
        ]
        if named:
            yield f"{sentence}: {some(named, 100)}."


def script_blocks(marked: MarkedScript, pictures: Pictures) -> Iterator[Block]:
    """For a PDF, in which the marks must be drawn on the pictures."""
    from PIL import Image, ImageDraw

    for page, title, notes, picture in annotated_pages(marked, pictures):
        image = Image.open(BytesIO(picture)).convert("RGB")
        scale, pen = image.width / page.size[0], ImageDraw.Draw(image)
        for note in notes:
            at = image.width - 6 * scale, note.top * scale
            pen.text(at, f"{note.label} {note.score}", "#b3261e", anchor="ra", font_size=13 * scale)
        image.save(content := BytesIO(), "JPEG", quality=60)
        fit = min(room / side for room, side in zip(_PRINTED, page.size, strict=True))
        width, height = (round(side * fit) for side in page.size)
        yield Picture(content.getvalue(), "jpeg", width, height, f"{title} of your script")
        yield from (para(strong(f"{n.label}. "), n.comment) for n in notes if n.comment)
