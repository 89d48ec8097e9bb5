"""The files in a folder or a zip. A zip is read in memory, and none of its names is ever a path."""

import io
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from quizgen.model.errors import Place, QuizgenError

MOST_FILES = 50_000
LARGEST_MEMBER = 200 * 2**20
LARGEST_ZIP = 20 * 2**30
"""Once it is unpacked."""
DEEPEST = 2
"""A student's own zip may lie inside the LMS's."""
MOST_FOLDERS = 32
"""One inside another."""
_TIGHTEST = 200
"""No real submission packs to less than this share of its size."""
_CLUTTER = ("__MACOSX", "Thumbs.db", "desktop.ini")
_OFFICE = {"[Content_Types].xml", "mimetype"}


class Unopenable(Exception):
    """One file cannot be had. The text says why, as a clause."""


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    """Its place for a person: the file, and then the way to it inside any zip."""
    file: str
    """The same, from the root of the disk."""
    saved: float
    read: Callable[[], bytes]
    path: Path | None = None
    """Where it lies, unless that is in a zip."""

    @property
    def parts(self) -> tuple[str, ...]:
        return PurePosixPath(self.name.replace("\\", "/")).parts


def is_bundle(path: Path) -> bool:
    return path.is_dir() or _is_archive(path)


def _is_archive(source: Path | io.BytesIO) -> bool:
    """Spreadsheets and word processors save zips too."""
    try:
        with zipfile.ZipFile(source) as archive:
            return _OFFICE.isdisjoint(archive.namelist())
    except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        return False


def members(path: Path, skip: Callable[[Path], bool] = lambda path: False) -> Iterator[Member]:
    """Each must be read before the next is asked for. A plain file is its own only member."""
    for count, member in enumerate(_on_disk(path, skip), 1):
        if count > MOST_FILES:
            raise _too_large(str(path), f"{MOST_FILES:,} files")
        yield member


def _on_disk(path: Path, skip: Callable[[Path], bool], depth: int = 0) -> Iterator[Member]:
    if path.is_dir():
        if depth > MOST_FOLDERS:
            message = f"this lies over {MOST_FOLDERS} folders deep. Move its files nearer the top."
            raise QuizgenError(message, Place(str(path)))
        for each in sorted(path.iterdir()):
            is_link_to_folder = each.is_symlink() and each.is_dir()
            if not (_is_clutter(each.name) or is_link_to_folder or skip(each)):
                yield from _on_disk(each, skip, depth + 1)
    elif path.is_file():
        whole = Member(str(path), str(path.resolve()), path.stat().st_mtime, path.read_bytes, path)
        if _is_archive(path):
            yield from _in_zip(whole, path, 1, [LARGEST_ZIP])
        else:
            yield whole


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name in _CLUTTER


def _in_zip(
    outer: Member, source: Path | io.BytesIO, depth: int, room: list[int]
) -> Iterator[Member]:
    """`room` holds the bytes that may still be unpacked, which zips inside one another share."""
    with zipfile.ZipFile(source) as archive:
        entries = [each for each in archive.infolist() if not each.filename.endswith("/")]
        if len(entries) > MOST_FILES:
            raise _too_large(outer.name, f"{MOST_FILES:,} files")
        room[0] -= sum(each.file_size for each in entries if not _is_too_large(each))
        if room[0] < 0:
            raise _too_large(outer.name, f"{LARGEST_ZIP >> 30} GB once unpacked")
        for entry in entries:
            steps = entry.filename.replace("\\", "/").split("/")
            if any(_is_clutter(step) and step not in (".", "..") for step in steps):
                continue
            member = Member(
                f"{outer.name}/{entry.filename}",
                f"{outer.file}/{entry.filename}",
                time.mktime((*entry.date_time, 0, 0, -1)),
                partial(_unpacked, archive, entry),
            )
            inner = _inner_zip(member) if depth < DEEPEST else None
            yield from _in_zip(member, inner, depth + 1, room) if inner else [member]


def _inner_zip(member: Member) -> io.BytesIO | None:
    try:
        inner = io.BytesIO(member.read()) if member.name.lower().endswith(".zip") else None
    except Unopenable:
        return None
    return inner if inner and _is_archive(inner) else None


def _is_too_large(entry: zipfile.ZipInfo) -> bool:
    return entry.file_size > min(LARGEST_MEMBER, max(_TIGHTEST * entry.compress_size, 2**22))


def _unpacked(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if _is_too_large(entry):
        raise Unopenable(f"it unpacks to {entry.file_size >> 20:,} MB, which is too large")
    # The other methods are rare, and zipfile unpacks them without heed to the stated size.
    if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unopenable("it is packed in an unusual way")
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size)
    except RuntimeError as error:  # zipfile's word for a password or an unknown flag
        raise Unopenable("it needs a password, or is packed in an unusual way") from error
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError) as error:
        raise Unopenable("the zip is damaged here") from error


def _too_large(name: str, limit: str) -> QuizgenError:
    return QuizgenError(f"this holds more than {limit}. Split it up.", Place(name))
