"""Graphs that guarantee the same independences."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import product

from quizgen import authoring as qa
from quizgen.engine.graph import Graph
from quizgen.engine.structure import Edge, acyclic, equivalents, v_structures

CANDIDATES = 4
EITHER_MISSED = qa.NEW_V_STRUCTURE_MISSED.saying(
    "A reversed arrow must make neither a new v-structure nor a directed cycle."
)
DEFINITION = (
    "Call a graph equivalent to the original if it guarantees exactly the same conditional "
    "independences."
)
IDEA = (
    "Equivalent graphs have the same links and the same v-structures. A v-structure is a collider "
    "whose two parents are not linked."
)


def colliders(graph: Graph, triples: Iterable[Sequence[str]]) -> qa.Text:
    return qa.listed(qa.path_expr(each, graph.edges) for each in triples)


def rule(graph: Graph) -> qa.Block:
    return qa.tell(
        "Two graphs are equivalent exactly when they have the same links and the same "
        "v-structures. A link is an arrow, whichever way it points. A v-structure is a collider "
        "whose two parents are not linked. The original graph has {found}.",
        found=colliders(graph, v_structures(graph)) or "none",
    )


def _turned(stream: qa.Stream, graph: Graph) -> Graph:
    """The same links, directed by a random order."""
    rank = stream.shuffled(graph.nodes).index
    return Graph.from_edges(
        graph.nodes, [(a, b) if rank(a) < rank(b) else (b, a) for a, b in graph.edges]
    )


def draw_candidates(stream: qa.Stream, graph: Graph) -> tuple[Graph, ...]:
    """Other graphs with the same links. As far as the graph allows, one to three are equivalent."""
    alike = equivalents(graph)[1:]
    chosen = stream.sample(alike, min(stream.between(1, CANDIDATES - 1), len(alike)))
    found = {frozenset(edges): Graph.from_edges(graph.nodes, edges) for edges in chosen}
    for _ in range(40):
        if len(found) == CANDIDATES:
            break
        other = _turned(stream, graph)
        if v_structures(other) != v_structures(graph):
            found[frozenset(other.edges)] = other
    qa.require(found, "the graph has no other way to direct its arrows")
    return tuple(stream.shuffled(found.values()))


def compelled(graph: Graph) -> tuple[Edge, ...]:
    alike = equivalents(graph)
    return tuple(edge for edge in graph.edges if all(edge in each for each in alike))


def ask_which(question: qa.Builder, graph: Graph, candidates: Sequence[Graph]) -> None:
    alike, own = set(map(frozenset, equivalents(graph))), set(v_structures(graph))
    numbers = {str(number): each for number, each in enumerate(candidates, 1)}
    right = tuple(n for n, each in numbers.items() if frozenset(each.edges) in alike)
    rows = [
        [n, colliders(each, v_structures(each)) or "none", "yes" if n in right else "no"]
        for n, each in numbers.items()
    ]
    keeping = tuple(n for n, each in numbers.items() if own <= set(v_structures(each)))
    question.ask(
        "equivalent",
        "Which of these graphs, if any, guarantee exactly the same conditional independences as "
        "the original graph?",
        qa.NameSet(right, tuple(numbers)),
        marks=2,
        detail=[qa.Bullets(tuple((qa.arrows(sorted(each.edges)),) for each in candidates), True)],
        idea=IDEA,
        working=[
            rule(graph),
            qa.Steps(qa.table(["Graph", "V-structures", "Equivalent"], rows, 3)),
        ],
        mistakes=[qa.LINKS_ONLY.giving(tuple(numbers)), qa.NEW_V_STRUCTURE_MISSED.giving(keeping)],
    )


def ask_about_the_class(question: qa.Builder, graph: Graph) -> None:
    """The arrows that all equivalent graphs share, and how many such graphs there are."""
    alike, fixed = equivalents(graph), compelled(graph)
    meeting = {(end, node) for a, node, b in v_structures(graph) for end in (a, b)}
    forced = _forced(graph, meeting, fixed)
    free = [edge for edge in graph.edges if edge not in fixed]
    alone = {e for each in alike if len(lost := set(graph.edges) - set(each)) == 1 for e in lost}
    question.let(meeting=qa.arrows(sorted(meeting)), free=qa.listed(qa.arrows([e]) for e in free))
    question.lead(DEFINITION)
    question.ask(
        "fixed-arrows",
        "Which arrows of the original graph point the same way in every equivalent graph?",
        qa.Edges(fixed, graph.nodes, among=graph.edges),
        marks=2,
        idea=IDEA,
        hints=[
            qa.hint("a start", "Find the v-structures. Their arrows cannot be reversed."),
            qa.hint("the other arrows", "Would reversing one make a new v-structure, or a cycle?"),
        ],
        working=[
            rule(graph),
            "The arrows of a v-structure cannot be reversed, which fixes {meeting}."
            if meeting
            else "",
            *(line for line, _ in forced),
            qa.plural(free, "The arrow {free} is", "The arrows {free} are each")
            + " reversed in some equivalent graph."
            if free
            else "",
        ],
        mistakes=[
            _overlooked({mistake for _, mistake in forced}).giving(tuple(sorted(meeting))),
            qa.SINGLE_REVERSALS_ONLY.giving(tuple(e for e in graph.edges if e not in alone)),
        ],
    )

    ways = tuple((qa.arrows(each[graph.edges.index(e)] for e in free),) for each in alike)
    mistakes = [qa.ORIGINAL_NOT_COUNTED.giving(Fraction(len(alike) - 1))]
    directed = product(*([edge, edge[::-1]] if edge in free else [edge] for edge in graph.edges))
    faults = {
        qa.NEW_V_STRUCTURE_MISSED if acyclic(graph.nodes, edges) else qa.CYCLE_MISSED
        for edges in directed
        if edges not in alike
    }
    if faults:
        mistakes.append(_overlooked(faults).giving(Fraction(2 ** len(free))))
    question.ask(
        "equivalent-count",
        "How many graphs are equivalent to the original, counting the original itself?",
        qa.Number(Fraction(len(alike)), "count"),
        marks=2,
        needs=["fixed-arrows"],
        idea="Keep the arrows that cannot be reversed. List the ways to direct the others that "
        "make no new v-structure and no cycle.",
        working=[
            "These are the ways to direct the other arrows with no new v-structure and no cycle.",
            qa.Bullets(ways, True),
        ]
        if free
        else ["No arrow can be reversed."],
        mistakes=mistakes,
    )


def _forced(
    graph: Graph, meeting: set[Edge], fixed: Sequence[Edge]
) -> list[tuple[qa.Block, qa.Mistake]]:
    """Why each further arrow is fixed, from the arrows fixed before it. These are Meek's rules."""
    settled, lines = set(meeting), []

    def reason(edge: Edge) -> tuple[qa.Block, qa.Mistake] | None:
        tail, head = edge
        arrow, turned = qa.arrows([edge]), [*settled, (head, tail)]
        for other in graph.parents[tail]:
            if (other, tail) in settled and other not in graph.neighbours[head]:
                made = qa.path_expr((other, tail, head), turned)
                sentence = "Reversing {arrow} would make the new v-structure {made}."
                return qa.tell(sentence, arrow=arrow, made=made), qa.NEW_V_STRUCTURE_MISSED
        for other in graph.children[tail]:
            if {(tail, other), (other, head)} <= settled:
                made = qa.path_expr((tail, other, head, tail), turned)
                sentence = "Reversing {arrow} would make the cycle {made}."
                return qa.tell(sentence, arrow=arrow, made=made), qa.CYCLE_MISSED
        return None

    while left := [edge for edge in fixed if edge not in settled]:
        edge = next(filter(reason, left), left[0])
        either = qa.tell(
            "Reversing {arrow} would make a cycle, unless other arrows were directed so as to make "
            "a new v-structure.",
            arrow=qa.arrows([edge]),
        )
        lines.append(reason(edge) or (either, EITHER_MISSED))
        settled.add(edge)
    return lines


def _overlooked(faults: set[qa.Mistake]) -> qa.Mistake:
    """The mistake of allowing reversals that have these faults."""
    return next(iter(faults)) if len(faults) == 1 else EITHER_MISSED
