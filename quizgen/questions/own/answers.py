"""What a tutor's formula or query comes to, once the values are drawn."""

from fractions import Fraction
from typing import TypeVar

from quizgen.authoring.setting import Setting
from quizgen.authoring.structures import Structure, exact_network
from quizgen.draw.redraw import Redraw, require
from quizgen.engine.factor import assignments
from quizgen.engine.inference import infer
from quizgen.engine.queries import chance
from quizgen.engine.separation import d_separated
from quizgen.model.answers import (
    INDEPENDENT,
    Algebra,
    Answer,
    Edges,
    Expression,
    NameSet,
    Number,
    Numbers,
    Scale,
    SumProduct,
    Written,
    yes_no,
)
from quizgen.model.answers.reading.polynomials import multiplied_out
from quizgen.model.answers.reading.text import Unreadable
from quizgen.model.authored import Blank, OwnList, Source, rewritten
from quizgen.model.evaluation import MOST_BITS, value_of
from quizgen.model.expressions import Event, Expr, Known, Relation, Symbol, Term, Word, with_numbers
from quizgen.model.question import Question

T = TypeVar("T")


class NoProbability(Redraw):
    """A formula that should be a probability is below 0 or above 1."""


def setting_of(question: Question) -> Setting | None:
    """If the paper prints no tables, the numbers are arbitrary, and `Formulas.on` reads none."""
    network = question.network
    return Setting(Structure(network), exact_network(network)) if network else None


def states_in(events: tuple[Expr, ...]) -> dict[str, str]:
    return {each.variable: each.state for each in events if isinstance(each, Event)}


def names_in(variables: tuple[Expr, ...]) -> list[str]:
    return [each.name for each in variables if isinstance(each, Symbol)]


def bound(formula: T, known: dict[str, Known], setting: Setting | None) -> T:
    """The formula with a value behind each name and query."""

    def quantity(node: Expr) -> Expr | None:
        if isinstance(node, Term) and setting:
            return Known(node, chance(setting.network, states_in(node.of), states_in(node.given)))
        return known[node.name] if isinstance(node, Blank) else None

    return rewritten(formula, quantity)


def exact_value(formula: Expr) -> Fraction:
    try:
        value = value_of(formula)
    except ArithmeticError as error:
        reason = "it divides by zero" if isinstance(error, ZeroDivisionError) else error
        raise Redraw(f"this formula has no value: {reason}") from None
    size = max(value.numerator.bit_length(), value.denominator.bit_length())
    require(size <= MOST_BITS, "this formula's exact value has too many digits")
    return value


def answer_to(
    source: Source, known: dict[str, Known], setting: Setting | None, scale: Scale = "ratio"
) -> Answer:
    match source:
        case tuple():
            return Written(source)
        case Algebra(tree, symbols):
            tree = with_numbers(bound(tree, known, setting))
            try:
                multiplied_out(tree, symbols)
            except Unreadable as error:
                raise Redraw(f"this algebra cannot be marked: {str(error).lower()[:-1]}") from None
            return Algebra(tree, symbols)
        case Answer():
            return source
        case OwnList(labels, formulas):
            values = tuple(_number(each, known, setting, scale) for each in formulas)
            return Numbers(values, labels, scale, signed=scale == "ratio")
        case Relation((Symbol(start), Symbol(end)), _, given) if setting:
            return yes_no(d_separated(setting.graph, start, end, names_in(given)), INDEPENDENT)
        case Term(Word("blanket"), (Symbol(name),)) if setting:
            return NameSet(setting.graph.blanket(name), setting.graph.nodes)
        case Term(Word("table"), (Symbol(name),)) if setting:
            return _table(setting, name)
        case Term(Word(relatives), (Symbol(name),)) if setting:
            graph = setting.graph
            found = {
                "parents": graph.parents[name],
                "children": graph.children[name],
                "ancestors": graph.ancestors(name),
                "descendants": graph.descendants(name),
            }[relatives]
            return NameSet(graph.in_order(set(found) - {name}), graph.nodes)
        case Word("arrows") if setting:
            return Edges(setting.graph.edges, setting.graph.nodes)
        case Word("factorisation") if setting:
            order = setting.graph.order
            return Expression(SumProduct(setting.conditionals(order, {})), setting.slots(order))
        case Word("parameters") if setting:
            return Number(Fraction(setting.network.free_parameters()), "count")
        case Term(_, (Symbol(name),), given) if setting:
            evidence = states_in(given)
            require(name not in evidence, f"{name} is both the query and evidence")
            labels = tuple(setting.p({name: state}, evidence) for state in setting.states(name))
            values = infer(setting.network, [name], evidence).values()
            return Numbers(values, labels, sums_to_one=True)
    assert isinstance(source, Expr)
    return Number(_number(source, known, setting, scale), scale, signed=scale == "ratio")


def _number(
    formula: Expr, known: dict[str, Known], setting: Setting | None, scale: Scale
) -> Fraction:
    value = exact_value(bound(formula, known, setting))
    if scale == "probability" and not 0 <= value <= 1:
        raise NoProbability(
            "this answer is not from 0 to 1, so it needs 'kind: number' or 'kind: count'"
        )
    require(scale != "count" or value.denominator == 1, "this count is not a whole number")
    require(scale != "odds" or value > 0, "these odds are not above 0")
    return value


def _table(setting: Setting, name: str) -> Numbers | Number:
    """Of two states, only the first is asked for."""
    states = setting.states(name)
    entries = [
        setting.entry(name, {**condition, name: state})
        for condition in assignments(setting.network.among(setting.graph.parents[name]))
        for state in (states if states[2:] else states[:1])
    ]
    if len(entries) == 1:
        return Number(entries[0].value)
    return Numbers(tuple(each.value for each in entries), tuple(each.label for each in entries))
