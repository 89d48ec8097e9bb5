"""Scanned pages that went to the wrong student, and are put right at the desk."""

import quizgen
from quizgen.marking.entries import token
from tests.desk.sitting import Visitor
from tests.handin.test_scans import Script, built, pack, pile  # noqa: F401
from tests.packs.small_pack import everyone

# ruff: noqa: F811 (the fixtures are imported)


def place(desk, held, student, **fields):
    desk.open(f"held/{held.id}")
    return desk.post(f"held/{held.id}", version=desk.values("version"), student=student, **fields)


def totals(pack):
    return everyone(quizgen.mark(pack))


def test_a_spare_replaces_a_script_only_if_the_tutor_says_so(pack):
    spare = Script(pack, "spare-001", {"1a": "0.75"}).scans(dpi=150)
    quizgen.mark(pack, pile(pack, [*Script(pack, "ann").scans(dpi=150), *spare]))
    desk = Visitor.at(pack)
    (held,) = desk.desk.marks.standing.held
    assert "ann already has a script" in place(desk, held, "ann").html
    assert totals(pack) == {"ann": 5}
    place(desk, held, "ann instead")
    assert totals(pack) == {"ann": 2}


def test_a_torn_page_joins_the_paper_that_was_sat_and_its_marks_lapse_if_it_moves(pack):
    spare, bob = Script(pack, "spare-001").scans(dpi=150), Script(pack, "bob").scans(dpi=150)
    spare[1][-230:] = bob[1][-230:] = 255
    quizgen.mark(pack, pile(pack, [*spare, *bob]))
    desk = Visitor.at(pack)
    booklet, hers, his = desk.desk.marks.standing.held
    place(desk, booklet, "ann")
    place(desk, his, "ann", page="2")
    assert len(desk.desk.marks.standing.scripts["ann"].pages) == len(spare)
    desk.answer("ann", "1c").decide(mark="1")
    assert "1c" in desk.desk.marks.standing.scripts["ann"].judgements
    place(desk, his, "bob", page="2")
    place(desk, hers, "ann", page="2")
    assert "1c" not in desk.desk.marks.standing.scripts["ann"].judgements


def test_two_students_who_sat_in_each_others_seats_exchange_their_scripts(pack):
    scans = [
        *Script(pack, "ann").scans(dpi=150),
        *Script(pack, "bob", {"1a": "0.75"}).scans(dpi=150),
    ]
    quizgen.mark(pack, pile(pack, scans))
    desk = Visitor.at(pack)
    assert "Exchange their pages" in desk.open(f"students/{token('ann')}").html
    desk.post(f"students/{token('ann')}/exchange", student="Bob Ray (bob)")
    assert totals(pack) == {"ann": 2, "bob": 5}
    desk.undo()
    assert totals(pack) == {"ann": 5, "bob": 2}
