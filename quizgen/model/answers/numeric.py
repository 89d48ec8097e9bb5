"""What a number and a list of numbers share: each entry is held to the tolerance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from quizgen.model.answers.kind import (
    NONE,
    Answer,
    Entries,
    Grade,
    Randomness,
)
from quizgen.model.answers.reading.numbers import (
    POINT_DOUBT,
    has_pointed_fraction,
    is_possible,
    without_thousands_points,
)
from quizgen.model.answers.reading.text import (
    LONGEST,
    Unreadable,
)
from quizgen.model.answers.wrong_numbers import wrong_entries
from quizgen.model.blocks import Text, text
from quizgen.model.expressions import (
    Notation,
    Num,
)
from quizgen.model.numbers import (
    exact_text,
    is_short_decimal,
    magnitude,
    rounded_text,
    roundings,
)
from quizgen.model.tolerance import STANDARD, Measure, Measured, Scale, Tolerance, figures_text

_LONGEST_FRACTION = 60
_AMPLE_FIGURES = 10


class Numeric(Answer):
    __slots__ = ()
    is_calculated = True

    if TYPE_CHECKING:

        @property
        def scale(self) -> Scale: ...
        @property
        def margin(self) -> Fraction | None: ...
        @property
        def signed(self) -> bool:
            """Whether a ratio could be negative though its key is not, as a profit could."""

    def value_from(self, entries: Entries) -> Any:
        raise NotImplementedError

    def is_distribution(self) -> bool:
        return False

    def by_figures(self) -> bool:
        """Whether the paper's rule on significant figures applies to it."""
        return self.scale != "count" and self.margin is None

    def doubt_of_scale(self, value: Any, tolerance: Tolerance) -> str:
        if self.scale != "probability" or max(self.entries(value)) <= 1:
            return ""
        if all(tolerance.accepts(self, key, each / 100) for key, each in self._pairs(value)):
            return "It is above 1. If it is a percentage, it needs its % sign."
        return ""

    def doubt_of_points(self, typed: str) -> str:
        if (whole := without_thousands_points(typed)) != typed:
            with suppress(Unreadable):
                if has_pointed_fraction(typed) or self.matches(self.value, self.read(whole)):
                    return POINT_DOUBT
        return ""

    def spell(self, value: Any, notation: Notation = "aima") -> str:
        return ", ".join(map(exact_text, self.entries(value)))

    def model_answer(self, notation: Notation = "aima", exact: bool = False) -> str:
        """A spreadsheet would turn 9/13 into a date, but not 90/130. A fraction too long for
        anyone to type is rounded, unless the paper asks for `exact` answers."""
        typed, entries = self.spell(self.value), self.entries(self.value)
        if self.scale == "count":
            return typed
        if len(typed) > (LONGEST if exact else min(LONGEST, _LONGEST_FRACTION * len(entries))):
            return ", ".join(rounded_text(each, _AMPLE_FIGURES) for each in entries)
        if entries[1:] or is_short_decimal(entries[0]):
            return typed
        top, bottom = entries[0].as_integer_ratio()
        while _could_be_date(abs(top), bottom):
            top, bottom = 10 * top, 10 * bottom
        return f"{top}/{bottom}"

    def figures_shown(self, value: Any, tolerance: Tolerance) -> int:
        """Significant figures to print: with a margin, enough to reach one place beyond it."""
        if not self.margin:
            return tolerance.figures
        largest = max(map(abs, self.entries(value))) or self.margin
        return max(tolerance.figures, magnitude(largest) - magnitude(self.margin) + 2)

    def grade(self, key: Fraction, value: Fraction, tolerance: Tolerance) -> Grade:
        """Of one entry. It is imprecise if it is the key to one figure or, under a stricter
        rule, if the standard rule accepts it."""
        if _accepts(tolerance, self, key, value):
            return "correct"
        if not self.by_figures() or _is_far(key, value):
            return "wrong"
        coarse = value in roundings(key, 1) or STANDARD.accepts(self, key, value)
        return "imprecise" if coarse else "wrong"

    def matches(self, wanted: Any, value: Any) -> bool:
        for key, entry in zip(self.entries(wanted), self.entries(value), strict=False):
            # A wrong procedure can leave the range of a probability.
            unbounded = self.scale == "probability" and not 0 <= key.numerator <= key.denominator
            if not _accepts(STANDARD, Measure("ratio") if unbounded else self, key, entry):
                return False
        return True

    def nearest(self, mistaken: Sequence[Any], value: Any) -> int | None:
        """A mistake explains a value only if it is nearer than the key."""

        def distance(other: Any) -> Fraction:
            pairs = zip(self.entries(other), self.entries(value), strict=False)
            return sum((abs(a - b) for a, b in pairs), NONE)

        found = [(distance(m), at) for at, m in enumerate(mistaken) if self.matches(m, value)]
        return min(found)[1] if found and min(found)[0] < distance(self.value) else None

    def passes_for_key(self, value: Any, tolerance: Tolerance) -> bool:
        return all(tolerance.confuses(self, key, other) for key, other in self._pairs(value))

    def can_follow(self, entries: Entries) -> bool:
        """They must be possible, and not all 0 or 1, which would leave nothing to work out."""
        is_positive = self.scale == "ratio" and not self.signed
        if is_positive and min(entries) < 0 <= min(self.entries(self.value)):
            return False
        possible = all(is_possible(each, self.scale) for each in entries)
        return possible and not all(each in (0, 1) for each in entries)

    def is_coherent(self, entries: Entries) -> bool:
        """Whether the entries could all hold at once. If not, a student can rule them out."""
        return True

    def with_entries(self, entries: Entries) -> Answer:
        return replace(self, value=self.value_from(entries))

    def wrong_options(self, known: Sequence[Any], count: int, stream: Randomness) -> list[Any]:
        return [self.value_from(each) for each in wrong_entries(self, known, count, stream)]

    def show_option(self, value: Any, figures: int) -> Text:
        """Every option is printed to the same figures, so that none stands out by its form."""

        def number(entry: Fraction) -> Num:
            if self.scale == "count" or (self.margin and is_short_decimal(entry)):
                return Num(entry)
            return Num(roundings(entry, figures + bool(self.margin))[0], "decimal")

        return self.grouped(tuple(map(number, self.entries(value))))

    def grouped(self, numbers: tuple[Num, ...]) -> Text:
        return numbers

    def instruction_on_margin(self) -> Text:
        return () if self.margin is None else (f"Answer to within {exact_text(self.margin)}.",)

    def brief_precision(self, tolerance: Tolerance) -> str:
        if self.margin is not None:
            return f"to within {exact_text(self.margin)}"
        if self.scale == "count":
            return "as a whole number"
        return "exactly" if tolerance.exact else f"exactly or to {figures_text(tolerance.figures)}"

    def advice_on_range(self, value: Any) -> Text:
        if self.scale == "probability" and not all(0 <= each <= 1 for each in self.entries(value)):
            return text("A probability lies between 0 and 1.")
        return ()

    def _pairs(self, value: Any) -> Iterator[tuple[Fraction, Fraction]]:
        return zip(self.entries(self.value), self.entries(value), strict=True)


def _accepts(tolerance: Tolerance, answer: Measured, key: Fraction, value: Fraction) -> bool:
    """The rule, after a quick test that settles most answers."""
    if answer.margin is None and tolerance.figures > 1 and _is_far(key, value):
        return False
    return tolerance.accepts(answer, key, value)


def _is_far(key: Fraction, value: Fraction) -> bool:
    """A quick test on integers: no rounding moves a number by half of itself."""
    (top, bottom), (over, under) = key.as_integer_ratio(), value.as_integer_ratio()
    return 2 * abs(over * bottom - top * under) > abs(top * under)


def _could_be_date(top: int, bottom: int) -> bool:
    month, other = sorted((top, bottom))
    return month <= 12 and (other <= 99 or 1900 <= other <= 9999)
