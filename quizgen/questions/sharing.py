"""Several types on one network, printed once."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

from quizgen.draw.stream import Stream
from quizgen.engine.separation import d_separated
from quizgen.model.blocks import para
from quizgen.model.question import Question
from quizgen.questions.brief import Brief
from quizgen.questions.catalogue import QuestionType
from quizgen.questions.choosing import choose, numbered
from quizgen.questions.pieces import Piece
from quizgen.questions.presenting import present

SIZES = {1: 4, 2: 5, 3: 5}
AFRESH = para("Now start afresh: nothing that was observed in the parts above carries over.")


@dataclass(frozen=True, slots=True)
class _RichEnough:
    """A collider and a chain give most types something to ask. Two need shapes of their own."""

    fork: bool
    rivals: bool

    def __call__(self, piece: Piece, level: int) -> Iterator[tuple[int, None]]:
        graph = piece.graph
        pairs = [pair for each in graph.parents.values() for pair in combinations(each, 2)]
        collider = any(not self.rivals or d_separated(graph, *pair) for pair in pairs)
        if self.fork:
            lone = [each[0] for each in graph.parents.values() if len(each) == 1]
            shape = any(lone.count(node) > 1 and not graph.parents[node] for node in lone)
        else:
            shape = any(graph.parents[node] and graph.children[node] for node in graph.nodes)
        yield (not piece.all_boolean) + (not collider) + (not shape), None


def with_shared_network(stream: Stream, brief: Brief) -> Brief:
    types = brief.entry.types
    wanted = _RichEnough(fork="naive-bayes" in types, rivals="explaining-away" in types)
    size = 5 if wanted.fork else SIZES[brief.level]
    piece, _ = choose(stream, brief, size, wanted, "shape that suits all these types")
    return replace(brief, shared=numbered(stream, brief, piece))


def merged(brief: Brief, kinds: Sequence[QuestionType[Any]], each: Sequence[Question]) -> Question:
    setting = brief.shared
    assert setting
    parts, observed = [], False
    for kind, question in zip(kinds, each, strict=True):
        first, *rest = (replace(part, type=kind.id) for part in question.parts)
        parts += [replace(first, lead=(AFRESH, *first.lead)) if observed else first, *rest]
        # A factorisation's `evidence` is only an assignment to evaluate.
        observed = "evidence" in kind.pins and kind.id != "factorisation"
    return Question(
        title=setting.titled("A Bayesian network"),
        statement=present(setting, tables=any(kind.shares == "tables" for kind in kinds)),
        parts=tuple(parts),
        story=setting.story,
    )
