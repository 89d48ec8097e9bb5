"""One number: a probability, a count, odds, a ratio or a utility."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from quizgen.model.answers.kind import (
    ALL,
    HALF,
    NONE,
    Box,
    Entries,
    Grade,
    like,
)
from quizgen.model.answers.numeric import Numeric
from quizgen.model.answers.reading.numbers import (
    BRACKET_DOUBT,
    misdescribed,
    number_contradicted,
    read_number,
    with_working,
)
from quizgen.model.answers.reading.text import clean
from quizgen.model.blocks import Text, listed, text
from quizgen.model.expressions import (
    Notation,
    Num,
    equal,
)
from quizgen.model.numbers import multiples_within, unit
from quizgen.model.results import brief, result_forms
from quizgen.model.tolerance import STANDARD, Scale, Tolerance

_EXAMPLES = {"count": "12", "odds": "3:2", "utility": "-12.5", "ratio": "2.75"}
_DATE_SERIALS = range(43_831, 54_789)
"""The numbers that spreadsheets hold for the days of 2020 to 2049."""
_SERIAL = "A spreadsheet may have turned a fraction into a date, and the date into this number."


@dataclass(frozen=True, slots=True)
class Number(Numeric):
    """With a `margin`, any value that near is right, and the paper says so."""

    value: Fraction
    scale: Scale = "probability"
    margin: Fraction | None = None
    signed: bool = False

    is_list = False

    def read(self, typed: str) -> Fraction:
        return read_number(typed, self.scale)

    def contradicts(self, value: Fraction, reason: str, asked: str) -> bool:
        return number_contradicted(value, self.scale, reason, asked)

    def doubt_if_right(self, typed: str, asked: str) -> str:
        return misdescribed(typed, asked)

    def doubt_if_wrong(self, value: Fraction, typed: str) -> str:
        key = self.value
        if with_working(clean(typed), self.scale):
            return BRACKET_DOUBT
        if self.is_given_twice(typed, " / "):
            return "Does the slash divide, or stand between two ways of writing it? Give one."
        if (doubt := self.doubt_of_points(typed)) or self.scale == "count":
            return doubt
        if self.scale == "utility" and key < 0 and typed.startswith("("):
            signless = STANDARD.accepts(self, key, -value)
            return "Do the brackets stand for a minus sign? Write the sign." if signless else ""
        if self.scale != "utility" and key < 1000 and value.denominator == 1:
            return _SERIAL if value.numerator in _DATE_SERIALS else ""
        if typed.rstrip().endswith(("...", "…")) and 0 < key - value < value / 50:
            return "Do the dots mean that the digits go on? Round it instead."
        return ""

    def warning(self, value: Fraction, typed: str) -> str:
        """Where the decimal sign is a comma, a spreadsheet takes 0.482 for 482."""
        whole = self.scale != "count" and typed.removeprefix("-").isdigit() and abs(value) > 1
        if whole and self.grade(self.value, value / 1000, STANDARD) == "correct":
            return "A spreadsheet may have dropped its decimal point."
        return ""

    def show(self, value: Fraction, figures: int = 3) -> Text:
        forms = result_forms(value, figures)
        return (equal(*forms) if forms[1:] else forms[0],)

    def show_result(self, value: Fraction, tolerance: Tolerance) -> Text:
        figures = self.figures_shown(value, tolerance)
        rounded, is_decimal = Num(value, "rounded", figures), Num(value).printed_as == "decimal"
        if is_decimal and self.scale != "count" and brief(value, figures + 1).form == "rounded":
            return (equal(Num(value), rounded),)
        if not is_decimal and tolerance.exact:
            return (equal(Num(value, "fraction"), rounded),)
        # Nobody checks an answer against a fraction this long.
        if not is_decimal and max(map(abs, value.as_integer_ratio())) > 9999:
            return ("≈\N{NO-BREAK SPACE}", rounded)
        return self.show(value, figures)

    def show_mistake(self, value: Fraction, tolerance: Tolerance) -> Text:
        return (brief(value, self.figures_shown(value, tolerance)),)

    def compare(self, value: Fraction, tolerance: Tolerance) -> tuple[Grade, Fraction]:
        grade = self.grade(self.value, value, tolerance)
        return grade, ALL if grade == "correct" else HALF if grade == "imprecise" else NONE

    def accepted(self, tolerance: Tolerance) -> Iterator[Text]:
        if values := self.accepted_values(tolerance):
            yield text("Accept ", values, ".")

    @lru_cache(maxsize=4096)  # noqa: B019 (the solutions and the key both ask, and keys recur)
    def accepted_values(self, tolerance: Tolerance) -> Text:
        if not (allowed := self.accepted_range(tolerance)):
            return ()
        low, high = allowed
        shorter = tolerance.shorter_forms(self, self.value)
        more = [Num(each, "decimal") for each in shorter if not low <= each <= high]
        span = text(Num(low, "decimal"), " to ", Num(high, "decimal"))
        return text(span, (", or ", *listed(more, "or")) if more else ())

    def accepted_range(self, tolerance: Tolerance) -> tuple[Fraction, Fraction] | None:
        """The ends of the accepted range, rounded inwards. None if only the key is right."""
        key = self.value
        if not (allowance := tolerance.allowance(self, key)):
            return None
        step = unit(key, tolerance.figures + 1) if self.margin is None else unit(allowance, 2)
        low, high = multiples_within(key, allowance, step)
        return (max(low, NONE), min(high, ALL)) if self.scale == "probability" else (low, high)

    def passes_for_key(self, value: Fraction, tolerance: Tolerance) -> bool:
        return tolerance.confuses(self, self.value, value)

    def entries(self, value: Fraction) -> Entries:
        return (value if type(value) is Fraction else Fraction(value),)

    def value_from(self, entries: Entries) -> Fraction:
        return entries[0]

    def example(self, notation: Notation = "aima") -> str:
        return _EXAMPLES.get(self.scale, "3/7 or 0.429")

    def instruction(self, notation: Notation = "aima") -> Text:
        if self.scale == "odds" and self.margin is None:
            return text(f"Write odds as a ratio, such as {self.example()}, or as one number.")
        return self.instruction_on_margin()

    def whole_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        first = "Give a whole number." if self.scale == "count" else ""
        if self.by_figures():
            first = f"Give your answer {tolerance.in_words()}."
        rest = self.instruction()
        return text(first, " " * bool(first and rest), rest)

    def practice_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        sample = self.example().split(" or ")[0] if tolerance.exact else self.example()
        if self.scale == "odds":
            return text(f"Give one number, or a ratio {like(sample)}")
        return text(f"Give it {self.brief_precision(tolerance)}, {like(sample)}")

    def boxes(self) -> tuple[Box, ...]:
        return (Box(size="number"),)

    def advice(self, value: Fraction, tolerance: Tolerance) -> Text:
        return self.advice_on_range(value)
