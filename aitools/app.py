"""`AiTools` builds the parts and joins them."""

import os
from collections.abc import AsyncGenerator, Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

from aitools.access import Policy, Restriction, Role, User
from aitools.runtime import Runtime
from aitools.settings import Settings
from aitools.tools import (
    AiTool,
    AiToolRegistry,
    Callers,
    Dispatcher,
    StatusListener,
    ToolCallback,
    ToolResult,
)
from aitools.tools.entry import find_tools
from aitools.tools.plugins import Plugins
from aitools.tools.registry import arrange
from aitools.tools.services import Services
lazy from aitools.assistant import Answer, Assistant, Event, Prompts
lazy from aitools.dataload import QueryWriter, Repairer
lazy from aitools.llm import ModelGate
lazy from aitools.sql import DataSource, Page, Query

if TYPE_CHECKING:
    from sqlalchemy import Engine, Select
    from sqlalchemy.ext.asyncio import AsyncEngine

    from aitools.schema import Entities
    from aitools.sql import Connect


class AiTools:
    """An application's assistant. Build one at start-up and share it between users, threads and tasks.

    Args:
        engine: The database. Default: `[database] url`, if set.
        models: A declarative base, `MetaData` or list of models. Default: reflect the database.
        policy: Gives a user's roles, as `Role` objects or names. Default: the user's own role names.
        roles: Roles by name, as under `[roles]`.
        restrictions: Restrictions by entity, as under `[restrictions]`.
        tools: Tool objects and decorated functions.
        plugins: Plugins to load beside the installed ones.
        services: Objects that tools get from `context.service`.
        connect: A context manager from a user to the connection that runs their query.
        prompts: Replaces the assistant's prompts.
        repairer: Replaces the model as the repairer of failed queries.
        settings: Any sections of the settings file, as a mapping.
        config: The settings file.
    """

    def __init__(
        self,
        *,
        engine: Engine | AsyncEngine | None = None,
        models: Any = None,
        policy: Policy | None = None,
        roles: Mapping[str, Role] = frozendict(),
        restrictions: Mapping[str, Restriction] = frozendict(),
        tools: Iterable[object] = (),
        plugins: Iterable[object] | Mapping[str, object] = (),
        services: Iterable[object] | Mapping[type, object] = (),
        connect: Connect | None = None,
        prompts: Prompts | None = None,
        repairer: Repairer | None = None,
        settings: Mapping[str, Any] = frozendict(),
        config: str | os.PathLike[str] | None = None,
    ) -> None:
        self.settings = Settings.load(config, settings, {"roles": roles, "restrictions": restrictions})
        self.runtime = Runtime()
        self.repairer = repairer
        self._prompts = prompts
        self.plugins = Plugins(self.settings.plugins, plugins)

        self.data: DataSource | None = None
        if any(part is not None for part in (engine, models, connect, self.settings.database.url)):
            self.data = DataSource(self.settings, self.runtime, engine=engine, models=models, connect=connect)
            self.data.filters += self._collect("aitools_entity_filters")
            self.data.rules += self._collect("aitools_query_rules")

        sources = [*self.plugins.collect("aitools_tools", app=self), *(("application", tool) for tool in tools)]
        found = [entry for plugin, source in sources for entry in find_tools(source, plugin)]
        entries = arrange(found, self.settings.tools)
        self.registry = AiToolRegistry(entries, self._callbacks)
        self.dispatcher = Dispatcher(entries, self.settings.tools, Services(services), self.runtime)
        self.callers = Callers(self.settings.roles, policy, self.data.as_seen_by if self.data else None, self.runtime)
        self.settings.refuse_unclaimed(dormant=self.settings.plugins.disable)

    @classmethod
    def from_config(cls, path: str | os.PathLike[str], **keywords: Any) -> Self:
        """Build from a settings file. Takes any keyword of `AiTools`, which wins over the file."""
        return cls(config=path, **keywords)

    @cached_property
    def model(self) -> ModelGate:
        """The one route to the model provider, for plugins too."""
        return ModelGate(self.settings, self.runtime)

    @cached_property
    def assistant(self) -> Assistant:
        return Assistant(self.settings, self.dispatcher, self.model, self._prompts, self._instructions)

    @cached_property
    def _writer(self) -> QueryWriter:
        return QueryWriter(self.settings, self.dispatcher, self.model, self.repairer)

    async def aask(
        self, question: str, *, user: User, history: Sequence[Any] = (), group: type[AiTool] | None = None
    ) -> Answer:
        """The async form of `ask`."""
        caller = await self.callers.open(user, interface="chat")
        return await self.runtime.on_loop(self.assistant.ask(question, caller, history, group))

    def ask(
        self, question: str, *, user: User, history: Sequence[Any] = (), group: type[AiTool] | None = None
    ) -> Answer:
        """Answer a question with the tools that `user` may call, or only those of the marker `group`."""
        return self.runtime.wait(self.aask(question, user=user, history=history, group=group))

    def stream(
        self, question: str, *, user: User, history: Sequence[Any] = (), group: type[AiTool] | None = None
    ) -> AsyncGenerator[Event]:
        """Like `ask`, as events while they happen. Closing the stream cancels the turn."""
        return self.assistant.stream(question, lambda: self.callers.open(user, interface="chat"), history, group)

    async def acall(
        self, name: str, arguments: Any = None, *, user: User, on_status: StatusListener | None = None
    ) -> ToolResult:
        """The async form of `call`."""
        caller = await self.callers.open(user, on_status=on_status)
        return await self.dispatcher.call(caller, name, {} if arguments is None else arguments)

    def call(
        self, name: str, arguments: Any = None, *, user: User, on_status: StatusListener | None = None
    ) -> ToolResult:
        """Call one tool as `user`. A refusal or failure is a result that is not `ok`."""
        return self.runtime.wait(self.acall(name, arguments, user=user, on_status=on_status))

    async def aquery(
        self,
        sql: str | Select[Any],
        *,
        user: User,
        parameters: Mapping[str, Any] | None = None,
        max_rows: int | None = None,
        offset: int = 0,
    ) -> Page:
        """The async form of `query`."""
        return await (await self.callers.open(user)).data.query(sql, parameters, max_rows, offset)

    def query(
        self,
        sql: str | Select[Any],
        *,
        user: User,
        parameters: Mapping[str, Any] | None = None,
        max_rows: int | None = None,
        offset: int = 0,
    ) -> Page:
        """Run a query under the permissions of `user`. Calls no model. Raises `QueryError`."""
        return self.runtime.wait(self.aquery(sql, user=user, parameters=parameters, max_rows=max_rows, offset=offset))

    async def aload_data(self, request: str, *, user: User, max_rows: int | None = None) -> Page:
        """The async form of `load_data`."""
        return await self._writer.load(request, await self.callers.open(user), max_rows)

    def load_data(self, request: str, *, user: User, max_rows: int | None = None) -> Page:
        """Have the model write a query for `request`, and return its first page."""
        return self.runtime.wait(self.aload_data(request, user=user, max_rows=max_rows))

    async def agenerate_query(self, request: str, *, user: User) -> Query:
        """The async form of `generate_query`."""
        return await self._writer.generate(request, await self.callers.open(user))

    def generate_query(self, request: str, *, user: User) -> Query:
        """Have the model write a query for `request`, and return it validated but not run."""
        return self.runtime.wait(self.agenerate_query(request, user=user))

    def entities(self, user: User) -> Entities:
        """The entities, columns and relations that `user` may read."""
        return self.runtime.wait(self.callers.open(user)).data.entities

    async def aclose(self) -> None:
        """The async form of `close`."""
        if "model" in vars(self):
            await self.model.aclose()
        if self.data:
            await self.data.close()
        self.runtime.close()

    def close(self) -> None:
        """Release connections and threads. An engine that the application passed stays open."""
        self.runtime.wait(self.aclose())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.aclose()

    def _collect(self, hook: str, **arguments: Any) -> list[Any]:
        return [item for _, item in self.plugins.collect(hook, app=self, **arguments)]

    def _instructions(self, user: User) -> list[str]:
        return self._collect("aitools_instructions", user=user)

    def _callbacks(self, user: User) -> list[ToolCallback]:
        caller = self.runtime.wait(self.callers.open(user, takes_actions=False))
        return [ToolCallback(offer, user, self) for offer in self.dispatcher.offers(caller)]
