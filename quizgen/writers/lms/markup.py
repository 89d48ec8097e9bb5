"""HTML that needs no style sheet or script, and that both systems' filters leave alone.

Mathematics in running text is ordinary HTML, which is a fraction of the size of MathML: Canvas
discards a question of over 16 KB. Displayed equations are MathML.
"""

import hashlib
import re
from functools import lru_cache
from typing import assert_never

from quizgen.model.blocks import (
    Block,
    Blocks,
    Bullets,
    Emphasis,
    Equation,
    Figure,
    Panel,
    Paragraph,
    Table,
    Text,
)
from quizgen.model.expressions import Expr, Notation
from quizgen.writers import lines, maths
from quizgen.writers.fragments import row_mathml
from quizgen.writers.layout import drawing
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


class Markup:
    """Renders blocks, and keeps the figures that they cite under `folder`.

    Without `serif`, running mathematics takes the page's own type, and less room.
    """

    def __init__(self, notation: Notation, folder: str, serif: bool = True) -> None:
        self.notation, self._folder, self._serif = notation, folder, serif
        self.figures: dict[str, bytes] = {}

    def text(self, text: Text) -> str:
        pieces = []
        for inline in text:
            if isinstance(inline, str):
                pieces.append(literal(lines.prose(inline)))
            elif isinstance(inline, Emphasis):
                tag = "strong" if inline.strong else "em"
                pieces.append(f"<{tag}>{self.text(inline.text)}</{tag}>")
            else:
                pieces.append(_running(inline, self.notation, self._serif))
        return "".join(pieces)

    def blocks(self, blocks: Blocks) -> str:
        return "".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return f"<p>{self.text(block.text)}</p>"
            case Bullets():
                tag = "ol" if block.numbered else "ul"
                items = "".join(f"<li>{self.text(item)}</li>" for item in block.items)
                return f"<{tag}>{items}</{tag}>"
            case Equation():
                return self._equation(block)
            case Table():
                return f"<div>{self._table(block)}</div>"
            case Figure():
                return f"<div>{self._figure(block)}</div>"
            case Panel():
                figure = self._figure(block.figure) if block.figure else ""
                return f"<div>{figure}{''.join(map(self._table, block.tables))}</div>"
            case _:
                assert_never(block)

    def _equation(self, equation: Equation) -> str:
        steps = []
        for step in maths.lower_steps(equation.steps, self.notation):
            pieces = row_mathml(step, True)
            if len(pieces) > _SURELY_FITS:
                pieces = "".join(row_mathml(line, True) for line in lines.wrapped(step, _WIDEST))
            steps.append(f"{_STEP}{pieces}</span>")
        # Canvas strips the width from a space.
        html = _GAP.sub("<mtext>\N{THIN SPACE}</mtext>", "".join(steps))
        html = _LIVE_IN_MATHML.sub(lambda match: match[0].translate(_INERT), html)
        return f'<p style="margin-left:1.5em;font-size:1.1em;overflow-x:auto">{html}</p>'

    def _table(self, table: Table) -> str:
        left = ' align="left"'
        aligned = [left * lines.is_prose(column) for column in zip(*table.rows, strict=True)]
        head = "".join(f'<th scope="col">{self.text(cell)}</th>' for cell in table.header)
        rows = [f'<tr style="border-bottom:1px solid">{head}</tr>' if head else ""]
        for row in table.rows:
            cells = (f"<td{a}>{self.text(cell)}</td>" for a, cell in zip(aligned, row, strict=True))
            rows.append(f"<tr>{''.join(cells)}</tr>")
        # A caption element would go under the table in Moodle and over it in Canvas.
        caption = f"<div>{self.text(table.caption)}</div>" if table.caption else ""
        return (
            f'<div style="{_BESIDE};overflow-x:auto">{caption}'
            f'<table cellpadding="6" style="{_RULES}">{"".join(rows)}</table></div>'
        )

    def _figure(self, figure: Figure) -> str:
        name, content, attributes = _picture(figure, self.notation)
        self.figures[name] = content
        return f'<img src="{self._folder}/{name}" {attributes} style="{_BESIDE};background:#fff">'


@lru_cache(maxsize=8192)
def _running(node: Expr, notation: Notation, serif: bool) -> str:
    row = maths.lower(node, notation)
    if type(row[-1]) is maths.Digits and row[:-1] in ((), (maths.NEGATIVE,)):
        return plain_row(row)
    html = _row(lines.slashed(row), " ")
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
    pieces = []
    for box in row:
        if type(box) is maths.Name:
            pieces.append(f"<i>{literal(box.text)}</i>")
        elif type(box) is maths.Fence:
            pieces += (literal(box.open), _row(box.body), literal(box.close))
        elif type(box) is maths.Script:
            pieces += (_row(box.base), _script("sub", box.below), _script("sup", box.above))
        elif type(box) is maths.Big:
            pieces += (box.text, _script("sub", box.below), "\N{THIN SPACE}")
        else:
            words = literal(plain_row((box,)))
            pieces.append(words if box is maths.COMMA else words.replace(" ", space))
    return "".join(pieces)


def _script(tag: str, row: maths.Row) -> str:
    return f"<{tag}>{_row(row)}</{tag}>" if row else ""
