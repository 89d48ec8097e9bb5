import re
from fractions import Fraction
from itertools import product
from math import prod
from random import Random

import pytest

from quizgen.draw.stream import Stream
from quizgen.marking.judge import mark_parts
from quizgen.model.answers import Edges, Expression, NameSet, Numeric, Ordering
from quizgen.model.bank import Entry
from quizgen.papers.paper import draw_question
from quizgen.readers.scenarios import bundled_scenarios
from quizgen.writers.plain import plain


def draw(name, seed, level=1, **options):
    entry = Entry(types=(name,), level=level, **options)
    return draw_question(entry, bundled_scenarios(), Stream(seed)).question


def test_every_printed_option_for_odds_follows_from_printed_options_before_it():
    for seed in range(15):
        parts = draw("odds", seed, style="multiple-choice").parts
        priors, ratios, odds, chances = (
            [float(option.shown[0].value) for option in part.answer.options] for part in parts
        )
        for each in odds:
            assert pytest.approx(each, rel=0.015) in [a * b for a, b in product(priors, ratios)]
        for each in chances:
            assert pytest.approx(each, rel=0.015) in [o / (1 + o) for o in odds]


@pytest.mark.parametrize("name", ["bayes", "odds"])
def test_a_later_part_offers_its_own_mistakes_from_an_earlier_option(name):
    """In both types, the first part that follows from others multiplies or divides by them."""
    own = 0
    for seed in range(20):
        entry = Entry(types=(name,), level=2, style="multiple-choice")
        offers = draw_question(entry, bundled_scenarios(), Stream(seed)).offers
        if name == "bayes":
            first, later = offers[:2]
            joint = first.part.answer.value * later.part.answer.value
            reached = [joint / each for each in first.values]
        else:
            later = offers[2]
            reached = [a * b for a, b in product(offers[0].values, offers[1].values)]
        own += sum(
            each.value in later.values and each.value in reached
            for each in later.part.mistakes
            if not each.is_repeated
        )
    assert own >= 15


def test_an_option_that_a_known_mistake_leads_to_is_diagnosed_as_that_mistake():
    carried = 0
    for seed in range(20):
        parts = draw("bayes", seed, level=2, style="multiple-choice").parts[:2]
        evidence, posterior = ([o.shown[0].value for o in p.answer.options] for p in parts)
        joint = evidence[parts[0].answer.value] * posterior[parts[1].answer.value]
        for mistake in parts[0].mistakes:
            wanted = joint / evidence[mistake.value]
            option = min(range(4), key=lambda at: abs(posterior[at] - wanted))
            first, second = mark_parts(parts, ["ABCD"[mistake.value], "ABCD"[option]])
            assert not second.marks and second.mistake
            if second.mistake.is_repeated:
                carried += 1
                assert second.mistake.id == first.mistake.id == mistake.id
                assert "earlier part" in second.mistake.advice
                assert mistake.advice in second.mistake.advice
    assert carried >= 5


def test_a_table_copied_from_box_to_box_earns_no_follow_through():
    parts = draw("naive-bayes", 0, level=2).parts

    def statuses(*typed):
        return [each.status for each in mark_parts(parts, typed)][1:]

    wrong = parts[2].answer.spell(1 - parts[2].answer.value)
    copied = "0.6, 0.4" if parts[2].answer.value else "0.4, 0.6"
    scores = "0.06, 0.04" if parts[2].answer.value else "0.04, 0.06"
    assert statuses(copied, copied, wrong) == ["wrong", "wrong"]
    assert statuses(scores, copied, wrong) == ["follow-through", "follow-through"]


def offered(name, level, seeds=12, **options):
    """For each seed, the question as it is posed and what each of its parts offers."""
    entry = Entry(types=(name,), level=level, style="multiple-choice", **options)
    return [draw_question(entry, bundled_scenarios(), Stream(seed)) for seed in range(seeds)]


def offers_of(kind, *arguments, **options):
    found = [offer for drawn in offered(*arguments, **options) for offer in drawn.offers]
    found = [each for each in found if isinstance(each.part.answer, kind)]
    assert found
    assert all(each.values for each in found)
    return found


def value_of(expression, key, random):
    """In a Boolean network that has the key's terms as its tables, by adding up worlds."""
    names = sorted({name for term in key.terms for name, _ in term.of + term.given})
    worlds = [dict(zip(names, bits, strict=True)) for bits in product((0, 1), repeat=len(names))]
    fixed, tables = dict(atom for term in key.terms for atom in term.of), {}

    def entry(term, world):
        row = term, tuple(world[name] for name, _ in term.given)
        chance = tables.setdefault(row, Fraction(random.randrange(1, 1009), 1009))
        return chance if world[term.of[0][0]] else 1 - chance

    joint = [(world, prod(entry(term, world) for term in key.terms)) for world in worlds]

    def chance(atoms, states):
        wanted = [(n, states.get(n, int(state == fixed.get(n)))) for n, state in atoms]
        return sum(p for world, p in joint if all(world[n] == bit for n, bit in wanted))

    sums = product((0, 1), repeat=len(expression.summed))
    return sum(
        prod(chance(t.of + t.given, states) / chance(t.given, states) for t in expression.terms)
        for states in (dict(zip(expression.summed, bits, strict=True)) for bits in sums)
    )


@pytest.mark.parametrize("level", [1, 2])
def test_no_wrong_sum_has_the_value_of_the_right_one(level):
    for part, values in offers_of(Expression, "enumeration", level, form="symbolic"):
        key = part.answer.value
        results = [value_of(each, key, Random(1)) for each in values]
        assert results.count(value_of(key, key, Random(1))) == 1


@pytest.mark.parametrize("name", ["d-separation", "network-construction"])
def test_options_have_as_many_arrows_as_were_asked_for(name):
    for part, values in offers_of(Edges, name, 2, form="design"):
        assert {len(each) for each in values} == {len(part.answer.value)}
        if turned := re.search(r"has the arrow (\w+) → (\w+)", plain(part.prompt, "aima")):
            assert all(turned.groups() in each for each in values)


def test_options_start_as_the_order_must():
    for part, values in offers_of(Ordering, "network-construction", 2, form="design"):
        first = re.search(r"starts with (\w+)", plain(part.prompt, "aima"))[1]
        assert {each[0] for each in values} == {first}


@pytest.mark.parametrize(
    ("name", "level", "words"),
    [
        ("network-construction", 2, r"if any, of (\w+)"),
        ("d-separation", 3, r"that (\w+) and (\w+) are"),
        ("markov-blanket", 2, r"(?:blanket|independent) of (\w+)"),
    ],
)
def test_no_option_holds_the_variable_that_is_asked_about(name, level, words):
    for part, values in offers_of(NameSet, name, level):
        if asked := re.search(words, plain(part.prompt, "aima")):
            assert all(set(each).isdisjoint(asked.groups()) for each in values)


@pytest.mark.parametrize(("name", "level"), [("markov-chain", 2), ("parameter-learning", 1)])
def test_an_earlier_key_is_seldom_a_wrong_option_later(name, level):
    repeats = 0
    for drawn in offered(name, level):
        keys = []
        for part, values in drawn.offers:
            repeats += any(each in keys for each in values if each != part.answer.value)
            keys.append(part.answer.value)
    assert repeats <= 2


def test_the_key_is_not_the_only_factor_that_sums_to_one():
    for part, values in offers_of(Numeric, "variable-elimination", 1):
        if sum(part.answer.entries(part.answer.value)) == 1:
            assert sum(sum(part.answer.entries(each)) == 1 for each in values) > 1


@pytest.mark.parametrize("level", [2, 3])
def test_some_table_has_each_offered_pair_of_marginals_and_their_joint(level):
    found = offers_of(Numeric, "independence", level, seeds=25)
    found = [each for each in found if each.part.name in ("marginals", "conditionals")]
    assert found
    for _, values in found:
        assert len(values) == 4
        for a, b, both in values:
            assert min(both, a - both, b - both, 1 - a - b + both) >= 0


def test_no_value_of_information_is_negative():
    asked = [
        each for each in offers_of(Numeric, "decision-network", 2) if "value" in each.part.name
    ]
    assert asked
    assert all(min(each.values) >= 0 for each in asked)


def test_a_set_typed_in_place_of_a_letter_is_that_set():
    for drawn in offered("d-separation", 3):
        part = drawn.question.parts[-1]
        for at, option in enumerate(part.answer.options):
            if (typed := plain(option.shown, "aima")).startswith("{"):
                (verdict,) = mark_parts([part], [typed])
                assert (verdict.status == "correct") == (at == part.answer.value)
        assert mark_parts([part], ["{Z}"])[0].status == "unreadable"


@pytest.mark.parametrize("name", ["factorisation", "enumeration", "variable-elimination"])
def test_nobody_is_told_to_write_an_answer_that_they_are_to_tick(name):
    def prompts(**options):
        return " ".join(plain(part.prompt, "aima") for part in draw(name, 0, 2, **options).parts)

    assert "Write" in prompts()
    assert "Write" not in prompts(style="multiple-choice")


@pytest.mark.parametrize(
    ("name", "form"),
    [("enumeration", "steps"), ("variable-elimination", "symbolic"), ("gibbs-sampling", "steps")],
)
def test_nobody_is_told_how_to_spell_an_answer_that_they_are_to_tick(name, form):
    def advice(**options):
        parts = (part for level in (2, 3) for part in draw(name, 0, level, **options).parts)
        prompts = " ".join(plain(part.prompt, "aima") for part in parts)
        return re.findall("summation sign|write it out|put in their|their numbers", prompts)

    assert advice(form=form)
    assert not advice(form=form, style="multiple-choice")
