"""Whole terms, played at random against a model that is a few lists."""

import os
import random
from contextlib import suppress
from fractions import Fraction as F

import pytest

import quizgen
from quizgen.storage.record import Record
from tests.packs.course import BANK, LABELS, Course
from tests.packs.small_pack import everyone, graded, rows, save_review

WRONG, HEDGE = "7/5", "0.2 or 0.3"
"""No probability, so that nothing follows from it; and an answer that waits for the tutor."""


class Killed(BaseException):
    pass


class Term:
    def __init__(self, folder, chance, monkeypatch):
        self.course = Course(folder, bank=f"id: term\n{BANK}")
        self.chance, self.monkeypatch = chance, monkeypatch
        self.cells = []  # (file, student, label, text) for each cell that counts, even if empty
        self.held = []  # (file, student), for work on a friend's paper
        self.ever, self.decisions, self.amendments = set(), {}, []
        self.ever_decided = set()
        self.files = 0
        self.sheet()

    # The model

    def answers(self, student):
        return {label: text for _, who, label, text in self.cells if who == student and text}

    def mark_of(self, student, label):
        """None while it waits for the tutor, or for its column."""
        actions = {action for at, action in self.amendments if at == label}
        text = self.answers(student).get(label, "")
        if actions:
            return 0 if "drop" in actions else 2
        if (student, label, text) in self.decisions:
            return self.decisions[student, label, text]
        if not any(each[1:3] == (student, label) for each in self.cells):
            return None
        return None if text == HEDGE else 2 * (text == self.course.right(student)[label])

    def check(self):
        marking = self.course.mark()
        present = {who for _, who, _, _ in self.cells}
        marks = {who: [self.mark_of(who, label) for label in LABELS] for who in present}
        assert everyone(marking) == {who: sum(filter(None, own)) for who, own in marks.items()}
        assert graded(self.course.pack) == {w: sum(m) for w, m in marks.items() if None not in m}
        assert len(marking.unmarked) == len(self.held)
        assert {*marking.absent} == {*self.course.students} - present
        facts = [entry.fact for entry in Record(self.course.pack).entries]
        works = [work for fact in facts for work in getattr(fact, "works", ())]
        assert self.ever <= {(work.who, *cell) for work in works for cell in work.answers.items()}
        assert self.ever_decided <= {
            (f.subject.student, f.mark) for f in facts if hasattr(f, "subject")
        }

    # What a tutor does

    def run(self, command):
        """One time in three it is killed while it publishes, after which the record has it."""
        left, replace = iter(range(self.chance.randrange(1, 6))), os.replace

        def dying(source, target):
            if "/new/" in str(source) and next(left, None) is None:
                raise Killed
            replace(source, target)

        with self.monkeypatch.context() as patch, suppress(Killed):
            if self.chance.random() < 1 / 3:
                patch.setattr(os, "replace", dying)
            command()

    def sheet(self):
        self.files += 1
        name, lines = f"{self.files}.csv", []
        labels = self.chance.sample(LABELS, self.chance.randint(1, 3))
        for student in self.chance.sample(self.course.students, self.chance.randint(1, 3)):
            line = self.course.row(student, *labels)
            for label in labels:
                # A hedge in 1a could also send 1b to review.
                others = [WRONG, ""] + [HEDGE] * (label != "1a")
                line[label] = self.chance.choice([line[label]] * 3 + others)
            line[labels[0]] = line[labels[0]] or WRONG
            lines.append(line)
            given = [(student, label, line[label]) for label in labels]
            self.cells += [(name, *each) for each in given]
            self.ever.update(given)
        for _ in range(self.chance.choice([1, 1, 2])):
            self.run(lambda: self.course.mark(*lines, name=name))

    def copied_paper(self):
        if present := sorted({who for _, who, _, _ in self.cells}):
            self.files += 1
            name, friend = f"{self.files}.csv", self.chance.choice(present)
            line = self.course.row(friend, student=f"stranger {self.files}", **{"2a": name})
            self.course.mark(line, name=name)
            self.check_rival_and_reject(name)

    def check_rival_and_reject(self, name):
        self.held.append(name)
        self.check()
        self.course.review("reject", part="held", mark="")
        self.held.pop()

    def decide(self):
        if self.cells:
            _, student, label, _ = self.chance.choice([each for each in self.cells if each[3]])
            mark = self.chance.choice(["0", "0.5", "2"])
            review = rows(self.course.pack / "marking" / "review.csv")
            row = next((r for r in review if (r["student"], r["part"]) == (student, label)), None)
            if row is None:
                blank = dict.fromkeys(review[0] if review else ["id"], "")
                review.append(row := blank | {"student": student, "part": label})
            row["mark"] = mark
            save_review(self.course.pack, review)
            self.decisions[student, label, self.answers(student)[label]] = F(mark)
            self.ever_decided.add((student, F(mark)))
            self.run(self.course.mark)

    def amend(self):
        label, action = self.chance.choice(LABELS), self.chance.choice(["drop", "full_marks"])
        if made := [each for each in self.amendments if each[0] == label]:
            self.amendments.remove(made[-1])
            action = "undo"
        else:
            self.amendments.append((label, action))
        self.run(lambda: quizgen.amend(self.course.pack, label, **{action: True}))

    def forget(self):
        if self.cells:
            name, student, _, _ = self.chance.choice(self.cells)
            gone = self.chance.choice([name, student])
            self.cells = [each for each in self.cells if gone not in each[:2]]
            self.run(lambda: self.course.mark(forget=gone))

    def late_student(self):
        self.course.students.append(f"late{len(self.course.students)}")
        self.course.build()

    def mended_wording(self):
        self.course.bank = self.course.bank.replace("title: ", "title: A ")
        self.course.build()

    def careless_rebuild(self):
        if self.cells:
            with pytest.raises(quizgen.QuizgenError, match="would change the numbers"):
                self.course.build(seed="another")


@pytest.mark.parametrize("seed", range(int(os.environ.get("QUIZGEN_TERMS", 4))))
def test_nothing_is_lost_and_the_gradebook_holds_only_what_is_settled(tmp_path, monkeypatch, seed):
    chance = random.Random(seed)
    term = Term(tmp_path, chance, monkeypatch)
    steps = [term.sheet] * 4 + [term.decide] * 3 + [term.amend, term.forget] * 2
    steps += [term.copied_paper, term.late_student, term.mended_wording, term.careless_rebuild]
    for _ in range(20):
        term.check()
        chance.choice(steps)()
    term.check()
