"""How a class did, and how well each part did its job. No mark depends on these floats."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import StatisticsError, correlation, fmean

from quizgen.marking.results import MarkedPart, MarkedScript

FEWEST = 3
"""With fewer students, a correlation is always 1 or −1."""


@dataclass(frozen=True, slots=True)
class PartSummary:
    label: str
    types: tuple[str, ...]
    out_of: Fraction
    students: int
    facility: float
    """The mean mark, as a share of the marks available."""
    discrimination: float | None
    """The correlation of the mark with the mark on the rest of the paper."""
    statuses: Counter[str]
    mistakes: Counter[tuple[str, str]]
    """By id and advice."""
    unexplained: int
    """Answers that were read, lost marks and match no known mistake."""


def summarise_parts(scripts: Sequence[MarkedScript]) -> list[PartSummary]:
    """Parts of different builds count as one only if their label, types and marks agree."""
    groups: dict[tuple[str, tuple[str, ...], tuple[int, int]], list[tuple[MarkedPart, float]]]
    groups = defaultdict(list)
    for script in scripts:
        total = float(script.total)
        for question in script.questions:
            for each in question.parts:
                out_of = each.part.marks.as_integer_ratio()
                groups[each.part.label, question.types, out_of].append((each, total))
    return [_summary(types, rows) for (_, types, _), rows in groups.items()]


def _summary(types: tuple[str, ...], rows: list[tuple[MarkedPart, float]]) -> PartSummary:
    part = rows[0][0].part
    marks = [float(each.marks) for each, _ in rows]
    rest = [round(total - mark, 9) for (_, total), mark in zip(rows, marks, strict=True)]
    verdicts = [each.verdict for each, _ in rows]
    return PartSummary(
        part.label,
        types,
        part.marks,
        len(rows),
        fmean(marks) / part.marks if part.marks else 0.0,
        _correlation(marks, rest),
        Counter(verdict.status for verdict in verdicts),
        Counter((v.mistake.id, v.mistake.advice) for v in verdicts if v.mistake),
        sum(v.status in ("wrong", "partial") and not v.mistake for v in verdicts),
    )


def _correlation(first: list[float], second: list[float]) -> float | None:
    if len(first) < FEWEST or min(first) == max(first) or min(second) == max(second):
        return None
    try:
        return correlation(first, second)
    except StatisticsError:
        return None


def variance(values: Sequence[float]) -> float:
    mean = fmean(values)
    return sum((value - mean) ** 2 for value in values) / max(len(values) - 1, 1)


def cronbach_alpha(rows: Sequence[Sequence[float]]) -> float | None:
    """For a row of marks a student. Of rows of different lengths, the commonest length counts."""
    items = Counter(map(len, rows)).most_common(1)[0][0]
    rows = [row for row in rows if len(row) == items]
    spread = variance([sum(row) for row in rows])
    if items < 2 or len(rows) < FEWEST or spread < 1e-12:
        return None
    return items / (items - 1) * (1 - sum(map(variance, zip(*rows, strict=True))) / spread)
