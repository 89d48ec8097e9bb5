"""Partial credit: the share of the marks that a partly right answer earns, and the rule in words.

Under every rule, naming everything earns nothing.
"""

from collections import Counter
from collections.abc import Collection
from fractions import Fraction
from typing import Any

from quizgen.model import answers as kinds

NONE = Fraction(0)
HALF = Fraction(1, 2)


def rule(answer: kinds.Answer) -> str:
    """The sentence for the mark scheme, or nothing if the part is simply right or wrong."""
    match answer:
        case kinds.Numbers() if answer.value[1:]:
            return "Each right entry earns an equal share."
        case kinds.States() if answer.value[1:] and _best_miss(answer) > 0:
            if all(len(slot.states) == 2 for slot in answer.slots):
                return "Each right state earns an equal share, and each wrong one cancels a share."
            return (
                "Each right state earns an equal share, and each wrong one cancels a share "
                "divided by the number of wrong states that its variable has."
            )
        case kinds.NameSet() | kinds.Edges() if answer.value[1:] and not answer.also:
            item = "arrow" if isinstance(answer, kinds.Edges) else "item"
            cost = "a share"
            if 0 < (others := _choices(answer) - len(answer.value)) < len(answer.value):
                cost = f"1/{others} of the marks" if others > 1 else "all the marks"
            return f"Each right {item} earns an equal share, and each wrong one cancels {cost}."
        case kinds.Expression() if answer.value.terms[1:]:
            sums = " The sums count as one term." if answer.value.summed else ""
            return (
                f"Each right term earns an equal share, and each wrong one cancels a share.{sums}"
            )
    return ""


def share(answer: kinds.Discrete, value: Any) -> Fraction:
    """For a value that is not right. Where several sets have the property asked, there is none."""
    match answer:
        case kinds.States():
            earned = sum(
                (
                    Fraction(1) if given == key else Fraction(-1, len(slot.states) - 1)
                    for slot, key, given in zip(answer.slots, answer.value, value, strict=True)
                ),
                NONE,
            )
            return max(NONE, earned / len(answer.slots))
        case kinds.NameSet() | kinds.Edges() if answer.value and not answer.also:
            return _of_set(set(answer.value), set(value), _choices(answer))
        case kinds.Expression():
            return max(_of_terms(key, value) for key in (answer.value, *answer.also))
    return NONE


def _best_miss(answer: kinds.States) -> Fraction:
    """The shares that are left after the cheapest single error."""
    most = max(len(slot.states) for slot in answer.slots)
    return len(answer.slots) - 1 - Fraction(1, max(most - 1, 1))


def _choices(answer: kinds.NameSet | kinds.Edges) -> int:
    size = len(answer.universe)
    return size * (size - 1) if isinstance(answer, kinds.Edges) else size


def _of_set(key: Collection[object], given: Collection[object], choices: int) -> Fraction:
    right = sum(item in key for item in given)
    cost = Fraction(1, max(1, min(len(key), choices - len(key))))
    return max(NONE, Fraction(right, len(key)) - cost * (len(given) - right))


def _of_terms(key: kinds.SumProduct, given: kinds.SumProduct) -> Fraction:
    def items(value: kinds.SumProduct) -> Counter[object]:
        summed, terms = value.meaning()
        return Counter([*map(repr, terms), *([summed] if summed else [])])

    wanted, found = items(key), items(given)
    earned = (wanted & found).total() - (found - wanted).total()
    return max(NONE, Fraction(earned, wanted.total()))
