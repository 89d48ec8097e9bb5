"""Makes a batch of papers: their questions, codes, keys and documents. It touches no pack."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal

from quizgen.model.answers import Written
from quizgen.model.bank import Bank
from quizgen.model.expressions import Notation
from quizgen.model.page_layout import PaperLayout
from quizgen.model.question import Paper, Part, Question, Student
from quizgen.packs.names import paper_code
from quizgen.storage.keys import SPARE, KeptPaper, freeze, keep

if TYPE_CHECKING:
    from quizgen.packs.exporting.exports import Exported
    from quizgen.papers.paper import Drawn

Engine = Literal["auto", "latex", "typst"]
DOCUMENTS = ("pdf", "tex", "html")
EXPORTS = {"moodle": "tutor/moodle.xml", "canvas": "tutor/canvas.zip"}


@dataclass(frozen=True, slots=True)
class Sitting:
    """Who a paper is for, and what its files are called."""

    name: str
    student: Student | None = None
    identity: Mapping[str, str] = field(default_factory=dict)
    aliases: tuple[str, ...] = ()
    variant: str = ""
    """The version that they get, if the numbers are not drawn for them alone."""

    @property
    def id(self) -> str:
        return self.student.id if self.student else self.name

    @property
    def version(self) -> str:
        """What their numbers are drawn from."""
        return self.variant or self.id

    @property
    def is_spare(self) -> bool:
        return not self.student and self.name.startswith(SPARE)

    def files(self, kind: str) -> tuple[str, ...]:
        """The paper, its solutions and, but for LaTeX source, its one-page key."""
        folders = ("handout", "tutor/solutions", *["tutor/one-page-keys"] * (kind != "tex"))
        return tuple(f"{folder}/{self.name}.{kind}" for folder in folders)

    def edition(self, code: str) -> str:
        """Adjustments change a paper's documents, but not its code."""
        student = self.student or Student("")
        extra = "".join(student.extra_time.split())
        return code + f"+{extra}" * bool(extra) + "+large" * student.large_print


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    """What all the papers of a build share."""

    bank: Bank
    seed: str
    formats: frozenset[str]
    engine: Engine
    usual_engine: str
    """The one that sets most papers. It is empty if no PDF is wanted."""
    house: str
    """A digest of the bank's own templates."""
    sources: str
    """A digest of all else that decides a document, so that a change there remakes it."""
    typesetter: str
    """What decides a PDF alone."""

    def recipe(self, code: str, kind: str) -> str:
        return f"{code} {self.sources} {self.typesetter if kind == 'pdf' else ''}"

    def is_current(self, recipe: str | None, code: str, kind: str) -> bool:
        """A format that was not asked for this time stays while it shows the same paper."""
        if kind in self.formats:
            return recipe == self.recipe(code, kind)
        return recipe is not None and recipe.split()[:1] == [code]


@dataclass(frozen=True, slots=True)
class Batch:
    plan: Plan
    sittings: list[Sitting]
    recipes: Mapping[str, str | None]
    """What each file already in the pack was made from."""


@dataclass(slots=True)
class Made:
    sitting: Sitting
    kept: KeptPaper
    model_answers: dict[str, str]
    doubts: list[str]
    """Where the tutor's own numbers let a wrong method earn marks."""
    files: dict[str, bytes] = field(default_factory=dict)
    """The documents that had to be made afresh."""
    layout: PaperLayout | None = None
    """Of the PDF that was made, if it is to be scanned."""
    engine: str | None = None
    notices: tuple[str, ...] = ()
    exported: Exported | None = None


def make(batch: Batch) -> list[Made]:
    from quizgen.papers.paper import draw_questions

    plan = batch.plan
    # Students who share a version share its draw.
    versions = dict.fromkeys(each.version for each in batch.sittings)
    drawn = {each: draw_questions(plan.bank, plan.seed, each) for each in versions}
    papers = [_set(plan, each, drawn[each.version]) for each in batch.sittings]
    to_typeset: dict[bool, list[tuple[Paper, Made, set[str]]]] = {True: [], False: []}
    for sitting, (paper, made) in zip(batch.sittings, papers, strict=True):
        if not (plan.formats.isdisjoint(EXPORTS) or sitting.is_spare):
            from quizgen.packs.exporting.exports import export_paper

            made.exported = export_paper(paper, plan.seed, plan.formats)
        needed = {
            kind
            for kind in plan.formats.intersection(DOCUMENTS)
            for name in sitting.files(kind)
            if not plan.is_current(batch.recipes.get(name), sitting.edition(paper.code), kind)
        }
        if "html" in needed:
            from quizgen.writers.html import key_page, paper_page

            pages = paper_page(paper), paper_page(paper, solutions=True), key_page(paper)
            made.files.update(zip(sitting.files("html"), map(str.encode, pages), strict=True))
        if needed - {"html"}:
            to_typeset["pdf" in needed].append((paper, made, needed))
    for pdf, waiting in to_typeset.items():
        if waiting:
            _typeset(waiting, plan.engine, pdf)
    return [made for _, made in papers]


def _typeset(waiting: list[tuple[Paper, Made, set[str]]], engine: Engine, pdf: bool) -> None:
    from quizgen.writers.pdf import typeset

    results = typeset([paper for paper, _, _ in waiting], engine, pdf=pdf)
    for (_, made, needed), result in zip(waiting, results, strict=True):
        made.engine, made.notices, made.layout = result.engine, result.notices, result.paper.layout
        for side, printed in enumerate((result.paper, result.solutions, result.key)):
            if "tex" in needed and printed is not result.key:
                made.files[made.sitting.files("tex")[side]] = printed.tex.encode()
            if printed.pdf:
                made.files[made.sitting.files("pdf")[side]] = printed.pdf


def _with_prose_spelt(question: Question, notation: Notation) -> Question:
    """The marker knows a model answer in prose by its plain text, and has no writer to make it."""
    from quizgen.writers.plain import plain

    def spelt(part: Part) -> Part:
        if not isinstance(answer := part.answer, Written):
            return part
        return replace(
            part, answer=replace(answer, spelt=plain(answer.show(answer.value), notation))
        )

    if not any(isinstance(part.answer, Written) for part in question.parts):
        return question
    return replace(question, parts=tuple(map(spelt, question.parts)))


def _set(plan: Plan, sitting: Sitting, drawn: list[Drawn]) -> tuple[Paper, Made]:
    rubric = plan.bank.rubric
    questions = tuple(_with_prose_spelt(each.question, rubric.notation) for each in drawn)
    doubts = [
        f"{each.entry.place()}: with these numbers, in {doubt}."
        for each in drawn
        for doubt in each.doubts
    ]
    student = sitting.student
    paper = Paper(rubric=rubric, questions=questions, student=student, variant=sitting.variant)
    frozen = freeze(paper)
    whose = json.dumps([plan.house, sitting.id, student and student.name]).encode()
    paper = replace(paper, code=paper_code(plan.seed, hashlib.sha256(whose + frozen).digest()))
    kept = keep(paper, frozen, sitting.name, identity=sitting.identity, aliases=sitting.aliases)
    model_answers = {
        label: part.answer.model_answer(rubric.notation, rubric.tolerance.exact)
        for label, part in paper.labelled_parts()
    }
    return paper, Made(sitting, kept, model_answers, doubts)
