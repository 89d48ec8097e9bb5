"""Shares a tutor's total for a question among its parts."""

from dataclasses import replace
from fractions import Fraction

from quizgen.model.errors import Place, QuizgenError
from quizgen.model.question import Part


def worth(parts: tuple[Part, ...], total: Fraction, place: Place | None) -> tuple[Part, ...]:
    """The parts in about their own proportions, in whole marks if possible and else in halves."""
    whole_marks = total.denominator == 1 and total >= len(parts)
    unit = Fraction(1) if whole_marks else Fraction(1, 2)
    if total % unit or total < unit * len(parts):
        raise QuizgenError(
            f"this question has {len(parts)} parts, each worth at least half a mark. "
            f"Give 'marks' in wholes or halves, and at least {(len(parts) + 1) // 2}.",
            place,
        )
    scale = total / sum(part.marks for part in parts)
    shares = [unit] * len(parts)
    for _ in range(int(total / unit) - len(parts)):
        # The part that is furthest below its share gains a unit; on a tie, the later one.
        neediest = max(range(len(parts)), key=lambda i: (parts[i].marks * scale - shares[i], i))
        shares[neediest] += unit
    return tuple(replace(part, marks=share) for part, share in zip(parts, shares, strict=True))
