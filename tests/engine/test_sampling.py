import random
from fractions import Fraction
from itertools import cycle, islice

import pytest

from quizgen.engine import Network, Variable, sampling
from tests.strategies import brute_force

NETWORK = Network(
    [Variable("A", ("x", "y", "z")), Variable("B"), Variable("C"), Variable("D")],
    {"B": ["A"], "C": ["A"], "D": ["B", "C"]},
    {
        "A": [["0.2", "0.5", "0.3"]],
        "B": [["0.9", "0.1"], ["0.3", "0.7"], ["0.1", "0.9"]],
        "C": [["0.2", "0.8"], ["0.8", "0.2"], ["0.5", "0.5"]],
        "D": [["0.9", "0.1"], ["0.8", "0.2"], ["0.3", "0.7"], ["0.1", "0.9"]],
    },
)
EVIDENCE = {"C": "false", "D": "true"}
RUNS = 8000


def prior(uniforms):
    return [sampling.prior_sample(NETWORK, uniforms) for _ in range(RUNS)]


def rejection(uniforms):
    return sampling.kept_samples(prior(uniforms), EVIDENCE)


def weighting(uniforms):
    return [sampling.weighted_sample(NETWORK, EVIDENCE, uniforms) for _ in range(RUNS)]


def gibbs(uniforms):
    start = {"A": "z", "B": "false", **EVIDENCE}
    return list(
        islice(sampling.gibbs_samples(NETWORK, start, cycle("AB"), uniforms), 100, 2 * RUNS)
    )


@pytest.mark.parametrize("sampler", [prior, rejection, weighting, gibbs])
def test_each_sampler_converges_on_the_exact_answer(sampler):
    numbers = random.Random(1)
    samples = sampler(iter(lambda: Fraction(numbers.randrange(10**6), 10**6), None))
    evidence = {} if sampler is prior else EVIDENCE
    for event in ({"A": "x"}, {"A": "z"}, {"B": "true"}):
        exact = brute_force(NETWORK, {**event, **evidence}) / brute_force(NETWORK, evidence)
        assert abs(sampling.estimate(samples, event) - exact) < Fraction(3, 100)


def test_intervals_are_half_open():
    row = NETWORK.tables["A"][0]
    numbers = map(Fraction, ("0", "0.19", "0.2", "0.7", "0.99"))
    assert [sampling.interval_of(row, each) for each in numbers] == [0, 0, 1, 2, 2]
