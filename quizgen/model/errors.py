"""The one error that users see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

_LONGEST_NAME = 80


@dataclass(frozen=True, slots=True)
class Place:
    """Where in a user's file something stands."""

    file: str
    line: int | None = None
    cell: str | None = None

    def __str__(self) -> str:
        if self.cell:
            return f"{self.file}, cell {self.cell}"
        return f"{self.file}, line {self.line}" if self.line else self.file


class QuizgenError(Exception):
    """Something a user can put right. The message gives the cause and then the remedy."""

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message, place)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


def unknown(what: str, name: str, valid: Iterable[str], place: Place | None = None) -> QuizgenError:
    """The error for a misspelt name, with the nearest valid one."""
    name = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME]}…"
    names = {each.casefold(): each for each in valid}
    if nearest := get_close_matches(name.casefold(), names, n=1):
        remedy = f" Did you mean '{names[nearest[0]]}'?"
    else:
        remedy = f" Choose from: {', '.join(names.values())}." if names else ""
    return QuizgenError(f"unknown {what} {name!r}.{remedy}", place)


def some(items: Sequence[str], most: int = 8) -> str:
    """The first few of them, for a message."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more


def counted(count: int, noun: str) -> str:
    """`1 student` or `2 students`, for a message."""
    return f"{count:,} {noun}{'s' * (count != 1)}"
