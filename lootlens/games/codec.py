"""A game's set-up and events as JSON, the same in the database and in exports."""

from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from types import GenericAlias
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from lootlens.games.game import AnyRules

_BY_TYPE = Field(discriminator="type")


@dataclass(frozen=True, slots=True)
class Codec:
    setup: TypeAdapter[Any]
    event: TypeAdapter[Any]
    events: TypeAdapter[Any]


@cache
def codec(rules: AnyRules) -> Codec:
    event = event_type(rules)
    events: Any = GenericAlias(tuple, (event, ...))
    return Codec(
        TypeAdapter(rules.setup_type),
        TypeAdapter(event),
        TypeAdapter(events),
    )


def event_type(rules: AnyRules) -> Any:
    """Any of the game's events, told apart by `type`."""
    return Annotated[any_event(rules), _BY_TYPE]


def any_event(rules: AnyRules) -> Any:
    return reduce(or_, rules.event_types)
