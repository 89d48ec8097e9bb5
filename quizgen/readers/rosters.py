"""Reads a class list: a tutor's own, or the export of a gradebook."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from quizgen.model.errors import QuizgenError
from quizgen.model.question import Student
from quizgen.readers.roster_columns import (
    EXTRA_TIME,
    FAMILY,
    GIVEN,
    LARGE_PRINT,
    MIDDLE,
    NAME,
    ROLE,
    Columns,
    find_columns,
    folded,
    is_heading,
)
from quizgen.readers.tables import SAVE_AS_UTF_8, Row, Table, TableFile, read_table

MOST_STUDENTS = 20_000
LONGEST_TEXT = 200

_SUMMARIES = {"pointspossible", "date", "points", "classaverage"}
_TOTALS = {"total", "totals", "sum", "average", "mean"}
_STAFF = {"instructor", "ta", "reader", "teacher", "teachingassistant", "noneditingteacher"}
_NO = {"", "no", "n", "false", "none", "na", "0"}
_YES = {"yes", "y", "true", "x", "1"}
_EXTRA = re.compile(r"\+? ?(\d{1,3}(?:[.,]\d{1,15})?) ?(%|per ?cent|min(?:ute)?s?|h|hours?)?")
_MOST_NAMED = 5


@dataclass(frozen=True, slots=True)
class Enrolment:
    student: Student
    identity: Mapping[str, str]
    """The columns by which a gradebook knows the student, under their usual names."""
    aliases: tuple[str, ...] = ()
    """Every id, and then every spelling of the name. Two students may share one."""


@dataclass(frozen=True, slots=True)
class Roster:
    enrolments: tuple[Enrolment, ...]
    notes: tuple[str, ...]


def read_roster(
    path: Path, id_column: str | None = None, name_columns: str | Sequence[str] | None = None
) -> Roster:
    """`name_columns` are headings in the order of printing, as a list or parted by commas."""
    spelt = name_columns.split(",") if isinstance(name_columns, str) else name_columns or ()
    named = {folded(heading) for heading in (id_column or "", *spelt)} - {""}
    table = read_table(TableFile.at(path), lambda cell: is_heading(cell) or folded(cell) in named)
    columns = find_columns(table, id_column, spelt)
    enrolments: list[Enrolment] = []
    rows: dict[str, int] = {}
    used: set[int] = set()
    left_out = []
    roles = {folded(row[columns.options.get(ROLE)]) for row in table.rows}
    staff = _STAFF if roles - _STAFF else set()  # a class may be made up of teachers
    for row in table.rows:
        if row.cells == table.header.cells or not any(map(str.isalnum, "".join(row.cells))):
            continue
        entry = _Entry(table, columns, row)
        if entry.is_added_by_gradebook():
            continue
        above = not enrolments and entry.is_second_heading()
        below = bool(enrolments) and row is table.rows[-1] and entry.is_total()
        if above or below or entry.role() in staff:
            left_out.append(f"{(entry.name() or row[0])[:40]!r} in row {row.number}")
            continue
        enrolments.append(entry.enrolment())
        own = unicodedata.normalize("NFC", enrolments[-1].student.id)
        if (first := rows.setdefault(own, row.number)) != row.number:
            raise entry.error(
                f"the id {own!r} is in both row {first} and row {row.number}. "
                "Remove one, or give each student their own id.",
                entry.source,
            )
        used.add(entry.source)
    if not 0 < len(enrolments) <= MOST_STUDENTS:
        message = (
            f"a class list needs 1 to {MOST_STUDENTS:,} students, one a row under the headings"
        )
        raise QuizgenError(f"{message}, but has {len(enrolments):,}.", table.place(table.header))
    return Roster(tuple(enrolments), tuple(_notes(table, columns, used, left_out)))


def _notes(table: Table, columns: Columns, used: set[int], left_out: list[str]) -> list[str]:
    notes = []
    headings = [table.header[column] for column in columns.ids if column in used]
    if columns.canvas or [*map(folded, headings)] not in (["id"], ["studentid"], ["studentnumber"]):
        sources = " or, where that is empty, ".join(map(repr, headings))
        notes.append(f"Ids in {table.file} come from {sources}.")
    if left_out:
        more = f" and {len(left_out) - _MOST_NAMED} more" if left_out[_MOST_NAMED:] else ""
        who = ", ".join(left_out[:_MOST_NAMED]) + more
        notes.append(
            f"{table.file}: there is no paper for {who}, since no student seems to be meant."
        )
    printed = [*used, *(column for part in columns.names.values() for column in part)]
    return [*notes, *columns.notes, *table.encoding_notices(sorted(printed))]


class _Entry:
    """One row of the list. Each decides its own id, so that no student changes another's."""

    def __init__(self, table: Table, columns: Columns, row: Row) -> None:
        self.table, self.columns, self.row = table, columns, row
        self.ids = {column: text for column in columns.ids if (text := self.cell(column))}
        self.source = next((i for i in columns.sources if i in self.ids), columns.sources[0])
        self.parts = {
            part: " ".join(filter(None, map(self.cell, columns.names.get(part, ()))))
            for part in (NAME, GIVEN, MIDDLE, FAMILY)
        }

    def cell(self, column: int | None) -> str:
        text = " ".join(self.row[column].split())
        marked = self.columns.brightspace and column in self.columns.ids
        return text.removeprefix("#") if marked else text

    def known(self, name: str) -> str:
        return self.cell(self.columns.known.get(name))

    def error(self, message: str, column: int | None = None) -> QuizgenError:
        return QuizgenError(message, self.table.place(self.row, column))

    def is_added_by_gradebook(self) -> bool:
        """A row of points or dates, or the student with which a teacher tries things out."""
        if self.source not in self.ids:
            nameless = self.columns.canvas and not self.name()
            return nameless or (folded(self.name()) in _SUMMARIES)
        if self.columns.canvas and not self.known("SIS User ID"):
            made_up = re.fullmatch(r"[0-9a-f]{40}", self.known("SIS Login ID"))
            return bool(made_up) or self.name() in ("Student, Test", "Test Student")
        return self.known("Username").endswith("_previewuser")

    def role(self) -> str:
        return folded(self.cell(self.columns.options.get(ROLE)))

    def is_total(self) -> bool:
        words = [cell for cell in self.row.cells if any(map(str.isalpha, cell))]
        return len(words) == 1 and folded(words[0]) in _TOTALS

    def is_second_heading(self) -> bool:
        """Such as 'Points' in another language: a word in the first column, and marks later on."""
        own = {*self.columns.ids, *(i for part in self.columns.names.values() for i in part)}
        split = self.columns.canvas or len(own - {*self.columns.ids}) > 1
        filled = [column for column in own if self.row[column]]
        return split and not self.ids and filled in ([], [0]) and len(self.row.cells) > max(own) + 1

    def name(self) -> str:
        name, given, middle, family = self.parts.values()
        words, pieces = (re.findall(r"\w+", t.casefold()) for t in (name, f"{given} {family}"))
        if given and family:
            if len(words) > 1 and name not in (given, family):
                return name
        elif not pieces:
            return " ".join(filter(None, (name, middle)))
        elif set(pieces) < set(words):
            return name
        # Beside a column for one part of the name, 'Name' is the other part.
        return " ".join(filter(None, (given or name, middle, family or name)))

    def spellings(self) -> list[str]:
        name, given, _, family = self.parts.values()
        whole = self.name()
        if not (given or family) or (not (given and family) and whole == name):
            family, comma, given = whole.partition(", ")
            if not comma:
                given, _, family = whole.rpartition(" ")
        else:
            given, family = given or name, family or name
        orders = [f"{given} {family}", f"{family} {given}", f"{family}, {given}"]
        return [whole, *(orders if given and family else [])]

    def enrolment(self) -> Enrolment:
        student = Student(self.cell(self.source), self.name(), self.extra_time(), self.large())
        self.check(student)
        identity = {name: self.cell(column) for name, column in self.columns.known.items()}
        for part in (GIVEN, FAMILY):
            if self.parts[part]:
                identity.setdefault(part, self.parts[part])
        if NAME in identity:
            identity[NAME] = student.name
        if self.columns.canvas:
            identity.setdefault("Student", f"{self.parts[FAMILY]}, {self.parts[GIVEN]}")
        ids = [*self.ids.values(), *(self.row[column] for column in self.ids)]
        aliases = [
            *ids,
            *(re.sub(r"^#|(?<=\d{4})\.0$", "", each) for each in ids),
            *self.spellings(),
        ]
        meant = (each for each in aliases if any(map(str.isalnum, each)))
        return Enrolment(student, identity, tuple(dict.fromkeys(meant)))

    def extra_time(self) -> str:
        column = self.columns.options.get(EXTRA_TIME)
        text = self.cell(column)
        if text.casefold().strip("-–").replace("/", "") in _NO:
            return ""
        if found := _EXTRA.fullmatch(text.casefold()):
            amount, unit = Decimal(found[1].replace(",", ".")), found[2]
            # A workbook holds 25% as 0.25, and 100% as 1.
            if not unit and (amount < 1 or (amount == 1 and not self.row.width)):
                amount, unit = amount * 100, "%"
            elif not unit and (said := re.search("%|min", self.table.header[column].casefold())):
                unit = said[0]
            if unit:
                units = {"m": " minute", "h": " hour"}.get(unit[0], "%")
                plural = "s" * (units != "%" and amount != 1)
                return f"{round(amount, 2).normalize():f}{units}{plural}" if amount else ""
        raise self.error(
            f"{text[:40]!r} does not say how much extra time to give. Write a share such as 25% "
            "or a time such as 20 minutes, or leave the cell empty.",
            column,
        )

    def large(self) -> bool:
        column = self.columns.options.get(LARGE_PRINT)
        text = self.cell(column)
        if (answer := text.casefold().strip("-–").replace("/", "")) not in _YES | _NO:
            message = f"{text[:40]!r} does not say whether to use large print."
            raise self.error(f"{message} Write yes or no, or leave the cell empty.", column)
        return answer in _YES

    def check(self, student: Student) -> None:
        if not student.id:
            raise self.error("this row has no id. Fill it in, or remove the row.", self.source)
        if max(len(student.id), len(student.name)) > LONGEST_TEXT:
            raise self.error(f"an id or a name here passes {LONGEST_TEXT} characters. Shorten it.")
        if re.fullmatch(r"\d[.,]\d+[Ee]\+\d+", student.id):
            raise self.error(
                f"a spreadsheet has rounded this id to {student.id}. "
                "Format the column as text, and paste the ids in again.",
                self.source,
            )
        if re.fullmatch(r"#?(N/A|DIV/0!|REF!|VALUE!|NAME\?)", student.id):
            message = f"{student.id} is a spreadsheet's error, not an id. Type the id in."
            raise self.error(message, self.source)
        if self.table.windows_text and _is_garbled(student.name):
            raise self.error(
                "the file is not UTF-8, and as Western European text (Windows-1252) this name "
                f"reads {student.name!r}. Open the file, check the names, and {SAVE_AS_UTF_8}."
            )


def _is_garbled(name: str) -> bool:
    """No Western name holds a sign such as £, or four accented letters in a row."""
    signs = (c for c in name if not (c.isascii() or c.isalpha() or c in "‘’“”´–·«»"))
    return any(signs) or bool(re.search(r"[^\0-\x7f]{4}", name))
