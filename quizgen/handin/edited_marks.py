"""A copy of `marks.csv` in which the tutor has changed some marks."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from quizgen.marking.entries import Delivery
from quizgen.marking.summary import Result
from quizgen.model.errors import Place, QuizgenError, some
from quizgen.readers.numbers import exact_number
from quizgen.readers.tables import Row, Table, TableFile, read_table


def table_of_results(file: TableFile) -> Table | None:
    table = read_table(file, "to_review".__eq__)
    return table if "to_review" in table.header.cells else None


def edits_only(delivery: Delivery, table: Table, results: Mapping[str, Result]) -> Delivery:
    """Only what the tutor has changed is a mark given by hand.

    The rest would turn the zeros of absent students and undecided answers into decisions.
    """
    rows = {str(table.place(row)): row for row in table.rows}
    works, stale = [], []
    for work in delivery.works:
        result = results.get(work.student)
        shown = {part.label: round(part.marks, 4) for part in result.parts} if result else {}
        edits = {at: mark for at, mark in work.marks.items() if round(mark, 4) != shown.get(at)}
        works += [replace(work, marks=edits, is_edit=True)] * bool(edits)
        if edits and result and work.place in rows and _is_stale(table, rows[work.place], result):
            stale.append(work.student)
    if stale:
        raise QuizgenError(
            f"the totals of {some(stale)} in this copy are not their present ones, so it could "
            "undo marks that were given since it was made. Run `quizgen mark` with no file, take a "
            "fresh copy of marks.csv, and change only its marks for parts. "
            "Nothing has been changed.",
            Place(table.file),
        )
    return replace(delivery, works=tuple(works))


def _is_stale(table: Table, row: Row, result: Result) -> bool:
    totals = {f"Q{number}": each.marks for number, each in enumerate(result.questions, 1)}
    totals["total"] = result.total
    for column, heading in enumerate(table.header.cells):
        typed: Fraction | None = exact_number(row[column].replace(",", "."))
        if heading in totals and typed is not None and typed != round(totals[heading], 4):
            return True
    return False
