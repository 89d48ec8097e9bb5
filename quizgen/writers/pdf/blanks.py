"""Where a student answers: options, room to work, lines, ticks and combs. Lengths are in points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil, fsum

from quizgen.model.answers import Answer, Box
from quizgen.model.blocks import Text, text
from quizgen.model.form import named_boxes
from quizgen.model.question import Part, Question, Rubric
from quizgen.writers import wording
from quizgen.writers.instructions import form_of_answer
from quizgen.writers.lines import prose, text_widths
from quizgen.writers.pdf.flow import kept
from quizgen.writers.pdf.page import (
    PART,
    SIZE,
    Blank,
    Cell,
    Frame,
    Notes,
    Para,
    Placed,
    Room,
    Spot,
    Strip,
)

Cells = list[Cell | Blank]
TICK = 13
_CELL, _CELLS, _BETWEEN = 18, 9, 12
"""The width of a comb's cell, the usual number of them, and the gap before a correction."""


def room_to_answer(
    label: str, question: Question, index: int, rubric: Rubric, frame: Frame
) -> Iterator[Placed]:
    part = question.parts[index]
    if hint := form_of_answer(question, index, rubric):
        yield Placed(Notes((hint,)), PART, 2 - frame.compact, keep=not frame.compact)
    if frame.compact:
        return
    if part.answer.by_hand:
        yield from written_space(label, part, rubric, wording.room(part), frame)
        return
    working = Spot("working", label) if rubric.hand_in == "paper" else None
    room = Placed(Room(wording.room(part), working), PART, 0, keep=True)
    indent, rows_for = (0, rows_for_ink) if working else (PART, _rows_for_typing)
    rows = rows_for(label, part, rubric, frame.width - indent, frame)
    placed = [Placed(Strip(tuple(row)), indent, gap_above(row, rubric)) for row in rows]
    if part.answer.printed_options():  # The ticks stay near their options.
        yield from (*kept(placed), room)
        return
    yield room
    # A long list may run on to the next page, but never leaves one row by itself.
    last = len(placed) - 1
    yield from (p.held(at < 4 or at == last - 1) for at, p in enumerate(placed))


def gap_above(row: Cells, rubric: Rubric) -> int:
    if rubric.hand_in != "paper":
        return 9
    return 5 if any(isinstance(each, Blank) for each in row) else 2


def option_items(answer: Answer, frame: Frame) -> list[Placed]:
    options = answer.printed_options()
    if not options:
        return []
    lines = [text(f"{option.name}.\N{EN SPACE}", option.shown) for option in options]
    each = (frame.width - PART) / len(options)
    if all(width_of(line, frame) + 10 < each for line in lines):
        return [Placed(Strip(tuple(Cell(line, each, "left") for line in lines)), PART)]
    return [
        Placed(Para(option.shown, label=f"{option.name}.", hang=20), PART + 20, 4)
        for option in options
    ]


def written_space(
    label: str, part: Part, rubric: Rubric, height: int, frame: Frame, indent: int = PART
) -> list[Placed]:
    """Ruled lines, or an empty frame for a drawing."""
    ((box, spot),) = spotted_boxes(label, part, rubric)
    width = frame.width - indent
    if box.size == "drawing":
        space = Blank(width, spot, "box", min(height, frame.height - 120))
        return [Placed(Strip((space,)), indent, 8)]
    rule = Strip((Blank(width, spot),))
    lines = [Placed(rule, indent, 10) for _ in range(max(height // 24, 1))]
    # A field cannot run over a page, so the lines stay together unless they are very many.
    held = len(lines) - 1 if height < frame.height / 2 else 2
    return kept(lines[:held]) + lines[held:]


def spotted_boxes(label: str, part: Part, rubric: Rubric) -> Iterator[tuple[Box, Spot | None]]:
    for name, box in named_boxes(label, part).items():
        if rubric.hand_in == "none":
            yield box, None
            continue
        about = wording.box_description(label, part, box, rubric)
        if box.options:
            yield box, Spot("tick", label, name, about, several=box.several)
        elif part.answer.by_hand:
            yield box, Spot("written", label, name, about)
        else:
            yield box, Spot("number" if box.size == "number" else "text", label, name, about)


def width_of(line: Text, frame: Frame) -> float:
    return text_widths(line, frame.notation)[1] * SIZE


def total_width(cells: Iterable[Cell | Blank]) -> float:
    return fsum(each.width for each in cells)


def space(width: float) -> Cell:
    return Cell((), max(width, 0), "left")


def tick_cells(box: Box, spot: Spot, frame: Frame, side: int = TICK, gap: int = 13) -> list[Cells]:
    """For each option, its box and its name."""
    groups: list[Cells] = []
    for number, option in enumerate(box.options, 1):
        name = (prose(option.name),)
        tick = Blank(side, replace(spot, option=option.name, number=number), "box", side)
        groups.append([tick, space(4), Cell(name, width_of(name, frame) + gap, "left")])
    return groups


def packed(groups: Iterable[Cells], room: float) -> list[Cells]:
    """In as few rows as will hold them."""
    rows: list[Cells] = []
    for group in groups:
        if not rows or total_width(rows[-1] + group) > room:
            rows.append([])
        rows[-1] += group
    return rows


def _ticks(label: Text, groups: list[Cells], room: float, frame: Frame) -> list[Cells]:
    """Against the right margin, with the label before the first row."""
    rows = packed(groups, room - width_of(label, frame) - 12)
    start = room - max(map(total_width, rows))
    if start < width_of(label, frame) + 6:
        return [[Cell(label, room, "left")], *rows]
    return [[Cell(() if at else label, start, "right"), *row] for at, row in enumerate(rows)]


def _rows_for_typing(
    label: str, part: Part, rubric: Rubric, room: float, frame: Frame
) -> Iterator[Cells]:
    boxes = [*spotted_boxes(label, part, rubric)]
    if boxes[1:] and not any(box.options for box, _ in boxes):
        wide = max(width_of(box.label, frame) for box, _ in boxes) + 16
        fit = max(1, min(4, int(room // (wide + 56))))
        across = ceil(len(boxes) / ceil(len(boxes) / fit))
        length = max(30, min(100, room / across - wide))
        pairs = [(Cell(box.label, wide, "right"), Blank(length, spot)) for box, spot in boxes]
        for start in range(0, len(boxes), across):
            cells = (cell for pair in pairs[start : start + across] for cell in pair)
            yield [space(room - across * (wide + length)), *cells]
        return
    for box, spot in boxes:
        if box.options and spot:
            words = wording.tick_label(box, alone=not boxes[1:])
            yield from _ticks(words, tick_cells(box, spot, frame), room, frame)
        else:
            length = _length(box, room, frame)
            yield [Cell(box.label, room - length, "right"), Blank(length, spot)]


def _length(box: Box, room: float, frame: Frame) -> float:
    usual = {"number": 130, "line": room - 50}.get(box.size, 220)
    return max(min(usual, room - width_of(box.label, frame) - 10), 40)


def comb_shape(rubric: Rubric, room: float) -> tuple[int, float, int]:
    """The cells, width and height. They follow from the rubric alone, so they hint at no answer.

    An exact fraction may be of any length, so its box has no cells.
    """
    cells = max(_CELLS, rubric.tolerance.figures + 6)
    cell = min(_CELL, (room - 50 - _BETWEEN) // (2 * cells))
    return 0 if rubric.tolerance.exact else cells, cells * cell, min(26, int(cell * 1.5))


def rows_for_ink(
    label: str, part: Part, rubric: Rubric, room: float, frame: Frame, caption: bool = True
) -> Iterator[Cells]:
    """Each number or choice has a second box beside it, for a correction."""
    cells, wide, tall = comb_shape(rubric, room)
    before = room - 2 * wide - _BETWEEN
    boxes = [*spotted_boxes(label, part, rubric)]
    for box, spot in boxes:
        assert spot
        words = wording.tick_label(box, alone=not boxes[1:]) if box.options else box.label
        if box.options:
            first, second = (tick_cells(box, s, frame) for s in (spot, _correcting(spot)))
            if fsum(map(total_width, first)) > wide:
                yield from _ticks_in_columns(words, first, second, room, frame)
                continue
            answer, again = ([cell for group in each for cell in group] for each in (first, second))
            pair = [*answer, space(wide + _BETWEEN - total_width(answer)), *again[:-1]]
            pair.append(replace(again[-1], width=again[-1].width - 13))
        elif spot.kind == "number":
            spot = replace(spot, cells=cells)
            combs = [Blank(wide, each, "box", tall, cells) for each in (spot, _correcting(spot))]
            pair = [combs[0], space(_BETWEEN), combs[1]]
        else:
            pair = [Blank(room - before, spot, "box", tall + 8 * (box.size == "line"))]
        is_long = width_of(words, frame) + 6 > before
        heading: Cells = [space(PART), Cell(words if is_long else (), room - wide - PART, "left")]
        if caption and pair[1:]:
            yield [*heading, correction_caption(wide)]
            caption = False
        elif is_long:
            yield heading
        yield [Cell(() if is_long else words, before, "right"), *pair]


def correction_caption(width: float) -> Cell:
    return Cell(("Correction, only if needed",), width, "note")


def _correcting(spot: Spot) -> Spot:
    return replace(spot, correction=True)


def _ticks_in_columns(
    label: Text, first: Sequence[Cells], second: Sequence[Cells], room: float, frame: Frame
) -> Iterator[Cells]:
    """The correction goes under the answer, where the options are too many to go beside it."""
    start = max(width_of(label, frame) + 10, 90 if room > 400 else 66)
    for words, groups in ((label, first), (("Correction:",), second)):
        rows = packed(groups, room - start)
        if start + max(map(total_width, rows)) > room:
            yield [space(PART), Cell(words, start, "left")]
            yield from ([space(PART), *row] for row in rows)
        else:
            yield from (
                [Cell(() if at else words, start, "right"), *r] for at, r in enumerate(rows)
            )
