from fractions import Fraction
from typing import Annotated, Literal

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from quizgen.model.errors import QuizgenError
from quizgen.readers.files import MOST_BYTES
from quizgen.readers.numbers import exact_number
from quizgen.readers.yaml_file import parse_yaml, read_yaml
from quizgen.readers.yaml_forms import Exact, Form, one_of, validate


def parse(text):
    return parse_yaml(text.encode() if isinstance(text, str) else text, "f.yaml")


def test_values_stay_as_typed():
    file = parse("a: [yes, 010, 0.10, null, ~]\nb:\nc: 2027-01-02\n")
    assert file.data == {"a": ["yes", "010", "0.10", "null", "~"], "b": "", "c": "2027-01-02"}


def test_keys_and_items_know_their_lines():
    file = parse("# note\na:\n  - x: 1\n\n    y: 2\n  - z\n")
    assert [file.place(*p).line for p in (["a"], ["a", 0, "y"], ["a", 1])] == [2, 5, 6]
    assert file.place("a", 0, "absent").line == 3
    assert file.at("a", 0).place("y").line == 5
    assert file.at("a", 0).data == {"x": "1", "y": "2"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_encodings_and_line_endings(encoding):
    assert parse("---\r\na: é\r\nb: &x [1]\r\nc: *x\r\n---\r\n".encode(encoding)).data == {
        "a": "é",
        "b": ["1"],
        "c": ["1"],
    }


LAUGHS = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(30)
)
CHAIN = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(100))
FAULTS = [
    ("a: 1\nb: 2\na: 3", 3, "repeated from line 1"),
    ("a: " + "[" * 100_000, 1, "nested more than"),
    (CHAIN, 32, "nested more than"),
    (LAUGHS, 9, "aliases included"),
    (f"a: &a {'x' * 2**20}\nb: [{'*a, ' * 100}]", 2, "aliases included"),
    ("a: &a [*a]", 1, "refers to no"),
    ("a: !!python/object/apply:print [x]", 1, "tags are not read"),
    ('a: 1\nb: "\\frac"', 2, "single quotes"),
    ('a: "\\sum"', 1, "single quotes"),
    ("a: Sheet 3: Bayes", 1, "colon"),
    ("a:\n\t- x", 2, "Indent with spaces"),
    ("a: 1\nb:2\nc: 3", 2, "colon and a space"),
    ("a: [1\nb: 2", 2, "from line 1"),
    ("a: 1\n---\nb: 2", 2, "second document"),
    ("a: 1\nb: é.".encode("cp1252"), 2, "UTF-8"),
    ("[a]: 1", 1, "must be text"),
    ("a: é\ntitle: Problème #3", 2, "'#3' and all after it would be lost"),
    ("text: Find the expected # of heads.", 1, "'# of' and all after it would be lost"),
    ("text: Let X be the #heads.", 1, "'#heads' and all after it would be lost"),
    ("text: Let X = # heads.", 1, "would be lost"),
    ("text: Find the mean # of heads.", 1, "would be lost"),
    ("a: 1\nb: [P(A, B), P(A)]", 2, r"'P\(A' is cut short.*single quotes"),
    ("a: [$x$, $A, B$]", 1, "is cut short"),
    ("a: {text: Find P(A, B), marks: 2}", 1, "stands alone"),
    ("a: [500, 1,000]", 1, "1,000 is no number. Write 1000"),
    ("a: [1,500, 2,500]", 1, "Write 1500"),
    ("a: [0,25, 0,5]", 1, "Write 0.25"),
    ("a: {prior: 0,25}", 1, "Write 0.25"),
    ("a:\xa0x\nb: 1", 1, "no-break space"),
    ("a: {prior:0.25}", 1, "needs a space"),
    ("a: {text: Why, and how?, marks: 2}", 1, "'and how.' stands alone.*single quotes"),
    ("a: {text: Explain: why}", 1, "single quotes round text with a colon"),
    ("a: {text: Find E[X], marks: 2}", 1, "single quotes round text with a colon or a bracket"),
]


@pytest.mark.parametrize(("text", "line", "words"), FAULTS, ids=range(len(FAULTS)))
def test_faults_name_their_line(text, line, words):
    with pytest.raises(QuizgenError, match=words) as caught:
        parse(text)
    assert caught.value.place.line == line


@pytest.mark.parametrize(
    "text", ["Why?", "Why ? Say so.", "Is P(A | B) > 0?", "at 10:30", "odds of 3:1?", "a\tb"]
)
def test_text_in_braces_and_brackets_needs_no_quotes(text):
    data = parse(f"a: {{text: {text}, left empty: , marks: 2}}\nb: [{text}, {text}]").data
    assert data == {"a": {"text": text, "left empty": "", "marks": "2"}, "b": [text, text]}


def test_the_parser_in_pure_python_serves_too(monkeypatch):
    monkeypatch.setattr("quizgen.readers.yaml_file._PARSER", yaml.BaseLoader)
    assert parse("a: {b: [010]}").data == {"a": {"b": ["010"]}}
    with pytest.raises(QuizgenError, match="UTF-8"):
        parse(b"a: \xe9.")


def test_comments_and_numbered_keys_are_no_fault():
    text = "a: 2 #3 is harder\nb: x # 3\nc: 'Box #1' #2\nd: |\n  Box #1\ne: 5\n7:\n"
    expected = {"a": "2", "b": "x", "c": "Box #1", "d": "Box #1\n", "e": "5", "7": ""}
    assert parse(text).data == expected


@pytest.mark.parametrize(
    "text",
    [
        "n: r + b # of balls",
        "query: Rain # of interest",
        "text: Find the mean. # of no use",
        "title: Sheet three # change this",
        "a: [$5, $10, A) one, 'P(A, B)', (a)]",
        "a: [50,100, 200]",
        "a: [0,1, 2]",
        "a: [00,01, 10,11]",
        "a: [1,100,200]",
    ],
)
def test_ordinary_comments_and_lists_are_read_as_yaml_reads_them(text):
    assert parse(text).data == yaml.load(text, yaml.BaseLoader)


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "f.yaml").write_bytes(b"#" * (MOST_BYTES + 1))
    with pytest.raises(QuizgenError, match="larger than"):
        read_yaml(tmp_path / "f.yaml")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(QuizgenError, match=r"gone\.yaml: cannot be read"):
        read_yaml(tmp_path / "gone.yaml")


@given(st.text("ab:-[]{},&*!|>'\"\\#?% \n\t", max_size=30))
def test_any_text_gives_values_or_a_placed_error(text):
    try:
        assert isinstance(parse(text).data, str | list | dict)
    except QuizgenError as error:
        assert error.place.line


@pytest.mark.parametrize(
    ("text", "value"),
    [("0.10", "1/10"), ("1/3", "1/3"), ("5%", "1/20"), ("1e-3", "1/1000"), ("−.5", "-1/2")],
)
def test_numbers_are_exact(text, value):
    assert exact_number(text) == Fraction(value)


@pytest.mark.parametrize("text", ["", "1/0", "1e-999999999", "9" * 5000, "nan", "1_0", "0,5", "²"])
def test_other_text_is_no_number(text):
    assert exact_number(text) is None


class Item(Form):
    prior: Exact
    count: int = 1
    page: Annotated[Literal["a4", "letter"], one_of("page", "a4", "letter")] = "a4"


class Sheet(Form):
    items: list[Item]


def test_a_form_takes_good_values():
    sheet = validate(parse("items:\n- {prior: 0.10, page: Letter, count: }"), Sheet)
    assert [*sheet.items[0].__dict__.values()] == [Fraction(1, 10), 1, "letter"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("items:\n- count: 2\n  prio: 1", "line 3: unknown key 'prio'. Did you mean 'prior'?"),
        ("items:\n- count: 2", "line 2: 'prior' is missing"),
        ("items:\n- prior: half", "line 2: 'half' is not a number"),
        ("items:\n- prior: 1\n  page: leter", "line 3: unknown page 'leter'. Did you mean 'letter"),
        ("items:\n- prior: 1\n  count: x", "line 3: 'count' holds 'x', but must be a whole number"),
        ("items:\n- prior", "line 2: an item of 'items' holds 'prior', but must be keys"),
        ("- a", "the file holds a list"),
    ],
)
def test_a_form_words_its_faults(text, message):
    with pytest.raises(QuizgenError) as caught:
        validate(parse(text), Sheet)
    assert message in str(caught.value)
