"""Displayed equations: a step a line when they are long, and fractions stacked where they fit."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len

from quizgen.model.expressions import Expr
from quizgen.writers import maths
from quizgen.writers.plain import plain_row
from quizgen.writers.terminal.lines import Line, Lines, Page, glued, hanging, wrapped

_SHORT_STEP = 16


def equation(steps: Sequence[Expr], page: Page) -> Lines:
    left, *rows = maths.lower_steps(steps, page.notation)

    def width(row: maths.Row) -> int:
        return cell_len(_storeys(row, page)[1])

    whole = left + tuple(box for row in rows for box in row)
    if width(whole) <= page.width or not rows:
        return _set(whole, page)
    hang = width(left)
    inline = hang <= page.width // 3 and hang + max(map(width, rows)) <= page.width
    room = page.narrower(hang if inline else 1)
    joined: list[maths.Row] = []
    for row in rows:
        # A short result stays on the line of the sum that gives it.
        if joined and width(row) <= _SHORT_STEP and width(joined[-1] + row) <= room.width:
            joined[-1] += row
        else:
            joined.append(row)
    lines = _set(left + joined.pop(0) if inline else left, page)
    for row in joined:
        lines += hanging(" " * (page.width - room.width), _set(row, room))
    return lines


def _set(row: maths.Row, page: Page) -> Lines:
    storeys = _storeys(row, page)
    if cell_len(storeys[1]) <= page.width:
        return [Line(each.rstrip()) for each in storeys if each.strip()]
    room = page.narrower(3)
    first, *rest = wrapped(Line(glued(_flat(row, page), room.width)), room.width)
    return [first, *hanging("   ", rest)]


def _storeys(row: maths.Row, page: Page) -> list[str]:
    """What stands above the line, on it and below it."""
    storeys = ["", "", ""]
    for tall, boxes in groupby(row, _is_stacked):
        run = tuple(boxes)
        for box in run if tall else run[:1]:
            if tall and isinstance(box, maths.Frac):
                top, bottom = _flat(box.top, page), _flat(box.bottom, page)
                cells = top, page.signs("─") * max(cell_len(top), cell_len(bottom)), bottom
            else:
                cells = "", _flat(run, page), ""
            for index, cell in enumerate(cells):
                spare = cell_len(cells[1]) - cell_len(cell)
                storeys[index] += " " * (spare // 2) + cell + " " * (spare - spare // 2)
    return storeys


def _is_stacked(box: maths.Box) -> bool:
    return isinstance(box, maths.Frac) and any(
        maths.is_compound(side) or len(side) > 1 for side in (box.top, box.bottom)
    )


def _flat(row: maths.Row, page: Page) -> str:
    return page.spelt(plain_row(row, page.ascii))
