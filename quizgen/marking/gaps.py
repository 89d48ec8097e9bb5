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


class Sheets:
    """A sheet speaks for a part as far as its marker or typist has gone in that part's column.

    An empty cell there is a part that was not attempted. An empty or missing column is someone
    else's. A sheet of nothing but zeros is for absent students, and speaks for the whole paper.
    """

    def __init__(self, deliveries: Iterable[Delivery]) -> None:
        self._begun: set[str] = set()
        self._has_typed_class = False
        for delivery in deliveries:
            self._begun.update(*(work.given for work in _filled(delivery.works)))
            self._has_typed_class |= _is_typed_class(delivery.works)
        self._begun_questions = {split_label(label)[0] for label in self._begun}
        self._unreached: dict[tuple[int, str], dict[str, set[str]]] = {}
        self._zeros: dict[int, bool] = {}

    def with_gaps(self, script: Script, labels: Iterable[str], own: Sequence[Arrival]) -> Script:
        """The script, with the unanswered parts that none of the student's work speaks for."""
        zeros = [self._is_zeros(each) for each in own if each.work.marks]
        script = replace(script, is_given_zero=True) if zeros and all(zeros) else script
        has_work = any(script.answers.values()) or any(any(a.work.marks.values()) for a in own)
        if any(zeros) and not has_work:
            return script
        wanted = [at for at in labels if not (script.answers.get(at) or at in script.inks)]
        # Of two versions of a file, the later shows how far its typist has gone.
        said = {
            (each.delivery.file, label): self._speaks_for(each, label)
            for each in own
            for label in wanted
            if label in each.work.answers
        }
        reached = {label for (_, label), speaks in said.items() if speaks}
        for sheet in (each for each in own if each.work.marks):
            reached.update(label for label in wanted if self._speaks_for(sheet, label))
        awaited = tuple(label for label in wanted if label not in reached)
        not_begun = tuple(at for at in awaited if split_label(at)[0] not in self._begun_questions)
        return replace(script, awaited=awaited, not_begun=not_begun) if awaited else script

    def _speaks_for(self, arrival: Arrival, label: str) -> bool:
        work = arrival.work
        if label in work.marks or work.by_student or work.uploaded:
            return True
        if (sheet := (arrival.at, _worksheet(work))) not in self._unreached:
            rows = _filled(each for each in arrival.delivery.works if _worksheet(each) == sheet[1])
            self._unreached[sheet] = self._columns(rows)
        unreached = self._unreached[sheet].get(label)
        return unreached is not None and work.place not in unreached

    def _columns(self, rows: Sequence[Work]) -> dict[str, set[str]]:
        """For each column that counts as begun, the rows that have not been reached."""
        columns = {at: _unreached(rows, at) for at in {at for work in rows for at in work.given}}
        if not _is_typed_class(rows):  # so few may all have skipped a part
            empty = {label for work in rows for label in work.answers} - columns.keys()
            empty &= self._begun if self._has_typed_class else empty
            columns |= {label: set() for label in empty}
        return columns

    def _is_zeros(self, arrival: Arrival) -> bool:
        if arrival.at not in self._zeros:
            works = arrival.delivery.works
            self._zeros[arrival.at] = not any(any(work.marks.values()) for work in works)
        return self._zeros[arrival.at]


def _filled(works: Iterable[Work]) -> list[Work]:
    """A held row of marks may be no student's, but one of maximum marks."""
    rows = (work for work in works if not (work.page or work.is_blank))
    return [work for work in rows if not (work.held and work.marks)]


def _worksheet(work: Work) -> str:
    return work.place.rpartition(", line ")[0]


def _is_typed_class(rows: Sequence[Work]) -> bool:
    return sum(bool(work.answers) for work in rows) >= LONG_RUN


def _unreached(rows: Sequence[Work], label: str) -> set[str]:
    """The rows of an empty run at either end of a column, if it is longer than all its gaps."""
    done = [at for at, work in enumerate(rows) if label in work.marks or work.answers.get(label)]
    longest_gap = max((below - above - 1 for above, below in pairwise(done)), default=0)
    ends = rows[: done[0]], rows[done[-1] + 1 :]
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
