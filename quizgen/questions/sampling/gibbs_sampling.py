"""Gibbs sampling: resample one variable at a time, given its Markov blanket."""

from dataclasses import dataclass, replace
from itertools import accumulate

from quizgen.draw.numbers import uniform
from quizgen.draw.redraw import redraw, require
from quizgen.draw.stream import Stream
from quizgen.engine.factor import Assignment
from quizgen.engine.sampling import (
    Sample,
    blanket_scores,
    estimate,
    gibbs_samples,
    interval_of,
    likelihood_weight,
)
from quizgen.model.answers import NameSet, Number, Numbers, States
from quizgen.model.blocks import Blocks, Bullets, Equation, Text, listed, para, text
from quizgen.model.expressions import Expr, Group, Op, Symbol, equal, expr, product, total, vector
from quizgen.model.question import Mistake, Part, Question
from quizgen.questions.brief import Brief
from quizgen.questions.catalogue import QuestionType
from quizgen.questions.choosing import Query, draw_query
from quizgen.questions.inference import _queries
from quizgen.questions.pieces import Piece
from quizgen.questions.presenting import names, present
from quizgen.questions.sampling import _samples
from quizgen.questions.sampling._samples import ESTIMATE, Uniforms
from quizgen.questions.setting import Setting
from quizgen.questions.working.equations import derive, normalise

PARENTS_ONLY = Mistake(
    "parents-only",
    "The children's states are evidence too: multiply by each child's entry, then normalise.",
)
RESAMPLED = Mistake("evidence-resampled", "An observed variable keeps its state throughout.")
STALE = Mistake(
    "old-states-used", "Each variable is resampled given the newest states of the others."
)
BURN_IN = Mistake("burn-in-kept", "The samples of the burn-in are thrown away before counting.")
NOT_NORMALISED = replace(
    _queries.NOT_NORMALISED, advice="Divide each product by the sum of them all."
)

WANTED = {1: (3, 1, 1), 2: (4, 2, 1), 3: (5, 2, 2)}
"""Nodes, and hidden and observed variables."""
SWEEPS = 10


@dataclass(frozen=True, slots=True)
class Params:
    query: Query
    start: Assignment
    uniforms: Uniforms
    """For one sweep, in its order."""
    chain: tuple[Sample, ...]
    burn_in: int
    moves: tuple[Assignment, ...] = ()
    """States that might, or might not, follow the start."""


def _misfit(piece: Piece, level: int, target: str, observed: tuple[str, ...]) -> int | None:
    misfit = _queries.misfit(piece, target, observed, *WANTED[level][1:], most_terms=4096)
    free = [name for name in piece.graph.order if name not in observed]
    if misfit is None or not observed or not piece.graph.children[free[0]]:
        return None
    # Every unobserved variable is swept, barren or not, so their number sets the work.
    excess = max(len(free) - 1 - WANTED[level][1], 0)
    return misfit + 2 * excess + (not _queries.reasons_backwards(piece, target, observed))


def _sweep(setting: Setting, start: Assignment, uniforms: Uniforms) -> list[Sample]:
    return list(gibbs_samples(setting.network, start, uniforms, iter(uniforms.values())))


def draw(stream: Stream, brief: Brief) -> Params:
    query = draw_query(
        stream, brief, WANTED[brief.level][0], _misfit, "unobserved parent to resample"
    )
    setting = query.setting
    start, *chain = _samples.made_up(stream, setting, query.evidence, SWEEPS + 1)
    free = [name for name in setting.graph.order if name not in query.evidence]

    def numbers() -> Uniforms:
        uniforms = {name: uniform(stream) for name in free}
        _samples.clear_of_boundaries(
            each.draws[0] for each in _sweep(setting, start.states, uniforms)
        )
        return uniforms

    moves = _moves(stream, query, start.states, free) if brief.level > 1 and free[1:] else ()
    unweighted = tuple(Sample(each.states) for each in chain)
    return Params(
        query, start.states, redraw(stream, numbers, 20), unweighted, stream.between(2, 3), moves
    )


def _moves(
    stream: Stream, query: Query, start: Assignment, free: list[str]
) -> tuple[Assignment, ...]:
    setting = query.setting

    def changing(*changed: str) -> Assignment:
        others = {
            n: stream.choice([s for s in setting.states(n) if s != start[n]]) for n in changed
        }
        return {**start, **others}

    single = [changing(name) for name in stream.sample(free, stream.between(1, 2))]
    for move in single:
        require(likelihood_weight(setting.network, move, move), "a state to compare is impossible")
    observed = stream.choice([*query.evidence])
    barred = [
        changing(observed),
        changing(*stream.sample(free, 2)),
        changing(observed, stream.choice(free)),
    ]
    return tuple(stream.shuffled([*single, *barred][:4]))


def _state(setting: Setting, states: Assignment) -> Expr:
    return Group(setting.events({name: states[name] for name in setting.graph.order}), "()")


def _resampling(setting: Setting, name: str, states: Assignment) -> Blocks:
    """The distribution of one variable given the states of the rest."""
    graph = setting.graph
    scores = blanket_scores(setting.network, name, states)
    label = setting.p(name, {each: states[each] for each in graph.blanket(name)})
    if not graph.children[name]:
        return (
            para(
                "It has no children, so its table gives ",
                equal(label, vector(scores.values())),
                ".",
            ),
        )
    lines = []
    for row, score in scores.rows():
        entries = [setting.entry(each, {**states, **row}) for each in (name, *graph.children[name])]
        lines.append(
            Equation(
                (product(entries), *derive(Symbol(name), product(entries), score, False).steps[1:])
            )
        )
    return (*lines, normalise(label, scores.values(), scores.normalised().values())[-1])


def _possible_moves(params: Params) -> Part:
    query = params.query
    setting = query.setting
    changes = [[n for n in move if move[n] != params.start[n]] for move in params.moves]

    def reason(changed: list[str]) -> Text:
        if observed := [name for name in changed if name in query.evidence]:
            return text("Impossible: ", names(observed), " is observed, and never changes.")
        if changed[1:]:
            return text("Impossible: it changes both ", names(changed), ".")
        return text("Possible: it changes only ", names(changed), ".")

    single = [(str(i), changed[0]) for i, changed in enumerate(changes, 1) if len(changed) == 1]
    return Part(
        name="moves",
        prompt=text(
            "A step resamples one variable. Which of these states could be reached "
            "from the start in a single step?"
        ),
        detail=(Bullets(tuple((_state(setting, move),) for move in params.moves), numbered=True),),
        marks=1,
        answer=NameSet(
            tuple(number for number, name in single if name not in query.evidence),
            tuple(str(i + 1) for i in range(len(changes))),
        ),
        idea=text("Compare each state with the start. What has changed?"),
        working=(Bullets(tuple(map(reason, changes)), numbered=True),),
        mistakes=(RESAMPLED.giving(tuple(number for number, _ in single)),),
    )


def _first_distribution(params: Params) -> Part:
    setting, start, name = params.query.setting, params.start, next(iter(params.uniforms))
    scores = blanket_scores(setting.network, name, start)
    labels = tuple(setting.event(name, state) for state in setting.states(name))
    return Part(
        name="distribution",
        prompt=text(
            "The first sweep begins with ",
            Symbol(name),
            ". From what distribution is it resampled?",
        ),
        marks=3,
        answer=Numbers(scores.normalised().values(), labels, sums_to_one=True),
        idea=text(
            "Only the tables that mention ", Symbol(name), " matter: its own and its children's."
        ),
        working=(
            para(
                "For each state of ",
                Symbol(name),
                ", multiply its own entry by its children's entries. Then normalise.",
            ),
            *_resampling(setting, name, start),
        ),
        mistakes=(
            PARENTS_ONLY.giving(setting.network.row(name, start)),
            NOT_NORMALISED.giving(scores.values()),
        ),
    )


def _first_sweep(params: Params, earlier: Part) -> Part:
    setting, start, uniforms = params.query.setting, params.start, params.uniforms
    network, order = setting.network, list(uniforms)
    steps = _sweep(setting, start, uniforms)
    working: Blocks = ()
    for before, step in zip([None, *steps], steps, strict=False):
        draw = step.draws[0]
        if before:
            working += (
                para(
                    "Next resample ",
                    Symbol(draw.variable),
                    ", in the state ",
                    _state(setting, before.states),
                    ".",
                ),
            )
            working += _resampling(setting, draw.variable, before.states)
        outcome = setting.event(draw.variable, draw.state)
        working += (
            para("Since ", _samples.selection(setting, draw), ", the new state is ", outcome, "."),
        )

    # The student's own distribution selects the first state, and the rest follows from that.
    first, rest = order[0], {name: uniforms[name] for name in order[1:]}
    outcomes = []
    for state in setting.states(first):
        states: Assignment = {**start, first: state}
        if rest and likelihood_weight(network, states, states):
            states = _sweep(setting, states, rest)[-1].states
        outcomes.append(vector(_samples.positions(setting, order, states)))
    ends = accumulate(earlier.known(Symbol(first), i) for i in range(len(outcomes) - 1))
    passed = [
        Op("pick", (Op("compare", (end, expr(uniforms[first]))), *map(expr, (0, 1, 1))))
        for end in ends
    ]

    parents_only = dict(start)
    for name in order:
        parents_only[name] = setting.states(name)[
            interval_of(network.row(name, parents_only), uniforms[name])
        ]
    stale = {n: _sweep(setting, start, {n: uniforms[n]})[0].states[n] for n in order}
    return Part(
        name="sweep",
        lead=(
            _samples.interval_rule(setting, order),
            _samples.uniforms_table(order, [uniforms], "Sweep"),
        ),
        prompt=text(
            "Carry out the first sweep with these numbers, and give the new state",
            "s of " if order[1:] else " of ",
            names(order),
            ".",
        ),
        marks=3,
        answer=States(_samples.positions(setting, order, steps[-1].states), setting.slots(order)),
        idea=text("Resample one variable at a time, and use its new state for the next."),
        working=working,
        formula=Op("pick", (total(passed), *outcomes)),
        mistakes=(
            PARENTS_ONLY.giving(_samples.positions(setting, order, parents_only)),
            STALE.giving(_samples.positions(setting, order, stale)),
        ),
    )


def _estimate(params: Params) -> Part:
    query, chain, burn_in = params.query, params.chain, params.burn_in
    setting, claim = query.setting, {query.target: query.state}
    term, kept = setting.p(claim, query.evidence), chain[burn_in:]
    agreeing = _samples.numbers_of(kept, claim, burn_in + 1)
    return Part(
        name="estimate",
        lead=(
            para("In a different run, the state after each sweep was taken as one sample."),
            _samples.samples_table(setting, list(params.uniforms), chain, name="Sweep"),
        ),
        prompt=text(
            "Estimate ", term, f" from this run, with the first {burn_in} sweeps as burn-in."
        ),
        marks=1,
        answer=Number(estimate(kept, claim)),
        idea=text("Throw away the burn-in. The other samples count equally."),
        working=(
            para(
                *(
                    f"After the burn-in {len(kept)} samples remain, and we have ",
                    setting.events(claim),
                ),
                *(" after ", _samples.those(agreeing, "sweep"), "."),
            ),
            derive(ESTIMATE, expr(len(agreeing)) / len(kept), estimate(kept, claim)),
        ),
        mistakes=(BURN_IN.giving(estimate(chain, claim)),),
    )


def build(params: Params) -> Question:
    query = params.query
    setting = query.setting
    distribution = _first_distribution(params)
    parts = [distribution, _first_sweep(params, distribution), _estimate(params)]
    if params.moves:
        parts.insert(0, _possible_moves(params))
    lead = para(
        *("You learn that ", setting.clauses(query.evidence), ". You are to estimate "),
        *(setting.p({query.target: query.state}, query.evidence), " by Gibbs sampling, starting "),
        *("from the state ", _state(setting, params.start), "."),
    )
    sweep = para("A sweep resamples ", listed(map(Symbol, params.uniforms), "and then"), ".")
    parts[bool(params.moves)] = replace(distribution, lead=(sweep,))
    parts[0] = replace(parts[0], lead=(lead, *parts[0].lead))
    return Question(
        title=setting.titled("Gibbs sampling"),
        statement=present(setting),
        parts=tuple(parts),
        story=setting.story,
    )


TYPE = QuestionType(
    id="gibbs-sampling",
    title="Gibbs sampling",
    topic="sampling",
    asks=(
        "A resampling distribution, a sweep of two variables, and an estimate after burn-in",
        "Which moves are possible, then the same with a sweep of three variables",
        "The same with two observations",
    ),
    draw=draw,
    build=build,
    needs=("markov-blanket", "likelihood-weighting"),
    pins=("story", "network", "query", "evidence"),
    shares="tables",
)
