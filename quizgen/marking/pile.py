"""Joins a student's scanned pages to the rest of their work."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from quizgen.marking.corrections import Arrival
from quizgen.marking.entries import Transcript
from quizgen.marking.ink import Handwriting, Scan, handwriting, in_order
from quizgen.marking.merging import Replacement, new_answers
from quizgen.marking.results import Script
from quizgen.model.answers.reading.text import is_dash

EXTRA_SHEET_HELD = "this is an extra sheet."


def is_attached(arrival: Arrival) -> bool:
    """An extra sheet goes with its student, whichever paper they sat."""
    return arrival.work.page is not None and not arrival.work.page.number


def with_pages(
    script: Script,
    labels: Iterable[str],
    own: Sequence[Arrival],
    said: Mapping[str, tuple[int, Transcript]],
) -> tuple[Script, list[Replacement]]:
    """`own` is all that counts for the student. Of ink and typing, the later one is marked."""
    scans = in_order(
        Scan(max(a.at, a.ruled), a.work.page, bool(a.ruled)) for a in own if a.work.page
    )
    pages = tuple(scan.page for scan in scans)
    typed_in = {
        label: each
        for each in new_answers(own)
        for label, text in each.work.answers.items()
        if text and not is_dash(text)
    }
    if typed_in and not any(page.number for page in pages):
        return replace(script, pages=pages), []
    scanned_at = {scan.page.id: scan.at for scan in scans}
    said = {label: each for label, each in said.items() if each[1].paper == script.paper}

    def is_later(label: str, ink: Handwriting) -> bool:
        """A page that is only scanned again says nothing new, unless it now reads differently."""
        later = [scanned_at[box.page.id] > typed_in[label].at for box in ink.boxes]
        return ink.reading != "" and any(later) and (all(later) or ink.reading is None)

    written = handwriting(labels, scans, said)
    inks = {
        label: ink
        for label, ink in written.items()
        if label not in typed_in or is_later(label, ink)
    }

    def replacements() -> Iterator[Replacement]:
        """Typing out what nobody could read yet replaces nothing."""
        for label, ink in written.items():
            if (typed := script.answers.get(label, "")) in ("", ink.text) or is_dash(typed):
                continue
            if label in inks:
                by = next(a for a in own if a.work.page == ink.boxes[-1].page)
                yield Replacement(by, label, typed, ink.text)
            elif ink.text and (ink.sure or ink.confirmed):
                yield Replacement(typed_in[label], label, ink.text, typed)

    answers = {**script.answers, **{label: ink.text for label, ink in inks.items()}}
    return replace(script, answers=answers, inks=inks, pages=pages), [*replacements()]
