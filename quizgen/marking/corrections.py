"""Finds work that arrived again with its id or its code put right, so that it counts only once."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cache

from quizgen.marking.entries import Delivery, Work

Claim = tuple[str, str | None]
TELLING_MARKS = 5
"""Two students often earn the same marks on fewer parts than this."""


@dataclass(frozen=True, slots=True, eq=False)
class Arrival:
    """A piece of work, with its delivery and that delivery's position in the record."""

    at: int
    delivery: Delivery
    work: Work
    ruled: int = 0
    """The position of the ruling that accepted it, if one did."""


def _claim(work: Work) -> Claim:
    return work.student or work.who, work.paper or work.code


def find_corrections(
    arrivals: Sequence[Arrival], class_list: Collection[str]
) -> tuple[dict[Arrival, Arrival], dict[Arrival, Arrival]]:
    """The same answers must return under a new id or code, and no longer under the old one.

    Gives each such row with its correction, and then each row that is in doubt with its held form.
    """
    if not arrivals or arrivals[0].at == arrivals[-1].at:
        return {}, {}
    claims: dict[int, set[Claim]] = defaultdict(set)
    alike: dict[object, dict[int, dict[Claim, Arrival]]] = defaultdict(lambda: defaultdict(dict))
    rows: dict[tuple[int, str], dict[str, object]] = defaultdict(dict)
    for each in arrivals:
        rows[each.at, each.work.student] |= each.work.given
        # Where an LMS says whose it is, nobody typed an id that could need putting right.
        if (given := each.work.given) and (each.work.who or not each.work.sender):
            claims[each.at].add(_claim(each.work))
            alike[frozenset(given.items())][each.at][_claim(each.work)] = each

    @cache
    def is_new_version(earlier: int, later: int) -> bool:
        return len(claims[earlier] & claims[later]) * 2 >= max(len(claims[earlier]) - 1, 1)

    def has_moved(old: Arrival, new: Arrival) -> bool:
        """The student's row is still there and says something else, as when two were swapped."""
        return old.delivery.file == new.delivery.file and (new.at, old.work.student) in rows

    def has_stayed(old: Arrival, new: Arrival) -> bool:
        """Most of the row is as it was, so another student only happens to match it."""
        if old.work.student == new.work.student or not has_moved(old, new):
            return False
        cells, now = old.work.given.items(), rows[new.at, old.work.student].items()
        return 2 * len(cells & now) > len(cells)

    def may_correct(old: Arrival, new: Arrival) -> bool:
        """With no other rows to show that the file was mended, it may have been used again."""
        work = old.work
        if work.held or work.student not in class_list or old.delivery.file != new.delivery.file:
            return False
        if work.marks:
            return len(work.marks) >= TELLING_MARKS and any(work.marks.values())
        return not work.code or work.paper == new.work.paper or has_moved(old, new)

    def corrects(old: Arrival, new: Arrival) -> bool:
        before, after = old.work, new.work
        same_file, moved = old.delivery.file == new.delivery.file, has_moved(old, new)
        if _claim(after) in claims[old.at] and not moved:
            return False
        if before.student == after.student:
            return True
        # The pack's own sheet comes with the codes filled in, so work can move between them.
        if before.code and before.paper not in ("", after.paper) and not moved:
            return False
        # Two students may well give the same answers, and still more often earn the same marks.
        if not before.held:
            if before.student in class_list:
                retyped = before.place == after.place and len(claims[old.at] & claims[new.at]) > 1
                is_slip = moved or (same_file and (retyped or not before.marks))
            else:
                is_slip = same_file or not before.marks
            return is_slip and is_new_version(old.at, new.at)
        if is_new_version(old.at, new.at):
            return True
        mistyped = before.student not in class_list and (
            before.paper == after.paper
            or SequenceMatcher(None, before.who, after.who).ratio() > 0.6
        )
        return mistyped or same_file

    found, doubtful = {}, {}
    for files in (files for files in alike.values() if len(files) > 1):
        for at, earlier in files.items():
            for later in (works for position, works in files.items() if position > at):
                new = [a for claim, a in later.items() if claim not in earlier and not a.work.held]
                for old in (each for claim, each in earlier.items() if claim not in later):
                    rivals = [each for each in new if not has_stayed(old, each)]
                    if match := next((each for each in rivals if corrects(old, each)), None):
                        found[old] = match
                        new.remove(match)
                    elif match := next((each for each in rivals if may_correct(old, each)), None):
                        doubtful[old] = _held(old, match)
    return found, doubtful


def _held(old: Arrival, new: Arrival) -> Arrival:
    reason = (
        f"the same {'marks' if old.work.marks else 'answers'} came later in this file under "
        f"{new.work.student}, in place of {old.work.student}. Reject this row if its id was a "
        "slip, or accept it if both students did the same."
    )
    return replace(old, work=replace(old.work, held=reason))
