"""An AI assistant for your application's data, bound by each user's permissions."""

lazy from aitools.access import Grant, Restriction, Role, User
lazy from aitools.app import AiTools
lazy from aitools.assistant import Answer, Prompts
lazy from aitools.dataload import Repairer
lazy from aitools.errors import AiToolsError, Issue, IssueCode, QueryError, SettingsError, ToolError
lazy from aitools.llm import ModelError, Usage
lazy from aitools.schema import AvailableEntityFilter, Column, Entities, Entity, Relation
lazy from aitools.settings import Section, Settings
lazy from aitools.sql import CheckedQuery, Page, Query
lazy from aitools.tools import (
    Action,
    AiTool,
    AiToolRegistry,
    AiToolStatusPublisher,
    DataLoadAiTool,
    Status,
    ToolCallback,
    ToolContext,
    ToolResult,
    hookimpl,
    tool,
    tool_override,
)

__all__ = [
    "Action",
    "AiTool",
    "AiToolRegistry",
    "AiToolStatusPublisher",
    "AiTools",
    "AiToolsError",
    "Answer",
    "AvailableEntityFilter",
    "CheckedQuery",
    "Column",
    "DataLoadAiTool",
    "Entities",
    "Entity",
    "Grant",
    "Issue",
    "IssueCode",
    "ModelError",
    "Page",
    "Prompts",
    "Query",
    "QueryError",
    "Relation",
    "Repairer",
    "Restriction",
    "Role",
    "Section",
    "Settings",
    "SettingsError",
    "Status",
    "ToolCallback",
    "ToolContext",
    "ToolError",
    "ToolResult",
    "Usage",
    "User",
    "hookimpl",
    "tool",
    "tool_override",
]
