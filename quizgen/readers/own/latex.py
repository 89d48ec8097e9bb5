r"""The LaTeX that people write for probability, read as data. No command reaches a compiler."""

import re
import unicodedata
from collections import deque
from difflib import get_close_matches

from quizgen.model.authored import Blank
from quizgen.model.errors import QuizgenError
from quizgen.model.expressions import Expr, Op, Run, Scripted, Symbol, Term, Word

DEEPEST = 12
BLANK = r"\{\{\s*([^\W\d]\w*)\s*(%?)\s*\}\}"


def _table(pairs: str) -> dict[str, str]:
    words = pairs.split()
    return dict(zip(words[::2], words[1::2], strict=True))


_SIGNS = _table("""
    mid | vert | lvert | rvert | times × cdot ⋅ div ÷ pm ± le ≤ leq ≤ leqslant ≤ ge ≥ geq ≥
    geqslant ≥ lt < gt > ne ≠ neq ≠ approx ≈ sim ∼ propto ∝ equiv ≡ neg ¬ lnot ¬ land ∧ wedge ∧
    lor ∨ vee ∨ cap ∩ cup ∪ in ∈ notin ∉ subset ⊂ subseteq ⊆ perp ⊥ bot ⊥ indep ⊥ to →
    rightarrow → gets ← leftarrow ← leftrightarrow ↔ Rightarrow ⇒ implies ⇒ Leftrightarrow ⇔ iff ⇔
    sum ∑ prod ∏ forall ∀ exists ∃ langle ⟨ rangle ⟩ { { } } lbrace { rbrace } colon : prime ′
""")
_WORDS = _table(r"""
    complement c emptyset ∅ varnothing ∅ infty ∞ dots … ldots … cdots ⋯ % % $ $ & & # # _ _
    max max min min arg arg argmax argmax argmin argmin log log ln ln exp exp
""")
_LETTERS = {
    name.title() if letter.isupper() else name.lower(): letter
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
    for name in [unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")]
} | {"varepsilon": "ε", "varphi": "φ", "ell": "ℓ", "Pr": "Pr"}
_ACCENTS = {"bar": "\u0304", "overline": "\u0304", "hat": "\u0302", "widehat": "\u0302"}
_FRACTIONS = ("frac", "dfrac", "tfrac")
_TEXTS = ("text", "textrm", "textit", "textbf", "mbox", "mathrm", "operatorname")
_FONTS = ("mathit", "mathbf", "mathbb", "mathcal", "mathsf", "boldsymbol", "bm")
_SILENT = {"left", "right", "middle", "big", "Big", "bigl", "bigr", "displaystyle", "limits", "!"}
_SPACES = {",", ";", ":", " ", "quad", "qquad"}
_COMMANDS = [*_SIGNS, *_WORDS, *_LETTERS, *_ACCENTS, *_FRACTIONS, *_TEXTS, *_FONTS, "binom", "sqrt"]

_TYPED = {"-": "−", "*": "×", "'": "′", "∣": "|"}
_PLAIN_SIGNS = {*"+−=<>,;:!/|()[]", *_SIGNS.values()} - {"{", "}"}
_REWRITES = (
    (r"\\perp\s*(?:\\!\s*)*\\perp", r"\\perp "),
    (r"\\(left|right)\s*\.", ""),
    (r"(\\[dt]?frac)\s*(\d)(\d)", r"\1{\2}{\3}"),
    (r"([_^])\s*([^\W_])(?![\d.]\d*)", r"\1{\2}"),
)
_TOKEN = re.compile(
    rf"{BLANK}|\\(?:{'|'.join(_TEXTS)})\s*\{{[^{{}}\\]*\}}|\\[A-Za-z]+|\\.|[0-9]+(?:\.[0-9]+)?|[A-Za-z]+|\S",
    re.DOTALL,
)

Item = Expr | str


def is_command(name: str) -> bool:
    return name in _COMMANDS


def with_signs(source: str) -> str:
    r"""With each command that stands for one sign or letter replaced by it: \mid by |."""
    signs = _SIGNS | _WORDS | _LETTERS
    source = re.sub(r"\\(neg|lnot) ", r"¬", source)
    return re.sub(r"\\([A-Za-z]+|.)", lambda found: signs.get(found[1], found[0]), source)


def read_maths(source: str) -> Expr:
    """Raises QuizgenError, with no place, on what it does not understand."""
    # Names of values and words may hold underscores, so they are passed over.
    kept = rf"(\{{\{{\s*\w+\s*%?\s*\}}\}}|\\(?:{'|'.join(_TEXTS)})\s*\{{[^{{}}]*\}})"
    pieces = re.split(kept, source)
    for pattern, replacement in _REWRITES:
        pieces[::2] = [re.sub(pattern, replacement, each) for each in pieces[::2]]
    tokens = deque(each[0] for each in _TOKEN.finditer("".join(pieces)))
    run = _run(tokens, 0)
    if tokens:
        raise QuizgenError("a '}' closes nothing.")
    return run


def _run(tokens: deque[str], depth: int) -> Run:
    """Up to a closing brace. Brackets that pair up are nested, so that they can stretch."""
    rows: list[list[Item]] = [[]]
    while tokens and tokens[0] != "}":
        if tokens[0] in ("_", "^"):
            rows[-1].append(_scripted(rows[-1], tokens, depth))
        elif (item := _item(tokens, depth + len(rows))) is None:
            continue
        elif item in ("(", "[", "{", "⟨"):
            rows.append([item])
        elif item in (")", "]", "}", "⟩") and rows[1:]:
            opening, *inside = rows.pop()
            rows[-1].append(Run(tuple(inside), f"{opening}{item}"))
        else:
            if rows[-1] and _run_together(rows[-1][-1], item):
                rows[-1].append("×")
            rows[-1].append(item)
    items = tuple(item for row in rows for item in row)
    if not items:
        raise QuizgenError("there is an empty formula or '{}'.")
    return Run(items)


def _run_together(before: Item, after: Item) -> bool:
    """Whether a value stands beside another number, so that 2{{p}} would print as 20.1."""
    pair = (before.base if isinstance(before, Scripted) else before, after)
    values = sum(isinstance(each, Blank) for each in pair)
    digits = sum(isinstance(each, Word) and each.text[0].isdigit() for each in pair)
    return values > 0 and values + digits == 2


def _scripted(row: list[Item], tokens: deque[str], depth: int) -> Scripted:
    mark = tokens.popleft()
    if not row:
        raise QuizgenError(f"'{mark}' follows nothing.")
    base, script = row.pop(), _argument(tokens, depth, mark)
    old = base if isinstance(base, Scripted) else Scripted(base)
    if old.below if mark == "_" else old.above:
        raise QuizgenError(f"'{mark}' is used twice on one symbol.")
    return (
        Scripted(old.base, script, old.above)
        if mark == "_"
        else Scripted(old.base, old.below, script)
    )


def _argument(tokens: deque[str], depth: int, command: str) -> Expr:
    item = _item(tokens, depth + 1) if tokens and tokens[0] not in "}_^" else None
    if item is None:
        raise QuizgenError(f"'{command}' needs something after it.")
    return Run((item,)) if isinstance(item, str) else item


def _item(tokens: deque[str], depth: int) -> Item | None:
    if depth > DEEPEST:
        raise QuizgenError(f"it is nested more than {DEEPEST} deep.")
    token = tokens.popleft()
    token = _TYPED.get(token, token)
    if blank := re.fullmatch(BLANK, token):
        return Blank(blank[1], bool(blank[2]))
    if token == "{":
        run = _run(tokens, depth)
        if not tokens:
            raise QuizgenError("a '{' is never closed.")
        tokens.popleft()
        return run
    if token[0] == "\\":
        return _command(token[1:], tokens, depth)
    if token.isalpha():
        return Symbol(token)
    if token[0] in "0123456789.%?…∅∞":
        return Word(token)
    if token == "~":
        return Word(" ")
    if token not in _PLAIN_SIGNS:
        raise QuizgenError(f"'{token}' is not understood.")
    return token


def _command(name: str, tokens: deque[str], depth: int) -> Item | None:
    def argument() -> Expr:
        return _argument(tokens, depth, f"\\{name}")

    if words := re.fullmatch(r"\w+\s*\{(.*)\}", name, re.DOTALL):
        return Word(words[1]) if words[1] else None
    if name in _SILENT or name in _SPACES:
        return Word(" ") if name.endswith("quad") else None
    if name in _SIGNS:
        return _SIGNS[name]
    if name in _WORDS:
        return Word(_WORDS[name])
    if name in _LETTERS:
        return Symbol(_LETTERS[name])
    if name in _FRACTIONS:
        return Op("/", (argument(), argument()))
    if name in _FONTS:
        return argument()
    if name in _ACCENTS:
        match argument():
            case Symbol(letter) | Run((Symbol(letter),)) if len(letter) == 1:
                return Symbol(letter + _ACCENTS[name])
        raise QuizgenError(rf"'\{name}' can go over one letter only. Use \neg or ^c for more.")
    if name == "binom":
        return Term(Symbol("C"), (argument(), argument()))
    if name == "sqrt":
        return Run(("√", Run((argument(),), "()")))
    if (
        name == "not"
        and tokens
        and (sign := {r"\perp": "not ⊥", "=": "≠", r"\in": "∉"}.get(tokens[0]))
    ):
        tokens.popleft()
        return sign
    if name in _TEXTS:
        raise QuizgenError(rf"'\{name}' takes plain words in braces.")
    near = get_close_matches(name, _COMMANDS, n=1)
    raise QuizgenError(
        rf"'\{name}' is not understood." + (rf" Did you mean '\{near[0]}'?" if near else "")
    )
