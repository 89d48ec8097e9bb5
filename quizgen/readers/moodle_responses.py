"""Moodle's Responses download: who made each attempt, at which variants, and what they typed.

Its headings follow the teacher's language, and each response is worded in the student's. So the
columns are known by their order and by what they hold:

    names and ids, status, started, completed, duration, [grade/100], [feedback],
    and for each question: [its text], [the response], [the right answer]
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from quizgen.model.errors import Place, QuizgenError
from quizgen.readers.tables import Row, Table, TableFile, read_table

_NOTHING = "-"
_VARIANT = re.compile(r"\bVariant ([A-Z0-9]+(?:-[A-Z0-9]+)?)/(\d+[a-z]*)\b")
_GRADE = re.compile(r"[^\d:/]+/(\d+(?:[.,]\d+)?)")
_FIRST_BOX = re.compile(r"(\D{0,30}?)1(\D{0,30}?[:：])")
"""As in `part 1:`, `partie 1 :` and `1. rész:`."""
_TIMES = 3
"""The columns that follow the status: started, completed and duration."""
_AGAIN = "In the quiz's Results, choose Responses, {}, press 'Show report', and download it again."


class Response(NamedTuple):
    code: str
    label: str
    """A question's number, or the label of a part that was asked as an essay."""
    text: str
    place: Place


@dataclass(frozen=True, slots=True)
class Attempt:
    place: Place
    first_name: str
    last_name: str
    identity: dict[str, str]
    """The cells that may identify the student, under their headings."""
    status: str
    finished: bool
    has_full_marks: bool
    """By Moodle's own marking."""
    responses: tuple[Response, ...]

    @property
    def name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()


@dataclass(frozen=True, slots=True)
class Download:
    file: str
    attempts: tuple[Attempt, ...]
    other_questions: tuple[str, ...]
    """The headings of questions that name no variant."""
    may_be_right_answers: bool
    """Whether the layout leaves open that the right answers were ticked, and not the responses."""


class Box(NamedTuple):
    text: str
    certain: bool = True


def read_download(file: TableFile) -> Download | None:
    """None if the file is some other table."""
    try:
        table = read_table(file, _GRADE.fullmatch)
    except QuizgenError:  # under its own headings it may split well, or else be refused again
        return None
    headings = table.header.cells
    grade = next((at for at, each in enumerate(headings) if _GRADE.fullmatch(each)), None)
    questions = list(_question_columns(table))
    if not questions:
        if "Response 1" in headings or (grade is not None and _has_boxes(table, grade)):
            raise _no_variants(table)
        return None
    asking = _stem(headings[questions[0]])
    texts = [at for at, each in enumerate(headings) if _stem(each) == asking or at in questions]
    if grade is not None and grade > texts[0]:
        grade = None
    status = (texts[0] if grade is None else grade) - _TIMES - 1
    if status < 2:
        message = "some of the columns that Moodle puts before the questions are missing."
        raise QuizgenError(f"{message} Give the file as it was downloaded.", Place(table.file))
    width = [*texts, len(headings)][1] - texts[0]
    answering = _stem(table.header[texts[0] + 1])
    if width < 2 or answering == "Right answer":
        raise without_responses(table.file)
    # Where a script has words and letter case, "response" is one word and "right answer" is two.
    is_one_word = " " not in answering and answering.lower() != answering.upper()
    attempts = [_attempt(table, row, status, grade, questions) for row in table.rows]
    return Download(
        table.file,
        tuple(each for each in attempts if each.responses),
        tuple(headings[at] for at in texts if at not in questions),
        may_be_right_answers=width == 2 and not is_one_word,
    )


def without_responses(file: str) -> QuizgenError:
    remedy = _AGAIN.format("tick 'question text', 'response' and 'right answer'")
    return QuizgenError(f"this download lacks the students' responses. {remedy}", Place(file))


def _no_variants(table: Table) -> QuizgenError:
    return QuizgenError(
        "this download from Moodle does not say which variants each student had. "
        + _AGAIN.format("tick 'question text' under 'Show the'")
        + " If that was ticked, the questions lack the line that begins 'Variant', and only "
        "Moodle can mark them.",
        Place(table.file),
    )


def _stem(heading: str) -> str:
    return re.sub(r"\d+", "", heading).strip()


def _question_columns(table: Table) -> Iterator[int]:
    """A student may copy a variant's name into an essay, so one such cell does not make one."""
    last = -2
    for column, heading in enumerate(table.header.cells):
        cells = [row[column] for row in table.rows if row[column] not in ("", _NOTHING)]
        is_response = column == last + 1 and _stem(heading) != _stem(table.header[last])
        if not is_response and 2 * sum(bool(_VARIANT.search(each)) for each in cells) > len(cells):
            last = column
            yield column


def _has_boxes(table: Table, grade: int) -> bool:
    """Whether the columns after the grade are numbered, and hold responses to Cloze questions."""
    columns = [at for at, each in enumerate(table.header.cells) if at > grade and "1" in each]
    cells = (row[at] for row in table.rows for at in columns)
    return grade > _TIMES + 2 and any((found := _FIRST_BOX.match(c)) and found[1] for c in cells)


def _attempt(
    table: Table, row: Row, status: int, grade: int | None, questions: list[int]
) -> Attempt:
    responses = []
    for column in questions:
        if row[column] in ("", _NOTHING):
            continue
        if not (found := _VARIANT.search(row[column])):
            raise QuizgenError(
                "this question does not name its variant, though those of other students do. "
                "Delete the row to mark the others, and take this student's mark from Moodle.",
                table.place(row, column),
            )
        text = row[column + 1] * (row[column + 1] != _NOTHING)
        responses.append(Response(found[1], found[2], text, table.place(row, column + 1)))
    if responses and not row[status]:
        remedy = _AGAIN.format("set 'Which tries' to 'Last try'")
        raise QuizgenError(f"this download has a row for each try. {remedy}", table.place(row))
    # The status is a word of the teacher's language, but only a finished attempt has these two.
    finished = _NOTHING not in (row[status + _TIMES], row[grade])
    most = _GRADE.fullmatch(table.header[grade])
    return Attempt(
        place=table.place(row),
        first_name=row[1],
        last_name=row[0],
        identity={table.header[at]: row[at] for at in range(2, status) if row[at]},
        status=row[status],
        finished=finished,
        has_full_marks=bool(most and row[grade] == most[1]),
        responses=tuple(responses),
    )


def boxes(text: str, count: int) -> list[Box]:
    """What was in each box of a Cloze question, from `part 1: 0.3; part 2: ; part 3: yes`.

    Moodle does not escape what was typed, so a student's own `; part 2:` leaves it open where a
    box ends. It also takes `<` for the start of a tag, and drops all that follows.
    """
    if not text:
        return [Box("")] * count
    if not (first := _FIRST_BOX.match(text)):
        return [Box(text, False)] * count
    labels = [f"; {first[1]}{number}{first[2]}" for number in range(1, count + 2)]
    text = f"; {text}"
    earliest = [0]
    for label in labels[1:]:
        if (at := text.find(label, earliest[-1] + 1)) < 0:
            break
        earliest.append(at)
    if len(earliest) != count:
        return _uneven(text, labels, earliest, count)
    latest = [len(text)]
    for label in reversed(labels[1:count]):
        latest.insert(0, text.rfind(label, 0, latest[0]))
    earliest, latest = [*earliest, len(text)], [0, *latest]
    return [
        Box(
            text[earliest[at] + len(labels[at]) : latest[at + 1]].strip(),
            certain=earliest[at : at + 2] == latest[at : at + 2],
        )
        for at in range(count)
    ]


def _uneven(text: str, labels: list[str], starts: list[int], count: int) -> list[Box]:
    """With boxes missing or to spare, the question may have been edited, so none is certain."""
    spans = zip(labels, starts, [*starts[1:count], len(text)], strict=False)
    found = [Box(text[start + len(label) : end].strip(), False) for label, start, end in spans]
    return found + [Box("", False)] * (count - len(found))
