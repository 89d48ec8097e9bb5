"""What is decided at the desk, as `mark` then counts it."""

import re
from fractions import Fraction as F

import pytest

import quizgen
from quizgen.marking.entries import Ink
from quizgen.model.answers.written import Point, Written
from quizgen.model.blocks import para
from quizgen.model.question import Paper, Part, Question, Rubric, Student
from quizgen.packs.explain import explanation
from quizgen.packs.ledger import Ledger
from quizgen.storage.keys import KEYS, freeze, keep, write_key
from tests.desk.sitting import Visitor, address
from tests.handin.test_ink import BOX, page, scan, script
from tests.handin.test_quiz_attempts import Quiz
from tests.packs.course import Course
from tests.packs.small_pack import HEADER, everyone, keep_key, mark, rows, save_review

SHEET = HEADER + "0429,0.2 or 0.3,,maybe\n0512,0.2 or 0.3,,maybe\nzoe,0.72,0.25,maybe\n"


@pytest.fixture
def pack(tmp_path):
    keep_key(tmp_path)
    return tmp_path


@pytest.fixture
def ann(pack):
    mark(pack, SHEET)
    return Visitor.at(pack)


def totals(pack):
    return [*everyone(quizgen.mark(pack)).values()]


def test_answers_come_a_part_at_a_time_and_only_the_same_key_makes_them_alike(pack, ann):
    assert "5 answers to mark" in ann.open().html
    assert ann.open("next").path == address("0429", "1a")
    assert ann.decide(mark="0,5").path == address("0512", "1a")
    assert ann.decide(do="none").path == address("0429", "2a")
    assert "2 other students" in ann.html
    assert "Everything is marked" in ann.decide(do="full").html
    assert totals(pack) == [F("1.5"), 1, 5]
    assert "Ann at the desk" in explanation(pack, "zoe")
    assert ann.undo().path == address("0429", "2a")
    assert [each.waiting for each in quizgen.mark(pack).everyone] == [1, 1, 1]


@pytest.mark.parametrize("given", ["", "3", "-1", "1/2", "nan"])
def test_an_answer_is_not_passed_without_a_proper_mark(pack, ann, given):
    before = len(Ledger(pack).record.entries)
    assert ann.open("next").decide(mark=given).status == 422
    assert len(Ledger(pack).record.entries) == before


def test_editing_an_entry_marks_everyone_who_has_it_again(pack, ann):
    method = ann.open("next").add_entry("Right method.", "1")
    slip, advice = ann.add_entry("A slip.", "−0.5"), ann.add_entry("Give <one> answer.")
    assert ann.decide(tick=advice).status == 422
    ann.decide(tick=[method, advice]).decide(tick=slip)
    assert totals(pack)[:2] == [1, F("1.5")]
    feedback = (pack / "marking/feedback/0429.html").read_text()
    assert "Right method.\nGive &lt;one&gt; answer." in feedback
    ann.answer("0512", "1a").edit_entry(method, text="Method.", worth="2")
    assert totals(pack)[:2] == [2, F("1.5")]
    ann.decide(tick=[method, slip]).answer("0512", "1a").edit_entry(method, do="remove")
    assert "4 answers to mark" in ann.open().html
    ann.undo()
    assert totals(pack)[:2] == [2, F("1.5")]
    ledger = Ledger(pack)
    afresh = Ledger(ledger.root)
    assert ann.open().desk.marks.standing.scripts == afresh.standing.scripts


def test_a_written_part_is_marked_by_its_scheme_up_to_its_marks(tmp_path):
    points = tuple(Point((f"Point {n}.",), F(n)) for n in (1, 2, 3))
    part = Part(name="a", prompt=("Why?",), marks=4, answer=Written((para("So."),), points=points))
    questions = (Question(title="", statement=(), parts=(part,)),)
    paper = Paper(rubric=Rubric(title="T"), questions=questions, code="AAK", student=Student("s"))
    (tmp_path / KEYS).mkdir(parents=True)
    name = write_key(tmp_path / "key", "bank", "T", [keep(paper, freeze(paper), "s")])
    (tmp_path / "key").replace(tmp_path / KEYS / name)
    mark(tmp_path, "student,1a\ns,Because.\n")
    ann = Visitor.at(tmp_path).open("next")
    ticks = ann.values("tick")
    ann.decide(tick=ticks[:2])
    assert totals(tmp_path) == [3]
    feedback = (tmp_path / "marking/feedback/s.html").read_text()
    assert "made this point: Point 2." in feedback
    assert "missed this point: Point 3." in feedback
    ann.answer("s", "1a").decide(tick=ticks)
    assert totals(tmp_path) == [4]
    ann.undo().undo()
    assert quizgen.mark(tmp_path).everyone[0].waiting == 1


def test_essays_from_an_online_quiz_are_marked_together(tmp_path):
    quiz = Quiz(tmp_path)
    before = quiz.mark(quiz.row("al", 0, essay="No link."), quiz.row("bo", 1, essay="no  link."))
    assert "Everything is marked" in Visitor.at(quiz.pack).open("next").decide(do="full").html
    assert totals(quiz.pack) == [each.total + 1 for each in before.everyone]


def test_two_markers_are_dealt_different_answers_and_never_overwrite_unseen(pack, ann):
    bob = ann.colleague()
    assert ann.open("next").path != bob.open("next").path
    assert "Ann</bdi> has this answer open" in bob.answer("0429", "1a").html
    ann.decide(mark="1")
    assert "Not saved" in bob.decide(mark="2").html
    assert totals(pack)[0] == 1
    bob.decide(mark="2")
    assert "Not undone" in ann.undo().html
    assert totals(pack)[0] == 2


def test_like_answers_leave_out_one_that_was_decided_meanwhile(pack, ann):
    ann.answer("0429", "2a")
    ann.colleague().answer("zoe", "2a").decide(mark="0", like="")
    ann.decide(mark="1")
    assert totals(pack) == [1, 1, 4]


def test_the_desk_notices_new_work_and_amendments(pack, ann):
    ann.open("next")
    mark(pack, HEADER + "0429,0.3 or 0.4,,\n", "late.csv")
    assert "Not saved" in ann.decide(mark="2").html
    quizgen.amend(pack, "2a", drop=True)
    assert "2 answers to mark" in ann.open().html
    quizgen.mark(pack, forget="0512")
    assert "1 answer to mark" in ann.open().html
    assert ann.answer("0512", "1a").status == 404


def test_an_old_copy_of_review_csv_does_not_undo_the_desk(pack, ann):
    old = rows(pack / "marking/review.csv")
    old[0]["mark"] = "1"
    save_review(pack, old)
    assert totals(pack)[0] == 1
    ann.answer("0429", "1a").decide(mark="2")
    assert totals(pack)[0] == 2
    old[1]["mark"] = "0.5"
    save_review(pack, old)
    done = quizgen.mark(pack)
    assert [*everyone(done).values()][:2] == [2, F("0.5")]
    assert "That decision stands" in done.notices[0]
    fresh = rows(pack / "marking/review.csv")
    save_review(pack, [fresh[0] | {"mark": "1"}, *fresh[1:]])
    assert totals(pack)[0] == 1


def test_a_comment_in_review_csv_keeps_the_ticks(pack, ann):
    method = ann.open("next").add_entry("Right method.", "1")
    ann.decide(tick=method)
    quizgen.mark(pack)
    first, *rest = rows(pack / "marking/review.csv")
    assert first["mark"] == "1"
    save_review(pack, [first | {"comment": "See me."}, *rest])
    quizgen.mark(pack)
    ann.answer("0429", "1a").edit_entry(method, text="Method.", worth="2")
    part = quizgen.mark(pack).everyone[0].parts[0]
    assert (part.marks, part.comment) == (2, "Method.\nSee me.")


def test_held_work_comes_first_and_can_be_reassigned(pack):
    mark(pack, "student,paper,1a\n0429,CCK,0.72\n0512,BBK,0.1 or 0.2\n")
    ann = Visitor.at(pack).open("next")
    assert ann.path.startswith("held/")
    assert ann.decide(student="nobody").status == 422
    assert ann.decide(student="Name of zoe (zoe)").path == address("0512", "1a")
    assert everyone(quizgen.mark(pack)) == {"0512": 0, "zoe": 2}
    old = rows(pack / "marking/review.csv")
    ann.undo().decide(do="reject")
    save_review(pack, old, delimiter=";")
    assert everyone(quizgen.mark(pack)) == {"0512": 0}


def test_a_confirmed_reading_follows_through_and_a_corrected_one_is_marked(pack):
    scan(pack, *script(pack, "0.9", "0.2"))
    ann = Visitor.at(pack).open("next")
    preview = ann.client.post(f"{ann.home}{ann.path}/preview", data={"reading": "0.72"})
    assert "Correct" in preview.text
    assert "Everything is marked" in ann.decide().html
    assert totals(pack) == [3]
    ann.undo().decide(reading="0.72")
    assert ann.path == address("zoe", "1b")
    ann.decide(reading="0.25")
    assert totals(pack) == [5]


def test_full_marks_for_a_misread_answer_do_not_confirm_the_misreading(pack):
    scan(pack, *script(pack, "0.9", "0.2"))
    ann = Visitor.at(pack).open("next").decide(do="full")
    assert ann.path == address("zoe", "1b")
    assert totals(pack) == [3]


def test_a_desk_with_no_work_writes_nothing_and_shows_work_when_it_comes(pack):
    ann = Visitor.at(pack)
    assert "No work has come in" in ann.open("next").html
    assert not (ann.desk.files.behind or (pack / "marking").exists())
    mark(pack, SHEET)
    assert "5 answers to mark" in ann.open().html


def test_enter_never_makes_unread_ink_or_a_missing_page_a_zero(pack):
    scan(pack, script(pack, a=Ink("1a", BOX))[0])
    ann = Visitor.at(pack).open("next")
    assert ann.decide().status == 422
    assert ann.decide(reading="0.1 or 0.72").path == address("zoe", "1a")
    assert ann.decide(do="blank").answer("zoe", "2a").decide().status == 422
    assert "Page 2 is missing" in ann.html
    assert 'data-reading="yes"' in ann.html


def test_a_page_is_placed_and_what_the_machine_accepted_can_be_overruled(pack):
    scan(pack, *script(pack), page(pack, 0, held="its code cannot be read."))
    ann = Visitor.at(pack)
    assert "1 page to place" in ann.open().html
    ann.open("next").decide(student="zoe")
    assert "An extra sheet" in ann.open("students/" + address("zoe", "1a").split("/")[-1]).html
    assert "/ink/" in ann.open("part/1a?pile=accepted").html
    ann.answer("zoe", "1a").decide(reading="0.12")
    assert quizgen.mark(pack).everyone[0].parts[0].status == "wrong"


def test_an_answer_that_is_skipped_is_left_until_the_marker_starts_again(pack, ann):
    bob = ann.colleague()
    first = ann.open("next").path
    assert bob.open("next").path == address("0512", "1a")
    assert f"{first}/skip" in ann.html
    assert ann.open(f"{first}/skip").path == address("0429", "2a")
    assert bob.decide(mark="1").path == first
    assert "1 answer to mark" in ann.decide(do="full").html
    assert ann.open("next").path == first


def test_an_appeal_changes_one_script_and_leads_back_to_it(pack, ann):
    ann.answer("0429", "2a").decide(do="none")
    whole = "students/" + address("zoe", "2a").split("/")[-1]
    assert (link := address("zoe", "2a") + "?back=script") in ann.open(whole).html
    assert 'data-key="t">' in ann.open(link).html  # the box for like answers is not ticked
    assert ann.decide(mark="1", like=[]).path == whole
    assert totals(pack) == [0, 0, 5]


def test_the_overview_names_a_script_that_lacks_a_page(pack):
    first, second = script(pack)
    scan(pack, first)
    ann = Visitor.at(pack)
    assert "Pages are missing" in ann.open().html and "(zoe)" in ann.html
    scan(pack, second)
    assert "Pages are missing" not in ann.open().html


def test_the_mean_of_a_part_leaves_out_those_who_chose_another_question(tmp_path):
    asked = "      - {type: custom, text: Find it., answer: 0.25}\n"
    bank = "title: T\nsections:\n  - title: A\n    answer: 1\n    questions:\n" + asked * 2
    course = Course(tmp_path, bank=bank)
    course.mark({"student": "ann", "1a": "0.25"}, {"student": "bob", "2a": "0.25"})
    assert Visitor.at(course.pack).open().html.count(">2&thinsp;/&thinsp;2<") == 2


def test_held_work_can_be_left_for_later_on_the_way_to_the_answers(pack):
    mark(pack, HEADER + "0429,0.2 or 0.3,,y\nnobody,0.26,,y\n")
    ann = Visitor.at(pack).open("next")
    [onward] = re.findall(r'href="([^"]+)" data-key="ArrowRight"', ann.html)
    assert ann.open(onward.removeprefix(ann.home)).path == address("0429", "1a")
