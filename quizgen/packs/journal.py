"""Carries out a list of renames and removals so that it is, in the end, done whole or not at all.

The plan is saved before the first step. A process killed before that has changed nothing, and the
next command finishes the work of one killed after it.
"""

import hashlib
import json
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from quizgen.model.errors import Place, QuizgenError

FORMAT = 1
PRIVATE = ".quizgen"


class Step(NamedTuple):
    at: str
    staged: str | None
    """With none, the step removes the file."""
    expected: str | None
    """The digest of what the step replaces or removes."""


def digest_of(path: Path) -> str | None:
    """None if nothing is there, and '' for a link or a folder, which is never ours."""
    if path.is_symlink() or path.is_dir():
        return ""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return None


def commit(root: Path, work: Path, steps: list[Step]) -> None:
    # Whatever could make a rename fail is tried now, while nothing has changed.
    for parent in {(root / step.at).parent for step in steps}:
        parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=parent).close()
    for step in steps:
        if step.expected:
            # On Windows this fails for a file that is open in a viewer.
            (root / step.at).rename(root / step.at)
    save_rows(work / "plan.part", "steps", dict(enumerate(steps)))
    with _signals_held():
        (work / "plan.part").replace(work / "plan.json")
        _carry_out(root, work, steps)


def _carry_out(root: Path, work: Path, steps: list[Step]) -> None:
    # Plain strings keep this loop, the only moment when a pack is part old and part new, short.
    new = f"{work}/new"
    for at, staged, _ in steps:
        if staged is None:
            (root / at).unlink(missing_ok=True)
        else:
            os.replace(f"{new}/{staged}", f"{root}/{at}")  # noqa: PTH105
    (work / "plan.json").unlink()
    for parent in {(root / step.at).parent for step in steps if step.staged is None}:
        with suppress(OSError):
            parent.rmdir()


def recover(root: Path) -> None:
    """Finishes what a killed command began to publish, and clears away its scratch files."""
    for work in (root / PRIVATE).glob("work-*"):
        if (work / "plan.json").exists():
            steps = [
                step
                for step in load_rows(work / "plan.json", "steps", Step, 2).values()
                if (step.staged is None or (work / "new" / step.staged).exists())
                and digest_of(root / step.at) in (None, step.expected)
            ]
            for step in steps:
                (root / step.at).parent.mkdir(parents=True, exist_ok=True)
            _carry_out(root, work, steps)
        shutil.rmtree(work, ignore_errors=True)


@contextmanager
def _signals_held() -> Iterator[None]:
    """Delays Ctrl-C and a polite kill until the block has ended."""
    caught: list[int] = []
    names = ("SIGINT", "SIGTERM", "SIGHUP")
    before = {
        number: signal.signal(number, lambda number, _: caught.append(number))
        for number in (getattr(signal, name, None) for name in names)
        if number and threading.current_thread() is threading.main_thread()
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
    for number in caught:
        signal.raise_signal(number)


def write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def save_rows(path: Path, key: str, rows: dict[Any, Any]) -> None:
    write_durably(path, json.dumps({"format": FORMAT, key: rows}).encode())


def load_rows(path: Path, key: str, kind: Any, paths: int) -> dict[str, Any]:
    """Rows of the given kind, whose first fields are paths and must stay inside the folder."""
    try:
        stored = json.loads(path.read_bytes())
        if stored["format"] > FORMAT:
            message = "was written by a newer quizgen. Upgrade quizgen, or use another folder."
            raise QuizgenError(message, Place(str(path)))
        rows = {name: kind(*row) for name, row in stored[key].items()}
        for each in (Path(name) for row in rows.values() for name in row[:paths] if name):
            if each.anchor or ".." in each.parts:
                raise ValueError(each)
    except (ValueError, KeyError, TypeError, AttributeError):
        message = "is damaged. Delete it: quizgen will then treat the files it listed as edited."
        raise QuizgenError(message, Place(str(path))) from None
    return rows
