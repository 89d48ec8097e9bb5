"""What every kind of answer can do. A kind writes `read`, `spell`, `show` and `example`, and
overrides whichever of the other methods do not suit it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar, Literal, Protocol, TypeVar

from quizgen.model.answers.reading.text import Unreadable, outside_brackets
from quizgen.model.answers.wrong_values import wrong_values
from quizgen.model.blocks import Text, text
from quizgen.model.expressions import (
    Notation,
)
from quizgen.model.tolerance import Tolerance

Grade = Literal["correct", "imprecise", "partial", "wrong"]
Entries = tuple[Fraction, ...]
T = TypeVar("T")

NONE, HALF, ALL = Fraction(0), Fraction(1, 2), Fraction(1)
_MOST_GAPS = 4
_MOST_SHOWN = 4
"""Of a part's other right answers."""


class Randomness(Protocol):
    """The seeded stream that wrong options are drawn from."""

    def below(self, limit: int) -> int: ...
    def between(self, low: int, high: int) -> int: ...
    def choice(self, items: Sequence[T]) -> T: ...
    def sample(self, items: Iterable[T], count: int) -> list[T]: ...
    def shuffled(self, items: Iterable[T]) -> list[T]: ...


@dataclass(frozen=True, slots=True)
class Option:
    """What a student types to choose it, and other ways to say the same.

    Options with `shown` text are printed as a list under their names, which are then letters.
    """

    name: str
    aliases: tuple[str, ...] = ()
    shown: Text = ()


@dataclass(frozen=True, slots=True)
class Box:
    """A place to answer in. It is ticked if it has options, and is otherwise typed in."""

    label: Text = ("Answer:",)
    size: Literal["number", "list", "line", "prose", "drawing"] = "list"
    options: tuple[Option, ...] = ()
    several: bool = False
    """Whether any number may be ticked. The box then holds their names, parted by commas."""


@dataclass(frozen=True, slots=True)
class Answer:
    """The model answer, as `value`, and all that marking it needs, so that it needs no engine.

    A mistake's value, and a student's answer once read, have the same type as `value`.
    """

    value: Any

    by_hand: ClassVar[bool] = False
    """Whether a person marks it."""
    is_list: ClassVar[bool] = True
    """Whether what follows a comma may be more of the answer, and so is no reason for it."""
    is_calculated: ClassVar[bool] = False
    """Whether the arithmetic in its working makes a hint."""

    # Reading

    def read(self, typed: str) -> Any:
        """The value, if the text has exactly one reading. Otherwise raises `Unreadable`."""
        raise NotImplementedError

    def contradicts(self, value: Any, reason: str, asked: str) -> bool:
        """Whether the reason that a student gives is at odds with their value."""
        return False

    def doubt_if_right(self, typed: str, asked: str) -> str:
        """Why a person might refuse an answer whose value earns marks."""
        return ""

    def doubt_if_wrong(self, value: Any, typed: str) -> str:
        """Why a person might accept an answer that is wrong in no known way."""
        return ""

    def is_given_twice(self, typed: str, gap: str) -> bool:
        """Whether the answer stands on each side of a gap that was read as a step of arithmetic."""
        for found in outside_brackets(typed, gap)[:_MOST_GAPS]:
            sides = typed[: found.start()], typed[found.end() :]
            with suppress(Unreadable):
                if all(self.accepts(self.read(side)) for side in sides):
                    return True
        return False

    def doubt_of_scale(self, value: Any, tolerance: Tolerance) -> str:
        """Why a value may be the key in other units, even if it matches a known mistake."""
        return ""

    def warning(self, value: Any, typed: str) -> str:
        """Why the tutor should see a wrong answer, although its mark stands."""
        return ""

    # Spelling and showing

    def spell(self, value: Any, notation: Notation = "aima") -> str:
        """The value exactly, as a student would type it on a plain keyboard."""
        raise NotImplementedError

    def model_answer(self, notation: Notation = "aima", exact: bool = False) -> str:
        """The key, spelt to survive a spreadsheet."""
        return self.spell(self.value, notation)

    def show(self, value: Any, figures: int = 3) -> Text:
        """The value as running text."""
        raise NotImplementedError

    def show_result(self, value: Any, tolerance: Tolerance) -> Text:
        """The value as a solution ends with it."""
        return self.show(value, tolerance.figures)

    def show_mistake(self, value: Any, tolerance: Tolerance) -> Text:
        """The value as a mark scheme lists it."""
        return self.show(value, tolerance.figures)

    # Comparing and credit

    def matches(self, wanted: Any, value: Any) -> bool:
        """Whether two values are the same answer."""
        return bool(wanted == value)

    def others(self) -> tuple[Any, ...]:
        """The values that are as right as the key."""
        return ()

    def has_others(self) -> bool:
        return bool(self.others())

    def accepts(self, value: Any) -> bool:
        return any(self.matches(each, value) for each in (self.value, *self.others()))

    def share(self, value: Any) -> Fraction:
        """What a value that is not right earns. Naming everything must earn nothing."""
        return NONE

    def compare(self, value: Any, tolerance: Tolerance) -> tuple[Grade, Fraction]:
        """The grade and the share of the marks, before mistakes and follow-through are tried."""
        if self.accepts(value):
            return "correct", ALL
        share = self.share(value)
        return "partial" if share else "wrong", share

    def nearest(self, mistaken: Sequence[Any], value: Any) -> int | None:
        """The position of the known mistake that explains a value, if one does."""
        return next((at for at, each in enumerate(mistaken) if self.matches(each, value)), None)

    def passes_for_key(self, value: Any, tolerance: Tolerance) -> bool:
        """Whether a mistake with this value might earn the marks."""
        return self.accepts(value)

    def accepted(self, tolerance: Tolerance) -> Iterator[Text]:
        """The mark scheme's sentences on what else is right."""
        return also_accepted(self)

    def credit_rule(self) -> str:
        """The mark scheme's sentence on `share`, or nothing if the part is right or wrong."""
        return ""

    # Follow-through

    def entries(self, value: Any) -> Entries:
        """The value as the numbers that a later part's formula uses, or that its own computes."""
        return ()

    def can_follow(self, entries: Entries) -> bool:
        """Whether follow-through may start from these entries, or arrive at them."""
        return True

    def with_entries(self, entries: Entries) -> Answer | None:
        """This answer with another key, if the entries make one."""
        return None

    # Multiple choice

    def wrong_options(self, known: Sequence[Any], count: int, stream: Randomness) -> list[Any]:
        """Known mistakes, and values that look like the key. There may be too few."""
        return wrong_values(self, known, count, stream)

    def altered(self, value: Any, stream: Randomness) -> Any:
        """The value with one small thing changed."""
        return value

    def show_option(self, value: Any, figures: int) -> Text:
        return self.show(value)

    def note_on_options(self) -> Text:
        return ()

    # Asking

    def example(self, notation: Notation = "aima") -> str:
        """The form of an answer. It depends on what the paper shows, never on the key."""
        raise NotImplementedError

    def instruction(self, notation: Notation = "aima") -> Text:
        """What the paper's own instructions and the boxes leave unsaid about how to type it."""
        return ()

    def pen_instruction(self, notation: Notation = "aima") -> Text:
        """The same for a student with a pen, who needs no stand-ins for signs such as a sum."""
        return self.instruction(notation)

    def whole_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        """How to type it, for a reader who has no instructions or labelled boxes in view."""
        return self.instruction(notation)

    def practice_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        """How to type it at a prompt, with an example."""
        said, sample = self.whole_instruction(tolerance, notation), self.example(notation)
        if any(isinstance(each, str) and sample in each for each in said):
            return said
        return text(said, " " * bool(said), f"For example: {unbroken(sample)}")

    def boxes(self) -> tuple[Box, ...]:
        """The places to answer in, in printed order."""
        return (Box(),)

    def join(self, texts: Sequence[str]) -> str:
        """One typed answer from what is in each box. A ticked box holds its option's name."""
        return " ".join(texts).strip()

    def completed(self, typed: str) -> tuple[str, Fraction] | None:
        """If some boxes are empty: the answer with the key in them, and the share of the others."""
        return None

    def fill(self, value: Any, notation: Notation = "aima") -> tuple[str, ...]:
        """What to put in each box to give this value."""
        return (self.spell(value, notation),)

    def printed_options(self) -> tuple[Option, ...]:
        """The options that are listed under the prompt."""
        return tuple(option for box in self.boxes() for option in box.options if option.shown)

    # Teaching

    def advice(self, value: Any, tolerance: Tolerance) -> Text:
        """Where to look in a wrong answer, short of giving the right one."""
        return ()

    def is_only_coarse(self, value: Any, tolerance: Tolerance) -> bool:
        """Whether a partly right value has no fault but its rounding."""
        return False

    def pieces(self) -> list[tuple[Text, Answer]]:
        """The answer as several small ones, each with its label, to be asked one at a time."""
        return []

    def hint_of_size(self) -> Text:
        """Ends a sentence that starts "The answer", as `hint_of_start` does."""
        return ()

    def hint_of_start(self) -> Text:
        return ()


def also_accepted(answer: Answer) -> Iterator[Text]:
    if others := [answer.show(each) for each in answer.others() if each != answer.value]:
        shown = text(*(piece for each in others[:_MOST_SHOWN] for piece in ("; ", each)))[1:]
        rest = len(others) - _MOST_SHOWN
        yield text("Also accept ", shown, f"; and {rest} more." if rest > 0 else ".")


def unbroken(words: str) -> str:
    return words.replace(" ", "\N{NO-BREAK SPACE}")


def like(sample: str) -> str:
    """The end of a sentence that gives an example."""
    return f"like {unbroken(sample)}{'' if sample.endswith('.') else '.'}"


def strangers(names: Iterable[str]) -> list[str]:
    """Three letters that name nothing in the question."""
    taken = {name.upper() for name in names}
    free = [letter for letter in "XYZUVWQRSTKLMNABCDEFGHJ" if letter not in taken]
    return [*free, "X0", "Y0", "Z0"][:3]
