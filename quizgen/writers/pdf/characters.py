"""Which characters pdflatex can set with Latin Modern, and how each is spelt."""

import re
import unicodedata
from functools import lru_cache
from string import printable

from pylatex.utils import escape_latex

ASCII = printable[:95]
LETTERS = "".join(
    each
    for each in map(chr, (*range(0xC0, 0x17F), *range(0x218, 0x21C)))
    if each.isalpha() and each not in "ĦħĸĿŀŉŦŧ"
)
PUNCTUATION = "‘’“”„‚«»‹›–—…¡¿£€¥¢§¶©®™°·•½¼¾¹²³µ†‡‰ºª"

_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ"
SIGNS = {
    letter: "\\" + (name.title() if letter.isupper() else name.lower())
    for letter in _GREEK
    for name in [unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")]
} | {
    sign: command
    for sign, command in (
        pair.split(" ", 1)
        for pair in [r"ε \varepsilon", r"− -", r"× \times", r"÷ \div", r"± \pm", r"≈ \approx", r"≠ \neq", r"≤ \leq", r"≥ \geq", r"∝ \propto", r"→ \rightarrow", r"← \leftarrow", r"↔ \leftrightarrow", r"⇒ \Rightarrow", r"⇔ \Leftrightarrow", r"⊥ \perp", r"¬ \neg", r"∧ \wedge", r"∨ \vee", r"∩ \cap", r"∪ \cup", r"∈ \in", r"∉ \notin", r"⊂ \subset", r"⊆ \subseteq", r"∅ \emptyset", r"∞ \infty", r"∑ \sum", r"∏ \prod", r"⟨ \langle", r"⟩ \rangle", r"′ \prime", r"∣ \mid", r"∼ \sim", r"⋅ \cdot", r"≡ \equiv", r"∀ \forall", r"∃ \exists", r"⋯ \cdots", r"ℓ \ell", r"√ \surd"]
    )
}
"""Characters that come from the fonts for mathematics, with their commands."""

_SMALL = {
    each: mark + "{" + unicodedata.normalize("NFKC", each).replace("−", "-") + "}"
    for mark, letters in (("_", "₀₁₂₃₄₅₆₇₈₉₊₋ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ"), ("^", "⁰⁴⁵⁶⁷⁸⁹⁺⁻ⁿ"))
    for each in letters
}
_SPELLINGS = (
    {each: f"\\ensuremath{{{{{command}}}}}" for each, command in (SIGNS | _SMALL).items()}
    | {each: escape_latex(each) for each in "&%$#_{}~^\\-[]\N{NO-BREAK SPACE}"}
    # Each of these would join its neighbour in a ligature, or curl.
    | {"<": "<{}", ">": ">{}", "'": r"\textquotesingle{}", "`": r"\textasciigrave{}"}
    | {"\N{FIGURE SPACE}": r"\kern.5em{}", "\N{EN SPACE}": r"\enskip{}", "\N{THIN SPACE}": r"\,"}
)
_TABLE = str.maketrans(_SPELLINGS)
_IN_NAMES = frozenset(ASCII + LETTERS + PUNCTUATION + "\N{NO-BREAK SPACE}")
_KNOWN = _IN_NAMES | _SPELLINGS.keys()
MISSING = re.compile(r"\\qgMissing\{([0-9A-F]+)\}")
"""Stands in LaTeX source for a character that pdflatex cannot set, and prints its code point."""


def tidy(text: str) -> str:
    """Text on one line, with accents joined to their letters and no control characters."""
    return re.sub(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+", " ", unicodedata.normalize("NFC", text))


def can_spell(name: str) -> bool:
    """Whether pdflatex can set a name. Greek letters from a font for formulas will not do."""
    return _IN_NAMES.issuperset(tidy(name))


@lru_cache(maxsize=8192)
def escape(text: str) -> str:
    text = tidy(text)
    spelt = text.translate(_TABLE).replace(",,", ",{},")
    for each in set(text) - _KNOWN:
        spelt = spelt.replace(each, f"\\qgMissing{{{ord(each):04X}}}")
    return spelt


def named(character: str) -> str:
    """A character as a message shows it."""
    return f"'{character}' (U+{ord(character):04X})"


def font_for(character: str) -> str:
    """A free font that is likely to have a character."""
    script = unicodedata.name(character, "").partition(" ")[0]
    if script in ("CJK", "HIRAGANA", "KATAKANA", "HANGUL"):
        return "Noto Sans CJK"
    if unicodedata.category(character)[0] in "LM" and script not in ("LATIN", "GREEK", "CYRILLIC"):
        return f"Noto Sans {script.title()}".strip()
    return "Noto Sans" if character.isalpha() else "Noto Sans Symbols or Noto Emoji"
