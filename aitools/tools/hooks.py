"""The hooks that a plugin may implement. Each may leave out arguments that it does not need."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

import pluggy

if TYPE_CHECKING:
    from sqlalchemy import Table

    from aitools.access import User
    from aitools.app import AiTools
    from aitools.errors import Issue
    from aitools.schema import AvailableEntityFilter
    from aitools.sql import CheckedQuery

hookspec = pluggy.HookspecMarker("aitools")
hookimpl = pluggy.HookimplMarker("aitools")


@hookspec
def aitools_tools(app: AiTools) -> Iterable[object] | None:
    """Return tool objects and functions marked with `@tool`."""


@hookspec
def aitools_entity_filters(app: AiTools) -> Iterable[AvailableEntityFilter] | None:
    """Return filters that narrow each user's entities and columns."""


@hookspec
def aitools_query_rules(
    app: AiTools,
) -> Iterable[Callable[[CheckedQuery, User], Iterable[Issue] | None]] | None:
    """Return rules that run after the built-in ones, on every query. Any issue refuses it."""


@hookspec
def aitools_instructions(app: AiTools, user: User) -> str | Iterable[str] | None:
    """Return text to add to the system prompt of this user's turn."""


@hookspec
def aitools_tables(app: AiTools) -> Iterable[Table] | None:
    """Return the plugin's own tables in the store. The assistant can never read them."""


@hookspec
def aitools_commands() -> Iterable[Any] | None:
    """Return commands to add to the `aitools` command line."""
