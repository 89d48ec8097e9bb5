"""The record's entries sorted by kind, less whatever has been withdrawn, undone or rejected."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from quizgen.marking.corrections import Arrival
from quizgen.marking.entries import (
    Amendment,
    Decision,
    Delivery,
    Entry,
    Fact,
    Listing,
    Participants,
    ReusableMark,
    Ruling,
    Setting,
    Transcript,
    Withdrawal,
    Work,
)
from quizgen.marking.standing import Held, Standing


class Chronicle:
    """An entry's position in the record says which of two things came later."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.standing = Standing()
        self.deliveries: dict[int, Delivery] = {}
        self.rulings: dict[str, tuple[int, Ruling]] = {}
        self.decisions: dict[str, list[tuple[int, Decision]]] = defaultdict(list)
        self.transcripts: dict[str, dict[str, tuple[int, Transcript]]] = defaultdict(dict)
        self.amendments: dict[int, Amendment] = {}
        self.forgotten: dict[str, int] = {}
        self.excused: set[str] = set()
        self.count = len(entries)
        self._sort(entries)

    def _sort_marking(self, at: int, fact: Fact) -> None:
        match fact:
            case Decision():
                self.decisions[fact.subject.student].append((at, fact))
            case ReusableMark():
                self.standing.reusable[fact.id] = fact
            case Transcript(text=None):
                self.transcripts[fact.student].pop(fact.part, None)
            case Transcript():
                self.transcripts[fact.student][fact.part] = at, fact
            case Listing():
                self.standing.listings[fact.shown.subject.id] = fact

    def _sort(self, entries: Sequence[Entry]) -> None:
        facts = [entry.fact for entry in entries]
        arrived = [(at, fact) for at, fact in enumerate(facts) if isinstance(fact, Delivery)]
        real = [at for at, delivery in arrived if not delivery.trial]
        self.standing.trial = bool(arrived) and not real
        for at, fact in enumerate(facts):
            match fact:
                case Amendment(action="undo"):
                    made = [n for n, each in self.amendments.items() if fact.undoes(each)]
                    self.amendments.pop(max(made, default=-1), None)
                case Amendment():
                    self.amendments[at] = fact
                case Participants():
                    self.standing.participants.update(fact.students)
                case ReusableMark():  # a list that was drafted in a trial is still of use
                    self._sort_marking(at, fact)
                case Setting():
                    self.standing.working = fact.working
                case Withdrawal(excused=True):  # they may have left before any work came
                    self.forgotten[fact.student] = at
                    self.excused.add(fact.student)
                case _ if real and at < real[0]:
                    continue  # a trial, and whatever the tutor decided in it
                case Delivery():
                    self.deliveries[at] = fact
                case Ruling(outcome="undo"):
                    self.rulings.pop(fact.work, None)
                case Ruling():
                    self.rulings[fact.work] = at, fact
                case Withdrawal():
                    gone = fact.deliveries
                    self.deliveries = {n: d for n, d in self.deliveries.items() if d.id not in gone}
                    if fact.student:
                        self.forgotten[fact.student] = at
                case _:
                    self._sort_marking(at, fact)

    def _arrivals(self) -> Iterator[Arrival]:
        """The work of every file that is neither withdrawn nor held as a whole."""
        newest = {delivery.file: at for at, delivery in self.deliveries.items()}
        for at, delivery in self.deliveries.items():
            if delivery.held:
                works = tuple(work for work in delivery.works if not self._is_forgotten(work, at))
                held = Held(delivery.id, delivery.name, delivery.held, works, whole_file=True)
                _, ruling = self.rulings.get(delivery.id, (0, None))
                if ruling:
                    self.standing.ruled.append((held, ruling))
                elif newest[delivery.file] == at:
                    self.standing.held.append(held)
                if not ruling or ruling.outcome == "reject":
                    continue
            yield from (Arrival(at, delivery, work) for work in delivery.works)

    def _is_forgotten(self, work: Work, at: int) -> bool:
        if not self.forgotten:
            return False
        ruling = self.rulings.get(work.id)
        student = (ruling and ruling[1].student) or work.student or work.who
        return at < self.forgotten.get(student, -1)

    def _ruled(self, arrivals: list[Arrival]) -> Iterator[Arrival]:
        """With the tutor's rulings applied. A second marker's sheet needs no second ruling."""
        accepted: dict[tuple[str, str | None], tuple[int, Ruling]] = {}
        listed = set()
        for each in arrivals:
            work = each.work
            found = self.rulings.get(work.id) if self.rulings else None
            if found and found[1].work not in listed:
                listed.add(found[1].work)
                usual = _RIVALS if found[1].student in ("", work.student) else _ANOTHERS
                self.standing.ruled.append((_held(work, work.held or usual), found[1]))
            if not found and work.held and not (work.fault or work.sender):
                found = accepted.get((work.who, work.code))
            if not found:
                yield each
            elif found[1].outcome == "accept":
                at, ruling = found
                if work.who and not work.page:
                    accepted[work.who, work.code] = found
                settled = replace(work, student=ruling.student, paper=ruling.paper, held="")
                yield replace(each, work=replace(settled, page=ruling.page or work.page), ruled=at)


_RIVALS = "the student has work on more than one paper."
_ANOTHERS = "it was written by someone other than the student it was set for."


def _held(work: Work, reason: str) -> Held:
    return Held(work.id, work.place, reason, (work,))
