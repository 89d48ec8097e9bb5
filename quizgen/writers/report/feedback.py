"""One student's feedback. Where a mark was lost, it shows the question and the working."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from markupsafe import Markup

from quizgen.marking.results import MarkedPart, MarkedQuestion, MarkedScript
from quizgen.model.answers import Option, Written
from quizgen.model.authored import OWN_TYPES
from quizgen.model.blocks import Block, Blocks, Bullets, para, strong
from quizgen.model.expressions import Notation
from quizgen.writers.fragments import blocks_html, text_html
from quizgen.writers.report import wording
from quizgen.writers.report.script import Pictures, annotated_pages
from quizgen.writers.report.templates import template
from quizgen.writers.spreadsheets import number_text

LONGEST_SHOWN = 5000
_LEFT_OVER = (
    "You answered more questions than this section asks for. Your best ones count, and this is not "
    "among them."
)
_DECIMALS = re.compile(r"[0-9.]+(?:, [0-9.]+)*")
"""There is no need to say how these were read."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PartFeedback:
    """Whatever is not to be shown is empty."""

    marked: MarkedPart
    lead: Blocks
    detail: Blocks
    options: tuple[Option, ...]
    outcome: str
    tone: str
    typed: str
    read_as: str
    key: Blocks
    comment: str
    remarks: list[str]
    working: Blocks


@dataclass(frozen=True, slots=True, kw_only=True)
class QuestionFeedback:
    marked: MarkedQuestion
    statement: Blocks
    parts: list[PartFeedback]
    """Empty for a question that the student did not choose."""
    practice: str


def feedback_page(marked: MarkedScript, has_text: bool, working: bool, pictures: Pictures) -> str:
    """`has_text` is false for a paper whose key holds no story and no working."""
    notation = marked.rubric.notation
    return template("feedback.html").render(
        marked=marked,
        questions=[_question(each, notation, has_text, working) for each in marked.questions],
        waiting=sum(each.waiting for each in marked.parts) + len(marked.untyped),
        blocks=lambda blocks: Markup(blocks_html(blocks, notation)),
        text=lambda text: Markup(text_html(text, notation)),
        left_over=_LEFT_OVER,
        pages=list(annotated_pages(marked, pictures)),
    )


def feedback_blocks(marked: MarkedScript, has_text: bool, working: bool) -> Blocks:
    """The same feedback as a plain document, for an LMS that cannot return a web page."""
    script, notation = marked.script, marked.rubric.notation
    blocks: list[Block] = [
        para(
            f"{script.name} ({script.student}): ".lstrip(),
            strong(_score(marked.total, marked.out_of)),
        )
    ]
    for number, each in enumerate(marked.questions, 1):
        question = _question(each, notation, has_text, working)
        score = _score(each.marks, each.out_of) if question.parts else "not chosen"
        blocks.append(
            para(strong(f"Question {number}. {each.question.title}".strip(), f" ({score})"))
        )
        blocks += [para(_LEFT_OVER)] * (bool(question.parts) and not each.counts)
        blocks += question.statement
        for part in question.parts:
            blocks += _part_blocks(part)
        if question.practice:
            blocks.append(para(f"To practise questions like this one, run: {question.practice}"))
    return tuple(blocks)


def _score(marks: Fraction, out_of: Fraction) -> str:
    return f"{number_text(marks)} out of {number_text(out_of)}"


def _part_blocks(part: PartFeedback) -> Iterator[Block]:
    marked = part.marked
    yield from part.lead
    yield para(strong(f"{marked.label}. "), marked.part.prompt)
    yield from part.detail
    yield from (para(strong(f"{option.name} "), option.shown) for option in part.options)
    said = [
        f"{part.outcome}: {_score(marked.marks, marked.out_of)}.",
        f"Your answer: {' '.join(part.typed.split())}" * bool(part.typed),
        f"It was read as {part.read_as}." * bool(part.read_as),
        f"Your tutor says: {part.comment}" * bool(part.comment),
        *part.remarks,
    ]
    yield Bullets(tuple((line,) for line in said if line))
    yield from part.working
    if part.key:
        yield from (para(strong("Model answer")), *part.key)


def _question(
    marked: MarkedQuestion, notation: Notation, has_text: bool, working: bool
) -> QuestionFeedback:
    question = marked.question
    shown = marked.parts if marked.counts or marked.attempted else ()
    lost = [index for index, each in enumerate(shown) if each.marks < each.out_of]
    # A part's lead is more of the statement, which the parts after it need too.
    needed = max(lost, default=-1) if has_text else -1
    types = [question.parts[index].type or question.types[0] for index in lost if question.types]
    types = [each for each in dict.fromkeys(types) if each not in OWN_TYPES]
    level = f" --level {question.level}" * has_text
    return QuestionFeedback(
        marked=marked,
        statement=question.statement if needed >= 0 else (),
        parts=[_part(each, notation, at <= needed, working) for at, each in enumerate(shown)],
        practice=f"quizgen practice {' '.join(types)}{level}" if types else "",
    )


def _part(marked: MarkedPart, notation: Notation, with_lead: bool, working: bool) -> PartFeedback:
    part, verdict, typed = marked.part, marked.verdict, marked.typed[:LONGEST_SHOWN]
    if marked.unverified:  # the machine's guess is not the student's answer
        typed = ""
    answer, lost = part.answer, marked.marks < marked.out_of
    in_doubt = marked.status not in ("correct", "dropped") or lost
    read_as = ""
    if in_doubt and verdict.value is not None and not _DECIMALS.fullmatch(typed):
        read_as = wording.shown_value(answer, verdict.value, notation)
    key: Blocks = ()
    # A part whose marks were given away may well have a wrong key.
    if in_doubt and working and marked.amendment not in ("drop", "full-marks"):
        shown = wording.shown_value(answer, answer.value, notation)
        key = answer.value if isinstance(answer, Written) else (para(shown),)
    steps = part.working if lost and working else ()
    outcome, tone = wording.outcome(marked)
    return PartFeedback(
        marked=marked,
        lead=part.lead if with_lead else (),
        detail=part.detail if lost else (),
        options=answer.printed_options() if lost else (),
        outcome=outcome,
        tone=tone,
        typed=typed,
        read_as=read_as if read_as != typed and len(read_as) < 200 else "",
        key=key,
        comment=marked.judgement.comments if marked.judgement else "",
        remarks=wording.remarks(marked, notation, bool(steps))
        + (wording.points_made(marked, notation) if working else []),
        working=steps,
    )
