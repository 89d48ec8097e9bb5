"""The question, part by part."""

from dataclasses import dataclass
from typing import NamedTuple

from quizgen import authoring as qa
from quizgen.engine.graph import Graph
from quizgen.engine.separation import d_connected
from quizgen.questions.working.paths import pictured


class Level(NamedTuple):
    asks: str
    nodes: int
    fewest_loops: int = 1
    tables: bool = True
    """Whether to ask which tables the variable's full conditional needs."""
    new_arrow: bool = False


LEVELS = qa.Levels(
    Level("A variable's blanket, and what it is independent of given its parents", 7, tables=False),
    Level("The same on eight nodes, and the tables that its full conditional needs", 8),
    Level("The same on nine nodes, and how a new arrow changes the blanket", 9, 2, new_arrow=True),
)

PARENTS_ONLY = qa.PARENTS_ONLY.saying(
    "This has only the parents. The children and their other parents are needed too."
)
OWN_TABLE_ONLY = qa.PARENTS_ONLY.saying(
    "The variable's own table is not enough. Its children's tables mention it too."
)
TABLES_THAT_MENTION = qa.hint(
    "what a table mentions", "A variable's table mentions that variable and its parents."
)


@dataclass(frozen=True, slots=True)
class Blanket:
    setting: qa.Setting
    level: Level
    node: str
    new_child: str | None = None


def _interest(graph: Graph, node: str) -> int:
    """A good variable has a parent, a co-parent that is no neighbour, and something beyond."""
    married = set(graph.co_parents(node)) - set(graph.neighbours[node])
    beyond = len(graph.blanket(node)) < len(graph.nodes) - 1
    return 2 * bool(married) + bool(graph.parents[node]) + beyond


def draw(stream: qa.Stream, request: qa.Request) -> Blanket:
    level, own = LEVELS[request.level], qa.is_tutors_graph(request)
    loops = stream.between(level.fewest_loops, 2)
    setting = qa.on_a_graph(
        stream, request, lambda: qa.abstract(qa.random_graph(stream, level.nodes, loops))
    )
    graph = setting.graph
    best = max(_interest(graph, node) for node in graph.nodes)
    qa.require(best == 4 or own, "no variable has a rich blanket")
    node = qa.pinned_query(request, setting.structure)[0] or stream.choice(
        [each for each in graph.nodes if _interest(graph, each) == best]
    )
    # A new child with parents of its own brings them into the blanket.
    barred = (node, *graph.ancestors(node), *graph.children[node])
    heads = [each for each in graph.nodes if each not in barred]
    rich = [each for each in heads if set(graph.parents[each]) - set(graph.blanket(node))]
    if not level.new_arrow or (own and not heads):
        return Blanket(setting, level, node)
    qa.require(heads, "no arrow can be added")
    return Blanket(setting, level, node, stream.choice(rich or heads))


def build(blanket: Blanket) -> qa.Question:
    setting, graph, node = blanket.setting, blanket.setting.graph, blanket.node
    question = qa.Builder("Markov blankets", setting)
    question.let(node=qa.Symbol(node))
    question.state(*qa.present(setting, tables=False))

    prompt = "Which variables are in the Markov blanket of {node}?"
    _ask_blanket(question, "blanket", prompt, graph, node)

    parents, below = graph.parents[node], graph.descendants(node)
    others = set(graph.nodes) - {node, *parents}
    independent = graph.in_order(others - d_connected(graph, node, parents))
    question.let(below=qa.names(below))
    question.ask(
        "local",
        (
            "Suppose that only the parents of {node} are observed. "
            if parents
            else "Suppose that nothing is observed. "
        )
        + "Which unobserved variables does the graph guarantee to be independent of {node}?",
        qa.NameSet(independent, graph.nodes, ruled_out=(node, *parents)),
        marks=2,
        idea="Given its parents, a variable is independent of every variable that is not one of "
        "its descendants.",
        hints=[
            qa.hint(
                "descendants", "These are the variables that you can reach by following arrows."
            ),
            qa.hint(
                "a start",
                "The children of {node} are: {children}.",
                node=qa.Symbol(node),
                children=qa.names(graph.children[node]) or "none",
            ),
        ],
        working=[
            "Given its parents, a variable is independent of every variable that is not one of "
            "its descendants.",
            "Following the arrows from {node} leads to {below}. Every other unobserved variable "
            "is independent of {node}."
            if below
            else "Here {node} has no descendants.",
        ],
        mistakes=[
            qa.DESCENDANTS_INCLUDED.giving(graph.in_order(others - {*graph.children[node]})),
            qa.ANCESTORS_ONLY.giving(graph.in_order(others & {*graph.ancestors(node)})),
        ],
    )

    if blanket.level.tables:
        family = graph.in_order((node, *graph.children[node]))
        question.let(terms=qa.product(setting.term(name, {}) for name in family))
        question.ask(
            "tables",
            "Suppose that every variable except {node} is observed. Which variables' tables are "
            "needed to work out the distribution of {node}?",
            qa.NameSet(family, graph.nodes),
            marks=1,
            idea="The distribution is proportional to the product of all the tables. A table that "
            "does not mention {node} cancels when you normalise.",
            hints=[
                TABLES_THAT_MENTION,
                qa.hint("a start", "The variable's own table is one of them."),
            ],
            working=[
                "A table that does not mention {node} gives the same number for each of its "
                "states, and cancels when we normalise. That leaves its own table and those of "
                "its children, so the distribution is proportional to {terms}."
            ],
            mistakes=[
                qa.EVERY_BLANKET_TABLE.giving(graph.in_order((node, *graph.blanket(node)))),
                OWN_TABLE_ONLY.giving((node,)),
            ],
        )

    if blanket.new_child:
        arrow = node, blanket.new_child
        question.let(arrow=qa.arrows([arrow]))
        prompt = (
            "Suppose that the arrow {arrow} is added. Which variables are then in the Markov "
            "blanket of {node}?"
        )
        changed = Graph.from_edges(graph.nodes, (*graph.edges, arrow))
        _ask_blanket(question, "changed", prompt, changed, node)
    return question.finish()


def _ask_blanket(question: qa.Builder, name: str, prompt: str, graph: Graph, node: str) -> None:
    groups = {
        "Parents: {members}.": graph.parents[node],
        "Children: {members}.": graph.children[node],
        "Other parents of its children: {members}.": graph.co_parents(node),
    }
    lines = (qa.say(line, members=qa.names(members) or "none") for line, members in groups.items())
    question.ask(
        name,
        prompt,
        qa.NameSet(graph.blanket(node), graph.nodes, ruled_out=(node,)),
        marks=2,
        supposition="Suppose that the arrow {arrow} is added." if name == "changed" else "",
        idea="A variable's Markov blanket holds its parents, its children, and its children's "
        "other parents.",
        working=[
            "The blanket of {node} is made up of three groups.",
            qa.Steps(qa.Bullets(tuple(lines))),
            "A child is a collider between {node} and the child's other parents. Observing the "
            "child opens that path, so the other parents must be observed too."
            if graph.co_parents(node)
            else "",
            *pictured(graph, "The blanket is shaded in this figure.", graph.blanket(node)),
        ],
        mistakes=[
            qa.CO_PARENTS_LEFT_OUT.giving(graph.neighbours[node]),
            PARENTS_ONLY.giving(graph.in_order(graph.parents[node])),
        ],
    )
