"""Keeps out of a paper any number on which a wrong method would earn marks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction

from quizgen.model.answers import Number, Numeric
from quizgen.model.question import Mistake, Part
from quizgen.model.tolerance import Tolerance


def doubts(part: Part, tolerance: Tolerance) -> Iterator[str]:
    """The reasons why this part's numbers cannot tell a right method from a wrong one."""
    answer = part.answer
    if not isinstance(answer, Numeric):
        return
    keys = answer.entries(answer.value)
    if answer.scale == "probability" and (isinstance(answer, Number) or answer.is_distribution()):
        for key in keys:
            near_one = 20 * key.numerator > 19 * key.denominator
            if not key or (near_one and tolerance.confuses(answer, key, Fraction(1))):
                yield f"the answer is too near {round(key)} to need any working"
                break
    for mistake in part.mistakes:
        if answer.passes_for_key(mistake.value, tolerance):
            yield f"the mistake '{mistake.id}' gives almost the right answer"


def shortcuts_in(parts: Iterable[Part]) -> Iterator[tuple[str, bool]]:
    for part in parts:
        if shortcuts := [each.value for each in part.mistakes if each.is_shortcut]:
            yield part.name, part.answer.accepts(shortcuts[0])


def with_telling_mistakes(part: Part, tolerance: Tolerance, is_fair: bool = False) -> Part:
    """The part with only those mistakes that differ from the key and from each other.

    It `is_fair` if it is known to raise no `doubts`, which have then tried its numbers already.
    """
    kept: list[Mistake] = []
    values: list[object] = []
    is_tried = is_fair and isinstance(part.answer, Numeric)
    for mistake in part.mistakes:
        if mistake.value not in values and (
            is_tried or not part.answer.passes_for_key(mistake.value, tolerance)
        ):
            kept.append(mistake)
            values.append(mistake.value)
    return part if len(kept) == len(part.mistakes) else replace(part, mistakes=tuple(kept))
