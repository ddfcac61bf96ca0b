"""The sections for the database, tools and plugins."""

from pydantic import BaseModel, ConfigDict, Field, PositiveFloat, SecretStr


class Section(BaseModel):
    """A table of the settings file. A key that it does not know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, hide_input_in_errors=True)


class DatabaseSettings(Section):
    url: SecretStr | None = None
    models: str | None = None
    schemas: tuple[str, ...] = ()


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
