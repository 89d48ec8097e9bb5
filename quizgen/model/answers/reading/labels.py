"""Which entry of a table each of a student's labels names."""

import re
from collections.abc import Callable, Iterator, Sequence

from quizgen.model.answers.reading.text import Unreadable, clean, is_altered
from quizgen.model.blocks import Emphasis, Inline
from quizgen.model.expressions import Event, Expr, Group, Num, Run, Symbol, Term, Word
from quizgen.model.numbers import exact_text
from quizgen.model.terms import TERM, term_sides

_ATOM = re.compile(r"~?\w+")


def places(typed: Sequence[str], labels: Sequence[Expr]) -> list[int]:
    """The position of each typed label, under the strictest likeness that pairs them all off."""
    ours = [_normal(clean(spelt(label))) for label in labels]
    theirs = [_normal(each) for each in typed]
    for alike in _likenesses(ours):
        found = [[i for i, label in enumerate(ours) if alike(each, label)] for each in theirs]
        if sorted(found) == [[i] for i in range(len(ours))]:
            positions = [each[0] for each in found]
            pairs = zip(typed, (spelt(labels[at]) for at in positions), strict=True)
            if not any(is_another_term(each, [clean(label)]) for each, label in pairs):
                return positions
    raise Unreadable("Its labels are not the ones in the question.")


def is_another_term(label: str, sought: Sequence[str]) -> bool:
    """Whether the label is a term that is sought, but with an event negated or its sides exchanged.

    A label in letters or words of the student's own is none of these, and so does no harm.
    """

    def terms(text: str) -> list[tuple[set[str], set[str]]]:
        text = re.sub(r"\bp(?:new|')\(", "p(", _normal(text))
        found = map(term_sides, re.findall(rf"(?i)\b{TERM}", text))
        return [(set(of.split(",")), set(given.split(","))) for of, given in filter(None, found)]

    def unsigned(events: set[str]) -> set[str]:
        return {each.removeprefix("~") for each in events}

    typed, wanted = terms(label), terms(" ".join(sought))
    if len(typed) != 1 or is_altered(label):
        return False
    of, given = typed[0]
    # A student may well leave the evidence out of a label.
    if any(of == ours and given in (evidence, {""}) for ours, evidence in wanted):
        return False
    return (given, of) in wanted or any(
        unsigned(of) == unsigned(ours) and unsigned(given) in (unsigned(evidence), {""})
        for ours, evidence in wanted
    )


def _likenesses(ours: list[str]) -> Iterator[Callable[[str, str], bool]]:
    shared = set.intersection(*(set(_atoms(label)) for label in ours))
    telling = {atom for label in ours for atom in _atoms(label)} - shared

    def told(label: str) -> list[str]:
        return [atom for atom in _atoms(label) if atom in telling]

    def truths(label: str) -> str:
        return "".join("tf"[atom[0] == "~"] for atom in told(label))

    def is_short_for(typed: str, label: str) -> bool:
        return any(word.startswith(each) for word in told(label) for each in _atoms(typed))

    yield lambda typed, label: typed == label
    # P(r | w) as `r`, and f(a, b) as `f(b, a)`.
    yield lambda typed, label: set(told(typed)) == set(told(label))
    # The table of B as `P(B | A)`, and m2(r2) as `m2(r)`.
    yield lambda typed, label: _subject(typed) == _subject(label)
    if any("~" in atom for atom in telling):
        yield lambda typed, label: re.sub(r"rue|alse|\W", "", _subject(typed)) == truths(label)
    elif all(re.search(r"\d", atom) for atom in telling):
        yield lambda typed, label: re.findall(r"\d+", typed) == re.findall(r"\d+", label)
    elif all(atom.isalpha() for atom in telling):
        yield is_short_for


def spelt(label: Inline) -> str:
    """Words and simple mathematics as plain text, to compare with what a student typed."""
    match label:
        case str():
            return label
        case Emphasis():
            return "".join(map(spelt, label.text))
        case Num():
            return exact_text(label.value)
        case Word(text) | Symbol(text):
            return text
        case Event():
            return f"{label.variable}={label.state}"
        case Group():
            return ",".join(map(spelt, label.items))
        case Run(items, brackets):
            opening, closing = (each.strip(".") for each in brackets or "..")
            return f"{opening}{''.join(map(spelt, items))}{closing}"
        case Term():
            given = ",".join(map(spelt, label.given))
            return f"{spelt(label.head)}({','.join(map(spelt, label.of))}{given and '|'}{given})"
    return ""


def _normal(label: str) -> str:
    """A label in one notation: `~a` for every spelling of A = false."""
    text = re.sub(r"\bnot |[¬!~]|(?<!\w)-", "~", re.sub(r"[_{}+]", "", label.casefold()))
    text = re.sub(r" ?([^\w ]) ?", r"\1", text)
    return re.sub(r"(\w+)=f(?:alse)?\b", r"~\1", re.sub(r"=t(?:rue)?\b", "", text))


def _atoms(label: str) -> list[str]:
    """Its events, states or words, without the P of P(…) or the B of B = north."""
    return _ATOM.findall(re.sub(r"^\w+[(\[]|\w+=", " ", label))


def _subject(label: str) -> str:
    """What stands before the bar, without its time steps."""
    return ",".join(re.sub(r"(?<=\D)\d+$", "", atom) for atom in _atoms(label.partition("|")[0]))
