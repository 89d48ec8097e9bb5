"""The network that a new order of the variables gives."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple

from quizgen import authoring as qa
from quizgen.engine.graph import Graph
from quizgen.engine.separation import d_connected, paths
from quizgen.engine.structure import equivalents, minimal_graph
from quizgen.questions.learning.network_construction import equivalence
from quizgen.questions.working.paths import BLOCKING_RULE


class Level(NamedTuple):
    asks: str
    nodes: int
    most_loops: int
    stepwise: bool = True
    """Whether each variable's parents are a part of their own."""


LEVELS = qa.Levels(
    # Level 1 comes here only if the tutor gives an order.
    Level("A noisy-OR table, the same with a leak, and the parameters that it saves", 3, 0),
    Level(
        "Four variables in a new order: each one's parents, the cost, and equivalent graphs", 4, 1
    ),
    Level(
        "Five variables in a new order; the arrows that no equivalent graph reverses; their number",
        nodes=5,
        most_loops=2,
        stepwise=False,
    ),
)
MOST_NODES = 6
MOST_LISTED = 6
"""Of equivalent graphs, so that counting them is about as much work in every variant."""
METHOD = (
    "A new network for the same distribution is built by adding the variables one at a time. Each "
    "takes as few parents as possible from among the earlier variables. Given those parents, it "
    "must be independent of all the other earlier variables."
)
IDEA = (
    "Take each earlier variable in turn, and suppose that all the other earlier ones are observed. "
    "It is a parent if, in the original graph, an active path then joins it to the new variable."
)
HINTS = (
    qa.hint("neighbours", "Two variables that are linked in the original graph stay linked."),
    qa.hint("what blocks a path", BLOCKING_RULE),
)


@dataclass(frozen=True, slots=True)
class Reordering:
    setting: qa.Setting
    level: Level
    order: tuple[str, ...]
    candidates: tuple[Graph, ...]


def _any(structure: qa.Structure, level: int) -> list[tuple[int, None]]:
    return [(not structure.all_boolean, None)]


def _bare_graph(stream: qa.Stream, level: Level) -> qa.Structure:
    """So few graphs are this small that the names and the numbers of states must vary too."""
    graph = qa.random_graph(stream, level.nodes, stream.between(0, level.most_loops))
    name = dict(zip(graph.nodes, stream.shuffled(graph.nodes), strict=True))
    graph = Graph.from_edges(sorted(name), [(name[a], name[b]) for a, b in graph.edges])
    larger = stream.sample(graph.nodes, 2) if level.stepwise else ()
    return qa.abstract(graph, {each: stream.between(3, 4) for each in larger})


def _order(stream: qa.Stream, graph: Graph, roots_first: bool) -> tuple[str, ...]:
    roots = [name for name in graph.nodes if not graph.parents[name]]
    qa.require(roots[1:] or not roots_first, "the graph has one root")
    first = stream.sample(roots, 2) if roots_first else []
    return (*first, *stream.shuffled(name for name in graph.nodes if name not in first))


def draw(stream: qa.Stream, request: qa.Request) -> Reordering:
    entry, level = request.entry, LEVELS[request.level]
    bare = not (entry.network or entry.story)
    # Left to chance, "all the earlier variables" would answer most of the first two parts. So the
    # second or the third variable may be made to leave one out.
    unlinked = stream.below(3) if bare and level.stepwise else 0

    def attempt(choosy: bool) -> Reordering:
        if bare:
            structure = _bare_graph(stream, level)
        else:
            structure, _ = qa.choose(stream, request, level.nodes, _any, "part of the right size")
        graph = structure.graph
        qa.require(3 <= len(graph.nodes) <= MOST_NODES, f"it needs 3 to {MOST_NODES} variables")
        order = qa.pinned_order(request, structure) or _order(stream, graph, unlinked == 1)
        if sorted(order) != sorted(graph.nodes):
            message = f"'order' must name each of {', '.join(graph.nodes)} once."
            raise request.error("order", message)
        if choosy and not entry.order:
            built = minimal_graph(graph, order)
            added = len(built.edges) - len(graph.edges)
            qa.require(1 <= added <= 2, "the order adds no arrow, or too many")
            if unlinked:
                qa.require(len(built.parents[order[unlinked]]) < unlinked, "too much is linked")
        if choosy and not entry.network:
            alike = len(equivalents(graph))
            qa.require(alike > 1, "no other graph is equivalent")
            if not level.stepwise:
                qa.require(alike <= MOST_LISTED, "too many graphs are equivalent")
                qa.require(equivalence.compelled(graph), "every arrow can be reversed")
        candidates = equivalence.draw_candidates(stream, graph) if level.stepwise else ()
        return Reordering(qa.numbered(stream, request, structure), level, order, candidates)

    return qa.preferably(stream, request, attempt)


def opening(setting: qa.Setting) -> qa.Builder:
    question = qa.Builder("Building a network", setting)
    question.state(
        *qa.present(setting, tables=False),
        "Call this the original graph. The joint distribution has the conditional independences "
        "that this graph guarantees, and no others.",
    )
    return question


def build(reordering: Reordering) -> qa.Question:
    setting, graph, order = reordering.setting, reordering.setting.graph, reordering.order
    built, size = minimal_graph(graph, order), setting.structure.size
    question = opening(setting)
    question.let(order=qa.Group(qa.symbols(order), ""))
    question.lead(METHOD + " The variables are added in the order {order}.")

    if not reordering.level.stepwise:
        working: list[qa.Line] = []
        wrong: dict[qa.Mistake, list[tuple[str, str]]] = {}
        for name in order[1:]:
            heading = qa.strong(qa.say("Adding {name}.", name=qa.Symbol(name)))
            working += qa.para(heading), _reasons(graph, built, name)
            for mistake, tails in _slips(graph, order, name).items():
                wrong.setdefault(mistake, []).extend((each, name) for each in tails)
        question.ask(
            "arrows",
            "Give all the arrows of the new network.",
            qa.Edges(built.edges, graph.nodes, among=tuple(combinations(order, 2))),
            marks=5,
            idea=IDEA,
            hints=HINTS,
            working=[*working, qa.figure(built)],
            mistakes=[mistake.giving(tuple(edges)) for mistake, edges in wrong.items()],
        )
        question.afresh()
        equivalence.ask_about_the_class(question, graph)
        return question.finish()

    followed: list[qa.Expr] = [qa.expr(size(order[0]) - 1)]
    for number, name in enumerate(order[1:], 2):
        parents = graph.in_order(built.parents[name])
        question.let(name=qa.Symbol(name))
        chosen = question.ask(
            f"parents-{number}",
            "What are the parents, if any, of {name} in the new network?",
            qa.NameSet(parents, graph.nodes, ruled_out=tuple(order[number - 1 :])),
            marks=1 if number == 2 else 2,
            idea=IDEA,
            hints=HINTS,
            working=[qa.Steps(_reasons(graph, built, name))],
            mistakes=[m.giving(value) for m, value in _slips(graph, order, name).items()],
        )
        rows = [
            qa.Op("pick", (is_parent, qa.expr(1), qa.expr(size(other))))
            for is_parent, other in zip(chosen, graph.nodes, strict=True)
        ]
        followed.append(qa.product([*rows, size(name) - 1]))

    heights = {name: setting.structure.entries(built.parents[name]) for name in order}
    terms = qa.total(qa.expr(height) * (size(name) - 1) for name, height in heights.items())
    free, before = qa.value_of(terms), setting.network.free_parameters()
    mistakes = [qa.ALL_ENTRIES_COUNTED.giving(free + sum(heights.values()))]
    if before != free:
        mistakes.append(qa.ORIGINAL_NETWORK_COUNTED.giving(Fraction(before)))
    count = qa.Quantity(qa.Word("free parameters"), terms, free, scale="count", rounded=True)
    question.let(names=qa.names(order), before=before)
    question.lead(*qa.sizes_note(setting))
    question.ask(
        "parameters",
        "How many free parameters does the new network have?",
        count,
        marks=1,
        idea="Each table has a row for each combination of the new parents' states.",
        working=[
            qa.figure(built),
            "A table has a row for each combination of the parents' states, and all but one entry "
            "of a row are free. For {names} in turn,",
            count,
            "The original network has {before}, for the same distribution.",
        ],
        formula=qa.total(followed),
        mistakes=mistakes,
    )

    question.afresh()
    equivalence.ask_which(question, graph, reordering.candidates)
    return question.finish()


def _reasons(graph: Graph, built: Graph, name: str) -> qa.Bullets:
    """Why each earlier variable is or is not a parent."""
    earlier, items = built.nodes[: built.nodes.index(name)], []
    for other in earlier:
        rest = [each for each in earlier if each != other]
        given = qa.say("given {rest}, ", rest=qa.names(rest)) if rest else ()
        why: qa.Expr = qa.Symbol(name)
        if other not in built.parents[name]:
            sentence = "{other} is not needed: {given}every path is blocked, so {why}."
            why = qa.independent(qa.Symbol(name), qa.Symbol(other), qa.symbols(rest))
        elif other in graph.neighbours[name]:
            sentence = "{other} is needed: the original graph links it to {why}."
        else:
            sentence = "{other} is needed: {given}the path {why} is active."
            path = next(each for each in paths(graph, other, name, rest) if each.active)
            why = qa.path_expr(path.nodes, graph.edges)
        items.append(qa.say(sentence, other=qa.Symbol(other), given=given, why=why))
    return qa.Bullets(tuple(items))


def _slips(graph: Graph, order: tuple[str, ...], name: str) -> dict[qa.Mistake, tuple[str, ...]]:
    """The parents that each wrong method gives a variable."""
    earlier = graph.in_order(order[: order.index(name)])
    kept = {
        qa.ORIGINAL_LINKS_ONLY: graph.neighbours[name],
        qa.ORIGINAL_PARENTS_ONLY: graph.parents[name],
        qa.ALL_EARLIER_VARIABLES: earlier,
        qa.DEPENDENCE_WITHOUT_CONDITIONS: tuple(d_connected(graph, name)),
    }
    return {mistake: tuple(n for n in earlier if n in among) for mistake, among in kept.items()}
