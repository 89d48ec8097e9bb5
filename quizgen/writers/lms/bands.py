"""The numbers that the marker accepts, as intervals between decimals."""

from fractions import Fraction
from typing import NamedTuple

from quizgen.model.numbers import decimal_places, magnitude
from quizgen.model.tolerance import Measured, Tolerance

_FINENESS = 4
"""The ends of an interval move outwards by less than a unit in this figure of the allowance."""


class Band(NamedTuple):
    """Its ends count units in a decimal place: whole numbers are much quicker than fractions."""

    low: int
    high: int
    places: int


def spelt(units: int, places: int) -> str:
    """So many units in a decimal place, as a decimal."""
    digits = str(abs(units)).zfill(places + 1)
    point = len(digits) - places
    return f"{'-' * (units < 0)}{digits[:point]}.{digits[point:]}".rstrip("0").rstrip(".")


def online(tolerance: Tolerance) -> Tolerance:
    """Neither system reads a fraction, so exact answers give way to four figures."""
    return Tolerance(figures=4) if tolerance.exact else tolerance


def bands(answer: Measured, key: Fraction, tolerance: Tolerance) -> list[Band]:
    """The interval round the key, then each shorter rounding that lies outside it."""
    allowance = tolerance.allowance(answer, key)
    if not allowance:
        return _just(key)
    places = max(_FINENESS - 1 - magnitude(allowance), 0)
    (top, under), (slack, per) = key.as_integer_ratio(), allowance.as_integer_ratio()
    one, bottom = 10**places, under * per
    middle, reach = top * per * one, slack * under * one
    low, high = (middle - reach) // bottom, -(-(middle + reach) // bottom)
    if answer.scale == "probability" and 0 <= top <= under:
        low, high = max(low, 0), min(high, one)
    found = [Band(low, high, places)]
    for each in tolerance.shorter_forms(answer, key):
        top, under = each.as_integer_ratio()
        if not low * under <= top * one <= high * under:
            found += _just(each)
    return found


def _just(value: Fraction) -> list[Band]:
    """Nothing, for a value that no decimal spells."""
    if (places := decimal_places(value)) is None:
        return []
    units = value.numerator * 10**places // value.denominator
    return [Band(units, units, places)]


def to_enter(band: Band, key: Fraction) -> str:
    """The key as a short decimal well inside its interval."""
    places = band.places if band.low == band.high else max(band.places - _FINENESS + 2, 0)
    return spelt(round(key * 10**places), places)
