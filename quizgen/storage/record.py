"""The record of a pack's marking: a SQLite file of entries, which is only ever added to."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path

from quizgen.marking import entries
from quizgen.marking.entries import Entry, Fact
from quizgen.model.errors import Place, QuizgenError
from quizgen.model.frozen import Codec, dataclasses_in

VERSION = 2
STORED = "marking/stored"
RECORD = f"{STORED}/record.sqlite3"

_CODEC = Codec(dataclasses_in(entries.__name__))
_SCHEMA = (
    """CREATE TABLE IF NOT EXISTS entries (
        number INTEGER PRIMARY KEY, time TEXT NOT NULL, source TEXT NOT NULL, fact TEXT NOT NULL
    )""",
    *(
        f"""CREATE TRIGGER IF NOT EXISTS no_{change} BEFORE {change} ON entries
        BEGIN SELECT RAISE(ABORT, 'the record is only added to'); END"""
        for change in ("update", "delete")
    ),
    f"PRAGMA user_version = {VERSION}",
)


class Record:
    """What is added stays in memory until `save`, which stores all of it or none."""

    def __init__(self, root: Path) -> None:
        self.path = root / RECORD
        self._saved: list[Entry] = []
        self._unsaved: list[Entry] = []
        self.refresh()

    @property
    def entries(self) -> list[Entry]:
        return self._saved + self._unsaved

    def add(self, fact: Fact, source: str) -> None:
        self._unsaved.append(Entry(fact, datetime.now(UTC).isoformat(timespec="seconds"), source))

    def append(self, facts: Iterable[Fact], source: str) -> None:
        """Stores them at once. If that fails, no later save stores them either."""
        for fact in facts:
            self.add(fact, source)
        try:
            self.save()
        finally:
            self._unsaved = []

    def refresh(self) -> None:
        """Reads what others have added since."""
        if self.path.exists():
            with self._database() as database:
                self._read(database)

    def save(self) -> None:
        if not self._unsaved:
            return
        self.path.parent.mkdir(parents=True, exist_ok=True)
        rows = [
            (each.time, _storable(each.source), _CODEC.dumps(each.fact)) for each in self._unsaved
        ]
        with self._database() as database:
            database.execute("BEGIN IMMEDIATE")
            self._read(database)
            for statement in _SCHEMA:
                database.execute(statement)
            database.executemany("INSERT INTO entries (time, source, fact) VALUES (?, ?, ?)", rows)
            database.execute("COMMIT")
        self._saved += self._unsaved
        self._unsaved = []

    def _read(self, database: sqlite3.Connection) -> None:
        [version] = database.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            message = "this was written by a newer quizgen. Upgrade quizgen to go on marking here."
            raise QuizgenError(message, Place(str(self.path)))
        if version:  # a first save that was killed leaves an empty file
            query = "SELECT fact, time, source FROM entries WHERE number > ? ORDER BY number"
            rows = database.execute(query, (len(self._saved),))
            self._saved += [Entry(_CODEC.loads(fact), time, source) for fact, time, source in rows]

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self.path, timeout=30, isolation_level=None)) as database:
                yield database
        except sqlite3.OperationalError as error:
            remedy = "Check for free space and permission to write, and try again."
            message = f"the record cannot be used ({error}). {remedy}"
            raise QuizgenError(message, Place(str(self.path))) from error
        except (sqlite3.DatabaseError, LookupError, TypeError, ValueError) as error:
            message = "the record is damaged. Restore it from a copy."
            raise QuizgenError(message, Place(str(self.path))) from error


def _storable(text: str) -> str:
    """A file's name may hold bytes that are not text."""
    return text.encode(errors="backslashreplace").decode()
