"""A tutor's text: paragraphs, lists, emphasis and mathematics. All else stays as it is typed."""

import re
from collections.abc import Collection, Iterator
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from quizgen.model.authored import Blank, rewritten
from quizgen.model.blocks import Block, Blocks, Bullets, Emphasis, Equation, Inline, Paragraph, Text
from quizgen.model.errors import Place, QuizgenError, unknown
from quizgen.model.expressions import Expr
from quizgen.readers.own.latex import BLANK, DEEPEST, is_command, read_maths

# What people who write LaTeX type by habit, and its spelling here.
_HABITS = (
    (r"(?s)\\\(\s*+((?:(?!\\\().)*?\S)\s*+\\\)", r"$\1$"),
    (r"(?s)\\\[\s*+((?:(?!\\\[).)*?\S)\s*+\\\]", r"$$\1$$"),
    (r"(?<![^\s(])(?<!\d )\$ ++([^$\n]*[^$\s]) ++\$(?![\w$\\{(]| \d)", r"$\1$"),
)


def _emphasis(state: StateInline, silent: bool) -> bool:
    """A star straight after a number, a word or a bracket opens nothing: 2*3 + 4*5 is a sum."""
    before, count = state.src[state.pos - 1 : state.pos], len(state.delimiters)
    found = emphasis.tokenize(state, silent)
    for delimiter in state.delimiters[count:]:
        delimiter.open &= not (before.isalnum() or before in {*")]}%$"})
    return found


@cache
def _markdown() -> MarkdownIt:
    # As in pandoc, "$5 and $6" is money: a closing dollar has no space before it or digit after.
    parser = MarkdownIt("zero").enable(["emphasis", "escape", "list", "newline"])
    parser.inline.ruler.at("emphasis", _emphasis)
    return parser.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        allow_labels=False,
    )


def read_text(source: str, place: Place, names: Collection[str] | None = None) -> Blocks:
    """With `names`, {{name}} stands for one of those values. Without, it is text."""
    for pattern, replacement in _HABITS:
        source = re.sub(pattern, replacement, source)
    if not re.search(r"(?m)^ *1[.)] +\S", source):  # An answer of "42." is no numbered list.
        source = re.sub(r"(?m)^( *\d+)([.)]\s|[.)]$)", r"\1\\\2", source)
    tokens = _markdown().parse(source)
    if any(inner.level > DEEPEST for token in tokens for inner in token.children or ()):
        raise QuizgenError(f"emphasis is nested more than {DEEPEST} deep. Use less.", place)
    tree = SyntaxTreeNode(tokens)
    blocks = tuple(block for node in tree.children for block in _Reader(place, names).blocks(node))

    def known(node: Expr) -> None:
        if isinstance(node, Blank) and node.name not in (names or ()):
            raise unknown("value", node.name, names or (), place)

    return rewritten(blocks, known)


def read_line(source: str, place: Place, names: Collection[str] | None = None) -> Text:
    """Text that must run on as one paragraph."""
    match read_text(" ".join(source.split()), place, names):
        case ():
            return ()
        case (Paragraph(line),) | (Bullets((line,)),) | (Equation(line),):
            return line
    raise QuizgenError("this must be a single line of text. Write formulas as $...$.", place)


class _Reader:
    def __init__(self, place: Place, names: Collection[str] | None) -> None:
        self.place, self.names = place, names

    def blocks(self, node: SyntaxTreeNode) -> Iterator[Block]:
        if node.type == "math_block":
            yield Equation((self.maths(node.content),))
        elif node.type == "paragraph":
            line: list[Inline] = []
            for child in node.children[0].children:
                if child.type == "math_inline_double":
                    yield from _paragraph(line)
                    yield Equation((self.maths(child.content),))
                    line = []
                else:
                    line += self.inline(child)
            yield from _paragraph(line)
        else:
            yield Bullets(tuple(map(self.item, node.children)), node.type == "ordered_list")

    def item(self, node: SyntaxTreeNode) -> Text:
        if [child.type for child in node.children] not in ([], ["paragraph"]):
            message = "a list's item must be one paragraph, with no list inside it."
            raise QuizgenError(message, self.place)
        return _joined([each for child in node.children for each in self.inline(child)])

    def inline(self, node: SyntaxTreeNode) -> Iterator[Inline]:
        if node.type in ("softbreak", "hardbreak"):
            yield " "
        elif node.type.startswith("math"):
            yield self.maths(node.content)
        elif node.type == "text":
            pieces = [node.content] if self.names is None else re.split(BLANK, node.content)
            for words in pieces[::3]:
                self.check(words)
            yield pieces[0]
            for name, percent, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
                yield from (Blank(name, bool(percent)), after)
        else:
            inside = [each for child in node.children for each in self.inline(child)]
            if node.type in ("em", "strong"):
                inside = [Emphasis(_joined(inside), node.type == "strong")]
            yield from inside

    def check(self, words: str) -> None:
        """Refuses what was meant as markup, and would otherwise reach students as it is typed."""
        if self.names is not None and (found := re.search(r"\{\{.*?\}\}", words)):
            message = f"{found[0][:60]} must hold one name. Name the formula under 'values'."
            raise QuizgenError(message, self.place)
        for name in re.findall(r"\\([A-Za-z]{2,})", words):
            if name in ("emph", "textit", "textbf", "item"):
                remedy = "Write *emphasis*, **bold**, and '- ' before each item of a list."
                raise QuizgenError(rf"'\{name}' is not read in text. {remedy}", self.place)
            if is_command(name):
                remedy = "Put it between dollar signs, with no space just inside them."
                raise QuizgenError(rf"'\{name}' stands outside any $...$. {remedy}", self.place)

    def maths(self, source: str) -> Expr:
        try:
            return read_maths(source)
        except QuizgenError as error:
            message = rf"in ${source.strip()[:60]}$, {error.message} For a dollar sign, write \$."
            raise QuizgenError(message, self.place) from None


def _joined(line: list[Inline]) -> Text:
    """With neighbouring strings made one, and none at the ends blank."""
    joined: list[Inline] = []
    for each in line:
        if isinstance(each, str) and joined and isinstance(joined[-1], str):
            joined[-1] += each
        elif joined or not isinstance(each, str) or each.strip():
            joined.append(each if joined or not isinstance(each, str) else each.lstrip())
    if joined and isinstance(joined[-1], str):
        joined[-1] = joined[-1].rstrip()
    return tuple(each for each in joined if each != "")


def _paragraph(line: list[Inline]) -> Iterator[Paragraph]:
    if text := _joined(line):
        yield Paragraph(text)
