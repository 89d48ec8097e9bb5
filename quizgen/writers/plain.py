"""Mathematics, text and whole questions as plain text, in Unicode or with ASCII signs."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from typing import TypeGuard, assert_never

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
    Phrase,
    Picture,
    Table,
    Text,
    listed,
)
from quizgen.model.expressions import Notation, Symbol
from quizgen.model.numbers import exact_text
from quizgen.model.question import Marks, Question, part_letter
from quizgen.model.signs import SLASH
from quizgen.writers import maths
from quizgen.writers.maths import Row

_BELOW = dict(zip("0123456789+−aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_ABOVE = dict(zip("0123456789+−n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", strict=True))
_ASCII = str.maketrans(
    {"−": "-", "×": "*", "≈": "~=", "≠": "!=", "≤": "<=", "≥": ">=", "∝": "propto", "¬": "~"}
    | {"→": "->", "←": "<-", "⊥": "_|_", "∧": "and", "∨": "or", "⟨": "<", "⟩": ">", "∅": "{}"}
    | {"∑": "sum", "∏": "prod", "α": "alpha", "β": "beta", "γ": "gamma", "θ": "theta", "π": "pi"}
    | {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--", "…": "...", "·": "-"}
    | {"\N{NO-BREAK SPACE}": " ", "⋅": "*", "÷": "/", "±": "+/-", "√": "sqrt", "∖": "\\", "′": "'"}
)
_COMBINING = {mark: character for character, mark in maths.ACCENTS.items()}
_SIDE_BY_SIDE = {maths.Name, maths.Digits, maths.Sign, maths.Fence}
"""A row of these is spelt as it stands, unless two spaces meet or a brace may need closing."""
_RAISED_OR_SHARED = re.compile(f"[{''.join(_ABOVE.values())}]+|[¼-¾⅐-⅞]|(?<=\\w)·(?=\\w)")


def _in_ascii(text: str) -> str:
    """Left to lose their form, 2³ would become 23 and 1½ would become 112."""

    def respelt(found: re.Match[str]) -> str:
        flat = unicodedata.normalize("NFKC", found[0])
        if "⁄" in flat:
            return " " * text[: found.start()][-1:].isdigit() + flat.replace("⁄", "/")
        return "*" if flat == "·" else f"^{flat}" if flat.isalnum() else f"^({flat})"

    return _RAISED_OR_SHARED.sub(respelt, text).translate(_ASCII)


def plain(text: Phrase, notation: Notation, ascii: bool = False) -> str:
    """Running text, or one expression, on one line. `ascii` respells signs, never names."""
    if isinstance(text, tuple):
        return "".join([plain(each, notation, ascii) for each in text])
    if isinstance(text, str):
        return _in_ascii(text) if ascii else text
    if isinstance(text, Emphasis):
        return plain_code(text.text, notation) if text.code else plain(text.text, notation, ascii)
    return plain_row(maths.lower(text, notation), ascii)


def plain_code(text: Text, notation: Notation) -> str:
    """As it was typed, with any value spelt as a program would spell it."""
    return "".join(each if isinstance(each, str) else plain(each, notation, True) for each in text)


def plain_row(row: Row, ascii: bool = False) -> str:
    """A layout on one line, with the brackets that flattening its fractions calls for."""
    text = _row(row, ascii)
    return _in_ascii(text) if ascii else text


def _row(row: Row, ascii: bool) -> str:
    if len(row) == 1 and isinstance(row[0], (maths.Digits, maths.Name)):
        return row[0].text
    if _SIDE_BY_SIDE.issuperset(map(type, row)):
        text = "".join(map(_box, row, repeat(ascii)))
        if "  " not in text and "{" not in text:
            return text
    text, open_ended = "", False
    for box in maths.guarded(row):
        piece = _box(box, ascii)
        # Without a space, x^2 y would read as x to the power 2y.
        named = "(" in piece and isinstance(box, maths.Accent | maths.Matrix | maths.Radical)
        if (open_ended or named) and piece[:1].isalnum() and text[-1:].isalnum():
            text += " "
        text += piece.lstrip(" ") if text.endswith(" ") else piece
        open_ended = type(box) is maths.Script and (ascii or bool({*"^_"} & {*piece}))
    return text


@lru_cache(maxsize=8192)
def _box(box: maths.Box, ascii: bool) -> str:
    match box:
        case maths.Name() | maths.Digits() | maths.Upright():
            return box.text
        case maths.Sign():
            return _sign(box.text, box.role)
        case maths.Fence():
            return box.open + _row(box.body, ascii) + box.close
        case maths.Space():
            return " " * (1 + int(box.ems))
        case maths.Radical() | maths.Matrix():
            return _row(maths.unstacked(box), ascii)
        case maths.Accent() if box.is_on_letter and box.mark in _COMBINING and not ascii:
            return _row(box.body, ascii) + _COMBINING[box.mark]
        case maths.Accent():
            return f"{'' if 'brace' in box.mark else box.mark}({_row(box.body, ascii)})"
        case maths.Frac():
            top, bottom = _row(box.top, ascii), _row(box.bottom, ascii)
            close = type(_inside(box.top)[-1]) is type(_inside(box.bottom)[0]) is maths.Digits
            return top + ("/" if close else " / ") + bottom
        case maths.Script(limits=True):
            notes = ", ".join(_row(each, ascii) for each in (box.above, box.below) if each)
            return f"{_row(box.base, ascii).rstrip()} [{notes}] "
        case maths.Script():
            below = _script(box.below, "_", _BELOW, ascii)
            if ascii and below[1:].isdigit() and type(box.base[-1]) is maths.Name:
                below = below[1:]
            return _row(box.base, ascii) + below + _script(box.above, "^", _ABOVE, ascii)
        case maths.Big():
            limits = _script(box.below, "_", {}, ascii) + _script(box.above, "^", {}, ascii)
            return f"{box.text}{limits} "
        case _:
            assert_never(box)


def _sign(text: str, role: str) -> str:
    if role == "prefix":
        return text
    if role in ("comma", "gap"):
        return f"{text} "
    return f" not {text[:-1]} " if text.endswith(SLASH) else f" {text} "


def _inside(row: Row) -> Row:
    """Without the brackets round the whole of it."""
    return row[0].body or row if len(row) == 1 and type(row[0]) is maths.Fence else row


def _script(row: Row, mark: str, small: dict[str, str], ascii: bool) -> str:
    text = _row(row, ascii)
    text = text if len(row) > 1 else text.strip()
    if not text or (not ascii and all(each in small for each in text)):
        return "".join(small[each] for each in text)
    bare = text.lstrip("−")
    single = bare.isalnum() and (mark == "_" or len(bare) == 1 or bare.isdigit())
    return mark + (text if single or text == "∗" else f"({text})")


@lru_cache(maxsize=256)
def marks_text(marks: Marks) -> str:
    """`1 mark`, `2.5 marks`."""
    return f"{exact_text(Fraction(marks))} mark{'' if marks == 1 else 's'}"


def describe(figure: Figure, notation: Notation, ascii: bool = False) -> str:
    """A figure in words, with all that is needed to answer a question on it."""
    names = {n.name: plain(n.label or Symbol(n.name), notation, ascii) for n in figure.nodes}

    def series(items: list[str]) -> str:
        return plain(listed(items), notation)

    count = len(names)
    opening = f"{figure.kind} with {count} node{'s' * (count != 1)}: {series([*names.values()])}."
    sentences = [opening[0].upper() + opening[1:]]
    for role, chosen in (
        ("Decision (box)", [n for n in figure.nodes if n.shape == "box"]),
        ("Utility (diamond)", [n for n in figure.nodes if n.shape == "diamond"]),
        ("Shaded", [n for n in figure.nodes if n.shaded]),
    ):
        if chosen:
            sentences.append(f"{role}: {series([names[n.name] for n in chosen])}.")
    arrows = [
        f"{names[a.tail]} to {'itself' if a.head == a.tail else names[a.head]}"
        + (f" labelled {plain(a.label, notation, ascii)}" if a.label else "")
        + ("" if a.style == "plain" else f" ({a.style})")
        for a in figure.arrows
    ]
    sentences.append(f"Arrows: {'; '.join(arrows)}." if arrows else "There are no arrows.")
    return " ".join(sentences)


def plain_blocks(blocks: Blocks, notation: Notation, ascii: bool = False) -> str:
    """Blocks as lines of text, with an empty line between each two."""
    return "\n\n".join("\n".join(_lines(block, notation, ascii)) for block in blocks)


def _lines(block: Block, notation: Notation, ascii: bool) -> Iterator[str]:
    match block:
        case Paragraph():
            yield plain(block.text, notation, ascii)
        case Bullets():
            for number, item in enumerate(block.items, block.start):
                yield f"  {f'{number}.' if block.numbered else '-'} {plain(item, notation, ascii)}"
        case Indented():
            yield textwrap.indent(plain_blocks(block.blocks, notation, ascii), "     ")
        case Code():
            yield from (f"    {plain_code(line, notation)}".rstrip() for line in block.lines)
        case Picture():
            yield f"[Picture: {plain(block.description, notation, ascii)}]"
        case Equation():
            lowered = maths.lower_steps(block.steps, notation)
            steps = [plain_row(row, ascii) for row in lowered]
            if len(lowered) == len(lowered[0]) == 1 and _is_aligned(box := lowered[0][0]):
                yield from (f"    {plain_row(line, ascii)}" for line in maths.matrix_lines(box))
            elif sum(map(len, steps)) <= 90:
                yield "    " + "".join(steps)
            else:
                yield "    " + steps[0]
                yield from ("     " + step for step in steps[1:])
        case Table():
            if block.caption:
                yield plain(block.caption, notation, ascii)
            rows = (block.header, *block.rows) if block.header else block.rows
            cells = [[plain(cell, notation, ascii) for cell in row] for row in rows]
            widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
            if block.header:
                cells.insert(1, ["-" * width for width in widths])
            for row in cells:
                yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()
        case Figure():
            yield f"[{describe(block, notation, ascii)}]"
        case Panel():
            figure = (block.figure,) if block.figure else ()
            yield plain_blocks((*figure, *block.tables), notation, ascii)
        case _:
            assert_never(block)


def _is_aligned(box: maths.Box) -> TypeGuard[maths.Matrix]:
    return type(box) is maths.Matrix and box.kind == "aligned"


def plain_question(question: Question, notation: Notation = "aima", solved: bool = True) -> str:
    """A whole question for proofreading. `solved` adds hints, working, answers and mistakes."""
    pieces = [f"{question.title} [{marks_text(question.marks)}]"]
    pieces.append(plain_blocks(question.statement, notation))
    for index, part in enumerate(question.parts):
        answer = part.answer
        pieces.append(plain_blocks(part.lead, notation))
        prompt = plain(part.prompt, notation)
        pieces.append(f"({part_letter(index)}) {prompt} [{marks_text(part.marks)}]")
        inside = [plain_blocks(part.detail, notation)]
        if shown := answer.printed_options():
            inside.append("\n".join(f"{o.name}. {plain(o.shown, notation)}" for o in shown))
        if solved:
            inside.append(f"Hint: {plain(part.idea, notation)}" if part.idea else "")
            inside.append(plain_blocks(part.working, notation))
            if answer.by_hand:
                inside.append(f"Answer: {plain_blocks(answer.value, notation)}")
            else:
                inside.append(f"Answer: {plain(answer.show(answer.value), notation)}")
            for each in part.mistakes:
                wrong = plain(answer.show(each.value), notation).removesuffix(".")
                inside.append(f"Mistake {each.id}: {wrong}. {each.advice}")
        pieces.append(textwrap.indent("\n\n".join(filter(None, inside)), "    "))
    return "\n\n".join(filter(None, pieces)) + "\n"
