"""Checks that what a question prints is true, and measures the arithmetic it asks for."""

import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from itertools import pairwise
from typing import Any

from quizgen.model.blocks import Blocks, Equation, running_mathematics
from quizgen.model.evaluation import as_fractions, ratios
from quizgen.model.expressions import Expr, Known, Op, Relation, children, equal
from quizgen.model.question import Part, Question

TESTS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "≠": operator.ne,
    "<": operator.lt,
    "≤": operator.le,
    ">": operator.gt,
    "≥": operator.ge,
}


class FalseWorking(AssertionError):
    """A question type printed something untrue. This is a bug, never bad input."""


def verify(question: Question) -> None:
    """Evaluate every printed equation, and each part's formula against its key."""
    blocks = question.statement
    earlier: dict[str, tuple[Fraction, ...]] = {}

    def from_key(known: Known) -> Fraction:
        return earlier[known.part or ""][known.index]

    for part in question.parts:
        blocks += part.lead + part.detail + part.working
        key = part.answer.entries(part.answer.value)
        if part.formula is not None:
            value = ratios(part.formula, from_key)
            found = value if isinstance(value, list) else [value]
            if found != [each.as_integer_ratio() for each in key]:
                given = as_fractions(value)
                raise FalseWorking(f"the formula for '{part.name}' gives {given}, not {key}")
        earlier[part.name] = key
    for relation in _relations(blocks):
        _verify_relation(relation)


def _verify_relation(relation: Relation) -> None:
    values = [ratios(each) for each in relation.operands]
    if relation.signs.count("=") == len(relation.signs):
        values = [value for value in values if value is not None]
        if not values or values.count(values[0]) == len(values):
            return
    numbers = map(as_fractions, values)
    for sign, (left, right) in zip(relation.signs, pairwise(numbers), strict=False):
        if sign in TESTS and None not in (left, right) and not TESTS[sign](left, right):
            raise FalseWorking(f"{left} {sign} {right} is printed in {relation}")


def effort(part: Part) -> int:
    """How many arithmetic operations the working does."""
    return sum(_longest_sum(each.operands) for each in _relations(part.working))


def _relations(blocks: Blocks) -> list[Relation]:
    displayed = [equal(*block.steps) for block in blocks if isinstance(block, Equation)]
    return displayed + [each for each in running_mathematics(blocks) if type(each) is Relation]


def _longest_sum(steps: Iterable[Expr]) -> int:
    """The operations in the longest step that has a value."""
    most = 0
    for step in steps:
        if (count := _operations(step)) > most and ratios(step) is not None:
            most = count
    return most


def _operations(node: Expr) -> int:
    if not (inner := children(node)):
        return 0
    return sum(map(_operations, inner)) + (len(inner) - 1 if type(node) is Op else 0)
