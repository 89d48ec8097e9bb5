"""Expected utility and the value of information, for a single decision."""

from dataclasses import dataclass
from fractions import Fraction

from quizgen.engine.factor import Assignment, Factor
from quizgen.engine.inference import infer
from quizgen.engine.network import Network


@dataclass(frozen=True, slots=True)
class DecisionNetwork:
    network: Network
    """The chance nodes. The action has no effect on them."""
    utility: Factor
    """Over the action, and then the chance nodes that the utility depends on."""

    def _weighted(self, seen: tuple[str, ...], evidence: Assignment) -> Factor:
        """Probability times utility, by action and by the states of the variables to be seen."""
        action, *parents = self.utility.scope
        unknown = [name for name in dict.fromkeys((*parents, *seen)) if name not in evidence]
        belief = infer(self.network, unknown, evidence)
        return (belief * self.utility.restrict(evidence)).marginal(*seen, action)

    def expected_utilities(self, evidence: Assignment) -> tuple[Fraction, ...]:
        """Of each action."""
        return self._weighted((), evidence).values()

    def value_of_information(self, name: str, evidence: Assignment) -> Fraction:
        """What is gained, on average, by seeing a variable before acting."""
        weighted = self._weighted((name,), evidence)
        informed = sum(map(max, weighted.numerators))
        return Fraction(informed - max(weighted.numerators.sum(axis=0)), weighted.denominator)
