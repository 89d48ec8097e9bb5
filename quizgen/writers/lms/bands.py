"""The numbers that the marker accepts, as intervals between decimals."""

from fractions import Fraction
from math import ceil, floor
from typing import NamedTuple

from quizgen.model.answers import Numeric
from quizgen.model.numbers import decimal_places, unit
from quizgen.model.tolerance import Tolerance

_FINENESS = 4
"""The ends of an interval move outwards by less than a unit in this figure of the allowance."""


class Band(NamedTuple):
    low: Fraction
    high: Fraction


def online(tolerance: Tolerance) -> Tolerance:
    """Neither system reads a fraction, so exact answers give way to four figures."""
    return Tolerance(figures=4) if tolerance.exact else tolerance


def bands(answer: Numeric, key: Fraction, tolerance: Tolerance) -> list[Band]:
    """The interval round the key, then each shorter rounding that lies outside it."""
    allowance = tolerance.allowance(answer, key)
    if not allowance:
        return [] if decimal_places(key) is None else [Band(key, key)]
    step = unit(allowance, _FINENESS)
    low, high = floor((key - allowance) / step) * step, ceil((key + allowance) / step) * step
    if answer.scale == "probability" and 0 <= key <= 1:
        low, high = max(low, Fraction(0)), min(high, Fraction(1))
    shorter = [each for each in tolerance.shorter_forms(answer, key) if not low <= each <= high]
    return [Band(low, high), *(Band(each, each) for each in shorter)]


def to_enter(answer: Numeric, key: Fraction, tolerance: Tolerance) -> Fraction:
    """The key as a short decimal well inside its interval."""
    if not (allowance := tolerance.allowance(answer, key)):
        return key
    step = unit(allowance, 2)
    return round(key / step) * step
