"""Bayes' rule over the states of one root variable, with its children as the evidence."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from quizgen.authoring.quantities import Quantities, Quantity
from quizgen.authoring.setting import Setting
from quizgen.authoring.steps import normalised, weighted_sum
from quizgen.engine.errors import ImpossibleEvidence
from quizgen.engine.factor import Assignment
from quizgen.engine.inference import joint_with_evidence
from quizgen.model.expressions import Expr, Known, Symbol, product

Row = tuple[Fraction, ...]


@dataclass(frozen=True)
class Hypotheses:
    """Every list here has an item for each state of the cause. What is `seen` must be children
    that have no other parent."""

    setting: Setting
    cause: str
    _joints: dict[tuple[tuple[str, str], ...], Row] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )
    _likelihoods: dict[tuple[tuple[str, str], ...], list[Expr]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    @cached_property
    def states(self) -> tuple[str, ...]:
        return self.setting.states(self.cause)

    @cached_property
    def hypotheses(self) -> list[dict[str, str]]:
        return [{self.cause: state} for state in self.states]

    @cached_property
    def priors(self) -> list[Known]:
        return [self.setting.entry(self.cause, each) for each in self.hypotheses]

    def unknown(self, letters: str) -> Symbol:
        """The first of these letters that could not be taken for one of the events."""
        taken = {name.lower() for name in self.setting.graph.nodes}
        return Symbol(next((each for each in letters if each not in taken), "θ"))

    def likelihoods(self, seen: Assignment) -> list[Expr]:
        if (key := tuple(seen.items())) not in self._likelihoods:
            entry, worlds = self.setting.entry, [{**each, **seen} for each in self.hypotheses]
            self._likelihoods[key] = [product([entry(n, each) for n in seen]) for each in worlds]
        return [*self._likelihoods[key]]

    def joint(self, seen: Assignment) -> Row:
        """The engine's joint probability of each hypothesis and the evidence."""
        if (key := tuple(seen.items())) not in self._joints:
            joint = joint_with_evidence(self.setting.network, [self.cause], seen)
            self._joints[key] = joint.values()
        return self._joints[key]

    def beliefs(self, seen: Assignment) -> Row:
        """The engine's posterior."""
        if not any(self.joint(seen)):
            raise ImpossibleEvidence("the evidence has probability 0")
        return normalised(self.joint(seen))

    def evidence(self, seen: Assignment, symbolic: bool = True) -> Quantity:
        """P(e), by total probability."""
        formula = weighted_sum(self.likelihoods(seen), self.priors)
        value = sum(self.joint(seen), Fraction())
        return Quantity(self.setting.p(seen), formula, value, symbolic=symbolic)

    def posterior(self, seen: Assignment, evidence: Expr, brief: bool = False) -> Quantities:
        """P(h | e), by Bayes' rule. A `brief` one goes straight to rounded numbers."""
        pairs = zip(self.likelihoods(seen), self.priors, strict=True)
        return Quantities(
            [self.setting.p(each, seen) for each in self.hypotheses],
            [likelihood * prior / evidence for likelihood, prior in pairs],
            self.beliefs(seen),
            sums_to_one=True,
            symbolic=not brief,
            rounded=brief,
        )
