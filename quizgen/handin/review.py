"""`review.csv`: the held work and the doubtful answers, and what the tutor types beside them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from quizgen.handin.placement import Placer
from quizgen.handin.rulings import choices, read_ruling, ruling_text
from quizgen.handin.scans.placings import transcript
from quizgen.handin.sheets import read_mark
from quizgen.marking.entries import Decision, Listing, Ruling, Subject, Transcript
from quizgen.marking.results import Judgement
from quizgen.marking.standing import Held, Standing
from quizgen.marking.summary import Query, Result
from quizgen.model.errors import Place, QuizgenError
from quizgen.model.question import label_order
from quizgen.readers.tables import Row, TableFile, read_table
from quizgen.writers.spreadsheets import Cell, number_text

REVIEW = "marking/review.csv"
COLUMNS = (
    *("id", "student", "part", "answer", "key", "out_of", "mark", "comment"),
    *("state", "why", "question", "name", "paper"),
)
DECIDED, COMMENTED, WAITING, CHANGED = "decided", "commented", "to decide", "answer changed"
HELD = "held"
READING = "reading"
"""A further column, where there are scans, for what the tutor reads in a box."""

Extras = dict[str, dict[str, str]]
"""The columns that the tutor added: by heading, then by the row's id."""


def _heading(cell: str) -> str:
    word = re.sub(r"[\s_-]+", "_", cell.casefold())
    return {"marks": "mark", "comments": "comment"}.get(word, word)


class Review:
    """The file as the tutor saved it."""

    def __init__(self, path: Path) -> None:
        self.table = table = read_table(TableFile.at(path), lambda cell: _heading(cell) in COLUMNS)
        headings = [_heading(cell) for cell in table.header.cells]
        self._columns = {heading: column for column, heading in enumerate(headings)}
        for needed in ("id", "mark"):
            if headings.count(needed) != 1:
                message = f"there must be one column headed '{needed}'. Put the heading back."
                raise QuizgenError(message, table.place(table.header))
        self._ids = {row.number: self._cell(row, "id").casefold() for row in table.rows}

    def _cell(self, row: Row, heading: str) -> str:
        return row[self._columns.get(heading)]

    def _place(self, row: Row, heading: str) -> Place:
        return self.table.place(row, self._columns.get(heading))

    def extras(self) -> Extras:
        found: Extras = defaultdict(dict)
        header = self.table.header
        for row in self.table.rows:
            for column in range(max(len(row.cells), len(header.cells))):
                known = _heading(header[column]) in (*COLUMNS, READING)
                if not known and (header[column] or row[column]):
                    heading = header[column] or f"column {column + 1}"
                    found[heading][self._ids[row.number]] = row[column]
        return found

    def changes(
        self, standing: Standing, placer: Placer
    ) -> tuple[list[Decision | Ruling | Transcript], list[str]]:
        """What the tutor has typed that is new, and notices. A bad cell raises an error."""
        held = {each.id: each for each in (*standing.held, *(each for each, _ in standing.ruled))}
        rulings = {each.id: ruling for each, ruling in standing.ruled}
        found: dict[str, Decision | Ruling] = {}
        for row in self.table.rows:
            if self.table.overflows(row):
                message = "the row has more cells than headings. Put quotes around the comment."
                raise QuizgenError(message, self.table.place(row))
            change: Decision | Ruling | None = None
            if about := held.get(self._ids[row.number]):
                change = self._ruling(row, about, rulings.get(about.id), placer)
            elif self._cell(row, "part") != HELD:  # else it has been put right some other way
                change = self._decision(row, standing, placer)
            if change and found.setdefault(self._ids[row.number], change) != change:
                what = f"{self._cell(row, 'part')} of {self._cell(row, 'student')}"
                message = f"an earlier row decides {what} differently. Remove one of the two."
                raise QuizgenError(message, self.table.place(row))
        notices = [
            f"Your mark for {each.subject.part} of {each.subject.student} is withdrawn."
            for each in found.values()
            if isinstance(each, Decision) and each.mark is None
            if (listing := standing.listings.get(each.subject.id))
            and listing.shown.mark is not None
        ]
        read = (self._transcript(row, standing, placer) for row in self.table.rows)
        return [*found.values(), *filter(None, read)], notices

    def _transcript(self, row: Row, standing: Standing, placer: Placer) -> Transcript | None:
        if not (text := self._cell(row, READING).removeprefix("'")):
            return None
        listing = standing.listings.get(self._ids[row.number])
        subject = (listing or self._added(row, standing, placer)).shown.subject
        script, place = standing.scripts.get(subject.student), self._place(row, READING)
        if not script or subject.part not in script.inks:
            raise QuizgenError("this answer is not handwritten. Empty this cell.", place)
        ink = script.inks[subject.part]
        if text.casefold() == "ok":
            if script.subject(subject.part) != subject:
                return None  # the row shows a reading that has since been changed
            if ink.reading is None:
                message = "there is no reading to confirm. Type what is written, or 'blank'."
                raise QuizgenError(message, place)
            text = ink.reading if ink.confirmed is None else ink.confirmed
        text = "" if text.casefold() == "blank" else text
        if text == ink.confirmed:
            return None
        if self._cell(row, "mark") and self._cell(row, "state") != DECIDED and text != ink.text:
            raise QuizgenError("give either a new reading or a mark, and not both.", place)
        return transcript(script, subject.part, text)

    def _ruling(self, row: Row, held: Held, before: Ruling | None, placer: Placer) -> Ruling | None:
        if text := self._cell(row, "mark").removeprefix("'"):
            if before and text == ruling_text(before, held):
                return None
            ruling = read_ruling(text, held, placer, self._place(row, "mark"))
            return None if ruling == before else ruling
        emptied = before and self._cell(row, "state") == DECIDED
        return Ruling(work=held.id, outcome="undo") if emptied else None

    def _decision(self, row: Row, standing: Standing, placer: Placer) -> Decision | None:
        text, state = self._cell(row, "mark"), self._cell(row, "state")
        comment = re.sub(r"^'(?=[=+@＝＋－＠-])", "", self._cell(row, "comment"))
        listing = standing.listings.get(self._ids[row.number])
        if not (listing or text or comment):
            return None
        listing = listing or self._added(row, standing, placer)
        shown, subject = listing.shown, listing.shown.subject
        self._ids[row.number] = subject.id
        script, before = standing.scripts.get(subject.student), shown
        if script and script.subject(subject.part) == subject:
            now = script.judgements.get(subject.part, Judgement())
            before = Decision(subject, now.mark, now.comment)
        mark = None
        if text:
            what = f"{subject.part} of {subject.student}"
            mark = read_mark(text, listing.out_of, what, self._place(row, "mark"))
            if shown.mark is not None and mark == round(shown.mark, 4):
                mark = shown.mark
        # A cell that is as we wrote it says nothing new, and an empty one withdraws a decision
        # only if it once showed it. The file may be older than what was decided elsewhere.
        if mark == shown.mark or (mark is None and state != DECIDED):
            mark = before.mark
        if comment == shown.comment or not (comment or state in (DECIDED, COMMENTED)):
            comment = before.comment
        decision = Decision(subject, mark, comment)
        return None if decision == before else decision

    def _added(self, row: Row, standing: Standing, placer: Placer) -> Listing:
        """What a row is about that the tutor added, to overrule a mark that was not in doubt."""
        script = standing.scripts.get(placer.register.only(self._cell(row, "student")))
        if not script:
            message = "this is not the id of one marked student. Type it as in marks.csv."
            raise QuizgenError(message, self._place(row, "student"))
        subject = script.subject(part_label(self._cell(row, "part")))
        marks = placer.keys.paper(subject.paper).parts
        if subject.part not in marks:
            message = f"the paper has no such part. Choose from: {', '.join(marks)}."
            raise QuizgenError(message, self._place(row, "part"))
        if self._ids[row.number] not in ("", subject.id):
            message = "this id is not one that quizgen gave. Empty the cell to mark this answer."
            raise QuizgenError(message, self._place(row, "id"))
        return Listing(Decision(subject), marks[subject.part])


def part_label(text: str) -> str:
    """1a from `Q1(a)`, and from `1` too."""
    label = re.sub(r"^q|\W", "", text.lower())
    return f"{label}a" if label.isdigit() else label


def review_rows(
    standing: Standing, results: Sequence[Result], extras: Extras
) -> tuple[list[list[Cell]], list[Listing]]:
    """The file's rows, held work first and then a part at a time, and what they show."""
    rows = list(_held_rows(standing))
    queries = [(result, query) for result in results for query in result.queries]
    listings = []
    for result, query in sorted(queries, key=lambda each: label_order(each[1].label)):
        row, listing = _answer_row(standing, result, query)
        rows.append(row)
        listings.append(listing)
    headings = [*COLUMNS]
    if any(script.inks for script in standing.scripts.values()):
        headings.insert(at := COLUMNS.index("mark"), READING)
        rows = [[*row[:at], "", *row[at:]] for row in rows]
    table = [[*row, *(column.get(str(row[0])) for column in extras.values())] for row in rows]
    return [[*headings, *extras], *table], listings


def _held_rows(standing: Standing) -> Iterator[list[Cell]]:
    for held, ruling in (*((each, None) for each in standing.held), *standing.ruled):
        work = held.works[0]
        who, name, code = ("", "", "") if held.whole_file else (work.who, work.name, work.code)
        answers = "; ".join(f"{label}: {given}" for label, given in work.given.items())
        typed, state = (ruling_text(ruling, held), DECIDED) if ruling else ("", WAITING)
        why = f"{held} Under 'mark', type {choices(held)}."
        student = "" if held.whole_file else work.student or who
        yield [held.id, student, HELD, answers[:500], "", "", typed, "", state, why, "", name, code]


def _answer_row(standing: Standing, result: Result, query: Query) -> tuple[list[Cell], Listing]:
    script = standing.scripts[result.student]
    subject, said = script.subject(query.label), script.judgements.get(query.label)
    past = None if said else script.past.get(query.label)
    said = said or Judgement()
    out_of: Fraction = next(part.out_of for part in result.parts if part.label == query.label)
    state = COMMENTED if said.comment else CHANGED if past else WAITING
    why = f"{query.why} Earlier, {past_decision(past)}." if past else query.why
    row: list[Cell] = [
        *(subject.id, result.student, query.label, subject.typed, query.key, out_of),
        *(said.mark, said.comment, state if said.mark is None else DECIDED, why, query.prompt),
        *(result.name, subject.paper),
    ]
    return row, Listing(Decision(subject, said.mark, said.comment), out_of)


def past_decision(decision: Decision) -> str:
    subject: Subject = decision.subject
    verb = "commented on" if decision.mark is None else f"gave {number_text(decision.mark)} for"
    comment = f" ({decision.comment})" if decision.comment else ""
    return f"you {verb} {subject.typed[:100]!r} on paper {subject.paper}{comment}"
