"""The one writer of text and blocks as HTML. Their style is in templates/blocks.css."""

from base64 import b64encode
from html import escape
from typing import ClassVar, assert_never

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
from quizgen.model.expressions import Expr, Notation
from quizgen.writers import lines, maths
from quizgen.writers.mathml import row_mathml
from quizgen.writers.plain import plain, plain_code
from quizgen.writers.svg import svg

_WIDEST_FRACTION = 44


def text_html(text: Text, notation: Notation) -> str:
    return Html(notation).text(text)


def _least_width(table: Table, notation: Notation) -> float:
    """In ems, with every cell wrapped as far as it can be."""
    columns = zip(*filter(None, (table.header, *table.rows)), strict=True)
    return sum(max(lines.text_widths(c, notation)[0] for c in cells) + 1 for cells in columns)


def blocks_html(blocks: Blocks, notation: Notation) -> str:
    """HTML that needs no other file, since figures and pictures are inside it."""
    return Html(notation).blocks(blocks)


class Html:
    """Writes for a page of our own. A subclass for another host changes only how things look."""

    looks: ClassVar[dict[str, str]] = {
        "panel": ' class="panel"',
        "indented": ' class="indented"',
        # What scrolls sideways on a phone must be reachable by keyboard.
        "code": ' tabindex="0"',
        "frame": ' class="table" tabindex="0"',
        "prose": ' class="prose"',
        "table": "",
        "head": "",
    }
    """The attributes of each kind of element."""
    between = "\n"

    def __init__(self, notation: Notation) -> None:
        self.notation = notation

    def text(self, text: Text) -> str:
        pieces: list[str] = []
        for inline in text:
            if isinstance(inline, str):
                words = lines.prose(inline)
                if pieces and pieces[-1].endswith("</math>") and words.startswith((*".,;:?)",)):
                    # Browsers would let the punctuation start a line of its own.
                    pieces[-1] = f'<span style="white-space:nowrap">{pieces[-1]}{words[0]}</span>'
                    words = words[1:]
                pieces.append(self.words(words))
            elif isinstance(inline, Emphasis) and inline.code:
                pieces.append(f"<code>{self._code(inline.text)}</code>")
            elif isinstance(inline, Emphasis):
                tag = "strong" if inline.strong else "em"
                pieces.append(f"<{tag}>{self.text(inline.text)}</{tag}>")
            else:
                pieces += self.formula(inline)
        return "".join(pieces)

    def _code(self, text: Text) -> str:
        return self.words(plain_code(text, self.notation))

    def blocks(self, blocks: Blocks) -> str:
        return self.between.join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Paragraph():
                return f"<p>{self.text(block.text)}</p>"
            case Bullets():
                tag = "ol" if block.numbered else "ul"
                start = f' start="{block.start}"' * (block.start != 1)
                items = "".join(f"<li>{self.text(item)}</li>" for item in block.items)
                return f"<{tag}{start}>{items}</{tag}>"
            case Indented():
                return f"<div{self.looks['indented']}>{self.blocks(block.blocks)}</div>"
            case Code():
                code = "<br>".join(map(self._code, block.lines))
                return f"<pre{self.looks['code']}>{code}</pre>"
            case Equation():
                return self.equation(maths.lower_steps(block.steps, self.notation))
            case Table():
                return self.alone(self._table(block))
            case Figure():
                return self.alone(self.figure(block))
            case Picture():
                return self.alone(self.picture(block))
            case Panel():
                figure = [self.figure(block.figure)] if block.figure else []
                inside = self.between.join([*figure, *map(self._table, block.tables)])
                return f"<div{self.looks['panel']}>{inside}</div>"
            case _:
                assert_never(block)

    def _table(self, table: Table) -> str:
        table = lines.with_bare_states(table, self.notation)
        prose = [lines.is_prose(column) for column in zip(*table.rows, strict=True)]

        def row(cells: tuple[Text, ...], headings: int, scope: str) -> str:
            html = ""
            for index, cell in enumerate(cells):
                marks = self.heading(cell, scope) if index < headings else ""
                tag = "th" if marks else "td"
                marks += self.looks["prose"] * bool(prose and prose[index])
                html += f"<{tag}{marks}>{self.text(cell)}</{tag}>"
            return f"<tr>{html}</tr>"

        head = row(table.header, len(table.header), "col")
        head = f"<thead{self.looks['head']}>{head}</thead>" if table.header else ""
        body = "".join(row(cells, table.stub, "row") for cells in table.rows)
        opening = self.captioned(f"<table{self.looks['table']}>", self.text(table.caption))
        frame = self.looks["frame"] + self.table_fitting(table)
        return f"<div{frame}>{opening}{head}<tbody>{body}</tbody></table></div>"

    def table_fitting(self, table: Table) -> str:
        return self.fitting(_least_width(table, self.notation))

    def fitting(self, ems: float) -> str:
        """Tells the style sheet how wide something is, so that it can shrink to fit in print."""
        return f' style="--ems:{ems:.0f}"' if ems > lines.WIDEST_RUN + 3 else ""

    def words(self, words: str) -> str:
        return escape(words)

    def formula(self, node: Expr) -> list[str]:
        """In pieces, since browsers never break a line inside MathML."""
        *first, last = map(row_mathml, lines.runs(maths.lower(node, self.notation)))
        return [*(f"{each}<wbr>" for each in first), last]

    def equation(self, steps: list[maths.Row]) -> str:
        """It wraps to fit a phone, but scrolls there rather than lose a fraction that fits A4."""
        fraction = lines.widest_fraction(steps) + 2
        scrolls = lines.WIDEST_RUN < fraction < _WIDEST_FRACTION
        room = fraction if scrolls else lines.WIDEST_RUN
        rows = [lines.wrapped(step, room) for step in steps]
        pieces = ([row_mathml(row, True) for row in step] for step in rows)
        spans = "".join(f"<span>{'<wbr>'.join(each)}</span>" for each in pieces)
        fit = self.fitting(max((lines.width(row) for step in rows for row in step), default=0))
        scrolling = ' tabindex="0"' * bool(scrolls or fit)
        return f'<div class="equation"{scrolling}{fit}>{spans}</div>'

    def heading(self, cell: Text, scope: str) -> str:
        """The attributes of a heading, or none if the cell is to be an ordinary one."""
        name = plain(cell, self.notation).strip()
        # Some screen readers find no name for a heading that is only MathML.
        return f' scope="{scope}" aria-label="{escape(name)}"' if name else ""

    def captioned(self, tag: str, caption: str) -> str:
        return f"{tag}<caption>{caption}</caption>" if caption else tag

    def alone(self, html: str) -> str:
        """A table, a figure or a picture with nothing beside it."""
        return html

    def figure(self, figure: Figure) -> str:
        return f"<figure>{svg(figure, self.notation)}</figure>"

    def picture(self, picture: Picture) -> str:
        source = f"data:image/{picture.format};base64,{b64encode(picture.content).decode()}"
        marks = f'alt="{escape(picture.description)}" width="{picture.width * 3 // 2}"'
        return f'<figure><img src="{source}" {marks}></figure>'
