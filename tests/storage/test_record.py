import pytest

from quizgen.marking.entries import Participants
from quizgen.storage.record import Record


@pytest.mark.parametrize(
    "students",
    [{"63": "ann", "64": "bob"}, {"64": "abcd"}, {"/": "1"}, {"": "Sent", "64": "x"}, {}],
)
def test_a_mapping_comes_back_whatever_its_keys(tmp_path, students):
    Record(tmp_path).append([Participants(students)], "worksheet.csv")
    [entry] = Record(tmp_path).entries
    assert entry.fact.students == students
