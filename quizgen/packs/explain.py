"""`mark --explain`: how each of one student's marks came about, told from the record."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from pathlib import Path

from quizgen.marking.entries import (
    Amendment,
    Decision,
    Delivery,
    Entry,
    ReusableMark,
    Ruling,
    Transcript,
    Withdrawal,
    Work,
)
from quizgen.marking.results import MarkedPart
from quizgen.model.errors import unknown
from quizgen.model.expressions import Notation
from quizgen.packs.ledger import Ledger
from quizgen.storage.keys import require_pack
from quizgen.writers.plain import plain
from quizgen.writers.report import wording
from quizgen.writers.spreadsheets import number_text


def explanation(root: Path, student: str) -> str:
    require_pack(root)
    ledger = Ledger(root)
    who = ledger.placer().register.only(student) or student
    whole, by_part = history(ledger, who)
    if who not in ledger.standing.scripts:
        if not whole and who not in ledger.keys.students:
            raise unknown("student", student, ledger.standing.scripts)
        return "\n".join([f"No work counts for {who}.", *(f"  {line}" for line in whole)])
    marked = ledger.case(who).marked()
    total = f"{number_text(marked.total)} out of {number_text(marked.out_of)}"
    total += " so far" * bool(marked.untyped or any(part.waiting for part in marked.parts))
    lines = [f"{who} {marked.script.name}".strip() + f", paper {marked.script.paper}: {total}"]
    lines += (f"  {line}" for line in whole)
    for question in marked.questions:
        for part in question.parts:
            marks = f"{number_text(part.marks)} out of {number_text(part.out_of)}"
            if part.waiting:
                marks = f"still to be decided, out of {number_text(part.out_of)}"
            prompt = plain(part.part.prompt, marked.rubric.notation)
            aside = "" if question.counts else ", but the question does not count"
            lines += ["", f"{part.label}: {marks}{aside}", f"  {prompt}"]
            told = (*by_part[part.label], *_verdict(part, marked.rubric.notation))
            lines += (f"  {line}" for line in told)
    return "\n".join(lines)


def history(ledger: Ledger, student: str) -> tuple[list[str], dict[str, list[str]]]:
    """What happened to the student's work as a whole, and to each part, in order of time."""
    standing = ledger.standing
    counted = {(each.at, each.work.id) for each in standing.counted.get(student, ())}
    held = {work.id: each.reason for each in standing.held for work in each.works}
    given_to = {ruling.work for _, ruling in standing.ruled if ruling.student == student}
    whole: list[str] = []
    by_part: dict[str, list[str]] = defaultdict(list)
    seen: dict[str, Work] = {}
    latest: dict[str, str] = {}
    for at, entry in enumerate(ledger.record.entries):
        fact, when = entry.fact, _when(entry)
        match fact:
            case Delivery() if fact.trial == standing.trial:
                for work in fact.works:
                    if student in (work.student, work.who) or (given_to and work.id in given_to):
                        seen[work.id] = work
                        counts = (at, work.id) in counted
                        state = f"It is held: {held[work.id]}" if work.id in held else ""
                        state = state or ("" if counts else "It does not count.")
                        whole.append(f"{when}  Work arrived from {work.place}. {state}".strip())
                        for label, given in work.given.items():
                            what = wording.quoted(given)
                            aside = "" if counts else ", which does not count"
                            # Each download from an LMS brings the same answers again.
                            if latest.get(label) != (said := f"gave {what}{aside}."):
                                by_part[label].append(f"{when}  {work.place} {said}")
                            latest[label] = said
            case Ruling() if fact.work in seen:
                outcome = {"undo": "held again", "reject": "rejected"}.get(fact.outcome)
                outcome = outcome or f"accepted for {fact.student}, on paper {fact.paper}"
                place = seen[fact.work].place
                whole.append(f"{when}  The work from {place} was {outcome} ({entry.source}).")
            case Withdrawal() if fact.student == student:
                whole.append(f"{when}  All their work until then was withdrawn.")
            case Decision() if fact.subject.student == student and seen:
                by_part[fact.subject.part].append(
                    f"{when}  {_decided(fact, standing.reusable)} ({entry.source})."
                )
            case Transcript() if fact.student == student:
                read = (
                    "The reading was taken back"
                    if fact.text is None
                    else f"A person read {fact.text!r}"
                )
                by_part[fact.part].append(f"{when}  {read} ({entry.source}).")
            case Amendment():
                by_part[fact.part].append(f"{when}  {wording.amendment_text(fact)}")
    return whole, by_part


def _decided(decision: Decision, entries: Mapping[str, ReusableMark]) -> str:
    given = [] if decision.mark is None else [f"a mark of {number_text(decision.mark)}"]
    for ticked in (entries[id] for id in decision.ticks):
        given.append(f"a tick for {f'point {ticked.point}' if ticked.point else repr(ticked.text)}")
    given += [f"the comment {decision.comment!r}"] * bool(decision.comment)
    answer = f"The answer {decision.subject.typed[:60]!r}"
    return f"{answer} was given {' and '.join(given)}" if given else "The decision was taken back"


def _when(entry: Entry) -> str:
    return f"{datetime.fromisoformat(entry.time).astimezone():%Y-%m-%d %H:%M}"


def _verdict(marked: MarkedPart, notation: Notation) -> Iterator[str]:
    answer, verdict = marked.part.answer, marked.verdict
    key = wording.shown_value(answer, answer.value, notation)
    yield f"The model answer is: {key}" if answer.by_hand else f"The key is {_about(key)}."
    if marked.ink and marked.ink.reading is not None:
        how = "and was sure" if marked.ink.sure else "but was not sure"
        yield f"The machine read {marked.ink.reading!r} on the scan, {how}."
    if verdict.value is not None:
        yield f"The answer was read as {wording.shown_value(answer, verdict.value, notation)}."
    if verdict.followed is not None:
        value = wording.shown_value(answer, verdict.followed, notation)
        yield f"The student's own earlier answers lead to {value}."
    if verdict.mistake:
        yield f"It matches the known mistake '{verdict.mistake.id}'."
    if not (marked.decided and answer.by_hand):
        yield wording.tutor_verdict(marked)
    if marked.decided:
        yield "The mark that a person gave stands."
    elif marked.amendment:
        yield "An amendment decides this mark."


def _about(value: str) -> str:
    return f"about {value[2:]}" if value.startswith("≈ ") else value
