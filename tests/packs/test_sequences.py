"""Ordinary sequences of commands, none of which may lose work or give it to the wrong student."""

from fractions import Fraction as F

import pytest
from openpyxl import Workbook, load_workbook

import quizgen
from quizgen import QuizgenError
from quizgen.packs.explain import explanation
from quizgen.writers.report.terminal import Unsettled, summary
from tests.packs.course import BANK, LABELS, Course
from tests.packs.small_pack import everyone, graded, rows, save_review, totals

FIVE = ("ann", "bob", "cat", "dan", "eve")


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path)


def uncoded(row):
    return {heading: cell for heading, cell in row.items() if heading != "paper"}


def test_the_model_answers_are_a_trial(course):
    model = course.pack / "tutor" / "model-answers.csv"
    assert totals(quizgen.mark(course.pack, model)) == {"ann": 6, "bob": 6, "cat": 6}
    assert not list((course.pack / "marking").glob("*-grades.csv"))
    course.build(seed="2")  # a trial ties nothing down
    real = course.mark(course.row("ann", "1a"), {"student": "bob", "1b": "", "2a": ""})
    assert everyone(real) == {"ann": 2, "bob": 0}
    assert real.data()["absent"] == ["bob", "cat"]
    assert not (course.pack / "marking" / "feedback" / "cat.html").exists()
    assert totals(quizgen.mark(course.pack, model))["cat"] == 6
    assert graded(course.pack) == {"ann": 2}
    assert everyone(course.mark()) == {"ann": 2, "bob": 0}


@pytest.mark.parametrize(
    ("ruling", "grades"), [("accept", {"ann": 6, "bob": 6}), ("Reject", {"ann": 6})]
)
def test_a_friends_paper_is_held_until_the_tutor_rules(course, ruling, grades):
    lines = course.row("ann"), course.row("ann", student="bob")
    course.mark(*lines)
    later = course.mark()
    assert "the code of the paper set for ann" in later.unmarked[0]
    assert (later.absent, graded(course.pack)) == (("cat",), {"ann": 6})
    assert "Name of bob (bob)" in course.page("report.html")
    course.review(ruling, student="bob")
    (course.pack / "marking" / "review.csv").unlink()
    assert not course.mark(*lines).unmarked
    assert graded(course.pack) == grades
    assert course.review("", student="bob").unmarked


def test_a_second_markers_sheet_needs_no_second_ruling(course):
    course.mark(course.row("ann", "1a", student="bob"))
    course.review("accept", student="bob")
    assert totals(course.mark(course.row("ann", "2a", student="bob"), name="b.csv")) == {"bob": 4}


def test_two_markers_and_two_tabs_merge(course):
    course.mark(course.row("ann", "1a", "1b"), name="first.csv")
    assert totals(course.mark(course.row("ann", "2a", **{"1a": ""}))) == {"ann": 6}
    book = Workbook()
    for sheet, labels in ((book.active, ["1a"]), (book.create_sheet(), ["1b", "2a"])):
        for line in zip(*course.row("bob", *labels).items(), strict=True):
            sheet.append(line)
    book.save(course.folder / "tabs.xlsx")
    assert totals(quizgen.mark(course.pack, course.folder / "tabs.xlsx")) == {"bob": 6}
    changed = course.mark({"student": "ann", "2a": "0.999"})
    assert totals(changed) == {"ann": 4}
    assert "2a of ann" in changed.notices[0]
    told = explanation(course.pack, "ann")
    assert course.right("ann")["2a"] in told and "'0.999'" in told and "first.csv, line 2" in told


def test_half_of_a_students_work_held_keeps_them_out_of_the_gradebook(course):
    course.mark(course.row("ann", "1a", "1b"), course.row("bob", "1a"), name="first.csv")
    course.mark(course.row("ann", "2a", student="an"), course.row("bob", "2a"))
    assert graded(course.pack) == {"bob": 4}


def test_a_total_waits_for_a_missing_column(course):
    first = course.mark(course.row("ann", "1a", "1b"), name="first.csv")
    assert (totals(first), graded(course.pack)) == ({"ann": 4}, {})
    assert "no sheet has reached their 2a" in first.notices[0]
    assert "yet to be typed in" in course.page("report.html")
    assert rows(course.pack / "marking" / "marks.csv")[0]["to_review"] == "1"
    assert "4 out of 6 so far" in explanation(course.pack, "ann")
    course.mark(course.row("bob", "1a", "1b"), name="late.csv")
    course.mark(course.row("ann", "2a"), course.row("bob", "2a", **{"2a": ""}))
    assert graded(course.pack) == {"ann": 6}  # the typist may not have come to an empty row
    course.mark(*(course.row(who, "2a", **{"2a": "-"}) for who in ("ann", "bob")), name="b.csv")
    assert graded(course.pack) == {"ann": 6, "bob": 4}


@pytest.mark.parametrize("remedy", ["dash", "drop"])
def test_totals_wait_for_a_column_that_a_whole_class_has_left_empty(tmp_path, remedy):
    course = Course(tmp_path, students=[f"s{n}" for n in range(5)])
    lines = [course.row(who, **{"2a": ""}) for who in course.students]
    course.mark(*lines)
    assert graded(course.pack) == {}
    if remedy == "dash":
        course.mark(*(line | {"2a": "-"} for line in lines))
    else:
        quizgen.amend(course.pack, "2a", drop=True)
    assert graded(course.pack) == dict.fromkeys(course.students, 4)


def test_totals_wait_as_far_as_the_typist_has_not_gone(tmp_path):
    course = Course(tmp_path, students=[f"s{n}" for n in range(8)])
    *most, late = course.students
    begun = [course.row(who, **{"2a": ""}) for who in most]
    course.mark(*begun[:2])  # an early save
    course.mark(*begun)
    course.mark(course.row(late, **{"2a": ""}), name="late.csv")
    assert graded(course.pack) == {}
    course.mark(*map(course.row, most[:2]), *begun[2:])
    assert graded(course.pack) == {"s0": 6, "s1": 6, late: 4}


def test_a_zero_for_one_part_does_not_stand_for_the_others(course):
    course.mark(course.row("ann", "1a"))
    zero = course.sheet("zero.csv", [{"student": "ann", "2a": 0}])
    assert "reached their 1b yet" in course.mark(marks=zero).notices[0]
    assert graded(course.pack) == {}


def test_a_question_that_may_have_been_chosen_is_awaited_until_it_is_typed_in(tmp_path):
    asked = "".join(f"  - {{type: custom, text: Why {n}, answer: 0.{n}, marks: 2}}\n" for n in "37")
    course = Course(
        tmp_path, bank=f"title: T\nsections:\n- title: A\n  answer: 1\n  questions:\n{asked}"
    )
    course.mark({"student": "ann", "1a": "0.9"}, {"student": "bob", "1a": "0.9"}, name="a.csv")
    assert graded(course.pack) == {}
    course.mark({"student": "bob", "2a": "-"})
    quizgen.amend(course.pack, "2a", full_marks=True)
    assert graded(course.pack) == {"ann": 0, "bob": 0}  # a dash is no attempt


@pytest.mark.parametrize("with_others", [True, False])
def test_answers_moved_to_another_row_of_the_packs_sheet_count_once(course, with_others):
    others, empty = [course.row("cat")] * with_others, dict.fromkeys(course.right("ann"), "")
    course.mark(course.row("ann", **course.right("bob")), course.row("bob", **empty), *others)
    course.mark(course.row("ann", **empty), course.row("bob"), *others)
    assert graded(course.pack) == {"bob": 6} | ({"cat": 6} if with_others else {})
    course.mark(forget="bob")
    assert "ann" not in graded(course.pack)


def test_a_student_with_an_empty_row_is_not_said_to_be_marked(course):
    done = course.mark(course.row("ann"), {"student": "bob"})
    said = summary(done.students, done.everyone, Unsettled(0, (), done.absent), done.folder, False)
    assert said.startswith("Marked 1 student. 6 out of 6.\nThere is no work from bob, cat.")


@pytest.mark.parametrize(("heading", "waits"), [("email", True), ("Timestamp", False)])
def test_a_form_response_is_finished_but_a_row_with_an_address_may_not_be(tmp_path, heading, waits):
    course = Course(tmp_path, students=[f"s{n}" for n in range(5)])
    cell = {"email": "{}@example.org", "Timestamp": "2027/01/04 10:00:00"}[heading]
    course.mark(*(course.row(s, **{"2a": "", heading: cell.format(s)}) for s in course.students))
    assert graded(course.pack) == ({} if waits else dict.fromkeys(course.students, 4))


@pytest.mark.parametrize(
    ("headings", "waits"),
    [
        (("student", "Handed in", *LABELS), True),
        (("student", *LABELS, "Handed in"), True),
        (("Zeitstempel", "student", *LABELS), False),
        (("ID", "Start time", "student", *LABELS), False),
    ],
)
def test_a_time_of_handing_in_does_not_make_a_typists_sheet_a_form(tmp_path, headings, waits):
    course = Course(tmp_path, students=[f"s{n}" for n in range(5)])
    lines = [course.row(s, **{"2a": "", "ID": n}) for n, s in enumerate(course.students, 1)]
    course.mark(*({at: line.get(at, "04/01/2027 10:00") for at in headings} for line in lines))
    assert graded(course.pack) == ({} if waits else dict.fromkeys(course.students, 4))


def test_a_students_own_file_is_finished_while_the_typist_is_not(tmp_path):
    course = Course(tmp_path, students=[f"s{n}" for n in range(6)])
    (tmp_path / "own.json").write_bytes(course.answer_file("s5", **{"2a": ""}))
    quizgen.mark(course.pack, tmp_path / "own.json")
    begun = [course.row(who, **{"2a": ""}) for who in ("s0", "s1")]
    course.mark(*begun, *({"student": who} for who in ("s2", "s3", "s4")))
    assert graded(course.pack) == {"s5": 4}


def test_a_zero_for_absence_settles_nothing_once_the_script_has_marks(course):
    course.mark(marks=course.sheet("zero.csv", [{"student": "ann", "1a": 0}]))
    course.mark(marks=course.sheet("first.csv", [{"student": "ann", "1a": 2, "1b": 2}]))
    assert graded(course.pack) == {}


def test_a_mended_row_is_not_taken_for_a_newcomer_with_its_old_marks(course):
    def given(**marks):
        lines = [dict(zip(("student", *LABELS), (s, *m), strict=True)) for s, m in marks.items()]
        course.mark(marks=course.sheet("marks.csv", lines))

    given(ann="211", bob="121")
    save_review(course.pack, [{"id": "", "student": "ann", "part": "1b", "mark": 2, "comment": ""}])
    course.mark()
    given(ann="212", bob="121", cat="211")
    assert graded(course.pack) == {"ann": 6, "bob": 4, "cat": 4}


def test_rejected_work_that_comes_again_is_named(course):
    course.mark(line := course.row("bob", student="ann"))
    course.review("reject", part="held")
    assert "You rejected this work" in course.mark(line, name="again.csv").notices[0]


def test_a_part_with_no_row_is_blank_if_another_student_has_a_row_for_it(course):
    given = [("ann", at) for at in ("1a", "1b", "2a")] + [("bob", "1a")]
    course.mark(*({"student": s, "part": at, "answer": course.right(s)[at]} for s, at in given))
    assert graded(course.pack) == {"ann": 6, "bob": 2}


@pytest.mark.parametrize(("ruling", "total"), [("reject", 6), ("accept", 2)])
def test_a_lone_row_that_comes_again_under_another_id_is_held(course, ruling, total):
    course.mark(course.row("ann"), name="class.csv")
    late = course.row("bob", paper="")
    course.mark(late | {"student": "ann"})
    (held,) = course.mark(late).unmarked
    assert "came later in this file under bob, in place of ann" in held
    assert graded(course.pack) == {"bob": 6}
    course.review(ruling, part="held")
    assert graded(course.pack) == {"ann": total, "bob": 6}


def test_a_mended_title_keeps_the_numbers_or_stops(course):
    printed = [course.row("ann"), uncoded(course.row("bob"))]
    course.bank = BANK.replace("Week one", "Week 1")
    with pytest.raises(QuizgenError, match=r'`id: "bank/Week one"`.* --out'):
        course.build()
    course.bank += 'id: "bank/Week one"\n'
    course.build()
    assert course.codes["ann"] != printed[0]["paper"]
    course.mark(printed[0], printed[1], course.row("ann", "2a"))
    assert graded(course.pack) == {"ann": 6, "bob": 6}


def test_answers_to_an_earlier_build_under_the_new_codes_are_held(course):
    printed, old = course.right("ann"), course.codes["ann"]
    assert "numbers changed on 3" in " ".join(course.build(seed="2").notices)
    marking = course.mark(course.row("ann", **printed))
    assert f"fit paper {old}" in marking.unmarked[0]
    assert graded(course.pack) == {}
    assert everyone(course.review(old, student="ann")) == {"ann": 6}


def test_once_work_is_marked_a_build_may_only_add(course):
    course.mark(course.row("ann"))
    before = {path: path.read_bytes() for path in course.pack.rglob("*.*") if path.is_file()}
    with pytest.raises(QuizgenError, match="would change the numbers"):
        course.build(seed="2")
    with pytest.raises(QuizgenError, match="Name the list with --roster"):
        course.build(roster=None)
    course.students = ["bob"]
    with pytest.raises(QuizgenError, match="remove the papers of ann, cat"):
        course.build()
    assert all(path.read_bytes() == content for path, content in before.items())
    course.students = ["ann", "bob", "cat", "dan"]
    course.build()
    assert course.mark().absent == ("bob", "cat", "dan")


def test_once_work_is_marked_a_build_may_not_change_the_marks(course):
    course.mark(course.row("ann"))
    course.bank = course.bank.replace("marks: 2}", "marks: 5}")
    with pytest.raises(quizgen.QuizgenError, match="would change the marks"):
        course.build()


def test_a_gradebook_has_one_maximum(course):
    printed = [course.row("ann"), course.row("bob", "1a")]
    course.bank = course.bank.replace("marks: 2}", "marks: 8}")
    course.build()
    marking = course.mark(*printed, course.row("cat", "1b"))
    assert graded(course.pack) == {"ann": 6, "bob": 2, "cat": 4}
    assert "papers of cat are not out of 6" in marking.notices[0]


@pytest.mark.parametrize("other_columns", [{}, {"2a": ""}])
def test_totals_wait_for_the_second_marker(course, other_columns):
    first = [
        {"student": who, "1a": "2", "1b": "1"} | other_columns for who in ("ann", "bob", "cat")
    ]
    first[1]["1b"] = ""  # Bob did not attempt it
    assert totals(course.mark(marks=course.sheet("first.csv", first)))["ann"] == 3
    assert graded(course.pack) == {}
    assert "has reached 2a, so the totals of ann, bob, cat wait" in course.mark().notices[0]
    assert (
        len(quizgen.send(course.pack, "feedback", email=True, sender="t@example.org").withheld) == 3
    )
    second = [{"student": "ann", "2a": "2"}, {"student": "bob", "2a": "0"}, {"student": "cat"}]
    course.mark(marks=course.sheet("second.csv", second))
    assert graded(course.pack) == {"ann": 5, "bob": 2}
    course.review("1", student="cat", part="2a")
    assert graded(course.pack) == {"ann": 5, "bob": 2, "cat": 4}


@pytest.mark.parametrize(
    ("column", "waiting"),
    [
        ("2102100-----", "hijkl"),
        ("------210210", "abcdef"),
        ("21-21021----", ""),
        ("2-----2-----", ""),
    ],
)
def test_totals_wait_for_a_marker_who_has_stopped_halfway(tmp_path, column, waiting):
    marks = {who: mark.strip("-") for who, mark in zip("abcdefghijkl", column, strict=True)}
    course = Course(tmp_path, students=marks)

    def hand_in():
        lines = [{"student": who, "1a": "2", "1b": "1", "2a": mark} for who, mark in marks.items()]
        course.mark(marks=course.sheet("marks.csv", lines))
        return graded(course.pack)

    assert hand_in() == {who: 3 + int(n or 0) for who, n in marks.items() if who not in waiting}
    marks |= dict.fromkeys(waiting, "1")
    assert hand_in() == {who: 3 + int(n or 0) for who, n in marks.items()}


def test_a_row_of_maximum_marks_does_not_stand_for_the_second_marker(course):
    by_hand(course, max="222", ann="21")
    assert graded(course.pack) == {}


def test_a_part_left_out_on_purpose_is_dropped(course):
    course.mark(marks=course.sheet("first.csv", [{"student": "ann", "1a": "2", "1b": "1"}]))
    quizgen.amend(course.pack, "2a", drop=True)
    assert graded(course.pack) == {"ann": 3}


def test_one_zero_settles_an_absent_student(course):
    course.mark(marks=course.sheet("absent.csv", [{"student": "ann", "1a": "0"}]))
    assert graded(course.pack) == {"ann": 0}


def test_a_question_that_may_have_been_chosen_is_awaited_until_its_marker_has_begun(tmp_path):
    asked = "{type: custom, text: Find it., answer: 1/3, marks: 2}"
    bank = f"title: T\nsections:\n- {{title: A, answer: 1, questions: [{asked}, {asked}]}}"
    course = Course(tmp_path, bank=bank)
    first = [{"student": "ann", "2a": "1"}, {"student": "bob", "2a": "1"}]
    marking = course.mark(marks=course.sheet("first.csv", first))
    assert graded(course.pack) == {}
    assert "has reached 1a, so the totals of ann, bob wait" in marking.notices[0]
    course.mark(marks=course.sheet("second.csv", [{"student": "bob", "1a": "2"}]))
    assert graded(course.pack) == {"ann": 1, "bob": 2}


@pytest.mark.parametrize("of_marks", [False, True])
def test_a_row_under_a_mistyped_id_keeps_its_possible_author_waiting(course, of_marks):
    def hand_in(name, labels, **ids):
        lines = [
            {"student": ids.get(who, who)}
            | {at: "2" if of_marks else course.right(who)[at] for at in labels}
            for who in ("ann", "bob")
        ]
        if of_marks:
            return course.mark(marks=course.sheet(name, lines))
        return course.mark(*lines, name=name)

    hand_in("first.csv", ["1a", "1b"])
    marking = hand_in("second.csv", ["2a"], ann="nan")
    assert "It may be the rest of the work of ann." in marking.unmarked[0]
    assert graded(course.pack) == {"bob": 6}
    course.review("ann", student="nan")
    assert graded(course.pack) == {"ann": 6, "bob": 6}


def test_a_strangers_row_keeps_nobody_waiting_whose_work_is_in(course):
    course.mark(course.row("ann", **{"2a": ""}), course.row("bob"))
    course.mark(uncoded(course.row("cat", student="visitor")), course.row("cat"), name="late.csv")
    assert graded(course.pack) == {"ann": 4, "bob": 6, "cat": 6}


def test_a_sheet_in_a_zip_is_named_by_its_place_there(course):
    sheet = course.sheet("s.csv", [course.row("ann"), {"student": "nobody", "1a": "1"}])
    bundle = course.zip("all.zip", {"a/good.csv": sheet.read_bytes()})
    [held] = quizgen.mark(course.pack, bundle).unmarked
    assert held.startswith(f"{bundle}/a/good.csv, line 3: unknown student")


def test_an_edited_table_of_results_gives_only_its_edits(course):
    course.mark(
        course.row("ann", "1a"), course.row("bob", **{"2a": "0.1 or 0.2"}), {"student": "cat"}
    )
    table = rows(course.pack / "marking" / "marks.csv")
    table[0]["1b"] = "1"
    course.mark(marks=course.sheet("edited.csv", table))
    assert graded(course.pack) == {"ann": 3}
    course.mark(course.row("ann", "2a"), course.row("cat"))
    assert graded(course.pack) == {"ann": 5, "cat": 6}


def by_hand(course, name="marks.csv", **students):
    lines = [{"student": who} | dict(zip(LABELS, m, strict=False)) for who, m in students.items()]
    return course.mark(marks=course.sheet(name, lines))


def test_an_appeal_outlasts_the_same_sheet_of_marks(course):
    by_hand(course, ann="210")
    with (course.pack / "marking" / "review.csv").open("a") as review:
        review.write(",ann,2a,,,,2,Upheld\n")
    course.mark()
    by_hand(course, ann="210", bob="111")
    assert graded(course.pack) == {"ann": 5, "bob": 3}
    assert "2a of ann (a mark of 2, now a mark of 1)" in by_hand(course, ann="211").notices[0]
    assert graded(course.pack) == {"ann": 4, "bob": 3}


@pytest.mark.parametrize("name", ["marks.csv", "second.csv"])
def test_two_students_with_the_same_marks_are_two_students(course, name):
    by_hand(course, ann="222", bob="111")
    by_hand(course, name, ann="221", cat="111")
    assert graded(course.pack) == {"ann": 5, "bob": 3, "cat": 3}


def test_rows_that_were_swapped_leave_nothing_behind(course):
    by_hand(course, ann="1", bob="222", cat="000")
    by_hand(course, ann="222", bob="1", cat="000")
    assert graded(course.pack) == {"ann": 6, "bob": 1, "cat": 0}


def test_an_amendment_from_a_trial_is_named_when_real_work_comes(course):
    quizgen.mark(course.pack, course.pack / "tutor" / "model-answers.csv")
    quizgen.amend(course.pack, "2a", full_marks=True)
    assert "Everyone gets the marks for part 2a" in course.mark(course.row("ann")).notices[0]


def test_a_lost_record_is_noticed_before_the_marks_are_written_over(course):
    course.mark(course.row("ann"))
    (course.pack / "marking" / "stored" / "record.sqlite3").write_bytes(b"")
    with pytest.raises(quizgen.QuizgenError, match="missing or empty"):
        course.mark(course.row("bob"))
    assert graded(course.pack) == {"ann": 6}


def test_a_zero_for_absence_is_looked_at_again_when_the_work_comes(course):
    by_hand(course, ann="0", bob="02")
    course.mark(course.row("ann"), course.row("bob"))
    assert graded(course.pack) == {"bob": 4}
    course.review("2", student="ann")
    by_hand(course, ann="0", bob="02")
    assert graded(course.pack) == {"ann": 6, "bob": 4}


def test_a_decision_outlasts_a_spreadsheets_respelling(course):
    course.mark(course.row("ann", **{"2a": "0.990"}))
    with (course.pack / "marking" / "review.csv").open("a") as review:
        review.write(",ann,2a,,,,2,Upheld\n")
    assert not course.mark(course.row("ann", **{"2a": "0.99"})).notices
    assert graded(course.pack) == {"ann": 6}


def test_an_amendment_names_the_marks_that_it_cannot_reach(course):
    course.mark(course.row("bob"), marks=course.sheet("m.csv", [{"student": "ann", "2a": "0"}]))
    notices = quizgen.amend(course.pack, "2a", answer="r^3").notices
    assert "marks that you gave ann for 2a stand" in notices[0]


def test_withdrawn_work_does_not_come_back_in_silence(course):
    course.mark(course.row("ann"))
    course.mark(forget="ann")
    assert "You withdrew the work of ann" in course.mark(course.row("ann")).notices[0]


def test_a_resit_list_in_the_same_folder_is_named(course):
    course.students = ["bob"]
    notices = " ".join(course.build().notices)
    assert "removed: ann, cat" in notices and "For a resit" in notices


def test_typing_anothers_id_costs_the_other_nothing(course):
    marking = course.mark(course.row("ann"), course.row("bob", student="ann"))
    assert (len(marking.unmarked), graded(course.pack)) == (1, {"ann": 6})
    course.review("bob", part="held")
    assert graded(course.pack) == {"ann": 6, "bob": 6}


def test_one_student_on_two_versions_is_held(tmp_path):
    course = Course(tmp_path, roster=None, variants=2)
    marking = course.mark(
        course.row("v001", student="ann"), course.row("v002", "1a", student="ann")
    )
    assert (len(marking.unmarked), marking.everyone) == (2, ())
    assert everyone(course.review("accept", paper=course.codes["v002"])) == {"ann": 2}


def test_a_hidden_sheet_is_held_and_stays_named(course):
    book = Workbook()
    for sheet, student in ((book.active, "ann"), (book.create_sheet("Old"), "bob")):
        for line in zip(*course.row(student).items(), strict=True):
            sheet.append(line)
    book["Old"].sheet_state = "hidden"
    book.save(course.folder / "a.xlsx")
    quizgen.mark(course.pack, course.folder / "a.xlsx")
    assert "hidden sheet" in course.mark().unmarked[0]
    assert "hidden sheet" in course.page("report.html")
    assert everyone(course.review("accept", student="bob")) == {"ann": 6, "bob": 6}


@pytest.mark.parametrize("name", ["sheet.csv", "mended.csv"])
@pytest.mark.parametrize("form", [dict, uncoded])
def test_a_mistyped_id_goes_once_it_is_put_right(course, name, form):
    course.mark(form(course.row("ann")), form(course.row("bob", student="bbo")))
    marking = course.mark(form(course.row("bob")), name=name)
    assert (everyone(marking), marking.unmarked) == ({"ann": 6, "bob": 6}, ())


def test_a_mistyped_id_goes_with_no_class_list_too(tmp_path):
    course = Course(tmp_path, roster=None)
    ann, bob = (course.row("paper", student=each) for each in ("ann", "bob"))
    course.mark(ann, bob | {"student": "bbo"})
    assert everyone(course.mark(ann, bob)) == {"ann": 6, "bob": 6}
    # The same answers from somebody new are no correction.
    assert everyone(course.mark(ann | {"student": "cat"})).keys() == {"ann", "bob", "cat"}


def test_a_late_students_work_counts_once_they_have_a_paper(course, tmp_path):
    theirs = uncoded(Course(tmp_path / "other", ["dan"]).row("dan"))
    assert course.mark(uncoded(course.row("ann")), theirs).unmarked
    course.students.append("dan")
    course.build()
    assert everyone(course.mark()) == {"ann": 6, "dan": 6}


def test_another_packs_sheet_is_held_whole(tmp_path):
    course, other = Course(tmp_path / "a", FIVE), Course(tmp_path / "b", FIVE, seed="2")
    course.mark(course.row("ann"))
    marking = course.mark(*(uncoded(other.row(each)) for each in FIVE), name="other.csv")
    assert "no better than chance" in marking.unmarked[0]
    assert graded(course.pack) == {"ann": 6}
    assert not course.mark(forget=course.folder / "other.csv").unmarked


def test_a_sheet_of_marks_is_not_taken_for_answers(course):
    book = load_workbook(course.pack / "tutor" / "mark-sheet.xlsx")
    for number, marks in ((3, (2, 1, 0)), (4, (2, 0.5, 2))):
        for column, mark in enumerate(marks, 3):
            book.active.cell(number, column, mark)
    book.save(marks := course.folder / "marks.xlsx")
    assert "--marks" in quizgen.mark(course.pack, marks).unmarked[0]
    marking = quizgen.mark(course.pack, marks=marks)
    assert (marking.unmarked, marking.absent) == ((), ("cat",))
    assert graded(course.pack) == {"ann": 3, "bob": F(9, 2)}
    assert (
        "look like marks"
        in quizgen.mark(course.pack, course.pack / "marking/marks.csv").unmarked[0]
    )


def test_marks_by_hand_stand_beside_typed_answers(course):
    by_hand = course.sheet("marks.csv", [{"student": "ann", "1b": "1,5"}])
    course.mark(marks=by_hand)
    assert totals(course.mark(course.row("ann"))) == {"ann": 5.5}
    assert totals(course.mark(forget="marks.csv")) == {"ann": 6}
    with pytest.raises(QuizgenError, match="cell B2: '3' is not a mark for 1b of ann"):
        course.mark(marks=course.sheet("marks.csv", [{"student": "ann", "1b": "3"}]))


def test_forgetting(course):
    course.mark(course.row("ann"), course.row("bob"), name="first.csv")
    course.mark({"student": "ann", "1a": "0.999"})
    assert everyone(course.mark(forget=course.folder / "sheet.csv")) == {"ann": 6, "bob": 6}
    assert course.mark(forget="bob").absent == ("bob", "cat")
    assert course.mark(forget="cat").absent == ("bob",)
    assert course.right("bob")["1a"] not in course.page("marks.csv")
    assert "withdrawn" in explanation(course.pack, "bob")
    assert everyone(course.mark(course.row("bob", "2a"))) == {"ann": 6, "bob": 2}
    with pytest.raises(QuizgenError, match="no file and no student"):
        course.mark(forget="nobody")


def test_one_odd_cell_stops_nobody(course):
    marking = course.mark(course.row("ann"), course.row("bob", **{"2a": ";" * 2001}))
    assert totals(marking) == {"ann": 6, "bob": 4}


def test_a_row_for_a_part_that_is_not_there_replaces_nothing(course):
    given = course.right("ann") | {"2b": "0.999"}
    marking = course.mark(*({"student": "ann", "part": a, "answer": b} for a, b in given.items()))
    assert totals(marking) == {"ann": 6}
    assert "line 5: the paper has no such part" in marking.notices[0]


def test_a_sheet_with_a_row_for_each_answer(course):
    lines = [
        {"Matrikel": f"Name of {who}", "Aufgabe": f"Q{at[0]}({at[1]})", "Antwort": text}
        for who in ("ann", "bob")
        for at, text in course.right(who).items()
    ]
    assert totals(course.mark(*lines[:-1])) == {"ann": 6, "bob": 4}


@pytest.mark.parametrize(
    ("sheet", "given"),
    [
        ("microsoft-forms-de.xlsx", {"1": "0.15", "2": "0.68"}),
        ("google-forms-de.csv", {"1": "0.89"}),
    ],
)
def test_the_student_is_found_by_what_a_column_holds(tmp_path, shared, sheet, given):
    folder = shared / "samples" / "sheets"
    course = Course(tmp_path, roster=folder / "roster.csv")
    assert totals(quizgen.mark(course.pack, folder / sheet)).keys() == given.keys()
    assert all(f"gave '{text}'" in explanation(course.pack, who) for who, text in given.items())


def test_an_id_that_disagrees_with_the_collected_address_is_held(course):
    (course.folder / "mail.csv").write_text("id,email\nann,a@x.org\nbob,b@x.org\ncat,c@x.org\n")
    course.build(roster=course.folder / "mail.csv")
    lines = [uncoded(course.row("ann", Mail=address)) for address in ("a@x.org", "b@x.org")]
    marking = course.mark(*lines)
    assert totals(marking) == {"ann": 6}
    assert "bob handed this in" in marking.unmarked[0]


def test_versions_are_shared_evenly_and_a_newcomer_moves_nobody(tmp_path):
    course = Course(tmp_path, FIVE, variants=2)
    before = {each: course.right(each) for each in FIVE}
    assert before["ann"] == before["cat"] == before["eve"] != before["bob"] == before["dan"]
    course.mark(course.row("ann"), course.row("bob", paper="v002"))
    course.students.insert(0, "abe")
    course.build(variants=2)
    assert {each: course.right(each) for each in course.students} == before | {"abe": before["bob"]}
    assert graded(course.pack) == {"ann": 6, "bob": 6}


def test_the_best_of_a_choice_count(tmp_path):
    questions = "".join(
        f"      - {{type: custom, text: Say {n}., answer: {n}}}\n" for n in (0.2, 0.3, 0.4)
    )
    bank = f"title: T\nsections:\n  - title: A\n    answer: 2\n    questions:\n{questions}"
    course = Course(tmp_path, bank=bank)
    [ann] = course.mark({"student": "ann", "1a": "0.9", "2a": "0.3", "3a": "0.4"}).students
    assert (ann.total, ann.out_of) == (4, 4)
    assert rows(course.pack / "marking" / "marks.csv")[0]["Q1"] == ""
    with pytest.raises(QuizgenError, match="different totals"):
        quizgen.amend(course.pack, "1a", drop=True)


def test_feedback_teaches_where_marks_were_lost(course):
    p, q, _ = course.numbers("ann")
    course.mark(course.row("ann", *LABELS[1:], **{"1a": f"{float(p * q / 2)}"}))
    page = course.page("feedback/ann.html")
    assert "The chances are" in page and "They multiply." in page and "Nothing is halved" in page
    assert "bob" not in page
    (course.pack / "marking" / "review.csv").write_text("id,student,part,mark\n,ann,1a,1\n")
    course.mark(working=False)
    course.mark(course.row("bob"))
    page = course.page("feedback/ann.html")
    assert "Marked by your tutor" in page and "Nothing is halved" in page
    assert "They multiply." not in page and f"{float(p * q):.6g}" not in page
