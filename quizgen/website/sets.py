"""Draws the site's questions. A set holds the variants of one question, in one file."""

import gzip
import json
from dataclasses import dataclass, replace

from quizgen.marking.sought import naming_equations
from quizgen.model.frozen import paper_codec
from quizgen.model.question import Marks, Question
from quizgen.practice.tickets import Ticket
from quizgen.practice.variety import invited_by
from quizgen.website.questions import SiteHtml, question_html


@dataclass(frozen=True, slots=True)
class QuestionSet:
    content: bytes
    title: str
    """That of its first variant."""
    marks: Marks
    types: tuple[str, ...]
    seeds: tuple[str, ...]
    pictures: dict[str, bytes]


def draw_set(order: tuple[Ticket, int]) -> QuestionSet:
    """The seeds are fixed, so a link outlives a rebuild. No ticket's stream is a pack's."""
    ticket, count = order
    rubric, dumps = replace(ticket.rubric, templates=None), paper_codec().dumps
    html = SiteHtml(rubric.notation)
    drawn: dict[str, tuple[Ticket, Question]] = {}
    for number in range(1, count + 1):
        question = (seeded := replace(ticket, seed=f"web{number}")).draw()
        # A question with nothing left to draw comes out the same each time.
        drawn.setdefault(question_html(question, rubric, html), (seeded, question))
    tickets, questions = zip(*drawn.values(), strict=True)
    stored = {
        "rubric": dumps(rubric),
        "variants": [
            {
                "seed": each.seed,
                "command": each.command,
                "story": question.story,
                "types": question.types,
                "invites": sorted(invited_by(question)),
            }
            for each, question in drawn.values()
        ],
        # Like stands with like, which compresses far better.
        "pages": list(drawn),
        "frozen": [dumps(_for_marking(question)) for question in questions],
    }
    content = gzip.compress(json.dumps(stored, ensure_ascii=False).encode(), 6, mtime=0)
    types = tuple(dict.fromkeys(name for question in questions for name in question.types))
    seeds = tuple(each.seed for each in tickets)
    return QuestionSet(content, questions[0].title, questions[0].marks, types, seeds, html.pictures)


def _for_marking(question: Question) -> Question:
    """Without what is only shown, since the page has that."""
    parts = tuple(
        replace(
            part, lead=(), detail=(), idea=(), hints=(), working=naming_equations(part), steps=None
        )
        for part in question.parts
    )
    return replace(question, statement=(), parts=parts, network=None)
