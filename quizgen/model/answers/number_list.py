"""A distribution or table, typed as a list of numbers."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, cycle, islice

from quizgen.model.answers.kind import (
    ALL,
    Answer,
    Box,
    Entries,
    Grade,
    like,
)
from quizgen.model.answers.number import Number
from quizgen.model.answers.numeric import Numeric
from quizgen.model.answers.reading.arithmetic import bounded
from quizgen.model.answers.reading.labels import places, spelt
from quizgen.model.answers.reading.numbers import (
    read_number,
    without_note,
)
from quizgen.model.answers.reading.text import (
    Unreadable,
    clean,
    is_altered,
    is_hedged,
    is_label,
    split_outside,
    unbracketed,
    unnumbered,
    without_part,
)
from quizgen.model.blocks import Text, listed, text
from quizgen.model.expressions import (
    Expr,
    Group,
    Known,
    Notation,
    Num,
    P,
    Symbol,
    Term,
    equal,
)
from quizgen.model.numbers import (
    exact_text,
)
from quizgen.model.results import brief
from quizgen.model.tolerance import Scale, Tolerance

_PLAIN = re.compile(r"[0-9./]+(?:, [0-9./]+)+")
_LABEL = re.compile(r"(?=.*[^\W\d])[^<>≤≥≠?]*[\w)\]}]")
_VECTOR = re.compile(r"(?:α|alpha|[\d./()]+)? ?\*? ?[<(\[{].*[,; ].*[>)\]}](?: ?/ ?[\d.]+)?")
_SCALED = re.compile(r"(?:([\d./()]+) ?\*? ?)?(<[^<>]+>|\[[^\[\]]+\])(?: ?/ ?([\d.]+))?")
_EMPTY_BOX = "(blank)"
_SLACK = Fraction(1, 50)
"""How far rounding may take the sum of a distribution from 1."""


@dataclass(frozen=True, slots=True)
class Numbers(Numeric):
    """The entries are in the order of `labels`."""

    value: tuple[Fraction, ...]
    labels: tuple[Expr, ...]
    scale: Scale = "probability"
    margin: Fraction | None = None
    sums_to_one: bool = False
    signed: bool = False

    def is_distribution(self) -> bool:
        return self.sums_to_one

    def is_coherent(self, entries: Entries) -> bool:
        """P(a, b) lies between P(a) + P(b) − 1 and the smaller of the two."""
        chances = {
            (frozenset(label.of), label.given): entry
            for label, entry in zip(self.labels, entries, strict=True)
            if isinstance(label, Term) and label.head == P
        }
        return all(
            p + q - 1 <= chances[a | b, given] <= min(p, q)
            for ((a, given), p), ((b, other), q) in combinations(chances.items(), 2)
            if given == other and (a | b, given) in chances
        )

    def read(self, typed: str) -> Entries:
        if _EMPTY_BOX in typed:
            raise Unreadable("Some of its boxes are empty.")
        return _read(clean(typed), self)

    def contradicts(self, value: Entries, reason: str, asked: str) -> bool:
        """A remark may put the entries in an order of its own, as `(false, true)` does."""
        words = r"(?i)\b(?:first|last|order|respectively|unnormali[sz]ed|before normali[sz]ing)\b"
        labels = r"(?:for )?(?:not )?\S+(?:(?:(?:,| and| then) |/(?=\D))(?:not )?\S+)+"
        return bool(re.search(words, reason) or re.fullmatch(labels, reason))

    def doubt_if_wrong(self, value: Entries, typed: str) -> str:
        return self.doubt_of_points(typed)

    def show(self, value: Entries, figures: int = 3) -> Text:
        return self.grouped(tuple(brief(each, figures) for each in value))

    def grouped(self, numbers: tuple[Num, ...]) -> Text:
        return (Group(numbers, "⟨⟩" if self.sums_to_one else ""),)

    def show_result(self, value: Entries, tolerance: Tolerance) -> Text:
        figures = self.figures_shown(value, tolerance)
        line: Text = ()
        for label, each in zip(self.labels, value, strict=True):
            number = Num(each) if tolerance.exact else brief(each, figures)
            row = text(label, ":\N{NO-BREAK SPACE}", number)
            line += (";\N{EN SPACE}", *(text(equal(label, number)) if _is_quantity(label) else row))
        return line[1:]

    def show_mistake(self, value: Entries, tolerance: Tolerance) -> Text:
        figures = self.figures_shown(value, tolerance)
        return (Group(tuple(brief(each, figures) for each in value)),)

    def grades(self, value: Entries, tolerance: Tolerance) -> list[Grade]:
        return [self.grade(*pair, tolerance) for pair in zip(self.value, value, strict=True)]

    def compare(self, value: Entries, tolerance: Tolerance) -> tuple[Grade, Fraction]:
        grades = self.grades(value, tolerance)
        share = Fraction(2 * grades.count("correct") + grades.count("imprecise"), 2 * len(grades))
        return grades[0] if len(set(grades)) == 1 else "partial", share

    def accepted(self, tolerance: Tolerance) -> Iterator[Text]:
        if self.margin is not None:
            yield text("Accept each entry to within ", Num(self.margin), ".")

    def credit_rule(self) -> str:
        return "Each right entry earns an equal share." if self.value[1:] else ""

    def entries(self, value: Entries) -> Entries:
        return tuple(value)

    def value_from(self, entries: Entries) -> Entries:
        return entries

    def note_on_options(self) -> Text:
        return text("Each option lists the values for ", listed(self.labels), ", in that order.")

    def example(self, notation: Notation = "aima") -> str:
        size = len(self.labels)
        if self.scale == "count":
            return _trailing(map(str, range(1, size + 1)))
        if self.scale == "utility":
            return _trailing(islice(cycle(("-12.5", "40", "7.5")), size))
        if self.sums_to_one and size <= 3:
            return ", ".join(exact_text(Fraction(1, size)) for _ in range(size))
        return _trailing(f"0.{index % 9 + 1}" for index in range(size))

    def instruction(self, notation: Notation = "aima") -> Text:
        return self.instruction_on_margin()

    def whole_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        start = f"Give {len(self.labels)} numbers, separated by commas, in this order: "
        rest = (f"Give each {tolerance.in_words()}.",) if self.by_figures() else self.instruction()
        return text(start, self._order(), ".", " " * bool(rest), rest)

    def practice_instruction(self, tolerance: Tolerance, notation: Notation = "aima") -> Text:
        each = f". Give each {self.brief_precision(tolerance)}, {like(self.example())}"
        return text("In order: ", self._order(), each)

    def _order(self) -> Text:
        return text(*(each for label in self.labels for each in ("; ", label)))[1:]

    def boxes(self) -> tuple[Box, ...]:
        """`P(a) =` stands before a quantity, and `¬a:` before a row of a table."""
        return tuple(
            Box((each, "\N{NO-BREAK SPACE}=" if _is_quantity(each) else ":"), "number")
            for each in self.labels
        )

    def join(self, texts: Sequence[str]) -> str:
        """Semicolons leave decimal commas alone. A whole list in one box is taken as it is."""
        filled = [each.strip() for each in texts if each.strip()]
        if len(filled) == 1 and not re.fullmatch(r"[^;, ]*|\d+,\d+|\d+ [\d/]+", filled[0]):
            return filled[0]
        return "; ".join(each.strip() or _EMPTY_BOX for each in texts) if filled else ""

    def completed(self, typed: str) -> tuple[str, Fraction] | None:
        texts = typed.split("; ")
        if _EMPTY_BOX not in texts or len(texts) != len(self.value):
            return None
        pairs = zip(texts, self.fill(self.value), strict=True)
        whole = "; ".join(key if own == _EMPTY_BOX else own for own, key in pairs)
        return whole, 1 - Fraction(texts.count(_EMPTY_BOX), len(texts))

    def fill(self, value: Entries, notation: Notation = "aima") -> tuple[str, ...]:
        return tuple(map(exact_text, value))

    def advice(self, value: Entries, tolerance: Tolerance) -> Text:
        if said := self.advice_on_range(value):
            return said
        if self.scale == "probability" and self.sums_to_one and abs(sum(value) - ALL) > _SLACK:
            return text("The entries of a distribution add up to 1.")
        if self.compare(value, tolerance)[0] != "partial":
            return ()
        grades = self.grades(value, tolerance)
        wrong = [str(at) for at, grade in enumerate(grades, 1) if grade != "correct"]
        return text("Look again at ", "entries " if wrong[1:] else "entry ", listed(wrong), ".")

    def pieces(self) -> list[tuple[Text, Answer]]:
        pairs = zip(self.labels, self.value, strict=True)
        return [((label,), Number(value, self.scale, self.margin)) for label, value in pairs]

    def is_only_coarse(self, value: Entries, tolerance: Tolerance) -> bool:
        return "wrong" not in self.grades(value, tolerance)


def _is_quantity(label: Expr) -> bool:
    """A capital letter is a variable, and `A = 3` would give it a state."""
    return isinstance(label, Term | Known) or (isinstance(label, Symbol) and label.name.islower())


def _trailing(items: Iterable[str]) -> str:
    shown = list(items)
    return ", ".join(shown if len(shown) <= 4 else [*shown[:2], "...", shown[-1]])


def _read(text: str, answer: Numbers) -> Entries:
    if len(answer.labels) == 1:
        return (read_number(text.strip("<>"), answer.scale),)
    if _PLAIN.fullmatch(text) and text.count(",") == len(answer.labels) - 1:
        return tuple([read_number(item, answer.scale) for item in text.split(", ")])
    text = re.sub(r",? respectively$|(?<=[\])>])\^T$", "", without_note(text))
    text = unnumbered(without_part(text))
    if re.fullmatch(r"\[(?:\[[^\[\]]+\][,; ]*){2,}\]", text):  # a table, row by row
        text = re.sub(r"[\[\]]", "", text)
    first, *rest = split_outside(text, "[=≈:]")
    bodies = [text]
    if rest and (not first or is_label(first)):
        bodies.append(text[len(first) :].lstrip(" =≈:"))
    forms = [each for each in split_outside(bodies[-1], "[=≈]") if each]
    if forms[1:] and all(map(_VECTOR.fullmatch, forms)):
        return _last_form(forms, answer)
    readings = {each for body in bodies for each in _scaled(body, answer)}
    if len(readings) != 1:
        size = len(answer.labels)
        remedy = " If you use decimal commas, put semicolons between the numbers." * ("0," in text)
        raise Unreadable(f"It is not clearly a list of {size} numbers.{remedy}")
    return readings.pop()


def _last_form(forms: list[str], answer: Numbers) -> Entries:
    """In α⟨0.12, 0.08⟩ = ⟨3/5, 2/5⟩ = ⟨0.6, 0.4⟩, the finished forms must agree."""
    finished = [_read(form, answer) for form in forms if not form.startswith(("α", "a"))]
    if not finished:
        raise Unreadable("It still holds α. Work α out, and multiply by it.")
    columns = zip(*finished, strict=True)
    return tuple(read_number("=".join(map(exact_text, column)), answer.scale) for column in columns)


def _scaled(body: str, answer: Numbers) -> Iterator[Entries]:
    """A number beside the brackets applies to each entry, as in ⟨2, 15⟩ / 17."""
    found = _SCALED.fullmatch(body)
    if not found or not (found[1] or found[3]):
        return _readings(unbracketed(body), answer)
    factor = read_number(f"({found[1] or 1})/{found[3] or 1}", "ratio")
    return (
        tuple(bounded(factor * each) for each in row) for row in _readings(found[2][1:-1], answer)
    )


def _readings(body: str, answer: Numbers) -> Iterator[Entries]:
    """The values under each separator that gives the right number of them."""
    separators = [";", r"[,;] |,? (?:and|&|vs\.?) ", r" *[,;] *(?:and )?", r"[,;]? ", r" ?\| ?"]
    separators.append(r"(?<=[\d%]) (?=[¬~]?[^\W\d])")  # before each label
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


def _items(items: list[str], answer: Numbers) -> Entries:
    with suppress(Unreadable):
        if not any(map(_has_label, items)):
            return tuple(read_number(item, answer.scale) for item in items)
    # Entries with labels may come in any order, so each label must be one of ours.
    labels, numbers = zip(*(_label_and_number(each, answer) for each in items), strict=True)
    placed = sorted(zip(places(labels, answer.labels), numbers, strict=True))
    return tuple(read_number(number, answer.scale) for _, number in placed)


def _has_label(item: str) -> bool:
    return bool(re.search(r"[^\W\d].*(?:[:=≈]|->)", re.sub(r"(?<=\d) ?[ex] ?(?=[-\d])", "", item)))


def _label_and_number(item: str, answer: Numbers) -> tuple[str, str]:
    """Cuts at the first sign, or failing that space, outside brackets that a number follows."""
    if after := re.fullmatch(r"(-?[\d./]+%?) \(([^\W\d]+)\)", item):  # as in `18.4 (wait)`
        return after[2], after[1]
    dash = "" if answer.scale == "utility" else "| - "  # in `wait - 3` it may be a minus sign
    for sign in (f"[:=≈]|->{dash}", " "):
        label, *rest = split_outside(item, rf"(?:{sign}) ?(?=[-+~£€]?[\d.(\\])")
        ours = any(label.casefold() in spelt(each).casefold() for each in answer.labels)
        altered = not ours and is_altered(label.lstrip("+-"))
        doubtful = altered or is_hedged(re.sub(r"\bnot ", "", label))
        if rest and not doubtful and _LABEL.fullmatch(label):
            return label, re.sub(rf"^ *?(?:{sign}) ?", "", item[len(label) :])
    raise Unreadable("Only some of its entries have labels. Label all of them, or none.")
