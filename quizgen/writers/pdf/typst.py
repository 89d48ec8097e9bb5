"""A page plan as Typst code. Its functions are defined in templates/pieces.typ."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import chain, count, groupby
from math import fsum
from typing import assert_never

from quizgen.model.blocks import Picture
from quizgen.model.expressions import Notation
from quizgen.model.nodes import unchanging
from quizgen.writers import house, lines
from quizgen.writers.layout import BASELINE, Drawing, Stroke
from quizgen.writers.pdf import page
from quizgen.writers.pdf.grids import ACROSS, DOWN, PADDING, Grid, Shelf
from quizgen.writers.pdf.handing_in import ID_SPOT, NAME_SPOT
from quizgen.writers.pdf.typst_text import (
    alt_text,
    display_lines,
    inline_formula,
    joined,
    quoted,
    text_code,
    text_pieces,
)

_FILLS = {"none": "none", "shade": "shade", "ink": "black"}
_MAY_WRAP = re.compile("[- –—\N{ZERO WIDTH SPACE}\u2e80-\ud7ff]|formula")
_SHAPED = re.compile("[\u0530-\u1cff\u2c00-\U0001cfff\U0001d800-\U0010ffff]")
"""Scripts other than Latin, Greek and Cyrillic."""
_TALL = 130
"""Anything taller may break across pages, and no more than twice this shares a block."""
_UNHELD = (page.Room, page.KeyLine)
"""Their code says what space lies above them."""


@unchanging
class _Piece:
    """An item of the plan, or a whole list."""

    code: str
    first: page.Placed
    keep: bool
    height: float
    is_shared: bool
    """Whether both the paper and its solutions have it."""

    @property
    def has_marks(self) -> bool:
        return type(self.first.item) is page.Para and bool(self.first.item.marks)

    @property
    def alone(self) -> bool:
        """Whether it must have a block to itself, or stand outside any."""
        return self.is_shared or self.height > _TALL or type(self.first.item) in _UNHELD


@dataclass(frozen=True, slots=True)
class Source:
    """The page template as rendered, and the code that it calls for."""

    main: str
    instructions: str
    body: str
    shared: str = ""
    """An array of the pieces that the paper and its solutions both have."""
    pictures: tuple[tuple[str, bytes], ...] = ()
    """The files that the code names."""


def sources(documents: Sequence[page.Document]) -> list[Source]:
    """What the documents share is spelt once, and so that Typst need set it only once."""
    uses = Counter(chain(*({id(placed.item) for placed in each.body} for each in documents)))
    shared: dict[int, str] = {}
    # Typst can use a block again only on a page with the same margins.
    margins = documents[0].cover.usual_margins
    covers = (
        replace(cover, usual_margins=margins) if cover.kind == "solutions" else cover
        for cover in (each.cover for each in documents)
    )
    return [_source(*pair, uses, shared) for pair in zip(documents, covers, strict=True)]


def _source(
    document: page.Document, cover: house.Cover, uses: Counter[int], shared: dict[int, str]
) -> Source:
    notation = document.notation
    title = quoted(cover.full_title.strip() or "Paper")
    main = house.render(
        "paper.typ",
        cover,
        lambda text: f"#{quoted(text)};",
        quoted_title=title,
        name_spot=f"#field-spot({quoted(NAME_SPOT.key)})",
        id_spot=f"#field-spot({quoted(ID_SPOT.key)})",
    )
    pictures = tuple(
        (_file_name(each.item), each.item.content)
        for each in (*document.instructions, *document.body)
        if isinstance(each.item, Picture)
    )
    instructions = _blocks([*_pieces(document.instructions, notation, uses, shared)])
    body = [*_pieces(document.body, notation, uses, shared)]
    array = "".join(f"{each.code}," for each in body if each.is_shared)
    return Source(main, instructions, _blocks(body), f"({array})", pictures)


def _file_name(picture: Picture) -> str:
    return f"{hashlib.sha256(picture.content).hexdigest()[:16]}.{picture.format}"


def _blocks(pieces: Sequence[_Piece]) -> str:
    """Blocks are costly, so pieces that stay together share one."""
    groups: list[list[_Piece]] = []
    joins, height = False, 0.0
    for piece in pieces:
        height += piece.height
        # Marks are placed at the top of their block.
        if joins and height < 2 * _TALL and not (piece.has_marks or piece.alone):
            groups[-1].append(piece)
        else:
            groups.append([piece])
            height = piece.height
        joins = piece.keep and not piece.alone
    places = count()
    code = ";".join(_block(group, places) for group in groups)
    # Typst is quicker if it need not look up the script of every character.
    is_shaped = _SHAPED.search("".join(each.code for each in pieces))
    return code if is_shaped else f'set text(script:"latn");{code}'


def _block(group: list[_Piece], places: Iterator[int]) -> str:
    """`places` counts through the array of shared pieces."""
    first, *rest = group
    if type(first.first.item) in _UNHELD:
        return first.code
    options = f"above:{first.first.gap}pt" + ",sticky:true" * group[-1].keep
    options += ",breakable:true" * (first.height > _TALL)
    if first.is_shared:
        return f"held-in-both({options},shared.at({next(places)}))"
    spelt = [first.code]
    for piece in rest:
        spelt += (f"v({piece.first.gap}pt)", piece.code)
    return f"held({options},{joined(spelt)})"


def _pieces(
    items: Sequence[page.Placed], notation: Notation, uses: Counter[int], shared: dict[int, str]
) -> Iterator[_Piece]:
    for listed, run in groupby(items, _list_of):
        for members in [[*run]] if listed else ([each] for each in run):
            first = members[0]
            if not (code := shared.get(id(first.item))):
                code = _list(members, notation) if listed else _item(first, notation)
                code = f"working({code})" if first.working else code
            if is_shared := uses[id(first.item)] > 1:
                shared[id(first.item)] = code
            height = fsum([each.height for each in members])
            yield _Piece(code, first, members[-1].keep, height, is_shared)


def _list_of(placed: page.Placed) -> tuple[int, int, bool] | None:
    """What the entries of one list have in common."""
    item = placed.item
    if type(item) is page.Para and item.label and not item.marks:
        return placed.indent, item.hang, placed.working
    return None


def _list(members: list[page.Placed], notation: Notation) -> str:
    entries = [each.item for each in members if isinstance(each.item, page.Para)]
    hang, indent = entries[0].hang, members[0].indent
    shape = f"{indent - hang}pt,{hang}pt,{members[-1].gap}pt"
    texts = ",".join(text_code(each.text, notation) for each in entries)
    if entries[0].label == page.BULLET:
        return f"bullets({shape},{texts})"
    return f"labelled({shape},({''.join(quoted(each.label) + ',' for each in entries)}),{texts})"


def _item(placed: page.Placed, notation: Notation) -> str:
    item, indent = placed.item, placed.indent
    match item:
        case page.Para():
            pieces = [f"box(width:{item.hang}pt,{quoted(item.label)})"] if item.label else []
            pieces += text_pieces(item.text, notation)
            shown = _paragraph(indent - item.hang, indent, pieces)
            return f"{{{shown};marks({quoted(item.marks)})}}" if item.marks else shown
        case page.Heading():
            function = "section" if item.of_section else "question"
            return f"{function}({text_code(item.title, notation)},{quoted(item.marks)})"
        case page.KeyLine(row):
            shape = "".join(f"{each}pt," for each in (placed.gap, item.size, *item.widths))
            shape += str(row.starts_question).lower()
            cells = ",".join(text_code(each, notation) for each in (row.answer, row.credit))
            return f"key-line({shape},{quoted(row.label)},{cells},{quoted(row.marks)})"
        case page.Highlight():
            return f"answer({indent}pt,{text_code(item.text, notation)})"
        case page.Notes():
            # These italics are not emphasis, and a tag for each would be costly.
            notes = [
                _paragraph(indent, indent + item.hang, text_pieces(line, notation, "name"))
                for line in item.lines
            ]
            return f"quiet({joined(notes)})"
        case page.Display():
            starts = [lines.indent(item.left, item.lines, at) for at in range(len(item.lines))]
            formula = display_lines(item.left, zip(starts, item.lines, strict=True))
            alt = alt_text(sum(item.lines, item.left))
            shown = f"displayed({alt},{{h({indent}pt);{formula}}})"
            shown = f"text(9pt,{shown})" if item.small else shown
            return f"long({shown})" if item.breakable else shown
        case Shelf():
            return f"shelf({indent}pt,{_shelf(item, notation)})"
        case Picture():
            size = f"width:{item.width}pt,height:{item.height}pt"
            image = f"image({quoted(_file_name(item))},{size},alt:{quoted(item.description)})"
            return f"shelf({indent}pt,{image})"
        case page.Room():
            room = f"v({item.height}pt)" + f";v({item.height}fr)" * item.grows
            edge = f"edge({quoted(item.spot.key)})" if item.spot else ""
            return f"{edge};{room};{edge}" if edge else room
        case page.Strip():
            return _paragraph(indent, 0, [_cell(cell, notation) for cell in item.cells])
        case _:
            assert_never(item)


def _paragraph(first: int, others: int, pieces: list[str]) -> str:
    """The first line and the others start so many points in."""
    words = joined([f"h({first}pt)", *pieces] if first else pieces)
    return f"par(hanging-indent:{others}pt,{words})" if others else f"par({words})"


def _cell(cell: page.Cell | page.Blank, notation: Notation) -> str:
    width = f"{max(cell.width - 0.1, 0):.1f}pt"
    if isinstance(cell, page.Cell):
        return f"{cell.kind}-cell({width},{text_code(cell.text, notation)})"
    key = quoted(cell.spot.key if cell.spot else "")
    if cell.shape == "line":
        return f"blank-cell({width},{key})"
    shape = f"{width},{cell.height}pt,{cell.depth}pt,{cell.cells or 1},{cell.grey:.0%}"
    return f"box-cell({shape},{key},{quoted(cell.written.replace('-', '–'))})"


def _shelf(shelf: Shelf, notation: Notation) -> str:
    rows = [_stack("ltr", ACROSS, [_grid(grid, notation) for grid in row]) for row in shelf.rows]
    parts = [_scaled(_picture(shelf.figure), shelf.scale)] if shelf.figure else []
    parts += [_stack("ttb", DOWN, rows)] if rows else []
    # A grid lays its cells out twice, so a lone table or figure goes without.
    if len(parts) == 1 and sum(map(len, shelf.rows)) < 2:
        return parts[0]
    options = f"columns:{len(parts)},gutter:{ACROSS}pt,align:horizon"
    return f"grid({options},{','.join(parts)})"


def _stack(direction: str, gap: int, parts: list[str]) -> str:
    if len(parts) == 1:
        return parts[0]
    aligned = ",".join(f"align(left+top,{part})" for part in parts)
    return f"stack(dir:{direction},spacing:{gap}pt,{aligned})"


def _scaled(box: str, scale: float) -> str:
    return box if scale == 1 else f"scale({scale:.1%},reflow:true,{box})"


def _grid(grid: Grid, notation: Notation) -> str:
    table = grid.table
    widths = "".join(f"{column.width + 2 * PADDING:.1f}pt," for column in grid.columns)
    sides = "".join("left," if c.flush_left or c.wraps else "center," for c in grid.columns)
    rows = ["".join(f"{text_code(cell, notation)}," for cell in row) for row in table.rows]
    header = "".join(f"{text_code(cell, notation)}," for cell in table.header)
    # A row of unknown height is laid out twice, so one that cannot wrap is given its height.
    heights = "".join(
        "auto," if grid.airy or _MAY_WRAP.search(row) else "row," for row in (header, *rows) if row
    )
    caption = text_code(table.caption, notation) if table.caption else "none"
    shape = f"{grid.width:.1f}pt,({widths}),({heights}),({sides}),{3 * grid.airy}pt"
    return _scaled(f"tabled({shape},{caption},({header}),({''.join(rows)}))", grid.scale)


def _picture(drawn: Drawing) -> str:
    """Strokes that look alike make one curve, since Typst tags whatever it places."""
    paths: dict[str, list[str]] = {}
    for stroke in drawn.strokes:
        paths.setdefault(_look(stroke), []).append(_path(stroke, drawn.height))
    parts = [f"place(curve({look},{','.join(steps)}))" for look, steps in paths.items()]
    for label in drawn.labels:
        x, y = label.middle.real, drawn.height - label.middle.imag + BASELINE * label.size
        parts.append(f"node({x:.1f}pt,{y:.1f}pt,{label.size}pt,{inline_formula(label.row)})")
    size = f"{drawn.width:.1f}pt,{drawn.height:.1f}pt"
    return f"picture({size},{quoted(drawn.description)},{{{';'.join(parts)}}})"


def _look(stroke: Stroke) -> str:
    pen = f"(thickness:{stroke.thickness}pt{',dash:(3pt,2pt)' * stroke.dashed})"
    return f"fill:{_FILLS[stroke.fill]},stroke:{'none' if stroke.fill == 'ink' else pen}"


@lru_cache(maxsize=4096)
def _path(stroke: Stroke, height: float) -> str:
    start, *rest = (f"({each.real:.1f}pt,{height - each.imag:.1f}pt)" for each in stroke.points)
    if stroke.curved:
        steps = [f"curve.cubic({','.join(rest[at : at + 3])})" for at in range(0, len(rest), 3)]
    else:
        steps = [f"curve.line({point})" for point in rest]
    steps += ['curve.close(mode:"straight")'] * stroke.closed
    return f"curve.move({start}),{','.join(steps)}"
