"""Reads a paper that a student has filled in: a PDF's fields, or the web page's answer file."""

from __future__ import annotations

import io
import json
import logging
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Literal

from pypdf import PdfReader
from pypdf.generic import ByteStringObject, NameObject, StreamObject

from quizgen.model import form

LARGEST_FILE, LARGEST_ANSWER_FILE = 30_000_000, 2_000_000
MOST_PAGES, MOST_FIELDS, LONGEST_ANSWER = 200, 10_000, 50_000
_LONGEST_PAGE = 300_000
"""Bytes of drawing instructions. A page with more is not searched for the paper code."""

Fault = Literal[
    "", "flattened", "empty", "damaged", "encrypted", "foreign", "merged", "too large", "newer"
]
_REASONS: dict[Fault, str] = {
    "": "",
    "flattened": (
        "its boxes can no longer be read, as happens when a PDF is printed to another PDF. "
        "Ask for the file as it was saved, or type its answers into a sheet."
    ),
    "empty": (
        "it holds no answers, as happens when a paper is handed in without being saved. "
        "Ask for it again."
    ),
    "damaged": "the file is damaged or incomplete. Ask for it again.",
    "encrypted": "the file needs a password. Ask for a copy without one.",
    "foreign": "the file is not a paper from quizgen, nor its answer file. Ask for the right one.",
    "merged": "the file joins several papers whose boxes disagree. Ask for each one by itself.",
    "too large": (
        f"the file is past the limit of {LARGEST_FILE // 10**6} MB, {MOST_PAGES} pages, "
        f"{MOST_FIELDS:,} boxes or {LONGEST_ANSWER:,} characters in a box. Ask for a smaller one."
    ),
    "newer": "the file was saved from a paper that a newer quizgen made. Upgrade quizgen.",
}
_BOX = re.compile(rf"(\d+[a-z]+(?:_\d+)?)({form.CORRECTION})?(?:{form.TICK}(\d+))?")
_CODE = re.compile(r"[A-Z0-9]{8}")
_PRINTED_CODE = re.compile(rf"Paper ?code:\s*({_CODE.pattern})")
_WRITING = ("/Ink", "/FreeText", "/Stamp", "/Text")
_MAY_HAVE_WRITING = re.compile(rf"/ObjStm|/Subtype\s*(?:{'|'.join(_WRITING)})".encode())

# pypdf logs each small fault that it forgives, and a tutor can do nothing about those.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)


@dataclass(frozen=True, slots=True)
class FilledPaper:
    code: str = ""
    """The paper code, if the file gives one. A file with a fault often does."""
    boxes: Mapping[str, str] = field(default_factory=dict)
    """What is in each box, by the names of `model.form`. A correction replaces its answer."""
    student: str = ""
    """The id that was typed on a paper that was set for nobody, as is `name`."""
    name: str = ""
    fault: Fault = ""
    is_written_on: bool = False
    """Whether it has ink or notes outside its boxes, which may be answers."""

    @property
    def reason(self) -> str:
        """Why it cannot be marked, and what to do."""
        if self.fault == "empty" and self.is_written_on:
            return (
                "its boxes are empty, but it has been written on. Open it, and type its answers "
                "into a sheet."
            )
        return _REASONS[self.fault]


class _TooLarge(Exception):
    pass


def read_filled(content: bytes) -> FilledPaper:
    """Tells the two kinds of file apart by their content. Bad input gives a fault, not an error."""
    if len(content) > LARGEST_FILE:
        return FilledPaper(fault="too large")
    if not content:
        return FilledPaper(fault="empty")
    try:
        filled = _read_pdf(content) if b"%PDF-" in content[:1024] else _read_answer_file(content)
    except _TooLarge:
        return FilledPaper(fault="too large")
    if any(len(text) > LONGEST_ANSWER for text in filled.boxes.values()):
        return FilledPaper(filled.code, fault="too large")
    if not filled.fault and not any(filled.boxes.values()):
        return replace(filled, fault="empty")
    return filled


def _read_answer_file(content: bytes) -> FilledPaper:
    if form.ANSWER_FILE_FORMAT.encode() not in content.replace(b"\0", b"")[:LARGEST_ANSWER_FILE]:
        return FilledPaper(fault="foreign")
    if len(content) > LARGEST_ANSWER_FILE:
        raise _TooLarge
    try:
        stored = json.loads(content)
    except (ValueError, RecursionError):
        # The paper's own web page names the format too, but holds nothing that was typed.
        return FilledPaper(fault="damaged" if b"{" in content[:16] else "foreign")
    match stored:
        case {"format": form.ANSWER_FILE_FORMAT, "version": int(n)} if n > form.ANSWER_FILE_VERSION:
            return FilledPaper(fault="newer")
        case {"format": form.ANSWER_FILE_FORMAT, "paper": str(code), "boxes": dict(boxes)} if (
            _CODE.fullmatch(code) and all(isinstance(each, str) for each in boxes.values())
        ):
            return _filled(_limited(boxes.items(), MOST_FIELDS), code)
    return FilledPaper(fault="damaged")


def _limited(items: Iterable[Any], most: int) -> list[Any]:
    if len(taken := [*islice(items, most + 1)]) > most:
        raise _TooLarge
    return taken


def _filled(values: Iterable[tuple[str, str]], code: str = "") -> FilledPaper:
    texts: dict[str, str] = {}
    is_merged, room = False, LARGEST_ANSWER_FILE
    for name, value in values:
        if (room := room - len(value)) < 0:  # a small PDF can unpack to any amount of text
            raise _TooLarge
        text, before = _tidy(value), texts.get(name, "")
        is_merged |= bool(text and before and text != before)
        texts[name] = text or before
    ticks: dict[tuple[bool, str], dict[int, str]] = {}
    for name, text in texts.items():
        if found := _BOX.fullmatch(name[:40]):
            ticks.setdefault((bool(found[2]), found[1]), {})[int(found[3] or 0)] = text
    boxes: dict[str, str] = {}
    for (_, name), chosen in sorted(ticks.items()):
        text = ", ".join(filter(None, (chosen[at] for at in sorted(chosen))))
        boxes[name] = text or boxes.get(name, "")
    code = code or texts.get(form.PAPER_FIELD, "")
    student, name = (texts.get(each, "")[:200] for each in (form.ID_FIELD, form.NAME_FIELD))
    code = code if _CODE.fullmatch(code) else ""
    return FilledPaper(code, boxes, student, name, "merged" if is_merged else "")


def _tidy(text: str) -> str:
    """Half a surrogate pair could not be stored, and viewers differ in their line endings."""
    return re.sub(r"\r\n?", "\n", text.encode(errors="replace").decode()).strip()


def _read_pdf(content: bytes) -> FilledPaper:
    # A file that was cut short would open as it was before it was filled in.
    if b"%%EOF" not in content[-1024:]:
        return FilledPaper(fault="damaged")
    # Strict reading is several times as fast, since it does not look for faults to repair.
    for strict in (True, False):
        try:
            reader = PdfReader(io.BytesIO(content), strict=strict)
            if reader.is_encrypted and not reader.decrypt(""):
                return FilledPaper(fault="encrypted")
            return _read_document(reader, content)
        except _TooLarge:
            raise
        except Exception:  # pypdf raises errors of every kind on a damaged file
            continue
    return FilledPaper(fault="encrypted" if b"/Encrypt" in content else "damaged")


def _read_document(reader: PdfReader, content: bytes) -> FilledPaper:
    root: Any = reader.root_object
    listed = _limited(_entry(_entry(root, "/AcroForm") or {}, "/Fields") or (), MOST_FIELDS)
    filled = _filled(_values(each.get_object() for each in listed))
    is_whole = filled.code and any(filled.boxes.values())
    if is_whole and not _MAY_HAVE_WRITING.search(content):
        return filled
    pages = _limited(reader.pages, MOST_PAGES)
    listed = _limited((a for page in pages for a in _entry(page, "/Annots") or ()), MOST_FIELDS)
    notes = [note for each in listed if isinstance(note := each.get_object(), dict)]
    if not is_whole:
        # Some programs keep the fields on the pages, but lose or unlink the list of them.
        found = _filled(_values(note for note in notes if note.get("/Subtype") == "/Widget"))
        filled = found if found.boxes else filled
    filled = replace(filled, is_written_on=any(note.get("/Subtype") in _WRITING for note in notes))
    if not filled.code and pages:
        filled = replace(filled, code=_printed_code(pages[0]))
    if not filled.code:
        return FilledPaper(fault="foreign", is_written_on=filled.is_written_on)
    return filled if filled.boxes else replace(filled, fault="flattened")


def _entry(dictionary: Any, key: str) -> Any:
    value = dictionary.get(key)
    return None if value is None else value.get_object()


def _values(fields: Iterable[Any]) -> Iterator[tuple[str, str]]:
    """Each field's name and text. A widget with no name stands for the field that it is part of."""
    for each in fields:
        if isinstance(each, dict) and (named := each if "/T" in each else _entry(each, "/Parent")):
            text = _text(_entry(named, "/V")) or _of_widgets(named)
            if _entry(named, "/FT") == "/Btn" and text.startswith("/"):  # a name, saved as text
                text = _text(NameObject(text))
            yield str(_entry(named, "/T")), text


def _of_widgets(field: Any) -> str:
    """Some viewers mark the chosen button, and give its group no value."""
    widgets = [each.get_object() for each in _limited(_entry(field, "/Kids") or (), MOST_PAGES)]
    key = "/V" if _entry(field, "/FT") == "/Tx" else "/AS"
    texts = (_text(_entry(each, key)) for each in widgets or [field])
    return ", ".join(dict.fromkeys(filter(None, texts)))


def _text(value: Any) -> str:
    if isinstance(value, NameObject):
        return "" if value == "/Off" else value[1:]
    if isinstance(value, StreamObject | ByteStringObject):
        raw = value.get_data() if isinstance(value, StreamObject) else bytes(value)
        return raw.decode("utf-16" if raw.startswith(b"\xfe\xff") else "utf-8-sig", "replace")
    # PDF 2.0 allows UTF-8 after a mark, which pypdf takes for three letters.
    if isinstance(value, str) and value.startswith("ï»¿"):
        return _text(ByteStringObject(value.original_bytes))  # type: ignore[attr-defined]
    return str(value) if isinstance(value, str) else ""


def _printed_code(page: Any) -> str:
    drawing = page.get_contents()
    if drawing is None or len(drawing.get_data()) > _LONGEST_PAGE:
        return ""
    found = _PRINTED_CODE.search(page.extract_text())
    return found[1] if found else ""
