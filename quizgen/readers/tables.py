"""CSV, TSV and XLSX files as rows of text, under a header that the caller recognises."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import islice
from pathlib import Path
from typing import Any

from quizgen.model.errors import Place, QuizgenError
from quizgen.model.question import part_letter
from quizgen.readers.files import decoded

LARGEST_FILE = 100 * 2**20
LARGEST_UNZIPPED = 500 * 2**20
MOST_ROWS = 500_000
MOST_COLUMNS = 2_000
HEADER_WITHIN = 50

Recogniser = Callable[[str], object]
"""Gives something true for a cell that is one of the headings that the caller looks for."""


@dataclass(frozen=True, slots=True)
class Row:
    """`number` is the one that a spreadsheet shows. Cells are stripped, and missing ones blank."""

    number: int
    cells: tuple[str, ...]
    width: int = 0
    """How many cells its line in a text file has, the empty ones included."""

    def __getitem__(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


@dataclass(frozen=True, slots=True)
class Table:
    """`rows` holds every row below the header that is not empty."""

    file: str
    header: Row
    rows: tuple[Row, ...]

    def place(self, row: Row, column: int | None = None) -> Place:
        cell = None if column is None else f"{part_letter(column).upper()}{row.number}"
        return Place(self.file, row.number, cell)

    def overflows(self, row: Row) -> bool:
        """Whether a separator inside a cell has pushed the row's later cells out of place."""
        return 0 < self.header.width < len(row.cells)


def read_table(path: Path, recognises: Recogniser) -> Table:
    """The file's table: in a workbook, the first sheet with the most recognised headings."""
    return max(read_tables(path, recognises), key=lambda table: _score(table.header, recognises))


def read_tables(path: Path, recognises: Recogniser) -> list[Table]:
    """A table for each visible sheet that is not empty.

    The header is the row, near the top, with the most recognised cells. In a text file it also
    decides the separator, which the answers cannot: they are full of commas.
    """
    if not path.is_file():
        raise QuizgenError("there is no such file. Check its name and folder.", Place(str(path)))
    if path.stat().st_size > LARGEST_FILE:
        raise _too_large(path, f"{LARGEST_FILE >> 20} MB")
    content = path.read_bytes()
    if content.startswith(b"PK\x03\x04"):
        sheets = _workbook(path, content)
    else:
        sheets = {"": _delimited(path, content, recognises)}
    filled = {name: rows for name, rows in sheets.items() if rows}
    if not filled:
        raise QuizgenError("the file is empty. It needs a row of headings.", Place(str(path)))
    tables = []
    for name, rows in filled.items():
        scores = [_score(row, recognises) for row in rows[:HEADER_WITHIN]]
        top = scores.index(max(scores))
        file = f"{path}, sheet {name!r}" if len(filled) > 1 else str(path)
        tables.append(Table(file, rows[top], tuple(rows[top + 1 :])))
    return tables


def _score(row: Row, recognises: Recogniser) -> int:
    return sum(1 for cell in set(row.cells) if cell and recognises(cell))


def _rows(path: Path, lines: Iterable[Iterable[str]]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line]
        width = len(cells) if isinstance(line, list) else 0
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            if number > MOST_ROWS or len(cells) > MOST_COLUMNS:
                raise _too_large(path, f"{MOST_ROWS:,} rows or {MOST_COLUMNS:,} columns")
            yield Row(number, tuple(cells), width)


def _too_large(path: Path, limit: str) -> QuizgenError:
    return QuizgenError(f"the file has more than {limit}. Split it up.", Place(str(path)))


def _not_a_table(path: Path) -> QuizgenError:
    message = "this is not a CSV, TSV or XLSX file that can be read. Save it as XLSX or CSV UTF-8."
    return QuizgenError(message, Place(str(path)))


def _delimited(path: Path, content: bytes, recognises: Recogniser) -> list[Row]:
    text = decoded(content)
    if text is None or re.match(r"[^\r\n]*\0", text):
        raise _not_a_table(path)
    csv.field_size_limit(LARGEST_FILE)

    def fit(delimiter: str) -> tuple[int, int]:
        lines = csv.reader(io.StringIO(text[:1_000_000], newline=""), delimiter=delimiter)
        rows = list(islice(_rows(path, lines), HEADER_WITHIN))
        return max(((_score(row, recognises), len(row.cells)) for row in rows), default=(0, 0))

    delimiter = max(",;\t|", key=fit)
    source = io.StringIO(re.sub(rf'" +(?=[{delimiter}\r\n])', '"', text), newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    try:
        rows.extend(_rows(path, reader))
    except csv.Error as error:
        raise QuizgenError(
            "a quotation mark here is not closed at the end of its cell, so the rows after it "
            "cannot be told apart. Close it or remove it.",
            Place(str(path), rows[-1].number + 1 if rows else 1),
        ) from error
    return rows


def _workbook(path: Path, content: bytes) -> dict[str, list[Row]]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(each.file_size for each in archive.infolist()) > LARGEST_UNZIPPED:
                raise _too_large(path, f"{LARGEST_UNZIPPED >> 20} MB once unpacked")
        sheets = _sheets(path, content, results=False)
        if any(_calls(cell) for rows in sheets.values() for row in rows for cell in row.cells):
            for name, results in _sheets(path, content, results=True).items():
                sheets[name] = _with_results(sheets[name], results)
    except QuizgenError:
        raise
    except Exception as error:  # openpyxl lets the errors of zip, XML and its own checks through
        raise _not_a_table(path) from error
    return sheets


def _sheets(path: Path, content: bytes, results: bool) -> dict[str, list[Row]]:
    from openpyxl import load_workbook

    sheets = {}
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=results)
        for sheet in book.worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # some programs state a size that leaves rows out
                lines = (map(_text, line) for line in sheet.iter_rows(values_only=True))
                sheets[sheet.title] = list(_rows(path, lines))
    return sheets


def _calls(cell: str) -> bool:
    """Whether it is a formula that needs the spreadsheet. Plain arithmetic is kept, being exact."""
    return cell.startswith("=") and any(map(str.isalpha, cell))


def _with_results(rows: list[Row], results: list[Row]) -> list[Row]:
    by_number = {row.number: row for row in results}

    def filled(row: Row) -> Row:
        saved = by_number.get(row.number, row)
        cells = (saved[i] or cell if _calls(cell) else cell for i, cell in enumerate(row.cells))
        return Row(row.number, tuple(cells))

    return list(map(filled, rows))


def _text(value: Any) -> str:
    """A cell as text. Dates and times keep a form that no number has, so none is read as one."""
    if value is None or isinstance(value, str):
        return value or ""
    if isinstance(value, float):
        return f"{value:.15g}"  # all the digits that a spreadsheet keeps
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    return (
        value.isoformat() if isinstance(value, date | time) else str(getattr(value, "text", value))
    )
