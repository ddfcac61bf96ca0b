"""All tools of an application, with overrides in their places."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from aitools.access import User
from aitools.errors import SettingsError
from aitools.settings.sections import ToolSettings
from aitools.spelling import did_you_mean
from aitools.tools.declaration import AiTool
from aitools.tools.entry import ToolEntry

if TYPE_CHECKING:
    from aitools.tools.dispatch import ToolCallback

logger = logging.getLogger("aitools")


class AiToolRegistry:
    """Looks tools up. It is complete at start-up and never changes."""

    def __init__(self, entries: Mapping[str, ToolEntry], bind: Callable[[User], list[ToolCallback]]) -> None:
        self._entries = entries
        self._bind = bind

    def get_all(self) -> list[ToolEntry]:
        return list(self._entries.values())

    def find_by_name(self, name: str) -> ToolEntry | None:
        return self._entries.get(name)

    def find_by_marker(self, marker: type[AiTool]) -> list[ToolEntry]:
        return [entry for entry in self._entries.values() if marker in entry.markers]

    def get_all_callbacks(self, user: User) -> list[ToolCallback]:
        """The tools that `user` may call, bound to that user, for any other agent loop."""
        return self._bind(user)


def arrange(found: Sequence[ToolEntry], settings: ToolSettings) -> dict[str, ToolEntry]:
    """Put overrides in the place of their targets, and drop the tools that settings disable."""
    entries: dict[str, ToolEntry] = {}
    overrides: dict[str, list[ToolEntry]] = defaultdict(list)
    for entry in found:
        if entry.target is not None:
            overrides[entry.target].append(entry)
        elif entry.name in entries and entry.name not in settings.disable:
            raise SettingsError(
                f"The tool {entry.name!r} comes from both {entries[entry.name].plugin!r} and {entry.plugin!r}. "
                "Rename one, mark one with @tool_override, or disable a plugin."
            )
        else:
            entries[entry.name] = entry

    _require_known("tools.overrides", settings.overrides, overrides)
    _require_known("tools.disable", settings.disable, {*entries, *(entry.name for entry in found)})
    plain_names = set(entries)
    for target, candidates in overrides.items():
        enabled = [entry for entry in candidates if entry.name not in settings.disable]
        if target not in plain_names:
            for orphan in enabled:
                _adopt(orphan, entries)
        elif enabled and target not in settings.disable:
            entries[target] = _in_place_of(entries[target], _choose(target, enabled, settings))
    return {name: entry for name, entry in entries.items() if name not in settings.disable}


def _require_known(setting: str, names: Iterable[str], known: Iterable[str]) -> None:
    for name in names:
        if name not in known:
            raise SettingsError(f"{setting} names {name!r}, which matches no tool.{did_you_mean(name, known)}")


def _choose(target: str, candidates: list[ToolEntry], settings: ToolSettings) -> ToolEntry:
    choice = settings.overrides.get(target)
    chosen = [entry for entry in candidates if choice in (None, entry.plugin, entry.name)]
    if len(chosen) != 1:
        parties = " and ".join(f"{entry.plugin!r} ({entry.name})" for entry in candidates)
        raise SettingsError(
            f"The tool {target!r} is overridden by {parties}. "
            f'Choose one in the settings: [tools.overrides] {target} = "{candidates[0].plugin}"'
        )
    return chosen[0]


def _in_place_of(target: ToolEntry, override: ToolEntry) -> ToolEntry:
    # An override can call its target, so it must not be easier to reach than the target was.
    options = replace(
        override.options,
        writes=override.writes or target.writes,
        front_end=override.options.front_end or target.options.front_end,
    )
    markers = override.markers | target.markers
    return replace(override, name=target.name, markers=markers, options=options, overrides=target)


def _adopt(orphan: ToolEntry, entries: dict[str, ToolEntry]) -> None:
    problem = f"The tool {orphan.name!r} of {orphan.plugin!r} overrides {orphan.target!r}, which does not exist"
    if taken := entries.get(orphan.name):
        raise SettingsError(f"{problem}, and its own name is taken by {taken.plugin!r}.")
    logger.warning("%s. It keeps its own name.%s", problem, did_you_mean(orphan.target or "", entries))
    entries[orphan.name] = orphan
