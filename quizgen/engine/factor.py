"""Factors (section 13.3.2), held as Python integers over one denominator.

That is exact, and takes one integer operation an entry where a rational takes a gcd as well.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm, prod

import numpy as np
from numpy.typing import NDArray

from quizgen.engine.errors import ImpossibleEvidence, NotADistribution, UnknownName

Assignment = Mapping[str, str]
"""A state for each of some variables, by name."""


@dataclass(frozen=True, slots=True)
class Variable:
    name: str
    states: tuple[str, ...] = ("true", "false")

    def __post_init__(self) -> None:
        if len(set(self.states)) < len(self.states):
            raise UnknownName(f"{self.name} has two states with one name")

    def index(self, state: str) -> int:
        if state not in self.states:
            choices = ", ".join(self.states)
            raise UnknownName(f"{self.name} has no state {state!r}; its states are {choices}")
        return self.states.index(state)


def assignments(variables: Sequence[Variable]) -> Iterator[dict[str, str]]:
    """Every combination of states, the last variable changing fastest.

    >>> [*assignments([Variable("A")])]
    [{'A': 'true'}, {'A': 'false'}]
    """
    names = [variable.name for variable in variables]
    for states in itertools.product(*[variable.states for variable in variables]):
        yield dict(zip(names, states, strict=True))


def exact(value: Fraction | int | str) -> Fraction:
    """A Fraction from a Fraction, an integer, a sympy Rational or text. A float is refused.

    >>> exact("0.1")
    Fraction(1, 10)
    """
    if type(value) is Fraction:
        return value
    if isinstance(value, float):
        raise TypeError(f"{value} is a float, which is not exact; write '{value}' in quotes")
    return Fraction(value)


def over_one_denominator(values: Iterable[Fraction | int]) -> tuple[list[int], int]:
    """The values' numerators over their least common denominator.

    >>> over_one_denominator([Fraction(1, 2), Fraction(1, 3)])
    ([3, 2], 6)
    """
    ratios = [value.as_integer_ratio() for value in values]
    common = lcm(*{bottom for _, bottom in ratios})
    return [top * (common // bottom) for top, bottom in ratios], common


def flaw_in_distribution(values: Iterable[Fraction]) -> str | None:
    """Why the values are not a distribution, if they are not.

    >>> flaw_in_distribution([Fraction(1, 2), Fraction(1, 3)])
    'sums to 5/6, not 1'
    """
    counts, common = over_one_denominator(values)
    if min(counts) < 0:
        return "has a negative entry"
    return None if sum(counts) == common else f"sums to {Fraction(sum(counts), common)}, not 1"


class Factor:
    """A number for each assignment to its variables. It never changes.

    >>> DENTIST.restrict({"Toothache": "true"}).sum_out("Catch").normalised().values()
    (Fraction(3, 5), Fraction(2, 5))
    """

    __slots__ = ("denominator", "numerators", "scope", "variables")

    def __init__(
        self, variables: Sequence[Variable], numerators: NDArray[np.object_], denominator: int
    ) -> None:
        self.variables = tuple(variables)
        self.scope = tuple([variable.name for variable in variables])
        self.numerators = np.asarray(numerators, dtype=object)
        self.denominator = denominator

    @classmethod
    def of(cls, variables: Sequence[Variable], values: Iterable[Fraction | int | str]) -> Factor:
        """From its values, in the order of `assignments`."""
        numbers = [exact(value) for value in values]
        shape = [len(variable.states) for variable in variables]
        if len(numbers) != prod(shape):
            raise NotADistribution(f"{len(numbers)} values are given for {prod(shape)} entries")
        counts, common = over_one_denominator(numbers)
        return cls(variables, np.array(counts, dtype=object).reshape(shape), common)

    def values(self) -> tuple[Fraction, ...]:
        return tuple([Fraction(count, self.denominator) for count in self.numerators.flat])

    def rows(self) -> Iterator[tuple[dict[str, str], Fraction]]:
        return zip(assignments(self.variables), self.values(), strict=True)

    def at(self, assignment: Assignment) -> Fraction:
        """The entry that agrees with an assignment, which may cover other variables too."""
        index = tuple([each.index(assignment[each.name]) for each in self.variables])
        return Fraction(self.numerators[index], self.denominator)

    def total(self) -> Fraction:
        return Fraction(sum(self.numerators.flat), self.denominator)

    def restrict(self, evidence: Assignment) -> Factor:
        """The entries that agree with the evidence. Observed variables leave the scope."""
        index = tuple(
            v.index(evidence[v.name]) if v.name in evidence else slice(None) for v in self.variables
        )
        kept = [variable for variable in self.variables if variable.name not in evidence]
        return Factor(kept, self.numerators[index], self.denominator)

    def __mul__(self, other: Factor) -> Factor:
        variables = self.variables + tuple(v for v in other.variables if v.name not in self.scope)
        numerators = self._spread(variables) * other._spread(variables)
        return Factor(variables, numerators, self.denominator * other.denominator)

    def _spread(self, variables: Sequence[Variable]) -> NDArray[np.object_]:
        """The numerators with an axis for each variable, ready to broadcast."""
        axes = [self.scope.index(v.name) for v in variables if v.name in self.scope]
        shape = [len(v.states) if v.name in self.scope else 1 for v in variables]
        return self.numerators.transpose(axes).reshape(shape)

    def sum_out(self, *names: str) -> Factor:
        return self.marginal(*[name for name in self.scope if name not in names])

    def marginal(self, *names: str) -> Factor:
        """Summed over every other variable, with its scope in the order given."""
        if missing := [name for name in names if name not in self.scope]:
            raise UnknownName(f"there is no variable {missing[0]!r}")
        kept = [self.scope.index(name) for name in names]
        others = [axis for axis in range(len(self.scope)) if axis not in kept]
        numerators = self.numerators.transpose(others + kept)
        if others:
            numerators = numerators.sum(axis=tuple(range(len(others))))
        return Factor([self.variables[axis] for axis in kept], numerators, self.denominator)

    def normalised(self) -> Factor:
        total = sum(self.numerators.flat)
        if not total:
            raise ImpossibleEvidence("the evidence has probability 0")
        return Factor(self.variables, self.numerators, total)


def join(factors: Iterable[Factor]) -> Factor:
    """The pointwise product.

    >>> join([SPRINKLER.factors["Cloudy"], SPRINKLER.factors["Rain"]]).values()
    (Fraction(2, 5), Fraction(1, 10), Fraction(1, 10), Fraction(2, 5))
    """
    first, *others = list(factors) or [Factor.of((), [1])]
    for factor in others:
        first *= factor
    return first


def joint_table(variables: Sequence[Variable], values: Iterable[Fraction | int | str]) -> Factor:
    """A factor that is checked to be a full joint distribution.

    >>> joint_table([Variable("A")], ["0.2", "4/5"]).at({"A": "false"})
    Fraction(4, 5)
    """
    table = Factor.of(variables, values)
    if flaw := flaw_in_distribution(table.values()):
        raise NotADistribution(f"the joint table {flaw}")
    return table
