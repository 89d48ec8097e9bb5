"""Joins the papers into one PDF for the printer.

pikepdf would hold the whole class in memory, with a copy of each font for each paper. Here it only
reads: each object is written out at once, unless an equal one has been written already.
"""

import hashlib
import re
from pathlib import Path
from typing import BinaryIO

import pikepdf

_PAGE_KEYS = ("/MediaBox", "/CropBox", "/Rotate", "/Resources", "/Contents", "/Group")
_STRING_OR_REFERENCE = re.compile(rb"\((?:\\.|[^\\)])*\)|(?<=[ \[])(\d+) (\d+) R\b", re.DOTALL)
_CATALOGUE, _PAGES = 1, 2


class PrintFile:
    """Every paper starts on a new sheet: one with an odd number of pages gains a blank one."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._offsets = [0, 0, 0]
        self._pages: list[int] = []
        self._written: dict[bytes, int] = {}
        file.write(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")

    def add(self, path: Path) -> None:
        with pikepdf.open(path) as source:
            copies: dict[tuple[int, int], int | None] = {}
            for page in source.pages:
                kept = pikepdf.Dictionary({k: page.obj[k] for k in _PAGE_KEYS if k in page.obj})
                self._add_page(self._renumbered(kept.unparse()[2:-2], source, copies))
            if len(self._pages) % 2:
                box = source.pages[-1].mediabox.unparse(resolved=True)
                self._add_page(b" /MediaBox %b /Resources << >> " % box)

    def finish(self) -> None:
        kids = b"\n".join(b"%d 0 R" % number for number in self._pages)
        self._write(_PAGES, b"<< /Type /Pages /Count %d /Kids [%b] >>" % (len(self._pages), kids))
        duplex = b"/ViewerPreferences << /Duplex /DuplexFlipLongEdge >>"
        self._write(_CATALOGUE, b"<< /Type /Catalog /Pages %d 0 R %b >>" % (_PAGES, duplex))
        start, size = self._file.tell(), len(self._offsets)
        self._file.write(b"xref\n0 %d\n0000000000 65535 f \n" % size)
        self._file.writelines(b"%010d 00000 n \n" % offset for offset in self._offsets[1:])
        trailer = b"trailer\n<< /Size %d /Root %d 0 R >>\nstartxref\n%d\n%%%%EOF\n"
        self._file.write(trailer % (size, _CATALOGUE, start))

    def _add_page(self, entries: bytes) -> None:
        self._pages.append(self._new_number())
        self._write(self._pages[-1], b"<< /Type /Page /Parent %d 0 R%b>>" % (_PAGES, entries))

    def _new_number(self) -> int:
        self._offsets.append(0)
        return len(self._offsets) - 1

    def _write(self, number: int, body: bytes) -> None:
        self._offsets[number] = self._file.tell()
        self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))

    def _renumbered(
        self, text: bytes, source: pikepdf.Pdf, copies: dict[tuple[int, int], int | None]
    ) -> bytes:
        def copied(match: re.Match[bytes]) -> bytes:
            if match[1] is None:
                return match[0]
            return b"%d 0 R" % self._copy((int(match[1]), int(match[2])), source, copies)

        return _STRING_OR_REFERENCE.sub(copied, text) if b" R" in text else text

    def _copy(
        self, old: tuple[int, int], source: pikepdf.Pdf, copies: dict[tuple[int, int], int | None]
    ) -> int:
        """The number of an object in the output. While it is being copied, `copies` holds None."""
        if old in copies:
            # An object that leads back to itself needs its number early, and cannot be shared.
            number = copies[old] = copies[old] or self._new_number()
            return number
        copies[old] = None
        found = source.get_object(old)
        if isinstance(found, pikepdf.Stream):
            heading = self._renumbered(found.stream_dict.unparse(resolved=True), source, copies)
            body = b"%b\nstream\n%b\nendstream" % (heading, found.read_raw_bytes())
        elif isinstance(found, pikepdf.Object):
            body = self._renumbered(found.unparse(resolved=True), source, copies)
        else:  # pikepdf gives a number, a Boolean or null as Python's own
            body = pikepdf.Array([found]).unparse()[1:-1]
        digest = hashlib.sha256(body).digest()
        number = copies[old] or self._written.get(digest) or self._new_number()
        if not self._offsets[number]:
            self._write(number, body)
        copies[old] = self._written[digest] = number
        return number
