"""What `mark` and `amend` say when they have finished."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean, median
from typing import NamedTuple

from quizgen.marking.results import Script
from quizgen.marking.statistics import summarise_mistakes
from quizgen.marking.summary import Result, attending
from quizgen.model.errors import counted, some
from quizgen.model.question import label_order
from quizgen.writers.spreadsheets import number_text

MOST_NAMED = 100
"""Beyond this, the report has the names."""
MOST_HELD = 20
"""Beyond this, held work is counted and not listed, or a wrong zip would fill the screen."""
MOST_CHANGES = 20
"""Beyond this, students whose marks changed alike share a line."""
_AWAITED = (
    "So far no sheet of marks has reached {parts}, so the totals of {students} wait. Give the next "
    "sheet to --marks, with 0 for a part that was not attempted, or drop a part with amend."
)
_UNTYPED = (
    "The totals of {students} wait, because no sheet has reached their {parts} yet. Mark a sheet "
    "of those answers, or give their marks to --marks. Type a dash for a part that a student did "
    "not attempt."
)
_UNMARKED = "You have given no mark for {parts}, so that counts as 0 in the totals of {students}."


class Unsettled(NamedTuple):
    held: int
    """How many pieces of work are held."""
    concerned: Sequence[str]
    """The students whose totals that work may change."""
    absent: Sequence[str]


def summary(
    students: Sequence[Result],
    everyone: Sequence[Result],
    unsettled: Unsettled,
    folder: Path | None,
    trial: bool,
) -> str:
    # An empty row or script is no work, and its student is named below as absent.
    absent = set(unsettled.absent)
    students, everyone = ([r for r in rs if r.student not in absent] for rs in (students, everyone))
    so_far = f" ({len(everyone):,} so far)" if len(everyone) != len(students) else ""
    lines = [f"Marked {counted(len(students), 'student')}{so_far}.{_spread(everyone)}"]
    if empty := len(everyone) - len(attending(everyone)):
        lines.append(f"These figures leave out {counted(empty, 'student')} with no answers at all.")
    for mistake in summarise_mistakes(everyone)[:1]:
        parts = some(sorted(mistake.parts, key=label_order))
        by = counted(len(mistake.students), "student")
        lines.append(f"Commonest mistake: {mistake.id} in {parts}, by {by}.")
    if folder:
        lines += _unsettled(everyone, unsettled, folder, trial)
        lines.append(f"Marks, feedback and report.html are in {folder}")
    if trial:
        fate = "real work will replace it" if folder else "nothing has been written"
        lines.append(
            f"This is a trial with the model answers. It reaches no gradebook, and {fate}."
        )
    return "\n".join(lines)


def _spread(everyone: Sequence[Result]) -> str:
    totals = [result.total for result in attending(everyone)]
    out_of = " or ".join(map(number_text, sorted({result.out_of for result in everyone})))
    if len(totals) > 1:
        return (
            f" Out of {out_of}: mean {fmean(totals):.1f}, median {number_text(median(totals), 1)}, "
            f"from {number_text(min(totals))} to {number_text(max(totals))}."
        )
    return f" {number_text(totals[0])} out of {out_of}." if totals else ""


def held_lines(unmarked: Sequence[str]) -> Iterator[str]:
    yield from (f"not marked: {work}" for work in unmarked[:MOST_HELD])
    if rest := unmarked[MOST_HELD:]:
        yield (
            f"not marked: {len(rest):,} more, which review.csv lists. If you named the wrong file "
            "or the wrong pack, take the file back with --forget FILE."
        )


def _unsettled(
    everyone: Sequence[Result], unsettled: Unsettled, folder: Path, trial: bool
) -> Iterator[str]:
    """Names each student once, under the reason for which they wait."""
    held, concerned, absent = unsettled
    waiting = [result for result in everyone if result.waiting]
    if absent:
        yield f"There is no work from {some(absent, MOST_NAMED)}."
    if held:
        whose = f", which may be from {some(concerned, MOST_NAMED)}" * bool(concerned)
        yield f"{counted(held, 'piece')} of work {'is' if held == 1 else 'are'} held{whose}."
    if waiting:
        answers = counted(sum(result.waiting for result in waiting), "answer")
        names = some([result.student for result in waiting], MOST_NAMED)
        yield f"You have {answers} to decide, from {names}."
    left_out = {*concerned, *absent, *(each.student for each in everyone if not each.is_finished)}
    if left_out and not trial:
        these = f"these {len(left_out):,} students" if len(left_out) > 1 else "this student"
        yield f"For now, the gradebook files leave out {these}."
    if held or waiting:
        yield (
            f"To decide, run `quizgen review` on {folder.parent}. Or type under 'mark' in "
            f"{folder / 'review.csv'}, and run `quizgen mark` again."
        )


def incomplete(results: Sequence[Result], scripts: Mapping[str, Script]) -> Iterator[str]:
    """Names the parts that nothing has come for, as when one of two markers has finished."""
    gaps: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for result in results:
        script = scripts[result.student]
        if script.is_empty or script.papers:
            continue
        for label in result.untyped:
            gaps[_UNTYPED][label].add(result.student)
        given = {*script.answers, *script.judgements, *result.untyped}
        for question, parts in result.by_question():
            for part in (each for each in parts if question.counts or each.waiting):
                is_marked_by_hand = part.waiting or not script.answers
                if is_marked_by_hand and part.label not in given and part.marks < part.out_of:
                    gaps[_AWAITED if part.waiting else _UNMARKED][part.label].add(result.student)
    for said, students in gaps.items():
        yield said.format(
            parts=", ".join(sorted(students, key=label_order)),
            students=some(sorted(set().union(*students.values())), 20),
        )


def changed_marks(changes: Sequence[tuple[Result, Result]], anonymous: bool) -> str:
    """From each student's result before and after. Those who lose come first."""
    if not changes:
        return "Nobody's marks have changed."
    lines = [f"The marks of {counted(len(changes), 'student')} have changed:"]
    changes = sorted(changes, key=lambda each: each[1].total - each[0].total)
    if len(changes) <= MOST_CHANGES:
        for before, after in changes:
            who = after.student if anonymous else f"{after.student} {after.name}".strip()
            old, new = (
                f"{number_text(r.total)} out of {number_text(r.out_of)}" for r in (before, after)
            )
            lines.append(f"  {who}: from {old} to {new} ({_changed_parts(before, after)})")
        return "\n".join(lines)
    alike = defaultdict(list)
    for before, after in changes:
        gain = after.total - before.total
        way = f"{'Up' if gain > 0 else 'Down'} by {number_text(abs(gain))}" if gain else "Level"
        alike[f"{way} ({_changed_parts(before, after)})"].append(after.student)
    for change, students in alike.items():
        lines.append(f"  {change}, {counted(len(students), 'student')}: {', '.join(students)}")
    return "\n".join(lines)


def _changed_parts(before: Result, after: Result) -> str:
    pairs = zip(before.parts, after.parts, strict=True)
    return ", ".join(
        f"{new.label} now waits for you" if new.waiting else new.label
        for old, new in pairs
        if old.marks != new.marks
    )
