"""The sections for the model and the assistant."""

from typing import Literal

from pydantic import PositiveFloat, PositiveInt

from aitools.settings.sections import Section


class ModelSettings(Section):
    name: str = "gpt-6-luna"
    base_url: str | None = None
    api: Literal["responses", "chat"] | None = None


class AssistantSettings(Section):
    max_rounds: PositiveInt = 5
    timeout_seconds: PositiveFloat = 300
