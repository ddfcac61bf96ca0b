"""Reads settings from a TOML file, the environment and code; each wins over the one before."""

import os
import tomllib
from collections.abc import Iterable, Mapping
from functools import reduce
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, PrivateAttr, ValidationError, create_model
from pydantic_settings import BaseSettings, EnvSettingsSource
from pydantic_settings import SettingsError as EnvironmentError_

from aitools.access import Restriction, Role
from aitools.errors import SettingsError
from aitools.settings.dataload import DataLoadSettings
from aitools.settings.mistakes import describe_mistakes
from aitools.settings.model import AssistantSettings, ModelSettings
from aitools.settings.sections import (
    DatabaseSettings,
    PluginSettings,
    Section,
    TenancySettings,
    ToolSettings,
)
from aitools.spelling import did_you_mean


class Settings(Section):
    """Every section that aitools itself reads. `section` reads a plugin's own."""

    database: DatabaseSettings = DatabaseSettings()
    model: ModelSettings = ModelSettings()
    assistant: AssistantSettings = AssistantSettings()
    dataload: DataLoadSettings = DataLoadSettings()
    tools: ToolSettings = ToolSettings()
    plugins: PluginSettings = PluginSettings()
    tenancy: TenancySettings | None = None
    roles: dict[str, Role] = {}
    restrictions: dict[str, Restriction] = {}

    _file: Path | None = PrivateAttr(None)
    _folder: Path = PrivateAttr(default_factory=Path.cwd)
    _from_file: Mapping[str, Any] = PrivateAttr({})
    _from_code: Mapping[str, Any] = PrivateAttr({})
    _claimed: set[str] = PrivateAttr(default_factory=set)

    @classmethod
    def load(cls, file: str | os.PathLike[str] | None = None, *layers: Mapping[str, Any]) -> Self:
        """Read `file`, if any, then `AITOOLS_SECTION__KEY` variables, then each of `layers`."""
        path = None if file is None else Path(file)
        from_file = {} if path is None else _read(path)
        values = reduce(_merge, layers, dict[str, Any]())
        settings = _validate(cls, path, from_file, values)
        settings._file, settings._from_file, settings._from_code = path, from_file, values
        if path is not None:
            settings._folder = path.absolute().parent
        return settings

    def section[M: BaseModel](self, name: str, model: type[M]) -> M:
        """Read and claim a plugin's own section. If it is absent, the model's defaults apply."""
        self._claimed.add(name)
        fields: dict[str, Any] = {name: model}
        holder = create_model("Settings", __base__=Section, **fields)
        section: M = getattr(_validate(holder, self._file, {name: {}, **self._from_file}, self._from_code), name)
        return section

    def path(self, path: str | os.PathLike[str]) -> Path:
        """A path from the settings, which is relative to the settings file."""
        return self._folder / Path(path).expanduser()

    def refuse_unclaimed(self, dormant: Iterable[str]) -> None:
        """Fail on a section that nothing read, unless it belongs to a disabled plugin."""
        known = {*type(self).model_fields, *self._claimed, *dormant}
        for name in (*self._from_file, *self._from_code):
            if name not in known:
                hint = did_you_mean(name, known) or " Is its plugin installed?"
                raise SettingsError(f"{self._file or 'Settings'}: nothing reads the section [{name}].{hint}")


def _read(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise SettingsError(f"Cannot read the settings file {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise SettingsError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise SettingsError(f"{path} is not valid TOML: {error}") from None


def _validate[M: BaseModel](
    model: type[M], file: Path | None, from_file: Mapping[str, Any], from_code: Mapping[str, Any]
) -> M:
    merged = _merge(_merge(from_file, _from_environment(model)), from_code)
    try:
        own = {name: merged[name] for name in model.model_fields if name in merged}
        return model.model_validate(own, extra="forbid")
    except ValidationError as error:
        raise SettingsError(f"{file or 'Settings'}: {describe_mistakes(model, error)}") from None


def _from_environment(model: type[BaseModel]) -> dict[str, Any]:
    fields: dict[str, Any] = {name: field.annotation for name, field in model.model_fields.items()}
    holder = create_model("Environment", __base__=BaseSettings, __cls_kwargs__={"defer_build": True}, **fields)
    try:
        return EnvSettingsSource(holder, env_prefix="AITOOLS_", env_nested_delimiter="__")()
    except EnvironmentError_ as error:
        raise SettingsError(f'An AITOOLS_ variable is wrong: {error}. Write a list as ["a", "b"].') from None


def _merge(base: Mapping[str, Any], winner: Mapping[str, Any]) -> dict[str, Any]:
    merged = dict(base)
    for key, value in winner.items():
        both_tables = isinstance(value, Mapping) and isinstance(base.get(key), Mapping)
        merged[key] = _merge(base[key], value) if both_tables else value
    return merged
