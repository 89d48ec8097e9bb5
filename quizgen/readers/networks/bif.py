"""The Bayesian Interchange Format, as JavaBayes, bnlearn, pgmpy and aGrUM write it."""

from itertools import groupby
from pathlib import Path

from lark import Lark, Token, Tree

from quizgen.model.errors import Place, QuizgenError
from quizgen.model.scenario import Role, Scenario
from quizgen.readers.networks.draft import Draft, Labelled, Row
from quizgen.readers.networks.source import (
    Word,
    fill_flat,
    numbers,
    statements,
    subtrees,
    tokens,
    unsupported,
)

_PARSER = Lark(
    r"""
    start: (network | variable | probability)*
    network: "network" _name* "{" _PROPERTY* "}"
    variable: "variable" _name "{" (_PROPERTY | kind)* "}"
    kind: "type" WORD ("[" WORD "]" "{" names "}")? ";"?
    probability: "probability" "(" _name "|"? (","? _name)* ")" "{" _entry* "}"
    _entry: _PROPERTY | table | default | row
    table: "table" numbers
    default: "default" numbers
    row: "(" names ")" numbers
    names: (_name | COMMA)*
    numbers: WORD (WORD | ",")* ";"
    _name: WORD | QUOTED
    COMMA: ","
    WORD: /(?:[^\s,;(){}\[\]|"\/]|\/(?![\/*]))++/
    QUOTED: /"[^"\n]*"/
    _PROPERTY.2: /property\b(?:"[^"\n]*"|[^;])*+;/
    %ignore /\s+/
    %ignore /\/\/[^\n]*/
    %ignore /\/\*.*?\*\//s
    """,
    parser="lalr",
)


def read(path: Path) -> Scenario:
    draft = Draft(str(path))
    found = statements(path, _PARSER, "BIF")
    for statement in found:
        if statement.data == "variable":
            _declare(draft, statement)
    for statement in found:
        if statement.data == "probability":
            _fill(draft, statement)
    return draft.finish(path.stem)


def _text(token: Token) -> str:
    return token.strip('"')


def _names(tree: Tree[Token], wanted: int) -> list[str]:
    """Commas are optional, so a space parts two names unless that would make too many."""
    words = [_text(token) for token in tokens(tree) if token.type != "COMMA"]
    runs = groupby(tokens(tree), lambda token: token.type == "COMMA")
    phrases = [" ".join(map(_text, run)) for comma, run in runs if not comma]
    return phrases if len(phrases) == wanted else words


def _declare(draft: Draft, statement: Tree[Token]) -> None:
    (token,) = tokens(statement)
    name, place = _text(token), Place(draft.file, token.line)
    kinds = subtrees(statement)
    if kinds and (kind := tokens(kinds[0])[0]) != "discrete":
        raise unsupported(name, str(kind), place)
    if len(kinds) != 1 or not subtrees(kinds[0]):
        message = f"{name!r} needs one list of states, as in 'type discrete [ 2 ] {{ yes, no }};'."
        raise QuizgenError(message, place)
    size = tokens(kinds[0])[1]
    wanted = numbers([(str(size), Place(draft.file, size.line))])[0]
    states = _names(subtrees(kinds[0])[0], int(wanted))
    if len(states) != wanted:
        message = f"{name!r} is said to have {size} states, and lists {len(states)}. Correct one."
        raise QuizgenError(message, Place(draft.file, size.line))
    draft.declare(Role(name=name, states=tuple(states)), place)


def _fill(draft: Draft, statement: Tree[Token]) -> None:
    name, *parents = map(_text, tokens(statement))
    place = Place(draft.file, tokens(statement)[0].line)
    draft.connect(name, parents, place)
    entries = subtrees(statement)
    rows: list[Labelled] = []
    rest: Row | None = None
    for entry in entries:
        *label, values = subtrees(entry)
        words: list[Word] = [(str(each), Place(draft.file, each.line)) for each in tokens(values)]
        where = words[0][1]
        if (entry.data == "table" and len(entries) > 1) or (entry.data == "default" and rest):
            message = f"this '{entry.data}' gives rows of {name!r} a second time. Keep one."
            raise QuizgenError(message, where)
        if entry.data == "table":
            return fill_flat(draft, name, words, child_fastest=False)
        row = draft.row(name, numbers(words), where)
        if label:
            rows.append((_names(label[0], len(parents)), row, where))
        else:
            rest = row
    return draft.fill_by_label(name, rows, rest)
