"""The rule for ink, and what a person can do about it, on pages whose readings are given."""

import io
from dataclasses import replace

import pytest
from PIL import Image

import quizgen
from quizgen.handin.scans.views import region_picture
from quizgen.marking.entries import Delivery, Ink, Page, Space, Withdrawal, Work, token
from quizgen.marking.pile import EXTRA_SHEET_HELD
from quizgen.model.errors import QuizgenError
from quizgen.packs.ledger import Ledger
from quizgen.storage.pictures import keep_picture
from tests.packs.small_pack import graded, keep_key, mark, rows, save_review, totals

BOX = (100, 200, 260, 230)


@pytest.fixture
def pack(tmp_path):
    keep_key(tmp_path)
    return tmp_path


def sure(label, reading):
    return Ink(label, BOX, reading, sure=True, ticked=label == "2a")


def page(pack, number, *inks, worked="", copy="", held=""):
    """A page of Zoe's paper, whose answers are 0.72, 0.25 and yes."""
    picture = Image.new("L", (595, 842), 255)
    picture.paste(0, BOX)
    picture.save(content := io.BytesIO(), "WEBP", lossless=True, xmp=repr((number, inks, held)))
    spaces = tuple(Space(ink.part, (50, 90, 500, 190), ink.part == worked) for ink in inks)
    facts = {"number": number, "count": 2 * bool(number), "inks": inks, "spaces": spaces}
    found = Page(id=keep_picture(pack, content.getvalue()), size=(595, 842), copy=copy, **facts)
    whose = {"student": "" if held else "zoe", "paper": "CCK" if number else ""}
    return Work(place=f"pile.pdf, page {number}", page=found, held=held, **whose)


def scan(pack, *works):
    ledger = Ledger(pack)
    ledger.add(Delivery(id=token(works), name="pile.pdf", file="pile.pdf", works=works), "test")
    ledger.record.save()
    return quizgen.mark(pack)


def script(pack, a="0.72", b="0.25", tick="yes", **options):
    inks = [
        each if isinstance(each, Ink) else sure(at, each) for at, each in (("1a", a), ("1b", b))
    ]
    return page(pack, 1, *inks, **options), page(pack, 2, sure("2a", tick), **options)


def statuses(marking):
    return [part["status"] for part in marking.data()["students"][0]["parts"].values()]


def review(pack, part, **cells):
    listed = rows(pack / "marking" / "review.csv")
    next(row for row in listed if part in (row["part"], row["id"])).update(cells)
    save_review(pack, listed)
    return quizgen.mark(pack)


def test_sure_right_ink_earns_marks_and_a_clean_wrong_tick_loses_them(pack):
    assert statuses(scan(pack, *script(pack, tick="no"))) == ["correct", "correct", "wrong"]
    assert graded(pack) == {"zoe": 4}


def test_a_right_reading_that_is_not_sure_waits(pack):
    done = scan(pack, *script(pack, a=Ink("1a", BOX, "0.72")))
    shown = done.data()["students"][0]["parts"]["1a"]
    assert shown == {"status": "pending", "marks": 0, "diagnosis": None, "reading": "0.72"}
    assert graded(pack) == {}
    review(pack, "1a", reading="OK")
    assert graded(pack) == {"zoe": 5}


def test_a_wrong_number_waits_and_is_followed_through_once_confirmed(pack):
    assert statuses(scan(pack, *script(pack, "0.9", "0.2"))) == ["pending", "pending", "correct"]
    assert statuses(review(pack, "1a", reading="ok")) == ["wrong", "follow-through", "correct"]
    assert graded(pack) == {"zoe": 3}


def test_a_corrected_reading_is_marked_and_outlasts_a_second_scan(pack):
    scan(pack, *script(pack, a=Ink("1a", BOX, "0.12")))
    assert statuses(review(pack, "1a", reading="0,72"))[0] == "correct"
    assert statuses(scan(pack, *script(pack, a=Ink("1a", BOX, "0.17"))))[0] == "correct"
    assert statuses(scan(pack, *script(pack, a="0.5")))[0] == "pending"


def test_an_empty_box_is_blank_only_without_working(pack):
    done = scan(pack, *script(pack, "", "", worked="1b"))
    assert statuses(done) == ["blank", "pending", "correct"]
    assert statuses(review(pack, "1b", reading="blank"))[1] == "blank"


def test_a_missing_page_waits_and_a_mark_for_it_lapses_when_it_is_found(pack):
    first, second = script(pack, a=Ink("1a", BOX))
    assert statuses(scan(pack, second)) == ["pending", "pending", "correct"]
    assert "Page 1 is missing" in rows(pack / "marking" / "review.csv")[0]["why"]
    review(pack, "1a", mark="0")
    assert statuses(scan(pack, first)) == ["pending", "correct", "correct"]


def test_marks_by_hand_or_typed_answers_settle_a_missing_page(pack):
    scan(pack, script(pack)[1])
    (pack / "marks.csv").write_text("student,1a\nzoe,1\n")
    assert "pending" not in statuses(quizgen.mark(pack, marks=pack / "marks.csv"))[:1]
    mark(pack, "student,1b\nzoe,0.25\n")
    assert graded(pack) == {"zoe": 4}


def test_an_unused_paper_is_an_absence_and_no_zero(pack):
    assert "zoe" in scan(pack, *script(pack, "", "", "")).absent
    assert graded(pack) == {}


def test_one_ruling_matches_a_spare_paper(pack):
    done = scan(pack, *script(pack, copy="CCK7", held="it has no name."))
    assert len(done.unmarked) == 1
    with pytest.raises(QuizgenError, match="the id of the student"):
        review(pack, "held", mark="nobody")
    assert not review(pack, "held", mark="0512").unmarked
    assert graded(pack) == {"0512": 5}


def test_an_attached_sheet_may_hold_the_answer_to_an_empty_box(pack):
    scan(pack, *script(pack, b=""), page(pack, 0, held="it has no code."))
    assert statuses(review(pack, "held", mark="zoe")) == ["correct", "pending", "correct"]
    assert statuses(review(pack, "held", mark="reject")) == ["correct", "blank", "correct"]


def test_the_picture_of_a_box_shows_it_with_a_margin(pack):
    scan(pack, *script(pack))
    boxes = Ledger(pack).standing.scripts["zoe"].inks["1a"].boxes
    picture = Image.open(io.BytesIO(region_picture(pack, boxes)))
    assert picture.point(lambda grey: 255 - grey).getbbox() == (10, 10, 170, 40)


def place(pack, work, student):
    return review(pack, work.id, mark=student)


def test_a_marker_is_asked_again_when_an_extra_sheet_turns_up(pack):
    scan(pack, *script(pack, Ink("1a", BOX), "", worked="1b"))
    review(pack, "1a", mark="1")
    review(pack, "1b", reading="blank")
    assert graded(pack) == {"zoe": 2}
    scan(pack, sheet := page(pack, 0, held=EXTRA_SHEET_HELD))
    assert graded(pack) == {}  # it may be hers
    assert statuses(place(pack, sheet, "zoe")) == ["pending", "pending", "correct"]
    inks = Ledger(pack).standing.scripts["zoe"].inks
    assert all(ink.working[-1].page.id == sheet.page.id for ink in inks.values())
    review(pack, "1a", mark="1")
    review(pack, "1b", reading="0.25")
    assert graded(pack) == {"zoe": 4}


def test_a_corrected_reading_is_not_lost_with_the_scan_that_it_was_made_on(pack):
    first = script(pack, a=Ink("1a", BOX, "0.72"))
    scan(pack, *first)
    review(pack, "1a", reading="0.12")
    scan(pack, script(pack)[0])
    ledger = Ledger(pack)
    ledger.add(Withdrawal(deliveries=(token(first),)), "test")
    ledger.record.save()
    assert statuses(quizgen.mark(pack))[0] == "pending"


def test_a_zero_for_a_missing_page_is_asked_about_when_the_page_is_found(pack):
    first, second = script(pack)
    scan(pack, second)
    (pack / "marks.csv").write_text("student,1a,1b\nzoe,0,1\n")
    quizgen.mark(pack, marks=pack / "marks.csv")
    assert graded(pack) == {"zoe": 2}
    assert scan(pack, first).everyone[0].waiting == 1


def test_a_page_scanned_again_does_not_undo_a_typed_correction(pack):
    scan(pack, *script(pack, tick="no"))
    (pack / "typed.csv").write_text("student,2a\nzoe,yes\n")
    quizgen.mark(pack, pack / "typed.csv")
    scan(pack, page(pack, 2, replace(sure("2a", "no"), area=(99, 199, 260, 230))))
    assert graded(pack) == {"zoe": 5}


def test_the_tutor_is_told_when_ink_and_typing_replace_each_other(pack):
    def replaced(marking):
        return " ".join(each for each in marking.notices if "replaced" in each)

    (pack / "early.csv").write_text("student,1a,2a\nzoe,0.5,no\n")
    quizgen.mark(pack, pack / "early.csv")
    scan(pack, *script(pack, b=Ink("1b", BOX, None), tick="no"))
    assert [each[1:4] for each in Ledger(pack).standing.replacements] == [("1a", "0.5", "0.72")]
    (pack / "late.csv").write_text("student,1b,2a\nzoe,0.25,yes\n")
    told = replaced(quizgen.mark(pack, pack / "late.csv"))
    assert "2a of zoe ('no', now 'yes')" in told and "1b" not in told
    assert not replaced(quizgen.mark(pack))


def test_an_extra_sheet_does_not_bring_back_a_mark_that_was_overruled(pack):
    scan(pack, *script(pack, Ink("1a", BOX)))
    (pack / "marks.csv").write_text("student,1a\nzoe,1\n")
    quizgen.mark(pack, marks=pack / "marks.csv")
    review(pack, "1a", mark="2")
    scan(pack, sheet := page(pack, 0, held=EXTRA_SHEET_HELD))
    assert statuses(place(pack, sheet, "zoe"))[0] == "pending"
    review(pack, "1a", mark="2")
    assert graded(pack) == {"zoe": 5}


def test_a_typed_sheet_marked_again_does_not_undo_later_ink(pack):
    typed = "student,1a,1b,2a\nzoe,0.5,0.25,no\n"
    mark(pack, typed)
    scan(pack, *script(pack))
    for text in (typed, typed + "0512,0.45,0.4,yes\n", typed.replace("0.25", "1/4")):
        marking = mark(pack, text)
        assert graded(pack)["zoe"] == 5
        assert "A later file changed 1a of zoe, 2a of zoe" in " ".join(marking.notices)
    mark(pack, typed.replace("no", "false"))
    assert graded(pack)["zoe"] == 4


def test_a_zip_downloaded_again_does_not_undo_later_ink(pack):
    upload = Work(place="a", student="zoe", paper="CCK", answers={"2a": "no"}, uploaded=True)
    scan(pack, upload)
    scan(pack, *script(pack))
    scan(pack, replace(upload, place="b"))
    assert graded(pack) == {"zoe": 5}


def test_a_typed_dash_does_not_erase_ink(tmp_path):
    keep_key(tmp_path)
    before = totals(scan(tmp_path, *script(tmp_path)))
    after = mark(tmp_path, "student,1b\nzoe,-\n")
    assert totals(after) == before == {"zoe": 5}
    assert "A dash erases nothing" in " ".join(after.notices)
