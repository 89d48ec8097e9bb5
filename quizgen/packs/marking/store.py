"""What `mark` keeps between runs: every script so far, and the tutor's decisions.

Marks are not kept. They follow from these two files and the keys.
"""

import hashlib
import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeVar

from quizgen.marking.key import Key
from quizgen.marking.results import Decision, Script, Subject
from quizgen.model.errors import Place, QuizgenError
from quizgen.packs.folder import Folder

VERSION = 1
ANSWERS = "marking/stored/answers.json"
DECISIONS = "marking/stored/decisions.json"

T = TypeVar("T")


@dataclass
class Ledger:
    """Every answer ever listed for review, so that an old copy of that file still makes sense."""

    listed: dict[Subject, Fraction] = field(default_factory=dict)
    """With the marks available."""
    decisions: dict[Subject, Decision] = field(default_factory=dict)
    extras: dict[str, dict[Subject, str]] = field(default_factory=dict)
    """The columns that the tutor added to the review file. They live there alone."""


def take(folder: Folder, name: str) -> bytes | None:
    """A file's content, which this run will carry forward and so may replace."""
    if not (folder.root / name).is_file():
        return None
    content = (folder.root / name).read_bytes()
    folder.adopt(name, hashlib.sha256(content).hexdigest())
    return content


def load_scripts(folder: Folder, keys: Sequence[Key]) -> dict[str, Script]:
    papers = {(Path(k.file).name, p.name, p.code): p for k in keys for p in k.papers}

    def script(row: Any) -> Script:
        paper = papers.get((row["key"], row["paper"], row["code"]))
        if paper is None:
            raise QuizgenError(
                f"this key is missing, and student {row['student']} was marked with it. "
                "Put it back, or build again with the same bank and seed.",
                Place(str(folder.root / "tutor" / "keys" / row["key"])),
            )
        return Script(row["student"], row["name"], paper, dict(row["answers"]))

    return {each.student: each for each in _load(folder, ANSWERS, "answers", script)}


def save_scripts(folder: Folder, scripts: Iterable[Script]) -> None:
    files: dict[Key, str] = {}

    def row(script: Script) -> dict[str, object]:
        paper = script.paper
        key = files.get(paper.key) or files.setdefault(paper.key, Path(paper.key.file).name)
        who = {"student": script.student, "name": script.name}
        return who | {
            "key": key,
            "paper": paper.name,
            "code": paper.code,
            "answers": script.answers,
        }

    _save(folder, ANSWERS, "answers", map(row, scripts))


def load_ledger(folder: Folder) -> Ledger:
    ledger = Ledger()

    def enter(row: Any) -> None:
        subject = Subject(row["student"], row["part"], row["code"], row["answer"])
        ledger.listed[subject] = Fraction(row["out_of"])
        if row["mark"] is not None or row["comment"]:
            mark = None if row["mark"] is None else Fraction(row["mark"])
            ledger.decisions[subject] = Decision(mark, row["comment"])

    _load(folder, DECISIONS, "decisions", enter)
    return ledger


def save_ledger(folder: Folder, ledger: Ledger) -> None:
    def row(subject: Subject, out_of: Fraction) -> dict[str, object]:
        mark, comment = ledger.decisions.get(subject, (None, ""))
        about = dict(zip(("student", "part", "code", "answer"), subject, strict=True))
        decided = None if mark is None else str(mark)
        return {**about, "out_of": str(out_of), "mark": decided, "comment": comment}

    _save(folder, DECISIONS, "decisions", (row(*each) for each in ledger.listed.items()))


def _load(folder: Folder, name: str, kind: str, read: Callable[[Any], T]) -> list[T]:
    if (content := take(folder, name)) is None:
        return []
    place = Place(str(folder.root / name))
    try:
        stored = json.loads(content)
        if stored["version"] > VERSION:
            message = "this was written by a newer quizgen. Upgrade quizgen to go on marking here."
            raise QuizgenError(message, place)
        return [read(row) for row in stored[kind]]
    except (LookupError, TypeError, ValueError, ArithmeticError) as error:
        message = "this file is damaged. Restore it, or delete it and mark every sheet again."
        raise QuizgenError(message, place) from error


def _save(folder: Folder, name: str, kind: str, rows: Iterable[Mapping[str, object]]) -> None:
    lines = ",\n".join(map(json.JSONEncoder(ensure_ascii=False).encode, rows))
    text = f'{{"format": "quizgen {kind}", "version": {VERSION}, "{kind}": [\n{lines}\n]}}\n'
    folder.write(name, text.encode())
