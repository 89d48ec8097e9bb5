import re
from contextlib import suppress
from string import ascii_letters

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.model import signs
from quizgen.model.blocks import Bullets, Code, Emphasis, Equation, Indented, Paragraph, Table, para
from quizgen.model.errors import Place, QuizgenError
from quizgen.readers.own import commands
from quizgen.readers.own.formulas import Formulas
from quizgen.readers.own.markup import read_line, read_text
from quizgen.readers.yaml_file import read_yaml
from quizgen.writers.fragments import blocks_html
from quizgen.writers.pdf import typeset_blocks
from quizgen.writers.plain import plain, plain_blocks
from tests.writers.printed import text

HERE = Place("bank.yaml", 7)


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        (r"$P(A \mid B) = \frac{P(A \cap B)}{P(B)}$", "P(A | B) = P(A ∩ B) / P(B)"),
        (r"\( \Pr(\neg a \land b) \le 0.10 \)", "Pr(¬a ∧ b) ≤ 0.10"),
        (r"$A \perp\!\!\!\perp B | C$", "A ⊥ B | C"),
        (r"So $ P(A \mid B) $ is $x$ or $y$.", "So P(A | B) is x or y."),
        ("\\( a +\nb \\) and \\(c\\)", "a + b and c"),
        ("Pay $10 or more ($x$ at most).", "Pay $10 or more (x at most)."),
        (r"$|x - y|^2 + (a)^2 + \|w\|_1$", "|x − y|² + (a)² + ‖w‖₁"),
        (r"$\frac{1}{2}.5$ $1..5$", "(1/2).5 1..5"),
        ("$X ~ N(0, 1)$, $a ~ b$", "X ∼ N(0, 1), a b"),
        ("$x <= 3$, $x>=1$, $x != 2$, $A -> B$, $3!=6$", "x ≤ 3, x ≥ 1, x ≠ 2, A → B, 3! = 6"),
        ("$P(A and B)$, $P(not A | B or C)$", "P(A and B), P(not A | B or C)"),
        ("$P(A) ~ P(B)$, $v<1, 2>=w$", "P(A) P(B), v < 1, 2 > = w"),
        ("$P(A and not B)$", "P(A and not B)"),
        ("*in*dependent", "independent"),
        (r"$X_1, \dots, X_{10}$", "X₁, …, X₁₀"),
        (r"$\alpha \left\langle -x^2, \frac12 \right\rangle$", "α⟨−x², 1/2⟩"),
        (r"$33\frac{1}{3}\%$, $1\frac12$, $0.3\frac{2}{5}$", "33 1/3%, 1 1/2, 0.3(2/5)"),
        (r"$\frac{P(a)}{P(b)}P(c)$", "(P(a) / P(b))P(c)"),
        (r"$\frac{P(a)}{P(b)P(c)}$", "P(a) / (P(b)P(c))"),
        (r"$(0.2\;0.8)$ $(0.2\ 0.8)$ $(0.2 0.8)$", "(0.2 0.8) (0.2 0.8) (0.2 0.8)"),
        (r"$\sqrt[3]{x}$ $\sqrt2x$", "(x)^(1/3) √(2)x"),
        (r"$A \not\!\perp\!\!\!\perp B \setminus C$", "A not ⊥ B ∖ C"),
        (r"${\bf P}(X{{\,|\,}}e) \ne P$", "𝐏(X | e) ≠ P"),
        (r"$\overline{A \cup B}$, $|x| - 1$, $n \log n$", "bar(A ∪ B), |x| − 1, n log n"),
        (r"$\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}$", "[1, 2; 3, 4]"),
        ("<i>Hint</i>: x<sup>2</sup> &le; [it](https://a.org)", "Hint: x² ≤ it (https://a.org)"),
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
        "<s> a <b and c> <script>x</script> R&D [a](b) [1 - p](1 - q)",
        "> 0.5",
        "- 0.5",
        "# of heads",
        r"C:\Users and ``quoted'' or ``that'' too",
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
        (r"$$\begin{tikzcd} a \end{tikzcd}$$", "environment 'tikzcd'"),
        (r"$\begin{cases} a \end{array}$", "must end with"),
        (r"\begin{itemize} \item a \end{itemize}", "'- '"),
        (r"\begin{align} a", "Check its partner"),
        (r"$\left( a$", "never closed"),
        ("$$a + b", "never closed"),
        ("| a | b |\n|---|---|\n| P(x | y) | 2 |", "3 cells, but the table has 2"),
        ("| P(x | y) | b |\n|---|---|\n| 1 | 2 |", "as many dashed cells"),
        ("| a | b | |---|---| | 1 | 2 |", "run together"),
        ("| a | b |\n| 1 | 2 |", "under its headings"),
        ("<table><tr><td>1</td></tr></table>", "<table> is not read"),
        (r"\includegraphics{a.png}", "what it shows"),
        (f"${'{' * 500}x{'}' * 500}$", "nested"),
        (f"${'(' * 500}x{')' * 500}$", "nested"),
        ("- " * 9 + "a", "nested more than 4"),
        (r"Find $P(A \mid B).", r"'\\mid' stands outside"),
        (r"\emph{not} alike", r"Write \*emphasis"),
    ],
)
def test_what_is_not_understood_is_named(source, message):
    with pytest.raises(QuizgenError, match=message) as caught:
        read_text(source, HERE)
    assert caught.value.place == HERE


def test_lines_that_are_labelled_by_hand_stay_apart():
    lines = ["Suppose that:", "(i) A is red;", "(ii) B is blue."]
    assert read_text("\n".join(lines), HERE) == tuple(map(para, lines))
    assert read_text("Use part\n(a) again.", HERE) == (para("Use part (a) again."),)


def test_a_value_with_a_brace_missing_is_refused():
    with pytest.raises(QuizgenError, match="lacks a brace"):
        read_text("It is {{p}.", HERE, ["p"])
    assert read_text("{{a}, {b}", HERE, ["p"]) == (para("{{a}, {b}"),)


def test_a_bar_in_a_formula_or_in_code_parts_no_cells():
    for source in (
        "| $P(a | b)$ | `x|y` |\n|---|--:|\n| 1 | 2 |",
        r"\begin{tabular}{c|c} $P(a | b)$ & `x|y` \\ \hline 1 & 2 \\ \end{tabular}",
    ):
        (table,) = read_text(source, HERE)
        assert isinstance(table, Table)
        assert [plain(cell, "aima") for cell in table.header] == ["P(a | b)", "x|y"]
        assert table.rows == ((("1",), ("2",)),)


def test_a_long_line_of_code_stays_on_the_page():
    blocks = read_text(f"```\n  return {'x' * 200}\n```", HERE)
    assert text(typeset_blocks("Code", blocks, "aima", "typst")).count("x") == 200


def test_a_bar_covers_all_that_it_denies_in_a_browser():
    html = blocks_html(read_text(r"$\overline{A \cup B}$", HERE), "aima")
    assert re.search('"border-top[^>]*><mrow><mi>A</mi>.*<mi>B</mi></mrow></mrow>', html)


def test_code_is_kept_as_typed():
    code = ["for s in rows:  # $x$ \\(y\\) *z* {{1, 2}}", "", "    > 1", "42. <b>"]
    expected = (Code(tuple((line,) for line in code)),)
    assert read_text("\n".join(["```py", *code, "```"]), HERE, ["p"]) == expected


def test_a_list_keeps_its_numbers_round_a_display():
    first, rest, second = read_text("1. a $$x\n- y$$\n   - b\n2. c", HERE)
    assert (first, second) == (Bullets((("a",),), True), Bullets((("c",),), True, 2))
    assert isinstance(rest, Indented)
    assert plain(rest.blocks[0].steps, "aima") == "x − y"
    assert rest.blocks[1] == Bullets((("b",),))


@pytest.mark.parametrize("style", ["|", ">", ""])
def test_a_refusal_gives_the_line_of_the_fault(style, tmp_path):
    bank = tmp_path / "bank.yaml"
    bank.write_text(f"text: {style}\n  One\n  two.\n\n  $$a +\n  \\frca b$$\n")
    with pytest.raises(QuizgenError, match="line 6"):
        read_text(read_yaml(bank).data["text"], Place(str(bank), 1))


@pytest.mark.parametrize("engine", ["latex", "typst"])
def test_every_command_is_set_by_both_engines(engine, tool):
    if engine == "latex":
        tool("pdflatex")
    formulas = [rf"$a \{name}{' ' * name.isalpha()}{{b}}{{c}}$" for name in commands.ALL]
    formulas += [rf"$a \not\{names[0]} b$" for names in signs.RELATIONS.values()]
    formulas += [rf"\begin{{{name}}} {{c}} [1] \end{{{name}}}" for name in commands.ENVIRONMENTS]
    formulas += [
        rf"$\{font}{{{ascii_letters[at : at + 13]} 1 \alpha \Sigma}}$"
        for font in commands.FONTS
        for at in range(0, 52, 13)
    ]
    odd = [
        r"$\sum_{i=1}^n x_i'$",
        "$f()$",
        r"$$\text{}$$",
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
WORDS += r" \begin{cases} \end{cases} & \\ \sqrt \, ` ``` <b> </b> <sup> </sup> |---| > # \right"
PIECES = [*WORDS.split(), " ", "\n"]


@settings(max_examples=1500)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_text_or_formula_is_read_or_refused(source):
    with suppress(QuizgenError):
        blocks = read_text(f"a ${source}$ {source}", HERE)
        assert blocks_html(blocks, "aima")
        assert plain_blocks(blocks, "aima")
    with suppress(QuizgenError):
        assert Formulas(["p"], None).formula(source, HERE)
