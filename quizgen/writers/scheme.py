"""The mark scheme in words. Its figures come from the rules that the marker applies."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import ceil, floor
from typing import Any

from quizgen.marking import credit
from quizgen.model import answers as kinds
from quizgen.model.blocks import (
    Emphasis,
    Text,
    listed,
    text,
)
from quizgen.model.expressions import (
    Group,
    Num,
    Symbol,
)
from quizgen.model.numbers import exact_text, unit
from quizgen.model.question import Paper, Question, Rubric, part_letter
from quizgen.model.showing import brief, show
from quizgen.model.tolerance import Tolerance
from quizgen.writers.wording import by_figures, figures_shown, figures_text, sources

_MOST_SHOWN = 4
"""Of a part's other right answers."""


def marking_notes(paper: Paper) -> tuple[Text, ...]:
    """The rules that hold for every part, said once at the head of the solutions."""
    tolerance, parts = paper.rubric.tolerance, [part for _, part in paper.labelled_parts()]
    notes: list[str] = []
    if any(by_figures(part.answer) for part in parts):
        notes += _rule_for_numbers(tolerance)
    if (share_kept := paper.rubric.follow_through) and any(map(sources, parts)):
        earns = "full marks" if share_kept == 1 else f"{exact_text(share_kept)} of the marks"
        notes.append(
            "Where a part allows follow-through, an answer that is right given the student's own"
            f" earlier answers earns {earns}."
        )
    return (text(Emphasis(("Marking.",), strong=True), " ", " ".join(notes)),) if notes else ()


def _rule_for_numbers(tolerance: Tolerance) -> Iterator[str]:
    figures = tolerance.figures
    if tolerance.exact:
        yield "A number is right only if it is exact, in whatever form."
    else:
        yield (
            f"A number is right if it is within {exact_text(Fraction(500, 10**figures))}% of the"
            f" key or one unit of it at {figures_text(figures)}, or is the key rounded to"
            f" {figures_text(max(figures - 1, 1))}. A count must be exact."
        )
    if tolerance.exact or figures > 3:
        yield "A value that is right to only 1, 2 or 3 significant figures earns half marks."
    elif figures == 3:
        yield "The key rounded to 1 significant figure earns half marks."


def part_scheme(question: Question, index: int, rubric: Rubric) -> tuple[Text, ...]:
    """A part's mark scheme: a line on what earns marks, then one for each kind of mistake."""
    part = question.parts[index]
    sentences = list(_accepted(part.answer, rubric.tolerance))
    if partial := credit.rule(part.answer):
        sentences.append(text(partial))
    earlier = {each.name: at for at, each in enumerate(question.parts[:index])}
    if rubric.follow_through and (used := sorted(earlier[name] for name in sources(part))):
        letters = listed(f"({part_letter(at)})" for at in used)
        sentences.append(text("Allow follow-through from ", letters, "."))
    lines = [_parted(sentences, " ")]
    return tuple(filter(None, [*lines, *_mistakes(question, index, rubric)]))


def _mistakes(question: Question, index: int, rubric: Rubric) -> Iterator[Text]:
    """Advice is printed once in a question. A later part gives the values and points back."""
    part = question.parts[index]
    first_in = {
        mistake.advice: at
        for at, earlier in reversed([*enumerate(question.parts[:index])])
        for mistake in earlier.mistakes
    }
    values: dict[str | int, list[Text]] = {}
    for mistake in part.mistakes:
        shown = _mistaken(part.answer, mistake.value, rubric)
        values.setdefault(first_in.get(mistake.advice, mistake.advice), []).append(shown)
    repeated: list[Text] = []
    for advice, some in values.items():
        # A list of states has commas of its own.
        numeric = isinstance(part.answer, kinds.Numeric)
        either = listed(some, "or") if numeric else _parted(some, " or ")
        if isinstance(advice, str):
            yield text(Emphasis(("Mistake:",)), " ", either, ".\N{EN SPACE}", advice)
        else:
            label = f"Mistake{'s' * (len(some) > 1)} as in ({part_letter(advice)}):"
            repeated.append(text(Emphasis((label,)), " ", either, "."))
    # With two options, the wrong one needs no naming.
    if not isinstance(part.answer, kinds.Choice) or len(part.answer.options) > 2:
        yield _parted(repeated, "\N{EN SPACE}")


def _parted(texts: Iterable[Text], between: str) -> Text:
    return text(*(piece for each in texts for piece in (between, each)))[1:]


def _mistaken(answer: kinds.Answer, value: Any, rubric: Rubric) -> Text:
    figures = figures_shown(answer, value, rubric)
    if isinstance(answer, kinds.Number):
        return (brief(value, figures),)
    if isinstance(answer, kinds.Choice):
        return (answer.options[value].name,)
    if isinstance(answer, kinds.Numbers):
        return (Group(tuple(brief(each, figures) for each in value)),)
    return show(answer, value, figures)


def _accepted(answer: kinds.Answer, tolerance: Tolerance) -> Iterator[Text]:
    if isinstance(answer, kinds.Number):
        if allowed := accepted_range(answer, tolerance):
            low, high = allowed
            shorter = tolerance.shorter_forms(answer, answer.value)
            more = [Num(each, "decimal") for each in shorter if not low <= each <= high]
            span = text(Num(low, "decimal"), " to ", Num(high, "decimal"))
            yield text("Accept ", span, (", or ", *listed(more, "or")) if more else (), ".")
    elif isinstance(answer, kinds.Numbers):
        if answer.margin is not None:
            yield text("Accept each entry to within ", Num(answer.margin), ".")
    elif isinstance(answer, kinds.Written):
        yield text("The tutor marks this part.")
    elif isinstance(answer, kinds.Ordering) and answer.before is not None:
        pairs = [text(Symbol(first), " before ", Symbol(second)) for first, second in answer.before]
        yield text("Accept any order", (" with ", *listed(pairs)) if pairs else (), ".")
    elif not isinstance(answer, kinds.Choice | kinds.States):
        if isinstance(answer, kinds.Expression):
            yield text("Accept the terms in any order.")
        if isinstance(answer, kinds.Route):
            yield text("Accept the path from either end.")
        if others := [show(answer, each) for each in answer.also if each != answer.value]:
            shown = _parted(others[:_MOST_SHOWN], "; ")
            rest = len(others) - _MOST_SHOWN
            yield text("Also accept ", shown, f"; and {rest} more." if rest > 0 else ".")


def accepted_range(answer: kinds.Number, tolerance: Tolerance) -> tuple[Fraction, Fraction] | None:
    """The ends of the accepted range, rounded inwards. None if only the key itself is right."""
    key = answer.value
    if not (allowance := tolerance.allowance(answer, key)):
        return None
    step = unit(key, tolerance.figures + 1) if answer.margin is None else unit(allowance, 2)
    low, high = ceil((key - allowance) / step) * step, floor((key + allowance) / step) * step
    return (
        (max(low, Fraction(0)), min(high, Fraction(1)))
        if answer.scale == "probability"
        else (low, high)
    )
