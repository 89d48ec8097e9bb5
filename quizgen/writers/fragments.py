"""Text and blocks as HTML, with MathML and SVG. Their style is in templates/blocks.css."""

from functools import lru_cache
from html import escape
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
from quizgen.model.expressions import Notation
from quizgen.writers import lines, maths
from quizgen.writers.plain import plain
from quizgen.writers.svg import svg

_SPACES = {"relation": "0.28em", "binary": "0.22em", "prefix": "0"}
_WIDEST_FRACTION = 44


def text_html(text: Text, notation: Notation) -> str:
    pieces: list[str] = []
    for inline in text:
        if isinstance(inline, str):
            words = lines.prose(inline)
            if pieces and pieces[-1].endswith("</math>") and words.startswith(tuple(".,;:?)")):
                # Browsers would let the punctuation start a line of its own.
                pieces[-1] = f'<span style="white-space:nowrap">{pieces[-1]}{words[0]}</span>'
                words = words[1:]
            pieces.append(escape(words))
        elif isinstance(inline, Emphasis):
            tag = "strong" if inline.strong else "em"
            pieces.append(f"<{tag}>{text_html(inline.text, notation)}</{tag}>")
        else:
            # Browsers never break a line inside MathML.
            *first, last = map(row_mathml, lines.runs(inline, notation))
            pieces += (*(f"{each}<wbr>" for each in first), last)
    return "".join(pieces)


def row_mathml(row: maths.Row, display: bool = False) -> str:
    """A `math` element. With `display`, fractions and sums are full size."""
    style = ' displaystyle="true"' * display
    return f"<math{style}>{_row(row)}</math>"


def _row(row: maths.Row) -> str:
    return (
        _box(row[0]) if len(row) == 1 else f"<mrow>{''.join(map(_box, lines.spaced(row)))}</mrow>"
    )


@lru_cache(maxsize=8192)
def _box(box: maths.Box) -> str:
    match box:
        case maths.Digits():
            return f"<mn>{box.text}</mn>"
        case maths.Name() if accent := maths.ACCENTS.get(box.text[1:]):
            mark = "‾" if accent == "bar" else "^"
            return f'<mover accent="true"><mi>{escape(box.text[0])}</mi><mo>{mark}</mo></mover>'
        case maths.Name():
            style = ' style="font-style:italic"' * (len(box.text) > 1)
            return f"<mi{style}>{escape(box.text)}</mi>"
        case maths.Upright():
            return f"<mtext>{escape(box.text)}</mtext>"
        case maths.Sign(role="gap"):
            return '<mspace width="0.17em"></mspace>'
        case maths.Sign(role="comma"):
            return f"<mo>{box.text}</mo>"
        case maths.Sign():
            space = _SPACES[box.role]
            return f'<mo lspace="{space}" rspace="{space}" stretchy="false">{escape(box.text)}</mo>'
        case maths.Fence():
            tag = "<mo>" if maths.is_tall(box.body) else '<mo stretchy="false">'
            return f"<mrow>{tag}{box.open}</mo>{_row(box.body)}{tag}{box.close}</mo></mrow>"
        case maths.Frac():
            return f"<mfrac>{_row(box.top)}{_row(box.bottom)}</mfrac>"
        case maths.Script():
            tag = "m" + "sub" * bool(box.below) + "sup" * bool(box.above)
            inside = "".join(_row(each) for each in (box.base, box.below, box.above) if each)
            return f"<{tag}>{inside}</{tag}>"
        case maths.Big():
            return f'<munder><mo movablelimits="true">{box.text}</mo>{_row(box.below)}</munder>'
        case _:
            assert_never(box)


def blocks_html(blocks: Blocks, notation: Notation) -> str:
    return "\n".join(_block(block, notation) for block in blocks)


def _block(block: Block, notation: Notation) -> str:
    match block:
        case Paragraph():
            return f"<p>{text_html(block.text, notation)}</p>"
        case Bullets():
            tag = "ol" if block.numbered else "ul"
            items = "".join(f"<li>{text_html(item, notation)}</li>" for item in block.items)
            return f"<{tag}>{items}</{tag}>"
        case Equation():
            return _equation(maths.lower_steps(block.steps, notation))
        case Table():
            return _table(lines.with_bare_states(block, notation), notation)
        case Figure():
            return f"<figure>{svg(block, notation)}</figure>"
        case Panel():
            figure = (block.figure,) if block.figure else ()
            return f'<div class="panel">{blocks_html((*figure, *block.tables), notation)}</div>'
        case _:
            assert_never(block)


def _equation(steps: list[maths.Row]) -> str:
    """It wraps to fit a phone, but scrolls there rather than lose a fraction that fits the page."""
    fraction = lines.widest_fraction(steps) + 2
    scrolls = lines.WIDEST_RUN < fraction < _WIDEST_FRACTION
    room = fraction if scrolls else lines.WIDEST_RUN
    spans = "".join(
        f"<span>{'<wbr>'.join(row_mathml(line, True) for line in lines.wrapped(step, room))}</span>"
        for step in steps
    )
    scrolling = ' tabindex="0"' * scrolls
    return f'<div class="equation"{scrolling}>{spans}</div>'


def _table(table: Table, notation: Notation) -> str:
    prose = [lines.is_prose(column) for column in zip(*table.rows, strict=True)]

    def row(cells: tuple[Text, ...], headings: int, scope: str) -> str:
        html = ""
        for index, cell in enumerate(cells):
            heading = index < headings and plain(cell, notation).strip()
            tag, marks = ("th", f' scope="{scope}"') if heading else ("td", "")
            marks += ' class="prose"' * bool(prose and prose[index])
            # Some screen readers find no name for a heading that is only MathML.
            marks += f' aria-label="{escape(heading)}"' if heading else ""
            html += f"<{tag}{marks}>{text_html(cell, notation)}</{tag}>"
        return f"<tr>{html}</tr>"

    caption = f"<caption>{text_html(table.caption, notation)}</caption>" if table.caption else ""
    head = f"<thead>{row(table.header, len(table.header), 'col')}</thead>" if table.header else ""
    body = "".join(row(cells, table.stub, "row") for cells in table.rows)
    # A table that scrolls sideways on a phone must be reachable by keyboard.
    return (
        f'<div class="table" tabindex="0"><table>{caption}{head}<tbody>{body}</tbody></table></div>'
    )
