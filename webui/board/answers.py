"""The JSON that the board's script is sent."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import asdict

from lootlens.albums import DAMAGED, KeptPhoto
from scoring.corrections import Dungeon
from scoring.cubes import Kind, Notice
from scoring.dungeon_drop.advice import Advice, Option
from scoring.dungeon_drop.kinds import LOOT, counted, listed
from scoring.dungeon_drop.notices import dungeon_notices, table_notices
from scoring.dungeon_drop.questions import doubts_in
from scoring.dungeon_drop.rooms import wall_outline
from scoring.text import LootlensError
from webui.board.host import Board, Call, Choice
from webui.services import albums

Json = dict[str, object]

ROOMS_A_PAGE = 30


def state(board: Board, kept: KeptPhoto | None, calls: Sequence[Call], url: str) -> Json:
    """All that the board at `url` shows before a room is picked."""
    player, fallback = board.player, kept and board.fallback()
    advice = _advice(board, kept, calls)
    tempting = _tempting(advice, calls)
    return {
        "editable": board.editable,
        "takes_photos": board.editable and board.takes_photos,
        "judged": player is not None,
        "hints": player is not None and player.hints,
        "sizes": {kind: kind.sizes for kind in Kind if kind is not Kind.UNKNOWN},
        "best": [_hint(option) for option in advice.best()],
        "tempting": tempting and _hint(tempting),
        "room_count": len(advice.options) + len(advice.near_options),
        "photo": kept and _photo(kept, url),
        "fallback": fallback and {"id": fallback.id, "corrected": fallback.dungeon.corrected},
        "cubes": _cubes(kept.dungeon) if kept else [],
        "outline": kept.dungeon.outline if kept else [],
        "warnings": [_warning(notice) for notice in _notices(board, kept, advice)],
        "questions": _questions(board, kept.dungeon) if kept and board.editable else [],
    }


def rooms(board: Board, kept: KeptPhoto | None, calls: Sequence[Call], start: int) -> list[Json]:
    """One page of every legal room, and then of the near rooms."""
    advice = _advice(board, kept, calls)
    options = (*advice.options, *advice.near_options)
    return [_hint(option) for option in options[start : start + ROOMS_A_PAGE]]


def verdict(board: Board, choice: Choice) -> Json:
    """The ruling on one room. Without hints it names no points, which would tell of the quest."""
    dungeon, player = board.photo_as(choice).dungeon, board.judged_player()
    found = player.verdict(dungeon, choice)
    option, room = found.option, found.option.room
    inside = {*room.cubes, *room.blockers}
    return (_hint(option) if player.hints else _room(option)) | {
        "legal": found.legal,
        "faults": [fault.message for fault in found.faults],
        "reason": option.reason if not option.allowed or (player.hints and found.legal) else None,
        "walls": wall_outline(dungeon.table, room.pillars, player.rules.walls),
        "cubes": room.cubes,
        "blockers": room.blockers,
        "close_calls": [{"id": cube, "inside": cube in inside} for cube in room.close_calls],
        "hearts_left": option.hearts_left if player.health_known else None,
        "spend": asdict(option.spend),
        "questions": doubts_in(dungeon.table, room) if board.editable else [],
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


def _advice(board: Board, kept: KeptPhoto | None, calls: Sequence[Call]) -> Advice:
    """Rooms only for a player who wants hints; warnings for everyone."""
    if kept is None:
        return Advice((), (), ())
    dungeon, player = kept.dungeon, board.player
    if player and player.hints:
        try:
            return player.advice(dungeon, calls)
        except LootlensError as error:
            # The photo must still be shown, or the players could not outline a smaller dungeon.
            return Advice((), (), (Notice("too_many_rooms", error.reason),))
    notices = dungeon_notices if player else table_notices
    return Advice((), (), notices(dungeon.table, dungeon.left_out))


def _notices(board: Board, kept: KeptPhoto | None, advice: Advice) -> tuple[Notice, ...]:
    """The photo's own faults come first, as they are the cause of the rest."""
    if kept is None:
        return (Notice("damaged", DAMAGED),) if albums().is_damaged(board.album) else ()
    flaws = kept.dungeon.table.flaws
    return tuple(sorted((*kept.notices, *advice.warnings), key=lambda each: each not in flaws))


def _warning(notice: Notice) -> Json:
    return {"code": notice.code, "message": notice.message, "cubes": notice.cubes}


def _questions(board: Board, dungeon: Dungeon) -> Sequence[int]:
    """The doubts that could change the best hint. Those of one room come with its verdict."""
    if board.player:
        return board.player.doubts(dungeon)
    # Where there are no rooms every cube is counted, so every doubt matters.
    unsure = {at for at, cube in enumerate(dungeon.table.cubes) if cube.unsure}
    return sorted(unsure - dungeon.left_out)


def _tempting(advice: Advice, calls: Sequence[Call]) -> Option | None:
    """A near room that would be the best of all, if the players called it their way."""
    called = {tuple(sorted(call.corners)) for call in calls if call.overruled}
    open_to_call = (each for each in advice.near_options if each.room.pillars not in called)
    near = next((option for option in open_to_call if option.allowed), None)
    return near if near and all(near.value > best.value for best in advice.best(1)) else None


def _room(option: Option) -> Json:
    counts = Counter(kind for kind, _ in option.haul)
    return {
        "corners": option.room.pillars,
        "summary": listed(option.haul),
        "haul": [
            {"kind": kind, "count": counts[kind], "words": counted(kind, counts[kind])}
            for kind in LOOT
            if counts[kind]
        ],
        "damage": option.damage,
        "allowed": option.allowed,
    }


def _hint(option: Option) -> Json:
    return _room(option) | {
        "summary": option.summary,
        "points": option.points,
        "extras": option.extras,
        "close": bool(option.room.close_calls),
        "near": bool(option.room.blockers),
    }
