"""From what a marker has filled in to entries in the record, and the entries that undo them."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from quizgen.desk.marks import Marks
from quizgen.handin.scans.placings import transcript
from quizgen.handin.sheets import read_mark
from quizgen.marking.entries import (
    Decision,
    Fact,
    ReusableMark,
    Ruling,
    Transcript,
    token,
)
from quizgen.marking.results import MarkedPart, MarkedQuestion, MarkedScript, Script
from quizgen.marking.reusable import decision_of, judgement_of, list_for
from quizgen.marking.summary import question_kind
from quizgen.model.answers import Written
from quizgen.model.answers.written import Point
from quizgen.model.errors import QuizgenError
from quizgen.model.question import Part
from quizgen.writers.spreadsheets import number_text

LONGEST_TEXT = 5000


class Step(NamedTuple):
    """One fact, and the one that takes it back."""

    do: Fact
    undo: Fact


@dataclass(frozen=True, slots=True, kw_only=True)
class Draft:
    """What a marker has filled in for one answer."""

    reading: str | None = None
    """None leaves the ink as it is."""
    mark: str = ""
    comment: str = ""
    ticks: Sequence[str] = ()


class Answer:
    """One student's answer to one part, as it now stands."""

    def __init__(self, marks: Marks, student: str, label: str) -> None:
        self.marks, self.student, self.label = marks, student, label
        self.script = marks.standing.scripts[student]
        self.whole = marks.marked(student)
        self.question, self.marked = _find(self.whole, label)
        self.kind = question_kind(self.question.question)
        scheme = [point.marks for point in points_of(self.marked.part)]
        self.list = list_for(marks.standing.reusable, label, self.kind, scheme)
        self.decision = decision_of(self.script.subject(label), self.marked.judgement)

    @property
    def version(self) -> str:
        """Changes with anything that a marker should see before they decide."""
        ink = self.marked.ink
        seen = ink and (ink.confirmed, [region.page.id for region in (*ink.boxes, *ink.working)])
        return token(repr(self.decision), seen, self.marked.amendment)

    def after(self, draft: Draft) -> tuple[MarkedScript, MarkedPart, Decision]:
        """How the script would be marked. Nothing is stored."""
        script, label = self._as_read(draft.reading), self.label
        out_of, listed = Fraction(self.marked.part.marks), {each.id: each for each in self.list}
        if not listed.keys() >= set(draft.ticks):
            raise QuizgenError("An entry that you ticked has just been removed from the list.")
        decision = Decision(
            script.subject(label),
            _mark(draft.mark, out_of, self.decision.mark) if draft.mark else None,
            _text(draft.comment),
            tuple(id for id in listed if id in draft.ticks),
        )
        said, old = judgement_of(decision, listed, out_of), self.marked.judgement
        if old and replace(decision, comment=old.comment) == self.decision:
            said = replace(said, before_amendment=old.before_amendment)
        judgements = {at: each for at, each in script.judgements.items() if at != label}
        if decision == self.decision:
            judgements = dict(script.judgements)
        elif said.says_something:
            judgements[label] = said
        case = self.marks.ledger.case(self.student)
        whole = replace(case, script=replace(script, judgements=judgements)).marked(again=True)
        return whole, _find(whole, label)[1], decision

    def steps(self, draft: Draft, like: Sequence[str] = ()) -> tuple[list[Step], Fraction | None]:
        """Also gives the mark, or None if the reading is new and the answer still waits.

        With no mark, an answer that waits takes the machine's, if it has one.
        """
        _, marked, decision = self.after(draft)
        ink, steps, newly_read = self.marked.ink, [], self._is_new_reading(draft.reading)
        if marked.waiting and not newly_read:
            if marked.unverified and not marked.part.answer.by_hand:
                raise QuizgenError("Type what is written in the box, or give a mark.")
            if marked.verdict.status == "unreadable":
                raise QuizgenError("This answer needs a mark. Type one, or tick the list.")
            decision = replace(decision, mark=marked.marks)
        if ink and newly_read:
            read = (transcript(self.script, self.label, t) for t in (draft.reading, ink.confirmed))
            steps.append(Step(*read))
        for each in self.list:
            if each.id in decision.ticks and each.id not in self.marks.standing.reusable:
                steps.append(Step(each, each))
        before = self.decision
        if decision.subject != before.subject:  # the old reading's mark goes with it
            steps += [Step(Decision(before.subject), before)] * (before != Decision(before.subject))
            before = Decision(decision.subject)
        if decision != before:
            steps.append(Step(decision, before))
        for other in like:
            script = self.marks.standing.scripts[other]
            theirs = decision_of(script.subject(self.label), script.judgements.get(self.label))
            if (new := replace(decision, subject=theirs.subject)) != theirs:
                steps.append(Step(new, theirs))
        return steps, None if marked.waiting and newly_read else marked.marks

    def listed(self, id: str, worth: str, text: str, remove: bool) -> Step:
        """Adds an entry to the part's list, or changes the one with that id."""
        new = ReusableMark(id=secrets.token_hex(6), part=self.label, kind=self.kind, removed=True)
        before = next((each for each in self.list if each.id == id), None) if id else new
        if before is None:
            raise QuizgenError("That entry has just been removed from the list.")
        if remove and not before.point:
            return Step(replace(before, removed=True), before)
        if not (text or before.point):
            raise QuizgenError("Say what the entry is for. The student will read it.")
        size = worth.lstrip("+-−").strip()
        marks = _mark(size, Fraction(self.marked.part.marks)) if worth else None
        marks = -marks if marks and worth[0] in "-−" else marks
        return Step(replace(before, text=_text(text), marks=marks, removed=False), before)

    def _is_new_reading(self, reading: str | None) -> bool:
        ink = self.marked.ink
        if ink is None or reading is None or reading == ink.confirmed:
            return False
        return self.marked.unverified or reading != ink.text

    def _as_read(self, reading: str | None) -> Script:
        script, label = self.script, self.label
        if reading is None or label not in script.inks:
            return script
        ink = script.inks[label]._replace(confirmed=_text(reading))
        answers = {**script.answers, label: ink.text}
        return replace(script, inks={**script.inks, label: ink}, answers=answers)


def points_of(part: Part) -> Sequence[Point]:
    return part.answer.points if isinstance(part.answer, Written) else ()


def _find(whole: MarkedScript, label: str) -> tuple[MarkedQuestion, MarkedPart]:
    return {p.label: (q, p) for q in whole.questions for p in q.parts}[label]


def _mark(text: str, out_of: Fraction, before: Fraction | None = None) -> Fraction:
    if before is not None and text == number_text(before):
        return before
    return read_mark(text, out_of, "this part")


def _text(text: str) -> str:
    if len(text) > LONGEST_TEXT:
        raise QuizgenError(f"That is more than {LONGEST_TEXT:,} characters. Shorten it.")
    return text


def ruling_on(marks: Marks, id: str) -> Ruling:
    """The ruling that stands, or else one that leaves the work held."""
    found = (ruling for _, ruling in marks.standing.ruled if ruling.work == id)
    return next(found, Ruling(work=id, outcome="undo"))


def state_of(marks: Marks, steps: Sequence[Step]) -> list[object]:
    """What now stands wherever these steps acted. An undo needs it to be as they left it."""
    standing, states = marks.standing, list[object]()
    for fact, undo in steps:
        if isinstance(fact, Ruling):
            states.append(ruling_on(marks, fact.work))
        elif isinstance(fact, ReusableMark):
            states.append(None if fact == undo else standing.reusable.get(fact.id))
        elif isinstance(fact, Decision | Transcript):
            about = fact.subject if isinstance(fact, Decision) else fact
            if script := standing.scripts.get(about.student):
                said = script.judgements.get(about.part)
                states.append(decision_of(script.subject(about.part), said))
    return states
