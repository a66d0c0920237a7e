"""The Race, Class and Quest cards that players keep for next time."""

from dataclasses import dataclass
from enum import StrEnum

from pydantic import TypeAdapter

from lootlens.store.database import Database
from scoring.dungeon_drop.quest import Quest
from scoring.text import LootlensError, text

MAX_NAME_LENGTH = 40  # characters

_SAYS: TypeAdapter[int | Quest] = TypeAdapter(int | Quest)


class CardKind(StrEnum):
    RACE = "race"
    CLASS = "class"
    QUEST = "quest"


@dataclass(frozen=True, slots=True)
class KeptCard:
    """A Race card `says` its initiative, a Class card its health, and a Quest card its quest."""

    kind: CardKind
    name: str
    says: int | Quest


class Deck:
    """The kept cards, as one device may see them.

    A Quest card that has just been kept is a secret. So until its game is over, it is offered
    only on the device that kept it, and only within another game.
    """

    def __init__(self, database: Database, device: str) -> None:
        self._database = database
        self._device = device

    def keep(self, card: KeptCard, game_id: str) -> None:
        if len(card.name) > MAX_NAME_LENGTH:
            raise LootlensError(
                text("A name may have at most %(limit)d characters.", limit=MAX_NAME_LENGTH)
            )
        with self._database.writing() as sql:
            sql.execute(
                "INSERT INTO cards (kind, name, says, device, game_id) VALUES (?, ?, ?, ?, ?)",
                (card.kind, card.name, _SAYS.dump_json(card.says).decode(), self._device, game_id),
            )

    def cards(self, for_game: str | None = None) -> list[KeptCard]:
        with self._database.reading() as sql:
            rows = sql.execute(
                "SELECT kind, name, says FROM cards LEFT JOIN games ON games.id = game_id"
                " WHERE kind != 'quest' OR game_id IS NULL OR over"
                " OR (device = ? AND game_id != ?) ORDER BY cards.id",
                (self._device, for_game),
            ).fetchall()
        latest = {(kind, name): says for kind, name, says in rows}
        cards = [
            KeptCard(CardKind(kind), name, _SAYS.validate_json(says))
            for (kind, name), says in latest.items()
        ]
        return sorted(cards, key=lambda card: card.name.casefold())

    def forget(self, kind: CardKind, name: str) -> None:
        with self._database.writing() as sql:
            sql.execute("DELETE FROM cards WHERE kind = ? AND name = ?", (kind, name))
