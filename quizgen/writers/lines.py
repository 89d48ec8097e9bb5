"""How wide mathematics and text are, and where they break.

Widths are in ems of Computer Modern, which both PDF engines set. They are estimates, good to a few
per cent, so that one plan of the page serves both. `fsum` adds them alike in every Python.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from math import fsum
from unicodedata import combining, east_asian_width

from quizgen.model.blocks import Emphasis, Table, Text
from quizgen.model.expressions import Event, Notation, Symbol, Word
from quizgen.writers import maths
from quizgen.writers.maths import (
    Accent,
    Big,
    Box,
    Digits,
    Fence,
    Frac,
    Matrix,
    Name,
    Radical,
    Row,
    Script,
    Sign,
    Space,
    slashed,
)
from quizgen.writers.plain import plain, plain_code

RUN = 13.0
"""Mathematics in running text may break once it is wider than this."""
WIDEST_RUN = 17.0
"""A bracket wider than this may break inside. It is about the width of a small phone."""

_UPRIGHT = {
    0.28: "!',.:;[]`il|‘’\N{PUNCTUATION SPACE}",
    0.34: "fj- \N{NO-BREAK SPACE}",
    0.39: 'I"()rst⟨⟩',
    0.45: "cez?",
    0.5: "$*/0123456789ago{}–\N{FIGURE SPACE}",
    0.55: "JkqvxySbdhnpu",
    0.68: "ZLFEP¬",
    0.84: "#%m",
    1.03: "MW→←—…",
}
_ITALIC = {0.35: "ijlt", 0.48: "bcdegopqrsvzI", 0.6: "afhknuxy", 0.9: "DHKNXm", 1.1: "MW"}
_WIDTHS = {letter: width for width, letters in _UPRIGHT.items() for letter in letters}
_LETTERS = {letter: width for width, letters in _ITALIC.items() for letter in letters}
_SPACE = {"relation": 0.56, "binary": 0.45, "prefix": 0.0, "comma": 0.17, "gap": 0.17}


@lru_cache(maxsize=8192)
def string_width(text: str) -> float:
    return fsum([_WIDTHS.get(each) or _other(each) for each in text])


def _other(character: str) -> float:
    if combining(character):
        return 0.0
    if east_asian_width(character) in "WF":
        return 1.0
    return 0.6 if character.islower() else 0.78


@lru_cache(maxsize=8192)
def width(row: Row) -> float:
    return fsum(map(_box_width, spaced(row)))


@lru_cache(maxsize=8192)
def _box_width(box: Box) -> float:
    if type(box) is Sign:
        return string_width(box.text) + _SPACE[box.role]
    if type(box) is Digits:
        return string_width(box.text)
    if type(box) is Fence:
        return width(box.body) + (1.5 if maths.is_tall(box.body) else 0.8)
    if type(box) is Name:
        return _LETTERS.get(box.text, 0.8) if len(box.text) == 1 else string_width(box.text) + 0.1
    if isinstance(box, Frac):
        return max(width(box.top), width(box.bottom)) + 0.3
    if isinstance(box, Script):
        return width(box.base) + 0.8 * max(width(box.below), width(box.above))
    if isinstance(box, Big):
        sign = 0.7 * len(box.text) if box.text.isalpha() else 1.4
        return sign + 0.7 * max(width(box.below), width(box.above))
    if isinstance(box, Radical | Accent):
        return width(box.body) + isinstance(box, Radical)
    if isinstance(box, Matrix):
        columns = (max(map(width, column)) for column in zip(*box.rows, strict=True))
        return fsum(columns) + sum(box.gaps) + 1.5 * (box.kind == "binomial")
    if isinstance(box, Space):
        return box.ems
    assert not isinstance(box, Fence)
    return string_width(box.text)


def height(row: Row) -> int:
    """Of a displayed row, in points."""
    if not maths.is_tall(row):
        return 18
    matrix = next(_matrices(row), None)
    return sum(max(map(height, cells)) for cells in matrix.rows) if matrix else 32


def _matrices(row: Row) -> Iterator[Matrix]:
    for box in row:
        if type(box) is Matrix:
            yield box
        elif type(box) is Fence:
            yield from _matrices(box.body)


def spaced(row: Row) -> Row:
    """The row with more room after some commas, lest 0.5,0.25 run together."""
    if maths.COMMA not in row:
        return row
    boxes = [*row[:2]]
    for box in row[2:]:
        if boxes[-1] is maths.COMMA and _needs_room(boxes, box):
            boxes.append(maths.GAP)
        boxes.append(box)
    return tuple(boxes)


def _needs_room(before: Sequence[Box], box: Box) -> bool:
    """After a comma: a number follows it, or it ends the likes of `W = sun` or `A → B`."""
    claim = len(before) > 2 and type(before[-3]) is Sign and before[-3].text in ("=", "→")
    return claim or type(box) is Digits or box is maths.NEGATIVE


@lru_cache(maxsize=8192)
def runs(row: Row) -> tuple[Row, ...]:
    """A formula in running text, in pieces between which a line may break."""
    if len(row) == 1 and type(row[0]) in (Digits, Name):
        return (row,)
    pieces = wrapped(slashed(row), RUN, WIDEST_RUN)
    for at, after in enumerate(pieces[1:]):
        if pieces[at][-1] is maths.COMMA and _needs_room(pieces[at], after[0]):
            pieces[at] += (maths.GAP,)
    return tuple(pieces)


_BREAKS = (
    lambda sign: sign.role == "comma",
    lambda sign: sign.role == "relation",
    lambda sign: sign.role == "binary" and sign.text != "×",
    lambda sign: sign.role in ("binary", "gap"),
    lambda sign: sign is maths.SLASH,
)


def wrapped(row: Row, room: float, widest: float | None = None) -> list[Row]:
    """The row in lines no wider than `room`, broken at its loosest signs.

    A bracket or a fraction is opened only if it alone is wider than `widest`.
    """
    return _wrapped(row, width(row), room, widest or room, 0)


def _wrapped(row: Row, size: float, room: float, widest: float, level: int) -> list[Row]:
    """`size` is the row's width, and `level` says which of the breaks to try."""
    if size <= (room if level < len(_BREAKS) else widest):
        return [row]
    if level == len(_BREAKS):
        return _opened(row, room, widest)
    segments: list[list[Box]] = [[]]
    for box in row:
        breaks = type(box) is Sign and _BREAKS[level](box)
        # A \quad parts whole statements, as a comma does.
        breaks |= not level and type(box) is Space and box.ems >= 1
        # A lone α is not left behind on a line of its own.
        if breaks and level and width(tuple(segments[-1])) > (2.5 if level > 1 else 0):
            segments.append([])
        segments[-1].append(box)
        if breaks and not level:
            segments.append([])
    lines: list[Row] = []
    free = 0.0
    for segment in map(tuple, filter(None, segments)):
        own = size if len(segment) == len(row) else width(segment)
        if own <= free:
            lines[-1] += segment
            free -= own
        else:
            lines += _wrapped(segment, own, room, widest, level + 1)
            free = room - own
    return lines


def _opened(row: Row, room: float, widest: float) -> list[Row]:
    at = max(range(len(row)), key=lambda index: _box_width(row[index]))
    before, box, after = row[:at], row[at], row[at + 1 :]
    if type(box) is Matrix and box.kind == "aligned":
        return wrapped((*before, *maths.unstacked(box), *after), room, widest)
    if _is_stacked(box) and (flat := slashed(row, typed=True)) != row:
        return wrapped(flat, room, widest)
    if type(box) is not Fence:
        return [row]
    beside = width(before + after) + 1
    lines = wrapped(box.body, max(room - beside, 1), max(widest - beside, 1))
    lines[0] = (*before, *[Sign(box.open, "prefix")] * bool(box.open), *lines[0])
    lines[-1] = (*lines[-1], *[Sign(box.close, "prefix")] * bool(box.close), *after)
    return lines


def _is_stacked(box: Box) -> bool:
    return type(box) in (Frac, Radical, Matrix) or (type(box) is Fence and any(_matrices(box.body)))


def widest_fraction(rows: Iterable[Row]) -> float:
    """The width of the widest fraction, root or matrix, none of which a line can break in."""
    tall = filter(maths.is_tall, rows)
    return max([_box_width(box) for row in tall for box in row if _is_stacked(box)], default=0)


def displayed(steps: Sequence[Row], room: float) -> tuple[Row, list[Row]]:
    """An equation as a left side, and the lines that stand one under another to its right."""
    left, *rows = steps
    sizes = [width(row) for row in rows]
    hang = width(left)
    if hang + fsum(sizes) <= room:
        return (), [left + tuple(box for row in rows for box in row)]
    lines: list[Row] = []
    if not rows or hang > room / 2 or (hang > room / 5 and hang + max(sizes) > room):
        lines, left, hang = wrapped(left, room - 2), (), 2
    free = 0.0
    for at, (row, size) in enumerate(zip(rows, sizes, strict=True)):
        # Short results stay on the line of the sum that gives them, all of them or none.
        short = [*takewhile(lambda each: each <= 9, sizes[at:])]
        if short and fsum(short) <= free:
            lines[-1] += row
            free -= size
        elif size <= room - hang:
            lines.append(row)
            free = room - hang - 2 - size
        else:
            lines += wrapped(row, room - hang - 2)
            free = room - hang - 2 - width(lines[-1])
    # A product that runs on to another line says so.
    return left, [(maths.TIMES, *line[1:]) if line[0] is maths.GAP else line for line in lines]


def indent(left: Row, lines: Sequence[Row], index: int) -> float:
    """How many ems further in a line of a display starts, to show that it carries on."""
    if not index:
        return 0
    return (lines[index][0] not in (maths.EQUALS, maths.ABOUT)) + (not left)


def text_widths(text: Text, notation: Notation) -> tuple[float, float]:
    """The width of the longest piece that cannot break, and of the whole on one line."""
    least = whole = 0.0
    for inline in text:
        if isinstance(inline, str):
            longest, size = _longest_word(inline), string_width(inline)
        elif isinstance(inline, Emphasis):
            wider = 1.25 if inline.code else 1.16
            longest, size = (wider * each for each in text_widths(inline.text, notation))
        else:
            sizes = [*map(width, runs(maths.lower(inline, notation)))]
            longest, size = max(sizes), fsum(sizes)
        least, whole = max(least, longest), whole + size
    return least, whole


@lru_cache(maxsize=4096)
def _longest_word(words: str) -> float:
    return max(map(string_width, words.split(" ")))


def with_bare_states(table: Table, notation: Notation) -> Table:
    """The table with `true` in place of `A = true` in a column that is headed `A`."""
    if notation != "explicit" or not table.header:
        return table

    def bare(heading: Text, cell: Text) -> Text:
        match heading, cell:
            case (Symbol(name),), (Event(variable, state),) if name == variable:
                return (Word(state),)
        return cell

    return replace(table, rows=tuple(tuple(map(bare, table.header, row)) for row in table.rows))


def is_prose(column: Iterable[Text]) -> bool:
    """Whether a table's column holds phrases or long formulas, and so is set flush left."""
    return any(len(line := plain(cell, "aima")) > 20 or "×" in line for cell in column)


def code_text(text: Text, notation: Notation) -> str:
    """Code with the spaces that indent it or line it up made ones that no engine drops."""
    code = plain_code(text, notation)
    return re.sub("^ +|^$| {2,}", lambda run: "\N{NO-BREAK SPACE}" * max(len(run[0]), 1), code)


@lru_cache(maxsize=4096)
def prose(text: str) -> str:
    """Running text with its quotation marks curled."""
    text = re.sub(r"(?<![^\s(\[])'(?=\w)", "‘", text).replace("'", "’")
    return re.sub(r'(?<![^\s(\[])"(?=\w)', "“", text).replace('"', "”")
