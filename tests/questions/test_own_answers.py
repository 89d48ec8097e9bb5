"""A tutor's options, sets, arrows, expressions, hidden networks, drawings and mark schemes."""

import re
from fractions import Fraction
from pathlib import Path

import pytest

from quizgen.marking.judge import mark_parts
from quizgen.model.blocks import Figure, Panel, Table, expressions
from quizgen.model.errors import QuizgenError
from quizgen.model.frozen import paper_codec
from quizgen.model.question import Rubric
from quizgen.packs.build import build
from quizgen.packs.check import check
from quizgen.papers.paper import set_questions
from quizgen.readers.banks import read_bank
from quizgen.writers.plain import plain
from quizgen.writers.scheme import part_scheme

MANUAL = (Path(__file__).parents[2] / "docs" / "own-questions.md").read_text("utf-8")
DICE = next(each for each in re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL) if "dice" in each)
NETWORK = (
    "network: {variables: {A: {table: 0.2}, B: {table: 0.1..0.4}, C: {parents: [A, B]},"
    " D: {parents: C, table: {true: 0.9, false: 0.3}}}}"
)
ALL = "text: Which?, options: [red, green, {text: grey, feedback: Too dull.}, black]"


@pytest.fixture
def bank(tmp_path):
    def write(text):
        (tmp_path / "bank.yaml").write_text(text, "utf-8")
        return tmp_path / "bank.yaml"

    return write


@pytest.fixture
def one(bank):
    def draw(entry, student=1):
        path = bank(f"title: T\nquestions:\n  - {{type: custom, {entry}}}\n")
        return set_questions(read_bank(path), "seed", str(student))[0]

    return draw


def letters(part):
    return {plain(each.shown, "aima"): each.name for each in part.answer.printed_options()}


def marked(part, typed):
    return mark_parts([part], [typed])[0]


def test_options_are_shuffled_and_keep_their_feedback(one):
    entry = "text: Q, answer: red, options: [red, {text: grey, feedback: Dull.}, None of these]"
    right = set()
    for student in range(12):
        (part,) = one(entry, student).parts
        named = letters(part)
        assert marked(part, named["red"]).marks == 2 and named["None of these"] == "C"
        wrong = marked(part, named["grey"])
        assert (wrong.marks, wrong.diagnosis, wrong.mistake.advice) == (0, "chose-grey", "Dull.")
        right.add(named["red"])
        assert next(iter(letters(one(f"{entry}, shuffle: false", student).parts[0]))) == "red"
    assert right == {"A", "B"}


@pytest.mark.parametrize(
    ("options", "orders"),
    [
        ("red, green, blue, Both A and B", 1),
        ("red, green, (a) and (b) only", 1),
        ("red, green, All of the above, blue", 2),
        ("red, green, '*None* of the above'", 2),
        ("red, A or B but not both, Both A and B", 6),
    ],
)
def test_shuffling_never_changes_what_an_option_refers_to(one, options, orders):
    entry = f"text: Q, answer: red, options: [{options}]"
    assert len({tuple(letters(one(entry, n).parts[0])) for n in range(40)}) == orders


def test_options_that_are_lettered_by_hand_keep_their_letters(one):
    (part,) = one("text: Q, answer: (b) green, options: [(a) red, (b) green, (c) blue]").parts
    assert letters(part) == {"red": "A", "green": "B", "blue": "C"}
    assert marked(part, "b").marks == 2


def test_a_total_scales_the_marks_of_a_tutors_own_question(one, bank):
    parts = "parts: [{text: Q, answer: 0.1, marks: 3}, {text: R, answer: 0.2}]"
    assert [each.marks for each in one(f"marks: 8, {parts}").parts] == [6, 2]
    pool = bank(f"title: T\nquestions: [{{marks: 8, from: [{{type: custom, {parts}}}]}}]")
    assert [each.marks for each in set_questions(read_bank(pool), "seed", "1")[0].parts] == [6, 2]


@pytest.mark.parametrize(("value", "answer"), [("0.3", "p / 100"), ("30", "p / (p + 20)")])
def test_a_value_may_be_a_number_of_per_cent(one, value, answer):
    (part,) = one(f"values: {{p: {value}}}, text: '{{{{p}}}}% fail.', answer: {answer}").parts
    assert plain(part.prompt, "aima") == f"{value}% fail."


def statuses(question, *typed):
    return [each.status for each in mark_parts(question.parts, typed)]


def test_a_number_follows_through_to_the_other_side_of_zero(one):
    cost = "{text: Cost?, name: cost, kind: number, answer: 80}"
    profit = "{text: Profit?, name: profit, kind: number, answer: 250 - cost}"
    question = one(f"parts: [{cost}, {profit}, {{text: Twice?, kind: number, answer: 2 * profit}}]")
    assert statuses(question, "300", "-50", "-100") == ["wrong", *["follow-through"] * 2]


def test_a_conditional_query_follows_through_from_its_numerator_and_denominator(one):
    queries = "P(D=true)", "P(D=true, A=true)", "P(A=true | D=true)", "P(B=true | D=true)"
    parts = ", ".join(f"{{text: Find it., answer: '{each}'}}" for each in queries)
    question = one(f"{NETWORK}, parts: [{parts}]")
    evidence, *_, other = (each.answer.value for each in question.parts)
    found = statuses(question, "0.95", "0.019", "0.02", str(other * evidence / Fraction("0.95")))
    assert found == ["wrong", "wrong", "follow-through", "follow-through"]


def test_an_entry_labelled_by_a_number_is_not_said_to_equal_it(one):
    entries = "{text: Q, name: d, answer: {0: 1 - p, 1: p}}"
    question = one(
        f"values: {{p: 0.3}}, text: '{{{{p}}}}', parts: [{entries}, {{text: R, answer: d_2^2}}]"
    )
    first, last = (
        plain(part.working[0].steps[at], "aima") for at, part in enumerate(question.parts)
    )
    assert (first, last) == ("d(0)", "d(1)²")


def test_a_dash_is_no_answer_unless_it_could_be_the_right_option(one):
    signs = one("text: Q, options: ['+', '-'], answer: '-'")
    assert {plain(each.shown, "aima") for each in signs.parts[0].answer.options} == {"+", "-"}
    words = one("text: Q, options: [red, green], answer: red")
    formulas = one("text: Q, options: ['$+$', '$-$'], answer: '$-$'")
    typed = [(signs, "-"), (signs, "--"), (formulas, "-"), (words, "-")]
    found = [mark_parts(each.parts, [text], is_final=True)[0].status for each, text in typed]
    assert found == ["correct", "unreadable", "unreadable", "blank"]


@pytest.mark.parametrize("twin", ["'0.50'", "'50%'", r"'$\frac{2}{4}$'", "'{{a}}/4'", "'$.5$'"])
def test_a_wrong_option_may_not_be_the_right_number_spelt_another_way(one, twin):
    with pytest.raises(QuizgenError, match="same number"):
        one(f"values: {{a: 2}}, text: Q, options: ['1/2', {twin}], answer: '1/2'")


def test_values_that_would_make_a_wrong_option_right_are_drawn_again(one):
    entry = "values: {a: 1..3}, text: Q, options: ['1/2', '{{a}}/4'], answer: '1/2'"
    seen = {text for student in range(20) for text in letters(one(entry, student).parts[0])}
    assert seen == {"1/2", "1/4", "3/4"}


@pytest.mark.parametrize(
    "entry",
    [
        "options: ['1/2', '0.5', '0.2'], answer: ['1/2', '0.5']",
        "options: ['1/2', '0.5', '0.2'], answer: '0.2'",
        "options: ['1-2', '2-3', '1/0'], answer: '1-2'",
        r"options: ['$1\frac{1}{2}$', '1 1/2', '0.5'], answer: '0.5'",
    ],
)
def test_options_that_are_equal_but_fair_are_kept(one, entry):
    assert len(one(f"text: Q, {entry}").parts[0].answer.printed_options()) == 3


def test_a_fraction_that_divides_in_prose_has_brackets(one):
    text = "'Find 1/{{t}}, 1 / {{t}}, 1/{{n}} and {{t}}.'"
    question = one(f"values: {{t: 1/3, n: 4}}, text: {text}, answer: t")
    assert plain(question.parts[0].prompt, "aima") == "Find 1/(1/3), 1 / (1/3), 1/4 and 1/3."


def test_a_title_spells_out_simple_mathematics(one):
    assert one(r"title: 'Finding $\alpha$ for $5', text: Q, answer: 1").title == "Finding α for $5"


def test_all_that_apply_gives_nothing_for_ticking_everything(one):
    (part,) = one(f"{ALL}, answer: [red, green]").parts
    red, green, grey, _ = map(letters(part).get, ("red", "green", "grey", "black"))
    earned = {f"{red}, {green}": 2, f"{green}{red}".lower(): 2, red: 1, "ABCD": 0, "none": 0}
    assert {typed: marked(part, typed).marks for typed in earned} == earned
    assert marked(part, f"{red}, none").status == "unreadable"
    assert "Too dull." in plain(part.answer.advice((red, green, grey), None), "aima")
    assert marked(one(f"{ALL}, answer: []").parts[0], "none").marks == 2


def test_a_condition_decides_an_option_and_follows_through(one):
    question = one(
        "parts: [{text: Q, name: p, answer: 0.3},"
        " {text: Likely?, options: [{text: yes, when: p > 0.5}, {text: no, when: p <= 0.5}]}]"
    )
    statuses = [
        mark_parts(question.parts, typed)[1].status
        for typed in (["0.3", "no"], ["0.7", "yes"], ["0.4", "yes"])
    ]
    assert statuses == ["correct", "follow-through", "wrong"]


@pytest.mark.parametrize(
    ("keys", "right", "wrong"),
    [
        ("answer: parents(C)", "B, A", "D"),
        ("answer: ancestors(D)", "A B C", "D"),
        ("answer: descendants(A)", "C, D", "B"),
        ("kind: set, answer: [C], accept: ['B, C']", "{C, B}", "B"),
        ("kind: set, among: [x, y, z], answer: []", "none", "x"),
        ("answer: arrows", "A->C<-B, C->D", "C->A"),
        ("kind: arrows, answer: [A->B], accept: [B->A]", "B->A", "A->C"),
        ("answer: factorisation", "P(D|C) P(C|B,A) P(B) P(A)", "P(A|D)"),
        ("kind: expression, answer: 'sum_C P(d|C) P(C|a,b)'", "sum_c P(c|b,a) P(d|c)", "P(d)"),
        ("kind: algebra, among: [x], answer: x * P(a) + 1 - x", "1 - 0.8x", "0.2x"),
        ("answer: table(D)", "0.9, 0.3", "0.3, 0.9"),
        ("answer: {first: P(a), second: 1 - P(a)}", "0.2, 0.8", "0.8, 0.2"),
    ],
)
def test_other_kinds_of_answer(one, keys, right, wrong):
    question = one(f"{NETWORK}, text: Q, {keys}")
    (part,) = paper_codec().loads(paper_codec().dumps(question)).parts
    assert (marked(part, right).marks, marked(part, wrong).marks) == (2, 0)


@pytest.mark.parametrize(
    ("hide", "figures", "tables"),
    [("graph", 0, 4), ("tables", 1, 0), ("[graph, D]", 0, 3), ("[graph, tables]", 0, 0)],
)
def test_what_is_hidden_is_not_printed(one, hide, figures, tables):
    blocks = list(one(f"{NETWORK}, hide: {hide}, text: Q, answer: arrows").statement)
    blocks += [b for each in blocks if isinstance(each, Panel) for b in (each.figure, *each.tables)]
    kinds = [type(each) for each in blocks]
    assert (kinds.count(Figure), kinds.count(Table)) == (figures, tables)


def test_a_mark_scheme_is_data_and_keeps_its_marks(one):
    question = one(
        "marks: 8, parts: [{text: Q, answer: 0.5}, {text: Why?, kind: written, answer: So.,"
        " marks: 2, points: [First., {text: Second., marks: 1.5}]}]"
    )
    part = question.parts[1]
    assert [each.marks for each in question.parts] == [6, 2]
    assert [each.marks for each in part.answer.points] == [1, Fraction(3, 2)]
    lines = [plain(each, "aima") for each in part_scheme(question, 1, Rubric(title=""))]
    assert lines[1:] == ["[1] First.", "[1.5] Second.", "Give at most 2 in all."]


def test_the_manuals_dice_can_be_worked_from_the_page(bank):
    source, likeliest = read_bank(bank(DICE)), set()
    for student in range(25):
        (question,) = set_questions(source, "seed", str(student))
        (words,) = question.statement
        sixes = [each.value for each in expressions(words.text) if hasattr(each, "value")]
        drawing, table, _, chances, choice = question.parts
        assert drawing.answer.boxes()[0].size == "drawing" and drawing.space == 113
        assert list(table.answer.value) == sixes
        assert list(chances.answer.value) == [(1 - p) ** 2 * p for p in sixes]
        best = max(zip(chances.answer.value, ("red", "green", "blue"), strict=True))[1]
        assert marked(choice, letters(choice)[f"The {best} die"]).status == "correct"
        typed = ["", "", "", "0.01, 0.02, 0.3", letters(choice)["The blue die"]]
        assert mark_parts(question.parts, typed)[-1].status == "follow-through"
        likeliest.add(best)
    assert likeliest == {"red", "green"}


def test_all_of_it_is_sound_and_builds_in_every_format(bank, tmp_path):
    path = bank(f"{DICE}  - {{type: custom, {ALL}, answer: [red, green]}}\n")
    assert not [fault for each in check(path, 20) for fault in each.faults]
    out = tmp_path / "out"
    build(path, seed="1", out=out, formats="pdf,tex,html,moodle,canvas", engine="typst")
    assert "grey" in next(out.rglob("*moodle*.xml")).read_text("utf-8")
    assert "Too dull" not in (out / "handout/paper.html").read_text("utf-8")
    assert "between two rolls" in (out / "tutor/solutions/paper.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        (f"{ALL}, answer: gren", "unknown option 'gren'. Did you mean 'green'"),
        ("text: Q, options: [1/4, 0.50], answer: 0.25", "as it is written.*: 1/4; 0.50"),
        ("text: Q, answer: yes", "Add 'options: .yes, no.'"),
        ("text: Q, answer: The coin has no memory.", "add 'kind: written'"),
        ("values: {p: 0.1..0.3}, text: '{{p}}% fail', answer: p", "would print 0.3 as 0.3%"),
        ("values: {p: 0.1..0.3}, text: '{{p%}}% fail', answer: p", "per cent twice"),
        ("values: {n: 2}, title: '{{n}} dice', text: Q, answer: 1", "a title is plain text"),
        (ALL, "'answer' must repeat the right option"),
        ("text: Q, options: [a lot, a lot], answer: a lot", "no two the same"),
        ("text: Q, options: [{text: p, value: 1}, {text: q, value: 1}], answer: largest", "tie"),
        ("text: Q, options: [{text: p, when: 1 < 2}, {text: q, when: 1 < 3}]", "exactly one"),
        ("text: Q, answer: [A, B]", "this answer is a list"),
        ("text: Q, kind: set, answer: [A]", "names to choose from"),
        (f"{NETWORK}, text: Q, kind: arrows, answer: A->Z", "cannot read the answer"),
        (f"{NETWORK}, hide: tables, text: Q, answer: P(b)", "table of B, which is drawn but hid"),
        (f"{NETWORK}, hide: grahp, text: Q, answer: P(a)", "Did you mean 'graph'"),
        (
            "values: {p: 0.1..0.3}, network: {variables: {A: {table: p}}}, hide: A, text: Q,"
            " answer: P(a)",
            "'p', which is drawn but never printed",
        ),
        (
            "values: {p: 2}, network: {variables: {A: {table: p}}}, text: Q, answer: P(a)",
            "'2' is not a probability",
        ),
        ("text: Q, kind: written, answer: A, marks: 3, points: [One.]", "nobody could earn full"),
        ("text: Q, answer: 0.5, points: [One.]", "add 'kind: written'"),
        ("text: Q, kind: drawing, answer: A, space: 6", "Write it like 6cm"),
    ],
)
def test_faults_are_named(one, entry, message):
    with pytest.raises(QuizgenError, match=message):
        one(entry)
