"""An answer's value as it is printed in a solution or among multiple-choice options."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Any

from quizgen.model import answers as kinds
from quizgen.model.blocks import Paragraph, Text
from quizgen.model.expressions import (
    ALPHA,
    Event,
    Expr,
    Group,
    Num,
    Over,
    Relation,
    Sign,
    Symbol,
    Word,
    equal,
    prob,
    product,
    related,
    symbols,
)
from quizgen.model.numbers import roundings


def result_forms(value: Fraction, figures: int = 3) -> tuple[Num, ...]:
    """A result as a lecturer leaves it: exact, then rounded unless it is already a decimal."""
    exact = Num(value, figures=figures)
    if exact.printed_as == "fraction":
        return exact, Num(value, "rounded", figures)
    return (exact,)


def brief(value: Fraction, figures: int = 3) -> Num:
    """A value in few digits: exact if that is short, otherwise rounded."""
    short = value.denominator == 1 or roundings(value, figures + 1)[0] == value
    return Num(value, "decimal" if short else "rounded", figures)


def path_expr(nodes: Sequence[str], edges: Iterable[tuple[str, str]]) -> Relation:
    """A path with its arrows, as in A → B ← C."""
    forward = set(edges)
    signs: list[Sign] = ["→" if step in forward else "←" for step in pairwise(nodes)]
    return Relation(symbols(nodes), tuple(signs))


def sum_product_expr(value: kinds.SumProduct, slots: Iterable[kinds.Slot]) -> Expr:
    boolean = {slot.name for slot in slots if slot.states == kinds.BOOLEAN}

    def atoms(items: tuple[kinds.Atom, ...]) -> list[Expr]:
        return [Symbol(v) if s is None else Event(v, s, v in boolean) for v, s in items]

    body = product(prob(*atoms(term.of), given=atoms(term.given)) for term in value.terms)
    for name in reversed(value.summed):
        body = Over((Symbol(name),), body)
    return ALPHA * body if value.normalised else body


def show(answer: kinds.Answer, value: Any, figures: int = 3) -> Text:
    """The key's value, a mistake's or a student's, as running text."""
    match answer:
        case kinds.Number():
            forms = result_forms(value, figures)
            return (equal(*forms) if forms[1:] else forms[0],)
        case kinds.Numbers():
            items = tuple(brief(each, figures) for each in value)
            return (Group(items, "⟨⟩" if answer.sums_to_one else ""),)
        case kinds.Choice():
            option = answer.options[value]
            return (f"{option.name}: ", *option.shown) if option.shown else (option.name,)
        case kinds.States():
            pairs = zip(answer.slots, value, strict=True)
            events = [Event(s.name, s.states[i], s.states == kinds.BOOLEAN) for s, i in pairs]
            return (Group(tuple(events), ""),)
        case kinds.NameSet():
            names = [Word(name) if name.isdigit() else Symbol(name) for name in value]
            return (Group(tuple(names), "{}"),) if names else ("none",)
        case kinds.Edges():
            arrows = tuple(related("→", *symbols(edge)) for edge in value)
            return (Group(arrows, ""),) if arrows else ("none",)
        case kinds.Ordering():
            return (Group(symbols(value), ""),)
        case kinds.Route():
            return (path_expr(value, answer.edges),)
        case kinds.Expression():
            return (sum_product_expr(value, answer.slots),)
        case kinds.Written():
            lines = [(" ", *block.text) for block in value if isinstance(block, Paragraph)]
            return tuple(inline for line in lines for inline in line)[1:]
