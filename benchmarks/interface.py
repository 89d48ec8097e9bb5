"""A script that calls the Python interface, against the command that does the same."""

import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.commands import ladder
from benchmarks.harness import QUIZGEN, Row, timed_command

QUERY = "P(V20 | V3=low)"


def race(job: str, call: str, *words: object) -> Row:
    ours, peak = timed_command([sys.executable, "-c", f"import quizgen; quizgen.{call}"])
    command, _ = timed_command([*QUIZGEN, *map(str, words)])
    return Row(job, ours, "the command", command, None, peak)


def run() -> Iterator[Row]:
    for size in (30, 300):
        with tempfile.TemporaryDirectory() as scratch:
            one, other = Path(scratch, "one"), Path(scratch, "other")
            call = f"build('demo', seed='s', variants={size}, out={str(one)!r})"
            words = ("build", "demo", "--seed", "s", "--variants", size, "--out", other)
            yield race(f"`quizgen.build`, demo, {size} papers", call, *words)

            sheet = one / "tutor" / "model-answers.csv"
            call = f"mark({str(one)!r}, {str(sheet)!r})"
            yield race(f"`quizgen.mark`, {size} students", call, "mark", other, sheet)

            network = ladder(Path(scratch, "ladder.bif"), size)
            call = f"solve({str(network)!r}, {QUERY!r})"
            job = f"`quizgen.solve`, a BIF of {size} variables"
            yield race(job, call, "solve", network, QUERY, "--json")
