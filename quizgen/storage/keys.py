"""The key of a build: each of its papers, frozen whole, so that none is ever set again.

A key is JSON with a line for each paper, and is named by a digest of its bytes:

    {"format": "quizgen key", "version": 2, "bank": id, "title": title, "papers": [
    {"code", "name", "variant", "student", "identity", "aliases", "online",
     "parts": {label: marks}, "values": {label: number}, "numbers": digest, "marking": digest,
     "frozen": text}
    ]}

`frozen` is the paper in the form of `model.frozen`, compressed by zlib and spelt in base 64.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import zlib
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import Any

from quizgen.marking.coincidences import rough_values
from quizgen.model.answers import Written
from quizgen.model.errors import Place, QuizgenError
from quizgen.model.frozen import fraction, paper_codec
from quizgen.model.question import Paper, Student

FORMAT = "quizgen key"
VERSION = 2
KEYS = "tutor/keys"
SPARE = "spare-"
"""How the name of a spare paper begins."""
LATEST = ".quizgen/latest-key"
"""Names the key of the last build."""

_QUICKLY = 3
"""zlib's usual level takes over twice as long, to save a quarter of the room."""
_dumps = json.JSONEncoder(separators=(",", ":")).encode


@dataclass(frozen=True, slots=True, kw_only=True, eq=False)
class KeptPaper:
    """Whose a paper is and how it is marked, with the means to load the rest."""

    code: str
    name: str
    """What its files are called."""
    variant: str = ""
    student: Student | None = None
    identity: Mapping[str, str] = field(default_factory=dict)
    """The columns by which a gradebook knows the student."""
    aliases: Sequence[str] = ()
    online: bool = False
    """Whether it is a paper as an LMS asks it, which is set for nobody in particular."""
    parts: Mapping[str, Fraction]
    """The marks, by label."""
    values: Mapping[str, float]
    """Roughly, the first number of each numeric answer, for the report's search for copying."""
    numbers: str
    """Equal for papers that have the same answers."""
    marking: str
    """Equal for papers that give the same marks to any work."""
    frozen: Callable[[], str]
    """Gives the paper's text in the key. Only the papers that are needed are ever read."""
    key: str = ""
    """The name of its key's file, without the ending."""
    has_text: bool = True
    """A key of version 1 holds the prompts alone, with no story and no working."""

    def load(self) -> Paper:
        thawed = _thawed_version if self.variant else _thawed
        return replace(thawed(self.frozen()), code=self.code, student=self.student)


def _thawed(frozen: str) -> Paper:
    paper: Paper = paper_codec().loads(zlib.decompress(b64decode(frozen)).decode())
    return paper


_thawed_version = lru_cache(maxsize=12)(_thawed)
"""A class that shares a few versions needs each of them read only once."""


def freeze(paper: Paper) -> bytes:
    """The paper's versioned bytes. They leave out whose it is, and what is on this machine."""
    bare = replace(paper, rubric=replace(paper.rubric, templates=None), code="", student=None)
    return paper_codec().dumps(bare).encode()


def keep(paper: Paper, frozen: bytes, name: str, **details: Any) -> KeptPaper:
    """`frozen` is what `freeze` made of it. `details` are further fields of `KeptPaper`."""
    parts, rubric = dict(paper.labelled_parts()), paper.rubric
    marks = {label: Fraction(part.marks) for label, part in parts.items()}
    values = {
        label: part.answer.value
        for label, part in parts.items()
        if not isinstance(part.answer, Written)
    }
    choices = [(each.numbers, each.answer) for each in rubric.sections if each.answer]
    numbers = _digest(values)
    return KeptPaper(
        code=paper.code,
        name=name,
        variant=paper.variant,
        student=paper.student and Student(paper.student.id, paper.student.name),
        parts=marks,
        values=rough_values(paper),
        numbers=numbers,
        marking=_digest((numbers, marks, rubric.tolerance, rubric.follow_through, choices)),
        frozen=partial(str, b64encode(zlib.compress(frozen, _QUICKLY)).decode()),
        **details,
    )


def _digest(value: object) -> str:
    return hashlib.sha256(paper_codec().dumps(value).encode()).hexdigest()[:16]


def write_key(path: Path, bank: str, title: str, papers: Iterable[KeptPaper]) -> str:
    """Returns the name that the file must have. The same papers always give the same bytes."""
    head = _dumps({"format": FORMAT, "version": VERSION, "bank": bank, "title": title})
    with path.open("w", encoding="ascii", newline="") as file:
        file.write(f'{head[:-1]},"papers":[')
        for index, paper in enumerate(papers):
            file.write(f"{',' if index else ''}\n{_line(paper)}")
        file.write("\n]}\n")
        file.flush()
        os.fsync(file.fileno())
    return f"{_file_digest(path)}.json"


def _line(paper: KeptPaper) -> str:
    line = {
        "code": paper.code,
        "name": paper.name,
        "variant": paper.variant,
        "student": paper.student and {"id": paper.student.id, "name": paper.student.name},
        "identity": paper.identity,
        "aliases": paper.aliases,
        "online": paper.online,
        "parts": {label: str(marks) for label, marks in paper.parts.items()},
        "values": paper.values,
        "numbers": paper.numbers,
        "marking": paper.marking,
        "frozen": paper.frozen(),
    }
    return _dumps(line)


def _file_digest(path: Path) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        for line in file:
            digest.update(line.replace(b"\r\n", b"\n"))  # as git may check it out on Windows
    return digest.hexdigest()[:12]


@dataclass(frozen=True, slots=True, eq=False)
class Key:
    path: Path
    bank: str | None
    """The bank's id, which a key of version 1 does not hold."""
    title: str
    papers: tuple[KeptPaper, ...]


def read_key(path: Path) -> Key:
    with path.open("rb") as file:
        version = re.search(rb'"version": ?(\d{1,9})', file.read(100))
    if version and int(version[1]) > VERSION:
        message = "this key was written by a newer quizgen. Upgrade quizgen to use it."
        raise QuizgenError(message, Place(str(path)))
    if not version or not path.stem.startswith(_file_digest(path)):
        raise QuizgenError(
            "this key is damaged, or has been edited or renamed, so marks from it could be wrong. "
            "Restore it from a copy, or move it out of the folder and build again with the same "
            "bank and seed.",
            Place(str(path)),
        )
    if int(version[1]) == 1:
        from quizgen.storage.keys_v1 import read_key_v1

        return read_key_v1(path)
    with path.open("rb") as file:
        head = json.loads(file.readline() + b"]}")
        return Key(path, head["bank"], head["title"], tuple(_papers(path, file.tell(), file)))


def _papers(path: Path, start: int, lines: Iterable[bytes]) -> Iterator[KeptPaper]:
    shared: dict[str, Mapping[str, Fraction]] = {}
    for line in lines:
        head, mark, frozen = line.rpartition(b',"frozen":"')
        if mark:
            stored = json.loads(head + b"}")
            parts, student = stored.pop("parts"), stored.pop("student")
            if (outline := str(parts)) not in shared:
                shared[outline] = {label: fraction(marks) for label, marks in parts.items()}
            yield KeptPaper(
                **stored,
                student=student and Student(**student),
                parts=shared[outline],
                frozen=partial(_excerpt, path, start + len(head + mark), frozen.index(b'"')),
                key=path.stem,
            )
        start += len(line)


def _excerpt(path: Path, start: int, size: int) -> str:
    with path.open("rb") as file:
        file.seek(start)
        return file.read(size).decode()


class Keys:
    """All the builds of a pack, with the last build's key last."""

    def __init__(self, root: Path) -> None:
        self.root = root
        latest = (root / LATEST).read_bytes().strip() if (root / LATEST).is_file() else b""
        paths = sorted(
            (root / KEYS).glob("[!.]*.json"),
            key=lambda path: (path.name.encode() == latest, path.stat().st_mtime_ns, path.name),
        )
        self.all = [read_key(path) for path in paths]
        self.by_code = {paper.code: paper for key in self.all for paper in key.papers}

    @property
    def latest(self) -> Key:
        return self.all[-1]

    @cached_property
    def class_list(self) -> dict[str, KeptPaper]:
        """The papers of the last build's students, by id."""
        return {paper.student.id: paper for paper in self.latest.papers if paper.student}

    @cached_property
    def students(self) -> dict[str, KeptPaper]:
        """The latest paper of everyone who has ever had one here, by id."""
        return {p.student.id: p for key in self.all for p in key.papers if p.student}

    def paper(self, code: str) -> KeptPaper:
        """A paper that the record names."""
        if code not in self.by_code:
            raise QuizgenError(
                f"the key that holds paper {code} is missing, and work was marked with it. "
                "Put it back, or build again with the same bank and seed.",
                Place(str(self.root / KEYS)),
            )
        return self.by_code[code]


def require_pack(root: Path) -> None:
    if not any((root / KEYS).glob("[!.]*.json")):
        message = f"there is no key in {KEYS} here. Name the folder that `quizgen build` made."
        raise QuizgenError(message, Place(str(root)))
