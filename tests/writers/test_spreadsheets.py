import csv
import io
from fractions import Fraction

import pytest
from openpyxl import load_workbook

from quizgen.writers.spreadsheets import csv_bytes, xlsx_bytes

ROWS = [list("abcdefg"), ["=1+1", "@x", "-2+a", "-3.5", "é\0", "", Fraction(2, 3)]]


def test_csv_holds_no_formula():
    rows = list(csv.reader(io.StringIO(csv_bytes(ROWS).decode("utf-8-sig"))))
    assert rows[1] == ["'=1+1", "'@x", "'-2+a", "-3.5", "é\ufffd", "", "0.6667"]


def test_xlsx_keeps_text_as_text_and_marks_as_numbers():
    content = xlsx_bytes({"Marks": ROWS})
    *texts, blank, mark = load_workbook(io.BytesIO(content))["Marks"][2]
    assert {(cell.data_type, cell.number_format) for cell in texts} == {("s", "@")}
    assert (texts[0].value, blank.value, blank.number_format) == ("=1+1", None, "@")
    assert mark.value == 0.6667
    assert content == xlsx_bytes({"Marks": ROWS})
    assert load_workbook(io.BytesIO(content)).properties.created.year == 1980


@pytest.mark.parametrize("text", ["<r><t>a</t></r>", "<r></b></r>", "{=A1}", "mailto:a", "007"])
def test_xlsx_takes_no_text_for_markup(text):
    sheet = load_workbook(io.BytesIO(xlsx_bytes({"Marks": [["name"], [text]]}))).active
    assert (sheet["A2"].value, sheet["A2"].data_type) == (text, "s")
