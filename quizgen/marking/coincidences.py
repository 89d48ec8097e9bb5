"""Finds students whose wrong numbers are right for another paper, and how likely that is.

The chances treat the parts as independent, and known mistakes are left out. A stray number is taken
to hit a given key as often as it hits the other papers' keys.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import expm1, log1p
from typing import TYPE_CHECKING, Any

from quizgen.marking.results import MarkedPart
from quizgen.model.answers import Answer, Number, Numbers
from quizgen.model.frozen import fraction
from quizgen.model.numbers import roundings
from quizgen.model.question import Paper
from quizgen.model.tolerance import STANDARD

if TYPE_CHECKING:
    from quizgen.marking.summary import Result

FEWEST_MATCHES = 2
LIKELIEST = 0.05
COMMONPLACE = 500
"""A value near the key of more papers than this points to none of them, and is not looked up."""
_STRAY = 0.02
_STRAY_IF_ROUND = 0.15
"""The least chance allowed that a stray number hits a given key; more for one such as 0.5 or 8."""

Numerals = tuple[Fraction, ...]


@dataclass(frozen=True, slots=True)
class Coincidence:
    student: str
    other: str
    """The code of the paper for which the numbers are right."""
    parts: tuple[str, ...]
    wrong: int
    """How many of the student's numbers were wrong in no known way."""
    chance: float
    """That so many of them would be right for some one paper by luck."""
    chance_in_class: float
    """That luck would do as much for someone in the class."""


def _numerals(answer: Answer, value: Any) -> Numerals:
    """The numbers in a numeric value, if they are small enough for floats."""
    if not isinstance(answer, Number | Numbers):
        return ()
    found = value if isinstance(value, tuple) else (value,)
    return found if all(max(abs(n.numerator), n.denominator) < 1e300 for n in found) else ()


def rough_values(paper: Paper) -> dict[str, float]:
    """The first number of each numeric answer, by label."""
    found = ((label, _numerals(p.answer, p.answer.value)) for label, p in paper.labelled_parts())
    return {label: float(f"{float(each[0]):.5g}") for label, each in found if each}


def stray_numbers(marked: MarkedPart) -> Numerals:
    """Those of an answer that is wrong in no known way."""
    if marked.status not in ("wrong", "partial") or marked.verdict.mistake or marked.amendment:
        return ()
    value = marked.verdict.value
    return () if value is None else _numerals(marked.part.answer, value)


class _Search:
    def __init__(
        self, values: Mapping[str, Mapping[str, float]], load: Callable[[str], Paper], students: int
    ) -> None:
        self.load, self.students, self.others = load, students, len(values) - 1
        by_label: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for code, own in values.items():
            for label, value in own.items():
                by_label[label].append((value, code))
        self.keys = {label: [*zip(*sorted(each), strict=True)] for label, each in by_label.items()}

    def near(self, label: str, value: Fraction) -> Sequence[str]:
        """The papers for which the value could be right."""
        values, codes = self.keys.get(label, ((), ()))
        reach = abs(float(value)) * (0.051 if value == roundings(value, 2)[0] else 0.011)
        low = bisect_left(values, float(value) - reach)
        return codes[low : bisect_right(values, float(value) + reach)]

    def right_for(self, code: str, wrong: Mapping[str, Numerals]) -> tuple[str, ...]:
        def is_right(answer: Answer, given: Numerals) -> bool:
            if not isinstance(answer, Number | Numbers):
                return False
            value: Any = given if isinstance(answer, Numbers) else given[0]
            same_size = len(_numerals(answer, answer.value)) == len(given)
            return same_size and answer.compare(value, STANDARD)[0] == "correct"

        parts = self.load(code).labelled_parts()
        return tuple(at for at, part in parts if at in wrong and is_right(part.answer, wrong[at]))

    def best(self, student: str, wrong: Mapping[str, Numerals]) -> Coincidence | None:
        hits: Counter[str] = Counter()
        chances = []
        for label, given in wrong.items():
            near = self.near(label, given[0])
            if len(near) <= COMMONPLACE:
                hits.update(near)
            is_round = all(each == roundings(each, 1)[0] for each in given)
            # The paper that matches is left out of the count, or every match would explain itself.
            usual = (len(near) - 1) / max(self.others, 1)
            chances.append(max(usual, _STRAY_IF_ROUND if is_round else _STRAY))
        tails = _tails(chances)

        def is_striking(matches: int) -> bool:
            chance = _in_any(tails[matches], self.others)
            return matches >= FEWEST_MATCHES and chance <= min(LIKELIEST, 1 / self.students)

        candidates = [code for code, count in hits.most_common(5) if is_striking(count)]
        matched = {code: self.right_for(code, wrong) for code in candidates}
        best = max(matched, key=lambda code: len(matched[code]), default=None)
        if best is None or not is_striking(len(matched[best])):
            return None
        chance = _in_any(tails[len(matched[best])], self.others)
        in_class = _in_any(chance, self.students)
        return Coincidence(student, best, matched[best], len(wrong), chance, in_class)


def find_coincidences(
    results: Sequence[Result],
    values: Mapping[str, Mapping[str, float]],
    load: Callable[[str], Paper],
) -> list[Coincidence]:
    """The least likely first. Any that a class of this size would throw up is left out.

    `values` holds the `rough_values` of every paper by its code, and `load` gives a whole paper.
    """
    search = _Search(values, load, len(results))
    found = []
    for result in results:
        wrong = {p.label: tuple(map(fraction, p.stray)) for p in result.parts if p.stray}
        if len(wrong) >= FEWEST_MATCHES:
            found.append(search.best(result.student, wrong))
    return sorted(filter(None, found), key=lambda each: each.chance)


def _tails(chances: list[float]) -> list[float]:
    """The chance that at least 0, 1, 2 and so on of some independent events happen."""
    tails = [1.0]
    for chance in chances:
        steps = zip(tails, [*tails[1:], 0.0], strict=True)
        tails = [1.0, *(fewer * chance + enough * (1 - chance) for fewer, enough in steps)]
    return tails


def _in_any(chance: float, tries: int) -> float:
    return -expm1(tries * log1p(-chance)) if chance < 1 else 1.0
