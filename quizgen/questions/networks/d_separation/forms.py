"""What a graph's guarantees mean, and how to change a graph so that it gives them."""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, islice, pairwise, permutations

from quizgen import authoring as qa
from quizgen.engine.graph import Graph
from quizgen.engine.separation import d_separated, separator
from quizgen.engine.structure import (
    Edge,
    acyclic,
    equivalents,
    v_structures,
    with_arrow_reversed,
    without_arrow,
)
from quizgen.questions.networks.d_separation.claims import Independence, Search, claim
from quizgen.questions.networks.d_separation.steps import LEVELS, opening, spare_letters
from quizgen.questions.working.paths import BLOCKING_RULE, explain

SHAPES = {1: (6, 1), 2: (7, 1), 3: (8, 2)}
"""Nodes and loops. A small tree would leave too little to choose from."""
SHAPES_TO_FIND = {1: (4, 0), 2: (4, 1), 3: (5, 2)}


def draw(stream: qa.Stream, request: qa.Request) -> qa.Setting:
    def bare() -> qa.Structure:
        graph = qa.random_graph(stream, *SHAPES[request.level])
        return qa.abstract(qa.renamed(stream, graph, graph.nodes))

    return qa.on_a_graph(stream, request, bare)


def why(setting: qa.Setting, stream: qa.Stream, level: int) -> qa.Question:
    graph, question = setting.graph, opening(setting)
    search = Search(stream, graph, LEVELS[level].observed, [], own=True)
    first = search.take(search.candidates(stream.coin()), Independence.turns_on_a_collider)
    if not first:
        raise qa.Redraw("the graph has too few independences")

    found_dependent = first.holds or stream.coin()
    if first.holds:
        moral = "No choice of tables could make them dependent, so the graph must be wrong."
    elif found_dependent:
        moral = "So the graph allows them to be dependent, and the data do not contradict it."
    else:
        moral = (
            "An active path never guarantees dependence. If every variable ignored its "
            "parents, the two would be independent. So the data do not contradict the graph."
        )
    question.let(pair=qa.names((first.start, first.end)), observed=qa.names(first.observed))
    question.ask(
        "refuted",
        "A very large data set shows that {pair} are "
        + ("dependent" if found_dependent else "independent")
        + (" given {observed}" if first.observed else "")
        + ". Does this rule out the graph, whatever numbers its tables hold?",
        qa.yes_no(first.holds),
        marks=2,
        idea="A graph can guarantee that two variables are independent. It can never guarantee "
        "that they are dependent. " + BLOCKING_RULE,
        hints=first.hints(graph),
        working=[*(first.justification if found_dependent else first.working)(graph), moral],
    )

    def spoilers(each: Independence) -> list[str]:
        rest = [n for n in graph.nodes if n not in (each.start, each.end, *each.observed)]
        return [
            n for n in rest if not d_separated(graph, each.start, each.end, (*each.observed, n))
        ]

    fragile = _first(search.candidates(True), spoilers, "no evidence would lose an independence")
    opened = {
        name: claim(graph, fragile.start, fragile.end, (*fragile.observed, name))
        for name in spoilers(fragile)
    }
    reasons = (
        qa.say("With {name} observed, {why}", name=qa.Symbol(name), why=_active(graph, each))
        for name, each in opened.items()
    )
    on_paths = {node for each in opened.values() for path in each.paths for node in path.nodes}
    question.let(claim=fragile.shown())
    question.ask(
        "lost",
        "The graph guarantees that {claim}. Observing just one more variable could destroy this "
        "guarantee. Name every variable that would do so.",
        qa.NameSet(
            tuple(opened), graph.nodes, ruled_out=(fragile.start, fragile.end, *fragile.observed)
        ),
        marks=2,
        supposition="The graph guarantees that {claim}.",
        idea="More evidence can make a path active only by opening a collider. " + BLOCKING_RULE,
        hints=fragile.hints(graph),
        working=[
            "More evidence can make a path active only by opening a collider, either directly or "
            "through one of its descendants.",
            qa.Bullets(tuple(reasons)),
            "Observing any other variable leaves every path blocked.",
        ],
        mistakes=[qa.OBSERVED_DESCENDANT_MISSED.giving(graph.in_order(on_paths & {*opened}))],
    )

    others = [each for holds in (True, False) for each in islice(search.candidates(holds), 2)]
    reversals = [
        (arrow, turned, claim(turned, each.start, each.end, each.observed))
        for each in others
        if {each.start, each.end} != {fragile.start, fragile.end}
        for steps in [{frozenset(step) for path in each.paths for step in pairwise(path.nodes)}]
        for arrow in graph.edges
        if frozenset(arrow) in steps and (turned := with_arrow_reversed(graph, arrow))
    ]
    arrow, turned, after = qa.evenly(stream, reversals, lambda each: each[2].holds, setting)
    question.let(claim=after.shown(), arrow=qa.arrows([arrow]))
    question.ask(
        "reversed",
        "Suppose that the arrow {arrow} is reversed. Does the new graph guarantee that {claim}?",
        qa.yes_no(after.holds, qa.INDEPENDENT),
        marks=1,
        supposition="The arrow {arrow} is reversed. Consider the statement {claim}.",
        idea="Reversing an arrow can make or remove a collider at each of its ends. "
        + BLOCKING_RULE,
        hints=after.hints(turned),
        working=after.justification(turned),
        mistakes=[mistake.giving(int(after.holds)) for mistake in after.misled_by()[:1]],
    )
    return question.finish()


def design(setting: qa.Setting, stream: qa.Stream, level: int) -> qa.Question:
    graph, question = setting.graph, opening(setting)
    search = Search(stream, graph, LEVELS[level].observed, [], own=True)

    def cuts(each: Independence) -> list[Edge]:
        asked = each.start, each.end, each.observed
        found = [edge for edge in graph.edges if d_separated(without_arrow(graph, edge), *asked)]
        return found if 2 * len(found) <= len(graph.edges) else []

    # Cutting off a variable that hangs by one arrow would take no thought.
    failing = sorted(
        islice(search.candidates(False), 16),
        key=lambda each: any(len(graph.neighbours[n]) == 1 for n in (each.start, each.end)),
    )
    broken = _first(failing, cuts, "removing one arrow makes no independence")
    arrows = cuts(broken)
    smaller = without_arrow(graph, arrows[0])
    question.let(claim=broken.shown(), arrow=qa.arrows(arrows[:1]))
    question.ask(
        "remove",
        "The graph does not guarantee that {claim}. Give one arrow that could be removed so that "
        "it does.",
        qa.any_arrow(graph.nodes, arrows, among=graph.edges),
        marks=2,
        supposition="The graph does not guarantee that {claim}.",
        idea="Find all the active paths. Removing the arrow must break or block every one of "
        "them. " + BLOCKING_RULE,
        hints=broken.hints(graph),
        working=[
            *broken.working(graph),
            "Now remove {arrow}.",
            *claim(smaller, broken.start, broken.end, broken.observed).justification(smaller),
        ],
    )

    @cache
    def additions(each: Independence) -> dict[Edge, Graph]:
        inner = [name for name in graph.nodes if name not in (each.start, each.end)]
        return {
            edge: larger
            for edge in permutations(inner, 2)
            if edge not in graph.edges and (larger := acyclic(graph.nodes, (*graph.edges, edge)))
        }

    @cache
    def bridges(each: Independence) -> dict[Edge, Graph]:
        return {
            edge: larger
            for edge, larger in additions(each).items()
            if not d_separated(larger, each.start, each.end, each.observed)
        }

    held = _first(search.candidates(True), bridges, "adding one arrow loses no independence")
    added = bridges(held)
    arrow, larger = next(iter(added.items()))
    some_fail = len(added) < len(additions(held))
    question.let(claim=held.shown(), ends=qa.names((held.start, held.end), "or"))
    question.let(arrow=qa.arrows([arrow]), all=qa.listed((qa.arrows([e]) for e in added), "or"))
    question.ask(
        "add",
        "The graph as it is drawn guarantees that {claim}. Give one arrow that could be added so "
        "that it no longer does. The arrow must not make a directed cycle, and must not start or "
        "end at {ends}.",
        qa.any_arrow(graph.nodes, added, among=additions(held) if some_fail else ()),
        marks=2,
        supposition="The graph guarantees that {claim}.",
        idea="Make a new path that goes round the nodes that block, or give a collider an "
        "observed descendant. " + BLOCKING_RULE,
        hints=held.hints(graph),
        working=[
            "Adding {all} will do. For example, add {arrow}." if len(added) > 1 else "Add {arrow}.",
            *claim(larger, held.start, held.end, held.observed).working(larger),
        ],
    )

    wanted = qa.redraw(stream, lambda: _with_a_collider(stream, level, spare_letters(graph)), 100)
    unlinked = [(a, b) for a, b in combinations(wanted.nodes, 2) if b not in wanted.neighbours[a]]
    listed = (claim(wanted, a, b, separator(wanted, a, b)).shown() for a, b in unlinked)
    question.let(names=qa.names(wanted.nodes), count=len(wanted.edges))
    question.let(colliders=qa.listed(qa.path_expr(v, wanted.edges) for v in v_structures(wanted)))
    question.ask(
        "graph",
        "Another network has the variables {names}, and exactly {count} arrows. Its graph "
        "guarantees all of the statements below. Give one possible set of arrows.",
        qa.any_arrows(wanted.nodes, equivalents(wanted)),
        marks=3,
        detail=[qa.Bullets(tuple((each,) for each in listed))],
        idea="Each statement rules out an arrow between its two variables. That tells you which "
        "pairs are linked. Then decide which nodes must be colliders.",
        hints=[
            qa.hint(
                "shared neighbours",
                "Look at each neighbour that a statement's two variables share.",
            ),
            qa.hint("colliders", "It must be a collider between them, unless it is observed."),
        ],
        working=[
            "Each statement rules out an arrow between its two variables, so the {count} arrows "
            "join the other pairs. If the two variables share a neighbour, the path through it "
            "must be blocked. If that neighbour is not observed, it must therefore be a collider. "
            "If it is observed, it must not be one.",
            "This gives {colliders}. Any other arrows may point either way, provided that they "
            "make no directed cycle, and no new collider whose parents have no arrow between them.",
            qa.figure(wanted),
        ],
    )
    return question.finish()


def _first(
    candidates: Iterable[Independence], suits: Callable[[Independence], object], lacking: str
) -> Independence:
    if not (found := next(filter(suits, islice(candidates, 16)), None)):
        raise qa.Redraw(lacking)
    return found


def _active(graph: Graph, statement: Independence) -> qa.Text:
    return explain(graph, next(path for path in statement.paths if path.active))


def _with_a_collider(stream: qa.Stream, level: int, letters: list[str]) -> Graph:
    shape = qa.random_graph(stream, *SHAPES_TO_FIND[level])
    qa.require(v_structures(shape), "the graph has no collider")
    return qa.renamed(stream, shape, sorted(letters[: len(shape.nodes)]))
