"""Moodle and Canvas exports, through the command line: drawing, keys and start-up included."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import QUIZGEN, Row, timed_command

R_EXAMS = 0.077
"""Seconds for R/exams to write one question as Moodle XML, on the reference machine."""
BASELINE = "R/exams, at a stated 77 ms a question"
PLAIN = ("bayes", "joint-table") * 4
FIGURES = ("d-separation", "markov-blanket", "enumeration", "variable-elimination") * 2
VARIANTS = 250


def export(root: Path, types: tuple[str, ...], system: str, variants: int) -> tuple[float, float]:
    """In one process, as R/exams runs."""
    with tempfile.TemporaryDirectory(dir=root) as folder:
        bank = Path(folder, "bank.yaml")
        bank.write_text("title: Benchmark\nquestions:\n" + "".join(f"- type: {t}\n" for t in types))
        options = ["--format", system, "--variants", str(variants), "--jobs", "1"]
        where = ["--seed", "benchmark", "--out", str(Path(folder, "pack"))]
        return timed_command([*QUIZGEN, "build", str(bank), *options, *where])


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        root, count = Path(scratch), VARIANTS * len(PLAIN)
        job = f"{count:,} Bayes and table questions"

        plain, peak = export(root, PLAIN, "moodle", VARIANTS)
        yield Row(f"{job}, Moodle", plain, BASELINE, R_EXAMS * count, 25, peak)

        canvas, peak = export(root, PLAIN, "canvas", VARIANTS)
        yield Row(f"{job}, Canvas", canvas, BASELINE, R_EXAMS * count, None, peak)

        figures, peak = export(root, FIGURES, "moodle", VARIANTS)
        peer = "our Bayes and table questions"
        yield Row(f"{count:,} questions with figures, Moodle", figures, peer, plain, 0.25, peak)

        small, peak = export(root, PLAIN, "moodle", 5)
        yield Row("40 Bayes and table questions, Moodle", small, BASELINE, R_EXAMS * 40, None, peak)

        large, peak = export(root, PLAIN, "moodle", 5 * VARIANTS)
        peer = f"5 × our time for {count:,}"
        yield Row(f"{5 * count:,} Bayes and table questions", large, peer, 5 * plain, 0.9, peak)
