"""Two kinds of dataclass for the nodes of a paper, which are made and compared by the million."""

from dataclasses import dataclass, field, fields
from functools import lru_cache
from threading import Lock
from typing import Any, TypeVar, dataclass_transform
from weakref import WeakValueDictionary

T = TypeVar("T")
_INTERNED: set[type] = set()


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def unchanging(kind: type[T]) -> type[T]:
    """A dataclass that mypy holds frozen. Python's own guard triples the cost of making one."""
    return dataclass(slots=True, unsafe_hash=True)(kind)


@dataclass_transform(frozen_default=True)
def interned(kind: type[T]) -> type[T]:
    """A frozen dataclass whose equal values are one object, for what recurs from paper to paper.

    Comparing or hashing one then looks at none of its fields, so it makes a cheap key for a cache.
    """
    made: Any = dataclass(frozen=True, slots=True, weakref_slot=True, eq=False)(kind)
    names, fill = [each.name for each in fields(made)], made.__init__
    living: WeakValueDictionary[tuple[object, ...], T] = WeakValueDictionary()
    lock = Lock()

    def contents(value: T) -> tuple[object, ...]:
        return tuple([getattr(value, name) for name in names])

    @lru_cache(maxsize=8192)
    def new(cls: type[T], /, *args: object, **named: object) -> T:
        fill(value := object.__new__(cls), *args, **named)
        with lock:
            return living.setdefault(contents(value), value)

    _INTERNED.add(made)
    del made.__init__
    made.__new__ = staticmethod(new)
    made.__reduce__ = lambda value: (made, contents(value))
    return made  # type: ignore[no-any-return]


def is_interned(kind: type) -> bool:
    return kind in _INTERNED
