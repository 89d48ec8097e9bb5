"""HTML that needs no style sheet or script, and that both systems' filters leave alone.

Mathematics in running text is ordinary HTML, which is a fraction of the size of MathML: Canvas
discards a question of over 16 KB. Displayed equations, and what a tutor stacked, are MathML.
"""

import hashlib
import re
from functools import lru_cache
from typing import ClassVar

from quizgen.model.blocks import (
    Figure,
    Picture,
    Table,
    Text,
)
from quizgen.model.expressions import Expr, Notation
from quizgen.model.signs import alphabet_of
from quizgen.writers import lines, maths
from quizgen.writers.fragments import Html
from quizgen.writers.layout import drawing
from quizgen.writers.mathml import row_mathml
from quizgen.writers.plain import plain_row
from quizgen.writers.svg import svg

_NOT_XML = dict.fromkeys([*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF], "\ufffd")
_NOT_XML |= dict.fromkeys(range(0xD800, 0xE000), "\ufffd")
_XML = _NOT_XML | str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
# Moodle looks for its gaps and file links in the source, before entities are read.
_INERT = _XML | {ord(each): f"&#{ord(each)};" for each in "{}~#@\\$`"}
# MathJax looks in the finished page, but never across an element.
_LITERAL = _INERT | {ord(each): f"<span>&#{ord(each)};</span>" for each in "\\$`"}

_LIVE_IN_MATHML = re.compile(r"[{}~@\\$`\x00-\x1f\ud800-\udfff\ufffe\uffff]")

_SERIF = '<span style="font-family:Times,serif;font-size:1.12em">'
_STEP = '<span style="display:inline-block;margin:.25em 0">'
_BESIDE = "display:inline-block;vertical-align:middle;margin:0 1.6em .8em 0;max-width:100%"
_RULES = "border-collapse:collapse;border-top:2px solid;border-bottom:2px solid;text-align:center"
_WIDEST = 30
"""Ems, after which a step is set in pieces, since a browser never breaks a line inside MathML."""
_SURELY_FITS = 900
"""Characters of MathML that are not worth measuring."""
_GAP = re.compile("<mspace[^>]*></mspace>")
_SIZE = re.compile(r'width="\d+"')


def xml_text(text: str) -> str:
    """For an element or attribute of an XML file."""
    return text.translate(_XML)


@lru_cache(maxsize=4096)
def literal(text: str) -> str:
    """HTML that shows just this text."""
    return text.translate(_LITERAL)


class Markup(Html):
    """Keeps the figures and pictures that its blocks cite under `folder`.

    Without `serif`, running mathematics takes the page's own type, and less room.
    """

    looks: ClassVar[dict[str, str]] = {
        "panel": "",
        "indented": ' style="margin-left:2.5em"',
        "code": ' style="margin-left:1.5em;overflow-x:auto"',
        "frame": f' style="{_BESIDE};overflow-x:auto"',
        "prose": ' align="left"',
        "table": f' cellpadding="6" style="{_RULES}"',
        "head": ' style="border-bottom:1px solid"',
    }
    between = ""

    def __init__(self, notation: Notation, folder: str, serif: bool = True) -> None:
        super().__init__(notation)
        self._folder, self._serif = folder, serif
        self.figures: dict[str, bytes] = {}

    def words(self, words: str) -> str:
        return literal(words)

    def formula(self, node: Expr) -> list[str]:
        return [_running(maths.lower(node, self.notation), self._serif)]

    def equation(self, steps: list[maths.Row]) -> str:
        html = "".join(map(_step, steps))
        return f'<p style="margin-left:1.5em;font-size:1.1em;overflow-x:auto">{html}</p>'

    def heading(self, cell: Text, scope: str) -> str:
        return ' scope="col"' * (scope == "col")

    def captioned(self, tag: str, caption: str) -> str:
        # A caption element would go under the table in Moodle and over it in Canvas.
        return f"<div>{caption}</div>{tag}" if caption else tag

    def table_fitting(self, table: Table) -> str:
        return ""

    def alone(self, html: str) -> str:
        return f"<div>{html}</div>"

    def figure(self, figure: Figure) -> str:
        return self._image(*_picture(figure, self.notation))

    def picture(self, picture: Picture) -> str:
        name = f"{hashlib.sha256(picture.content).hexdigest()[:16]}.{picture.format}"
        marks = f'alt="{picture.description.translate(_INERT)}" width="{picture.width * 3 // 2}"'
        return self._image(name, picture.content, marks)

    def _image(self, name: str, content: bytes, attributes: str) -> str:
        self.figures[name] = content
        return f'<img src="{self._folder}/{name}" {attributes} style="{_BESIDE};background:#fff">'


@lru_cache(maxsize=4096)
def _step(step: maths.Row) -> str:
    pieces = row_mathml(step, True)
    if len(pieces) > _SURELY_FITS:
        pieces = "".join(row_mathml(line, True) for line in lines.wrapped(step, _WIDEST))
    return f"{_STEP}{_inert(pieces)}</span>"


def _inert(mathml: str) -> str:
    # Canvas strips the width from a space.
    mathml = _GAP.sub("<mtext>\N{THIN SPACE}</mtext>", mathml)
    return _LIVE_IN_MATHML.sub(lambda match: match[0].translate(_INERT), mathml)


@lru_cache(maxsize=8192)
def _running(row: maths.Row, serif: bool) -> str:
    if type(row[-1]) is maths.Digits and row[:-1] in ((), (maths.NEGATIVE,)):
        return plain_row(row)
    html = _row(maths.slashed(row), " ")
    return f"{_SERIF}{html}</span>" if serif else html


@lru_cache(maxsize=256)
def _picture(figure: Figure, notation: Notation) -> tuple[str, bytes, str]:
    source = svg(figure, notation).translate(_NOT_XML)
    content = source.encode()
    words = drawing(figure, notation).description.translate(_INERT)
    attributes = f'alt="{words}" {_SIZE.findall(source)[0]}'
    return f"{hashlib.sha256(content).hexdigest()[:16]}.svg", content, attributes


def _row(row: maths.Row, space: str = "\N{NO-BREAK SPACE}") -> str:
    """Lines may break at the outermost signs, and after commas."""
    return "".join([_box(box, space) for box in row])


@lru_cache(maxsize=8192)
def _box(box: maths.Box, space: str) -> str:
    if _is_drawn(box):
        return _inert(row_mathml((box,)))
    if type(box) is maths.Space:
        return box.text
    if type(box) is maths.Name and not alphabet_of(box.text[0]):
        return f"<i>{literal(box.text)}</i>"
    if type(box) is maths.Fence:
        return literal(box.open) + _row(box.body) + literal(box.close)
    if type(box) is maths.Script:
        return _row(box.base) + _script("sub", box.below) + _script("sup", box.above)
    if type(box) is maths.Big:
        return box.text + _script("sub", box.below) + "\N{THIN SPACE}"
    words = literal(plain_row((box,)))
    return words if box is maths.COMMA else words.replace(" ", space)


def _is_drawn(box: maths.Box) -> bool:
    """Whether ordinary HTML cannot show it."""
    match box:
        case maths.Frac():
            return box.typed
        case maths.Big():
            return bool(box.above)
        case maths.Fence():
            return any(map(_is_drawn, box.body))
        case maths.Script():
            return box.limits or any(map(_is_drawn, box.base))
    return isinstance(box, maths.Radical | maths.Accent | maths.Matrix)


def _script(tag: str, row: maths.Row) -> str:
    return f"<{tag}>{_row(maths.slashed(row))}</{tag}>" if row else ""
