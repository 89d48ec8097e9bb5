"""Blocks as the items of a page, and what among them stays together. Lengths are in points."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from math import fsum

from quizgen.model.blocks import (
    Block,
    Blocks,
    Bullets,
    Code,
    Emphasis,
    Equation,
    Figure,
    Indented,
    Panel,
    Paragraph,
    Picture,
    Table,
    Text,
)
from quizgen.model.expressions import Notation, Num, Symbol
from quizgen.writers.layout import drawing
from quizgen.writers.lines import displayed, height, widest_fraction
from quizgen.writers.maths import Row, lower_steps
from quizgen.writers.pdf.grids import Shelf, shelves
from quizgen.writers.pdf.page import (
    BULLET,
    SIZE,
    Display,
    Frame,
    Heading,
    Item,
    Para,
    Placed,
    Room,
)
from quizgen.writers.plain import plain_code
from quizgen.writers.scheme import parted

WHOLE = 0.825
"""A question with a table or a figure stays on one page if it takes no more than this share."""
_BULLET, _DISPLAY, _SMALL = 15, 14, 9
_LEAST_ON_A_PAGE = 130
_CODE_LETTER = 5.3
"""The width of every character of code, in both engines."""


def items_of(blocks: Blocks, frame: Frame, indent: int = 0) -> list[Placed]:
    items: list[Placed] = []
    notation, room = frame.notation, frame.width - indent
    above = 5 if frame.compact else 9
    space = room, frame.height, notation
    for block in blocks:
        if items and _leads_to(items[-1].item, block):
            items[-1] = items[-1].held()
        match block:
            case Paragraph():
                items.append(Placed(Para(tied(block.text)), indent, 3 if frame.compact else 6))
            case Bullets() if frame.compact and _is_legend(block):
                items.append(Placed(Para(_run_on(block.items)), indent, 3))
            case Bullets():
                hang = _BULLET + 5 * block.numbered
                for number, item in enumerate(block.items, block.start):
                    label = f"{number}." if block.numbered else BULLET
                    gap = (2 if number > block.start else 4) - 2 * frame.compact
                    items.append(Placed(Para(tied(item), label, hang), indent + hang, gap))
            case Indented():
                items += items_of(block.blocks, frame, indent + _BULLET + 5)
            case Code():
                code = _code(block, room - _DISPLAY, frame.notation)
                placed = [Placed(c, indent + _DISPLAY, 0 if at else 6) for at, c in enumerate(code)]
                items += kept(placed[:-1]) + placed[-1:]
            case Picture():
                width = min(block.width, int(room))
                tall = max(1, block.height * width // block.width)
                items.append(Placed(replace(block, width=width, height=tall), indent, 9))
            case Equation():
                shown = _display(lower_steps(block.steps, notation), room - _DISPLAY)
                items.append(Placed(shown, indent + _DISPLAY))
            case Table():
                items += [Placed(s, indent, above) for s in shelves([block], None, *space)]
            case Figure():
                block = _lowest(block, room, notation) if frame.compact else block
                items += [Placed(s, indent, above) for s in shelves([], block, *space)]
            case Panel():
                arranged = shelves(block.tables, block.figure, *space)
                items += [Placed(shelf, indent, above) for shelf in arranged]
    return items


def _is_legend(block: Bullets) -> bool:
    """Whether each item only says what a variable means, as in "R: it rains"."""
    return not block.numbered and all(map(_defines, block.items))


def _defines(line: Text) -> bool:
    match line:
        case (Symbol(), str(first), *_):
            return first.startswith(":") and not str(line[-1]).endswith(".")
    return False


def _run_on(legend: Sequence[Text]) -> Text:
    """As one sentence, in which no line ends between a variable and its meaning."""
    lines = (
        (name, str(first).replace(": ", ":\N{NO-BREAK SPACE}", 1), *rest)
        for name, first, *rest in legend
    )
    return (*parted(lines, ";\N{EN SPACE}"), ".")


def _lowest(figure: Figure, room: float, notation: Notation) -> Figure:
    """A tall graph is laid on its side, if it fits the line that way."""
    turned = replace(figure, flow="right")
    upright, lying = drawing(figure, notation), drawing(turned, notation)
    return turned if lying.width <= room and lying.height < upright.height - 20 else figure


def _code(code: Code, room: float, notation: Notation) -> list[Para]:
    """A line that is too long carries on further in."""
    across, lines = int(room / _CODE_LETTER), []
    for line in (plain_code(each, notation) for each in code.lines):
        hang = " " * min(len(line) - len(line.lstrip()) + 6, across // 2)
        lines += textwrap.wrap(line, across, subsequent_indent=hang, break_on_hyphens=False) or [""]
    return [Para((Emphasis((line,), code=True),)) for line in lines]


def _display(steps: list[Row], room: float) -> Display:
    """Small type is better than a fraction written with a slash."""
    small = room / SIZE < widest_fraction(steps) + 3.5 <= room / _SMALL
    left, lines = displayed(steps, room / (_SMALL if small else SIZE))
    return Display(left, lines, sum(map(height, lines)), small)


def tied(line: Text) -> Text:
    """A symbol or a number that ends a sentence never has a line to itself."""
    match line:
        case (*start, str(words), Symbol() | Num() as last, "." | "?" as stop) if words[-1:] == " ":
            return (*start, words[:-1] + "\N{NO-BREAK SPACE}", last, stop)
    return line


def _leads_to(item: Item, block: Block) -> bool:
    """A sentence introduces what is displayed below it, and a formula its table."""
    if isinstance(item, Display):
        return isinstance(block, Table | Panel)
    match item:
        case Para(text=(Emphasis(strong=True),)):  # A heading.
            return True
    return isinstance(item, Para) and not isinstance(block, Paragraph)


def statement(blocks: Blocks, frame: Frame) -> list[Placed]:
    """Held together as far as its figure and the tables that follow, or else its first table."""
    items = items_of(blocks, frame)
    shown = {at: each.item for at, each in enumerate(items) if isinstance(each.item, Shelf)}
    last = next((at for at, shelf in shown.items() if shelf.figure), min(shown, default=0))
    while last + 1 in shown and height_of(items[: last + 2]) < WHOLE * frame.height:
        last += 1
    return kept(items[:last]) + items[last:]


def kept(items: Sequence[Placed]) -> list[Placed]:
    return [each.held() for each in items]


def loosened(items: list[Placed], frame: Frame) -> list[Placed]:
    """The plan with a break allowed wherever more is held together than a page could take."""
    held = 0.0
    for index, placed in enumerate(items):
        if not (held or placed.keep):
            continue
        size = placed.height
        before = items[index - 1]
        if (
            held + size > frame.height
            and held > frame.height / 4
            and not isinstance(before.item, Heading)
        ):
            items[index - 1], held = before.held(False), 0
        held = held + size if placed.keep else 0
    return items


def height_of(items: Sequence[Placed]) -> float:
    return fsum([each.height for each in items])


def with_firm_end(items: list[Placed]) -> list[Placed]:
    """The last page never has only a line or two. Blank room counts for nothing here."""
    start, printed = len(items), 0.0
    while start and printed < _LEAST_ON_A_PAGE:
        start -= 1
        printed += 0 if isinstance(items[start].item, Room) else items[start].height
    return items[:start] + kept(items[start:])
