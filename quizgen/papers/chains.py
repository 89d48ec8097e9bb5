"""What a wrong answer to one part leads to in the parts that follow from it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import takewhile
from typing import Any

from quizgen.model.answers import Number, Numeric
from quizgen.model.evaluation import evaluate
from quizgen.model.expressions import Known
from quizgen.model.question import Part


def ancestors(parts: Sequence[Part], name: str) -> list[Part]:
    """The parts that the named one rests on, however indirectly, in their order."""
    wanted = {name}
    for part in reversed(parts):
        if part.name in wanted:
            wanted.update(part.needs)
    return [part for part in parts if part.name in wanted and part.name != name]


def repeats_earlier_key(parts: Sequence[Part], part: Part, value: Any) -> bool:
    """Whether a wrong number is an earlier part's answer, which as an option it would betray."""
    if not isinstance(part.answer, Numeric):
        return False
    entries = set(part.answer.entries(value))
    earlier = (each.answer for each in takewhile(lambda each: each.name != part.name, parts))
    return any(entries <= {*a.entries(a.value)} for a in earlier if isinstance(a, Numeric))


def following(part: Part, parts: Sequence[Part], values: Mapping[str, Any]) -> Any:
    """The part's answer, if the earlier ones were these values. None if there is none."""
    answers = {each.name: each.answer for each in parts}

    def rebind(known: Known) -> Fraction:
        name = known.part or ""
        return answers[name].entries(values[name])[known.index] if name in values else known.value

    try:
        result = evaluate(part.formula, rebind) if part.formula else None
    except (ArithmeticError, IndexError):
        return None
    if result is None:
        return None
    entries = result if isinstance(result, tuple) else (result,)
    if entries == part.answer.entries(part.answer.value):
        return part.answer.value
    answer = part.answer.with_entries(entries) if part.answer.can_follow(entries) else None
    return answer.value if answer else None


def carried_through(parts: Sequence[Part], name: str, value: Any) -> dict[str, Any] | None:
    """Every answer that changes if the named part has this value, or None if one cannot be told."""
    values = {name: value}
    for part in parts:
        if values.keys() & set(part.needs):
            if (result := following(part, parts, values)) is None:
                return None
            if result != part.answer.value:
                values[part.name] = result
    return values


def slope(parts: Sequence[Part], source: Part, part: Part) -> Fraction | None:
    """How the first entry of an answer moves when an earlier answer rises a little."""
    before, answer = source.answer, part.answer
    if not (isinstance(before, Numeric) and isinstance(answer, Numeric)):
        return None
    key = before.entries(before.value)
    entries = [each + (1 if before.scale == "count" else abs(each) / 1000) for each in key]
    if before.is_distribution():
        entries = [entries[0], *key[1:-1], key[-1] + key[0] - entries[0]]
    moved = following(part, parts, {source.name: before.value_from(tuple(entries))})
    return None if moved is None else answer.entries(moved)[0] - answer.entries(answer.value)[0]


def leading_to(
    parts: Sequence[Part], values: Mapping[str, Any], start: Part, end: Part, wanted: Any
) -> Any:
    """The answer to `start` that makes `end` come out as wanted, if the others keep these values.

    Most steps have the form (ax + b) / (cx + d), and so has any run of them. Three points fix
    such a function, since it keeps their cross-ratio. For any other, this is only an estimate.
    """
    if start is end:
        return wanted
    first = start.answer
    # Counts and utilities are round, which a number that is worked backwards would not be.
    if not (isinstance(first, Number) and first.by_figures() and isinstance(end.answer, Number)):
        return None

    def outcome(number: Fraction) -> Any:
        changed = {start.name: number}
        for part in (*ancestors(parts, end.name), end):
            if part.formula and changed.keys() & set(part.needs):
                if (value := following(part, parts, {**values, **changed})) is None:
                    return None
                changed[part.name] = value
        return changed.get(end.name)

    x0, x1, x2 = (first.value * Fraction(share, 100) for share in (100, 99, 98))
    y0, y1, y2 = found = [outcome(each) for each in (x0, x1, x2)]
    if None in found:
        return None
    try:
        ratio = (wanted - y0) * (y1 - y2) * (x1 - x0) / ((wanted - y2) * (y1 - y0) * (x1 - x2))
        return (x0 - ratio * x2) / (1 - ratio)
    except ZeroDivisionError:
        return None
