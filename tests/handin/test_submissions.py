"""Students' own files, loose and in the zips that Moodle and Canvas make of them."""

import os
import random

import pytest

import quizgen
from quizgen import QuizgenError
from quizgen.readers import bundles
from tests.packs.course import LABELS, Course
from tests.packs.small_pack import everyone, graded
from tests.packs.test_send import worksheet


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def moodle(who, number, name):
    return f"Name of {who}_{number}_assignsubmission_file/{name}"


def test_files_folders_and_sheets_mix(course):
    (inbox := course.folder / "inbox" / "week 1").mkdir(parents=True)
    (inbox / "no ending").write_bytes(course.answer_file("ann"))
    (inbox / ".DS_Store").write_bytes(b"\0")
    (inbox / "notes.docx").write_bytes(b"\0")
    (loose := course.folder / "cat.json").write_bytes(course.answer_file("bob"))
    sheet = course.sheet("a.csv", [course.row("cat", "1a", **{"1b": "", "2a": ""})])
    marking = quizgen.mark(course.pack, inbox.parent, loose, sheet)
    assert (graded(course.pack), marking.unmarked) == ({"ann": 6, "bob": 6, "cat": 2}, ())
    assert "notes.docx" in marking.notices[0]
    assert everyone(course.mark(forget=inbox.parent)).keys() == {"bob", "cat"}


def test_a_moodle_zip(course):
    files = {
        moodle("ann", 1, "Name of bob_2_assignsubmission_file.json"): course.answer_file("ann"),
        moodle("ann", 1, "working.docx"): b"\0",
        moodle("bob", 2, "mine.json"): course.answer_file("ann"),
        "Name of cat_3_assignsubmission_file_paper.pdf": b"%PDF-1.7 cut short",
    }
    for name in ("download.zip", "download (1).zip"):
        marking = quizgen.mark(course.pack, course.zip(name, files))
        assert "bob handed this in, but it is the paper of ann" in marking.unmarked[0]
        assert "the file of cat cannot be marked" in marking.unmarked[1]
        assert (len(marking.unmarked), marking.absent, graded(course.pack)) == (2, (), {"ann": 6})
    inner = course.zip("inner.zip", {"a.json": course.answer_file("cat")}).read_bytes()
    again = quizgen.mark(course.pack, course.zip("b.zip", {moodle("cat", 3, "work.zip"): inner}))
    assert (len(again.unmarked), graded(course.pack)) == (1, {"ann": 6, "cat": 6})


def test_an_uploader_whom_the_class_list_does_not_name(course):
    files = {
        "Zed Quux_1_assignsubmission_file/a.json": course.answer_file("ann"),
        "Participant_41_assignsubmission_file/a.json": course.answer_file("bob"),
    }
    marking = quizgen.mark(course.pack, course.zip("a.zip", files))
    assert "Moodle says that Zed Quux (1)" in marking.unmarked[0]
    assert graded(course.pack) == {"bob": 6}
    # The worksheet says that participant 41 is Cat.
    quizgen.send(course.pack, "papers", moodle=worksheet(course))
    marking = quizgen.mark(course.pack, course.folder / "a.zip", forget=course.folder / "a.zip")
    assert "cat handed this in" in marking.unmarked[1]


def test_canvas_second_uploads_and_late_work(course):
    files = {
        "annnameof_7_71_answers-1.json": course.answer_file("ann"),
        "annnameof_7_70_answers.json": course.answer_file("ann", **{"2a": "0.999"}),
        "bobnameof_LATE_8_80_a.json": course.answer_file("bob"),
        "catnameof_9_90_a.json": course.answer_file("cat"),
        "catnameof_9_91_a.pdf": b"%PDF-1.7 cut short",
    }
    marking = quizgen.mark(course.pack, course.zip("submissions.zip", files))
    assert graded(course.pack) == {"ann": 6, "bob": 6}
    notices = " ".join(marking.notices)
    assert "more than one file from ann" in notices and "lose no marks for it: bob" in notices
    assert "Handed in late" in course.page("report.html")


def test_two_files_in_no_known_order_are_held(course):
    (inbox := course.folder / "inbox").mkdir()
    (inbox / "a.json").write_bytes(course.answer_file("ann"))
    (inbox / "b.json").write_bytes(course.answer_file("ann", **{"2a": "0.999"}))
    assert len(quizgen.mark(course.pack, inbox).unmarked) == 2
    os.utime(inbox / "b.json", (1e9, 1e9))
    assert everyone(quizgen.mark(course.pack, inbox)) == {"ann": 6}


def test_a_students_own_sheet_speaks_for_them_alone(course):
    sheet = course.sheet("a.csv", [course.row("ann"), course.row("bob")]).read_bytes()
    marking = quizgen.mark(course.pack, course.zip("a.zip", {moodle("ann", 1, "a.csv"): sheet}))
    assert everyone(marking) == {"ann": 6}
    assert "a.zip/Name of ann" in marking.unmarked[0]


def test_with_no_class_list_the_lms_says_who(tmp_path):
    course = Course(tmp_path, roster=None)
    files = {moodle("ann", number, "a.json"): course.answer_file("paper") for number in (1, 2)}
    marking = quizgen.mark(course.pack, course.zip("a.zip", files))
    assert everyone(marking) == {"Name of ann (1)": 6, "Name of ann (2)": 6}


def test_a_zip_is_read_within_limits_and_written_nowhere(course, monkeypatch):
    files = {
        "../../escaped.json": course.answer_file("ann"),
        moodle("bob", 2, "bomb.pdf"): bytes(2**23),
    }
    marking = quizgen.mark(course.pack, course.zip("a.zip", files))
    assert everyone(marking) == {"ann": 6} and "too large" in marking.unmarked[0]
    assert not list(course.folder.parent.parent.glob("**/escaped.json"))
    monkeypatch.setattr(bundles, "MOST_FILES", 1)
    with pytest.raises(QuizgenError, match="more than 1 files"):
        quizgen.mark(course.pack, course.folder / "a.zip")


def test_a_damaged_zip_never_gives_a_traceback_or_a_zero(course):
    files = {
        moodle(who, n, "a.json"): course.answer_file(who) for n, who in enumerate(course.students)
    }
    whole, chance = course.zip("a.zip", files).read_bytes(), random.Random(1)
    for _ in range(int(os.environ.get("QUIZGEN_FUZZ", 15))):
        content = bytearray(whole)
        content[chance.randrange(len(content))] ^= 1 << chance.randrange(8)
        (course.folder / "a.zip").write_bytes(content)
        try:
            quizgen.mark(course.pack, course.folder / "a.zip")
        except QuizgenError:
            continue
        assert set(graded(course.pack).values()) <= {6}


def test_downloading_the_zip_again_undoes_nothing_that_was_put_right(course):
    files = {
        moodle("ann", 1, "a.json"): course.answer_file("ann", **{"2a": "0.999"}),
        moodle("bob", 2, "a.pdf"): b"%PDF-1.7 cut short",
    }
    quizgen.mark(course.pack, course.zip("a.zip", files))
    course.mark(course.row("ann", "2a"), course.row("bob"))
    files[moodle("cat", 3, "a.json")] = course.answer_file("cat")
    marking = quizgen.mark(course.pack, course.zip("a (1).zip", files))
    assert (graded(course.pack), marking.unmarked) == ({"ann": 6, "bob": 6, "cat": 6}, ())
    # What the students really upload later does count.
    files[moodle("ann", 1, "a.json")] = course.answer_file("ann", **{"2a": "0.998"})
    files[moodle("bob", 2, "a.pdf")] = b"%PDF-1.7 cut short again"
    quizgen.mark(course.pack, course.zip("a (2).zip", files))
    assert graded(course.pack) == {"ann": 4, "cat": 6}


def test_rejecting_one_unreadable_file_does_not_reject_the_next(course):
    quizgen.mark(course.pack, course.zip("a.zip", {moodle("bob", 2, "a.pdf"): b"%PDF-1.7 one"}))
    assert not course.review("reject", student="bob").unmarked
    again = course.zip("a.zip", {moodle("bob", 2, "a.pdf"): b"%PDF-1.7 two"})
    assert len(quizgen.mark(course.pack, again).unmarked) == 1


@pytest.mark.parametrize("step", [1, -1])
def test_a_bad_file_beside_a_good_one_fares_the_same_in_any_order(course, step):
    files = {
        moodle("ann", 1, "a.json"): course.answer_file("ann", **dict.fromkeys(LABELS, "")),
        moodle("ann", 1, "b.json"): course.answer_file("ann"),
        moodle("bob", 2, "a.pdf"): b"%PDF-1.7 cut short",
        moodle("bob", 2, "b.json"): course.answer_file("bob"),
    }
    for _ in range(2):
        marking = quizgen.mark(course.pack, course.zip("a.zip", dict([*files.items()][::step])))
        assert (graded(course.pack), len(marking.unmarked)) == ({"ann": 6}, 1)


def test_canvas_work_with_no_class_list_is_found_by_its_id_and_reaches_the_gradebook(tmp_path):
    course = Course(tmp_path, roster=None, variants=2)
    files = {
        "leeann_7_70_a.json": course.answer_file("v002", student_id="0101", student_name="Ann Lee"),
        # These are only named like Canvas's files.
        "sheet_3_102_bob.json": course.answer_file("v001", student_id="0102"),
        "sheet_3_103_cat.json": course.answer_file("v001", student_id="0103"),
    }
    assert len(quizgen.mark(course.pack, course.zip("a.zip", files)).unmarked) == 2
    marking = course.mark(marks=course.sheet("marks.csv", [{"student": "0101", "1a": "1"}]))
    assert everyone(marking) == {"leeann (7)": 5}
    assert course.page("canvas-grades.csv").splitlines()[2:] == ["Ann Lee,7,,,,5"]


def test_nameless_files_of_one_name_are_not_taken_for_one_student(tmp_path):
    course = Course(tmp_path, roster=None)
    typed = {"a": {}, "b": {"2a": "0.999"}, "c": {"student_name": "Cat"}}
    for folder, changes in typed.items():
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "answers.json").write_bytes(course.answer_file("paper", **changes))
    marking = quizgen.mark(course.pack, [tmp_path / each for each in typed])
    assert (everyone(marking), len(marking.unmarked)) == ({"answers": 6, "Cat": 6}, 1)
    assert everyone(course.review("Bob", part="held")) == {"answers": 6, "Bob": 4, "Cat": 6}


def test_an_upload_that_brings_back_an_earlier_answer_is_new_work(course):
    for name, changes in [("a", {"1b": ""}), ("b", {"1a": "0.999", "1b": ""}), ("a", {})]:
        files = {moodle("ann", 1, f"{name}.json"): course.answer_file("ann", **changes)}
        quizgen.mark(course.pack, course.zip("submissions.zip", files))
    assert graded(course.pack) == {"ann": 6}


def test_the_later_canvas_upload_counts_whichever_zip_comes_first(course):
    new = course.zip("new.zip", {"annnameof_1_20_a.json": course.answer_file("ann", **{"2a": ""})})
    old = course.zip("old.zip", {"annnameof_1_10_a.json": course.answer_file("ann", **{"1a": "1"})})
    quizgen.mark(course.pack, new, old)
    assert graded(course.pack) == {"ann": 6}


def test_a_student_may_go_back_to_their_first_file(course):
    for name, changes in [("a", {}), ("b", {"1a": "0.999"}), ("a", {})]:
        files = {moodle("ann", 1, f"{name}.json"): course.answer_file("ann", **changes)}
        quizgen.mark(course.pack, course.zip("submissions.zip", files))
    assert graded(course.pack) == {"ann": 6}


def test_to_forget_a_later_download_leaves_the_earlier_one(course):
    files = {moodle("ann", 1, "a.json"): course.answer_file("ann")}
    quizgen.mark(course.pack, course.zip("first.zip", files))
    quizgen.mark(course.pack, second := course.zip("second.zip", files))
    course.mark(forget=second)
    assert graded(course.pack) == {"ann": 6}
