"""What every benchmark shares. Each module here has `run()`, which yields rows."""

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


_LAUNCHER = """
import resource, subprocess, sys, time
start = time.perf_counter()
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
sys.exit(done.returncode)
"""
"""A child's peak starts at its parent's size, so a small process stands between."""


def timed_command(command: Sequence[str], stdin: bytes = b"") -> tuple[float, float]:
    """Seconds taken, and the peak megabytes of the command's largest process."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    done = subprocess.run(launcher, input=stdin, stdout=subprocess.PIPE)
    if done.returncode:
        raise RuntimeError(f"failed: {' '.join(map(str, command))}")
    seconds, peak = map(float, done.stdout.split())
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)
