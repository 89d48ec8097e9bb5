"""What to tell a student about a wrong answer, short of the right one."""

from fractions import Fraction

from quizgen.marking.comparing import compare
from quizgen.marking.judge import Verdict
from quizgen.model import answers as kinds
from quizgen.model.blocks import Text, listed, text
from quizgen.model.expressions import Symbol
from quizgen.model.tolerance import Tolerance

_SLACK = Fraction(1, 50)
"""How far rounding may take the sum of a distribution from 1."""


def advice(answer: kinds.Answer, verdict: Verdict, rule: Tolerance) -> Text:
    """The known mistake, or else a law that the answer breaks, or else where to look."""
    if verdict.mistake:
        return text(verdict.mistake.advice)
    own, partly = verdict.value, verdict.status == "partial"
    if isinstance(answer, kinds.Numeric) and answer.scale == "probability":
        values = kinds.entries(answer, own)
        if not all(0 <= each <= 1 for each in values):
            return text("A probability lies between 0 and 1.")
        whole = isinstance(answer, kinds.Numbers) and answer.sums_to_one
        if whole and abs(sum(values) - Fraction(1)) > _SLACK:
            return text("The entries of a distribution add up to 1.")
    match answer:
        case kinds.Numbers() if partly:
            statuses = _by_entry(answer, verdict, rule)
            wrong = [str(at) for at, status in enumerate(statuses, 1) if status != "correct"]
            return text("Look again at ", "entries " if wrong[1:] else "entry ", listed(wrong), ".")
        case kinds.States():
            slots = zip(answer.slots, answer.value, own, strict=True)
            # Naming them all would give a Boolean sample away.
            first = next(slot.name for slot, key, state in slots if key != state)
            return text("The first state that is wrong is that of ", Symbol(first), ".")
        case kinds.NameSet() | kinds.Edges() if not answer.also:
            missing, extra = {*answer.value} - {*own}, {*own} - {*answer.value}
            if missing and extra:
                return text("Something is missing, and something does not belong.")
            return text("Something is missing." if missing else "Something does not belong.")
    return ()


def is_only_coarse(answer: kinds.Answer, verdict: Verdict, rule: Tolerance) -> bool:
    """Whether the answer, or some entry of it, is rounded too far, and nothing else is amiss."""
    if isinstance(answer, kinds.Numbers) and verdict.status == "partial" and not verdict.mistake:
        return "wrong" not in _by_entry(answer, verdict, rule)
    return verdict.status == "imprecise"


def _by_entry(answer: kinds.Numbers, verdict: Verdict, rule: Tolerance) -> list[str]:
    return [
        compare(kinds.Number(key, answer.scale, answer.margin), own, rule)[0]
        for key, own in zip(answer.value, verdict.value, strict=True)
    ]
