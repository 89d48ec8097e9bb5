"""A tutor's text, as Markdown with LaTeX's mathematics. What cannot be set is refused."""

import re
import textwrap
from collections.abc import Collection, Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, link
from markdown_it.tree import SyntaxTreeNode

from quizgen.model.authored import Blank, rewritten
from quizgen.model.blocks import (
    Block,
    Blocks,
    Bullets,
    Equation,
    Indented,
    Paragraph,
    Table,
    Text,
    strong,
)
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.model.expressions import Expr
from quizgen.readers.own.faults import Unread
from quizgen.readers.own.inlines import InlineReader, gathered
from quizgen.readers.own.latex import DEEPEST
from quizgen.readers.own.spans import MARK, PLAIN, lifted, restored

DEEPEST_LIST, MOST_COLUMNS = 4, 30
_BAR = re.compile(r"(?<!\\)\|")
_RULE_ROW = re.compile(r"(?m)^(?=.*\|)(?=.*---)[ |:-]+$")
_TWO_ROWS = re.compile(r"(?m)^\| .*\|.* \| *\n *\| .*\|.* \|$")
_LABELLED = re.compile(r"(?m)^ *\(?([a-h]|[ivx]{1,4})\) +\S")
_LATEX_RULES = r"\\(?:hline|toprule|midrule|bottomrule|cline\{[^{}]*\})"
_ONLY_LOOKS_SO = re.compile(r'(?m)^(?: *(?=>(?: *[^\sA-Za-z*“">]| *[B-HJ-Zb-z]\b)|# +[^A-Z]))')
"""A line such as `> 0.5` is no quotation, and `# of heads` is no heading."""
_NUMBER = re.compile(r"(?m)^ *(?=\d+[.)](?:\s|$))")


def _emphasis(state: StateInline, silent: bool) -> bool:
    """A star straight after a number, a word or a bracket opens nothing: 2*3 + 4*5 is a sum."""
    before, count = state.src[state.pos - 1 : state.pos], len(state.delimiters)
    found = emphasis.tokenize(state, silent)
    for delimiter in state.delimiters[count:]:
        delimiter.open &= not (before.isalnum() or before in {*")]}%$\ue001"})
    return found


def _link(state: StateInline, silent: bool) -> bool:
    """Only one to the web is a link: [1 - p](1 - q) and E[X](2) are products."""
    address = re.compile(r"\[[^\[\]]*\]\((?:https?://|mailto:)")
    return bool(address.match(state.src, state.pos)) and link(state, silent)


@cache
def _markdown() -> MarkdownIt:
    inline = ["emphasis", "escape", "newline", "entity", "image", "link", "html_inline"]
    parser = MarkdownIt("zero", {"html": True, "maxNesting": 40})
    parser.enable([*inline, "list", "table", "fence", "code", "heading", "blockquote"])
    parser.inline.ruler.at("emphasis", _emphasis)
    parser.inline.ruler.at("link", _link)
    return parser


def read_text(source: str, place: Place, names: Collection[str] | None = None) -> Blocks:
    """With `names`, {{name}} stands for one of those values. Without, it is text.

    Pictures come from the folder of the file that `place` is in.
    """

    def known(node: Expr) -> None:
        if isinstance(node, Blank) and node.name not in (names or ()):
            raise Unread(unknown("value", node.name, names or ()).message, "{{" + node.name)

    try:
        return rewritten(_Reader(place, names).read(source), known)
    except Unread as error:
        raise error.placed(place) from None


def read_line(source: str, place: Place, names: Collection[str] | None = None) -> Text:
    """Text that must run on as one paragraph."""
    match read_text(" ".join(source.split()), place, names):
        case ():
            return ()
        case (Paragraph(line),) | (Bullets((line,)),) | (Equation(line),):
            return line
    raise QuizgenError("this must be a single line of text. Write formulas as $...$.", place)


class _Reader(InlineReader):
    def read(self, source: str) -> Blocks:
        return self.parsed(_with_labelled_lines(_with_plain_starts(lifted(source, self.spans))), 0)

    def parsed(self, text: str, depth: int) -> Blocks:
        tokens = _markdown().parse(text)
        if any(inner.level > DEEPEST for token in tokens for inner in token.children or ()):
            raise Unread(f"emphasis is nested more than {DEEPEST} deep. Use less.")
        return self.blocks(SyntaxTreeNode(tokens), text.split("\n"), depth)

    def blocks(self, parent: SyntaxTreeNode, lines: list[str], depth: int) -> Blocks:
        if depth > DEEPEST_LIST:
            near = lines[parent.map[0]] if parent.map else ""
            raise self.fault(f"lists are nested more than {DEEPEST_LIST} deep. Use fewer.", near)
        return tuple(each for node in parent.children for each in self.block(node, lines, depth))

    def block(self, node: SyntaxTreeNode, lines: list[str], depth: int) -> Iterator[Block]:
        match node.type:
            case "paragraph":
                if found := _RULE_ROW.search(node.children[0].content):
                    message = "a table needs as many dashed cells here as it has headings above."
                    raise self.fault(message, found[0])
                if found := _TWO_ROWS.search(node.children[0].content):
                    message = "a table needs a row such as |---|---| under its headings. Add one."
                    raise self.fault(message, found[0])
                yield from gathered(self.pieces(node.children[0].children))
            case "heading":
                yield Paragraph((strong(self.cell(node.children[0])),))
            case "code" if MARK.search(node.content):
                # Indented lines that hold mathematics are a display, and no program.
                yield Indented(self.parsed(textwrap.dedent(node.content).lstrip(), depth + 1))
            case "code" | "fence":
                yield self.code(restored(node.content, self.spans))
            case "blockquote":
                yield Indented(self.blocks(node, lines, depth + 1))
            case "table":
                yield self.table(node, lines)
            case _:
                yield from self.items(node, lines, depth)

    def items(self, node: SyntaxTreeNode, lines: list[str], depth: int) -> Iterator[Block]:
        """A list is cut wherever an item goes on past its first paragraph."""
        numbered, start = node.type == "ordered_list", int(node.attrs.get("start", 1))
        points: list[Text] = []
        for item in node.children:
            blocks = [*self.blocks(item, lines, depth + 1)]
            first = blocks[0] if blocks else None
            points.append(first.text if isinstance(first, Paragraph) else ())
            rest = blocks[isinstance(first, Paragraph) :]
            if rest or item.next_sibling is None:
                yield Bullets(tuple(points), numbered, start if numbered else 1)
                start, points = start + len(points), []
            if rest:
                yield Indented(tuple(rest))

    def table(self, node: SyntaxTreeNode, lines: list[str]) -> Table:
        rows = [row for section in node.children for row in section.children]
        count = len(rows[0].children)
        for row in rows:
            # Markdown would drop the cells that are over, and say nothing.
            line = lines[row.map[0]].strip() if row.map else ""
            found = len(_BAR.split(re.sub(r"^[> ]*\||(?<!\\)\|$", "", line)))
            if found > count or (found < count and not _BAR.search(line)):
                remedy = r"Put P(a | b) between dollar signs, and a blank line after the table."
                cells = f"{found} cell{'s' * (found > 1)}"
                raise self.fault(f"this row has {cells}, but the table has {count}. {remedy}", line)
        return _table([[self.cell(each.children[0]) for each in row.children] for row in rows])

    def tabular(self, source: str) -> Table:
        text = lifted(re.sub(_LATEX_RULES, "", source), self.spans)
        rows = [
            [
                self.cell(SyntaxTreeNode(_markdown().parseInline(cell.strip())).children[0])
                for cell in re.split(r"(?<!\\)&", line)
            ]
            for line in re.split(r"\\\\(?:\[[^\]]*\])?", text)
            if line.strip()
        ]
        if not rows:
            raise Unread("this table has no rows. Add some, or take it out.", r"\begin{tabular}")
        count = max(map(len, rows))
        return _table([row + [()] * (count - len(row)) for row in rows])

    def cell(self, node: SyntaxTreeNode) -> Text:
        line: Text = ()
        for block in gathered(self.pieces(node.children)):
            match block:
                case Paragraph(text) | Equation(text):
                    line += (" ",) * bool(line) + text
                case _:
                    message = "a heading or a table's cell holds only words and formulas."
                    raise self.fault(f"{message} Move the rest out of it.", node.content)
        return line


def _table(rows: list[list[Text]]) -> Table:
    header, *body = map(tuple, rows)
    if len(header) > MOST_COLUMNS:
        raise Unread(f"a table has more than {MOST_COLUMNS} columns. Split it.", "|")
    return Table(header if any(header) else (), tuple(body)) if body else Table((), (header,))


def _with_plain_starts(text: str) -> str:
    """An answer of "42." is no numbered list, unless a list has a first item or two in all."""
    items = re.findall(r"(?m)^ *(\d+)[.)] +\S", text)
    if "1" not in items and len(items) < 2:
        text = _NUMBER.sub(rf"\g<0>{PLAIN}", text)
    # A lone line that starts "- 0.3" is a subtraction, whose sign must not become a bullet.
    if len(re.findall(r"(?m)^ *[-+*] ", text)) == 1:
        text = re.sub(r"(?m)^ *(?=[-+*] +(?:[\d(]|\{\{))", rf"\g<0>{PLAIN}", text)
    if text.strip() in ("-", "+", "*"):  # an option may be a bare sign
        return PLAIN + text.strip()
    return _ONLY_LOOKS_SO.sub(rf"\g<0>{PLAIN}", text)


def _with_labelled_lines(text: str) -> str:
    """Markdown knows no list of (a), (b) or (i), (ii), and would run its lines together."""
    labels = set(_LABELLED.findall(text))
    if not ({"a", "b"} <= labels or {"i", "ii"} <= labels):
        return text
    lines = text.split("\n")
    for at, line in enumerate(lines[1:]):
        if _LABELLED.match(line) and lines[at].strip():
            lines[at] += "  "
    return "\n".join(lines)
