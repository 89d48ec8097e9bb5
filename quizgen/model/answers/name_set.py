"""A set of names: variables, factors, or the numbers of samples."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from quizgen.model.answers.collection import Unordered
from quizgen.model.answers.kind import (
    Answer,
    Entries,
    Randomness,
    strangers,
)
from quizgen.model.answers.reading.names import (
    LISTING,
    Names,
    named_in,
    sequence,
)
from quizgen.model.answers.reading.text import (
    clean,
)
from quizgen.model.blocks import Text
from quizgen.model.expressions import (
    Expr,
    Group,
    Notation,
    Symbol,
    Word,
)
from quizgen.model.tolerance import Tolerance


@dataclass(frozen=True, slots=True)
class NameSet(Unordered):
    """Some of the names in `universe`. `also` lists the other sets that are right."""

    value: Names
    universe: Names
    also: tuple[Names, ...] = ()
    ruled_out: Names = ()
    """The names that the question itself excludes, which no wrong option should have."""

    def others(self) -> tuple[Names, ...]:
        return self.also

    def choices(self) -> int:
        return len(self.universe)

    def read(self, typed: str) -> Names:
        text = clean(typed)
        others = re.fullmatch(r"(?i)all (?:but|except(?: for)?|apart from) (.+)", text)
        named = sequence(others[1] if others else text, self.universe, LISTING)
        if others:
            return tuple(name for name in self.universe if name not in (*named, *self.ruled_out))
        return tuple(name for name in self.universe if name in named)

    def contradicts(self, value: Names, reason: str, asked: str) -> bool:
        """A reason may add a name to the set, or take one away."""
        added = r"\b(\w+) (?:(?:is|should be|must be) (?:also|in|included)|belongs|as well|too)\b"
        removed = r"\b(\w+) (?:is|does)(?: not|n'?t)(?:$| (?:in|included|one|belong)\b)"
        inside = named_in(reason, self.universe, added)
        inside += named_in(reason, self.universe, r"\b(?:also|plus|so is|add|include) (\w+)")
        inside += named_in(reason, self.universe, r"\b(\w+) is \w+ (?:as well|too)\b")
        inside += named_in(reason, self.universe, r"(?i)^(?:the|its) [\w-]+ (\w+)\.?$")
        outside = named_in(reason, self.universe, removed)
        if not self.accepts(value):  # the rest of a list may have been taken for a reason
            inside += [(name,) for name in re.findall(r"\w+", reason) if name in self.value]
        return any(n not in value for (n,) in inside) or any(n in value for (n,) in outside)

    def spell(self, value: Names, notation: Notation = "aima") -> str:
        return f"{{{', '.join(value)}}}" if value else "none"

    def show_item(self, item: str) -> Expr:
        return Word(item) if item.isdigit() else Symbol(item)

    def show(self, value: Names, figures: int = 3) -> Text:
        return (Group(tuple(map(self.show_item, value)), "{}"),) if value else ("none",)

    def entries(self, value: Names) -> Entries:
        """A 1 or a 0 for each name in the universe."""
        return tuple(Fraction(name in value) for name in self.universe)

    def with_entries(self, entries: Entries) -> NameSet | None:
        if not set(entries) <= {0, 1}:
            return None
        names = zip(self.universe, entries, strict=True)
        return replace(self, value=tuple(name for name, kept in names if kept), also=())

    def altered(self, value: Names, stream: Randomness) -> Names:
        """One name swapped for another, which keeps the size, or else added or left out."""
        names = [name for name in self.universe if name not in self.ruled_out]
        outside = [name for name in names if name not in value]
        if value and outside and stream.below(3):
            flipped = [stream.choice(value), stream.choice(outside)]
        else:
            flipped = stream.sample(names, min(1, len(names)))
        return tuple(name for name in self.universe if (name in value) != (name in flipped))

    def example(self, notation: Notation = "aima") -> str:
        if all(name.isdigit() for name in self.universe):
            return f"{len(self.universe) + 1}, {len(self.universe) + 3}"
        return "{}, {}".format(*strangers(self.universe))

    def instruction(self, notation: Notation = "aima") -> Text:
        return ("Separate the items with commas, or write “none”.",)

    def practice_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        if any(map(str.isdigit, self.universe)):
            return Answer.practice_instruction(self, tolerance, notation)
        # The names show how to type a subscript.
        return (f"Choose from {', '.join(self.universe)}, with commas between, or type none.",)
