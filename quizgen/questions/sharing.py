"""Several types on one network, printed once."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from quizgen.draw.stream import Stream
from quizgen.model.question import Question
from quizgen.questions.brief import Brief
from quizgen.questions.catalogue import QuestionType
from quizgen.questions.choosing import choose, numbered
from quizgen.questions.pieces import Piece
from quizgen.questions.presenting import present

SIZES = {1: 4, 2: 5, 3: 5}


def _rich_enough(piece: Piece, level: int) -> Iterator[tuple[int, None]]:
    """A collider and a chain give every type something to ask."""
    graph = piece.graph
    collider = any(len(each) > 1 for each in graph.parents.values())
    chain = any(graph.parents[node] and graph.children[node] for node in graph.nodes)
    yield (not piece.all_boolean) + (not collider) + (not chain), None


def with_shared_network(stream: Stream, brief: Brief) -> Brief:
    piece, _ = choose(stream, brief, SIZES[brief.level], _rich_enough, "collider and chain")
    return replace(brief, shared=numbered(stream, brief, piece))


def merged(brief: Brief, kinds: Sequence[QuestionType[Any]], each: Sequence[Question]) -> Question:
    setting = brief.shared
    assert setting
    return Question(
        title=setting.titled("A Bayesian network"),
        statement=present(setting, tables=any(kind.shares == "tables" for kind in kinds)),
        parts=tuple(
            replace(part, type=kind.id)
            for kind, question in zip(kinds, each, strict=True)
            for part in question.parts
        ),
        story=setting.story,
    )
