"""When a number counts as the key. Setting a fair question and marking it share this one rule."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple, Protocol

from quizgen.model.numbers import roundings, unit

Scale = Literal["probability", "count", "odds", "ratio", "utility"]
"""A probability lies in 0 to 1. A count needs equality. Odds may be typed as `3:1`.
A ratio is any other number, such as α. A utility is marked by its own `margin`."""


class Measured(Protocol):
    """A numeric answer, or a `Measure`."""

    @property
    def scale(self) -> Scale: ...
    @property
    def margin(self) -> Fraction | None: ...


class Measure(NamedTuple):
    scale: Scale
    margin: Fraction | None = None


@dataclass(frozen=True, slots=True)
class Tolerance:
    """How precise an answer must be: so many significant figures, or exact."""

    figures: int = 3
    exact: bool = False

    def in_words(self) -> str:
        if self.exact:
            return "exactly, as a fraction or a decimal"
        return f"as an exact fraction, or as a decimal to at least {figures_text(self.figures)}"

    def allowance(self, answer: Measured, key: Fraction) -> Fraction:
        """How far from the key a right answer may lie.

        At three figures it is the larger of one unit in the third and 0.5% of the key, which admits
        working that was itself rounded to three figures.
        """
        if answer.margin is not None:
            return answer.margin
        top, bottom = key.as_integer_ratio()
        certain = answer.scale == "probability" and top == bottom
        if self.exact or answer.scale == "count" or certain or not top:
            return Fraction(0)
        return _by_figures(abs(top), bottom, self.figures)

    def shorter_forms(
        self, answer: Measured, key: Fraction, fewer: int = 1
    ) -> tuple[Fraction, ...]:
        """The key rounded to fewer figures than were asked for, if the rule speaks of figures."""
        if self.exact or answer.scale == "count" or answer.margin is not None:
            return ()
        return roundings(key, max(self.figures - fewer, 1))

    def accepts(self, answer: Measured, key: Fraction, value: Fraction) -> bool:
        top, bottom = value.as_integer_ratio()
        if answer.scale == "probability" and not 0 <= top <= bottom:
            return False
        if _is_within(value, key, self.allowance(answer, key)):
            return True
        return value in self.shorter_forms(answer, key)

    def confuses(self, answer: Measured, key: Fraction, other: Fraction) -> bool:
        """Whether a wrong value lies so near the key that it might, rounded or not, earn marks."""
        if answer.margin is None and _far_apart(key, other):
            return False
        if _is_within(other, key, self.allowance(answer, key), times=2):
            return True
        if answer.scale == "count":
            return False
        return any(
            self.accepts(answer, key, rounded)
            for figures in range(1, self.figures + 1)
            for rounded in roundings(other, figures)
        )


STANDARD = Tolerance()


def figures_text(count: int) -> str:
    return f"{count} significant figure{'s' * (count != 1)}"


@lru_cache(maxsize=1024)
def _by_figures(top: int, bottom: int, figures: int) -> Fraction:
    """Each key is asked about many times running."""
    key = Fraction(top, bottom)
    one, share = unit(key, figures), (5 * top, bottom * 10**figures)
    return one if one.numerator * share[1] >= share[0] * one.denominator else Fraction(*share)


def _is_within(value: Fraction, key: Fraction, reach: Fraction, times: int = 1) -> bool:
    (over, under), (top, bottom) = value.as_integer_ratio(), key.as_integer_ratio()
    gap = abs(over * bottom - top * under)
    return not gap or gap * reach.denominator <= times * reach.numerator * under * bottom


def _far_apart(key: Fraction, other: Fraction) -> bool:
    """A quick test on integers. Nothing more than 6% from a key is accepted, and rounding cannot
    close a gap of 60%, nor one of 12% unless it is to one figure."""
    top, bottom = key.as_integer_ratio()
    over, under = other.as_integer_ratio()
    gap, size = 100 * abs(over * bottom - top * under), abs(top * under)
    if gap > 60 * size or gap <= 12 * size:
        return gap > 60 * size
    for rounded in roundings(other, 1):
        over, under = rounded.as_integer_ratio()
        if 100 * abs(over * bottom - top * under) <= 6 * abs(top * under):
            return False
    return True
