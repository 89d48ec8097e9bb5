"""The statement of a question on a network: its story, legend, figure and tables."""

from collections.abc import Iterable

from quizgen.engine.factor import assignments
from quizgen.engine.graph import Graph
from quizgen.model.blocks import (
    Arrow,
    Blocks,
    Bullets,
    Figure,
    Node,
    Panel,
    Piece,
    Table,
    Text,
    listed,
    para,
    table,
    text,
)
from quizgen.model.expressions import Num, Symbol, Word, symbols
from quizgen.questions.setting import Setting


def figure(graph: Graph, shaded: Iterable[str] = ()) -> Figure:
    dark = set(shaded)
    nodes = tuple(Node(name, shaded=name in dark) for name in graph.nodes)
    return Figure(nodes, tuple(Arrow(*edge) for edge in graph.edges))


def names(variables: Iterable[str], last: str = "and") -> Text:
    """Variables in a sentence: A, B and C."""
    return listed(symbols(variables), last)


def conditional_table(setting: Setting, name: str) -> Table:
    """A Boolean variable's table gives only the probability that it is true."""
    parents = setting.graph.parents[name]
    header: list[Piece] = [*symbols(parents)]
    caption: Piece = ()
    if setting.piece.is_boolean(name):
        header.append(setting.term(name, {name: "true"}))
    else:
        header += map(Word, setting.states(name))
        caption = setting.term(name, {})
    width = len(header) - len(parents)
    conditions = assignments(setting.network.among(parents))
    rows = [
        [*(setting.cell(*each) for each in condition.items()), *map(Num, row[:width])]
        for condition, row in zip(conditions, setting.network.tables[name], strict=True)
    ]
    return table(header, rows, len(parents), caption)


def meaning(setting: Setting, name: str) -> Text:
    """What a variable stands for, if the story says."""
    role = setting.piece.roles[name]
    if setting.piece.is_boolean(name):
        return role.clauses[:1] or ((role.about,) if role.about else ())
    return text(role.about, " (", listed(role.states, "or"), ")") if role.about else ()


def legend(setting: Setting) -> Blocks:
    meanings = {name: meaning(setting, name) for name in setting.graph.nodes}
    items = tuple(text(Symbol(name), ": ", words) for name, words in meanings.items() if words)
    return (Bullets(items),) if items else ()


def present(setting: Setting, tables: bool = True, drawn: bool = True) -> Blocks:
    intro = setting.piece.scenario.intro
    key = legend(setting)
    kind = "Boolean variables" if setting.piece.all_boolean else "variables"
    if key:
        opening = f"The Bayesian network below has these {kind}."
    elif setting.piece.all_boolean and tables:
        opening = "All the variables of the Bayesian network below are Boolean."
    else:
        opening = "Consider the Bayesian network below."
    shown = tuple(conditional_table(setting, name) for name in setting.graph.order if tables)
    picture = figure(setting.graph) if drawn else None
    body = Panel(shown, picture) if shown else picture
    return (para(f"{intro} {opening}".strip()), *key, *([body] if body else []))


def sizes_note(setting: Setting) -> Blocks:
    """How many states each variable has."""
    if setting.piece.all_boolean:
        return (para("Every variable has two states."),)
    groups: dict[int, list[str]] = {}
    for name in setting.graph.nodes:
        groups.setdefault(setting.piece.size(name), []).append(name)
    pieces: list[Piece] = []
    for size, members in sorted(groups.items()):
        pieces += ("; ", names(members), " each have" if members[1:] else " has", f" {size} states")
    return (para(*pieces[1:], "."),)
