"""What a tool's author writes: `@tool`, `@tool_override` and markers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    from aitools.tools.context import ToolContext

type JsonSchema = dict[str, Any]
type Adapter = Callable[[ToolContext, JsonSchema], JsonSchema | None]


class AiTool:
    """The base of tool classes. Each subclass is a marker for the tools of the classes below it."""


class DataLoadAiTool(AiTool):
    """Marks the tools that answer questions about the application's data."""


@dataclass(frozen=True, slots=True)
class ToolOptions:
    name: str | None = None
    description: str | None = None
    writes: bool = False
    front_end: bool = False
    timeout: float | None = None
    adapt: Adapter | None = None


@overload
def tool[F: Callable[..., Any]](function: F, /) -> F: ...
@overload
def tool[F: Callable[..., Any]](
    *,
    name: str | None = None,
    description: str | None = None,
    writes: bool = False,
    front_end: bool = False,
    timeout: float | None = None,
    adapt: Adapter | None = None,
) -> Callable[[F], F]: ...
def tool(function: Any = None, /, **options: Any) -> Any:
    """Offer a function or method, sync or async, to the model. It stays callable as it was.

    Args:
        name: What the model calls it. Default: the function's name.
        description: What the model reads about it. Default: the docstring.
        writes: It changes something, so a role must list it by name.
        front_end: It returns an `Action`, so it is offered only where a person can act on one.
        timeout: Its deadline in seconds. `math.inf` is for a tool that keeps its own.
        adapt: Gives the argument schema for one user, or None to withhold the tool from them.
    """
    if isinstance(function, str):
        raise TypeError(f"Write @tool(name={function!r}).")
    declared = ToolOptions(**options)

    def mark(function: Any) -> Any:
        _unwrap(function).__aitools_options__ = declared
        return function

    return mark if function is None else mark(function)


def tool_override[F: Callable[..., Any]](target: str) -> Callable[[F], F]:
    """Put this tool in the place of the tool named `target`."""
    if not isinstance(target, str):
        raise TypeError('@tool_override needs the name of its target: @tool_override("name").')

    def mark(function: F) -> F:
        _unwrap(function).__aitools_overrides__ = target
        return function

    return mark


def declaration_of(member: object) -> tuple[ToolOptions, str | None] | None:
    """The options and override target of a decorated function; None for anything else."""
    function = _unwrap(member)
    options = getattr(function, "__aitools_options__", None)
    target = getattr(function, "__aitools_overrides__", None)
    if isinstance(options, ToolOptions):
        return options, target
    return (ToolOptions(), target) if isinstance(target, str) else None


def _unwrap(member: Any) -> Any:
    return member.__func__ if isinstance(member, staticmethod | classmethod) else member
