import os
import re
import struct
import zlib
from pathlib import Path

import pytest

from quizgen.model.errors import QuizgenError
from quizgen.writers.house import SHELLS
from quizgen.writers.html import paper_page
from quizgen.writers.pdf import pdflatex, typeset
from tests.writers.printed import pages, text
from tests.writers.samples import bayes, paper

SHELL = {"latex": "paper.tex", "typst": "paper.typ"}


def png():
    def chunk(kind, data):
        checked = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checked

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", 1, 1, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", zlib.compress(b"\0\0")) + chunk(b"IEND", b"")
    )


@pytest.fixture
def house(tmp_path, tool):
    """Makes a paper whose house style has one template, with these blocks."""
    tool("pdflatex")
    tool("pdftotext")
    folder = tmp_path / "style"
    folder.mkdir()
    (folder / "logo.png").write_bytes(png())
    (tmp_path / "private.txt").write_text("Private words")

    def styled(shell, name="Ada", **blocks):
        source = "\n".join(f"<% block {key} %>{body}<% endblock %>" for key, body in blocks.items())
        (folder / shell).write_text(source, encoding="utf-8")
        return paper(*[bayes()] * 4, templates=folder, course="R&D", name=name)

    return styled


@pytest.mark.parametrize(
    ("engine", "logo"),
    [
        ("latex", r"\includegraphics[width=9pt]{logo.png}"),
        ("typst", '#image("logo.png", alt: "Crest")'),
    ],
)
def test_single_blocks_are_replaced_and_decide_the_engine(house, engine, logo):
    cover = "Northfield College << super() >>"
    styled = house(SHELL[engine], logo=logo, cover=cover, header="Faculty of << course >>")
    (made,) = typeset([styled])
    assert made.engine == engine
    first, second, *_ = pages(made.paper.pdf)
    assert "Northfield College" in first
    assert "Student ID" in first
    assert "Faculty of R&D" in second
    assert "Paper code" in second
    assert b"/Image" in made.paper.pdf


def test_the_manuals_examples_work(house, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/output.md").read_text(encoding="utf-8")
    tex, others = re.findall(r"```(?:latex)?\n(<% block.*?)```", manual, re.DOTALL)
    styled = house("paper.tex")
    (styled.rubric.templates / "crest.png").write_bytes(png())
    for shell, source in zip(SHELLS, (tex, *others.splitlines()), strict=True):
        (styled.rubric.templates / shell).write_text(source, encoding="utf-8")
    by_latex, by_typst = (typeset([styled], engine)[0].paper.pdf for engine in SHELL)
    assert "northfield college" in text(by_latex).lower()
    assert b"/Image" in by_latex
    assert b"/Image" in by_typst
    assert 'alt="College crest"' in paper_page(styled)


def test_a_typst_footer_knows_its_page(house):
    footer = "Leaf #counter(page).display()"
    (made,) = typeset([house("paper.typ", preamble="#set page(margin: (top: 3cm))", footer=footer)])
    first, second, *_ = pages(made.paper.pdf)
    assert "Student ID" in first
    assert "Leaf 2" in second


def test_a_web_page_holds_its_logo(house):
    page = paper_page(house("paper.html", logo='<img alt="Crest" src="<< picture("logo.png") >>">'))
    assert 'src="data:image/png;base64,iVBOR' in page


@pytest.mark.parametrize(("styled", "asked"), [("latex", "typst"), ("typst", "latex")])
def test_the_other_engine_is_refused(house, styled, asked):
    with pytest.raises(QuizgenError, match=f"house style is for {styled} alone"):
        typeset([house(SHELL[styled], logo="Crest")], asked)


def test_a_name_never_takes_a_paper_from_its_house_style(house):
    (made,) = typeset([house("paper.tex", name="Иван", logo="Crest")])
    assert made.engine == "latex"
    assert "Crest" in text(made.paper.pdf)
    assert "Иван" in made.notices[0]


@pytest.mark.parametrize(
    ("shell", "blocks", "message"),
    [
        ("paper.tex", {"covr": ""}, "line 1: unknown block 'covr'. Did you mean 'cover'"),
        ("paper.tex", {"logo": "", "cover": "<< titel >>"}, "line 2: 'titel' is undefined"),
        ("paper.tex", {"cover": "<% if %>"}, "paper.tex, line 1"),
        ("paper.tex", {"cover": "<< title.__class__.__mro__ >>"}, "unsafe"),
        ("paper.tex", {"cover": '<% include "../private.txt" %>'}, "no file '../private.txt'"),
        ("paper.tex", {"cover": r"\nosuchcommand"}, r"Undefined control sequence.*nosuchcommand"),
        ("paper.typ", {"cover": '#import "@local/crest:1.0.0"'}, "may not fetch a Typst package"),
        ("paper.typ", {"cover": "#nosuch()"}, "unknown variable: nosuch"),
    ],
)
def test_a_faulty_template_is_named(house, shell, blocks, message):
    with pytest.raises(QuizgenError) as caught:
        typeset([house(shell, **blocks)])
    assert shell in str(caught.value)
    assert re.search(message, str(caught.value))


@pytest.mark.parametrize(
    ("shell", "command"),
    [
        ("paper.tex", r"\input{FOLDER/private.txt}"),
        ("paper.tex", r"\input{../private.txt}"),
        ("paper.tex", r"\input{\string~/private.txt}"),
        ("paper.typ", '#read("FOLDER/private.txt")'),
        ("paper.typ", '#read("../private.txt")'),
    ],
)
def test_a_template_reads_nothing_outside_its_folder(house, tmp_path, monkeypatch, shell, command):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    with pytest.raises(QuizgenError) as caught:
        typeset([house(shell, cover=command.replace("FOLDER", tmp_path.as_posix()))])
    assert "Private words" not in str(caught.value)


@pytest.mark.parametrize(
    "code",
    [
        '#import "@" + "local/crest:1.0.0"',
        '#{ include "@" + "local/crest:1.0.0" }',
        '#<< "imp" + "ort" >> "@local/crest:1.0.0"',
        '#eval("imp" + "ort `@local/crest:1.0.0`".replace("`", "\\""))',
        '#dictionary(std).at("ev" + "al")("1")',
        '#import "own.typ".replace("own.typ", "@local/crest:1.0.0"): *',
        '#import "fetches.typ": *',
    ],
)
def test_no_template_gets_as_far_as_looking_for_a_package(house, tmp_path, code):
    # Typst never downloads from @local, so even a failure here stays on this machine.
    (tmp_path / "style" / "fetches.typ").write_text('#import "@local/crest:1.0.0": *')
    with pytest.raises(QuizgenError, match="may not fetch a Typst package"):
        typeset([house("paper.typ", cover=code)])


def test_a_template_imports_its_own_file_and_prints_any_word(house, tmp_path):
    (tmp_path / "style" / "own.typ").write_text('#let motto = "We import ideas"')
    blocks = {"preamble": '#import "own.typ": motto', "logo": "#motto: include your std. error"}
    (made,) = typeset([house("paper.typ", name="eval", **blocks)])
    assert "We import ideas: include your std. error" in text(made.paper.pdf)
    assert "Name: eval" in text(made.paper.pdf)


@pytest.mark.skipif(os.name == "nt", reason="links need privileges")
def test_a_link_out_of_the_folder_is_refused(house, tmp_path):
    (tmp_path / "style" / "words.tex").symlink_to(tmp_path / "private.txt")
    with pytest.raises(QuizgenError, match="leads out of the templates folder"):
        typeset([house("paper.tex", cover=r"\input{words}")])


def test_an_endless_template_is_stopped(house, monkeypatch):
    monkeypatch.setattr(pdflatex, "SECONDS", 1)
    monkeypatch.setattr(pdflatex, "SECONDS_EACH", 0)
    with pytest.raises(QuizgenError, match="did not finish"):
        typeset([house("paper.tex", cover=r"\def\again{\again}\again")])
