"""Marks a sheet of answers against a pack's keys, and rewrites the files under `marking/`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any

from quizgen.marking.key import Key, load_key
from quizgen.marking.results import MarkedPart, MarkedScript, Script, mark_script
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.packs.folder import Folder, open_folder
from quizgen.packs.marking import store
from quizgen.packs.marking.papers import Papers, some
from quizgen.packs.marking.review import read_review, write_review
from quizgen.packs.names import file_names
from quizgen.readers.answer_sheets import Headings, read_answers
from quizgen.writers.lms.gradebooks import Grade, gradebooks
from quizgen.writers.report.marks import marks_table
from quizgen.writers.report.pages import feedback_page, report_page
from quizgen.writers.spreadsheets import csv_bytes, xlsx_bytes


@dataclass(frozen=True, slots=True)
class Marking:
    folder: Path
    """Where the results are."""
    students: tuple[MarkedScript, ...]
    """Those in the sheet, in its order."""
    everyone: tuple[MarkedScript, ...]
    """Those in every sheet so far, by id."""
    notices: tuple[str, ...]
    unmarked: tuple[str, ...]
    """For each row that could not be marked: where it is, why, and what to do."""

    def data(self) -> dict[str, Any]:
        """What `mark --json` prints."""
        students = [
            {
                "student": script.student,
                "paper": script.paper.code,
                "total": _number(script.total),
                "out_of": _number(script.out_of),
                "parts": {each.part.label: _part_data(each) for each in script.parts},
            }
            for script in self.students
        ]
        return {"students": students} | ({"unmarked": [*self.unmarked]} if self.unmarked else {})


def mark(
    dir: str | Path, answers: str | Path | None = None, *, key: str | Path | None = None
) -> Marking:
    """With no sheet, marks the stored answers again, as after editing `review.csv`.

    `key` names the build that the sheet belongs to, where the sheet leaves that open.
    """
    root = Path(dir)
    if not any((root / "tutor" / "keys").glob("*.json")):
        message = "there is no key in tutor/keys here. Name the folder that `quizgen build` made."
        raise QuizgenError(message, Place(str(root)))
    with open_folder(root, "mark") as folder:
        paths = sorted((root / "tutor" / "keys").glob("[!.]*.json"))
        keys = [load_key(path.read_bytes(), str(path)) for path in paths]
        stored, ledger = store.load_scripts(folder, keys), store.load_ledger(folder)
        sheet: dict[str, Script] = {}
        notices: list[str] = []
        unmarked: list[str] = []
        if answers is not None:
            sheet, notices, unmarked = _read_sheet(Path(answers), _chosen(keys, key), stored)
        elif not stored:
            message = "nothing has been marked here yet. Name a sheet of answers after the folder."
            raise QuizgenError(message, Place(str(root)))
        notices += read_review(folder, ledger, sheet | stored)
        scripts = _merged(stored, sheet, notices)
        marked = {each: mark_script(script, ledger.decisions) for each, script in scripts.items()}
        everyone = tuple(marked.values())
        notices += write_review(folder, ledger, everyone)
        store.save_scripts(folder, scripts.values())
        store.save_ledger(folder, ledger)
        notices += _write_results(folder, keys, everyone, unmarked)
        notices += folder.publish()
    students = tuple(
        marked[each] if script is scripts[each] else mark_script(script, ledger.decisions)
        for each, script in (sheet or scripts).items()
    )
    return Marking(root / "marking", students, everyone, tuple(notices), tuple(unmarked))


def _write_results(
    folder: Folder, keys: list[Key], scripts: Sequence[MarkedScript], unmarked: list[str]
) -> list[str]:
    """Every file that is made from the marks. Returns notices."""
    # A student who sat someone else's paper keeps their own identity and file name.
    identities = {p.student.id: p.identity for key in keys for p in key.papers if p.student}
    for script in scripts:
        if script.paper.student and script.paper.student.id == script.student:
            identities[script.student] = script.paper.identity
        identities.setdefault(script.student, {})
    names = dict(zip(identities, file_names(list(identities)), strict=True))
    for script in scripts:
        page = feedback_page(script)
        folder.write(f"marking/feedback/{names[script.student]}.html", page.encode())
    marks = marks_table(scripts)
    grades = [Grade(s.student, identities[s.student], s.total, not s.waiting) for s in scripts]
    files, notices = gradebooks(scripts[0].paper.key.title, max(s.out_of for s in scripts), grades)
    files["marks.csv"], files["marks.xlsx"] = csv_bytes(marks), xlsx_bytes({"Marks": marks})
    files["report.html"] = report_page(scripts, unmarked).encode()
    for name, content in files.items():
        folder.write(f"marking/{name}", content)
    return notices


def _chosen(keys: list[Key], wanted: str | Path | None) -> list[Key]:
    if wanted is None:
        return keys
    names = {Path(key.file).stem: key for key in keys}
    if Path(wanted).stem not in names:
        raise unknown("key", Path(wanted).stem, names)
    return [names[Path(wanted).stem]]


def _read_sheet(
    path: Path, keys: list[Key], stored: Iterable[str]
) -> tuple[dict[str, Script], list[str], list[str]]:
    papers = Papers(keys, stored)
    # All the papers of a build have the same parts.
    parts = {key: list(key.papers[0].parts()) for key in keys if key.papers}
    every = [part for each in parts.values() for part in each]
    labels = dict.fromkeys(part.label for part in every)
    prompts = {
        part.prompt: part.label
        for part in every
        if all(other.label == part.label for other in every if other.prompt == part.prompt)
    }
    rows, notices = read_answers(path, Headings(labels, prompts), papers.register.spellings())
    scripts, more, unmarked = papers.scripts(rows)
    if not scripts:
        others = f" The other {len(unmarked) - 1} rows cannot be marked either." * (len(rows) > 1)
        raise QuizgenError(unmarked[0] + others)
    layouts = {(script.paper.key, tuple(script.answers)) for script in scripts.values()}
    absent = {
        part.label for key, given in layouts for part in parts[key] if part.label not in given
    }
    if missing := [label for label in labels if label in absent]:
        notices.append(
            f"{path}: the column for {', '.join(missing)} is missing, so those answers count as "
            "blank. Add it, or correct its heading, and mark again."
        )
    return scripts, notices + more, unmarked


def _merged(
    stored: Mapping[str, Script], sheet: Mapping[str, Script], notices: list[str]
) -> dict[str, Script]:
    """An empty row replaces no work: a late sheet is often the whole class list, mostly blank."""
    again = [each for each in sheet if each in stored]
    kept = {
        each: stored[each]
        for each in again
        if any(stored[each].answers.values()) and not any(sheet[each].answers.values())
    }
    if replaced := [each for each in again if each not in kept]:
        notices.append(f"Marked again, so their earlier answers are replaced: {some(replaced)}.")
    if kept:
        notices.append(f"Empty in this sheet, so their earlier answers stand: {some([*kept])}.")
    scripts = {**stored, **sheet, **kept}
    return {each: scripts[each] for each in sorted(scripts, key=_natural_order)}


def _natural_order(text: str) -> tuple[str, str]:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), text.casefold()), text


def _number(marks: Fraction) -> int | float:
    return marks.numerator if marks.denominator == 1 else float(marks)


def _part_data(marked: MarkedPart) -> dict[str, Any]:
    verdict = marked.verdict
    data = {
        "status": verdict.status,
        "marks": _number(marked.marks),
        "diagnosis": verdict.diagnosis,
    }
    if marked.decision:
        return data | {"decided": marked.decided, "comment": marked.decision.comment}
    return data
