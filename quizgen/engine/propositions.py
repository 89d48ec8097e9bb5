"""The probability of a proposition sums the cells where it holds (sections 12.2.2 and 12.3)."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from math import prod
from operator import mul

from quizgen.engine.errors import ImpossibleEvidence, UnknownName
from quizgen.engine.factor import Assignment, Factor


@dataclass(frozen=True, slots=True)
class Is:
    variable: str
    state: str


@dataclass(frozen=True, slots=True)
class Not:
    operand: Proposition


@dataclass(frozen=True, slots=True)
class And:
    operands: tuple[Proposition, ...]


@dataclass(frozen=True, slots=True)
class Or:
    operands: tuple[Proposition, ...]


Proposition = Is | Not | And | Or


def all_of(assignment: Assignment) -> Proposition:
    """The proposition that each variable is in its state.

    >>> all_of({"Cavity": "true"})
    Is(variable='Cavity', state='true')
    """
    atoms = tuple([Is(*each) for each in assignment.items()])
    return atoms[0] if len(atoms) == 1 else And(atoms)


def atoms(proposition: Proposition) -> list[Is]:
    """Each statement about one variable that the proposition makes.

    >>> [atom.variable for atom in atoms(Or((Is("A", "true"), Not(Is("B", "true")))))]
    ['A', 'B']
    """
    if isinstance(proposition, Is):
        return [proposition]
    if isinstance(proposition, Not):
        return atoms(proposition.operand)
    return [atom for operand in proposition.operands for atom in atoms(operand)]


def holds(proposition: Proposition, world: Assignment) -> bool:
    """Whether the proposition is true in a world.

    >>> holds(Not(Is("Cavity", "true")), {"Cavity": "false"})
    True
    """
    if isinstance(proposition, Is):
        return world[proposition.variable] == proposition.state
    if isinstance(proposition, Not):
        return not holds(proposition.operand, world)
    deciding = isinstance(proposition, Or)
    for operand in proposition.operands:
        if holds(operand, world) == deciding:
            return deciding
    return not deciding


def chance(table: Factor, event: Proposition, given: Proposition | None = None) -> Fraction:
    """P(event | given) in a joint table.

    >>> float(chance(DENTIST, Or((Is("Cavity", "true"), Is("Toothache", "true")))))
    0.28
    """
    counts, wanted = table.numerators.ravel().tolist(), cells_where(table, event)
    if given:
        counts = [*map(mul, counts, cells_where(table, given))]
    if not (bottom := sum(counts)):
        raise ImpossibleEvidence("the evidence has probability 0")
    return Fraction(sum(compress(counts, wanted)), bottom)


def cells_where(table: Factor, proposition: Proposition) -> Sequence[bool]:
    """For each entry of a table, in order, whether the proposition holds there.

    >>> [*map(int, cells_where(DENTIST, Not(Is("Cavity", "true"))))]
    [0, 0, 0, 0, 1, 1, 1, 1]
    """
    if isinstance(proposition, Is):
        if proposition.variable not in table.scope:
            raise UnknownName(f"there is no variable {proposition.variable!r}")
        axis, shape = table.scope.index(proposition.variable), table.numerators.shape
        state, run = table.variables[axis].index(proposition.state), prod(shape[axis + 1 :])
        cycle = [False] * (run * state) + [True] * run + [False] * (run * (shape[axis] - state - 1))
        return cycle * prod(shape[:axis])
    if isinstance(proposition, Not):
        return [not each for each in cells_where(table, proposition.operand)]
    columns = [cells_where(table, operand) for operand in proposition.operands]
    if not columns:
        return [isinstance(proposition, And)] * table.numerators.size
    return [*map(any if isinstance(proposition, Or) else all, zip(*columns, strict=True))]
