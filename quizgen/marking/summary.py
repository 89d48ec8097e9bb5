"""A marked script in brief: all that the tables of marks and the report need of it.

A class is kept in this form between runs, so that a late sheet marks only its own students.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from quizgen.marking.coincidences import stray_numbers
from quizgen.marking.results import MarkedPart, MarkedScript
from quizgen.model.frozen import fraction
from quizgen.model.question import Question


class PartResult(NamedTuple):
    label: str
    status: str
    marks: Fraction
    out_of: Fraction
    diagnosis: str | None = None
    advice: str = ""
    decided: bool = False
    comment: str | None = None
    """None unless a person has decided or commented."""
    waiting: bool = False
    stray: Sequence[str] = ()
    """The numbers in an answer that is wrong in no known way."""
    reading: str | None = None
    """The machine's best guess at an answer in ink."""


class QuestionResult(NamedTuple):
    kind: str
    parts: int
    marks: Fraction
    out_of: Fraction
    counts: bool


class Query(NamedTuple):
    """An answer for the review list, in words."""

    label: str
    key: str
    why: str
    prompt: str


class Result(NamedTuple):
    student: str
    name: str
    paper: str
    total: Fraction
    out_of: Fraction
    questions: Sequence[QuestionResult]
    parts: Sequence[PartResult]
    queries: Sequence[Query] = ()
    is_empty: bool = False
    """Whether nothing at all was answered or marked."""
    untyped: Sequence[str] = ()
    """The parts that no sheet has reached yet, in a script that has typed answers."""

    @property
    def waiting(self) -> int:
        return sum(part.waiting for part in self.parts)

    @property
    def is_finished(self) -> bool:
        return not (self.waiting or self.untyped)

    def by_question(self) -> list[tuple[QuestionResult, Sequence[PartResult]]]:
        found, start = [], 0
        for question in self.questions:
            found.append((question, self.parts[start : start + question.parts]))
            start += question.parts
        return found


def question_kind(question: Question) -> str:
    """Tells apart the questions that a pool can put under one number."""
    own = question.types in (("custom",), ("written",))
    name = (own and question.title) or " + ".join(question.types)
    return (
        f"{name}, number {question.place_in_pool} in its pool" if question.place_in_pool else name
    )


def summarised(marked: MarkedScript, queries: Sequence[Query] = ()) -> Result:
    script = marked.script
    questions = [
        QuestionResult(question_kind(q.question), len(q.parts), q.marks, q.out_of, q.counts)
        for q in marked.questions
    ]
    parts = list(map(_part, marked.parts))
    who = script.student, script.name, script.paper
    totals = marked.total, marked.out_of
    return Result(*who, *totals, questions, parts, queries, script.is_empty, marked.untyped)


def _part(marked: MarkedPart) -> PartResult:
    mistake = None if marked.status == "dropped" else marked.verdict.mistake
    return PartResult(
        marked.label,
        marked.status,
        marked.marks,
        marked.out_of,
        mistake.id if mistake else None,
        mistake.advice if mistake else "",
        marked.decided,
        marked.judgement.comments if marked.judgement else None,
        marked.waiting,
        tuple(map(str, stray_numbers(marked))),
        marked.ink.reading if marked.ink else None,
    )


def restored(stored: Any) -> Result:
    """From JSON, in which a result is a list of its fields and a fraction is text."""
    student, name, paper, total, out_of, questions, parts, queries, is_empty, untyped = stored
    return Result(
        student,
        name,
        paper,
        fraction(total),
        fraction(out_of),
        [QuestionResult(q[0], q[1], fraction(q[2]), fraction(q[3]), q[4]) for q in questions],
        [PartResult(p[0], p[1], fraction(p[2]), fraction(p[3]), *p[4:]) for p in parts],
        [Query(*each) for each in queries],
        is_empty,
        untyped,
    )


def attending(results: Sequence[Result]) -> Sequence[Result]:
    """Those who answered something, if anyone did. Absentees' zeros would distort every figure."""
    return [result for result in results if not result.is_empty] or results
