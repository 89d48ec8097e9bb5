"""Puts the values into the words, and works each formula."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from quizgen.authoring.equations import derive
from quizgen.authoring.setting import Setting
from quizgen.authoring.statements import conditional_table, figure, legend, present
from quizgen.model.answers import Choice, Edges, NameSet, Number, Numbers, Written
from quizgen.model.authored import (
    Authored,
    Blank,
    OwnList,
    OwnOption,
    OwnOptions,
    OwnPart,
    blanks_in,
    rewritten,
)
from quizgen.model.blocks import Block, Blocks, Equation, Panel, Paragraph, Text, para, strong
from quizgen.model.evaluation import value_of
from quizgen.model.expressions import (
    Expr,
    Known,
    Num,
    Op,
    Relation,
    Run,
    Scripted,
    Symbol,
    Term,
    Word,
    prob,
    references,
    vector,
    walk,
    with_numbers,
)
from quizgen.model.printable import shortened
from quizgen.model.question import Mistake, Part, Question
from quizgen.model.results import result_forms
from quizgen.questions.own.answers import answer_to, bound, exact_value
from quizgen.questions.own.choices import choice_of, key_formula
from quizgen.questions.own.values import Params
from quizgen.questions.own.working import probability_working, structural_working

T = TypeVar("T")
FIGURES = 6
"""For a value with no short exact form."""


class OwnBuilder:
    """Builds a tutor's parts in order, since each may use the answers before it."""

    def __init__(self, params: Params, answers: Mapping[str, Known] | None = None) -> None:
        self.setting, self.known = params.setting, {**params.values, **(answers or {})}
        self.own_values = [name for name, _ in params.authored.values]
        self.symbols: dict[str, Expr] = {}
        """Names that print as mathematics other than a number, such as a variable's role."""
        self.unexplained = {n: s for n, s in params.authored.values if isinstance(s, Expr)}
        """Values that are worked out from others, until the working has shown how."""
        self.chances: dict[frozenset[Expr], Known] = {}
        """The earlier parts that ask for the probability of some events, given nothing."""

    def stated(self, words: T) -> T:
        """Words of the question. A long value in them is rounded, for every key from here on."""
        printed = blanks_in(words)
        for name in self.own_values:
            value = self.known[name].value
            if source := self.unexplained.get(name):
                value = exact_value(bound(source, self.known, self.setting))
            value = shortened(value, FIGURES) if name in printed else value
            self.known[name] = replace(self.known[name], value=value)
        return self.filled(words)

    def filled(self, words: T) -> T:
        def printed(node: Expr) -> Expr | None:
            match node:
                case Blank(name) if name in self.symbols:
                    return self.symbols[name]
                case Blank(name, percent, divides):
                    self.unexplained.pop(name, None)
                    value = Num(self.known[name].value, "percent" if percent else None, FIGURES)
                    is_bracketed = divides and value.printed_as == "fraction"
                    return Run((value,), "()") if is_bracketed else value
                case Scripted(Blank(name) as base, below, above) if name not in self.symbols:
                    number = printed(base)
                    assert isinstance(number, Num)
                    # Without brackets, −2² and 1/3² would say something else.
                    if number.value < 0 or number.printed_as == "fraction":
                        return Scripted(Run((number,), "()"), *self.filled((below, above)))
            return None

        return rewritten(words, printed)

    def groundwork(self, formula: Expr) -> Blocks:
        """The working for each derived value and query that a formula uses."""
        blocks: Blocks = ()
        for node in dict.fromkeys(walk(formula)):
            if isinstance(node, Blank) and (source := self.unexplained.pop(node.name, None)):
                known = self.known[node.name]
                blocks += self.groundwork(source)
                blocks += (
                    derive(known.label, bound(source, self.known, self.setting), known.value),
                )
            elif isinstance(node, Term) and self.setting:
                blocks += probability_working(self.setting, node)
        return blocks

    def worked(self, label: Expr, source: Expr) -> Blocks:
        blocks, formula = self.groundwork(source), bound(source, self.known, self.setting)
        if isinstance(source, Term):
            return blocks
        return (*blocks, derive(label, formula, value_of(formula)))

    def working(self, own: OwnPart) -> tuple[Blocks, Expr | None]:
        """The working, and the formula that follows through."""
        source = own.answer
        if isinstance(source, OwnList):
            labels = (_in_working(own, label) for label in self.filled(source.labels))
            each = map(self.worked, labels, source.formulas)
            return sum(each, ()), bound(vector(source.formulas), self.known, self.setting)
        if not isinstance(source, Expr):
            return (), None
        if self.setting and (blocks := structural_working(self.setting, source)) is not None:
            return blocks, None
        formula = bound(self.as_ratio(source), self.known, self.setting)
        return self.worked(self.label(own), source), formula

    def as_ratio(self, source: Expr) -> Expr:
        """A conditional query follows through from a part that asked for its top or bottom."""
        if not (isinstance(source, Term) and source.given):
            return source
        sides = source.of + source.given, source.given
        top, bottom = (self.chances.get(frozenset(each)) for each in sides)
        return (top or prob(*sides[0])) / (bottom or prob(*sides[1])) if top or bottom else source

    def label(self, own: OwnPart) -> Expr:
        if own.label or not isinstance(own.answer, Term):
            return self.filled(own.label) or _name_of(own)
        return own.answer

    def part(self, own: OwnPart) -> Part:
        prompt, detail = split(self.stated(own.prompt))
        part = Part(
            name=own.name,
            prompt=prompt,
            detail=detail,
            marks=own.marks,
            answer=Written(()),
            idea=self.filled(own.hint),
            working=self.filled(own.explanation),
            space=own.space,
            inherits=(),
        )
        if isinstance(own.answer, OwnOptions):
            return self.with_options(part, own.answer)
        if own.is_drawn or isinstance(own.answer, tuple):
            return replace(part, answer=self.written(own))
        answer = answer_to(own.answer, self.known, self.setting, own.scale)
        working, formula = self.working(own)
        if isinstance(own.answer, OwnList):
            answer = self.filled(answer)
        mistakes = tuple(
            each.giving(answer_to(each.value, self.known, self.setting).value)
            for each in own.mistakes
        )
        part = replace(
            part, answer=answer, working=part.working + working, formula=formula, mistakes=mistakes
        )
        if isinstance(answer, Number):
            self.known[own.name] = part.known(self.label(own))
            if isinstance(own.answer, Term) and not own.answer.given:
                self.chances[frozenset(own.answer.of)] = self.known[own.name]
        elif isinstance(answer, Numbers):
            for index, label in enumerate(answer.labels):
                self.known[f"{own.name}_{index + 1}"] = part.known(_in_working(own, label), index)
        return part

    def written(self, own: OwnPart) -> Written:
        if isinstance(own.answer, tuple):
            model = self.filled(own.answer)
        else:
            assert self.setting
            graph = self.setting.graph
            arrows = Edges(graph.edges, graph.nodes).show(graph.edges)
            model = (para("The arrows are ", arrows, "."), figure(graph))
        return Written(model, points=self.filled(own.points), is_drawn=own.is_drawn)

    def with_options(self, part: Part, source: OwnOptions) -> Part:
        shown = [self.stated(each.text) for each in source.options]
        formula = key_formula(source, self.known, self.setting)
        answer = choice_of(source, formula, shown)
        working, seen = part.working, set[Expr]()
        for own, option in zip(source.options, answer.boxes()[0].options, strict=False):
            reasons = tuple(self.reasons(own.test, seen))
            if reasons and source.rule != "one":
                working += (para(strong(f"{option.name}."), " ", option.shown),)
            working += reasons
            if isinstance(answer, NameSet) and (own.feedback or not isinstance(own.test, bool)):
                verdict = "applies" if option.name in answer.value else "does not apply"
                working += (para(f"Option {option.name} {verdict}. {own.feedback}".rstrip()),)
        part = replace(part, answer=answer, formula=formula if references(formula) else None)
        if not isinstance(answer, Choice):
            return replace(part, working=working)
        right = source.options[answer.value]
        if source.rule != "one":
            working += (para(f"Option {answer.spell(answer.value)} has the {source.rule} value."),)
        elif isinstance(right.test, Relation) and right.test.signs != ("⊥",):
            working += (para("So ", bound(right.test, self.known, self.setting), "."),)
        mistakes = (
            Mistake(_mistake_id(own), own.feedback, at)
            for at, own in enumerate(source.options)
            if own.feedback and at != answer.value
        )
        working += (para(right.feedback),) if right.feedback else ()
        return replace(part, working=working, mistakes=tuple(mistakes))

    def reasons(self, test: bool | Expr, seen: set[Expr]) -> Iterator[Block]:
        """The calculations that decide an option, but for those that are `seen` already."""
        if isinstance(test, bool):
            return
        if self.setting and isinstance(test, Relation) and test.signs == ("⊥",):
            yield from structural_working(self.setting, test) or ()
            return
        for side in test.operands if isinstance(test, Relation) else (test,):
            if side in seen or isinstance(side, Num):
                continue
            seen.add(side)
            yield from (groundwork := self.groundwork(side))
            formula = bound(side, self.known, self.setting)
            steps = (formula, with_numbers(formula)) if isinstance(formula, Op) else (formula,)
            if isinstance(formula, Op) or not groundwork:
                yield Equation((*dict.fromkeys(steps), *result_forms(value_of(formula))))


def _name_of(own: OwnPart) -> Expr:
    return Word("answer") if own.name.isdigit() else Symbol(own.name)


def _in_working(own: OwnPart, label: Expr) -> Expr:
    """An entry that is labelled 0 must not be said to equal 0.36."""
    match label:
        case Run((Word(text),)) if text.lstrip("-−").replace(".", "").isdigit():
            return Term(_name_of(own), (Word(text),))
    return label


def _mistake_id(option: OwnOption) -> str:
    """The same for every student, wherever the option stands."""
    said = " ".join(each for each in option.text if isinstance(each, str))
    words = re.findall("[a-z0-9]+", (said.strip() or option.feedback).lower())
    return "-".join(["chose", *words[:6]])


def split(blocks: Blocks) -> tuple[Text, Blocks]:
    """A part's prompt, and what is printed under it."""
    prompt = blocks[0].text if blocks and isinstance(blocks[0], Paragraph) else ()
    return prompt, blocks[bool(prompt) :]


def _network(setting: Setting, authored: Authored) -> Blocks:
    """As much of it as the tutor shows."""
    if not (authored.hides_graph or authored.hidden_tables):
        return present(setting)
    shown = (name for name in setting.graph.order if name not in authored.hidden_tables)
    tables = tuple(conditional_table(setting, name) for name in shown)
    if not authored.hides_graph:
        *words, picture = present(setting, tables=False)
        return (*words, Panel(tables, figure(setting.graph)) if tables else picture)
    intro, key = setting.structure.scenario.intro, legend(setting)
    opening = f"{intro} {'The variables are as follows.' * bool(key)}".strip()
    return (*([para(opening)] if opening else []), *key, *([Panel(tables)] if tables else []))


def build(params: Params) -> Question:
    builder, setting = OwnBuilder(params), params.setting
    statement = builder.stated(params.authored.statement)
    parts = tuple(builder.part(each) for each in params.authored.parts if isinstance(each, OwnPart))
    if setting:
        statement += _network(setting, params.authored)
    return Question(
        title=setting.titled("") if setting else "",
        statement=statement,
        parts=parts,
        story=setting.story if setting else None,
        values=tuple((name, builder.known[name].value) for name in params.values),
        network=setting.pinned() if setting else None,
    )
