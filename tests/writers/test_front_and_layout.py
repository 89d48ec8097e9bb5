import re
from dataclasses import replace
from fractions import Fraction as F

import pytest

from quizgen.marking.judge import mark_parts
from quizgen.model.blocks import para
from quizgen.model.question import Paper, Student
from quizgen.model.sections import Section
from quizgen.papers.paper import set_questions
from quizgen.readers.banks import read_bank
from quizgen.writers.html import key_page, paper_page
from quizgen.writers.pdf import typeset
from quizgen.writers.plain import plain
from quizgen.writers.short_key import key_rows
from tests.writers.printed import _poppler, overfull, pages, text
from tests.writers.samples import bayes, every_kind, paper

SECTIONS = (Section(title="Part I", numbers=(1,)), Section(title="R&D", numbers=(2, 3), answer=1))


@pytest.fixture(params=["latex", "typst"])
def engine(request, tool):
    tool("pdftotext")
    if request.param == "latex":
        tool("pdflatex")
    return request.param


def bundled(name, **rubric):
    bank = read_bank(name)
    questions = set_questions(bank, "seed", "student")
    return Paper(rubric=replace(bank.rubric, **rubric), questions=questions, code="CODE")


def test_a_cover_stands_alone_and_an_anonymous_paper_has_no_name(engine):
    exam = replace(
        paper(*[bayes()] * 3, cover=True, anonymous=True, sections=SECTIONS), variant="v7"
    )
    waiting = paper(instructions=(para("Do not turn over until told."),))
    made, uncovered = typeset([exam, waiting], engine)
    cover, first, *_ = pages(made.paper.pdf)
    assert re.search(rf"R&D, best 1 of 2.*Total\s+{2 * bayes().marks}\b", cover, re.S)
    assert "Question 1" not in cover + pages(uncovered.paper.pdf)[0]
    assert re.search(r"Part I.*Question 1", first, re.S)
    assert "Answer one of the two questions in this section." in text(made.paper.pdf)
    web = (paper_page(exam), paper_page(exam, True), key_page(exam))
    for each in (*(text(d.pdf) for d in (made.paper, made.solutions, made.key)), *web):
        assert not re.search("Ada|Name:", each)
        assert "s1024" in each
        assert "v7" in each


def test_the_compact_demo_takes_three_pages_at_most_and_its_key_one(engine):
    (made,) = typeset([bundled("demo", layout="compact")], engine)
    assert (made.paper.pages <= 3, made.key.pages) == (True, 1)
    assert "Answer:" not in text(made.paper.pdf)


def test_the_boxes_of_a_compact_sheet_stay_on_one_page(engine):
    long = replace(bayes(), parts=bayes().parts[:1] * 9)
    opened = [replace(long, statement=(para("Filler."),) * n) for n in range(0, 16, 3)]
    for made in typeset([paper(each, long, long, layout="compact") for each in opened], engine):
        assert re.search(r"Your answers.*1\(a\).*3\(i\)", pages(made.paper.pdf)[-1], re.S)


def test_the_key_of_the_final_exam_takes_one_page(engine):
    (made,) = typeset([bundled("final-exam")], engine)
    assert made.key.pages == 1
    assert "13b" in text(made.key.pdf)


def test_the_header_names_the_question_that_a_page_continues(engine):
    long = replace(bayes(), parts=bayes().parts[:1] * 9)
    (made,) = typeset([paper(long, long, long, cover=True, sections=SECTIONS)], engine)
    started = 0
    for page in pages(made.paper.pdf)[1:]:
        header, body = page.strip().split("\n", 1)
        opens_with_part = body.strip().startswith("(")
        assert (f"Question {started}, continued" in header) == opens_with_part
        started += len(re.findall(r"Question \d ", body))
    assert started == 3


def test_no_last_page_holds_only_a_line_or_two(engine):
    questions = [replace(bayes(), statement=(para("Filler."),) * n) for n in range(9, 34, 2)]
    papers = [paper(each) for each in questions[:6]]
    papers += [paper(each, each, layout="compact") for each in questions[3:]]
    for made in typeset(papers, engine):
        for document in (made.paper, made.solutions):
            assert len([line for line in pages(document.pdf)[-1].splitlines() if line.strip()]) > 5


def test_large_print_enlarges_every_word_on_the_same_size_of_sheet(engine, tmp_path):
    usual = paper(replace(every_kind(), parts=bayes().parts), cover=True)
    large = replace(usual, student=Student("s1024", "Ada Lovelace", large_print=True))

    def measured(pdf):
        found = _poppler(pdf, "-bbox")
        boxes = re.findall(r'xMin="(.*?)" yMin=".*?" xMax="(.*?)" yMax=".*?">(.*?)<', found)
        assert all(float(left) > 30 and float(right) < 565 for left, right, _ in boxes)
        size = re.search(r'width="(\d+).*?height="(\d+)', found).groups()
        return size, {word: float(right) - float(left) for left, right, word in boxes}

    made = typeset([usual, large], engine)
    (size, small), (new_size, big) = (measured(each.paper.pdf) for each in made)
    assert new_size == size
    shared = [
        word for word in small.keys() & big.keys() - {"Question"} if word.strip("0.").isalnum()
    ]
    assert any(word.startswith("0.") for word in shared)
    assert not [word for word in shared if len(word) > 2 and big[word] < 1.3 * small[word]]
    assert text(made[0].key.pdf) == text(made[1].key.pdf)
    if engine == "latex":
        assert overfull(made[1].paper.tex, tmp_path) == []


def test_every_value_on_the_key_earns_full_marks():
    exam, tried = bundled("final-exam"), 0
    for row, (label, part) in zip(key_rows(exam), exam.labelled_parts(), strict=True):
        assert row.label == label
        if isinstance(part.answer.value, F):
            for value in re.findall(r"−?\d[\d./]*", plain(row.answer, "aima")):
                assert mark_parts([part], [value], exam.rubric.tolerance)[0].marks == part.marks
                tried += 1
    assert tried > 30
