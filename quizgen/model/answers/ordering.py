"""Names in sequence, as in a topological order or an order of elimination."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from quizgen.model.answers.kind import (
    Answer,
    Randomness,
    also_accepted,
    strangers,
)
from quizgen.model.answers.reading.names import (
    FORWARD,
    LISTING,
    Names,
    body_of,
    named_in,
    sequence,
)
from quizgen.model.answers.reading.text import (
    Unreadable,
    clean,
)
from quizgen.model.blocks import Text, listed, text
from quizgen.model.expressions import (
    Group,
    Notation,
    Symbol,
    symbols,
)
from quizgen.model.tolerance import Tolerance


@dataclass(frozen=True, slots=True)
class Ordering(Answer):
    """With `before`, any order that keeps those pairs is right. Otherwise `also` lists them."""

    value: Names
    universe: Names
    also: tuple[Names, ...] = ()
    before: tuple[tuple[str, str], ...] | None = None
    start_is_given: bool = False
    """Whether the question says which name comes first."""

    def read(self, typed: str) -> Names:
        text = clean(typed)
        order = sequence(text, self.universe, f"{LISTING}(?:then )?|{FORWARD}| ?[-<] ?")
        if {"<", ">"} <= set(body_of(text, self.universe)):
            raise Unreadable("Its signs point both ways. List the names from first to last.")
        return order

    def contradicts(self, value: Names, reason: str, asked: str) -> bool:
        if not value:
            return False
        verb = r"\b(\w+) (?:(?:must |should )?(?:comes?|go|goes|is|be) )?"
        pairs = named_in(reason, value, rf"{verb}(?:before|precedes) (\w+)")
        pairs += [each[::-1] for each in named_in(reason, value, rf"{verb}(?:after|follows) (\w+)")]
        pairs += [(name, value[0]) for (name,) in named_in(reason, value, rf"{verb}first\b")]
        pairs += [(value[-1], name) for (name,) in named_in(reason, value, rf"{verb}last\b")]
        return any(value.index(first) > value.index(second) for first, second in pairs)

    def spell(self, value: Names, notation: Notation = "aima") -> str:
        return ", ".join(value) or "none"

    def show(self, value: Names, figures: int = 3) -> Text:
        return (Group(symbols(value), ""),)

    def others(self) -> tuple[Names, ...]:
        return self.also

    def has_others(self) -> bool:
        return bool(self.also) or self.before is not None

    def accepts(self, value: Names) -> bool:
        if self.before is None:
            return value == self.value or value in self.also
        return sorted(value) == sorted(self.value) and all(
            value.index(first) < value.index(second) for first, second in self.before
        )

    def accepted(self, tolerance: Tolerance) -> Iterator[Text]:
        if self.before is None:
            yield from also_accepted(self)
            return
        pairs = [text(Symbol(first), " before ", Symbol(second)) for first, second in self.before]
        yield text("Accept any order", (" with ", *listed(pairs)) if pairs else (), ".")

    def altered(self, value: Names, stream: Randomness) -> Names:
        given = int(self.start_is_given)
        return (*value[:given], *stream.shuffled(value[given:]))

    def example(self, notation: Notation = "aima") -> str:
        return "{}, {}, {}".format(*strangers(self.universe))

    def instruction(self, notation: Notation = "aima") -> Text:
        return ("List them from first to last, separated by commas.",)

    def hint_of_start(self) -> Text:
        half = self.value[: len(self.value) // 2]
        return text("starts with ", self.show(half)) if len(self.value) > 2 else ()
