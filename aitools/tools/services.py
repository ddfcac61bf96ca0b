"""The application's own objects, which tools ask for by type."""

from collections.abc import Iterable, Mapping
from typing import Any


class Services:
    def __init__(self, services: Mapping[type, Any] | Iterable[Any]) -> None:
        if isinstance(services, Mapping):
            self._by_type = dict(services)
        else:
            self._by_type = {type(service): service for service in services}

    def find[T](self, kind: type[T]) -> T:
        """The service registered as `kind`, or else the only one of a subclass."""
        found: list[T] = (
            [self._by_type[kind]]
            if kind in self._by_type
            else [service for known, service in self._by_type.items() if kind in known.__mro__]
        )
        if len(found) != 1:
            raise LookupError(f"{len(found)} services are a {kind.__name__}: pass one in AiTools(services=...).")
        return found[0]
