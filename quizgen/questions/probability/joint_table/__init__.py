"""A full joint table answers any query: add the entries that agree, and divide to condition."""

from collections import Counter

from quizgen import authoring as qa
from quizgen.engine.factor import Assignment as Assignment
from quizgen.engine.propositions import And, Is, Not, Or, Proposition, all_of, chance
from quizgen.engine.propositions import holds as holds
from quizgen.questions.probability import _own_table, _tables
from quizgen.questions.probability._own_table import Ask as Ask
from quizgen.questions.probability._tables import Joint, Sums
from quizgen.questions.probability.joint_table.forms import FORMS
from quizgen.questions.probability.joint_table.lesson import LESSON
from quizgen.questions.probability.joint_table.queries import FIND, LEVELS, MISSING, Queries, draw


def build(queries: Queries) -> qa.Question:
    joint, missing, sums = queries.joint, queries.missing, Sums(queries.joint)
    question = _tables.opened(joint, "A joint distribution", [missing] if missing else [])

    if missing:
        entry = sums.remainder(missing)
        row = all_of({name: missing[name] for name in joint.table.scope[:-1]})
        question.let(entry=entry.label)
        found = question.ask(
            "missing",
            "Find the missing entry, {entry}.",
            entry,
            marks=1,
            idea="The table covers every possible case exactly once, so its entries sum to 1.",
            working=["The entries of a joint table sum to 1."],
            mistakes=[qa.ROW_TAKEN_TO_SUM_TO_ONE.giving(1 + entry.value - sums.of(row).value)],
        )
        sums.fill(missing, found)

    # A tutor may ask for several of one kind: marginal, marginal-2 and so on.
    counts: Counter[str] = Counter()
    for ask in queries.asks:
        counts[ask.kind] += 1
        number = f"-{counts[ask.kind]}" if counts[ask.kind] > 1 else ""
        if isinstance(ask.subject, str) and ask.given:
            _ask_posterior(question, sums, ask.subject, ask.given, number)
        elif isinstance(ask.subject, str):
            sums.ask_marginal(question, f"distribution{number}", ask.subject)
        elif ask.given:
            _ask_conditional(question, sums, ask.subject, ask.given, f"conditional{number}")
        else:
            _ask_probability(question, sums, ask.subject, ask.kind + number)
    return _tables.finished(question, joint)


def _prompt(joint: Joint, event: Proposition, given: Proposition | None = None) -> qa.Text:
    words, known = joint.words(event), given and joint.words(given)
    if words and not given:
        return qa.say("Find the probability that {event}.", event=words)
    if words and known:
        sentence = "Given that {known}, what is the probability that {event}?"
        return qa.say(sentence, known=known, event=words)
    return qa.say("Find {term}.", term=joint.probability(event, given))


def _ask_probability(question: qa.Builder, sums: Sums, event: Proposition, name: str) -> None:
    entries = sums.entries(event)
    if plain := isinstance(event, Is):
        advice = "Sum out the other variables: add every entry in which the event holds."
        mistakes = [qa.ONE_CELL_FOR_MARGINAL.giving(entries[0].value)] if entries[1:] else []
    else:
        advice = f"{_reading(event)}Add the entries in which the whole event holds, each once."
        mistakes = _misreadings(sums.joint, event)
    sums.found[event] = question.ask(
        name,
        _prompt(sums.joint, event),
        sums.added(event),
        marks=1 if plain else 2,
        idea="Go through the table, and mark each entry in which this event holds. Add them.",
        working=[advice],
        mistakes=mistakes,
    )


def _reading(event: Proposition) -> str:
    """What the outermost connective asks of an entry."""
    if isinstance(event, Or):
        return "An “or” holds when at least one of its sides does. "
    if isinstance(event, And) and any(isinstance(each, Or) for each in event.operands):
        return "Both sides of the “and” must hold. For the “or” inside it, one side is enough. "
    return ""


def _misreadings(joint: Joint, event: Proposition) -> list[qa.Mistake]:
    """Of the first `or` and the first `not`, at the top or within an `and`."""
    table, slips = joint.table, []
    factors = event.operands if isinstance(event, And) else (event,)
    for at, factor in enumerate(factors):
        rest = factors[:at] + factors[at + 1 :]
        if isinstance(factor, Or) and (both := chance(table, And(factor.operands + rest))):
            separately = sum(chance(table, And((each, *rest))) for each in factor.operands)
            slips += [qa.OVERLAP_COUNTED_TWICE.giving(separately), qa.AND_FOR_OR.giving(both)]
        elif isinstance(factor, Not):
            slips.append(qa.NEGATION_MISSED.giving(chance(table, And((factor.operand, *rest)))))
    return list({slip.id: slip for slip in reversed(slips)}.values())[::-1]


def _ask_conditional(
    question: qa.Builder, sums: Sums, event: Proposition, given: Proposition, name: str
) -> None:
    joint, both, evidence = sums.joint, sums.of(_conjunction(event, given)), sums.of(given)
    mistakes = [qa.JOINT_FOR_CONDITIONAL.giving(both.value)]
    if other := chance(joint.table, event):
        mistakes.append(qa.WRONG_MARGINAL_BELOW.giving(both.value / other))
    question.ask(
        name,
        _prompt(joint, event, given),
        qa.Quantity(
            joint.probability(event, given), both / evidence, chance(joint.table, event, given)
        ),
        marks=2,
        idea="Only the entries that agree with the evidence are still possible. Add those in which "
        "the event also holds, and divide by the sum of them all.",
        working=[
            "Divide the joint probability by the probability of the evidence.",
            *(each for each in (both, evidence) if isinstance(each, qa.Quantity)),
        ],
        mistakes=mistakes,
    )


def _ask_posterior(
    question: qa.Builder, sums: Sums, variable: str, given: Proposition, number: str
) -> None:
    joint, words = sums.joint, sums.joint.words(given)
    events = [Is(variable, state) for state in joint.states(variable)]
    values = [chance(joint.table, each, given) for each in events]
    scores = [sums.of(_conjunction(each, given)) for each in events]
    evidence, labels = sums.of(given), [joint.probability(each, given) for each in events]
    posterior = qa.prob(qa.Symbol(variable), given=labels[0].given)
    definition = qa.equal(posterior, qa.ALPHA * qa.prob(*posterior.of, *posterior.given))
    scene = qa.say("Suppose that you learn only that {words}. ", words=words) if words else ()
    question.let(scene=scene, alpha=qa.ALPHA, definition=definition, posterior=posterior)
    alpha = question.ask(
        f"alpha{number}",
        "{scene}Find the normalising constant {alpha} in {definition}.",
        qa.Quantity(
            qa.ALPHA, 1 / qa.total(scores), 1 / evidence.value, scale="ratio", symbolic=False
        ),
        marks=2,
        idea="Add the entries that agree with the evidence. The constant scales their sum to 1.",
        working=[
            "Find the joint probability of each state with the evidence.",
            *(each for each in scores if isinstance(each, qa.Quantity)),
            "The constant must scale these so that they sum to 1.",
        ],
        formula=1 / evidence,
        mistakes=[qa.ALPHA_UPSIDE_DOWN.giving(evidence.value)],
    )

    unscaled = tuple(each.value for each in scores)
    shown = (qa.concluded(posterior, values, alpha * qa.vector(unscaled)),)
    question.ask(
        f"posterior{number}",
        "Hence find the distribution {posterior}.",
        # It follows through from the entries: a wrong α leaves nothing that sums to 1.
        qa.Quantities(labels, qa.shares(scores).items, values, sums_to_one=True, shown=shown),
        marks=1,
        alone="{scene}Find the distribution {posterior}.",
        idea="Find the joint probability of each state with the evidence. Multiply them all by the "
        "same constant, so that they sum to 1.",
        working=["Multiply each joint probability by {alpha}, so that they sum to 1."],
        mistakes=[qa.NOT_NORMALISED.giving(unscaled)],
    )


def _conjunction(event: Proposition, given: Proposition) -> And:
    sides = [side.operands if isinstance(side, And) else (side,) for side in (event, given)]
    return And(sides[0] + sides[1])


TYPE = qa.QuestionType(
    id="joint-table",
    title="Joint probability tables",
    topic="probability",
    asks=LEVELS.asks,
    draw=draw,
    build=build,
    given=(*_own_table.KEYS, MISSING, FIND),
    pins=("story", "network", "query", "evidence"),
    forms=FORMS,
    lesson=LESSON,
)
