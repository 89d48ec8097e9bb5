"""Stories of one hidden state and a sign of it: what decisions and temporal questions share."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import TypeVar

from quizgen.draw.redraw import Redraw, redraw, require
from quizgen.draw.stream import Stream
from quizgen.model.bank import Given
from quizgen.model.scenario import Kind, Role, Scenario
from quizgen.questions.brief import Brief
from quizgen.questions.choosing import named_story
from quizgen.questions.given_tables import given_rows, row_at, states_named

T = TypeVar("T")
MOST_STATES = 5
_MARK = {"temporal": "'next' under its hidden variable", "decision": "'actions'"}
_OF_ANY_STORY = {"steps", "cost", "margin", "uniforms"}
"""The keys under `given:` that name no state and fill no table."""


def draw_story(
    stream: Stream, brief: Brief, kind: Kind, fits: Callable[[Scenario], bool], sign: bool
) -> Scenario:
    """The tutor's story, a plain one to carry their numbers, or else one that fits the level."""
    entry = brief.entry
    key = "network" if entry.network else "story" if entry.story else "given"
    if story := entry.network or named_story(brief):
        if story.kind != kind:
            message = f"this question needs a {kind} story, which has {_MARK[kind]}."
            raise brief.error(key, f"{message} Add that, or choose another story.")
        if sign and len(story.roles) < 2:
            message = (
                f"this question needs something to observe. Give {story.roles[0].name} a child."
            )
            raise brief.error(key, message)
    elif entry.given.keys() - _OF_ANY_STORY:
        story = _plain(brief)
    else:
        able = [each for each in brief.scenarios if each.kind == kind and fits(each)]
        able = [each for each in able if each.roles[1:] or not sign]
        require(able, f"no {kind} story suits its level")
        return stream.choice([each for each in able if each.id not in brief.told] or able)
    if not all(2 <= len(role.states) <= MOST_STATES for role in story.roles):
        raise brief.error(key, f"a variable here must have 2 to {MOST_STATES} states.")
    return _with_given(brief, story)


def _rows_of(table: Given | None) -> list[Given]:
    if isinstance(table, Mapping):
        return list(table.values())
    return list(table) if isinstance(table, tuple) else []


def _plain(brief: Brief) -> Scenario:
    given = brief.entry.given
    over_states = [given.get(key) for key in ("prior", "transition", "sensor")]
    states = states_named(brief, [*over_states, *_rows_of(given.get("utility"))], "s")
    readings = states_named(brief, _rows_of(given.get("sensor")), "e")
    roles = Role(name="X", states=states), Role(name="E", states=readings, parents=("X",))
    return Scenario(id="", roles=roles)


def _with_given(brief: Brief, story: Scenario) -> Scenario:
    hidden, *signs = story.roles
    states = hidden.states
    if (prior := brief.entry.given.get("prior")) is not None:
        hidden = replace(hidden, rows=(row_at(brief, "given.prior", prior, states),))
    hidden = replace(hidden, next=given_rows(brief, "transition", states, states) or hidden.next)
    signs = [
        replace(sign, rows=given_rows(brief, "sensor", states, sign.states) or sign.rows)
        for sign in signs
    ]
    return replace(story, roles=(hidden, *signs))


def preferably(stream: Stream, brief: Brief, attempt: Callable[[bool], T]) -> T:
    """A draw that makes a good question. What a tutor has pinned need only make a fair one.

    `attempt` is told whether to be choosy. Drawing again here keeps the story, so that stories
    whose numbers are often refused are told as often as the rest.
    """
    own_numbers = brief.entry.given or brief.entry.network
    try:
        # The tutor's numbers may rule out a good draw, so less time is spent on looking for one.
        return redraw(stream, lambda: attempt(True), 10 if own_numbers else 30)
    except Redraw:
        if not (own_numbers or brief.entry.story):
            raise
        return attempt(False)
