"""A factorisation or a sum of products, marked by its meaning."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise

from quizgen.model.answers.kind import (
    NONE,
    Answer,
    Box,
    Randomness,
    also_accepted,
    like,
    strangers,
)
from quizgen.model.answers.reading.aliases import Aliases
from quizgen.model.answers.reading.events import (
    BOOLEAN,
    Atom,
    Slot,
)
from quizgen.model.answers.reading.products import Conditional, SumProduct, read_product
from quizgen.model.answers.reading.text import (
    clean,
)
from quizgen.model.blocks import Text, listed, text
from quizgen.model.expressions import (
    ALPHA,
    Event,
    Expr,
    Notation,
    Over,
    Symbol,
    prob,
    product,
)
from quizgen.model.tolerance import Tolerance


@dataclass(frozen=True, slots=True)
class Expression(Answer):
    """It is over the variables in `slots`. `also` lists the other expressions that are right."""

    value: SumProduct
    slots: tuple[Slot, ...]
    also: tuple[SumProduct, ...] = ()
    has_evidence: bool = False
    """Whether the example shows a fixed state regardless, so that it gives nothing away."""

    def read(self, typed: str) -> SumProduct:
        aliases = Aliases(self.slots)
        found = read_product(clean(aliases.text(typed)), aliases.slots, (self.value, *self.also))
        restore = aliases.restored_atoms
        terms = tuple(Conditional(restore(term.of), restore(term.given)) for term in found.terms)
        return SumProduct(terms, tuple(map(aliases.restored, found.summed)), found.normalised)

    def contradicts(self, value: SumProduct, reason: str, asked: str) -> bool:
        """A remark may be one more sum or term."""
        return bool(re.match(r"(?i)sum|Σ|P\([^=]*$", reason))

    def doubt_if_wrong(self, value: SumProduct, typed: str) -> str:
        keys = (self.value, *self.also)
        if any(self.matches(_unfixed(key), _unfixed(value)) for key in keys):
            return "Check its capitals: a capital is a variable, and a small letter is a state."
        named = {state for slot in self.slots for state in slot.states} - set(BOOLEAN)
        if any(self.matches(_unfixed(key, named), value) for key in keys):
            return "Does it mean the observed state? Give the state, as in W=sunny."
        return ""

    def spell(self, value: SumProduct, notation: Notation = "aima") -> str:
        return _sum_product(value, self.slots, notation)

    def show(self, value: SumProduct, figures: int = 3) -> Text:
        return (sum_product_expr(value, self.slots),)

    def matches(self, wanted: SumProduct, value: SumProduct) -> bool:
        return wanted.meaning() == value.meaning()

    def others(self) -> tuple[SumProduct, ...]:
        return self.also

    def share(self, value: SumProduct) -> Fraction:
        return max(_of_terms(key, value) for key in (self.value, *self.also))

    def accepted(self, tolerance: Tolerance) -> Iterator[Text]:
        yield text("Accept the terms in any order.")
        yield from also_accepted(self)

    def credit_rule(self) -> str:
        rule = "Each right term earns an equal share, and each wrong one cancels a share."
        sums = " The sums count as one term." if self.value.summed else ""
        return rule + sums if self.value.terms[1:] else ""

    def altered(self, value: SumProduct, stream: Randomness) -> SumProduct:
        at = stream.below(len(value.terms))
        term = value.terms[at]
        if not term.given or not stream.below(3):
            wrong = self._in_another_state(term, stream)
        else:
            wrong = _with_another_condition(term, value, stream)
        return replace(value, terms=(*value.terms[:at], wrong, *value.terms[at + 1 :]))

    def _in_another_state(self, term: Conditional, stream: Randomness) -> Conditional:
        states = {slot.name: slot.states for slot in self.slots}
        if not (fixed := [atom for atom in term.of + term.given if atom[1] in states[atom[0]]]):
            return term
        old = stream.choice(fixed)
        new = {old: (old[0], stream.choice([each for each in states[old[0]] if each != old[1]]))}
        return Conditional(*(tuple(new.get(a, a) for a in side) for side in (term.of, term.given)))

    def _specimen(self) -> tuple[SumProduct, tuple[Slot, ...]]:
        x, y, _ = strangers(slot.name for slot in self.slots)
        terms = self.value.terms
        fixed = self.has_evidence or any(state for t in terms for _, state in t.of + t.given)
        summed = (x,) if self.value.summed else ()
        first: Atom = (x, "true" if fixed and not summed else None)
        second: Atom = (y, "false" if fixed else None)
        chain = (Conditional((first,)), Conditional((second,), (first,)))
        return SumProduct(chain, summed), (Slot(x), Slot(y))

    def example(self, notation: Notation = "aima") -> str:
        return _sum_product(*self._specimen(), notation)

    def instruction(self, notation: Notation = "aima") -> Text:
        return (f"Write it in the form {self.example(notation)}.",)

    def pen_instruction(self, notation: Notation = "aima") -> Text:
        return text("Write it in the form ", sum_product_expr(*self._specimen()), ".")

    def practice_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        return (f"Type it on one line, {like(self.example(notation))}",)

    def boxes(self) -> tuple[Box, ...]:
        return (Box(size="line"),)

    def hint_of_size(self) -> Text:
        count, summed = len(self.value.terms), self.value.summed
        over = text(", and sums over ", listed(map(Symbol, summed))) if summed else ()
        return text(f"has {count} term{'s' * (count > 1)}", over)

    def hint_of_start(self) -> Text:
        some = self.value.terms[: len(self.value.terms) // 2]
        return text("includes ", self.show(SumProduct(some))) if some else ()


def _with_another_condition(
    term: Conditional, whole: SumProduct, stream: Randomness
) -> Conditional:
    """One that is summed out changes sides instead, since without it the value could stay right."""
    taken = stream.choice(term.given)
    kept = tuple(each for each in term.given if each != taken)
    if taken[0] in whole.summed:
        return Conditional((taken,), (*kept, *term.of))
    others = [a for each in whole.terms for a in each.of if a not in (*term.of, *term.given)]
    return Conditional(term.of, (*kept, *stream.sample(others, min(len(others), 1))))


def sum_product_expr(value: SumProduct, slots: Iterable[Slot]) -> Expr:
    boolean = {slot.name for slot in slots if slot.states == BOOLEAN}

    def atoms(items: tuple[Atom, ...]) -> list[Expr]:
        return [Symbol(v) if s is None else Event(v, s, v in boolean) for v, s in items]

    body = product(prob(*atoms(term.of), given=atoms(term.given)) for term in value.terms)
    for name in reversed(value.summed):
        body = Over((Symbol(name),), body)
    return ALPHA * body if value.normalised else body


def _sum_product(value: SumProduct, slots: Iterable[Slot], notation: Notation) -> str:
    slots = tuple(slots)
    lowered = sorted(slot.name.lower() for slot in slots)
    clashes = {first for first, second in pairwise(lowered) if first == second}
    # Lower case marks an event only for a Boolean whose name has a capital and stays distinct.
    brief = {
        slot.name
        for slot in slots
        if slot.states == BOOLEAN and slot.name.lower() not in {slot.name, *clashes}
    }

    def atom(variable: str, state: str | None) -> str:
        if state is None:
            return variable
        if notation == "explicit" or variable not in brief:
            return f"{variable}={state}"
        signs = ("+", "-") if notation == "berkeley" else ("", "~")
        return signs[state != "true"] + variable.lower()

    def term(each: Conditional) -> str:
        sides = (each.of, each.given) if each.given else (each.of,)
        return f"P({'|'.join(','.join(atom(*item) for item in side) for side in sides)})"

    scale = ["alpha"] if value.normalised else []
    return " ".join([*scale, *(f"sum_{name}" for name in value.summed), *map(term, value.terms)])


def _of_terms(key: SumProduct, given: SumProduct) -> Fraction:
    def items(value: SumProduct) -> Counter[object]:
        summed, terms = value.meaning()
        return Counter([*map(repr, terms), *([summed] if summed else [])])

    wanted, found = items(key), items(given)
    earned = (wanted & found).total() - (found - wanted).total()
    return max(NONE, Fraction(earned, wanted.total()))


def _unfixed(value: SumProduct, states: Collection[str] = ("true",)) -> SumProduct:
    def side(atoms: tuple[Atom, ...]) -> tuple[Atom, ...]:
        return tuple((name, None if state in states else state) for name, state in atoms)

    terms = tuple(Conditional(side(term.of), side(term.given)) for term in value.terms)
    return replace(value, terms=terms)
