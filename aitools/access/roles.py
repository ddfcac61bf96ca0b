"""Roles, grants and restrictions. They mirror the settings file."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from aitools.access.user import User

if TYPE_CHECKING:
    from sqlalchemy import ColumnExpressionArgument

    type RowRule = str | ColumnExpressionArgument[bool]
else:
    RowRule = Any  # keeps SQLAlchemy out of an application that has no database


def _freeze_names(owner: object, *fields: str) -> None:
    for field in fields:
        names = getattr(owner, field)
        if isinstance(names, str):
            raise TypeError(f"{field} is a list of names: write {field}=[{names!r}].")
        if names is not None:
            object.__setattr__(owner, field, tuple(names))


@dataclass(frozen=True, slots=True, kw_only=True)
class Grant:
    """What a role may do with one entity."""

    columns: Sequence[str] = ("*",)
    hide: Sequence[str] = ()
    rows: RowRule | None = None
    via: str | None = None
    write: Sequence[str] = ()
    delete: bool = False

    def __post_init__(self) -> None:
        _freeze_names(self, "columns", "hide", "write")


@dataclass(frozen=True, slots=True)
class Restriction:
    """A limit on one entity that binds every role."""

    rows: RowRule | None = None
    hide: Sequence[str] = ()

    def __post_init__(self) -> None:
        _freeze_names(self, "hide")


@dataclass(frozen=True, slots=True, kw_only=True)
class Role:
    """Tools and grants. `tools=None` means every tool that does not write."""

    entities: Mapping[str, Grant] = frozendict()
    tools: Sequence[str] | None = None

    def __post_init__(self) -> None:
        _freeze_names(self, "tools")
        object.__setattr__(self, "entities", frozendict(self.entities))

    def allows_tool(self, name: str, *, writes: bool) -> bool:
        """A tool that writes must be listed by its exact name; no pattern grants it."""
        if self.tools is None:
            return not writes
        if writes:
            return name in self.tools
        return any(fnmatchcase(name, pattern) for pattern in self.tools)


type Roles = Role | Iterable[Role | str]
type Policy = Callable[[User], Roles | Awaitable[Roles]]
