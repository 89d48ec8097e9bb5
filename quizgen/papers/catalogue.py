"""Every question type that a bank can name: built in, installed, or the tutor's own."""

from collections.abc import Callable
from functools import cache
from typing import Any

from quizgen.authoring.question_type import QuestionType
from quizgen.model.authored import OWN_TYPES
from quizgen.model.errors import Place, unknown
from quizgen.questions import built_in
from quizgen.questions.catalogue import type_in

ENTRY_POINT = "quizgen.types"


@cache
def _installed() -> dict[str, Callable[[], Any]]:
    from importlib.metadata import entry_points

    return {each.name: each.load for each in entry_points(group=ENTRY_POINT)}


def type_ids() -> tuple[str, ...]:
    """Every type that can be drawn with no more than its id, by topic."""
    return tuple(dict.fromkeys([*built_in(), *sorted(_installed())]))


def question_type(name: str, place: Place | None = None) -> QuestionType[Any]:
    if name in OWN_TYPES:
        kind = type_in("quizgen.questions.own")
    elif name in built_in():
        kind = type_in(built_in()[name])
    elif name in _installed():
        kind = _installed()[name]()
    else:
        raise unknown("question type", name, (*type_ids(), *OWN_TYPES), place)
    if not isinstance(kind, QuestionType):
        raise TypeError(f"the question type {name!r} is not a QuestionType")
    return kind


def in_teaching_order() -> list[QuestionType[Any]]:
    """Every type, by topic, and after the types that it needs."""
    kinds = {name: question_type(name) for name in type_ids()}
    topics = list(dict.fromkeys(kind.topic for kind in kinds.values()))

    @cache
    def depth(name: str) -> int:
        return 1 + max((depth(each) for each in kinds[name].needs if each in kinds), default=0)

    return sorted(kinds.values(), key=lambda kind: (topics.index(kind.topic), depth(kind.id)))
