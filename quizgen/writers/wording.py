"""What a paper says beyond its questions: instructions, hints on form and labels for answers."""

from __future__ import annotations

import textwrap
from collections.abc import Iterator
from functools import cache
from math import ceil
from typing import Any

from quizgen.model import answers as kinds
from quizgen.model.audit import effort
from quizgen.model.blocks import (
    Blocks,
    Bullets,
    Paragraph,
    Text,
    mathematics,
    text,
)
from quizgen.model.expressions import (
    Event,
    Known,
    Notation,
    Symbol,
    Term,
    children,
    references,
)
from quizgen.model.question import Part, Question, Rubric, split_label
from quizgen.writers.plain import plain


def heading(number: int, question: Question) -> str:
    return f"Question {number} · {question.title}" if question.title else f"Question {number}"


def asked(part: Part) -> tuple[Text, Blocks]:
    """What stands beside a part's letter, and what stands below it."""
    if not part.prompt and part.detail and isinstance(part.detail[0], Paragraph):
        return part.detail[0].text, part.detail[1:]
    return part.prompt, part.detail


def has_events(question: Question) -> bool:
    """Whether a student must read or write the short form of a Boolean event."""
    return any(map(_shows_events, _seen(question)))


def _seen(question: Question) -> Iterator[Blocks]:
    yield question.statement
    for part in question.parts:
        options = [option.shown for option in part.answer.printed_options()]
        labels = Bullets((*blank_labels(part.answer), *options))
        yield (*part.lead, Paragraph(part.prompt), *part.detail, labels)


def _shows_events(blocks: Blocks) -> bool:
    found = mathematics(blocks)
    while found:
        node = found.pop()
        if type(node) is Event and node.boolean:
            return True
        if type(node) is Known:
            found.append(node.label)
        else:
            found += node.of + node.given if type(node) is Term else children(node)
    return False


@cache
def notation_note(notation: Notation) -> Text:
    if notation == "explicit":
        return ()
    true, false = (
        text(Event("A", state, True), " means ", Event("A", state)) for state in kinds.BOOLEAN
    )
    return text("For a Boolean variable ", Symbol("A"), ", ", true, " and ", false, ".")


def by_figures(answer: kinds.Answer) -> bool:
    return isinstance(answer, kinds.Numeric) and answer.by_figures()


def hint(answer: kinds.Answer, rubric: Rubric) -> str:
    """How to type an answer, for a reader who has no instructions or labelled blanks in view."""
    return plain(answer.whole_instruction(rubric.tolerance, rubric.notation), rubric.notation)


def new_hint(question: Question, index: int, rubric: Rubric) -> Text:
    """A part's printed hint, unless an earlier part of the question has given it."""
    answer = question.parts[index].answer
    own = _instruction(answer, rubric)
    # A margin is a rule of marking, so each part that has one says so.
    if not own or (isinstance(answer, kinds.Numeric) and answer.margin is not None):
        return own
    earlier = (_instruction(part.answer, rubric) for part in question.parts[:index])
    return () if own in earlier else own


def _instruction(answer: kinds.Answer, rubric: Rubric) -> Text:
    if rubric.hand_in == "typed":
        return answer.instruction(rubric.notation)
    return answer.pen_instruction(rubric.notation)


def room(part: Part) -> int:
    """Points of space to work in. The steps are coarse, so that the space gives nothing away."""
    if part.space:
        return part.space
    marks = ceil(part.marks)
    if part.answer.by_hand:
        return min(48 + 48 * marks, 720)
    # Working earns nothing in multiple choice, so it has only what the page can spare.
    if part.answer.printed_options():
        return 40
    if not isinstance(part.answer, kinds.Numeric):
        return min(12 + 24 * (marks - 1), 110)
    operations = effort(part)
    steps = ((0, 16), (3, 40), (9, 64), (20, 110), (45, 170))
    height = next((height for most, height in steps if operations <= most), 230)
    return max(height, min(28 * marks - 12, 190))


def blank_labels(answer: kinds.Answer) -> list[Text]:
    """What stands before each blank: `P(a) =` for a quantity, `¬a:` for a row of a table."""
    return [box.label for box in answer.boxes() if box.label]


def part_name(label: str) -> str:
    """`1(a)` for the column `1a`."""
    number, letters = split_label(label)
    return f"{number}({letters})"


def tick_label(box: kinds.Box, alone: bool) -> Text:
    """The options stand beside their ticks, so the label need not list them."""
    return ("Answer:",) if alone else box.label


def box_description(label: str, part: Part, box: kinds.Box, rubric: Rubric) -> str:
    """For a screen reader, which may reach a box without reading what stands before it."""
    prompt = plain(asked(part)[0], rubric.notation)
    prompt = textwrap.shorten(prompt, 240, placeholder=" …") if len(prompt) > 240 else prompt
    own = plain(box.label, rubric.notation).rstrip(":= \N{NO-BREAK SPACE}")
    which = f", {own}" if own and not own.startswith("Answer") else ""
    return f"Question {part_name(label)}{which}. {prompt}".strip()


def answer_text(answer: kinds.Answer, value: Any, rubric: Rubric) -> Text:
    """A value as a solution prints it, with each entry of a list under its label."""
    return answer.show_result(value, rubric.tolerance)


def sources(part: Part) -> set[str]:
    """The earlier parts whose answers this one follows through from."""
    return {known.part or "" for known in references(part.formula)} if part.formula else set()
