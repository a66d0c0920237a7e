"""What each event does to a game. Nothing here refuses anything."""

from dataclasses import replace

from scoring.dungeon_drop.game.events import (
    Cards,
    CardsAmended,
    CardsEntered,
    Event,
    Finished,
    HaulAmended,
    HeroAmended,
    HintsChosen,
    Looted,
    Setup,
)
from scoring.dungeon_drop.game.state import Player, State, Turn
from scoring.dungeon_drop.hero import Hero
from scoring.dungeon_drop.loot import take


def start(setup: Setup) -> State:
    return State(setup, tuple(Player(name, Hero()) for name in setup.players))


def apply(state: State, event: Event) -> State:
    player = state.players[event.seat]
    match event:
        case CardsEntered(seat, cards, hints):
            return _dealt(_seated(state, seat, replace(player, hints=hints)), seat, cards)
        case CardsAmended(seat, cards):
            return _dealt(state, seat, cards)
        case HintsChosen(seat, hints):
            return _seated(state, seat, replace(player, hints=hints))
        case Looted():
            return _looted(state, event)
        case HaulAmended():
            return _haul_amended(state, event)
        case HeroAmended():
            return _hero_amended(state, event)
        case Finished(seat, rolls, adjustment):
            hero = replace(player.hero, quest=replace(player.hero.quest, adjustment=adjustment))
            return _seated(state, seat, replace(player, hero=hero, rolls=rolls))


def hero_before(state: State, turn: int) -> Hero:
    """The hero who went into an earlier turn, with their cards as they are now."""
    played = state.turns[turn]
    now = state.players[played.loot.seat].hero
    return replace(played.before or now, health=now.health, quest=now.quest)


def _dealt(state: State, seat: int, cards: Cards) -> State:
    player = state.players[seat]
    quest = replace(cards.quest, adjustment=player.hero.quest.adjustment)
    hero = replace(player.hero, health=cards.health, quest=quest)
    return _seated(state, seat, replace(player, hero=hero, initiative=cards.initiative))


def _looted(state: State, loot: Looted) -> State:
    hero = state.players[loot.seat].hero
    players = tuple(
        replace(player, marker=player.marker + (seat in loot.pawns))
        for seat, player in enumerate(state.players)
    )
    played = State(state.setup, players, (*state.turns, Turn(loot, hero)), state.turn_order)
    return _holding(played, loot.seat, take(hero, loot.haul, loot.spend, state.setup.house_rules))


def _haul_amended(state: State, event: HaulAmended) -> State:
    """Play this hero's turns again from the amended one. The order they came in stands."""
    turns = list(state.turns)
    hero = hero_before(state, event.turn)
    turns[event.turn] = Turn(
        replace(turns[event.turn].loot, haul=event.haul, spend=event.spend), hero
    )
    for number in range(event.turn, len(turns)):
        loot = turns[number].loot
        if loot.seat == event.seat:
            turns[number] = Turn(loot, hero)
            hero = take(hero, loot.haul, loot.spend, state.setup.house_rules)
    return _holding(replace(state, turns=tuple(turns)), event.seat, hero)


def _hero_amended(state: State, event: HeroAmended) -> State:
    player = state.players[event.seat]
    hero = replace(player.hero, stash=event.stash, wounds=event.wounds, beside=event.beside)
    turns = tuple(
        Turn(turn.loot, None) if turn.loot.seat == event.seat else turn for turn in state.turns
    )
    marked = _seated(replace(state, turns=turns), event.seat, replace(player, marker=event.marker))
    return _holding(marked, event.seat, hero)


def _holding(state: State, seat: int, hero: Hero) -> State:
    """Give a player this hero. If that opens another number of chests, they must roll again."""
    player = state.players[seat]
    rolls = player.rolls if hero.chests_to_roll == player.hero.chests_to_roll else None
    return _seated(state, seat, replace(player, hero=hero, rolls=rolls))


def _seated(state: State, seat: int, player: Player) -> State:
    return replace(state, players=(*state.players[:seat], player, *state.players[seat + 1 :]))
