"""The objects of a PDF that one of our engines made, as text.

They are copied far more often than they are read, and to parse each of them, as pypdf does, takes
several times as long as all that is then done with it.
"""

import io
import re
from collections.abc import Iterator
from typing import NamedTuple

STRING = r"\((?:[^\\()]|\\.|\((?:[^\\()]|\\.)*\))*\)"
_TOKEN = re.compile(
    rf"(?P<opens><<|\[)|(?P<closes>>>|\])|\d+ 0 R\b|{STRING}|<[^<>]*>|/?[^\s()<>\[\]/]+", re.DOTALL
)
_REFERENCE = re.compile(r"(\d+) 0 R")
_START, _END = re.compile(r"\d+ 0 obj\s*"), re.compile(r"\nendobj|>>\s*stream\r?\n")
_LENGTH = re.compile(r"/Length (\d+( 0 R)?)")
_RUN, _ROW = re.compile(r"\s*(\d+) (\d+)\s+"), 20
"""The head of a run of rows in the table of objects, and the length of a row."""
_INHERITED = ("/MediaBox", "/CropBox", "/Rotate", "/Resources")
_IRREGULAR = re.compile(rb"[^!-~]|[#%/()<>\[\]{}]")


class Page(NamedTuple):
    number: int
    """That of its object."""
    entries: dict[str, str]


class Original:
    """All its text is Latin-1, in which a character is a byte."""

    def __init__(self, pdf: bytes) -> None:
        self.text = _unpacked(pdf).decode("latin-1")
        self.last_table = _last_table(self.text[-60:])
        self._rows: dict[int, int] = {}
        self._bodies: dict[int, tuple[str, str]] = {}
        self.trailer = self._read_table(self.last_table)
        self.catalogue = self.entries(self.trailer["/Root"])
        self.pages = [*self._pages_under(self.catalogue["/Pages"], {})]
        self.page_numbers = {page.number for page in self.pages}

    def body(self, number: int) -> tuple[str, str]:
        """An object's text, and its stream if it has one."""
        if number not in self._bodies:
            row = self._rows[number]
            self._bodies[number] = self._read_object(int(self.text[row : row + 10]))
        return self._bodies[number]

    def followed(self, value: str) -> str:
        """A value itself, or the object that it refers to."""
        number = referred(value)
        return self.body(number)[0] if number else value

    def items(self, array: str) -> list[str]:
        return [*_members(self.followed(array))]

    def entries(self, dictionary: str) -> dict[str, str]:
        members = _members(self.followed(dictionary))
        return dict(zip(members, members, strict=True))

    def _read_table(self, start: int) -> dict[str, str]:
        """Notes each object's row, the latest revision last, and gives the trailer."""
        end = self.text.index("trailer", start)
        trailer = self.entries(self.text[end + len("trailer") : self.text.index("startxref", end)])
        if "/Prev" in trailer:
            self._read_table(int(trailer["/Prev"]))
        at = start + len("xref")
        while run := _RUN.match(self.text, at):
            first, count = int(run[1]), int(run[2])
            at = run.end() + count * _ROW
            rows = range(run.end(), at, _ROW)
            self._rows.update(zip(range(first, first + count), rows, strict=True))
        return trailer

    def _read_object(self, offset: int) -> tuple[str, str]:
        start, end = _START.match(self.text, offset), _END.search(self.text, offset)
        assert start and end
        if end[0] == "\nendobj":
            return self.text[start.end() : end.start()].rstrip(), ""
        head = self.text[start.end() : end.start() + len(">>")]
        length = int(self.followed(_LENGTH.findall(head)[0][0]))
        return head, f"\nstream\n{self.text[end.end() : end.end() + length]}\nendstream"

    def _pages_under(self, node: str, inherited: dict[str, str]) -> Iterator[Page]:
        entries = inherited | self.entries(node)
        if "/Kids" not in entries:
            yield Page(referred(node), entries)
            return
        passed_on = {key: entries[key] for key in _INHERITED if key in entries}
        for kid in self.items(entries["/Kids"]):
            yield from self._pages_under(kid, passed_on)


def _last_table(end: str) -> int:
    return int(end.rpartition("startxref")[2].split()[0])


def _unpacked(pdf: bytes) -> bytes:
    """A house style can make pdflatex pack its objects, and the table of them, into streams."""
    if pdf.startswith(b"xref", _last_table(pdf[-60:].decode("latin-1"))):
        return pdf
    from pypdf import PdfWriter

    PdfWriter(clone_from=io.BytesIO(pdf)).write(plain := io.BytesIO())
    return plain.getvalue()


def _members(text: str) -> Iterator[str]:
    """The items of an array, or a dictionary's keys and values by turns."""
    depth = start = 0
    for token in _TOKEN.finditer(text):
        if depth == 1:
            start = token.start()
        if token.lastgroup == "opens":
            depth += 1
            continue
        depth -= token.lastgroup == "closes"
        if depth == 1:
            yield text[start : token.end()]


def referred(value: str) -> int:
    """The number of the object that a value refers to, or 0 if it is not a reference."""
    found = _REFERENCE.fullmatch(value)
    return int(found[1]) if found else 0


def dictionary(entries: dict[str, str]) -> str:
    return f"<<{''.join(f'{key} {value}' for key, value in entries.items())}>>"


def name(text: str) -> str:
    return "/" + _IRREGULAR.sub(lambda byte: b"#%02X" % ord(byte[0]), text.encode()).decode()


def string(text: str) -> str:
    if text.isascii() and text.isprintable():
        return "(" + re.sub(r"[\\()]", r"\\\g<0>", text) + ")"
    return f"<FEFF{text.encode('utf-16-be').hex()}>"
