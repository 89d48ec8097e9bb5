"""Sets the questions of one paper: draws, builds, checks, and draws again until each is fair."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from quizgen.authoring.exposure import exposed
from quizgen.authoring.question_type import QuestionType
from quizgen.authoring.request import Request
from quizgen.draw.redraw import Redraw, redraw, require
from quizgen.draw.stream import Stream
from quizgen.engine.errors import EngineError, ImpossibleEvidence
from quizgen.model.audit import effort, verify
from quizgen.model.authored import Adaptation
from quizgen.model.bank import Bank, Entry
from quizgen.model.errors import QuizgenError
from quizgen.model.printable import in_full
from quizgen.model.question import Marks, Question, part_letter
from quizgen.model.scenario import Scenario
from quizgen.model.tolerance import Tolerance
from quizgen.papers.adaptation import adapted, fixed_parts
from quizgen.papers.entries import kinds_of
from quizgen.papers.fairness import doubts, shortcuts_in, with_telling_mistakes
from quizgen.papers.links import linked
from quizgen.papers.marks import worth
from quizgen.papers.multiple_choice import (
    Offer,
    has_room_above,
    offers,
    posed,
    worded_for_choosing,
)
from quizgen.papers.shared_network import merged, with_shared_network
from quizgen.papers.structure import check_marks, chosen_entries, place_in_pool

TRIES = 200
TRIES_ON_ONE_NETWORK = 12
TRIES_BEFORE_TRUSTING_THE_TUTOR = 40

Outline = tuple[tuple[str, Marks], ...]


@dataclass(frozen=True, slots=True)
class Drawn:
    question: Question
    redraws: int
    doubts: tuple[str, ...]
    """Where the tutor's own numbers cannot tell a mistake from the right answer."""
    entry: Entry
    tally: Counter[tuple[int, str]]
    """How the tutor's formulas fared on the way. See `Request`."""
    offers: tuple[Offer, ...] = ()
    """In a multiple-choice question, each part as it was, with the values behind its options."""
    shortcuts: tuple[tuple[str, bool], ...] = ()
    """The name of each part that invites a shortcut, and whether that gives the right answer."""


@dataclass(slots=True)
class _Setter:
    """Draws one entry. While `strict`, a doubtful part is drawn again."""

    stream: Stream
    request: Request
    kinds: Sequence[QuestionType[Any]]
    tolerance: Tolerance
    pattern: tuple[Outline, int] | None = None
    strict: bool = True
    failures: list[str] = field(default_factory=list)
    fixed: set[str] = field(default_factory=set)
    """The parts to which the tutor gave marks."""
    blamed: dict[str, str] = field(default_factory=dict)
    """The key of the bank behind each reason for which the tutor's own parts refused a draw."""

    def settle(self) -> Question:
        entry = self.request.entry
        if not (entry.given or entry.network or entry.own or entry.adaptation):
            return redraw(self.stream, self.attempt, TRIES)
        try:
            return redraw(self.stream, self.attempt, TRIES_BEFORE_TRUSTING_THE_TUTOR)
        except Redraw:
            self.strict = False
            return redraw(self.stream, self.attempt, TRIES)

    def attempt(self) -> Question:
        if len(self.kinds) == 1:
            question = self.one(self.kinds[0], self.request)
        else:
            request = with_shared_network(self.stream, self.request, self.kinds)
            each = [self.on_shared(kind, request) for kind in self.kinds]
            question = exposed(merged(request, self.kinds, each), request.shared)
        if self.request.entry.adaptation:
            question = self.adapt(question, self.request.entry.adaptation)
        if self.pattern:
            usual_outline, usual = self.pattern
            alike = abs(total_effort(question) - usual) <= max(usual // 4, 4)
            require(outline(question) == usual_outline and alike, "its variants differ too much")
        return question

    def adapt(self, question: Question, adaptation: Adaptation) -> Question:
        question = replace(question, parts=linked(question.parts))
        authored = adaptation(question)
        question = adapted(question, authored, self.stream, self.request, self.blamed)
        self.fixed = fixed_parts(authored)
        self.require_fair(question)
        return question

    def require_fair(self, question: Question) -> None:
        for part in question.parts if self.strict else ():
            for doubt in doubts(part, self.tolerance):
                raise Redraw(doubt)
            if self.request.entry.style == "multiple-choice":
                require(has_room_above(part.answer), "the right option must be the largest")

    def on_shared(self, kind: QuestionType[Any], request: Request) -> Question:
        # Each type sees only the pins that it takes.
        unused: dict[str, Any] = {
            pin: None for pin in ("query", "evidence", "order") if pin not in kind.pins
        }
        own = replace(request, entry=replace(request.entry, **unused))
        try:
            return redraw(self.stream, lambda: self.one(kind, own), TRIES_ON_ONE_NETWORK)
        except Redraw as reason:
            raise Redraw(f"for '{kind.id}', {reason}") from None

    def one(self, kind: QuestionType[Any], request: Request) -> Question:
        try:
            drawn = kind.draw(self.stream, request)
            question: Question = kind.build(drawn)
            self.require_fair(question)
        except (Redraw, ImpossibleEvidence) as reason:
            self.failures.append(str(reason))
            raise Redraw(str(reason)) from None
        return question if request.shared else exposed(question, drawn)


def _stated_in_full(question: Question) -> Question:
    """Prints exactly whatever a student works from. The solution may still round."""
    parts = tuple(
        replace(p, lead=in_full(p.lead), prompt=in_full(p.prompt), detail=in_full(p.detail))
        for p in question.parts
    )
    return replace(question, statement=in_full(question.statement), parts=parts)


def outline(question: Question) -> Outline:
    return tuple((part.name, part.marks) for part in question.parts)


def total_effort(question: Question) -> int:
    return sum(map(effort, question.parts))


_patterns: dict[tuple[str, int, Tolerance], tuple[Outline, int]] = {}


def _pattern(
    request: Request, kinds: list[QuestionType[Any]], rule: Tolerance
) -> tuple[Outline, int]:
    """The usual parts and effort of an entry whose network its types did not choose.

    Every variant is held to these. They come from fixed trial draws, so all students share them.
    """
    key = (repr(replace(request.entry, places={})), hash(request.scenarios), rule)
    if key not in _patterns:
        fresh = replace(request, told=())
        trials = [_Setter(Stream("pattern", n), fresh, kinds, rule).settle() for n in range(7)]
        usual = Counter(map(outline, trials)).most_common(1)[0][0]
        efforts = sorted(total_effort(each) for each in trials if outline(each) == usual)
        _patterns[key] = usual, efforts[len(efforts) // 2]
    return _patterns[key]


def draw_question(
    entry: Entry,
    scenarios: tuple[Scenario, ...],
    stream: Stream,
    tolerance: Tolerance = Tolerance(),  # noqa: B008 (it is frozen)
    told: tuple[str, ...] = (),
) -> Drawn:
    kinds = kinds_of(entry)
    setter = _Setter(stream, Request(entry, scenarios, told), kinds, tolerance)
    try:
        if len(kinds) > 1 or entry.network or entry.story:
            setter.pattern = _pattern(setter.request, kinds, tolerance)
        question = setter.settle()
    except Redraw as reason:
        if key := setter.blamed.get(str(reason)):
            raise setter.request.error(key, f"{reason}. Correct it.") from None
        remedy = "Change it, or its values." if entry.own else "Change its level or what it pins."
        message = f"this question cannot be set: {reason}. {remedy}"
        raise QuizgenError(message, entry.place()) from None
    except EngineError as error:
        raise QuizgenError(f"this question cannot be set: {error}.", entry.place()) from None
    question = replace(question, parts=linked(question.parts))
    if entry.given or entry.network or entry.own or entry.story or entry.adaptation:
        question = _stated_in_full(question)
    verify(question)
    doubtful = tuple(
        f"part ({part_letter(index)}): {doubt}"
        for index, part in enumerate(() if setter.strict else question.parts)
        for doubt in doubts(part, tolerance)
    )
    shortcuts = tuple(shortcuts_in(question.parts))
    parts = tuple(with_telling_mistakes(part, tolerance, setter.strict) for part in question.parts)
    offered: tuple[Offer, ...] = ()
    if entry.style == "multiple-choice":
        if all(part.answer.by_hand for part in parts):
            raise QuizgenError(
                "a written answer has no options to choose from. Remove 'style', or make this a"
                " 'custom' question with 'options'.",
                entry.place("style"),
            )
        offered = tuple(offers(parts, stream, tolerance))
        parts = tuple(posed(each, tolerance) for each in offered)
        if not (entry.own or entry.adaptation):  # a tutor's words stay as they are
            parts = tuple(map(worded_for_choosing, parts))
    if entry.marks is not None:
        fixed = fixed_parts(entry.own) if entry.own else setter.fixed
        efforts = partial(_usual_efforts, entry, scenarios, tolerance)
        parts = worth(parts, entry.marks, entry.place("marks"), efforts, fixed)
    title = entry.title or question.title
    question = replace(
        question, title=title, parts=parts, types=entry.types, level=entry.level, form=entry.form
    )
    tally = setter.request.tally
    return Drawn(question, len(setter.failures), doubtful, entry, tally, offered, shortcuts)


_efforts: dict[str, Counter[str]] = {}


def _usual_efforts(entry: Entry, scenarios: tuple[Scenario, ...], rule: Tolerance) -> Counter[str]:
    """The arithmetic in each part over some fixed trial draws, which all students share."""
    entry = replace(entry, marks=None, style="typed")
    if (key := repr(replace(entry, places={}))) not in _efforts:
        trials = (draw_question(entry, scenarios, Stream("efforts", n), rule) for n in range(3))
        each = (Counter({part.name: effort(part) for part in t.question.parts}) for t in trials)
        _efforts[key] = sum(each, Counter())
    return _efforts[key]


_marks: dict[str, Marks] = {}


def _marks_of(bank: Bank, entry: Entry) -> Marks:
    """Every variant is worth the same, so where the tutor gave no marks one trial draw tells."""
    if entry.marks is not None:
        return entry.marks
    if (key := repr(replace(entry, places={}))) not in _marks:
        trial = draw_question(entry, bank.scenarios, Stream("marks"), bank.rubric.tolerance)
        _marks[key] = trial.question.marks
    return _marks[key]


def check_bank_marks(bank: Bank) -> None:
    check_marks(bank, partial(_marks_of, bank))


def draw_questions(bank: Bank, seed: str, student: str) -> list[Drawn]:
    """Each question has a stream of its own, so no student or later question disturbs it."""
    drawn = []
    told: tuple[str, ...] = ()
    check_bank_marks(bank)
    for number, entry in enumerate(chosen_entries(bank, seed, student), 1):
        stream = Stream(seed, bank.id, student, number)
        each = draw_question(entry, bank.scenarios, stream, bank.rubric.tolerance, told)
        if place := place_in_pool(bank, entry):
            each = replace(each, question=replace(each.question, place_in_pool=place))
        drawn.append(each)
        if story := each.question.story:
            told += (story,)
    return drawn


def set_questions(bank: Bank, seed: str, student: str) -> tuple[Question, ...]:
    return tuple(each.question for each in draw_questions(bank, seed, student))


def samples(name: str, scenarios: tuple[Scenario, ...]) -> list[Question]:
    """One fixed variant of each level of a type, to show what parts it has."""
    entries = (Entry(types=(name,), level=level) for level in (1, 2, 3))
    return [draw_question(entry, scenarios, Stream("sample")).question for entry in entries]
