"""One user's standing for one turn or call."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from aitools.access import Role, User
from aitools.tools.status import StatusChannel

if TYPE_CHECKING:
    from sqlalchemy import Select

    from aitools.schema import Entities
    from aitools.sql import Page, Query


class DataAccess(Protocol):
    """The application's data, as one user may see it."""

    @property
    def entities(self) -> Entities: ...

    @property
    def dialect(self) -> str: ...

    def validate(self, sql: str, parameters: Mapping[str, Any] | None) -> Query: ...

    async def query(
        self, sql: str | Select[Any], parameters: Mapping[str, Any] | None, max_rows: int | None, offset: int
    ) -> Page: ...


@dataclass(slots=True)
class Caller:
    """Made once a turn, so the policy is asked once and every call of the turn sees the same data."""

    user: User
    roles: tuple[Role, ...]
    data: DataAccess
    interface: str = "python"
    status: StatusChannel | None = None
    takes_actions: bool = True
