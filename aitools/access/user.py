"""The person or machine on whose behalf everything runs."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Literal
from uuid import UUID
lazy from zoneinfo import ZoneInfo

from aitools.errors import IssueCode, refusal

type Id = int | str | UUID


@dataclass(frozen=True, slots=True)
class User:
    """Who is asking. The application vouches for every field."""

    id: Id
    roles: Sequence[str] = ()
    _: KW_ONLY
    tenant: Id | None = None
    kind: Literal["person", "machine"] = "person"
    attributes: Mapping[str, Any] = frozendict()
    locale: str | None = None
    timezone: str | None = None

    def __post_init__(self) -> None:
        if self.id is None or self.id == "":
            raise ValueError("A user needs an id.")
        if isinstance(self.roles, str):
            raise TypeError(f"roles is a list of names: write roles=[{self.roles!r}].")
        if self.kind not in ("person", "machine"):
            raise ValueError(f"kind is 'person' or 'machine', not {self.kind!r}.")
        for reserved in ("id", "tenant"):
            if reserved in self.attributes:
                raise ValueError(f"An attribute cannot be named {reserved!r}: use User({reserved}=...).")
        if self.timezone is not None:
            try:
                ZoneInfo(self.timezone)
            except KeyError, ValueError, OSError:
                raise ValueError(f"{self.timezone!r} is not a time zone such as 'Europe/Oslo'.") from None
        object.__setattr__(self, "roles", tuple(self.roles))
        object.__setattr__(self, "attributes", frozendict(self.attributes))

    def __hash__(self) -> int:
        return hash(self.identity)

    @property
    def identity(self) -> tuple[Id | None, str, Id]:
        """What makes two users the same: tenant, kind and id."""
        return self.tenant, self.kind, self.id

    def get(self, name: str, default: Any = None) -> Any:
        """The user's `id`, `tenant` or attribute. A machine has no `id`: it is never a row's person."""
        match name:
            case "id":
                value = self.id if self.kind == "person" else None
            case "tenant":
                value = self.tenant
            case _:
                value = self.attributes.get(name)
        return default if value is None else value

    def require(self, name: str) -> Any:
        """Like `get`, but a missing value refuses the request instead of matching `IS NULL`."""
        value = self.get(name)
        if value is None:
            raise refusal(
                IssueCode.ACCESS_DENIED,
                f"This user has no {name!r}, which the access rules need.",
                "No other query will help; the user should ask an administrator.",
            )
        return value
