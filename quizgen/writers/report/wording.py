"""The sentences that tell a student, or the tutor, how the marking went."""

from fractions import Fraction
from typing import Any

from quizgen.marking.entries import Amendment
from quizgen.marking.results import MarkedPart, MarkedScript
from quizgen.marking.summary import Query
from quizgen.model import answers as kinds
from quizgen.model.answers.reading.products import OUTSIDE
from quizgen.model.expressions import Notation
from quizgen.model.numbers import LARGEST_DENOMINATOR, decimal_text, is_short_decimal, rounded_text
from quizgen.writers.plain import plain
from quizgen.writers.spreadsheets import number_text


def quoted(given: str | Fraction) -> str:
    """A typed answer, or a mark given by hand."""
    return repr(given[:100]) if isinstance(given, str) else f"a mark of {number_text(given)}"


def shown_value(answer: kinds.Answer, value: Any, notation: Notation) -> str:
    """A value for people to read. A fraction has its decimal beside it, so is never a date."""
    if isinstance(answer, kinds.Number):
        return _shown_number(value)
    if isinstance(answer, kinds.Numbers):
        return ", ".join(map(_shown_number, value))
    if isinstance(answer, kinds.Route):
        return answer.spell(value)
    return plain(answer.show(value), notation)


def _shown_number(value: Fraction) -> str:
    if is_short_decimal(value):
        return decimal_text(value)
    rounded = f"≈ {rounded_text(value, 4)}"
    return f"{value} {rounded}" if value.denominator <= LARGEST_DENOMINATOR else rounded


def outcome(marked: MarkedPart) -> tuple[str, str]:
    """A few words for the status, and the name of its colour."""
    if marked.decided:
        return "Marked by your tutor", "tutor"
    if marked.status == "pending":
        return _OUTCOMES["unreadable"]
    if marked.amendment in _OUTCOMES:
        return _OUTCOMES[marked.amendment]
    return _OUTCOMES[marked.verdict.status]


_OUTCOMES = {
    "correct": ("Correct", "right"),
    "follow-through": ("Follows from your earlier answer", "right"),
    "imprecise": ("Not precise enough", "part"),
    "partial": ("Partly right", "part"),
    "wrong": ("Not right", "wrong"),
    "unreadable": ("For your tutor to mark", "tutor"),
    "blank": ("Not answered", "blank"),
    "drop": ("Taken out of the paper", "blank"),
    "full-marks": ("Everyone gets the marks for this part", "right"),
    "accept": ("Accepted by your tutor", "tutor"),
}


def remarks(marked: MarkedPart, notation: Notation, with_working: bool) -> list[str]:
    """What the student is told about a part. Where no known mistake matches, none is invented."""
    verdict, answer = marked.verdict, marked.part.answer
    if marked.amendment in ("drop", "full-marks") or verdict.status in ("correct", "blank"):
        return []
    if marked.decided or marked.unverified or marked.amendment == "accept":
        return [verdict.mistake.advice] if verdict.mistake else []
    said = []
    if verdict.followed is not None:
        value = shown_value(answer, verdict.followed, notation)
        said.append(f"Your earlier answers lead to {value}, so you were marked against that.")
    if verdict.mistake:
        said.append(verdict.mistake.advice)
    elif verdict.status == "imprecise":
        said.append("This is the right value, but less precise than the paper asked.")
    elif isinstance(answer, kinds.Expression) and OUTSIDE in repr(verdict.value):
        said.append("A term that holds a summed variable must stand inside that sum.")
    elif verdict.status == "partial" and verdict.value is None:
        said.append("What you wrote is right, but you left some of the boxes empty.")
    elif verdict.status in ("wrong", "partial"):
        check = "Compare your working with the one below." if with_working else "Check each step."
        said.append(f"This is not one of the usual mistakes, so it may be a slip. {check}")
    if verdict.status == "partial":
        said.append(answer.credit_rule())
    if verdict.status == "unreadable" and not isinstance(answer, kinds.Written):
        said.append(f"It could not be marked automatically. {verdict.reason}")
    return said


def points_made(marked: MarkedPart, notation: Notation) -> list[str]:
    """Where a written answer lost marks, how it fared on each point of the scheme."""
    answer, said = marked.part.answer, marked.judgement
    made = {each.point for each in said.ticked if each.point} if said else set()
    if not (made and isinstance(answer, kinds.Written) and marked.marks < marked.out_of):
        return []
    return [
        f"You {'made' if n in made else 'missed'} this point: {plain(point.text, notation)}"
        for n, point in enumerate(answer.points, 1)
    ]


def tutor_verdict(marked: MarkedPart) -> str:
    """What the marker made of an answer, before any person's decision."""
    verdict = marked.verdict
    said = [verdict.reason]
    if verdict.status != "unreadable":
        said.insert(
            0, f"It is marked '{verdict.status}', which earns {number_text(verdict.marks)}."
        )
    if marked.status == "pending" and not marked.part.answer.by_hand:
        guess = marked.ink and marked.ink.reading is not None
        ok = "'ok' if the answer shown is what is written, or else " if guess else ""
        said.append(f"Under 'reading', type {ok}what is written.")
    if verdict.explanation:
        said.append(f"The student's reason is {verdict.explanation[:200]!r}.")
    return " ".join(filter(None, said))


def queries(marked: MarkedScript) -> list[Query]:
    """The answers that belong on the review list: in doubt, decided there, or changed since."""
    notation = marked.rubric.notation
    return [
        Query(
            each.label,
            shown_value(each.part.answer, each.part.answer.value, notation),
            tutor_verdict(each),
            plain(each.part.prompt, notation),
        )
        for each in marked.parts
        if each.amendment not in ("drop", "full-marks")
        if each.verdict.reason
        or each.label in marked.script.past
        or (each.judgement and (each.judgement.comment or not each.judgement.by_hand))
    ]


def amendment_text(amendment: Amendment) -> str:
    part = amendment.part + f" ({amendment.only})" * bool(amendment.only)
    marks = "full marks" if amendment.marks is None else f"a mark of {number_text(amendment.marks)}"
    return {
        "drop": f"Part {part} is dropped, and is no longer in the total.",
        "full-marks": f"Everyone gets the marks for part {part}.",
        "answer": f"The answer to part {part} is now {amendment.formula}.",
        "accept": f"In part {part}, {amendment.formula} is accepted for {marks}.",
        "undo": f"The last amendment to part {part} is undone.",
    }[amendment.action]
