"""The fast posterior, against a sum over every outcome."""

from fractions import Fraction
from itertools import combinations, pairwise, product
from math import prod

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.engine import ImpossibleEvidence, Network, TooLarge, UnknownName, Variable, probability
from quizgen.engine.elimination import eliminate
from quizgen.engine.inference import infer, joint_with_evidence, plan

HALF = ["1/2", "1/2"]


@st.composite
def cases(draw):
    """A network, rich in zeros and listed in any order, with a query and evidence."""
    rng = draw(st.randoms(use_true_random=True))
    variables = [Variable(name, tuple("xyz"[: rng.randint(1, 3)])) for name in "ABCDEFG"]
    parents, tables = {}, {}
    for index, variable in enumerate(variables):
        chosen = rng.sample(variables[:index], rng.randint(0, min(index, 3)))
        parents[variable.name], tables[variable.name] = [each.name for each in chosen], []
        for _ in range(prod(len(each.states) for each in chosen)):
            counts = [rng.choice((0, 1, 2, 7, 10**20)) for _ in variable.states]
            counts[0] += not any(counts)
            tables[variable.name].append([Fraction(count, sum(counts)) for count in counts])
    named = rng.sample(variables, rng.randint(0, 6))
    split = rng.randint(0, 3)
    evidence = {each.name: rng.choice(each.states) for each in named[split:]}
    rng.shuffle(variables)
    return Network(variables, parents, tables), [each.name for each in named[:split]], evidence


def by_brute_force(network, query, evidence):
    sums = dict.fromkeys(product(*(network.variables[name].states for name in query)), 0)
    for states in product(*(each.states for each in network.variables.values())):
        world = dict(zip(network.variables, states, strict=True))
        if evidence.items() <= world.items():
            chance = prod(network.entry(name, world) for name in world)
            sums[tuple(world[name] for name in query)] += chance
    return tuple(sums.values())


@settings(max_examples=500)
@given(cases())
def test_every_answer_is_exact(case):
    expected = by_brute_force(*case)
    assert joint_with_evidence(*case).values() == expected
    if sum(expected):
        assert infer(*case).values() == tuple(value / sum(expected) for value in expected)
    else:
        with pytest.raises(ImpossibleEvidence):
            infer(*case)


@given(cases())
def test_a_plan_counts_the_entries_of_its_products(case):
    network, query, _ = case
    order, entries = plan(*case, order=["D", "A"])
    forced = [name for name in "DA" if name in order]
    assert list(order[: len(forced)]) == forced
    if sum(by_brute_force(*case)):
        run = eliminate(*case, order)
        products = [
            s.result.numerators.size * len(network.variables[s.variable].states) for s in run.steps
        ]
        assert entries == sum(products) + prod(len(each.states) for each in network.among(query))


def test_a_long_chain():
    names = [f"X{index}" for index in range(300)]
    parents = {child: [parent] for parent, child in pairwise(names)}
    tables = {name: [["0.9", "0.1"], ["0.1", "0.9"]] for name in parents} | {"X0": [HALF]}
    network = Network(map(Variable, names), parents, tables)
    assert infer(network, ["X0"], {"X299": "true"}).values()[0] == (1 + Fraction(4, 5) ** 299) / 2


def test_a_query_that_would_never_finish_is_refused():
    roots = [f"R{index}" for index in range(40)]
    parents = {f"{a}{b}": [a, b] for a, b in combinations(roots, 2)}
    tables = {name: [HALF] for name in roots} | {name: [HALF] * 4 for name in parents}
    network = Network(map(Variable, tables), parents, tables)
    with pytest.raises(TooLarge):
        infer(network, ["R0"], dict.fromkeys(parents, "true"))


@pytest.mark.parametrize(
    ("query", "evidence"),
    [(["Z"], {}), (["A", "A"], {}), (["A"], {"A": "true"}), (["A"], {"B": "perhaps"})],
)
def test_a_senseless_query_is_refused(query, evidence):
    network = Network(map(Variable, "AB"), {}, {"A": [HALF], "B": [HALF]})
    with pytest.raises(UnknownName):
        infer(network, query, evidence)


def test_long_integers_count_towards_the_limit(monkeypatch):
    def coin(digits):
        tiny = Fraction(1, 10**digits)
        return Network([Variable("A")], {}, {"A": [[tiny, 1 - tiny]]})

    monkeypatch.setattr("quizgen.engine.inference.MOST_ENTRIES", 4)
    assert infer(coin(2), ["A"], {}).values()[0] == Fraction(1, 100)
    with pytest.raises(TooLarge):
        infer(coin(1000), ["A"], {})


def test_a_misspelt_state_is_not_taken_for_an_impossible_one():
    coin = Network([Variable("A")], {}, {"A": [["1/2", "1/2"]]})
    assert probability(coin, {"A": "false"}, {"A": "true"}) == 0
    with pytest.raises(UnknownName, match="ture"):
        probability(coin, {"A": "ture"}, {"A": "true"})
