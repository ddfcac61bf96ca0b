"""The one path of every tool call: permission, validation, deadline, size cap, error handling."""

import inspect
import logging
import math
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from typing import Any, Protocol

from aitools.access import User
from aitools.errors import ToolError
from aitools.runtime import DeadlineExceeded, Runtime
from aitools.settings.sections import ToolSettings
from aitools.spelling import did_you_mean
from aitools.tools.caller import Caller
from aitools.tools.context import ToolContext
from aitools.tools.declaration import AiTool, JsonSchema
from aitools.tools.entry import ToolEntry
from aitools.tools.results import ToolResult
from aitools.tools.services import Services
from aitools.tools.status import AiToolStatusPublisher

logger = logging.getLogger("aitools")


@dataclass(frozen=True, slots=True)
class ToolOffer:
    """A tool as one user's model sees it."""

    name: str
    description: str
    schema: JsonSchema
    writes: bool = False
    front_end: bool = False


class Calls(Protocol):
    def call(self, name: str, arguments: Any, *, user: User) -> ToolResult: ...
    async def acall(self, name: str, arguments: Any, *, user: User) -> ToolResult: ...


class ToolCallback:
    """A tool bound to one user. Calling it gives the text for the model, also when the tool fails."""

    def __init__(self, offer: ToolOffer, user: User, calls: Calls) -> None:
        self.name = offer.name
        self.description = offer.description
        self.schema = deepcopy(offer.schema)
        self._user = user
        self._calls = calls

    def __call__(self, arguments: Mapping[str, Any] | str | None = None, /, **keywords: Any) -> str:
        """Takes the arguments as keywords, as a mapping or as the model's JSON text."""
        return self._calls.call(self.name, arguments or keywords, user=self._user).text

    async def acall(self, arguments: Mapping[str, Any] | str | None = None, /, **keywords: Any) -> str:
        return (await self._calls.acall(self.name, arguments or keywords, user=self._user)).text


class Dispatcher:
    """Offers tools to callers and runs them."""

    def __init__(
        self, entries: Mapping[str, ToolEntry], settings: ToolSettings, services: Services, runtime: Runtime
    ) -> None:
        self._entries = entries
        self._settings = settings
        self.services = services
        self.runtime = runtime

    def offers(self, caller: Caller, group: type[AiTool] | None = None) -> list[ToolOffer]:
        """The tools that this caller may use, in the registry's order."""
        return [
            ToolOffer(entry.name, entry.description, schema, entry.writes, entry.options.front_end)
            for entry in self._entries.values()
            if _permitted(caller, entry, group) and (schema := self._schema_for(caller, entry)) is not None
        ]

    async def call(self, caller: Caller, name: str, arguments: Any, group: type[AiTool] | None = None) -> ToolResult:
        """Run a tool. `arguments` is a mapping or JSON text. Only cancellation raises."""
        status = AiToolStatusPublisher(name, caller.status)
        result = None
        try:
            entry = self._entries.get(name)
            if entry is None or not _permitted(caller, entry, group):
                raise self._unavailable(caller, name, group)
            result = ToolResult.success(await self.invoke(caller, entry, arguments, status))
        except ToolError as error:
            result = ToolResult.failure(error)
        except Exception:
            logger.exception("The tool %r failed.", name)
            result = ToolResult.failure(ToolError(f"The tool {name!r} failed."))
        finally:
            status.close(ok=result is not None and result.ok)
        if len(result.text) > self._settings.max_result_chars:
            result.cut_to(self._settings.max_result_chars)
        return result

    async def invoke(self, caller: Caller, entry: ToolEntry, arguments: Any, status: AiToolStatusPublisher) -> Any:
        """The part of a call that an override's target goes through as well."""
        if entry.options.adapt and self._schema_for(caller, entry) is None:
            raise self._unavailable(caller, entry.name, None)
        keywords = entry.signature.validate(arguments)
        if parameter := entry.signature.context_parameter:
            keywords = {**keywords, parameter: ToolContext(self, caller, entry, keywords, status)}
        timeout = entry.options.timeout or self._settings.timeout_seconds
        seconds = None if timeout == math.inf else timeout
        try:
            if entry.is_async:
                return await self.runtime.on_loop(entry.function(**keywords), seconds)
            returned = await self.runtime.in_thread(partial(entry.function, **keywords), seconds)
            # A sync decorator around an async function hides that it is one.
            return await self.runtime.on_loop(returned, seconds) if inspect.iscoroutine(returned) else returned
        except DeadlineExceeded:
            raise ToolError(f"The tool {entry.name!r} did not finish within {timeout:g} seconds.") from None

    def _schema_for(self, caller: Caller, entry: ToolEntry) -> JsonSchema | None:
        if entry.overrides and self._schema_for(caller, entry.overrides) is None:
            return None
        if entry.options.adapt is None:
            return entry.signature.schema
        context = ToolContext(self, caller, entry, {}, AiToolStatusPublisher(entry.name, None))
        try:
            return entry.options.adapt(context, deepcopy(entry.signature.schema))
        except Exception:
            logger.exception("The tool %r is withheld because its `adapt` failed.", entry.name)
            return None

    def _unavailable(self, caller: Caller, name: str, group: type[AiTool] | None) -> ToolError:
        """A forbidden tool reads exactly like one that does not exist."""
        if caller.refusal:
            return caller.refusal
        if not caller.roles:
            return ToolError(f"There is no tool {name!r}: this user has no role that the application defines.")
        offered = [offer.name for offer in self.offers(caller, group)]
        return ToolError(f"There is no tool {name!r}.{did_you_mean(name, offered)}")


def _permitted(caller: Caller, entry: ToolEntry, group: type[AiTool] | None) -> bool:
    if (group is not None and group not in entry.markers) or (entry.options.front_end and not caller.takes_actions):
        return False
    return any(role.allows_tool(entry.name, writes=entry.options.writes) for role in caller.roles)
