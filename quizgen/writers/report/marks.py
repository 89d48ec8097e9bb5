"""The table of marks: a row a student, by part, by question and in total."""

from collections.abc import Collection, Sequence

from quizgen.marking.summary import Result
from quizgen.model.question import label_order
from quizgen.writers.spreadsheets import Cell


def marks_table(results: Sequence[Result], held: Collection[str]) -> list[list[Cell]]:
    """A cell is empty for a part that is dropped or not on the student's paper, and for the total
    of a question that does not count. `held` are the students who have more work that is held."""
    labels = sorted({part.label for result in results for part in result.parts}, key=label_order)
    count = max((len(result.questions) for result in results), default=0)
    questions = [f"Q{number}" for number in range(1, count + 1)]
    rows: list[list[Cell]] = [
        ["student", "name", "paper", *labels, *questions, "total", "out_of", "to_review"]
    ]
    for result in results:
        marks = {part.label: part.marks for part in result.parts if part.status != "dropped"}
        marks |= {f"Q{n}": each.marks for n, each in enumerate(result.questions, 1) if each.counts}
        unsettled = result.waiting + len(result.untyped) + (result.student in held)
        totals = result.total, result.out_of, unsettled
        rows.append([*result[:3], *map(marks.get, labels + questions), *totals])
    return rows
