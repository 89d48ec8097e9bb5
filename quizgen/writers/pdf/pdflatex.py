"""Runs pdflatex: many documents in one run, which is then split.

Starting pdflatex costs far more than setting a paper. A first page, thrown away, uses every glyph
that the run may need, so the embedded fonts, and with them each PDF's bytes, do not depend on which
documents shared the run.
"""

from __future__ import annotations

import io
import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from string import ascii_uppercase

from quizgen.bundled import bundled
from quizgen.model.errors import Place, QuizgenError
from quizgen.writers.house import Cover, has_template, house_files, lay_out_files
from quizgen.writers.pdf.characters import ASCII, LETTERS, PUNCTUATION, SIGNS, as_code, escape
from quizgen.writers.pdf.page import LINK
from quizgen.writers.pdf.pictures import with_pictures_moved_out

PACKAGES = "texlive-latex-recommended, texlive-pictures, texlive-fonts-recommended and lmodern"
SECONDS, SECONDS_EACH = 60, 2
"""The time allowed for a run, and for each document in it."""

_STYLES = ("geometry", "graphicx", "color", "pict2e", "lmodern", "amssymb")
_NEEDED = ("article.cls", *(f"{name}.sty" for name in _STYLES))
_BEGIN, _END = "\\begin{document}", "\\end{document}"
_SPOTS = (
    r"\def\qgSpot#1#2#3#4{\pdfannot width#1 height#2 depth#3"
    f"{{/Subtype/Link/A<</URI({LINK}#4)>>}}}}\n"
)
"""Marks where each field is to go. A .tex file that is compiled by itself has no use for that."""
_JOB = "quizgen-run"
_USUAL = frozenset(ASCII + "\n‘’“”–—…·•£€°éèáäçñöü")
_RARE = re.compile(
    r"\\(qgCode|mathcal|mathbb|sqrt|choose|begin\{array|wide|tilde|vec|d?dot\b|int\b|big|\w+brace"
    r"|overrightarrow|left[|.]|left\\(Vert|l[fc]))"
)
"""What only a tutor's own text uses. Its glyphs would add to the size of every other PDF."""


@dataclass(frozen=True, slots=True)
class Job:
    cover: Cover
    tex: str


class Failure(QuizgenError):
    """pdflatex ran, but made no PDF that can be trusted."""

    def __init__(self, cause: str, template: Place | None) -> None:
        other = "Build with --engine typst, which needs no TeX"
        super().__init__(f"{cause}. {'Correct the template' if template else other}.", template)
        self.cause = cause


@cache
def problem() -> str | None:
    """Why this machine cannot set a paper with LaTeX, if it cannot."""
    if not shutil.which("pdflatex") or not shutil.which("kpsewhich"):
        return "pdflatex is not installed"
    found = {Path(line).name for line in _kpsewhich(*_NEEDED).splitlines()}
    missing = [name for name in _NEEDED if name not in found]
    return f"this TeX installation lacks {', '.join(missing)}" if missing else None


def _kpsewhich(*arguments: str) -> str:
    command = ["kpsewhich", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def compile_all(jobs: Sequence[Job]) -> list[tuple[bytes, int]]:
    """Each document's PDF and its number of pages."""
    runs: dict[tuple[str, str, bool, Path | None], list[int]] = {}
    for index, job in enumerate(jobs):
        preamble, _, body = job.tex.partition(_BEGIN)
        templates = job.cover.templates if has_template(job.cover.templates, "paper.tex") else None
        # Names are upright, and that font always has all its letters.
        if not templates and not job.cover.name.isascii():
            body = body.replace(escape(job.cover.name), "")
        unusual = "".join(sorted(set(re.sub(r"[ -~]+", "", body)) - _USUAL))
        runs.setdefault((preamble, unusual, bool(_RARE.search(body)), templates), []).append(index)
    results: dict[int, tuple[bytes, int]] = {}
    for (preamble, unusual, rare, templates), members in runs.items():
        bodies = [jobs[at].tex.partition(_BEGIN)[2].rpartition(_END)[0] for at in members]
        with tempfile.TemporaryDirectory(prefix="quizgen-") as name:
            folder = Path(name).resolve()
            lay_out_files(house_files(templates), folder)
            source = _batch(preamble, unusual, rare, bodies, hooks=templates is not None)
            counts = _run(source, len(bodies), folder, templates)
            made = _split(folder / f"{_JOB}.pdf", counts, [jobs[at] for at in members])
            results.update(zip(members, made, strict=True))
    return [results[index] for index in range(len(jobs))]


def _batch(preamble: str, unusual: str, rare: bool, bodies: Sequence[str], hooks: bool) -> str:
    text = escape("".join(sorted(_USUAL)) + unusual) + " ff fi fl ffi ffl"
    styles = [r"\upshape", r"\bfseries", r"\itshape", r"\bfseries\itshape"]
    faces = "".join(f"\\rlap{{{face} {text}}}\\par" for face in styles)
    faces += f"\\rlap{{{as_code(''.join(sorted(_USUAL)) + unusual)}}}\\par" * rare
    letters = "".join(filter(str.isalnum, ASCII))
    signs = " ".join(SIGNS.values())
    brackets = [("(", ")"), ("[", "]"), (r"\{", r"\}"), (r"\langle", r"\rangle")]
    brackets += [("|", r"\Vert"), (r"\lfloor", r"\rfloor"), (r"\lceil", r"\rceil")] * rare
    fences = "".join(
        f"\\left{left}\\vcenter to{height}pt{{}}\\right{right}"
        for left, right in brackets
        for height in (14, 20, 26, 32, 70)
    )
    marks = r"\bar x\hat x\not=+<>:;,./!\%()[]\{\}\max"
    if rare:
        marks += f"\\mathcal{{{ascii_uppercase}}}\\mathbb{{{ascii_uppercase}}}"
        marks += r"\tilde x\vec x\dot x\ddot x\overbrace x\underbrace x\overrightarrow x"
        marks += "".join(f"\\widehat{{{'i' * n}}}\\widetilde{{{'i' * n}}}" for n in range(1, 12))
        marks += "".join(f"\\sqrt{{\\vcenter to{height}pt{{}}}}" for height in range(5, 45, 4))
        marks += f"{{\\displaystyle {signs}}}"
    formula = f"{letters}{signs}{marks}{fences}\\displaystyle\\sum\\prod"
    glyphs = f"{faces}\\rlap{{{LETTERS}{PUNCTUATION}}}\\par\\rlap{{${formula}$}}"
    start = "\\setcounter{page}{1}\\begingroup"
    end = "\\clearpage\\endgroup\\typeout{^^Jquizgen pages \\the\\numexpr\\value{page}-1}\n"
    documents = _SPOTS + ("" if hooks else (bundled("templates") / "lean.tex").read_text("utf-8"))
    documents += "".join(start + body + end for body in (glyphs, *bodies))
    # Object streams would only be unpacked again by the split.
    return f"\\pdfobjcompresslevel0 \\pdfcompresslevel3\n{preamble}{_BEGIN}{documents}{_END}\n"


def _run(source: str, count: int, folder: Path, templates: Path | None) -> list[int]:
    """Compile, and give the number of pages of the throw-away start and of each document."""
    (folder / f"{_JOB}.tex").write_text(source, encoding="utf-8")
    place = Place(str(templates / "paper.tex")) if templates else None
    options = ["-interaction=batchmode", "-halt-on-error", "-no-shell-escape"]
    settings = {"openin_any": "p", "openout_any": "p", "max_print_line": "2000"}
    seconds = SECONDS + SECONDS_EACH * count
    try:
        finished = subprocess.run(
            ["pdflatex", *options, *["-recorder"] * bool(templates), f"{_JOB}.tex"],
            cwd=folder,
            env=os.environ | settings | {"MKTEXTFM": "0", "MKTEXPK": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=seconds,
            check=False,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"pdflatex did not finish in {seconds} seconds", place) from None
    if templates:
        _check_reads(folder, place)
    log_file = folder / f"{_JOB}.log"
    log = (log_file.read_bytes() if log_file.exists() else finished.stderr).decode(errors="replace")
    counts = [int(each) for each in re.findall(r"^quizgen pages (\d+)$", log, re.MULTILINE)]
    if finished.returncode or len(counts) != count + 1 or "\nMissing character" in log:
        raise Failure(f"pdflatex failed: {_cause(log)}", place)
    return counts


def _cause(log: str) -> str:
    fault = re.search(r"^(?:! ?|(?=Missing character))(.*)", log, re.MULTILINE)
    if not fault:
        return log.strip().rpartition("\n")[2].rstrip(".") or "it gave no reason"
    near = re.search(r"^l\.\d+ (.*\S)", log[fault.end() :], re.MULTILINE)
    return fault[1].rstrip(".!") + (f", at `{near[1].strip()}`" if near else "")


def _check_reads(folder: Path, place: Place | None) -> None:
    """Not every TeX obeys `openin_any`, so go through its own record of what it read."""
    trees = _kpsewhich("-progname=pdflatex", "-expand-path=$TEXMF" + os.pathsep + "$TEXMFCNF")
    allowed = [folder, *(Path(os.path.normpath(t)) for t in trees.strip().split(os.pathsep) if t)]
    record = folder / f"{_JOB}.fls"
    lines = (
        record.read_text(encoding="utf-8", errors="replace").splitlines() if record.exists() else []
    )
    for line in lines:
        path = Path(os.path.normpath(folder / line.removeprefix("INPUT ")))
        if line.startswith("INPUT ") and not any(map(path.is_relative_to, allowed)):
            raise QuizgenError(
                f"the template reads {path}, outside its folder. Copy that file in instead.", place
            )


def _split(path: Path, counts: list[int], jobs: list[Job]) -> Iterator[tuple[bytes, int]]:
    from quizgen.writers.pdf.copies import DRAWN, Copy
    from quizgen.writers.pdf.objects import Original

    whole, start = Original(path.read_bytes()), counts[0]
    for count, job in zip(counts[1:], jobs, strict=True):
        part = Copy(saved := io.BytesIO())
        part.add(whole, whole.pages[start : start + count], (*DRAWN, "/Annots"))
        part.finish("/Lang(en)", job.cover.full_title)
        pdf = saved.getvalue()
        yield with_pictures_moved_out(pdf) if "/AHx" in job.tex else pdf, count
        start += count
