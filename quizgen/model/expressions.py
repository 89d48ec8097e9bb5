"""Expression trees. One tree is printed with symbols, printed with numbers, and evaluated.

Trees hold meaning, not typography: writers choose brackets, and apply the course's notation.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache
from typing import Literal

from quizgen.model.nodes import interned, unchanging
from quizgen.model.numbers import LARGEST_DENOMINATOR, is_short_decimal

Notation = Literal["aima", "berkeley", "explicit"]
Form = Literal["decimal", "fraction", "percent", "rounded"]
Operator = Literal[
    "+", "-", "*", "/", "^", "and", "or", "not", "max", "min", "choose", "argmax", "compare", "pick"
]
Sign = Literal["=", "≠", "<", "≤", ">", "≥", "∝", "→", "←", ":", "⊥", "not ⊥"]
Mark = Literal["bar", "hat", "tilde", "vec", "dot", "ddot", "underline", "overbrace", "underbrace"]
Arrangement = Literal["matrix", "aligned", "cases", "binomial"]


class Expr:
    """Any node. Python's arithmetic operators build larger trees."""

    __slots__ = ()

    def __add__(self, other: Operand) -> Expr:
        return total((self, other))

    def __mul__(self, other: Operand) -> Expr:
        return product((self, other))

    def __sub__(self, other: Operand) -> Expr:
        return Op("-", (self, expr(other)))

    def __rsub__(self, other: Operand) -> Expr:
        return Op("-", (expr(other), self))

    def __truediv__(self, other: Operand) -> Expr:
        return Op("/", (self, expr(other)))

    def __rtruediv__(self, other: Operand) -> Expr:
        return Op("/", (expr(other), self))

    def __pow__(self, other: Operand) -> Expr:
        return Op("^", (self, expr(other)))


Operand = Expr | Fraction | int


@unchanging
class Num(Expr):
    """An exact number. Printed as `rounded`, it shows `figures` figures and follows ≈."""

    value: Fraction
    form: Form | None = None
    figures: int = 3

    @property
    def printed_as(self) -> Form:
        return self.form or _usual_form(self.value.denominator)


@lru_cache(maxsize=4096)
def _usual_form(denominator: int) -> Form:
    if is_short_decimal(Fraction(1, denominator)):
        return "decimal"
    return "fraction" if denominator <= LARGEST_DENOMINATOR else "rounded"


@interned
class Symbol(Expr):
    """A variable or other name, in italics: `A`, `Rain`, `α`.

    One letter followed by digits, or by `_` and more, has a subscript: `f1`, `X_t`, `X_t+1`.
    """

    name: str


@interned
class Word(Expr):
    """Upright words inside mathematics: a state, an action, `EU`."""

    text: str


@interned
class Event(Expr):
    """A variable in one state.

    A Boolean event has the state `true` or `false` and prints as the notation says: `a` and `¬a`,
    `+a` and `−a`, or `A = true`. Any other event prints as `W = sunny` in every notation.
    """

    variable: str
    state: str
    boolean: bool = False


@interned
class Term(Expr):
    """A function of events and variables: `P(a, B | c)`, `f1(A, B)`, `EU(stay | r)`."""

    head: Expr
    of: tuple[Expr, ...]
    given: tuple[Expr, ...] = ()


@unchanging
class Known(Expr):
    """A quantity that prints as its label in a formula and as its value once numbers go in.

    With `part`, it is entry `index` of the answer to the nearest earlier part of that name, and
    follow-through replaces it with what the student wrote. See `answers.entries`.
    """

    label: Expr
    value: Fraction
    part: str | None = None
    index: int = 0


@unchanging
class Op(Expr):
    """Arithmetic or logic.

    Three operators serve follow-through between numbers and choices. `argmax` is the position of
    its largest operand. `compare` is 0, 1 or 2 as its first operand is above, below or equal to its
    second. `pick` is a table look-up: its first operand is a position among the others, and it
    prints as the operand picked.
    """

    operator: Operator
    operands: tuple[Expr, ...]


@unchanging
class Over(Expr):
    """A sum, product or maximum over variables. It has no value of its own."""

    variables: tuple[Expr, ...]
    body: Expr
    operator: Literal["sum", "product", "max"] = "sum"


@unchanging
class Relation(Expr):
    """Operands with a sign between each two: `x = y < z`, `A → B ← C`, `3 : 1`, `A ⊥ B | C`."""

    operands: tuple[Expr, ...]
    signs: tuple[Sign, ...]
    given: tuple[Expr, ...] = ()


@unchanging
class Group(Expr):
    """Items between commas: a vector `⟨⟩`, a set `{}`, a tuple `()`, an interval `[)` or bare."""

    items: tuple[Expr, ...]
    brackets: Literal["⟨⟩", "{}", "()", "[)", "[]", ""] = "⟨⟩"


@unchanging
class Run(Expr):
    """Mathematics as a tutor typed it, item by item. It has no value, and no bracket is added.

    A string is one sign or space. `brackets`, if any, holds the opening and the closing one, with
    a full stop for one that is left out.
    """

    items: tuple[Expr | str, ...]
    brackets: str = ""


@unchanging
class Scripted(Expr):
    """An item of a run with a subscript or a superscript. The base may be a sign such as ∑.

    With `limits`, they stand under and over it.
    """

    base: Expr | str
    below: Expr | None = None
    above: Expr | None = None
    limits: bool = False


@unchanging
class Stacked(Expr):
    """A fraction that a tutor typed, which keeps its rule wherever a format can draw one."""

    top: Expr
    bottom: Expr


@unchanging
class Root(Expr):
    body: Expr
    index: Expr | None = None


@unchanging
class Accented(Expr):
    body: Expr
    mark: Mark


@unchanging
class Array(Expr):
    """Rows of equal length. `columns` has l, c or r for each column."""

    rows: tuple[tuple[Expr, ...], ...]
    columns: str
    kind: Arrangement = "matrix"


P = Symbol("P")
ALPHA = Symbol("α")


def expr(operand: Operand) -> Expr:
    if isinstance(operand, Expr):
        return operand
    return Num(operand if type(operand) is Fraction else Fraction(operand))


def _chain(operator: Literal["+", "*"], operands: Iterable[Operand], empty: int) -> Expr:
    flat: list[Expr] = []
    for operand in operands:
        if type(operand) is Op and operand.operator == operator:
            flat += operand.operands
        else:
            flat.append(operand if isinstance(operand, Expr) else expr(operand))
    if len(flat) > 1:
        return Op(operator, tuple(flat))
    return flat[0] if flat else expr(empty)


def total(terms: Iterable[Operand]) -> Expr:
    return _chain("+", terms, 0)


def product(factors: Iterable[Operand]) -> Expr:
    return _chain("*", factors, 1)


def vector(items: Iterable[Operand]) -> Group:
    return Group(tuple(map(expr, items)))


def symbols(names: Iterable[str]) -> tuple[Expr, ...]:
    return tuple(map(Symbol, names))


def name_set(names: Iterable[str]) -> Group:
    return Group(symbols(names), "{}")


def prob(*of: Expr, given: Iterable[Expr] = ()) -> Term:
    return Term(P, of, tuple(given))


def related(sign: Sign, *operands: Operand) -> Relation:
    return Relation(tuple(map(expr, operands)), (sign,) * (len(operands) - 1))


def equal(*operands: Operand) -> Relation:
    return related("=", *operands)


def independent(left: Expr, right: Expr, given: Iterable[Expr] = ()) -> Relation:
    return Relation((left, right), ("⊥",), tuple(given))


def children(node: Expr) -> tuple[Expr, ...]:
    """The sub-trees that can hold numbers."""
    if type(node) is Op or type(node) is Relation:
        return node.operands
    if type(node) is Group:
        return node.items
    return (node.body,) if type(node) is Over else ()


def walk(node: Expr) -> Iterator[Expr]:
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        stack += reversed(children(node))


def references(*formulas: Expr) -> list[Known]:
    """The quantities in formulas that come from earlier parts."""
    found = []
    for node in formulas:
        if type(node) is Known:
            if node.part:
                found.append(node)
        elif type(node) is not Num and (inner := children(node)):
            found += references(*inner)
    return found


def with_numbers(node: Expr) -> Expr:
    """The same tree with each known quantity's value in place of its label."""
    if type(node) is Known:
        return Num(node.value)
    if type(node) is Op:
        return Op(node.operator, tuple([with_numbers(each) for each in node.operands]))
    if type(node) is Group:
        return Group(tuple(map(with_numbers, node.items)), node.brackets)
    if type(node) is Relation:
        return Relation(tuple(map(with_numbers, node.operands)), node.signs, node.given)
    return node


def is_approximate(*nodes: Expr) -> bool:
    """Whether a rounded number is printed in any of them, so that ≈ must stand before it."""
    for node in nodes:
        if type(node) is Num:
            if node.printed_as == "rounded":
                return True
        elif type(node) is not Known and (inner := children(node)) and is_approximate(*inner):
            return True
    return False
