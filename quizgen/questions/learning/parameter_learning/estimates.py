"""The estimates that counts give, with their working and their mistakes."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, partial

from quizgen import authoring as qa
from quizgen.engine.factor import Assignment, Factor
from quizgen.engine.learning import learn
from quizgen.questions.learning.parameter_learning import counts as tables

K = qa.Symbol("k")


class Data:
    """The counts of one question. `child` has one parent, a root, and the parts ask of `case`."""

    def __init__(
        self, setting: qa.Setting, counts: Factor, child: str, case: Assignment, strength: int
    ) -> None:
        self.setting, self.counts, self.case, self.strength = setting, counts, case, strength
        self.child, self.root = child, setting.graph.parents[child][0]
        self.learnt = cache(partial(learn, counts, setting.graph))

    def rows(self) -> list[Assignment]:
        """The case, with each state of the root in turn."""
        return [{**self.case, self.root: state} for state in self.setting.states(self.root)]

    def count(self, event: Assignment) -> qa.Known:
        label = qa.Term(qa.Word("count"), self.setting.events(event)) if event else qa.Word("total")
        return qa.Known(label, self.counts.restrict(event).total())

    def family(self, name: str, case: Assignment) -> tuple[qa.Known, qa.Known]:
        """The counts above and below the line of a table's entry."""
        parents = {each: case[each] for each in self.setting.graph.parents[name]}
        return self.count({name: case[name], **parents}), self.count(parents)

    def estimate(self, name: str, case: Assignment, strength: int) -> qa.Quantity:
        top, bottom = self.family(name, case)
        k, size = qa.Known(K, Fraction(strength)), qa.expr(self.setting.structure.size(name))
        formula = (top + k) / (bottom + size * k) if strength else top / bottom
        value = self.learnt(strength).entry(name, case)
        return qa.Quantity(self.setting.term(name, case), formula, value)

    def strength_for(self, estimate: Fraction) -> Fraction:
        """The strength at which the child's entry has this estimate."""
        top, bottom = qa.values(self.family(self.child, self.case))
        return (estimate * bottom - top) / (1 - estimate * self.setting.structure.size(self.child))

    def slips(self, name: str, case: Assignment, k: int) -> dict[qa.Mistake, Fraction]:
        """What each wrong method makes of a table's entry."""
        top, bottom = qa.values(self.family(name, case))
        if k:
            pairs = {
                qa.DENOMINATOR_NOT_SMOOTHED: (top + k, bottom),
                qa.STRENGTH_ADDED_ONCE: (top + k, bottom + k),
                qa.NOT_SMOOTHED: (top, bottom),
            }
            if self.setting.structure.size(name) > 2:
                pairs[qa.TAKEN_AS_BOOLEAN] = top + k, bottom + 2 * k
        elif name == self.root:
            pairs = {qa.DIVIDED_BY_OTHER_CASES: (top, bottom - top)}
        else:
            pairs = {qa.DIVIDED_BY_ALL_CASES: (top, self.count({}).value)}
            pairs[qa.CONDITION_REVERSED] = top, self.count({name: case[name]}).value
        return {mistake: a / (b or 1) for mistake, (a, b) in pairs.items()}

    def smoothing_shows(self) -> bool:
        """Whether each entry moves so far that its unsmoothed value earns nothing."""
        for row in self.rows():
            key = self.learnt(self.strength).entry(self.child, row)
            top, bottom = qa.values(self.family(self.child, row))
            plain = top / bottom
            if plain in qa.roundings(key, 1) or qa.Tolerance().confuses(qa.Number(key), key, plain):
                return False
        return True


@dataclass(frozen=True, slots=True)
class _Children:
    """The variables whose only parent is a root."""

    three_states: bool

    def __call__(self, structure: qa.Structure, level: int) -> Iterator[tuple[int, str]]:
        graph = structure.graph
        clash = "K" in graph.nodes  # In lower case, it would look like the strength.
        for name, parents in graph.parents.items():
            if len(parents) == 1 and not graph.parents[parents[0]]:
                if self.three_states:
                    odd = (structure.size(name) != 3) + (not structure.is_boolean(parents[0]))
                else:
                    odd = (not structure.all_boolean) + (not graph.is_polytree())
                yield clash + odd, name


def draw_data(
    stream: qa.Stream, request: qa.Request, variables: int, most_strength: int, zero_count: bool
) -> Data:
    if tables.COUNTS.raw(request) is not None and not request.entry.network:
        message = "'counts' needs a 'network' to name the variables and their parents. Add one."
        raise request.error(tables.COUNTS.path, message)
    lacking = "variable whose only parent is a root"
    structure, child = qa.choose(stream, request, variables, _Children(zero_count), lacking)
    rows, most = structure.entries(structure.graph.nodes), tables.MOST_ROWS
    qa.require(rows <= most, f"its counts need {rows} rows, and {most} fit")
    setting = qa.numbered(stream, request, structure)
    case = {name: stream.choice(setting.states(name)) for name in structure.graph.nodes}
    own = tables.given_counts(request, structure)
    if own and not zero_count:
        case = {name: setting.states(name)[0] for name in case}
    strength = tables.STRENGTH.read(request) or stream.between(1, most_strength)
    rarest: Assignment = {}
    if zero_count:
        # Smoothed, so that a row with no cases has estimates too.
        model = learn(own, structure.graph, 1) if own else setting.network
        rarest = min(model.factors[child].rows(), key=lambda row: row[1])[0]

    def attempt(choosy: bool) -> Data:
        counts = own or tables.drawn_counts(stream, setting, rarest)
        data = Data(setting, counts, child, {**case, **rarest}, strength)
        shows = own or not choosy or data.smoothing_shows()
        qa.require(shows, "smoothing hardly changes an estimate")
        return data

    return qa.preferably(stream, request, attempt)
