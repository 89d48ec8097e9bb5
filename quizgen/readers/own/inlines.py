"""What stands within a paragraph of a tutor's text: emphasis, code, formulas, links, pictures."""

import re
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from html import unescape
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from quizgen.model.authored import Blank
from quizgen.model.blocks import Block, Code, Emphasis, Equation, Inline, Paragraph, Table, Text
from quizgen.model.errors import Place
from quizgen.model.expressions import Array, Expr, Run, Scripted, Word
from quizgen.readers.own import commands
from quizgen.readers.own.faults import Unread
from quizgen.readers.own.latex import BLANK, DEEPEST, read_maths
from quizgen.readers.own.spans import MARK, PLAIN, Span, restored

BREAK = Paragraph(())
"""Where a line must end."""

_PAIRED_TAGS = ("b", "strong", "i", "em", "code", "tt", "sub", "sup", "a")
_TABLE = "Write a table with | between its cells, and |---|---| under its headings."
_LIST = "Start each item of a list with '- ' or '1. '."
_PICTURE = "Write a picture as ![what it shows](file.png)."
_STYLE = "Write *emphasis*, **bold** or `code`."
_LAYOUT = "Take it out. A blank line starts a paragraph."


def _remedies(table: dict[str, str]) -> dict[str, str]:
    return {name: remedy for names, remedy in table.items() for name in names.split()}


_TAGS = _remedies(
    {
        "table tr td th thead tbody": _TABLE,
        "ul ol li": _LIST,
        "figure figcaption svg": _PICTURE,
        "u pre font span": _STYLE,
        "p div center hr blockquote h1 h2 h3 h4 h5 h6 math details iframe video": _LAYOUT,
    }
)
_TEXT_COMMANDS = _remedies(
    {
        "emph textit textbf texttt textsc underline verb bf it em tt": _STYLE,
        "item": _LIST,
        "includegraphics caption": _PICTURE,
        "hline multicolumn multirow cline": _TABLE,
        "begin end": "Check its partner, and that the manual lists this environment.",
        "ref eqref cite footnote url href label": "Write it out in words.",
        "newcommand def usepackage DeclareMathOperator": "Write each formula out in full.",
        "section subsection paragraph par newline newpage noindent centering vspace hspace hfill"
        " smallskip medskip bigskip quad qquad left right small large": _LAYOUT,
    }
)
Piece = Inline | Block


class InlineReader(ABC):
    """With `names`, {{name}} stands for one of those values. Without, it is text."""

    def __init__(self, place: Place, names: Collection[str] | None) -> None:
        self.place, self.names = place, names
        self.spans: list[Span] = []

    def fault(self, message: str, near: str) -> Unread:
        return Unread(message, restored(near, self.spans))

    def pieces(self, nodes: Iterable[SyntaxTreeNode]) -> list[Piece]:
        """Running text, and any blocks that interrupt it."""
        opened: list[tuple[str, str, list[Piece]]] = [("", "", [])]
        width = None
        for node in nodes:
            found = re.match(r"<(/?)(\w+)", node.content) if node.type == "html_inline" else None
            closes, tag = (found[1], found[2].lower()) if found else ("", "")
            if tag in _PAIRED_TAGS and not closes and len(opened) <= DEEPEST:
                opened.append((tag, node.content, []))
            elif closes and tag == opened[-1][0]:
                _, source, inside = opened.pop()
                opened[-1][2].extend(self.styled(tag, inside, _attribute(source, "href")))
            elif node.type == "text" and width:
                opened[-1][2].extend(self.words(node.content[width.end() :]))
            elif node.type != "image":
                opened[-1][2].extend(self.node(node, tag))
            width = None
            if node.type == "image":
                after = node.next_sibling
                width = re.match(r"\{ *width *= *(\d{1,3})% *\}", after.content) if after else None
                opened[-1][2].append(self.image(node, int(width[1]) if width else None))
        # A tag that nothing closes was no tag, as in "a <b and c> d".
        return [each for _, source, inside in opened for each in (*self.words(source), *inside)]

    def node(self, node: SyntaxTreeNode, tag: str) -> Iterable[Piece]:
        if node.type == "softbreak":
            return " "
        if node.type == "hardbreak" or tag == "br":
            return (BREAK,)
        if tag == "img":
            name, description = (_attribute(node.content, each) for each in ("src", "alt"))
            return (self.picture(name or "file.png", description, None),)
        if tag in _TAGS:
            raise self.fault(f"the HTML tag <{tag}> is not read. {_TAGS[tag]}", node.content)
        if node.type == "html_inline" and node.content.startswith("<!--"):
            return ()
        if node.type in ("text", "html_inline"):
            return self.words(node.content)
        return self.styled(node.type, self.pieces(node.children), str(node.attrs.get("href", "")))

    def styled(self, style: str, pieces: list[Piece], address: str) -> Iterator[Piece]:
        if style in ("a", "link"):
            # A page may be printed, so an address is shown and not hidden behind its words.
            yield from pieces
            yield f" ({unquote(address)})" * (is_address(address) and pieces != [address])
            return
        for each in gathered(pieces, trim=False):
            if not isinstance(each, Paragraph) or not each.text:
                yield each
            elif style in ("sub", "sup"):
                script = as_run(each.text)
                yield Scripted(Word(""), *((script,) if style == "sub" else (None, script)))
            else:
                yield Emphasis(each.text, style in ("b", "strong"), style in ("code", "tt"))

    def words(self, text: str) -> Iterator[Piece]:
        for at, part in enumerate(MARK.split(text.replace(PLAIN, ""))):
            if at % 2:
                yield self.span(self.spans[int(part)])
                continue
            pieces = [part] if self.names is None else re.split(BLANK, part)
            for words in pieces[::3]:
                self.check(words)
            yield pieces[0]
            for start in range(0, len(pieces) - 1, 3):
                before, name, percent, after = pieces[start : start + 4]
                yield from (Blank(name, bool(percent), before.rstrip().endswith("/")), after)

    def check(self, words: str) -> None:
        """Refuses what was meant as markup, and would otherwise reach students as it is typed."""
        if self.names is not None and (found := re.search(r"\{\{.*?\}\}", words)):
            message = f"{found[0][:60]} must hold one name. Name the formula under 'values'."
            raise Unread(message, found[0])
        for found in re.finditer(r"\{\{(\w+)%?\}|\{(\w+)%?\}\}", words):
            if (name := found[1] or found[2]) in (self.names or ()):
                raise Unread(f"{found[0]} lacks a brace. Write {{{{{name}}}}}.", found[0])
        if found := re.search(r"\| *:?-{3,}:? *\|", words):
            remedy = "Start the text with 'text: |', and give each row a line."
            raise Unread(f"the rows of this table have run together. {remedy}", found[0])
        if found := re.search(r"!\[[^\]]*\]\(", words):
            remedy = "If its file's name has a space, put the name between < and >."
            raise Unread(f"this picture is not read. {remedy}", words[found.start() :])
        if found := re.search(r"\$\$(?=[^\s$])|(?<=[^\s$])\$\$|^\$\$$", words):
            raise Unread(r"a '$$' is never closed. For a dollar sign, write \$.", found[0])
        for found in re.finditer(r"\\([A-Za-z]{2,})", words):
            name, near = found[1], words[found.start() :]
            if name in _TEXT_COMMANDS:
                raise Unread(rf"'\{name}' is not read in text. {_TEXT_COMMANDS[name]}", near)
            if name in commands.ALL:
                remedy = "Put it between dollar signs, with no space just inside them."
                raise Unread(rf"'\{name}' stands outside any $...$. {remedy}", near)

    def span(self, span: Span) -> Piece:
        if span.kind == "code":
            return Emphasis(self.code_line(" ".join(span.content.strip().split("\n"))), code=True)
        if span.kind == "verbatim":
            return self.code(textwrap.dedent(span.content))
        if span.kind == "tabular":
            return self.tabular(span.content)
        try:
            formula = read_maths(span.content, self.names, display=span.kind == "display")
        except Unread as error:
            shown = " ".join(span.source.split())
            shown = shown if len(shown) <= 60 else f"{shown[:57]}..."
            money = r" For a dollar sign, write \$." * (span.kind == "inline" and shown[0] == "$")
            raise Unread(f"in {shown}, {error.message}{money}", error.near or span.source) from None
        if span.kind == "inline":
            return formula
        match formula:
            case Run((Array(kind="matrix") as array,)) if "\\hline" in span.content:
                rows = [
                    tuple((cell,) if cell != Run(()) else () for cell in row if cell != _RULE)
                    for row in array.rows
                ]
                return Table(rows[0], tuple(rows[1:])) if rows[1:] else Table((), tuple(rows))
        return Equation((formula,))

    def code(self, source: str) -> Code:
        return Code(tuple(map(self.code_line, source.strip("\n").expandtabs(4).split("\n"))))

    def code_line(self, line: str) -> Text:
        """Code may have double braces of its own, so only a known name in them is a value."""
        text: list[Inline] = []
        end = 0
        for found in re.finditer(BLANK, line):
            if found[1] in (self.names or ()):
                text += (line[end : found.start()], Blank(found[1], bool(found[2])))
                end = found.end()
        return (*text, line[end:])

    @abstractmethod
    def tabular(self, source: str) -> Table:
        """The body of that environment, whose cells are Markdown."""

    def image(self, node: SyntaxTreeNode, percent: int | None) -> Block:
        return self.picture(unquote(str(node.attrs["src"])), node.content, percent)

    def picture(self, name: str, description: str, percent: int | None) -> Block:
        from quizgen.readers.own.pictures import read_picture

        words = commands.with_signs(restored(description, self.spans)).replace("$", "")
        if re.search(BLANK, words):
            raise Unread("a picture's description cannot hold a value. Put that in the text.", name)
        return read_picture(name, " ".join(words.split()), percent, self.place)


_RULE = Run((Word("|"),))


def is_address(text: str) -> bool:
    return text.startswith(("http://", "https://", "mailto:"))


def _attribute(tag: str, name: str) -> str:
    found = re.search(rf"""\s{name}\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", tag, re.IGNORECASE)
    return unescape(found[found.lastindex or 0]) if found else ""


def as_run(text: Text) -> Run:
    return Run(
        tuple(
            as_run(each.text)
            if isinstance(each, Emphasis)
            else each
            if isinstance(each, Expr)
            else Word(each.replace("-", "−"))
            for each in text
        )
    )


def gathered(pieces: Iterable[Piece], trim: bool = True) -> Iterator[Block]:
    """With the running text between blocks made paragraphs, and neighbouring strings made one."""
    line: list[Inline] = []
    for each in (*pieces, None):
        if isinstance(each, str) and line and isinstance(line[-1], str):
            line[-1] += each
        elif isinstance(each, Inline):
            line.append(each)
        else:
            if trim and line and isinstance(line[0], str):
                line[0] = line[0].lstrip()
            if trim and line and isinstance(line[-1], str):
                line[-1] = line[-1].rstrip()
            if text := tuple(inline for inline in line if inline != ""):
                yield Paragraph(text)
            if each is not None and (each != BREAK or not trim):
                yield each
            line = []
