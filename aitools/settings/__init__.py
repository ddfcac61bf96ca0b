"""The settings file: its sections, and how it is read."""

from aitools.settings.loading import Settings
from aitools.settings.sections import Section

__all__ = ["Section", "Settings"]
