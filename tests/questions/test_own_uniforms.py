"""Samplers that use a tutor's own uniform numbers, on a network worked by hand."""

from fractions import Fraction as F

import pytest

from quizgen.model.errors import QuizgenError
from tests.questions.pages import from_bank, keys, statuses

LAWN = (
    "network: {variables: {C: {table: 0.4}, R: {parents: [C], table: {true: 0.8, false: 0.2}}, "
    "W: {parents: [R], table: {true: 0.9, false: 0.3}}}}, query: R"
)
WET = f"{LAWN}, evidence: {{W: true}}"
NUMBERS = "[[0.1, 0.5, 0.5], [0.7, 0.5, 0.5], [0.7, 0.5, 0.1], [0.9, 0.1, 0.6]]"


def test_prior_sampling(tmp_path):
    given = f"given: {{uniforms: {NUMBERS}, samples: 4}}"
    found = keys(from_bank(tmp_path, f"type: prior-sampling, {LAWN}, {given}"))
    samples = [found[f"sample-{number}"] for number in (1, 2, 3, 4)]
    assert samples == [(0, 0, 0), (1, 1, 1), (1, 1, 0), (1, 0, 0)]
    assert found["estimate"] == F(1, 2)


def test_rejection_follows_the_students_own_samples(tmp_path):
    given = f"given: {{uniforms: {NUMBERS}, samples: 4}}"
    question = from_bank(tmp_path, f"type: rejection-sampling, {WET}, {given}")
    assert (keys(question)["kept"], keys(question)["estimate"]) == (("1", "3", "4"), F(2, 3))
    own = {"sample_4": (1, 0, 1), "kept": ("1", "3"), "estimate": F(1, 2)}
    assert statuses(question, **own)[1:] == ["follow-through"] * 2


def test_likelihood_weighting_takes_no_number_for_the_evidence(tmp_path):
    given = "given: {uniforms: [0.1, 0.5, 0.7, 0.5]}"
    found = keys(from_bank(tmp_path, f"type: likelihood-weighting, {WET}, {given}"))
    assert (found["sample-1"], found["sample-2"]) == ((0, 0), (1, 1))
    assert found["weights"][:2] == (F("0.9"), F("0.3")) and len(found["weights"]) == 5


def test_a_gibbs_sweep_from_the_tutors_start(tmp_path):
    given = "given: {start: {C: false, R: true}, uniforms: [0.7, 0.95]}"
    found = keys(from_bank(tmp_path, f"type: gibbs-sampling, {WET}, {given}"))
    assert found["distribution"] == (F(8, 11), F(3, 11)) and found["sweep"] == (0, 1)


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        (f"prior-sampling, {LAWN}, given: {{uniforms: [0.1, 0.5]}}", "takes 3, for C, R, W"),
        (f"prior-sampling, {LAWN}, given: {{uniforms: [0.4, 0.5, 0.5]}}", "0.4 is on the bound"),
        (f"prior-sampling, {LAWN}, given: {{uniforms: [1, 0.5, 0.5]}}", "less than 1"),
        (f"prior-sampling, {LAWN}, given: {{uniforms: [[[0.1]]]}}", "must be a probability"),
        (f"prior-sampling, {LAWN}, given: {{uniforms: {NUMBERS}, samples: 3}}", "cannot be fewer"),
        (
            f"rejection-sampling, {WET}, given: {{samples: 2, uniforms: {[0.7, 0.5, 0.5] * 2}}}",
            "every sample is rejected",
        ),
        (f"gibbs-sampling, {WET}, given: {{uniforms: [0.1, 0.2, 0.3, 0.6]}}", "A sweep takes 2"),
        (f"gibbs-sampling, {WET}, given: {{start: {{W: false}}}}", "W is observed"),
        (f"gibbs-sampling, {WET}, given: {{start: {{Z: false}}}}", "variable"),
        ("gibbs-sampling, given: {start: {C: false}}", "give 'evidence' too"),
    ],
)
def test_bad_numbers_get_a_placed_error(tmp_path, entry, words):
    with pytest.raises(QuizgenError, match=words) as error:
        from_bank(tmp_path, f"type: {entry}")
    assert error.value.place.line == 3


def test_a_uniform_number_may_be_zero(tmp_path):
    given = "given: {uniforms: [0, 0.5, 0.7, 0]}"
    found = keys(from_bank(tmp_path, f"type: likelihood-weighting, {WET}, {given}"))
    assert (found["sample-1"], found["sample-2"]) == ((0, 0), (1, 0))
