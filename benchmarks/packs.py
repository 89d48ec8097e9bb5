"""Whole class packs, through the command line, against the released commit."""

import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.harness import QUIZGEN, Row, bank_of, timed_command
from benchmarks.released import RELEASE, command_in, unpacked

CLASS, YEAR = 150, 300
SAMPLE = 10
PLAIN = ("bayes", "joint-table") * 4
BASELINE = "pdflatex once a document"


def build(
    bank: Path | str, out: Path, students: int, *options: str, program: Sequence[str] = QUIZGEN
) -> tuple[float, float]:
    roster = out.with_suffix(".csv")
    rows = (f"s{number:05},Student {number}\n" for number in range(students))
    roster.write_text("id,name\n" + "".join(rows))
    where = ("--roster", str(roster), "--out", str(out))
    return timed_command([*program, "build", str(bank), "--seed", "benchmark", *where, *options])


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
        bank, tree = bank_of(root, PLAIN), unpacked(root)
        release = command_in(tree)

        def both(bank: Path | str, out: str, students: int, engine: str) -> tuple[float, ...]:
            """Our time and peak memory, and the release's time."""
            options = "--engine", engine
            theirs, _ = build(bank, root / f"{out}-released", students, *options, program=release)
            return *build(bank, root / out, students, *options), theirs

        ours, peak, theirs = both(bank, "latex", CLASS, "latex")
        job = f"{CLASS} students, 8 questions, LaTeX"
        yield Row(job, ours, RELEASE, theirs, 1.5, peak)
        yield Row(job, ours, BASELINE, one_run_a_document(root / "latex"), 6, peak)

        ours, peak, theirs = both(bank, "latex", CLASS + 1, "latex")
        yield Row("a rebuild for one late student", ours, RELEASE, theirs, None, peak)
        yield Row("a rebuild for one late student", ours, "the goal", 1, 1, peak)

        # Today's bank has more questions than the release's, so that one is timed on both too.
        ours, peak, theirs = both("final-exam", "exam", YEAR, "typst")
        job = f"{YEAR} students, final-exam, embedded engine"
        yield Row(job, ours, RELEASE, theirs, 2, peak)
        same = tree / "question_banks/final-exam.yaml"
        ours, peak = build(same, root / "same", YEAR, "--engine", "typst")
        yield Row(f"{job}, the release's bank", ours, RELEASE, theirs, 2, peak)
