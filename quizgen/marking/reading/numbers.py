"""One number, with the labels, notes and second forms that students put around it."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from quizgen.marking.reading.arithmetic import calculate
from quizgen.marking.reading.text import (
    Unreadable,
    clean,
    is_label,
    split_outside,
    unbracketed,
    unlabelled,
    without_part,
)
from quizgen.model.answers import Number, Scale
from quizgen.model.numbers import roundings
from quizgen.model.tolerance import Tolerance

_PLAIN = re.compile(r"([0-9]{1,30})(?:\.([0-9]{1,30})|/([1-9][0-9]{0,30}))?(%?)")
"""Most answers, which need no grammar."""
_ABOUT = r"(?:approx(?:\.|imately)?|about|around|roughly)"
_FIGURES = (
    r"(?:s\.? ?f|d\.? ?p|sig\.? ?figs?|significant (?:figures?|digits?)|decimal(?:s| places?))"
)
_PRECISION = rf"(?:(?:rounded |correct )?to )?(?:[1-9]|two|three|four)[ .]?{_FIGURES}\.?"
_NOTE = re.compile(
    rf" ?[(\[](?:{_PRECISION}|{_ABOUT}|rounded|exact(?:ly)?)[)\]]$|,? (?:{_PRECISION}|{_ABOUT})$",
    re.IGNORECASE,
)
_OPENING = re.compile(rf"^(?:∴|{_ABOUT}) ?", re.IGNORECASE)
_UNITS = {
    "probability": "chance|probability",
    "count": "free|independent|table|more|fewer|(?:in )?total|entry|entries|probabilities"
    "|(?:param|parameter|number|value|sample|row|variable|edge|arrow|path|graph|multiplication"
    "|addition|operation|particle)s?",
    "odds": "in favou?r",
    "ratio": "times|samples",
    "utility": "(?:util|unit|point)s?|utility",
}
_IN_SYMBOLS = re.compile(r"[-+*/·\d.() ]*(?:P\([^()]+\)[-+*/·\d.() ]*)+")
"""A step of working that still holds a term, such as 0.18 / P(e)."""
_DATE = re.compile(
    r"\d{1,4}([/.])\d{1,2}\1\d{1,4}(?: .*)?|\d{4}-\d\d?-\d\d?(?:[ T].*)?|\d\d?-\d\d?-\d{4}"
    r"|0[1-9][/-]\d+(?:-\d+)?|\d+[/-]0[1-9](?:-\d+)?|\d+:\d\d:\d\d.*"
    r"|(?:\d+[-./ ]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?:[-./ ]+\d+)*",
    re.IGNORECASE,
)
_DECIMAL = re.compile(r"-?([\d.,·]+)(?:[eE][-+]?\d+| ?%| ?[*x] ?10\^\S+)?")
_THOUSANDS = r"(?<![\d.,])[1-9]\d{{0,2}}(?:{0}\d{{3}})+(?![\d,])"


def is_possible(value: Fraction, scale: Scale) -> bool:
    if scale == "probability":
        return 0 <= value <= 1
    if scale == "count":
        return value >= 0 and value.denominator == 1
    return scale != "odds" or value >= 0


def read_number(typed: str, scale: Scale) -> Fraction:
    if plain := _PLAIN.fullmatch(typed):
        whole, places, bottom, percent = plain.groups("")
        if not (bottom and whole[0] == "0" and whole != "0"):  # 01/03 is a date
            return Fraction(int(whole + places), int(bottom or 1) * 10 ** len(places + 2 * percent))
    return _read(clean(typed), scale)


@lru_cache(maxsize=4096)
def _read(text: str, scale: Scale) -> Fraction:
    text = unlabelled(_OPENING.sub("", without_part(text)).replace(") is ", ") = "))
    forms = [_bare(each, scale) for each in split_outside(text, "[-=]>|[=≈~]") if each]
    while forms[1:] and (is_label(forms[0]) or _IN_SYMBOLS.fullmatch(forms[0])):
        del forms[0]
    if not forms:
        raise Unreadable("it holds no number")
    forms[-1:] = _alternatives(forms[-1], scale)
    return _agreed([each for form in forms for each in _with_aside(form, scale)], scale)


def _alternatives(form: str, scale: Scale) -> list[str]:
    """`3/7 or 0.429` is one answer in two spellings. `0.43 or 0.429` and `3/7 or 0.4` hedge."""
    both = [without_note(each) for each in form.split(" or ")]
    if len(both) != 2:
        return [form]
    spellings = {re.sub(r"[^/%:]", "", each) for each in both}
    first, second = (_value(each, scale) for each in both)
    rule = Number(first, "ratio")
    same = Tolerance().accepts(rule, first, second) or Tolerance().accepts(rule, second, first)
    if len(spellings) == 1 or not same:
        raise Unreadable("it offers two answers")
    return both


def without_note(text: str) -> str:
    """The text without an ellipsis, or a closing remark such as `(3 s.f.)`."""
    return re.sub(r"(?<=\d)\.\.\.(?![\d.])", "", _NOTE.sub("", text)).rstrip(". ")


def _bare(form: str, scale: Scale) -> str:
    form = re.sub(f"(?i)(?: (?:{_UNITS[scale]})){{1,3}}$", "", without_note(_OPENING.sub("", form)))
    return re.sub("[£€]", "", form) if scale == "utility" else form


def _with_aside(form: str, scale: Scale) -> list[tuple[str, Fraction]]:
    """Each form with its value. In `19/118 (0.161)` the bracket is a second form, not a factor."""
    aside = re.fullmatch(r"([^()]*[\d%])( ?)\([=≈~]? ?([^()]+)\)", form)
    if not aside or (not aside[2] and (aside[1] == aside[3] or re.search("[-+]", aside[3]))):
        return [(form, _value(form, scale))]
    with suppress(Unreadable):
        both = [(each, _value(each, scale)) for each in (aside[1], aside[3])]
        _agreed(both, scale)
        if aside[2] and aside[1] != aside[3]:
            return both
        aside = None
    # What is left may be a product, a recurring decimal as in 0.1(6), or a second guess.
    if not aside or (aside[2] and _DECIMAL.fullmatch(aside[3])) or re.search(r"\.\d*\(\d+\)", form):
        raise Unreadable("the bracket could be a factor or another answer")
    return [(form, _value(form, scale))]


def _agreed(forms: list[tuple[str, Fraction]], scale: Scale) -> Fraction:
    """The most precise of several forms, if the others are it, more or less rounded."""

    if len(forms) == 1:
        return forms[0][1]

    def precision(form: tuple[str, Fraction]) -> int:
        decimal = _DECIMAL.fullmatch(form[0])
        return len(re.sub(r"\D", "", decimal[1]).strip("0")) if decimal else 1000

    best = max(reversed(forms), key=precision)[1]
    rule = Number(best, "count" if scale == "count" else "ratio")
    for _, value in forms:
        coarse = scale != "count" and value != best and value in roundings(best, 1)
        if not (coarse or Tolerance().accepts(rule, best, value)):
            raise Unreadable("it gives values that disagree")
    return best


def _value(form: str, scale: Scale) -> Fraction:
    if _DATE.fullmatch(form):
        raise Unreadable("it looks like a date or a time, which a spreadsheet may have made of it")
    sides = re.split(r" ?: ?|[ -]to[ -]", unbracketed(form).lower())
    if len(sides) == 2 and scale not in ("odds", "ratio"):
        raise Unreadable("it is written as odds or a range, and one number was asked for")
    if len(sides) == 1 and scale == "probability":
        sides = re.split(" (?:in|out of|over) ", form.lower())
    if len(sides) == 2:
        form = "({})/({})".format(*sides)
    form = re.sub(r" ?per ?cent$", "%", form.lower()).replace("**", "^").replace("x", "*")
    form = re.sub(r"^([\d.,]+ ?/ ?[\d.,]+) ?%$", r"(\1)%", form)
    form = re.sub(r"\\frac ?(\d)(\d)", r"\\frac{\1}{\2}", form)
    form = re.sub(r"(?<![\d.,])(\d+) ?(\\frac\{\d+\}\{\d+\})", r"(\1+\2)", form)
    if re.search(r"\* ?10-\d+$", form):
        raise Unreadable("the power of ten has lost its ^")
    value = _with_commas(_with_spaces(_with_raised_dots(form, scale)), scale)
    span = re.fullmatch(r"[\d.,]+%? ?- ?[\d.,]+(%?)", form)
    if span and scale != "utility" and (value < 0 or (span[1] and value > 1)):
        raise Unreadable("it looks like a range")
    return value


def _with_raised_dots(form: str, scale: Scale) -> str:
    """A raised dot is a decimal point in 0·25 and 33·3%, and multiplies in 0.2·0.9 and 2·10^-3."""
    if "·" not in form:
        return form
    form = re.sub(r"(?<![\d.,])0·(?=\d)", "0.", form) if "." not in form else form.replace("·", "*")
    form = re.sub(r"·(?=10\^)|(?<=\d/\d)·(?=\d+/)|(?<=\d/\d\d)·(?=\d+/)", "*", form)
    if scale != "count" and ("." in form or _DECIMAL.fullmatch(form)):
        form = re.sub(r"(?<![\d.,·])(\d+)·(\d+)(?![\d.,·])", r"\1.\2", form)
    if scale != "count" and re.search(r"(?<![\d.,])\d+·\d+(?![\d.,])", form):
        raise Unreadable("the raised dot could be a decimal point or a multiplication")
    return form.replace("·", "*")


def _with_spaces(form: str) -> str:
    """Joins thousands, as in 1 024. Before a slash, they could as well be a mixed number."""
    if re.search(r"\d \d{3}/", form):
        raise Unreadable("it could be a mixed number or a fraction of thousands")
    return re.sub(_THOUSANDS.format(" "), lambda found: found[0].replace(" ", ""), form)


def _with_commas(form: str, scale: Scale) -> Fraction:
    """A comma is a decimal point or marks thousands. If both fit, the range must decide."""
    if "," not in form:
        return calculate(form)
    grouped = re.sub(_THOUSANDS.format(","), lambda found: found[0].replace(",", ""), form)
    spellings = [] if "," in grouped else [grouped]
    if "." not in form and scale != "count" and not re.search(r",\D|,\d+,|,$", form):
        spellings.append(form.replace(",", "."))
    values = set(map(calculate, spellings))
    if len(values) > 1:
        values = {value for value in values if is_possible(value, scale)}
    if len(values) != 1:
        raise Unreadable("its comma could be a decimal point, mark thousands or part a list")
    return values.pop()
