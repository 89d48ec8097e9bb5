"""Wrong options for a number or a list of them: known mistakes, then values like the key."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from quizgen.model.answers.kind import (
    Entries,
    Randomness,
)
from quizgen.model.numbers import (
    decimal_places,
    roundings,
)

if TYPE_CHECKING:
    from quizgen.model.answers.numeric import Numeric

TRIES = 40
WIDEST = 260
SAMPLE_COUNTS = (6, 7, 8, 9)
"""A key such as 3/8 is a share of samples, and so must the other options be."""


def wrong_entries(
    answer: Numeric,
    known: Sequence[Any],
    count: int,
    stream: Randomness,
    below: int | None = None,
    widest: int = WIDEST,
) -> list[Entries]:
    """The key's rank by size is drawn first, so "pick a middle one" gains nothing.

    Lists are ranked by their first entry. Where one side has no room, the other makes it up.
    `below` fixes that rank, and `widest` is the longest step from another option, in per cent.
    """
    key = answer.entries(answer.value)
    mistakes = [answer.entries(value) for value in known]
    chosen = [key]

    def fits(option: Entries) -> bool:
        inside = answer.scale != "probability" or all(0 <= p <= 1 for p in option)
        apart = (clearly_apart(answer, option, other) for other in chosen)
        return inside and is_plausible(answer, option) and all(apart)

    def add(above: bool) -> bool:
        for option in mistakes:
            # A mistake that shares the first entry takes whichever side comes first.
            if (option[0] >= key[0] if above else option[0] <= key[0]) and fits(option):
                chosen.append(option)
                return True
        for attempt in range(TRIES):
            # Stepping from any option, not just the key, keeps the key from being the centre.
            finer = 4 * attempt > 3 * TRIES
            option = _stepped(answer, stream.choice(chosen), stream, finer, widest)
            if (option[0] > key[0] if above else option[0] < key[0]) and fits(option):
                chosen.append(option)
                return True
        return False

    below = stream.below(count + 1) if below is None else below
    for above in stream.shuffled([False] * below + [True] * (count - below)):
        if not add(above):
            add(not above)
    return chosen[1:]


def is_plausible(answer: Numeric, option: Entries) -> bool:
    """Whether a student would have to do the work to rule it out."""
    # Much cannot be negative, such as a value of information. A list of utilities can.
    key = answer.entries(answer.value)
    may_be_negative = min(key) < 0 or (answer.scale == "utility" and len(key) > 1)
    return (may_be_negative or min(option) >= 0) and answer.is_coherent(option)


def clearly_apart(answer: Numeric, one: Entries, other: Entries) -> bool:
    """Clearly apart is 8% in some entry, which is more than any rounding costs.

    For probabilities 0.025 will do too, or a key such as 0.9 would have no room above it.
    """

    def enough(size: Fraction) -> Fraction:
        if answer.margin:
            return 4 * answer.margin
        gap = size * 2 / 25 if answer.scale != "count" else Fraction(0)
        return min(gap, Fraction(1, 40)) if answer.scale == "probability" else gap

    return any(abs(a - b) > enough(max(abs(a), abs(b))) for a, b in zip(one, other, strict=True))


def _stepped(
    answer: Numeric, start: Entries, stream: Randomness, finer: bool, widest: int
) -> Entries:
    """Each entry moved by a random ratio, and written with as many digits as the key's.

    A `finer` one has a place more: a last resort, since a key such as 0.1 has nothing below it.
    """
    key = answer.entries(answer.value)

    def step(value: Fraction, model: Fraction) -> Fraction:
        ratio = Fraction(stream.between(115, widest), 100) ** stream.choice((1, -1))
        if answer.scale == "count":
            return _count_like(model, value, ratio, stream)
        if answer.margin:
            moved = value + (ratio - 1 / ratio) * max(abs(model) / 4, 8 * answer.margin)
        elif answer.scale == "probability" and 0 < value < 1:
            moved = value * ratio / (1 - value + value * ratio)
        else:
            moved = (value or Fraction(1, 10)) * ratio
        if answer.scale == "probability" and model.denominator in SAMPLE_COUNTS:
            return Fraction(round(moved * model.denominator), model.denominator)
        places = decimal_places(model)
        short = places is not None and roundings(model, 2)[0] == model
        if places is not None and (short or answer.margin):
            return round(moved, places + finer) or value
        return roundings(moved, 3 + bool(answer.margin))[0]

    # Entries that are equal in the key stay equal.
    once = {model: step(value, model) for value, model in zip(start, key, strict=True)}
    is_table = answer.scale == "probability" and len(key) > 1
    if is_table and len(key) > 2 and all(1 - model in once for model in key):
        # So do the rows of a table that sum to 1, or the key alone would look like one.
        once |= {1 - model: 1 - once[model] for model in key if 2 * model < 1}
    moved = tuple(map(once.__getitem__, key))
    if answer.is_distribution() or (is_table and sum(key) == 1):
        rest = (1 - moved[0]) / (sum(moved[1:]) or 1)
        middle = [round(each * rest, decimal_places(moved[0]) or 1) for each in moved[1:-1]]
        return (moved[0], *middle, 1 - moved[0] - sum(middle))
    return moved


def _count_like(model: Fraction, value: Fraction, ratio: Fraction, stream: Randomness) -> Fraction:
    """If the key is a product of small sizes, or one less, so is this: 13 is no size of a table."""
    for less in (0, 1):
        if model > 3 and 60**10 % (model + less) == 0:
            factor = stream.choice((Fraction(4, 3), Fraction(3, 2), Fraction(2), Fraction(3)))
            moved = (value + less) * factor ** (1 if ratio > 1 else -1)
            return moved - less if moved.denominator == 1 else value
    return Fraction(max(round((value + 1) * ratio) - 1, 0 if model < 3 else 1))
