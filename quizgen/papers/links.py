"""Gives each part of a question a name of its own, and records the parts that it rests on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from quizgen.model.blocks import mathematics
from quizgen.model.evaluation import rebuilt
from quizgen.model.expressions import Expr, Known, references
from quizgen.model.question import Part


def linked(parts: Sequence[Part], prefix: str = "") -> tuple[Part, ...]:
    """The parts with `needs` and `inherits` complete. A name that repeats is numbered."""
    names = [part.name for part in parts]
    latest: dict[str, str] = {}
    done: list[Part] = []
    for at, part in enumerate(parts):
        number = f"-{names[: at + 1].count(part.name)}" if names.count(part.name) > 1 else ""
        name = prefix + part.name + number
        sources = (*part.needs, *_sources(part)) if done else ()
        used = {latest[each] for each in sources if each in latest}
        if part.inherits is None:
            inherits = tuple(each.name for each in done if each.lead or each.premise)
        else:
            inherits = tuple(latest[each] for each in part.inherits)
        needs = tuple(each.name for each in done if each.name in used)
        formula = part.formula and _renamed(part.formula, latest)
        if (name, needs, inherits, formula) == (part.name, part.needs, part.inherits, part.formula):
            done.append(part)
        else:
            done.append(replace(part, name=name, needs=needs, inherits=inherits, formula=formula))
        latest[part.name] = name
    return tuple(done)


def _sources(part: Part) -> list[str]:
    """The parts whose answers stand in its formula or its working."""
    trees = mathematics(part.working) + ([part.formula] if part.formula else [])
    return [known.part or "" for known in references(*trees)]


def _renamed(formula: Expr, names: Mapping[str, str]) -> Expr:
    if list(names) == list(names.values()):
        return formula

    def leaf(node: Expr) -> Expr:
        return replace(node, part=names[node.part]) if type(node) is Known and node.part else node

    return rebuilt(formula, leaf)
