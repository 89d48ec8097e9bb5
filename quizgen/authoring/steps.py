"""The steps of probability that every topic takes. Each is given the engine's result."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from quizgen.authoring.equations import carried, concluded, put_in
from quizgen.authoring.quantities import Quantities, Quantity, labelled
from quizgen.authoring.sentences import tell
from quizgen.engine.factor import over_one_denominator
from quizgen.model.blocks import Equation
from quizgen.model.evaluation import value_of
from quizgen.model.expressions import ALPHA, Expr, Group, Known, Operand, product, total, vector


def weighted_sum(terms: Iterable[Operand], weights: Iterable[Operand]) -> Expr:
    """The shape of total probability, of a prediction, and of an expected utility."""
    return total(product(pair) for pair in zip(terms, weights, strict=True))


def total_probability(
    label: Expr,
    likelihoods: Iterable[Expr],
    priors: Iterable[Expr],
    value: Fraction,
    rounded: bool = False,
) -> Quantity:
    """P(e) = P(e | h) P(h) + P(e | ¬h) P(¬h), with a term for each hypothesis."""
    return Quantity(label, weighted_sum(likelihoods, priors), value, rounded=rounded)


def bayes_rule(
    label: Expr,
    likelihood: Expr,
    prior: Expr,
    evidence: Expr,
    value: Fraction,
    rounded: bool = False,
) -> Quantity:
    """P(h | e) = P(e | h) P(h) / P(e)."""
    return Quantity(label, likelihood * prior / evidence, value, rounded=rounded)


def shares(scores: Sequence[Expr]) -> Group:
    """Each score over the sum of them all: the formula of a normalised distribution."""
    whole = total(scores)
    return vector(score / whole for score in scores)


def normalised(scores: Iterable[Fraction | int]) -> tuple[Fraction, ...]:
    """The numbers alone. It is for wrong methods, which may leave nothing to normalise."""
    counts, common = over_one_denominator(scores)
    whole = sum(counts) or common
    return tuple([Fraction(count, whole) for count in counts])


def normalised_product(
    label: Expr,
    rule: Expr,
    labels: Iterable[Expr],
    scores: Sequence[Expr],
    result: Sequence[Fraction],
) -> Quantities:
    """label = α rule = α⟨scores⟩, and then the division by their sum. `labels` name the entries."""
    products = [value_of(labelled(each)) for each in scores]
    whole, short = sum(products, Fraction()), vector(map(carried, products))
    alpha = Known(ALPHA, 1 / whole)
    # Exact fractions could not be got from rounded products.
    rounded = any(carried(each).printed_as == "rounded" for each in products)
    shown = (
        Equation((label, ALPHA * rule, alpha * put_in(labelled(vector(scores))), alpha * short)),
        tell("Divide by their sum, {whole}:", whole=carried(whole)),
        Equation((label, vector(map(carried, result)))) if rounded else concluded(label, result),
    )
    return Quantities(labels, shares(scores).items, result, sums_to_one=True, shown=shown)
