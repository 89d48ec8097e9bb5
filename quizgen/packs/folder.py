"""Writes a set of files into a folder, all or none, without harming anyone's edits.

Files are first written under `.quizgen/`. Publishing renames them into place, through the
journal. A record of each file's digest tells our files from edited ones.
"""

from __future__ import annotations

import hashlib
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from quizgen.model.errors import Place, QuizgenError
from quizgen.packs.journal import (
    PRIVATE,
    Step,
    commit,
    digest_of,
    load_rows,
    recover,
    save_rows,
    write_durably,
)
from quizgen.packs.workers import all_cores

_BACKGROUND = "background-lock"


class Record(NamedTuple):
    at: str
    """Where the file went: its own name, or one beside it if an edited file had that."""
    digest: str
    recipe: str
    """Stands for whatever the file was made from."""


def in_background(root: Path) -> AbstractContextManager[object]:
    """Meanwhile, a command that finds the folder locked waits, since nobody could know to."""
    from filelock import FileLock

    return FileLock(root / PRIVATE / _BACKGROUND, is_singleton=True)


def _locked(private: Path) -> AbstractContextManager[object]:
    from filelock import FileLock, Timeout

    lock = FileLock(private / "lock", timeout=0)
    try:
        return lock.acquire()
    except Timeout:
        with in_background(private.parent):
            return lock.acquire()


@contextmanager
def open_folder(root: Path, owner: str) -> Iterator[Folder]:
    """Locks the folder against every other command. Nothing changes unless `publish` is called.

    Each owner (`build`, `mark`) has its own record, and never removes another's files.
    """
    from filelock import Timeout

    private = root / PRIVATE
    absent = [path for path in (private, root, *root.parents) if not path.exists()]
    try:
        private.mkdir(parents=True, exist_ok=True)
        with _locked(private):
            recover(root)
            work = Path(tempfile.mkdtemp(prefix="work-", dir=private))
            try:
                yield Folder(root, owner, work)
            finally:
                if not (work / "plan.json").exists():
                    shutil.rmtree(work, ignore_errors=True)
                # A first command that fails leaves no folder behind.
                with suppress(OSError):
                    if absent and [*private.iterdir()] == [private / "lock"]:
                        (private / "lock").unlink()
                        for path in absent:
                            path.rmdir()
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
            self._before = load_rows(root / self._record_name, "files", Record, 1)
        # On some disks, a file of ours also answers to its name in another letter case.
        self._by_folded = {name.casefold(): record for name, record in self._before.items()}
        self._intact: dict[str, bool] = {}
        self._reused: dict[str, Record] = {}
        self._recipes: dict[str, str] = {}
        self._lasting: list[str] = []
        self._newer: dict[Path, list[Path]] = {}

    def stage(self, name: str, recipe: str = "") -> Path:
        """The path at which to write a file that is to be published."""
        self._recipes[name] = recipe
        return self._staged(name)

    def write(self, name: str, content: bytes, recipe: str = "") -> None:
        self.stage(name, recipe).write_bytes(content)

    def write_lasting(self, name: str, content: bytes) -> None:
        if (self.root / name).exists() and (self.root / name).read_bytes() != content:
            message = "differs from what belongs under this name. Move it, then try again."
            raise QuizgenError(message, Place(str(self.root / name)))
        write_durably(self.work / "lasting", content)
        self.keep_lasting(name, self.work / "lasting")

    def keep_lasting(self, name: str, draft: Path) -> None:
        """For a key or a seed: published first, and never replaced or removed afterwards."""
        if not (self.root / name).exists():
            draft.replace(self._staged(name))
            self._lasting.append(name)

    def release(self, name: str) -> None:
        """Leaves a file where it is for good, as if someone else had put it there."""
        self._before.pop(name, None)

    def recipe(self, name: str) -> str | None:
        """What the last published version was made from, if that file is there and unedited."""
        record = self._before.get(name)
        if record and name not in self._intact:
            self._intact[name] = self._is_ours(record)
        return record.recipe if record and self._intact[name] else None

    def check_all(self) -> None:
        """For a caller who will ask for most recipes: it reads the files on every core."""
        with ThreadPoolExecutor(all_cores()) as threads:
            list(threads.map(self.recipe, self._before))

    def reuse(self, name: str) -> Path:
        """Keeps the last published version, and gives its path."""
        self._reused[name] = self._before[name]
        return self.root / self._before[name].at

    def take(self, name: str) -> bytes:
        """A file's content, which this run will carry forward and so may replace."""
        if not (self.root / name).is_file():
            return b""
        content = (self.root / name).read_bytes()
        self._before[name] = Record(name, hashlib.sha256(content).hexdigest(), "")
        return content

    def versions(self, name: str) -> list[Path]:
        """The file, and any put beside it because it was edited: `a.csv`, `a.new.csv` and so on."""
        path = self.root / name
        if path.parent not in self._newer:  # a folder may hold a file for every student
            self._newer[path.parent] = list(path.parent.glob("*.new*"))
        start, newer = f"{path.stem}.new", self._newer[path.parent]
        beside = [
            each for each in newer if each.name.startswith(start) and each.suffix == path.suffix
        ]
        return sorted([*beside, path] if path.exists() else beside, key=_by_length)

    def publish(self, remove_stale: bool = True) -> list[str]:
        """Puts every file in place, and returns notices about the edited files that it left.

        Stale files are those of ours that this run neither wrote nor reused.
        """
        after = dict(self._reused) if remove_stale else {**self._before, **self._reused}
        steps = [Step(name, name, None) for name in self._lasting]
        notices = []
        for name, recipe in self._recipes.items():
            record, found = self._destination(name, recipe)
            after[name] = record
            if found != record.digest and not self._only_edited(name, record, found):
                steps.append(Step(record.at, name, found))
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
                removals.append(Step(record.at, None, record.digest))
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
        before = self._before.get(name) or self._by_folded.get(name.casefold())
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

    def _commit(self, steps: list[Step], after: dict[str, Record]) -> None:
        save_rows(self._staged(self._record_name), "files", dict(sorted(after.items())))
        name = self._record_name
        steps.append(Step(name, name, digest_of(self.root / name)))
        commit(self.root, self.work, steps)
        self._newer.clear()


def _by_length(path: Path) -> tuple[int, str]:
    return len(path.name), path.name
