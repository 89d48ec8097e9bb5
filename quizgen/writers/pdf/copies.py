"""Copies pages from PDFs into another, to split a run of pdflatex or to join a class's papers.

pypdf's writer parses every font afresh for each copy, and holds all of them in memory. Here each
object is written out at once as it stands, but for its references, unless an equal one has been
written already.
"""

import hashlib
import re
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import BinaryIO

from quizgen.writers.pdf.objects import STRING, Original, Page, string

DRAWN = ("/MediaBox", "/CropBox", "/Rotate", "/Resources", "/Contents", "/Group")
"""The entries of a page that decide how it prints."""
_CATALOGUE, _PAGES = 1, 2
_REFERENCE = re.compile(STRING + r"|\b(\d+) 0 R\b", re.DOTALL)


class Copy:
    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = [0, 0, 0]
        self._written: dict[bytes, int] = {}
        self.pages: list[int] = []
        file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def add(self, original: Original, pages: Iterable[Page], keys: Collection[str]) -> None:
        """Copies these entries of each page."""
        copies: dict[int, int | None] = {}
        for page in pages:
            entries = "".join([f"{k} {v}" for k, v in page.entries.items() if k in keys])
            self._add_page(self._renumbered(entries, original, copies).encode("latin-1"))

    def add_blank(self, like: Page) -> None:
        self._add_page(f"/MediaBox {like.entries['/MediaBox']}/Resources<<>>".encode())

    def finish(self, entries: str, title: str = "") -> None:
        """`entries` go in the catalogue."""
        kids = b"\n".join(b"%d 0 R" % number for number in self.pages)
        self._write(_PAGES, b"<</Type/Pages/Count %d/Kids[%b]>>" % (len(self.pages), kids))
        self._write(_CATALOGUE, f"<</Type/Catalog/Pages {_PAGES} 0 R{entries}>>".encode())
        self._write(info := self._new_number(), f"<</Title{string(title)}>>".encode())
        start, size = self._file.tell(), len(self._offsets)
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets[1:])
        trailer = b"trailer\n<</Size %d/Root %d 0 R/Info %d 0 R>>\nstartxref\n%d\n%%%%EOF\n"
        self._file.write(trailer % (size, _CATALOGUE, info, start))

    def _add_page(self, entries: bytes) -> None:
        self.pages.append(self._new_number())
        self._write(self.pages[-1], b"<</Type/Page/Parent %d 0 R%b>>" % (_PAGES, entries))

    def _new_number(self) -> int:
        self._offsets.append(0)
        return len(self._offsets) - 1

    def _write(self, number: int, body: bytes) -> None:
        self._offsets[number] = self._file.tell()
        self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))

    def _renumbered(self, text: str, original: Original, copies: dict[int, int | None]) -> str:
        if " 0 R" not in text:
            return text
        pieces = list(_between_references(text))
        for at in range(1, len(pieces), 2):
            old = int(pieces[at])
            # A link to a page would bring in all the pages, and so other students' solutions.
            if old in original.page_numbers:
                pieces[at] = "null"
            else:
                pieces[at] = f"{copies.get(old) or self._copy(old, original, copies)} 0 R"
        return "".join(pieces)

    def _copy(self, old: int, original: Original, copies: dict[int, int | None]) -> int:
        """The number of an object in the output. While it is being copied, `copies` holds None."""
        if old in copies:
            # An object that leads back to itself needs its number early, and cannot be shared.
            number = copies[old] = copies[old] or self._new_number()
            return number
        copies[old] = None
        text, stream = original.body(old)
        body = (self._renumbered(text, original, copies) + stream).encode("latin-1")
        digest = hashlib.sha256(body).digest()
        number = copies[old] or self._written.get(digest) or self._new_number()
        if not self._offsets[number]:
            self._write(number, body)
        copies[old] = self._written[digest] = number
        return number


@lru_cache(maxsize=256)
def _between_references(text: str) -> tuple[str, ...]:
    """The text and the numbers of the objects that it refers to, by turns."""
    pieces: list[str] = []
    start = 0
    for found in _REFERENCE.finditer(text):
        if found[1]:
            pieces += text[start : found.start()], found[1]
            start = found.end()
    return (*pieces, text[start:])
