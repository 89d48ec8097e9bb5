"""Merges all the work that counts for one student into their script."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

from quizgen.marking.corrections import Arrival
from quizgen.marking.results import Script

HandMarks = dict[str, tuple[Arrival, Fraction]]
"""By the part's label, each with the work that first gave it."""
_LATER = "You gave 0 by hand before this student's work arrived. Give the mark that should count."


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
    if attempts := [each for each in own if each.work.papers]:  # each has other numbers
        older = [each for each in attempts if each.at < attempts[-1].at]
        own = [attempts[-1], *(each for each in own if each.work.marks)]
        for label, was in older[-1].work.given.items() if older else ():
            if was != (text := own[0].work.answers.get(label, "")):
                replacements.append(Replacement(own[0], label, was, text))
    answers: dict[str, str] = {}
    doubts: dict[str, str] = {}
    by_hand: HandMarks = {}
    said: dict[tuple[str, str, bool], tuple[int, str | Fraction]] = {}

    def is_repeat(each: Arrival, label: str, given: str | Fraction, now: str | Fraction) -> bool:
        """A file that is marked again must not undo what has been put right since."""
        key = each.delivery.file, label, isinstance(given, str)
        (at, before), said[key] = said.get(key, (each.at, "")), (each.at, given)
        if repeats := at < each.at and before == given != now:
            replacements.append(Replacement(each, label, now, given, is_made=False))
        return repeats

    for each in _without_repeated_uploads(own):
        for label, text in each.work.answers.items():
            before = answers.setdefault(label, text)
            if before != text and _without_last_zeros(before) == _without_last_zeros(text):
                text = before  # a spreadsheet has saved it again, which voids no decision
            if text and not is_repeat(each, label, text, before):
                answers[label] = text
                doubts.pop(label, None)
                if before not in ("", text):
                    replacements.append(Replacement(each, label, before, text))
        doubts.update(each.work.doubts)
        for label, mark in each.work.marks.items():
            # A mark that only comes again is no later than an appeal that was upheld since.
            earlier = by_hand.setdefault(label, (each, mark))[1]
            if not is_repeat(each, label, mark, earlier) and earlier != mark:
                replacements.append(Replacement(each, label, earlier, mark))
                by_hand[label] = each, mark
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


def reopened(script: Script, own: list[Arrival], by_hand: HandMarks) -> tuple[Script, HandMarks]:
    """Nothing but zeros, given before any work came, may have meant only that it was missing."""
    if not by_hand:
        return script, by_hand
    came = min((each.at for each in own if not each.work.marks), default=0)
    early = {label: mark for label, (each, mark) in by_hand.items() if each.at < came}
    zeros = [] if any(early.values()) else [at for at in early if script.answers.get(at)]
    script = replace(script, doubts={**script.doubts, **dict.fromkeys(zeros, _LATER)})
    return script, {at: given for at, given in by_hand.items() if at not in zeros}


def _without_last_zeros(text: str) -> str:
    return text.rstrip("0").rstrip(".") if re.fullmatch(r"-?\d+\.\d+", text) else text


def _without_repeated_uploads(own: list[Arrival]) -> Iterator[Arrival]:
    """An upload that is only downloaded again must not undo what has been corrected since."""
    last = None
    for each in own:
        if not (each.work.uploaded and each.work.answers == last):
            yield each
        last = each.work.answers if each.work.uploaded else last
