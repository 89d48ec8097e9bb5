"""An expression in named symbols such as p. Any equivalent expression is right."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

from quizgen.model.answers.kind import Answer, Box, Entries, Randomness, like
from quizgen.model.answers.reading.algebra import keyboard_name, read_algebra
from quizgen.model.answers.reading.numbers import BRACKET_DOUBT
from quizgen.model.answers.reading.polynomials import equivalent
from quizgen.model.answers.reading.text import Unreadable, clean, is_label, split_outside
from quizgen.model.blocks import Text, listed, text
from quizgen.model.evaluation import rebuilt, value_of
from quizgen.model.expressions import Expr, Notation, Num, Op, Symbol, walk
from quizgen.model.numbers import decimal_places, exact_text
from quizgen.model.tolerance import Tolerance

_BINDING = {"+": 1, "-": 1, "*": 2, "/": 2, "^": 3}


@dataclass(frozen=True, slots=True)
class Algebra(Answer):
    """The value is a tree of numbers and symbols. A later part may use its value `at` a point."""

    value: Expr
    symbols: tuple[str, ...]
    at: tuple[Fraction, ...] = ()

    is_list = False

    def read(self, typed: str) -> Expr:
        *steps, last = split_outside(clean(typed), "=")
        value = read_algebra(last, self.symbols)
        # What is too long to compare must be refused here, where the student can be told.
        self.matches(self.value, value)
        for step in steps:
            if not is_label(step) and not self.matches(value, read_algebra(step, self.symbols)):
                raise Unreadable("The two sides of an equals sign in it are not equal.")
        return value

    def doubt_if_wrong(self, value: Expr, typed: str) -> str:
        if self.is_given_twice(typed, r" (?=\()"):
            return BRACKET_DOUBT
        # Rounding leaves it within 1% of the key, wherever it is tried.
        with suppress(ArithmeticError):
            for start in (2, 5, 9):
                point = [Fraction(start + at, 11 + 2 * at) for at in range(len(self.symbols))]
                key = self._value_at(self.value, point)
                if 100 * abs(self._value_at(value, point) - key) > abs(key):
                    return ""
            return "Its numbers may have been rounded. Keep them exact."
        return ""

    def spell(self, value: Expr, notation: Notation = "aima") -> str:
        return _spelt(value)

    def model_answer(self, notation: Notation = "aima", exact: bool = False) -> str:
        """A spreadsheet would take an opening minus sign for a formula."""
        typed = _spelt(self.value)
        return f"({typed})" if typed.startswith("-") else typed

    def show(self, value: Expr, figures: int = 3) -> Text:
        return (value,)

    def matches(self, wanted: Expr, value: Expr) -> bool:
        try:
            return equivalent(wanted, value, self.symbols)
        except Unreadable:
            if wanted is self.value:
                raise
            return False

    def accepted(self, tolerance: Tolerance) -> Iterator[Text]:
        yield text("Accept any equivalent expression, simplified or not.")

    def entries(self, value: Expr) -> Entries:
        with suppress(ArithmeticError):
            return (self._value_at(value, self.at),) if self.at else ()
        return ()

    def can_follow(self, entries: Entries) -> bool:
        return bool(entries)

    def altered(self, value: Expr, stream: Randomness) -> Expr:
        """One number is changed or, where there is none, one symbol becomes its complement."""
        leaves = [each for each in _leaves(value) if isinstance(each, Num)]
        wanted = stream.choice(leaves or list(_leaves(value)))
        if not isinstance(wanted, Num):
            return rebuilt(value, lambda leaf: 1 - leaf if leaf is wanted else leaf)
        step = Fraction(1, 10 ** (decimal_places(wanted.value) or 0))
        moved = wanted.value + step * stream.choice((-3, -2, -1, 1, 2, 3))
        if moved <= 0 or (wanted.value < 1 <= moved):
            return value
        return rebuilt(value, lambda leaf: Num(moved) if leaf is wanted else leaf)

    def example(self, notation: Notation = "aima") -> str:
        first, last = keyboard_name(self.symbols[0]), keyboard_name(self.symbols[-1])
        return f"(3 - {first})/(2 + 5{last})"

    def instruction(self, notation: Notation = "aima") -> Text:
        names = listed(map(Symbol, self.symbols))
        return text("Write an expression in ", names, ". You need not simplify it.")

    def practice_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        return (f"You need not simplify it. Type it on one line, {like(self.example())}",)

    def boxes(self) -> tuple[Box, ...]:
        return (Box(size="line"),)

    def _value_at(self, value: Expr, point: Sequence[Fraction]) -> Fraction:
        numbers: dict[Expr, Expr] = {
            Symbol(name): Num(each) for name, each in zip(self.symbols, point, strict=True)
        }
        return value_of(rebuilt(value, lambda leaf: numbers.get(leaf, leaf)))


def _leaves(value: Expr) -> Iterator[Expr]:
    """Its numbers and symbols, but not its powers or the 1 of a complement."""
    for node in walk(value if isinstance(value, Op) else Op("+", (value,))):
        if isinstance(node, Op):
            inner = node.operands[:1] if node.operator == "^" else node.operands
            yield from (e for e in inner if not isinstance(e, Op) and e != Num(Fraction(1)))


def _spelt(node: Expr, least: int = 0) -> str:
    """In brackets, if it binds less tightly than `least`."""
    if isinstance(node, Symbol):
        return keyboard_name(node.name)
    if isinstance(node, Num):
        typed = exact_text(node.value)
        return f"({typed})" if least and not typed.replace(".", "").isdigit() else typed
    assert isinstance(node, Op)
    sign, (first, *rest) = node.operator, node.operands
    binding = _BINDING[sign]
    if not rest:
        typed = f"-{_spelt(first, 2)}"
    else:
        pieces = [_spelt(first, binding + (sign == "^")), *(_spelt(e, binding + 1) for e in rest)]
        typed = (f" {sign} " if binding == 1 else sign).join(pieces)
    return f"({typed})" if binding < least else typed
