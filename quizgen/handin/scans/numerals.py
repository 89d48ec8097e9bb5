"""From the chances of each cell's sign to the number that a comb most likely holds."""

import re
from collections import defaultdict
from heapq import nlargest

from quizgen.handin.scans.cells import EMPTY, OTHER, SIGNS, Grey

_WHOLE = r"(?:0|[1-9]\d*)"
_DECIMAL = rf"(?:{_WHOLE}|{_WHOLE}?\.\d+)"
_NUMBER = re.compile(rf"-?(?:{_DECIMAL}(?:%|:{_DECIMAL})?|{_WHOLE}/(?:[2-9]|[1-9]\d+))")
_RARE = 0.05
"""The weight of what people seldom write, against 1 for an ordinary number."""
_BEAM = 60


def likeliest(chances: Grey) -> tuple[str | None, float]:
    """The number, and its share of the chance. It is None for a crossing-out, or for no number."""
    beam = [(1.0, "")]
    for cell in chances.tolist():
        signs = [(chance, sign) for chance, sign in zip(cell, SIGNS, strict=True) if chance > 1e-4]
        beam = nlargest(_BEAM, ((a * b, text + sign) for a, text in beam for b, sign in signs))
    weights: dict[str | None, float] = defaultdict(float)
    for chance, signs_seen in beam:
        number, weight = _meaning(signs_seen)
        weights[number] += chance * weight
    # Whatever fell out of the beam might have been anything.
    total = sum(weights.values()) + _RARE * max(1 - sum(chance for chance, _ in beam), 0)
    best = max(weights, key=weights.__getitem__)
    return best, weights[best] / total


def _meaning(signs: str) -> tuple[str | None, float]:
    if OTHER in signs:
        return None, 1
    text = signs.strip(EMPTY)
    text = re.sub(r"^(-?0) (?=\d)", r"\1.", text)  # a point too faint to see
    text = re.sub(r"(?<=\d)[ .]*\.$|^\. +(?=0\.)", "", text)  # a speck of dust
    if not _NUMBER.fullmatch(text):
        return None, _RARE
    # A slash is written much as a 1 is, and fractions are far commoner than long whole numbers.
    return text, _RARE**2 if re.fullmatch(r"-?\d+1\d+", text) else 1
