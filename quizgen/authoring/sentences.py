"""Whole sentences with named places, for mathematics or a story's words to fill."""

import re
from collections.abc import Mapping, Sized
from fractions import Fraction
from functools import lru_cache

from quizgen.authoring.quantities import labelled
from quizgen.authoring.setting import Setting
from quizgen.engine.factor import Assignment
from quizgen.model.blocks import Inline, Paragraph, Phrase, Text, listed, text
from quizgen.model.expressions import Expr, Num
from quizgen.model.question import Hint

Filling = Phrase | Fraction | int
_PLACE = re.compile(r"\{(\w+)\}")


def say(sentence: str, /, **places: Filling) -> Text:
    """The sentence with each `{name}` filled in.

    A tutor's words belong in the places, where a brace is only a brace.

    >>> say("Draw {count} samples of {what}.", count=3, what="{A}")
    ('Draw ', '3', ' samples of ', '{A}', '.')
    """
    return filled(sentence, places)


def filled(sentence: str, places: Mapping[str, Filling]) -> Text:
    opening, rest = _parsed(sentence)
    inlines: list[Inline] = [opening] if opening else []
    for name, words in rest:
        phrase = _phrase(places[name])
        if isinstance(phrase, tuple):
            inlines += phrase
        elif phrase:
            inlines.append(phrase)
        if words:
            inlines.append(words)
    return tuple(inlines)


@lru_cache(maxsize=4096)
def _parsed(sentence: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """The opening words, and then each place with the words after it."""
    opening, *rest = _PLACE.split(sentence)
    return opening, tuple(zip(rest[::2], rest[1::2], strict=True))


def tell(sentence: str, /, **places: Filling) -> Paragraph:
    """The same, as a paragraph."""
    return Paragraph(filled(sentence, places))


def hint(title: str, sentence: str, /, **places: Filling) -> Hint:
    """The same, as a hint."""
    return Hint(title, (tell(sentence, **places),))


def _phrase(filling: Filling) -> Phrase:
    if isinstance(filling, (tuple, str)):
        return filling
    if isinstance(filling, Expr):
        return labelled(filling)
    if isinstance(filling, Fraction):
        return Num(filling)
    return str(filling) if isinstance(filling, int) else filling


def plural(things: Sized | int, one: str, several: str) -> str:
    """The words that agree with so many things, as in `plural(nodes, "is", "are")`."""
    return one if (things if isinstance(things, int) else len(things)) == 1 else several


def facts(setting: Setting, evidence: Assignment) -> Text:
    """Words to follow "You learn": that it rains and that the road is shut."""
    return listed(text("that ", setting.clause(*each)) for each in evidence.items())


def you_learn(setting: Setting, evidence: Assignment) -> Text:
    """The evidence as a sentence and a space, or nothing if there is none."""
    return say("You learn {facts}. ", facts=facts(setting, evidence)) if evidence else ()
