"""CSV and TSV files and workbooks as rows of text, under a header that the caller recognises."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cached_property
from itertools import islice
from pathlib import Path
from statistics import median_high
from typing import Any

from quizgen.model.errors import Place, QuizgenError
from quizgen.model.question import part_letter
from quizgen.readers.files import WINDOWS, text_and_encoding
from quizgen.readers.ods import spanned

LARGEST_FILE = 100 * 2**20
LARGEST_UNZIPPED = 500 * 2**20
MOST_ROWS = 500_000
MOST_COLUMNS = 2_000
MOST_ODS_CELLS = 10_000_000
HEADER_WITHIN = 50
SAVE_AS_UTF_8 = "save it from your spreadsheet as 'CSV UTF-8' or as XLSX"

_LAST_ROW = 2**20
"""No spreadsheet has a row below this one."""
_ZIP, _OLD_OFFICE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"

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
    hidden: bool = False
    windows_text: bool = False
    """It is not Unicode and was read as Windows-1252, which nothing in a file can confirm."""

    def place(self, row: Row, column: int | None = None) -> Place:
        cell = None if column is None else f"{part_letter(column).upper()}{row.number}"
        return Place(self.file, row.number, cell)

    def overflows(self, row: Row) -> bool:
        """Whether a separator inside a cell has pushed the row's later cells out of place."""
        return 0 < self.header.width < len(row.cells)

    def encoding_notices(self, columns: Iterable[int]) -> list[str]:
        """Shows how the accented text in these columns was read, if the file left that open."""
        columns = list(columns) if self.windows_text else []
        cells = dict.fromkeys(row[column] for row in self.rows for column in columns)
        shown = [repr(cell[:40]) for cell in cells if not cell.isascii()][:3]
        notice = (
            f"{self.file} is not UTF-8, so it was read as Western European text (Windows-1252), "
            f"which gives {', '.join(shown)}. If that is misspelt, {SAVE_AS_UTF_8}."
        )
        return [notice] if shown else []


@dataclass(frozen=True, slots=True)
class _Sheet:
    name: str
    rows: list[Row]
    hidden: bool = False
    windows_text: bool = False


@dataclass(frozen=True)
class TableFile:
    """A file's bytes, from the disk or from a zip, and what messages call it."""

    name: str
    content: bytes

    @classmethod
    def at(cls, path: Path) -> "TableFile":
        place = Place(str(path))
        if not path.is_file():
            raise QuizgenError("there is no such file. Check its name and folder.", place)
        if path.stat().st_size > LARGEST_FILE:
            raise _too_large(str(path), f"{LARGEST_FILE >> 20} MB")
        return cls(str(path), path.read_bytes())

    @cached_property
    def _sheets(self) -> list[_Sheet]:
        """A workbook is slow to open, and several readers may look for their headings in it."""
        return _workbook(self.name, self.content)


def read_table(file: TableFile, recognises: Recogniser) -> Table:
    """The file's table: in a workbook, the first visible one with the most recognised headings."""
    tables = read_tables(file, recognises)
    return max(tables, key=lambda table: (not table.hidden, _score(table.header, recognises)))


def read_tables(file: TableFile, recognises: Recogniser) -> list[Table]:
    """A table for each sheet that is not empty, hidden or not.

    The header is the row, near the top, with the most recognised cells. In a text file it also
    decides the separator, which the answers cannot: they are full of commas.
    """
    name, content = file.name, file.content
    if len(content) > LARGEST_FILE:
        raise _too_large(name, f"{LARGEST_FILE >> 20} MB")
    if content.startswith((_ZIP, _OLD_OFFICE)):
        sheets = file._sheets
    else:
        sheets = [_delimited(name, content, recognises)]
    filled = [sheet for sheet in sheets if sheet.rows]
    if not filled:
        raise QuizgenError("the file is empty. It needs a row of headings.", Place(name))
    tables = []
    for sheet in filled:
        top = _header_index(sheet.rows[:HEADER_WITHIN], recognises)
        header, *rows = sheet.rows[top:]
        if len(header.cells) > MOST_COLUMNS and not sheet.hidden:
            raise _too_large(name, f"{MOST_COLUMNS:,} columns")
        where = f"{name}, sheet {sheet.name!r}" if len(filled) > 1 else name
        tables.append(Table(where, header, tuple(rows), sheet.hidden, sheet.windows_text))
    return tables


def _header_index(rows: list[Row], recognises: Recogniser) -> int:
    scores = [_score(row, recognises) for row in rows]
    if any(scores):
        return scores.index(max(scores))
    # A title, or a row that groups the headings, fills fewer cells than most rows do.
    filled = [sum(map(bool, row.cells)) for row in rows]
    usual = median_high(filled)
    return next(index for index, count in enumerate(filled) if count >= usual)


def _score(row: Row, recognises: Recogniser) -> int:
    return sum(1 for cell in set(row.cells) if cell and recognises(cell))


def _rows(name: str, lines: Iterable[Iterable[str]]) -> Iterator[Row]:
    for number, line in enumerate(lines, 1):
        cells = [cell.strip() for cell in line]
        width = len(cells) if isinstance(line, list) else 0
        while cells and not cells[-1]:
            cells.pop()
        if number > (MOST_ROWS if cells else _LAST_ROW):
            raise _too_large(name, f"{MOST_ROWS:,} rows")
        if cells:
            # One cell past the limit is enough to show that the row overflows.
            yield Row(number, tuple(cells[: MOST_COLUMNS + 1]), width)


def _too_large(name: str, limit: str) -> QuizgenError:
    return QuizgenError(f"the file has more than {limit}. Split it up.", Place(name))


def _not_a_table(name: str) -> QuizgenError:
    message = "this is not a CSV, TSV, XLSX, XLS or ODS file that can be read."
    return QuizgenError(f"{message} Open it, and {SAVE_AS_UTF_8}.", Place(name))


def _not_text(name: str, content: bytes) -> QuizgenError:
    if b"\0" not in content:
        for number, line in enumerate(content.splitlines(), 1):
            if "\ufffd" in (text := line.decode(WINDOWS, "replace")):
                message = f"the file is not UTF-8, and this line reads as {text[:60]!r}."
                remedy = f"Open the file, and {SAVE_AS_UTF_8}."
                return QuizgenError(f"{message} {remedy}", Place(name, number))
    return _not_a_table(name)


def _delimited(name: str, content: bytes, recognises: Recogniser) -> _Sheet:
    text, encoding = text_and_encoding(content)
    if text is None or re.match(r"[^\r\n]*\0", text):
        raise _not_text(name, content)
    csv.field_size_limit(LARGEST_FILE)

    def fit(delimiter: str) -> tuple[int, int, int]:
        """The best header's score, then how many rows it cuts alike, and into how many cells."""
        lines = csv.reader(io.StringIO(text[:1_000_000], newline=""), delimiter=delimiter)
        rows = list(islice(_rows(name, lines), HEADER_WITHIN))
        widths = Counter(row.width for row in rows if row.width > 1)
        alike = max(((count, width) for width, count in widths.items()), default=(0, 0))
        return max((_score(row, recognises) for row in rows), default=0), *alike

    delimiter = max(",;\t|", key=fit)
    source = io.StringIO(re.sub(rf'" +(?=[{delimiter}\r\n])', '"', text), newline="")
    reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
    rows: list[Row] = []
    try:
        rows.extend(_rows(name, reader))
    except csv.Error as error:
        raise QuizgenError(
            "a quotation mark here is not closed at the end of its cell, so the rows after it "
            "cannot be told apart. Close it or remove it.",
            Place(name, rows[-1].number + 1 if rows else 1),
        ) from error
    return _Sheet("", rows, windows_text=encoding == WINDOWS)


def _workbook(name: str, content: bytes) -> list[_Sheet]:
    try:
        if content.startswith(_ZIP):
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                if sum(each.file_size for each in archive.infolist()) > LARGEST_UNZIPPED:
                    raise _too_large(name, f"{LARGEST_UNZIPPED >> 20} MB once unpacked")
                if "[Content_Types].xml" in (names := archive.namelist()) and (
                    "xl/workbook.bin" not in names
                ):
                    return _xlsx(name, content)
                if "content.xml" in names and spanned(archive.read("content.xml")) > MOST_ODS_CELLS:
                    message = f"its values are spread over more than {MOST_ODS_CELLS:,} cells."
                    remedy = "Delete any that lie far below or to the right of the table."
                    raise QuizgenError(f"{message} {remedy}", Place(name))
        return _xls_or_ods(name, content)
    except (QuizgenError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # each library has its own errors, and calamine may even panic
        raise _not_a_table(name) from error


def _xls_or_ods(name: str, content: bytes) -> list[_Sheet]:
    from python_calamine import PasswordError, SheetTypeEnum, SheetVisibleEnum, load_workbook

    try:
        book = load_workbook(io.BytesIO(content))
    except PasswordError:
        message = "the workbook is locked with a password. Save a copy without one."
        raise QuizgenError(message, Place(name)) from None
    sheets = []
    for about in book.sheets_metadata:
        if about.typ == SheetTypeEnum.WorkSheet:
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            values = sheet.to_python(
                skip_empty_area=False, preserve_errors=True, empty_as_none=True
            )
            rows = list(_rows(name, map(_texts, values)))
            sheets.append(_Sheet(about.name, rows, about.visible != SheetVisibleEnum.Visible))
    return sheets


def _xlsx(name: str, content: bytes) -> list[_Sheet]:
    """Read with openpyxl, since calamine gives a formula's rounded result and not the formula."""
    sheets = _xlsx_sheets(name, content, results=False)
    if any(_calls(cell) for sheet in sheets for row in sheet.rows for cell in row.cells):
        for sheet, results in zip(sheets, _xlsx_sheets(name, content, results=True), strict=True):
            sheet.rows[:] = _with_results(sheet.rows, results.rows)
    return sheets


def _xlsx_sheets(name: str, content: bytes, results: bool) -> list[_Sheet]:
    from openpyxl import load_workbook

    sheets = []
    with warnings.catch_warnings(action="ignore"):
        book = load_workbook(io.BytesIO(content), read_only=True, data_only=results)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs state a size that leaves rows out
            rows = list(_rows(name, map(_texts, sheet.iter_rows(values_only=True))))
            sheets.append(_Sheet(sheet.title, rows, sheet.sheet_state != "visible"))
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


def _texts(line: Sequence[Any]) -> Iterator[str]:
    """Up to the last value, since a row that is merely coloured in may have 16,384 cells."""
    left = len(line) - line.count(None)
    for value in line:
        if not left:
            return
        left -= value is not None
        yield _text(value)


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
    if isinstance(value, date | time):
        return value.isoformat()
    # An array formula has a text, and an error such as #DIV/0! has a value.
    return str(getattr(value, "text", getattr(value, "value", value)))
