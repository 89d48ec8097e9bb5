"""Turns any question into a multiple-choice one.

Were each part's wrong options drawn alone, the right ones would be the only ones that agree with
each other. So each wrong option is carried through the later parts, as the right one is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

from quizgen.draw.stream import Stream
from quizgen.model.answers import Answer, Choice, Number, Option
from quizgen.model.blocks import para
from quizgen.model.question import Mistake, Part
from quizgen.model.tolerance import Tolerance
from quizgen.papers.chains import following, repeats_earlier_key
from quizgen.papers.wrong_chains import WRONG, Chains, Options

LETTERS = "ABCD"
HIGHEST = Fraction(88, 100)
_FOR_CHOOSING = {
    "Write down ": "Find ",
    "Write ": "Express ",
    " Use a summation sign for each variable that is summed out.": "",
    ", with a summation sign for each variable that is summed out": "",
    " If you use a factor from an earlier step, write it out in full.": "",
    ", and do not put in their values": "",
    " Give their numbers.": "",
}


class Offer(NamedTuple):
    """A part, and the values that it offers in printed order. With none, it stays as it is."""

    part: Part
    values: Sequence[Any] = ()


def has_room_above(answer: Answer) -> bool:
    """Near 1 the key could only be the largest option, which would give it away."""
    return not (
        isinstance(answer, Number) and answer.scale == "probability" and answer.value > HIGHEST
    )


def as_multiple_choice(part: Part, stream: Stream, tolerance: Tolerance) -> Part:
    """One part, for a reader who sees no options for the others."""
    return posed(_offer(part, _wrong_options(part, stream), stream), tolerance)


def offers(parts: Sequence[Part], stream: Stream, tolerance: Tolerance) -> list[Offer]:
    parts = [_without_earlier_keys(part, parts) for part in parts]
    if not any(part.formula for part in parts):
        return [_offer(part, _wrong_options(part, stream), stream) for part in parts]
    chains = Chains(parts, stream, tolerance).best()
    found = []
    for part in _with_carried_mistakes(parts, chains):
        wrong = [each for each in chains[part.name] if each is not None]
        found.append(_offer(part, () if isinstance(part.answer, Choice) else wrong, stream))
    return found


def _without_earlier_keys(part: Part, parts: Sequence[Part]) -> Part:
    kept = (each for each in part.mistakes if not repeats_earlier_key(parts, part, each.value))
    return replace(part, mistakes=tuple(kept))


def _with_carried_mistakes(parts: Sequence[Part], chains: Options) -> Iterator[Part]:
    """An option that follows from nothing but known mistakes is diagnosed as the first of them."""
    causes: dict[tuple[str, int], Mistake] = {}
    for part in parts:
        carried = []
        for chain, value in enumerate(chains[part.name]):
            if value is None or isinstance(part.answer, Choice):
                continue
            earlier = [causes[name, chain] for name in part.needs if (name, chain) in causes]
            if own := [each for each in part.mistakes if each.value == value]:
                causes[part.name, chain] = own[0]
            elif earlier and len(earlier) == len(part.needs):
                led = following(part, parts, {name: chains[name][chain] for name in part.needs})
                if led is not None and part.answer.matches(led, value):
                    cause = causes[part.name, chain] = earlier[0]
                    advice = f"This follows from a mistake in an earlier part: “{cause.advice}”"
                    carried.append(cause.saying(advice).again().giving(value))
        yield replace(part, mistakes=(*part.mistakes, *carried))


def posed(offer: Offer, tolerance: Tolerance) -> Part:
    """A choice has no value to follow through from, so every formula goes."""
    (part, values), answer = offer, offer.part.answer
    if not values:
        return replace(part, formula=None)
    options = tuple(
        Option(LETTERS[i], shown=answer.show_option(value, tolerance.figures))
        for i, value in enumerate(values)
    )
    mistakes = tuple(m.giving(values.index(m.value)) for m in part.mistakes if m.value in values)
    choice = Choice(values.index(answer.value), options)
    note = answer.note_on_options()
    detail = (*part.detail, para(note)) if note else part.detail
    return replace(part, detail=detail, answer=choice, formula=None, mistakes=mistakes)


def worded_for_choosing(part: Part) -> Part:
    """A type's prompt, without the words that tell a student to write the answer out."""

    def reworded(words: str) -> str:
        for old, new in _FOR_CHOOSING.items():
            words = words.replace(old, new)
        return words

    if not part.answer.printed_options():
        return part
    prompt = tuple(reworded(each) if isinstance(each, str) else each for each in part.prompt)
    return replace(part, prompt=prompt)


def _offer(part: Part, wrong: Sequence[Any], stream: Stream) -> Offer:
    return Offer(part, stream.shuffled([part.answer.value, *wrong]) if wrong else ())


def _wrong_options(part: Part, stream: Stream) -> list[Any]:
    return part.answer.wrong_options([each.value for each in part.mistakes], WRONG, stream)
