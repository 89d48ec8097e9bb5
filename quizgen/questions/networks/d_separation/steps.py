"""The question, part by part."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from quizgen import authoring as qa
from quizgen.engine.graph import Graph
from quizgen.engine.separation import Passage, d_separated
from quizgen.questions.networks.d_separation.claims import (
    Independence,
    Search,
    claim,
    pinned_claims,
)
from quizgen.questions.working.paths import BLOCKING_RULE, verdict


class Level(NamedTuple):
    asks: str
    shape: tuple[int, int, int]
    """Nodes, loops, and the most parents of a node."""
    observed: tuple[int, ...]
    """How many variables are observed. With none, a statement about a collider always holds."""
    statements: tuple[Callable[[Independence], object], ...]
    """What should be true of each statement."""
    path: Callable[[Independence], object] | None = None
    """What makes an active path hard enough to find, if one is asked for."""
    separator: bool = False


ON_A_COLLIDER, NOT_PLAIN = Independence.turns_on_a_collider, Independence.is_not_plain
LEVELS = qa.Levels(
    Level(
        "Three statements on five nodes, with one path between any two",
        shape=(5, 0, 3),
        observed=(0, 1, 1, 1, 2),
        statements=(ON_A_COLLIDER, bool, bool),
    ),
    Level(
        "Four statements on seven nodes with a loop, and an active path",
        shape=(7, 1, 2),
        observed=(0, 1, 1, 1, 2, 2, 2),
        statements=(ON_A_COLLIDER, ON_A_COLLIDER, NOT_PLAIN, bool),
        path=Independence.has_a_blocked_path,
    ),
    Level(
        "The same on eight nodes with two loops, and a smallest separating set",
        shape=(8, 2, 2),
        observed=(1, 1, 2, 2, 3),
        statements=(ON_A_COLLIDER, ON_A_COLLIDER, NOT_PLAIN, NOT_PLAIN),
        path=Independence.opens_a_collider,
        separator=True,
    ),
)
SPARE_LETTERS = "XYZUVWJKMNQRS"


@dataclass(frozen=True, slots=True)
class Statements:
    setting: qa.Setting
    claims: tuple[Independence, ...]
    broken: Independence | None = None
    """A claim that fails, for which to name an active path."""
    apart: tuple[str, str] | None = None
    """A pair to separate."""


def draw(stream: qa.Stream, request: qa.Request) -> Statements:
    level, own = LEVELS[request.level], qa.is_tutors_graph(request)
    # The verdicts come first, so that no graph's shape can tilt them.
    verdicts = [stream.coin() for _ in level.statements]
    tests = stream.shuffled(level.statements)

    def attempt() -> Statements:
        setting = qa.on_a_graph(
            stream, request, lambda: qa.abstract(qa.random_graph(stream, *level.shape))
        )
        graph = setting.graph
        qa.require(own or max(map(len, graph.parents.values())) > 1, "the graph has no collider")
        search = Search(stream, graph, level.observed, pinned_claims(request, setting), own)
        for holds, test in [*zip(verdicts, tests, strict=True)][len(search.taken) :]:
            if not search.take(search.candidates(holds), test):
                qa.require(own, "the graph has too few independences")
                search.take(search.candidates(not holds), bool)
        claims = tuple(search.taken)
        telling = sum(map(ON_A_COLLIDER, claims)) >= tests.count(ON_A_COLLIDER)
        qa.require(own or telling, "too few statements turn on a collider")
        broken = None
        if level.path:
            broken = search.take(search.with_few_active_paths(), level.path)
            qa.require(own or (broken and level.path(broken)), "an active path is too easy to find")
        apart = search.separable_pairs() if level.separator else []
        unused = [pair for pair in apart if all((c.start, c.end) != pair for c in search.taken)]
        qa.require(own or unused or not level.separator, "the graph is too plain")
        pair = stream.choice(unused or apart) if apart else None
        return Statements(setting, claims, broken, pair)

    return attempt() if own else qa.redraw(stream, attempt, 100)


def spare_letters(graph: Graph) -> list[str]:
    spare = [name for name in SPARE_LETTERS if name not in graph.nodes]
    return spare + [f"V{number}" for number in range(1, 6)]


def opening(setting: qa.Setting) -> qa.Builder:
    x, y, z, *_ = qa.symbols(spare_letters(setting.graph))
    question = qa.Builder("d-separation", setting)
    question.let(x=x, y=y, z=z, notation=qa.independent(x, y, [z]))
    question.state(*qa.present(setting, tables=False))
    question.lead("Here {notation} means that {x} and {y} are independent given {z}.")
    return question


def build(statements: Statements) -> qa.Question:
    graph, question = statements.setting.graph, opening(statements.setting)

    for number, each in enumerate(statements.claims, 1):
        answer = qa.yes_no(each.holds, qa.INDEPENDENT)
        question.let(claim=each.shown(), pair=qa.names((each.start, each.end)))
        question.ask(
            f"statement-{number}",
            "Does the graph guarantee that {claim}?",
            answer,
            marks=1,
            supposition="Consider the statement {claim}.",
            idea="It does if every path between {pair} is blocked. " + BLOCKING_RULE,
            hints=each.hints(graph),
            working=each.working(graph, verdict(each.paths)),
            mistakes=[mistake.giving(1 - answer.value) for mistake in each.misled_by()[:1]],
        )

    if broken := statements.broken:
        first, *others = broken.active_routes(graph)
        question.let(claim=broken.shown())
        question.ask(
            "path",
            "The graph does not guarantee that {claim}. Give an active path that shows this.",
            qa.Route(first, graph.nodes, graph.edges, tuple(others)),
            marks=2,
            supposition="The graph does not guarantee that {claim}.",
            idea="An active path is one that is not blocked. " + BLOCKING_RULE,
            hints=broken.hints(graph, right=1 + len(others)),
            working=broken.working(graph),
            mistakes=[qa.COLLIDER_AS_CHAIN.giving(p.nodes) for p in broken.open_as_chains()],
        )

    if statements.apart:
        start, end = statements.apart
        smallest, *ties = _smallest_separators(graph, start, end)
        parted = claim(graph, start, end, smallest)
        inner = graph.in_order(each.node for path in parted.paths for each in path.junctions)
        crowded = qa.NOT_SMALLEST if d_separated(graph, start, end, inner) else qa.COLLIDER_AS_CHAIN
        question.let(pair=qa.names(statements.apart), smallest=qa.name_set(smallest))
        direct = Passage.given(graph, ()).shortest((start,), end) or ()
        question.let(open=qa.path_expr(direct, graph.edges))
        question.afresh()
        question.ask(
            "separator",
            "Give a smallest set of variables that, if observed, would guarantee that {pair} are "
            "independent.",
            qa.NameSet(smallest, graph.nodes, tuple(ties), ruled_out=(start, end)),
            marks=2,
            supposition="Consider the variables {pair}.",
            idea="Every path between {pair} must be blocked. " + BLOCKING_RULE,
            hints=parted.hints(graph),
            working=[
                "Observe {smallest}.",
                *parted.working(graph),
                "No smaller set will do. With nothing observed, for example, {open} is active.",
            ],
            mistakes=[crowded.giving(inner)],
        )
    return question.finish()


def _smallest_separators(graph: Graph, start: str, end: str) -> list[tuple[str, ...]]:
    # A smallest separating set never needs a variable outside the pair's ancestors.
    others = [name for name in graph.ancestors(start, end) if name not in (start, end)]
    by_size = (
        [each for each in combinations(others, size) if d_separated(graph, start, end, each)]
        for size in range(len(others) + 1)
    )
    return next(filter(None, by_size))
