"""The sections for data, tools and plugins."""

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveFloat, PositiveInt, SecretStr


class Section(BaseModel):
    """A table of the settings file. A key that it does not know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, hide_input_in_errors=True)


class DatabaseSettings(Section):
    url: SecretStr | None = None
    models: str | None = None
    schemas: tuple[str, ...] = ()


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


class TenancySettings(Section):
    column: str
    shared: tuple[str, ...] = ()
    via: dict[str, str] = {}


class ToolSettings(Section):
    disable: tuple[str, ...] = ()
    overrides: dict[str, str] = {}
    timeout_seconds: PositiveFloat = 60
    max_result_chars: int = Field(50_000, ge=1_000)


class PluginSettings(Section):
    disable: tuple[str, ...] = ()
    require: tuple[str, ...] = ()
