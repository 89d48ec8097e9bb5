"""Runs Typst in this process. It writes tagged PDF/UA-1, in which a missing glyph is an error."""

import os
import re
import tempfile
from functools import cache, lru_cache
from pathlib import Path

import typst

from quizgen.bundled import bundled
from quizgen.model.errors import Place, QuizgenError
from quizgen.writers.house import house_files, lay_out_files
from quizgen.writers.pdf.characters import font_for, named
from quizgen.writers.pdf.typst_text import quoted

_NO_GLYPH = "could not be displayed"
_TRIAL = """
#set document(title: "Trial")
#set text(font: ("New Computer Modern", "New Computer Modern Math"))
x """


@cache
def _compiler(installed_fonts: bool) -> typst.Compiler:
    fonts = typst.Fonts(include_system_fonts=installed_fonts)
    # With nowhere to keep packages, a template can read none from this machine.
    return typst.Compiler(font_paths=fonts, package_path=os.devnull, package_cache_path=os.devnull)


@cache
def _pieces() -> bytes:
    return (bundled("templates") / "pieces.typ").read_bytes()


def _compile(source: str, installed_fonts: bool, root: Path | None = None) -> bytes:
    compiler = _compiler(installed_fonts)
    files = {"main.typ": source.encode(), "quizgen/pieces.typ": _pieces()}
    pdf = compiler.compile(files, format="pdf", pdf_standards="ua-1", root=root)
    assert isinstance(pdf, bytes)
    return pdf


@lru_cache(maxsize=1024)
def lacking(text: str) -> str:
    """The first character of the text that no font on this machine has, or nothing."""
    if text.isascii() or _sets(text, False) or _sets(text, True):
        return ""
    return next((each for each in text if not _sets(each, True)), text[0])


def _sets(text: str, installed_fonts: bool) -> bool:
    try:
        _compile(f"{_TRIAL}#{quoted(text)}", installed_fonts)
    except typst.TypstError:
        return False
    return True


def compile_one(source: str, templates: Path | None) -> tuple[bytes, int]:
    """A document's PDF and its number of pages."""
    if templates is None:
        return _compile_somehow(source, None, None)
    for name, content in house_files(templates).items():
        if name.endswith(".typ") and re.search(rb'"@[\w-]+/', content):
            raise QuizgenError(
                "a template may not fetch a Typst package. Copy its files into the folder instead.",
                Place(str(templates / name)),
            )
    with tempfile.TemporaryDirectory(prefix="quizgen-") as name:
        lay_out_files(templates, Path(name))
        return _compile_somehow(source, Path(name), Place(str(templates / "paper.typ")))


def _compile_somehow(source: str, root: Path | None, place: Place | None) -> tuple[bytes, int]:
    """Installed fonts serve only a house style or a rare character, so most PDFs need none."""
    try:
        try:
            pdf = _compile(source, installed_fonts=root is not None, root=root)
        except typst.TypstError as error:
            if _NO_GLYPH not in error.message:
                raise
            pdf = _compile(source, True, root)
    except typst.TypstError as error:
        if _NO_GLYPH in error.message and (found := lacking("".join(sorted(set(source))))):
            raise QuizgenError(
                f"no installed font has the character {named(found)}, which the paper uses."
                f" Install a font such as {font_for(found)}, or take it out of the bank."
            ) from None
        remedy = "Correct the template." if place else "Try --engine latex."
        raise QuizgenError(f"Typst failed: {error.message.rstrip('.')}. {remedy}", place) from None
    return pdf, len(re.findall(rb"/Type ?/Page\b", pdf))
