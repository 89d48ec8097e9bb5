"""A student's answers to a whole paper, marked, with amendments and decisions applied."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from quizgen.marking.entries import Decision, Page, ReusableMark, Subject
from quizgen.marking.ink import UNREAD, Handwriting
from quizgen.marking.judge import Verdict, mark_parts
from quizgen.marking.verification import next_unverified, pending_verdict
from quizgen.model.answers.reading.text import is_dash
from quizgen.model.question import Paper, Part, Question, Rubric, part_letter, split_label
from quizgen.model.sections import counted

_NONE = Fraction(0)
_RIGHT = ("correct", "follow-through")
_UNWORKABLE = "The answer that you gave with amend does not fit this paper, so give the mark."
_AWAITED = "The marks given by hand so far leave this part out. Give 0 if it was not attempted."


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a person has said of one answer. With no `mark`, they have only commented."""

    mark: Fraction | None = None
    comment: str = ""
    by_hand: bool = False
    """Whether it comes from a sheet of marks, and so holds whatever was typed."""
    before_amendment: bool = False
    ticked: tuple[ReusableMark, ...] = ()
    from_ticks: bool = False
    """Whether the mark is what the ticks add up to."""

    @property
    def says_something(self) -> bool:
        return self.mark is not None or bool(self.comment or self.ticked)

    @property
    def comments(self) -> str:
        """All that the student is told, a line for each."""
        return "\n".join(filter(None, [*(each.text for each in self.ticked), self.comment]))


@dataclass(frozen=True, slots=True, kw_only=True)
class Script:
    """All that counts of one student's work. Each mapping is by the part's label."""

    student: str
    name: str = ""
    alias: str = ""
    paper: str
    answers: Mapping[str, str]
    papers: Mapping[str, str] = field(default_factory=dict)
    doubts: Mapping[str, str] = field(default_factory=dict)
    identity: Mapping[str, str] = field(default_factory=dict)
    judgements: Mapping[str, Judgement] = field(default_factory=dict)
    past: Mapping[str, Decision] = field(default_factory=dict)
    """Decisions on answers that have since been replaced."""
    inks: Mapping[str, Handwriting] = field(default_factory=dict)
    """For each answer that is on paper, whose text in `answers` may be only the machine's guess."""
    pages: tuple[Page, ...] = ()
    awaited: tuple[str, ...] = ()
    """The parts that no sheet has reached yet, as when one of two markers has finished."""
    not_begun: tuple[str, ...] = ()
    """Those of them that nobody has begun, so that it is not known who chose their question."""
    is_given_zero: bool = False
    """Whether their only marks are from a sheet of zeros, which is one for absent students."""

    @property
    def is_empty(self) -> bool:
        return not (self.judgements or any(self.answers.values()))

    @property
    def has_sat(self) -> bool:
        if self.is_given_zero and not any(self.answers.values()):
            return any(each.mark for each in self.judgements.values())
        return not self.is_empty

    def has_attempted(self, label: str) -> bool:
        """An empty box or a missing page is no attempt, unless a person gave marks for it."""
        said, ink = self.judgements.get(label), self.inks.get(label)
        if ink and ink.is_empty:
            return bool(said and said.mark)
        return bool(said) or _is_attempt(self.answers.get(label, ""))

    def subject(self, label: str) -> Subject:
        code = self.papers.get(label, self.paper)
        return Subject(self.student, label, code, self.answers.get(label, ""))


def _is_attempt(typed: str) -> bool:
    return bool(typed) and not is_dash(typed)


class Alternative(NamedTuple):
    """Another answer that the tutor accepts for a part, and the question as it then runs on."""

    position: int
    parts: tuple[Part, ...]
    marks: Fraction | None
    mistake: str = ""


@dataclass(frozen=True, slots=True)
class Amended:
    """A question after its amendments. Parts are named by their positions."""

    question: Question
    alternatives: tuple[Alternative, ...] = ()
    dropped: frozenset[int] = frozenset()
    given_away: frozenset[int] = frozenset()
    unworkable: frozenset[int] = frozenset()
    """The parts whose new answer cannot be worked out on this paper, which was built later."""


class MarkedPart(NamedTuple):
    label: str
    part: Part
    typed: str
    verdict: Verdict
    judgement: Judgement | None = None
    amendment: str = ""
    """What changed the mark, if anything did: `drop`, `full-marks`, `accept` or `answer`."""
    ink: Handwriting | None = None
    unverified: bool = False
    """Whether it is ink whose reading cannot be marked until a person confirms it."""

    @property
    def status(self) -> str:
        if self.unverified and self.waiting:
            return "pending"
        return "dropped" if self.amendment == "drop" else self.verdict.status

    @property
    def decided(self) -> bool:
        """An amendment overrides a mark that a person gave, but only in the student's favour."""
        said = self.judgement
        if said is None or said.mark is None or self.amendment in ("drop", "full-marks"):
            return False
        return not (self.amendment and said.before_amendment and self.verdict.marks > said.mark)

    @property
    def waiting(self) -> bool:
        """Whether a person has still to look at it."""
        settled = self.decided or self.amendment in ("drop", "full-marks")
        return bool(self.verdict.reason) and not settled

    @property
    def out_of(self) -> Fraction:
        return _NONE if self.amendment == "drop" else Fraction(self.part.marks)

    @property
    def marks(self) -> Fraction:
        if self.amendment in ("drop", "full-marks"):
            return self.out_of
        if self.judgement and self.judgement.mark is not None and self.decided:
            return self.judgement.mark
        return self.verdict.marks


@dataclass(frozen=True, slots=True)
class MarkedQuestion:
    question: Question
    parts: tuple[MarkedPart, ...]
    marks: Fraction
    out_of: Fraction
    counts: bool = True
    """False for one that is left over in a section that offers a choice."""

    @property
    def attempted(self) -> bool:
        return any(_is_attempt(each.typed) or each.judgement for each in self.parts)


@dataclass(frozen=True, slots=True)
class MarkedScript:
    script: Script
    rubric: Rubric
    questions: tuple[MarkedQuestion, ...]
    total: Fraction
    out_of: Fraction
    untyped: tuple[str, ...] = ()
    """The parts that may yet add to the total, when a sheet reaches them."""

    @property
    def parts(self) -> list[MarkedPart]:
        return [part for question in self.questions for part in question.parts]


def mark_script(
    script: Script, paper: Paper, amended: Mapping[int, Amended] | None = None
) -> MarkedScript:
    """`amended` holds the questions that have amendments, by number."""
    rubric = paper.rubric
    questions = [
        _question(script, number, question, (amended or {}).get(number), rubric)
        for number, question in enumerate(paper.questions, 1)
    ]
    # Of two questions with equal marks, one that was attempted is the one that was chosen.
    ranks = [each.marks if each.attempted or each.marks else Fraction(-1) for each in questions]
    chosen = counted(rubric.sections, ranks)
    questions = [replace(each, counts=n in chosen) for n, each in enumerate(questions, 1)]
    awaited = _awaited(script, rubric, questions) if script.awaited else []
    untyped: tuple[str, ...] = ()
    if script.answers:  # they may come as answers or as marks, so there is nothing yet to decide
        parts = (part for each in questions for part in each.parts if part.label in awaited)
        untyped = tuple(p.label for p in parts if not p.decided and p.marks < p.out_of)
    elif awaited:
        questions = [_awaiting(each, awaited) for each in questions]
    total = sum((each.marks for each in questions if each.counts), _NONE)
    out_of = sum((each.out_of for each in questions if each.counts), _NONE)
    return MarkedScript(script, rubric, tuple(questions), total, out_of, untyped)


def _awaited(script: Script, rubric: Rubric, questions: Sequence[MarkedQuestion]) -> list[str]:
    """A student may also have chosen a question that nobody has begun to mark or to type in."""
    offered = (questions[n - 1] for s in rubric.sections if s.answer for n in s.numbers)
    too_few = any(each.counts and not each.attempted for each in offered)
    to_beat: dict[int, Fraction] = {}
    for section in (each for each in rubric.sections if each.answer):
        lowest = min(questions[n - 1].marks for n in section.numbers if questions[n - 1].counts)
        to_beat |= dict.fromkeys(section.numbers, lowest)
    awaited = []
    for number, each in enumerate(questions, 1):
        if each.counts or each.out_of > to_beat[number]:
            may_be_chosen = too_few or each.counts or each.attempted
            labels = script.awaited if may_be_chosen else script.not_begun
            awaited += [part.label for part in each.parts if part.label in labels]
    return awaited


def _awaiting(question: MarkedQuestion, labels: Sequence[str]) -> MarkedQuestion:
    parts = (
        part._replace(verdict=part.verdict._replace(reason=_AWAITED))
        if part.label in labels
        else part
        for part in question.parts
    )
    return replace(question, parts=tuple(parts))


def _question(
    script: Script, number: int, question: Question, amended: Amended | None, rubric: Rubric
) -> MarkedQuestion:
    labels = [f"{number}{part_letter(index)}" for index in range(len(question.parts))]
    typed = [script.answers.get(label, "") for label in labels]
    inks = [script.inks.get(label) for label in labels]
    unverified: set[int] = set()
    while True:  # nothing may follow through from a reading that nobody has confirmed
        texts = [UNREAD if index in unverified else text for index, text in enumerate(typed)]
        verdicts = _verdicts(question.parts, texts, rubric)
        changes = [""] * len(labels)
        if amended:
            verdicts, changes = _amended_verdicts(amended, texts, verdicts, rubric)
        if (found := next_unverified(question.parts, inks, verdicts, unverified)) is None:
            break
        unverified.add(found)
    if amended:
        question = amended.question
        optional = any(each.answer and number in each.numbers for each in rubric.sections)
        took_part = not optional or any(map(script.has_attempted, labels))
        for index in amended.given_away if script.has_sat and took_part else ():
            changes[index] = "full-marks"
        for index in amended.dropped:
            changes[index] = "drop"
    parts = []
    for index, (label, part, verdict, ink) in enumerate(
        zip(labels, question.parts, verdicts, inks, strict=True)
    ):
        if ink and index in unverified:
            verdict = pending_verdict(part, ink)
        if amended and index in amended.unworkable and typed[index]:
            verdict = verdict._replace(reason=_UNWORKABLE)
        if label in script.doubts:
            verdict = verdict._replace(reason=script.doubts[label])
        said, change = script.judgements.get(label), changes[index]
        parts.append(
            MarkedPart(label, part, typed[index], verdict, said, change, ink, index in unverified)
        )
    marks = sum((each.marks for each in parts), _NONE)
    return MarkedQuestion(question, tuple(parts), marks, sum((p.out_of for p in parts), _NONE))


def _verdicts(parts: Sequence[Part], typed: Sequence[str], rubric: Rubric) -> list[Verdict]:
    return mark_parts(parts, typed, rubric.tolerance, rubric.follow_through, is_final=True)


def _amended_verdicts(
    amended: Amended, typed: Sequence[str], before: Sequence[Verdict], rubric: Rubric
) -> tuple[list[Verdict], list[str]]:
    parts = amended.question.parts
    verdicts = _verdicts(parts, typed, rubric)
    changes = ["answer" * (a.marks != b.marks) for a, b in zip(before, verdicts, strict=True)]
    for index, others, marks, mistake in amended.alternatives:
        own, other = verdicts[index], _verdicts(others, typed, rubric)
        whole = Fraction(parts[index].marks)
        if mistake and own.diagnosis == mistake:
            earned = whole
        elif other[index].status in _RIGHT:
            earned = other[index].marks
        else:
            continue
        earned = earned if marks is None else min(earned, marks)
        if earned > own.marks:
            verdicts[index] = own._replace(
                status="correct" if earned == whole else "partial",
                marks=earned,
                reason="",
                followed=None,
            )
            changes[index] = "accept"
        if earned == whole:  # it is no error, so what follows from it loses nothing
            for later in range(index + 1, len(parts)):
                if other[later].marks > verdicts[later].marks:
                    verdicts[later], changes[later] = other[later], "accept"
    return verdicts, changes


def patchwork(papers: Mapping[str, Paper], first: Paper) -> Paper:
    """The paper of an online quiz, in which each part, by its label, came from any variant."""
    by_part = {split_label(label): paper for label, paper in papers.items()}
    questions = []
    for number, usual in enumerate(first.questions, 1):
        drawn = {
            letters: paper.questions[number - 1]
            for (asked, letters), paper in by_part.items()
            if asked == number
        }
        main = next(iter(drawn.values()), usual)
        sources = [drawn.get(part_letter(index), main) for index in range(len(main.parts))]
        parts = tuple(source.parts[index] for index, source in enumerate(sources))
        questions.append(replace(main, parts=parts))
    return replace(first, questions=tuple(questions))
