import json
import sqlite3
import subprocess
import sys
import zipfile
from datetime import date

import pytest
from click.testing import CliRunner
from openpyxl import Workbook, load_workbook

import quizgen
from quizgen.cli import app
from quizgen.packs.explain import explanation
from quizgen.writers.report.terminal import Unsettled, summary
from tests.packs.course import Course
from tests.packs.small_pack import (
    CLASS,
    HEADER,
    decide,
    graded,
    keep_key,
    mark,
    rows,
    save_review,
    totals,
)


@pytest.fixture
def pack(tmp_path):
    keep_key(tmp_path)
    return tmp_path


def test_the_command_prints_json_alone_and_loads_no_engine(pack):
    (pack / "a.csv").write_text(HEADER + "0429,0.2,0.9,\n")
    command = [sys.executable, "-X", "importtime", "-m", "quizgen", "mark", pack, pack / "a.csv"]
    done = subprocess.run([*command, "--json"], capture_output=True, text=True, check=True)
    parts = {
        "1a": {"status": "wrong", "marks": 0, "diagnosis": "prior"},
        "1b": {"status": "follow-through", "marks": 2, "diagnosis": None},
        "2a": {"status": "blank", "marks": 0, "diagnosis": None},
    }
    student = {"student": "0429", "paper": "AAK", "total": 2, "out_of": 5, "parts": parts}
    assert json.loads(done.stdout) == {"students": [student], "absent": ["0512", "zoe"]}
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"quizgen.engine", "sympy", "numpy"}


@pytest.mark.parametrize(
    "sheet",
    [
        "Marks, week 3\n\nStudent ID;Q1(a);1 B;Q2;notes\n;;;;\n0429;0,26;9/13;Yes;late\n",
        "paper,1a,1b,2a\naa-k,0.26,9/13,y\n",
        "student,1a,1a working,1b,2a\n429,0.26,see sheet,9/13,y\n",
        "Timestamp,Email Address,1a. P(e)?,1a. P(e)? [Score],Find P(h | e).,Question 2 (a)\n"
        "2027/01/02,aak@example.org,0.26,0 / 0,9/13,y\n",
        "ID,Start time,Email,Name,Student number,1a,Points - 1a,Feedback - 1a,1b,2a\n"
        "512,1/2/27,anonymous,,0429,0.26,,,9/13,y\n",
        "Please enter your student number,Answers [1a],Answer for question 1b,Part 2a\n"
        "0429,0.26,9/13,y\n",
        "Code printed on your paper,Question 1 part a,Question 1 - part (b),2\nAAK,0.26,9/13,y\n",
        'SID, 1a, 1b, 2a\n0429, "0.26" , "9/13" , "y" \n',
    ],
)
def test_sheets_as_they_arrive(pack, sheet):
    assert totals(mark(pack, sheet)) == {"0429": 5}


def test_a_workbook_with_a_date_and_a_percentage(pack):
    book = Workbook()
    book.active.append(["student", "1a", "1b", "2a"])
    book.active.append([429, 0.26, date(2027, 9, 13), True])
    book.active["B2"].number_format = "0%"
    for row in (["student", "2a"], ["zoe", "y"]):
        (book["Late"] if "Late" in book else book.create_sheet("Late")).append(row)
    book.save(pack / "a.xlsx")
    marking = quizgen.mark(pack, pack / "a.xlsx")
    assert totals(marking) == {"0429": 3, "zoe": 1}
    assert "429 as 0429" in " ".join(marking.notices)
    assert "date" in rows(pack / "marking" / "review.csv")[0]["why"]


def test_bad_rows_are_named_and_stop_nobody(pack):
    sheet = "student,paper,1a,2a\n0429,,0.2,y\nbob,,1,y\n0512,XXK,1,y\n0429,,0.26,y\nzoe,,0,72,y\n"
    marking = mark(pack, sheet)
    assert totals(marking) == {"0429": 3}
    causes = ["line 3: unknown student 'bob'", "line 4: unknown paper code 'XXK'", "more cells"]
    assert all(cause in row for cause, row in zip(causes, marking.unmarked, strict=True))
    notices = " ".join(marking.notices)
    assert "0429 is repeated" in notices
    assert "no sheet has reached their 1b" in notices


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("student,1a,Q1(a)\nzoe,1,1\n", "cell C1: part 1a is repeated"),
        ("student,1a,Student\nzoe,1,0429\n", "cell C1: the heading 'Student' is repeated"),
        ("student,mark\nzoe,1\n", "no heading names a part"),
        ("1a,1b\n1,1\n", "whose answers"),
        (HEADER, "no rows"),
        (HEADER + "bob,1,1,y\n", "unknown student 'bob'"),
    ],
)
def test_sheets_that_cannot_be_marked(pack, sheet, message):
    with pytest.raises(quizgen.QuizgenError, match=message):
        mark(pack, sheet)
    assert not (pack / "marking").exists()


def test_an_id_that_fits_two_students_is_not_guessed(tmp_path):
    keep_key(tmp_path, {"07": CLASS["0429"], "007": CLASS["0512"]})
    marking = mark(tmp_path, "student,paper,1a\n7,,0.26\n7,BBK,0.45\n")
    assert totals(marking) == {"007": 2}
    assert "could be 007, 07" in marking.unmarked[0]


def test_ids_that_a_spreadsheet_rounded_are_not_taken_for_one_student(tmp_path):
    keep_key(tmp_path, {"201912345678": CLASS["0429"], "201912345679": CLASS["0512"]})
    with pytest.raises(quizgen.QuizgenError, match="rounded the id"):
        mark(tmp_path, "student,paper,1a\n2.01912E+11,AAK,0.26\n2.01912E+11,BBK,0.45\n")


def test_a_nul_costs_only_its_own_cell(pack):
    marking = mark(pack, "id,1a,1b,2a\n0429,0.\x0026,9/13,y\n")
    assert totals(marking) == {"0429": 3}
    assert rows(pack / "marking" / "review.csv")[0]["answer"] == "0.\ufffd26"
    assert totals(quizgen.mark(pack)) == {"0429": 3}


def test_absent_students_get_nothing_and_stay_out_of_the_figures(pack):
    marking = mark(pack, HEADER + "0429,0.26,9/13,y\n0512,,,\nzoe,0.72,,\n")
    assert totals(marking) == {"0429": 5, "0512": 0, "zoe": 2}
    report = (pack / "marking" / "report.html").read_text(encoding="utf-8")
    assert "<dt>Mean</dt><dd>3.5<" in report
    assert "1 student with no answers" in report
    said = summary(
        marking.students, marking.everyone, Unsettled(0, (), marking.absent), pack, False
    )
    assert "mean 3.5" in said
    assert "There is no work from 0512." in said
    assert graded(pack) == {"0429": 5, "zoe": 2}


def test_kept_builds(pack):
    keep_key(pack, CLASS | {"new": ("DDK", "0.9")})
    assert totals(mark(pack, HEADER + "zoe,0.72,,\nnew,0.9,,\n")) == {"zoe": 2, "new": 2}
    other = keep_key(pack, {"zoe": ("EEK", "0.36")})
    with pytest.raises(quizgen.QuizgenError, match=r"'paper' column, or .* --key"):
        mark(pack, HEADER + "zoe,0.36,,\n")
    quizgen.mark(pack, forget="zoe")
    assert totals(mark(pack, HEADER + "zoe,0.36,,\n", key=other)) == {"zoe": 2}
    assert "fit paper EEK" in mark(pack, "student,paper,1a,1b\nzoe,CCK,0.36,0.5\n").unmarked[-1]


def test_packs_with_no_class_list(tmp_path):
    keep_key(tmp_path, {"v001": CLASS["0429"]}, roster=False)
    assert totals(mark(tmp_path, "student,1a\n../a,0.26\n7,1\n007,1\n")).keys() == {
        "../a",
        "7",
        "007",
    }
    assert len(list((tmp_path / "marking" / "feedback").iterdir())) == 3
    keep_key(tmp_path, {"v001": CLASS["0429"], "v002": CLASS["0512"]}, roster=False)
    assert totals(mark(tmp_path, "student,paper,1a\nann,v002,0.45\nbob,,1\n")) == {"ann": 2}
    with pytest.raises(quizgen.QuizgenError, match="'paper' column"):
        mark(tmp_path, "student,1a\nann,0.26\n")


def test_sheets_gather(pack):
    mark(pack, HEADER + "0429,0.26,,\nzoe,0.72,0.25,y\n")
    marking = mark(pack, HEADER + "0512,0.45,,\n0429,,,y\nzoe,,,\n")
    assert totals(marking) == {"0512": 2, "0429": 3, "zoe": 5}
    table = rows(pack / "marking" / "marks.csv")
    found = [(row["student"], row["Q1"], row["total"]) for row in table]
    assert found == [("0429", "2", "3"), ("0512", "2", "2"), ("zoe", "4", "5")]
    sheet = load_workbook(pack / "marking" / "marks.xlsx").active
    assert [[str(cell) for cell in row] for row in sheet.values][1:] == [
        list(row.values()) for row in table
    ]


def test_a_decision_lasts_until_its_answer_changes(pack):
    sheet = HEADER + "0429,0.26 I think,,\n"
    mark(pack, sheet)
    unedited = rows(pack / "marking" / "review.csv")
    decide(pack, mark="1,5", comment="- be sure", student="429", checked="JS")
    assert totals(mark(pack, sheet)) == {"0429": 1.5}
    row = rows(pack / "marking" / "review.csv")[0]
    assert (row["mark"], row["checked"]) == ("1.5", "JS")
    assert ">- be sure</dd>" in (pack / "marking/feedback/0429.html").read_text(encoding="utf-8")
    save_review(pack, unedited)  # an old copy, saved late
    assert totals(quizgen.mark(pack)) == {"0429": 1.5}
    (pack / "marking" / "review.csv").unlink()
    assert totals(quizgen.mark(pack)) == {"0429": 1.5}
    changed = mark(pack, HEADER + "0429,0.5,,\n")
    assert totals(changed) == {"0429": 0}
    assert "has changed: you gave 1.5" in " ".join(changed.notices)
    assert totals(mark(pack, sheet)) == {"0429": 1.5}
    decide(pack, mark="")
    assert totals(quizgen.mark(pack)) == {"0429": 0}


def test_the_tutor_may_overrule_any_mark(pack):
    mark(pack, HEADER + "0429,0.5,,\n")
    save_review(pack, [{"id": "", "student": "429", "part": "1a", "mark": "1"}])
    assert totals(quizgen.mark(pack)) == totals(quizgen.mark(pack)) == {"0429": 1}


def test_the_tutor_may_take_marks_away(pack):
    mark(pack, HEADER + "0429,0.26,,\n")
    save_review(pack, [{"id": "", "student": "0429", "part": "1a", "mark": "0"}])
    assert totals(quizgen.mark(pack)) == {"0429": 0}


def test_two_rows_that_decide_differently_are_refused(pack):
    mark(pack, HEADER + "0429,?,,\n")
    [row] = rows(pack / "marking" / "review.csv")
    save_review(pack, [row | {"mark": "1"}, row | {"mark": "2"}])
    with pytest.raises(quizgen.QuizgenError, match="line 3: an earlier row decides 1a"):
        quizgen.mark(pack)


def test_a_total_reaches_the_gradebook_only_when_it_is_settled(pack):
    def listed():
        return [row["ID number"] for row in rows(pack / "marking" / "moodle-grades.csv")]

    mark(pack, HEADER + "0429,?,,y\nzoe,0.72,,\n")
    assert listed() == ["zoe"]
    decide(pack, mark="0")
    quizgen.mark(pack)
    assert listed() == ["0429", "zoe"]


def test_an_empty_repeat_does_not_replace_a_students_work(pack):
    assert totals(mark(pack, HEADER + "0429,0.26,,\n0429,,,\n")) == {"0429": 2}


@pytest.mark.parametrize("bad", ["3", "-1", "half", "1/2", "02-Jan"])
def test_a_bad_mark_changes_nothing(pack, bad):
    mark(pack, HEADER + "0429,?,,\n")
    decide(pack, mark=bad, comment="Mine")
    before = {path: path.read_bytes() for path in (pack / "marking").rglob("*.*")}
    with pytest.raises(quizgen.QuizgenError, match=r"cell G2: .* from 0 to 2"):
        mark(pack, HEADER + "zoe,1,,\n")
    assert before == {path: path.read_bytes() for path in (pack / "marking").rglob("*.*")}


@pytest.mark.parametrize("renames", range(0, 12, 2))
def test_a_kill_while_publishing_loses_no_decision(pack, renames):
    mark(pack, HEADER + "0429,?,,\n")
    decide(pack, mark="2")
    script = f"""
import os, sys, quizgen
left, replace = iter(range({renames})), os.replace
os.replace = lambda *names: os._exit(9) if next(left, None) is None else replace(*names)
quizgen.mark(sys.argv[1])
"""
    assert subprocess.run([sys.executable, "-c", script, pack]).returncode in (0, 9)
    assert totals(quizgen.mark(pack)) == {"0429": 2}


def test_edited_marks_are_kept(pack):
    mark(pack, HEADER + "0429,0.26,,\n")
    (pack / "marking" / "marks.csv").write_text("mine")
    assert "marks.new.csv" in " ".join(mark(pack, HEADER + "zoe,1,,\n").notices)
    assert (pack / "marking" / "marks.csv").read_text() == "mine"


def test_pages_keep_typed_text_as_text_and_are_accessible(pack, tool):
    from axe_playwright_python.sync_playwright import Axe
    from playwright.sync_api import sync_playwright

    hostile = "</dd><img src=x onerror=alert(1)>{{ 7*7 }}"
    mark(pack, HEADER + f"0429,{hostile},0.7,n\n0512,0.72,0.26,y\nzoe,0.2,0.9,y\n<b>,1,1,y\n")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=tool("chromium")).new_page()
        page.set_viewport_size({"width": 360, "height": 700})
        texts = []
        for name in ("feedback/0429.html", "report.html"):
            page.goto((pack / "marking" / name).as_uri())
            assert page.locator("img, script, link").count() == 0
            assert page.evaluate("document.documentElement.scrollWidth") <= 360
            assert Axe().run(page).violations_count == 0
            texts.append(page.inner_text("body"))
    assert hostile in texts[0]
    assert "zoe" not in texts[0]
    assert "That is the prior." in texts[1]
    assert "'<b>'" in texts[1]


def test_a_newer_record_is_refused(pack):
    mark(pack, HEADER + "0429,?,,\n")
    database = sqlite3.connect(pack / "marking" / "stored" / "record.sqlite3")
    with pytest.raises(sqlite3.IntegrityError, match="only added to"):
        database.execute("DELETE FROM entries")
    database.rollback()
    database.execute("PRAGMA user_version = 3")
    database.close()
    with pytest.raises(quizgen.QuizgenError, match="newer quizgen"):
        quizgen.mark(pack)


@pytest.mark.parametrize(
    ("boxes", "status", "marks"),
    [
        (("0.1", "", "3/10"), "partial", 2),
        (("", "0,2", ""), "partial", 1),
        (("0.1", "", "0.9"), "unreadable", 0),
        (("0.1", "", "0.3 or 0.4"), "unreadable", 0),
    ],
)
def test_the_right_entries_of_a_half_filled_table_earn_their_share(tmp_path, boxes, status, marks):
    asked = "{type: custom, text: Find them., marks: 3, answer: {A: 0.1, B: 0.2, C: 0.3}}"
    course = Course(tmp_path, ["ann"], f"title: T\nquestions:\n  - {asked}\n")
    saved = {"format": "quizgen answers", "version": 1, "paper": course.codes["ann"]}
    saved["boxes"] = {f"1a_{at}": text for at, text in enumerate(boxes, 1)}
    (tmp_path / "ann.json").write_text(json.dumps(saved))
    [[part]] = [each.parts for each in quizgen.mark(course.pack, tmp_path / "ann.json").everyone]
    assert (part.status, part.marks, part.waiting) == (status, marks, not marks)
    assert ("left some of the boxes empty" in course.page("feedback/ann.html")) == bool(marks)


def test_the_command_names_each_waiting_student_once_and_points_to_the_desk(pack):
    (pack / "a.csv").write_text(HEADER + "0429,0.2 or 0.3,,y\nzoe,0.72,0.25,y\n")
    said = CliRunner().invoke(app, ["mark", str(pack), str(pack / "a.csv")]).stderr
    said = said.replace(str(pack), "PACK")
    assert (said.count("0429"), said.count("0512"), said.count("zoe")) == (1, 1, 0)
    assert "leave out these 2 students" in said and "`quizgen review` on PACK." in said


def test_a_wrong_zip_does_not_fill_the_screen(pack):
    with zipfile.ZipFile(pack / "wrong.zip", "w") as archive:
        for n in range(25):
            saved = {"format": "quizgen answers", "version": 1, "paper": f"CDFHJK{n:02}"}
            archive.writestr(f"{n}.json", json.dumps(saved | {"boxes": {"1a": "1"}}))
    done = CliRunner().invoke(app, ["mark", str(pack), str(pack / "wrong.zip"), "--json"])
    assert done.stderr.count("of another pack") == 20 and "5 more" in done.stderr
    assert len(json.loads(done.stdout)["unmarked"]) == 25


def test_an_explanation_tells_an_answer_once_and_gives_no_mark_while_it_waits(pack):
    mark(pack, HEADER + "0429,0.26,0.2 or 0.3,n\n")
    mark(pack, HEADER + "0429,0.26,0.2 or 0.3,y\n", "again.csv")
    told = explanation(pack, "0429")
    assert [told.count(f"gave '{each}'") for each in ("0.26", "n", "y")] == [1, 1, 1]
    assert "3 out of 5 so far" in told and "1b: still to be decided" in told
