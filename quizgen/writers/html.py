"""A paper or its solutions as one web page that needs no other file."""

from collections.abc import Iterator
from fractions import Fraction
from html import escape

from quizgen.model.answers import Choice, Written
from quizgen.model.blocks import Blocks, Paragraph
from quizgen.model.expressions import Notation
from quizgen.model.numbers import exact_text
from quizgen.model.question import Paper, Question, Rubric, part_letter
from quizgen.writers import house, wording
from quizgen.writers.fragments import blocks_html, text_html
from quizgen.writers.lines import prose
from quizgen.writers.plain import marks_text
from quizgen.writers.scheme import marking_notes, part_scheme


def paper_page(paper: Paper, solutions: bool = False) -> str:
    rubric = paper.rubric
    notes = wording.all_instructions(paper)
    if solutions:
        notes = tuple(map(Paragraph, marking_notes(paper)))
    body = "\n".join(
        line
        for number, question in enumerate(paper.questions, 1)
        for line in _question(number, question, rubric, solutions)
    )
    instructions = blocks_html(notes, rubric.notation)
    cover = house.Cover.of(paper, solutions)
    return house.render("paper.html", cover, escape, instructions=instructions, body=body)


def blocks_page(title: str, blocks: Blocks, notation: Notation) -> str:
    """A page of some blocks under a title."""
    cover, body = house.Cover(title=title, kind="notes"), blocks_html(blocks, notation)
    return house.render("paper.html", cover, escape, instructions="", body=body)


def _question(number: int, question: Question, rubric: Rubric, solutions: bool) -> Iterator[str]:
    notation = rubric.notation
    yield f'<section id="q{number}"><h2>{escape(prose(wording.heading(number, question)))}'
    yield f'<span class="marks">{marks_text(question.marks)}</span></h2>'
    yield blocks_html(question.statement, notation)
    for index, part in enumerate(question.parts):
        letter, (prompt, detail) = part_letter(index), wording.asked(part)
        marks = f'<span class="marks">[{exact_text(Fraction(part.marks))}]</span>'
        yield blocks_html(part.lead, notation)
        yield f'<div class="part" id="q{number}{letter}"><p class="prompt"><span>({letter})</span>'
        yield f"<span>{text_html(prompt, notation)}</span>{marks}</p>"
        yield blocks_html(detail, notation)
        if isinstance(part.answer, Choice) and any(each.shown for each in part.answer.options):
            yield '<ul class="options">'
            for option in part.answer.options:
                yield f"<li><b>{escape(option.name)}</b> {text_html(option.shown, notation)}</li>"
            yield "</ul>"
        yield from (
            _solution(question, index, rubric) if solutions else _blanks(question, index, rubric)
        )
        yield "</div>"
    yield "</section>"


def _blanks(question: Question, index: int, rubric: Rubric) -> Iterator[str]:
    part = question.parts[index]
    if hint := wording.new_hint(question, index, rubric):
        yield f'<p class="quiet">{text_html(hint, rubric.notation)}</p>'
    yield f'<div class="room" style="--room:{wording.room(part)}pt"></div>'
    if labels := wording.blank_labels(part.answer):
        blanks = "".join(f"<span>{text_html(label, rubric.notation)}</span>" for label in labels)
        yield f'<p class="blanks">{blanks}</p>'


def _solution(question: Question, index: int, rubric: Rubric) -> Iterator[str]:
    part, notation = question.parts[index], rubric.notation
    yield f'<div class="working">{blocks_html(part.working, notation)}</div>'
    if isinstance(part.answer, Written):
        model = blocks_html(part.answer.value, notation)
        yield f'<div class="answer"><b>Model answer</b>{model}</div>'
    else:
        shown = wording.answer_text(part.answer, part.answer.value, rubric)
        yield f'<p class="answer"><b>Answer:</b> {text_html(shown, notation)}</p>'
    for line in part_scheme(question, index, rubric):
        yield f'<p class="quiet">{text_html(line, notation)}</p>'
