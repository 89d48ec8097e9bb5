"""A question that a tutor wrote, before its values are drawn."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, fields, is_dataclass, replace
from fractions import Fraction
from typing import Any, Literal, Protocol, TypeVar

from quizgen.model.answers import Answer, Point, Scale
from quizgen.model.blocks import Blocks, Text
from quizgen.model.expressions import Expr, Relation
from quizgen.model.question import Mistake, Question
from quizgen.model.scenario import Scenario

OWN_TYPES = ("custom", "written")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Blank(Expr):
    """Stands for a drawn value, or in a formula for an earlier part's answer."""

    name: str
    percent: bool = False
    divides: bool = False
    """Whether it follows a slash in prose, where a fraction needs brackets."""


@dataclass(frozen=True, slots=True)
class Steps:
    """The numbers from `low` to `high`, `step` apart."""

    low: Fraction
    high: Fraction
    step: Fraction


@dataclass(frozen=True, slots=True)
class OwnOption:
    text: Text
    test: bool | Expr
    """Whether it is right, the condition under which it is, or its value in a comparison."""
    feedback: str = ""
    name: str = ""
    """If it is typed as itself, as `yes` is, and so needs no letter."""
    stays: bool = False
    """Whether it keeps its place when the others are shuffled."""


@dataclass(frozen=True, slots=True)
class OwnOptions:
    options: tuple[OwnOption, ...]
    rule: Literal["one", "all", "largest", "smallest"]


@dataclass(frozen=True, slots=True)
class OwnList:
    """Several numbers that are asked for together."""

    labels: tuple[Expr, ...]
    formulas: tuple[Expr, ...]


Source = Expr | Blocks | OwnOptions | OwnList | Answer
"""A formula or query, a written part's model answer, or an answer that no value changes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class OwnPart:
    name: str
    prompt: Blocks
    marks: Fraction
    answer: Source
    scale: Scale = "probability"
    label: Expr | None = None
    hint: Text = ()
    explanation: Blocks = ()
    mistakes: tuple[Mistake, ...] = ()
    """Their values are sources too."""
    points: tuple[Point, ...] = ()
    is_drawn: bool = False
    space: int = 0
    is_fixed: bool = False
    """Whether it keeps its marks when the question's total is shared out."""


@dataclass(frozen=True, slots=True)
class Reused:
    """A part of a built-in question, perhaps with the tutor's own words or marks."""

    name: str
    prompt: Blocks = ()
    marks: Fraction | None = None
    space: int = 0


class TiedTables(Protocol):
    """A network some of whose entries are formulas."""

    @property
    def cells(self) -> tuple[tuple[str, Expr], ...]:
        """Each such entry, as it was typed and as a formula."""

    @property
    def variables(self) -> tuple[str, ...]: ...

    def formulas_of(self, variable: str) -> tuple[Expr, ...]: ...

    def network(self, numbers: Mapping[str, Fraction]) -> Scenario:
        """With a number for each cell."""


@dataclass(frozen=True, slots=True)
class Authored:
    values: tuple[tuple[str, Steps | tuple[Fraction, ...] | Expr], ...]
    """In order: each is drawn from a range or a list, or worked out from those before it."""
    conditions: tuple[Relation, ...]
    statement: Blocks
    parts: tuple[OwnPart | Reused, ...]
    hides_graph: bool = False
    hidden_tables: tuple[str, ...] = ()
    tied: TiedTables | None = None


Adaptation = Callable[[Question], Authored]
"""Reads what a tutor wrote for a built-in question. That waits until the question is drawn,
because each variant has variables of its own."""


def rewritten(tree: T, change: Callable[[Expr], Expr | None]) -> T:
    """Blocks, text or an expression, with each node replaced for which `change` has another."""
    node: Any = tree
    if isinstance(node, Expr) and (other := change(node)):
        node = other
    elif isinstance(node, tuple):
        node = tuple(rewritten(each, change) for each in node)
    elif is_dataclass(node) and not isinstance(node, type):
        node = replace(
            node, **{f.name: rewritten(getattr(node, f.name), change) for f in fields(node)}
        )
    result: T = node
    return result


def nodes_in(tree: object, kind: type[T]) -> list[T]:
    found: list[T] = []
    rewritten(tree, lambda node: found.append(node) if isinstance(node, kind) else None)
    return found


def blanks_in(tree: object) -> set[str]:
    """The names of the values that blocks, text or a formula use."""
    return {each.name for each in nodes_in(tree, Blank)}
