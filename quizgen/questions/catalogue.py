"""The question types: each is a module in a topic's folder, or comes from an installed package."""

from __future__ import annotations

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from quizgen.model.authored import OWN_TYPES
from quizgen.model.errors import Place, unknown
from quizgen.model.question import Question

if TYPE_CHECKING:
    from quizgen.draw.stream import Stream
    from quizgen.questions.brief import Brief

Params = TypeVar("Params")
Pin = Literal["story", "network", "query", "evidence", "order"]

TOPICS = ("probability", "networks", "inference", "sampling", "decisions", "temporal", "learning")
ENTRY_POINT = "quizgen.types"


@dataclass(frozen=True, kw_only=True)
class QuestionType(Generic[Params]):
    """`draw` makes every random choice, and `build` turns the result into a question."""

    id: str
    title: str
    topic: str
    asks: tuple[str, str, str]
    """What each level asks, in a line."""
    draw: Callable[[Stream, Brief], Params]
    build: Callable[[Params], Question]
    needs: tuple[str, ...] = ()
    """The types that a student should learn first."""
    given: tuple[str, ...] = ()
    """The keys it takes under `given:`."""
    pins: tuple[Pin, ...] = ()
    """What else a tutor may fix."""
    shares: Literal["graph", "tables"] | None = None
    """What it needs printed to share a network under `ask:`, which replaces its statement."""


@cache
def _built_in() -> dict[str, str]:
    """Modules by id. One whose name starts with `_` is shared by a topic's types."""
    return {
        module.name.replace("_", "-"): f"{__package__}.{topic}.{module.name}"
        for topic in TOPICS
        for module in pkgutil.iter_modules([str(Path(__file__).parent / topic)])
        if not module.name.startswith("_")
    }


@cache
def _installed() -> dict[str, Callable[[], Any]]:
    from importlib.metadata import entry_points

    return {each.name: each.load for each in entry_points(group=ENTRY_POINT)}


def type_ids() -> tuple[str, ...]:
    """Every type that can be drawn with no more than its id, by topic."""
    return tuple(dict.fromkeys([*_built_in(), *sorted(_installed())]))


def question_type(name: str, place: Place | None = None) -> QuestionType[Any]:
    if name in OWN_TYPES:
        kind = import_module(f"{__package__}.own").TYPE
    elif name in _built_in():
        kind = import_module(_built_in()[name]).TYPE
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
