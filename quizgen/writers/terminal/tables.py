"""Ruled tables. One that is too wide wraps its phrases, and then continues below."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from rich.cells import cell_len

from quizgen.model.blocks import Table
from quizgen.writers.terminal.lines import Line, Lines, Page, padded, stacked, widest, wrapped

_NUMBER = re.compile(r"([-−]?\d+)(\.\d+)?")
_COMFORTABLE = 14
"""No column is squeezed below this while the table could be split instead."""


def table(block: Table, page: Page) -> Lines:
    body = [[page.line(cell) for cell in row] for row in block.rows]
    heads = [page.line(cell, "bold") for cell in block.header]
    columns = [
        heads[at : at + 1] + _aligned([row[at] for row in body])
        for at in range(len(heads or body[0]))
    ]
    stub = block.stub if block.stub < len(columns) else 0
    least = [_least(column) for column in columns]
    groups: list[list[int]] = [[]]
    for index in range(stub, len(columns)):
        if (
            groups[-1]
            and _span([least[i] for i in (*range(stub), *groups[-1], index)]) > page.width
        ):
            groups.append([])
        groups[-1].append(index)
    pieces = [
        _ruled([columns[i] for i in (*range(stub), *group)], stub, bool(block.header), page)
        for group in groups
    ]
    room = min(page.width, max(widest(pieces[0]), 36))
    caption = wrapped(page.line(block.caption, "italic"), room) if block.caption else []
    return caption + stacked(pieces)


def _aligned(column: Sequence[Line]) -> Lines:
    """Numbers line up on their points."""
    numbers = [_NUMBER.fullmatch(cell.plain) for cell in column]
    whole = max((len(number[1]) for number in numbers if number), default=0)
    return [
        Line.assemble(" " * (whole - len(number[1])), cell) if number else cell
        for cell, number in zip(column, numbers, strict=True)
    ]


def _longest_word(column: Sequence[Line]) -> int:
    return max(cell_len(word) for cell in column for word in cell.plain.split(" "))


def _least(column: Sequence[Line]) -> int:
    return max(_longest_word(column), min(widest(column), _COMFORTABLE))


def _span(widths: Sequence[int]) -> int:
    return sum(widths) + 2 * len(widths) + 3


def _ruled(columns: Sequence[Lines], stub: int, headed: bool, page: Page) -> Lines:
    widths = [max(widest(column), 1) for column in columns]
    for floors in ([_longest_word(column) for column in columns], [1] * len(columns)):
        while _span(widths) > page.width:
            loose = [i for i, floor in enumerate(floors) if widths[i] > max(floor, 1)]
            if not loose:
                break
            widths[max(loose, key=widths.__getitem__)] -= 1
    sides = [side for side in (range(stub), range(stub, len(columns))) if side]
    bar = (page.signs("│"), "dim")

    def rule(left: str, middle: str, right: str) -> Line:
        runs = ("─" * sum(widths[i] + 2 for i in side) for side in sides)
        return Line(page.signs(left + middle.join(runs) + right), "dim")

    lines = [rule("┌", "┬", "┐")]
    for number, row in enumerate(zip(*columns, strict=True)):
        for cells in zip_longest(*map(wrapped, row, widths), fillvalue=Line()):
            line = Line.assemble(bar)
            for side in sides:
                for index in side:
                    line.append_text(Line.assemble(" ", padded(cells[index], widths[index] + 1)))
                line.append(*bar)
            lines.append(line)
        if headed and not number:
            lines.append(rule("├", "┼", "┤"))
    return [*lines, rule("└", "┴", "┘")]
