"""The report on a class: first what needs the tutor, then who and what needs teaching."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from statistics import fmean, median
from urllib.parse import quote

from quizgen.marking import statistics
from quizgen.marking.coincidences import Coincidence
from quizgen.marking.standing import Standing
from quizgen.marking.summary import Result, attending
from quizgen.model.errors import counted
from quizgen.model.question import Paper, Rubric, label_order
from quizgen.writers.plain import plain
from quizgen.writers.report import plots, wording
from quizgen.writers.report.templates import template

MOST_MISTAKES = 15
MOST_WEAK_PARTS = 5
MOST_TO_HELP = 100
WEAK = Fraction(1, 2)
"""A student or a part is weak below this share of the marks."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    rubric: Rubric
    standing: Standing
    results: Sequence[Result]
    name_of: Callable[[str], str]
    pages: Mapping[str, str]
    """Where in the pack each student's feedback is."""
    load: Callable[[str], Paper]
    coincidences: Sequence[tuple[Coincidence, str]]
    """Each with whose the other paper is."""

    def who(self, student: str) -> str:
        name = self.name_of(student)
        return f"{name} ({student})" if name else student

    def link(self, student: str) -> str:
        return quote(self.pages[student].removeprefix("marking/"))

    def asked(self, part: statistics.PartSummary) -> str:
        """In the words of one student's paper."""
        paper = self.load(self.standing.scripts[part.example.student].subject(part.label).paper)
        return plain(dict(paper.labelled_parts())[part.label].prompt, paper.rubric.notation)


def report_page(report: Report) -> str:
    results = [each for each in report.results if not each.is_empty]
    standing = report.standing
    return template("report.html").render(
        report=report,
        held=standing.held,
        absent=() if standing.trial else standing.absent,
        empty=len(report.results) - len(results),
        waiting=[
            (each.student, [part.label for part in each.parts if part.waiting])
            for each in report.results
            if each.waiting
        ],
        untyped=[each for each in report.results if each.untyped],
        late=[who for who, own in standing.counted.items() if any(a.work.late for a in own)],
        amendments=list(map(wording.amendment_text, standing.amendments)),
        students=len(results),
        **(_figures(attending(results)) if results else {}),
    )


def _figures(results: Sequence[Result]) -> dict[str, object]:
    totals = [float(result.total) for result in results]
    out_of = max(result.out_of for result in results)
    parts = statistics.summarise_parts(results)
    mistakes = statistics.summarise_mistakes(results)
    # Marks that are still to be decided say nothing yet about who needs help.
    weak = [r for r in results if r.total + _undecided(r) < WEAK * r.out_of]
    weak.sort(key=lambda result: result.total / result.out_of)
    decided = [
        p for p in parts if (p.statuses["unreadable"] + p.statuses["pending"]) * 2 < p.students
    ]
    weakest = sorted((p for p in decided if p.facility < 1), key=lambda part: part.facility)
    counted = [[each for each in r.by_question() if each[0].counts] for r in results]
    by_part = [
        [p.marks.numerator / p.marks.denominator for _, ps in r for p in ps if p.out_of]
        for r in counted
    ]
    return {
        "papers": len({result.paper for result in results}),
        "out_of": out_of,
        "mixed": any(result.out_of != out_of for result in results),
        "mean": fmean(totals),
        "median": median(totals),
        "deviation": statistics.variance(totals) ** 0.5,
        "lowest": min(totals),
        "highest": max(totals),
        "plots": plots,
        "bars": plots.histogram([result.total for result in results], out_of),
        "weak": [(each, _trouble(each)) for each in weak[:MOST_TO_HELP]],
        "more_weak": max(len(weak) - MOST_TO_HELP, 0),
        "weakest": weakest[:MOST_WEAK_PARTS],
        "parts": parts,
        "questions": statistics.summarise_questions(results),
        "mistakes": [(m, sorted(m.parts, key=label_order)) for m in mistakes[:MOST_MISTAKES]],
        "diagnosed": sum(mistake.parts.total() for mistake in mistakes),
        "unexplained": sum(part.unexplained for part in parts),
        "by_part": statistics.cronbach_alpha(by_part),
        "by_question": statistics.cronbach_alpha([[float(q.marks) for q, _ in r] for r in counted]),
    }


def _undecided(result: Result) -> Fraction | int:
    parts = (part for part in result.parts if part.waiting or part.label in result.untyped)
    return sum(part.out_of - part.marks for part in parts)


def _trouble(result: Result) -> str:
    """Where a student lost most, and any mistake that they repeat."""
    lost = [(q.marks - q.out_of, n, q.kind) for n, q in enumerate(result.questions, 1) if q.counts]
    worst = [f"question {number} ({kind})" for gap, number, kind in sorted(lost)[:2] if gap]
    said = [f"Lost most in {' and '.join(worst)}."]
    for name, count in Counter(p.diagnosis for p in result.parts if p.diagnosis).most_common(1):
        said += [f"Made the mistake '{name}' in {count} parts."] * (count > 1)
    chosen = [part for question, own in result.by_question() if question.counts for part in own]
    if blank := sum(part.status == "blank" and not part.decided for part in chosen):
        said.append(f"Left {counted(blank, 'part')} blank.")
    return " ".join(said)
