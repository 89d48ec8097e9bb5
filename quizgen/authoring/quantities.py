"""A quantity is stated once, and gives a part its answer, its working and its follow-through."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY
from fractions import Fraction

from quizgen.authoring.equations import derive
from quizgen.model.answers import Number, Numbers, Scale
from quizgen.model.blocks import Blocks
from quizgen.model.evaluation import rebuilt, value_of
from quizgen.model.expressions import (
    Expr,
    Known,
    Num,
    Relation,
    children,
    equal,
    vector,
    with_numbers,
)
from quizgen.model.nodes import unchanging


@unchanging
class Quantity(Expr):
    """label = formula = value. The value is the engine's, so that each checks the other.

    In another quantity's formula it prints as its label, and follow-through goes on through it.
    """

    label: Expr
    formula: Expr
    value: Fraction
    _: KW_ONLY
    scale: Scale = "probability"
    margin: Fraction | None = None
    symbolic: bool = True
    """Whether the formula is printed in symbols before its numbers go in."""
    rounded: bool = False
    """Whether long numbers are printed to four figures. Beneath the print they stay exact."""
    shown: Blocks | None = None
    """Working to print in place of the usual equation."""

    def answer(self) -> Number:
        return Number(self.value, self.scale, self.margin)

    def working(self) -> Blocks:
        if self.shown is not None:
            return self.shown
        return (
            derive(self.label, labelled(self.formula), self.value, self.symbolic, self.rounded),
        )

    def in_full(self) -> Expr:
        return in_full(self.formula)


class Quantities:
    """A table or a distribution, asked for as one list. Each entry is a quantity."""

    def __init__(
        self,
        labels: Iterable[Expr],
        formulas: Iterable[Expr],
        values: Iterable[Fraction],
        *,
        sums_to_one: bool = False,
        scale: Scale = "probability",
        margin: Fraction | None = None,
        symbolic: bool = True,
        rounded: bool = False,
        shown: Blocks | None = None,
    ) -> None:
        self.labels, self.values = tuple(labels), tuple(values)
        self.entries = tuple(
            Quantity(*each, scale=scale, margin=margin, symbolic=symbolic, rounded=rounded)
            for each in zip(self.labels, formulas, self.values, strict=True)
        )
        self._answer = Numbers(self.values, self.labels, scale, margin, sums_to_one)
        self._shown = shown

    @classmethod
    def of(cls, entries: Sequence[Quantity], sums_to_one: bool = False) -> "Quantities":
        """Quantities of one scale, each with its own working, asked for together."""
        columns = zip(*((each.label, each.formula, each.value) for each in entries), strict=True)
        shown = tuple(block for each in entries for block in each.working())
        scale, margin = entries[0].scale, entries[0].margin
        return cls(*columns, sums_to_one=sums_to_one, scale=scale, margin=margin, shown=shown)

    def answer(self) -> Numbers:
        return self._answer

    def working(self) -> Blocks:
        if self._shown is not None:
            return self._shown
        return tuple(block for each in self.entries for block in each.working())

    def in_full(self) -> Expr:
        return vector(each.in_full() for each in self.entries)


def count(label: Expr, formula: Expr, value: int | None = None) -> Quantity:
    """A whole number, such as a table's size. Give the engine's value, if it has one."""
    result = value_of(labelled(formula)) if value is None else Fraction(value)
    return Quantity(label, formula, result, scale="count", symbolic=False)


def labelled(formula: Expr) -> Expr:
    """The formula as it is printed, with each quantity in it under its label."""
    return _with_quantities(formula, lambda each: Known(each.label, each.value))


def in_full(formula: Expr) -> Expr:
    """The formula as follow-through works it, with each quantity's own formula in its place."""
    return _with_quantities(formula, Quantity.in_full)


def _with_quantities(formula: Expr, stand_in: Callable[[Quantity], Expr]) -> Expr:
    if not _has_quantity((formula,)):
        return formula
    return rebuilt(formula, lambda leaf: stand_in(leaf) if type(leaf) is Quantity else leaf)


def _has_quantity(nodes: Iterable[Expr]) -> bool:
    for node in nodes:
        if type(node) is Quantity or (type(node) is not Known and _has_quantity(children(node))):
            return True
    return False


def worked(formula: Expr, result: Fraction) -> Relation | Num:
    """A calculation short enough for a table's cell: 0.2 × 0.9 = 0.18."""
    numbers = with_numbers(labelled(formula))
    return (
        numbers if numbers == Num(result) and isinstance(numbers, Num) else equal(numbers, result)
    )
