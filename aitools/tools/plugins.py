"""Loads plugins and calls their hooks. A plugin that is broken in any way stops start-up."""

import inspect
import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.metadata import entry_points
from typing import Any

import pluggy

from aitools.errors import SettingsError
from aitools.settings.sections import PluginSettings
from aitools.spelling import did_you_mean
from aitools.tools import hooks

logger = logging.getLogger("aitools")

_HOOKS = [name for name in vars(hooks) if name.startswith("aitools_")]


class Plugins:
    """Built-in plugins first, then installed ones by name, then those that the application passed."""

    def __init__(self, settings: PluginSettings, passed: Iterable[object] | Mapping[str, object] = ()) -> None:
        self._manager = pluggy.PluginManager("aitools")
        self._manager.add_hookspecs(hooks)
        installed = sorted(
            entry_points(group="aitools"),
            key=lambda point: (not point.module.startswith("aitools."), point.name),
        )
        named = list(passed.items()) if isinstance(passed, Mapping) else [(_name_of(p), p) for p in passed]
        names = Counter([*(point.name for point in installed), *(name for name, _ in named)])
        _check_names(names, settings)
        for point in installed:
            if point.name not in settings.disable:
                with _blaming(point.name):
                    self._register(point.name, point.load())
        for name, plugin in named:
            if name not in settings.disable:
                with _blaming(name):
                    self._register(name, plugin)

    def collect(self, hook: str, **arguments: Any) -> list[tuple[str, Any]]:
        """Every item that any plugin returns from a hook, with that plugin's name, in load order."""
        items: list[tuple[str, Any]] = []
        for implementation in getattr(self._manager.hook, hook).get_hookimpls():
            name = implementation.plugin_name
            with _blaming(name):
                returned = implementation.function(*(arguments[needed] for needed in implementation.argnames))
                several = isinstance(returned, Iterable) and not isinstance(returned, str)
                items += [(name, item) for item in (returned if several else [returned]) if item is not None]
        return items

    def _register(self, name: str, plugin: object) -> None:
        self._manager.register(plugin, name)
        implemented = [caller.name for caller in self._manager.get_hookcallers(plugin) or ()]
        for hook in implemented:
            if hook not in _HOOKS:
                raise SettingsError(f"there is no hook {hook!r}.{did_you_mean(hook, _HOOKS)}")
        for member in dir(plugin):
            meant_as_hook = member.startswith("aitools_") and inspect.isroutine(getattr(plugin, member))
            if meant_as_hook and self._manager.parse_hookimpl_opts(plugin, member) is None:
                raise SettingsError(f"{member} lacks the @hookimpl decorator.")
        if not implemented:
            raise SettingsError("it implements no hook.")


def _name_of(plugin: object) -> str:
    return getattr(plugin, "__name__", type(plugin).__name__)


def _check_names(names: Counter[str], settings: PluginSettings) -> None:
    for name, count in names.items():
        if count > 1 and name not in settings.disable:
            raise SettingsError(f"Two plugins are named {name!r}. Uninstall or rename one.")
    for name in settings.require:
        if name not in names or name in settings.disable:
            state = "disabled" if name in names else "not installed"
            raise SettingsError(f"The required plugin {name!r} is {state}.{did_you_mean(name, names.keys() - {name})}")
    for name in settings.disable:
        if name not in names:
            logger.warning("plugins.disable names %r, which is not installed.%s", name, did_you_mean(name, names))


@contextmanager
def _blaming(plugin: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        cause = error if isinstance(error, SettingsError) else f"{type(error).__name__}: {error}"
        raise SettingsError(
            f"The plugin {plugin!r} failed: {cause}\n"
            f'To go on without it, add to the settings: [plugins] disable = ["{plugin}"]'
        ) from error
