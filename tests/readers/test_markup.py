from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.model.blocks import Bullets, Emphasis, Equation, Paragraph, para
from quizgen.model.errors import Place, QuizgenError
from quizgen.readers.own import latex
from quizgen.readers.own.formulas import Formulas
from quizgen.readers.own.markup import read_line, read_text
from quizgen.writers.fragments import blocks_html
from quizgen.writers.pdf import typeset_blocks
from quizgen.writers.plain import plain

HERE = Place("bank.yaml", 7)


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        (r"$P(A \mid B) = \frac{P(A \cap B)}{P(B)}$", "P(A | B) = P(A ∩ B) / P(B)"),
        (r"\( \Pr(\neg a \land b) \le 0.10 \)", "Pr(¬a ∧ b) ≤ 0.10"),
        (r"$A \perp\!\!\!\perp B | C$", "A ⊥ B | C"),
        (r"So $ P(A \mid B) $ is $x$ or $y$.", "So P(A | B) is x or y."),
        ("\\( a +\nb \\) and \\(c\\)", "a + b and c"),
        ("*in*dependent", "independent"),
        (r"$X_1, \dots, X_{10}$", "X₁, …, X₁₀"),
        (r"$\alpha \left\langle -x^2, \frac12 \right\rangle$", "α⟨−x², 1/2⟩"),
        (r"$P(\text{wet_grass}) \in (0, 1]$", "P(wet_grass) ∈ (0, 1]"),
    ],
)
def test_habitual_latex_is_read(source, printed):
    assert plain(read_line(source, HERE), "aima") == printed


def test_paragraphs_lists_emphasis_and_displays():
    first, shown, points, steps = read_text("A *b*\n**c** $$x$$\n\n- one\n- two\n\n1. three", HERE)
    assert first == para("A ", Emphasis(("b",)), " ", Emphasis(("c",), strong=True))
    assert isinstance(shown, Equation)
    assert (points, steps) == (Bullets((("one",), ("two",))), Bullets((("three",),), True))


@pytest.mark.parametrize(
    "source",
    [
        "It costs $5 or $6.",
        r"\input{x} 5% & #1 a_b ~ ^ {{c}}",
        "<b>x</b> &amp; [a](b) `c`",
        "# 2 * 3 * 4",
        "42.",
        "1.",
        "12. There are three tables.",
        "2*3 + 4*5, (1-p)*q + (1-q)*p and 2**3 + 3**2",
        "Pay 5 $ or 6 $ each, or $ 5 and $ 6.",
    ],
)
def test_all_else_stays_text(source):
    assert read_text(source, HERE) == (Paragraph((source,)),)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (r"$\frca{1}{2}$", r"Did you mean '\\frac'"),
        (r"$\frac{1}$", "needs something"),
        ("$x_{1$", "never closed"),
        ("$x}$", "closes nothing"),
        ("$a & b$", "'&' is not understood"),
        (r"$\overline{A \cup B}$", "one letter"),
        (f"${'{' * 500}x{'}' * 500}$", "nested"),
        (f"${'(' * 500}x{')' * 500}$", "nested"),
        ("- a\n  - b", "no list inside"),
        (r"Find $P(A \mid B).", r"'\\mid' stands outside"),
        (r"\emph{not} alike", r"Write \*emphasis"),
    ],
)
def test_what_is_not_understood_is_named(source, message):
    with pytest.raises(QuizgenError, match=message) as caught:
        read_text(source, HERE)
    assert caught.value.place == HERE


@pytest.mark.parametrize("engine", ["latex", "typst"])
def test_every_command_is_set_by_both_engines(engine, tool):
    if engine == "latex":
        tool("pdflatex")
    formulas = [rf"$a \{name}{' ' * name.isalpha()}{{b}}{{c}}$" for name in latex._COMMANDS]
    odd = [
        r"$\sum_{i=1}^n x_i'$",
        "$f()$",
        "$-1; 2! / 3:4$",
        "$($",
        r"$\}$",
        "$=$",
        "$a,$",
        "$50%$",
    ]
    blocks = read_text("\n\n".join(formulas + odd), HERE)
    assert typeset_blocks("Commands", blocks, "aima", engine).startswith(b"%PDF")


WORDS = r"$ $ $$ * ** _ ^ { } ( ) [ ] - , 1. x 2 0.5 p {{p}} \frac \bar \sum \not \text \left \ | <"
PIECES = [*WORDS.split(), " ", "\n"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_or_formula_is_read_or_refused(source):
    with suppress(QuizgenError):
        assert isinstance(blocks_html(read_text(f"a ${source}$ {source}", HERE), "aima"), str)
    with suppress(QuizgenError):
        assert Formulas(["p"], None).formula(source, HERE)
