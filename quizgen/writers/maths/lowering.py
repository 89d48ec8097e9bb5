"""From an expression to its boxes: the one place that decides brackets, signs and notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache

from quizgen.model.evaluation import Ratio, picked
from quizgen.model.expressions import (
    Event,
    Expr,
    Form,
    Group,
    Known,
    Notation,
    Num,
    Op,
    Over,
    Relation,
    Symbol,
    Term,
    Word,
    is_approximate,
)
from quizgen.model.numbers import decimal_places, decimal_text, rounded_text
from quizgen.writers.maths.boxes import (
    ABOUT,
    ACCENTS,
    COMMA,
    EQUALS,
    GAP,
    GIVEN,
    MINUS,
    NEGATIVE,
    NOT,
    PLUS,
    POSITIVE,
    TIMES,
    Accent,
    Big,
    Box,
    Digits,
    Fence,
    Frac,
    Name,
    Row,
    Script,
    Sign,
    Upright,
)
from quizgen.writers.maths.typed import SIGNS, Typed, lower_typed

_SUBSCRIPTED = re.compile(rf"([^\W\d_][{''.join(ACCENTS)}]?)(?:([0-9]+)|_(.+))")


class _Binds(IntEnum):
    """How tightly a row holds together. It is bracketed where something tighter is needed."""

    RELATION = 0
    OR = 1
    AND = 2
    EVENT = 3
    SUM = 4
    OVER = 5
    PRODUCT = 6
    POWER = 7
    ATOM = 8


def lower(node: Expr, notation: Notation) -> Row:
    """The layout of an expression."""
    return _lower(node, notation)[0]


def lower_steps(steps: Sequence[Expr], notation: Notation) -> list[Row]:
    """A row for each step of an equation. All but the first begin with = or ≈."""
    rows: list[Row] = []
    previous, was_rounded = None, False
    for step in steps:
        row, rounded = _lower(step, notation)[0], is_approximate(step)
        if previous is None:
            rows.append(row)
        elif row != previous:
            rows.append((ABOUT if rounded or was_rounded else EQUALS, *row))
        previous, was_rounded = row, rounded
    return rows


def lower_equation(steps: Sequence[Expr], notation: Notation) -> Row:
    """A whole equation in one row."""
    return tuple(box for row in lower_steps(steps, notation) for box in row)


def _lower(node: Expr, notation: Notation) -> tuple[Row, _Binds]:
    while type(node) is Known:
        node = node.label
    if type(node) is Num:
        return _number(node.value.as_integer_ratio(), node.form, node.figures)
    if type(node) is Term:
        return _term(node, notation)
    if type(node) is Op:
        return _operation(node, notation)
    match node:
        case Event():
            return _event(node.variable, node.state, node.boolean, notation)
        case Symbol():
            return (_name(node.name),), _Binds.ATOM
        case Word():
            return (Upright(node.text),), _Binds.ATOM
        case Relation():
            return _relation(node, notation), _Binds.RELATION
        case Over():
            return _over(node, notation), _Binds.OVER
        case Group(brackets=""):
            return _commas(node.items, notation), _Binds.RELATION
        case Group(items=(), brackets="{}"):
            return (Upright("∅"),), _Binds.ATOM
        case Group():
            items = _commas(node.items, notation)
            return (Fence(node.brackets[0], items, node.brackets[1]),), _Binds.ATOM
    if isinstance(node, Typed):
        return lower_typed(node, lambda inner: lower(inner, notation)), _Binds.ATOM
    raise TypeError(f"{node} is not an expression")


@lru_cache(maxsize=4096)
def _term(node: Term, notation: Notation) -> tuple[Row, _Binds]:
    inside = _commas(node.of, notation) + _given(node.given, notation)
    return (*lower(node.head, notation), Fence("(", inside, ")")), _Binds.ATOM


def _within(node: Expr, notation: Notation, needed: _Binds, first: bool = True) -> Row:
    """An operand, bracketed if it is too loose, or if its sign would follow another."""
    row, binds = _lower(node, notation)
    clashes = not first and row[:1] == (NEGATIVE,) and needed >= _Binds.SUM
    return (Fence("(", row, ")"),) if binds < needed or clashes else row


def _joined(rows: Iterable[Row], sign: Sign) -> Row:
    boxes: list[Box] = []
    for row in rows:
        boxes += (sign, *row)
    return tuple(boxes[1:])


def _commas(items: Iterable[Expr], notation: Notation) -> Row:
    return _joined([lower(item, notation) for item in items], COMMA)


def _given(items: tuple[Expr, ...], notation: Notation) -> Row:
    return (GIVEN, *_commas(items, notation)) if items else ()


@lru_cache(maxsize=8192)
def _number(value: Ratio, form: Form | None, figures: int) -> tuple[Row, _Binds]:
    top, bottom = value
    row, binds = _unsigned(abs(top), bottom, form, figures)
    return ((NEGATIVE, *row), _Binds.PRODUCT) if top < 0 else (row, binds)


def _unsigned(top: int, bottom: int, asked: Form | None, figures: int) -> tuple[Row, _Binds]:
    value = Fraction(top, bottom)
    form = Num(value, asked).printed_as
    ends = decimal_places(value) is not None
    if form == "percent" and ends:
        return (Digits(decimal_text(value * 100) + "%"),), _Binds.POWER
    if form == "rounded":
        text = rounded_text(value, figures)
    elif bottom == 1 or (form == "decimal" and ends):
        text = decimal_text(value)
    else:
        return (Frac((Digits(str(top)),), (Digits(str(bottom)),)),), _Binds.POWER
    # Nobody can count a long run of zeros.
    if text.startswith("0.000000"):
        digits = text.lstrip("0.")
        power = (NEGATIVE, Digits(str(len(text) - len(digits) - 1)))
        leading = Digits(f"{digits[0]}.{digits[1:]}".rstrip("."))
        return (leading, TIMES, Script((Digits("10"),), above=power)), _Binds.PRODUCT
    return (Digits(text),), _Binds.ATOM


@lru_cache(maxsize=4096)
def _name(name: str) -> Box:
    match = _SUBSCRIPTED.fullmatch(name)
    if not match:
        return _letter(name)
    below: list[Box] = []
    for token in re.findall(r"[0-9]+|[-+−:,]|[^-+−:,0-9]+", match[2] or match[3]):
        if token in "-+−:,":
            below.append(Sign(token.replace("-", "−"), "prefix"))
        else:
            below.append(Digits(token) if token.isdigit() else Name(token))
    return Script((_letter(match[1]),), tuple(below))


def _letter(name: str) -> Box:
    return Accent((Name(name[0]),), ACCENTS[name[1]]) if name[1:] in ACCENTS else Name(name)


@lru_cache(maxsize=4096)
def _event(variable: str, state: str, boolean: bool, notation: Notation) -> tuple[Row, _Binds]:
    # A name that has no capital to lose, or is an acronym, has no lower-case form of its own.
    if boolean and notation != "explicit" and variable[0].isupper() and not variable[1:2].isupper():
        name = _name(variable[0].lower() + variable[1:])
        if notation == "berkeley":
            return (POSITIVE if state == "true" else NEGATIVE, name), _Binds.EVENT
        return ((name,), _Binds.ATOM) if state == "true" else ((NOT, name), _Binds.POWER)
    return (_name(variable), EQUALS, Upright(state)), _Binds.RELATION


def _operation(node: Op, notation: Notation) -> tuple[Row, _Binds]:
    first, *rest = node.operands
    match node.operator:
        case "*":
            return _product(node.operands, notation), _Binds.PRODUCT
        case "+":
            terms = [_within(each, notation, _Binds.SUM, first=False) for each in rest]
            return _joined([_within(first, notation, _Binds.SUM), *terms], PLUS), _Binds.SUM
        case "-" if rest:
            taken = _within(rest[0], notation, _Binds.OVER, first=False)
            return (*_within(first, notation, _Binds.SUM), MINUS, *taken), _Binds.SUM
        case "-":
            negated = _within(first, notation, _Binds.PRODUCT, first=False)
            return (NEGATIVE, *negated), _Binds.PRODUCT
        case "/":
            return (Frac(lower(first, notation), lower(rest[0], notation)),), _Binds.POWER
        case "^":
            base = _within(first, notation, _Binds.ATOM)
            return (Script(base, above=lower(rest[0], notation)),), _Binds.POWER
        case "not":
            return (NOT, *_within(first, notation, _Binds.POWER)), _Binds.POWER
        case "and" | "or":
            # Mixed connectives are always bracketed: few readers know which binds tighter.
            rows = [_within(each, notation, _Binds.EVENT) for each in node.operands]
            text, binds = ("∧", _Binds.AND) if node.operator == "and" else ("∨", _Binds.OR)
            return _joined(rows, Sign(text, "binary")), binds
        case "pick":
            return _lower(picked(node), notation)
        case _:
            items = _commas(node.operands, notation)
            name = "C" if node.operator == "choose" else node.operator
            return (Upright(name), Fence("(", items, ")")), _Binds.ATOM


def _product(factors: tuple[Expr, ...], notation: Notation) -> Row:
    boxes: list[Box] = []
    before: Row = ()
    for count, factor in enumerate(factors, 1):
        # A sum over a variable reaches to the end of the product, so only the last goes bare.
        needed = _Binds.OVER if count == len(factors) else _Binds.PRODUCT
        row = _within(factor, notation, needed, first=not before)
        if before and not _juxtaposed(before, row):
            boxes.append(TIMES)
        elif before and type(before[-1]) is not Digits:
            boxes.append(GAP)
        boxes += row
        before = row
    return tuple(boxes)


def _juxtaposed(left: Row, right: Row) -> bool:
    """Terms and letters stand side by side, as do α⟨…⟩ and 2p. Numbers and words take ×."""
    if len(left) == 1 and type(left[0]) is Digits:
        return len(right) == 1 and _is_letter(right[0])
    if not _is_symbolic(left):
        return False
    if type(right[0]) is Fence and right[0].open == "⟨":
        return _is_letter(left[-1])
    return _is_symbolic(right)


def _is_letter(box: Box) -> bool:
    if type(box) is Accent:
        return box.is_on_letter
    return (
        _is_letter(box.base[0])
        if type(box) is Script
        else (type(box) is Name and len(box.text) == 1)
    )


def _is_symbolic(row: Row) -> bool:
    head = row[0]
    if type(head) is Fence:
        return head.open == "(" and any(_is_letter(box) for box in head.body)
    return _is_letter(head) or type(head) is Big or (len(row) == 2 and type(row[1]) is Fence)


def _over(node: Over, notation: Notation) -> Row:
    below = _commas(node.variables, notation)
    big = Big("max" if node.operator == "max" else "∑" if node.operator == "sum" else "∏", below)
    return (big, *_within(node.body, notation, _Binds.OVER))


def _relation(node: Relation, notation: Notation) -> Row:
    needed = _Binds.OVER if ":" in node.signs and len(set(node.signs)) == 1 else _Binds.RELATION
    boxes = list(_within(node.operands[0], notation, needed))
    for sign, left, right in zip(node.signs, node.operands, node.operands[1:], strict=False):
        rounded = sign == "=" and (is_approximate(left) or is_approximate(right))
        boxes.append(ABOUT if rounded else SIGNS[sign])
        boxes += _within(right, notation, needed)
    return (*boxes, *_given(node.given, notation))
