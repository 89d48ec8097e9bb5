"""CSV and XLSX files in which text stays text, whatever someone typed."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from itertools import zip_longest

from quizgen.model.numbers import decimal_text

Cell = str | int | Fraction | None
Rows = Iterable[Sequence[Cell]]

_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"(?!-([0-9./]+(, -?[0-9./]+)*)?\Z)\s*[=+\-@＝＋－＠]")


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
    return ("'" if _FORMULA.match(cell) else "") + _printable(cell)


def xlsx_bytes(sheets: Mapping[str, Rows], frozen_columns: int = 1) -> bytes:
    """A sheet for each name, its first row the header. The same rows give the same bytes.

    A string, even an empty one, makes a cell formatted as text, where 1/3 can be typed safely.
    """
    from xlsxwriter import Workbook

    output = io.BytesIO()
    with Workbook(output, {"in_memory": True}) as book:
        book.set_properties({"created": datetime(1980, 1, 1)})
        text = book.add_format({"num_format": "@"})
        heading = book.add_format({"num_format": "@", "bold": True})
        for name, lines in sheets.items():
            sheet, rows = book.add_worksheet(name), list(lines)
            sheet.freeze_panes(1, frozen_columns)
            sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
            for at, column in enumerate(zip_longest(*rows[:200])):
                texts = [cell for cell in column if isinstance(cell, str)]
                width = max([14 if "" in texts else 8, *(len(each) + 2 for each in texts)])
                # The column's own format serves the rows that are added later.
                sheet.set_column(at, at, min(width, 40), text if texts == [*column] else None)
            for number, row in enumerate(rows):
                style = text if number else heading
                for at, cell in enumerate(row):
                    if cell == "":
                        sheet.write_blank(number, at, None, style)
                    elif isinstance(cell, str):
                        sheet.write_string(number, at, _printable(cell), style)
                    elif cell is not None:
                        sheet.write_number(number, at, round(float(cell), 4))
    return output.getvalue()


def _printable(text: str) -> str:
    return _CONTROLS.sub("\ufffd", text)
