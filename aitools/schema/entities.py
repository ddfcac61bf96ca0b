"""Tables and views as the assistant knows them."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from sqlalchemy.types import TypeEngine


@dataclass(frozen=True, slots=True)
class Caption:
    """A label for people. `texts` maps a locale to its wording; the first is the fallback."""

    texts: Mapping[str, str] = frozendict()

    def get(self, locale: str | None) -> str | None:
        wanted = (locale or "").replace("_", "-").lower()
        fallback = next(iter(self.texts.values()), None)
        return self.texts.get(wanted) or self.texts.get(wanted.partition("-")[0]) or fallback


@dataclass(frozen=True, slots=True)
class Choice:
    """One value of an enum: what the database stores, and the Python member if a model has one."""

    stored: str
    member: Enum | None = None
    captions: Caption = Caption()

    def caption(self, locale: str | None = None) -> str:
        return self.captions.get(locale) or self.stored


@dataclass(frozen=True, slots=True, eq=False)
class Column:
    """`type` is the database's name for the type; `value_type` is a model's type, if a model maps the column."""

    name: str
    type: str
    stored_type: TypeEngine[Any] = field(repr=False)
    nullable: bool = True
    primary_key: bool = False
    comment: str | None = None
    captions: Caption = Caption()
    choices: tuple[Choice, ...] = ()
    attribute: str | None = None
    value_type: TypeEngine[Any] | None = field(default=None, repr=False)
    collation: str | None = None
    computed: bool = False

    def caption(self, locale: str | None = None) -> str:
        return self.captions.get(locale) or self.name


@dataclass(frozen=True, slots=True)
class Relation:
    """A foreign key, seen from either end. `incoming` means that the key is on `target`."""

    target: str
    columns: tuple[str, ...]
    target_columns: tuple[str, ...]
    incoming: bool = False
    name: str | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Entity:
    """A table or view. `schema` is None for the connection's own."""

    table: str
    schema: str | None = None
    columns: tuple[Column, ...] = ()
    relations: tuple[Relation, ...] = ()
    is_view: bool = False
    is_system: bool = False
    comment: str | None = None
    captions: Caption = Caption()
    model: type | None = None
    writable: frozenset[str] = frozenset()
    deletable: bool = False

    @property
    def name(self) -> str:
        return f"{self.schema}.{self.table}" if self.schema else self.table

    @property
    def primary_key(self) -> tuple[Column, ...]:
        return tuple(column for column in self.columns if column.primary_key)

    def caption(self, locale: str | None = None) -> str:
        return self.captions.get(locale) or (self.model.__name__ if self.model else self.name)

    def column(self, name: str) -> Column | None:
        """The column of this name or attribute; letter case counts only where it must."""
        exact = [column for column in self.columns if name in (column.name, column.attribute)]
        found = exact or [
            column
            for column in self.columns
            if name.casefold() in (column.name.casefold(), (column.attribute or column.name).casefold())
        ]
        return found[0] if len(found) == 1 else None

    def only(self, *names: str) -> Self:
        """A copy with only these columns."""
        kept = {self.column(name) for name in names}
        return replace(self, columns=tuple(column for column in self.columns if column in kept))

    def without(self, *names: str) -> Self:
        """A copy without these columns."""
        dropped = {name.casefold() for name in names}
        kept = (c for c in self.columns if dropped.isdisjoint({c.name.casefold(), (c.attribute or c.name).casefold()}))
        return replace(self, columns=tuple(kept))


class Entities:
    """Entities in a fixed order, which can be looked up by table name or model class name."""

    def __init__(self, entities: Iterable[Entity] = ()) -> None:
        self._entities = list(entities)
        self._exact: dict[str, list[Entity]] = {}
        self._folded: dict[str, list[Entity]] = {}
        for entity in self._entities:
            for name in {entity.name, entity.model.__name__ if entity.model else entity.name}:
                self._exact.setdefault(name, []).append(entity)
                if entity not in (alike := self._folded.setdefault(name.casefold(), [])):
                    alike.append(entity)

    def __iter__(self) -> Iterator[Entity]:
        return iter(self._entities)

    def __len__(self) -> int:
        return len(self._entities)

    def __contains__(self, name: str) -> bool:
        return self.get(name) is not None

    def __getitem__(self, name: str) -> Entity:
        if (entity := self.get(name)) is None:
            raise KeyError(name)
        return entity

    @property
    def names(self) -> list[str]:
        return [entity.name for entity in self._entities]

    def matching(self, name: str) -> list[Entity]:
        """Every entity that `name` could mean; letter case counts only where it must."""
        return self._exact.get(name) or self._folded.get(name.casefold(), [])

    def get(self, name: str) -> Entity | None:
        found = self.matching(name)
        if len(found) > 1:
            found = [entity for entity in found if entity.name == name]
        return found[0] if len(found) == 1 else None
