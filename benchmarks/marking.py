"""Typed answers against math-verify, a large class against a tenth of it, and a late sheet."""

import random
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path

import quizgen
from benchmarks.harness import QUIZGEN, Row, timed, timed_command
from quizgen.model.answers import Number
from quizgen.model.numbers import rounded_text
from quizgen.model.question import Paper, Part, Student
from quizgen.papers.paper import set_questions
from quizgen.readers.banks import read_bank
from quizgen.storage.keys import KEYS, freeze, keep, write_key
from quizgen.writers.spreadsheets import csv_bytes

PARTS = 30
LATE = 5
DISTINCT_PAPERS = 250
"""Papers are reused under new codes, since setting them is not what is timed."""


def typed_answers(count: int, seed: int) -> list[tuple[str, Fraction]]:
    """Distinct answers in six spellings, half of them right, so that no cache helps either side."""
    chance = random.Random(seed)
    found: dict[str, Fraction] = {}
    while len(found) < count:
        bottom = chance.randint(101, 9999)
        top = chance.randint(1, bottom - 1)
        value = Fraction(top, bottom)
        spellings = (
            f"{top}/{bottom}",
            rounded_text(value, 4),
            f"{rounded_text(100 * value, 4)}%",
            rf"\frac{{{top}}}{{{bottom}}}",
            f"{top}/({top} + {bottom - top})",
            f"1 - {bottom - top}/{bottom}",
        )
        found[chance.choice(spellings)] = value if chance.random() < 0.5 else value / 2
    return list(found.items())


def _against_math_verify() -> Row:
    from math_verify import parse, verify

    def ours(cases: list[tuple[str, Fraction]]) -> None:
        for text, key in cases:
            quizgen.check_probability(text, key)

    def theirs(cases: list[tuple[str, Fraction]]) -> None:
        for text, _ in cases:
            verify(keys[text], parse(f"${text}$"))

    warm_up, cases = typed_answers(20, 0), typed_answers(1000, 1)
    keys = {text: parse(f"${key}$") for text, key in warm_up + cases}
    ours(warm_up)
    theirs(warm_up)
    times = [timed(partial(each, cases), repeats=1) for each in (ours, theirs)]
    return Row("1,000 distinct typed answers", times[0], "math-verify", times[1], target=20)


def demo_papers() -> list[Paper]:
    bank = read_bank("demo")
    papers = []
    for number in range(DISTINCT_PAPERS):
        questions, room = [], PARTS
        for question in set_questions(bank, "benchmark", str(number)) * 3:
            if room:
                questions.append(replace(question, parts=question.parts[:room]))
                room -= len(questions[-1].parts)
        papers.append(Paper(rubric=bank.rubric, questions=tuple(questions)))
    return papers


def attempt(part: Part, chance: random.Random) -> str:
    """Seven answers in ten are right. The rest are known mistakes, slips, blanks and hedges."""
    answer, value, luck = part.answer, part.answer.value, chance.random()
    if luck < 0.05:
        return "" if luck < 0.04 else "0.2 or 0.3"
    if luck < 0.15 and part.mistakes:
        value = chance.choice(part.mistakes).value
    if not isinstance(answer, Number) or answer.scale == "count":
        return answer.spell(value)
    return rounded_text(value * Fraction(chance.randint(500, 950), 1000) if luck > 0.8 else value)


def write_class(folder: Path, papers: list[Paper], students: int) -> Path:
    """A key with a paper for each student, and their sheet."""
    chance = random.Random(students)
    kept = [keep(paper, freeze(paper), "") for paper in papers]
    sittings, rows = [], [["student", "paper", *kept[0].parts]]
    for number in range(students):
        name, code, index = f"s{number}", f"K{number}K", number % len(papers)
        sittings.append(replace(kept[index], code=code, name=name, student=Student(name)))
        parts = papers[index].labelled_parts()
        rows.append([name, code, *(attempt(part, chance) for _, part in parts)])
    (folder / KEYS).mkdir(parents=True)
    key = write_key(folder / "key", "benchmark", "Benchmark", sittings)
    (folder / "key").replace(folder / KEYS / key)
    (folder / "answers.csv").write_bytes(csv_bytes(rows[:-LATE]))
    (folder / "late.csv").write_bytes(csv_bytes([rows[0], *rows[-LATE:]]))
    return folder / "answers.csv"


def run() -> Iterator[Row]:
    yield _against_math_verify()
    papers = demo_papers()
    results = {}
    for students in (30, 1000, 10_000):
        with tempfile.TemporaryDirectory() as folder:
            sheet = write_class(Path(folder), papers, students)
            results[students] = timed_command([*QUIZGEN, "mark", folder, str(sheet), "--json"])
            late, late_peak = timed_command([*QUIZGEN, "mark", folder, f"{folder}/late.csv"])
    start_up, _ = timed_command([*QUIZGEN, "--help"])
    (small, small_peak), (tenth, _), (large, large_peak) = results.values()
    yield Row(f"mark 30 students by {PARTS} parts", small, "--help", start_up, peak_mb=small_peak)
    job = f"mark 10,000 students by {PARTS} parts"
    yield Row.tenfold(job, large, tenth, large_peak)
    yield Row(f"a late sheet of {LATE} in 10,000", late, "marking them all", large, 5, late_peak)
