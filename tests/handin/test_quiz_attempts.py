"""A quiz is exported, sat from its XML alone, downloaded as Moodle would, and marked."""

import csv
import os
import re
import shutil
from fractions import Fraction as F

import pytest

import quizgen
from quizgen.model.errors import QuizgenError
from quizgen.packs.exporting import recasts
from quizgen.papers.catalogue import type_ids
from tests.packs.small_pack import rows, save_review
from tests.writers.lms.systems import Page, read_moodle

BANK = """
title: Bolts
questions:
  - type: custom
    values: {p: 0.11..0.49}
    text: A bolt is faulty with probability {{p}}.
    parts:
      - {name: both, text: Find the chance that two are faulty., answer: p * p, marks: 2}
      - {text: Find the chance that they are not both faulty., answer: 1 - both, marks: 2}
      - {text: "Why?", kind: written, answer: Independence.}
  - {type: d-separation, marks: 6}
"""
ENGLISH = ["Last name", "First name", "Email address", "Status", "Started", "Completed"]
ENGLISH += ["Duration", "Grade/100.00", "Question {}", "Response {}"]
GERMAN = ["Nachname", "Vorname", "E-Mail-Adresse", "Status", "Begonnen", "Beendet", "Dauer"]
GERMAN += ["Bewertung/100,00", "Frage {}", "Antwort {}"]


class Quiz:
    def __init__(self, folder, bank=BANK, **options):
        self.folder, self.pack = folder, folder / "pack"
        self.build(bank, **options or {"variants": 3})
        pools = read_moodle((self.pack / "tutor/moodle.xml").read_bytes())
        self.slots = [each for each in pools.values() if each[0].kind != "description"]

    def build(self, bank=BANK, seed="s", formats="moodle", **options):
        (self.folder / "bank.yaml").write_text(bank)
        quizgen.build(
            self.folder / "bank.yaml", out=self.pack, formats=formats, seed=seed, **options
        )

    def drawn(self, shift):
        return [pool[(at + shift) % len(pool)] for at, pool in enumerate(self.slots)]

    def row(self, name, shift=0, first=None, essay="-", finished=True, label="part"):
        """Everything right, but for what `first` makes of the first question's answers."""
        state = ["Finished", f"day {shift}", "later", "4 secs", "50.00"]
        cells = ["Lee", name.title(), f"{name}@example.org"]
        cells += state if finished else ["In progress", "today", "-", "-", "-"]
        for at, question in enumerate(self.drawn(shift)):
            typed = [right(gap) for gap in question.gaps]
            typed = first(*map(F, typed)) if first and not at else typed
            said = "; ".join(f"{label} {n}: {text}" for n, text in enumerate(typed, 1)) or essay
            cells += Page(question.source).text, said if finished else "-"
        return cells

    def mark(self, *rows, headings=ENGLISH, file="responses.csv"):
        slots = range(1, len(self.slots) + 1)
        header = headings[:8] + [each.format(n) for n in slots for each in headings[8:]]
        with (self.folder / file).open("w", encoding="utf-8-sig", newline="") as out:
            csv.writer(out).writerows([header, *rows])
        return quizgen.mark(self.pack, self.folder / file)

    def grades(self):
        text = (self.pack / "marking/moodle-grades.csv").read_text("utf-8-sig")
        return [*csv.reader(text.splitlines())][1:]


def right(gap):
    at = [share for share, _, _ in gap.answers].index(1)
    return gap.answers[at][1] if gap.kind == "NUMERICAL" else gap.options[at]


def statuses(result):
    return {part.label: part.status for part in result.parts}


def totals(marking):
    return {each.student.partition("@")[0]: each.total for each in marking.everyone}


@pytest.fixture
def quiz(tmp_path):
    return Quiz(tmp_path)


def test_fractions_commas_and_follow_through_earn_their_marks_in_any_language(quiz):
    marking = quiz.mark(
        quiz.row("ann", 0, lambda a, b: (a, b)),
        quiz.row("ben", 1, lambda *both: [str(float(x)).replace(".", ",") for x in both]),
        quiz.row("cat", 2, lambda a, b: (2 * a, 1 - 2 * a), label="Teil"),
        headings=GERMAN,
    )
    assert totals(marking) == {"ann": 10, "ben": 10, "cat": 8}
    assert statuses(marking.everyone[2])["1b"] == "follow-through"
    assert quiz.grades()[2] == ["cat@example.org", "8"]
    assert "Cat Lee" in (quiz.pack / "marking/feedback/cat@example.org.html").read_text("utf-8")


@pytest.mark.parametrize("level", [1, 3])
def test_every_type_is_marked_as_it_was_asked(tmp_path, level):
    entries = "".join(f"- {{type: {name}, level: {level}}}\n" for name in type_ids())
    quiz = Quiz(tmp_path, f"title: All\nprecision: exact\nquestions:\n{entries}", variants=1)
    [result] = quiz.mark(quiz.row("ann")).everyone
    assert set(statuses(result).values()) == {"correct"}


def test_an_essay_or_an_unclear_box_waits_for_a_person(quiz):
    marking = quiz.mark(
        quiz.row("ann", essay="They are independent."),
        quiz.row("ben", first=lambda a, b: (f"{a}; part 2: {b}", "")),
    )
    waiting = [[part.label for part in each.parts if part.waiting] for each in marking.everyone]
    assert waiting == [["1c"], ["1a", "1b"]]
    assert quiz.grades() == []


def test_the_best_attempt_counts_whole_in_either_order(quiz):
    # The same variants, so that nothing but care keeps the two from merging.
    good, poor = quiz.row("ann", 0, lambda a, b: (a, "")), quiz.row("ann", 0, lambda a, b: (1, b))
    poor[-1] = "-"
    for both in ((good, poor), (poor, good)):
        marking = quiz.mark(*both, quiz.row("ann", finished=False))
        assert totals(marking) == {"ann": 8}
        said = " ".join(marking.notices)
        assert re.search("more than once.*ann@.*unfinished attempt.*ann@", said)


def test_an_unfinished_attempt_is_no_zero_and_a_later_download_settles_it(quiz):
    quiz.mark(quiz.row("ann"), quiz.row("ben", finished=False))
    marking = quiz.mark(quiz.row("ben", finished=False), quiz.row("ann"), file="again.csv")
    assert totals(marking) == {"ann": 10}
    [held] = marking.unmarked
    assert "ben@example.org has not submitted" in held
    marking = quiz.mark(quiz.row("ann"), quiz.row("ben"), file="later.csv")
    assert (totals(marking), marking.unmarked) == ({"ann": 10, "ben": 10}, ())


def test_a_later_download_takes_over_with_a_notice(quiz):
    quiz.mark(quiz.row("ann"))
    marking = quiz.mark(quiz.row("ann", 1, lambda a, b: (a, "")), file="later.csv")
    assert totals(marking) == {"ann": 8}
    assert "replaced" in " ".join(marking.notices)


def test_with_a_class_list_anyone_may_draw_any_paper(tmp_path):
    listed = [f"{name.title()},Lee,70{n},{name}@example.org" for n, name in enumerate("xyz")]
    roster = tmp_path / "class.csv"
    roster.write_text("\n".join(["First name,Last name,ID number,Email address", *listed]))
    quiz = Quiz(tmp_path, BANK.replace("d-separation", "bayes"), roster=roster)
    marking = quiz.mark(quiz.row("x", 1), quiz.row("y", 2), quiz.row("teacher"))
    assert (totals(marking), marking.absent) == ({"700": 10, "701": 10}, ("702",))
    assert "teacher@example.org is not on the class list" in marking.unmarked[0]
    page = (quiz.pack / "marking/feedback/700.html").read_text("utf-8")
    assert not re.search("Y Lee|Z Lee", page)


def test_a_quiz_marks_the_same_after_builds_that_recast_it_otherwise(quiz, monkeypatch):
    row = quiz.row("ann")
    monkeypatch.setattr(recasts, "LARGEST_NUMBER", 0)
    quiz.build(variants=3, jobs=1)
    quiz.build(variants=2, seed="other", formats="html")
    assert totals(quiz.mark(row)) == {"ann": 10}


def test_the_right_answers_are_never_taken_for_responses(quiz):
    for heading in ("Right answer {}", "Richtige Antwort {}", "正解 {}"):
        with pytest.raises(QuizgenError, match="lacks the students' responses"):
            quiz.mark(quiz.row("ann"), quiz.row("ben", 1), headings=[*GERMAN[:-1], heading])


def test_a_download_for_another_pack_is_refused(quiz):
    row = quiz.row("ann")
    shutil.rmtree(quiz.pack)
    quiz.build(variants=3, seed="other")
    with pytest.raises(QuizgenError, match="this pack has no variant"):
        quiz.mark(row)


def test_a_code_cannot_be_worked_out_from_the_question_and_a_guess_at_its_answer(tmp_path):
    bank = "title: T\nprecision: exact\nquestions: [{type: custom, text: Find it., answer: 1/3}]"
    codes = []
    for seed in "ab":
        (tmp_path / seed).mkdir()
        [[question]] = Quiz(tmp_path / seed, bank, variants=1, seed=seed).slots
        codes.append(re.match(r"Variant (\w+)-(\w+)/1 ", Page(question.source).text).groups())
    assert not {*codes[0]} & {*codes[1]}


def test_marks_by_hand_go_with_a_quiz(quiz):
    row = quiz.row("ann", 1, essay="They are independent.")
    quiz.mark(row)
    (marks := quiz.folder / "marks.csv").write_text("student,1c\nann@example.org,0.5\n")
    assert not quizgen.mark(quiz.pack, marks=marks).unmarked
    assert quiz.grades() == [["ann@example.org", "10.5"]]
    quiz.mark(row)
    assert quiz.grades() == [["ann@example.org", "10.5"]]


def total(marking):
    return marking.everyone[0].total


def test_an_old_download_does_not_undo_a_later_attempt(tmp_path):
    quiz = Quiz(tmp_path)
    first = quiz.row("ann", first=lambda both, rest: ("0.999", "0.999"))
    quiz.mark(first, quiz.row("bob", finished=False))
    best = total(quiz.mark(first, quiz.row("ann", 1), quiz.row("bob"), file="later.csv"))
    marking = quiz.mark(first, quiz.row("bob", finished=False))
    assert (total(marking), marking.unmarked) == (best, ())


@pytest.mark.parametrize("as_folder", [True, False])
def test_downloads_that_come_together_count_in_the_order_of_saving(tmp_path, as_folder):
    quiz = Quiz(tmp_path)
    shutil.copytree(quiz.pack, fresh := tmp_path / "fresh")
    (folder := tmp_path / "downloads").mkdir()
    first = quiz.row("ann", first=lambda both, rest: ("0.999", "0.999"))
    worse = total(quiz.mark(first, file="downloads/quiz.csv"))
    best = total(quiz.mark(first, quiz.row("ann", 1), file="downloads/quiz (1).csv"))
    os.utime(folder / "quiz.csv", (10**9, 10**9))
    named = [folder] if as_folder else sorted(folder.iterdir())
    assert total(quizgen.mark(fresh, *named)) == best > worse


def test_the_best_attempt_is_chosen_again_after_an_amendment(tmp_path):
    quiz = Quiz(tmp_path)
    other = quiz.row("ann", 1, first=lambda both, rest: (float(both), float(both)))
    full = total(quiz.mark(quiz.row("ann"), other, quiz.row("bob", first=lambda *_: (0.9, 0.9))))
    quizgen.amend(quiz.pack, "1b", answer="both")
    assert total(quizgen.mark(quiz.pack)) == full


def test_an_essay_that_could_make_another_attempt_the_best_is_shown(tmp_path):
    quiz = Quiz(tmp_path)
    quiz.mark(quiz.row("ann", essay="Good."), quiz.row("ann", 1, essay="Poor."))
    for _ in range(2):
        (row,) = rows(quiz.pack / "marking" / "review.csv")
        save_review(quiz.pack, [row | {"mark": row["out_of"] if row["answer"] == "Good." else "0"}])
        marking = quizgen.mark(quiz.pack)
    assert total(marking) == marking.everyone[0].out_of


def test_no_question_of_a_pool_can_be_drawn_twice(tmp_path):
    asked = (f"{{type: custom, text: Find {name}., answer: 0.5}}" for name in ("Al", "Be", "Ga"))
    quiz = Quiz(
        tmp_path, f"title: T\nquestions: [{{pick: 2, from: [{', '.join(asked)}]}}]", variants=12
    )
    first, second = ({re.search(r"Find (\w+)", q.source)[1] for q in slot} for slot in quiz.slots)
    assert (first & second, first | second) == (set(), {"Al", "Be", "Ga"})


def test_a_mark_by_hand_is_for_the_attempt_that_was_shown(tmp_path):
    quiz = Quiz(tmp_path)
    both = quiz.row("ann", essay="One."), quiz.row("ann", essay="Two.")
    quiz.mark(*both)
    for mark in ("0", "0.5"):
        (tmp_path / "essay.csv").write_text(f"student,1c\nann@example.org,{mark}\n")
        marking = quizgen.mark(quiz.pack, marks=tmp_path / "essay.csv")
        assert marking.everyone[0].waiting == (mark == "0")
    again = quiz.mark(*both, file="again.csv")
    assert (total(again), again.everyone[0].waiting) == (total(marking), 0)
