"""What a noisy-OR, an order and an arrow's direction each commit a model to."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations, permutations, product

from quizgen import authoring as qa
from quizgen.engine.factor import assignments
from quizgen.engine.graph import Graph
from quizgen.engine.learning import noisy_or as noisy_or_table
from quizgen.engine.separation import d_separated, separator
from quizgen.engine.structure import (
    Edge,
    equivalents,
    minimal_graph,
    v_structures,
    with_arrow_reversed,
)
from quizgen.questions.learning.network_construction import equivalence, noisy_or, reordering
from quizgen.questions.learning.network_construction.noisy_or import NoisyOr
from quizgen.questions.learning.network_construction.reordering import Reordering
from quizgen.questions.networks.d_separation.claims import claim
from quizgen.questions.working.paths import explain


def why(task: NoisyOr | Reordering, stream: qa.Stream, level: int) -> qa.Question:
    return _why_noisy_or(task, stream) if isinstance(task, NoisyOr) else _why_graph(task, stream)


def _why_noisy_or(model: NoisyOr, stream: qa.Stream) -> qa.Question:
    question = noisy_or.opening(model)
    idea = "Only the causes that are present can act, and the effect is absent only if all fail."
    for number, cause in enumerate(stream.sample(range(len(model.strengths)), 2), 1):
        changes = _other_strengths(model, cause)
        qa.ask_change(question, f"strength-{number}", changes, stream, marks=1, idea=idea)

    one, other = (Fraction(each, 10) for each in stream.sample(range(2, 8), 2))
    needed = noisy_or_table([one, other])[0]
    slips = [needed + Fraction(n, 100) for n in (-8, -6, -4, 4, 6, 8)]
    both = needed if stream.coin() else stream.choice([p for p in slips if max(one, other) < p < 1])
    question.let(one=one, other=other, both=both)
    question.ask(
        "possible",
        "Another effect has two causes, and never happens without them. Its probability is {one} "
        "with the first cause alone, {other} with the second alone, and {both} with both. Is its "
        "table a noisy-OR?",
        qa.yes_no(both == needed),
        marks=2,
        idea="The first two numbers would be the strengths. What would they give for both causes?",
        working=[
            "The strengths would have to be {one} and {other}. With both causes, a noisy-OR gives",
            qa.Quantity(
                qa.prob(qa.Word("effect")), 1 - (1 - qa.expr(one)) * (1 - qa.expr(other)), needed
            ),
            "That is what the table has, so it is a noisy-OR."
            if both == needed
            else "The table has {both}, so the two causes do not act independently.",
        ],
    )
    return question.finish()


def _other_strengths(model: NoisyOr, at: int) -> Iterator[qa.Change]:
    setting, table = model.setting, noisy_or_table(model.strengths)
    *causes, effect = setting.graph.nodes
    old = model.strengths[at]
    for new in (old / 2, (1 + old) / 2):
        changed = noisy_or_table([*model.strengths[:at], new, *model.strengths[at + 1 :]])
        rows = zip(assignments(setting.network.among(causes)), table, changed, strict=True)
        for (row, before, after), state in product(rows, qa.BOOLEAN):
            yield qa.Change(
                "Suppose that the strength of {cause} is changed from {old} to {new}.",
                "{entry}",
                before if state == "true" else 1 - before,
                after if state == "true" else 1 - after,
                "{cause} is present, and now fails {often} often. The effect is absent only if "
                "every cause that is present fails."
                if row[causes[at]] == "true"
                else "{cause} is absent in this row, so its strength plays no part.",
                {
                    "cause": qa.Symbol(causes[at]),
                    "old": old,
                    "new": new,
                    "entry": setting.p({effect: state}, row),
                    "often": "less" if new > old else "more",
                },
            )


def _why_graph(task: Reordering, stream: qa.Stream) -> qa.Question:
    graph, question = task.setting.graph, reordering.opening(task.setting)

    reversals = [
        (edge, other) for edge in graph.edges if (other := with_arrow_reversed(graph, edge))
    ]
    arrow, turned = qa.evenly(
        stream, reversals, lambda each: _is_equivalent(graph, each[1]), task.setting
    )
    alike = _is_equivalent(graph, turned)
    question.let(arrow=qa.arrows([arrow]))
    question.ask(
        "reversed",
        "Suppose that the arrow {arrow} is reversed, and the tables are chosen afresh. Can the new "
        "graph represent the same distribution?",
        qa.yes_no(alike),
        marks=2,
        idea=equivalence.IDEA + " Does the reversal make or break one?",
        working=[
            equivalence.rule(graph),
            "The new graph has the same links and v-structures, so it guarantees the same "
            "independences."
            if alike
            else _difference(graph, turned),
        ],
        mistakes=[] if alike else [qa.LINKS_ONLY.giving(0)],
    )

    question.lead(reordering.METHOD)
    qa.ask_change(
        question, "order", _swaps(graph, task.order), stream, marks=2, idea=reordering.IDEA
    )
    return question.finish()


def _is_equivalent(graph: Graph, other: Graph) -> bool:
    return v_structures(graph) == v_structures(other)


def _difference(graph: Graph, other: Graph) -> qa.Block:
    """An independence that the other graph guarantees and this one does not."""
    for pair in combinations(graph.nodes, 2):
        if pair[1] not in other.neighbours[pair[0]]:
            statement = claim(graph, *pair, separator(other, *pair))
            if not d_separated(graph, *pair, statement.observed):
                return qa.tell(
                    "The new graph has {found}. It guarantees that {statement}, which is false of "
                    "this distribution. In the original graph, {path}",
                    found=equivalence.colliders(other, v_structures(other)) or "none",
                    statement=statement.shown(),
                    path=explain(graph, next(path for path in statement.paths if path.active)),
                )
    raise ValueError("the graphs are equivalent")


def _swaps(graph: Graph, order: tuple[str, ...]) -> Iterator[qa.Change]:
    before = minimal_graph(graph, order).edges
    for one, other in combinations(order, 2):
        swapped = [{one: other, other: one}.get(name, name) for name in order]
        after = minimal_graph(graph, swapped).edges
        yield qa.Change(
            "Suppose that you first try the order {first}, and then switch to the order {second}.",
            "the number of arrows in the new network",
            len(before),
            len(after),
            "An earlier variable is a parent unless the other earlier ones d-separate it from the "
            "new one. The first order gives {before}. The second gives {after}.",
            {
                "first": qa.Group(qa.symbols(order), "()"),
                "second": qa.Group(qa.symbols(swapped), "()"),
                "before": qa.arrows(before),
                "after": qa.arrows(after),
            },
        )


def draw_reversible(stream: qa.Stream, request: qa.Request) -> qa.Setting:
    def attempt(choosy: bool) -> qa.Setting:
        setting = reordering.draw(stream, request).setting
        qa.require(not choosy or _entangled(setting.graph), "every reversal can be made alone")
        return setting

    return qa.preferably(stream, request, attempt)


def _reversible(graph: Graph) -> list[Edge]:
    fixed = equivalence.compelled(graph)
    return [edge for edge in graph.edges if edge not in fixed]


def _entangled(graph: Graph) -> list[Edge]:
    """The arrows that can be reversed only together with others."""
    parents = graph.parents
    return [(a, b) for a, b in _reversible(graph) if {*parents[b]} != {a, *parents[a]}]


def design(setting: qa.Setting, stream: qa.Stream, level: int) -> qa.Question:
    graph, question = setting.graph, reordering.opening(setting)
    alike = [Graph.from_edges(graph.nodes, edges) for edges in equivalents(graph)]
    qa.require(alike[1:], "no other graph is equivalent")

    arrow = stream.choice(_entangled(graph) or _reversible(graph))
    right = [each for each in alike if arrow not in each.edges]
    flipped = tuple(edge[::-1] if edge == arrow else edge for edge in graph.edges)
    slip = qa.LINKS_ONLY if with_arrow_reversed(graph, arrow) else qa.CYCLE_MISSED
    either_way = {*(edge[::-1] for edge in graph.edges), *graph.edges} - {arrow}
    question.let(turned=qa.arrows([arrow[::-1]]))
    question.ask(
        "equivalent",
        "Find a graph that has the arrow {turned} and guarantees exactly the same conditional "
        "independences as the original. Give all its arrows.",
        qa.any_arrows(graph.nodes, [each.edges for each in right], among=sorted(either_way)),
        marks=3,
        idea=equivalence.IDEA + " Start with {turned}, and see which other arrows must turn.",
        working=[
            equivalence.rule(graph),
            "Keep every link, and start with {turned}. Reverse any other arrow that would now make "
            "a new v-structure or a cycle. This is one such graph.",
            qa.figure(right[0]),
        ],
        mistakes=[slip.giving(flipped)],
    )

    starts = [
        (n, each) for each in alike for n in graph.nodes if graph.parents[n] and not each.parents[n]
    ]
    qa.require(starts, "every order that starts elsewhere adds an arrow")
    first, example = stream.choice(starts)
    best = (first, *(name for name in example.order if name != first))
    orders = [(first, *rest) for rest in permutations(best[1:])]
    others = [
        each for each in orders[1:] if len(minimal_graph(graph, each).edges) == len(graph.edges)
    ]
    question.let(first=qa.Symbol(first), arrows=qa.arrows(example.edges))
    question.lead(reordering.METHOD)
    question.ask(
        "order",
        "Give an order of all the variables that starts with {first}, and for which the new "
        "network has no more arrows than the original.",
        qa.Ordering(best, graph.nodes, tuple(others), start_is_given=True),
        marks=3,
        idea="The new network must guarantee the same independences as the original. Find such a "
        "graph in which {first} has no parents, and list parents before their children.",
        working=[
            "The new network adds no arrow only if it has the same links and the same v-structures "
            "as the original. One such graph, in which {first} has no parents, is {arrows}. Any "
            "order that starts with {first} and puts parents before children in that graph "
            "will do."
        ],
    )
    return question.finish()
