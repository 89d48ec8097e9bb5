import json

import pytest
from click.testing import CliRunner

from quizgen.cli import app


@pytest.fixture
def practise():
    """Runs a piped session, and gives its output with every run of space made one space."""

    def run(arguments, *lines):
        words = arguments.split() if isinstance(arguments, str) else arguments
        typed = "".join(f"{line}\n" for line in lines)
        result = CliRunner().invoke(app, ["practice", *words], typed, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return " ".join(result.stdout.split())

    return run


@pytest.fixture
def progress():
    def run():
        result = CliRunner().invoke(app, ["progress", "--json"], catch_exceptions=False)
        return json.loads(result.stdout)

    return run


@pytest.fixture
def tally(progress):
    def run(name="bayes"):
        found = progress()["types"][name]
        return found["parts_tried"], found["right_first_time"]

    return run


@pytest.fixture
def bank(tmp_path):
    """P(e) is 13/50 and the posterior is 9/13."""
    path = tmp_path / "wet grass.yaml"
    path.write_text(
        "title: Wet grass\nduration: 1 hour 30 minutes\nquestions:\n  - type: bayes\n"
        "    given: {prior: 0.2, sensitivity: 0.9, false_positive: 0.1}\n"
    )
    return str(path)
