"""The commands and environments of LaTeX that a tutor's mathematics may use."""

import re

from quizgen.model import signs
from quizgen.model.expressions import Arrangement, Mark
from quizgen.model.signs import QUAD, THICK, THIN

CHARACTERS = {name: sign for sign, names in signs.ALL.items() for name in names} | {
    **dict.fromkeys(("mid", "vert", "lvert", "rvert", "given"), "|"),
    **dict.fromkeys(("dots", "ldots", "dotsc"), "…"),
    **{each: each for each in "{}%$&#_"},
    **{"lbrace": "{", "rbrace": "}", "lbrack": "[", "rbrack": "]", "|": "‖", "colon": ":"},
    **{"lt": "<", "gt": ">", "coloneqq": ":=", "complement": "c", "dagger": "†"},
    **{"pounds": "£", "euro": "€", "degree": "°", "varrho": "ρ", "varsigma": "σ"},
}
"""Those that stand for one sign or letter."""
DENIED = {"nperp": "⊥", "nindep": "⊥", "notindep": "⊥", "nci": "⊥", "nmid": "∣", "nsim": "∼"}
DENIED |= {"n" + name: CHARACTERS[name] for name in ("leq", "geq", "subseteq", "rightarrow")}
DENIED |= {"nRightarrow": "⇒", "nleftarrow": "←", "nless": "<", "ngtr": ">"}
LIMITED = ("max", "min", "argmax", "argmin", "lim", "sup", "inf")
FUNCTIONS = ("arg", "log", "ln", "lg", "exp", "sin", "cos", "tan", "tanh", "det", "dim", "gcd")
FUNCTIONS_TOO = {"Var": "Var", "Cov": "Cov", "bmod": "mod", "mod": "mod"}
LETTERS = {"Pr": "Pr", "E": "𝔼", "R": "ℝ"}
SPACES = dict.fromkeys((";", ":", ">", " ", "\n", "space", "enspace"), THICK)
SPACES |= {",": THIN, "thinspace": THIN, "quad": QUAD, "qquad": QUAD * 2}
ACCENTS: dict[str, Mark] = {
    **{"bar": "bar", "overline": "bar", "hat": "hat", "widehat": "hat", "dot": "dot"},
    **{"tilde": "tilde", "widetilde": "tilde", "vec": "vec", "overrightarrow": "vec"},
    **{"ddot": "ddot", "underline": "underline"},
    **{"overbrace": "overbrace", "underbrace": "underbrace"},
}
FRACTIONS = ("frac", "dfrac", "tfrac", "cfrac", "nicefrac", "sfrac")
BINOMIALS = ("binom", "dbinom", "tbinom")
TEXTS = ("text", "textrm", "textnormal", "textup", "textsf", "textsc", "texttt", "mbox", "hbox")
ITALIC_TEXTS = ("textit", "emph")
FONTS = {
    **dict.fromkeys(("mathbf", "boldsymbol", "bm", "pmb"), "BOLD"),
    **dict.fromkeys(("mathrm", "mathsf", "mathtt"), "UPRIGHT"),
    **{"mathbb": "DOUBLE-STRUCK", "mathcal": "SCRIPT", "mathscr": "SCRIPT"},
    **dict.fromkeys(("mathit", "mathnormal"), ""),
}
SWITCHES = {"bf": "BOLD", "cal": "SCRIPT", "it": ""} | dict.fromkeys(("rm", "sf", "tt"), "UPRIGHT")
"""Fonts that hold to the end of their braces."""
WRAPPERS = ("mathrel", "mathbin", "mathop", "mathord", "ensuremath", "boxed")
STACKS = ("overset", "stackrel", "underset", "xrightarrow", "xleftarrow")
SILENT = {
    *(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")),
    *("displaystyle", "textstyle", "scriptstyle", "limits", "nolimits", "middle", "!"),
    *("nonumber", "notag", "hline", "allowbreak"),
}
ENVIRONMENTS: dict[str, tuple[Arrangement | None, str]] = {
    **dict.fromkeys(("equation", "displaymath", "math"), (None, "")),
    **dict.fromkeys(("align", "aligned", "split", "eqnarray", "flalign"), ("aligned", "")),
    **dict.fromkeys(("gather", "gathered", "multline"), ("aligned", "")),
    **dict.fromkeys(("cases", "dcases"), ("cases", "{.")),
    **dict.fromkeys(("array", "matrix", "smallmatrix"), ("matrix", "")),
    **{"pmatrix": ("matrix", "()"), "bmatrix": ("matrix", "[]"), "Bmatrix": ("matrix", "{}")},
    **{"vmatrix": ("matrix", "||"), "Vmatrix": ("matrix", "‖‖")},
}
"""How each arranges its cells, and the brackets round them."""
INSTEAD = {
    **dict.fromkeys(("itemize", "enumerate"), "Start each item of a list with '- ' or '1. '."),
    **dict.fromkeys(("figure", "tikzpicture"), "Save it, and write ![what it shows](file.pdf)."),
    **dict.fromkeys(("center", "table", "quote"), "Keep only what is inside it."),
    **dict.fromkeys(("lstlisting", "algorithm"), "Put code between two lines of ```."),
}

SIMPLE = (*CHARACTERS, *DENIED, *LIMITED, *FUNCTIONS, *FUNCTIONS_TOO, *LETTERS)
WITH_ARGUMENTS = (
    *(*ACCENTS, *FRACTIONS, *BINOMIALS, *TEXTS, *ITALIC_TEXTS, *FONTS, *WRAPPERS, *STACKS),
    *("sqrt", "textbf", "operatorname", "substack"),
)
ALL = (*SIMPLE, *WITH_ARGUMENTS)


def with_signs(source: str) -> str:
    r"""With each command that stands for one sign or letter replaced by it: \mid by |."""
    known = CHARACTERS | LETTERS | {name: name for name in (*LIMITED, *FUNCTIONS)}
    source = re.sub(r"\\(neg|lnot) ", r"¬", source)
    return re.sub(r"\\([A-Za-z]+|.)", lambda found: known.get(found[1], found[0]), source)


def flattened(source: str) -> str:
    """With each $...$ that holds only letters and signs made plain text."""

    def flat(found: re.Match[str]) -> str:
        plain = with_signs(found[1])
        return found[0] if re.search(r"[\\{]", plain) else plain

    return re.sub(r"\$([^\s$](?:[^$]*[^\s$])?)\$(?!\d)", flat, source)
