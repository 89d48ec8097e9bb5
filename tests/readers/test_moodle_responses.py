import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.model.errors import QuizgenError
from quizgen.readers.moodle_responses import Box, boxes, read_download
from quizgen.readers.tables import TableFile

LABELS = ["part {}: ", "partie {} : ", "{}. rész: ", "部件{}: ", "パート {}：", "الجزء {}: "]


def cell(texts, label=LABELS[0]):
    return "; ".join(label.format(n) + text for n, text in enumerate(texts, 1)).strip()


@pytest.mark.parametrize("label", LABELS)
def test_boxes_are_found_in_any_language(label):
    texts = ["39/50", "", "0,91", "a; b", "3:1", *map(str, range(6)), ""]
    assert boxes(cell(texts, label), 12) == [Box(each) for each in texts]


@given(st.lists(st.lists(st.sampled_from(["1", "; ", *(f"; part {n}: " for n in range(6))]))))
def test_a_box_is_certain_only_if_it_holds_what_was_typed(pieces):
    texts = ["".join(each) for each in pieces[:4]] or [""]
    for box, text in zip(boxes(cell(texts), len(texts)), texts, strict=True):
        assert box.text == text.strip() or not box.certain


def test_a_typed_separator_puts_only_its_neighbours_in_doubt():
    found = boxes("part 1: 0.5; part 2: 1; part 3: 2; part 3: ; part 4: 0.978", 4)
    assert [box.certain for box in found] == [True, False, False, True]


@pytest.mark.parametrize("text", ["part 1: 0.22; part 2:", cell("1234"), "0.22"])
def test_a_response_with_boxes_missing_or_to_spare_is_all_in_doubt(text):
    assert [box.certain for box in boxes(text, 3)] == [False] * 3


@pytest.fixture
def real(shared):
    return shared / "samples/moodle"


def test_a_real_download_without_the_text_says_which_box_to_tick(real):
    with pytest.raises(QuizgenError, match="tick 'question text'"):
        read_download(TableFile.at(real / "moodle-responses-default.csv"))


def test_a_real_download_is_read(real, tmp_path):
    source = (real / "moodle-responses-with-everything.csv").read_text("utf-8-sig")
    header, *rows = csv.reader(io.StringIO(source))
    for row in rows:  # it was made before questions named their variants
        row[8::3] = [f"Variant CODE/{n}      {text}" for n, text in enumerate(row[8::3], 1)]
    with (tmp_path / "responses.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    ann, zoe, raj = read_download(TableFile.at(tmp_path / "responses.csv")).attempts
    assert (ann.finished, zoe.finished, raj.finished) == (True, True, False)
    assert (zoe.name, zoe.identity) == ("Zoë O'Brien", {"Email address": "zoe@example.invalid"})
    assert [each.label for each in zoe.responses] == [*"12345678"]
    assert boxes(zoe.responses[0].text, 6)[:3] == [Box("39/50"), Box("0,91"), Box("92%")]


def test_another_table_is_left_to_its_own_reader(real, tmp_path):
    (tmp_path / "sheet.csv").write_text("student,paper,1a,1b,Total/10\nann,CODE,3:1,x1: 2,4\n")
    assert read_download(TableFile.at(tmp_path / "sheet.csv")) is None
    assert read_download(TableFile.at(real / "moodle-participants.csv")) is None
