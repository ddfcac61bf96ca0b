"""One user's standing for one turn or call."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn, Protocol

from aitools.access import Policy, Role, User
from aitools.errors import IssueCode, ToolError, refusal
from aitools.runtime import Runtime
from aitools.tools.status import StatusChannel, StatusListener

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
    """Made once a turn, so the policy is asked once and every call of the turn has the same permissions."""

    user: User
    roles: tuple[Role, ...]
    data: DataAccess
    interface: str
    status: StatusChannel | None
    takes_actions: bool
    refusal: ToolError | None


class Callers:
    """Finds a user's roles, by the policy if there is one and else by name."""

    def __init__(
        self,
        roles: Mapping[str, Role],
        policy: Policy | None,
        data_for: Callable[[User, tuple[Role, ...]], DataAccess] | None,
        runtime: Runtime,
    ) -> None:
        self._roles = roles
        self._policy = policy
        self._data_for = data_for
        self._runtime = runtime

    async def open(
        self,
        user: User,
        *,
        interface: str = "python",
        on_status: StatusListener | None = None,
        takes_actions: bool = True,
    ) -> Caller:
        if not isinstance(user, User):
            raise TypeError(f"user must be an aitools.User, not {type(user).__name__}.")
        refused = None
        try:
            given = user.roles if self._policy is None else await self._ask(self._policy, user)
        except ToolError as error:
            given, refused = (), error
        roles = tuple([known for role in given if (known := role if isinstance(role, Role) else self._roles.get(role))])
        data = _NoData(refused) if refused or self._data_for is None else self._data_for(user, roles)
        status = None if on_status is None else StatusChannel(on_status)
        return Caller(user, roles, data, interface, status, takes_actions, refused)

    async def _ask(self, policy: Callable[[User], Any], user: User) -> Any:
        if inspect.iscoroutinefunction(policy):
            roles = policy(user)
        else:
            roles = await self._runtime.in_thread(partial(policy, user))
        if inspect.iscoroutine(roles):
            roles = await self._runtime.on_loop(roles)
        return [roles] if isinstance(roles, Role | str) else list(roles or ())


class _NoData:
    """Stands in where there is no database, or the policy refused the user."""

    def __init__(self, refused: ToolError | None) -> None:
        self._refused = refused

    def _refuse(self, *_: Any) -> NoReturn:
        raise self._refused or refusal(
            IssueCode.DATABASE_UNAVAILABLE, "No database is configured.", "Set [database] url, or pass an engine."
        )

    @property
    def entities(self) -> Entities:
        self._refuse()

    @property
    def dialect(self) -> str:
        self._refuse()

    validate = query = _refuse
