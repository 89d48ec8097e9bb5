"""Exports a build to Moodle and Canvas: each paper where it is drawn, then the class as a whole."""

from __future__ import annotations

import tempfile
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from quizgen.draw.stream import Stream
from quizgen.marking.summary import question_kind
from quizgen.model.blocks import listed
from quizgen.model.expressions import references
from quizgen.model.question import Paper, Rubric, part_letter
from quizgen.packs.exporting.asked import as_asked
from quizgen.packs.exporting.recasts import Change, Recast, for_both, for_canvas
from quizgen.packs.names import paper_code
from quizgen.storage.keys import KeptPaper, freeze, keep
from quizgen.writers.lms import canvas, moodle
from quizgen.writers.lms.bands import online
from quizgen.writers.lms.items import Pool, Posed, Variant
from quizgen.writers.plain import plain

_ENDING = 5
_REMARKING = " To give it, download Moodle's responses and pass them to `quizgen mark`."
_WRITERS = {"moodle": moodle.variants, "canvas": canvas.variants}


@dataclass(frozen=True, slots=True)
class Exported:
    code: str
    variants: dict[str, list[Variant]]
    """By system."""
    changes: list[tuple[Change, str, str]]
    """Each with the system and the label of the part."""
    follows_through: bool
    kinds: list[str]
    """What tells each question from the others of a pool."""
    asked: KeptPaper | None = None
    """The paper as Moodle asks it of anyone, unless the paper as it was set will do for that."""


def export_paper(paper: Paper, seed: str, formats: Collection[str]) -> Exported:
    rubric = paper.rubric
    loosened = replace(rubric, tolerance=online(rubric.tolerance))
    streams = [Stream(seed, "export", paper.code, at + 1) for at in range(len(paper.questions))]
    recasts = [
        [for_both(part, stream, rubric) for part in question.parts]
        for question, stream in zip(paper.questions, streams, strict=True)
    ]
    asked = _asked(paper, recasts, loosened, seed) if "moodle" in formats else None
    variants: dict[str, list[Variant]] = {system: [] for system in _WRITERS if system in formats}
    changes = []
    for number, question in enumerate(paper.questions, 1):
        for system, made in variants.items():
            own = recasts[number - 1]
            if system == "canvas":
                own = [for_canvas(each, streams[number - 1], rubric) for each in own]
            parts = tuple(each.part for each in own)
            posed = Posed(number, question, parts, paper.code, loosened, (asked or paper).code)
            made += _WRITERS[system](posed)
            for index, each in enumerate(own):
                changes += [(how, system, f"{number}{part_letter(index)}") for how in each.changes]
    follows = any(part.formula and references(part.formula) for _, part in paper.labelled_parts())
    kinds = [*map(question_kind, paper.questions)]
    return Exported(paper.code, variants, changes, follows, kinds, asked)


def _asked(
    paper: Paper, recasts: list[list[Recast]], rubric: Rubric, seed: str
) -> KeptPaper | None:
    """Its code is the paper's, with an ending that changes whenever the recasting does."""
    questions = tuple(map(as_asked, paper.questions, recasts))
    if (questions, rubric) == (paper.questions, paper.rubric) and not paper.student:
        return None
    asked = Paper(rubric=rubric, questions=questions)
    frozen = freeze(asked)
    code = f"{paper.code}-{paper_code(seed, frozen)[:_ENDING]}"
    return keep(replace(asked, code=code), frozen, code, online=True)


class Exports:
    """Papers arrive one by one but are written pool by pool, so they wait in a temporary file."""

    def __init__(self, rubric: Rubric, formats: Collection[str]) -> None:
        self._rubric = rubric
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115 (closed on leaving the context)
        self._pools: dict[str, dict[Pool, list[tuple[int, int]]]] = {
            system: {} for system in _WRITERS if system in formats
        }
        self._figures: dict[str, bytes] = {}
        self._codes: list[str] = []
        self._changes: Counter[tuple[Change, str, str]] = Counter()
        self._follows_through = False

    def __enter__(self) -> Exports:
        return self

    def __exit__(self, *_: object) -> None:
        self._spool.close()

    def add(self, paper: Exported) -> None:
        self._codes.append(paper.code)
        self._changes.update(paper.changes)
        self._follows_through |= paper.follows_through
        for system, variants in paper.variants.items():
            for variant in variants:
                span = self._spool.seek(0, 2), self._spool.write(variant.xml)
                self._pools[system].setdefault(variant.pool, []).append(span)
                self._figures.update(variant.files)

    def write(self, system: str, path: Path) -> None:
        pools = {pool: self._read(spans) for pool, spans in self._pools[system].items()}
        with path.open("wb") as file:
            if system == "canvas":
                canvas.write(file, self._rubric, pools, self._figures, self._codes)
            else:
                moodle.write(file, self._rubric, pools)

    def _read(self, spans: list[tuple[int, int]]) -> Iterator[bytes]:
        for start, size in spans:
            self._spool.seek(start)
            yield self._spool.read(size)

    @property
    def notices(self) -> list[str]:
        if not self._pools:
            return []
        notices = []
        for change in Change:
            systems: dict[str, list[str]] = {}
            for system in self._pools:
                if parts := self._parts(change, system):
                    systems.setdefault(parts, []).append(system)
            for parts, names in systems.items():
                notices.append(f"In {_names(names)}, {parts} recast as {change.value}.")
        where = _names(self._pools)
        if self._rubric.tolerance.exact:
            figures = online(self._rubric.tolerance).figures
            notices.append(
                f"Fractions cannot be typed in {where}, so numbers are asked for to {figures} "
                "significant figures there, not exactly."
            )
        if self._follows_through and self._rubric.follow_through:
            notices.append(
                f"Follow-through is lost in {where}, where each part is marked alone."
                + _REMARKING * ("moodle" in self._pools)
            )
        if "moodle" in self._pools:
            notices.append(
                "Moodle gives each random question 1 mark: enter the marks that its category names."
            )
        return notices

    def _parts(self, change: Change, system: str) -> str:
        """As in "parts 1a and 2b (in some variants) are"."""
        counts = {key[2]: n for key, n in self._changes.items() if key[:2] == (change, system)}
        labels = [
            label + " (in some variants)" * (counts[label] < len(self._codes))
            for label in sorted(counts, key=lambda label: (sum(map(str.isdigit, label)), label))
        ]
        if not labels:
            return ""
        return f"parts {_series(labels)} are" if labels[1:] else f"part {labels[0]} is"


def _names(systems: Collection[str]) -> str:
    return _series([system.capitalize() for system in systems])


def _series(items: list[str]) -> str:
    return plain(listed(items), "aima")
