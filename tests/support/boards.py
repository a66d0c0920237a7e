"""A small dungeon whose rooms are worked out by hand, and photos that read as any table."""

from dataclasses import replace
from io import BytesIO

from PIL import Image

from scoring.cubes import Table
from tests.support.tables import cube

# A square of pillars with a fifth off its middle. The goblin is just inside the top wall.
NORTH_WEST, NORTH_EAST, SOUTH_EAST, SOUTH_WEST, MIDDLE = range(5)
RED_GEM, GOLD, GOBLIN, TROLL, BLUE_GEM, KEY, STASHED_GOLD, STASHED_KEY = range(5, 13)
DUNGEON = Table(
    (
        cube("pillar", 150, 150),
        cube("pillar", 1050, 130),
        cube("pillar", 1000, 800),
        cube("pillar", 120, 760),
        cube("pillar", 560, 430),
        cube("red_gem", 600, 270),
        cube("gold", 440, 230),
        cube("goblin", 760, 107),
        cube("troll", 860, 450),
        cube("blue_gem", 290, 450),
        cube("key", 560, 650),
        cube("gold", 1300, 820),
        cube("key", 1345, 850),
    ),
    1400,
    900,
)
NORTH_ROOM = (NORTH_WEST, NORTH_EAST, MIDDLE)  # the red gem, the gold and the goblin
WEST_ROOM = (NORTH_WEST, SOUTH_WEST, MIDDLE)  # the blue gem
SPOILT_ROOM = (NORTH_WEST, NORTH_EAST, SOUTH_WEST)  # the middle pillar stands on its wall


def changed(table, at, **changes):
    cubes = list(table.cubes)
    cubes[at] = replace(cubes[at], **changes)
    return replace(table, cubes=tuple(cubes))


def from_another_place(table, scale=0.9, right=40, down=50):
    """The table as seen after the phone has moved."""

    def moved(x, y):
        return x * scale + right, y * scale + down

    cubes = (
        cube(each.kind, *moved(each.x, each.y), size=each.size, edge=32 * scale)
        for each in table.cubes
    )
    return replace(table, cubes=tuple(cubes))


def posed(monkeypatch, table):
    """A JPEG that the board, until told otherwise, reads as exactly `table`."""
    for module in ("albums", "watching.games"):
        monkeypatch.setattr(f"lootlens.{module}.read_table", lambda *_: table)
    jpeg = BytesIO()
    Image.new("RGB", (table.width, table.height), "tan").save(jpeg, "JPEG")
    return jpeg.getvalue()
