"""A student's answers to a whole paper, marked, with the tutor's decisions applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from quizgen.marking.judge import Verdict, mark_parts
from quizgen.marking.key import KeyPaper, KeyPart, KeyQuestion


@dataclass(frozen=True, slots=True)
class Script:
    """What one student handed in."""

    student: str
    name: str
    paper: KeyPaper
    answers: Mapping[str, str]
    """By the part's label."""


class Subject(NamedTuple):
    """What a decision is about. It holds only while all of this stays the same."""

    student: str
    part: str
    paper: str
    typed: str


class Decision(NamedTuple):
    """With no `mark`, the tutor has only commented."""

    mark: Fraction | None
    comment: str


class MarkedPart(NamedTuple):
    part: KeyPart
    typed: str
    verdict: Verdict
    decision: Decision | None

    @property
    def decided(self) -> bool:
        return self.decision is not None and self.decision.mark is not None

    @property
    def waiting(self) -> bool:
        """Whether a person has still to look at it."""
        return bool(self.verdict.reason) and not self.decided

    @property
    def marks(self) -> Fraction:
        if self.decision and self.decision.mark is not None:
            return self.decision.mark
        return self.verdict.marks


@dataclass(frozen=True, slots=True)
class MarkedQuestion:
    title: str
    types: tuple[str, ...]
    parts: tuple[MarkedPart, ...]
    marks: Fraction
    out_of: Fraction


@dataclass(frozen=True, slots=True)
class MarkedScript:
    student: str
    name: str
    paper: KeyPaper
    questions: tuple[MarkedQuestion, ...]
    parts: tuple[MarkedPart, ...]
    total: Fraction
    out_of: Fraction

    def subject(self, marked: MarkedPart) -> Subject:
        return Subject(self.student, marked.part.label, self.paper.code, marked.typed)

    @property
    def is_empty(self) -> bool:
        return not self.total and all(part.verdict.status == "blank" for part in self.parts)

    @property
    def waiting(self) -> int:
        return sum(part.waiting for part in self.parts)


def attending(scripts: Sequence[MarkedScript]) -> Sequence[MarkedScript]:
    """Those who answered something, if anyone did. Absentees' zeros would distort every figure."""
    return [script for script in scripts if not script.is_empty] or scripts


def mark_script(script: Script, decisions: Mapping[Subject, Decision]) -> MarkedScript:
    questions = tuple([_question(script, each, decisions) for each in script.paper.questions()])
    return MarkedScript(
        script.student,
        script.name,
        script.paper,
        questions,
        tuple([part for question in questions for part in question.parts]),
        _total([question.marks for question in questions]),
        _total([question.out_of for question in questions]),
    )


def _question(
    script: Script, question: KeyQuestion, decisions: Mapping[Subject, Decision]
) -> MarkedQuestion:
    key, code = script.paper.key, script.paper.code
    typed = [script.answers.get(part.label, "") for part in question.parts]
    verdicts = mark_parts(question.parts, typed, key.tolerance, key.follow_through)
    parts = tuple(
        MarkedPart(
            part, text, verdict, decisions.get(Subject(script.student, part.label, code, text))
        )
        for part, text, verdict in zip(question.parts, typed, verdicts, strict=True)
    )
    earned = _total([part.marks for part in parts])
    out_of = _total([part.marks for part in question.parts])
    return MarkedQuestion(question.title, question.types, parts, earned, out_of)


def _total(marks: list[Fraction]) -> Fraction:
    """Reducing once, at the end, is several times faster than a Fraction for each step."""
    top, bottom = 0, 1
    for each in marks:
        numerator, denominator = each.as_integer_ratio()
        top, bottom = top * denominator + numerator * bottom, bottom * denominator
    return Fraction(top, bottom)
