"""`mark`: takes work into a pack's record, and rewrites the files under `marking/`."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from quizgen.handin.deliveries import is_trial, now_placed, sheet_delivery
from quizgen.handin.intake import Intake
from quizgen.handin.review import past_decision
from quizgen.handin.uploaders import Uploaders
from quizgen.handin.withdrawals import withdrawal
from quizgen.marking.entries import Delivery, Setting, Withdrawal
from quizgen.marking.results import Script
from quizgen.marking.summary import PartResult, Result, summarised
from quizgen.model.answers.reading.text import is_dash
from quizgen.model.errors import Place, QuizgenError, some
from quizgen.packs.folder import open_folder
from quizgen.packs.ledger import Case, Ledger
from quizgen.packs.results import Results
from quizgen.readers.tables import TableFile
from quizgen.storage.keys import require_pack
from quizgen.storage.record import STORED
from quizgen.writers.report.script import page_notices
from quizgen.writers.report.wording import amendment_text, quoted

File = str | Path


@dataclass(frozen=True, slots=True, kw_only=True)
class Marking:
    folder: Path | None
    """Where the results are, if any were written."""
    students: tuple[Result, ...]
    """Those in the files that were named, in their order, or else everyone."""
    everyone: tuple[Result, ...]
    """Those in every file so far, by id."""
    notices: tuple[str, ...] = ()
    unmarked: tuple[str, ...] = ()
    """For all the work that is held: where it is, and why."""
    absent: tuple[str, ...] = ()
    """The ids on the class list that have no work."""
    unsettled: tuple[str, ...] = ()
    """The students whose totals may change when held work is decided."""
    trial: bool = False

    def data(self) -> dict[str, Any]:
        """What `mark --json` prints."""
        students = [
            {
                "student": result.student,
                "paper": result.paper,
                "total": _number(result.total),
                "out_of": _number(result.out_of),
                "parts": {part.label: _part_data(part) for part in result.parts},
            }
            for result in self.students
        ]
        others = {"unmarked": [*self.unmarked], "absent": [*self.absent]}
        return {"students": students} | {name: each for name, each in others.items() if each}


def mark(
    dir: File,
    answers: File | Sequence[File] | None = None,
    *more: File,
    marks: File | Sequence[File] | None = None,
    forget: File | Sequence[File] | None = None,
    working: bool | None = None,
    key: File | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Marking:
    """With no file, marks the stored work again, as after editing `review.csv`.

    `marks` are sheets of marks given by hand. `forget` are files or students to stop counting.
    `working` says whether feedback shows the working, from now on. `key` names the build that the
    files belong to, where they leave that open. `progress` hears of each scanned page.
    """
    root = Path(dir)
    require_pack(root)
    files = [(Path(each), False) for each in (*_listed(answers), *more)]
    files += [(Path(each), True) for each in _listed(marks)]
    with open_folder(root, "mark") as folder:
        ledger = Ledger(root)
        notices = ledger.notices
        has_real_work = any(not each.trial for each in _deliveries(ledger))
        trials = [path for path, _ in files if is_trial(path, root)]
        if trials and len(trials) < len(files):
            notices.append(f"{trials[0]} is a trial, so it is left out beside real work.")
            files = [each for each in files if each[0] not in trials]
        elif trials and has_real_work:
            return _trial_apart(ledger, trials[0], key)
        if not ledger.record.entries and (root / "marking" / "marks.csv").exists():
            message = (
                "there are marks here, but the record that they came from is missing or empty. "
                "Restore it from a copy. To start afresh, move the folder 'marking' away."
            )
            raise QuizgenError(message, Place(str(root / STORED)))
        if not (files or ledger.record.entries):
            message = "nothing has been marked here yet. Name a sheet of answers after the folder."
            raise QuizgenError(message, Place(str(root)))
        results = Results(folder, ledger)
        notices += results.read_review()
        for each in _listed(forget):
            fact, said = withdrawal(str(each), ledger.standing, ledger.placer())
            ledger.add(fact, "mark --forget")
            notices.append(said)
        if working not in (None, ledger.standing.working):
            ledger.add(Setting(bool(working)), "mark")
        # The students of a trial are no more real than its answers.
        placer = ledger.placer(key, with_marked=not ledger.standing.trial)
        start = len(ledger.record.entries)
        for ruling in now_placed(ledger.standing, placer):
            ledger.add(ruling, "a later build")
        intake = Intake(placer, Uploaders(placer, ledger.standing.participants), folder.work)
        for path, of_marks in files:
            if of_marks:
                intake.take_marks(path, dict if ledger.standing.trial else results.marked)
            else:
                intake.take(path)
        intake.put_sheets_in_order()
        if intake.scans:
            from quizgen.packs.scanning import read_scans

            read_scans(intake, progress)
        for delivery in (arrived := intake.deliveries):
            ledger.add(delivery, delivery.name)
        notices += intake.notices
        marked, said_of_files = results.publish()
    standing = ledger.standing
    if standing.amendments and not (has_real_work or standing.trial):
        made = " ".join(map(amendment_text, standing.amendments))
        notices.append(f"What you amended before this work came applies to it. {made}")
    named = [
        work.student for each in arrived if not each.held for work in each.works if not work.held
    ]
    # Work that an earlier ruling covers is among them too.
    named += (who for who, own in standing.counted.items() if own[-1].at >= start)
    students = [each for each in dict.fromkeys(named) if each in marked] if files else [*marked]
    notices += [*_changes(ledger, start, students if files else []), *said_of_files]
    return Marking(
        folder=root / "marking",
        students=tuple(marked[each] for each in students),
        everyone=tuple(marked.values()),
        notices=tuple(notices),
        unmarked=tuple(map(str, standing.held)),
        absent=() if standing.trial else tuple(standing.absent),
        unsettled=tuple(sorted(standing.unsettled)),
        trial=standing.trial,
    )


def _listed(files: File | Sequence[File] | None) -> Sequence[File]:
    return [files] if isinstance(files, str | Path) else files or ()


def _deliveries(ledger: Ledger) -> Iterator[Delivery]:
    return (each.fact for each in ledger.record.entries if isinstance(each.fact, Delivery))


def _trial_apart(ledger: Ledger, path: Path, key: File | None) -> Marking:
    """Once there is real work, a trial is marked but written nowhere."""
    placer = ledger.placer(key, with_marked=False)
    delivery, notices = sheet_delivery(TableFile.at(path), str(path.resolve()), placer)
    students = []
    for work in (each for each in delivery.works if not each.held):
        script = Script(student=work.student, paper=work.paper, answers=work.answers)
        case = Case(script, {work.paper: ledger.keys.paper(work.paper)}, ledger.standing.amendments)
        students.append(summarised(case.marked()))
    results = tuple(students)
    return Marking(
        folder=None, students=results, everyone=results, notices=tuple(notices), trial=True
    )


def _changes(ledger: Ledger, start: int, students: Sequence[str]) -> Iterator[str]:
    """What the files of this run did to the work that was here before."""
    standing = ledger.standing
    new = [] if standing.trial else [each for each in standing.replacements if each.by.at >= start]
    replaced = [
        f"{each.part} of {each.by.work.student} ({quoted(each.before)}, now {quoted(each.after)})"
        for each in new
        if each.is_made
    ]
    if replaced:
        yield f"These are replaced, and the earlier ones stay in the record: {some(replaced, 20)}."
    if repeated := [f"{e.part} of {e.by.work.student}" for e in new if not e.is_made]:
        yield (
            f"A later file changed {some(repeated, 20)} after this one was first marked, and "
            "that change stands. To take it back, give the later file to --forget."
        )
    for old, right in standing.corrections.items():
        if right.at >= start:
            yield (
                f"{right.work.place} puts right the id or the code that was at {old.work.place} "
                f"({old.work.who}), so that work now counts once, for {right.work.student}."
            )
    rejected = {held.id for held, ruling in standing.ruled if ruling.outcome == "reject"}
    arrived = (e.fact for e in ledger.record.entries[start:] if isinstance(e.fact, Delivery))
    if again := [work.place for each in arrived for work in each.works if work.id in rejected]:
        yield (
            f"You rejected this work before, so it does not count: {some(again, 20)}. If it "
            "should, change 'reject' to 'accept' in review.csv."
        )
    facts = (entry.fact for entry in ledger.record.entries)
    withdrawn = {
        each.student for each in facts if isinstance(each, Withdrawal) and not each.excused
    }
    if back := [s for s in students if s in withdrawn and standing.counted[s][0].at >= start]:
        yield (
            f"You withdrew the work of {some(back, 1000)}, but what has just come counts. If it "
            "should not, use --forget again."
        )
    yield from page_notices([standing.scripts[student] for student in students])
    for student in students:
        script = standing.scripts[student]
        arrived_now = (each.work for each in standing.counted[student] if each.at >= start)
        for label in (at for w in arrived_now for at, text in w.answers.items() if is_dash(text)):
            if (kept := script.answers.get(label)) and not is_dash(kept):
                yield (
                    f"A dash erases nothing, so {label} of {student} is still {quoted(kept)}. To "
                    "overrule its mark, add a row to review.csv."
                )
        for label, decision in script.past.items():
            if label not in script.judgements:
                yield (
                    f"The answer of {student} to {label} has changed: {past_decision(decision)}. "
                    "That decision is kept, but does not count for the new answer."
                )


def _number(marks: Fraction) -> int | float:
    return marks.numerator if marks.denominator == 1 else float(marks)


def _part_data(part: PartResult) -> dict[str, Any]:
    data = {"status": part.status, "marks": _number(part.marks), "diagnosis": part.diagnosis}
    if part.status == "pending":
        data["reading"] = part.reading
    if part.comment is not None:
        return data | {"decided": part.decided, "comment": part.comment}
    return data
