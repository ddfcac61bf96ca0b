"""A tool as the registry holds it, and how tools are found on what a plugin returns."""

import inspect
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import PydanticUserError

from aitools.errors import SettingsError
from aitools.tools.declaration import AiTool, ToolOptions, declaration_of
from aitools.tools.signature import ToolSignature

_VALID_NAME = re.compile(r"[A-Za-z0-9_-]{1,64}")  # the OpenAI API's rule


@dataclass(frozen=True, slots=True, eq=False)
class ToolEntry:
    """One tool. `target` is the name that it asks to override; `overrides` is the tool that it did replace."""

    name: str
    plugin: str
    markers: frozenset[type[AiTool]]
    function: Callable[..., Any]
    is_async: bool
    signature: ToolSignature
    options: ToolOptions
    target: str | None = None
    overrides: ToolEntry | None = None

    @property
    def description(self) -> str:
        return self.options.description or self.signature.description

    @property
    def writes(self) -> bool:
        return self.options.writes

    def __repr__(self) -> str:
        return f"<tool {self.name} of {self.plugin}>"


def find_tools(source: object, plugin: str) -> list[ToolEntry]:
    """The tools of a decorated function, or of an object's decorated methods in the order written."""
    if isinstance(source, type):
        raise SettingsError(f"{plugin!r} gave the class {source.__name__} as a tool. Give an instance.")
    if declaration := declaration_of(source):
        return [_entry(source, getattr(source, "__self__", None), plugin, *declaration)]
    entries = list(_methods(source, plugin))
    if not entries:
        raise SettingsError(f"{plugin!r} gave {source!r} as a tool, but nothing in it is marked with @tool.")
    return entries


def _methods(owner: object, plugin: str) -> Iterator[ToolEntry]:
    # A subclass that redefines a tool's method without the decorator keeps the declaration.
    declarations = {
        name: declaration
        for base in reversed(type(owner).__mro__)
        for name, member in vars(base).items()
        if (declaration := declaration_of(member))
    }
    for name, declaration in declarations.items():
        yield _entry(getattr(owner, name), owner, plugin, *declaration)


def _entry(function: Any, owner: object, plugin: str, options: ToolOptions, target: str | None) -> ToolEntry:
    name = options.name or function.__name__
    if not _VALID_NAME.fullmatch(name):
        raise SettingsError(f"The tool name {name!r} of {plugin!r} must be 1 to 64 letters, digits, _ or -.")
    try:
        signature = ToolSignature(function)
    except (TypeError, NameError, PydanticUserError) as error:
        raise SettingsError(f"The tool {name!r} of {plugin!r} has an unusable signature: {error}") from error
    markers = frozenset({AiTool, *(base for base in type(owner).__mro__ if issubclass(base, AiTool))})
    is_async = inspect.iscoroutinefunction(function)
    return ToolEntry(name, plugin, markers, function, is_async, signature, options, target)
