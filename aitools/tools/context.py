"""What a tool knows and can do, all on behalf of the asking user."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from aitools.access import User
from aitools.tools.caller import Caller
from aitools.tools.status import AiToolStatusPublisher

if TYPE_CHECKING:
    from sqlalchemy import Select

    from aitools.schema import Entities
    from aitools.sql import Page, Query
    from aitools.tools.dispatch import Dispatcher
    from aitools.tools.entry import ToolEntry


class ToolContext:
    """Given to any tool parameter of this type. The model neither sees nor sets it."""

    __slots__ = ("_arguments", "_caller", "_dispatcher", "_entry", "status")

    def __init__(
        self,
        dispatcher: Dispatcher,
        caller: Caller,
        entry: ToolEntry,
        arguments: Mapping[str, Any],
        status: AiToolStatusPublisher,
    ) -> None:
        self._dispatcher = dispatcher
        self._caller = caller
        self._entry = entry
        self._arguments = arguments
        self.status = status

    @property
    def user(self) -> User:
        return self._caller.user

    @property
    def entities(self) -> Entities:
        """The entities, columns and relations that this user may read."""
        return self._caller.data.entities

    @property
    def dialect(self) -> str:
        """The database's name, such as "PostgreSQL"."""
        return self._caller.data.dialect

    def service[T](self, kind: type[T]) -> T:
        """The object of this type that the application passed in `services`."""
        return self._dispatcher.services.find(kind)

    def validate(self, sql: str, *, parameters: Mapping[str, Any] | None = None) -> Query:
        """Check a query as `query` would, without running it. Raises `QueryError`."""
        return self._caller.data.validate(sql, parameters)

    def query(
        self,
        sql: str | Select[Any],
        *,
        parameters: Mapping[str, Any] | None = None,
        max_rows: int | None = None,
        offset: int = 0,
    ) -> Page:
        """Run a query under this user's permissions. Raises `QueryError`."""
        return self._dispatcher.runtime.wait(self._caller.data.query(sql, parameters, max_rows, offset))

    async def aquery(
        self,
        sql: str | Select[Any],
        *,
        parameters: Mapping[str, Any] | None = None,
        max_rows: int | None = None,
        offset: int = 0,
    ) -> Page:
        """The async form of `query`."""
        return await self._caller.data.query(sql, parameters, max_rows, offset)

    def call_overridden(self, /, **arguments: Any) -> Any:
        """Call the tool that this one replaced and return its value; by default with this call's arguments."""
        return self._dispatcher.runtime.wait(self.acall_overridden(**arguments))

    async def acall_overridden(self, /, **arguments: Any) -> Any:
        """The async form of `call_overridden`."""
        target = self._entry.overrides
        if target is None:
            raise LookupError(f"The tool {self._entry.name!r} overrides no installed tool.")
        if not arguments:
            arguments = {name: value for name, value in self._arguments.items() if name in target.signature}
        return await self._dispatcher.invoke(self._caller, target, arguments, self.status)
