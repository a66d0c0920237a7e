"""A game's set-up and events as JSON, the same in the database and in exports."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from lootlens.games.game import AnyRules

_BY_TYPE = Field(discriminator="type")
_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True, slots=True)
class Codec:
    setup: TypeAdapter[Any]
    event: TypeAdapter[Any]


def codec(rules: AnyRules) -> Codec:
    return Codec(_adapter(rules.setup_type), _adapter(event_type(rules)))


def event_type(rules: AnyRules) -> Any:
    """Any of the game's events, told apart by `type`."""
    return Annotated[reduce(or_, rules.event_types), _BY_TYPE]
