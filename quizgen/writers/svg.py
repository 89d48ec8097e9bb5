"""A figure as SVG, with its description in words."""

from html import escape

from quizgen.model.blocks import Figure
from quizgen.model.expressions import Notation
from quizgen.writers import maths
from quizgen.writers.layout import BASELINE, Label, Stroke, drawing
from quizgen.writers.plain import plain_row

_FILLS = {"none": "none", "shade": "#d4d4d4", "ink": "#111"}
_PIXELS = 1.6
"""To a point, which makes labels the size of a page's text."""


def svg(figure: Figure, notation: Notation) -> str:
    """An element that stands in a page or as a file of its own."""
    drawn = drawing(figure, notation)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img"'
        f' aria-label="{escape(drawn.description)}"'
        f' viewBox="0 {-drawn.height:.1f} {drawn.width:.1f} {drawn.height:.1f}"'
        f' width="{drawn.width * _PIXELS:.0f}" height="{drawn.height * _PIXELS:.0f}">'
        f'<g stroke="#111">{"".join(map(_path, drawn.strokes))}</g>'
        '<g fill="#111" text-anchor="middle" font-family="Times New Roman, Times, serif">'
        f"{''.join(map(_text, drawn.labels))}</g></svg>"
    )


def _path(stroke: Stroke) -> str:
    start, *rest = (f"{each.real:.1f},{-each.imag:.1f}" for each in stroke.points)
    steps = f"M{start}{'C' if stroke.curved else 'L'}{' '.join(rest)}{'Z' * stroke.closed}"
    dashes = ' stroke-dasharray="3 2"' * stroke.dashed
    style = f'fill="{_FILLS[stroke.fill]}" stroke-width="{stroke.thickness}"{dashes}'
    return f'<path d="{steps}" {style}/>'


def _text(label: Label) -> str:
    x, y = label.middle.real, BASELINE * label.size - label.middle.imag
    size = 1.05 * label.size
    return f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:g}">{_spans(label.row)}</text>'


def _spans(row: maths.Row) -> str:
    spans = []
    for box in row:
        if isinstance(box, maths.Name):
            spans.append(f'<tspan font-style="italic">{escape(box.text)}</tspan>')
        elif isinstance(box, maths.Script) and not box.above:
            # Firefox has no baseline-shift, so step down, and back up on a space of no width.
            below = f'<tspan dy="2" font-size="75%">{_spans(box.below)}</tspan>'
            spans.append(f'{_spans(box.base)}{below}<tspan dy="-2">&#8203;</tspan>')
        else:
            spans.append(escape(plain_row((box,))))
    return "".join(spans)
