"""The people at the desk: their links, what each is looking at, and what each can undo."""

import secrets
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from quizgen.desk.decisions import Step, state_of
from quizgen.desk.marks import Marks
from quizgen.handin.review_conflicts import AT_THE_DESK
from quizgen.model.errors import QuizgenError

CLAIM = 60
"""For this many seconds after a marker's page was last heard from, others skip that answer."""


class Done(NamedTuple):
    steps: Sequence[Step]
    left: list[object]
    page: str
    words: str


@dataclass(slots=True)
class Marker:
    name: str
    token: str = field(default_factory=lambda: secrets.token_urlsafe(18))
    done: list[Done] = field(default_factory=list)
    message: str = ""
    """For the next page that they see."""
    looking_at: tuple[str, str] | None = None
    heard: float = 0
    skipped: set[tuple[str, str]] = field(default_factory=set)
    """The answers that they have passed over, which they are not dealt until they start again."""

    @property
    def source(self) -> str:
        return self.name + AT_THE_DESK

    def look_at(self, answer: tuple[str, str] | None) -> None:
        self.looking_at, self.heard = answer, time.monotonic()

    def do(self, marks: Marks, steps: Sequence[Step], page: str, words: str) -> None:
        if steps:
            marks.add((step.do for step in steps), self.source)
            self.done.append(Done(steps, state_of(marks, steps), page, words))
            self.message = f"Saved: {words}."

    def undo(self, marks: Marks) -> str:
        """Returns the page on which it was done."""
        if not self.done:
            raise QuizgenError("There is nothing to undo.")
        steps, left, page, words = self.done[-1]
        if state_of(marks, steps) == left:
            marks.add((step.undo for step in steps[::-1] if step.undo != step.do), self.source)
            self.message = f"Undone: {words}."
        else:
            self.message = f"Not undone, because it has been changed since: {words}."
        self.done.pop()
        return page


class Markers:
    """The first is whoever opened the desk, and only they can give out links."""

    def __init__(self, first: str) -> None:
        self.all = [Marker(first)]

    def add(self, name: str) -> Marker:
        if not (name := " ".join(name.split())) or len(name) > 60 or not name.isprintable():
            raise QuizgenError("Give the marker's name, in at most 60 characters.")
        if any(name.casefold() == each.name.casefold() for each in self.all):
            raise QuizgenError(f"There is already a marker called {name}. Use another name.")
        self.all.append(Marker(name))
        return self.all[-1]

    def find(self, token: str) -> Marker | None:
        given = token.encode(errors="replace")
        return next((m for m in self.all if secrets.compare_digest(m.token.encode(), given)), None)

    def taken(self, asker: Marker) -> dict[tuple[str, str], str]:
        """The answers that others have open, and who has each."""
        since = time.monotonic() - CLAIM
        others = (each for each in self.all if each is not asker and each.heard > since)
        return {each.looking_at: each.name for each in others if each.looking_at}
