"""Both systems accept the numbers that the marker accepts."""

from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizgen.marking.judge import mark_parts
from quizgen.model import answers as kinds
from quizgen.model.expressions import symbols
from quizgen.model.question import Mistake
from quizgen.model.tolerance import Tolerance
from tests.writers.lms.sitting import decimal, export, paper, part, sit
from tests.writers.lms.systems import Page


def posed(*arguments, tolerance=Tolerance()):  # noqa: B008 (it is frozen)
    set_paper = paper(part(*arguments), tolerance=tolerance)
    [systems] = sit(set_paper, export(set_paper))
    return systems


@given(
    top=st.integers(1, 996),
    power=st.integers(0, 9),
    figures=st.integers(2, 6),
    scale=st.sampled_from(["probability", "ratio", "odds"]),
)
def test_every_number_near_the_key_fares_as_with_the_marker(top, power, figures, scale):
    key = F(top, 997) / 10**power * (1 if scale == "probability" else 1000)
    answer, tolerance = kinds.Number(key, scale), Tolerance(figures)
    ours, moodle, canvas = posed(answer, tolerance=tolerance)
    reach = tolerance.allowance(answer, key)
    near = [F(decimal(key + reach * step / 4, figures + 1)) for step in range(-9, 10)]
    for value in (*near, *(F(decimal(key, digits)) for digits in range(1, 8))):
        [verdict] = mark_parts([ours], [decimal(value)], tolerance)
        share = verdict.marks / ours.marks
        if share == 1:
            assert moodle.mark(value)[0] == canvas.mark(value)[0] == 1
        elif abs(value - key) > reach * F(1001, 1000):
            assert moodle.mark(value)[0] == share
        if share < 1 and abs(value - key) > 2 * reach and value == F(decimal(value, figures)):
            assert canvas.mark(value)[0] == 0


@pytest.mark.parametrize(
    ("typed", "in_moodle", "in_canvas"),
    [
        ("0.692", 1, 1),
        ("0.69", 1, 1),
        ("0.6957", 1, 1),
        ("0.696", 0, 0),
        ("0.7", F(1, 2), 0),
        ("69.2", 0, 0),
    ],
)
def test_nine_thirteenths(typed, in_moodle, in_canvas):
    _, moodle, canvas = posed(kinds.Number(F(9, 13)))
    assert (moodle.mark(F(typed))[0], canvas.mark(F(typed))[0]) == (in_moodle, in_canvas)


def test_the_key_to_two_figures_is_right_though_outside_the_interval():
    _, *systems = posed(kinds.Number(F("0.1249")))
    for system in systems:
        assert [system.mark(F(each))[0] for each in ("0.12", "0.121", "0.125")] == [1, 0, 1]


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        (kinds.Number(F(127), "count"), "127", "128"),
        (kinds.Number(F(0)), "0", "0.001"),
        (kinds.Number(F(1)), "1", "0.999"),
        (kinds.Number(F("0.999")), "1", "1.002"),
        (kinds.Number(F("-12.5"), "utility", F("0.1")), "-12.6", "-12.61"),
    ],
)
def test_the_ends_of_what_is_accepted(answer, right, wrong):
    _, *systems = posed(answer)
    for system in systems:
        assert (system.mark(F(right))[0], system.mark(F(wrong))[0]) == (1, 0)


def test_a_mistake_is_not_taken_for_an_imprecise_answer():
    _, moodle, _ = posed(kinds.Number(F("0.44")), Mistake("prior", "That is the prior.", F("0.4")))
    assert moodle.mark(F("0.4")) == (0, "That is the prior.")


def test_the_width_of_a_moodle_box_does_not_give_away_the_key():
    gaps = (posed(kinds.Number(key))[1].gaps[0] for key in (F(0), F(1), F(3, 7)))
    assert len({max(len(each.split(":")[0]) for _, each, _ in g.answers) for g in gaps}) == 1


def test_no_fraction_is_asked_for():
    exported = export(paper(part(kinds.Number(F(3, 7))), tolerance=Tolerance(exact=True)))
    [[cloze]], [[item]] = exported.moodle.values(), exported.canvas.groups.values()
    for text in (Page(cloze.source).text, item.text):
        assert "a decimal, not a fraction or a percentage, to at least 4 significant" in text
    assert cloze.gaps[0].mark("0.4286")[0] == item.mark("0.4286")[0] == 1
    assert any("4 significant figures there, not exactly" in each for each in exported.notices)


def test_moodle_weights_keep_the_proportions_of_the_marks():
    labels = symbols("xyz")
    thirds = kinds.Numbers((F(1, 5), F(3, 10), F(1, 2)), labels)
    exported = export(paper(part(thirds, marks=2), part(kinds.yes_no(True), marks=F(1, 2))))
    [(path, [cloze])] = exported.moodle.items()
    assert [gap.weight for gap in cloze.gaps] == [4, 4, 4, 3]
    assert path[-1] == "Question 1 (2.5 marks)"
