"""Code that narrows what a user may read, beyond the grants."""

from abc import ABC, abstractmethod
from collections.abc import Iterable

from aitools.access import User
from aitools.schema.entities import Entities, Entity


class AvailableEntityFilter(ABC):
    """Binds discovery and execution alike. Whatever it returns, it cannot add an entity or a column."""

    @abstractmethod
    def filter(self, user: User, entities: Entities) -> Iterable[Entity]:
        """The entities to keep, each as given or narrowed with `Entity.only` or `Entity.without`."""
