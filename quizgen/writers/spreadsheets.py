"""CSV and XLSX files in which text stays text, whatever someone typed."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from datetime import datetime
from fractions import Fraction
from typing import Any

from quizgen.model.numbers import decimal_text

Cell = str | int | Fraction | None
Rows = Iterable[Sequence[Cell]]

_LONGEST_CELL = 32_767
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"(?!-[0-9./]+(, -?[0-9./]+)*\Z)\s*[=+\-@＝＋－＠]")


def number_text(value: int | Fraction, places: int = 4) -> str:
    """A mark as a decimal."""
    return str(value) if value.denominator == 1 else decimal_text(round(Fraction(value), places))


def csv_bytes(rows: Rows) -> bytes:
    """Text that a spreadsheet would run as a formula gets a leading apostrophe."""
    output = io.StringIO()
    csv.writer(output).writerows(map(_csv_text, row) for row in rows)
    text = output.getvalue()
    # Excel needs the byte order mark to see UTF-8, and other programs are better off without it.
    return text.encode("ascii" if text.isascii() else "utf-8-sig")


def _csv_text(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else number_text(cell)
    return ("'" if _FORMULA.match(cell) else "") + _CONTROLS.sub("\ufffd", cell)


def xlsx_bytes(sheets: Mapping[str, Rows], frozen_columns: int = 1) -> bytes:
    """A sheet for each name, its first row the header. The same rows give the same bytes.

    A string, even an empty one, makes a cell formatted as text, where 1/3 can be typed safely.
    """
    from openpyxl import Workbook
    from openpyxl.writer.excel import ExcelWriter

    book = Workbook(write_only=True)
    book.properties.creator = "quizgen"
    book.properties.created = book.properties.modified = datetime(2000, 1, 1)
    for name, rows in sheets.items():
        _fill(book.create_sheet(name), list(rows), frozen_columns)
    dated, output = io.BytesIO(), io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(dated, "w")).save()
    with zipfile.ZipFile(dated) as source, zipfile.ZipFile(output, "w") as archive:
        for name in source.namelist():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system = 0
            archive.writestr(entry, source.read(name), zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _fill(sheet: Any, rows: list[Sequence[Cell]], frozen_columns: int) -> None:
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    sheet.freeze_panes = f"{get_column_letter(frozen_columns + 1)}2"
    for index, column in enumerate(zip(*rows[:200], strict=False), 1):
        longest = max(len(cell) for cell in (*column, "") if isinstance(cell, str))
        dimensions = sheet.column_dimensions[get_column_letter(index)]
        dimensions.width = min(max(longest + 2, 14 if "" in column else 8), 40)
        if all(isinstance(cell, str) for cell in column):
            dimensions.number_format = "@"  # for rows added later
    body, heading = WriteOnlyCell(sheet), WriteOnlyCell(sheet)
    body.number_format = heading.number_format = "@"
    heading.font = Font(name="Calibri", size=11, bold=True)

    def written(value: Cell, model: Any) -> Any:
        if not isinstance(value, str):
            return value if value is None or isinstance(value, int) else float(round(value, 4))
        cell = WriteOnlyCell(sheet, _CONTROLS.sub("\ufffd", value[:_LONGEST_CELL]) or None)
        cell._style = copy(model._style)
        if value:
            cell.data_type = "s"  # or a leading = would make it a live formula
        return cell

    for number, row in enumerate(rows):
        sheet.append([written(value, body if number else heading) for value in row])
