"""What a paper gains by being handed in: whose it is, an example, and a compact sheet's boxes."""

from __future__ import annotations

from collections.abc import Iterator
from math import ceil

from quizgen.model.blocks import Text, strong, text
from quizgen.model.form import ID_FIELD, NAME_FIELD
from quizgen.model.question import Paper, Part, Rubric, label_order
from quizgen.writers import wording
from quizgen.writers.house import Cover, Margins, replaces_cover
from quizgen.writers.lines import prose
from quizgen.writers.pdf import blanks
from quizgen.writers.pdf.blanks import TICK, Cells, space, total_width, width_of
from quizgen.writers.pdf.flow import height_of, kept
from quizgen.writers.pdf.page import (
    Blank,
    Cell,
    Document,
    Frame,
    Heading,
    Notes,
    Para,
    Placed,
    Room,
    Spot,
    Strip,
)

NAME_SPOT = Spot("name", field=NAME_FIELD, about="Your name")
ID_SPOT = Spot("id", field=ID_FIELD, about="Your student ID")
_LABEL = 30
"""The room for a part's label beside its boxes on a compact sheet."""


def identity_rows(cover: Cover, frame: Frame) -> list[Placed]:
    """A paper that is set for nobody asks whose it is, if its title block does not."""
    if not cover.asks_who or (cover.has_fields and not replaces_cover(cover.templates)):
        return []
    cells: Cells = [Cell(("Student ID:",), 66, "right"), Blank(110, ID_SPOT)]
    if not cover.anonymous:
        cells[:0] = Cell(("Name:",), 36, "left"), Blank(frame.width - 212, NAME_SPOT)
    return [Placed(Strip(tuple(cells)), gap=8), Placed(Room(5), gap=0)]


def example(rubric: Rubric, frame: Frame) -> list[Placed]:
    """How to write in the boxes. Without it, people put the point between two cells."""
    if rubric.hand_in != "paper":
        return []
    numbers = (
        "Write each number inside its box."
        if rubric.tolerance.exact
        else "Write one character in each cell. A point, a minus sign or a slash takes a cell."
    )
    words = (
        f" {numbers} Choose an option with a cross. To change an answer, cross out the number or"
        " shade in the box, and use the paler boxes marked “Correction”."
    )
    samples: list[Cells] = [
        [Blank(14 * 6, None, "box", 19, 6, written), space(14)]
        for written in ("0.375", "5/12", "-2.5") * (not rubric.tolerance.exact)
    ]
    tick: Cells = [Blank(TICK, None, "box", TICK, 1, "×"), space(4), Cell(("yes",), 26, "left")]
    samples.append([*tick, Blank(TICK, None, "box", TICK), space(4), Cell(("no",), 16, "left")])
    rows = [Placed(Strip(tuple(row)), 15, 5) for row in blanks.packed(samples, frame.width - 15)]
    opening = Placed(Para(text(strong("How to fill in the boxes."), words)), gap=8)
    return kept([opening, *rows[:-1]]) + rows[-1:]


def answer_block(paper: Paper, frame: Frame) -> list[Placed]:
    """A compact sheet keeps its questions close together, so all its boxes come after them."""
    rubric = paper.rubric
    if not frame.compact or rubric.hand_in == "none":
        return []
    items = [Placed(Heading(("Your answers",), "", of_section=True), gap=14, keep=True)]
    items += kept(example(rubric, frame))
    waiting: list[Cells] = []
    captioned: set[int] = set()
    for label, part in paper.labelled_parts():
        name = text(strong(wording.part_name(label)))
        if part.answer.by_hand:
            items += _strips(blanks.packed(waiting, frame.width), rubric)
            waiting = []
            items.append(Placed(Para(name), keep=True))
            height = max(72, wording.room(part) * 2 // 3)
            items += blanks.written_space(label, part, rubric, height, frame, _LABEL)
        elif rubric.hand_in == "paper":
            room, number = frame.width - _LABEL, label_order(label)[0]
            rows = [*blanks.rows_for_ink(label, part, rubric, room, frame, number not in captioned)]
            if any(isinstance(c, Cell) and c.kind == "note" for row in rows for c in row):
                captioned.add(number)
            start = next(at for at, row in enumerate(rows) if Blank in map(type, row))
            named = ([_named(name * (at == start)), *row] for at, row in enumerate(rows))
            strips = _strips([*named], rubric)
            items += kept(strips[:-1]) + strips[-1:]
        else:
            waiting += _in_columns(name, [*_typed_groups(label, part, rubric, frame)], frame)
    items += _strips(blanks.packed(waiting, frame.width), rubric)
    # If the boxes need another page, they may as well all go there.
    return kept(items[:-1]) + items[-1:] if height_of(items) < frame.height * 0.75 else items


def _named(name: Text) -> Cell:
    return Cell(name, _LABEL, "left")


def _strips(rows: list[Cells], rubric: Rubric) -> list[Placed]:
    gap = 5 if rubric.hand_in == "typed" else 0
    return [Placed(Strip(tuple(row)), gap=gap or blanks.gap_above(row, rubric)) for row in rows]


def _typed_groups(label: str, part: Part, rubric: Rubric, frame: Frame) -> Iterator[Cells]:
    boxes = [*blanks.spotted_boxes(label, part, rubric)]
    most = frame.width - _LABEL - 10
    for box, spot in boxes:
        assert spot
        lead: Cells = [Cell(box.label, width_of(box.label, frame) * 0.92 + 8, "right")] * bool(
            boxes[1:]
        )
        if box.options:
            first, *rest = blanks.tick_cells(box, spot, frame, side=10, gap=4)
            yield from (lead + first, *rest)
        else:
            length = {"number": 48 if lead else 60, "line": 252}.get(box.size, 156)
            yield [*lead, Blank(max(min(length, most - total_width(lead)), 30), spot), space(6)]


def _in_columns(name: Text, groups: list[Cells], frame: Frame) -> Iterator[Cells]:
    """A part's boxes take a whole number of columns, so that the labels line up."""
    column = frame.width // (frame.width // 96)
    rows = blanks.packed(groups, frame.width - _LABEL)
    for at, row in enumerate(rows):
        cells = [_named(() if at else name), *row]
        whole = frame.width if rows[1:] else ceil(total_width(cells) / column) * column
        yield [*cells, space(min(whole, frame.width) - total_width(cells) - 0.01)]


def extra_sheet(rubric: Rubric) -> Document:
    """One page to photocopy. It asks for all that a person needs to attach it to a script."""
    cover = Cover(
        title=f"{prose(rubric.title)}: extra sheet",
        kind="notes",
        course=prose(rubric.course),
        page=rubric.page,
        usual_margins=Margins().for_scanning(),
    )
    frame = Frame.of(cover, rubric.notation)
    code = Blank(80, Spot("text", field="paper_code", about="The code of your paper"))
    part = Blank(frame.width - 374, Spot("text", field="parts", about="Questions and parts"))
    cells = (
        *(Cell(("Student ID:",), 62, "left"), Blank(100, ID_SPOT)),
        *(Cell(("Paper code:",), 72, "right"), code, Cell(("Question:",), 60, "right"), part),
    )
    note = (
        "Copy the paper code from the foot of your paper. Label your work with its question and"
        " part, and put each final answer in its box on the paper. Hand this sheet in with it."
    )
    front = [Placed(Strip(cells), gap=14), Placed(Notes(((note,),)), gap=8)]
    room = Room(frame.height - 150, Spot("working"))
    return Document(cover, front, [Placed(room, keep=True)], frame.notation)
