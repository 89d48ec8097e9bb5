"""Installs quizgen outside the checkout. Its dependencies are borrowed, so nothing is fetched."""

import json
import os
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]


def run(*command, cwd):
    environment = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "GIT_"))}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    for name in ("quizgen", "templates", "question_banks"):
        shutil.copytree(CHECKOUT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(CHECKOUT / name, copy)
    return copy


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_builds_and_marks(origin, source, tmp_path, tool):
    if origin == "wheel":
        run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", cwd=source)
        (package,) = source.glob("dist/*.whl")
    else:
        git = (tool("git"), "-c", "user.name=Test", "-c", "user.email=test@example.org")
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
            run(*git, *step, cwd=source)
        package = f"git+{source.as_uri()}"

    home = tmp_path / "environment"
    venv.create(home, symlinks=os.name != "nt")
    scripts = home / ("Scripts" if os.name == "nt" else "bin")
    python, quizgen = scripts / "python", scripts / "quizgen"
    # A plain path brings the dependencies, but not the hook that points at the checkout.
    (next(home.rglob("site-packages")) / "borrowed.pth").write_text(
        "\n".join(site.getsitepackages())
    )
    offline = ("--no-index", "--no-deps", "--no-build-isolation", "--ignore-installed")
    run(python, "-m", "pip", "install", "--no-cache-dir", *offline, package, cwd=tmp_path)
    source.rename(tmp_path / "moved")
    found = run(python, "-c", "import quizgen; print(quizgen.__file__)", cwd=tmp_path)
    assert Path(found.strip()).resolve().is_relative_to(home.resolve())

    run(quizgen, "init", "course", cwd=tmp_path)
    assert (tmp_path / "course/.gitignore").exists()
    engine = "typst" if origin == "wheel" else "auto"
    run(quizgen, "build", "demo", "--engine", engine, cwd=tmp_path)
    for name in ("handout/paper.pdf", "tutor/solutions/paper.pdf"):
        assert (tmp_path / "out/demo" / name).read_bytes().startswith(b"%PDF")
    answers = "out/demo/tutor/model-answers.csv"
    (marked,) = json.loads(run(quizgen, "mark", "out/demo", answers, "--json", cwd=tmp_path))[
        "students"
    ]
    assert marked["total"] == marked["out_of"] > 0
