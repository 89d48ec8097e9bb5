"""What a student knows of one type, and how each question changes that.

The floats here choose what to practise. None of them touches a mark.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from fsrs import Card, Scheduler

CLEAN, POOR = 0.85, 0.5
"""A question scoring at least the first is a success, and one below the second a failure."""
WEAK = 0.6
TOP_LEVEL = 3
DAY = 86_400

_WORTH = {1: 0.6, 2: 0.85, 3: 1.0}
"""The mastery that faultless work at each level tends to."""
_PATIENCE = 4
_MOST_OWED = 3
_LAST_DATE = datetime(3000, 1, 1, tzinfo=UTC).timestamp()


@dataclass(frozen=True, slots=True)
class Result:
    """How one question went. Its score runs from 0 to 1."""

    level: int
    score: float
    made: frozenset[str] = frozenset()
    avoided: frozenset[str] = frozenset()
    """Known mistakes that a part invited, where the student was right first time."""


@dataclass(frozen=True, slots=True)
class Skill:
    questions: int = 0
    level: int = 1
    run: int = 0
    """Successes in a row at this level, or failures if it is negative."""
    accuracy: float = 0.0
    strength: float = 0.0
    stability: float | None = None
    difficulty: float | None = None
    """With `stability`, the memory state of FSRS."""
    last: float = 0.0
    due: float = 0.0
    """With `last`, in seconds since 1970."""
    owed: Mapping[str, int] = field(default_factory=dict)
    """For each mistake, how many more times it has been made than avoided since."""

    @property
    def is_sound(self) -> bool:
        """Whether questions could have led to this. SQLite's own check does not look at values."""
        return (
            self.level in _WORTH
            and all(0 <= share <= 1 for share in (self.accuracy, self.strength))
            and 0 <= self.last <= self.due < _LAST_DATE
            and min(self.questions, self.stability or 0, *self.owed.values()) > 0
        )

    @property
    def is_weak(self) -> bool:
        return bool(self.questions) and self.accuracy < WEAK

    @property
    def opens_the_way(self) -> bool:
        """Whether types that build on this one may start. Nobody is held back for ever."""
        return self.level > 1 or self.accuracy >= WEAK or self.questions >= _PATIENCE

    @property
    def habit(self) -> str | None:
        """The mistake most in need of another look, if one has been repeated."""
        worst = max(sorted(self.owed), key=self.owed.__getitem__, default=None)
        return worst if worst and self.owed[worst] > 1 else None

    def is_due(self, now: float) -> bool:
        return bool(self.questions) and self.due <= now

    def mastery(self, now: float) -> float:
        """Recent scores weighted by level, fading as FSRS expects them to be forgotten."""
        if not self.questions:
            return 0.0
        return self.strength * _scheduler().get_card_retrievability(self._card(), _date(now))

    def after(self, result: Result, now: float) -> Skill:
        from fsrs import Rating

        score, now = result.score, max(now, self.last)
        rating = Rating.Good if score >= CLEAN else Rating.Hard if score >= POOR else Rating.Again
        card, _ = _scheduler().review_card(self._card(), rating, _date(now))
        owed = {name: count - (name in result.avoided) for name, count in self.owed.items()}
        owed |= {name: min(self.owed.get(name, 0) + 1, _MOST_OWED) for name in result.made}
        strength = (self.strength + score * _WORTH[result.level]) / 2
        return replace(
            self._levelled(result),
            questions=self.questions + 1,
            accuracy=(self.accuracy + score) / 2 if self.questions else score,
            # An easy question done well takes nothing away.
            strength=max(strength, self.strength) if score >= CLEAN else strength,
            stability=card.stability,
            difficulty=card.difficulty,
            last=now,
            due=card.due.timestamp(),
            owed={name: count for name, count in owed.items() if count},
        )

    def _levelled(self, result: Result) -> Skill:
        """One success leaves level 1, two in a row leave level 2, and two failures go back."""
        level, run = self.level, 0
        if result.score >= CLEAN:
            if result.level < level:
                return self
            run = max(self.run, 0) + 1 if result.level == level else 1
            level = result.level
            if run >= level and level < TOP_LEVEL:
                level, run = level + 1, 0
        elif result.level > level:
            return self
        elif result.score < POOR:
            run = min(self.run, 0) - 1
            if run <= -2 and level > 1:
                level, run = level - 1, 0
        return replace(self, level=level, run=run)

    def _card(self) -> Card:
        from fsrs import Card, State

        if not self.questions:
            return Card(card_id=1)
        due, last = _date(self.due), _date(self.last)
        return Card(1, State.Review, None, self.stability, self.difficulty, due, last)


def _date(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


@cache
def _scheduler() -> Scheduler:
    """It spaces by whole days, within a term. The planner decides what returns within a session."""
    from fsrs import Scheduler

    return Scheduler(
        learning_steps=(), relearning_steps=(), maximum_interval=60, enable_fuzzing=False
    )
