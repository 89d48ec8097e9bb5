"""What the record holds. Entries are only ever added, and every mark follows from them.

The names of these classes and their fields are the stored format: see `model.frozen`.
"""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from quizgen.model.question import split_label

Action = Literal["drop", "full-marks", "answer", "accept", "undo"]

_CONSONANTS = "bcdfghjklmnpqrstvwxz"


def token(*facts: object) -> str:
    """A name for some facts. Being all consonants, it is no number or date to a spreadsheet."""
    digest = hashlib.sha256(json.dumps(facts, default=str).encode()).digest()
    return "".join(_CONSONANTS[byte % len(_CONSONANTS)] for byte in digest[:12])


def attempt_id(papers: Mapping[str, str], answers: Mapping[str, str]) -> str:
    return token(sorted(papers.items()), sorted(answers.items()))


Area = tuple[int, int, int, int]
"""Left, top, right and bottom, in points from the top left corner of a page."""


@dataclass(frozen=True, slots=True)
class Ink:
    """What the machine made of one part's boxes."""

    part: str
    area: Area
    reading: str | None = None
    """As a student would type it: "" if the boxes are empty, and None if there is no guess."""
    sure: bool = False
    doubt: str = ""
    """Why it is not sure, in whole sentences."""
    ticked: bool = False
    elsewhere: tuple[int, ...] = ()
    """The other pages on which the part has boxes or room for working."""


@dataclass(frozen=True, slots=True)
class Space:
    """The room for one part's working."""

    part: str
    area: Area
    written: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Page:
    """One side of a sheet of paper."""

    id: str
    """The name of its picture, which is upright and square if the page could be aligned."""
    size: tuple[int, int]
    """In points."""
    number: int = 0
    """Which page of its paper it is. It is 0 for an extra sheet, and where nobody knows yet."""
    count: int = 0
    """How many pages its paper has."""
    copy: str = ""
    """What all the pages of one paper with no name on it have in common."""
    inks: tuple[Ink, ...] = ()
    spaces: tuple[Space, ...] = ()

    @property
    def is_blank(self) -> bool:
        """Whether it is a page of a paper, on which nobody has written an answer."""
        empty = all(ink.sure and not ink.reading for ink in self.inks)
        return bool(self.number) and empty and not any(space.written for space in self.spaces)


@dataclass(frozen=True, slots=True, kw_only=True)
class Work:
    """One piece of work as it arrived: a row of a sheet, or a student's file."""

    place: str
    """The file, and where in it."""
    who: str = ""
    """The id, address or name that it gives."""
    name: str = ""
    code: str | None = None
    """The paper code that it gives. None if there was no place to give one."""
    sender: str = ""
    """The id or address of whoever an LMS or a form says handed it in."""
    answers: Mapping[str, str] = field(default_factory=dict)
    """By the part's label, for each part that it had a place for."""
    marks: Mapping[str, Fraction] = field(default_factory=dict)
    """Marks given by hand."""
    papers: Mapping[str, str] = field(default_factory=dict)
    """For an attempt at an online quiz, the code of the paper that each part was drawn from."""
    doubts: Mapping[str, str] = field(default_factory=dict)
    """Why a person must look at an answer, as a clause, by the part's label."""
    identity: Mapping[str, str] = field(default_factory=dict)
    """The gradebook's columns, for a student who is on no class list."""
    fault: str = ""
    """Why its answers could not be read, and what to do. Such work can never be accepted."""
    digest: str = ""
    """Tells apart files that cannot be read, or that do not say whose they are."""
    uploaded: bool = False
    """Whether it is from an LMS's zip, which brings it again at every download."""
    by_student: bool = False
    """Whether the student typed it, in a file or a form, so that no typist has more to add."""
    alias: str = ""
    """The id that was typed on it, where the student goes by the LMS's name for them."""
    late: bool = False
    order: int = 0
    """Canvas numbers files as they arrive."""
    attempt: str = ""
    """For marks given by hand to an online quiz, the `attempt_id` of the one that they are for."""
    is_edit: bool = False
    """Whether its marks are changes to the present ones, made in a copy of `marks.csv`."""
    page: Page | None = None
    """Each scanned page is a piece of work by itself, and has no `answers`."""

    student: str = ""
    """Whose it is, if that could be told."""
    paper: str = ""
    """The code of the paper that it answers, if that could be told."""
    held: str = ""
    """Why a person must decide before it counts."""

    @property
    def given(self) -> dict[str, str | Fraction]:
        """Its answers and marks, without the blanks."""
        return {label: text for label, text in self.answers.items() if text} | dict(self.marks)

    @property
    def is_blank(self) -> bool:
        if self.page:
            return self.page.is_blank
        return not (self.marks or any(self.answers.values()))

    @property
    def id(self) -> str:
        """The same whenever this work arrives, so that a ruling on it is made only once."""
        if self.page:  # the letter keeps a spreadsheet from taking it for a number
            return f"p{self.page.copy or self.page.id}".lower()
        given = sorted(self.given.items()) or sorted(self.papers.items())
        # The place changes when the same zip is downloaded again under another name.
        given = given or [("", self.sender or self.who or self.place)]
        return token(self.who, self.code, self.sender, given, self.fault + self.digest + self.alias)


@dataclass(frozen=True, slots=True, kw_only=True)
class Delivery:
    """A file that was handed to `mark`, and the work in it."""

    id: str
    name: str
    """The file as the tutor named it."""
    file: str
    """Its full path."""
    works: tuple[Work, ...]
    held: str = ""
    """Why a person must decide before any of it counts."""
    trial: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Ruling:
    """Settles held work, or a held file. With `undo`, it is held again."""

    work: str
    """The id of the work or the delivery."""
    outcome: Literal["accept", "reject", "undo"]
    student: str = ""
    paper: str = ""
    page: Page | None = None
    """The page as it is read, now that a person has said which one it is."""


@dataclass(frozen=True, slots=True)
class Subject:
    """What a decision is about. It holds only while all of this stays the same."""

    student: str
    part: str
    paper: str
    typed: str

    @property
    def id(self) -> str:
        return token(self.student, self.part, self.paper, self.typed)


@dataclass(frozen=True, slots=True)
class Decision:
    """With no `mark` the tutor has only commented, and with neither has withdrawn a decision."""

    subject: Subject
    mark: Fraction | None = None
    comment: str = ""
    ticks: tuple[str, ...] = ()
    """The ids of reusable marks. Without a `mark`, they give one."""


@dataclass(frozen=True, slots=True, kw_only=True)
class ReusableMark:
    """A method mark or a comment on one part's list. A later one with its id replaces it."""

    id: str
    part: str
    kind: str
    """Tells apart the questions that a pool can put under one number."""
    text: str = ""
    marks: Fraction | None = None
    """Negative for a deduction, and None for a comment."""
    point: int = 0
    """Which point of a written part's scheme it is, if any. Each paper has its own words for it."""
    removed: bool = False


@dataclass(frozen=True, slots=True)
class Transcript:
    """What a person has read in a box. It is marked as if it had been typed."""

    student: str
    part: str
    paper: str
    page: str
    """The id of the page that they saw, or "" if it was missing."""
    text: str | None
    """It is "" for no answer. None takes the transcript back."""


@dataclass(frozen=True, slots=True)
class Listing:
    """A row that `review.csv` has shown, so that any copy of that file still makes sense."""

    shown: Decision
    out_of: Fraction


@dataclass(frozen=True, slots=True, kw_only=True)
class Amendment:
    """A change to how one part is marked. `undo` takes back that part's last amendment."""

    part: str
    action: Action
    formula: str = ""
    """A formula, or the id of a known mistake."""
    marks: Fraction | None = None
    only: str = ""
    """Where students got different questions under one number, the one that is amended."""

    def undoes(self, other: Amendment) -> bool:
        return other.part == self.part and self.only in ("", other.only)

    def bears_on(self, label: str) -> bool:
        """Another answer also changes what follows from it, later in the same question."""
        (number, letter), (own_number, own_letter) = split_label(label), split_label(self.part)
        is_later = number == own_number and letter > own_letter
        return label == self.part or (is_later and self.action in ("answer", "accept"))


@dataclass(frozen=True, slots=True, kw_only=True)
class Withdrawal:
    """Stops counting some files, or all that one student has handed in so far."""

    deliveries: tuple[str, ...] = ()
    student: str = ""
    excused: bool = False
    """Whether the student is no longer expected, and so is not named as absent."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Sent:
    """A paper or a page of feedback that has gone to a student."""

    student: str
    what: str
    digest: str
    route: str
    state: Literal["begun", "sent", "refused"] = "sent"
    """An email that is only begun may or may not have arrived."""


@dataclass(frozen=True, slots=True)
class Participants:
    """The students of a Moodle assignment, by the numbers in the names of its files."""

    students: Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Setting:
    """Whether feedback shows the working and the model answers."""

    working: bool


Fact = (
    Delivery
    | Ruling
    | Decision
    | ReusableMark
    | Transcript
    | Listing
    | Amendment
    | Withdrawal
    | Sent
    | Participants
    | Setting
)


@dataclass(frozen=True, slots=True)
class Entry:
    fact: Fact
    time: str
    source: str
    """The file, command or person that it came from."""
