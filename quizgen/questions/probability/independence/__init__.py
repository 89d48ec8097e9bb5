"""Independence, absolute and conditional: testing a table for it, and what it saves."""

from fractions import Fraction
from math import prod

from quizgen import authoring as qa
from quizgen.engine.factor import Assignment as Assignment
from quizgen.engine.independence import Comparison as Comparison
from quizgen.engine.independence import comparisons
from quizgen.engine.propositions import Is, Or
from quizgen.questions.probability import _own_table, _tables
from quizgen.questions.probability._tables import Joint as Joint
from quizgen.questions.probability._tables import Sums
from quizgen.questions.probability.independence import own_pair
from quizgen.questions.probability.independence import traits as traits
from quizgen.questions.probability.independence.forms import FORMS
from quizgen.questions.probability.independence.lesson import LESSON
from quizgen.questions.probability.independence.survey import EXTRA_STATES, LEVELS, Survey, draw
from quizgen.questions.probability.independence.verdicts import ask_test, ask_verdict, verdict_from


def build(survey: Survey) -> qa.Question:
    joint, pair, condition, sums = survey.joint, survey.pair, survey.condition, Sums(survey.joint)
    question = _tables.opened(joint, "Independence", survey.missing)
    question.let(pair=qa.names(pair), condition=qa.Symbol(condition or ""))
    tests = comparisons(joint.table, *pair)

    if not condition:
        rows = sums.ask_marginal(question, "distribution-1", pair[0])
        columns = sums.ask_marginal(question, "distribution-2", pair[1])
        products = [row * column for row in rows for column in columns]
        sides = [(qa.Num(test.joint), each) for test, each in zip(tests, products, strict=True)]
        ask_verdict(question, joint, tests, verdict_from(sides, True))
    elif survey.missing:
        question.state("It is known that {pair} are independent given {condition}.")
        _ask_missing_entries(question, sums, survey)
        ask_test(question, sums, tests, otherwise=True)
        x, y, z = qa.symbols((*pair, condition))
        (a, b, c), apart = survey.finer, (qa.prob(z), qa.prob(x, given=[z]), qa.prob(y, given=[z]))
        question.let(all=qa.listed((x, y, z)), a=a, b=b, c=c, tables=qa.listed(apart))
        _ask_entries(
            question,
            "entries",
            "In a more detailed model, {all} have {a}, {b} and {c} states respectively, and "
            "{pair} are still independent given {condition}.",
            "How many entries does their joint table have? How many are there in total in the "
            "separate tables {tables}?",
            dict(zip(apart, ([c], [a, c], [b, c]), strict=True)),
            [a, b, c],
            free=c - 1 + (a + b - 2) * c,
        )
    else:
        ask_test(question, sums, tests)
        conditional = comparisons(joint.table, *pair, [condition])
        ask_test(question, sums, conditional, otherwise=all(test.holds for test in tests))

    if states := survey.extra_states:
        scope = joint.table.scope
        extra = qa.Symbol(next(name for name in "WUVZEK" if name not in scope))
        sizes = [joint.structure.size(name) for name in scope]
        question.let(extra=extra, states=states)
        _ask_entries(
            question,
            "extra-entries",
            "A further variable {extra} has {states} states and is independent of all the others "
            "taken together.",
            "How many entries does one joint table over all the variables have? If you use this "
            "independence to split it into two separate tables, how many entries do they have in "
            "total?",
            {qa.prob(*qa.symbols(scope)): sizes, qa.prob(extra): [states]},
            [*sizes, states],
            free=prod(sizes) + states - 2,
        )

    if survey.elsewhere:
        events = tuple(Is(name, joint.states(name)[0]) for name in pair)
        one, other = map(qa.Known, map(joint.probability, events), survey.elsewhere)
        either, value = joint.probability(Or(events)), 1 - (1 - one.value) * (1 - other.value)
        facts = qa.listed(qa.equal(each.label, each.value) for each in (one, other))
        question.let(facts=facts, either=either)
        question.afresh()
        elsewhere = "In a different population, {pair} are known to be independent, with {facts}."
        question.ask(
            "either",
            elsewhere + " Find {either} for that population.",
            qa.Quantity(either, one + other - one * other, value),
            marks=2,
            premise=elsewhere,
            idea="Independent events can happen together. Add their probabilities, and subtract "
            "the probability that both happen.",
            working=[
                "Adding the two probabilities counts twice the cases in which both events happen, "
                "so subtract those once. By independence, their probability is the product."
            ],
            mistakes=[
                qa.INDEPENDENT_TAKEN_FOR_DISJOINT.giving(one.value + other.value),
                qa.AND_FOR_OR.giving(one.value * other.value),
            ],
        )
    return _tables.finished(question, joint)


def _ask_missing_entries(question: qa.Builder, sums: Sums, survey: Survey) -> None:
    joint, (x, y), (first, second) = survey.joint, survey.pair, survey.missing

    def moved(*names: str) -> qa.Known:
        other = {name: joint.other_state(name, first[name]) for name in names}
        return joint.at({**first, **other})

    entry, below, beside, opposite = moved(), moved(x), moved(y), moved(x, y)
    qa.require(opposite.value, "a zero in the table leaves the missing entry open")
    given = joint.events({name: state for name, state in first.items() if name not in (x, y)})
    ratios = qa.equal(entry.label / beside.label, below.label / opposite.label)
    question.let(entry=entry.label, given=given, x=qa.Symbol(x), y=qa.Symbol(y), ratios=ratios)
    found = question.ask(
        "entry",
        "Find the missing entry {entry}.",
        qa.Quantity(entry.label, beside * below / opposite, entry.value),
        marks=3,
        idea="Look only at the entries in which {given} holds. Among those, independence means "
        "that one row is a multiple of the other.",
        working=[
            "Given {given}, the state of {x} tells us nothing about {y}, so these entries are in "
            "the same ratio: {ratios}."
        ],
        mistakes=[qa.INDEPENDENT_TAKEN_FOR_DISJOINT.giving(Fraction(0))],
    )

    sums.fill(first, found)
    last = sums.remainder(second)
    question.let(entry=last.label)
    other = question.ask(
        "last-entry",
        "Find the other missing entry, {entry}.",
        last,
        marks=1,
        alone="Find the missing entry {entry}.",
        idea="The table covers every possible case exactly once, so its entries sum to 1.",
        working=["The entries of a joint table sum to 1."],
        mistakes=[qa.FILLED_ENTRY_LEFT_OUT.giving(last.value + found.value)],
    )
    sums.fill(second, other)


def _ask_entries(
    question: qa.Builder,
    name: str,
    premise: str,
    prompt: str,
    tables: dict[qa.Term, list[int]],
    sizes: list[int],
    free: int,
) -> None:
    """The entries of one table over `sizes`, and of the `tables` that it splits into."""
    whole, split = Fraction(prod(sizes)), Fraction(sum(map(prod, tables.values())))
    labels = (qa.Word("one table"), qa.Word("separate tables"))
    formulas = (qa.product(sizes), qa.total(map(qa.product, tables.values())))
    counts = qa.Quantities(labels, formulas, (whole, split), scale="count")
    added = (Fraction(sum(sizes)), Fraction(sum(map(sum, tables.values()))))
    question.let(product=qa.product(tables), saved=whole - split)
    question.afresh()
    question.ask(
        name,
        f"{premise} {prompt}",
        counts,
        marks=2,
        premise=premise,
        idea="A table has an entry for each combination of the states of its variables.",
        working=[
            "The joint distribution is the product {product}. Multiply the numbers of states to "
            "get the size of one table, and add the sizes of separate tables.",
            counts,
            "Splitting the table saves {saved} entries.",
        ],
        mistakes=[
            qa.SIZES_ADDED.giving(added),
            qa.FREE_PARAMETERS_FOR_ENTRIES.giving((whole - 1, Fraction(free))),
        ],
    )


TYPE = qa.QuestionType(
    id="independence",
    title="Independence",
    topic="probability",
    asks=LEVELS.asks,
    draw=draw,
    build=build,
    needs=("joint-table",),
    given=(*_own_table.KEYS, own_pair.PAIR, own_pair.CONDITION, EXTRA_STATES),
    pins=("story", "network"),
    results=(None, None, "last-entry"),
    forms=FORMS,
    lesson=LESSON,
)
