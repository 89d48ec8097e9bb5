"""Where a network's parameters come from."""

from collections.abc import Iterator
from fractions import Fraction

from quizgen import authoring as qa
from quizgen.engine.graph import Graph
from quizgen.engine.structure import with_arrow_reversed, without_arrow
from quizgen.questions.networks.parameters.steps import Model

MOST_LISTED = 8


def why(model: Model, stream: qa.Stream, level: int) -> qa.Question:
    setting, graph, structure = model.setting, model.setting.graph, model.setting.structure
    question = qa.Builder("Counting parameters", setting)
    question.state(*qa.present(setting, tables=False), *qa.sizes_note(setting))

    def free(within: Graph, *names: str) -> int:
        return sum(structure.entries(within.parents[n]) * (structure.size(n) - 1) for n in names)

    def reversals() -> Iterator[qa.Change]:
        for tail, head in graph.edges:
            if turned := with_arrow_reversed(graph, (tail, head)):
                yield qa.Change(
                    "Suppose that the arrow {arrow} is reversed.",
                    "the number of free parameters in the network",
                    free(graph, *graph.nodes),
                    free(turned, *graph.nodes),
                    "Only two tables change. {tail} gains a parent, which adds {gain} to the "
                    "number of free parameters. {head} loses a parent, which takes away {loss}.",
                    {
                        "arrow": qa.arrows([(tail, head)]),
                        "tail": qa.Symbol(tail),
                        "head": qa.Symbol(head),
                        "gain": free(turned, tail) - free(graph, tail),
                        "loss": free(graph, head) - free(turned, head),
                    },
                )

    idea = "One variable gains a parent and another loses one. Compare the two changes."
    qa.ask_change(question, "reversed", reversals(), stream, marks=1, idea=idea)

    counts = {e: (free(graph, e[1]), free(without_arrow(graph, e), e[1])) for e in graph.edges}
    savings = {edge: before - after for edge, (before, after) in counts.items()}
    ranked = sorted(savings, key=lambda edge: -savings[edge])
    best = [edge for edge in ranked if savings[edge] == savings[ranked[0]]]
    rows = [
        [qa.arrows([e]), qa.worked(qa.expr(counts[e][0]) - counts[e][1], Fraction(savings[e]))]
        for e in ranked[:MOST_LISTED]
    ]
    question.ask(
        "removed",
        "One arrow is to be removed from the network as it is drawn. Give an arrow whose removal "
        "saves the most free parameters.",
        qa.any_arrow(graph.nodes, best, among=graph.edges),
        marks=2,
        idea="Removing an arrow divides the number of rows in the child's table by the number of "
        "the parent's states. Look at the largest tables first.",
        working=[
            "Only the table of the child changes. These are the largest savings.",
            qa.table(["Arrow", "Free parameters saved"], rows),
        ],
    )

    def only_its_own(name: str) -> qa.Claim:
        text = qa.say(
            "If {name} gained a state, only its own table would grow.", name=qa.Symbol(name)
        )
        if not graph.children[name]:
            return qa.Claim(
                text, True, ["A variable with no children appears in no table but its own."]
            )
        child, size = graph.children[name][0], structure.size(name)
        rows = setting.network.row_count(child)
        example = qa.tell(
            "The table of its child {child} would grow from {rows} rows to {more}.",
            child=qa.Symbol(child),
            rows=rows,
            more=rows + rows // size,
        )
        return qa.Claim(text, False, [], [example], qa.CHILDREN_LEFT_OUT)

    idea = "A table mentions its own variable and that variable's parents."
    qa.true_or_false(question, "claim", map(only_its_own, graph.nodes), stream, marks=1, idea=idea)
    return question.finish()
