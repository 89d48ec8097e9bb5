"""A set of arrows, each a (parent, child) pair of names."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import permutations

from quizgen.model.answers.collection import Unordered
from quizgen.model.answers.kind import (
    Box,
    Randomness,
    strangers,
)
from quizgen.model.answers.reading.names import (
    NOTHING,
    Names,
    arrows_drawn,
    body_of,
    sign_of,
    vocabulary,
)
from quizgen.model.answers.reading.text import (
    Unreadable,
    clean,
)
from quizgen.model.blocks import Text
from quizgen.model.expressions import (
    Expr,
    Group,
    Notation,
    related,
    symbols,
)

Arrows = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Edges(Unordered):
    """Arrows among the names in `universe`. `also` lists the other sets that are right."""

    value: Arrows
    universe: Names
    also: tuple[Arrows, ...] = ()
    is_one: bool = False
    """Whether the question asks for a single arrow."""
    size_is_given: bool = False
    """Whether it settles how many arrows there are."""
    among: Arrows = ()
    """The arrows to choose from, if it allows only some. Wrong options keep to them."""

    item = "arrow"

    def others(self) -> tuple[Arrows, ...]:
        return self.also

    def choices(self) -> int:
        return len(self.universe) * (len(self.universe) - 1)

    def read(self, typed: str) -> Arrows:
        text = clean(typed)
        if self.is_one:
            text = re.sub(r"(?i)^(?:add|remove|delete) (?:the )?(?![-=<>]|to )", "", text)
        return _read(text, self.universe)

    def contradicts(self, value: Arrows, reason: str, asked: str) -> bool:
        """It may hold the rest of the list. A reason for one arrow may well speak of others."""
        others = arrows_drawn(reason, self.universe) - set(value)
        if self.is_one:
            return any(arrow[::-1] in value or self.accepts((arrow,)) for arrow in others)
        return bool(others)

    def spell(self, value: Arrows, notation: Notation = "aima") -> str:
        return ", ".join(f"{parent}->{child}" for parent, child in value) or "none"

    def show_item(self, item: tuple[str, str]) -> Expr:
        return related("→", *symbols(item))

    def show(self, value: Arrows, figures: int = 3) -> Text:
        return (Group(tuple(map(self.show_item, value)), ""),) if value else ("none",)

    def altered(self, value: Arrows, stream: Randomness) -> Arrows:
        keeps_size = self.is_one or self.size_is_given
        lost = 1 if keeps_size else stream.below(2)
        kept = stream.sample(value, max(len(value) - lost, 0))
        arrows = self.among or permutations(self.universe, 2)
        free = [(a, b) for a, b in arrows if (a, b) not in kept and (b, a) not in kept]
        added = [stream.choice(free)] if free and (keeps_size or stream.below(4)) else []
        return tuple(sorted({*kept, *added}))

    def example(self, notation: Notation = "aima") -> str:
        return ("{0}->{1}" if self.is_one else "{0}->{1}, {1}->{2}").format(
            *strangers(self.universe)
        )

    def instruction(self, notation: Notation = "aima") -> Text:
        if self.is_one:
            return (f"Write the arrow in the form {self.example()}.",)
        return (f"List the arrows in the form {self.example()}, or write “none”.",)

    def pen_instruction(self, notation: Notation = "aima") -> Text:
        return tuple(str(words).replace("->", " → ") for words in self.instruction(notation))

    def boxes(self) -> tuple[Box, ...]:
        return (Box(size="line"),)


def _read(text: str, universe: Names) -> Arrows:
    body = body_of(text, universe)
    if NOTHING.fullmatch(body):
        return ()
    if body != text and text.startswith("(") and re.fullmatch(r"[^,>]+,[^,>]+", body):
        body = text  # the brackets were those of a single pair
    names, gaps = vocabulary(universe).scan(body)
    # One sign for each gap: > or < for an arrow, a comma between arrows, ? for anything else.
    signs = "".join(map(sign_of, gaps[1:-1]))
    if re.fullmatch(r"\(x, ?x\)(?:[,; ]*\(x, ?x\))*|xx(?:[,; ]+xx)*", "x".join(gaps)):
        signs = (">," * len(names))[: len(names) - 1]
    elif gaps[0].strip("( ") or gaps[-1].strip(") "):
        signs = "?"
    if not re.fullmatch("[<>]+(?:,[<>]+)*", signs):
        raise Unreadable(f"It is not a list of arrows, such as X->Y, among {', '.join(universe)}.")
    pairs = zip(names, signs, names[1:], strict=False)
    edges = [(a, b) if sign == ">" else (b, a) for a, sign, b in pairs if sign != ","]
    return tuple(dict.fromkeys(edges))
