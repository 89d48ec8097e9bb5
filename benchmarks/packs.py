"""Whole class packs, through the command line."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.harness import QUIZGEN, Row, bank_of, timed_command

CLASS = 150
SAMPLE = 10
PLAIN = ("bayes", "joint-table") * 4
MOCK_EXAM = "mock-exam"
BASELINE = "pdflatex once a document"


def build(bank: Path | str, out: Path, students: int, *options: str) -> tuple[float, float]:
    roster = out.with_suffix(".csv")
    rows = (f"s{number:05},Student {number}\n" for number in range(students))
    roster.write_text("id,name\n" + "".join(rows))
    where = ("--roster", str(roster), "--out", str(out))
    return timed_command([*QUIZGEN, "build", str(bank), "--seed", "benchmark", *where, *options])


def one_run_a_document(pack: Path, students: int = CLASS) -> float:
    """R/exams's method, on our own .tex files: timed on a sample, and scaled to the class.

    Drawing the questions is left out, in the baseline's favour.
    """
    sides = (pack / "handout", pack / "tutor/solutions")
    sources = [path for side in sides for path in sorted(side.glob("*.tex"))[:SAMPLE]]
    with tempfile.TemporaryDirectory() as scratch:
        start = time.perf_counter()
        for source in sources:
            command = ["pdflatex", "-interaction=batchmode", "-no-shell-escape", str(source)]
            subprocess.run(command, cwd=scratch, stdout=subprocess.DEVNULL, check=True)
        return (time.perf_counter() - start) * students / SAMPLE


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        bank = bank_of(root, PLAIN)
        job = f"{CLASS} students, 8 questions"

        latex, peak = build(bank, root / "latex", CLASS, "--engine", "latex")
        baseline = one_run_a_document(root / "latex")
        yield Row(f"{job}, LaTeX", latex, BASELINE, baseline, 6, peak)

        alone, peak = build(bank, root / "alone", CLASS, "--engine", "latex", "--jobs", "1")
        yield Row(f"{job}, LaTeX, one process", alone, BASELINE, baseline, None, peak)

        typst, peak = build(bank, root / "typst", CLASS, "--engine", "typst")
        yield Row(f"{job}, embedded engine", typst, "our LaTeX build", latex, 0.5, peak)

        late, peak = build(bank, root / "latex", CLASS + 1, "--engine", "latex")
        yield Row("rebuild for one late student", late, "the first build", latex, None, peak)

        mock, peak = build(MOCK_EXAM, root / "mock", CLASS, "--engine", "latex")
        baseline = one_run_a_document(root / "mock")
        yield Row(f"{CLASS} students, mock exam, LaTeX", mock, BASELINE, baseline, None, peak)

        small, _ = build(bank, root / "small", 300, "--engine", "latex")
        large, peak = build(bank, root / "large", 3000, "--engine", "latex")
        yield Row.tenfold("3,000 students, LaTeX", large, small, peak)
