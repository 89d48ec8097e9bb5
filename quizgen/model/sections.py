"""The sections of a paper, and which questions count where students have a choice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from quizgen.model.blocks import Blocks


@dataclass(frozen=True, slots=True, kw_only=True)
class Section:
    """A run of questions. One with no title is a whole paper that offers a choice."""

    title: str = ""
    numbers: tuple[int, ...]
    """Those of its questions, counted from 1 through the whole paper."""
    answer: int | None = None
    """How many of them a student answers, if not all."""
    instructions: Blocks = ()

    def worth(self, marks: Sequence[int | Fraction]) -> int | Fraction:
        """Given the marks for each question of the paper."""
        return sum(marks[number - 1] for number in self.numbers[: self.answer])


def counted(sections: Sequence[Section], marks: Sequence[int | Fraction]) -> frozenset[int]:
    """The numbers of the questions that count, given the marks for each question in order.

    Where a section offers a choice, the best count, and of two that are equal the earlier.
    """
    numbers = set(range(1, len(marks) + 1))
    for section in sections:
        if section.answer is not None:
            best_first = sorted(section.numbers, key=lambda number: -marks[number - 1])
            numbers.difference_update(best_first[section.answer :])
    return frozenset(numbers)


def total(sections: Sequence[Section], marks: Sequence[int | Fraction]) -> int | Fraction:
    return sum(marks[number - 1] for number in counted(sections, marks))
