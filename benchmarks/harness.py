"""What every benchmark shares. Each module here has `run()`, which yields rows."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median

QUIZGEN = (sys.executable, "-m", "quizgen")


@dataclass(frozen=True)
class Row:
    """Our time and a peer's or a stated baseline's, in seconds, from the same run."""

    job: str
    ours: float
    peer: str
    theirs: float
    target: float | None = None
    """The least acceptable ratio of their time to ours."""
    peak_mb: float | None = None


def timed(job: Callable[[], object], repeats: int = 5) -> float:
    """The median time of a call."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return median(times)


def timed_command(command: Sequence[str], stdin: bytes = b"") -> tuple[float, float]:
    """Seconds taken, and the peak megabytes of the command's largest process."""
    start = time.perf_counter()
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as process:
        assert process.stdin
        process.stdin.write(stdin)
        process.stdin.close()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"failed: {' '.join(command)}")
    return time.perf_counter() - start, usage.ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
