"""A page plan as Typst code. Its functions are defined in templates/paper.typ.

All text reaches Typst inside string literals, so none of it can be read as markup.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from string import ascii_lowercase, ascii_uppercase
from typing import assert_never

from quizgen.model.blocks import Emphasis, Text
from quizgen.model.expressions import Notation
from quizgen.writers import house, lines, maths
from quizgen.writers.layout import BASELINE, Drawing, Stroke
from quizgen.writers.pdf import plan
from quizgen.writers.pdf.characters import tidy
from quizgen.writers.pdf.grids import ACROSS, DIGIT, DOWN, PADDING, Grid, Shelf
from quizgen.writers.plain import plain_row

_SIGNS = {"|": "∣", "⊥": "⟂", "⊥̸": "⟂̸"}
_WIDE, _THIN = "\N{NO-BREAK SPACE}", "\N{NARROW NO-BREAK SPACE}"
_SPACED = {
    "relation": _WIDE + "{}" + _WIDE,
    "binary": _THIN + "{}" + _THIN,
    "prefix": "{}",
    "comma": "{}" + _THIN,
    "gap": _THIN,
}
_ITALIC = {
    letter: chr(0x1D434 + index) + _THIN * (letter in "FJKMNPTUVWYf")
    for index, letter in enumerate(ascii_uppercase + ascii_lowercase)
} | {"h": "ℎ", "α": "𝛼", "θ": "𝜃"}
"""Mathematical italics. A letter that leans out of its box has a little space after it."""
_LETTER = re.compile("[A-Za-zΑ-ω]")
_FILLS = {"none": "none", "shade": "shade", "ink": "black"}


def source(document: plan.Document) -> str:
    markup = {
        "instructions": _items(document.instructions, document.notation),
        "body": _items(document.body, document.notation),
        "quoted_title": quoted(document.cover.full_title.strip() or "Paper"),
    }
    return house.render("paper.typ", document.cover, _embedded, **markup)


@lru_cache(maxsize=8192)
def quoted(text: str) -> str:
    return '"' + tidy(text).replace("\\", "\\\\").replace('"', '\\"') + '"'


def _embedded(text: str) -> str:
    return f"#{quoted(text)};"


def _items(items: Sequence[plan.Placed], notation: Notation) -> str:
    spelt = []
    for working, run in groupby(items, lambda placed: placed.working):
        code = "\n".join(_placed(placed, notation) for placed in run)
        spelt.append(f"#working[\n{code}\n]" if working else code)
    return "\n".join(spelt)


def _placed(placed: plan.Placed, notation: Notation) -> str:
    item = placed.item
    if isinstance(item, plan.Room):
        return f"#v({item.height}pt)" + f"\n#v({item.height}fr)" * item.grows
    options = f"above:{placed.gap}pt" + ",sticky:true" * placed.keep
    if isinstance(item, plan.Heading):
        return f"#question({_text(item.title, notation)},{quoted(item.marks)},{options})"
    options += f",width:{plan.WIDTH}pt,inset:(left:{placed.indent}pt)"
    return f"#block({options},{_item(item, notation)})"


def _item(
    item: plan.Para | plan.Highlight | plan.Notes | plan.Display | Shelf | plan.Strip,
    notation: Notation,
) -> str:
    match item:
        case plan.Para():
            words = _text(item.text, notation)
            if item.label:
                words = f"tag({quoted(item.label)},{item.hang}pt)+{words}"
            return f"par({words})" + (f"+marks({quoted(item.marks)})" if item.marks else "")
        case plan.Highlight():
            return f"answer({_text(item.text, notation)})"
        case plan.Notes():
            notes = ";".join(
                f"par(hanging-indent:{item.hang}pt,{_text(line, notation)})" for line in item.lines
            )
            return f"breakable:false,quiet({{{notes}}})"
        case plan.Display():
            starts = [lines.indent(item.left, item.lines, at) for at in range(len(item.lines))]
            rows = [
                f"&{' quad ' * int(start)}{_run(line)}"
                for start, line in zip(starts, item.lines, strict=True)
            ]
            alt = quoted(plain_row(sum(item.lines, item.left)))
            formula = _row(item.left) + " \\ ".join(rows)
            return f"breakable:{str(item.breakable).lower()},displayed({alt},${formula}$)"
        case Shelf():
            return f"breakable:false,{_shelf(item, notation)}+v(3pt)"
        case plan.Strip():
            cells = "+".join(
                f"{cell.kind}-cell({max(cell.width - 0.1, 0):.1f}pt,{_text(cell.text, notation)})"
                for cell in item.cells
            )
            return f"par({cells})"
        case _:
            assert_never(item)


def _text(text: Text, notation: Notation) -> str:
    """An expression whose value is a string or content."""
    spelt: list[str] = []
    for piece in _pieces(text, notation):
        if spelt and spelt[-1][-1] == piece[0] == '"':
            spelt[-1] = spelt[-1][:-1] + piece[1:]
        else:
            spelt.append(piece)
    # A sequence costs Typst less than a chain of additions, and cannot nest too deeply.
    return spelt[0] if len(spelt) == 1 else "{" + ";".join(spelt) + "}" if spelt else '""'


def _pieces(text: Text, notation: Notation) -> Iterator[str]:
    for inline in text:
        if isinstance(inline, str):
            yield _words(inline)
        elif isinstance(inline, Emphasis):
            yield f"{'strong' if inline.strong else 'emph'}({_text(inline.text, notation)})"
        else:
            first, *rest = map(_formula, lines.runs(inline, notation))
            yield first
            for formula in rest:
                yield from ('"\N{ZERO WIDTH SPACE}"', formula)


@lru_cache(maxsize=4096)
def _words(text: str) -> str:
    """Typst drops spaces at the end of a line, so those that align digits become lengths."""
    words = text.strip(DIGIT)
    if words == text:
        return quoted(lines.prose(text))
    before, after = text.index(words), len(text) - len(text.rstrip(DIGIT))
    return f"{{h({before / 2}em);{quoted(words)};h({after / 2}em)}}"


def _formula(row: maths.Row) -> str:
    """A formula in running text. One on a single level is a string, which costs far less."""
    if len(row) == 1 and isinstance(row[0], maths.Digits | maths.Upright):
        return quoted(row[0].text)
    if (flat := _flat(row)) is not None:
        # Only V, W and Y lean so far that they need their space at the end.
        ends = row[-1] is maths.COMMA or flat[-2:-1] in "𝑉𝑊𝑌"
        tight = flat.replace(f"{_THIN},", ",").removesuffix("" if ends else _THIN)
        return f"flat({quoted(tight)})"
    return f"formula({quoted(plain_row(row))},${_run(row)}$)"


def _flat(row: maths.Row) -> str | None:
    spelt = ""
    for box in lines.spaced(row):
        if type(box) is maths.Sign and box.text != "√":
            piece = _SPACED[box.role].format(_SIGNS.get(box.text, box.text) if box.text else "")
        elif type(box) is maths.Name and box.text in _ITALIC:
            piece = _ITALIC[box.text]
        elif type(box) is maths.Fence and (inside := _flat(box.body)) is not None:
            piece = box.open + inside + box.close
        elif isinstance(box, maths.Digits | maths.Upright):
            piece = box.text
        else:
            return None
        spelt += piece
    return spelt


def _run(row: maths.Row) -> str:
    """A piece of a longer formula. Empty boxes keep the space round a sign at either end."""
    first = row[0]
    opens = type(first) is maths.Sign and first.role != "prefix"
    return "#box();" * opens + _row(row) + " thin" * (row[-1] is maths.COMMA)


def _row(row: maths.Row) -> str:
    spelt = ""
    for box in lines.spaced(row):
        # Typst puts a stated space in place of a comma's own, where TeX adds the two.
        piece = "thick " if box is maths.GAP and spelt.endswith(",") else _box(box)
        # Letters that touched would be read as the name of a variable.
        spelt += " " + piece if piece[0].isalnum() and spelt[-1:].isalnum() else piece
    return spelt


def _box(box: maths.Box) -> str:
    match box:
        case maths.Name() if _LETTER.fullmatch(box.text):
            return box.text
        case maths.Name() if box.text[1:] in maths.ACCENTS:
            return f'accent({_box(maths.Name(box.text[0]))},"{box.text[1]}")'
        case maths.Name():
            return f"#name({quoted(box.text)});"
        case maths.Digits():
            return box.text
        case maths.Sign(text="√"):
            return "sqrt(zws)"
        case maths.Sign(role="prefix") if box.text not in "∑∏":
            return f'class("normal",\\{box.text})'
        case maths.Sign(role="gap"):
            return "thin "
        case maths.Sign(text="⊥̸"):
            return f'#class("relation","{_SIGNS[box.text]}");'
        case maths.Sign():
            return "\\" + _SIGNS.get(box.text, box.text)
        case maths.Fence() if maths.is_tall(box.body):
            return f"lr(\\{box.open}{_row(box.body)}\\{box.close})"
        case maths.Fence():
            return f"\\{box.open}{_row(box.body)}\\{box.close}"
        case maths.Upright():
            return f"#word({quoted(box.text)});"
        case maths.Frac():
            return f"frac({_row(box.top)},{_row(box.bottom)})"
        case maths.Script():
            below = f",br:{_row(box.below)}" if box.below else ""
            above = f",tr:{_row(box.above)}" if box.above else ""
            return f"attach({_row(box.base)}{below}{above})"
        case maths.Big():
            return f"attach({box.text},b:{_row(box.below)})"
        case _:
            assert_never(box)


def _shelf(shelf: Shelf, notation: Notation) -> str:
    rows = [_stack("ltr", ACROSS, [_grid(grid, notation) for grid in row]) for row in shelf.rows]
    parts = [_scaled(_picture(shelf.figure), shelf.scale)] if shelf.figure else []
    parts += [_stack("ttb", DOWN, rows)] if rows else []
    # A grid lays its cells out twice, so a lone table or figure goes without.
    if len(parts) == 1 and sum(map(len, shelf.rows)) < 2:
        return f"align(center,{parts[0]})"
    options = f"columns:{len(parts)},gutter:{ACROSS}pt,align:horizon"
    return f"align(center,grid({options},{','.join(parts)}))"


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
    header, cells = (
        "".join(f"{_text(cell, notation)}," for row in rows for cell in row)
        for rows in ((table.header,), table.rows)
    )
    caption = _text(table.caption, notation) if table.caption else "none"
    shape = f"{grid.width:.1f}pt,({widths}),({sides}),{3 * grid.airy}pt"
    box = f"tabled({shape},{caption},({header}),({cells}))"
    return _scaled(box, grid.scale)


def _picture(drawn: Drawing) -> str:
    parts = [_stroke(stroke, drawn.height) for stroke in drawn.strokes]
    for label in drawn.labels:
        x, y = label.middle.real, drawn.height - label.middle.imag + BASELINE * label.size
        parts.append(f"node({x:.1f}pt,{y:.1f}pt,{label.size}pt,{_formula(label.row)})")
    size = f"{drawn.width:.1f}pt,{drawn.height:.1f}pt"
    return f"picture({size},{quoted(drawn.description)},{{{';'.join(parts)}}})"


@lru_cache(maxsize=4096)
def _stroke(stroke: Stroke, height: float) -> str:
    start, *rest = (f"({each.real:.1f}pt,{height - each.imag:.1f}pt)" for each in stroke.points)
    if stroke.curved:
        steps = [f"curve.cubic({','.join(rest[at : at + 3])})" for at in range(0, len(rest), 3)]
    else:
        steps = [f"curve.line({point})" for point in rest]
    steps += ['curve.close(mode:"straight")'] * stroke.closed
    pen = f"(thickness:{stroke.thickness}pt{',dash:(3pt,2pt)' * stroke.dashed})"
    style = f"fill:{_FILLS[stroke.fill]},stroke:{'none' if stroke.fill == 'ink' else pen}"
    return f"place(curve({style},curve.move({start}),{','.join(steps)}))"
