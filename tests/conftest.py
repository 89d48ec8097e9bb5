import os
import shutil
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=60, deadline=None, derandomize=True, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def shared():
    """Public cases and networks, which are kept outside the repository."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the public cases are not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def tool():
    """Finds a program. Without it the test skips, except in CI, where it fails."""

    def find(name):
        path = shutil.which(name)
        if not path:
            stop = pytest.fail if os.environ.get("QUIZGEN_REQUIRE_TOOLS") else pytest.skip
            stop(f"{name} is not installed")
        return path

    return find


@pytest.fixture(autouse=True)
def _own_environment(monkeypatch, tmp_path):
    monkeypatch.setenv("QUIZGEN_HOME", str(tmp_path / "quizgen-home"))
    monkeypatch.delenv("QUIZGEN_SEED", raising=False)
