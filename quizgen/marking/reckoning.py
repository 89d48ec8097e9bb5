"""Works out the standing from the record: each student's one script, and what must wait."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from fractions import Fraction

from quizgen.marking.chronicle import Chronicle
from quizgen.marking.corrections import Arrival, find_corrections
from quizgen.marking.deciding import decided
from quizgen.marking.entries import (
    Amendment,
    Decision,
    Entry,
    Listing,
    ReusableMark,
    Sent,
    Transcript,
    Work,
)
from quizgen.marking.gaps import Sheets, possible_authors
from quizgen.marking.merging import Replacement, merged, outdated_answers, reopened, rival_attempts
from quizgen.marking.pile import EXTRA_SHEET_HELD, is_attached, with_pages
from quizgen.marking.results import Script
from quizgen.marking.standing import Held, SetPaper
from quizgen.model.errors import some


class Reckoning(Chronicle):
    """`paper` finds a paper by its code, and `known` is the class list.

    `most` gives the total that a script would have if all that waits in it earned full marks.
    """

    def __init__(
        self,
        entries: Sequence[Entry],
        paper: Callable[[str], SetPaper],
        known: Collection[str],
        most: Callable[[Script, Sequence[Amendment]], Fraction],
    ) -> None:
        super().__init__(entries)
        self._most = most
        self.paper, self._sheets = paper, Sheets(self.deliveries.values())
        standing = self.standing
        standing.deliveries = [*self.deliveries.values()]
        standing.amendments = [*self.amendments.values()]
        arrivals = list(self._arrivals())
        # A slip in an id stays a slip when the student whose work it was is forgotten.
        standing.corrections, doubtful = find_corrections(arrivals, known)
        arrivals = [
            doubtful.get(each, each)
            for each in arrivals
            if not (each in standing.corrections or self._is_forgotten(each.work, each.at))
        ]
        by_student: dict[str, list[Arrival]] = defaultdict(list)
        waiting: list[Arrival] = []
        for each in self._ruled(arrivals):
            (waiting if each.work.held else by_student[each.work.student]).append(each)
        for student, own in by_student.items():
            if own := self._with_pages(own, waiting):
                standing.counted[student] = own
                standing.scripts[student] = self._script(student, own)
        self._hold(waiting)
        self._name_possible_authors(known)
        present = {student for student, script in standing.scripts.items() if not script.is_empty}
        works = [work for held in standing.held for work in held.works]
        # Under an id that nobody has, the work is likely to be that of the paper's owner.
        claimed = {each.student if each.student in known else self._owner(each) for each in works}
        expected = (each for each in known if each not in self.excused)
        standing.absent = [each for each in expected if each not in present and each not in claimed]

    def catch_up(self, entries: Sequence[Entry]) -> bool:
        """Takes in a marker's further entries, without going through the class again.

        After any other kind of entry it returns False, and is of no more use.
        """
        standing, new = self.standing, [entry.fact for entry in entries[self.count :]]
        if not all(
            isinstance(f, Decision | Transcript | ReusableMark | Listing | Sent) for f in new
        ):
            return False
        students = {f.subject.student for f in new if isinstance(f, Decision)}
        students |= {f.student for f in new if isinstance(f, Transcript)}
        if edited := {f.id for f in new if isinstance(f, ReusableMark)}:
            for student, own in self.decisions.items():
                if any(edited.intersection(decision.ticks) for _, decision in own):
                    students.add(student)
        for at, fact in enumerate(new, self.count):
            self._sort_marking(at, fact)
        self.count, replacements = len(entries), [*standing.replacements]
        for student in students & standing.scripts.keys():
            before = standing.scripts[student]
            standing.scripts[student] = self._script(student, standing.counted[student])
            if before.is_empty != standing.scripts[student].is_empty:
                return False  # who is absent has changed
        standing.replacements = replacements
        return True

    def _with_pages(self, own: list[Arrival], waiting: list[Arrival]) -> list[Arrival]:
        """The work on the student's one paper, with its empty pages and any extra sheets."""
        extra = [each for each in own if is_attached(each)]
        sat = [each for each in own if not is_attached(each)]
        if not sat and not any(each.work.paper for each in extra):
            reason = f"it is attached to {own[0].work.student}, who has no script yet."
            waiting += (replace(each, work=replace(each.work, held=reason)) for each in extra)
            return []
        if not (kept := self._on_one_paper(sat or [e for e in extra if e.work.paper], waiting)):
            return []
        empty = [each for each in sat if each.work.page and each.work.is_blank]
        empty = [each for each in empty if each.work.paper == kept[0].work.paper]
        return list(dict.fromkeys([*kept, *empty, *extra]))

    def _marking(self, work: Work) -> str:
        return "an online quiz" if work.papers else self.paper(work.paper).marking

    def _on_one_paper(self, own: list[Arrival], waiting: list[Arrival]) -> list[Arrival]:
        """A student sits one paper. Work on two is held until the tutor accepts one."""
        filled = [each for each in own if not each.work.is_blank]
        if not filled:
            return own[-1:]
        sat = filled
        if quiz := next((each.work for each in reversed(filled) if each.work.papers), None):
            sat = [each for each in filled if not self._are_marks_for(each.work, quiz)]
        if len({self._marking(each.work) for each in sat}) == 1:
            return filled
        chosen = max(filled, key=lambda each: each.ruled)
        codes = " and ".join(dict.fromkeys(each.work.paper for each in filled))
        reason = f"{chosen.work.student} has work on more than one paper ({codes})."
        kept = []
        for each in filled:
            if chosen.ruled and self._marking(each.work) == self._marking(chosen.work):
                kept.append(each)
            elif each.at >= chosen.ruled:
                waiting.append(replace(each, work=replace(each.work, held=reason)))
        return kept

    def _are_marks_for(self, work: Work, quiz: Work) -> bool:
        """Marks given by hand go with an online quiz, which has no one paper for them to name."""
        return bool(work.marks) and all(
            label in quiz.papers and mark <= self.paper(quiz.papers[label]).parts[label]
            for label, mark in work.marks.items()
        )

    def _script(self, student: str, own: list[Arrival]) -> Script:
        """Of several attempts at a quiz, the one that could still earn the most counts."""
        choices = [own]
        if self.amendments or student in self.decisions or any(each.work.marks for each in own):
            choices = [[*(a for a in own if a is not last), last] for last in rival_attempts(own)]
        made = [self._made_of(student, each) for each in choices or [own]]
        if made[1:]:
            made.sort(key=lambda each: self._most(each[0], self.standing.amendments))
        script, replacements = made[-1]
        self.standing.replacements += replacements
        return script

    def _made_of(self, student: str, own: list[Arrival]) -> tuple[Script, list[Replacement]]:
        script, by_hand, replacements = merged(student, own)
        if any(each.work.page for each in own):
            said = self.transcripts.get(student, {})
            script, retyped = with_pages(script, self.paper(script.paper).parts, own, said)
            replacements += retyped
        replacements += outdated_answers(script, own)
        script, by_hand = reopened(script, own, by_hand)
        if not script.papers and (by_hand or any(script.answers.values())):
            script = self._sheets.with_gaps(script, self.paper(script.paper).parts, own)
        if by_hand or student in self.decisions:
            script, overruled = decided(script, by_hand, self, self.paper)
            replacements += overruled
        return script, replacements

    def _hold(self, waiting: list[Arrival]) -> None:
        standing = self.standing
        arrived: dict[str, Arrival] = {}
        for each in sorted(waiting, key=lambda a: a.at):
            # An unreadable file or unfinished attempt that comes again is no later than its cure.
            if not ((each.work.digest or each.work.papers) and each.work.id in arrived):
                arrived[each.work.id] = each
        still = {id: each for id, each in arrived.items() if not self._is_mended(each)}
        pages: dict[str, list[Work]] = defaultdict(list)  # a spare paper is held as one
        for each in (each for each in waiting if each.work.page):
            pages[each.work.id].append(each.work)
        for id, each in still.items():
            works = sorted(pages.get(id, [each.work]), key=lambda w: w.page.number if w.page else 0)
            standing.held.append(Held(id, works[0].place, works[0].held, tuple(works)))
        for held in standing.held:
            for work in held.works:
                claims = {work.student, self._owner(work)} - {""}
                in_dispute = len(claims) > 1 or held.whole_file
                for student in claims:
                    # A rival to a student's own work leaves their total as it is.
                    if not (in_dispute and self._overlaps(work, student)):
                        standing.unsettled.add(student)

    def _name_possible_authors(self, known: Collection[str]) -> None:
        """Work under an id that nobody has, and with no code, may be the rest of someone's."""
        standing = self.standing

        def is_stray(work: Work) -> bool:
            is_claimed = work.student in known or work.student in standing.scripts
            return bool(work.given) and not (is_claimed or self._owner(work))

        authors = possible_authors(standing)
        for at, held in enumerate(standing.held):
            found = {who for work in filter(is_stray, held.works) for who in authors(work)}
            if held.reason == EXTRA_SHEET_HELD:
                scripts = standing.scripts.values()
                found = {s.student for s in scripts if any(i.is_empty for i in s.inks.values())}
            standing.unsettled |= found
            if found:
                reason = f"{held.reason} It may be the rest of the work of {some(sorted(found))}."
                standing.held[at] = held._replace(reason=reason)

    def _owner(self, work: Work) -> str:
        owner = self.paper(work.paper).student if work.paper else None
        return owner.id if owner else ""

    def _overlaps(self, work: Work, student: str) -> bool:
        counted = self.standing.counted.get(student, ())
        return any(work.given.keys() & each.work.given.keys() for each in counted)

    def _is_mended(self, arrival: Arrival) -> bool:
        """Whether held work has since arrived again, in good order."""
        work = arrival.work
        own = self.standing.counted.get(work.student, ())
        if work.paper and not work.fault:
            return any(each.at > arrival.at and each.work.id == work.id for each in own)
        seen = {each.work.id for each in own if each.at < arrival.at}
        return any(
            not (each.work.id in seen or each.work.is_blank)
            and (work.is_blank or work.given.keys() & each.work.given.keys())
            for each in own
        )
