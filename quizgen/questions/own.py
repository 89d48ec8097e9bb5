"""A tutor's own question. Its working, follow-through and mistakes all come from its formulas."""

from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any, TypeVar

from quizgen.draw.redraw import Redraw, redraw, require
from quizgen.draw.stream import Stream
from quizgen.engine.inference import infer
from quizgen.engine.queries import chance
from quizgen.engine.separation import d_separated
from quizgen.model.answers import INDEPENDENT, Answer, NameSet, Number, Numbers, Written, yes_no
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
        raise Redraw(f"a formula has no value: {reason}") from None
    size = max(value.numerator.bit_length(), value.denominator.bit_length())
    require(size <= MOST_BITS, "a formula's exact value has too many digits")
    return value


def draw(stream: Stream, brief: Brief) -> Params:
    authored = brief.entry.own
    assert authored
    story = named_story(brief)
    piece = fixed_piece(brief) or (whole(story) if story else None)

    def attempt() -> Params:
        setting = numbered(stream, brief, piece) if piece else None
        values: dict[str, Known] = {}
        for name, source in authored.values:
            if isinstance(source, Steps):
                count = (source.high - source.low) // source.step + 1
                value = source.low + source.step * stream.below(count)
            elif isinstance(source, tuple):
                value = stream.choice(source)
            else:
                value = _value(_bound(source, values, setting))
            values[name] = Known(Symbol(name), value)
        for number, condition in enumerate(authored.conditions, 1):
            sides = pairwise(_value(each) for each in _bound(condition, values, setting).operands)
            met = all(TESTS[sign](*pair) for sign, pair in zip(condition.signs, sides, strict=True))
            require(met, f"condition {number} under 'where' is almost never met")
        return Params(authored, setting, values)

    try:
        return redraw(stream, attempt, TRIES)
    except Redraw as reason:
        key = "where" if authored.conditions else "values"
        raise brief.error(key, f"no values can be drawn: {reason}. Check the ranges.") from None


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

    def answer(self, own: OwnPart, source: Expr) -> tuple[Answer, Blocks, Expr | None]:
        if self.setting and (found := _structural(self.setting, source)):
            return (*found, None)
        formula = _bound(source, self.known, self.setting)
        value = _value(formula)
        working = self.groundwork(source)
        if not isinstance(source, Term):
            working += (derive(self.label(own), formula, value),)
        return Number(value, own.scale), working, formula

    def label(self, own: OwnPart) -> Expr:
        if own.label or not isinstance(own.answer, Term):
            return self.filled(own.label) or (
                Word("answer") if own.name.isdigit() else Symbol(own.name)
            )
        return own.answer

    def wrong_value(self, answer: Answer, source: Expr) -> Any:
        found = _structural(self.setting, source) if self.setting else None
        wrong = found[0] if found else Number(_value(_bound(source, self.known, self.setting)))
        alike = type(wrong) is type(answer)
        if isinstance(wrong, Numbers) and isinstance(answer, Numbers):
            alike = len(wrong.value) == len(answer.value)
        require(alike, "a mistake's answer is not of the same kind as its part's")
        return wrong.value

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
        answer, working, formula = self.answer(own, own.answer)
        if isinstance(answer, Number):
            what = f"the answer to part {own.name}"
            inside = answer.scale != "probability" or 0 <= answer.value <= 1
            require(
                inside, f"{what} is no probability, so it needs 'kind: number' or 'kind: count'"
            )
            require(
                answer.scale != "count" or answer.value.denominator == 1,
                f"{what} is no whole number",
            )
            require(
                answer.scale != "odds" or answer.value > 0, f"{what} is not above 0, as odds are"
            )
        mistakes = tuple(m.giving(self.wrong_value(answer, m.value)) for m in own.mistakes)
        part = replace(
            part, answer=answer, working=part.working + working, formula=formula, mistakes=mistakes
        )
        if isinstance(answer, Number):
            self.known[own.name] = part.known(self.label(own))
        return part


def _structural(setting: Setting, query: Expr) -> tuple[Answer, Blocks] | None:
    """The answer and working of a query that is not for a single probability."""
    graph = setting.graph
    match query:
        case Relation((Symbol(start), Symbol(end)), _, given):
            observed = [each.name for each in given if isinstance(each, Symbol)]
            verdict = yes_no(d_separated(graph, start, end, observed), INDEPENDENT)
            return verdict, solve.independence(graph, start, end, observed)[:-1]
        case Term(Word("blanket"), (Symbol(name),)):
            return NameSet(graph.blanket(name), graph.nodes), solve.blanket(graph, name)[:-1]
        case Word("parameters"):
            count = Fraction(setting.network.free_parameters())
            return Number(count, "count"), solve.free_parameters(setting)[:-1]
        case Term(_, (Symbol(name),), given):
            evidence = _states(given)
            require(name not in evidence, f"{name} is both the query and evidence")
            labels = tuple(setting.p({name: state}, evidence) for state in setting.states(name))
            values = infer(setting.network, [name], evidence).values()
            return Numbers(values, labels, sums_to_one=True), solve.Inference(
                setting, True, ()
            ).enumerated(name, evidence)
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
