"""The seeded stream, which gives the same draws on every machine and release of numpy."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from numpy.random import PCG64

T = TypeVar("T")


class Stream:
    """Uses only PCG64's raw output: numpy promises that, but not its `Generator` methods."""

    def __init__(self, *names: str | int) -> None:
        self._names = names
        self._ready: list[int] = []
        self.choices_made = 0

    @cached_property
    def _bits(self) -> PCG64:
        """Seeding is slow, and many a stream is never drawn from."""
        digest = hashlib.sha256(json.dumps(self._names).encode()).digest()
        return PCG64(int.from_bytes(digest))

    def below(self, limit: int) -> int:
        if limit == 1:
            return 0
        if not self._ready:
            self._ready = self._bits.random_raw(64).tolist()
        self.choices_made += 1
        return self._ready.pop() * limit >> 64

    def between(self, low: int, high: int) -> int:
        """A whole number, both ends included."""
        return low + self.below(high - low + 1)

    def coin(self) -> bool:
        return self.below(2) == 1

    def choice(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def sample(self, items: Iterable[T], count: int) -> list[T]:
        pool = list(items)
        return [pool.pop(self.below(len(pool))) for _ in range(count)]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pool = list(items)
        return self.sample(pool, len(pool))
