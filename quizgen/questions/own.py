"""A tutor's own question. Its working, follow-through and mistakes all come from its formulas."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

from quizgen.draw.redraw import Redraw, redraw, require
from quizgen.draw.stream import Stream
from quizgen.engine.errors import ImpossibleEvidence
from quizgen.engine.inference import infer
from quizgen.engine.queries import chance
from quizgen.engine.separation import d_separated
from quizgen.model.answers import (
    INDEPENDENT,
    Answer,
    NameSet,
    Number,
    Numbers,
    Scale,
    Written,
    yes_no,
)
from quizgen.model.audit import TESTS
from quizgen.model.authored import Authored, Blank, OwnPart, Steps, rewritten
from quizgen.model.blocks import Blocks, Paragraph, para
from quizgen.model.evaluation import MOST_BITS, value_of
from quizgen.model.expressions import Event, Expr, Known, Num, Relation, Symbol, Term, Word, walk
from quizgen.model.question import Part, Question
from quizgen.questions import solve
from quizgen.questions.brief import Brief
from quizgen.questions.catalogue import QuestionType
from quizgen.questions.choosing import fixed_piece, named_story, numbered
from quizgen.questions.pieces import whole
from quizgen.questions.presenting import present
from quizgen.questions.setting import Setting
from quizgen.questions.working.equations import derive

T = TypeVar("T")
TRIES = 2000


@dataclass(frozen=True, slots=True)
class Params:
    authored: Authored
    setting: Setting | None
    values: dict[str, Known]


def _states(events: tuple[Expr, ...]) -> dict[str, str]:
    return {each.variable: each.state for each in events if isinstance(each, Event)}


def _names(variables: tuple[Expr, ...]) -> list[str]:
    return [each.name for each in variables if isinstance(each, Symbol)]


def _bound(formula: T, known: dict[str, Known], setting: Setting | None) -> T:
    """The formula with a value behind each name and query."""

    def quantity(node: Expr) -> Expr | None:
        if isinstance(node, Term) and setting:
            return Known(node, chance(setting.network, _states(node.of), _states(node.given)))
        return known[node.name] if isinstance(node, Blank) else None

    return rewritten(formula, quantity)


def _value(formula: Expr) -> Fraction:
    try:
        value = value_of(formula)
    except ArithmeticError as error:
        reason = "it divides by zero" if isinstance(error, ZeroDivisionError) else error
        raise Redraw(f"this formula has no value: {reason}") from None
    size = max(value.numerator.bit_length(), value.denominator.bit_length())
    require(size <= MOST_BITS, "this formula's exact value has too many digits")
    return value


def draw(stream: Stream, brief: Brief) -> Params:
    authored = brief.entry.own
    assert authored
    story = named_story(brief)
    piece = fixed_piece(brief) or (whole(story) if story else None)
    blamed: dict[str, str] = {}

    @contextmanager
    def at(key: str) -> Iterator[None]:
        """Remembers which line of the bank each reason to draw again comes from."""
        try:
            yield
        except (Redraw, ImpossibleEvidence) as reason:
            blamed[str(reason)] = key
            raise Redraw(str(reason)) from None

    def attempt() -> Params:
        setting = numbered(stream, brief, piece) if piece else None
        values: dict[str, Known] = {}
        for name, source in authored.values:
            with at(f"values.{name}"):
                values[name] = Known(Symbol(name), _drawn(stream, source, values, setting))
        for number, condition in enumerate(authored.conditions, 1):
            with at("where"):
                sides = pairwise(map(_value, _bound(condition, values, setting).operands))
                met = (TESTS[s](*pair) for s, pair in zip(condition.signs, sides, strict=True))
                require(all(met), f"condition {number} under 'where' is almost never met")
        known = dict(values)
        for index, part in enumerate(authored.parts):
            prefix = f"parts.{index}." if "parts" in brief.entry.places else ""
            with at(f"{prefix}answer"):
                answer = _answer(part.answer, known, setting, part.scale)
            for number, mistake in enumerate(part.mistakes):
                with at(f"{prefix}mistakes.{number}.answer"):
                    _require_alike(_answer(mistake.value, known, setting), answer)
            if isinstance(answer, Number):
                known[part.name] = Known(Symbol(part.name), answer.value)
        return Params(authored, setting, values)

    try:
        return redraw(stream, attempt, TRIES)
    except Redraw as reason:
        message = f"{reason}. Correct it, or change the values."
        raise brief.error(blamed.get(str(reason), "network"), message) from None


def _drawn(
    stream: Stream,
    source: Steps | tuple[Fraction, ...] | Expr,
    values: dict[str, Known],
    setting: Setting | None,
) -> Fraction:
    if isinstance(source, Steps):
        count = (source.high - source.low) // source.step + 1
        return source.low + source.step * stream.below(count)
    if isinstance(source, tuple):
        return stream.choice(source)
    return _value(_bound(source, values, setting))


def _answer(
    source: Expr | Blocks, known: dict[str, Known], setting: Setting | None, scale: Scale = "ratio"
) -> Answer:
    match source:
        case tuple():
            return Written(source)
        case Relation((Symbol(start), Symbol(end)), _, given) if setting:
            return yes_no(d_separated(setting.graph, start, end, _names(given)), INDEPENDENT)
        case Term(Word("blanket"), (Symbol(name),)) if setting:
            return NameSet(setting.graph.blanket(name), setting.graph.nodes)
        case Word("parameters") if setting:
            return Number(Fraction(setting.network.free_parameters()), "count")
        case Term(_, (Symbol(name),), given) if setting:
            evidence = _states(given)
            require(name not in evidence, f"{name} is both the query and evidence")
            labels = tuple(setting.p({name: state}, evidence) for state in setting.states(name))
            values = infer(setting.network, [name], evidence).values()
            return Numbers(values, labels, sums_to_one=True)
    value = _value(_bound(source, known, setting))
    require(
        scale != "probability" or 0 <= value <= 1,
        "this answer is not from 0 to 1, so it needs 'kind: number' or 'kind: count'",
    )
    require(scale != "count" or value.denominator == 1, "this count is not a whole number")
    require(scale != "odds" or value > 0, "these odds are not above 0")
    return Number(value, scale)


def _require_alike(wrong: Answer, right: Answer) -> None:
    alike = type(wrong) is type(right)
    if isinstance(wrong, Numbers) and isinstance(right, Numbers):
        alike = len(wrong.value) == len(right.value)
    require(alike, "this mistake's answer is not of the same kind as its part's")


class _Builder:
    def __init__(self, params: Params) -> None:
        self.setting, self.known = params.setting, dict(params.values)
        self.unexplained = {n: s for n, s in params.authored.values if isinstance(s, Expr)}
        """Values that are worked out from others, until the working has shown how."""

    def filled(self, words: T) -> T:
        def number(node: Expr) -> Expr | None:
            if not isinstance(node, Blank):
                return None
            self.unexplained.pop(node.name, None)
            return Num(self.known[node.name].value, "percent" if node.percent else None)

        return rewritten(words, number)

    def groundwork(self, formula: Expr) -> Blocks:
        """The working for each derived value and query that a formula uses."""
        blocks: Blocks = ()
        for node in dict.fromkeys(walk(formula)):
            if isinstance(node, Blank) and (source := self.unexplained.pop(node.name, None)):
                known = self.known[node.name]
                blocks += self.groundwork(source)
                blocks += (
                    derive(known.label, _bound(source, self.known, self.setting), known.value),
                )
            elif isinstance(node, Term) and self.setting:
                blocks += _probability_working(self.setting, node)
        return blocks

    def working(self, own: OwnPart, source: Expr, answer: Answer) -> tuple[Blocks, Expr | None]:
        """The working, and the formula that follows through."""
        if self.setting and (blocks := _structural_working(self.setting, source)) is not None:
            return blocks, None
        formula = _bound(source, self.known, self.setting)
        blocks = self.groundwork(source)
        if isinstance(answer, Number) and not isinstance(source, Term):
            blocks += (derive(self.label(own), formula, answer.value),)
        return blocks, formula

    def label(self, own: OwnPart) -> Expr:
        if own.label or not isinstance(own.answer, Term):
            return self.filled(own.label) or (
                Word("answer") if own.name.isdigit() else Symbol(own.name)
            )
        return own.answer

    def part(self, own: OwnPart) -> Part:
        blocks = self.filled(own.prompt)
        prompt = blocks[0].text if blocks and isinstance(blocks[0], Paragraph) else ()
        part = Part(
            name=own.name,
            prompt=prompt,
            detail=blocks[bool(prompt) :],
            marks=own.marks,
            answer=Written(()),
            idea=self.filled(own.hint),
            working=self.filled(own.explanation),
        )
        if isinstance(own.answer, tuple):
            return replace(part, answer=Written(self.filled(own.answer)))
        answer = _answer(own.answer, self.known, self.setting, own.scale)
        working, formula = self.working(own, own.answer, answer)
        mistakes = tuple(
            each.giving(_answer(each.value, self.known, self.setting).value)
            for each in own.mistakes
        )
        part = replace(
            part, answer=answer, working=part.working + working, formula=formula, mistakes=mistakes
        )
        if isinstance(answer, Number):
            self.known[own.name] = part.known(self.label(own))
        return part


def _structural_working(setting: Setting, query: Expr) -> Blocks | None:
    """For a query that is not for a single probability. The writers add the answer."""
    match query:
        case Relation((Symbol(start), Symbol(end)), _, given):
            return solve.independence(setting.graph, start, end, _names(given))[:-1]
        case Term(Word("blanket"), (Symbol(name),)):
            return solve.blanket(setting.graph, name)[:-1]
        case Word("parameters"):
            return solve.free_parameters(setting)[:-1]
        case Term(_, (Symbol(name),), given):
            evidence = _states(given)
            if set(evidence) == set(setting.graph.parents[name]):
                return (para("Read these from the table of ", Symbol(name), "."),)
            return solve.Inference(setting, True, ()).enumerated(name, evidence)
    return None


def _probability_working(setting: Setting, term: Term) -> Blocks:
    event, given = _states(term.of), _states(term.given)
    value = chance(setting.network, event, given)
    (name, *others) = event
    if not others and set(given) == set(setting.graph.parents[name]):
        return (
            para("Read this from the table of ", Symbol(name), "."),
            derive(term, Num(value), value),
        )
    if not value:
        return (
            para("No possible outcome agrees with all of this."),
            derive(term, Num(value), value),
        )
    inference = solve.Inference(setting, True, ())
    above, top = inference.chance({**event, **given})
    if not given:
        return above
    below, bottom = inference.chance(given)
    return (*above, *below, derive(term, top / bottom, value))


def build(params: Params) -> Question:
    builder, setting = _Builder(params), params.setting
    statement = builder.filled(params.authored.statement)
    parts = tuple(map(builder.part, params.authored.parts))
    if setting:
        statement += present(setting)
    return Question(
        title=setting.titled("") if setting else "",
        statement=statement,
        parts=parts,
        story=setting.story if setting else None,
    )


TYPE = QuestionType(
    id="custom",
    title="Your own question",
    topic="own",
    asks=("What you write",) * 3,
    draw=draw,
    build=build,
    pins=("story", "network"),
)
