"""Checks a bank's entry against what its types take."""

from typing import Any

from quizgen.authoring.question_type import Pin, QuestionType
from quizgen.authoring.request import Request
from quizgen.authoring.structures import whole
from quizgen.model.authored import OWN_TYPES
from quizgen.model.bank import Entry
from quizgen.model.errors import QuizgenError, unknown
from quizgen.papers.catalogue import question_type, type_ids
from quizgen.papers.forms import in_form

MOST_NODES = 20
MOST_ENTRIES = 400


def kinds_of(entry: Entry) -> list[QuestionType[Any]]:
    """The entry's types, once it is clear that they can do all that it asks."""
    kinds = [
        question_type(name, entry.places.get(f"ask.{index}") or entry.place("type"))
        for index, name in enumerate(entry.types)
    ]
    subject = " and ".join(f"'{name}'" for name in entry.types)
    if not entry.own and (own := [name for name in entry.types if name in OWN_TYPES]):
        message = f"a '{own[0]}' question is written out in a bank, under 'type', with its text."
        raise QuizgenError(message, entry.place())
    for index, kind in enumerate(kinds):
        if len(kinds) > 1 and not kind.shares:
            able = ", ".join(name for name in type_ids() if question_type(name).shares)
            raise QuizgenError(
                f"'{kind.id}' cannot share a network. Make it a question of its own; "
                f"these can share one: {able}.",
                entry.place(f"ask.{index}"),
            )
    kinds = [in_form(kind, entry) for kind in kinds]
    if entry.form != "steps":
        subject += f" in the form '{entry.form}'"
    keys = [each.key for each in kinds[0].inputs] if entry.given and len(kinds) == 1 else []
    for key in entry.given:
        if not keys:
            message = f"a question of {subject} takes no 'given'. Put your numbers in a 'network'."
            raise QuizgenError(message, entry.place("given"))
        if key not in keys:
            raise unknown("key under 'given'", key, keys, entry.place(f"given.{key}"))
    pins: tuple[Pin, ...] = ("story", "network", "query", "evidence", "order")
    for pin in pins:
        if getattr(entry, pin) is None:
            continue
        if not any(pin in kind.pins for kind in kinds):
            message = f"a question of {subject} takes no '{pin}'. Remove it."
            raise QuizgenError(message, entry.place(pin))
        on_network = any(kind.shares for kind in kinds)
        if on_network and not (entry.network or entry.story):
            message = f"'{pin}' names variables, so the question needs a 'network' or a 'story'."
            raise QuizgenError(message, entry.place(pin))
    for each in kinds[0].inputs if entry.given else ():
        each.validate(Request(entry))
    if entry.network:
        _check_size(entry, tables=any(kind.shares != "graph" for kind in kinds))
    return kinds


def _check_size(entry: Entry, tables: bool) -> None:
    assert entry.network
    structure = whole(entry.network)
    nodes = len(structure.variables)
    entries = sum(
        structure.entries((name, *variable.parents))
        for name, variable in structure.variables.items()
    )
    if nodes > MOST_NODES or (tables and entries > MOST_ENTRIES):
        raise QuizgenError(
            f"this network has {nodes} variables and {entries} table entries, and a paper can "
            f"print {MOST_NODES} and {MOST_ENTRIES}. Use a part of it.",
            entry.place("network"),
        )
