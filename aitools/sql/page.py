"""What a query gives back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from aitools.schema.entities import Column


@dataclass(slots=True)
class Page:
    """Some rows of a result, as Python values.

    `sql` is the query after repair, never the restricted one. `withheld` names hidden columns that were
    left out. `origins` gives, for each column, the entity's column that it shows unchanged, if any.
    """

    columns: list[str]
    rows: list[tuple[Any, ...]]
    has_more: bool = False
    withheld: list[str] = field(default_factory=list)
    sql: str = ""
    parameters: Mapping[str, Any] = frozendict()
    repaired: bool = False
    origins: tuple[Column | None, ...] = field(default=(), repr=False, compare=False)


@dataclass(frozen=True, slots=True)
class Query:
    """A query that passed validation for one user, and the entities that it reads."""

    sql: str
    parameters: Mapping[str, Any] = frozendict()
    entities: tuple[str, ...] = ()
    withheld: tuple[str, ...] = ()
    repaired: bool = False

    def __str__(self) -> str:
        return self.sql
