"""The closed document model: everything that a statement or a worked solution can hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Literal

from quizgen.model.expressions import Expr
from quizgen.model.nodes import unchanging


@unchanging
class Emphasis:
    text: Text
    strong: bool = False
    code: bool = False
    """Code is set in type of one width, exactly as it is typed."""


Inline = str | Expr | Emphasis
"""A string is always literal text: no writer reads markup in it."""
Text = tuple[Inline, ...]
Phrase = Inline | Text


@unchanging
class Paragraph:
    text: Text


@unchanging
class Bullets:
    items: tuple[Text, ...]
    numbered: bool = False
    start: int = 1


@unchanging
class Indented:
    """A quotation, or the rest of the list's item that stands above it."""

    blocks: Blocks


@unchanging
class Code:
    lines: tuple[Text, ...]


@unchanging
class Picture:
    """A tutor's picture, with the bytes of its file. Its size on paper is in points."""

    content: bytes
    format: Literal["png", "jpeg"]
    width: int
    height: int
    description: str


@unchanging
class Equation:
    """Displayed steps that are all equal, as in label = formula = numbers = result.

    Writers put `=` between steps (`≈` before an approximate one) and break lines where needed.
    """

    steps: tuple[Expr, ...]


@unchanging
class Table:
    """The first `stub` columns name each row; the others hold its values."""

    header: tuple[Text, ...]
    rows: tuple[tuple[Text, ...], ...]
    stub: int = 1
    caption: Text = ()


@unchanging
class Node:
    """A chance node is round, a decision a box and a utility a diamond.

    The name is shown as a symbol unless there is a label. Nodes that share a `rank` are level with
    each other, in the order given, as in the columns of a trellis.
    """

    name: str
    label: Expr | None = None
    shape: Literal["round", "box", "diamond"] = "round"
    shaded: bool = False
    rank: int | None = None


@unchanging
class Arrow:
    """May return to its own node, as in a state diagram."""

    tail: str
    head: str
    label: Expr | None = None
    style: Literal["plain", "bold", "dashed"] = "plain"


@unchanging
class Figure:
    """A directed graph, with no coordinates. `kind` opens its description in words."""

    nodes: tuple[Node, ...]
    arrows: tuple[Arrow, ...]
    flow: Literal["down", "right"] = "down"
    kind: str = "Bayesian network"


@unchanging
class Panel:
    """Tables set side by side, wrapping as needed, beside a figure if there is one."""

    tables: tuple[Table, ...]
    figure: Figure | None = None


Block = Paragraph | Bullets | Equation | Table | Figure | Panel | Indented | Code | Picture
Blocks = tuple[Block, ...]


def text(*pieces: Phrase) -> Text:
    flat: list[Inline] = []
    for piece in pieces:
        if isinstance(piece, tuple):
            flat += piece
        else:
            flat.append(piece)
    return tuple(flat)


def para(*pieces: Phrase) -> Paragraph:
    return Paragraph(text(*pieces))


def strong(*pieces: Phrase) -> Emphasis:
    return Emphasis(text(*pieces), strong=True)


def listed(items: Iterable[Phrase], last: str = "and") -> Text:
    """The items as English lists them: `A`, `A and B`, `A, B and C`."""
    pieces: list[Phrase] = []
    for item in items:
        pieces += (", ", item)
    if len(pieces) > 2:
        pieces[-2] = f" {last} "
    return text(*pieces[1:])


def table(
    header: Iterable[Phrase], rows: Iterable[Iterable[Phrase]], stub: int = 1, caption: Phrase = ()
) -> Table:
    cells = tuple(
        tuple([each if isinstance(each, tuple) else (each,) for each in row]) for row in rows
    )
    return Table(tuple(map(text, header)), cells, stub, text(caption))


def texts(block: Block) -> Iterator[Text]:
    """All running text in a block."""
    match block:
        case Paragraph():
            yield block.text
        case Bullets():
            yield from block.items
        case Code():
            yield from block.lines
        case Indented():
            for inner in block.blocks:
                yield from texts(inner)
        case Table():
            yield block.caption
            yield from block.header
            for row in block.rows:
                yield from row
        case Panel():
            for each in block.tables:
                yield from texts(each)


def expressions(line: Iterable[Inline]) -> Iterator[Expr]:
    """All mathematics in some running text."""
    for inline in line:
        if isinstance(inline, Expr):
            yield inline
        elif isinstance(inline, Emphasis):
            yield from expressions(inline.text)


def running_mathematics(blocks: Iterable[Block]) -> list[Expr]:
    """The `expressions` in all the `texts` of some blocks."""
    inlines: list[Inline] = []
    for block in blocks:
        if type(block) is Paragraph:
            inlines += block.text
        elif type(block) is not Equation:
            inlines += chain.from_iterable(texts(block))
    return [*expressions([each for each in inlines if type(each) is not str])]


def mathematics(blocks: Blocks) -> list[Expr]:
    """That in running text, and each step of each equation."""
    steps = [step for block in blocks if type(block) is Equation for step in block.steps]
    return running_mathematics(blocks) + steps
