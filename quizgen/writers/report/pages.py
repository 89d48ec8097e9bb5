"""The feedback page of one student, and the report on a class. Each is one self-contained file."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from statistics import fmean, median

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from quizgen.bundled import bundled
from quizgen.marking import statistics
from quizgen.marking.coincidences import find_coincidences
from quizgen.marking.results import MarkedPart, MarkedScript, attending
from quizgen.model.expressions import Notation
from quizgen.writers.report import plots, wording
from quizgen.writers.spreadsheets import number_text

LONGEST_SHOWN = 5000
MOST_MISTAKES = 15
_DECIMALS = re.compile(r"[0-9.]+(?:, [0-9.]+)*")
"""There is no need to say how these were read."""


@cache
def _template(name: str) -> Template:
    environment = Environment(
        loader=FileSystemLoader(bundled("templates") / "report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters.update(marks=number_text, counted=wording.counted, chance=_chance)
    return environment.get_template(name)


def feedback_page(script: MarkedScript) -> str:
    key = script.paper.key
    questions = [
        (question, [_feedback(each, key.notation) for each in question.parts])
        for question in script.questions
    ]
    return _template("feedback.html").render(script=script, key=key, questions=questions)


def _feedback(marked: MarkedPart, notation: Notation) -> tuple[object, ...]:
    part, verdict = marked.part, marked.verdict
    text = marked.typed[:LONGEST_SHOWN]
    read_as = key = ""
    if verdict.status != "correct":
        key = wording.shown_value(part.answer, part.answer.value, notation)
        if verdict.value is not None and not _DECIMALS.fullmatch(text):
            read_as = wording.shown_value(part.answer, verdict.value, notation)
    return (
        part.label,
        part.prompt,
        f"{number_text(marked.marks)} / {number_text(part.marks)}",
        *wording.outcome(marked),
        text,
        read_as if read_as != text and len(read_as) < 200 else "",
        key,
        wording.remarks(marked, notation),
        marked.decision.comment if marked.decision else "",
    )


def report_page(everyone: Sequence[MarkedScript], unmarked: Sequence[str]) -> str:
    scripts = attending(everyone)
    totals = [float(script.total) for script in scripts]
    out_of = max(script.out_of for script in scripts)
    parts = statistics.summarise_parts(scripts)
    mistakes = Counter(
        {(i, *mistake): n for i, part in enumerate(parts) for mistake, n in part.mistakes.items()}
    )
    by_part = statistics.cronbach_alpha([[float(p.marks) for p in s.parts] for s in scripts])
    by_question = statistics.cronbach_alpha(
        [[float(q.marks) for q in s.questions] for s in scripts]
    )
    return _template("report.html").render(
        key=scripts[0].paper.key,
        students=len(scripts),
        absent=len(everyone) - len(scripts),
        papers=len({script.paper.code for script in scripts}),
        out_of=out_of,
        mixed=any(script.out_of != out_of for script in scripts),
        mean=fmean(totals),
        median=median(totals),
        deviation=statistics.variance(totals) ** 0.5,
        lowest=min(totals),
        highest=max(totals),
        waiting=sum(script.waiting for script in scripts),
        unmarked=unmarked,
        plots=plots,
        bars=plots.histogram([script.total for script in scripts], out_of),
        parts=parts,
        mistakes=[
            (parts[index], name, advice, count)
            for (index, name, advice), count in mistakes.most_common(MOST_MISTAKES)
        ],
        diagnosed=mistakes.total(),
        unexplained=sum(part.unexplained for part in parts),
        by_part=by_part,
        by_question=by_question,
        coincidences=find_coincidences(scripts),
    )


def _chance(chance: float) -> str:
    """To two figures, which is more than the estimate deserves."""
    if chance < 1e-6:
        return "under 1 in a million"
    return f"{chance:.0%}" if chance > 0.1 else f"1 in {float(f'{1 / chance:.2g}'):,.0f}"
