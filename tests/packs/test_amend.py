import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

import quizgen
from quizgen import QuizgenError
from quizgen.cli import app
from tests.packs.course import BANK, Course, typed
from tests.packs.small_pack import everyone, graded
from tests.packs.test_send import worksheet


def changed(amending):
    return {each.student: each.after.total for each in amending.changes}


def halved(course, student):
    p, q, _ = course.numbers(student)
    return course.row(student, **{"1a": typed(p * q / 2), "1b": typed(1 - p * q / 2)})


def test_a_wrong_formula_is_replaced_on_each_students_numbers(tmp_path):
    course = Course(tmp_path, bank=BANK.replace("answer: p * q\n", "answer: p * p\n"))
    p, q, _ = course.numbers("cat")
    course.mark(
        course.row("ann"), course.row("bob", "1b"), course.row("cat", **{"1a": typed(p * p)})
    )
    assert graded(course.pack) == {"ann": 4, "bob": 0, "cat": 4}
    assert changed(quizgen.amend(course.pack, "Q1(a)", answer="p*q")) == {
        "ann": 6,
        "bob": 2,
        "cat": 4,
    }
    assert f"<mn>{float(p * q):.6g}</mn>" in course.page("feedback/cat.html")
    course.students.append("dan")
    course.build()
    course.mark(course.row("dan"))
    assert graded(course.pack) == {"ann": 6, "bob": 2, "cat": 4, "dan": 6}
    quizgen.amend(course.pack, "1a", undo=True)
    assert graded(course.pack) == {"ann": 4, "bob": 0, "cat": 4, "dan": 4}


def test_a_query_is_answered_on_the_students_own_tables(tmp_path):
    bank = """
title: T
questions:
  - type: custom
    network:
      variables:
        Rain: {table: 0.2}
        Wet: {parents: [Rain], table: {'true': 0.9, 'false': 0.1}}
    text: It is wet. Find the chance of rain.
    answer: P(Wet=true | Rain=true)
"""
    course = Course(tmp_path, bank=bank)
    course.mark({"student": "ann", "1a": "9/13"})
    assert changed(quizgen.amend(course.pack, "1", answer="P(Rain=true | Wet=true)")) == {"ann": 2}


@pytest.mark.parametrize("accept", ["halved", "p * q / 2", "key / 2"])
def test_another_answer_is_accepted_in_full_or_in_part(tmp_path, accept):
    course = Course(tmp_path, bank=f"follow_through: 0\n{BANK}")
    course.mark(halved(course, "ann"), course.row("bob"))
    assert changed(quizgen.amend(course.pack, "1a", accept=accept, marks="0.5")) == {"ann": 2.5}
    assert changed(quizgen.amend(course.pack, "1a", accept=accept)) == {"ann": 6}
    assert graded(course.pack) == {"ann": 6, "bob": 6}


def test_dropping_and_full_marks_settle_what_was_waiting(tmp_path):
    course = Course(tmp_path)
    course.mark(course.row("ann", **{"2a": "0.2 or 0.3"}), course.row("bob"), {"student": "cat"})
    assert graded(course.pack) == {"bob": 6}
    quizgen.amend(course.pack, "2a", full_marks=True)
    assert graded(course.pack) == {"ann": 6, "bob": 6}
    quizgen.amend(course.pack, "2a", drop=True)
    ann = course.mark().data()["students"][0]
    assert (ann["total"], ann["out_of"], ann["parts"]["2a"]["status"]) == (4, 4, "dropped")


def test_a_persons_mark_stands_unless_the_amendment_gives_more(tmp_path):
    course = Course(tmp_path)
    course.mark(halved(course, "ann"), course.row("bob", **{"1a": "0.999"}))
    (course.pack / "marking/review.csv").write_text("id,student,part,mark\n,ann,1a,1\n,bob,1a,1\n")
    assert changed(quizgen.amend(course.pack, "1a", accept="halved")) == {"ann": 6}
    assert graded(course.pack) == {"ann": 6, "bob": 5}


@pytest.mark.parametrize(
    ("part", "options", "message"),
    [
        ("3a", {"drop": True}, "Choose from: 1a, 1b, 2a"),
        ("1a", {}, "give one of"),
        ("1a", {"undo": True}, "no amendment to undo"),
        ("1a", {"answer": "p * z"}, "unknown name 'z'.* key, p, q"),
        ("1a", {"answer": "1 + p"}, "no probability"),
        ("1a", {"accept": "halfed"}, "known mistakes in 1a are halved"),
        ("1a", {"accept": "halved", "marks": 3}, "from 0 to 2"),
    ],
)
def test_a_bad_amendment_changes_nothing(tmp_path, part, options, message):
    course = Course(tmp_path)
    with pytest.raises(QuizgenError, match=message):
        quizgen.amend(course.pack, part, **options)
    assert not (course.pack / "marking").exists()


def test_the_command_says_whose_marks_changed(tmp_path):
    course = Course(tmp_path)
    course.mark(halved(course, "ann"), course.row("bob"))
    command = [sys.executable, "-m", "quizgen", "amend", course.pack, "1a", "--accept", "halved"]
    said = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "ann Name of ann: from 4 out of 6 to 6 out of 6 (1a)" in said
    assert "bob" not in said


def test_a_long_list_of_changes_is_grouped_with_the_losers_first_and_no_names(tmp_path):
    students = [f"s{n}" for n in range(23)]
    wrong = "anonymous: true" + BANK.replace("answer: r^2", "answer: r")
    course = Course(tmp_path, students, wrong)
    by_old_key = {"2a": typed(course.numbers("s22")[2])}
    course.mark(*map(course.row, students[:22]), course.row("s22", **by_old_key))
    said = CliRunner().invoke(app, ["amend", str(course.pack), "2a", "--answer", "r^2"]).stderr
    assert said.splitlines()[2:4] == [
        "  Down by 2 (2a), 1 student: s22",
        f"  Up by 2 (2a), 22 students: {', '.join(students[:22])}",
    ]
    assert "Correct the bank" in said
    said = CliRunner().invoke(app, ["amend", str(course.pack), "2a", "--full-marks"]).stderr
    assert "  s22: from 4 out of 6 to 6" in said


def test_dropping_a_part_outdates_the_grade_of_a_student_who_had_no_marks_for_it(tmp_path):
    course = Course(tmp_path)
    course.mark(course.row("ann"), course.row("bob", "1a", "1b"))
    quizgen.send(course.pack, "feedback", moodle=worksheet(course))
    said = " ".join(quizgen.amend(course.pack, "2a", drop=True).notices)
    assert "now out of 4" in said and "went to ann, bob is now out of date" in said


OPTIONS = """
title: T
questions:
  - type: custom
    text: Which are samplers?
    options: [Gibbs, Viterbi, Rejection, 'Elimination, by hand']
    answer: [Gibbs, Viterbi]
  - {type: custom, text: 'Which is exact?', options: [Gibbs, Viterbi, Rejection], answer: Gibbs}
"""


def letters(course, student, question, *words):
    """As the student finds them on the page."""
    page = (course.pack / "handout" / f"{student}.html").read_text(encoding="utf-8")
    order = re.findall("Gibbs|Viterbi|Rejection|Elimination", page[page.index(question) :])
    return ", ".join("ABCD"[order.index(each)] for each in words)


def test_the_wrong_option_is_put_right_by_its_words(tmp_path):
    course = Course(tmp_path, bank=OPTIONS)
    for who in course.students:
        first = letters(course, who, "Which are", "Gibbs", "Rejection")
        second = letters(course, who, "Which is", "Rejection" if who == "cat" else "Viterbi")
        out_of = course.mark({"student": who, "1a": first, "2a": second}).students[0].out_of
    with pytest.raises(QuizgenError, match="not the same option on every paper"):
        quizgen.amend(course.pack, "1a", answer="A, B")
    with pytest.raises(QuizgenError, match="Give the words of an option"):
        quizgen.amend(course.pack, "2a", answer="Kalman")
    quizgen.amend(course.pack, "1a", answer="rejection, Gibbs")
    quizgen.amend(course.pack, "2a", answer="Viterbi")
    assert graded(course.pack)["cat"] < graded(course.pack)["ann"] == out_of
    assert changed(quizgen.amend(course.pack, "2a", accept="Rejection")) == {"cat": out_of}


def test_an_undo_in_a_pool_takes_back_the_amendment_that_was_meant(tmp_path):
    pool = "[{type: odds, marks: 6}, {type: bayes, marks: 6}]"
    course = Course(tmp_path, "abkl", f"title: T\nquestions: [{{pick: 1, from: {pool}}}]")
    marking = course.mark(*({"paper": code, "1a": "0.0001"} for code in course.codes.values()))
    first, second = {each.questions[0].kind: each.student for each in marking.students}.values()
    with pytest.raises(QuizgenError, match="several parts"):
        quizgen.amend(course.pack, "1", full_marks=True, like=first)
    for who in (first, second):
        quizgen.amend(course.pack, "1a", full_marks=True, like=who)
    quizgen.amend(course.pack, "1a", undo=True, like=first)
    found = everyone(course.mark())
    assert found[second] > found[first] == 0


def test_a_large_class_is_checked_in_other_processes_to_the_same_effect(tmp_path, monkeypatch):
    monkeypatch.setattr("quizgen.packs.results.BATCH", 1)
    monkeypatch.setattr("quizgen.packs.results.all_cores", lambda: 2)
    course = Course(tmp_path)
    course.mark(halved(course, "ann"), course.row("bob"))
    with pytest.raises(QuizgenError, match="unknown name 'z'"):
        quizgen.amend(course.pack, "1a", accept="z / 2")
    assert changed(quizgen.amend(course.pack, "1a", accept="key / 2")) == {"ann": 6}
