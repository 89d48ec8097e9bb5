"""Stages a pack's files as its papers arrive, keeping little of each paper in memory."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from pathlib import Path

from quizgen.model.errors import QuizgenError, some
from quizgen.model.numbers import is_short_decimal
from quizgen.model.page_layout import EXTRA_SHEET, PaperLayout
from quizgen.model.question import label_order, split_label
from quizgen.packs.folder import Folder
from quizgen.packs.stages.history import History
from quizgen.packs.stages.papers import DOCUMENTS, EXPORTS, Made, Plan
from quizgen.packs.stages.revision import revision_notes
from quizgen.packs.workers import Workers
from quizgen.storage.keys import KEYS, LATEST, KeptPaper, write_key
from quizgen.storage.layouts import layout_bytes, layout_file, papers_laid_out
from quizgen.writers import instructions
from quizgen.writers.spreadsheets import Cell, csv_bytes, xlsx_bytes

PRINT_FILE = "tutor/print.pdf"
EXTRA_FILE = "tutor/extra-sheet.pdf"
ANSWER_SHEET = "tutor/answer-sheet.xlsx"
MARK_SHEET = "tutor/mark-sheet.xlsx"


class Assembly:
    def __init__(
        self,
        folder: Folder,
        plan: Plan,
        history: History,
        workers: Workers,
        progress: Callable[[int], None],
    ) -> None:
        self.folder, self.plan, self._workers, self._progress = folder, plan, workers, progress
        self._history = history
        self.codes: dict[str, str] = {}
        self.notices: list[str] = []
        self.engines: Counter[str] = Counter()
        self.unchanged = 0
        self._is_adjusted = False
        self._editions: list[str] = []
        self._marks: dict[str, Fraction] = {}
        self._answers: list[tuple[str, str, dict[str, str]]] = []
        self._pdfs: list[Path] = []

    def gather(self, papers: Iterable[Made]) -> str:
        """Stages everything, and returns the name of the key."""
        bank, draft = self.plan.bank, self.folder.work / "key"
        kept = self._staging(self._exporting(papers))
        file = write_key(draft, bank.id, bank.rubric.title, kept)
        for system, name in EXPORTS.items():
            if system not in self.plan.formats:
                self._kept(name, system)
        key = f"{KEYS}/{file}"
        self.folder.keep_lasting(key, draft)
        self.folder.write(LATEST, file.encode())
        if len(set(self.codes.values())) < len(self.codes):
            raise QuizgenError("by a rare chance, two papers have one code. Use another seed.")
        self._whole_class_files()
        self.notices += [*instructions.disagreements(bank.rubric), *self._history.notices()]
        if odd := [at for at, marks in self._marks.items() if not is_short_decimal(marks)]:
            self.notices.append(
                f"The marks of {some(odd)} are fractions such as {self._marks[odd[0]]}, because "
                "their question's total does not divide evenly. Another total would avoid that."
            )
        return key

    @property
    def _class_code(self) -> str:
        """Stands for all the papers, as a code does for one."""
        return hashlib.sha256(" ".join(self._editions).encode()).hexdigest()[:16]

    def _exporting(self, papers: Iterable[Made]) -> Iterator[Made]:
        """Passes the papers on, and after the last stages the packages for Moodle and Canvas."""
        systems = [system for system in EXPORTS if system in self.plan.formats]
        if not systems:
            yield from papers
            return
        from quizgen.packs.exporting.exports import Exports
        from quizgen.packs.exporting.structure import PooledQuestions, lost_online

        pooled = PooledQuestions(self.plan.bank)
        with Exports(self.plan.bank.rubric, systems) as exports:
            for made in papers:
                if made.exported:
                    pooled.thin(made.exported)
                    exports.add(made.exported)
                yield made
            for system in systems:
                recipe = self.plan.recipe(self._class_code, system)
                exports.write(system, self.folder.stage(EXPORTS[system], recipe))
            self.notices += [*exports.notices, *pooled.notices()]
            self.notices += lost_online(self.plan.bank, systems, self._is_adjusted)

    def _staging(self, papers: Iterable[Made]) -> Iterator[KeptPaper]:
        for made in papers:
            kept = made.kept
            self._history.check(made.sitting, kept)
            self._note_parts(kept)
            self.codes[kept.name] = kept.code
            self._is_adjusted |= made.sitting.edition(kept.code) != kept.code
            self._editions.append(made.sitting.edition(kept.code))
            if not made.sitting.is_spare:
                self._answers.append((made.sitting.id, kept.code, made.model_answers))
            self.notices += [*made.doubts, *made.notices]
            self.unchanged += not (made.files or self.plan.formats.isdisjoint(DOCUMENTS))
            self.engines.update([made.engine] if made.engine else [])
            self._documents(made)
            self._keep_layout(made.layout)
            self._progress(len(self.codes))
            yield kept
            if made.exported and made.exported.asked:
                yield made.exported.asked

    def _note_parts(self, paper: KeptPaper) -> None:
        """Only the questions of a pool may differ in their parts."""
        pooled = {number for pool in self.plan.bank.pools for number in pool.numbers}
        differing = self._marks.keys() ^ paper.parts.keys() if self._marks else ()
        if any(split_label(label)[0] not in pooled for label in differing):
            raise QuizgenError(
                f"paper {paper.name} has other parts than the first, which would be unfair. "
                "Run quizgen check on the bank to find the question."
            )
        self._marks |= {at: max(n, self._marks.get(at, n)) for at, n in paper.parts.items()}

    def _documents(self, made: Made) -> None:
        code = made.sitting.edition(made.kept.code)
        for kind in DOCUMENTS:
            for name in made.sitting.files(kind):
                before = self.folder.recipe(name)
                if name in made.files:
                    # One with a notice is made again next time, when a missing font may be there.
                    path = self.folder.stage(
                        name, code if made.notices else self.plan.recipe(code, kind)
                    )
                    path.write_bytes(made.files[name])
                elif self.plan.is_current(before, code, kind):
                    path = self.folder.reuse(name)
                else:
                    continue
                if name == made.sitting.files("pdf")[0]:
                    self._pdfs.append(path)

    def _keep_layout(self, layout: PaperLayout | None) -> None:
        """Copies may have been printed, so it stays when a later build moves the boxes."""
        if layout:
            (draft := self.folder.work / "layout").write_bytes(layout_bytes(layout))
            self.folder.keep_lasting(layout_file(layout.paper, layout.id), draft)

    def _extra_sheet(self) -> None:
        rubric = self.plan.bank.rubric
        is_laid_out = EXTRA_SHEET in papers_laid_out(self.folder.root)
        if rubric.hand_in != "paper" or (is_laid_out and self._kept(EXTRA_FILE, "pdf")):
            return
        if "pdf" in self.plan.formats:
            from quizgen.writers.pdf import typeset_extra_sheet

            sheet = typeset_extra_sheet(rubric, self.plan.engine)
            assert sheet.pdf
            self.folder.write(EXTRA_FILE, sheet.pdf, self.plan.recipe(self._class_code, "pdf"))
            self._keep_layout(sheet.layout)

    def _whole_class_files(self) -> None:
        labels = sorted(self._marks, key=label_order)
        header: list[Cell] = ["student", "paper", *labels]
        answers = [[who, code, *map(own.get, labels)] for who, code, own in self._answers]
        self.folder.write("tutor/model-answers.csv", csv_bytes([header, *answers]))
        blank = [[who, code, *[""] * len(labels)] for who, code, _ in self._answers]
        out_of = ["out of", "", *map(self._marks.get, labels)]
        sheets = {
            ANSWER_SHEET: {"Answers": [header, *blank]},
            MARK_SHEET: {"Marks": [header, out_of, *(row[:2] for row in blank)]},
        }
        writer = partial(xlsx_bytes, frozen_columns=2)
        writing = {
            name: self._workers.start(writer, rows)
            for name, rows in sheets.items()
            if not self._kept(name, "xlsx")
        }
        self._print_file()
        self._extra_sheet()
        for name, content in revision_notes(self.plan):
            self.folder.write(name, content)
        for name, result in writing.items():
            self.folder.write(name, result(), self.plan.recipe(self._class_code, "xlsx"))

    def _print_file(self) -> None:
        if (not self.engines and self._kept(PRINT_FILE, "pdf")) or "pdf" not in self.plan.formats:
            return
        from quizgen.packs.stages.printing import write_print_file

        path = self.folder.stage(PRINT_FILE, self.plan.recipe(self._class_code, "pdf"))
        with path.open("wb") as file:
            write_print_file(self._pdfs, self.plan.bank.rubric.title, file)

    def _kept(self, name: str, kind: str) -> bool:
        """Keeps a file about the whole class if it is still right."""
        if current := self.plan.is_current(self.folder.recipe(name), self._class_code, kind):
            self.folder.reuse(name)
        return current
