"""Plain data as JSON and back: the form in which papers and the marking record are stored.

A dataclass is an object whose key "" names its class, a fraction is {"/": "9/13"}, and bytes are
{"64": ...}. A mapping that could be taken for one of those is stored as a list of its items. A
field at its default is left out, so a new field changes no stored paper. The names of classes and
fields are part of the format, and tests/storage holds a released file to them.
"""

import json
from base64 import b64decode, b64encode
from collections.abc import Callable, Iterable, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from fractions import Fraction
from functools import cache, lru_cache
from importlib import import_module
from json.encoder import encode_basestring_ascii
from pkgutil import walk_packages
from typing import Any

from quizgen.model.nodes import is_interned


@lru_cache(maxsize=1 << 16)
def fraction(text: str) -> Fraction:
    """The same few numbers recur, and a Fraction is slow to make."""
    top, _, bottom = text.partition("/")
    return Fraction(int(top), int(bottom or 1))


class _Writers(dict[type, Callable[[Any], str]]):
    """For each class, what spells it as JSON. Python's encoder could reuse no text, and much of a
    paper is the same few terms."""

    def __init__(self) -> None:
        self[str] = encode_basestring_ascii
        self[int] = str
        self[bool] = self[float] = self[type(None)] = json.dumps
        self[Fraction] = lambda value: '{"/":"' + str(value) + '"}'
        self[bytes] = lambda value: '{"64":"' + b64encode(value).decode() + '"}'
        self[tuple] = self[list] = self._array
        self[dict] = self._object

    def __missing__(self, kind: type) -> Callable[[Any], str]:
        """A named tuple, say, is written as a tuple."""
        for plain in (tuple, list, dict, str):
            if issubclass(kind, plain):
                return self[plain]
        raise TypeError(f"{kind.__name__} is not a class that can be stored")

    def _array(self, items: Sequence[object]) -> str:
        if len(items) == 1:
            return f"[{self[type(items[0])](items[0])}]"
        return f"[{','.join([self[type(each)](each) for each in items])}]"

    def _object(self, items: dict[str, object]) -> str:
        if "" in items or (len(items) == 1 and ("/" in items or "64" in items)):
            return f'{{"":"","items":{self._array([*items.items()])}}}'
        pairs = [f"{self[str](key)}:{self[type(each)](each)}" for key, each in items.items()]
        return "{" + ",".join(pairs) + "}"

    def add(self, kind: type) -> None:
        opening = f'{{"":{self[str](kind.__name__)}'
        members = [
            (each.name, f",{self[str](each.name)}:", _default(each)) for each in fields(kind)
        ]

        def write(value: object) -> str:
            text = opening
            for name, key, default in members:
                field = getattr(value, name)
                if field is not default and (type(field) is not type(default) or field != default):
                    text += key + self[type(field)](field)
            return text + "}"

        self[kind] = lru_cache(maxsize=8192)(write) if is_interned(kind) else write


class Codec:
    """Makes only the classes that it is given, so a stored file can run no code."""

    def __init__(self, classes: Iterable[type]) -> None:
        self._classes: dict[str, type] = {}
        self._writers = _Writers()
        for each in classes:
            if self._classes.setdefault(each.__name__, each) is not each:
                raise TypeError(f"two classes that are stored are called {each.__name__}")
            self._writers.add(each)
        self.loads = json.JSONDecoder(object_hook=self._from_json).decode

    def dumps(self, value: object) -> str:
        return self._writers[type(value)](value)

    def _from_json(self, stored: dict[str, Any]) -> Any:
        if "" not in stored:
            if len(stored) != 1:
                return stored
            if "/" in stored:
                return fraction(stored["/"])
            return b64decode(stored["64"]) if "64" in stored else stored
        if not (name := stored.pop("")):
            return dict(stored["items"])
        kind = self._classes[name]
        for name, field in stored.items():
            if type(field) is list:
                stored[name] = tuples(field)
        return kind(**stored)


def tuples(items: list[Any]) -> tuple[Any, ...]:
    return tuple([tuples(each) if type(each) is list else each for each in items])


def _default(field: Field[Any]) -> object:
    return field.default if field.default_factory is MISSING else field.default_factory()


def dataclasses_in(*names: str) -> list[type]:
    """Those defined in these modules or packages."""
    modules = [import_module(name) for name in names]
    for package in modules[:]:
        found = walk_packages(getattr(package, "__path__", ()), f"{package.__name__}.")
        modules += (import_module(each.name) for each in found)
    return [
        each
        for module in modules
        for each in vars(module).values()
        if isinstance(each, type) and is_dataclass(each) and each.__module__ == module.__name__
    ]


@cache
def paper_codec() -> Codec:
    """For a paper, or anything in one."""
    return Codec(dataclasses_in("quizgen.model"))
