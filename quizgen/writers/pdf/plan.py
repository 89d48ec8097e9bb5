"""One plan of the page for both engines: what stands where, and what stays together.

Lengths are in points. An engine only sets each item and chooses among the breaks left open.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain
from math import ceil, fsum

from quizgen.model.answers import Choice, Number, Numbers, Written
from quizgen.model.blocks import (
    Block,
    Blocks,
    Bullets,
    Equation,
    Figure,
    Panel,
    Paragraph,
    Table,
    Text,
    strong,
    text,
)
from quizgen.model.expressions import Notation, Num, Symbol
from quizgen.model.numbers import exact_text
from quizgen.model.question import Paper, Part, Question, Rubric, part_letter
from quizgen.writers import wording
from quizgen.writers.house import Cover
from quizgen.writers.lines import displayed, text_widths, widest_fraction
from quizgen.writers.maths import Row, is_tall, lower_steps
from quizgen.writers.pdf.grids import Shelf, shelves
from quizgen.writers.pdf.page import (
    BULLET,
    SIZE,
    WIDTH,
    Cell,
    Display,
    Document,
    Heading,
    Highlight,
    Item,
    Notes,
    Para,
    Placed,
    Room,
    Strip,
)
from quizgen.writers.plain import marks_text
from quizgen.writers.scheme import marking_notes, part_scheme

_PART, _BULLET, _DISPLAY, _SMALL = 24, 15, 14, 9
_LONGEST_KEPT, _UNDER_TITLE = 630, 440
"""No more than this is held on one page, of either size, or is asked to fit under the title."""
_WHOLE = 520
"""A question with a table or a figure stays on one page if it is no taller than this."""
_FAIR_START = 280
"""A question starts on a page only if this much of it, or all of it, fits there."""


def plan_notes(title: str, blocks: Blocks, notation: Notation) -> Document:
    body = _loosened(_blocks(blocks, notation))
    return Document(Cover(title=title, kind="notes"), [], body, notation)


def plan_paper(paper: Paper) -> list[Document]:
    """The handout and the solutions. What both print is planned once."""
    rubric, notation = paper.rubric, paper.rubric.notation
    handout: list[Placed] = []
    solved: list[Placed] = []
    for number, question in enumerate(paper.questions, 1):
        title = (wording.heading(number, question),)
        opening = [Placed(Heading(title, marks_text(question.marks)), gap=22, keep=True)]
        opening += _statement(question.statement, notation)
        solved += _kept(opening) if _height(opening) < _FAIR_START else opening
        parts = []
        for index, part in enumerate(question.parts):
            asked = _asked(part, index, notation)
            solved += (*asked, *_solution(question, index, rubric))
            parts.append([*_kept(asked), *_room_to_answer(question, index, rubric)])
        most = _UNDER_TITLE if number == 1 else _LONGEST_KEPT
        handout += _with_first_parts(opening, parts, most, last=number == len(paper.questions))
    # The words that end the paper never have a page to themselves.
    handout[-1:] = _kept(handout[-1:])
    instructions = _blocks(wording.all_instructions(paper), notation)
    notes = [Placed(Notes((note,)), gap=2) for note in marking_notes(paper)]
    return [
        Document(Cover.of(paper, False), instructions, _loosened(handout), notation),
        Document(Cover.of(paper, True), notes, _loosened(solved), notation),
    ]


def _with_first_parts(
    opening: list[Placed], parts: list[list[Placed]], most: int, last: bool
) -> list[Placed]:
    """A question of the handout, held so that students need not turn back for every number."""
    whole = [*opening, *chain(*parts)]
    if _height(whole) < min(most, _WHOLE) and any(type(each.item) is Shelf for each in opening):
        return _kept(whole[:-1]) + whole[-1:]
    parts = parts.copy()
    if last and parts[1:] and _height(parts[-2] + parts[-1]) < _FAIR_START:
        parts[-2:] = [_kept(parts[-2]) + parts[-1]]
    while parts and _height(opening + parts[0]) < most:
        opening = _kept(opening) + parts.pop(0)
        if _height(opening) > _FAIR_START:
            break
    return [*opening, *chain(*parts)]


def _blocks(blocks: Blocks, notation: Notation, indent: int = 0) -> list[Placed]:
    items: list[Placed] = []
    room = WIDTH - indent
    for block in blocks:
        if items and _leads_to(items[-1].item, block):
            items[-1] = replace(items[-1], keep=True)
        match block:
            case Paragraph():
                items.append(Placed(Para(_tied(block.text)), indent))
            case Bullets():
                hang = _BULLET + 5 * block.numbered
                for number, item in enumerate(block.items, 1):
                    label = f"{number}." if block.numbered else BULLET
                    gap = 2 if number > 1 else 4
                    items.append(Placed(Para(_tied(item), label, hang), indent + hang, gap))
            case Equation():
                shown = _display(lower_steps(block.steps, notation), room - _DISPLAY)
                items.append(Placed(shown, indent + _DISPLAY))
            case Table():
                items += [Placed(s, indent, 9) for s in shelves([block], None, room, notation)]
            case Figure():
                items += [Placed(s, indent, 9) for s in shelves([], block, room, notation)]
            case Panel():
                arranged = shelves(block.tables, block.figure, room, notation)
                items += [Placed(shelf, indent, 9) for shelf in arranged]
    return items


def _display(steps: list[Row], room: float) -> Display:
    """Small type is better than a fraction written with a slash."""
    small = room / SIZE < widest_fraction(steps) + 3.5 <= room / _SMALL
    left, lines = displayed(steps, room / (_SMALL if small else SIZE))
    return Display(left, lines, sum(32 if is_tall(line) else 18 for line in lines), small)


def _tied(line: Text) -> Text:
    """A symbol or a number that ends a sentence never has a line to itself."""
    match line:
        case (*start, str(words), Symbol() | Num() as last, "." | "?" as stop) if words[-1:] == " ":
            return (*start, words[:-1] + "\N{NO-BREAK SPACE}", last, stop)
    return line


def _leads_to(item: Item, block: Block) -> bool:
    """A sentence introduces what is displayed below it, and a formula its table."""
    if isinstance(item, Display):
        return isinstance(block, Table | Panel)
    return isinstance(item, Para) and not isinstance(block, Paragraph)


def _statement(blocks: Blocks, notation: Notation) -> list[Placed]:
    """Held together as far as its figure and the tables that follow, or else its first table."""
    items = _blocks(blocks, notation)
    shown = {at: each.item for at, each in enumerate(items) if isinstance(each.item, Shelf)}
    last = next((at for at, shelf in shown.items() if shelf.figure), min(shown, default=0))
    while last + 1 in shown and _height(items[: last + 2]) < _WHOLE:
        last += 1
    return _kept(items[:last]) + items[last:]


def _kept(items: Sequence[Placed]) -> list[Placed]:
    return [Placed(each.item, each.indent, each.gap, True, each.working) for each in items]


def _asked(part: Part, index: int, notation: Notation) -> list[Placed]:
    if lead := _statement(part.lead, notation):
        lead[0] = replace(lead[0], gap=12)
        lead = lead if isinstance(lead[-1].item, Shelf) else _kept(lead)
    label, marks = f"({part_letter(index)})", f"[{exact_text(Fraction(part.marks))}]"
    prompt, detail = wording.asked(part)
    asked = [Placed(Para(_tied(prompt), label=label, hang=_PART, marks=marks), _PART, 11)]
    asked += _blocks(detail, notation, _PART)
    if isinstance(part.answer, Choice):
        asked += _options(part.answer, notation)
    return lead + _kept(asked)


def _room_to_answer(question: Question, index: int, rubric: Rubric) -> Iterator[Placed]:
    part, notation = question.parts[index], rubric.notation
    if hint := wording.new_hint(question, index, rubric):
        yield Placed(Notes((hint,)), _PART, 2, keep=True)
    if isinstance(part.answer, Written):
        rule = Strip((Cell((), WIDTH - _PART, "blank"),))
        yield from (Placed(rule, _PART, 10, keep=at < 2) for at in range(wording.room(part) // 24))
        return
    yield Placed(Room(wording.room(part)), _PART, 0, keep=True)
    blanks = [Placed(strip, _PART, 9) for strip in _blanks(part, notation)]
    yield from _kept(blanks[:-1]) + blanks[-1:]


def _options(choice: Choice, notation: Notation) -> list[Placed]:
    options = [option for option in choice.options if option.shown]
    if not options:
        return []
    lines = [text(strong(option.name), "\N{EN SPACE}", option.shown) for option in options]
    each = (WIDTH - _PART) / len(options)
    if all(text_widths(line, notation)[1] * SIZE + 10 < each for line in lines):
        return [Placed(Strip(tuple(Cell(line, each, "left") for line in lines)), _PART)]
    return [
        Placed(Para(option.shown, label=f"{option.name}.", hang=20), _PART + 20, 4)
        for option in options
    ]


def _blanks(part: Part, notation: Notation) -> Iterator[Strip]:
    room, answer = WIDTH - _PART, part.answer
    labels = wording.blank_labels(answer)
    if isinstance(answer, Numbers):
        wide = max(text_widths(label, notation)[1] for label in labels) * SIZE + 16
        fit = max(1, min(4, int(room // (wide + 56))))
        across = ceil(len(labels) / ceil(len(labels) / fit))
        blank = Cell((), max(30, min(100, room / across - wide)), "blank")
        margin = Cell((), max(0, room - across * (wide + blank.width)), "left")
        for start in range(0, len(labels), across):
            pairs = [(Cell(each, wide, "right"), blank) for each in labels[start : start + across]]
            yield Strip((margin, *(cell for pair in pairs for cell in pair)))
    elif labels:
        length = 130 if isinstance(answer, Number | Choice) else 220
        length = room - 50 if wording.is_long(answer) else length
        yield Strip((Cell(labels[0], room - length, "right"), Cell((), length, "blank")))


def _solution(question: Question, index: int, rubric: Rubric) -> Iterator[Placed]:
    part, notation = question.parts[index], rubric.notation
    working = [
        Placed(each.item, each.indent, each.gap if at else 8, each.keep, working=True)
        for at, each in enumerate(_blocks(part.working, notation, _PART))
    ]
    scheme = part_scheme(question, index, rubric)
    if isinstance(part.answer, Written):
        yield from working
        yield Placed(Highlight((strong("Model answer"),)), _PART, keep=True)
        model = _blocks(part.answer.value, notation, _PART)
        yield from model[:-1] + _kept(model[-1:])
    else:
        yield from working[:-1] + _kept(working[-1:])
        shown = wording.answer_text(part.answer, part.answer.value, rubric)
        yield Placed(Highlight(text(strong("Answer:"), " ", shown)), _PART, 8, keep=bool(scheme))
    if scheme:
        yield Placed(Notes(scheme), _PART + 6, 4)


def _loosened(items: list[Placed]) -> list[Placed]:
    """The plan with a break allowed wherever more is held together than a page could take."""
    held = 0.0
    for index, placed in enumerate(items):
        size = placed.height
        before = items[index - 1]
        if held + size > _LONGEST_KEPT and held > 150 and not isinstance(before.item, Heading):
            items[index - 1], held = replace(before, keep=False), 0
        held = held + size if placed.keep else 0
    return items


def _height(items: Sequence[Placed]) -> float:
    return fsum(each.height for each in items)
