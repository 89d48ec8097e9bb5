"""Reads YAML as text, lists and mappings, and remembers the line of every key and item.

No value is converted: a loader that did so would turn `0.10` into a float and a state called
`010` or `yes` into something else. Whoever knows that a value is a number calls `exact_number`.
"""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import yaml
from yaml import events
from yaml.error import MarkedYAMLError
from yaml.reader import ReaderError

from quizgen.model.errors import Place, QuizgenError
from quizgen.readers.files import read_limited

MOST_LEVELS = 32
MOST_VALUES = 300_000

Value = str | list["Value"] | dict[str, "Value"]
Step = str | int
"""A key of a mapping, or a position in a list."""

# PyYAML's wheels all have the fast parser. One that is built from source may lack it.
_PARSER: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029]")
_NUMBER_SIGN = re.compile(r"(?<=\D) #\d+")
_UNFINISHED = re.compile(r"(?s)[A-Z][a-z]*\b.* (?:the|be|is|of|expected|=)")
_SENTENCE = re.compile(r"(?s)[A-Z][a-z]+ .*[a-z]")
_NUMBER_WITH_COMMA = re.compile(r"[$£€]?(?:[1-9]\d{0,2}(?:,\d{3})+|0,\d+)")
_QUOTE = "If it is part of some text, put the text in single quotes."
_REMEDIES = {
    "nesting depth": f"it is nested more than {MOST_LEVELS} deep. Flatten it.",
    "mapping values are not allowed": f"a colon is out of place, or the indent is wrong. {_QUOTE}",
    "found character that cannot start": "a tab or a sign is out of place. Indent with spaces, "
    "and put text that starts with a sign in single quotes.",
    "unexpected ':'": f"a colon needs a space after it, as in {{level: 2}}. {_QUOTE}",
    "escape": "a backslash is special inside double quotes. Use single quotes instead.",
    "hex": "a backslash is special inside double quotes. Use single quotes instead.",
}


@dataclass(frozen=True, slots=True)
class YamlFile:
    """A file's values, or those under one of its keys. A key with nothing after it holds ''."""

    name: str
    data: Value
    lines: dict[tuple[Step, ...], int]
    root: tuple[Step, ...] = ()

    def place(self, *path: Step) -> Place:
        """Where the key or item stands, or else the nearest one that holds it."""
        found = self.root
        for step in path:
            if (*found, step) in self.lines:
                found = (*found, step)
        return Place(self.name, self.lines.get(found))

    def at(self, *path: Step) -> YamlFile:
        """What lies under a path that exists, with its lines, as if it were a file of its own."""
        data: Any = self.data
        for step in path:
            data = data[step]
        return YamlFile(self.name, data, self.lines, (*self.root, *path))


def read_yaml(path: Path) -> YamlFile:
    return parse_yaml(read_limited(path), str(path))


def parse_yaml(content: bytes, name: str) -> YamlFile:
    """The one document in a UTF-8 or UTF-16 file. An empty file is an empty mapping."""
    try:
        reader = _Reader(content, name)
        return YamlFile(name, reader.document(), reader.lines)
    except ReaderError as error:
        line = content.count(b"\n", 0, error.position) + 1
        message = "a character here is not UTF-8 text. Save the file as plain text in UTF-8."
        raise QuizgenError(message, Place(name, line)) from None
    except MarkedYAMLError as error:
        raise _explained(error, name, content) from None


def _explained(error: Any, name: str, content: bytes) -> QuizgenError:
    line = error.problem_mark.line + 1
    start = error.context_mark.line + 1 if error.context_mark else line
    remedy = next((text for sign, text in _REMEDIES.items() if sign in error.problem), None)
    if "simple key" in (error.context or ""):
        line, remedy = start, "a key needs a colon and a space after it, as in 'level: 2'."
    for number, text in enumerate(
        content.splitlines()[max(start - 2, 0) : line], max(start - 1, 1)
    ):
        if re.search(rb"(^ *|[:-])\xc2\xa0", text):
            line, remedy = number, "this line has a no-break space. Type a plain one."
    if remedy is None:
        span = f" from line {start} to here" if start < line else ""
        remedy = f"{error.problem}. Check the indents, brackets and quotes{span}."
        if "flow" in (error.context or ""):
            remedy += " Inside { } or [ ], put single quotes round text with a colon or a bracket."
    return QuizgenError(f"this is not valid YAML: {remedy}", Place(name, line))


class _Reader:
    """Builds values from the parser's events, so that limits hold before anything is expanded."""

    def __init__(self, content: bytes, name: str) -> None:
        self.next_event = _PARSER(content).get_event
        self.name = name
        self.lines: dict[tuple[Step, ...], int] = {}
        self.anchors: dict[str, tuple[Value, int]] = {}
        self.values = 0
        self.source = content.decode("utf-8-sig", "replace").splitlines()
        self.comments = {
            (number, found.start()): found
            for number, line in enumerate(self.source)
            if (found := re.search(r" # ?(\w+)", line))
        }
        """Where a comment may start, by line and column, with its first word."""

    def error(self, message: str, event: Any) -> QuizgenError:
        return QuizgenError(message, Place(self.name, event.start_mark.line + 1))

    def document(self) -> Value:
        self.next_event()
        data: Value = ""
        while not isinstance(start := self.next_event(), events.StreamEndEvent):
            value = self.value(self.next_event(), ())
            if data and value:
                raise self.error("'---' starts a second document. Remove it.", start)
            data = data or value
            self.next_event()
        return {} if data == "" else data

    def value(self, event: Any, path: tuple[Step, ...]) -> Value:
        if isinstance(event, events.AliasEvent):
            return self.alias(event, path)
        before = self.values
        self.count(1, len(path), event)
        if event.tag:
            raise self.error(f"'!' starts a tag, and tags are not read. {_QUOTE}", event)
        value: Value
        if isinstance(event, events.ScalarEvent):
            value = event.value
            self.check_text(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = self.items(path, bool(event.flow_style))
        else:
            value = self.mapping(path, event.flow_style)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def check_text(self, event: Any) -> None:
        """Refuses the two ways in which YAML would change someone's words in silence."""
        if event.style == '"' and _CONTROL.search(event.value):
            raise self.error(_REMEDIES["escape"], event)
        if not event.style and (lost := self.words_in_comment(event)):
            message = f"'#' starts a comment, so '{lost.strip()}' and all after it would be lost."
            raise self.error(f"{message} {_QUOTE}", event)

    def words_in_comment(self, event: Any) -> str:
        """The start of a comment whose # stands for "number", as in "the # of heads"."""
        end = event.end_mark
        if not (found := self.comments.get((end.line, end.column))):
            return ""
        if numbered := _NUMBER_SIGN.match(found.string, found.start()):
            return numbered[0]
        counts = found[1] == "of" and _SENTENCE.fullmatch(event.value)
        return found[0] if counts or _UNFINISHED.fullmatch(event.value) else ""

    def count(self, values: int, levels: int, event: Any) -> None:
        self.values += values
        if self.values > MOST_VALUES:
            message = f"the file holds more than {MOST_VALUES:,} values, aliases included."
            raise self.error(f"{message} Split it, or shorten it.", event)
        if levels > MOST_LEVELS:
            raise self.error(f"this is nested more than {MOST_LEVELS} deep. Flatten it.", event)

    def alias(self, event: Any, path: tuple[Step, ...]) -> Value:
        if event.anchor not in self.anchors:
            message = f"'*{event.anchor}' refers to no '&{event.anchor}' above it. {_QUOTE}"
            raise self.error(message, event)
        value, size = self.anchors[event.anchor]
        levels, characters = _extent(value)
        # Long text counts for more, or a few aliases could stand for gigabytes of it.
        self.count(size + characters // 16, len(path) + levels, event)
        return value

    def items(self, path: tuple[Step, ...], in_brackets: bool) -> list[Value]:
        items: list[Value] = []
        unquoted = []
        while not isinstance(event := self.next_event(), events.SequenceEndEvent):
            inner = (*path, len(items))
            self.lines[inner] = event.start_mark.line + 1
            items.append(self.value(event, inner))
            if in_brackets and isinstance(event, events.ScalarEvent) and not event.style:
                unquoted.append(event)
        self.check_cut_formulas(unquoted)
        self.check_cut_numbers(unquoted)
        return items

    def check_cut_formulas(self, items: list[Any]) -> None:
        """To YAML, `[P(A, B), P(A)]` has three items."""
        for event in items[:-1]:
            text = event.value
            in_maths = text.count("$") % 2 and re.search(r"\$[A-Za-z\\]", text)
            if in_maths or text.count("(") > text.count(")"):
                message = f"inside [ ] a comma ends an item, so {text[:40]!r} is cut short."
                raise self.error(f"{message} Put the whole item in single quotes.", event)

    def check_cut_numbers(self, items: list[Any]) -> None:
        """To YAML, `[1,000, 2,500]` has four items. The spaces show that two were meant."""
        groups: list[list[Any]] = []
        for event in items:
            if groups and groups[-1][-1].end_mark.index + 1 == event.start_mark.index:
                groups[-1].append(event)
            else:
                groups.append([event])
        if len(groups) in (1, len(items)):
            return
        texts = [",".join(event.value for event in group) for group in groups]
        all_cut = all(map(_NUMBER_WITH_COMMA.fullmatch, texts))
        for group, text in zip(groups, texts, strict=True):
            if _NUMBER_WITH_COMMA.fullmatch(text) and (all_cut or re.search(r",0\d", text)):
                whole = text.replace(",", "." if group[0].value == "0" else "")
                message = f"a comma separates items, so {text} is no number."
                raise self.error(f"{message} Write {whole}, or put it in single quotes.", group[0])

    def mapping(self, path: tuple[Step, ...], in_braces: bool) -> dict[str, Value]:
        mapping: dict[str, Value] = {}
        while not isinstance(event := self.next_event(), events.MappingEndEvent):
            key = self.value(event, (*path, ""))
            if not isinstance(key, str):
                raise self.error(f"a key must be text, not a list or a mapping. {_QUOTE}", event)
            inner = (*path, key)
            if key in mapping:
                message = f"the key {key!r} is repeated from line {self.lines[inner]}."
                raise self.error(f"{message} Keep one, or start a new item with '- '.", event)
            self.lines[inner] = event.start_mark.line + 1
            mapping[key] = self.value(self.next_event(), inner)
            if key.isdigit() and not mapping[key]:
                self.check_comma(mapping, path, event)
            if in_braces and mapping[key] == "" and not event.style:
                self.check_bare_key(key, event)
        return mapping

    def check_bare_key(self, key: str, event: Any) -> None:
        """To YAML, `{level:2}` and `{text: Why, and how?}` each end with a key and no value."""
        end = event.end_mark
        if "".join(self.source[end.line : end.line + 1])[end.column :].lstrip().startswith(":"):
            return
        if ":" in key:
            raise self.error(_REMEDIES["unexpected ':'"], event)
        if re.search(r"[ ?.!)$]", key):
            message = f"inside {{ }} a comma ends a value, so {key[:40]!r} stands alone."
            raise self.error(f"{message} {_QUOTE}", event)

    def check_comma(self, mapping: dict[str, Value], path: tuple[Step, ...], event: Any) -> None:
        """`{prior: 0,25}` is a prior of 0 and a key called 25."""
        key, *earlier = islice(reversed(mapping), 2)
        if earlier and self.lines[*path, earlier[0]] == self.lines[*path, key]:
            whole = mapping[earlier[0]]
            if isinstance(whole, str) and whole.isdigit():
                message = f"a comma separates items, so {whole},{key} is no number."
                raise self.error(f"{message} Write {whole}.{key}.", event)


def _extent(value: Value) -> tuple[int, int]:
    """How deep a value is nested, and how much text it holds."""
    if isinstance(value, str):
        return 0, len(value)
    inner = [*map(_extent, (*value, *value.values()) if isinstance(value, dict) else value)]
    return 1 + max((levels for levels, _ in inner), default=0), sum(size for _, size in inner)
