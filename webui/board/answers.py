"""The JSON that the board's script is sent."""

from collections import Counter
from dataclasses import asdict

from lootlens.albums import KeptPhoto
from scoring.corrections import Dungeon
from scoring.cubes import Kind, Notice
from scoring.dungeon_drop.advice import Advice, Option
from scoring.dungeon_drop.kinds import LOOT, counted
from scoring.dungeon_drop.notices import dungeon_notices, table_notices
from scoring.dungeon_drop.rooms import wall_outline
from scoring.text import LootlensError
from webui.board.host import Board, Choice

Json = dict[str, object]

ROOMS_A_PAGE = 30


def state(board: Board, url: str) -> Json:
    """All that the board at `url` shows before a room is picked."""
    kept, player = board.photo(), board.player
    hints = player is not None and player.hints
    advice = _advice(board, kept)
    best = advice.best()
    tempting = _tempting(advice)
    return {
        "editable": board.editable,
        "judged": player is not None,
        "hints": hints,
        "sizes": {kind: kind.sizes for kind in Kind if kind is not Kind.UNKNOWN},
        "best": [_room(option) for option in best],
        "tempting": tempting and _room(tempting),
        "room_count": len(advice.options) + len(advice.near_options),
        "photo": kept and _photo(kept, url),
        "cubes": _cubes(kept.dungeon) if kept else [],
        "outline": kept.dungeon.outline if kept else [],
        "warnings": [_warning(notice) for notice in (*kept.notices, *advice.warnings)]
        if kept
        else [],
        # A player's questions come with the verdict on a room.
        "questions": _unsure(kept.dungeon) if kept and board.editable and not player else [],
    }


def rooms(board: Board, start: int) -> list[Json]:
    """One page of every legal room, and then of the near rooms."""
    advice = _advice(board, board.photo())
    options = (*advice.options, *advice.near_options)
    return [_room(option) for option in options[start : start + ROOMS_A_PAGE]]


def verdict(board: Board, choice: Choice) -> Json:
    dungeon, player = board.photo_as(choice).dungeon, board.judged_player()
    found = player.verdict(dungeon, choice)
    option, room = found.option, found.option.room
    inside = {*room.cubes, *room.blockers}
    return _room(option) | {
        "legal": found.legal,
        "faults": [fault.message for fault in found.faults],
        "reason": option.reason if not option.allowed or (player.hints and found.legal) else None,
        "walls": wall_outline(dungeon.table, room.pillars, player.rules.walls),
        "cubes": room.cubes,
        "blockers": room.blockers,
        "close_calls": [{"id": cube, "inside": cube in inside} for cube in room.close_calls],
        "hearts_left": option.hearts_left,
        "spend": asdict(option.spend),
        "questions": player.doubts(dungeon, choice.corners) if board.editable else [],
    }


def _photo(kept: KeptPhoto, url: str) -> Json:
    return {
        "id": kept.id,
        "revision": kept.revision,
        "width": kept.dungeon.table.width,
        "height": kept.dungeon.table.height,
        "url": f"{url}/photos/{kept.id}",
    }


def _cubes(dungeon: Dungeon) -> list[Json]:
    left_out = dungeon.left_out
    return [
        asdict(cube) | {"id": at, "left_out": at in left_out}
        for at, cube in enumerate(dungeon.table.cubes)
    ]


def _advice(board: Board, kept: KeptPhoto | None) -> Advice:
    """Rooms only for a player who wants hints; warnings for everyone."""
    if kept is None:
        return Advice((), (), ())
    dungeon, player = kept.dungeon, board.player
    if player and player.hints:
        try:
            return player.advice(dungeon)
        except LootlensError as error:
            # The photo must still be shown, or the players could not outline a smaller dungeon.
            return Advice((), (), (Notice("too_many_rooms", error.reason),))
    notices = dungeon_notices if player else table_notices
    return Advice((), (), notices(dungeon.table, dungeon.left_out))


def _warning(notice: Notice) -> Json:
    return {"code": notice.code, "message": notice.message, "cubes": notice.cubes}


def _unsure(dungeon: Dungeon) -> list[int]:
    """Where there are no rooms every cube is counted, so every doubt matters."""
    unsure = {at for at, cube in enumerate(dungeon.table.cubes) if cube.unsure}
    return sorted(unsure - dungeon.left_out)


def _tempting(advice: Advice) -> Option | None:
    """A near room that would be the best of all, if the players called it their way."""
    near = next((option for option in advice.near_options if option.allowed), None)
    return near if near and all(near.value > best.value for best in advice.best(1)) else None


def _room(option: Option) -> Json:
    counts = Counter(kind for kind, _ in option.haul)
    return {
        "corners": option.room.pillars,
        "summary": option.summary,
        "haul": [
            {"kind": kind, "count": counts[kind], "words": counted(kind, counts[kind])}
            for kind in LOOT
            if counts[kind]
        ],
        "points": option.points,
        "damage": option.damage,
        "allowed": option.allowed,
        "close": bool(option.room.close_calls),
    }
