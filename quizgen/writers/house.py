"""Page templates, and a bank's house style, which replaces single blocks of them.

A house template is a colleague's data: it runs in Jinja's sandbox, sees only the words of the title
block, and reads nothing outside its folder.
"""

from __future__ import annotations

import re
import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import lru_cache
from pathlib import Path
from typing import Literal

import jinja2
from jinja2 import nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from quizgen.bundled import bundled
from quizgen.model.durations import extended
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.model.numbers import exact_text
from quizgen.model.question import Paper, Student
from quizgen.model.sections import Section
from quizgen.writers import instructions
from quizgen.writers.lines import prose, string_width
from quizgen.writers.plain import marks_text

Shell = Literal["paper.tex", "paper.typ", "paper.html"]
SHELLS: tuple[Shell, ...] = ("paper.tex", "paper.typ", "paper.html")
BLOCKS = ("preamble", "logo", "cover", "header", "footer")
LARGEST_FOLDER = 20_000_000

_OURS = "quizgen/"
_INCLUDED = ("blocks.css", "answer-form.css", "answer-form.js")
_COVER_BLOCK = re.compile(rb"(?s)block\s+cover\b.*?endblock")
_WORDS = (
    *("title", "full_title", "course", "date", "duration", "marks"),
    *("code", "variant", "name", "id", "last_words"),
)
_SETTINGS = (
    *("kind", "page", "margins", "usual_margins", "anonymous", "compact", "sectioned"),
    *("front_page", "has_fields", "hand_in", "asks_who"),
)


@dataclass(frozen=True, slots=True)
class Margins:
    """In points, before the whole page is magnified. A line takes in the margin for marks."""

    line: int = 470
    top: int = 72
    bottom: int = 68
    magnified: float = 1
    type_size: int = 11

    def for_scanning(self) -> Margins:
        """With room for the corner marks above the header, and for the code below the footer."""
        bottom = 104 if self.magnified == 1 else 80
        return replace(self, top=max(self.top, int(66 / self.magnified)), bottom=bottom)


COMPACT = Margins(510, 50, 48, type_size=10)
LARGE_PRINT = Margins(348, 50, 48, 1.5)
_MOST_ROWS = 14
"""Of a table of marks. Two such tables stand side by side."""

MarksRow = tuple[str, str]
"""A question and its marks, or a section's heading and nothing."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Cover:
    """What the title block, front page, header and footer say."""

    title: str
    kind: Literal["paper", "solutions", "key", "notes"]
    course: str = ""
    date: str = ""
    duration: str = ""
    marks: str = ""
    code: str = ""
    variant: str = ""
    name: str = ""
    id: str = ""
    page: str = "a4"
    usual_margins: Margins = field(default_factory=Margins)
    """Those of LaTeX's preamble. A key has those of the solutions, so that one run can set both."""
    templates: Path | None = None
    anonymous: bool = False
    compact: bool = False
    sectioned: bool = False
    front_page: bool = False
    marks_tables: tuple[tuple[MarksRow, ...], ...] = ()
    last_words: str = ""
    hand_in: str = "none"
    asks_who: bool = False
    """Whether it is set for nobody, and so has fields for a name and an id."""

    @staticmethod
    def of(paper: Paper, kind: Literal["paper", "solutions", "key"]) -> Cover:
        rubric, student = paper.rubric, paper.student or Student("")
        is_paper, is_key = kind == "paper", kind == "key"
        margins = COMPACT if rubric.layout == "compact" else Margins()
        margins = LARGE_PRINT if student.large_print and not is_key else margins
        hand_in = rubric.hand_in if is_paper else "none"
        return Cover(
            title=prose(rubric.title),
            kind=kind,
            course=prose(rubric.course),
            date=rubric.date,
            duration=extended(rubric.duration, student.extra_time) or rubric.duration,
            marks=marks_text(paper.marks),
            code=paper.code,
            variant=paper.variant,
            name="" if rubric.anonymous else student.name,
            id=student.id,
            page=rubric.page,
            usual_margins=margins.for_scanning() if hand_in == "paper" else margins,
            # A house style's cover could fill the key's one page.
            templates=None if is_key else rubric.templates,
            anonymous=rubric.anonymous,
            compact=rubric.layout == "compact",
            sectioned=bool(instructions.sections_by_start(rubric)),
            front_page=is_paper and instructions.has_front_page(rubric),
            marks_tables=_marks_tables(paper) if is_paper and rubric.cover else (),
            last_words=instructions.last_words(rubric) if is_paper else "",
            hand_in=hand_in,
            asks_who=hand_in != "none" and not paper.student,
        )

    @property
    def margins(self) -> Margins:
        """A key's are narrow, so that it fits one page."""
        if self.kind == "key":
            return replace(COMPACT, type_size=self.usual_margins.type_size)
        return self.usual_margins

    @property
    def has_fields(self) -> bool:
        """Whether the title block has a line for the name and the id."""
        return self.kind == "paper" and (self.front_page or not self.compact)

    @property
    def full_title(self) -> str:
        if self.kind not in ("solutions", "key"):
            return self.title
        return f"{self.title}: {self.kind}" + (self.variant and f" to variant {self.variant}")


def _marks_tables(paper: Paper) -> tuple[tuple[MarksRow, ...], ...]:
    """Where the questions are too many for a page, runs of them share a row."""
    every = tuple(range(1, len(paper.questions) + 1))
    sections = paper.rubric.sections or (Section(numbers=every),)
    run = 1 if len(every) + len(sections) < 2 * _MOST_ROWS else 10
    rows: list[MarksRow] = []
    for section in sections:
        best = f"best {section.answer} of {len(section.numbers)}" if section.answer else ""
        if heading := ", ".join(filter(None, (prose(section.title), best))):
            rows.append((heading if section.title else heading.capitalize(), ""))
        for start in range(0, len(section.numbers), run):
            numbers = section.numbers[start : start + run]
            label = f"{numbers[0]}" + f" to {numbers[-1]}" * (len(numbers) > 1)
            marks = sum(paper.questions[number - 1].marks for number in numbers)
            rows.append((label, exact_text(Fraction(marks))))
    rows.append(("Total", exact_text(Fraction(paper.marks))))
    # A cover that shows how to fill in the boxes has less room.
    if len(rows) <= (_MOST_ROWS // 2 if paper.rubric.hand_in == "paper" else _MOST_ROWS):
        return (tuple(rows),)
    half = (len(rows) + 1) // 2
    half -= not rows[half - 1][1]
    return tuple(rows[:half]), tuple(rows[half:])


def house_files(folder: Path | None) -> dict[str, bytes]:
    """Every file of a house style, by its path within the folder."""
    if folder is None:
        return {}
    files, size = {}, 0
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if any(part.startswith(".") for part in name.parts):
            continue
        if not path.resolve().is_relative_to(folder.resolve()):
            raise QuizgenError(
                "this link leads out of the templates folder. Copy the file in instead.",
                Place(str(path)),
            )
        if path.is_file():
            if (size := size + path.stat().st_size) > LARGEST_FOLDER:
                raise QuizgenError(
                    f"the templates folder holds over {LARGEST_FOLDER // 10**6} MB."
                    " Keep only the templates and their pictures in it.",
                    Place(str(folder)),
                )
            files[name.as_posix()] = path.read_bytes()
    if not any(name in files for name in SHELLS):
        raise QuizgenError(
            f"the templates folder has no template. Add one of {', '.join(SHELLS)}.",
            Place(str(folder)),
        )
    return files


def lay_out_files(files: Mapping[str, bytes], target: Path) -> None:
    """Copy a house style to where an engine will run."""
    for name, content in files.items():
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(content)


def has_template(folder: Path | None, shell: Shell) -> bool:
    return folder is not None and (folder / shell).is_file()


def replaces_cover(folder: Path | None) -> bool:
    """Whether a house style's PDFs lack our title block, and with it our fields."""
    files = house_files(folder)
    blocks = (re.search(_COVER_BLOCK, files.get(shell, b"")) for shell in SHELLS[:2])
    return any(block and b"super()" not in block[0] for block in blocks)


def render(shell: Shell, cover: Cover, escape: Callable[[str], str], **markup: str) -> str:
    """A whole document. `escape` makes the cover's words safe; `markup` is safe already."""
    values: dict[str, object] = {key: getattr(cover, key) for key in _SETTINGS} | markup
    values |= {word: getattr(cover, word) and escape(getattr(cover, word)) for word in _WORDS}
    values["marks_tables"] = [
        [(escape(label), marks and escape(marks)) for label, marks in rows]
        for rows in cover.marks_tables
    ]
    values["long_id"] = string_width(cover.id) > 9
    if not has_template(cover.templates, shell):
        return _environment(()).get_template(_OURS + shell).render(values)
    assert cover.templates
    try:
        files = tuple(house_files(cover.templates).items())
        return _environment(files).get_template(shell).render(values)
    except (jinja2.TemplateError, ArithmeticError, TypeError, ValueError, RecursionError) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno for f in reversed(frames) if f.filename == shell), None)
        cause = str(error).rstrip(".")
        if isinstance(error, jinja2.TemplateNotFound):
            cause = f"there is no file {error.name!r} in the templates folder"
        place = Place(str(cover.templates / shell), getattr(error, "lineno", line))
        raise QuizgenError(f"{cause}. Correct the template.", place) from None


@lru_cache(maxsize=4)
def _environment(files: tuple[tuple[str, bytes], ...]) -> jinja2.Environment:
    environment = ImmutableSandboxedEnvironment(
        block_start_string="<%",
        block_end_string="%>",
        variable_start_string="<<",
        variable_end_string=">>",
        comment_start_string="<#",
        comment_end_string="#>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
        auto_reload=False,
    )
    house = dict(files)
    environment.globals["picture"] = lambda name: _data_url(name, house)
    environment.loader = jinja2.FunctionLoader(lambda name: _source(environment, name, house))
    return environment


def _source(
    environment: jinja2.Environment, name: str, house: Mapping[str, bytes]
) -> tuple[str, str, None] | None:
    ours = name.removeprefix(_OURS)
    if name != ours and ours in (*SHELLS, *_INCLUDED):
        return (bundled("templates") / ours).read_text(encoding="utf-8"), name, None
    if name not in house:
        return None
    source = house[name].decode("utf-8-sig")
    if name in SHELLS:
        _check_blocks(environment.parse(source))
        source = f'<% extends "{_OURS}{name}" %><##>{source}'
    return source, name, None


def _check_blocks(template: nodes.Template) -> None:
    """Jinja would pass over a misspelt block, or text outside any block, in silence."""
    for node in template.body:
        if isinstance(node, nodes.Output) and any(
            not isinstance(each, nodes.TemplateData) or each.data.strip() for each in node.nodes
        ):
            problem = "text outside a block would not be printed"
            raise jinja2.TemplateSyntaxError(problem, node.lineno)
    for block in template.find_all(nodes.Block):
        if block.name not in BLOCKS:
            problem = unknown("block", block.name, BLOCKS).message
            raise jinja2.TemplateSyntaxError(problem, block.lineno)


def _data_url(name: str, house: Mapping[str, bytes]) -> str:
    """A picture as an address that holds it, so that a web page stays one file."""
    import base64
    import mimetypes

    if name not in house:
        raise jinja2.TemplateNotFound(name)
    return f"data:{mimetypes.guess_type(name)[0]};base64,{base64.b64encode(house[name]).decode()}"
