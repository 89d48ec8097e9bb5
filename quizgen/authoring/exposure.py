"""What a tutor's own formulas may use of a built-in question: its network, and names for things."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from functools import cache

from quizgen.authoring.setting import Setting
from quizgen.model.blocks import mathematics
from quizgen.model.evaluation import Ratio
from quizgen.model.expressions import Num, children, walk
from quizgen.model.question import Question
from quizgen.model.scenario import StoryVariable

Exposed = Fraction | int | str | Sequence["Exposed"]
"""A number, the name of a variable, or a row or table of them."""
_ROLES = {name: name for name in ("cause", "effect", "other", "sign", "node", "child")}
_ROLES |= {"effects": "effect", "target": "query"}
"""A type's field of this name holds a variable, or several, that a tutor knows by this role."""


def flattened(name: str, value: Exposed) -> Iterator[tuple[str, Fraction | str]]:
    """A table's entries are numbered from 1, by row and then column: `sensor_2_1`."""
    if isinstance(value, (Fraction, str)):
        yield name, value
    elif isinstance(value, int):
        yield name, Fraction(value)
    else:
        for number, each in enumerate(value, 1):
            yield from flattened(f"{name}_{number}", each)


def exposed(question: Question, drawn: object) -> Question:
    """The question with the network that its type drew, and the roles of the variables.

    A table that the paper does not print is left out, since no student could work from it.
    """
    if question.network:
        return question
    found = list(_fields(drawn))
    setting = next((value for _, value in found if isinstance(value, Setting)), None)
    # One step of a process is no network to query, so those types name their numbers instead.
    is_process = any(isinstance(value, StoryVariable) and value.next for _, value in found)
    if not setting or is_process:
        return question
    roles: dict[str, Fraction | str] = {}
    for name, value in reversed(found):
        items = value if isinstance(value, tuple) else (value,)
        if name in _ROLES and all(isinstance(x, str) and x in setting.graph.nodes for x in items):
            roles |= flattened(_ROLES[name], items[0] if len(items) == 1 else items)
    automatic = {role: str(name) for role, name in sorted(roles.items())}
    printed, network = _printed_numbers(question), setting.pinned()
    is_printed = all(
        sum(entry.as_integer_ratio() not in printed for entry in row) <= 1
        for rows in setting.network.tables.values()
        for row in rows
    )
    if not is_printed:
        network = replace(network, variables=tuple(replace(v, rows=()) for v in network.variables))
    return replace(
        question, network=network, roles=tuple((automatic | dict(question.roles)).items())
    )


def _fields(drawn: object, depth: int = 2) -> Iterator[tuple[str, object]]:
    """The fields of a dataclass or a named tuple, and then theirs."""
    if isinstance(drawn, Setting):
        yield "", drawn
    elif depth:
        kind: type = type(drawn)
        own = [(name, getattr(drawn, name)) for name in _field_names(kind)]
        yield from own
        for _, value in own:
            yield from _fields(value, depth - 1)


@cache
def _field_names(kind: type) -> Sequence[str]:
    return [f.name for f in fields(kind)] if is_dataclass(kind) else getattr(kind, "_fields", ())


def _printed_numbers(question: Question) -> set[Ratio]:
    trees = mathematics(question.statement + question.parts[0].lead)
    nodes = (node for tree in trees for node in (walk(tree) if children(tree) else (tree,)))
    return {node.value.as_integer_ratio() for node in nodes if type(node) is Num}
