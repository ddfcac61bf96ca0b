"""Words pydantic's findings for the person who wrote the settings."""

from collections.abc import Sequence
from dataclasses import is_dataclass
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import BaseModel, ValidationError

from aitools.spelling import did_you_mean

_EXPECTED = {
    "tuple_type": 'must be a list, such as ["a", "b"]',
    "list_type": 'must be a list, such as ["a", "b"]',
    "sequence_str": 'must be a list, such as ["a", "b"]',
    "model_type": "must be a table of keys",
    "dataclass_type": "must be a table of keys",
    "dict_type": "must be a table of keys",
    "missing": "is required",
}


def describe_mistakes(model: type[BaseModel], error: ValidationError) -> str:
    """One line for each mistake, naming its key. Values are left out: they may be secrets."""
    lines = []
    for mistake in error.errors():
        location = mistake["loc"]
        key = ".".join(map(str, location))
        if mistake["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            known = _keys_at(model, location[:-1])
            hint = did_you_mean(str(location[-1]), known) or f" The keys here are: {', '.join(known)}."
            lines.append(f"unknown key {key}.{hint}")
        elif mistake["type"] in _EXPECTED:
            lines.append(f"{key} {_EXPECTED[mistake['type']]}.")
        else:
            lines.append(f"{key}: {mistake['msg']}.")
    return "\n".join(lines)


def _keys_at(annotation: Any, location: Sequence[str | int]) -> list[str]:
    if isinstance(annotation, UnionType):
        return [key for member in get_args(annotation) for key in _keys_at(member, location)]
    if get_origin(annotation) is not None:  # a table or list of values
        values = [argument for argument in get_args(annotation) if argument is not ...]
        return _keys_at(values[-1], location[1:]) if location else []
    if is_dataclass(annotation):
        fields = get_type_hints(annotation)
    else:
        fields = {name: field.annotation for name, field in getattr(annotation, "model_fields", {}).items()}
    if not location:
        return list(fields)
    return _keys_at(fields.get(str(location[0])), location[1:])
