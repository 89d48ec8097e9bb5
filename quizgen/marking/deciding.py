"""Which of a person's marks and comments stand for each part of a script."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction

from quizgen.marking.chronicle import Chronicle
from quizgen.marking.entries import Decision, Subject
from quizgen.marking.merging import HandMarks, Replacement
from quizgen.marking.results import Judgement, Script
from quizgen.marking.reusable import judgement_of
from quizgen.marking.standing import SetPaper

Decisions = Sequence[tuple[int, Decision]]
"""All those on one answer, each with its position in the record."""
_NEW_PAGES = "A page has been placed in this script since you marked it. Give the mark again here."


def decided(
    script: Script, by_hand: HandMarks, record: Chronicle, paper: Callable[[str], SetPaper]
) -> tuple[Script, list[Replacement]]:
    """Also gives the decisions that a later sheet of marks has replaced."""
    made = {label: (by.at, Judgement(mark, by_hand=True)) for label, (by, mark) in by_hand.items()}
    past, doubts, replacements = {}, dict(script.doubts), []
    for subject, decisions in _by_answer(script, record, paper).items():
        (at, decision), label = decisions[-1], subject.part
        out_of = paper(subject.paper).parts.get(label, Fraction(0))
        said = judgement_of(decision, record.standing.reusable, out_of)
        is_current = subject == script.subject(label)
        if label in by_hand and is_current and _gives_way(decisions, by_hand):
            by, mark = by_hand[label]
            if said.mark not in (None, mark):
                replacements.append(Replacement(by, label, said.mark or Fraction(0), mark))
            made[label] = by.at, replace(made[label][1], comment=said.comment, ticked=said.ticked)
        elif is_current and not (label in script.inks and at < script.inks[label].since):
            made[label] = _marked_at(decisions), said
        elif said.says_something:
            past[label] = replace(decision, mark=said.mark)
            doubts |= {label: _NEW_PAGES} if is_current else {}
    for label, ink in script.inks.items():
        if label in made and made[label][1].by_hand and made[label][0] < ink.since:
            del made[label]
            doubts[label] = _NEW_PAGES
    judgements = {
        label: replace(said, before_amendment=at < _last_amended(label, record))
        for label, (at, said) in made.items()
        if said.says_something
    }
    return replace(script, judgements=judgements, past=past, doubts=doubts), replacements


def _by_answer(
    script: Script, record: Chronicle, paper: Callable[[str], SetPaper]
) -> dict[Subject, Decisions]:
    found: dict[Subject, list[tuple[int, Decision]]] = defaultdict(list)
    for at, decision in record.decisions.get(script.student, ()):
        subject, own = decision.subject, script.subject(decision.subject.part)
        # A rebuild that mends only the wording gives the same paper a new code.
        if paper(subject.paper).marking == paper(own.paper).marking:
            subject = replace(subject, paper=own.paper)
        found[subject].append((at, decision))
    return dict(found)


def _gives_way(decisions: Decisions, by_hand: HandMarks) -> bool:
    """Whether a sheet's mark stands: it came later, or what overruled it has been withdrawn."""
    at, last = decisions[-1]
    sheet, mark = by_hand[last.subject.part]
    if sheet.at > at:
        return True
    if last.mark is not None or last.ticks or not decisions[1:]:
        return False
    at, before = decisions[-2]
    return sheet.at < at and (before.mark not in (None, mark) or bool(before.ticks))


def _marked_at(decisions: Decisions) -> int:
    """When the mark was given. To add a comment is not to give it again."""
    since, last = decisions[-1]
    for at, each in reversed(decisions):
        if (each.mark, each.ticks) != (last.mark, last.ticks):
            break
        since = at
    return since


def _last_amended(label: str, record: Chronicle) -> int:
    return max((at for at, each in record.amendments.items() if each.bears_on(label)), default=0)
