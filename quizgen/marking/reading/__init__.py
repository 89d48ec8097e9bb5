"""Reads what a student typed, in exactly one way or not at all. Nothing typed is executed."""

from typing import Any

from quizgen.marking.reading import names
from quizgen.marking.reading.choices import read_choice
from quizgen.marking.reading.events import read_states
from quizgen.marking.reading.lists import read_numbers
from quizgen.marking.reading.numbers import read_number
from quizgen.marking.reading.products import read_expression
from quizgen.marking.reading.text import Unreadable, clean
from quizgen.model import answers as kinds


def read(answer: kinds.Answer, typed: str) -> Any:
    """The value, of the same type as the answer's own. Raises `Unreadable` with the reason."""
    match answer:
        case kinds.Number():
            return read_number(typed, answer.scale)
        case kinds.Numbers():
            return read_numbers(clean(typed), answer)
        case kinds.Choice():
            return read_choice(clean(typed), answer.options)
        case kinds.States():
            return read_states(clean(typed), answer.slots)
        case kinds.NameSet():
            return names.read_set(clean(typed), answer.universe)
        case kinds.Edges():
            return names.read_edges(clean(typed), answer.universe)
        case kinds.Ordering():
            return names.read_ordering(clean(typed), answer.universe)
        case kinds.Route():
            return names.read_route(clean(typed), answer.universe)
        case kinds.Expression():
            return read_expression(clean(typed), answer)
        case kinds.Written():
            raise Unreadable("a written answer is for a person to mark")
