"""A function's parameters as a JSON schema, and the validation of arguments against it."""

import inspect
import json
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, NotRequired, TypedDict, get_args

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core import ErrorDetails
lazy import docstring_parser

from aitools.errors import ToolError
from aitools.spelling import did_you_mean
from aitools.tools.context import ToolContext
from aitools.tools.declaration import JsonSchema

_LIST_EXPECTED = {"list_type", "tuple_type", "set_type", "frozen_set_type", "sequence_str", "is_instance_of"}
_OBJECT_EXPECTED = {"dict_type", "model_type", "model_attributes_type", "dataclass_type", "mapping_type"}
_MAX_NESTED_REREADS = 4


class ToolSignature:
    """What the model may pass to one function."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._docstring = inspect.getdoc(function) or ""
        self._parameters: dict[str, inspect.Parameter] = {}
        self.context_parameter: str | None = None
        for name, parameter in inspect.signature(function, eval_str=True).parameters.items():
            if parameter.kind not in (parameter.POSITIONAL_OR_KEYWORD, parameter.KEYWORD_ONLY):
                raise TypeError(f"the parameter {parameter} cannot be passed by name")
            if _is_context(parameter):
                self.context_parameter = name
            else:
                self._parameters[name] = parameter
        fields = {name: _field(parameter) for name, parameter in self._parameters.items()}
        config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)
        self._adapter = TypeAdapter[dict[str, Any]](with_config(config)(TypedDict("Arguments", fields)))  # type: ignore[operator]

    def __contains__(self, name: str) -> bool:
        return name in self._parameters

    @cached_property
    def description(self) -> str:
        return (docstring_parser.parse(self._docstring).description or "").strip()

    @cached_property
    def schema(self) -> JsonSchema:
        schema = self._adapter.json_schema(schema_generator=_CompactSchema)
        del schema["title"]
        for documented in docstring_parser.parse(self._docstring).params:
            if documented.description and documented.arg_name in schema["properties"]:
                schema["properties"][documented.arg_name].setdefault("description", documented.description)
        return schema

    def validate(self, arguments: Any) -> dict[str, Any]:
        """Keyword arguments for the function. Raises a `ToolError` that names each wrong argument."""
        for _ in range(_MAX_NESTED_REREADS):
            try:
                validated: dict[str, Any] = self._adapter.validator.validate_python(arguments)
            except ValidationError as error:
                mistakes = error.errors(include_url=False)
            else:
                return validated
            reread = arguments
            for mistake in mistakes:
                reread = self._reread(reread, mistake["loc"], mistake)
            if reread == arguments:
                break
            arguments = reread
        raise ToolError(" ".join(map(self._describe, mistakes[:10])))

    def _reread(self, value: Any, location: tuple[int | str, ...], mistake: ErrorDetails) -> Any:
        """Replace a value that failed by what was plainly meant, if that is clear."""
        if not location:
            return _plainly_meant(value, mistake["type"])
        key, deeper = location[0], location[1:]
        if isinstance(value, Mapping) and key in value:
            parameter = self._parameters.get(str(key)) if location == mistake["loc"] else None
            if value[key] is None and parameter and parameter.default is not parameter.empty:
                return {name: item for name, item in value.items() if name != key}
            return {**value, key: self._reread(value[key], deeper, mistake)}
        if isinstance(value, list) and isinstance(key, int) and key < len(value):
            return [*value[:key], self._reread(value[key], deeper, mistake), *value[key + 1 :]]
        return value

    def _describe(self, mistake: ErrorDetails) -> str:
        name = ".".join(map(str, mistake["loc"]))
        if not name:
            return "The arguments must be one JSON object."
        match mistake["type"]:
            case "missing":
                return f"The required argument {name!r} is missing."
            case "extra_forbidden":
                return f"There is no argument {name!r}.{did_you_mean(name, self._parameters)}"
            case _:
                return f"The argument {name!r} is wrong: {mistake['msg']}."


def _is_context(parameter: inspect.Parameter) -> bool:
    if parameter.annotation is parameter.empty:
        return parameter.name == "context"
    return ToolContext in (parameter.annotation, *get_args(parameter.annotation))


def _field(parameter: inspect.Parameter) -> Any:
    annotation = Any if parameter.annotation is parameter.empty else parameter.annotation
    default = parameter.default
    if default is parameter.empty:
        return annotation
    field = default if isinstance(default, type(Field())) else Field(default=default)
    return Annotated[annotation, field] if field.is_required() else NotRequired[Annotated[annotation, field]]


def _plainly_meant(value: Any, problem: str) -> Any:
    """Models send "" for no arguments, {} for [], [] for {}, and JSON inside a string."""
    if problem not in _LIST_EXPECTED | _OBJECT_EXPECTED:
        return value
    if value in (None, {}, []) or (isinstance(value, str) and not value.strip()):
        return [] if problem in _LIST_EXPECTED else {}
    if isinstance(value, str):
        try:
            return json.loads(value)
        except ValueError, RecursionError:
            return [value] if problem in _LIST_EXPECTED else value
    return value


class _CompactSchema(GenerateJsonSchema):
    """Leaves out titles, which repeat the names and cost tokens in every request."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False
