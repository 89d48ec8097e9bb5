"""The built-in question types: each is a module or a package in a topic's folder."""

from __future__ import annotations

import pkgutil
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # a process that only names the types need not import numpy
    from quizgen.authoring.question_type import QuestionType

TOPICS = ("probability", "networks", "inference", "sampling", "decisions", "temporal", "learning")


@cache
def built_in() -> dict[str, str]:
    """Modules by id. One whose name starts with `_` is shared by a topic's types."""
    return {
        module.name.replace("_", "-"): f"{__package__}.{topic}.{module.name}"
        for topic in TOPICS
        for module in pkgutil.iter_modules([str(Path(__file__).parent / topic)])
        if not module.name.startswith("_")
    }


def type_in(module: str) -> QuestionType[Any]:
    kind: QuestionType[Any] = import_module(module).TYPE
    return kind
