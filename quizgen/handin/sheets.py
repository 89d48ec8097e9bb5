"""A sheet of answers, or of marks given by hand, as pieces of work."""

import re
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from quizgen.handin.placement import Placer
from quizgen.handin.register import folded
from quizgen.marking.entries import Work, attempt_id
from quizgen.model.errors import Place, QuizgenError
from quizgen.readers.answer_sheets import Headings, Lookup, SheetRow, read_answers
from quizgen.readers.tables import TableFile
from quizgen.writers.plain import plain
from quizgen.writers.spreadsheets import number_text

_NO_STUDENT = ("total", "totals", "mean", "average", "points possible", "out of", "marks")
_DECIMAL = re.compile(r"\d{1,6}(?:[.,]\d{0,12})?|[.,]\d{1,12}")


def read_sheet(
    file: TableFile, placer: Placer, of_marks: bool = False
) -> tuple[list[Work], list[str]]:
    """Each row, placed, and notices."""
    lookup = Lookup(placer.register.only, lambda text: placer.coded(text) is not None)
    rows, notices = read_answers(file, _headings(placer), lookup)
    present = {row.student for row in rows}
    visible = {
        (row.student, *cell) for row in rows if not row.hidden for cell in row.answers.items()
    }
    works = []
    for row in rows:
        if folded(row.student) in _NO_STUDENT and not placer.register.fits(row.student):
            if folded(row.student) != "out of":  # as on the pack's own mark sheet
                notices.append(f"{row.place}: the row {row.student!r} is no student's.")
            continue
        work = _work(row)
        script = placer.scripts.get(placer.register.only(row.student)) if of_marks else None
        if script and not (work.code or script.is_empty):  # their paper is known already
            work = replace(work, code=script.paper)
        work = placer.place(work, present)
        if of_marks:
            work = _as_marks(work, row, placer)
        if row.hidden:
            if all((row.student, *cell) in visible for cell in row.answers.items() if cell[1]):
                continue
            reason = f"the row of {row.student!r} is on a hidden sheet, so it may be an old copy."
            work = replace(work, held=work.held or reason)
        works.append(work)
    return works, notices


def _headings(placer: Placer) -> Headings:
    """A form heads a column with a part's prompt, which serves only if all papers agree."""
    labels = {label: None for build in placer.builds for p in build.papers for label in p.parts}
    firsts = {build.papers[0].marking: build.papers[0] for build in placer.builds}
    prompts: dict[str, set[str]] = {}
    for paper in (each.load() for each in firsts.values()):
        for label, part in paper.labelled_parts():
            prompts.setdefault(plain(part.prompt, paper.rubric.notation), set()).add(label)
    return Headings(
        labels, {text: min(found) for text, found in prompts.items() if len(found) == 1}
    )


def _work(row: SheetRow) -> Work:
    fault = (
        f"the row of {row.student!r} has more cells than there are headings. Put quotation marks "
        "around any answer that holds a comma or semicolon."
    )
    return Work(
        place=str(row.place),
        who=row.student,
        name=row.name,
        code=row.code,
        sender=row.sender,
        answers=row.answers,
        by_student=row.is_timed,
        fault=fault * row.overflows,
    )


def _as_marks(work: Work, row: SheetRow, placer: Placer) -> Work:
    if work.fault:
        return replace(work, answers={})
    paper = placer.keys.paper(work.paper) if work.paper else placer.builds[-1].papers[0]
    out_of: Mapping[str, Fraction] = paper.parts
    if (script := placer.scripts.get(work.student)) and script.papers:
        out_of = {at: placer.keys.paper(code).parts[at] for at, code in script.papers.items()}
        work = replace(work, attempt=attempt_id(script.papers, script.answers))
    marks = {}
    for label, text in work.answers.items():
        if text and label not in out_of:
            message = f"the paper of {row.student} has no part {label}. Empty this cell."
            raise QuizgenError(message, row.cells(label))
        if text:
            what = f"{label} of {row.student}" if row.student else label
            marks[label] = read_mark(text, out_of[label], what, row.cells(label))
    return replace(work, answers={}, marks=marks, by_student=False)


def read_mark(text: str, out_of: Fraction, what: str, place: Place | None = None) -> Fraction:
    """A decimal alone, since 1/2 could be half a mark or one mark out of two."""
    mark = Fraction(text.replace(",", ".")) if _DECIMAL.fullmatch(text) else Fraction(-1)
    if mark == round(out_of, 4):  # as our files show it
        return out_of
    if not 0 <= mark <= out_of:
        raise QuizgenError(
            f"{text[:40]!r} is not a mark for {what}. Type a number from 0 to "
            f"{number_text(out_of)}, such as 0.5, and try again. Nothing has been changed.",
            place,
        )
    return mark
