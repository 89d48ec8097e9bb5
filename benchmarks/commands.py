"""The short commands, from start to exit: help, list, learn, init, check, site and solve.

QUIZGEN_NETWORKS names a folder with alarm.bif and insurance.bif.
"""

import os
import random
import sys
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from benchmarks.harness import QUIZGEN, Row, bank_of, timed_command

SYMPY = "importing sympy"
TYPES = ("bayes", "odds", "d-separation")
STATES = ("low", "mid", "high")
PUBLIC = {"alarm": ("HYPOVOLEMIA", "BP", "LOW"), "insurance": ("Age", "PropCost", "Million")}
PYAGRUM = """
import sys, pyagrum
path, name, seen, state = sys.argv[1:]
print(pyagrum.getPosterior(pyagrum.loadBN(path), target=name, evs={seen: state}))
"""


def middle(*command: str, runs: int = 5) -> tuple[float, float]:
    """The time and peak memory of the median run."""
    return sorted(timed_command(command) for _ in range(runs))[runs // 2]


def ladder(path: Path, size: int) -> Path:
    """A BIF file in which each variable has the four before it as parents: 4 KB a variable."""
    rng, lines = random.Random(size), ["network ladder { }"]
    for index in range(size):
        lines.append(f"variable V{index} {{ type discrete [ 3 ] {{ {', '.join(STATES)} }}; }}")
    for index in range(size):
        parents = [f"V{each}" for each in range(max(index - 4, 0), index)]
        lines.append(f"probability ( V{index} {'|' * bool(parents)} {', '.join(parents)} ) {{")
        for states in product(STATES, repeat=len(parents)):
            one, two = rng.randrange(1, 5000), rng.randrange(1, 5000)
            label = f"({', '.join(states)})" if parents else "table"
            lines.append(f"  {label} 0.{one:04}, 0.{two:04}, 0.{10000 - one - two:04};")
        lines.append("}")
    path.write_text("\n".join(lines) + "\n")
    return path


def solving(job: str, path: Path, name: str, seen: str, state: str) -> Iterator[Row]:
    peer, _ = middle(sys.executable, "-c", PYAGRUM, str(path), name, seen, state, runs=3)
    for form, options in (("--json", ["--json"]), ("with working", [])):
        query = f"P({name} | {seen}={state})"
        ours, peak = middle(*QUIZGEN, "solve", str(path), query, *options, runs=3)
        yield Row(f"solve {job}, {form}", ours, "a pyAgrum script", peer, None, peak)


def run() -> Iterator[Row]:
    sympy, _ = middle(sys.executable, "-c", "import sympy")
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        for job, arguments, target in (
            ("--help", ["--help"], 2),
            ("list", ["list"], None),
            ("list bayes", ["list", "bayes"], None),
            ("list --json", ["list", "--json"], None),
            ("learn", ["learn"], None),
            ("learn bayes", ["learn", "bayes"], None),
            ("init", ["init", scratch], None),
            ("check, the bank from init", ["check", str(root / "bank.yaml")], None),
        ):
            ours, peak = middle(*QUIZGEN, *arguments)
            yield Row(job, ours, SYMPY, sympy, target, peak)
        large, peak = timed_command([*QUIZGEN, *arguments, "--variants", "1000"])
        yield Row.tenfold("check, 1,000 variants", large, ours, peak)
        (usual, _), (large, peak) = (
            timed_command([*QUIZGEN, "site", str(bank_of(root, TYPES * n)), f"--out={root}/site"])
            for n in (1, 10)
        )
        yield Row.tenfold(f"site, a bank of {10 * len(TYPES)} questions", large, usual, peak)
        for size in (30, 300):
            path = ladder(root / f"{size}.bif", size)
            yield from solving(f"a BIF of {size} variables", path, "V20", "V3", "low")
    for name, query in PUBLIC.items():
        if folder := os.environ.get("QUIZGEN_NETWORKS"):
            yield from solving(name, Path(folder) / f"{name}.bif", *query)
