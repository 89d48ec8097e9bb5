"""A distribution or table, typed as a list of numbers."""

import re
from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from quizgen.marking.reading.numbers import read_number, without_note
from quizgen.marking.reading.text import Unreadable, is_label, split_outside, unbracketed
from quizgen.model.answers import Numbers
from quizgen.model.expressions import Event, Expr, Group, Symbol, Term, Word

Values = tuple[Fraction, ...]

_PLAIN = re.compile(r"[0-9./]+(?:, [0-9./]+)+")
_LABELLED = re.compile(r"(.*[^\W\d].*?) ?[:=≈] ?([^=:≈]+)")
_VECTOR = re.compile(r"(?:α|alpha)? ?\*? ?[<(\[{].*[,; ].*[>)\]}]")


def read_numbers(text: str, answer: Numbers) -> Values:
    if len(answer.labels) == 1:
        return (read_number(text.strip("<>"), answer.scale),)
    if _PLAIN.fullmatch(text) and text.count(",") == len(answer.labels) - 1:
        return tuple([read_number(item, answer.scale) for item in text.split(", ")])
    text = without_note(text)
    first, *rest = split_outside(text, "[=≈:]")
    bodies = [text]
    if rest and (not first or is_label(first)):
        bodies.append(text[len(first) :].lstrip(" =≈:"))
    forms = [each for each in split_outside(bodies[-1], "[=≈]") if each]
    if forms[1:] and all(map(_VECTOR.fullmatch, forms)):
        return _last_form(forms, answer)
    readings = {each for body in bodies for each in _readings(unbracketed(body), answer)}
    if len(readings) != 1:
        size = len(answer.labels)
        remedy = "; with decimal commas, part them by semicolons" if "0," in text else ""
        raise Unreadable(f"it is not clearly a list of {size} numbers{remedy}")
    return readings.pop()


def _last_form(forms: list[str], answer: Numbers) -> Values:
    """In α⟨0.12, 0.08⟩ = ⟨3/5, 2/5⟩ = ⟨0.6, 0.4⟩, the finished forms must agree."""
    finished = [read_numbers(form, answer) for form in forms if not form.startswith(("α", "a"))]
    if not finished:
        raise Unreadable("α has not been worked out")
    columns = zip(*finished, strict=True)
    return tuple(read_number("=".join(map(str, column)), answer.scale) for column in columns)


def _readings(body: str, answer: Numbers) -> Iterator[Values]:
    """The values under each separator that gives the right number of them."""
    separators = [";", r"[,;] |,? and ", r" *[,;] *(?:and )?", r"[,;]? ", r" ?\| ?"]
    tight = re.search(r"\d,\d", body)
    if tight and answer.scale != "count" and not re.search("[./]", body):
        could_be_decimal = re.search(r"(?<!\d)0,\d|\d,\d+[ ;%]|[ ;]\d+,\d", body)
        if could_be_decimal:
            del separators[2]
    for separator in separators:
        items = split_outside(body.rstrip(",; "), separator)
        if len(items) == len(answer.labels):
            with suppress(Unreadable):
                yield _items(items, answer)


def _items(items: list[str], answer: Numbers) -> Values:
    named = [found for item in items if (found := _LABELLED.fullmatch(item))]
    if not named:
        return tuple(read_number(item, answer.scale) for item in items)
    # Entries with labels may come in any order, so each label must be one of ours.
    spellings = [_spellings(_spelt(label)) for label in answer.labels]
    values = {}
    for found in named:
        typed = _spellings(found[1])
        for wanted in (typed[:1], typed[:2]):
            places = [i for i, each in enumerate(spellings) if set(wanted) & set(each)]
            if len(places) == 1:
                values[places[0]] = read_number(found[2], answer.scale)
                break
    if len(values) != len(items):
        raise Unreadable("its labels are not those of the question")
    return tuple(values[place] for place in range(len(items)))


def _spelt(label: Expr) -> str:
    match label:
        case Word(text) | Symbol(text):
            return text
        case Event():
            return f"{label.variable}={label.state}"
        case Group():
            return ",".join(map(_spelt, label.items))
        case Term():
            given = ",".join(map(_spelt, label.given))
            return f"{_spelt(label.head)}({','.join(map(_spelt, label.of))}{given and '|'}{given})"
    return ""


def _spellings(label: str) -> list[str]:
    """A label in one notation: whole, as its events alone, and as their states alone."""
    whole = re.sub(r"[ _]", "", re.sub(r"\bnot |[¬!−-]", "~", label.casefold())).replace("+", "")
    whole = re.sub(r"(\w+)=f(?:alse)?\b", r"~\1", re.sub(r"=t(?:rue)?\b", "", whole))
    events = re.sub(r"^\w*\(|[|)].*", "", whole)
    if re.fullmatch(r"~?\w+", events):
        return [whole, events, *(("f", "false") if events[0] == "~" else ("t", "true"))]
    return [whole, events, re.sub(r"\w+=", "", events)]
