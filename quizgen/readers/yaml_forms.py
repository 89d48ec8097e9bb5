"""Checks a YAML file against a pydantic model, and words the first fault for its author."""

import re
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    ConfigDict,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
    model_validator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from quizgen.model.errors import QuizgenError, unknown
from quizgen.readers.numbers import exact_number
from quizgen.readers.yaml_file import YamlFile

_SHAPES = {
    "string_type": "text. If it holds a colon or brackets, put it in single quotes",
    "list_type": "a list, written as [a, b] or with '- ' before each item",
    "tuple_type": "a list, written as [a, b] or with '- ' before each item",
    "dict_type": "keys with values, written as 'key: value'",
    "model_type": "keys with values, written as 'key: value'",
    "int_parsing": "a whole number",
    "int_type": "a whole number",
    "bool_parsing": "true or false",
    "bool_type": "true or false",
}


class Form(BaseModel):
    """A mapping with fixed keys. A validator's `ValueError` should give a cause and a remedy."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        valid = [field.alias or name for name, field in cls.model_fields.items()]
        for key in data:
            if key not in valid:
                raise PydanticCustomError("key", "unknown key", {"key": key, "valid": valid})
        # A key left empty, as in a template, counts as absent.
        return {key: value for key, value in data.items() if value != ""}


def number(value: object) -> Fraction:
    exact = exact_number(value) if isinstance(value, str) else None
    if exact is None:
        raise ValueError(f"{_shown(value)} is not a number. Write it like 0.25, 1/4 or 25%.")
    return exact


Exact = Annotated[Fraction, PlainValidator(number), WithJsonSchema({"type": ["number", "string"]})]


def one_of(what: str, *names: str) -> PlainValidator:
    """For a `Literal` field: takes any letter case, and answers a typo with the nearest name."""

    def choose(value: object) -> str:
        if not isinstance(value, str) or value.casefold() not in names:
            raise ValueError(unknown(what, str(value)[:60], names).message)
        return value.casefold()

    return PlainValidator(choose, json_schema_input_type=Annotated[str, _listed(names)])


def _listed(names: tuple[str, ...]) -> WithJsonSchema:
    return WithJsonSchema({"enum": [int(name) if name.isdigit() else name for name in names]})


F = TypeVar("F", bound=BaseModel)


def validate(file: YamlFile, form: type[F]) -> F:
    try:
        return form.model_validate(file.data)
    except ValidationError as error:
        faults = error.errors(include_url=False)
    # A misspelt key also makes the right one missing; the spelling is the fault to name.
    raise _worded(min(faults, key=lambda fault: fault["type"] == "missing"), file)


def _worded(fault: ErrorDetails, file: YamlFile) -> QuizgenError:
    path, kind, context = fault["loc"], fault["type"], fault.get("ctx", {})
    place = file.place(*path)
    if kind == "key":
        return unknown("key", context["key"], context["valid"], file.place(*path, context["key"]))
    if kind == "value_error":
        return QuizgenError(str(context["error"]), place)
    # For a choice of shapes, pydantic adds the name of the one that it tried.
    path = tuple(step for step in path if not re.match(r"constrained-|list\[", str(step)))
    key = next((step for step in reversed(path) if isinstance(step, str)), None)
    subject = (
        "the file" if key is None else f"'{key}'" if path[-1] == key else f"an item of '{key}'"
    )
    if kind == "missing" or (kind == "too_short" and not fault["input"]):
        return QuizgenError(f"{subject} is missing or empty. Add it.", place)
    if kind in _SHAPES:
        found = _shown(fault["input"])
        return QuizgenError(f"{subject} holds {found}, but must be {_SHAPES[kind]}.", place)
    rule = fault["msg"].replace(" after validation", "").partition(" ")[2]
    return QuizgenError(f"{subject} {rule}.{' Shorten it.' * kind.endswith('too_long')}", place)


def _shown(value: object) -> str:
    if isinstance(value, str):
        return repr(value if len(value) <= 40 else value[:40] + "…") if value else "nothing"
    return "a list" if isinstance(value, list) else "a mapping"
