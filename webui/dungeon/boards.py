"""The boards of a game: the dungeon on a turn, a player's rolled chests, and the stashes."""

from dataclasses import replace
from functools import partial

from lootlens.albums import Album
from lootlens.store.turn_ends import TurnEnds
from scoring.dungeon_drop.game.state import Phase
from webui.board import Board, Player, mount_board
from webui.dungeon.context import DungeonGame, blueprint, load
from webui.games.context import device, games
from webui.services import database, profiles


def turn_board(game: DungeonGame) -> Board:
    """Rooms betray a quest, so only the player whose turn it is gets any. The others watch."""
    state, seat = game.state, game.viewer(device()).seat
    board = replace(
        _board(game, Album(f"dungeon-{game.id}", game.id)),
        after=TurnEnds(database(), game.id).last_photo_before(len(state.turns)),
        on_change=partial(games().touch, game.id),
    )
    if state.phase is not Phase.TURNS or seat is None or seat != game.to_move:
        return replace(board, editable=False)
    player = state.players[seat]
    judged = Player(player.hero, state.setup.house_rules, state.outlook(seat), player.hints)
    return replace(board, player=judged)


def stash_board(game: DungeonGame | None) -> Board:
    """Each device has its own, so that players can photograph their stashes side by side."""
    if game is None:
        return Board(
            Album(f"stashes-{device()}", remembers=False), profile=profiles().chosen_name()
        )
    game.require_player(device())
    # A photo from before the last loot would differ from the record for no reason.
    name = f"stashes-{game.id}-{len(game.state.turns)}-{device()}"
    return _board(game, Album(name, game.id, remembers=False))


def chest_board(game_id: str, seat: int) -> Board:
    game = load(game_id, seat)
    return _board(game, Album(f"chests-{game.id}-{seat}", game.id, remembers=False))


def _board(game: DungeonGame, album: Album) -> Board:
    return Board(album, profile=game.profile)


mount_board(blueprint, "/<game_id>/board", lambda game_id: turn_board(load(game_id)))
mount_board(blueprint, "/<game_id>/<int:seat>/chests", chest_board, "chest_board")
mount_board(blueprint, "/stashes/board", lambda: stash_board(None), "loose_stash_board")
mount_board(
    blueprint, "/<game_id>/stashes/board", lambda game_id: stash_board(load(game_id)), "stash_board"
)
