"""A ticket is all that decides one question, so its command always brings that question back."""

import hashlib
import os
import secrets
import shlex
import subprocess
from dataclasses import dataclass, replace

from quizgen.draw.stream import Stream
from quizgen.model.bank import Bank, Entry
from quizgen.model.question import Marks, Question, Rubric
from quizgen.papers.paper import draw_question
from quizgen.readers.scenarios import bundled_scenarios

_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"
_SEED_LENGTH = 6
_STANDARD = Rubric(title="Practice")


def fresh_seed() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(_SEED_LENGTH))


def later_seed(seed: str, number: int, candidate: int) -> str:
    """The seed of a session's later question. The first has the session's own."""
    if (number, candidate) == (1, 0):
        return seed
    digest = hashlib.sha256(ascii((seed, number, candidate)).encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:_SEED_LENGTH])


@dataclass(frozen=True, slots=True)
class Ticket:
    source: str
    """A question type, or the bank as the student named it."""
    level: int | None
    seed: str = ""
    bank: Bank | None = None
    number: int = 0
    """Which of the bank's questions, from 1."""
    form: str = "steps"
    """Of a type. A bank's question has its own."""

    @property
    def rubric(self) -> Rubric:
        return self.bank.rubric if self.bank else _STANDARD

    @property
    def command(self) -> str:
        words = ["quizgen", "practice", self.source]
        words += ["--question", str(self.number)] if self.bank else []
        words += ["--level", str(self.level)] if self.level else []
        words += ["--form", self.form] if self.form != "steps" else []
        words += ["--seed", self.seed, "--count", "1"]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)

    @property
    def marks(self) -> Marks | None:
        """What the question is worth, if the bank says."""
        stated = {entry.marks for entry in self.bank.choices(self.number)} if self.bank else set()
        return stated.pop() if len(stated) == 1 else None

    def draw(self) -> Question:
        bank = self.bank
        entries = (
            bank.choices(self.number) if bank else (Entry(types=(self.source,), form=self.form),)
        )
        entry = Stream("practice pool", self.seed, self.number).choice(entries)
        entry = replace(entry, level=self.level or entry.level)
        # A pack's streams have four names and these have five, so no seed can make them meet.
        stream = Stream(
            "practice", self.seed, bank.id if bank else self.source, self.number, entry.level
        )
        scenarios = bank.scenarios if bank else bundled_scenarios()
        return draw_question(entry, scenarios, stream, self.rubric.tolerance).question
