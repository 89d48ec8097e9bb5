"""The student's history, in SQLite. Each answer is saved in a transaction of its own."""

from __future__ import annotations

import json
import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import astuple, fields, replace
from pathlib import Path
from typing import Any, NamedTuple

from quizgen.model.errors import Place, QuizgenError
from quizgen.practice.scoring import Attempt
from quizgen.practice.skills import Skill

VERSION = 1
APPLICATION = int.from_bytes(b"quiz")

_SCHEMA = (
    "CREATE TABLE questions (id INTEGER PRIMARY KEY, at REAL NOT NULL, command TEXT NOT NULL,"
    " level INTEGER NOT NULL)",
    "CREATE INDEX questions_by_command ON questions (command)",
    "CREATE TABLE attempts (question INTEGER NOT NULL REFERENCES questions, at REAL NOT NULL,"
    " part INTEGER NOT NULL, try INTEGER NOT NULL, type TEXT NOT NULL, typed TEXT NOT NULL,"
    " status TEXT NOT NULL, hints INTEGER NOT NULL, mistake TEXT,"
    " PRIMARY KEY (question, part, try)) WITHOUT ROWID",
    "CREATE TABLE advice (type TEXT NOT NULL, mistake TEXT NOT NULL, advice TEXT NOT NULL,"
    " PRIMARY KEY (type, mistake)) WITHOUT ROWID",
    "CREATE TABLE skills (type TEXT PRIMARY KEY, questions INTEGER NOT NULL,"
    " level INTEGER NOT NULL, run INTEGER NOT NULL, accuracy REAL NOT NULL,"
    " strength REAL NOT NULL, stability REAL, difficulty REAL, last REAL NOT NULL,"
    " due REAL NOT NULL, owed TEXT NOT NULL) WITHOUT ROWID",
    f"PRAGMA application_id = {APPLICATION}",
    f"PRAGMA user_version = {VERSION}",
)
_SKILL = ", ".join(["type", *(each.name for each in fields(Skill))])
_KEPT = "It has been left as it is. Move it aside to start afresh, or set QUIZGEN_HOME elsewhere."


class Tally(NamedTuple):
    parts_tried: int = 0
    right_first_time: int = 0


class Habit(NamedTuple):
    type: str
    mistake: str
    advice: str
    times: int


def history_path() -> Path:
    if home := os.environ.get("QUIZGEN_HOME"):
        return Path(home).expanduser() / "history.sqlite3"
    from platformdirs import user_data_path

    return user_data_path("quizgen", appauthor=False) / "history.sqlite3"


@contextmanager
def open_history(path: Path, *, create: bool = True) -> Iterator[History]:
    """Without `create`, a missing file reads as an empty history and is not made."""
    place = Place(str(path))
    try:
        if create:
            path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unusable(error.strerror or str(error), place) from None
    # The default journal is kept, as a write-ahead log fails in home folders on a network.
    name = path if create or path.exists() else ":memory:"
    try:
        with closing(sqlite3.connect(name, timeout=30, isolation_level=None)) as connection:
            connection.row_factory = _sound_row
            yield History(connection, place)
    except sqlite3.OperationalError as error:
        if "no such" in str(error):
            raise _damaged(str(error), place) from None
        raise _unusable(str(error), place) from None
    except sqlite3.DatabaseError as error:
        raise _damaged(str(error), place) from None


def _sound_row(_: sqlite3.Cursor, row: tuple[Any, ...]) -> tuple[Any, ...]:
    """One changed bit turns text into bytes, and SQLite's own check does not see that."""
    if bytes in map(type, row):
        raise sqlite3.DatabaseError("some of its text cannot be read")
    return row


def _damaged(cause: str, place: Place) -> QuizgenError:
    return QuizgenError(f"your practice history is damaged ({cause}). {_KEPT}", place)


def _unusable(cause: str, place: Place) -> QuizgenError:
    remedy = "Put that right, or set QUIZGEN_HOME to a folder that you can write in."
    return QuizgenError(f"your practice history cannot be used ({cause}). {remedy}", place)


class History:
    def __init__(self, connection: sqlite3.Connection, place: Place) -> None:
        self._connection, self._sql, self._place = connection, connection.execute, place
        if self._is_empty():
            with self.writing():
                # Another terminal may have got there first.
                for statement in _SCHEMA if self._is_empty() else ():
                    self._sql(statement)
        if self._one("PRAGMA application_id") != APPLICATION:
            raise QuizgenError(f"this is not a practice history. {_KEPT}", place)
        if (version := self._one("PRAGMA user_version")) > VERSION:
            raise QuizgenError(
                f"a newer quizgen wrote this history (format {version}; this one reads up to "
                f"{VERSION}). Upgrade quizgen to use it.",
                place,
            )
        if self._one("PRAGMA quick_check(1)") != "ok":
            raise _damaged("it fails SQLite's check", place)

    def skills(self) -> dict[str, Skill]:
        rows = self._sql(f"SELECT {_SKILL} FROM skills").fetchall()
        try:
            found = {row[0]: replace(Skill(*row[1:-1]), owed=json.loads(row[-1])) for row in rows}
            is_sound = all(skill.is_sound for skill in found.values())
        except (ValueError, TypeError, AttributeError, RecursionError):
            is_sound = False
        if not is_sound:
            raise _damaged("the record of a type makes no sense", self._place)
        return found

    def tallies(self) -> dict[str, Tally]:
        rows = self._sql(
            "SELECT type, count(*), sum(status IN ('correct', 'follow-through')) FROM attempts"
            " WHERE try = 1 GROUP BY type"
        )
        return {name: Tally(tried, right) for name, tried, right in rows}

    def habits(self, most: int) -> list[Habit]:
        """The commonest mistakes. One made twice on the same part counts once."""
        rows = self._sql(
            "SELECT type, mistake, advice, times FROM (SELECT type, mistake, count(*) AS times"
            " FROM (SELECT DISTINCT question, part, type, mistake FROM attempts"
            " WHERE mistake IS NOT NULL) GROUP BY type, mistake) JOIN advice USING (type, mistake)"
            " ORDER BY times DESC, type, mistake LIMIT ?",
            (most,),
        )
        return [Habit(*row) for row in rows]

    def commands(self) -> list[str]:
        """The command of every question that has been sat, the earliest first."""
        return [command for (command,) in self._sql("SELECT command FROM questions ORDER BY id")]

    def command_of(self, question: int | None) -> str | None:
        command: str | None = self._one("SELECT max(command) FROM questions WHERE id = ?", question)
        return command

    def begin(self, command: str, level: int, now: float) -> tuple[int, bool]:
        """The id of a new sitting of a question, and whether it has been sat before."""
        seen = self._one("SELECT count(*) FROM questions WHERE command = ?", _text(command))
        self._sql("INSERT INTO questions VALUES (NULL, ?, ?, ?)", (now, _text(command), level))
        return self._one("SELECT last_insert_rowid()"), bool(seen)

    def save(self, question: int, attempts: Sequence[Attempt], now: float) -> None:
        """An answer that is changed in an exam replaces the one before it."""
        for each in attempts:
            *row, advice = astuple(replace(each, typed=_text(each.typed)))
            self._sql(
                "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (question, now, *row),
            )
            if each.mistake:
                self._sql(
                    "INSERT OR REPLACE INTO advice VALUES (?, ?, ?)",
                    (each.type, each.mistake, advice),
                )

    def set_skill(self, name: str, skill: Skill) -> None:
        row = (name, *astuple(skill)[:-1], json.dumps(skill.owed))
        marks = ", ".join("?" * len(row))
        self._sql(f"INSERT OR REPLACE INTO skills ({_SKILL}) VALUES ({marks})", row)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction: all of it is saved or none, and no other terminal writes meanwhile."""
        with self._connection:
            self._sql("BEGIN IMMEDIATE")
            yield

    def _is_empty(self) -> bool:
        try:
            return not self._one("SELECT count(*) FROM sqlite_master")
        except UnicodeDecodeError:  # SQLite's own message quotes the damaged bytes.
            raise _damaged("its tables cannot be read", self._place) from None

    def _one(self, query: str, *values: object) -> Any:
        return self._sql(query, values).fetchall()[0][0]


def _text(typed: str) -> str:
    """SQLite refuses the stand-ins that Python keeps for bytes it could not decode."""
    return typed.encode(errors="replace").decode()
