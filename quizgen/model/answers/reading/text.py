"""What every kind of answer shares: one spelling for each sign, and labels and brackets."""

import re
import unicodedata

LONGEST = 1000

_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"
_LOWERED = str.maketrans(_RAISED, "0123456789-+")
_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒―⁃˗", "-")
    | dict.fromkeys("⁄∕÷", "/")
    | dict.fromkeys("×∗✕✖⨯", "*")
    | dict.fromkeys("⋅∙•‧", "·")
    | dict.fromkeys("⟨〈〈‹", "<")
    | dict.fromkeys("⟩〉〉›", ">")
    | dict.fromkeys("→⟶⇒➔➝➞", "->")
    | dict.fromkeys("←⟵⇐", "<-")
    | dict.fromkeys("≃≅≐", "≈")
    | dict.fromkeys("∣│¦", "|")
    | dict.fromkeys("‘’“”`", "'")
    | {"∶": ":", "∑": "Σ", "∼": "~", "٫": ".", "。": ".", "、": ",", "٪": "%", "∩": "∧"}
    | dict.fromkeys("Øø⌀", "∅")
)
_LATEX = {
    **dict.fromkeys(("left", "right", "big", "Big", "displaystyle", "limits", "!"), ""),
    **dict.fromkeys(("(", ")", "[", "]"), ""),
    **dict.fromkeys((",", ";", ":", " ", "quad"), " "),
    **dict.fromkeys(("dfrac", "tfrac", "cfrac"), r"\frac"),
    **dict.fromkeys(("to", "rightarrow"), "->"),
    **dict.fromkeys(("neg", "lnot"), "¬"),
    **dict.fromkeys(("emptyset", "varnothing"), "∅"),
    **dict.fromkeys(("ldots", "dots"), "..."),
    **{"times": "*", "cdot": "*", "div": "/", "approx": "≈", "propto": "∝", "leftarrow": "<-"},
    **{"langle": "<", "rangle": ">", "mid": "|", "alpha": "α", "sum": "Σ", "Sigma": "Σ"},
    **{"Pr": "P", "land": "∧", "wedge": "∧", "%": "%", "{": "{", "}": "}"},
}
_WRAPPER = re.compile(r"\\(?:text|textbf|mathrm|mathbf|mathit|mathbb|boxed)\{([^{}]*)\}")
_DOUBT = re.compile(
    r"\b(?:or|not|no|nor|maybe|either|perhaps|probably|possibly|think|guess|unless|if|than|least"
    r"|most(?! likely| probable)|under|over|below|above|except|but|never|isn|isnt|between|wrong"
    r"|don'?t|know|(?:un)?sure)\b",
    re.IGNORECASE,
)
_ARGUMENTS = re.compile(r"(?<=[^\W\d])\w* ?(?:\([^()]*\)|\[[^\[\]]*\])")
_NAMING = re.compile(r"\(?[^\W\d][\w']*(?:[ */+()·-]+[^\W\d][\w']*){0,7}[ )+-]*")
_ALTERING = re.compile(
    r"(?i)\b(?:complement|opposite|inverse|reciprocal|negation|one minus|half|twice|double|log|ln"
    r"|sqrt|squared?|against|excluding|apart from|reversed?|backwards?|last to first"
    r"|rejected|discarded)\b"
    r"|\b(?:any|every)thing\b|\w (?:because|since|as|so)\b"
)
_UNKNOWN = re.compile(r"[^\W\d]\w* ?\([^()]*\)|[^\W\d][\w']*")
_COUNTING = r"(?:sample|particle|sweep|step|part|question) ?"
_PART = re.compile(r"^(?:q?\d ?\(?[a-z][).:]|\([a-z]\)|[a-z]\)) (?=\S)", re.IGNORECASE)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}


class Unreadable(ValueError):
    """Its message says why in whole sentences, to a student or a tutor."""


def is_blank(typed: str) -> bool:
    return all(c.isspace() or c == "'" or unicodedata.category(c) == "Cf" for c in set(typed))


def is_dash(typed: str) -> bool:
    """As a typist puts for a part that was not attempted."""
    return typed.strip("' ") in ("-", "--", "–", "—")


def clean(typed: str) -> str:
    """The text with one spelling for each sign, single spaces, and no full stop at the end."""
    text = typed if typed.isascii() else _plain_signs(typed[: LONGEST + 1])
    if max(len(typed), len(text)) > LONGEST:  # one character can stand for eighteen
        raise Unreadable(f"It is longer than {LONGEST:,} characters.")
    if "\\" in text:
        text = _WRAPPER.sub(r"\1", text)
        text = re.sub(r"\\([A-Za-z]+|.)", lambda found: _LATEX.get(found[1], found[0]), text)
    text = text.replace("$", "").replace("{,}", ",").strip()
    if "\n" in text or "\r" in text:  # a new line parts a list, unless it carries on an equation
        lines = "\n".join(filter(None, map(str.strip, text.splitlines())))
        text = re.sub(r"[,;]?\n", "; ", re.sub(r"\n(?=[=≈])|(?<=[=≈:])\n", " ", lines))
    text = " ".join(text.split())
    return text.lstrip("'\"= ").rstrip("'\".,; ")


def _plain_signs(text: str) -> str:
    # NFKC would turn 0.5² into 0.52 and 33⅓ into 331⁄3, so these go first.
    text = re.sub(f"([{_RAISED}]+)[⁄/](?=[₀-₉])", lambda m: f" {m[1].translate(_LOWERED)}/", text)
    text = re.sub(f"[{_RAISED}]+", lambda found: f"^({found[0].translate(_LOWERED)})", text)
    text = re.sub("[¼-¾⅐-⅞]", _vulgar, text)
    text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    visible = (c for c in text if unicodedata.category(c) != "Cf")
    return "".join(str(unicodedata.decimal(c, c)) for c in visible)


def _vulgar(found: re.Match[str]) -> str:
    mixed = found.string[: found.start()].rstrip()[-1:].isdigit()
    return f" {found[0]}" if mixed else f"({found[0]})"


def split_outside(text: str, separator: str) -> list[str]:
    """Splits at a pattern, except inside round, square or curly brackets."""
    pieces, start = [], 0
    for found in outside_brackets(text, separator):
        pieces.append(text[start : found.start()].strip())
        start = found.end()
    return [*pieces, text[start:].strip()]


def outside_brackets(text: str, pattern: str) -> list[re.Match[str]]:
    matches, depth = [], 0
    for found in re.finditer(rf"([(\[{{])|([)\]}}])|{pattern}", text):
        depth += bool(found[1]) - bool(found[2])
        if not (depth or found[1] or found[2]):
            matches.append(found)
    return matches


def is_hedged(text: str) -> bool:
    return bool(_DOUBT.search(text))


def is_label(text: str) -> bool:
    """Whether it only names a quantity, as `P(d | +)` and `posterior odds` do, with no hedge."""
    bare = _ARGUMENTS.sub(" ", text.replace("{", "").replace("}", "")).strip()
    bare = re.sub(rf"(?i)^{_COUNTING}\d+$", "item", bare)
    return bool(_NAMING.fullmatch(bare)) and not is_hedged(bare) and not is_altered(text)


def is_altered(label: str) -> bool:
    """Whether it names something made from a quantity, as `1 - p`, `2 P(a)` and `log p` do.

    A formula in several quantities, or with a decimal in it, is a step of working instead.
    """
    if _ALTERING.search(label) and _ALTERING.search(re.sub(r"\([^()]*\)", "", label)):
        return True
    shape = _UNKNOWN.sub("x", label).replace(" ", "")
    arithmetic = re.search(r"[-+*/^·][\dx(]|\d\(?x", shape) and "." not in shape
    return bool(arithmetic) and len(set(_UNKNOWN.findall(label))) == 1


def unlabelled(text: str) -> str:
    """The text after a label, as in `MB(A) = {B, C}` or `answer: 0.2`."""
    first, *rest = split_outside(text, "[:=](?!>)")
    return text[len(first) :].lstrip(" :=") if rest and rest[0] and is_label(first) else text


def without_part(text: str) -> str:
    """The text after the name of the part, as in `1b) 0.2`."""
    return _PART.sub("", text)


def unnumbered(text: str) -> str:
    """A list whose items are numbered in order, as `1) A 2) B` is, with semicolons instead."""
    before, *rest = re.split(rf"(?i)(?:^|[,;]? )(?:{_COUNTING})?(\d+)[.):] ", text)
    in_order = rest[2:] and rest[::2] == [str(n + 1) for n in range(len(rest) // 2)]
    return "; ".join(rest[1::2]) if in_order and not before else text


def unbracketed(text: str) -> str:
    """The text inside a pair of brackets that encloses all of it."""
    if len(text) < 2 or _CLOSERS.get(text[0]) != text[-1]:
        return text
    inside = text[1:-1]
    depth = 0
    for sign in re.findall(r"[()\[\]{}]", inside):
        depth += 1 if sign in "([{" else -1
        if depth < 0:
            return text
    return inside.strip()
