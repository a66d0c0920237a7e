"""A game's set-up and events as JSON, the same in the database and in exports."""

from dataclasses import dataclass
from functools import cache, reduce
from operator import or_
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from lootlens.games.game import AnyRules


@dataclass(frozen=True, slots=True)
class Codec:
    setup: TypeAdapter[Any]
    event: TypeAdapter[Any]


def codec(rules: AnyRules) -> Codec:
    return _built((rules.setup_type, *rules.event_types))


@cache
def _built(types: tuple[type, ...]) -> Codec:
    setup, *events = types
    any_event: Any = Annotated[reduce(or_, events), Field(discriminator="type")]
    return Codec(TypeAdapter(setup), TypeAdapter(any_event))
