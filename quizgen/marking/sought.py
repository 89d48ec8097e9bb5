"""Which probability a part asks for, so that the key under another's name earns nothing."""

import re

from quizgen.model.answers import Number
from quizgen.model.answers.reading.labels import is_another_term, spelt
from quizgen.model.answers.reading.text import clean, split_outside, without_part
from quizgen.model.blocks import Equation
from quizgen.model.expressions import Num, Run, Term
from quizgen.model.question import Part
from quizgen.model.terms import TERM

_IN_PROMPT = rf"(?i)\b(?:find|compute|calculate|estimate|what is) ({TERM})"


def asked_in(part: Part) -> str:
    """The prompt, and then the terms that a prompt in words stands for."""
    prompt = part.prompt if isinstance(part.prompt, str) else "".join(map(spelt, part.prompt))
    return " ".join([prompt, *_named_terms(part)])


def mislabelled(typed: str, part: Part, asked: str) -> str:
    """Why a number's label says that it is not what is asked for, if it does."""
    if not isinstance(part.answer, Number):
        return ""
    label, *rest = split_outside(without_part(clean(typed)), "[=≈:]| is ")
    if rest and is_another_term(label, [*re.findall(_IN_PROMPT, asked), *_named_terms(part)]):
        return f"It gives the value of {label}, which is not what the question asks for."
    return ""


def _named_terms(part: Part) -> list[str]:
    return [spelt(each.steps[0]) for each in naming_equations(part)]


def naming_equations(part: Part) -> tuple[Equation, ...]:
    """All that marking needs of the working: each term that it shows to equal the key.

    A prompt in words names no term, so these say which one it means.
    """
    if not isinstance(part.answer, Number):
        return ()
    return tuple(
        Equation((step, result))
        for block in part.working
        if isinstance(block, Equation)
        if isinstance(result := block.steps[-1], Num) and result.value == part.answer.value
        for step in block.steps
        if isinstance(step, Term | Run)
    )
