"""Answers as a student would type them on a plain keyboard."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import cycle, islice, pairwise
from typing import Any

from quizgen.marking.reading.text import LONGEST
from quizgen.model import answers as kinds
from quizgen.model.blocks import Emphasis, Text
from quizgen.model.expressions import Notation
from quizgen.model.numbers import exact_text, is_short_decimal, rounded_text
from quizgen.model.showing import show

_LONGEST_FRACTION = 60
_AMPLE_FIGURES = 10


def typed(answer: kinds.Answer, value: Any, notation: Notation = "aima") -> str:
    """The key's value, a mistake's or a student's, exactly."""
    match answer:
        case kinds.Number():
            return exact_text(value)
        case kinds.Numbers():
            return ", ".join(map(exact_text, value))
        case kinds.Choice():
            return answer.options[int(value)].name
        case kinds.States():
            return ", ".join(map(_state, answer.slots, value))
        case kinds.NameSet():
            return f"{{{', '.join(value)}}}" if value else "none"
        case kinds.Edges():
            return ", ".join(f"{parent}->{child}" for parent, child in value) or "none"
        case kinds.Ordering():
            return ", ".join(value) or "none"
        case kinds.Route():
            return "-".join(value) or "none"
        case kinds.Expression():
            return _sum_product(value, answer.slots, notation)
        case kinds.Written():
            return value if isinstance(value, str) else _words(show(answer, value))


def model_answer(answer: kinds.Answer, notation: Notation = "aima", exact: bool = False) -> str:
    """The key, spelt to survive a spreadsheet, which would turn 9/13 into a date but not 90/130.

    A fraction too long for anyone to type is rounded, unless the paper asks for `exact` answers.
    """
    text = typed(answer, answer.value, notation)
    if not isinstance(answer, kinds.Number | kinds.Numbers) or answer.scale == "count":
        return text
    entries = kinds.entries(answer, answer.value)
    if len(text) > (LONGEST if exact else min(LONGEST, _LONGEST_FRACTION * len(entries))):
        return ", ".join(rounded_text(each, _AMPLE_FIGURES) for each in entries)
    if entries[1:] or is_short_decimal(entries[0]):
        return text
    top, bottom = entries[0].as_integer_ratio()
    while _could_be_date(abs(top), bottom):
        top, bottom = 10 * top, 10 * bottom
    return f"{top}/{bottom}"


def example(answer: kinds.Answer, notation: Notation = "aima") -> str:
    """The form of an answer. It depends on what the paper shows, never on the key."""
    match answer:
        case kinds.Number():
            return {"count": "12", "odds": "3:2", "utility": "-12.5", "ratio": "2.75"}.get(
                answer.scale, "3/7 or 0.429"
            )
        case kinds.Numbers():
            size = len(answer.labels)
            if answer.scale == "count":
                return _trailing(map(str, range(1, size + 1)))
            if answer.scale == "utility":
                return _trailing(islice(cycle(("-12.5", "40", "7.5")), size))
            if answer.sums_to_one and size <= 3:
                return ", ".join(exact_text(Fraction(1, size)) for _ in range(size))
            return _trailing(f"0.{index % 9 + 1}" for index in range(size))
        case kinds.Choice():
            *first, last = (option.name for option in answer.options)
            return f"{', '.join(first)} or {last}"
        case kinds.States():
            return ", ".join(_state(s, i % len(s.states)) for i, s in enumerate(answer.slots))
        case kinds.NameSet() if all(name.isdigit() for name in answer.universe):
            return f"{len(answer.universe) + 1}, {len(answer.universe) + 3}"
        case kinds.NameSet():
            return "{}, {}".format(*_strangers(answer.universe))
        case kinds.Edges():
            return "{0}->{1}, {1}->{2}".format(*_strangers(answer.universe))
        case kinds.Ordering():
            return "{}, {}, {}".format(*_strangers(answer.universe))
        case kinds.Route():
            return "{}-{}-{}".format(*_strangers(answer.universe))
        case kinds.Expression():
            return _example_expression(answer, notation)
        case kinds.Written():
            return ""


def _could_be_date(top: int, bottom: int) -> bool:
    month, other = sorted((top, bottom))
    return month <= 12 and (other <= 99 or 1900 <= other <= 9999)


def _trailing(items: Iterable[str]) -> str:
    shown = list(items)
    return ", ".join(shown if len(shown) <= 4 else [*shown[:2], "...", shown[-1]])


def _strangers(names: Iterable[str]) -> list[str]:
    """Three letters that name nothing in the question."""
    taken = {name.upper() for name in names}
    free = [letter for letter in "XYZUVWQRSTKLMNABCDEFGHJ" if letter not in taken]
    return [*free, "X0", "Y0", "Z0"][:3]


def _example_expression(answer: kinds.Expression, notation: Notation) -> str:
    x, y, _ = _strangers(slot.name for slot in answer.slots)
    terms = answer.value.terms
    fixed = any(state for term in terms for _, state in term.of + term.given)
    summed = (x,) if answer.value.summed else ()
    first: kinds.Atom = (x, "true" if fixed and not summed else None)
    second: kinds.Atom = (y, "false" if fixed else None)
    chain = (kinds.Conditional((first,)), kinds.Conditional((second,), (first,)))
    return _sum_product(kinds.SumProduct(chain, summed), (kinds.Slot(x), kinds.Slot(y)), notation)


def _state(slot: kinds.Slot, position: int) -> str:
    return "TF"[position] if slot.states == kinds.BOOLEAN else slot.states[position]


def _sum_product(value: kinds.SumProduct, slots: Iterable[kinds.Slot], notation: Notation) -> str:
    slots = tuple(slots)
    lowered = sorted(slot.name.lower() for slot in slots)
    clashes = {first for first, second in pairwise(lowered) if first == second}
    # Lower case marks an event only for a Boolean whose name has a capital and stays distinct.
    brief = {
        slot.name
        for slot in slots
        if slot.states == kinds.BOOLEAN and slot.name.lower() not in {slot.name, *clashes}
    }

    def atom(variable: str, state: str | None) -> str:
        if state is None:
            return variable
        if notation == "explicit" or variable not in brief:
            return f"{variable}={state}"
        signs = ("+", "-") if notation == "berkeley" else ("", "~")
        return signs[state != "true"] + variable.lower()

    def term(each: kinds.Conditional) -> str:
        sides = (each.of, each.given) if each.given else (each.of,)
        return f"P({'|'.join(','.join(atom(*item) for item in side) for side in sides)})"

    scale = ["alpha"] if value.normalised else []
    return " ".join([*scale, *(f"sum_{name}" for name in value.summed), *map(term, value.terms)])


def _words(line: Text) -> str:
    """The prose of a model answer. Its mathematics needs a writer, and a key holds it as text."""
    return "".join(
        each if isinstance(each, str) else _words(each.text) if isinstance(each, Emphasis) else "…"
        for each in line
    )
