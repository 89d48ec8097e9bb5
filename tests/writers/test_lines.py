import re

from hypothesis import given
from hypothesis import strategies as st

from quizgen.model.expressions import ALPHA, expr, total, vector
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


def test_quotation_marks_curl():
    assert (
        lines.prose("""Bayes' rule, the 'prior' ("odds")""") == "Bayes’ rule, the ‘prior’ (“odds”)"
    )
