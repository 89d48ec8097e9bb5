"""Chooses the network that a question is set on, and what to ask about it.

A type lists the options that a network offers, each with its misfit: 0 for just what the level
wants, and more for less. A story is told only if it has a perfect option. A tutor's network is
used whole, with its best options.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations
from typing import Any, TypeVar

from quizgen.draw.redraw import Redraw, require
from quizgen.draw.stream import Stream
from quizgen.engine.factor import Assignment
from quizgen.engine.inference import infer
from quizgen.model.errors import unknown
from quizgen.model.scenario import Scenario
from quizgen.questions.brief import Brief
from quizgen.questions.pieces import Piece, pieces, whole
from quizgen.questions.setting import Setting

T = TypeVar("T")
Options = Callable[[Piece, int], Iterable[tuple[int, T]]]
"""From a piece and a level. It is cached, so it must be a function of those alone."""


@lru_cache(maxsize=16384)
def _best(options: Options[Any], piece: Piece, level: int) -> tuple[int, tuple[Any, ...]]:
    offered = list(options(piece, level))
    least = min((misfit for misfit, _ in offered), default=-1)
    return least, tuple(option for misfit, option in offered if misfit == least)


@lru_cache(maxsize=8192)
def _in_story(
    options: Options[Any], scenario: Scenario, size: int, level: int
) -> tuple[tuple[Piece, tuple[Any, ...]], ...]:
    rated = [(piece, *_best(options, piece, level)) for piece in pieces(scenario, size)]
    return tuple((piece, best) for piece, misfit, best in rated if misfit == 0)


def named_story(brief: Brief) -> Scenario | None:
    name = brief.entry.story
    if name is None:
        return None
    # The tutor's own scenarios come last, and win over a bundled one of the same name.
    stories = {scenario.id: scenario for scenario in brief.scenarios}
    if name not in stories:
        raise unknown("story", name, stories, brief.entry.place("story"))
    return stories[name]


def _as_network(brief: Brief, scenario: Scenario) -> Scenario:
    if scenario.kind != "network":
        message = f"this is a {scenario.kind} story, and the question needs a plain network."
        raise brief.error("network" if brief.entry.network else "story", f"{message} Name one.")
    return scenario


def _network_story(brief: Brief) -> Scenario | None:
    story = named_story(brief)
    return story and _as_network(brief, story)


def fixed_piece(brief: Brief) -> Piece | None:
    """The network that must be used whole, if there is one."""
    entry = brief.entry
    if brief.shared:
        return brief.shared.piece
    if entry.network:
        return whole(_as_network(brief, entry.network))
    if (entry.query or entry.evidence is not None or entry.order) and (
        story := _network_story(brief)
    ):
        return whole(story)
    return None


def choose(
    stream: Stream, brief: Brief, size: int, options: Options[T], lacking: str
) -> tuple[Piece, T]:
    """A piece of `size` variables from a story not yet told, and one of its options.

    `lacking` completes "the network has no ...", for when nothing fits.
    """
    if not (piece := fixed_piece(brief)):
        story = _network_story(brief)
        networks = [each for each in brief.scenarios if each.kind == "network"]
        fresh = [each for each in networks if each.id not in brief.told]
        stale = [each for each in networks if each.id in brief.told]
        for pool in [[story]] if story else [fresh, stale]:
            while pool:
                scenario = pool.pop(stream.below(len(pool)))
                if fitting := _in_story(options, scenario, size, brief.level):
                    piece, best = stream.choice(fitting)
                    return piece, stream.choice(best)
        if not story:
            raise Redraw(f"no story has a {lacking}")
        piece = whole(story)
    best = _best(options, piece, brief.level)[1]
    require(best, f"the network has no {lacking}")
    return piece, stream.choice(best)


def numbered(stream: Stream, brief: Brief, piece: Piece, variety: int = 2) -> Setting:
    """The piece with its numbers drawn, or the shared network if there is one."""
    return brief.shared or Setting(piece, piece.numbered(stream, variety))


def pinned_name(brief: Brief, piece: Piece, key: str, name: str) -> str:
    """A variable that the tutor named under `key`."""
    if name not in piece.roles:
        raise unknown("variable", name, piece.roles, brief.entry.place(key))
    return name


def _pinned_state(brief: Brief, piece: Piece, key: str, name: str, state: str) -> str:
    states = piece.roles[pinned_name(brief, piece, key, name)].states
    if piece.is_boolean(name):
        state = state.lower()
    if state not in states:
        raise unknown(f"state of {name}", state, states, brief.entry.place(key))
    return state


def pinned_query(brief: Brief, piece: Piece) -> tuple[str | None, str | None]:
    """The variable and the state that the tutor asked for, as far as they did."""
    if not brief.entry.query:
        return None, None
    name, _, state = (each.strip() for each in brief.entry.query.partition("="))
    pinned_name(brief, piece, "query", name)
    return name, _pinned_state(brief, piece, "query", name, state) if state else None


def pinned_evidence(brief: Brief, piece: Piece) -> dict[str, str] | None:
    if brief.entry.evidence is None:
        return None
    return {
        name: _pinned_state(brief, piece, f"evidence.{name}", name, state)
        for name, state in brief.entry.evidence.items()
    }


def pinned_order(brief: Brief, piece: Piece) -> tuple[str, ...] | None:
    order = brief.entry.order
    return None if order is None else tuple(pinned_name(brief, piece, "order", n) for n in order)


@dataclass(frozen=True, slots=True)
class Query:
    """P(target = state | evidence), in a setting."""

    setting: Setting
    target: str
    state: str
    evidence: Assignment


Misfit = Callable[[Piece, int, str, tuple[str, ...]], int | None]
"""Rates a piece, a level, a target and the observed variables. None rules them out."""


@dataclass(frozen=True, slots=True)
class _Queries:
    """The options of a type that asks for a posterior, within what the tutor pinned."""

    misfit: Misfit
    target: str | None
    observed: tuple[str, ...] | None
    others: tuple[str, ...]

    def __call__(self, piece: Piece, level: int) -> Iterator[tuple[int, tuple[str, Any]]]:
        free = [name for name in piece.graph.nodes if name not in self.others]
        for target in [self.target] if self.target else free:
            choices: Sequence[tuple[str, ...]] = (
                [each for count in range(3) for each in combinations(free, count)]
                if self.observed is None
                else [self.observed]
            )
            for observed in choices:
                if target not in observed:
                    misfit = self.misfit(piece, level, target, observed)
                    if misfit is not None:
                        yield misfit, (target, observed)


def draw_query(
    stream: Stream,
    brief: Brief,
    size: int,
    misfit: Misfit,
    lacking: str,
    hidden: Sequence[str] = (),
) -> Query:
    """A network and a posterior to find in it. The `hidden` variables take no part in the query."""
    target, state, evidence = None, None, None
    if fixed := fixed_piece(brief):
        target, state = pinned_query(brief, fixed)
        evidence = pinned_evidence(brief, fixed)
        if evidence and target in evidence:
            raise brief.error("query", f"{target} is both the query and evidence. Remove one.")
    options = _Queries(misfit, target, None if evidence is None else (*evidence,), (*hidden,))
    piece, (target, observed) = choose(stream, brief, size, options, lacking)
    setting = numbered(stream, brief, piece)
    if evidence is None:
        # Students mostly meet the first state, true; the others keep them careful.
        evidence = {
            name: stream.choice((setting.states(name)[0], *setting.states(name)))
            for name in observed
        }
    if fixed:
        infer(setting.network, [target], evidence)  # Raises if the evidence is impossible.
    return Query(setting, target, state or setting.states(target)[0], evidence)


def on_a_graph(stream: Stream, brief: Brief, drawn: Callable[[], Piece]) -> Setting:
    """For a question on structure alone: the tutor's network or story, or else a bare graph."""
    story = _network_story(brief)
    return numbered(stream, brief, fixed_piece(brief) or (whole(story) if story else drawn()))
