"""Follow-through: what a part's answer would be, given the student's own earlier answers."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from quizgen.marking.comparing import Marked
from quizgen.marking.reading.arithmetic import bits
from quizgen.marking.reading.numbers import is_possible
from quizgen.model import answers as kinds
from quizgen.model.evaluation import evaluate
from quizgen.model.expressions import Expr, Known

Entries = tuple[Fraction, ...]

MOST_BITS = 256
"""A longer number is not followed: a formula may raise it to a high power."""


@dataclass(frozen=True, slots=True)
class Earlier:
    """An earlier part, and the value that the student gave, if one was read."""

    answer: kinds.Answer
    value: Any

    def entries(self) -> Entries:
        """The student's own, unless they are missing, impossible or trivial; then the key's."""
        if self.value is not None:
            own = kinds.entries(self.answer, self.value)
            if _is_usable(self.answer, own) and all(bits(each) <= MOST_BITS for each in own):
                return own
        return kinds.entries(self.answer, self.answer.value)


def followed(answer: Marked, formula: Expr, earlier: Mapping[str, Earlier]) -> Marked | None:
    """The answer with the value that follows, or None if nothing new and sensible does."""
    known: dict[str, Entries] = {}

    def rebind(quantity: Known) -> Fraction:
        name = quantity.part or ""
        if name not in known:
            known[name] = earlier[name].entries()
        return known[name][quantity.index]

    try:
        result = evaluate(formula, rebind)
    except ArithmeticError:
        return None
    if result is None:
        return None
    entries = result if isinstance(result, tuple) else (result,)
    if entries == kinds.entries(answer, answer.value) or not _is_usable(answer, entries):
        return None
    if _is_repetition(answer, entries, known.values()):
        return None
    match answer:
        case kinds.Number():
            return replace(answer, value=entries[0])
        case kinds.Numbers():
            return replace(answer, value=entries)
        case kinds.Choice() if entries[0] in range(len(answer.options)):
            return replace(answer, value=int(entries[0]))
        case kinds.States():
            pairs = zip(entries, answer.slots, strict=True)
            if all(entry in range(len(slot.states)) for entry, slot in pairs):
                return replace(answer, value=tuple(map(int, entries)))
        case kinds.NameSet() if set(entries) <= {0, 1}:
            names = zip(answer.universe, entries, strict=True)
            return replace(answer, value=tuple(name for name, kept in names if kept), also=())
    return None


def _is_repetition(answer: Marked, entries: Entries, earlier: Iterable[Entries]) -> bool:
    """Whether one number stands in every box: 0.5, 0.5 normalises to itself with no work."""
    before = [entry for each in earlier for entry in each]
    return isinstance(answer, kinds.Numeric) and len(before) > 1 and len({*before, *entries}) == 1


def _is_usable(answer: kinds.Answer, entries: Entries) -> bool:
    """Numbers must be possible, and not all 0 or 1, which would leave nothing to work out."""
    if not isinstance(answer, kinds.Number | kinds.Numbers):
        return True
    if answer.scale == "ratio" and min(entries) < 0 <= min(kinds.entries(answer, answer.value)):
        return False
    possible = all(is_possible(each, answer.scale) for each in entries)
    return possible and not all(each in (0, 1) for each in entries)
