"""Input at or past each limit is dealt with under a cap on memory and processor time."""

import json
import subprocess
import sys

import pytest

from quizgen.model.errors import QuizgenError, unknown
from quizgen.readers.bundles import MOST_FOLDERS, members

pytest.importorskip("resource")

CAPPED = """
import resource, signal, sys
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
from pathlib import Path
import quizgen
from quizgen.packs.check import check
for path in sorted(Path().iterdir()):
    signal.setitimer(signal.ITIMER_VIRTUAL, 5)
    print(path.name, end=": ", flush=True)
    try:
        bank = path.name.startswith("bank")
        said = check(path, 1)[0].faults if bank else quizgen.solve(path, "P(V0 | V899=true)")
        print("read", str(said)[:200])
    except quizgen.QuizgenError as error:
        print(error.message[:200])
"""


def custom(**keys):
    question = {"type": "custom", "text": "Find", "answer": "1/2", **keys}
    return json.dumps({"title": "T", "questions": [question]})


def network(parents):
    lines = [f"variable V{n} {{ type discrete [2] {{true, false}}; }}" for n in parents]
    for name, each in parents.items():
        given = " ".join(f"V{n}" for n in each)
        lines.append(f"probability (V{name} | {given}) {{ default 0.3, 0.7; }}")
    return "\n".join(lines)


ALIASES = "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(30))
GRID = {n: [n - 1] * (n % 30 > 0) + [n - 30] * (n >= 30) for n in range(900)}
CASES = {
    "bank-aliases.yaml": (f"a0: &a0 [x]\n{ALIASES}", "300,000 values"),
    "bank-nesting.yaml": ("[" * 10**6, "32 deep"),
    "bank-size.yaml": ("#" * 5 * 10**6, "4 MB"),
    "bank-questions.yaml": ("title: T\nquestions:\n" + "- type: odds\n" * 201, "at most 200"),
    "bank-power.yaml": (custom(answer="9^9^9^9"), "too large"),
    "bank-spaces.yaml": (custom(text="\\(" + " " * 9990 + "x \\["), "read"),
    "bank-brackets.yaml": (custom(text="\\( \\[ " * 1600), "read"),
    "bank-braces.yaml": (custom(text="{{" * 4990), "read"),
    "bank-stars.yaml": (custom(text="*a " * 1500 + "a* " * 1500), "nested"),
    "bank-lists.yaml": (custom(text="- " * 4000 + "a"), "nested more than 4 deep"),
    "bank-signs.yaml": (custom(answer="⊥ " * 4000 + "("), "500 characters"),
    "bank-minus.yaml": (custom(answer="1" + "-1" * 240, kind="number"), "read"),
    "entries.bif": (network({n: range(n) for n in range(40)}), "500,000 entries"),
    "factors.bif": (network(GRID), "too large"),
    "variables.bif": (network(dict.fromkeys(range(2001), ())), "2,000 variables"),
    "comments.bif": ("variable A { type discrete [2] {" + "/* " * 10**6, "not valid BIF"),
    "nesting.xml": ("<BIF>" * 500_000, "32 deep"),
}


def test_each_is_refused_or_read_at_once(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    for name, (content, _) in CASES.items():
        (tmp_path / name).write_text(content, "utf-8")
    command = [sys.executable, "-X", "utf8", "-c", CAPPED]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert not done.returncode, done.stdout + done.stderr[-500:]
    said = dict(line.split(": ", 1) for line in done.stdout.splitlines())
    assert {name: said[name] for name, (_, words) in CASES.items() if words not in said[name]} == {}


def test_folders_that_lie_too_deep_are_refused(tmp_path):
    deepest = tmp_path.joinpath(*"a" * MOST_FOLDERS)
    deepest.mkdir(parents=True)
    (deepest / "answers.csv").write_text("student")
    assert [each.path for each in members(tmp_path)] == [deepest / "answers.csv"]
    (deepest / "a").mkdir()
    with pytest.raises(QuizgenError, match="over 32 folders deep"):
        list(members(tmp_path))


def test_a_long_unknown_name_is_cut_short():
    assert unknown("type", "x" * 5000, ["bayes"]).message.count("x") == 80
