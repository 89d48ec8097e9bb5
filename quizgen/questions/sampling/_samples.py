"""Samples of a network: drawing them, printing them, asking for them and counting them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from quizgen import authoring as qa
from quizgen.engine.factor import Assignment
from quizgen.engine.inference import infer
from quizgen.engine.network import Network, Rows
from quizgen.engine.sampling import Sample, interval_of, likelihood_weight, weighted_sample
from quizgen.questions.sampling import _uniforms
from quizgen.questions.sampling._uniforms import Uniforms, pick

ESTIMATE = qa.Word("estimate")
COMPARISON_REVERSED = qa.INTERVALS_REVERSED.saying(
    "It is a small number that makes a variable true, and not a large one."
)
MOST_GENERATED = 8
UNIFORMS = _uniforms.Given("uniforms", "A number for each sampled variable, sample by sample")
SAMPLES = qa.inputs.Whole("samples", "How many samples there are in all", least=2, most=20)


@dataclass(frozen=True, slots=True)
class Followed:
    """A sample in formulas, which follow the student's own states where a part asked for them."""

    setting: qa.Setting
    sample: Sample
    answered: Mapping[str, qa.Expr]

    def _position(self, name: str) -> qa.Expr:
        (position,) = positions(self.setting, [name], self.sample.states)
        return self.answered.get(name, qa.expr(position))

    def entry(self, name: str, fixed: Assignment | None = None) -> qa.Expr:
        """A variable's table entry at this sample."""
        fixed = fixed or {}
        for each in (*self.setting.graph.parents[name], name):
            if each not in fixed:
                options = [self.entry(name, {**fixed, each: s}) for s in self.setting.states(each)]
                return pick(self._position(each), options)
        return qa.Num(self.setting.network.entry(name, fixed))

    def if_agrees(self, event: Assignment, value: qa.Expr) -> qa.Expr:
        """The value if this sample agrees with the event, and otherwise 0."""
        for name, state in event.items():
            options = [value if each == state else qa.expr(0) for each in self.setting.states(name)]
            value = pick(self._position(name), options)
        return value


def generated(setting: qa.Setting, evidence: Assignment, uniforms: Uniforms) -> Sample:
    order = [name for name in setting.graph.order if name not in evidence]
    return weighted_sample(setting.network, evidence, (uniforms[name] for name in order))


def _aimed(stream: qa.Stream, setting: qa.Setting, evidence: Assignment) -> Uniforms:
    uniforms, states = {}, dict(evidence)
    for name in setting.graph.order:
        if name not in evidence:
            row = setting.network.row(name, states)
            uniforms[name] = _uniforms.aimed(stream, row)
            states[name] = setting.states(name)[interval_of(row, uniforms[name])]
    return uniforms


def draw_uniforms(
    stream: qa.Stream, request: qa.Request, setting: qa.Setting, evidence: Assignment, usual: int
) -> tuple[Uniforms, ...]:
    """A row for each sample that the student generates: the tutor's, or else the `usual` count."""
    sampled = [name for name in setting.graph.order if name not in evidence]
    own = UNIFORMS.rows(request, sampled, MOST_GENERATED)
    for draw in (draw for row in own for draw in generated(setting, evidence, row).draws):
        _uniforms.require_inside(draw.distribution, draw.uniform)
    return tuple(own or [_aimed(stream, setting, evidence) for _ in range(usual)])


def how_many_more(request: qa.Request, usual: int, uniforms: Sequence[Uniforms]) -> int:
    """How many samples to print, after those that the student generates."""
    count = SAMPLES.read(request) or max(usual, len(uniforms))
    if count < len(uniforms):
        message = f"'uniforms' gives {len(uniforms)} samples, so this cannot be fewer. Raise it."
        raise request.error(SAMPLES.path, message)
    return count - len(uniforms)


def made_up(
    stream: qa.Stream, setting: qa.Setting, evidence: Assignment, count: int
) -> tuple[Sample, ...]:
    """Samples to print. Each could occur, but rare states come more often than in a true run:
    otherwise a handful of samples would mostly be alike."""
    network = setting.network

    def one() -> Sample:
        states = dict(evidence)
        for name in setting.graph.order:
            if name not in evidence:
                row = network.row(name, states)
                possible = [index for index, chance in enumerate(row) if chance]
                likely = stream.below(3)
                index = interval_of(row, qa.uniform(stream)) if likely else stream.choice(possible)
                states[name] = setting.states(name)[index]
        weight = likelihood_weight(network, states, evidence)
        qa.require(weight, "a sample cannot explain the evidence")
        return Sample(states, weight=weight)

    return tuple(qa.redraw(stream, one, 50) for _ in range(count))


def table(
    setting: qa.Setting,
    columns: Sequence[str],
    samples: Sequence[Sample],
    first: int = 1,
    heading: str = "Sample",
) -> qa.Table:
    rows: list[list[qa.Phrase]] = [
        [str(number), *(setting.cell(each, sample.states[each]) for each in columns)]
        for number, sample in enumerate(samples, first)
    ]
    return qa.table([heading, *qa.symbols(columns)], rows, stub=len(columns) + 1)


def positions(setting: qa.Setting, columns: Iterable[str], states: Assignment) -> tuple[int, ...]:
    return tuple(setting.states(name).index(states[name]) for name in columns)


def state_of(setting: qa.Setting, states: Assignment) -> qa.Expr:
    """A whole assignment, as in (a, ¬b, c)."""
    return qa.Group(setting.events({name: states[name] for name in setting.graph.order}), "()")


def states_of(columns: Sequence[str]) -> qa.Text:
    """Words such as "states of A and B"."""
    return qa.text(qa.plural(columns, "state of ", "states of "), qa.names(columns))


def _drawing(setting: qa.Setting, sample: Sample) -> qa.Table:
    rows = []
    for draw in sample.draws:
        name = draw.variable
        parents = {each: sample.states[each] for each in setting.graph.parents[name]}
        if setting.structure.is_boolean(name):
            row = qa.equal(setting.p({name: "true"}, parents), draw.distribution[0])
        else:
            row = qa.equal(setting.p(name, parents), qa.vector(draw.distribution))
        comparison = _uniforms.comparison(draw.distribution, draw.uniform)
        rows.append([qa.Symbol(name), row, comparison, setting.event(name, draw.state)])
    return qa.table(["Variable", "From its table", "Number", "State"], rows, stub=4)


def ask_samples(
    question: qa.Builder,
    setting: qa.Setting,
    evidence: Assignment,
    columns: Sequence[str],
    rows: Sequence[Uniforms],
) -> list[Followed]:
    """Print a row of uniform numbers for each sample, and ask for the states that it gives."""
    question.lead(_uniforms.rule(setting, columns), _uniforms.table(columns, rows))
    wrong_end = qa.INTERVALS_REVERSED
    if all(map(setting.structure.is_boolean, columns)):
        wrong_end = COMPARISON_REVERSED
    asked = []
    for number, uniforms in enumerate(rows, 1):
        sample = generated(setting, evidence, uniforms)
        flipped = generated(setting, evidence, {name: (1 - u) % 1 for name, u in uniforms.items()})
        by_first_rows = [interval_of(setting.network.tables[n][0], uniforms[n]) for n in columns]
        question.let(number=number, states=states_of(columns))
        states = question.ask(
            f"sample-{number}",
            "Generate sample {number}: give the {states}.",
            qa.States(positions(setting, columns, sample.states), setting.slots(columns)),
            marks=2,
            idea="Start with a variable that has no parent left to sample. Use the row of its "
            "table that matches the states of its parents, and compare its number with that row.",
            working=[
                "For sample {number}, take each variable after its parents.",
                qa.Steps(_drawing(setting, sample)),
            ],
            mistakes=[
                qa.PARENTS_IGNORED.giving(tuple(by_first_rows)),
                wrong_end.giving(positions(setting, columns, flipped.states)),
            ],
        )
        asked.append(Followed(setting, sample, dict(zip(columns, states, strict=True))))
    return asked


def add_printed(
    question: qa.Builder,
    setting: qa.Setting,
    columns: Sequence[str],
    generated: Sequence[Followed],
    printed: Sequence[Sample],
) -> list[Followed]:
    """Print the samples that follow those that the student generates, and return them all."""
    count = len(generated) + len(printed)
    question.let(count=count)
    question.expose(samples=count)
    if printed:
        question.lead(
            "The sampler then gives these further samples." if generated else "",
            table(setting, columns, printed, len(generated) + 1),
        )
    return [*generated, *(Followed(setting, each, {}) for each in printed)]


def numbers_of(samples: Sequence[Sample], event: Assignment, first: int = 1) -> tuple[str, ...]:
    """The numbers, as they are printed, of the samples that agree with an event."""
    return tuple(str(i) for i, sample in enumerate(samples, first) if sample.agrees(event))


def those(numbers: Sequence[str], noun: str = "sample") -> qa.Phrase:
    """Words such as "samples 2 and 5"."""
    if not numbers:
        return f"no {noun}"
    return qa.text(qa.plural(numbers, f"{noun} ", f"{noun}s "), qa.listed(numbers))


def by_counting(event: qa.Text, agreeing: int, count: int, exact: Fraction) -> qa.Quantity:
    """The estimate from samples that count equally, and how it compares with the exact value."""
    plain = qa.Quantity(ESTIMATE, qa.expr(agreeing) / count, Fraction(agreeing, count))
    remark = accuracy(plain.value, exact, event, agreeing, count, exact)
    return replace(plain, shown=(*plain.working(), remark))


def exactly(setting: qa.Setting, event: Assignment, evidence: Assignment) -> Fraction:
    return infer(setting.network, list(event), evidence).at(event) if event else Fraction(1)


def altered(setting: qa.Setting, tables: Mapping[str, Rows]) -> qa.Setting:
    """The same network with other tables for some variables."""
    network = setting.network
    changed = Network(network.variables.values(), network.graph, {**network.tables, **tables})
    return replace(setting, network=changed)


def evened(setting: qa.Setting, names: Iterable[str]) -> qa.Setting:
    """The same network, but with these variables as likely to be in one state as another."""
    tables = setting.network.tables
    even = {n: [qa.normalised([Fraction(1)] * len(row)) for row in tables[n]] for n in names}
    return altered(setting, even)


def unweighted(setting: qa.Setting, event: Assignment, evidence: Assignment) -> Fraction:
    """The event's share of the samples if the evidence is fixed, and the samples count equally.

    An even table for an observed variable leaves its parents as they would be without it.
    """
    return exactly(evened(setting, evidence), event, evidence)


def accuracy(
    estimate: Fraction, exact: Fraction, event: qa.Text, agreeing: int, count: int, chance: Fraction
) -> qa.Block:
    """Why the estimate is off, if it is. One sample agrees with the event with this `chance`."""
    sentence = (
        "The exact value is {exact}. With only {count} samples, an estimate this close is "
        "partly luck."
    )
    if is_far(estimate, exact):
        sentence = "The exact value is {exact}, and the estimate of {estimate} is far from it. "
        sentence += (
            "These few samples are not typical. {each} has {event} with probability {chance}, but "
            "here it comes up in {agreeing} out of {count}. "
            if abs(agreeing - count * chance) > Fraction(1, 2)
            else "There are only {count} samples, so each has a large effect. "
        )
        sentence += "With more samples, the estimate would approach the exact value."
    numbers = {"exact": exact, "estimate": estimate, "chance": chance}
    short = {name: qa.brief(value) for name, value in numbers.items()}
    each = "Each" if chance == exact else "Before it is weighted, each"
    return qa.tell(sentence, each=each, event=event, agreeing=agreeing, count=count, **short)


def is_far(estimate: Fraction, exact: Fraction) -> bool:
    return 10 * abs(estimate - exact) > 1 or not exact / 2 <= estimate <= 2 * exact


def begin(topic: str, query: qa.Query, statement: qa.Blocks = ()) -> qa.Builder:
    """A question on a posterior, whose sentences may use the places that are filled here."""
    setting, claim = query.setting, {query.target: query.state}
    question = qa.Builder(topic, setting)
    question.let(
        you_learn=qa.you_learn(setting, query.evidence),
        evidence=qa.listed(setting.events(query.evidence)),
        claim=setting.events(claim),
        posterior=setting.p(claim, query.evidence),
    )
    question.state(*(statement or qa.present(setting)))
    return question
