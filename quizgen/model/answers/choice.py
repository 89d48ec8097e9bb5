"""One of a few options, typed by its name, an alias or its printed text."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from quizgen.model.answers.kind import (
    Answer,
    Box,
    Entries,
    Option,
    Randomness,
)
from quizgen.model.answers.reading.cues import affirmation, claims, praise, separation
from quizgen.model.answers.reading.labels import spelt
from quizgen.model.answers.reading.text import (
    Unreadable,
    clean,
    unbracketed,
    unlabelled,
    without_part,
)
from quizgen.model.blocks import Text
from quizgen.model.expressions import Group, Notation
from quizgen.model.tolerance import Tolerance

_FILLER = re.compile(
    r"^(?:(?:they're|it's|they|it|(?:the )?probability|option|choice|are|is|will|to|conditionally)"
    r"\b ?)+|(?<=not )conditionally | (?:is )?(?:the )?best$"
)
_SYNONYMS = {
    "true": ("t",),
    "false": ("f",),
    "up": ("↑", "increased", "going up"),
    "down": ("↓", "decreased", "going down"),
    "same": ("stays same", "remains the same", "doesn't change", "does not change"),
}
_ECHO = re.compile(r"(?i)(yes|no)[,.]? (?:it|they) ?(?:is|are|does|do|'s|'re)( not|n'?t)?")
_REMARK = re.compile(r" ?\((?:\w+ ?= ?)?-?[\d.]+\)$")
"""The utility that goes with an action."""
_LONGEST_LABEL = 45
"""Options that take more letters than this are listed in a hint, not beside the blank."""

YES = Option("yes", ("y", "true", "t"))
NO = Option("no", ("n", "false", "f"))
INDEPENDENT = (
    Option("yes", (*YES.aliases, "independent", "d-separated", "guaranteed")),
    Option("no", (*NO.aliases, "dependent", "not independent", "not guaranteed", "d-connected")),
)


@dataclass(frozen=True, slots=True)
class Choice(Answer):
    """The value is the option's position."""

    value: int
    options: tuple[Option, ...]

    is_list = False
    is_calculated = True

    def read(self, typed: str) -> int:
        return _read(clean(typed), self.options)

    def contradicts(self, value: int, reason: str, asked: str) -> bool:
        return _contradicted(value, self.options, reason, asked)

    def spell(self, value: int, notation: Notation = "aima") -> str:
        return self.options[int(value)].name

    def show(self, value: int, figures: int = 3) -> Text:
        option = self.options[value]
        return (f"{option.name}: ", *option.shown) if option.shown else (option.name,)

    def show_mistake(self, value: int, tolerance: Tolerance) -> Text:
        return (self.options[value].name,)

    def entries(self, value: int) -> Entries:
        return (Fraction(value),)

    def with_entries(self, entries: Entries) -> Choice | None:
        is_option = entries[0] in range(len(self.options))
        return replace(self, value=int(entries[0])) if is_option else None

    def wrong_options(self, known: Sequence[Any], count: int, stream: Randomness) -> list[Any]:
        return []  # It has its options already.

    def example(self, notation: Notation = "aima") -> str:
        *first, last = (option.name for option in self.options)
        return f"{', '.join(first)} or {last}"

    def instruction(self, notation: Notation = "aima") -> Text:
        return (f"Answer {self.example()}.",) if len(self.example()) > _LONGEST_LABEL else ()

    def whole_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        return (f"Answer {self.example()}.",)

    def boxes(self) -> tuple[Box, ...]:
        label = "Answer:" if self.instruction() else f"Answer ({self.example()}):"
        return (Box((label,), "number", self.options),)


def yes_no(yes: bool, options: tuple[Option, Option] = (YES, NO)) -> Choice:
    return Choice(0 if yes else 1, options)


def _read(text: str, options: tuple[Option, ...]) -> int:
    for position, option in enumerate(options):
        if text == option.name:
            return position
    if text.startswith("{") and any(map(_is_set, options)):
        return _read_set(text, options)
    spellings = _spellings(options)
    if (echo := _ECHO.fullmatch(text)) and bool(echo[2]) == (echo[1].lower() == "no"):
        text = echo[1]
    if not any(option.shown for option in options):
        text = _REMARK.sub("", without_part(text))
    for attempt in (text, unlabelled(text), text.replace(" is ", "=")):
        if _folded(attempt) in spellings:
            chosen = spellings[_folded(attempt)]
        else:  # as in `Yes, independent` or `B) 0.25`
            signs = r"(?i)[,:;)(]|[.] | - |(?:(?<=^yes)|(?<=^no)) "
            pieces = re.split(signs, attempt.lstrip("("), maxsplit=1)
            found = [spellings.get(_folded(piece.strip(" ()"))) for piece in pieces]
            chosen = set() if None in found else set().union(*filter(None, found))
        if len(chosen) == 1:
            return min(chosen)
        if text is attempt and _folded(re.split("[:=]", text)[0]) in spellings:
            break  # what stands in front is an option, not a label
    raise _not_an_option(options)


def _is_set(option: Option) -> bool:
    return any(isinstance(each, Group) and each.brackets == "{}" for each in option.shown)


def _read_set(text: str, options: tuple[Option, ...]) -> int:
    """Where the options are sets, {A} is the set that holds A, and not the first option."""
    members = set(text.casefold().strip("{}").replace(" ", "").split(","))
    for position, option in enumerate(options):
        shown = "".join(map(spelt, option.shown)).casefold()
        if _is_set(option) and members == set(shown.split(",")):
            return position
    raise _not_an_option(options)


def _not_an_option(options: tuple[Option, ...]) -> Unreadable:
    return Unreadable(f"It is not one of the options: {', '.join(each.name for each in options)}.")


def _contradicted(value: int, options: tuple[Option, ...], reason: str, asked: str) -> bool:
    """Whether the reason speaks for another option, or against the one chosen."""
    names = [option.name for option in options]
    if options[0].shown and _names_another_letter(value, names, reason):
        return True
    if names != ["yes", "no"] and "same" not in names and not options[0].shown:
        # Actions and states are weighed against each other, so naming another is no fault.
        praised = (praise(reason, _mentions(option)) for option in options)
        return any((position != value) in said for position, said in enumerate(praised))
    for position, option in enumerate(options):
        if (position != value) in claims(reason, _mentions(option)):
            return True
    if "same" in names:
        return (names[value] != "same") in separation(reason)
    if names != ["yes", "no"]:
        return False
    if re.fullmatch(r"(?i)(?:it|they) ?(?:is|are|does|do|'s|'re)(?: not|n'?t)?", reason):
        return True  # one that agreed would have been read with the answer
    return bool(value) in affirmation(reason, " ".join((asked, *options[0].aliases)))


def _names_another_letter(value: int, names: list[str], reason: str) -> bool:
    """A letter may be a node too, so only plain words for a choice count."""
    other = "|".join(re.escape(name) for name in names if name != names[value])
    right = r"(?i:(?: ?[:-] ?| is )(?:also )?(?:true|right|correct)| too| as well)"
    return bool(re.search(rf"\b(?:{other}){right}\b|as well as (?:{other})\b", reason))


def _mentions(option: Option) -> str:
    """A pattern for the option in prose, where `no`, `true` and `A` mostly mean other things."""
    words = [option.name, *option.aliases, *_SYNONYMS.get(option.name, ())]
    words.append("".join(map(spelt, option.shown)))
    common = ("yes", "no", "true", "false", "observe")
    plain = [re.escape(each) for each in words if len(each) > 1 and each not in common]
    stated = "|".join(re.escape(each) for each in words if each in common or each == option.name)
    return "|".join(
        [*plain, rf"(?:option|answer|(?:it|this|that|statement) is|it's) (?:{stated})$"]
    )


def _spellings(options: tuple[Option, ...]) -> dict[str, set[int]]:
    """The options that each spelling could mean. A name outranks another option's text."""
    named: dict[str, set[int]] = {}
    printed: dict[str, set[int]] = {}
    for position, option in enumerate(options):
        for name in (option.name, *option.aliases, *_SYNONYMS.get(option.name, ())):
            named.setdefault(_folded(name), set()).add(position)
            if [each.name for each in options] == ["yes", "no"] and len(name) > 3:
                printed.setdefault(_folded(f"not {name}"), set()).add(1 - position)
        if option.shown and all(isinstance(each, str) for each in option.shown):
            shown = clean("".join(map(str, option.shown))[:500])
            printed.setdefault(_folded(shown), set()).add(position)
    return printed | named


def _folded(text: str) -> str:
    text = unbracketed(text.casefold().rstrip(" !").lstrip()).removesuffix(")")
    return re.sub(r"(?<=[a-z])[ _-]+(?=[a-z])| ", "", _FILLER.sub("", text) or text)
