"""The database's entities, and each user's view of them."""

lazy from aitools.schema.entities import Caption, Choice, Column, Entities, Entity, Relation
lazy from aitools.schema.filters import AvailableEntityFilter

__all__ = ["AvailableEntityFilter", "Caption", "Choice", "Column", "Entities", "Entity", "Relation"]
