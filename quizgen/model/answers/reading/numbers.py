"""One number, with the labels, notes and second forms that students put around it."""

import re
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from math import factorial

from quizgen.model.answers.reading.arithmetic import calculate
from quizgen.model.answers.reading.text import (
    Unreadable,
    clean,
    is_altered,
    is_label,
    split_outside,
    unbracketed,
    unlabelled,
    without_part,
)
from quizgen.model.numbers import roundings
from quizgen.model.tolerance import STANDARD, Measure, Scale

BRACKET_DOUBT = "Is the bracket a factor, or your working? Put * or = before it."
POINT_DOUBT = "Is the point a decimal point, or does it mark thousands? Write thousands without it."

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
    "count": "free|independent|table|more|fewer|less|extra|(?:in )?total|entry|entries"
    "|probabilities"
    "|(?:param|parameter|number|value|sample|row|variable|edge|arrow|path|graph|multiplication"
    "|addition|operation|particle|case|product)s?",
    "odds": "in favou?r",
    "ratio": "times|samples",
    "utility": "(?:util|unit|point)s?|utility",
}
_OTHER_SCALE = {"probability": "odds", "odds": "probability"}
_DIRECTIONS = (r"more|extra|additional|increase\w*|gains?", r"fewer|less|sav\w+|decrease\w*")
_POINTED = re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:\.\d{3})+(?![\d.])")
"""Thousands, as much of Europe writes them."""
_IN_SYMBOLS = re.compile(r"[-+*/·\d.() ]*(?:P\([^()]+\)[-+*/·\d.() ]*)+")
"""A step of working that still holds a term, such as 0.18 / P(e)."""
_DATE = re.compile(
    r"\d{1,4}([/.])\d{1,2}\1\d{1,4}(?: .*)?|\d{4}-\d\d?-\d\d?(?:[ T].*)?|\d\d?-\d\d?-\d{4}"
    r"|0[1-9][/-]\d+(?:-\d+)?|\d+[/-]0[1-9](?:-\d+)?|\d+:\d\d:\d\d.*"
    r"|(?:\d+[-./ ]+)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*(?:[-./ ]+\d+)*",
    re.IGNORECASE,
)
_MOST_SUMS = 8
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
    if (label := _OTHER_SCALE.get(scale)) and re.match(rf"(?i)(?:the )?{label} ?[=:≈]", text):
        raise Unreadable(f"It gives the {label}, which is not what the question asks for.")
    labelled = _OPENING.sub("", without_part(text)).replace(") is ", ") = ")
    text = unlabelled(labelled)
    forms = [_bare(each, scale) for each in split_outside(text, "[-=]>|[=≈~]") if each]
    # After `P(a) =`, the form `1 - P(¬a)` is working. Alone, it says what the number is.
    subject = forms[1:] and text == labelled
    if subject and is_altered(forms[0]) and not _is_working(forms[0], forms[1], scale):
        raise Unreadable(f"It gives the value of {forms[0]}. Give the answer itself.")
    while forms[1:] and _is_symbolic(forms[0]):
        del forms[0]
    if not forms:
        raise Unreadable("There is no number in it.")
    forms[-1:] = _alternatives(forms[-1], scale)
    return _agreed([each for form in forms for each in _with_aside(form, scale)], scale)


def _is_symbolic(form: str) -> bool:
    plain = re.sub(r"^1 ?[-/] ?", "", form)
    return is_label(plain) or bool(_IN_SYMBOLS.fullmatch(form))


def _is_working(formula: str, following: str, scale: Scale) -> bool:
    """`1 - P(a) = 1 - 0.4` puts a number into a formula, and α is 1 / P(e)."""
    formula, following = formula.replace(" ", ""), following.replace(" ", "")
    opening = re.match(r"\d+[-+*/]", formula)
    if opening and following.startswith(opening[0]):
        return True
    return scale == "ratio" and bool(re.match(r"\d+/P\(", formula))


def _alternatives(form: str, scale: Scale) -> list[str]:
    """`3/7 or 0.429` is one answer in two spellings. `0.43 or 0.429` and `3/7 or 0.4` hedge."""
    both = [without_note(each) for each in form.split(" or ")]
    if len(both) != 2:
        return [form]
    spellings = {re.sub(r"[^/%:]", "", each) for each in both}
    first, second = (_value(each, scale) for each in both)
    rule = Measure("ratio")
    same = STANDARD.accepts(rule, first, second) or STANDARD.accepts(rule, second, first)
    if len(spellings) == 1 or not same:
        raise Unreadable("It offers two answers. Give one.")
    return both


def without_note(text: str) -> str:
    """The text without an ellipsis, or a closing remark such as `(3 s.f.)`."""
    return re.sub(r"(?<=\d)\.\.\.(?![\d.])", "", _NOTE.sub("", text)).rstrip(". ")


def _bare(form: str, scale: Scale) -> str:
    form = re.sub(f"(?i)(?: (?:{_UNITS[scale]})){{1,3}}$", "", without_note(_OPENING.sub("", form)))
    return re.sub("[£€]", "", form) if scale == "utility" else form


def _with_aside(form: str, scale: Scale) -> list[tuple[str, Fraction]]:
    """Each form with its value. In `19/118 (0.161)` the bracket is a second form, not a factor."""
    if " " in form and (both := with_working(form, scale, gap=" ")):
        return both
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
        raise Unreadable("Is the number in brackets a factor, or another answer?")
    return [(form, _value(form, scale))]


def with_working(form: str, scale: Scale, gap: str = "") -> list[tuple[str, Fraction]]:
    """A number and then, in brackets, a calculation that gives it. Otherwise nothing."""
    found = re.fullmatch(rf"([\d./]+%?){gap}([(\[].*[-+*/^].*[)\]])", form)
    if not found or (working := unbracketed(found[2])) in (found[1], found[2]):
        return []
    try:
        _agreed(both := [(each, _value(each, scale)) for each in (found[1], working)], scale)
    except Unreadable:
        return []
    return both


def _agreed(forms: list[tuple[str, Fraction]], scale: Scale) -> Fraction:
    """The most precise of several forms, if the others are it, more or less rounded."""

    if len(forms) == 1:
        return forms[0][1]

    def precision(form: tuple[str, Fraction]) -> int:
        decimal = _DECIMAL.fullmatch(form[0])
        return len(re.sub(r"\D", "", decimal[1]).strip("0")) if decimal else 1000

    best = max(reversed(forms), key=precision)[1]
    rule = Measure("count" if scale == "count" else "ratio")
    for _, value in forms:
        coarse = scale != "count" and value != best and value in roundings(best, 1)
        if not (coarse or STANDARD.accepts(rule, best, value)):
            raise Unreadable("It gives values that are not equal to each other.")
    return best


def _value(form: str, scale: Scale) -> Fraction:
    if _DATE.fullmatch(form):
        raise Unreadable("It looks like a date or a time. A spreadsheet may have changed it.")
    if ".000" in form and has_pointed_fraction(form):
        raise Unreadable(POINT_DOUBT)
    sides = re.split(r" ?: ?|[ -]to[ -]", unbracketed(form).lower())
    if len(sides) == 2 and scale not in ("odds", "ratio"):
        raise Unreadable("It is written as odds or as a range. Give one number.")
    if len(sides) == 1 and scale == "probability":
        sides = re.split(" (?:in|out of|over) ", form.lower())
    if len(sides) == 2:
        form = "({})/({})".format(*sides)
    form = re.sub(r" ?per ?cent$", "%", form.lower()).replace("**", "^").replace("x", "*")
    form = re.sub(r"(?<=\d) ?e ?([-+]?) ?(?=\d)", r"e\1", form)
    form = re.sub(r"^([\d.,]+ ?/ ?[\d.,]+) ?%$", r"(\1)%", form)
    form = re.sub(r"\\frac ?(\d)(\d)", r"\\frac{\1}{\2}", form)
    form = re.sub(r"(?<![\d.,])(\d+) ?(\\frac\{\d+\}\{\d+\})", r"(\1+\2)", form)
    if re.search(r"\* ?10-\d+$", form):
        raise Unreadable("The power of ten seems to have lost its ^. Write it as in 2.5e-3.")
    value = _with_commas(_with_spaces(_with_raised_dots(form, scale)), scale)
    span = re.fullmatch(r"[\d.,]+%? ?- ?[\d.,]+(%?)", form)
    if span and scale != "utility" and (value < 0 or (span[1] and value > 1)):
        raise Unreadable("It looks like a range. Give one number.")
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
        raise Unreadable("Is the raised dot a decimal point, or does it multiply? Write . or *.")
    return form.replace("·", "*")


def _with_spaces(form: str) -> str:
    """Joins groups of digits, as in 1 024 and 0.692 307. Before a slash, they could as well be a
    mixed number."""
    grouped = r"(?<![\d.,])\d*[.,]\d{3}(?:(?: \d{3})+(?: \d\d?)?| \d\d)(?![\d.,/])"
    form = re.sub(grouped, lambda found: found[0].replace(" ", ""), form)
    if re.search(r"\d \d{3}/", form):
        raise Unreadable("Is it a mixed number, or does the space mark thousands? Leave it out.")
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
        found = re.search(r"(?<![\d.,])(\d+),(\d+)(?![\d.,])", form)
        if not found:
            raise Unreadable("Is it one number or several? Write one number, with no commas.")
        ways = [found[1] + found[2]] * (len(found[2]) == 3 or scale == "count")
        ways += [f"{found[1]}.{found[2]}"] * (scale != "count")
        raise Unreadable(f"Is {found[0]} one number or two? Write {', or '.join(ways)}.")
    return values.pop()


def without_thousands_points(typed: str) -> str:
    return _POINTED.sub(lambda found: found[0].replace(".", ""), typed)


def has_pointed_fraction(typed: str) -> bool:
    """Whether it is a fraction of whole numbers if its points mark thousands, as 1/50.000 is."""
    whole = without_thousands_points(typed)
    return whole != typed and bool(re.fullmatch(r"[^.]*\d ?(?:[/:]|in|out of|to) ?\d+", whole))


def misdescribed(typed: str, asked: str) -> str:
    """Why the words round a number say that it is not what the prompt asks for, if they do."""
    for words in _DIRECTIONS:
        said = re.search(rf"(?i)\d (?:\w+ ){{0,2}}({words})\b", typed)
        # In "gains one more state. How many fewer…?", only the question itself counts.
        question = re.split(r"(?i)\bhow (?:many|much)\b", asked)[-1]
        if said and not re.search(rf"(?i)\b(?:{words})\b", question):
            return f"It says “{said[1]}”, but the question does not ask how many {said[1]}."
    return ""


def number_contradicted(value: Fraction, scale: Scale, reason: str, asked: str) -> bool:
    """Whether the reason works out numbers, and none of them is the value."""
    text = re.sub(r"\b(1?\d)!(?!=)", lambda found: f"({factorial(int(found[1]))}*1)", reason)
    noun = re.search(r"(?i)\bhow many (?:more |fewer |free |different )*(\w+)", asked)
    sums = re.findall(r"(?<![\w.])[\d(.][\d.() %]*[-+*/^=][-+*/^=≈\d.() %]*[\d)%]", text)
    sums += re.findall(rf"(?i)\b(\d+) {noun[1]}$", text) if noun else []
    subject = "|".join(["it", "p", "answer", *map(re.escape, re.findall(r"P\([^()]*\)", asked))])
    subject = subject.replace(r"\ ", "").replace(r"\|", r" ?\| ?").replace(",", ", ?")
    subject = subject.replace("=true", "(?: ?= ?true)?")
    sums += re.findall(rf"(?i)(?<!\w)(?:{subject}) ?(?:[=≈]|is) ?(-?[\d.]+%?)$", text)
    results = []
    for each in sums[:_MOST_SUMS]:
        try:
            results.append(read_number(each, scale))
        except Unreadable:
            if "=" in each:
                return True
    rule = Measure("count" if scale == "count" else "ratio")
    agreeing = (
        STANDARD.accepts(rule, each, value) or STANDARD.accepts(rule, value, each)
        for each in results
    )
    return bool(results) and not any(agreeing)
