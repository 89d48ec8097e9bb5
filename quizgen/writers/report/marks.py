"""The table of marks: a row a student, by part, by question and in total."""

from collections.abc import Sequence

from quizgen.marking.results import MarkedScript
from quizgen.writers.spreadsheets import Cell


def marks_table(scripts: Sequence[MarkedScript]) -> list[list[Cell]]:
    """A cell is empty only where the student's paper has no such part."""
    found = {each.part.label for script in scripts for each in script.parts}
    labels = sorted(found, key=_position)
    count = max(len(script.questions) for script in scripts)
    questions = [f"Q{number}" for number in range(1, count + 1)]
    rows: list[list[Cell]] = [
        ["student", "name", "paper", *labels, *questions, "total", "out_of", "to_review"]
    ]
    for script in scripts:
        marks = {each.part.label: each.marks for each in script.parts}
        marks.update(zip(questions, (each.marks for each in script.questions), strict=False))
        who = (script.student, script.name, script.paper.code)
        totals = (script.total, script.out_of, script.waiting)
        rows.append([*who, *map(marks.get, labels + questions), *totals])
    return rows


def _position(label: str) -> tuple[int, int, str]:
    letters = label.lstrip("0123456789")
    return int(label.removesuffix(letters)), len(letters), letters
