"""Writes a set of files into a folder, all or none, without harming anyone's edits.

Files are first written under `.quizgen/`. Publishing then saves a plan and renames them into
place, so a process killed before the plan has changed nothing, and the next command finishes the
work of one killed after it. A record of each file's digest tells our files from edited ones.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

from quizgen.model.errors import Place, QuizgenError

FORMAT = 1
PRIVATE = ".quizgen"


class Record(NamedTuple):
    at: str
    """Where the file went: its own name, or one beside it if an edited file had that."""
    digest: str
    recipe: str
    """Stands for whatever the file was made from."""


def digest_of(path: Path) -> str | None:
    """None if nothing is there, and '' for a link or a folder, which is never ours."""
    if path.is_symlink() or path.is_dir():
        return ""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return None


@contextmanager
def open_folder(root: Path, owner: str) -> Iterator[Folder]:
    """Locks the folder against every other command. Nothing changes unless `publish` is called.

    Each owner (`build`, `mark`) has its own record, and never removes another's files.
    """
    from filelock import FileLock, Timeout

    private = root / PRIVATE
    try:
        private.mkdir(parents=True, exist_ok=True)
        with FileLock(private / "lock", timeout=0):
            _tidy(root)
            work = Path(tempfile.mkdtemp(prefix="work-", dir=private))
            try:
                yield Folder(root, owner, work)
            finally:
                if not (work / "plan.json").exists():
                    shutil.rmtree(work, ignore_errors=True)
    except Timeout:
        message = "another quizgen command is working in this folder. Wait for it, then try again."
        raise QuizgenError(message, Place(str(root))) from None
    except OSError as error:
        cause = f"{error.strerror or error}" + (f": {error.filename}" if error.filename else "")
        remedy = "Check for free space and permission to write, close any open file, and try again."
        raise QuizgenError(f"cannot be written ({cause}). {remedy}", Place(str(root))) from error


class Folder:
    """Names are relative to the root, with `/` between their parts."""

    def __init__(self, root: Path, owner: str, work: Path) -> None:
        self.root = root
        self.work = work
        """For scratch files, on the same disk. It is removed at the end."""
        self._record_name = f"{PRIVATE}/{owner}.json"
        self._before: dict[str, Record] = {}
        if (root / self._record_name).exists():
            self._before = _load(root / self._record_name, "files", Record, 1)
        self._intact: dict[str, bool] = {}
        self._reused: dict[str, Record] = {}
        self._recipes: dict[str, str] = {}
        self._lasting: list[str] = []

    def stage(self, name: str, recipe: str = "") -> Path:
        """The path at which to write a file that is to be published."""
        self._recipes[name] = recipe
        return self._staged(name)

    def write(self, name: str, content: bytes, recipe: str = "") -> None:
        self.stage(name, recipe).write_bytes(content)

    def write_lasting(self, name: str, content: bytes) -> None:
        """For a key or a seed: published first, and never replaced or removed afterwards."""
        if (self.root / name).exists():
            if (self.root / name).read_bytes() != content:
                message = "differs from what belongs under this name. Move it, then try again."
                raise QuizgenError(message, Place(str(self.root / name)))
            return
        _write_durably(self._staged(name), content)
        self._lasting.append(name)

    def recipe(self, name: str) -> str | None:
        """What the last published version was made from, if that file is there and unedited."""
        record = self._before.get(name)
        if record and name not in self._intact:
            self._intact[name] = self._is_ours(record)
        return record.recipe if record and self._intact[name] else None

    def reuse(self, name: str) -> Path:
        """Keeps the last published version, and gives its path."""
        self._reused[name] = self._before[name]
        return self.root / self._before[name].at

    def versions(self, name: str) -> list[Path]:
        """The file, and any put beside it because it was edited: `a.csv`, `a.new.csv` and so on."""
        path = self.root / name
        beside = path.parent.glob(f"{path.stem}.new*{path.suffix}")
        return sorted([*beside, path] if path.exists() else beside, key=_by_length)

    def publish(self, remove_stale: bool = True) -> list[str]:
        """Puts every file in place, and returns notices about the edited files that it left.

        Stale files are those of ours that this run neither wrote nor reused.
        """
        after = dict(self._reused) if remove_stale else {**self._before, **self._reused}
        steps = [_Step(name, name, None) for name in self._lasting]
        notices = []
        for name, recipe in self._recipes.items():
            record, found = self._destination(name, recipe)
            after[name] = record
            if found != record.digest and not self._only_edited(name, record, found):
                steps.append(_Step(record.at, name, found))
                if record.at != name:
                    notices.append(
                        f"{self.root / name} was edited or is not quizgen's, so it is kept. "
                        f"The new version is {self.root / record.at}."
                    )
        wanted = {record.at for record in after.values()}
        removals = []
        for name, record in self._before.items():
            if record.at in wanted:
                continue
            if self._is_ours(record):
                removals.append(_Step(record.at, None, record.digest))
            elif name not in after and (self.root / record.at).exists():
                notices.append(
                    f"{self.root / record.at} is out of date, but was edited, so is kept."
                )
        # Removals come before new files, whose names may differ from theirs only in letter case.
        first = len(self._lasting)
        self._commit(steps[:first] + removals + steps[first:], after)
        return notices

    def _staged(self, name: str) -> Path:
        path = self.work / "new" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        return path

    def _is_ours(self, record: Record) -> bool:
        return digest_of(self.root / record.at) == record.digest

    def _only_edited(self, name: str, record: Record, found: str | None) -> bool:
        """Whether someone has edited the very version that we would write again."""
        before = self._before.get(name)
        if found is None or before is None or before.at != record.at or found == before.digest:
            return False
        return record.digest == before.digest

    def _destination(self, name: str, recipe: str) -> tuple[Record, str | None]:
        """Where a staged file goes, and the digest of what is there now."""
        digest = digest_of(self.work / "new" / name)
        assert digest, f"{name} was staged but not written"
        before = self._before.get(name)
        path = PurePosixPath(name)
        for attempt in count():
            mark = f".new{attempt if attempt > 1 else ''}" if attempt else ""
            record = Record(str(path.with_stem(path.stem + mark)), digest, recipe)
            found = digest_of(self.root / record.at)
            if found in (None, digest, before and before.digest):
                break
            if self._only_edited(name, record, found):
                break
        return record, found

    def _commit(self, steps: list[_Step], after: dict[str, Record]) -> None:
        _save(self._staged(self._record_name), "files", dict(sorted(after.items())))
        name = self._record_name
        steps.append(_Step(name, name, digest_of(self.root / name)))
        # Whatever could make a rename fail is tried now, while nothing has changed.
        for parent in {(self.root / step.at).parent for step in steps}:
            parent.mkdir(parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=parent).close()
        for step in steps:
            if step.expected:
                # On Windows this fails for a file that is open in a viewer.
                (self.root / step.at).rename(self.root / step.at)
        _save(self.work / "plan.part", "steps", dict(enumerate(steps)))
        with _signals_held():
            (self.work / "plan.part").replace(self.work / "plan.json")
            _carry_out(self.root, self.work, steps)


class _Step(NamedTuple):
    at: str
    staged: str | None
    """With none, the step removes the file."""
    expected: str | None
    """The digest of what the step replaces or removes."""


def _by_length(path: Path) -> tuple[int, str]:
    return len(path.name), path.name


def _carry_out(root: Path, work: Path, steps: list[_Step]) -> None:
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


def _tidy(root: Path) -> None:
    """Finishes what a killed command began to publish, and clears away its scratch files."""
    for work in (root / PRIVATE).glob("work-*"):
        if (work / "plan.json").exists():
            steps = [
                step
                for step in _load(work / "plan.json", "steps", _Step, 2).values()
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


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _save(path: Path, key: str, rows: dict[Any, Any]) -> None:
    _write_durably(path, json.dumps({"format": FORMAT, key: rows}).encode())


def _load(path: Path, key: str, kind: Any, paths: int) -> dict[str, Any]:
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
