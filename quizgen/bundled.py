"""Finds the templates and banks that ship with quizgen."""

from pathlib import Path
from typing import Literal


def bundled(name: Literal["templates", "question_banks"]) -> Path:
    """The folder, which lies inside the package in a wheel and beside it in a checkout."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name
