"""A sheet of answers, as a tutor keeps it or a form exports it: which column is which."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from pathlib import Path

from quizgen.model.errors import Place, QuizgenError
from quizgen.model.question import part_letter
from quizgen.readers.tables import Row, Table, read_tables

_PART = re.compile(
    r"(?:(?:your )?answers?(?: to| for)?[ :\[]*)?(?:(?:q|qn|question|part)[ ._]*)?0*(\d{1,3})"
    r"(?:[ ._,-]*(?:part )?[(\[]?([a-z]{1,2})\b[)\]]?)?(?:[.:)]?$|([ .:)-].*))"
)
_FORMS_OWN = re.compile(r"\[(?:score|feedback)\]$|^(?:points|feedback) - ")
_ASKING = "(?:please)?(?:whatis|enter|type|write|give)?(?:your|the)?"
_PAPER = re.compile(
    rf"{_ASKING}(?:(?:paper|exam)(?:code|id)?|code|variant|version)"
    r"(?:(?:printed)?(?:on|at|from).*(?:paper|page))?|which(?:paper|variant|version).*"
)
_STUDENT = [
    re.compile(rf"{_ASKING}(?:{names})")
    for names in (
        "student(?:id|number|no|idnumber)|idnumber|sisuserid|sid",
        "(?:candidate|matric|matriculation|registration|roll)(?:id|number|no)?|student",
        "id|userid",
        "username|user|login|sisloginid",
        "(?:student)?email(?:address)?",
        "(?:full|student)?name",
    )
]
_NAME = _STUDENT[-1]


@dataclass(frozen=True, slots=True)
class SheetRow:
    place: Place
    student: str
    name: str
    code: str | None
    """None if the sheet has no column for it."""
    answers: Mapping[str, str]
    """For each part that has a column."""
    overflows: bool


class Headings:
    """What the kept keys let a heading mean: the parts' labels, and the labels of their prompts."""

    def __init__(self, labels: Collection[str], prompts: Mapping[str, str]) -> None:
        self.labels = labels
        self._prompts = {_letters(prompt): label for prompt, label in prompts.items()}

    def part(self, heading: str) -> tuple[str, bool] | None:
        """The label, and whether the heading says more, as a form's does with the question."""
        text = " ".join(unicodedata.normalize("NFKC", heading[:2000]).casefold().split())
        if _FORMS_OWN.search(text):
            return None
        if found := _PART.fullmatch(text):
            number, letter, more = found.groups()
            if letter and (not more or number + letter in self.labels):
                return number + letter, bool(more)
            if f"{number}a" in self.labels and f"{number}b" not in self.labels:
                return f"{number}a", bool(more or letter)
        label = self._prompts.get(_letters(text))
        return (label, True) if label else None

    def recognises(self, heading: str) -> bool:
        part, word = self.part(heading), _word(heading)
        named = any(pattern.fullmatch(word) for pattern in (_PAPER, *_STUDENT))
        return named or (part is not None and part[0] in self.labels)


def read_answers(
    path: Path, headings: Headings, students: Collection[str]
) -> tuple[list[SheetRow], list[str]]:
    """The rows of every sheet that holds answers, and notices.

    `students` is whatever the keys call a student, in small letters. It picks the column of ids.
    """
    rows: list[SheetRow] = []
    notices: list[str] = []
    tables = read_tables(path, headings.recognises)
    for table in tables:
        if parts := _part_columns(table, headings, notices):
            rows += _rows(table, parts, students)
        else:
            notices.append(f"{table.file}: no heading names a part, so this sheet is not read.")
            if all(not _part_columns(each, headings, []) for each in tables):
                raise QuizgenError(
                    "no heading names a part of this paper. Head the columns "
                    f"student, paper, {', '.join(list(headings.labels)[:3])} and so on.",
                    table.place(table.header),
                )
    if not rows:
        message = "there are no rows under the headings. Add a row for each student."
        raise QuizgenError(message, Place(str(path)))
    return rows, notices


def _letters(text: str) -> str:
    return re.sub(r"[\s.?:*]", "", text.casefold())


def _word(heading: str) -> str:
    return re.sub(r"\(.*|[\W_]", "", heading[:200].casefold())


def _part_columns(table: Table, headings: Headings, notices: list[str]) -> dict[str, int]:
    found = [(headings.part(cell), column) for column, cell in enumerate(table.header.cells)]
    columns: dict[str, tuple[bool, int]] = {}
    strangers = []
    # A bare `1a` outranks `1a working`.
    for more, column, label in sorted((part[1], at, part[0]) for part, at in found if part):
        if label not in headings.labels:
            strangers.append(table.header[column])
        elif columns.setdefault(label, (more, column))[1] != column and columns[label][0] == more:
            raise QuizgenError(
                f"part {label} is repeated: column {part_letter(columns[label][1]).upper()} has it "
                "too. Remove or rename one of the two columns.",
                table.place(table.header, column),
            )
    if columns and strangers:
        listed = ", ".join(strangers)
        notices.append(f"{table.file}: the paper has no part {listed}, so that is not marked.")
    return {label: column for label, (_, column) in columns.items()}


def _rows(table: Table, parts: Mapping[str, int], students: Collection[str]) -> list[SheetRow]:
    words = [_word(cell) for cell in table.header.cells]
    rows = [row for row in table.rows if row.cells != table.header.cells]
    student = _student_column(words, rows, students)
    papers = [column for column, word in enumerate(words) if _PAPER.fullmatch(word)]
    paper = min(papers, key=lambda column: not words[column].startswith("paper"), default=None)
    name = next((column for column, word in enumerate(words) if _NAME.fullmatch(word)), None)
    for column, word in enumerate(words):
        if (first := words.index(word)) < column and first in (student, paper):
            message = f"the heading {table.header[column]!r} is repeated. Remove or rename one."
            raise QuizgenError(message, table.place(table.header, column))
    if rows and student is None and paper is None:
        message = "no column says whose answers these are. Head the column of ids 'student'."
        raise QuizgenError(message, table.place(table.header))
    return [
        SheetRow(
            table.place(row),
            row[student].removeprefix("'"),
            row[name] if name != student else "",
            None if paper is None else row[paper],
            {label: row[column] for label, column in parts.items()},
            table.overflows(row),
        )
        for row in rows
    ]


def _student_column(words: list[str], rows: list[Row], students: Collection[str]) -> int | None:
    """The likeliest heading, unless the class list is found only under another."""
    ranked = [
        column
        for pattern in _STUDENT
        for column, word in enumerate(words)
        # Microsoft Forms numbers its responses under ID.
        if pattern.fullmatch(word) and not (column == 0 and "starttime" in words and word == "id")
        if any(row[column] not in ("", "anonymous") for row in rows)
    ]
    known = {each.lstrip("0") for each in students} - {""}
    listing = (c for c in ranked if any(row[c].casefold().lstrip("'0") in known for row in rows))
    return next(listing, ranked[0] if ranked else None)
