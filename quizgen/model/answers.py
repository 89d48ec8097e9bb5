"""The kinds of answer. Each holds the model answer as `value`, and all that marking it needs.

A mistake's value, and a student's answer once read, have the same type as the kind's `value`.
Where several answers are right, `also` lists the others, so the marker needs no engine.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Literal

from quizgen.model.blocks import Blocks, Text
from quizgen.model.expressions import Expr

Scale = Literal["probability", "count", "odds", "ratio", "utility"]
"""A probability lies in 0 to 1. A count needs equality. Odds may be typed as `3:1`.
A ratio is any other number, such as α. A utility is marked by its own `margin`."""

BOOLEAN = ("true", "false")


@dataclass(frozen=True, slots=True)
class Number:
    """With a `margin`, any value that near is right, and the paper says so."""

    value: Fraction
    scale: Scale = "probability"
    margin: Fraction | None = None


@dataclass(frozen=True, slots=True)
class Numbers:
    """A distribution or table, typed as a list in the order of `labels`."""

    value: tuple[Fraction, ...]
    labels: tuple[Expr, ...]
    scale: Scale = "probability"
    margin: Fraction | None = None
    sums_to_one: bool = False


@dataclass(frozen=True, slots=True)
class Option:
    """What a student types to choose it, and other ways to say the same.

    Options with `shown` text are printed as a list under their names, which are then letters.
    """

    name: str
    aliases: tuple[str, ...] = ()
    shown: Text = ()


@dataclass(frozen=True, slots=True)
class Choice:
    """One of a few options; the value is its position."""

    value: int
    options: tuple[Option, ...]

    def accepts(self, value: int) -> bool:
        return value == self.value


@dataclass(frozen=True, slots=True)
class Slot:
    """A variable and its states. It is Boolean if they are `true` and `false`."""

    name: str
    states: tuple[str, ...] = BOOLEAN


@dataclass(frozen=True, slots=True)
class States:
    """A state for each variable, as in a sample or a Viterbi path; the value holds positions."""

    value: tuple[int, ...]
    slots: tuple[Slot, ...]

    def accepts(self, value: tuple[int, ...]) -> bool:
        return value == self.value


@dataclass(frozen=True, slots=True)
class NameSet:
    """Some of the names in `universe` (variables, or numbers of samples), in any order."""

    value: tuple[str, ...]
    universe: tuple[str, ...]
    also: tuple[tuple[str, ...], ...] = ()

    def accepts(self, value: tuple[str, ...]) -> bool:
        return any(set(value) == set(each) for each in (self.value, *self.also))


@dataclass(frozen=True, slots=True)
class Edges:
    """A set of arrows, each a (parent, child) pair of names in `universe`."""

    value: tuple[tuple[str, str], ...]
    universe: tuple[str, ...]
    also: tuple[tuple[tuple[str, str], ...], ...] = ()

    def accepts(self, value: tuple[tuple[str, str], ...]) -> bool:
        return any(set(value) == set(each) for each in (self.value, *self.also))


@dataclass(frozen=True, slots=True)
class Ordering:
    """Names from `universe` in sequence. With `before`, any order keeping those pairs is right."""

    value: tuple[str, ...]
    universe: tuple[str, ...]
    also: tuple[tuple[str, ...], ...] = ()
    before: tuple[tuple[str, str], ...] | None = None

    def accepts(self, value: tuple[str, ...]) -> bool:
        if self.before is None:
            return value == self.value or value in self.also
        return sorted(value) == sorted(self.value) and all(
            value.index(first) < value.index(second) for first, second in self.before
        )


@dataclass(frozen=True, slots=True)
class Route:
    """The nodes along a path in a graph, from either end. `edges` lets it print with arrows."""

    value: tuple[str, ...]
    universe: tuple[str, ...]
    edges: tuple[tuple[str, str], ...]
    also: tuple[tuple[str, ...], ...] = ()

    def accepts(self, value: tuple[str, ...]) -> bool:
        return any(each in (value, value[::-1]) for each in (self.value, *self.also))


Atom = tuple[str, str | None]
"""A variable, and its state if it is fixed."""


@dataclass(frozen=True, slots=True)
class Conditional:
    """The term P(of | given)."""

    of: tuple[Atom, ...]
    given: tuple[Atom, ...] = ()


@dataclass(frozen=True, slots=True)
class SumProduct:
    """A product of probability terms, summed over some variables, perhaps scaled by α."""

    terms: tuple[Conditional, ...]
    summed: tuple[str, ...] = ()
    normalised: bool = False

    def meaning(self) -> tuple[frozenset[str], list[tuple[list[str], list[str]]]]:
        """Equal for any order of sums, terms or conditions, and with or without α."""
        terms = [(sorted(map(repr, t.of)), sorted(map(repr, t.given))) for t in self.terms]
        return frozenset(self.summed), sorted(terms)


@dataclass(frozen=True, slots=True)
class Expression:
    """A factorisation or a sum of products over the variables in `slots`, marked by meaning."""

    value: SumProduct
    slots: tuple[Slot, ...]
    also: tuple[SumProduct, ...] = ()

    def accepts(self, value: SumProduct) -> bool:
        meaning = value.meaning()
        return any(meaning == each.meaning() for each in (self.value, *self.also))


@dataclass(frozen=True, slots=True)
class Written:
    """Prose, which the tutor marks."""

    value: Blocks


Numeric = Number | Numbers
Discrete = Choice | States | NameSet | Edges | Ordering | Route | Expression
Answer = Numeric | Discrete | Written

YES = Option("yes", ("y", "true", "t"))
NO = Option("no", ("n", "false", "f"))
INDEPENDENT = (
    Option("yes", (*YES.aliases, "independent", "d-separated", "guaranteed")),
    Option("no", (*NO.aliases, "dependent", "not independent", "not guaranteed", "d-connected")),
)


def yes_no(yes: bool, options: tuple[Option, Option] = (YES, NO)) -> Choice:
    return Choice(0 if yes else 1, options)


def entries(answer: Answer, value: Any) -> tuple[Fraction, ...]:
    """A value as the numbers that a later part's formula refers to, or that its own computes.

    A choice or a state is its position. A set is a 1 or a 0 for each name in its universe.
    """
    match answer:
        case Number() | Choice():
            return (Fraction(value),)
        case Numbers():
            return tuple(value)
        case States():
            return tuple(map(Fraction, value))
        case NameSet():
            return tuple(Fraction(name in value) for name in answer.universe)
        case _:
            return ()
