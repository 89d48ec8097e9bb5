"""The two steps of filtering, as formulas, working and mistakes."""

from collections.abc import Sequence

from quizgen.engine.temporal import Row
from quizgen.model.answers import Numbers
from quizgen.model.blocks import Blocks, Equation, Text, para, text
from quizgen.model.expressions import ALPHA, Expr, Known, Over, prob, total, vector
from quizgen.model.question import Mistake, Part
from quizgen.questions.temporal._process import Process, Readings, normalised
from quizgen.questions.working.carried import carried, carry, concluded, put_in, values

BACKWARDS = Mistake(
    "transitions-reversed",
    "Use the probability of moving into the new state from each old one, not out of it.",
)
STAYING = Mistake(
    "staying-only", "This counts staying only: add a term for arriving from each other state."
)
NO_STEP = Mistake(
    "transition-skipped", "Time has passed, so push the belief through the transitions first."
)
NOT_NORMALISED = Mistake(
    "not-normalised", "These are joint probabilities: divide each by their sum."
)
SENSOR_ONLY = Mistake(
    "belief-ignored",
    "This uses the latest observation alone: weight its likelihoods by the predicted belief.",
)


def predicted(it: Process, time: int, before: Sequence[Expr]) -> list[Expr]:
    """The formula of each state's probability at `time`, from the belief one step earlier."""
    return [total(it.transition(time, i, j) * before[i] for i in it.states) for j in it.states]


def prediction_working(
    it: Process, time: int, before: Sequence[Known], given: Sequence[Expr]
) -> Blocks:
    now, then = it.at(time), it.at(time - 1)
    rule = Over((then,), prob(now, given=[then]) * prob(then, given=given))
    result = it.model.predict(values(before))
    return (
        para("Add up the ways into each state from the states one step earlier:"),
        Equation((prob(now, given=given), rule)),
        *map(carry, it.labels(time, given), predicted(it, time, before), result),
    )


def prediction(
    it: Process, time: int, before: Sequence[Known], given: Sequence[Expr], prompt: Text
) -> Part:
    old, rows = values(before), it.model.transition
    return Part(
        name=f"predict-{time}",
        prompt=text(prompt, prob(it.at(time), given=given), "."),
        marks=2,
        answer=Numbers(it.model.predict(old), it.labels(time, given), sums_to_one=True),
        idea=text(
            f"Weight each transition by the belief in its starting state at time {time - 1}."
        ),
        working=prediction_working(it, time, before, given),
        formula=vector(predicted(it, time, before)),
        mistakes=(
            BACKWARDS.giving(tuple(sum(p * q for p, q in zip(r, old, strict=True)) for r in rows)),
            STAYING.giving(tuple(rows[i][i] * old[i] for i in it.states)),
            NO_STEP.giving(old),
        ),
    )


def scaled(label: Expr, rule: Expr, scores: Sequence[Expr], products: Row, result: Row) -> Blocks:
    """A distribution as α times some products, and the α that normalises them."""
    short = vector(map(carried, products))
    alpha = Known(ALPHA, 1 / sum(products[1:], products[0]))
    # Exact fractions could not be got from rounded products.
    rounded = any(carried(each).printed_as == "rounded" for each in products)
    return (
        Equation((label, ALPHA * rule, alpha * put_in(vector(scores)), alpha * short)),
        para("Divide by their sum, ", carried(1 / alpha.value), ":"),
        Equation((label, vector(map(carried, result)))) if rounded else concluded(label, result),
    )


def weighted(it: Process, readings: Readings, belief: Sequence[Expr]) -> list[Expr]:
    """The formula of each state's joint probability with the last of the readings."""
    return [it.likelihood(len(readings), i, readings[-1]) * belief[i] for i in it.states]


def update_working(it: Process, readings: Readings, belief: Sequence[Known]) -> Blocks:
    now, seen, old = it.at(len(readings)), it.seen(readings), values(belief)
    return (
        para("Weight each state by how well it explains the new observation:"),
        *scaled(
            prob(now, given=seen),
            prob(seen[-1], given=[now]) * prob(now, given=seen[:-1]),
            weighted(it, readings, belief),
            it.model.weigh(old, readings[-1]),
            it.model.update(old, readings[-1]),
        ),
    )


def update_mistakes(it: Process, reading: int, belief: Row, before: Row) -> tuple[Mistake, ...]:
    """`belief` is the prediction, and `before` the belief that it was made from."""
    return (
        NOT_NORMALISED.giving(it.model.weigh(belief, reading)),
        SENSOR_ONLY.giving(normalised(it.model.likelihoods(reading))),
        NO_STEP.giving(normalised(it.model.weigh(before, reading))),
    )
