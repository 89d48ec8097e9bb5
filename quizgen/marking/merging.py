"""Merges all the work that counts for one student into their script."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from quizgen.marking.corrections import Arrival
from quizgen.marking.entries import attempt_id
from quizgen.marking.results import Script
from quizgen.model.answers.reading.text import is_dash

HandMarks = dict[str, tuple[Arrival, Fraction]]
"""By the part's label, each with the work that first gave it."""
_LATER = "You gave 0 by hand before this student's work arrived. Give the mark that should count."
_CHANGED = "The answer has changed since you marked it by hand. Give the mark again here."


class Replacement(NamedTuple):
    by: Arrival
    part: str
    before: str | Fraction
    after: str | Fraction
    is_made: bool = True
    """False if the file only said again what something later had replaced."""


def merged(student: str, own: list[Arrival]) -> tuple[Script, HandMarks, list[Replacement]]:
    """Answers merge by part. A blank erases nothing, and a later answer takes over."""
    replacements = []
    if attempts := _without_repeated_downloads(own):  # each has other numbers
        last = attempts[-1]
        older = [each.work for each in attempts if each.at < last.at]
        wanted = "", attempt_id(last.work.papers, last.work.answers)
        own = [last, *(each for each in own if each.work.marks and each.work.attempt in wanted)]
        is_new = older and last.work.id not in (each.id for each in older)
        for label, was in older[-1].given.items() if is_new else ():
            if was != (text := last.work.answers.get(label, "")):
                replacements.append(Replacement(last, label, was, text))
    answers: dict[str, str] = {}
    doubts: dict[str, str] = {}
    for each in new_answers(own):
        for label, text in each.work.answers.items():
            before = answers.setdefault(label, text)
            if before != text and _without_last_zeros(before) == _without_last_zeros(text):
                text = before  # a spreadsheet has saved it again, which voids no decision
            if text and not (before and is_dash(text)):
                answers[label] = text
                doubts.pop(label, None)
                if before not in ("", text) and not is_dash(before):
                    replacements.append(Replacement(each, label, before, text))
        doubts.update(each.work.doubts)
    by_hand = _hand_marks(own, replacements)
    first = own[0].work
    script = Script(
        student=student,
        name=next((each.work.name for each in own if each.work.name), ""),
        alias=next((each.work.alias for each in reversed(own) if each.work.alias), ""),
        paper=first.paper,
        answers=answers,
        papers=first.papers,
        doubts=doubts,
        identity={key: value for each in own for key, value in each.work.identity.items()},
    )
    return script, by_hand, replacements


def new_answers(own: Sequence[Arrival]) -> Iterator[Arrival]:
    """The work, less what a file only says again, which must not undo what has come since."""
    repeated = _repeated_answers(own)
    for each in _without_repeated_uploads(own):
        if old := repeated.get(each.at):
            answers = {label: text for label, text in each.work.answers.items() if label not in old}
            doubts = {label: why for label, why in each.work.doubts.items() if label not in old}
            each = replace(each, work=replace(each.work, answers=answers, doubts=doubts))
        yield each


def outdated_answers(script: Script, own: Sequence[Arrival]) -> Iterator[Replacement]:
    """The answers that a file said again after something later had replaced them."""
    repeated = _repeated_answers(own)
    for each in {each.at: each for each in own if repeated.get(each.at)}.values():
        for label, text in repeated[each.at].items():
            if _without_last_zeros(now := script.answers.get(label, "")) != text:
                yield Replacement(each, label, now, text, is_made=False)


def _repeated_answers(own: Sequence[Arrival]) -> dict[int, dict[str, str]]:
    """By a delivery's position, its answers that are the same as when that file last came."""
    if len(own) == 1:
        return {}
    cells: dict[tuple[int, str], dict[str, tuple[str, str]]] = defaultdict(dict)
    for each in (each for each in own if not (each.work.uploaded or each.work.papers)):
        cells[each.at, each.delivery.file] |= {
            label: (_without_last_zeros(text), each.work.doubts.get(label, ""))
            for label, text in each.work.answers.items()
            if text
        }
    repeated = {}
    said: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
    for (at, file), now in sorted(cells.items()):
        repeated[at] = {
            label: cell[0] for label, cell in now.items() if said[file].get(label) == cell
        }
        said[file] = now
    return repeated


def _hand_marks(own: Sequence[Arrival], replacements: list[Replacement]) -> HandMarks:
    """A mark that only comes again is no later than an appeal that was upheld since."""
    by_hand: HandMarks = {}
    said: dict[tuple[str, str], tuple[int, Fraction]] = {}
    for each in own:
        for label, mark in each.work.marks.items():
            at, before = said.get(cell := (each.delivery.file, label), (each.at, None))
            is_new = each.work.is_edit or at == each.at or before != mark
            said[cell] = each.at, mark
            if (now := by_hand.setdefault(label, (each, mark))[1]) != mark:
                replacements.append(Replacement(each, label, now, mark, is_made=is_new))
                by_hand |= {label: (each, mark)} if is_new else {}
    return by_hand


def rival_attempts(own: Sequence[Arrival]) -> list[Arrival]:
    """The attempts at an online quiz in the last download, of which the best counts."""
    attempts = _without_repeated_downloads(own)
    return [each for each in attempts if each.at == attempts[-1].at]


def reopened(script: Script, own: list[Arrival], by_hand: HandMarks) -> tuple[Script, HandMarks]:
    """Sets aside each mark that was given by hand without sight of the present answer."""
    if not by_hand:
        return script, by_hand
    doubts = dict.fromkeys(_early_zeros(script, own, by_hand), _LATER)
    doubts |= dict.fromkeys(_since_changed(script, own, by_hand), _CHANGED)
    script = replace(script, doubts={**script.doubts, **doubts})
    return script, {label: given for label, given in by_hand.items() if label not in doubts}


def _since_changed(script: Script, own: list[Arrival], by_hand: HandMarks) -> Iterator[str]:
    """Marks for an online quiz name their attempt, so they need no such check."""
    typed = [] if script.papers else [each for each in own if each.work.answers]
    for label, (sheet, _) in by_hand.items():
        seen = [each for each in typed if each.at < sheet.at]
        if 0 < len(seen) < len(typed) and label not in script.inks:
            was = merged(script.student, seen)[0].answers.get(label, "")
            if was not in ("", script.answers.get(label, "")):
                yield label


def _early_zeros(script: Script, own: list[Arrival], by_hand: HandMarks) -> Iterator[str]:
    """They may have meant only that all the work was missing, or that one page was."""
    came = min((each.at for each in own if not each.work.marks), default=0)
    only_zeros = not any(mark for each, mark in by_hand.values() if each.at < came)
    scanned = {i.part: a.at for a in reversed(own) if a.work.page for i in a.work.page.inks}
    for label, (each, mark) in by_hand.items():
        is_early = only_zeros if each.at < came else each.at < scanned.get(label, 0)
        if is_early and not mark and script.answers.get(label):
            yield label


def _without_last_zeros(text: str) -> str:
    return text.rstrip("0").rstrip(".") if re.fullmatch(r"-?\d+\.\d+", text) else text


def _without_repeated_downloads(own: Sequence[Arrival]) -> list[Arrival]:
    """The attempts at an online quiz, less those of a file that says just what it said before."""
    kept: list[Arrival] = []
    said: dict[str, set[str]] = {}
    downloads: dict[int, list[Arrival]] = defaultdict(list)
    for each in (each for each in own if each.work.papers):
        downloads[each.at].append(each)
    for _, attempts in sorted(downloads.items()):
        file, ids = attempts[0].delivery.file, {each.work.id for each in attempts}
        kept += attempts if said.get(file) != ids else ()
        said[file] = ids
    return kept


def _without_repeated_uploads(own: Sequence[Arrival]) -> Iterator[Arrival]:
    """An upload that is old, or only downloaded again, must not undo what has come since."""
    last, newest, answered = None, 0, set[str]()
    said: dict[str, Mapping[str, str]] = {}
    for each in own:
        work, file = each.work, each.delivery.file.partition(".zip/")[0]
        if work.uploaded and work.order < newest:  # it can still fill in a gap
            gaps = {label: text for label, text in work.answers.items() if label not in answered}
            yield replace(each, work=replace(work, answers=gaps, doubts={}))
        elif not (work.uploaded and work.answers in (last, said.get(file))):
            yield each
        if work.uploaded:
            last = said[file] = work.answers
        newest = max(newest, work.order)
        answered.update(work.given)
