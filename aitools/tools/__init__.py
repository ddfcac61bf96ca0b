"""Tools: how they are declared, gathered and called."""

from aitools.tools.caller import Caller, Callers
from aitools.tools.context import ToolContext
from aitools.tools.declaration import AiTool, DataLoadAiTool, tool, tool_override
from aitools.tools.dispatch import Dispatcher, ToolCallback, ToolOffer
from aitools.tools.hooks import hookimpl
from aitools.tools.registry import AiToolRegistry
from aitools.tools.results import Action, ToolResult
from aitools.tools.status import AiToolStatusPublisher, Status, StatusListener

__all__ = [
    "Action",
    "AiTool",
    "AiToolRegistry",
    "AiToolStatusPublisher",
    "Caller",
    "Callers",
    "DataLoadAiTool",
    "Dispatcher",
    "Status",
    "StatusListener",
    "ToolCallback",
    "ToolContext",
    "ToolOffer",
    "ToolResult",
    "hookimpl",
    "tool",
    "tool_override",
]
