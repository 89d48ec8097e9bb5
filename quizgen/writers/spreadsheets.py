"""CSV and XLSX files in which text stays text, whatever someone typed."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from html import escape
from itertools import zip_longest

from quizgen.model.numbers import decimal_text
from quizgen.model.question import part_letter

Cell = str | int | Fraction | None
Rows = Iterable[Sequence[Cell]]

_LONGEST_CELL = 32_767
_CONTROLS = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_FORMULA = re.compile(r"(?!-[0-9./]+(, -?[0-9./]+)*\Z)\s*[=+\-@＝＋－＠]")

_DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
_SCHEMAS = "http://schemas.openxmlformats.org"
_MAIN = f"{_SCHEMAS}/spreadsheetml/2006/main"
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_TYPE = "application/vnd.openxmlformats-"
# Positions in `cellXfs`. Number format 49 is text.
_TEXT, _HEADING = 1, 2
_STYLES = f"""<styleSheet xmlns="{_MAIN}">
<fonts count="2"><font><sz val="11"/><name val="Calibri"/></font>
<font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills count="2"><fill><patternFill patternType="none"/></fill>
<fill><patternFill patternType="gray125"/></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
<cellXfs count="3"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/>
<xf numFmtId="49" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>
<xf numFmtId="49" fontId="1" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>
</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>"""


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
    The XML is written here because openpyxl stamps the time, loads numpy and is far slower.
    """
    parts = {
        f"worksheets/sheet{number}.xml": ("worksheet", _worksheet(list(rows), frozen_columns))
        for number, rows in enumerate(sheets.values(), 1)
    }
    parts["styles.xml"] = ("styles", _STYLES)
    listed = "".join(
        f'<sheet name="{escape(name)}" sheetId="{number}" r:id="rId{number}"/>'
        for number, name in enumerate(sheets, 1)
    )
    book = f'<workbook xmlns="{_MAIN}" xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>'
    links = _links({name: kind for name, (kind, _) in parts.items()})
    parts["workbook.xml"] = ("sheet.main", book)
    types = "".join(
        f'<Override PartName="/xl/{name}" ContentType="{_TYPE}officedocument.spreadsheetml.'
        f'{kind}+xml"/>'
        for name, (kind, _) in parts.items()
    )
    files = {
        "[Content_Types].xml": f'<Types xmlns="{_SCHEMAS}/package/2006/content-types">'
        f'<Default Extension="rels" ContentType="{_TYPE}package.relationships+xml"/>'
        f'<Default Extension="xml" ContentType="application/xml"/>{types}</Types>',
        "_rels/.rels": _links({"xl/workbook.xml": "officeDocument"}),
        "xl/_rels/workbook.xml.rels": links,
        **{f"xl/{name}": xml for name, (_, xml) in parts.items()},
    }
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w") as archive:
        for name, xml in files.items():
            entry = zipfile.ZipInfo(name)  # dated 1980
            entry.create_system = 0
            archive.writestr(entry, _DECLARATION + xml, zipfile.ZIP_DEFLATED)
    return output.getvalue()


def _links(kinds: Mapping[str, str]) -> str:
    links = "".join(
        f'<Relationship Id="rId{number}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for number, (target, kind) in enumerate(kinds.items(), 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _worksheet(rows: list[Sequence[Cell]], frozen_columns: int) -> str:
    letters = [part_letter(index).upper() for index in range(max(map(len, rows)) + 1)]
    pane = (
        f'<pane xSplit="{frozen_columns}" ySplit="1" topLeftCell="{letters[frozen_columns]}2" '
        'activePane="bottomRight" state="frozen"/>'
    )
    columns = ""
    for number, column in enumerate(zip_longest(*rows[:200]), 1):
        texts = [cell for cell in column if isinstance(cell, str)]
        width = min(max(14 if "" in texts else 8, *(len(text) + 2 for text in (*texts, ""))), 40)
        style = _TEXT if len(texts) == len(column) else 0  # for rows added later
        columns += (
            f'<col min="{number}" max="{number}" width="{width}" customWidth="1" style="{style}"/>'
        )
    lines = []
    for number, row in enumerate(rows, 1):
        style = _TEXT if number > 1 else _HEADING
        cells = [_cell(f"{a}{number}", v, style) for a, v in zip(letters, row, strict=False)]
        lines.append(f'<row r="{number}">{"".join(cells)}</row>')
    return (
        f'<worksheet xmlns="{_MAIN}"><dimension ref="A1:{letters[-2]}{len(rows)}"/>'
        f'<sheetViews><sheetView workbookViewId="0">{pane}</sheetView></sheetViews>'
        f"<cols>{columns}</cols><sheetData>{''.join(lines)}</sheetData></worksheet>"
    )


def _cell(place: str, value: Cell, style: int) -> str:
    if not isinstance(value, str):
        return "" if value is None else f'<c r="{place}"><v>{number_text(value)}</v></c>'
    if not value:
        return f'<c r="{place}" s="{style}"/>'
    text = escape(_CONTROLS.sub("\ufffd", value[:_LONGEST_CELL]), quote=False)
    return (
        f'<c r="{place}" s="{style}" t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
    )
