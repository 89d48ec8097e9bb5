"""Runs Typst in this process. It writes tagged PDF/UA-1, in which a missing glyph is an error."""

import os
import re
import tempfile
from contextlib import suppress
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

import typst

from quizgen.bundled import bundled
from quizgen.model.errors import Place, QuizgenError
from quizgen.writers.house import house_files, lay_out_files
from quizgen.writers.pdf.characters import font_for, named
from quizgen.writers.pdf.typst import Source
from quizgen.writers.pdf.typst_text import quoted

_RUNS_CACHED = 10
_NO_GLYPH = "could not be displayed"
_TRIAL = """
#set document(title: "Trial")
#set text(font: ("New Computer Modern", "New Computer Modern Math"))
x """
_LOADS_CODE = re.compile(
    r'(?<![A-Za-z])(?!import "\w[\w ./-]*\.typ":)(import|include|eval|std|bibliography)(?![A-Za-z])'
)
"""Every way from a template to a package, but for importing names from a file of its own."""


@cache
def _compiler(installed_fonts: bool) -> typst.Compiler:
    fonts = typst.Fonts(include_system_fonts=installed_fonts)
    # With nowhere to keep packages, a template can read none from this machine.
    return typst.Compiler(font_paths=fonts, package_path=os.devnull, package_cache_path=os.devnull)


@cache
def _pieces() -> bytes:
    return (bundled("templates") / "pieces.typ").read_bytes()


def _compile(source: Source, installed_fonts: bool, root: Path | None = None) -> bytes:
    files = {
        "main.typ": source.main.encode(),
        "quizgen/pieces.typ": _pieces(),
        # Each file is parsed as markup when it is handed over, unless it is a single comment.
        "quizgen/instructions.typ": f"//{source.instructions}".encode(),
        "quizgen/body.typ": f"//{source.body}".encode(),
        "quizgen/shared.typ": f"//{source.shared}".encode(),
    }
    pdf = _compiler(installed_fonts).compile(files, pdf_standards="ua-1", root=root)  # type: ignore[type-var]
    assert isinstance(pdf, bytes)
    return pdf


def empty_cache() -> None:
    """A cache that only turns over scatters the heap, until Typst is a third slower than at first.

    Typst drops whatever has gone unused for some runs, and has no other way to be told.
    """
    for _ in range(_RUNS_CACHED + 1):
        with suppress(typst.TypstError):
            _compiler(False).compile(b"#panic()")


@lru_cache(maxsize=1024)
def lacking(text: str) -> str:
    """The first character of the text that no font on this machine has, or nothing."""
    if text.isascii() or _sets(text, False) or _sets(text, True):
        return ""
    return next((each for each in text if not _sets(each, True)), text[0])


def _sets(text: str, installed_fonts: bool) -> bool:
    try:
        _compile(Source(f"{_TRIAL}#{quoted(text)}", "", ""), installed_fonts)
    except typst.TypstError:
        return False
    return True


def compile_one(source: Source, templates: Path | None) -> tuple[bytes, int]:
    """A document's PDF and its number of pages."""
    if templates is None and not source.pictures:
        return _compile_somehow(source, None, None)
    files = {
        name: _disarmed(content.decode(errors="replace")).encode()
        if name.endswith(".typ")
        else content
        for name, content in house_files(templates).items()
    }
    files |= {f"quizgen/{name}": content for name, content in source.pictures}
    with tempfile.TemporaryDirectory(prefix="quizgen-") as name:
        lay_out_files(files, Path(name))
        if templates is None:
            return _compile_somehow(source, Path(name), None)
        source = replace(source, main=_disarmed(source.main))
        return _compile_somehow(source, Path(name), Place(str(templates / "paper.typ")))


def _disarmed(source: str) -> str:
    """Typst downloads any package that is named, even at run time, and cannot be told not to.

    So each word that could lead to one begins with an escape: in text and in a string it prints as
    it did, and as code it is an error.
    """
    return _LOADS_CODE.sub(lambda word: f"\\u{{{ord(word[0][0]):x}}}{word[0][1:]}", source)


def _compile_somehow(source: Source, root: Path | None, place: Place | None) -> tuple[bytes, int]:
    """Installed fonts serve only a house style or a rare character, so most PDFs need none."""
    try:
        try:
            pdf = _compile(source, installed_fonts=place is not None, root=root)
        except typst.TypstError as error:
            if _NO_GLYPH not in error.message:
                raise
            pdf = _compile(source, True, root)
    except typst.TypstError as error:
        raise QuizgenError(_explained(error, source, styled=bool(place)), place) from None
    return pdf, len(re.findall(rb"/Type ?/Page\b", pdf))


def _explained(error: typst.TypstError, source: Source, styled: bool) -> str:
    used = "".join(sorted({*source.main, *source.instructions, *source.body, *source.shared}))
    if _NO_GLYPH in error.message and (found := lacking(used)):
        return (
            f"no installed font has the character {named(found)}, which the paper uses."
            f" Install a font such as {font_for(found)}, or take it out of the bank."
        )
    if styled and re.search(r"[#{(;=]\s*\\u\{\w+\}(mport|nclude|val|td|ibl)", error.diagnostic):
        return (
            "a template may not fetch a Typst package, so it cannot use include, eval, std or"
            ' bibliography. Copy the files into the folder, and write #import "file.typ": *'
        )
    remedy = "Correct the template." if styled else "Try --engine latex."
    return f"Typst failed: {error.message.rstrip('.')}. {remedy}"
