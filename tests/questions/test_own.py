import re
from fractions import Fraction
from pathlib import Path

import pytest

from quizgen.marking.judge import mark_parts
from quizgen.model.answers import Choice, Written
from quizgen.model.blocks import expressions
from quizgen.model.errors import QuizgenError
from quizgen.packs.build import build
from quizgen.packs.check import check
from quizgen.papers.paper import set_questions
from quizgen.readers.banks import read_bank
from quizgen.writers.plain import plain, plain_question

MANUAL = Path(__file__).parents[2] / "docs" / "own-questions.md"
EXAMPLE = re.search(r"```yaml\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]
RAIN = "{variables: {R: {table: 0.2}, W: {parents: [R], table: {true: 0.9, false: 0.1}}}}"


@pytest.fixture
def bank(tmp_path):
    def write(text):
        (tmp_path / "bank.yaml").write_text(text, "utf-8")
        return tmp_path / "bank.yaml"

    return write


@pytest.fixture
def one(bank):
    def draw(entry):
        path = bank(f"title: T\nquestions:\n  - {{{entry}}}\n")
        return set_questions(read_bank(path), "seed", "student")[0]

    return draw


def test_keys_come_from_the_numbers_as_printed(bank):
    source, seen = read_bank(bank(EXAMPLE)), set()
    for student in range(40):
        bolts, lawn, prose = set_questions(source, "seed", str(student))
        p, n = (each.value for each in list(expressions(bolts.statement[0].text))[:2])
        assert n * p < Fraction(1, 2) and (100 * p).denominator == 1 and n in range(3, 7)
        assert [part.answer.value for part in bolts.parts[:2]] == [(1 - p) ** n, 1 - (1 - p) ** n]
        rain, hose = (table.rows[0][0][0].value for table in lawn.statement[-1].tables[:2])
        wet = rain * (hose * 99 + (1 - hose) * 80), (1 - rain) * (hose * 90 + (1 - hose) * 5)
        assert [part.answer.value for part in lawn.parts] == [wet[0] / sum(wet), 1]
        assert isinstance(prose.parts[0].answer, Written) and prose.marks == 4
        seen.add((p, n))
    assert len(seen) > 15


def test_it_has_working_diagnosis_and_follow_through(bank):
    bolts = set_questions(read_bank(bank(EXAMPLE)), "seed", "student")[0]
    printed = plain_question(bolts)
    assert "q = 1 − p = 1 − 0." in printed and "P(F = 0) = qⁿ = " in printed
    slip = bolts.parts[0].mistakes[0].value
    first, second, third = mark_parts(bolts.parts, [str(slip), str(1 - slip), "Because."])
    assert (first.diagnosis, second.status, third.status) == (
        "complement-of-all",
        "follow-through",
        "unreadable",
    )


def test_the_example_is_sound_and_builds_in_every_format(bank, tmp_path):
    assert not [fault for each in check(bank(EXAMPLE), 30) for fault in each.faults]
    build(
        bank(EXAMPLE),
        seed="1",
        out=tmp_path / "out",
        formats="pdf,tex,html,moodle,canvas",
        engine="typst",
    )
    assert "Faulty bolts" in (tmp_path / "out/handout/paper.html").read_text("utf-8")
    assert "worn tool" not in (tmp_path / "out/handout/paper.tex").read_text("utf-8")
    assert "worn tool" in (tmp_path / "out/tutor/solutions/paper.tex").read_text("utf-8")


@pytest.mark.parametrize(
    ("answer", "kind", "expected"),
    [
        ("1 - 2 - 3", "number", -4),
        ("-2^2 + 12/3/2", "number", -2),
        ("2^3^2", "count", 512),
        ("choose(5, 2) * 0.5^5", "probability", Fraction(5, 16)),
        ("max(10%, min(1/3, 1/4))", "probability", Fraction(1, 4)),
        ("0.95^100", "probability", Fraction(19, 20) ** 100),
        ("P(R=true | W=true)", "probability", Fraction(9, 13)),
        ("P(w | r) * P(r) / P(w)", "probability", Fraction(9, 13)),
        ("P(R | W=true)", "probability", (Fraction(9, 13), Fraction(4, 13))),
        ("blanket(R)", "probability", ("W",)),
        ("parameters", "probability", 3),
    ],
)
def test_formulas_and_queries(one, answer, kind, expected):
    question = one(
        f"type: custom, network: {RAIN}, parts: [{{text: Find, answer: '{answer}', kind: {kind}}}]"
    )
    (part,) = question.parts
    assert part.answer.value == expected and part.working
    assert mark_parts([part], [part.answer.model_answer()])[0].status == "correct"


def test_multiple_choice(one):
    question = one(
        "type: custom, style: multiple-choice, values: {p: 0.2..0.8}, text: '{{p}}', answer: p*p"
    )
    assert (
        isinstance(question.parts[0].answer, Choice) and len(question.parts[0].answer.options) == 4
    )


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ("text: Find", "needs 'text' and 'answer'"),
        ("values: {prior: 0.1}, text: Find, answer: priour", "Did you mean 'prior'"),
        ("values: {p: 0.1}, text: 'Find {{q}}', answer: p", "unknown value 'q'"),
        ("values: {p: 0.1}, text: Find, answer: 2p", "needs its \\*"),
        ("values: {p: 0.9..0.1}, text: Find, answer: p", "low to high"),
        ("values: {p: 0.1..0.2}, where: p > 1, text: '{{p}}', answer: p", "never met"),
        ("values: {p: 0.1}, where: p, text: Find, answer: p", "compares nothing"),
        ("values: {p: 0.1..0.9, q: 1-p}, text: 'Find {p}', answer: q", "'p', .* never printed"),
        ("values: {p: 0.1}, text: 'Find {{1-p}}', answer: p", "must hold one name"),
        ("values: {p: 0.1-0.9}, text: Find, answer: p", r"as 0\.1\.\.0\.9"),
        ("values: {p: {least: 1}}, text: Find, answer: p", "a value is a number"),
        ("values: {p: 0.1}, text: Find, answer: p(1-p)", "needs its \\*"),
        ("text: Find, answer: sqrt(2)", "unknown function 'sqrt'"),
        ("text: Find, answer: min(1)", "two or more"),
        ("text: Find, answer: 1/2, kind: count", "not a whole number"),
        ("text: Find, answer: 0, kind: odds", "not above 0"),
        ("hint: Add, parts: [{text: Find, answer: 1}]", "its own 'hint'"),
        ("text: F, answer: 0, mistakes: [{id: a, answer: 1, advice: '$x_{1}$'}]", "plain text"),
        (f"network: {RAIN}, parts: [{{text: F, name: d, answer: P(R)}}]", "one number"),
        ("text: Find, answer: 1/0", "divides by zero"),
        ("text: Find, answer: 2", "kind: number"),
        ("text: Find, answer: 9^9^9^9", "too large"),
        ("text: Find, answer: 2^0.5", "whole number"),
        ("text: Find, answer: P(A=true)", "needs a 'network'"),
        ("text: Find, answer: \"__import__('os').getcwd()\"", "cannot read"),
        (f"text: Find, answer: '{'(' * 30}1{')' * 30}'", "20 levels"),
        (r"text: 'Find $\input{x}$', answer: 1/2", r"'\\input' is not understood"),
    ],
)
def test_a_fault_is_named_with_its_line(one, entry, message):
    with pytest.raises(QuizgenError, match=message) as caught:
        one(f"type: custom, {entry}")
    assert caught.value.place.line == 3


def test_a_built_in_type_takes_no_answer(one):
    with pytest.raises(QuizgenError, match="'answer' belongs to"):
        one("type: bayes, answer: 0.5")


def test_a_question_of_one_part_takes_the_keys_of_a_part(one):
    (part,) = one(
        "type: custom, values: {n: 3..9, m: 1-0.5, k: n+1}, where: n > 3 and n < 5, kind: count, "
        "text: 'Double {{k}}, less 2.', answer: n/m, hint: Add., "
        r"mistakes: [{id: once, answer: n, advice: 'Not *just* $P(\neg a \mid b)$.'}]"
    ).parts
    assert (part.answer.value, part.answer.scale, part.idea) == (8, "count", ("Add.",))
    assert [(each.value, each.advice) for each in part.mistakes] == [(4, "Not just P(¬a | b).")]


@pytest.mark.parametrize(("good", "line"), [("1 - none", 26), ("1 - p^n", 23), ("q: 1 - p", 8)])
def test_a_formula_that_fails_is_found_at_its_own_line(bank, good, line):
    assert good in EXAMPLE.splitlines()[line - 1]
    with pytest.raises(QuizgenError, match="divides by zero") as caught:
        set_questions(read_bank(bank(EXAMPLE.replace(good, f"{good}/0"))), "seed", "student")
    assert caught.value.place.line == line


def test_a_row_of_a_table_is_read_and_not_worked_out(one):
    (part,) = one(f"type: custom, network: {RAIN}, text: Find, answer: P(W | r)").parts
    assert part.answer.value == (Fraction(9, 10), Fraction(1, 10)) and len(part.working) == 1


def test_a_range_takes_every_step_of_its_finer_end_that_meets_the_whole_condition(bank):
    entry = "values: {p: 0.1..0.15}, where: 0.11 <= p <= 1, text: '{{p%}}', answer: p"
    source = read_bank(bank(f"title: T\nquestions:\n  - {{type: custom, {entry}}}\n"))
    parts = [set_questions(source, "seed", str(student))[0].parts[0] for student in range(40)]
    assert {(plain(part.prompt, "aima"), part.answer.value) for part in parts} == {
        (f"{percent}%", Fraction(percent, 100)) for percent in range(11, 16)
    }


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("$2{{p}} + {{p}}^2{{p}}$", "2 × 0.1 + 0.1² × 0.1"),
        ("${{m}}^2 + {{t}}^2$", "(−2)² + (1/3)²"),
        ("{{s}}", "0.999785999"),
    ],
)
def test_a_printed_value_says_what_the_key_uses(one, text, printed):
    values = "{p: 0.1, m: -2, t: 1/3, s: 1 - 0.6^16 + 0.3^8 + 1/400000}"
    (part,) = one(f"type: custom, values: {values}, text: '{text}', answer: p").parts
    assert plain(part.prompt, "aima") == printed


@pytest.mark.parametrize(
    "entry",
    [
        f"type: custom, network: {RAIN}, text: Is rain likely if it is wet?, answer: P(r | w)",
        "type: custom, text: Is rain likely if it is wet?, answer: 9/13, label: $P(r | w)$",
        f"type: bayes, network: {RAIN}, query: R, evidence: {{W: true}}, parts: [posterior]",
    ],
)
def test_the_key_under_the_name_of_another_probability_earns_nothing(one, entry):
    def status(label):
        return mark_parts(one(entry).parts, [f"{label} = 9/13"])[0].status

    honest = "P(r|w) ¦ P(R) ¦ Pr(+r | +w) ¦ P(R=true | W=true) ¦ P(rain | wet) ¦ P(not dry) ¦ p"
    assert {status(each) for each in honest.split("¦")} == {"correct"}
    other = "P(¬r|w) ¦ P(~r) ¦ P(R=false|w) ¦ P(-r | +w) ¦ P(w | r) ¦ P(r | ¬w) ¦ (a) P(not r)"
    assert {status(each) for each in other.split("¦")} == {"unreadable"}
