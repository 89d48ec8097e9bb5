"""A sheet of answers, as a tutor keeps it or a form exports it: which column is which."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, replace

from quizgen.model.errors import Place, QuizgenError
from quizgen.model.question import part_letter
from quizgen.readers.tables import Row, Table, TableFile, read_tables

_PART = re.compile(
    r"(?:(?:your )?answers?(?: to| for)?[ :\[]*)?(?:(?:q|qn|question|part)[ ._]*)?0*(\d{1,3})"
    r"(?:[ ._,-]*(?:part )?[(\[]?([a-z]{1,2})\b[)\]]?)?(?:[.:)]?$|([ .:)-].*))"
)
_FORMS_OWN = re.compile(r"\[(?:score|feedback)\]$|^(?:points|feedback) - ")
_ASKING = "(?:please)?(?:whatis|enter|type|write|give)?(?:your|the)?"
_PAPER = re.compile(
    rf"{_ASKING}(?:(?:paper|exam)(?:code|id)?|code|variant|version)"
    r"(?:(?:printed)?(?:on|at|from).*(?:paper|page))?|which(?:paper|variant|version).*"
)
_STUDENT = [
    re.compile(rf"{_ASKING}(?:{names})")
    for names in (
        "student(?:id|number|no|idnumber)|idnumber|sisuserid|sid",
        "(?:candidate|matric|matriculation|registration|roll)(?:id|number|no)?|student",
        "id|userid",
        "username|user|login|sisloginid",
        "(?:student)?email(?:address)?",
        "(?:full|student)?name",
    )
]
_NAME = _STUDENT[-1]
_WHICH_PART = re.compile("(?:question|part|item)(?:id|number|no|label)?")
_ANSWER = re.compile("(?:student)?(?:answer|response)s?|marks?|score")
_DATE = r"\d{1,4}[-./]\d\d?[-./]\d{1,4}"
_MOMENT = re.compile(_DATE + r"\b.*")
_TIMESTAMP = re.compile(_DATE + r"\D{1,3}\d\d?[:.]\d\d")
_LETTERED = ")abcdefghijklmnopqrstuvwxyz"
_SAMPLE = 200


@dataclass(frozen=True, slots=True)
class SheetRow:
    """One student's row, or their rows together where each row holds one answer."""

    place: Place
    student: str
    name: str
    sender: str
    """What another column, such as the address that a form collected, says of who it is."""
    code: str | None
    """None if the sheet has no column for it."""
    answers: dict[str, str]
    """For each part that has a column."""
    cells: Callable[[str], Place]
    """Where a part's answer stands."""
    overflows: bool
    hidden: bool
    is_timed: bool
    """Whether it has a date and a time where the responses to a form have them."""


@dataclass(frozen=True, slots=True)
class Lookup:
    """How to tell columns by what they hold, whatever the language of their headings."""

    student: Callable[[str], str]
    """Gives the id of the one student who goes by that text, or nothing."""
    is_code: Callable[[str], bool]


class Headings:
    """What the kept keys let a heading mean: the parts' labels, and the labels of their prompts."""

    def __init__(self, labels: Collection[str], prompts: Mapping[str, str]) -> None:
        self.labels = labels
        self._prompts = {_letters(prompt): label for prompt, label in prompts.items()}

    def part(self, heading: str) -> tuple[str, int] | None:
        """The label, and how far the heading is from the bare label: `2a`, `Q2`, `2a working`."""
        text = " ".join(unicodedata.normalize("NFKC", heading[:2000]).casefold().split())
        if _FORMS_OWN.search(text):
            return None
        if found := _PART.fullmatch(text):
            number, letter, more = found.groups()
            if letter and (not more or number + letter in self.labels):
                return number + letter, 2 * bool(more)
            if f"{number}a" in self.labels and f"{number}b" not in self.labels:
                return f"{number}a", 1 + bool(more or letter)
        label = self._prompts.get(_letters(text))
        return (label, 2) if label else None

    def recognises(self, heading: str) -> bool:
        part, word = self.part(heading), _word(heading)
        named = any(
            pattern.fullmatch(word) for pattern in (_PAPER, _WHICH_PART, _ANSWER, *_STUDENT)
        )
        return named or (part is not None and part[0] in self.labels)


def read_answers(
    file: TableFile, headings: Headings, lookup: Lookup
) -> tuple[list[SheetRow], list[str]]:
    """The rows of every sheet that holds answers, and notices."""
    rows: list[SheetRow] = []
    notices: list[str] = []
    tables = read_tables(file, headings.recognises)
    if any(_has_parts_down_a_column(table, headings) for table in tables):
        tables = read_tables(file, lambda cell: not headings.part(cell) and not cell[0].isdigit())
    unread = []
    for table in tables:
        body = [row for row in table.rows if row.cells != table.header.cells]
        if parts := _part_columns(table, headings, notices):
            who = _WhoColumns(table, body, {*parts.values()}, lookup)
            rows += (
                who.row(row, {label: (row, at) for label, at in parts.items()}) for row in body
            )
        elif columns := _long_columns(table, body, headings):
            who = _WhoColumns(table, body, {*columns}, lookup)
            rows += _as_columns([*_gathered(body, who, columns, headings, notices)])
        else:
            unread.append(table)
            continue
        notices += table.encoding_notices(
            each for each in (who.student, who.name) if each is not None
        )
    if len(unread) == len(tables):
        raise QuizgenError(
            "no heading names a part of this paper. Head the columns "
            f"student, paper, {', '.join(list(headings.labels)[:3])} and so on.",
            tables[0].place(tables[0].header),
        )
    notices += (f"{each.file}: no heading names a part, so it is not read." for each in unread)
    if not rows:
        message = "there are no rows under the headings. Add a row for each student."
        raise QuizgenError(message, Place(file.name))
    return rows, notices


def _as_columns(rows: list[SheetRow]) -> list[SheetRow]:
    """A part that has a row for some students is an empty cell for the others."""
    empty = {label: "" for row in rows for label in row.answers}
    return [replace(row, answers=empty | row.answers) for row in rows]


def _letters(text: str) -> str:
    return re.sub(r"[\s.?:*]", "", text.casefold())


def _word(heading: str) -> str:
    return re.sub(r"\(.*|[\W_]", "", heading[:200].casefold())


def _part_columns(table: Table, headings: Headings, notices: list[str]) -> dict[str, int]:
    found = [(headings.part(cell), column) for column, cell in enumerate(table.header.cells)]
    columns: dict[str, tuple[int, int]] = {}
    strangers = []
    # A bare `1a` outranks `1a working`.
    for more, column, label in sorted((part[1], at, part[0]) for part, at in found if part):
        if label not in headings.labels:
            strangers.append(table.header[column])
        elif columns.setdefault(label, (more, column))[1] != column and columns[label][0] == more:
            raise QuizgenError(
                f"part {label} is repeated: column {part_letter(columns[label][1]).upper()} has it "
                "too. Remove or rename one of the two columns.",
                table.place(table.header, column),
            )
    if columns and strangers:
        listed = ", ".join(strangers)
        notices.append(f"{table.file}: the paper has no part {listed}, so that is not marked.")
    return {label: column for label, (_, column) in columns.items()}


def _has_parts_down_a_column(table: Table, headings: Headings) -> bool:
    """Then a row that names a part is a student's answer, and was wrongly taken for the header."""
    named = [column for column, cell in enumerate(table.header.cells) if headings.part(cell)]
    below = [row[named[0]] for row in table.rows[:_SAMPLE]] if len(named) == 1 else []
    return bool(below) and all(headings.part(cell) and cell[-1:] in _LETTERED for cell in below)


def _long_columns(table: Table, rows: list[Row], headings: Headings) -> tuple[int, ...]:
    """In a sheet with a row for each answer: the one or two that name the part, then the answer."""
    words = [_word(cell) for cell in table.header.cells]
    named = [column for column, word in enumerate(words) if _WHICH_PART.fullmatch(word)]

    def score(columns: tuple[int, ...]) -> int:
        return sum(_label(row, columns, headings) in headings.labels for row in rows[:_SAMPLE])

    # Small whole numbers can be anything, so they name a question only under such a heading.
    lettered = [c for c in range(len(words)) if not any(r[c].isdigit() for r in rows[:_SAMPLE])]
    choices = [(column,) for column in (*named, *lettered)] + [(c, c + 1) for c in named]
    best = max(choices, key=score, default=())
    after = [column for column in range(len(words)) if best and column > best[-1]]
    answers = [c for c, word in enumerate(words) if _ANSWER.fullmatch(word)]
    answers = answers or (after if len(after) == 1 else [])
    if not (answers and best and score(best) * 2 > len(rows[:_SAMPLE])):
        return ()
    return (*best, answers[0])


def _label(row: Row, columns: tuple[int, ...], headings: Headings) -> str | None:
    found = headings.part(" ".join(row[column] for column in columns))
    # `2 b` must not pass for `2`, the question of one part, with words after it.
    return None if not found or (columns[1:] and found[1] > 1) else found[0]


def _gathered(
    rows: list[Row],
    who: "_WhoColumns",
    columns: tuple[int, ...],
    headings: Headings,
    notices: list[str],
) -> Iterator[SheetRow]:
    """A student's rows together. A second answer to a part starts another piece of work."""
    pieces: list[dict[str, tuple[Row, int]]] = []
    current: dict[tuple[str, str], dict[str, tuple[Row, int]]] = {}
    for row in rows:
        label, whose = _label(row, columns[:-1], headings), (row[who.student], row[who.paper])
        if label is None or label not in headings.labels:
            notices.append(f"{who.table.place(row)}: the paper has no such part.")
            continue
        if whose not in current or label in current[whose]:
            current[whose] = {}
            pieces.append(current[whose])
        current[whose][label] = row, columns[-1]
    for cells in pieces:
        own = [row for row, _ in cells.values()]
        yield who.row(max(own, key=who.table.overflows), cells)


class _WhoColumns:
    """The columns that say whose a row is, and which paper they sat."""

    def __init__(self, table: Table, rows: list[Row], taken: set[int], lookup: Lookup) -> None:
        self.table, self._lookup, self._rows = table, lookup, rows[:_SAMPLE]
        self._words = words = [_word(cell) for cell in table.header.cells]
        free = [column for column in range(len(words)) if column not in taken]
        papers = [column for column in free if _PAPER.fullmatch(words[column])]
        papers.sort(key=lambda column: not words[column].startswith("paper"))
        papers = papers or [column for column in free if self._count(column, lookup.is_code)]
        self.paper = papers[0] if papers else None
        self.name = next((column for column in free if _NAME.fullmatch(words[column])), None)
        self.student, self.sender = self._identifying([c for c in free if c != self.paper])
        # A form puts its time first. One further on may be a typist's note of when work came in.
        self._times = [c for c in free if c < (self.student or 1) or words[c] == "timestamp"]
        for column, word in enumerate(words):
            if (
                word
                and (first := words.index(word)) < column
                and first in (self.student, self.paper)
            ):
                message = f"the heading {table.header[column]!r} is repeated. Remove or rename one."
                raise QuizgenError(message, table.place(table.header, column))
        if rows and self.student is None and self.paper is None:
            message = "no column says whose answers these are. Head the column of ids 'student'."
            raise QuizgenError(message, table.place(table.header))

    def _count(self, column: int, test: Callable[[str], object]) -> int:
        return sum(1 for row in self._rows if row[column] and test(row[column]))

    def _rank(self, column: int) -> int:
        word = self._words[column]
        return next((n for n, each in enumerate(_STUDENT) if each.fullmatch(word)), len(_STUDENT))

    def _identifying(self, columns: list[int]) -> tuple[int | None, int | None]:
        """The column that holds the class list, or else the likeliest heading; and a witness."""
        filled = [c for c in columns if self._count(c, lambda cell: cell != "anonymous")]
        found = {column: self._count(column, self._lookup.student) for column in filled}
        # Small numbers under a strange heading may be marks or groups that happen to be ids too.
        listing = [
            column
            for column in filled
            if found[column]
            and (self._rank(column) < len(_STUDENT) or self._count(column, self._is_telling))
        ]
        if 0 in filled and self._numbers_responses(any(listing)):
            filled, listing = filled[1:], [column for column in listing if column]
        most = max((found[column] for column in listing), default=0)
        likely = [column for column in listing if found[column] * 2 > most]
        likely = likely or [column for column in filled if self._rank(column) < len(_STUDENT)]
        likely = likely or [column for column in filled if self._count(column, _is_address)]
        student = min(likely, key=self._rank, default=None)
        witnesses = (c for c in listing if c != student and self._count(c, _is_address))
        return student, next(witnesses, None)

    def _is_telling(self, cell: str) -> bool:
        return bool(self._lookup.student(cell)) and not (cell.isdigit() and len(cell) < 3)

    def _numbers_responses(self, another_says_who: bool) -> bool:
        """Microsoft Forms starts each row with a number of its own under ID, and then a time."""
        if self._words[0] != "id" or not all(row[0].isdigit() for row in self._rows):
            return False
        timed = self._words[1:2] == ["starttime"] or self._count(1, _MOMENT.fullmatch)
        numbers = [int(row[0][:9]) for row in self._rows]
        in_turn = numbers == sorted(set(numbers)) and not self._rows[0][0].startswith("0")
        small = numbers[-1] <= 2 * len(self.table.rows) + 50
        return bool(timed) or (another_says_who and in_turn and small)

    def row(self, row: Row, cells: Mapping[str, tuple[Row, int]]) -> SheetRow:
        return SheetRow(
            self.table.place(row),
            row[self.student].removeprefix("'"),
            row[self.name] if self.name != self.student else "",
            row[self.sender],
            None if self.paper is None else row[self.paper],
            {label: own[column] for label, (own, column) in cells.items()},
            lambda label: self.table.place(*cells[label]),
            self.table.overflows(row),
            self.table.hidden,
            any(_TIMESTAMP.match(row[column]) for column in self._times),
        )


def _is_address(cell: str) -> bool:
    return re.fullmatch(r"[^@\s]+@[^@\s]+", cell[:300]) is not None
