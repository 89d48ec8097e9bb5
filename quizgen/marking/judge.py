"""Marks the parts of a question: as given, then with the student's own earlier values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from typing import Any, Literal, NamedTuple

from quizgen.marking.following import Earlier, followed, is_copy
from quizgen.marking.reasons import conclusions, read_with_reason
from quizgen.marking.sought import asked_in, mislabelled
from quizgen.model.answers import Answer, Choice, Number
from quizgen.model.answers.kind import NONE
from quizgen.model.answers.reading.numbers import read_number
from quizgen.model.answers.reading.text import Unreadable, is_blank, is_dash
from quizgen.model.errors import QuizgenError
from quizgen.model.expressions import Expr, Run, references
from quizgen.model.question import Mistake, Part
from quizgen.model.tolerance import STANDARD, Tolerance

Status = Literal[
    "correct", "follow-through", "imprecise", "partial", "wrong", "unreadable", "blank"
]


class Verdict(NamedTuple):
    status: Status
    marks: Fraction = NONE
    value: Any = None
    """The answer as it was read. The `spell` and `show` of its kind print it."""
    mistake: Mistake | None = None
    reason: str = ""
    """Why a person should look, in whole sentences. It never holds the key."""
    followed: Any = None
    """The value that the student's earlier answers lead to, if that is what earned the marks."""
    explanation: str = ""
    """The reason that the student gave beside the answer, kept for the tutor."""

    @property
    def diagnosis(self) -> str | None:
        return self.mistake.id if self.mistake else None


@dataclass(frozen=True, slots=True)
class _Rules:
    tolerance: Tolerance
    follow_through: Fraction
    is_final: bool


def mark_parts(
    parts: Sequence[Part],
    typed: Sequence[str],
    tolerance: Tolerance = STANDARD,
    follow_through: Fraction = Fraction(1),
    is_final: bool = False,
) -> list[Verdict]:
    """A verdict for each typed answer to the first parts of one question.

    `is_final` is for work that was handed in, where nobody can be asked to fill an empty box.
    """
    rules = _Rules(tolerance, follow_through, is_final)
    verdicts: list[Verdict] = []
    earlier: dict[str, tuple[Part, Verdict]] = {}
    for part, text in zip(parts, typed, strict=False):
        verdicts.append(_mark(part, text, rules, earlier))
        earlier[part.name] = part, verdicts[-1]
    return verdicts


def check_probability(typed: str, exact: Any) -> Verdict:
    """Marks one typed probability out of 1. `exact` is a Fraction, a sympy Rational or "9/13"."""
    try:
        if isinstance(exact, str):
            key = read_number(exact, "probability")
        else:
            key = Fraction(int(exact.numerator), int(exact.denominator))
    except (Unreadable, AttributeError):
        message = f"the key {exact!r} is not exact. Give a Fraction, or text such as '9/13'."
        raise QuizgenError(message) from None
    if not 0 <= key <= 1:
        raise QuizgenError(f"the key {key} is no probability. Give a value from 0 to 1.")
    part = Part(name="", prompt=(), marks=1, answer=Number(key))
    return mark_parts([part], ["" if typed is None else str(typed)])[0]


def diagnose(answer: Answer, mistakes: Sequence[Mistake], value: Any) -> Mistake | None:
    """The known mistake that leads to this value."""
    known = [mistake for mistake in mistakes if mistake.value is not None]
    position = answer.nearest([mistake.value for mistake in known], value)
    return None if position is None else known[position]


def _mark(
    part: Part, text: str, rules: _Rules, earlier: Mapping[str, tuple[Part, Verdict]]
) -> Verdict:
    answer = part.answer
    if is_blank(text) or (answer.by_hand and is_dash(text)):
        return Verdict("blank")
    if answer.by_hand:
        model = answer.spell(answer.value).split()
        if text.lstrip("'").split(maxsplit=len(model)) == model:
            return Verdict("correct", Fraction(part.marks))
        return Verdict("unreadable", reason="A written answer is for a person to mark.")
    if rules.is_final and (completed := answer.completed(text)):
        # A wrong entry beside an empty box is for a person, since later parts may follow from it.
        whole, share = completed
        if share and (verdict := _mark(part, whole, rules, earlier)).status == "correct":
            return Verdict("partial", _portion(verdict.marks, share))
    # Most answers are bare numbers, which have no words to hold against the prompt.
    bare = not text.strip("0123456789./, ")
    asked = "" if bare else asked_in(part)
    try:
        value, stated, explanation, doubt = read_with_reason(answer, text, asked)
    except Unreadable as error:
        if rules.is_final and is_dash(text) and not _may_be_a_dash(answer):
            return Verdict("blank")
        return Verdict("unreadable", reason=str(error))
    verdict = _judged(part, value, stated, rules, earlier)
    if verdict.marks and not (doubt or bare):
        doubt = answer.doubt_if_right(stated, asked) or mislabelled(stated, part, asked)
    for last in conclusions(answer, explanation) if explanation and not doubt else ():
        if _judged(part, last.value, last.answer, rules, earlier).marks > verdict.marks:
            doubt = "It starts with one value and ends with another."
    if doubt:
        verdict = Verdict("unreadable", reason=doubt)
    return verdict._replace(explanation=explanation) if explanation else verdict


def _may_be_a_dash(answer: Answer) -> bool:
    """Whether a dash could mean the key, by standing for 0, for none or for a minus sign."""
    if isinstance(answer, Choice):
        return answer.options[answer.value].shown in (("-",), ("−",), (Run(("−",)),))
    return not answer.value


def _judged(
    part: Part,
    value: Any,
    text: str,
    rules: _Rules,
    earlier: Mapping[str, tuple[Part, Verdict]],
) -> Verdict:
    answer = part.answer
    marks = part.marks if isinstance(part.marks, Fraction) else Fraction(part.marks)
    status, share = answer.compare(value, rules.tolerance)
    if status == "correct":
        return Verdict(status, marks, value)
    if reason := answer.doubt_of_scale(value, rules.tolerance):
        return Verdict("unreadable", reason=reason)
    mistake = diagnose(answer, part.mistakes, value)
    if mistake and status == "imprecise":
        status, share = "wrong", NONE
    verdict = Verdict(status, _portion(marks, share), value, mistake)
    if earlier and (formula := part.formula) is not None:
        used = {known.part: earlier[known.part] for known in references(formula) if known.part}
        if not any(_is_copied(*each, earlier) for each in ((part, verdict), *used.values())):
            verdict = _following(answer, formula, marks, verdict, rules, used)
    in_doubt = verdict.status in ("wrong", "partial") and not mistake
    if in_doubt and (reason := answer.doubt_if_wrong(value, text)):
        return Verdict("unreadable", reason=reason)
    if in_doubt and (reason := answer.warning(value, text)):
        return verdict._replace(reason=reason)
    return verdict


def _is_copied(part: Part, verdict: Verdict, earlier: Mapping[str, tuple[Part, Verdict]]) -> bool:
    """A right answer, or one that a known mistake leads to, took work wherever else it stands."""
    if verdict.status == "correct" or verdict.mistake or part.may_repeat:
        return False
    before = takewhile(lambda each: each[0] is not part, earlier.values())
    return is_copy(part.answer, verdict.value, (Earlier(p.answer, v.value) for p, v in before))


def _following(
    answer: Answer,
    formula: Expr,
    marks: Fraction,
    given: Verdict,
    rules: _Rules,
    used: Mapping[str, tuple[Part, Verdict]],
) -> Verdict:
    """The better of the verdict as given and the one under the student's earlier answers."""
    statuses = {verdict.status for _, verdict in used.values()}
    # An earlier answer that was accepted is no error, however it was rounded, so it costs nothing.
    rate = rules.follow_through if statuses - {"correct", "blank"} else Fraction(1)
    own = {name: Earlier(part.answer, verdict.value) for name, (part, verdict) in used.items()}
    if rate and (key := followed(answer, formula, own)):
        status, share = key.compare(given.value, rules.tolerance)
        earned = _portion(marks * rate, share)
        if status == "correct" and earned >= given.marks:
            return Verdict("follow-through", earned, given.value, followed=key.value)
        if earned > given.marks and not (given.mistake and status == "imprecise"):
            return Verdict(status, earned, given.value, given.mistake, followed=key.value)
        if reason := key.doubt_of_scale(given.value, rules.tolerance):
            return Verdict("unreadable", reason=reason)
    if rate and "unreadable" in statuses and not given.mistake:
        return given._replace(reason="It may follow from an earlier answer that could not be read.")
    return given


def _portion(marks: Fraction, share: Fraction) -> Fraction:
    """Odd shares go to the nearest hundredth of a mark, so that printed marks add up."""
    return marks * share if share.denominator <= 2 else round(marks * share, 2)
