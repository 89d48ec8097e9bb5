"""A tutor changes their mind, or goes back to an old file, and no other mark is disturbed."""

import pytest

import quizgen
from quizgen import QuizgenError
from tests.packs.course import LABELS, Course
from tests.packs.small_pack import graded, rows, save_review

DRY = "{type: custom, text: Find the chance that it stays dry., answer: 1/3, marks: 2}"
HEADS = "{type: custom, text: Find the chance of heads., answer: 1/5, marks: 2}"
CHOICE = """
title: T
questions:
  - type: custom
    text: Which method throws samples away?
    options: [Rejection samplng, Gibbs sampling]
    shuffle: false
    answer: Gibbs sampling
"""


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def by_hand(course, name="marks.csv", **marks):
    lines = [{"student": who} | dict(zip(LABELS, own, strict=False)) for who, own in marks.items()]
    return course.mark(marks=course.sheet(name, lines))


def overrule(course, student, part, mark):
    listed = rows(course.pack / "marking" / "review.csv")
    added = dict.fromkeys(listed[0] if listed else ["id"], "")
    save_review(course.pack, [*listed, added | {"student": student, "part": part, "mark": mark}])
    course.mark()


def test_an_amendment_to_one_question_of_a_pool_leaves_its_namesake_alone(tmp_path):
    bank = f"title: T\nquestions: [{{pick: 1, from: [{DRY}, {HEADS}]}}]"
    course = Course(tmp_path, students="klmnop", bank=bank)
    pages = {
        who: (course.pack / "handout" / f"{who}.html").read_text("utf-8") for who in course.students
    }
    typed = {who: "2/3" if "stays dry" in page else "1/5" for who, page in pages.items()}
    assert len({*typed.values()}) == 2
    course.mark(*({"student": who, "paper": course.codes[who], "1a": typed[who]} for who in typed))
    with pytest.raises(QuizgenError, match="different questions"):
        quizgen.amend(course.pack, "1a", answer="1 - key")
    quizgen.amend(course.pack, "1a", answer="1 - key", like=max(typed, key=typed.get))
    assert graded(course.pack) == dict.fromkeys(pages, 2)


def test_an_old_copy_of_the_marks_cannot_undo_later_decisions(course):
    course.mark(course.row("ann", **{"2a": "0.999"}), course.row("bob"))
    copy = rows(course.pack / "marking" / "marks.csv")
    copy[1]["1a"] = "1"
    overrule(course, "ann", "2a", "1.5")
    with pytest.raises(QuizgenError, match="totals of ann in this copy are not their present"):
        course.mark(marks=course.sheet("mine.csv", copy))
    assert graded(course.pack) == {"ann": 5.5, "bob": 6}

    copy = rows(course.pack / "marking" / "marks.csv")
    copy[1]["1a"] = "1"
    for _ in range(2):
        course.mark(marks=course.sheet("mine.csv", copy))
        assert graded(course.pack) == {"ann": 5.5, "bob": 5}


def test_to_withdraw_an_overruling_brings_back_the_mark_beneath(course):
    by_hand(course, ann="221")
    overrule(course, "ann", "2a", "2")
    assert graded(course.pack) == {"ann": 6}
    course.review("", student="ann", part="2a")
    assert graded(course.pack) == {"ann": 5}


def test_a_mark_stands_when_another_question_is_amended(course):
    course.mark(course.row("ann", **{"1b": "0.111"}))
    quizgen.amend(course.pack, "1b", accept="0.111")
    overrule(course, "ann", "1b", "0.5")
    quizgen.amend(course.pack, "2a", full_marks=True)
    assert graded(course.pack) == {"ann": 4.5}


def test_a_build_cannot_change_the_answer_beneath_an_amendment(tmp_path):
    course = Course(tmp_path, bank=f"title: T\nquestions: [{DRY}]")
    quizgen.amend(course.pack, "1a", answer="1 - key")
    course.bank = course.bank.replace("1/3", "2/3")
    with pytest.raises(QuizgenError, match=r"you have amended 1a.*--undo"):
        course.build()
    quizgen.amend(course.pack, "1a", undo=True)
    course.build()
    course.mark({"student": "ann", "paper": course.codes["ann"], "1a": "2/3"})
    assert graded(course.pack) == {"ann": 2}


def test_a_build_cannot_change_the_words_that_an_amendment_names(tmp_path):
    course = Course(tmp_path, bank=CHOICE)
    course.mark({"student": "ann", "1a": "A"})
    quizgen.amend(course.pack, "1a", answer="Rejection samplng")
    course.bank = CHOICE.replace("samplng", "sampling")
    with pytest.raises(QuizgenError, match="the words that it names"):
        course.build()
    course.bank = CHOICE.replace("throws", "casts")
    assert "The numbers are the same" in " ".join(course.build().notices)


def test_a_later_paper_that_cannot_take_an_amendment_goes_to_the_tutor(tmp_path):
    course, late = Course(tmp_path, students=["ann"]), ["bob", "cat"]
    course.mark(course.row("ann"))
    quizgen.amend(course.pack, "2a", answer=f"0.5 + 1000 * (r - {float(course.numbers('ann')[2])})")
    course.students += late
    course.build()
    marking = course.mark(*map(course.row, late), name="late.csv")
    assert [each.waiting for each in marking.students] == [1, 1]


def test_marks_typed_in_the_wrong_row_move_when_the_sheet_is_put_right(tmp_path):
    course = Course(tmp_path, students=("ann", "bob", "cat", "dan"))
    by_hand(course, ann="222", bob="111", cat="121")
    by_hand(course, ann="222", bob="111", dan="121")
    assert graded(course.pack) == {"ann": 6, "bob": 3, "dan": 4}


def test_an_absent_student_gains_nothing_from_marks_for_everyone(course):
    by_hand(course, ann="00", bob="210")
    by_hand(course, "absent.csv", cat="000")
    quizgen.amend(course.pack, "2a", full_marks=True)
    assert graded(course.pack) == {"ann": 2, "bob": 5, "cat": 0}


def test_a_comment_does_not_bring_back_a_mark_that_an_amendment_raised(course):
    course.mark(course.row("ann", **{"2a": "0.999"}))
    overrule(course, "ann", "2a", "1")
    quizgen.amend(course.pack, "2a", accept="0.999")
    (row,) = rows(course.pack / "marking" / "review.csv")
    save_review(course.pack, [row | {"comment": "We now accept this."}])
    assert course.mark().everyone[0].parts[2].comment == "We now accept this."
    assert graded(course.pack) == {"ann": 6}


def test_a_mark_by_hand_does_not_pass_to_another_answer(course):
    course.mark(course.row("ann", **{"2a": "0.999"}))
    sheet = course.sheet("marks.csv", [{"student": "ann", "2a": "1"}])
    course.mark(marks=sheet)
    course.mark(course.row("ann", **{"2a": "0.888"}))
    assert course.mark(marks=sheet).everyone[0].waiting == 1
    course.review("0.5", part="2a")
    assert graded(course.pack) == {"ann": 4.5}


def test_a_student_who_seems_to_have_chosen_too_few_questions_waits_for_every_marker(tmp_path):
    bank = f"title: T\nsections: [{{title: A, answer: 2, questions: [{DRY}, {HEADS}, {DRY}]}}]"
    course = Course(tmp_path, bank=bank)
    first = [{"student": "ann", "1a": "2", "2a": "1"}, {"student": "bob", "1a": "2"}]
    course.mark(marks=course.sheet("first.csv", [*first, {"student": "cat", "1a": "1"}]))
    course.mark(marks=course.sheet("second.csv", [{"student": "cat", "3a": "2"}]))
    assert graded(course.pack) == {"ann": 3, "cat": 3}


def test_a_file_is_forgotten_although_it_was_also_marked_before_a_move(tmp_path):
    course = Course(tmp_path / "old")
    course.mark(course.row("ann", "1a"))
    course.mark(course.row("ann"))
    course.mark(course.row("bob"), name="other.csv")
    new = course.folder.rename(tmp_path / "new")
    quizgen.mark(new / "out", new / "sheet.csv")
    quizgen.mark(new / "out", forget=new / "sheet.csv")
    assert graded(new / "out") == {"bob": 6}


def test_an_old_file_marked_again_does_not_undo_a_later_one(course):
    by_hand(course, ann="211")
    by_hand(course, "appeal.csv", ann="221")
    marking = by_hand(course, ann="211", bob="222")
    assert graded(course.pack) == {"ann": 5, "bob": 6}
    assert "A later file changed 1b of ann" in " ".join(marking.notices)
    by_hand(course, ann="201", bob="222")
    assert graded(course.pack)["ann"] == 3


def test_a_student_who_left_before_any_work_came_is_not_absent(course):
    quizgen.amend(course.pack, "2a", drop=True)
    course.mark(forget="cat")
    assert course.mark(course.row("ann")).absent == ("bob",)


def test_typed_work_shows_which_question_was_chosen(tmp_path):
    sections = f"{{title: A, questions: [{DRY}]}}, "
    sections += f"{{title: B, answer: 1, questions: [{DRY}, {HEADS}]}}"
    course = Course(tmp_path, bank=f"title: T\nsections: [{sections}]")
    course.mark({"student": "ann", "2a": "1/3", "3a": ""})
    course.mark(marks=course.sheet("marks.csv", [{"student": "ann", "1a": "1"}]))
    assert graded(course.pack) == {"ann": 3}


def test_an_old_answer_sheet_marked_again_does_not_undo_a_correction(course):
    slip = course.row("ann", **{"2a": "0.9990"})
    course.mark(slip, name="class.csv")
    course.mark(course.row("ann", "2a"), name="mended.csv")
    for lines in ([slip], [course.row("bob"), slip], [slip | {"2a": "0.999"}]):
        marking = course.mark(*lines, name="class.csv")
        assert graded(course.pack)["ann"] == 6
        assert "A later file changed 2a of ann" in " ".join(marking.notices)
    course.mark(slip | {"2a": "0.998"}, name="class.csv")
    assert graded(course.pack) == {"ann": 4, "bob": 6}


def test_to_forget_a_correction_brings_back_the_sheet_beneath(course):
    slip = course.row("ann", **{"2a": "0.999"})
    course.mark(slip, name="class.csv")
    course.mark(course.row("ann", "2a"), name="mended.csv")
    course.mark(slip, name="class.csv")
    course.mark(forget="mended.csv")
    assert graded(course.pack) == {"ann": 4}
