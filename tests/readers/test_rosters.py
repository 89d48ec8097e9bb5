import pytest
from openpyxl import Workbook

from quizgen.model.errors import QuizgenError
from quizgen.readers.rosters import read_roster

MOODLE = """\
"First name",Surname,"ID number","Email address",Groups,"Quiz: Week 1 (Real)"
Thảo,Nguyễn,0042,thao@example.org,A,7.00
Ann,Lee,,ann@example.org,B,-
"""
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Sheet 1 (501)
,,,,,Manual Posting
    Points Possible,,,,,10.00
"Lee, Ann",17,s100,alee,Lab A,9
"Roy, Bo",18,,broy,Lab B,
"Student, Test",19,,0a1b2c,Lab A,
"""


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "class.csv").write_bytes(text.encode(encoding))
        return read_roster(tmp_path / "class.csv")

    return read


def students(roster):
    return [(each.student.id, each.student.name) for each in roster.enrolments]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("id,name\n---,---\n007,José Díaz\n", "utf-8"),
        ("Class list\r\n\r\nFull name;Student ID\r\n José  Díaz ;007\r\n;\r\n", "cp1252"),
        ("ID\tFirst name\tLast name\n007\tJosé\tDíaz\nID\tFirst name\tLast name\n", "utf-16"),
        ("student,name\n007,José Díaz", "utf-8-sig"),
    ],
)
def test_lists_as_people_save_them(read, text, encoding):
    assert students(read(text, encoding)) == [("007", "José Díaz")]


def test_a_plain_id_is_the_gradebooks_id_number(read):
    assert read("id,grade\n007,A").enrolments[0].identity == {"ID number": "007"}


def test_a_workbook(tmp_path):
    book = Workbook()
    for row in (["id", "name"], [20270001, "Ann"], ["0042", None]):
        book.active.append(row)
    book.save(tmp_path / "class.xlsx")
    assert students(read_roster(tmp_path / "class.xlsx")) == [("20270001", "Ann"), ("0042", "")]


def test_a_moodle_export(read):
    roster = read(MOODLE)
    assert students(roster) == [("0042", "Thảo Nguyễn"), ("ann@example.org", "Ann Lee")]
    assert roster.enrolments[0].identity == {
        "First name": "Thảo",
        "Last name": "Nguyễn",
        "ID number": "0042",
        "Email address": "thao@example.org",
    }
    assert "'ID number' or, where that is empty, 'Email address'" in roster.notes[0]


def test_a_canvas_gradebook(read):
    roster = read(CANVAS)
    assert students(roster) == [("s100", "Lee, Ann"), ("broy", "Roy, Bo")]
    assert [*roster.enrolments[0].identity.values()] == ["Lee, Ann", "17", "s100", "alee", "Lab A"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("id,name\na,A\nb,B\n\na,C", "cell A5: the id 'a' is in both row 2 and row 5"),
        ("id,name\n,A", "cell A2: this row has no id"),
        ("s1,Ann\ns2,Bo", "no column holds the students' ids"),
        ("id,name", "but has 0"),
        ("id,name,Student ID\n1,A,2", "cell C1: 'id' and 'Student ID'"),
        ("id,name\n2.02701E+11,A", "rounded this id"),
        (f"id,name\n1,{'x' * 300}", "passes 200 characters"),
    ],
)
def test_faults_name_their_place(read, text, words):
    with pytest.raises(QuizgenError, match=words):
        read(text)
