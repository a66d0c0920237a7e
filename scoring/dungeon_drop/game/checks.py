"""Which set-ups and events a game refuses, and in what words."""

from collections.abc import Iterable, Sequence

from scoring.cubes import Kind
from scoring.dungeon_drop.game.events import (
    Cards,
    CardsAmended,
    CardsEntered,
    Event,
    Finished,
    HaulAmended,
    HeroAmended,
    Looted,
    Setup,
)
from scoring.dungeon_drop.game.moves import apply
from scoring.dungeon_drop.game.state import CUBES_TO_DROP, Phase, State
from scoring.dungeon_drop.kinds import LOOT, Piece, check_face, check_size
from scoring.dungeon_drop.loot import refusal
from scoring.dungeon_drop.quest import Quest
from scoring.rules import check_names
from scoring.text import LootlensError, Text, ntext, text

# These limits are far above what a box or a card holds, and only catch slips and bad files.
MAX_CUBES = 200
MAX_HEALTH = 30
MAX_NUMBER = 999
MAX_QUEST_LINES = 40
MAX_TRACK_STEPS = 50


def check_setup(setup: Setup) -> None:
    _require(len(setup.players) in CUBES_TO_DROP, text("Dungeon Drop is for 2 to 4 players."))
    check_names(setup.players)
    _require(
        len(setup.track) <= MAX_TRACK_STEPS,
        text("The score track may have at most %(limit)d steps.", limit=MAX_TRACK_STEPS),
    )
    _check_points(setup.track)


def check(state: State, event: Event) -> None:
    _require(0 <= event.seat < len(state.players), text("This game has no such seat."))
    player = state.players[event.seat]
    if isinstance(event, CardsEntered):
        _require(
            player.cards is None,
            text("%(name)s’s cards are already entered.", name=player.name),
        )
    else:
        _require(
            player.cards is not None,
            text("%(name)s must enter their cards first.", name=player.name),
        )
    match event:
        case CardsEntered() | CardsAmended():
            _check_cards(state, event.seat, event.cards)
        case Looted():
            _check_loot(state, event)
        case HaulAmended():
            _check_amended_haul(state, event)
        case HeroAmended():
            _check_amended_hero(state, event)
        case Finished():
            _check_finish(state, event)
    hero = apply(state, event).players[event.seat].hero
    hero.check()
    _check_pieces(hero.pieces)


def check_quest(quest: Quest) -> None:
    kinds = [reward.kind for reward in quest.rewards]
    kinds += [kind for bonus in quest.sets for kind in bonus.kinds]
    _require(len(kinds) + len(quest.sets) <= MAX_QUEST_LINES, text("This quest is too long."))
    _require(set(kinds) <= set(LOOT), text("A quest can only pay for treasure and monsters."))
    _require(all(bonus.kinds for bonus in quest.sets), text("Say which cubes make up the set."))
    _check_points(line.points for line in quest.rewards)
    _check_points(line.points for line in quest.sets)


def _check_cards(state: State, seat: int, cards: Cards) -> None:
    _require(
        0 <= cards.initiative <= MAX_NUMBER,
        text("Initiative is a number from 0 to %(limit)d.", limit=MAX_NUMBER),
    )
    _require(
        1 <= cards.health <= MAX_HEALTH,
        text("Health is a number from 1 to %(limit)d.", limit=MAX_HEALTH),
    )
    for other, rival in enumerate(state.players):
        _require(
            other == seat or rival.initiative != cards.initiative,
            text(
                "%(name)s already has initiative %(number)d. It breaks ties, so it must differ.",
                name=rival.name,
                number=cards.initiative,
            ),
        )
    check_quest(cards.quest)


def _check_loot(state: State, loot: Looted) -> None:
    _require(state.phase is not Phase.CARDS, text("Everyone must enter their cards first."))
    _require(state.phase is Phase.TURNS, text("All three rounds have been played."))
    (seat,) = state.waiting_for
    player = state.players[seat]
    _require(loot.seat == seat, text("It is %(name)s’s turn.", name=player.name))
    _check_pieces(loot.haul)
    if reason := refusal(player.hero, loot.haul, loot.spend, state.setup.house_rules):
        raise LootlensError(reason)
    _require(
        state.setup.advanced or not loot.pawns, text("Pawns are only used in the advanced mode.")
    )
    rivals = set(range(len(state.players))) - {seat}
    _require(
        len(rivals.intersection(loot.pawns)) == len(loot.pawns),
        text("Only the other players can stand a pawn, and they have one each."),
    )


def _check_amended_haul(state: State, event: HaulAmended) -> None:
    _require(
        0 <= event.turn < len(state.turns) and state.turns[event.turn].loot.seat == event.seat,
        text("This player has not played such a turn."),
    )
    _require(
        state.turns[event.turn].before is not None,
        text("The hero has been amended since that turn. Amend the hero again instead."),
    )
    _check_pieces(event.haul)
    for number, turn in enumerate(apply(state, event).turns):
        if number < event.turn or turn.loot.seat != event.seat or turn.before is None:
            continue
        if reason := refusal(turn.before, turn.loot.haul, turn.loot.spend, state.setup.house_rules):
            raise LootlensError(
                text(
                    "Then the loot of round %(round)d would not be allowed. %(reason)s",
                    round=number // len(state.players) + 1,
                    reason=reason,
                )
            )


def _check_amended_hero(state: State, event: HeroAmended) -> None:
    _require(0 <= (event.by or 0) < len(state.players), text("This game has no such seat."))
    limit = MAX_TRACK_STEPS if state.setup.advanced else 0
    _require(0 <= event.marker <= limit, text("The score track has no such step."))


def _check_finish(state: State, event: Finished) -> None:
    player = state.players[event.seat]
    _require(
        state.phase in (Phase.CHESTS, Phase.OVER), text("Chests are rolled after the third round.")
    )
    _require(player.rolls is None, text("%(name)s has already finished.", name=player.name))
    _require(
        len(event.rolls) == player.hero.chests_to_roll,
        ntext(
            "%(name)s has %(num)d chest to roll.",
            "%(name)s has %(num)d chests to roll.",
            player.hero.chests_to_roll,
            name=player.name,
        ),
    )
    for roll in event.rolls:
        check_face(Kind.CHEST, roll)
    _check_points([event.adjustment])


def _check_pieces(pieces: Sequence[Piece]) -> None:
    _require(len(pieces) <= MAX_CUBES, text("That is more than %(limit)d cubes.", limit=MAX_CUBES))
    for kind, size in pieces:
        _require(kind in LOOT, text("Only treasure and monsters can be taken."))
        check_size(kind, size)


def _check_points(numbers: Iterable[int]) -> None:
    _require(
        all(abs(number) <= MAX_NUMBER for number in numbers),
        text("Points must lie between −%(limit)d and %(limit)d.", limit=MAX_NUMBER),
    )


def _require(condition: bool, otherwise: Text) -> None:
    if not condition:
        raise LootlensError(otherwise)
