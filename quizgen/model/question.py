"""Questions and papers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from pathlib import Path
from string import ascii_lowercase
from typing import Any, Literal

from quizgen.model.answers import Answer
from quizgen.model.blocks import Blocks, Bullets, Table, Text
from quizgen.model.expressions import Expr, Known, Notation
from quizgen.model.nodes import unchanging
from quizgen.model.scenario import Scenario
from quizgen.model.sections import Section, total
from quizgen.model.tolerance import Tolerance

Marks = int | Fraction
FORMS = ("steps", "direct", "flaw", "why", "inverse", "symbolic", "design")
"""The ways of asking a type, in the order in which a student is ready for them."""


@unchanging
class Mistake:
    """A known wrong procedure: a stable id, a sentence that teaches, and the value it leads to.

    It is declared once, with no value, and a type calls `giving` for each part.
    """

    id: str
    advice: str
    value: Any = None
    is_shortcut: bool = False
    """Whether it skips the reasoning altogether. `check` counts how often it is right anyway."""
    is_repeated: bool = False
    """Whether a student makes it here only after making it in the part that this one rests on."""

    def giving(self, value: Any) -> Mistake:
        return Mistake(self.id, self.advice, value, self.is_shortcut, self.is_repeated)

    def saying(self, advice: str) -> Mistake:
        """The same mistake, in words that suit one question better."""
        return Mistake(self.id, advice, self.value, self.is_shortcut, self.is_repeated)

    def again(self) -> Mistake:
        """The same mistake, where it only repeats one made in an earlier part."""
        return Mistake(self.id, self.advice, self.value, self.is_shortcut, True)


@unchanging
class Hint:
    """Some of the way to an answer. The title follows "Hint 2:", as in "paths to check"."""

    title: str
    blocks: Blocks


@unchanging
class Part:
    """One thing asked, answered in one cell.

    The prompt never says how to type or round: each writer adds that, from the answer's kind.
    """

    _: KW_ONLY
    name: str
    """What a bank and later parts call it. It is the same in every variant."""
    lead: Blocks = ()
    """Further statement, printed before this part. It holds for the later parts too."""
    prompt: Text
    detail: Blocks = ()
    """Printed under the prompt, for this part alone."""
    marks: Marks
    answer: Answer
    idea: Text = ()
    """How to start, without the answer: the first hint."""
    hints: tuple[Hint, ...] = ()
    """The hints that follow the idea, before any that are cut from the working."""
    working: Blocks = ()
    steps: Bullets | Table | None = None
    """The list or table in the working that reaches the answer by one step a line."""
    formula: Expr | None = None
    """Evaluates to the answer's `entries`. Follow-through comes from its earlier parts."""
    may_repeat: bool = False
    """Whether a copy of an earlier table can follow through, as on the papers of release 0.1.0."""
    mistakes: tuple[Mistake, ...] = ()
    type: str = ""
    """In a question of several types, the one that this part comes from."""
    needs: tuple[str, ...] = ()
    """The earlier parts whose results it uses."""
    inherits: tuple[str, ...] | None = None
    """The earlier parts whose lead and premise it relies on. None means all of them."""
    premise: Text = ()
    """What its prompt tells the student that later parts rely on, to print if it is left out."""
    supposition: Text = ()
    """What its prompt draws for this part alone, to print if a tutor rewords it."""
    alone: Text = ()
    """The prompt to use if a part that it needs is left out: one with no "hence"."""
    space: int = 0
    """The height in points that the tutor leaves for it, in place of the usual."""

    def known(self, label: Expr, index: int = 0) -> Known:
        """An entry of this part's answer, for a later part's formula."""
        return Known(label, self.answer.entries(self.answer.value)[index], self.name, index)


@unchanging
class Question:
    _: KW_ONLY
    title: str
    statement: Blocks
    parts: tuple[Part, ...]
    story: str | None = None
    """The id of the scenario it tells, so that a paper does not tell it twice."""
    types: tuple[str, ...] = ()
    level: int = 2
    form: str = "steps"
    values: tuple[tuple[str, Fraction], ...] = ()
    """The numbers that were drawn, by the names that a tutor's formula may use."""
    network: Scenario | None = None
    """With the tables that were drawn, if a tutor's formula may query it."""
    roles: tuple[tuple[str, str], ...] = ()
    """Names that hold in every variant, such as `cause`, each with its variable in this one."""
    place_in_pool: int = 0
    """Which of its pool's questions it is, from 1, if nothing else tells it from another there."""

    @property
    def marks(self) -> Marks:
        return sum(part.marks for part in self.parts)


@dataclass(frozen=True, slots=True, kw_only=True)
class Rubric:
    """What all the papers of a bank share."""

    title: str
    course: str = ""
    date: str = ""
    duration: str = ""
    instructions: Blocks = ()
    notation: Notation = "aima"
    tolerance: Tolerance = field(default_factory=Tolerance)
    follow_through: Fraction = Fraction(1)
    """The share of a part's marks that follow-through earns."""
    page: Literal["a4", "letter"] = "a4"
    templates: Path | None = None
    """The folder of the bank's own templates, if it has a house style."""
    sections: tuple[Section, ...] = ()
    """If there are any, they hold every question."""
    layout: Literal["booklet", "compact"] = "booklet"
    cover: bool = False
    anonymous: bool = False
    standard_instructions: bool = True
    hand_in: Literal["typed", "paper", "none"] = "typed"
    submit: Text = ()
    """Where and when to hand in, in the tutor's words."""


@dataclass(frozen=True, slots=True)
class Student:
    id: str
    name: str = ""
    extra_time: str = ""
    """A share of the time allowed, as in `25%`, or a time, as in `20 minutes`."""
    large_print: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Paper:
    rubric: Rubric
    questions: tuple[Question, ...]
    code: str = ""
    student: Student | None = None
    variant: str = ""
    """The name of this version, if the papers are numbered versions and not one to a student."""

    @property
    def marks(self) -> Marks:
        """The most that a student can earn."""
        return total(self.rubric.sections, [question.marks for question in self.questions])

    def labelled_parts(self) -> Iterator[tuple[str, Part]]:
        """Every part under its column heading: 1a, 1b, 2a and so on."""
        for number, question in enumerate(self.questions, 1):
            for index, part in enumerate(question.parts):
                yield f"{number}{part_letter(index)}", part


def part_letter(index: int) -> str:
    """a to z, then aa, ab and so on."""
    before, last = divmod(index, 26)
    return (part_letter(before - 1) if before else "") + ascii_lowercase[last]


def split_label(label: str) -> tuple[int, str]:
    """The question's number and the part's letters: 2 and `b` for `2b`."""
    letters = label.lstrip("0123456789")
    return int(label.removesuffix(letters)), letters


def label_order(label: str) -> tuple[int, int, str]:
    """Sorts 2z before 2aa, and both before 10a."""
    number, letters = split_label(label)
    return number, len(letters), letters
