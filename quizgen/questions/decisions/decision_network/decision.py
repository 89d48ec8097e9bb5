"""A decision with its numbers and its words."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from operator import mul

from quizgen import authoring as qa
from quizgen.engine.decisions import DecisionNetwork
from quizgen.engine.factor import Assignment, Factor, Variable
from quizgen.engine.network import Network

LIKELIHOOD = qa.LIKELIHOOD_FOR_POSTERIOR.saying(
    "This uses the probability of the evidence given each state, but you need the reverse."
)
NOT_NORMALISED = qa.NOT_NORMALISED.saying(
    "This uses joint probabilities: divide by the probability of the evidence."
)

# No variable can have these names, since a name is never blank.
ACTION, UTILITY = " ", "  "
_ANY = (Fraction(-50), Fraction(100))
Rows = Sequence[Sequence[Fraction]]


class Amount(qa.inputs.Input):
    def read(self, request: qa.Request) -> Fraction | None:
        value = self.raw(request)
        if value is None or (isinstance(value, Fraction) and value > 0):
            return value
        message = f"'{self.key}' must be a number above 0, in units of utility."
        raise request.error(self.path, message)

    check = read


UTILITIES = qa.inputs.Input(
    "utility", "For each of 2 to 5 actions, its utility in each hidden state"
)
MARGIN = Amount("margin", "How far an expected utility may be from the key")


@dataclass(frozen=True)
class Decision(qa.Hypotheses):
    """The cause is the hidden state, on which the utility of each action depends."""

    actions: tuple[qa.Action, ...]
    utilities: tuple[tuple[Fraction, ...], ...]
    """A row for each action, with an entry for each hidden state."""
    engine: DecisionNetwork
    margin: Fraction

    @classmethod
    def of(
        cls, setting: qa.Setting, actions: tuple[qa.Action, ...], rows: Rows, margin: Fraction
    ) -> "Decision":
        hidden, utilities = setting.structure.domains[0], tuple(map(tuple, rows))
        scope = Variable(ACTION, tuple(each.name for each in actions)), hidden
        engine = DecisionNetwork(setting.network, Factor.of(scope, [u for r in rows for u in r]))
        return cls(setting, hidden.name, actions, utilities, engine, margin)

    def altered(self, utilities: Rows, sensor: Rows | None = None) -> "Decision":
        """With other numbers, for a comparison. It keeps as many actions as there are rows."""
        setting, structure = self.setting, self.setting.structure
        if sensor:
            tables = {**setting.network.tables, self.observable: sensor}
            setting = qa.Setting(structure, Network(structure.domains, structure.graph, tables))
        return Decision.of(setting, self.actions[: len(utilities)], utilities, self.margin)

    @property
    def observable(self) -> str:
        return self.setting.graph.nodes[1]

    @property
    def results(self) -> list[Assignment]:
        return [{self.observable: state} for state in self.setting.states(self.observable)]

    def utility(self, label: qa.Expr, formula: qa.Expr, value: Fraction) -> qa.Quantity:
        return qa.Quantity(
            label, formula, value, scale="utility", margin=self.margin, symbolic=False, rounded=True
        )

    def updated(self, seen: Assignment) -> tuple[qa.Quantity, qa.Quantities]:
        """The probability of a result, and the posterior after it."""
        chance = self.evidence(seen, symbolic=False)
        return chance, self.posterior(seen, chance, brief=True)

    def expected(self, seen: Assignment, belief: Sequence[qa.Expr]) -> list[qa.Quantity]:
        """The expected utility of each action."""
        given, values = self.setting.events(seen), self.engine.expected_utilities(seen)
        return [
            self.utility(
                qa.Term(qa.Word("EU"), (qa.Word(action.name),), given),
                qa.weighted_sum(belief, row),
                value,
            )
            for action, row, value in zip(self.actions, self.utilities, values, strict=True)
        ]

    def maximum(self, seen: Assignment, expected: Sequence[qa.Known | qa.Quantity]) -> qa.Quantity:
        label = qa.Term(qa.Word("MEU"), self.setting.events(seen)) if seen else qa.Word("MEU")
        return self.utility(label, qa.Op("max", (*expected,)), max(e.value for e in expected))

    def when(self, seen: Assignment) -> qa.Phrase:
        return qa.text("given that ", self.setting.clauses(seen)) if seen else "with no evidence"

    def best(self, utilities: Sequence[Fraction]) -> qa.Text:
        """The name of the action with the greatest of these, or the names of those that tie."""
        pairs = zip(self.actions, utilities, strict=True)
        return qa.listed((qa.strong(a.name) for a, u in pairs if u == max(utilities)), "or")

    def value_of(self, name: str) -> Fraction:
        """Of learning a variable's state, with no other evidence."""
        return self.engine.value_of_information(name, {})

    def wrong_beliefs(self, seen: Assignment) -> list[qa.Mistake]:
        """The weights that wrong methods give the hidden states."""
        prior = qa.values(self.priors)
        if seen:
            return [
                qa.EVIDENCE_IGNORED.giving(prior),
                LIKELIHOOD.giving(tuple(map(qa.value_of, self.likelihoods(seen)))),
                NOT_NORMALISED.giving(self.joint(seen)),
            ]
        likeliest = [Fraction(at == prior.index(max(prior))) for at in range(len(prior))]
        return [
            qa.UTILITIES_AVERAGED.giving((Fraction(1, len(prior)),) * len(prior)),
            qa.LIKELIEST_STATE_ONLY.giving(likeliest),
        ]

    def wrong_utilities(self, seen: Assignment) -> list[qa.Mistake]:
        """The expected utilities that those weights lead to."""
        return [
            each.giving(tuple(sum(map(mul, each.value, row)) for row in self.utilities))
            for each in self.wrong_beliefs(seen)
        ]


def draw_story(
    stream: qa.Stream, request: qa.Request, wanted: int, observed: bool
) -> tuple[qa.Scenario, Fraction]:
    """A story with the `wanted` number of actions, and the margin of its utilities."""

    def fits(story: qa.Scenario) -> bool:
        return len(story.actions) >= wanted and all(
            len(variable.states) == 2 for variable in story.variables
        )

    story = qa.draw_story(stream, request, "decision", fits, observed)
    size = len(story.variables[0].states)
    own = _given_actions(request, story)
    actions = own or story.actions
    actions = actions or tuple(
        qa.Action(name=n, utilities=(_ANY,) * size) for n in ("go", "stay", "wait")
    )
    margin = MARGIN.read(request) or _margin(actions)
    if not (own or request.entry.network):
        actions = tuple(stream.sample(actions, min(wanted, len(actions))))
    if len(actions) > qa.MOST_STATES:
        key = UTILITIES.path if own else "network"
        raise request.error(key, f"a question can print {qa.MOST_STATES} actions. Remove some.")
    return replace(story, actions=actions, variables=story.variables[: 1 + observed]), margin


def _given_actions(request: qa.Request, story: qa.Scenario) -> tuple[qa.Action, ...]:
    given = UTILITIES.raw(request)
    if given is None:
        return ()
    if not isinstance(given, Mapping) or len(given) < 2:
        message = "'utility' must name two or more actions, each as in 'wait: [-80, 20]'."
        raise request.error(UTILITIES.path, message)

    def pinned(path: str, value: qa.Given) -> qa.Span:
        if not isinstance(value, Fraction):
            raise request.error(path, "a utility must be a number, such as -20 or 7.5.")
        return value, value

    words = {action.name: action.means for action in story.actions}
    actions = []
    for name, row in given.items():
        entries = qa.by_state(request, f"given.utility.{name}", row, story.variables[0].states)
        spans = tuple(pinned(*each) for each in entries)
        actions.append(qa.Action(name=name, means=words.get(name, ""), utilities=spans))
    return tuple(actions)


def _margin(actions: tuple[qa.Action, ...]) -> Fraction:
    """0.5 for utilities up to 100, and in proportion for other sizes.

    It comes from the ranges, not the draw, so every variant states the same one.
    """
    largest = max(abs(end) for each in actions for span in each.utilities for end in span) or 1
    power = Fraction(10) ** qa.magnitude(Fraction(largest))
    return next(step * power for step in (1, 2, 10) if largest <= step * power) / 200


def _utility(stream: qa.Stream, span: qa.Span) -> Fraction:
    """A round number in the span: a multiple of the largest 1 or 5 × 10ⁿ that leaves a choice."""
    if span[0] == span[1]:
        return span[0]
    step, first, last = _steps_within(*span)
    return step * stream.between(first, last)


@lru_cache(maxsize=256)
def _steps_within(low: Fraction, high: Fraction) -> tuple[Fraction, int, int]:
    power = Fraction(10) ** qa.magnitude(high - low)
    step = next(each for each in (5 * power, power, power / 2) if 2 * each <= high - low)
    if step == power and high - low < 5 * power:
        step /= 2
    return step, -(-low // step), high // step


def numbered(stream: qa.Stream, story: qa.Scenario, margin: Fraction) -> Decision:
    structure = qa.Structure(story)
    network = structure.numbered(stream, variety=4 if story.variables[1:] else 6)
    rows = tuple(tuple(_utility(stream, span) for span in a.utilities) for a in story.actions)
    return Decision.of(qa.Setting(structure, network), story.actions, rows, margin)


def statement(decision: Decision) -> qa.Blocks:
    setting, graph = decision.setting, decision.setting.graph
    utility = qa.Word("Utility") if "U" in graph.nodes else qa.Symbol("U")
    nodes = (
        *map(qa.Node, graph.nodes),
        qa.Node(ACTION, qa.Word("Action"), "box"),
        qa.Node(UTILITY, utility, "diamond"),
    )
    arrows = (
        *(qa.Arrow(*e) for e in graph.edges),
        qa.Arrow(decision.cause, UTILITY),
        qa.Arrow(ACTION, UTILITY),
    )
    utilities = qa.table(
        ["Action", *(setting.cell(decision.cause, state) for state in decision.states)],
        [
            [a.name, *map(qa.Num, row)]
            for a, row in zip(decision.actions, decision.utilities, strict=True)
        ],
        caption=qa.Term(utility, (qa.Word("Action"), qa.Symbol(decision.cause))),
    )
    tables = (*(qa.conditional_table(setting, name) for name in graph.nodes), utilities)
    opening = qa.tell(
        "{intro}In the decision network below, you take one action before {hidden} is known, and "
        "{utility} is your utility.",
        intro=qa.intro(setting),
        hidden=qa.Symbol(decision.cause),
        utility=utility,
    )
    picture = qa.Figure(nodes, arrows, kind="decision network")
    return (opening, *qa.legend(setting), *_meanings(decision), qa.Panel(tables, picture))


def _meanings(decision: Decision) -> qa.Blocks:
    if not any(each.means for each in decision.actions):
        return ()
    actions = (
        qa.text(qa.strong(a.name), f" ({a.means})" if a.means else ()) for a in decision.actions
    )
    return (qa.para("The actions are ", qa.listed(actions), "."),)
