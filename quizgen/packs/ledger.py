"""A pack's keys and record together, from which every mark follows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from pathlib import Path

from quizgen.handin.placement import Placer
from quizgen.marking.entries import Amendment, Fact, Sent
from quizgen.marking.reckoning import Reckoning
from quizgen.marking.results import MarkedScript, Script, mark_script, patchwork
from quizgen.marking.standing import Standing
from quizgen.model.errors import some
from quizgen.storage import record_v1
from quizgen.storage.keys import KeptPaper, Keys
from quizgen.storage.record import Record

_load_shared = lru_cache(maxsize=64)(KeptPaper.load)
"""The students who sat an online quiz all drew on the same few papers."""


@dataclass(frozen=True, slots=True)
class Case:
    """All that decides one student's marks. It is plain data, so a worker process can take it."""

    script: Script
    papers: Mapping[str, KeptPaper]
    """By code."""
    amendments: Sequence[Amendment]

    @property
    def paper(self) -> KeptPaper:
        return self.papers[self.script.paper]

    def marked(self, again: bool = False) -> MarkedScript:
        """With `again`, the paper stays loaded, because it will soon be needed once more."""
        script = self.script
        load = _load_shared if script.papers or again else KeptPaper.load
        loaded = {code: load(paper) for code, paper in self.papers.items()}
        paper = loaded[script.paper]
        if script.papers:
            paper = patchwork({label: loaded[code] for label, code in script.papers.items()}, paper)
        if not self.amendments:
            return mark_script(script, paper)
        from quizgen.packs.amendments import amended_questions

        return mark_script(script, paper, amended_questions(paper, self.amendments))


class Ledger:
    """Nothing that is added is stored until `record.save()`."""

    def __init__(self, root: Path, keys: Keys | None = None) -> None:
        """`keys` spares a second reading of them, if the caller has them already."""
        self.root, self.keys, self.record = root, keys or Keys(root), Record(root)
        self.notices: list[str] = []
        self._reckoning: Reckoning | None = None
        if not self.record.entries:
            self._take_in_version_1()

    def add(self, fact: Fact, source: str) -> None:
        self.record.add(fact, source)
        self._reckoning = None

    def refresh(self) -> None:
        """Takes in what has been saved to the record since, here or by another process."""
        self.record.refresh()
        if self._reckoning and not self._reckoning.catch_up(self.record.entries):
            self.keys, self._reckoning = Keys(self.root), None  # new work may be on a new paper

    @property
    def standing(self) -> Standing:
        if not self._reckoning:
            keys = self.keys
            self._reckoning = Reckoning(
                self.record.entries, keys.paper, keys.class_list, self._most
            )
        return self._reckoning.standing

    @property
    def is_in_use(self) -> bool:
        """Whether real work has been marked here, or anything sent to a student."""
        marked = bool(self.standing.deliveries) and not self.standing.trial
        return marked or any(isinstance(entry.fact, Sent) for entry in self.record.entries)

    def placer(self, key: str | Path | None = None, with_marked: bool = True) -> Placer:
        """It knows the class lists and, unless told otherwise, everyone marked so far."""
        return Placer(self.keys, self.standing.scripts.values() if with_marked else (), key)

    def name_of(self, student: str) -> str:
        listed = self.keys.students.get(student)
        script = self.standing.scripts.get(student)
        return listed.student.name if listed and listed.student else script.name if script else ""

    def case(self, student: str) -> Case:
        script = replace(self.standing.scripts[student], name=self.name_of(student))
        return self._case(script, self.standing.amendments)

    def _case(self, script: Script, amendments: Sequence[Amendment]) -> Case:
        papers = {code: self.keys.paper(code) for code in {script.paper, *script.papers.values()}}
        return Case(script, papers, amendments)

    def _most(self, script: Script, amendments: Sequence[Amendment]) -> Fraction:
        marked = self._case(script, amendments).marked()
        return marked.total + sum(each.out_of - each.marks for each in marked.parts if each.waiting)

    def _take_in_version_1(self) -> None:
        if not (delivery := record_v1.read_delivery(self.root)):
            return
        # Version 1 let a student's work count on somebody else's paper.
        placer = Placer(
            self.keys,
            (Script(student=w.student, paper=w.paper, answers={}) for w in delivery.works),
        )
        works = [replace(work, held=placer.place(work).held) for work in delivery.works]
        self.add(replace(delivery, works=tuple(works)), record_v1.ANSWERS)
        for listing in record_v1.read_listings(self.root):
            self.add(listing, record_v1.DECISIONS)
            if listing.shown.mark is not None or listing.shown.comment:
                self.add(listing.shown, record_v1.DECISIONS)
        copies = [work.student for work in record_v1.model_rows(self.root, delivery.works)]
        if copies and not delivery.trial:
            self.notices.append(
                f"The stored answers of {some(copies, 1000)} are exactly the model answers. If "
                "they come from a trial with model-answers.csv, withdraw each with --forget."
            )
