"""The errors of aitools, split by who reads them."""

from dataclasses import dataclass
from enum import StrEnum, auto


class AiToolsError(Exception):
    """An expected failure, with a message that needs no traceback."""


class SettingsError(AiToolsError):
    """For the developer: settings, roles, tools or plugins are wrong."""


class ToolError(AiToolsError):
    """For the model: why a tool could not do what was asked."""


class IssueCode(StrEnum):
    """Why a query was refused or failed. The values are stable."""

    SYNTAX = auto()
    MULTIPLE_STATEMENTS = auto()
    NOT_READ_ONLY = auto()
    UNSUPPORTED_SYNTAX = auto()
    UNKNOWN_ENTITY = auto()
    UNKNOWN_COLUMN = auto()
    AMBIGUOUS_NAME = auto()
    WITHHELD_COLUMN = auto()
    FUNCTION_NOT_ALLOWED = auto()
    FOREIGN_DATE_SYNTAX = auto()
    MISSING_PARAMETER = auto()
    INVALID_PARAMETER = auto()
    INVALID_PAGING = auto()
    LIMIT_EXCEEDED = auto()
    ACCESS_DENIED = auto()
    TIMEOUT = auto()
    DATABASE_ERROR = auto()
    DATABASE_UNAVAILABLE = auto()


@dataclass(frozen=True, slots=True)
class Issue:
    """One thing wrong with a query. `code` is an `IssueCode`, or a plugin's own."""

    code: str
    message: str
    hint: str


class QueryError(ToolError):
    """A query was refused or failed; `issues` says why."""

    def __init__(self, *issues: Issue) -> None:
        super().__init__(*issues)
        self.issues = list(issues)

    def __str__(self) -> str:
        return "\n".join(f"{issue.message} {issue.hint}" for issue in self.issues)


def refusal(code: IssueCode, message: str, hint: str) -> QueryError:
    """A `QueryError` of one issue."""
    return QueryError(Issue(code, message, hint))
