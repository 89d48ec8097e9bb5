import io
import os
import re
from dataclasses import replace
from fractions import Fraction as F

import pikepdf
import pypdfium2
import pytest

from quizgen.model.blocks import Bullets, Emphasis, Equation, Table, para, strong
from quizgen.model.errors import QuizgenError
from quizgen.model.expressions import Num, Relation, Symbol
from quizgen.writers import pdf
from quizgen.writers.pdf import characters, embedded, pdflatex, plan, typeset, typeset_blocks, typst
from tests.writers.printed import overfull, pages, text, word_boxes, words_outside
from tests.writers.samples import NETWORK, A, B, as_typed, awkward, bayes, every_kind, paper

SPECIAL = r"""R&D_50% #1 {x} $y$ ~^\input <a> [b] *c* @d //e "f" --g `h`"""
NO_FONT = "\N{CUNEIFORM SIGN A}"


@pytest.fixture(params=["latex", "typst"])
def engine(request, tool):
    tool("pdftotext")
    if request.param == "latex":
        tool("pdflatex")
    return request.param


@pytest.fixture
def path(monkeypatch, tmp_path):
    """An empty PATH, on which a test may put programs."""
    pdflatex.problem.cache_clear()
    monkeypatch.setenv("PATH", str(tmp_path))
    yield tmp_path
    pdflatex.problem.cache_clear()


def program(folder, name, script):
    if os.name == "nt":
        pytest.skip("needs a shell script")
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)


@pytest.mark.parametrize(("page", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_awkward_material_stays_on_numbered_pages(engine, page, size):
    (made,) = typeset([paper(bayes(), every_kind(), awkward(), as_typed(), page=page)], engine)
    assert made.engine == engine
    for document in (made.paper, made.solutions):
        assert not words_outside(document.pdf)
        assert len(pages(document.pdf)) == document.pages
        for number, printed in enumerate(pages(document.pdf), 1):
            assert re.search(rf"Paper code: K7QD-2M\s+Page {number}\s*$", printed)
        with pikepdf.open(io.BytesIO(document.pdf)) as opened:
            assert tuple(round(float(each)) for each in opened.pages[0].MediaBox[2:]) == size


def test_a_heading_or_a_prompt_never_ends_a_page(engine):
    fillers = [replace(bayes(), statement=(para("Filler."),) * count) for count in range(22)]
    (made,) = typeset([paper(*fillers)], engine)
    for printed in pages(made.paper.pdf) + pages(made.solutions.pdf):
        last = [line for line in printed.splitlines() if line.strip()][-2]
        assert not re.match(r"\s*(Question \d|\([ab]\))", last)


def test_the_end_of_the_paper_is_never_alone_on_a_page(engine):
    questions = [replace(bayes(), statement=(para("Filler."),) * count) for count in range(10, 22)]
    for made in typeset([paper(each) for each in questions], engine):
        assert "Answer:" in pages(made.paper.pdf)[-1]


def test_a_statement_shares_its_page_with_its_figure_and_first_part(engine):
    network = replace(every_kind(), parts=bayes().parts)
    questions = [each for count in range(1, 9) for each in (*[bayes()] * (count % 3), network)]
    (made,) = typeset([paper(*questions)], engine)
    starts = [page for page in pages(made.paper.pdf) if "five variables" in page]
    assert len(starts) == 8
    assert all("(a)" in page.rpartition("five variables")[2] for page in starts)


def test_each_tex_file_compiles_alone_with_no_overfull_box(tool, tmp_path):
    tool("pdflatex")
    (made,) = typeset([paper(bayes(), every_kind(), awkward(), as_typed())], pdf=False)
    assert made.engine is None
    assert made.paper.pdf is None
    assert overfull(made.paper.tex, tmp_path) == overfull(made.solutions.tex, tmp_path) == []


def test_a_tex_file_by_itself_makes_the_pages_of_the_build(tool, tmp_path):
    tool("pdflatex")
    tool("pdftotext")
    inner = Emphasis(("leaning ", Emphasis(("upright",)), " f"))
    words = para(inner, " then ", inner, ". Of ", strong("f"), ", ", strong("if ", inner), " so")
    (made,) = typeset([paper(replace(bayes(), statement=(words,)), every_kind(), as_typed())])
    overfull(made.solutions.tex, tmp_path)
    alone, built = word_boxes((tmp_path / "alone.pdf").read_bytes()), word_boxes(made.solutions.pdf)
    assert built[0] == alone[0]
    assert built[1][::2] == pytest.approx(alone[1][::2], abs=0.05)
    # A word's middle depends a little on which glyphs its font holds.
    assert built[1][1::2] == pytest.approx(alone[1][1::2], abs=1)


@pytest.mark.parametrize("hand_in", ["typed", "paper"])
def test_typst_is_given_the_questions_alike_in_a_paper_and_its_solutions(hand_in):
    """Otherwise it would set them twice."""
    documents = plan.plan_paper(paper(bayes(), every_kind(), hand_in=hand_in))
    handout, solutions, _ = typst.sources(documents)
    (page,) = re.findall(r"(?s)pages\.with.*?\n\)", handout.main)
    assert page in solutions.main
    assert handout.shared == solutions.shared
    assert "five variables" in handout.shared
    assert "five variables" not in handout.body + solutions.body


def test_a_subscript_in_running_text_stands_below_its_letter(engine):
    words = para("Let ", Symbol("f23"), " be the factor that is left at the end")
    with pypdfium2.PdfDocument(typeset_blocks("Notes", (words,), "aima", engine)) as opened:
        page = opened[0].get_textpage()
        feet = {page.get_text_range(at, 1): page.get_charbox(at)[1] for at in range(20)}
    assert 1 < feet["L"] - feet["2"] < 4


def test_a_handout_holds_no_answer_and_nothing_of_its_neighbours(engine):
    first, second = typeset([paper(), paper(bayes(F(3, 100)), name="Zed", id="s2")], engine)
    assert "19/118" in text(first.solutions.pdf)
    for found in (first.paper.tex, text(first.paper.pdf)):
        assert not re.search(r"0\.059|118|0\.161|Zed|sensitivity", found)
    assert "Ada" not in text(second.paper.pdf)
    with pikepdf.open(io.BytesIO(first.paper.pdf)) as opened:
        held = [o for o in opened.objects if isinstance(o, pikepdf.Dictionary)]
        assert sum(each.get("/Type") == "/Page" for each in held) == first.paper.pages == 1


def test_bytes_depend_on_neither_the_batch_nor_the_clock(engine, monkeypatch):
    ours = paper(bayes())
    alone = typeset([ours], engine)[0]
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    others = [paper(every_kind(), awkward(), as_typed(), name="Łukasz Żak"), paper(title="Café ½")]
    assert typeset([*others, ours], engine)[-1] == alone


def test_special_characters_print_as_typed(engine):
    question = replace(bayes(), statement=(para(SPECIAL),))
    name = r"""O'Neil "Jo" & {Co}_1 50% #2 $ \ ~^"""
    (made,) = typeset([paper(question, name=name, id="a_b&1", title=SPECIAL)], engine)
    found = "".join(text(made.paper.pdf).split()).replace("“", '"').replace("”", '"')
    assert found.count("".join(SPECIAL.split())) == 2
    assert "".join(name.split()) in found
    assert "a_b&1" in found


def test_every_character_claimed_for_latex_is_set_in_every_face(engine):
    known = " ".join(characters.LETTERS + characters.PUNCTUATION + "".join(characters.SIGNS) + "₁ⁿ")
    question = replace(bayes(), title=known, statement=(para(known),))
    (made,) = typeset([paper(question)], engine)
    assert not made.notices
    assert all(each in text(made.paper.pdf) for each in "éŁß€α")


def test_auto_gives_typst_only_the_names_that_latex_lacks(tool):
    tool("pdflatex")
    names = ["Jose\u0301 Núñez", "Nguyễn Văn An", "Νικος", "Иван Петров"]
    made = typeset([paper(name=name) for name in names])
    assert [each.engine for each in made] == ["latex", "typst", "typst", "typst"]
    for name, each in zip(names, made, strict=True):
        assert characters.tidy(name) in text(each.paper.pdf)
        assert "s1024" in each.paper.tex
        assert not each.notices
    assert "Nguy" not in made[1].paper.tex


def test_a_name_that_cannot_be_set_gives_the_id_and_a_notice(engine):
    if not embedded.lacking(NO_FONT):
        pytest.skip("this machine has a cuneiform font")
    (made,) = typeset([paper(name=f"En {NO_FONT}")], engine)
    assert "s1024" in text(made.paper.pdf)
    assert "En " not in text(made.paper.pdf).partition("Student ID")[0]
    assert f"En {NO_FONT} (s1024)" in made.notices[0]
    assert ("Noto Sans Cuneiform" if engine == "typst" else "--engine auto") in made.notices[0]


def test_a_title_that_cannot_be_set_is_an_error_naming_the_character(engine):
    if not embedded.lacking(NO_FONT):
        pytest.skip("this machine has a cuneiform font")
    with pytest.raises(QuizgenError, match=r"U\+12000"):
        typeset([paper(title=f"Sheet {NO_FONT}")], engine)


def test_a_cyrillic_title_goes_to_typst_and_its_tex_still_compiles(tool, tmp_path):
    tool("pdflatex")
    (made,) = typeset([paper(title="Лист 3")])
    assert made.engine == "typst"
    assert "Лист 3" in text(made.paper.pdf)
    assert "code point" in made.notices[0]
    assert overfull(made.paper.tex, tmp_path) == []


def test_typst_writes_pdf_ua_with_figures_described():
    made = typeset_blocks("A network", (NETWORK,), "aima", "typst")
    with pikepdf.open(io.BytesIO(made)) as opened:
        assert opened.open_metadata()["pdfuaid:part"] == "1"
        held = [each for each in opened.objects if isinstance(each, pikepdf.Dictionary)]
        (figure,) = (each for each in held if each.get("/S") == "/Figure")
        assert "Arrows: A to C; B to C" in str(figure.Alt)


def test_typst_tags_lists_tables_and_formulas():
    (made,) = typeset([paper(bayes(), every_kind(), as_typed())], "typst")
    with pikepdf.open(io.BytesIO(made.paper.pdf)) as opened:
        held = [each for each in opened.objects if isinstance(each, pikepdf.Dictionary)]
        assert {"/H1", "/P", "/L", "/LI", "/Table", "/TH"} <= {str(e.get("/S")) for e in held}
    with pikepdf.open(io.BytesIO(made.solutions.pdf)) as opened:
        held = [each for each in opened.objects if isinstance(each, pikepdf.Dictionary)]
        assert any("19/118" in str(each.Alt) for each in held if each.get("/S") == "/Formula")


def test_a_fraction_has_its_top_above_its_bottom(engine):
    made = typeset_blocks("Notes", (Equation((Num(F(17)) / Num(F(93)),)),), "aima", engine)
    words, places = word_boxes(made)
    assert places[2 * words.index("17") + 1] < places[2 * words.index("93") + 1]


def test_dependence_is_not_printed_as_independence(engine):
    claims = [para(Relation((A, B), (sign,))) for sign in ("⊥", "not ⊥")]
    apart, linked = (text(typeset_blocks("Notes", (each,), "aima", engine)) for each in claims)
    assert apart != linked


def test_marks_and_options_are_printed(engine):
    (made,) = typeset([paper(bayes(), every_kind())], engine)
    found = text(made.paper.pdf)
    assert re.search(r"\(b\) +A patient.s test is positive.* \[3\]", found)
    assert re.search(r"A\.\s+0.05\s+B\.\s+0.15\s+C\.\s+0.25\s+D\.\s+0.35", found)
    assert re.search(r"B\.?\s+Because B explains", found)


def test_decimal_points_line_up_in_a_column(engine):
    numbers = ["0.25", "1", "12.5", "0.125"]
    table = Table((("Value",),), tuple(((Num(F(each)),),) for each in numbers))
    words, places = word_boxes(typeset_blocks("Notes", (table,), "aima", engine))
    starts = [places[2 * words.index(each)] + 5 * (each == "12.5") for each in numbers]
    assert max(starts) - min(starts) < 0.3


def test_typst_shapes_a_script_that_joins_its_letters():
    questions = [replace(bayes(), statement=(para(words),)) for words in ("Salam", "سلام")]
    latin, arabic = (typst.sources(plan.plan_paper(paper(each)))[0].body for each in questions)
    assert "latn" in latin
    assert "latn" not in arabic


def test_a_paragraph_or_a_list_longer_than_a_page_is_printed_whole(engine):
    words = [f"w{number}x" for number in range(900)]
    blocks = (para(" ".join(words)), Bullets(tuple((each,) for each in words[:90])))
    (made,) = typeset([paper(replace(bayes(), statement=blocks))], engine)
    assert re.findall(r"w\d+x", text(made.paper.pdf)) == words + words[:90]
    assert not words_outside(made.paper.pdf)


def test_without_tex_auto_takes_typst_and_latex_says_what_to_install(path):
    assert pdf.choose_engine(paper().rubric) == "typst"
    with pytest.raises(QuizgenError, match=r"pdflatex is not installed.*texlive-pictures"):
        typeset([paper()], "latex")


def test_a_tex_that_lacks_a_package_is_passed_over(path):
    program(path, "pdflatex", "exit 1")
    program(path, "kpsewhich", 'for name; do [ $name = pict2e.sty ] || echo "/tex/$name"; done')
    assert typeset([paper()])[0].engine == "typst"
    with pytest.raises(QuizgenError, match=r"lacks pict2e\.sty"):
        typeset([paper()], "latex")


def test_a_broken_tex_is_named(path):
    program(path, "pdflatex", "echo 'no format file' >&2; exit 1")
    program(path, "kpsewhich", 'for name; do echo "/tex/$name"; done')
    (made,) = typeset([paper()])
    assert made.engine == "typst"
    assert "no format file" in made.notices[0]
    with pytest.raises(QuizgenError, match="pdflatex failed: no format file"):
        typeset([paper()], "latex")


def test_a_batch_gives_the_pages_that_each_tex_file_gives_alone(tool, tmp_path):
    tool("pdflatex")
    tool("pdftotext")
    whole = paper(bayes(), every_kind(), awkward(), as_typed(), title="Typing quiz")
    made = typeset([paper(), whole], "latex")[1]
    for document in (made.paper, made.solutions):
        overfull(document.tex, tmp_path)
        words, places = word_boxes((tmp_path / "alone.pdf").read_bytes())
        assert word_boxes(document.pdf) == (words, pytest.approx(places, abs=0.7))
