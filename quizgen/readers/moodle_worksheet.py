"""The grading worksheet of a Moodle assignment, in any language."""

import re
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path

from quizgen.model.errors import QuizgenError
from quizgen.readers.tables import Row, Table, TableFile, read_table

_PARTICIPANT = re.compile(r"\D{2,40}?(\d{1,18})")
_MAXIMUM = re.compile(r"\d{1,5}[.,]\d{1,5}|\d{1,5}")


@dataclass(frozen=True, slots=True)
class Participant:
    number: str
    name: str
    details: tuple[str, ...]
    """Whatever else the site shows of who they are: an address, an id number, a user name."""
    row: Row


@dataclass(frozen=True, slots=True)
class Worksheet:
    table: Table
    participants: tuple[Participant, ...]
    grade: int | None
    """The column for grades, unless the assignment has none or uses a scale."""
    maximum: Fraction
    decimal_comma: bool


def read_worksheet(path: Path) -> Worksheet:
    table = read_table(TableFile.at(path), lambda cell: cell in ("Identifier", "Grade"))
    numbers = [_PARTICIPANT.fullmatch(row[0]) for row in table.rows]
    if not (numbers and all(numbers)) or len(table.header.cells) < 4:
        raise QuizgenError(
            "this is not a Moodle grading worksheet, whose rows start like 'Participant 123'. In "
            "the assignment's settings, tick 'Offline grading worksheet' and 'Feedback files'. "
            "Then choose 'Download grading worksheet' among its submissions.",
            table.place(table.header),
        )
    maximum = _maximum_column(table)
    # Between the name and the status stand the site's own columns about each person.
    end = maximum - 2 if maximum else len(table.header.cells)
    participants = tuple(
        Participant(found[1], row[1] if end > 1 else "", row.cells[2:end], row)
        for found, row in zip(numbers, table.rows, strict=True)
        if found
    )
    text = table.rows[0][maximum] if maximum else "0"
    grade = maximum - 1 if maximum else None
    return Worksheet(table, participants, grade, Fraction(text.replace(",", ".")), "," in text)


def _maximum_column(table: Table) -> int | None:
    """It follows the grade, and is the last to hold one and the same number in every row."""
    if "Maximum grade" in (headings := [each.capitalize() for each in table.header.cells]):
        columns = [headings.index("Maximum grade")]
    else:
        columns = list(range(3, len(headings)))
    alike = [c for c in columns if len({row[c] for row in table.rows}) == 1]
    return max((c for c in alike if _MAXIMUM.fullmatch(table.rows[0][c])), default=None)
