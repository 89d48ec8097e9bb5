"""The one redraw loop. It is bounded, so a setting that cannot be met ends in an error."""

from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from quizgen.draw.stream import Stream

T = TypeVar("T")


class Redraw(Exception):
    """This draw will not do. The message says why, in words for a tutor."""


def require(condition: object, reason: str) -> None:
    if not condition:
        raise Redraw(reason)


def redraw(stream: Stream, attempt: Callable[[], T], tries: int) -> T:
    """The first attempt that will do. If none does, raises Redraw with the commonest reason."""
    reasons: Counter[str] = Counter()
    for _ in range(tries):
        before = stream.choices_made
        try:
            return attempt()
        except Redraw as reason:
            reasons[str(reason)] += 1
        if stream.choices_made == before:
            break  # Nothing was drawn, so every other attempt would end the same way.
    raise Redraw(reasons.most_common(1)[0][0])
