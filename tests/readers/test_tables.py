import re
import tracemalloc
import zipfile
from datetime import date, time

import pytest
import xlsxwriter
import xlwt
from openpyxl import Workbook

from quizgen.model.errors import QuizgenError
from quizgen.readers.tables import TableFile, read_table, read_tables

ROWS = [("Zoë", "0,6; 0,4"), ("007", "A, B, C, D")]


def read(path):
    return read_table(TableFile.at(path), {"student", "1a"}.__contains__)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_text_files_as_they_are_saved(tmp_path, encoding, separator, newline):
    def line(cells):
        return separator.join(f'"{cell}"' if separator in cell else cell for cell in cells)

    lines = [
        "Sheet 3, autumn, group 2; final",
        "",
        *map(line, [("student", "1a"), ("", ""), *ROWS]),
    ]
    (tmp_path / "a.csv").write_bytes(newline.join(lines).encode(encoding))
    table = read(tmp_path / "a.csv")
    assert [row.cells for row in table.rows] == ROWS
    assert table.place(table.rows[1], 1).cell == "B6"


def test_cells_of_a_workbook(tmp_path):
    book = Workbook()
    book.active.append(["notes"])
    sheet = book.create_sheet("Answers")
    sheet.append(["student", "1a"])
    sheet.append([429, 0.1 + 0.2, date(2027, 1, 3), time(3, 1), "=1/3", True, 0.333])
    sheet["G2"].number_format = "0%"
    book.save(tmp_path / "a.xlsx")
    cells = read(tmp_path / "a.xlsx").rows[0].cells
    assert cells == ("429", "0.3", "2027-01-03", "03:01:00", "=1/3", "True", "0.333")


def test_hidden_sheets_are_marked_and_formulas_give_their_results(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet, hidden = book.add_worksheet(), book.add_worksheet()
        for each in (sheet, hidden):
            each.write_row(0, 0, ["student", "1a"])
        hidden.hide()
        sheet.write_formula("A2", "=ROUND(B2, 2)", value=0.33)
        sheet.write_formula("B2", "=1/3", value=0.3333)
    table, other = read_tables(TableFile.at(tmp_path / "a.xlsx"), bool)
    assert (table.hidden, other.hidden) == (False, True)
    assert table.rows[0].cells == ("0.33", "=1/3")


def test_xls(tmp_path):
    book = xlwt.Workbook()
    old, sheet = book.add_sheet("Old"), book.add_sheet("Answers")
    old.visibility = 1
    for column, heading in enumerate(["student", "1a"]):
        old.write(0, column, heading)
    sheet.write(2, 1, "student")
    for column, value in enumerate(["Łucja", 429, 0.1 + 0.2], 1):
        sheet.write(3, column, value)
    sheet.write(3, 4, date(2027, 1, 3), xlwt.easyxf(num_format_str="D-MMM"))
    book.save(tmp_path / "a.xls")
    assert [table.hidden for table in read_tables(TableFile.at(tmp_path / "a.xls"), bool)] == [
        True,
        False,
    ]
    table = read(tmp_path / "a.xls")
    assert table.rows[0].cells == ("", "Łucja", "429", "0.3", "2027-01-03")
    assert table.place(table.rows[0], 1).cell == "B4"


def test_ods(tmp_path):
    def text(words):
        return f"""<table:table-cell office:value-type="string"><text:p>{words}</text:p>
            </table:table-cell>"""

    content = f"""<office:document-content><office:automatic-styles>
        <style:style style:name="off" style:family="table">
        <style:table-properties table:display="false"/></style:style></office:automatic-styles>
        <office:body><office:spreadsheet><table:table table:name="A" table:style-name="off">
        <table:table-row>{text("student")}{text("1a")}</table:table-row>
        <table:table-row>{text("007")}<table:table-cell office:value-type="date"
        office:date-value="2027-01-03"/><table:table-cell office:value-type="float"
        office:value="0.25"/></table:table-row>
        </table:table></office:spreadsheet></office:body></office:document-content>"""
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", re.sub(r">\s+<", "><", content))
    table = read(tmp_path / "a.ods")
    assert (table.hidden, table.rows[0].cells) == (True, ("007", "2027-01-03", "0.25"))


@pytest.mark.parametrize("header", ["student,1a", "wer,was"])
@pytest.mark.parametrize("sign", ";\t|")
def test_a_cell_full_of_another_separator(tmp_path, header, sign):
    cell = f"x{sign}" * 2001 + "x"
    (tmp_path / "a.csv").write_text(f"{header}\na,{cell}\nb,2\n")
    assert [row.cells for row in read(tmp_path / "a.csv").rows] == [("a", cell), ("b", "2")]


def test_an_overlong_row_overflows_alone(tmp_path):
    (tmp_path / "a.csv").write_text(f"student,1a\na,{'x,' * 5000}\nb,2\n")
    table = read(tmp_path / "a.csv")
    assert [(row[0], table.overflows(row)) for row in table.rows] == [("a", True), ("b", False)]


@pytest.mark.parametrize(("encoding", "told"), [("cp1252", 1), ("utf-8", 0), ("utf-16", 0)])
def test_windows_text_is_shown_as_it_was_read(tmp_path, encoding, told):
    (tmp_path / "a.csv").write_text("student,1a\nSøren,1\n", encoding)
    table = read(tmp_path / "a.csv")
    assert ["'Søren'" in notice for notice in table.encoding_notices([0])] == [True] * told
    assert not table.encoding_notices([1])


def test_signs_in_utf_8_are_not_taken_for_windows_text(tmp_path):
    cells = ("a", "C→D, E→D; ⟨¬a, Σ_b⟩ ≈ α")
    (tmp_path / "a.csv").write_text('student,1a\n{},"{}"\n'.format(*cells), encoding="utf-8")
    assert read(tmp_path / "a.csv").rows[0].cells == cells


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"PK\x03\x04broken", "not a CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "not a CSV"),
        (b'student,1a\na,1\nb,"2\nc,3\n', "line 3: a quotation mark"),
        ("student\nŠťastný".encode("cp1250"), "line 2: the file is not UTF-8"),
        (b"student," * 3000, "columns"),
    ],
)
def test_bad_files(tmp_path, content, message):
    (tmp_path / "a.csv").write_bytes(content)
    with pytest.raises(QuizgenError, match=message):
        read(tmp_path / "a.csv")


def _huge(path):
    with path.open("wb") as file:
        file.truncate(101 * 2**20)


def _long(path):
    path.write_text("student,1a" + "\n" * 500_000 + "a,1\n")


def _expanding(path):
    archive = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1)
    with archive, archive.open("xl/sharedStrings.xml", "w") as member:
        for _ in range(501):
            member.write(bytes(2**20))


@pytest.mark.parametrize(
    ("write", "limit"), [(_huge, "100 MB"), (_long, "500,000 rows"), (_expanding, "500 MB once")]
)
def test_files_past_a_limit_are_refused_in_little_memory(tmp_path, write, limit):
    write(tmp_path / "a.csv")
    tracemalloc.start()
    try:
        with pytest.raises(QuizgenError, match=limit):
            read(tmp_path / "a.csv")
        assert tracemalloc.get_traced_memory()[1] < 50 * 2**20
    finally:
        tracemalloc.stop()
