"""Loads a question type from its module."""

from importlib import import_module
from typing import Any

from quizgen.authoring.question_type import QuestionType


def type_in(module: str) -> QuestionType[Any]:
    kind: QuestionType[Any] = import_module(module).TYPE
    return kind
