"""One plan of the page for both engines: what stands where, and what stays together.

Lengths are in points. An engine only sets each item and chooses among the breaks left open.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import chain
from math import ceil

from quizgen.model.blocks import (
    Blocks,
    strong,
    text,
)
from quizgen.model.expressions import Notation
from quizgen.model.numbers import exact_text
from quizgen.model.question import Paper, Part, Question, Rubric, part_letter
from quizgen.writers import instructions, wording
from quizgen.writers.house import Cover
from quizgen.writers.lines import text_widths
from quizgen.writers.pdf.blanks import option_items, room_to_answer
from quizgen.writers.pdf.flow import (
    WHOLE,
    height_of,
    items_of,
    kept,
    loosened,
    statement,
    tied,
    with_firm_end,
)
from quizgen.writers.pdf.grids import Shelf
from quizgen.writers.pdf.handing_in import answer_block, example, identity_rows
from quizgen.writers.pdf.page import (
    PART,
    Document,
    Frame,
    Heading,
    Highlight,
    KeyLine,
    Notes,
    Para,
    Placed,
)
from quizgen.writers.plain import marks_text
from quizgen.writers.scheme import marking_notes, part_scheme
from quizgen.writers.short_key import HEADINGS, key_notes, key_rows

_UNDER_TITLE, _FAIR_START = 0.7, 0.445
"""Shares of a page: the most that is asked to fit under the title, and how much of a question
must fit for it to start there."""


def plan_notes(title: str, blocks: Blocks, notation: Notation) -> Document:
    cover = Cover(title=title, kind="notes")
    frame = Frame.of(cover, notation)
    return Document(cover, [], loosened(items_of(blocks, frame), frame), notation)


def plan_paper(paper: Paper) -> list[Document]:
    """The handout, the solutions and the key. What the first two share is planned once."""
    rubric, notation = paper.rubric, paper.rubric.notation
    cover = Cover.of(paper, "paper")
    frame = Frame.of(cover, notation)
    handout: list[Placed] = []
    solved: list[Placed] = []
    for number, question in enumerate(paper.questions, 1):
        title = (wording.heading(number, question),)
        heading = Heading(title, marks_text(question.marks))
        opening = [Placed(heading, gap=12 if frame.compact else 22, keep=True)]
        opening += statement(question.statement, frame)
        solved += _section(paper, number, frame, solutions=True)
        is_short = height_of(opening) < _FAIR_START * frame.height
        solved += kept(opening[:-1]) + opening[-1:] if is_short else opening
        parts = []
        for index, part in enumerate(question.parts):
            label, asked = f"{number}{part_letter(index)}", _asked(part, index, frame)
            solved += (*asked, *_solution(question, index, rubric, frame))
            under = [*asked, *room_to_answer(label, question, index, rubric, frame)]
            parts.append([*under[:-1], under[-1].held(False)])
        opening = _section(paper, number, frame) + opening
        share = _UNDER_TITLE if number == 1 and not cover.front_page else 1
        handout += _with_first_parts(opening, parts, share * frame.height, frame)
    handout += answer_block(paper, frame)
    front = identity_rows(cover, frame) + items_of(instructions.all_instructions(paper), frame)
    front += [] if frame.compact else example(rubric, frame)
    notes = [Placed(Notes((note,)), gap=2) for note in marking_notes(paper)]
    return [
        Document(cover, front, loosened(with_firm_end(handout), frame), notation),
        Document(
            Cover.of(paper, "solutions"), notes, loosened(with_firm_end(solved), frame), notation
        ),
        _plan_key(paper),
    ]


def _section(paper: Paper, number: int, frame: Frame, solutions: bool = False) -> list[Placed]:
    """The head of the section that starts at this question, if one does."""
    if not (section := instructions.sections_by_start(paper.rubric).get(number)):
        return []
    heading = Heading((section.title,), instructions.section_marks(section, paper), True)
    under = instructions.section_opening(section, paper.rubric, solutions)
    return kept([Placed(heading, gap=18 if frame.compact else 30), *items_of(under, frame)])


def _with_first_parts(
    opening: list[Placed], parts: list[list[Placed]], most: float, frame: Frame
) -> list[Placed]:
    """A question of the handout, held so that students need not turn back for every number."""
    whole = [*opening, *chain(*parts)]
    if frame.compact:
        # A sheet is read lying open, so a break may fall wherever the statement allows.
        return whole
    has_table = any(type(each.item) is Shelf for each in opening)
    if has_table and height_of(whole) < min(most, WHOLE * frame.height):
        return kept(whole[:-1]) + whole[-1:]
    parts = parts.copy()
    while parts and height_of(opening + parts[0]) < most:
        opening = kept(opening) + parts.pop(0)
        if height_of(opening) > _FAIR_START * frame.height:
            break
    return [*opening, *chain(*parts)]


def _asked(part: Part, index: int, frame: Frame) -> list[Placed]:
    gap = 3 if frame.compact else 11
    if lead := statement(part.lead, frame):
        lead[0] = replace(lead[0], gap=gap + 1)
        lead = lead if isinstance(lead[-1].item, Shelf) else kept(lead)
    label, marks = f"({part_letter(index)})", f"[{exact_text(Fraction(part.marks))}]"
    prompt, detail = wording.asked(part)
    asked = [Placed(Para(tied(prompt), label=label, hang=PART, marks=marks), PART, gap)]
    asked += items_of(detail, frame, PART)
    asked += option_items(part.answer, frame)
    return lead + kept(asked)


def _solution(question: Question, index: int, rubric: Rubric, frame: Frame) -> Iterator[Placed]:
    part = question.parts[index]
    working = [
        Placed(each.item, each.indent, each.gap if at else 8, each.keep, working=True)
        for at, each in enumerate(items_of(part.working, frame, PART))
    ]
    scheme = part_scheme(question, index, rubric)
    if part.answer.by_hand:
        yield from working
        yield Placed(Highlight((strong("Model answer"),)), PART, keep=True)
        model = items_of(part.answer.value, frame, PART)
        yield from model[:-1] + kept(model[-1:])
    else:
        yield from working[:-1] + kept(working[-1:])
        shown = wording.answer_text(part.answer, part.answer.value, rubric)
        yield Placed(Highlight(text(strong("Answer:"), " ", shown)), PART, 8, keep=bool(scheme))
    if scheme:
        yield Placed(Notes(scheme), PART + 6, 4)


def _plan_key(paper: Paper) -> Document:
    """In the largest type that is likely to fit one page."""
    cover, notation = Cover.of(paper, "key"), paper.rubric.notation
    frame, rows = Frame.of(cover, notation), [HEADINGS, *key_rows(paper)]
    ems = [[text_widths(cell, notation)[1] for cell in (row.answer, row.credit)] for row in rows]
    both = frame.width - PART
    room = frame.height - 60 + 50 * (cover.page == "a4")

    def lines(size: int, first: int) -> int:
        left, right = (first - 8) / size, (both - first - 8) / size
        return sum([ceil(max(1, 1.06 * a / left, 1.06 * b / right)) for a, b in ems])

    for size in (10, 9, 8, 7):
        first = min(range(both // 2, both * 3 // 4, 10), key=partial(lines, size))
        gaps = [4 if row.starts_question else size // 2 - 3 for row in rows]
        if lines(size, first) * size * 1.28 + sum(gaps) + 3 * len(paper.questions) < room:
            break
    body = [
        Placed(KeyLine(row, size, (first, both - first)), gap=gap)
        for row, gap in zip(rows, gaps, strict=True)
    ]
    notes = key_notes(paper)
    return Document(cover, [Placed(Notes((notes,)), gap=0)] if notes else [], body, notation)
