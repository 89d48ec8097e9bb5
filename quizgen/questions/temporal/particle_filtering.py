"""Particle filtering: move, weight and resample, from given uniform numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate

from quizgen.draw.numbers import uniform
from quizgen.draw.redraw import redraw, require
from quizgen.draw.stream import Stream
from quizgen.engine.sampling import Draw, interval_of
from quizgen.engine.temporal import Row
from quizgen.model.blocks import Piece, listed, para, text
from quizgen.model.expressions import expr
from quizgen.model.numbers import exact_text
from quizgen.model.question import Part, Question
from quizgen.questions.brief import Brief
from quizgen.questions.catalogue import QuestionType
from quizgen.questions.given_tables import given_list, given_states, probability_at
from quizgen.questions.hidden_state import preferably
from quizgen.questions.sampling._samples import UNIT, clear_of_boundaries
from quizgen.questions.temporal import _particles, _process
from quizgen.questions.temporal._particles import Cloud
from quizgen.questions.temporal._process import Process, Readings

PARTICLES = {1: 4, 2: 5, 3: 5}


@dataclass(frozen=True, slots=True)
class Params:
    process: Process
    particles: tuple[int, ...]
    readings: Readings
    uniforms: tuple[Row, ...]
    """A number for each particle in each stage that is asked: move, resample, move again."""


def _given_uniforms(brief: Brief, count: int) -> list[Fraction]:
    items = given_list(brief, "uniforms", count, count) or ()
    numbers = [probability_at(brief, f"given.uniforms.{i}", each) for i, each in enumerate(items)]
    if 1 in numbers:
        raise brief.error("given.uniforms", "a uniform number must be less than 1. Lower it.")
    return numbers


def _clear_number(stream: Stream, row: Row) -> Fraction:
    def attempt() -> Fraction:
        number = uniform(stream)
        clear_of_boundaries([Draw("", row, number, "")])
        return number

    return redraw(stream, attempt, 20)


def _stage(
    stream: Stream, rows: Sequence[Row], pinned: Sequence[Fraction], varied: int
) -> tuple[Row, tuple[int, ...]]:
    """A number for each distribution, and the states that they give: `varied` different ones."""
    for number, row in zip(pinned, rows, strict=False):
        reason = f"the uniform number {exact_text(number)} is on the boundary of an interval"
        require(number not in accumulate(row), reason)

    def attempt() -> tuple[Row, tuple[int, ...]]:
        numbers = tuple(pinned) or tuple(_clear_number(stream, row) for row in rows)
        states = tuple(map(interval_of, rows, numbers))
        require(len(set(states)) >= varied, "too few states hold a particle")
        return numbers, states

    return redraw(stream, attempt, 6)


def draw(stream: Stream, brief: Brief) -> Params:
    level = brief.level
    story = _process.temporal_story(stream, brief, min(level + 1, 3))
    rounds = 2 if level == 3 else 1

    def attempt(choosy: bool) -> Params:
        it = _process.numbered(stream, story)
        particles = given_states(brief, "particles", it.hidden.states, 2, 8)
        particles = particles or tuple(stream.choice(it.states) for _ in range(PARTICLES[level]))
        require(len(set(particles)) > 1 or not choosy, "the particles are all alike")
        readings = _process.draw_readings(stream, brief, story, rounds, rounds, rounds)
        count = len(particles)
        pinned = _given_uniforms(brief, level * count)
        states, uniforms = particles, []
        for stage in range(level):
            if stage == 1:
                rows, varied = [it.model.update(it.model.shares(states), readings[0])] * count, 2
            else:
                rows, varied = [it.model.transition[each] for each in states], len(it.states)
            numbers, states = _stage(stream, rows, pinned[stage * count :][:count], varied * choosy)
            uniforms.append(numbers)
        return Params(it, particles, readings, tuple(uniforms))

    return preferably(stream, brief, attempt)


def _parts(params: Params) -> list[Part]:
    it, readings, uniforms = params.process, params.readings, params.uniforms
    start = Cloud(params.particles, tuple(map(expr, params.particles)))
    moving = _particles.move(it, 1, start, uniforms[0])
    moved = Cloud.of(moving)
    if len(uniforms) == 1:
        weights = _particles.weights(it, readings[0], start, moved)
        return [moving, weights, _particles.estimate(it, readings, moved, weights)]
    # At level 3 the weights are a step that the student must supply.
    asked = [_particles.weights(it, readings[0], start, moved)] if len(uniforms) == 2 else []
    estimate = _particles.estimate(it, readings[:1], moved, *asked)
    resampling = _particles.resample(it, moved, estimate, uniforms[1])
    parts = [moving, *asked, estimate, resampling]
    if len(uniforms) == 3:
        again = _particles.move(it, 2, Cloud.of(resampling), uniforms[2])
        parts += [again, _particles.estimate(it, readings, Cloud.of(again))]
    return parts


def build(params: Params) -> Question:
    it = params.process
    headings = ["Number to move to time 1", "Number to resample", "Number to move to time 2"]
    rows: list[list[Piece]] = [
        [text("State of ", it.at(0)), *(_particles.named(it, s) for s in params.particles)]
    ]
    for heading, numbers in zip(headings, params.uniforms, strict=False):
        rows.append([heading, *map(expr, numbers)])
    statement = (
        *_process.hidden_model(it, 0, len(params.readings)),
        para(
            "A particle filter tracks the state with the particles below. You observe ",
            *(
                listed(it.seen(params.readings)),
                ". To sample a state with a uniform number, split ",
            ),
            *(UNIT, " into half-open intervals as long as the "),
            *("probabilities of the states, in the order ", ", ".join(it.hidden.states)),
            " from 0, and take the state whose interval holds the number.",
        ),
        _particles.by_particle(rows),
    )
    return it.question("A particle filter", statement, _parts(params))


TYPE = QuestionType(
    id="particle-filtering",
    title="Particle filtering",
    topic="temporal",
    asks=(
        "Move and weight particles over two states, and estimate the belief",
        "One whole round over three states: move, weight, estimate and resample",
        "A second round from the resampled particles, with the weights left to the student",
    ),
    draw=draw,
    build=build,
    needs=("hmm-filtering", "likelihood-weighting"),
    given=("transition", "sensor", "observations", "particles", "uniforms"),
    pins=("story", "network"),
)
