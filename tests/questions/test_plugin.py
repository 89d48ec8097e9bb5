"""Installs the manual's example of a question type, and uses it as a tutor would."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")


def test_an_installed_package_adds_a_type(tmp_path):
    code, project = (
        re.search(rf"```{kind}\n(.*?)```", MANUAL, re.DOTALL)[1] for kind in ("python", "toml")
    )
    ((group, points),) = tomllib.loads(project)["project"]["entry-points"].items()
    record = tmp_path / "site" / "example-1.dist-info"
    record.mkdir(parents=True)
    (record / "METADATA").write_text("Name: example\nVersion: 1\n")
    lines = [f"[{group}]", *(f"{name} = {target}" for name, target in points.items())]
    (record / "entry_points.txt").write_text("\n".join(lines))
    (record.parent / "at_least_one.py").write_text(code, "utf-8")
    (tmp_path / "bank.yaml").write_text(
        "title: T\nquestions: [{type: at-least-one, given: {chance: 0.1}}]"
    )
    (tmp_path / "answers.csv").write_text("student,1a\nann,0.344\nbob,0.4\n")

    def quizgen(*arguments):
        command = [sys.executable, "-m", "quizgen", *arguments]
        return subprocess.check_output(
            command, cwd=tmp_path, env={**os.environ, "PYTHONPATH": str(record.parent)}
        )

    assert "at-least-one" in [each["id"] for each in json.loads(quizgen("list", "--json"))["types"]]
    quizgen("build", "bank.yaml", "--format", "html")
    ann, bob = json.loads(quizgen("mark", "out/bank", "answers.csv", "--json"))["students"]
    assert (ann["total"], bob["parts"]["1a"]["diagnosis"]) == (2, "chances-added")
