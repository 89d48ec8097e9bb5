from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.draw.graphs import random_graph
from quizgen.draw.numbers import distribution, probability
from quizgen.draw.redraw import Redraw, redraw, require
from quizgen.draw.stream import Stream


def test_the_stream_is_the_same_on_every_machine_and_release():
    stream = Stream("seed", "bank", "student", 1)
    assert [stream.below(1000) for _ in range(5)] == [263, 273, 713, 702, 14]


def test_names_cannot_run_into_each_other():
    assert Stream("ab", "c").below(2**60) != Stream("a", "bc").below(2**60)


def test_every_shuffle_is_about_as_likely():
    stream = Stream(0)
    counts = Counter(tuple(stream.shuffled("abc")) for _ in range(6000))
    assert len(counts) == 6 and all(900 < count < 1100 for count in counts.values())


@given(st.integers(), st.integers(1, 999), st.integers(0, 999))
def test_a_probability_stays_in_its_span(seed, low, width):
    span = Fraction(low, 1000), Fraction(min(low + width, 1000), 1000)
    assert span[0] <= probability(Stream(seed), span) <= span[1]


@given(st.integers(), st.integers(2, 12))
def test_a_distribution_is_positive_and_sums_to_one(seed, size):
    row = distribution(Stream(seed), size)
    assert len(row) == size and min(row) > 0 and sum(row) == 1


@given(st.integers(), st.integers(4, 10), st.integers(0, 2))
def test_a_graph_is_connected_with_the_loops_asked_for(seed, size, loops):
    stream = Stream(seed)
    graph = redraw(stream, lambda: random_graph(stream, size, loops), 100)
    assert graph.is_connected() and len(graph.edges) == size - 1 + loops
    assert all(tail < head for tail, head in graph.edges)


def test_redrawing_is_bounded_and_gives_the_commonest_reason():
    stream = Stream(0)
    with pytest.raises(Redraw, match="usual"):
        redraw(stream, lambda: require(False, "usual" if stream.below(9) else "rare"), 50)
    assert stream.choices_made == 50
