"""Runs the examples in docs/networks.md and docs/python.md."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from quizgen.cli import app
from quizgen.readers.scenarios import read_scenario

DOCS = Path(__file__).parents[1] / "docs"
NETWORKS = (DOCS / "networks.md").read_text("utf-8")


@pytest.fixture(autouse=True)
def _example_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, content in re.findall(r"```yaml\n# (\S+)\n(.*?)```", NETWORKS, re.DOTALL):
        Path(name).write_text(content, "utf-8")


def test_python_examples():
    result = doctest.testfile(str(DOCS / "python.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > 20
    assert not result.failed


@pytest.mark.parametrize(("line", "shown"), re.findall(r"\$ quizgen (.*)\n(.*\n)", NETWORKS))
def test_commands(line, shown):
    assert CliRunner().invoke(app, shlex.split(line)).stdout == shown


def test_the_example_scenario():
    assert [role.observable for role in read_scenario(Path("greenhouse.yaml")).roles] == [
        False,
        True,
    ]
