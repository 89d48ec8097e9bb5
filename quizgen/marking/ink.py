"""From one student's scanned pages, and what people have read on them, to their answers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from quizgen.marking.entries import Area, Ink, Page, Transcript

UNREAD, MISSING = "(handwritten)", "(page missing)"
"""These stand for an answer, so that a mark given for one does not hold for the other."""


class Region(NamedTuple):
    page: Page
    area: Area | None = None
    """None for the whole page."""


class Handwriting(NamedTuple):
    """What is known of one part of a script that came on paper."""

    reading: str | None
    """The machine's best guess: "" for an empty box, and None if it has none."""
    sure: bool = False
    doubt: str = ""
    """Why it is not sure, in whole sentences."""
    ticked: bool = False
    boxes: tuple[Region, ...] = ()
    """One for each scan of its page."""
    working: tuple[Region, ...] = ()
    confirmed: str | None = None
    """What a person says is written there."""
    since: int = 0
    """A decision from before this position in the record was made without seeing these pages."""

    @property
    def is_empty(self) -> bool:
        """Whether there is no sign of an answer in its box."""
        if self.confirmed is not None:
            return not self.confirmed
        return self.reading == "" or not self.boxes

    @property
    def text(self) -> str:
        if self.confirmed is not None:
            return self.confirmed
        if self.reading or self.sure:
            return self.reading or ""
        return UNREAD if self.boxes else MISSING


class Scan(NamedTuple):
    at: int
    """The position in the record at which it became this student's."""
    page: Page
    by_hand: bool = False
    """Whether a person placed it."""


def in_order(scans: Iterable[Scan]) -> list[Scan]:
    """By number, with attached sheets last. A picture that came twice counts once."""
    once = {scan.page.id: scan for scan in sorted(scans, key=lambda scan: -scan.at)}
    return sorted(once.values(), key=lambda s: (not s.page.number, s.page.number, s.at))


def missing_pages(pages: Sequence[Page]) -> tuple[int, ...]:
    present = {page.number for page in pages}
    last = max((page.count for page in pages), default=0)
    return tuple(number for number in range(1, last + 1) if number not in present)


def repeated_pages(pages: Sequence[Page]) -> tuple[int, ...]:
    counts = Counter(page.number for page in pages if page.number)
    return tuple(number for number, count in counts.items() if count > 1)


def handwriting(
    labels: Iterable[str], scans: Sequence[Scan], said: Mapping[str, tuple[int, Transcript]]
) -> dict[str, Handwriting]:
    """`said` holds the latest transcript of each part, with its position in the record."""
    inks: dict[str, list[tuple[Scan, Ink]]] = defaultdict(list)
    working: dict[str, list[Region]] = defaultdict(list)
    worked = set()
    for scan in scans:
        for ink in scan.page.inks:
            inks[ink.part].append((scan, ink))
        for space in scan.page.spaces:
            working[space.part].append(Region(scan.page, space.area))
            if space.written:
                worked.add(space.part)
    pages = [scan.page for scan in scans]
    missing = missing_pages(pages)
    attached = tuple(Region(page) for page in pages if not page.number)
    last_attached = max((scan.at for scan in scans if not scan.page.number), default=0)
    found = {}
    for label in labels:
        if own := inks.get(label, []):
            seen = _merged(own, tuple(working[label]))
            if seen.sure and not seen.reading:
                lost = [number for number in own[0][1].elsewhere if number in missing]
                seen = _empty(seen, label in worked, bool(attached), lost)
        else:
            seen = Handwriting(None, doubt=_absence(missing), working=tuple(working[label]))
        # An answer that is not plainly in its box may go on, or begin, on an extra sheet.
        extended = 0 if seen.reading else last_attached
        placed = min((scan.at * scan.by_hand for scan, _ in own), default=0)
        seen = seen._replace(working=seen.working + attached, since=max(placed, extended))
        found[label] = _as_read(seen, *said[label], own, extended) if label in said else seen
    return found


def _as_read(
    seen: Handwriting, at: int, read: Transcript, own: Sequence[tuple[Scan, Ink]], extended: int
) -> Handwriting:
    """With what a person read there, unless they have yet to see what has come since."""
    if _holds(at, read, own) and (read.text or at > extended):
        return seen._replace(confirmed=read.text)
    if read.page and seen.sure and seen.reading != read.text:
        doubt = "A marker read another scan of this box differently."
        return seen._replace(sure=False, doubt=doubt)
    return seen


def _merged(own: Sequence[tuple[Scan, Ink]], working: tuple[Region, ...]) -> Handwriting:
    """The first scan that has a reading speaks for a page, unless another tells against it."""
    inks = [ink for _, ink in own]
    first = next((ink for ink in inks if ink.reading is not None), inks[0])
    boxes = tuple(Region(scan.page, ink.area) for scan, ink in own)
    if any(_differ(first, ink) for ink in inks):
        doubt = "This page was scanned more than once, and the scans do not read the same."
        if own[0][0].page.number != own[-1][0].page.number:
            doubt = "The answer runs over more than one page."
        return Handwriting(None, doubt=doubt, boxes=boxes, working=working)
    sure = any(ink.sure and ink.reading == first.reading for ink in inks)
    doubt = "" if sure else first.doubt
    return Handwriting(first.reading, sure, doubt, first.ticked, boxes, working)


def _differ(one: Ink, other: Ink) -> bool:
    if one.reading == other.reading:
        return False
    return "" in (one.reading, other.reading) or (
        (one.sure or other.sure) and None not in (one.reading, other.reading)
    )


def _empty(seen: Handwriting, worked: bool, attached: bool, missing: Sequence[int]) -> Handwriting:
    """An empty box is no answer only if the answer can be nowhere else."""
    if worked:
        doubt = "The box is empty, but the answer may be written somewhere else."
    elif attached:
        doubt = "The box is empty, but the script has an extra sheet."
    elif missing:
        doubt = f"The box is empty, but part of its room is on another page. {_absence(missing)}"
    else:
        return seen
    return seen._replace(sure=False, doubt=doubt)


def _absence(missing: Sequence[int]) -> str:
    if not missing:
        return "Its box is on none of the scanned pages."
    which = ", ".join(map(str, missing))
    lack = f"Pages {which} are" if missing[1:] else f"Page {which} is"
    return f"{lack} missing from this script. Find and scan it, or mark it from the paper."


def _holds(at: int, transcript: Transcript, own: Sequence[tuple[Scan, Ink]]) -> bool:
    """It lapses with its page, or when a later scan plainly shows something else."""
    if transcript.page and all(scan.page.id != transcript.page for scan, _ in own):
        return False
    seen = {ink.reading for scan, ink in own if scan.at < at or scan.page.id == transcript.page}
    return not any(
        ink.reading not in (*seen, transcript.text)
        and (ink.sure or not transcript.text or not seen)
        for _, ink in own
    )
