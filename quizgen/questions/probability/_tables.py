"""A joint table with its words: how it is printed, spoken of, and drawn from a story."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from itertools import compress, product

from quizgen import authoring as qa
from quizgen.engine.factor import Assignment, Factor, assignments
from quizgen.engine.inference import joint_with_evidence
from quizgen.engine.network import Network
from quizgen.engine.propositions import (
    And,
    Is,
    Not,
    Or,
    Proposition,
    all_of,
    cells_where,
    chance,
)

MOST_CELLS = 48
LONGEST_IN_SYMBOLS = 4


@dataclass(frozen=True, slots=True)
class Joint(qa.Setting):
    """Its network is the table by the chain rule, so that a tutor's own parts can query it."""

    table: Factor
    approximate: bool = False
    """Whether the table is the tutor's own, rounded."""

    @classmethod
    def of(cls, story: qa.Structure, table: Factor, approximate: bool = False) -> Joint:
        """The story gives the words alone. Every number comes from the table."""
        names = story.graph.in_order(table.scope)
        structure, tables = _chain(story, names), {}
        counts = table.marginal(*names).numerators.ravel().tolist()
        for name in reversed(names):
            width = story.size(name)
            rows = [counts[at : at + width] for at in range(0, len(counts), width)]
            counts = [sum(row) for row in rows]
            tables[name] = [qa.normalised(row if any(row) else [1] * width) for row in rows]
        return cls(
            structure, Network(structure.domains, structure.graph, tables), table, approximate
        )

    def worlds(self) -> list[dict[str, str]]:
        return list(assignments(self.table.variables))

    def at(self, world: Assignment) -> qa.Known:
        return qa.Known(self.p(world), self.table.at(world))

    def symbolic(self, proposition: Proposition) -> qa.Expr:
        match proposition:
            case Is(name, state):
                return self.event(name, state)
            case Not(Is(name, state)) if self.structure.is_boolean(name):
                return self.event(name, "false" if state == "true" else "true")
            case Not(operand):
                return qa.Op("not", (self.symbolic(operand),))
        operator = "and" if isinstance(proposition, And) else "or"
        return qa.Op(operator, tuple(map(self.symbolic, proposition.operands)))  # type: ignore[arg-type]

    def probability(self, event: Proposition, given: Proposition | None = None) -> qa.Term:
        """P(event | given), with commas for a conjunction of plain states."""

        def items(side: Proposition) -> Iterable[qa.Expr]:
            plain = isinstance(side, And) and all(type(each) is Is for each in side.operands)
            return map(self.symbolic, side.operands if isinstance(side, And) and plain else [side])

        return qa.prob(*items(event), given=items(given) if given else ())

    def words(self, proposition: Proposition) -> qa.Text | None:
        """The proposition as a clause, if the story has words and English would leave no doubt."""
        parts = proposition.operands if isinstance(proposition, And | Or) else (proposition,)
        clauses = []
        for each in parts:
            if (
                not isinstance(each, Is)
                or not (variable := self.structure.variables[each.variable]).clauses
            ):
                return None
            clauses.append(variable.clauses[variable.states.index(each.state)])
        if not isinstance(proposition, Or):
            return qa.listed(clauses)
        return (
            qa.text("either ", qa.listed(clauses, "or"), " (or both)")
            if len(clauses) == 2
            else None
        )


@lru_cache(maxsize=1024)
def _chain(story: qa.Structure, names: tuple[str, ...]) -> qa.Structure:
    """Each variable has all the earlier ones as its parents."""
    variables = [
        replace(story.variables[name], parents=names[:at], rows=()) for at, name in enumerate(names)
    ]
    return qa.Structure(replace(story.scenario, variables=(*variables,)))


@lru_cache(maxsize=1024)
def _labels(structure: qa.Structure, scope: tuple[str, ...]) -> tuple[qa.Term, ...]:
    """Of the entries of a table, in order."""
    events = [
        [
            qa.Event(name, state, structure.is_boolean(name))
            for state in structure.variables[name].states
        ]
        for name in scope
    ]
    return tuple(qa.prob(*world) for world in product(*events))


def grid(joint: Joint, missing: Sequence[Assignment] = ()) -> qa.Table:
    """A column for each state of the last variable."""
    *stub, last = joint.table.variables
    printed: list[qa.Phrase] = [*map(qa.Num, joint.table.values())]
    for world in missing:
        printed[joint.worlds().index(dict(world))] = "?"
    starts = product(*([joint.cell(v.name, state) for state in v.states] for v in stub))
    width = len(last.states)
    rows = [[*start, *printed[at * width : (at + 1) * width]] for at, start in enumerate(starts)]
    header = [
        *(qa.Symbol(each.name) for each in stub),
        *(joint.event(last.name, s) for s in last.states),
    ]
    return qa.table(header, rows, len(stub), qa.prob(*qa.symbols(joint.table.scope)))


def opened(joint: Joint, topic: str, missing: Sequence[Assignment] = ()) -> qa.Builder:
    """A question that opens with the table, less its `missing` entries."""
    scope = joint.table.scope
    key = [qa.text(qa.Symbol(n), ": ", words) for n in scope if (words := qa.meaning(joint, n))]
    question = qa.Builder(topic, joint)
    question.let(
        intro=qa.intro(joint),
        variables="these variables" if len(key) == len(scope) else qa.names(scope),
        gaps=("", ", with one entry left out", ", with two entries left out")[len(missing)],
        note=" Its entries have been rounded; take them as exact." if joint.approximate else "",
    )
    question.state("{intro}The table gives the joint distribution of {variables}{gaps}.{note}")
    question.state(*([qa.Bullets(tuple(key))] if key else []), grid(joint, missing))
    width, entries = len(joint.table.variables[-1].states), joint.table.values()
    question.expose(table=[entries[at : at + width] for at in range(0, len(entries), width)])
    return question


def finished(question: qa.Builder, joint: Joint) -> qa.Question:
    """Any probability can be found from the table, so a tutor's own part may ask for one."""
    return replace(question.finish(), network=joint.pinned())


class Sums:
    """Probabilities as sums of the table's entries, using again what earlier parts have found."""

    def __init__(self, joint: Joint) -> None:
        self.joint = joint
        labels = _labels(joint.structure, joint.table.scope)
        self._entries = [*map(qa.Known, labels, joint.table.values())]
        self.found: dict[Proposition, qa.Known] = {}

    def fill(self, world: Assignment, found: qa.Known) -> None:
        """An entry that the table leaves out has been asked for."""
        self._entries[self.joint.worlds().index(dict(world))] = found

    def entries(self, event: Proposition) -> list[qa.Known]:
        return [*compress(self._entries, cells_where(self.joint.table, event))]

    def added(self, event: Proposition, symbolic: bool = True) -> qa.Quantity:
        entries, value = self.entries(event), chance(self.joint.table, event)
        symbolic = symbolic and 1 < len(entries) <= LONGEST_IN_SYMBOLS
        return qa.Quantity(
            self.joint.probability(event), qa.total(entries), value, symbolic=symbolic
        )

    def of(self, event: Proposition) -> qa.Known | qa.Quantity:
        return self.found.get(event) or self.added(event)

    def remainder(self, world: Assignment) -> qa.Quantity:
        """An entry, as what the others leave."""
        others = self.entries(Not(all_of(world)))
        others.sort(key=lambda each: not each.part)
        value = self.joint.table.at(world)
        return qa.Quantity(self.joint.p(world), 1 - qa.total(others), value, symbolic=False)

    def ask_marginal(self, question: qa.Builder, part: str, name: str) -> tuple[qa.Known, ...]:
        sums = [self.added(Is(name, state)) for state in self.joint.states(name)]
        return question.ask(
            part,
            qa.say("Find the marginal distribution {marginal}.", marginal=self.joint.p(name)),
            qa.Quantities.of(sums, sums_to_one=True),
            marks=2,
            idea="Take each state in turn, and add the entries that agree with it.",
            working=[
                "Sum out the other variables: for each state, add the entries that agree with it."
            ],
        )


@dataclass(frozen=True, slots=True)
class _Groups:
    """Connected groups of `size` variables, `wide` of which have more than two states."""

    size: int
    wide: int
    needed: tuple[str, ...]

    def __call__(
        self, structure: qa.Structure, level: int
    ) -> Iterator[tuple[int, tuple[str, ...]]]:
        graph = structure.graph
        groups = [self.needed] if self.needed else [(name,) for name in graph.nodes]
        for _ in range(min(self.size, len(graph.nodes)) - len(groups[0])):
            grown = (
                graph.in_order((*group, name))
                for group in groups
                for name in _beside(structure, group) or graph.nodes
                if name not in group
            )
            groups = list(dict.fromkeys(grown))
        for group in groups:
            if len(group) > 1 and structure.entries(group) <= MOST_CELLS:
                wide = sum(not structure.is_boolean(name) for name in group)
                yield abs(wide - self.wide), graph.in_order(group)


def _beside(structure: qa.Structure, group: tuple[str, ...]) -> list[str]:
    return [n for name in group for n in structure.graph.neighbours[name] if n not in group]


def from_network(
    stream: qa.Stream,
    request: qa.Request,
    size: int,
    wide: int,
    variety: int,
    needed: tuple[str, ...] = (),
) -> tuple[qa.Structure, Factor]:
    """The exact joint table of a few variables of a story, or of the tutor's network."""
    if fixed := qa.fixed_structure(request):
        named = [
            *needed,
            qa.pinned_query(request, fixed)[0],
            *(qa.pinned_evidence(request, fixed) or ()),
        ]
        needed = tuple(dict.fromkeys(filter(None, named)))
    lacking = f"group of variables whose joint table has at most {MOST_CELLS} entries"
    structure, names = qa.choose(stream, request, size, _Groups(size, wide, needed), lacking)
    network = structure.numbered(stream, variety)
    whole = len(names) == len(structure.variables)
    exact = network.joint() if whole else joint_with_evidence(network, names, {})
    return structure, exact.marginal(*sorted(names, key=structure.size))


def is_short(table: Factor) -> bool:
    """Whether the entries can be printed and worked with exactly as they are."""
    return all(each is not None and each <= 6 for each in map(qa.decimal_places, table.values()))


def rounded(structure: qa.Structure, exact: Factor, units: int) -> Factor:
    """The table in multiples of 1/units, with the same zeros and no influence reversed."""
    scaled = [count * units for count in exact.numerators.flat]
    counts = [max(each // exact.denominator, min(each, 1)) for each in scaled]
    while excess := sum(counts) - units:
        step = 1 if excess < 0 else -1
        able = [i for i, count in enumerate(counts) if count and count + step]
        counts[max(able, key=lambda i: step * (scaled[i] - counts[i] * exact.denominator))] += step
    near = Factor.of(exact.variables, [Fraction(count, units) for count in counts])
    for edge in structure.graph.edges:
        if set(edge) <= set(exact.scope):
            pairs = zip(_leanings(exact, edge), _leanings(near, edge), strict=True)
            qa.require(all(old * new >= 0 for old, new in pairs), "rounding reverses an influence")
    return near


def _leanings(joint: Factor, edge: tuple[str, str]) -> list[int]:
    """Positive where a parent's state makes the child's first state likelier than the next does."""
    rows = joint.marginal(*edge).numerators.tolist()
    return [a[0] * sum(b) - b[0] * sum(a) for a, b in zip(rows, rows[1:], strict=False)]  # noqa: RUF007
