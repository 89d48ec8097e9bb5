"""Which independences a graph guarantees."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import combinations, islice

from quizgen.draw.graphs import random_graph
from quizgen.draw.redraw import redraw, require
from quizgen.draw.stream import Stream
from quizgen.engine.graph import Graph
from quizgen.engine.separation import Junction, Path, d_separated, paths, routes
from quizgen.model.answers import INDEPENDENT, NameSet, Route, yes_no
from quizgen.model.blocks import Text, para, text
from quizgen.model.expressions import Symbol, independent, name_set, symbols
from quizgen.model.question import Mistake, Part, Question
from quizgen.questions.brief import Brief
from quizgen.questions.catalogue import QuestionType
from quizgen.questions.choosing import fixed_piece, on_a_graph, pinned_name
from quizgen.questions.pieces import abstract
from quizgen.questions.presenting import names, present
from quizgen.questions.setting import Setting
from quizgen.questions.working.paths import every_path, verdict
from quizgen.questions.working.wording import say, tell

AS_CHAIN = Mistake(
    "collider-as-chain",
    "A collider is the reverse of a chain: it blocks until it, or a descendant, is observed.",
)
DESCENDANT = Mistake(
    "observed-descendant-missed", "Observing a descendant of a collider opens the collider too."
)
FIRST_PATH = Mistake(
    "stopped-at-first-blocked-path",
    "Check every path: one active path is enough to lose the guarantee.",
)
NOT_SMALLEST = Mistake("not-smallest", "This set separates them, but a smaller one does too.")

SIZES = {1: (5, 0, 3), 2: (7, 1, 2), 3: (8, 2, 2)}
"""Nodes, loops, and the most parents of a node."""
STATEMENTS = {1: 3, 2: 4, 3: 4}
OBSERVED = {1: (0, 1, 1, 1, 2), 2: (0, 1, 1, 1, 2, 2, 2), 3: (1, 1, 2, 2, 3)}
"""How many variables are observed. With none, a statement about a collider always holds."""
MOST_PATHS = 6
SPARE_LETTERS = "XYZUVWJKMNQRS"


@dataclass(frozen=True, slots=True)
class Claim:
    """That `start` and `end` are independent given the observed variables."""

    start: str
    end: str
    observed: tuple[str, ...]
    paths: tuple[Path, ...]

    @property
    def holds(self) -> bool:
        return not any(path.active for path in self.paths)

    def shown(self) -> Text:
        return (independent(Symbol(self.start), Symbol(self.end), symbols(self.observed)),)

    def open_by(self, blocks: Callable[[Junction], bool]) -> list[Path]:
        """The paths that look active under another rule."""
        return [path for path in self.paths if not any(map(blocks, path.junctions))]

    def misled_by(self) -> list[Mistake]:
        """The mistakes that lead to the wrong verdict."""
        verdicts = {
            DESCENDANT: not self.open_by(lambda j: j.observed != (j.kind == "collider")),
            AS_CHAIN: not self.open_by(_as_chain),
            FIRST_PATH: not all(path.active for path in self.paths) or self.holds,
        }
        return [mistake for mistake, holds in verdicts.items() if holds != self.holds]

    def turns_on_a_collider(self) -> bool:
        return bool({AS_CHAIN, DESCENDANT} & set(self.misled_by()))


def _as_chain(junction: Junction) -> bool:
    return junction.observed


@dataclass(frozen=True, slots=True)
class Params:
    setting: Setting
    claims: tuple[Claim, ...]
    broken: Claim | None = None
    """A claim that fails, for which to name an active path."""
    apart: tuple[str, str] | None = None
    """A pair to separate."""


def claim(graph: Graph, start: str, end: str, observed: tuple[str, ...]) -> Claim:
    return Claim(start, end, observed, paths(graph, start, end, observed))


def _pairs(graph: Graph) -> list[tuple[str, str]]:
    """Pairs with no arrow between them, and few enough paths to list."""
    pairs = [p for p in combinations(graph.nodes, 2) if p[1] not in graph.neighbours[p[0]]]
    if len(graph.edges) <= len(graph.nodes) + 1:
        return pairs
    return [
        pair for pair in pairs if not [*islice(routes(graph, *pair), MOST_PATHS, MOST_PATHS + 1)]
    ]


def _pinned(brief: Brief, setting: Setting) -> list[Claim]:
    if not brief.entry.query:
        return []
    found = re.fullmatch(r"(.+?)(?:_\|_|⊥)([^|]+)(?:\|(.*))?", brief.entry.query)
    if not found:
        if len(brief.entry.types) > 1:
            return []  # The query is meant for another type.
        raise brief.error("query", "write the statement to test as in 'A _|_ B | C, D'.")
    words = [found[1], found[2], *filter(str.strip, (found[3] or "").split(","))]
    start, end, *observed = (pinned_name(brief, setting.piece, "query", w.strip()) for w in words)
    if len({start, end, *observed}) < len(words):
        raise brief.error("query", "the statement names a variable twice. Name each once.")
    return [claim(setting.graph, start, end, tuple(observed))]


class _Search:
    """Finds claims of a wanted sort. A bare graph that has none is drawn again."""

    def __init__(self, stream: Stream, graph: Graph, level: int, taken: list[Claim]) -> None:
        self.stream, self.graph, self.level, self.taken = stream, graph, level, taken
        self.pairs = _pairs(graph)
        require(self.pairs or taken, "every two variables are joined by an arrow")

    def candidates(self, holds: bool) -> Iterator[Claim]:
        graph, stream = self.graph, self.stream
        asked = [{each.start, each.end} for each in self.taken]
        fresh = [pair for pair in self.pairs if set(pair) not in asked]
        for attempt in range(40 if self.pairs else 0):
            start, end = stream.choice(fresh if fresh and attempt < 30 else self.pairs)
            others = [name for name in graph.nodes if name not in (start, end)]
            count = min(stream.choice(OBSERVED[self.level]), len(others))
            observed = graph.in_order(stream.sample(others, count))
            if d_separated(graph, start, end, observed) == holds:
                found = claim(graph, start, end, observed)
                if found not in self.taken:
                    yield found

    def take(self, holds: bool, telling: Callable[[Claim], object]) -> Claim | None:
        """A claim with this verdict: a telling one if that comes soon, or else any."""
        best = None
        for found in islice(self.candidates(holds), 16):
            best = best or found
            if telling(found):
                best = found
                break
        self.taken += [best] if best else []
        return best


def draw(stream: Stream, brief: Brief) -> Params:
    level = brief.level
    # The verdicts come first, so that no graph's shape can tilt them.
    verdicts = [stream.coin() for _ in range(STATEMENTS[level])]
    on_colliders = 1 + (level > 1)
    tests: list[Callable[[Claim], object]] = [Claim.turns_on_a_collider] * on_colliders
    tests = stream.shuffled([*tests, *[_is_not_plain] * (level - 1), bool, bool][: len(verdicts)])
    hard_to_find = _opens_a_collider if level == 3 else _has_a_blocked_path
    own = bool(fixed_piece(brief) or brief.entry.story)

    def attempt() -> Params:
        setting = on_a_graph(stream, brief, lambda: abstract(random_graph(stream, *SIZES[level])))
        graph = setting.graph
        require(own or max(map(len, graph.parents.values())) > 1, "the graph has no collider")
        search = _Search(stream, graph, level, _pinned(brief, setting))
        for holds, test in [*zip(verdicts, tests, strict=True)][len(search.taken) :]:
            found = search.take(holds, test)
            require(found or own, "the graph has too few independences")
            _ = found or search.take(not holds, bool)
        claims = tuple(search.taken)
        telling = sum(each.turns_on_a_collider() for each in claims) >= on_colliders
        require(own or telling, "too few statements turn on a collider")
        broken = search.take(False, hard_to_find) if level > 1 else None
        require(own or not broken or hard_to_find(broken), "an active path is too easy to find")
        apart = [p for p in search.pairs if level == 3 and not d_separated(graph, *p)]
        unused = [p for p in apart if all((c.start, c.end) != p for c in search.taken)]
        require(own or level == 1 or (broken and (level == 2 or unused)), "the graph is too plain")
        return Params(setting, claims, broken, stream.choice(unused or apart) if apart else None)

    return attempt() if own else redraw(stream, attempt, 100)


def _is_not_plain(each: Claim) -> bool:
    """Whether there is more to it than one path with nothing observed."""
    return bool(each.observed and each.paths[1:])


def _has_a_blocked_path(each: Claim) -> bool:
    return not all(path.active for path in each.paths)


def _opens_a_collider(each: Claim) -> bool:
    active = [path for path in each.paths if path.active]
    through = all(any(j.kind == "collider" for j in path.junctions) for path in active)
    return through and _has_a_blocked_path(each)


def _statement(graph: Graph, each: Claim, first: bool) -> Part:
    answer = yes_no(each.holds, INDEPENDENT)
    x, y, z, *_ = symbols([*(n for n in SPARE_LETTERS if n not in graph.nodes), *"XYZ"])
    lead = tell(
        "Here {} means that {} and {} are independent given {}.", independent(x, y, [z]), x, y, z
    )
    return Part(
        name="statement",
        lead=(lead,) if first else (),
        prompt=text("Does the graph guarantee that ", each.shown(), "?"),
        marks=1,
        answer=answer,
        idea=text("List every path between the two, ignoring directions. Is each one blocked?"),
        working=every_path(graph, each.start, each.end, each.paths) + verdict(each.paths),
        mistakes=tuple(mistake.giving(1 - answer.value) for mistake in each.misled_by()[:1]),
    )


def _active_path(graph: Graph, each: Claim) -> Part:
    first, *others = (path.nodes for path in each.paths if path.active)
    return Part(
        name="path",
        prompt=say(
            "The graph does not guarantee that {}. Give an active path that shows this.",
            each.shown(),
        ),
        marks=2,
        answer=Route(first, graph.nodes, graph.edges, tuple(others)),
        idea=text(
            "On an active path no chain or fork is observed, and each collider or a descendant is."
        ),
        working=every_path(graph, each.start, each.end, each.paths),
        mistakes=tuple(AS_CHAIN.giving(path.nodes) for path in each.open_by(_as_chain)),
    )


def _separating_set(graph: Graph, start: str, end: str) -> Part:
    # A smallest separating set never needs a variable outside the pair's ancestors.
    others = [name for name in graph.ancestors(start, end) if name not in (start, end)]
    for size in range(len(others) + 1):
        smallest = [s for s in combinations(others, size) if d_separated(graph, start, end, s)]
        if smallest:
            break
    chosen = claim(graph, start, end, smallest[0])
    inner = graph.in_order(j.node for path in chosen.paths for j in path.junctions)
    crowd = AS_CHAIN if not d_separated(graph, start, end, inner) else NOT_SMALLEST
    return Part(
        name="separator",
        prompt=say(
            "Give a smallest set of variables that, if observed, would guarantee that {} are "
            "independent.",
            names((start, end)),
        ),
        marks=2,
        answer=NameSet(smallest[0], graph.nodes, tuple(smallest[1:])),
        idea=text("Block each active path at a chain or a fork, without opening a collider."),
        working=(
            para("Observe ", name_set(smallest[0]), "."),
            *every_path(graph, start, end, chosen.paths),
            para("Any smaller set leaves a path active."),
        ),
        mistakes=(crowd.giving(inner),),
    )


def build(params: Params) -> Question:
    setting = params.setting
    parts = [_statement(setting.graph, each, not i) for i, each in enumerate(params.claims)]
    if params.broken:
        parts.append(_active_path(setting.graph, params.broken))
    if params.apart:
        parts.append(_separating_set(setting.graph, *params.apart))
    return Question(
        title=setting.titled("d-separation"),
        statement=present(setting, tables=False),
        parts=tuple(parts),
        story=setting.story,
    )


TYPE = QuestionType(
    id="d-separation",
    title="d-separation",
    topic="networks",
    asks=(
        "Three statements on five nodes, with one path between any two",
        "Four statements on seven nodes with a loop, and an active path",
        "The same on eight nodes with two loops, and a smallest separating set",
    ),
    draw=draw,
    build=build,
    needs=("independence", "factorisation"),
    pins=("story", "network", "query"),
    shares="graph",
)
