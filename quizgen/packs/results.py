"""Marks everyone whose work has changed, and writes the files under `marking/`."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from pathlib import Path
from typing import TypeVar

from quizgen.bundled import program_digest
from quizgen.handin.review import REVIEW, Extras, Review, review_rows
from quizgen.handin.review_conflicts import STAMP, DeskHistory
from quizgen.marking.coincidences import find_coincidences
from quizgen.marking.summary import Result, attending, restored, summarised
from quizgen.model.errors import some
from quizgen.model.question import Paper
from quizgen.packs.folder import Folder
from quizgen.packs.journal import PRIVATE
from quizgen.packs.ledger import Case, Ledger
from quizgen.packs.names import file_names
from quizgen.packs.workers import Workers, all_cores
from quizgen.storage import record_v1
from quizgen.storage.pictures import read_picture
from quizgen.storage.record import STORED
from quizgen.writers.lms.gradebooks import Grade, gradebooks
from quizgen.writers.report.feedback import feedback_page
from quizgen.writers.report.marks import marks_table
from quizgen.writers.report.report import Report, report_page
from quizgen.writers.report.terminal import incomplete
from quizgen.writers.report.wording import queries
from quizgen.writers.spreadsheets import csv_bytes, number_text, xlsx_bytes

Job = TypeVar("Job")
Done = TypeVar("Done")

CACHE = f"{PRIVATE}/results.jsonl"
BATCH = 50
"""A worker takes about as long to start as this many students take to mark."""


@dataclass(frozen=True, slots=True)
class _Job:
    case: Case
    working: bool
    page: Path | None
    root: Path


def in_batches(function: Callable[[Job], Done], jobs: Sequence[Job]) -> list[Done]:
    """Does a job for each student or paper, on all the cores if there are enough to do."""
    batches = [jobs[start : start + BATCH] for start in range(0, len(jobs), BATCH)]
    with Workers(max(min(all_cores(), len(jobs) // BATCH), 1), [__name__]) as workers:
        done = workers.in_order(partial(_each, function), batches)
        return [each for batch in done for each in batch]


def _each(function: Callable[[Job], Done], jobs: Sequence[Job]) -> list[Done]:
    return list(map(function, jobs))


def _mark(job: _Job) -> str:
    """Writes the page of feedback, and gives the result as the cache holds it."""
    marked = job.case.marked()
    if job.page:
        pictures = partial(read_picture, job.root)
        page = feedback_page(marked, job.case.paper.has_text, job.working, pictures)
        job.page.write_bytes(page.encode(errors="replace"))
    return json.dumps(summarised(marked, queries(marked)), default=str)


def feedback_files(ledger: Ledger) -> dict[str, str]:
    """Where each student's page goes. Those on a class list have first claim to a name."""
    ids = list(dict.fromkeys([*ledger.keys.students, *ledger.standing.scripts]))
    return {
        id: f"marking/feedback/{name}.html" for id, name in zip(ids, file_names(ids), strict=True)
    }


class Results:
    """A student is marked again only if something that decides their marks has changed."""

    def __init__(self, folder: Folder, ledger: Ledger) -> None:
        self.folder, self.ledger = folder, ledger
        self._cache: dict[str, str] = {}
        self._extras: Extras = {}
        if folder.recipe(CACHE) is not None:
            with (folder.root / CACHE).open(encoding="ascii") as file:
                self._cache = {line[:32]: line[33:-1] for line in file}

    def read_review(self) -> list[str]:
        """Enters what the tutor has typed in review.csv, and returns notices."""
        folder, ledger = self.folder, self.ledger
        path, edited = folder.root / REVIEW, folder.recipe(REVIEW) is None
        notices = [
            f"{stray} is not read. If it holds marks, save it as review.csv; otherwise remove it."
            for stray in sorted(path.parent.glob("review*"))
            if stray != path
        ]
        if not (content := folder.take(REVIEW)).strip():
            return notices
        review = Review(path)
        self._extras = review.extras()
        if edited:  # whatever else the tutor changed, their version is kept whole
            digest = hashlib.sha256(content).hexdigest()[:12]
            folder.write_lasting(f"{STORED}/review-{digest}.csv", content)
            changes, more = review.changes(ledger.standing, ledger.placer())
            history = DeskHistory(ledger.record.entries, ledger.standing)
            changes, conflicts = history.reconciled(changes, self._extras.get(STAMP, {}).values())
            for change in changes:
                ledger.add(change, "review.csv")
            notices += conflicts + [each for each in more if changes]
        return notices

    def marked(self, pages: Mapping[str, str] | None = None) -> dict[str, Result]:
        """Everyone's result as the record now stands, in order of id.

        With `pages`, which says where each student's feedback goes, that is written too.
        """
        standing, folder = self.ledger.standing, self.folder
        shared = repr((program_digest(), standing.amendments, standing.working))
        recipes, jobs = {}, {}
        for student in sorted(standing.scripts, key=natural_order):
            case = self.ledger.case(student)
            facts = f"{shared} {case.script!r}".encode(errors="replace")
            recipe = recipes[student] = hashlib.sha256(facts).hexdigest()[:32]
            page = None
            if pages and folder.recipe(pages[student]) == recipe:
                folder.reuse(pages[student])
            elif pages:
                page = folder.stage(pages[student], recipe)
            if page or recipe not in self._cache:
                jobs[recipe] = _Job(case, standing.working, page, folder.root)
        self._cache.update(zip(jobs, in_batches(_mark, [*jobs.values()]), strict=True))
        if pages is not None:
            folder.take(CACHE)
            with folder.stage(CACHE).open("w", encoding="ascii", newline="") as file:
                file.writelines(f"{each} {self._cache[each]}\n" for each in recipes.values())
        return {who: restored(json.loads(self._cache[each])) for who, each in recipes.items()}

    def publish(self) -> tuple[dict[str, Result], list[str]]:
        """Stores the record, and then rewrites every file that is made from it."""
        folder, ledger = self.folder, self.ledger
        standing = ledger.standing
        pages = feedback_files(ledger)
        results = self.marked(pages)
        everyone = list(results.values())
        if stamps := DeskHistory(ledger.record.entries, standing).stamps():
            self._extras[STAMP] = stamps
        rows, listings = review_rows(standing, everyone, self._extras)
        for listing in listings:
            if standing.listings.get(listing.shown.subject.id) != listing:
                ledger.record.add(listing, "review.csv")
        files, notices = ({}, []) if standing.trial else self._gradebooks(everyone)
        notices += incomplete(everyone, standing.scripts)
        marks = marks_table(everyone, standing.unsettled)
        files["marks.csv"], files["marks.xlsx"] = csv_bytes(marks), xlsx_bytes({"Marks": marks})
        files["review.csv"] = csv_bytes(rows)
        files["report.html"] = report_page(self._report(everyone, pages)).encode(errors="replace")
        for name, content in files.items():
            folder.write(f"marking/{name}", content)
        for name in (record_v1.ANSWERS, record_v1.DECISIONS):
            folder.release(name)
        ledger.record.save()
        return results, notices + folder.publish()

    def _gradebooks(self, results: Sequence[Result]) -> tuple[dict[str, bytes], list[str]]:
        """Only what is settled. The files are written even if that is nobody."""
        keys, standing = self.ledger.keys, self.ledger.standing
        maxima = Counter(each.out_of for each in attending(results))
        out_of = max(maxima, key=lambda each: (maxima[each], each), default=Fraction(0))

        def grade(result: Result) -> Grade:
            listed = keys.students.get(result.student)
            identity = listed.identity if listed else standing.scripts[result.student].identity
            scale = out_of / result.out_of if result.out_of else 1
            return Grade(result.student, identity, result.total * scale)

        settled = [
            each
            for each in results
            if each.is_finished and not (each.is_empty or each.student in standing.unsettled)
        ]
        columns = {name for each in keys.class_list.values() for name in each.identity}
        columns |= {name for each in standing.scripts.values() for name in each.identity}
        files, notices = gradebooks(keys.latest.title, out_of, columns, list(map(grade, settled)))
        if files and (scaled := [each.student for each in settled if each.out_of != out_of]):
            notices.append(
                f"The papers of {some(scaled, 100)} are not out of {number_text(out_of)} like the "
                "others, so the gradebook files scale their totals to that."
            )
        return files, notices

    def _report(self, results: Sequence[Result], pages: Mapping[str, str]) -> Report:
        keys, standing = self.ledger.keys, self.ledger.standing

        @lru_cache(maxsize=64)
        def load(code: str) -> Paper:
            return keys.paper(code).load()

        builds = {keys.paper(each.paper).key for each in results}
        distinct = {p.numbers: p for key in keys.all if key.path.stem in builds for p in key.papers}
        values = {paper.code: paper.values for paper in distinct.values()}
        coincidences = find_coincidences(attending(results), values, load)
        others = [keys.paper(each.other) for each in coincidences]
        return Report(
            rubric=load(keys.latest.papers[0].code).rubric,
            standing=standing,
            results=results,
            name_of=self.ledger.name_of,
            pages=pages,
            load=load,
            coincidences=[
                (each, other.variant or (other.student.id if other.student else other.name))
                for each, other in zip(coincidences, others, strict=True)
            ],
        )


def natural_order(text: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold()), text
