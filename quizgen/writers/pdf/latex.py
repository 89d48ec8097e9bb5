"""A page plan as LaTeX. The commands that begin with qg are defined in templates/paper.tex."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import assert_never

from pylatex import Tabular
from pylatex.utils import NoEscape

from quizgen.model import signs
from quizgen.model.blocks import Emphasis, Picture, Text
from quizgen.model.expressions import Notation
from quizgen.writers import house, lines, maths
from quizgen.writers.layout import BASELINE, Drawing, Stroke
from quizgen.writers.pdf import page
from quizgen.writers.pdf.characters import SIGNS, as_code, escape
from quizgen.writers.pdf.grids import ACROSS, DOWN, Grid, Shelf
from quizgen.writers.pdf.handing_in import ID_SPOT, NAME_SPOT
from quizgen.writers.pdf.pictures import picture_box

_COMMANDS = SIGNS | {
    "|": r"\mid",
    "{": r"\{",
    "}": r"\}",
    "′": "'",
    "⊨": r"\vDash",
    "": ".",
}
_ACCENTS = {"bar": "overline", "hat": "widehat", "tilde": "widetilde", "vec": "overrightarrow"}
"""The forms that cover more than one letter."""


def sources(documents: Sequence[page.Document]) -> list[str]:
    """Files that each compile by themselves. An item that they share is spelt once."""
    done: dict[int, str] = {}
    return [
        house.render(
            "paper.tex",
            each.cover,
            escape,
            name_spot=f"\\qgFill{{{NAME_SPOT.key}}}",
            id_spot=f"\\qgFill{{{ID_SPOT.key}}}",
            instructions=_items(each.instructions, each.notation, done),
            body=_items(each.body, each.notation, done),
        )
        for each in documents
    ]


def _items(items: Sequence[page.Placed], notation: Notation, done: dict[int, str]) -> str:
    spelt, kept = [], False
    for working, run in groupby(items, lambda placed: placed.working):
        spelt += ["{\\color{working}"] * working
        for placed in run:
            gap = f"\\qg{'Keep' if kept else 'Gap'}{{{placed.gap}}}"
            if id(placed.item) not in done:
                done[id(placed.item)] = _item(placed.item, placed.indent, notation)
            spelt.append(gap + done[id(placed.item)])
            kept = placed.keep
        spelt += ["}"] * working
    return "\n".join(spelt)


def _item(item: page.Item, indent: int, notation: Notation) -> str:
    match item:
        case page.Para():
            marks = f"\\qgMarks{{{item.marks}}}" if item.marks else ""
            label = f"\\qgLabel{{{item.hang}}}{{{escape(item.label)}}}" if item.label else ""
            return f"\\qgText{{{indent}}}{{{marks}{label}{_text(item.text, notation)}}}"
        case page.Highlight():
            return f"\\qgAnswer{{{indent}}}{{{_text(item.text, notation)}}}"
        case page.Notes():
            notes = "\\qgNext\n  ".join(_text(line, notation) for line in item.lines)
            return f"\\qgNotes{{{indent}}}{{{item.hang}}}{{{notes}}}"
        case page.Heading():
            command = "Section" if item.of_section else "Heading"
            return f"\\qg{command}{{{_text(item.title, notation)}}}{{{item.marks}}}"
        case page.KeyLine(row):
            cells = "".join(f"{{{_text(each, notation)}}}" for each in (row.answer, row.credit))
            shape = "".join(f"{{{n:d}}}" for n in (item.size, *item.widths, row.starts_question))
            return f"\\qgKeyLine{shape}{{{row.label}}}{cells}{{{row.marks}}}"
        case page.Display():
            rows = "".join(
                f"  \\qgLine{{{lines.indent(item.left, item.lines, index)}}}{{{_run(line)}}}\n"
                for index, line in enumerate(item.lines)
            )
            penalty = 0 if item.breakable else 9999
            shown = f"\\qgDisplay{{{indent}}}{{{penalty}}}{{{_row(item.left)}}}{{%\n{rows}}}"
            return f"{{\\qgSmall{shown}}}" if item.small else shown
        case Shelf():
            return f"\\qgShelf{{{indent}}}{{{_shelf(item, notation)}}}"
        case Picture():
            line = f"\\kern{indent}pt\\hfil{picture_box(item)}\\hfil\\kern30pt"
            return f"\\nointerlineskip\\hbox to\\hsize{{{line}}}\\prevdepth0pt "
        case page.Room():
            room = f"\\qgRoom{{{item.height}}}{{{item.height * item.grows}}}"
            edge = f"\\qgEdge{{{item.spot.key}}}" if item.spot else ""
            return f"{edge}\\penalty9999{room}\\penalty9999{edge}" if edge else room
        case page.Strip():
            cells = "".join(_cell(cell, notation) for cell in item.cells)
            return f"\\qgStrip{{{indent}}}{{{cells}}}"
        case _:
            assert_never(item)


def _cell(cell: page.Cell | page.Blank, notation: Notation) -> str:
    width = f"{{{cell.width:.1f}}}"
    if isinstance(cell, page.Cell):
        return f"\\qg{cell.kind.title()}{width}{{{_text(cell.text, notation)}}}"
    key = f"{{{cell.spot.key if cell.spot else ''}}}"
    if cell.shape == "line":
        return f"\\qgBlank{width}{key}"
    count = cell.cells or 1
    written = "".join(
        f"\\hbox to{cell.width / count:.2f}pt{{\\hss {escape(each.replace('-', '–'))}\\hss}}"
        for each in cell.written
    )
    shape = f"{{{cell.height - cell.depth}}}{{{cell.depth}}}{{{count}}}{{{cell.grey}}}"
    return f"\\qgBox{width}{shape}{key}{{{written}}}"


def _text(text: Text, notation: Notation) -> str:
    spelt = []
    for inline in text:
        if isinstance(inline, str):
            spelt.append(escape(lines.prose(inline)))
        elif isinstance(inline, Emphasis) and inline.code:
            spelt.append(as_code(lines.code_text(inline.text, notation)))
        elif isinstance(inline, Emphasis):
            command = "textbf" if inline.strong else "emph"
            spelt.append(f"\\{command}{{{_text(inline.text, notation)}}}")
        else:
            spelt.append(_mathematics(maths.lower(inline, notation)))
    return "".join(spelt)


@lru_cache(maxsize=8192)
def _mathematics(row: maths.Row) -> str:
    """A lone number is set as text, which looks the same and needs no fonts for mathematics."""
    if len(row) == 1 and type(row[0]) is maths.Digits:
        return escape(row[0].text)
    return "\\allowbreak".join([f"${_run(each)}$" for each in lines.runs(row)])


def _run(row: maths.Row) -> str:
    """A piece of a longer formula. Empty groups keep the space round a sign at either end."""
    first = row[0]
    opens = type(first) is maths.Sign and first.role != "prefix"
    return "{}" * opens + _row(row) + "{}" * (row[-1] is maths.COMMA or row[-1] is maths.GAP)


def _row(row: maths.Row) -> str:
    return "".join(map(_box, lines.spaced(row)))


@lru_cache(maxsize=8192)
def _box(box: maths.Box) -> str:
    match box:
        case maths.Name():
            return _name(box.text)
        case maths.Sign():
            return _sign(box.text, box.role)
        case maths.Digits():
            return box.text.replace("%", r"\%").replace(",", "{,}")
        case maths.Fence():
            left, right = ("|" if b == "|" else _sign(b, "") for b in (box.open, box.close))
            if maths.is_tall(box.body) or not (box.open and box.close):
                return f"\\mathopen{{}}\\left{left}{_row(box.body)}\\right{right}"
            if box.open in "|‖":
                left, right = f"\\mathopen{left}", f"\\mathclose{right}"
            return left + _row(box.body) + right
        case maths.Upright():
            return _upright(box.text)
        case maths.Frac():
            return f"\\frac{{{_row(box.top)}}}{{{_row(box.bottom)}}}"
        case maths.Script(base=(maths.Sign(text, "relation"),), limits=limits):
            sign = f"\\mathop{{{_sign(text, '')}}}\\{'limits' if limits else 'nolimits'}"
            return f"\\mathrel{{{sign}{_scripts(box)}}}"
        case maths.Script(limits=True):
            return f"{{\\mathop{{{{}}{_row(box.base)}}}\\limits{_scripts(box)}}}"
        case maths.Script(base=(maths.Sign("∫"),)):
            return f"\\int{_scripts(box)}"
        case maths.Script():
            return f"{{{_row(box.base)}}}{_scripts(box)}"
        case maths.Big():
            word = f"\\mathop{{\\mathrm{{{box.text}}}}}"
            return (_sign(box.text, "") if box.text in SIGNS else word) + _scripts(box)
        case maths.Space():
            return f"\\mkern{18 * box.ems:.0f}mu "
        case maths.Radical():
            index = f"[{{{_small(box.index)}}}]" if box.index else ""
            return f"\\sqrt{index}{{{_row(box.body)}}}"
        case maths.Accent():
            command = box.mark if box.is_on_letter else _ACCENTS.get(box.mark, box.mark)
            return f"{{\\{command}{{{_row(box.body)}}}}}"
        case maths.Matrix():
            return _matrix(box)
        case _:
            assert_never(box)


def _scripts(box: maths.Script | maths.Big) -> str:
    pairs = (("_", box.below), ("^", box.above))
    return "".join(f"{mark}{{{_small(row)}}}" for mark, row in pairs if row)


def _matrix(box: maths.Matrix) -> str:
    if box.kind == "binomial":
        (top,), (bottom,) = box.rows
        return f"{{{_row(top)}\\choose {_row(bottom)}}}"
    columns = "".join(f"@{{\\kern{a}em}}{b}" for a, b in zip(box.gaps, box.columns, strict=True))
    start, air = ("\\displaystyle{}", 4) if box.kind == "aligned" else ("\\relax ", 2)
    rows = f"\\\\\\noalign{{\\kern{air}pt}}".join(
        "&".join(start + _row(cell) for cell in row) for row in box.rows
    )
    return f"{{\\begin{{array}}{{{columns}@{{}}}}{rows}\\end{{array}}}}"


def _small(row: maths.Row) -> str:
    """A subscript or a power, in which words must shrink too."""
    return _row(row).replace("\\mbox{", "\\mbox{\\scriptsize ")


def _upright(text: str) -> str:
    return f"{{{SIGNS[text]}}}" if text in SIGNS else f"\\mbox{{{escape(text)}}}"


def _name(text: str) -> str:
    if len(text) == 1 and text.isascii() and text.isalpha():
        return text
    if text in SIGNS:
        return SIGNS[text] + " "
    if len(text) == 1 and (alphabet := signs.alphabet_of(text)):
        letter = unicodedata.normalize("NFKC", text)
        if not letter.isascii():
            return f"\\qgBold{{{_name(letter)}}}"
        return f"\\{signs.ALPHABETS[alphabet]}{{{letter}}}"
    if text.isascii() and text.isalnum():
        return f"\\mathit{{{text}}}"
    return f"\\textit{{{escape(text)}}}"


def _sign(text: str, role: str) -> str:
    if role == "gap":
        return r"\,"
    if text.endswith(signs.SLASH):
        return "\\not" + _sign(text[:-1], "")
    command = _COMMANDS.get(text, text)
    command += " " * command[-1].isalpha()
    return f"{{{command}}}" if role == "prefix" else command


def _shelf(shelf: Shelf, notation: Notation) -> str:
    across = f"\\kern{ACROSS}pt"
    rows = f"\\kern{DOWN}pt".join(
        "\\qgRow{" + across.join(_grid(grid, notation) for grid in row) + "}" for row in shelf.rows
    )
    figure = f"\\qgMiddle{{{_scaled(_picture(shelf.figure), shelf.scale)}}}" if shelf.figure else ""
    return across.join(filter(None, (figure, rows and f"\\qgMiddle{{\\qgRows{{{rows}}}}}")))


def _scaled(box: str, scale: float) -> str:
    return box if scale == 1 else f"\\scalebox{{{scale:.3f}}}{{{box}}}"


def _grid(grid: Grid, notation: Notation) -> str:
    table = grid.table
    tabular = Tabular(
        "".join(
            f"p{{{column.width:.1f}pt}}" if column.wraps else "l" if column.flush_left else "c"
            for column in grid.columns
        ),
        width=len(grid.columns),
    )
    for row in filter(None, (table.header, *table.rows)):
        cells = [
            ("\\qgRagged " if column.wraps else "") + _text(cell, notation)
            for cell, column in zip(row, grid.columns, strict=True)
        ]
        # A star after the last row's end would be read as part of it.
        cells[0] = "{}" * cells[0].startswith("*") + cells[0]
        tabular.add_row(cells, escape=False)
        if row is table.header:
            tabular.append(NoEscape(r"\qgRule"))
        elif grid.airy and row is not table.rows[-1]:
            tabular.append(NoEscape(r"\qgAir"))
    caption = _text(table.caption, notation)
    box = f"\\qgTable{{{grid.width:.1f}}}{{{caption}}}{{%\n{tabular.dumps()}}}"
    return _scaled(box, grid.scale)


def _picture(drawn: Drawing) -> str:
    labels = [
        f"\\put{_at(label.middle - 1j * BASELINE * label.size)}"
        f"{{\\qgNode{{{label.size}}}{{{_row(label.row)}}}}}"
        for label in drawn.labels
    ]
    content = "%\n".join([*map(_stroke, drawn.strokes), *labels])
    return f"\\begin{{picture}}({drawn.width:.1f},{drawn.height:.1f})%\n{content}\\end{{picture}}"


def _at(point: complex) -> str:
    return f"({point.real:.1f},{point.imag:.1f})"


@lru_cache(maxsize=4096)
def _stroke(stroke: Stroke) -> str:
    start, *rest = map(_at, stroke.points)
    if stroke.dashed:
        path = "".join(f"\\moveto{_at(a)}\\lineto{_at(b)}" for a, b in _dashes(stroke.points))
    elif stroke.curved:
        arcs = ("".join(rest[at : at + 3]) for at in range(0, len(rest), 3))
        path = f"\\moveto{start}" + "".join(f"\\curveto{arc}" for arc in arcs)
    else:
        path = f"\\moveto{start}" + "".join(f"\\lineto{point}" for point in rest)
    path += "\\closepath" * stroke.closed
    return f"\\qg{stroke.fill.title()}{{{stroke.thickness}}}{{{path}}}"


def _dashes(points: tuple[complex, ...]) -> Iterator[tuple[complex, complex]]:
    """Short chords along a curve, since pict2e draws no dashed curves."""
    for at in range(0, len(points) - 1, 3):
        a, b, c, d = points[at : at + 4]
        count = max(1, round((abs(b - a) + abs(c - b) + abs(d - c)) / 5))
        for dash in range(count):
            start, end = (
                (1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d
                for t in (dash / count, (dash + 0.6) / count)
            )
            yield start, end
