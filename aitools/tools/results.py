"""What a tool call gives back."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from pydantic_core import to_json

from aitools.errors import QueryError, ToolError
from aitools.tools.jsonable import jsonable


@dataclass(frozen=True, slots=True)
class Action:
    """Asks the application's front end to open one of its pages. It ends the turn.

    `reply` is the fixed sentence that the user reads in place of an answer.
    """

    path: str
    query_params: Mapping[str, Any] = frozendict()
    reply: str = "I have opened the page for you."

    def to_json(self) -> dict[str, Any]:
        return {"path": self.path, "queryParams": jsonable(self.query_params)}


@dataclass(slots=True)
class ToolResult:
    """`value` is ready for JSON and `text` is what the model reads.

    `returned` is the tool's own return value and `error` its `ToolError`, for Python callers.
    """

    ok: bool
    value: Any
    text: str
    truncated: bool = False
    returned: Any = field(default=None, repr=False)
    error: ToolError | None = field(default=None, repr=False)

    @property
    def action(self) -> Action | None:
        return self.returned if isinstance(self.returned, Action) else None

    @classmethod
    def success(cls, returned: Any) -> Self:
        value = returned.to_json() if isinstance(returned, Action) else jsonable(returned)
        return cls(True, value, value if isinstance(value, str) else to_json(value).decode(), False, returned)

    @classmethod
    def failure(cls, error: ToolError) -> Self:
        if isinstance(error, QueryError):
            value = jsonable({"issues": [asdict(issue) for issue in error.issues]})
        else:
            value = jsonable({"error": str(error)})
        return cls(False, value, to_json(value).decode(), error=error)

    def cut_to(self, max_chars: int) -> None:
        notice = f"\n[Cut short: the result has {len(self.text):,} characters. Ask for less.]"
        self.text = self.text[: max_chars - len(notice)] + notice
        self.truncated = True
