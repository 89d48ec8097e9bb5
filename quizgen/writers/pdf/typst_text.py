"""Text and formulas as Typst code. Every character is inside a string literal, so none is markup.

Typst sets its own mathematics one glyph at a time, at several times the cost of a string. So
whatever stands on one level is a string of mathematical italics, and only fractions, powers and
the like are Typst's own.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase
from typing import assert_never

from quizgen.model import signs
from quizgen.model.blocks import Emphasis, Text
from quizgen.model.expressions import Notation
from quizgen.writers import lines, maths
from quizgen.writers.pdf.characters import tidy
from quizgen.writers.pdf.grids import DIGIT, POINT
from quizgen.writers.plain import plain_row

_SIGNS = {"|": "∣", "⊥": "⟂", "⊥̸": "⟂̸"}
_WIDE, _THIN, _LEAN = "\N{NO-BREAK SPACE}", "\N{NARROW NO-BREAK SPACE}", "\N{HAIR SPACE}"
_EMS = {_WIDE: 0.33, _THIN: 0.2, _LEAN: 0.1, DIGIT: 0.5, POINT: 0.278}
_SPACED = {
    "relation": _WIDE + "{}" + _WIDE,
    "binary": _THIN + "{}" + _THIN,
    "prefix": "{}",
    "comma": "{}" + _THIN,
    "gap": _THIN,
}
_ITALIC = (
    {
        letter: chr(0x1D434 + index) + _LEAN * ((letter in "FJKMNPTVWYUf") + (letter in "VWY"))
        for index, letter in enumerate(ascii_uppercase + ascii_lowercase)
    }
    | {"h": "ℎ"}
    | {chr(ord("α") + index): chr(0x1D6FC + index) for index in range(25)}
    | {letter: letter for letter in "ΓΔΘΛΞΠΣΥΦΨΩ"}
)
"""A letter that leans out of its box has a little space after it."""
_COMBINING = {mark: character for character, mark in maths.ACCENTS.items()}
_ROOMY = re.compile(f"{_LEAN}(?=[,){_WIDE}{_THIN}]|$)")
_LEANING = re.compile(f"{_LEAN}+")
_RAISED = ("math.", "fenced(", "glyph(", "arrayed(")
"""Code that begins like this works only inside an equation."""


class _Code(str):
    """A piece of a formula that is Typst code, where the rest are characters to print."""


@lru_cache(maxsize=8192)
def quoted(text: str) -> str:
    return '"' + tidy(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def joined(pieces: Sequence[str]) -> str:
    """One expression. A sequence costs Typst less than a sum, and cannot nest too deeply."""
    if len(pieces) == 1:
        return pieces[0]
    spelt: list[str] = []
    for piece in pieces:
        if spelt and spelt[-1][-1] == piece[0] == '"':
            spelt[-1] = spelt[-1][:-1] + piece[1:]
        else:
            spelt.append(piece)
    return spelt[0] if len(spelt) == 1 else "{" + ";".join(spelt) + "}" if spelt else '""'


def text_pieces(text: Text, notation: Notation, italics: str = "emph") -> list[str]:
    pieces: list[str] = []
    for inline in text:
        if isinstance(inline, str):
            pieces += _words(inline)
        elif not isinstance(inline, Emphasis):
            pieces += _mathematics(maths.lower(inline, notation))
        elif inline.code:
            pieces.append(f"mono({quoted(lines.code_text(inline.text, notation))})")
        else:
            function = "strong" if inline.strong else italics
            pieces.append(f"{function}({text_code(inline.text, notation)})")
    return pieces


@lru_cache(maxsize=8192)
def _mathematics(row: maths.Row) -> tuple[str, ...]:
    formulas = map(inline_formula, lines.runs(row))
    return tuple(each for formula in formulas for each in ('"\N{ZERO WIDTH SPACE}"', formula))[1:]


def text_code(text: Text, notation: Notation) -> str:
    return joined(text_pieces(text, notation))


@lru_cache(maxsize=4096)
def _words(text: str) -> tuple[str, ...]:
    return _with_end_space(lines.prose(text), DIGIT + POINT)


def _with_end_space(text: str, spaces: str) -> tuple[str, ...]:
    """Typst drops spaces at the end of a line, so those that must stay become a length."""
    words = text.rstrip(spaces)
    if words == text:
        return (quoted(text),)
    return quoted(words), f"h({sum(_EMS[each] for each in text[len(words) :]):.3f}em)"


@lru_cache(maxsize=8192)
def inline_formula(row: maths.Row) -> str:
    if len(row) == 1 and isinstance(row[0], maths.Digits | maths.Upright):
        return quoted(row[0].text)
    pieces = _pieces(row, in_text=True)
    if any(type(piece) is _Code and piece.startswith(_RAISED) for piece in pieces):
        return f"formula({alt_text(row)},{_row(row)})"
    return f"flat({joined([each if type(each) is _Code else _unbroken(each) for each in pieces])})"


def alt_text(row: maths.Row) -> str:
    """A tagged PDF needs some for every formula, even an empty one."""
    return quoted(plain_row(row).strip() or "blank")


def _unbroken(text: str) -> str:
    """A line may break at a hair space, so running text takes the next that it cannot."""
    return quoted(_LEANING.sub(_THIN, _ROOMY.sub("", text)))


def display_lines(left: maths.Row, rows: Iterable[tuple[float, maths.Row]]) -> str:
    """A left side, and lines that stand one under another to its right, each so many ems in."""
    spelt = [_row(left)] if left else []
    for index, (start, row) in enumerate(rows):
        spelt += ["linebreak()"] * bool(index) + ["tab"] + [f"h({start}em)"] * bool(start)
        spelt.append(_row(row))
    return joined(spelt)


@lru_cache(maxsize=8192)
def _row(row: maths.Row) -> str:
    return _in_equation(_pieces(row))


def _script(row: maths.Row) -> str:
    """A subscript or a power has no space round its signs."""
    pieces = _pieces(row)
    return _in_equation([each if type(each) is _Code else _closed_up(each) for each in pieces])


def _closed_up(text: str) -> str:
    return text.replace(_WIDE, "").replace(_THIN, "")


def _in_equation(pieces: list[str]) -> str:
    """There each string is a line of its own."""
    spelt: list[str] = []
    for piece in pieces:
        spelt += (piece,) if type(piece) is _Code else _with_end_space(piece, _WIDE + _THIN + _LEAN)
    return joined([each for each in spelt if each != '""'])


def _pieces(row: maths.Row, in_text: bool = False) -> list[str]:
    """Characters and code by turns."""
    pieces: list[str] = []
    for kind, run in groupby(_boxes(row, in_text), type):
        some = [*run]
        pieces += some if kind is _Code else ["".join(some)]
    return pieces


def _boxes(row: maths.Row, in_text: bool) -> Iterator[str]:
    for box in lines.spaced(row):
        match box:
            case maths.Sign():
                yield _sign(box.text, box.role)
            case maths.Digits() | maths.Upright():
                yield box.text
            case maths.Name():
                yield _ITALIC.get(box.text) or _Code(_name(box.text))
            case maths.Fence() if maths.is_tall(box.body):
                yield _Code(f"fenced({quoted(box.open)},{_row(box.body)},{quoted(box.close)})")
            case maths.Fence():
                yield from (box.open, *_boxes(box.body, in_text), box.close)
            case maths.Frac():
                yield _Code(f"math.frac({_row(box.top)},{_row(box.bottom)})")
            case maths.Script() if in_text and (indexed := _indexed(box)):
                yield from indexed
            case maths.Script():
                lone = box.base[0] if len(box.base) == 1 else None
                base = _name(lone.text) if type(lone) is maths.Name else _row(box.base)
                base = f"math.limits({base})" if box.limits else base
                yield _Code(f"math.attach({base}{_attached(box, '' if box.limits else 'r')})")
            case maths.Big():
                word = f"math.op({quoted(box.text)},limits:true)"
                sign = word if box.text.isalpha() else f"glyph({quoted(box.text)})"
                yield _Code(f"math.attach({sign}{_attached(box, '')})")
            case maths.Space():
                yield _Code(f"h({box.ems}em)")
            case maths.Radical():
                index = _script(box.index) if box.index else "none"
                yield _Code(f"math.root({index},{_row(box.body)})")
            case maths.Accent():
                yield _Code(_accent(box))
            case maths.Matrix():
                yield _Code(_matrix(box))
            case _:
                assert_never(box)


@lru_cache(maxsize=1024)
def _indexed(box: maths.Script) -> tuple[str, ...]:
    """A letter with a plain subscript, which running text can set without an equation."""
    match box, _pieces(box.below):
        case maths.Script((maths.Name(letter),), above=(), limits=False), [index]:
            if letter in _ITALIC and type(index) is not _Code:
                index = _closed_up(index).replace(_LEAN, "")
                return _ITALIC[letter].rstrip(_LEAN), _Code(f"index({quoted(index)})")
    return ()


def _attached(box: maths.Script | maths.Big, side: str) -> str:
    pairs = (("b", box.below), ("t", box.above))
    return "".join(f",{level}{side}:{_script(row)}" for level, row in pairs if row)


def _accent(box: maths.Accent) -> str:
    first = box.body[0]
    body = _name(first.text) if box.is_on_letter and type(first) is maths.Name else _row(box.body)
    if box.mark in _COMBINING and (box.is_on_letter or box.mark != "bar"):
        return f"math.accent({body},{quoted(_COMBINING[box.mark])})"
    return f"math.{'overline' if box.mark == 'bar' else box.mark}({body})"


def _matrix(box: maths.Matrix) -> str:
    if box.kind == "binomial":
        (top,), (bottom,) = box.rows
        return f"math.binom({_row(top)},{_row(bottom)})"
    style = "math.display" if box.kind == "aligned" else "math.inline"
    shapes = {"l": "{{h({0}em);tab;{1}}}", "c": "{{h({0}em);{1}}}", "r": "{{h({0}em);{1};tab}}"}
    rows = (
        "".join(
            shapes[side].format(gap, f"{style}({_row(cell)},cramped:false)") + ","
            for cell, side, gap in zip(row, box.columns, box.gaps, strict=True)
        )
        for row in box.rows
    )
    return f"arrayed({','.join(f'({row})' for row in rows)})"


@lru_cache(maxsize=256)
def _sign(text: str, role: str) -> str:
    if text == "√":
        return _Code("math.sqrt(sym.zws)")
    if text == "∫":
        return _Code(f"glyph({quoted(text)})")
    return _SPACED[role].format(_SIGNS.get(text, text))


def _name(text: str) -> str:
    if text in _ITALIC or (len(text) == 1 and (text in signs.ALL or signs.alphabet_of(text))):
        return f"glyph({quoted(text)})"
    return f"name({quoted(text)})"
