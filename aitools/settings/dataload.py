"""The section for the data-load tools."""

from pydantic import NonNegativeInt, PositiveFloat, PositiveInt

from aitools.settings.sections import Section


class DataLoadSettings(Section):
    enabled: bool = True
    exclude_entities: tuple[str, ...] = ()
    include_entities: tuple[str, ...] = ()
    only_entities: tuple[str, ...] = ()
    exclude_packages: tuple[str, ...] = ()
    include_packages: tuple[str, ...] = ()
    exclude_columns: tuple[str, ...] = ()
    allow_functions: tuple[str, ...] = ()
    default_rows: PositiveInt = 20
    max_rows: PositiveInt = 200
    timeout_seconds: PositiveFloat = 10
    max_repair_attempts: NonNegativeInt = 1
