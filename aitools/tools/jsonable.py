"""Python values as strict JSON data, with no digit lost."""

import math
from collections.abc import Mapping, Set
from dataclasses import fields, is_dataclass
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

_NON_FINITE = {"nan": "NaN", "inf": "Infinity", "-inf": "-Infinity"}


def jsonable(value: Any) -> Any:
    """`value` as dicts, lists, strings, finite numbers, booleans and None."""
    kind = type(value)
    if kind is int or kind is bool or value is None or (kind is str and value.isascii()):
        return value
    match value:
        case dict() | Mapping():
            return {str(jsonable(key)): jsonable(item) for key, item in value.items()}
        case list() | tuple() | Set():
            return [jsonable(item) for item in value]
        case Enum():
            return jsonable(value.value)
        case str():
            return value.encode(errors="replace").decode()  # a lone surrogate cannot be sent anywhere
        case float():
            return value if math.isfinite(value) else _NON_FINITE[str(value)]
        case Decimal():
            return format(value, "f")
        case date() | time():
            return value.isoformat()
        case timedelta():
            return f"-{-value}" if value < timedelta() else str(value)
        case bytes() | bytearray() | memoryview():
            return f"<binary, {len(value)} bytes>"
        case BaseModel():
            return jsonable(value.model_dump(mode="json"))
    if is_dataclass(value):
        return {field.name: jsonable(getattr(value, field.name)) for field in fields(value)}
    return jsonable(to_jsonable_python(value, fallback=str))
