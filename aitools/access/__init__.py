"""Who asks and what they may do, as plain data."""

from aitools.access.roles import Grant, Policy, Restriction, Role, RowRule
from aitools.access.user import User

__all__ = ["Grant", "Policy", "Restriction", "Role", "RowRule", "User"]
