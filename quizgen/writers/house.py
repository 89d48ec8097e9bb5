"""Page templates, and a bank's house style, which replaces single blocks of them.

A house template is a colleague's data: it runs in Jinja's sandbox, sees only the words of the title
block, and reads nothing outside its folder.
"""

from __future__ import annotations

import traceback
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Literal

import jinja2
from jinja2 import nodes
from jinja2.sandbox import ImmutableSandboxedEnvironment

from quizgen.bundled import bundled
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.model.question import Paper
from quizgen.writers.lines import prose, string_width
from quizgen.writers.plain import marks_text

Shell = Literal["paper.tex", "paper.typ", "paper.html"]
SHELLS: tuple[Shell, ...] = ("paper.tex", "paper.typ", "paper.html")
BLOCKS = ("preamble", "logo", "cover", "header", "footer")
LARGEST_FOLDER = 20_000_000

_OURS = "quizgen/"


@dataclass(frozen=True, slots=True, kw_only=True)
class Cover:
    """What the title block, header and footer say."""

    title: str
    kind: Literal["paper", "solutions", "notes"]
    course: str = ""
    date: str = ""
    duration: str = ""
    marks: str = ""
    code: str = ""
    name: str = ""
    id: str = ""
    page: str = "a4"
    templates: Path | None = None

    @staticmethod
    def of(paper: Paper, solutions: bool) -> Cover:
        rubric, student = paper.rubric, paper.student
        return Cover(
            title=prose(rubric.title),
            kind="solutions" if solutions else "paper",
            course=prose(rubric.course),
            date=rubric.date,
            duration=rubric.duration,
            marks=marks_text(paper.marks),
            code=paper.code,
            name=student.name if student else "",
            id=student.id if student else "",
            page=rubric.page,
            templates=rubric.templates,
        )

    @property
    def full_title(self) -> str:
        return f"{self.title}: solutions" if self.kind == "solutions" else self.title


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


def render(shell: Shell, cover: Cover, escape: Callable[[str], str], **markup: str) -> str:
    """A whole document. `escape` makes the cover's words safe; `markup` is safe already."""
    words = ("title", "full_title", "course", "date", "duration", "marks", "code", "name", "id")
    values: dict[str, object] = {"kind": cover.kind, "page": cover.page, **markup}
    values |= {word: getattr(cover, word) and escape(getattr(cover, word)) for word in words}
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
    if name != ours and ours in (*SHELLS, "blocks.css"):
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
