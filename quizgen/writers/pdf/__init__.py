"""Papers and solutions as LaTeX source and as PDF, by either engine."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from quizgen.model.blocks import Blocks
from quizgen.model.errors import Place, QuizgenError
from quizgen.model.expressions import Notation
from quizgen.model.page_layout import EXTRA_SHEET, PaperLayout
from quizgen.model.question import Paper, Rubric
from quizgen.writers.house import Shell, has_template, house_files
from quizgen.writers.pdf import characters, latex, pdflatex, plan
from quizgen.writers.pdf.handing_in import ID_SPOT, NAME_SPOT, extra_sheet
from quizgen.writers.pdf.page import Document

Engine = Literal["latex", "typst"]
Wish = Literal["auto", "latex", "typst"]

_PERSONAL = ("name", "id")
_SHARING_A_CACHE = 5
"""So many students' documents are set before Typst's cache is emptied."""


@dataclass(frozen=True, slots=True)
class Printed:
    tex: str
    pdf: bytes | None = None
    pages: int = 0
    layout: PaperLayout | None = None
    """Where its boxes lie, if it is to be scanned."""


@dataclass(frozen=True, slots=True)
class Typeset:
    """One paper, its solutions and its key. The engine is None if no PDF was asked for."""

    paper: Printed
    solutions: Printed
    key: Printed
    engine: Engine | None
    notices: tuple[str, ...]


def choose_engine(rubric: Rubric, engine: Wish = "auto") -> Engine:
    """The engine for a bank's papers, unless one of them has a character that LaTeX lacks."""
    return _engines(rubric, engine)[0]


def typeset(papers: Sequence[Paper], engine: Wish = "auto", *, pdf: bool = True) -> list[Typeset]:
    """Set each paper and its solutions. All that LaTeX sets share a run, so give it many."""
    orders = [
        _Order(
            plan.plan_paper(paper),
            _engines(paper.rubric, engine) if pdf else [],
        )
        for paper in papers
    ]
    _fill(orders)
    return [order.result() for order in orders]


def typeset_blocks(title: str, blocks: Blocks, notation: Notation, engine: Wish = "auto") -> bytes:
    """A PDF of some blocks under a title."""
    order = _Order(
        [plan.plan_notes(title, blocks, notation)], _engines(Rubric(title=title), engine)
    )
    _fill([order])
    return order.pdfs[0][0]


def typeset_extra_sheet(rubric: Rubric, engine: Wish = "auto") -> Printed:
    """A page for working that does not fit a paper. It takes no house style."""
    document = extra_sheet(rubric)
    order = _Order([document], _engines(replace(rubric, templates=None), engine))
    _fill([order])
    return _as_form(Printed(order.sources[0], *order.pdfs[0]), document, EXTRA_SHEET, scanned=True)


def _engines(rubric: Rubric, wish: Wish) -> list[Engine]:
    """Those that may be used, the preferred one first."""
    engines: list[Engine] = ["latex", "typst"] if wish == "auto" else [wish]
    house_files(rubric.templates)
    tex = has_template(rubric.templates, "paper.tex")
    typ = has_template(rubric.templates, "paper.typ")
    if tex != typ:
        styled: Engine = "latex" if tex else "typst"
        if styled not in engines:
            raise QuizgenError(
                f"the house style is for {styled} alone, and {wish} would leave it out."
                f" Build with --engine {styled}, or add paper.{'typ' if tex else 'tex'}.",
                Place(str(rubric.templates)),
            )
        engines = [styled]
    if "latex" in engines and (problem := pdflatex.problem()):
        if engines == ["latex"]:
            other = (
                "build with --engine typst" if tex == typ else "add paper.typ to the house style"
            )
            raise QuizgenError(f"{problem}. Install {pdflatex.PACKAGES}, or {other}.")
        engines.remove("latex")
    return engines


class _Order:
    """One student's documents, which the same engine must set."""

    def __init__(self, documents: list[Document], engines: list[Engine]) -> None:
        self.documents, self.engines = documents, engines
        self.cover = cover = documents[0].cover
        self.pdfs: list[tuple[bytes, int]] = []
        self.notices: list[str] = []
        unspelt = [word for word in _PERSONAL if not characters.can_spell(getattr(cover, word))]
        self.sources = latex.sources([_without(each, unspelt) for each in documents])
        missing = characters.first_missing("".join(self.sources))
        if (unspelt or missing) and "typst" in engines:
            self.engines = ["typst"]
        elif missing and engines:
            other = "Add paper.typ to the house style and build" if cover.templates else "Build"
            raise QuizgenError(
                f"pdflatex cannot set the character {missing}, which the paper uses."
                f" {other} with --engine auto, or take it out of the bank."
            )
        else:
            remedy = "Give the house style a paper.typ, and" if cover.templates else "To print it,"
            for word in unspelt:
                self._leave_out(word, f"pdflatex cannot set it. {remedy} use --engine auto.")
        if missing:
            self.notices.append(
                f"pdflatex cannot set {missing}, so .tex files show its code point."
            )
        if self._styled("paper.typ") and not self._styled("paper.tex"):
            self.notices.append("The house style has no paper.tex, so .tex files are plain.")

    def _styled(self, shell: Shell) -> bool:
        return has_template(self.cover.templates, shell)

    def _leave_out(self, word: str, reason: str) -> None:
        who = f"{self.cover.name} ({self.cover.id})" if self.cover.name else self.cover.id
        self.notices.append(f"The paper for {who} is printed without the {word}: {reason}")

    def jobs(self) -> list[pdflatex.Job]:
        pairs = zip(self.documents, self.sources, strict=True)
        return [pdflatex.Job(document.cover, source) for document, source in pairs]

    def run_typst(self, afresh: bool) -> None:
        from quizgen.writers.pdf import embedded, typst
        from quizgen.writers.pdf.magnification import magnified

        if afresh:
            embedded.empty_cache()
        unset = []
        for word in _PERSONAL:
            if character := embedded.lacking(getattr(self.cover, word)):
                unset.append(word)
                reason = f"no installed font has {characters.named(character)}."
                font = characters.font_for(character)
                self._leave_out(word, f"{reason} Install a font such as {font}.")
        sources = typst.sources([_without(each, unset) for each in self.documents])
        for document, source in zip(self.documents, sources, strict=True):
            cover = document.cover
            templates = cover.templates if has_template(cover.templates, "paper.typ") else None
            pdf, pages = embedded.compile_one(source, templates)
            self.pdfs.append((magnified(pdf, cover.margins.magnified), pages))

    def result(self) -> Typeset:
        pdfs: Sequence[tuple[bytes | None, int]] = self.pdfs or [(None, 0)] * 3
        paper, solved, key = (
            Printed(tex, *pdf) for tex, pdf in zip(self.sources, pdfs, strict=True)
        )
        if self.cover.hand_in != "none":
            scanned = self.cover.hand_in == "paper"
            paper = _as_form(paper, self.documents[0], self.cover.code, scanned)
        engine = self.engines[0] if self.engines else None
        return Typeset(paper, solved, key, engine, (*self.notices,))


def _as_form(printed: Printed, document: Document, code: str, scanned: bool) -> Printed:
    if printed.pdf is None:
        return printed
    from quizgen.writers.pdf.fields import as_form

    spots = {spot.key: spot for spot in (NAME_SPOT, ID_SPOT, *document.spots())}
    pdf, layout = as_form(printed.pdf, spots, code, scanned)
    return replace(printed, pdf=pdf, layout=layout)


def _without(document: Document, words: list[str]) -> Document:
    cover = document.cover
    name, id = ("" if word in words else getattr(cover, word) for word in _PERSONAL)
    return replace(document, cover=replace(cover, name=name, id=id))


def _fill(orders: list[_Order]) -> None:
    waiting = [order for order in orders if order.engines[:1] == ["latex"]]
    try:
        made = iter(pdflatex.compile_all([job for order in waiting for job in order.jobs()]))
    except pdflatex.Failure as failure:
        # A TeX that cannot set the paper is no reason to stop, but a faulty house style is.
        if any(order.engines == ["latex"] or order.cover.templates for order in waiting):
            raise QuizgenError(failure.message, failure.place) from None
        for order in waiting:
            order.engines = ["typst"]
            order.notices.append(f"Typst set the papers, because {failure.cause}.")
    else:
        for order in waiting:
            order.pdfs = [next(made) for _ in order.sources]
    for count, order in enumerate(each for each in orders if each.engines[:1] == ["typst"]):
        order.run_typst(afresh=not count % _SHARING_A_CACHE)
