"""A tutor's options, in one student's order, with the right ones worked out."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from string import ascii_uppercase

from quizgen.authoring.setting import Setting
from quizgen.draw.redraw import require
from quizgen.draw.stream import Stream
from quizgen.model.answers import Choice, NameSet, Option, Selection
from quizgen.model.answers.reading.numbers import read_number
from quizgen.model.answers.reading.text import Unreadable
from quizgen.model.audit import TESTS
from quizgen.model.authored import OwnOption, OwnOptions
from quizgen.model.blocks import Inline, Text
from quizgen.model.expressions import (
    Expr,
    Known,
    Num,
    Op,
    Relation,
    Run,
    Stacked,
    Word,
    expr,
    product,
    total,
    vector,
)
from quizgen.questions.own.answers import answer_to, bound, exact_value


def shuffled(source: OwnOptions, stream: Stream) -> OwnOptions:
    moved = iter(stream.shuffled(each for each in source.options if not each.stays))
    options = tuple(each if each.stays else next(moved) for each in source.options)
    return OwnOptions(options, source.rule)


def key_formula(source: OwnOptions, known: dict[str, Known], setting: Setting | None) -> Expr:
    """Comes to the answer's entries, so that a choice follows through like any number."""
    tests = [each.test for each in source.options]
    if source.rule in ("largest", "smallest"):
        values = [bound(each, known, setting) for each in tests if isinstance(each, Expr)]
        values = [each if source.rule == "largest" else Op("-", (each,)) for each in values]
        numbers = list(map(exact_value, values))
        require(numbers.count(max(numbers)) == 1, f"two options tie for the {source.rule}")
        return Op("argmax", tuple(values))
    truths = [_truth(each, known, setting) for each in tests]
    if source.rule == "all":
        return vector(truths)
    require(exact_value(total(truths)) == 1, "exactly one of these options must be right")
    return Op("argmax", tuple(truths))


def choice_of(source: OwnOptions, formula: Expr, shown: Sequence[Text]) -> Choice | NameSet:
    """`shown` is each option's text, with the values in it."""
    require(len(set(shown)) == len(shown), "two options are the same")
    options = tuple(
        Option(own.name) if own.name else Option(letter, shown=words)
        for own, letter, words in zip(source.options, ascii_uppercase, shown, strict=False)
    )
    if source.rule != "all":
        key = int(exact_value(formula))
        _require_other_numbers(shown, [at == key for at in range(len(shown))])
        return Choice(key, options)
    names = tuple(each.name for each in options)
    truths = [bool(exact_value(each)) for each in getattr(formula, "items", ())]
    _require_other_numbers(shown, truths)
    right = tuple(name for name, truth in zip(names, truths, strict=True) if truth)
    feedback = tuple(map(_feedback, source.options))
    return Selection(right, names, options=options, feedback=feedback)


def _require_other_numbers(shown: Sequence[Text], truths: Sequence[bool]) -> None:
    """A student who ticked 2/4 for a key of 0.5 would be right, and get nothing."""
    numbers = list(zip(map(_number, shown), truths, strict=True))
    right = {number for number, truth in numbers if truth and number is not None}
    is_fair = all(truth or number not in right for number, truth in numbers)
    require(is_fair, "a wrong option is the same number as a right one")


def _number(option: Text) -> Fraction | None:
    """Its value, if it is nothing but a decimal, a fraction or a percentage."""
    spelt = "".join(map(_spelt, option)).strip()
    is_mixed = re.search(r"[\d)] *\(|\d +\d", spelt)  # 1½ would be read as a product
    with suppress(Unreadable):
        if re.fullmatch(r"[-−(]*[\d./() ]+%?", spelt) and not is_mixed:
            return read_number(spelt, "ratio")
    return None


def _spelt(item: Inline) -> str:
    """Unlike a label's spelling, it leaves nothing out, or 2√2 would pass for 2."""
    match item:
        case str(text) | Word(text):
            return text
        case Num(value):
            return f"({value})"
        case Run(items, "" | "()" as brackets):
            return brackets[:1] + "".join(map(_spelt, items)) + brackets[1:]
        case Stacked(top, bottom):
            return f"({_spelt(top)})/({_spelt(bottom)})"
    return "?"


def _feedback(option: OwnOption) -> Text:
    return (option.feedback,) if option.feedback else ()


def _truth(test: bool | Expr, known: dict[str, Known], setting: Setting | None) -> Expr:
    """1 if the condition holds, and otherwise 0."""
    if isinstance(test, bool):
        return expr(int(test))
    assert isinstance(test, Relation)
    if test.signs == ("⊥",):
        return expr(int(answer_to(test, known, setting).value == 0))
    # `compare` is 0, 1 or 2 for above, below and equal.
    cases = [(Fraction(left), Fraction(right)) for left, right in ((1, 0), (0, 1), (0, 0))]
    sides = pairwise(bound(test.operands, known, setting))
    return product(
        Op("pick", (Op("compare", pair), *(expr(int(TESTS[sign](*case))) for case in cases)))
        for sign, pair in zip(test.signs, sides, strict=True)
    )
