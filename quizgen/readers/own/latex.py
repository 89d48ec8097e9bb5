r"""The LaTeX that people write for probability, read as data. No command reaches a compiler."""

import re
from collections.abc import Collection
from difflib import get_close_matches

from quizgen.model import signs
from quizgen.model.authored import Blank
from quizgen.model.expressions import (
    Accented,
    Array,
    Expr,
    Root,
    Run,
    Scripted,
    Stacked,
    Symbol,
    Word,
)
from quizgen.model.signs import THIN
from quizgen.readers.own import commands
from quizgen.readers.own.faults import Unread
from quizgen.readers.own.runs import Item, OpenRun, arranged

DEEPEST = 12
BLANK = r"\{\{\s*([^\W\d]\w*)\s*(%?)\s*\}\}"

_TYPED = {"-": "−", "–": "−", "*": "×", "'": "′", "’": "′", "∣": "|", "·": "⋅", "⫫": "⊥", "⟂": "⊥"}
_TYPED |= {"~": signs.THICK, "ϵ": "ε", "ϕ": "φ", "µ": "μ"}
_SIGNS = {*"+−=<>,;:!/|()[]{}", ":=", *signs.SPACES, *signs.ALL}
_SIGNS -= {*signs.CONSTANTS, *signs.LETTERS}
_WORDS = {*".%?…$&#_†£€°@", *signs.CONSTANTS}
_BRACKETS = {*"()[]{}|‖⟨⟩⌊⌋⌈⌉."}
_NUMBER = r"(?:(?<!\.)\.)?[0-9]+(?:(?:\.|\{,\})[0-9]+)*"
_TOKEN = re.compile(rf"\\[A-Za-z]+|\\.|{_NUMBER}|[A-Za-z]+|:=|\S|$", re.DOTALL)
_ENDS = ("", "}", "&", "\\\\", "\\end", "\\right")
_STRAY = {
    "}": "a '}' closes nothing.",
    "&": r"'&' is not understood outside an environment such as 'aligned'. Write \& to print it.",
    "\\\\": r"'\\' starts a new line only in an environment such as 'aligned'.",
    "\\end": r"an '\end' has no '\begin'.",
    "\\right": r"a '\right' has no '\left'.",
}
_DISTRIBUTIONS = r"[NUB]|Normal|Exp|Beta|Gamma|(?:Bin|Ber|Po|Geo|Unif)[a-z]*"
_IN_ASCII = {
    r"<=(?!>)": "≤",
    r">=": "≥",
    r"(?<=\s)!=": "≠",
    r"->": "→",
    rf"(?<=\w\s)~(?=\s*(?:\\[a-z]+\{{)?(?:{_DISTRIBUTIONS})\}}?\()": "∼",
}
"""Signs as they are typed in an email. LaTeX would print `X ~ N(0, 1)` with no sign at all."""
_JOINING = r"(?<![^\s(|])(?:(?:and|or|not|given)\s+)+"
"""Words that LaTeX would run into their neighbours, as in P(A and B)."""
_CLOSER = r"(?:\s|\\!|\\mkern\s*-[\d.]+mu|\\hspace\{-[^{}]*\})*+"


def read_maths(source: str, names: Collection[str] | None = (), display: bool = False) -> Expr:
    """With no `names`, {{x}} is only braces. A `display` may have several lines."""
    parser = _Parser(source, names is not None)
    rows = parser.rows("", 0) if display and "\\\\" in source else [[parser.run("", 0)]]
    if stray := parser.peek():
        raise parser.fault(_STRAY[stray])
    if not any(cell.items for row in rows for cell in row):
        raise parser.fault("there is an empty formula.")
    return rows[0][0] if len(rows) == len(rows[0]) == 1 else arranged(rows, "aligned")


class _Parser:
    """Each method takes the font that is in force, and how deeply it is nested."""

    def __init__(self, source: str, blanks: bool) -> None:
        self.source, self.blanks = source, blanks
        self.at = self.last = 0

    def fault(self, message: str) -> Unread:
        return Unread(message, self.source[self.last :])

    def skip(self, pattern: str) -> re.Match[str] | None:
        """Passes over it, if it comes next."""
        found = re.compile(rf"\s*(?:{pattern})").match(self.source, self.at)
        self.at = found.end() if found else self.at
        return found

    def peek(self) -> str:
        found = _TOKEN.search(self.source, self.at)
        assert found
        self.at = found.start()
        return found[0]

    def take(self) -> str:
        token = self.peek()
        self.last, self.at = self.at if token else self.last, self.at + len(token)
        return token

    def rows(self, font: str, depth: int) -> list[list[Run]]:
        rows: list[list[Run]] = [[self.run(font, depth)]]
        while found := self.skip(r"&|\\\\(?:\[-?[\d.]+ ?[a-z]{2}\])?"):
            rows += [[]] * ("&" not in found[0])
            rows[-1].append(self.run(font, depth))
        return rows

    def run(self, font: str, depth: int) -> Run:
        row = OpenRun()
        while (token := self.peek()) not in _ENDS:
            inner = depth + row.depth
            if token in ("_", "^"):
                row.replace_last(self.scripted(row.last or Word(""), font, inner))
            elif token in ("\\over", "\\choose"):
                self.take()
                top, bottom = row.closed(), self.run(font, self.deeper(depth))
                return Run((Stacked(top, bottom) if token == "\\over" else _binomial(top, bottom),))
            elif token[0] == "\\" and token[1:] in commands.SWITCHES:
                font = commands.SWITCHES[self.take()[1:]]
            else:
                self.deeper(inner - 1)
                for item in self.item(font, inner):
                    row.add(item)
        return row.closed()

    def deeper(self, depth: int) -> int:
        if depth >= DEEPEST:
            raise self.fault(f"it is nested more than {DEEPEST} deep.")
        return depth + 1

    def scripted(self, base: Item, font: str, depth: int) -> Scripted:
        mark = self.take()
        script = Word("∗") if self.skip(r"\*|\{\s*\*\s*\}") else self.argument(font, depth, mark)
        braced = isinstance(base, Accented) and "brace" in base.mark
        old = base if isinstance(base, Scripted) else Scripted(base, limits=braced)
        if old.below if mark == "_" else old.above:
            raise self.fault(f"'{mark}' is used twice on one symbol.")
        below, above = (script, old.above) if mark == "_" else (old.below, script)
        return Scripted(old.base, below, above, old.limits)

    def argument(self, font: str, depth: int, command: str) -> Run:
        """Without braces it is one letter or digit, though x^10 is taken as it was meant."""
        token = self.peek()
        if token in (*_ENDS, "_", "^"):
            raise self.fault(f"'{command}' needs something after it.")
        if token[0].isalpha() or (token[0] in "0123456789" and command not in "_^"):
            self.at += 1
            return Run((_letters(token[0], font),))
        items = self.item(font, self.deeper(depth))
        match items:
            case [Run() as run]:
                return run
        return Run(tuple(items))

    def optional(self, font: str, depth: int) -> Run | None:
        if not (found := self.skip(r"\[([^\[\]]*)\]")):
            return None
        return _Parser(found[1], self.blanks).whole(font, self.deeper(depth))

    def close(self, opening: str, closing: str) -> None:
        if (token := self.take()) != closing:
            raise self.fault(_STRAY.get(token, f"a '{opening}' is never closed."))

    def item(self, font: str, depth: int) -> list[Item]:
        if self.blanks and (blank := self.skip(BLANK)):
            return [Blank(blank[1], bool(blank[2]))]
        if informal := self.informal():
            return informal
        token = self.take()
        if token == "{":
            run = self.run(font, self.deeper(depth))
            self.close("{", "}")
            solid = [each for each in run.items if each not in signs.SPACES]
            # People brace a sign to space it by hand, as in {\,|\,}.
            return solid if len(solid) == 1 and isinstance(solid[0], str) else [run]
        if token[0] == "\\":
            return self.command(token[1:], font, depth)
        if token[-1] in "0123456789":
            return [Word(token.replace("{,}", ","))]
        token = _TYPED.get(token, token)
        if token in "$&#" or not (token in _SIGNS or token in _WORDS or token.isalpha()):
            raise self.fault(f"'{token}' is not understood.")
        return [self.character(token, font)]

    def informal(self) -> list[Item]:
        """A sign or a word that is no LaTeX, but has only one meaning."""
        before = self.source[max(self.at - 200, 0) : self.at]
        if word := self.skip(_JOINING):
            follows = re.search(r"[\w)}']\s+$", before) is not None
            return [*[signs.THICK] * follows, Word(" ".join(word[0].split())), signs.THICK]
        # In <0.3, 0.2>=α..., the > closes a vector.
        if self.peek() == ">" and re.search(r"<[^<>=]*,[^<>]*$", before):
            return []
        return next(([sign] for typed, sign in _IN_ASCII.items() if self.skip(typed)), [])

    def character(self, sign: str, font: str) -> Item:
        if sign == "⊥":
            self.skip(rf"{_CLOSER}\\(?:perp|bot)\b")
        return sign if sign in _SIGNS else Word(sign) if sign in _WORDS else _letters(sign, font)

    def command(self, name: str, font: str, depth: int) -> list[Item]:
        if name in commands.CHARACTERS:
            return [self.character(commands.CHARACTERS[name], font)]
        if name == "arg" and (found := self.skip(r"(?:\\[,!]\s*)?\\(max|min)(?![A-Za-z])")):
            name += found[1]
        if name in commands.LIMITED:
            return [name]
        if name in commands.FUNCTIONS or name in commands.FUNCTIONS_TOO:
            return self.function(commands.FUNCTIONS_TOO.get(name, name), font, depth)
        if name in commands.LETTERS:
            return [Symbol(commands.LETTERS[name])]
        if name in commands.SPACES:
            return [*commands.SPACES[name]]
        if name in commands.DENIED:
            return [commands.DENIED[name] + signs.SLASH]
        if name in commands.SILENT:
            return []
        if name in commands.WITH_ARGUMENTS:
            return self.with_arguments(name, font, depth)
        if name == "not":
            return [self.denied(font, depth)]
        if name == "left":
            return [self.fenced(font, self.deeper(depth))]
        if name == "begin":
            return [self.environment(font, self.deeper(depth))]
        if name in ("label", "hspace", "phantom") and self.skip(r"\*?\{[^{}]*\}"):
            return [signs.THICK] * (name != "label")
        if name == "tag" and self.peek() == "{":
            return [signs.QUAD, signs.QUAD, Run(tuple(self.words(name, depth)), "()")]
        near = get_close_matches(name, commands.ALL, n=1)
        remedy = rf" Did you mean '\{near[0]}'?" if near else ""
        raise self.fault(rf"'\{name}' is not understood.{remedy}")

    def function(self, name: str, font: str, depth: int) -> list[Item]:
        """Its name stands apart from what is before it and from a bare argument: n log n."""
        before = self.source[: self.last].rstrip()
        apart = re.search(r"(?<!\\)\b\w+$|[)}]$", before[-40:]) is not None
        head: Item = Word(name)
        while self.peek() in ("_", "^"):
            head = self.scripted(head, font, depth)
        bare = self.peek() not in (*_ENDS, "(", "[", "\\left")
        return [*[THIN] * apart, head, *[THIN] * bare]

    def with_arguments(self, name: str, font: str, depth: int) -> list[Item]:
        def argument(font: str = font) -> Run:
            return self.argument(font, depth, f"\\{name}")

        if name in commands.FRACTIONS:
            return [Stacked(argument(), argument())]
        if name in commands.BINOMIALS:
            return [_binomial(argument(), argument())]
        if name in commands.ACCENTS:
            return [Accented(argument(), commands.ACCENTS[name])]
        if name in commands.FONTS or name in commands.WRAPPERS:
            run = argument(commands.FONTS.get(name, font))
            if name == "boxed":
                return [Run((run,), "[]")]
            return [*run.items] if len(run.items) == 1 and not run.brackets else [run]
        if name == "sqrt":
            index = self.optional(font, depth)
            return [Root(argument(), index)]
        if name in ("xrightarrow", "xleftarrow"):
            below = self.optional(font, depth)
            return [Scripted(commands.CHARACTERS[name[1:]], below, argument(), limits=True)]
        if name in commands.STACKS:
            note, run = argument(), argument()
            base = run.items[0] if len(run.items) == 1 and not run.brackets else run
            under = name == "underset"
            return [Scripted(base, note if under else None, None if under else note, limits=True)]
        if name == "substack" and self.skip(r"\{"):
            rows = self.rows(font, self.deeper(depth))
            self.close("{", "}")
            return [Run(tuple(each for row in rows for cell in row for each in (",", cell))[1:])]
        if name == "operatorname" and (found := self.skip(r"\*?\s*\{((?:[\w -]|\\,)+)\}")):
            word = re.sub(r"\\,| ", "", found[1])
            return [word] if word in commands.LIMITED else self.function(word, font, depth)
        return [Run(tuple(self.words(name, depth)))]

    def words(self, name: str, depth: int) -> list[Item]:
        """The argument of a command that leaves mathematics for text."""
        if not self.skip(r"\{"):
            raise self.fault(rf"'\{name}' takes words in braces.")
        items: list[Item] = []
        piece = re.compile(rf"{BLANK}|\$([^$]+)\$|((?:\\[%$&#_{{}} ,]|[^\\${{}}])+)")
        while found := piece.match(self.source, self.at):
            self.at = found.end()
            if found[1]:
                items.append(Blank(found[1], bool(found[2])))
            elif found[3]:
                items.append(_Parser(found[3], self.blanks).whole("", self.deeper(depth)))
            else:
                text = re.sub(r"\\(.)", r"\1", re.sub(r"\\,|~|\s+", " ", found[4]))
                bold = name == "textbf" and len(text) == 1
                italic = name in commands.ITALIC_TEXTS and text.isalpha()
                items.append(_letters(text, "BOLD" * bold) if bold or italic else Word(text))
        if not self.skip(r"\}"):
            raise self.fault(rf"'\{name}' takes plain words and $...$ in braces.")
        return items

    def whole(self, font: str, depth: int) -> Run:
        run = self.run(font, depth)
        if stray := self.peek():
            raise self.fault(_STRAY[stray])
        return run

    def denied(self, font: str, depth: int) -> str:
        self.skip(_CLOSER)
        match self.argument(font, depth, r"\not").items:
            case (str(sign),) if sign in signs.RELATIONS or sign in "=<>|":
                usual = {"=": "≠", "∈": "∉"}
                return usual.get(sign, sign.replace("|", "∣") + signs.SLASH)
        raise self.fault(r"'\not' goes before a relation such as = or \perp. For logic, use \neg.")

    def fenced(self, font: str, depth: int) -> Run:
        def bracket() -> str:
            token = self.take()
            sign = commands.CHARACTERS.get(token[1:], "") if token[:1] == "\\" else token
            sign = {"<": "⟨", ">": "⟩"}.get(sign, sign)
            if sign not in _BRACKETS or token in ("{", "}"):
                raise self.fault(r"'\left' and '\right' each need a bracket or a full stop.")
            return sign

        opening, inside = bracket(), self.run(font, depth)
        self.close("\\left", "\\right")
        return Run(inside.items, opening + bracket())

    def environment(self, font: str, depth: int) -> Expr:
        found = self.skip(r"\{([A-Za-z]+)\*?\}")
        name = found[1] if found else ""
        if name not in commands.ENVIRONMENTS:
            remedy = commands.INSTEAD.get(name, "Use aligned, cases, array or a matrix.")
            raise self.fault(f"the environment '{name}' is not understood. {remedy}")
        kind, brackets = commands.ENVIRONMENTS[name]
        columns = ""
        if name == "array":
            if not (found := self.skip(r"\{((?:[lcr|\s]|@\{[^{}]*\})+)\}")):
                raise self.fault("an array starts with its columns, such as {l|cc}.")
            columns = re.sub(r"@\{[^{}]*\}|\s", "", found[1])
        rows = self.rows(font, depth) if kind else [[self.run(font, depth)]]
        self.close(f"\\begin{{{name}}}", "\\end")
        if not self.skip(rf"\{{{name}\*?\}}"):
            raise self.fault(rf"'\begin{{{name}}}' must end with '\end{{{name}}}'.")
        try:
            inside = arranged(rows, kind, columns) if kind else rows[0][0]
        except Unread as error:
            raise self.fault(error.message) from None
        return Run((inside,), brackets) if brackets else inside


def _binomial(top: Expr, bottom: Expr) -> Array:
    return Array(((top,), (bottom,)), "c", "binomial")


def _letters(text: str, font: str) -> Expr:
    if font == "UPRIGHT" or not text.isalpha():
        return Word(text)
    if not font:
        return Symbol(text)
    letters = tuple(Symbol(signs.in_alphabet(each, font)) for each in text)
    return Run(letters) if letters[1:] else letters[0]
