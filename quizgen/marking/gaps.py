"""Finds the students of whose work only a part has come, so that their totals can wait."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from quizgen.marking.corrections import Arrival
from quizgen.marking.entries import Work
from quizgen.marking.standing import Standing

Labels = frozenset[str]


class MarkSheets:
    """A sheet of marks speaks for the parts in whose columns it gives anyone a mark.

    An empty cell there is a part that was not attempted. An empty or missing column is another
    marker's. A sheet of nothing but zeros is for absent students, and speaks for the whole paper.
    """

    def __init__(self) -> None:
        self._columns: dict[int, set[str] | None] = {}

    def awaited(self, labels: Iterable[str], own: Sequence[Arrival]) -> tuple[str, ...]:
        """Those of the parts that none of one student's sheets speaks for."""
        reached: set[str] = set()
        for each in (each for each in own if each.work.marks):
            if (columns := self._of(each)) is None:
                return ()
            reached.update(columns, each.work.marks)
        return tuple(label for label in labels if label not in reached)

    def _of(self, arrival: Arrival) -> set[str] | None:
        if arrival.at not in self._columns:
            works = arrival.delivery.works
            all_zero = not any(any(work.marks.values()) for work in works)
            # A held row may be no student's, but one of maximum marks.
            marked = {label for work in works if not work.held for label in work.marks}
            self._columns[arrival.at] = None if all_zero else marked
        return self._columns[arrival.at]


def possible_authors(standing: Standing) -> Callable[[Work], list[str]]:
    """Gives the students whose work so far another piece would add to, and not merely repeat.

    They have answered none of its parts, or have had no place to answer one of them.
    """

    @cache
    def alike() -> dict[tuple[Labels, Labels], list[str]]:
        """The students, by the parts that they have answered and those that had a place."""
        students = defaultdict(list)
        for student, script in standing.scripts.items():
            given = frozenset(at for at, text in script.answers.items() if text).union(
                *(each.work.marks for each in standing.counted[student])
            )
            if given:
                students[given, given.union(script.answers)].append(student)
        return students

    @cache
    def lacking(parts: Labels, typed: bool) -> list[str]:
        return [
            student
            for (given, offered), students in alike().items()
            if given.isdisjoint(parts) or (typed and not parts <= offered)
            for student in students
        ]

    return lambda work: lacking(frozenset(work.given), not work.marks)
