import re

from hypothesis import given
from hypothesis import strategies as st

from quizgen.model.blocks import table
from quizgen.model.expressions import ALPHA, Event, Symbol, Word, expr, total, vector
from quizgen.writers import lines, maths
from quizgen.writers.plain import plain_row

NUMBERS = st.integers(1, 999).map(expr)
SUMS = st.lists(st.builds(lambda a, b: a * b, NUMBERS, NUMBERS), min_size=1, max_size=9).map(total)
FORMULAS = st.one_of(
    SUMS,
    st.builds(lambda top, bottom: top / bottom, SUMS, SUMS),
    st.lists(SUMS, min_size=2, max_size=3).map(lambda items: ALPHA * vector(items)),
)


@given(FORMULAS, st.integers(14, 40))
def test_wrapped_lines_fit_and_lose_nothing(formula, room):
    row = maths.lower(formula, "aima")
    wrapped = lines.wrapped(row, room)
    assert all(lines.width(line) <= room for line in wrapped)
    assert re.sub(r"\s", "", "".join(map(plain_row, wrapped))) == plain_row(row).replace(" ", "")


def test_a_state_under_its_own_variable_is_bare_in_explicit_notation():
    event = Event("A", "true", True)
    both = table([Symbol("A"), Symbol("B")], [[event, event]])
    assert lines.with_bare_states(both, "explicit").rows == (((Word("true"),), (event,)),)
    assert lines.with_bare_states(both, "aima") == both


def test_quotation_marks_curl():
    assert (
        lines.prose("""Bayes' rule, the 'prior' ("odds")""") == "Bayes’ rule, the ‘prior’ (“odds”)"
    )
