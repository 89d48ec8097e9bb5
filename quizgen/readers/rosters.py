"""Reads a class list: columns `id` and `name`, or an export from Moodle or Canvas."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from quizgen.model.errors import QuizgenError
from quizgen.model.question import Student
from quizgen.readers.tables import Row, Table, read_table

MOST_STUDENTS = 20_000
LONGEST_TEXT = 200

# Each column under its usual name, with the other headings that people give it.
_HEADINGS = {
    "ID": ("student id", "student number", "student no", "candidate number", "user id"),
    "ID number": (),
    "SIS User ID": (),
    "SIS Login ID": (),
    "Username": ("login",),
    "Email address": ("email",),
    "Name": ("full name", "student name"),
    "First name": ("given name", "forename"),
    "Last name": ("surname", "family name"),
    "Student": (),
    "Section": (),
    "Integration ID": (),
}
_CANVAS_ONLY = {"SIS User ID", "SIS Login ID", "Section"}


def _folded(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


_COLUMNS = {_folded(each): name for name, others in _HEADINGS.items() for each in (name, *others)}


def _column(heading: str) -> str | None:
    return _COLUMNS.get(_folded(heading))


@dataclass(frozen=True, slots=True)
class Enrolment:
    student: Student
    identity: Mapping[str, str]
    """The columns by which a gradebook knows the student, under their usual names."""


@dataclass(frozen=True, slots=True)
class Roster:
    enrolments: tuple[Enrolment, ...]
    notes: tuple[str, ...]


def read_roster(path: Path) -> Roster:
    table = read_table(path, _column)
    columns = _columns(table)
    canvas = [*columns][:2] == ["Student", "ID"] and not _CANVAS_ONLY.isdisjoint(columns)
    sources = _id_columns(table, columns, canvas)
    enrolments: list[Enrolment] = []
    rows: dict[str, int] = {}
    used: dict[str, None] = {}
    for row in table.rows:
        cells = {name: " ".join(row[index].split()) for name, index in columns.items()}
        rule = not any(map(str.isalnum, "".join(row.cells)))
        if rule or row.cells == table.header.cells or (canvas and _is_no_student(cells)):
            continue
        source = next((name for name in sources if cells[name]), sources[0])
        student = Student(cells[source], _name(cells, source))
        _check(student, table, row, columns[source])
        if (first := rows.setdefault(_same(student.id), row.number)) != row.number:
            raise QuizgenError(
                f"the id {student.id!r} is in both row {first} and row {row.number}. "
                "Remove one, or give each student their own id.",
                table.place(row, columns[source]),
            )
        used[table.header[columns[source]]] = None
        if "ID" in cells and not canvas:
            # Under its own name, a gradebook would take it for Canvas's internal number.
            cells.setdefault("ID number", cells.pop("ID"))
        enrolments.append(Enrolment(student, cells))
    if not 0 < len(enrolments) <= MOST_STUDENTS:
        message = (
            f"a class list needs 1 to {MOST_STUDENTS:,} students, one a row under the headings"
        )
        raise QuizgenError(f"{message}, but has {len(enrolments):,}.", table.place(table.header))
    note = f"Ids in {table.file} come from {' or, where that is empty, '.join(map(repr, used))}."
    return Roster(tuple(enrolments), () if sources == ["ID"] else (note,))


def _columns(table: Table) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, heading in enumerate(table.header.cells):
        if (name := _column(heading)) and columns.setdefault(name, index) != index:
            message = f"{table.header[columns[name]]!r} and {heading!r} head the same thing."
            place = table.place(table.header, index)
            raise QuizgenError(f"{message} Remove or rename one of these columns.", place)
    return columns


def _id_columns(table: Table, columns: Mapping[str, int], canvas: bool) -> list[str]:
    """Where to look for a student's id. Each row decides alone, so that none changes another."""
    if "ID" in columns and not canvas:
        return ["ID"]
    # Canvas's own ID comes last, since students do not know it.
    order = ("ID number", "SIS User ID", "SIS Login ID", "Username", "Email address", "ID")
    found = [name for name in order if name in columns]
    if not found and "Student" not in columns:
        raise QuizgenError(
            "no column holds the students' ids. Start the file with the headings 'id' and 'name', "
            "or use a class list as Moodle or Canvas exports it.",
            table.place(table.header),
        )
    return found or ["Student"]


def _is_no_student(cells: Mapping[str, str]) -> bool:
    """Canvas adds rows for points and posting policy, and a student for trying things out."""
    if cells.get("SIS User ID"):
        return False
    if cells["ID"]:
        return cells["Student"] in ("Student, Test", "Test Student")
    return not cells.get("SIS Login ID") and cells["Student"].casefold() in ("", "points possible")


def _name(cells: Mapping[str, str], source: str) -> str:
    parts = f"{cells.get('First name', '')} {cells.get('Last name', '')}".strip()
    return cells.get("Name") or parts or (cells.get("Student", "") if source != "Student" else "")


def _same(text: str) -> str:
    return unicodedata.normalize("NFC", text)


def _check(student: Student, table: Table, row: Row, column: int) -> None:
    place = table.place(row, column)
    if not student.id:
        raise QuizgenError("this row has no id. Fill it in, or remove the row.", place)
    if max(len(student.id), len(student.name)) > LONGEST_TEXT:
        message = f"an id or a name here passes {LONGEST_TEXT} characters. Shorten it."
        raise QuizgenError(message, table.place(row))
    if re.fullmatch(r"\d[.,]\d+[Ee]\+\d+", student.id):
        raise QuizgenError(
            f"a spreadsheet has rounded this id to {student.id}. "
            "Format the column as text, and paste the ids in again.",
            place,
        )
