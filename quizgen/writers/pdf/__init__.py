"""Papers and solutions as LaTeX source and as PDF, by either engine."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from quizgen.model.blocks import Blocks
from quizgen.model.errors import Place, QuizgenError
from quizgen.model.expressions import Notation
from quizgen.model.question import Paper, Rubric
from quizgen.writers.house import Cover, has_template, house_files
from quizgen.writers.pdf import characters, latex, pdflatex, plan

Engine = Literal["latex", "typst"]
Wish = Literal["auto", "latex", "typst"]


@dataclass(frozen=True, slots=True)
class Printed:
    tex: str
    pdf: bytes | None = None
    pages: int = 0


@dataclass(frozen=True, slots=True)
class Typeset:
    """One paper and its solutions. The engine is None if no PDF was asked for."""

    paper: Printed
    solutions: Printed
    engine: Engine | None
    notices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _Document:
    cover: Cover
    instructions: list[plan.Placed]
    body: list[plan.Placed]
    notation: Notation


@dataclass(slots=True)
class _Order:
    """Documents that one engine must set, and how far they have got."""

    engine: Engine | None
    jobs: list[pdflatex.Job]
    pdfs: list[tuple[bytes, int]] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def choose_engine(rubric: Rubric, engine: Wish = "auto") -> Engine:
    """The engine for a bank's papers, unless one of them has a character that LaTeX lacks."""
    return _engines(rubric, engine)[0]


def _engines(rubric: Rubric, wish: Wish) -> list[Engine]:
    """Those that may be used, the preferred one first."""
    engines: list[Engine] = ["latex", "typst"] if wish == "auto" else [wish]
    house_files(rubric.templates)
    tex, typ = (
        has_template(rubric.templates, "paper.tex"),
        has_template(rubric.templates, "paper.typ"),
    )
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


def typeset(papers: Sequence[Paper], engine: Wish = "auto", *, pdf: bool = True) -> list[Typeset]:
    """Set each paper and its solutions. All that LaTeX sets share a run, so give it many."""
    orders = []
    for paper in papers:
        documents = [
            _Document(
                Cover.of(paper, solutions),
                plan.plan_instructions(paper, solutions),
                plan.plan_questions(paper, solutions),
                paper.rubric.notation,
            )
            for solutions in (False, True)
        ]
        orders.append(_order(documents, _engines(paper.rubric, engine) if pdf else []))
    _run_latex(orders)
    results = []
    for order in orders:
        pdfs: Sequence[tuple[bytes | None, int]] = order.pdfs or [(None, 0)] * 2
        handout, solved = (
            Printed(job.tex, *made) for job, made in zip(order.jobs, pdfs, strict=True)
        )
        results.append(Typeset(handout, solved, order.engine, tuple(order.notices)))
    return results


def typeset_blocks(title: str, blocks: Blocks, notation: Notation, engine: Wish = "auto") -> bytes:
    """A PDF of some blocks under a title."""
    body = plan.loosened(plan.plan_blocks(blocks, notation))
    document = _Document(Cover(title=title, kind="notes"), [], body, notation)
    order = _order([document], _engines(Rubric(title=title), engine))
    _run_latex([order])
    return order.pdfs[0][0]


def _order(documents: list[_Document], engines: list[Engine]) -> _Order:
    """Write the LaTeX and choose the engine. What falls to Typst is set at once."""
    cover = documents[0].cover
    unspelt = {
        word: "" for word in ("name", "id") if not characters.can_spell(getattr(cover, word))
    }
    order = _Order(engines[0] if engines else None, [])
    for each in documents:
        tex = latex.source(
            _without(each.cover, unspelt), each.instructions, each.body, each.notation
        )
        order.jobs.append(pdflatex.Job(each.cover, tex))
    missing = characters.MISSING.search("".join(job.tex for job in order.jobs))
    character = characters.named(chr(int(missing[1], 16))) if missing else ""
    if (unspelt or missing) and "typst" in engines:
        order.engine = "typst"
    if missing and order.engine == "latex":
        other = "Add paper.typ to the house style and build" if cover.templates else "Build"
        raise QuizgenError(
            f"pdflatex cannot set the character {character}, which the paper uses."
            f" {other} with --engine auto, or take it out of the bank."
        )
    if missing:
        order.notices.append(
            f"pdflatex cannot set {character}, so the .tex files show its code point instead."
        )
    if has_template(cover.templates, "paper.typ") and not has_template(
        cover.templates, "paper.tex"
    ):
        order.notices.append("The house style has no paper.tex, so the .tex files are plain.")
    if order.engine == "typst":
        _run_typst(documents, order)
    elif unspelt:
        remedy = (
            " Typst can print it: build with --engine auto."
            if engines and not cover.templates
            else ""
        )
        order.notices += [
            _left_out(cover, word, "pdflatex cannot set it") + remedy for word in unspelt
        ]
    return order


def _without(cover: Cover, words: dict[str, str]) -> Cover:
    return replace(cover, name=words.get("name", cover.name), id=words.get("id", cover.id))


def _left_out(cover: Cover, word: str, reason: str) -> str:
    who = f"{cover.name} ({cover.id})" if cover.name else cover.id
    return f"The paper for {who} is printed without the {word}: {reason}."


def _run_typst(documents: list[_Document], order: _Order) -> None:
    from quizgen.writers.pdf import embedded, typst

    cover, unset = documents[0].cover, {}
    for word in ("name", "id"):
        if character := embedded.lacking(getattr(cover, word)):
            unset[word] = ""
            reason = f"no installed font has {characters.named(character)}"
            remedy = f" Install a font such as {characters.font_for(character)}."
            order.notices.append(_left_out(cover, word, reason) + remedy)
    styled = cover.templates if has_template(cover.templates, "paper.typ") else None
    for each in documents:
        source = typst.source(
            _without(each.cover, unset), each.instructions, each.body, each.notation
        )
        order.pdfs.append(embedded.compile_one(source, styled))


def _run_latex(orders: list[_Order]) -> None:
    waiting = [order for order in orders if order.engine == "latex"]
    made = iter(pdflatex.compile_all([job for order in waiting for job in order.jobs]))
    for order in waiting:
        order.pdfs = [next(made) for _ in order.jobs]
