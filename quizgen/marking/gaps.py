"""Finds the students of whose work only a part has come, so that their totals can wait."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

from quizgen.marking.corrections import Arrival
from quizgen.marking.entries import Delivery, Work
from quizgen.marking.results import Script
from quizgen.marking.standing import Standing
from quizgen.model.question import split_label

Labels = frozenset[str]
LONG_RUN = 5
"""Fewer empty cells together than this may well be students who all skipped a part."""


class MarkSheets:
    """A sheet of marks speaks for a part as far as its marker has gone in that part's column.

    An empty cell there is a part that was not attempted. An empty or missing column is another
    marker's. A sheet of nothing but zeros is for absent students, and speaks for the whole paper.
    """

    def __init__(self, deliveries: Iterable[Delivery]) -> None:
        works = (work for each in deliveries for work in each.works if not work.held)
        self._begun = {split_label(label)[0] for work in works for label in work.marks}
        self._unreached: dict[int, dict[str, set[str]] | None] = {}

    def with_gaps(self, script: Script, labels: Iterable[str], own: Sequence[Arrival]) -> Script:
        """The script, with the unanswered parts that none of the student's sheets speaks for."""
        sheets = [(each.work, self._of(each)) for each in own if each.work.marks]
        if any(columns is None for _, columns in sheets):
            return replace(script, is_given_zero=all(columns is None for _, columns in sheets))
        reached = set(script.answers)
        for work, columns in sheets:
            reached.update(work.marks)
            reached.update(at for at, rest in (columns or {}).items() if work.place not in rest)
        awaited = tuple(label for label in labels if label not in reached)
        not_begun = tuple(label for label in awaited if split_label(label)[0] not in self._begun)
        return replace(script, awaited=awaited, not_begun=not_begun)

    def _of(self, arrival: Arrival) -> dict[str, set[str]] | None:
        """For each column that has been begun, the rows that its marker has not reached."""
        if arrival.at not in self._unreached:
            works = arrival.delivery.works
            all_zero = not any(any(work.marks.values()) for work in works)
            # A held row may be no student's, but one of maximum marks.
            rows = [work for work in works if work.marks and not work.held]
            begun = {label for work in rows for label in work.marks}
            columns = {label: _unreached(rows, label) for label in begun}
            self._unreached[arrival.at] = None if all_zero else columns
        return self._unreached[arrival.at]


def _unreached(rows: Sequence[Work], label: str) -> set[str]:
    """The rows of an empty run at either end of a column, if it is longer than all its gaps."""
    marked = [at for at, work in enumerate(rows) if label in work.marks]
    longest_gap = max((below - above - 1 for above, below in pairwise(marked)), default=0)
    ends = rows[: marked[0]], rows[marked[-1] + 1 :]
    least = max(LONG_RUN, longest_gap + 1)
    return {work.place for run in ends if len(run) >= least for work in run}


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
