"""Whole tables as a player would photograph them."""

import colorsys
import math
from dataclasses import replace

import numpy as np

from scoring.cubes import Kind, Size
from training.chance import Rng, pick
from training.scenes.camera import whole_photo
from training.scenes.light import any_light
from training.scenes.looks import Look, Material, game_look
from training.scenes.markings import Marking
from training.scenes.scene import Dropper, Piece, Scene, any_piece
from training.scenes.solids import coin, crumbs, cube, mug, pawn

# About what lies on the table in the second round.
DUNGEON = {
    Kind.PILLAR: 11,
    Kind.GOLD: 7,
    Kind.KEY: 3,
    Kind.CHEST: 3,
    Kind.CLEAR_GEM: 4,
    Kind.BLUE_GEM: 4,
    Kind.RED_GEM: 4,
    Kind.POTION: 2,
    Kind.SHIELD: 2,
    Kind.GOBLIN: 5,
    Kind.TROLL: 2,
    Kind.DRAGON: 1,
}
STASH = {Kind.CHEST: 6, Kind.GOLD: 4, Kind.KEY: 2, Kind.RED_GEM: 2, Kind.BLUE_GEM: 1, Kind.TROLL: 1}


def dungeon(rng: Rng, tilt: float, cluttered: bool) -> Scene:
    """Dropped cubes, seen `tilt` degrees from straight down."""
    camera = whole_photo(1280, 960, across=48, tilt=math.radians(tilt))
    dropper = Dropper(rng, camera, margin=60)
    makers = [mug, pawn, pawn, pawn, coin, coin, *[crumbs] * 8] if cluttered else []
    clutter = [part for make in makers for part in dropper.drop_clutter(make(rng))]
    return Scene(camera, any_light(rng), _dropped(rng, dropper, _box(rng, DUNGEON), 0.06), clutter)


def stash(rng: Rng) -> Scene:
    """A close-up of one player's cubes, touching, with a chest on each of its faces."""
    camera = whole_photo(720, 540, across=15, tilt=math.radians(10))
    pieces = _box(rng, STASH)
    for face, chest in enumerate(pieces[:6], 1):
        pieces[face - 1] = replace(chest, solid=replace(chest.solid, top_face=face))
    return Scene(camera, any_light(rng), _dropped(rng, Dropper(rng, camera, 70), pieces, 0.8), [])


def marbled_dice(rng: Rng) -> dict[Kind, Look]:
    """Six colours of dice standing in for six kinds. The networks never saw these looks."""
    hues = np.array([0, 0.07, 0.15, 0.36, 0.6, 0.78]) + rng.normal(0, 0.012, 6)
    colours = [
        np.array(colorsys.hsv_to_rgb(hue % 1, 0.85, rng.uniform(0.55, 0.9))) ** 2.2 for hue in hues
    ]
    die = Look(Material.PLASTIC, np.ones(3), 0.15, pearl=0.4, veins=0.9, marking=Marking.PIPS)
    looks = [replace(die, colour=c, vein_colour=c ** rng.uniform(0.3, 1.8)) for c in colours]
    kinds = [Kind.PILLAR, Kind.GOLD, Kind.KEY, Kind.RED_GEM, Kind.BLUE_GEM, Kind.POTION]
    return dict(zip(kinds, looks, strict=True))


def dice(rng: Rng, looks: dict[Kind, Look]) -> Scene:
    """A close-up of two dice of each look."""
    camera = whole_photo(480, 360, across=15, tilt=math.radians(rng.uniform(0, 25)))
    pieces = [Piece(k, Size.SMALL, cube(rng, 1, looks[k])) for k in looks for _ in range(2)]
    return Scene(camera, any_light(rng), _dropped(rng, Dropper(rng, camera, 40), pieces, 0.2), [])


def line_up(rng: Rng) -> Scene:
    """One of each kind, in two rows of six."""
    pieces = []
    for place, kind in enumerate(DUNGEON):
        piece = any_piece(rng, kind, kind.sizes[0])
        spot = np.array([place % 6 - 2.5, 0.5 - place // 6, 0]) * 3
        solid = replace(piece.solid, turn=rng.normal(0, 0.15)).moved(spot)
        pieces.append(replace(piece, solid=solid))
    return Scene(whole_photo(840, 480, across=24, tilt=math.radians(8)), any_light(rng), pieces, [])


def _box(rng: Rng, counts: dict[Kind, int]) -> list[Piece]:
    looks = {kind: game_look(rng, kind) for kind in counts}
    wanted = [(kind, pick(rng, kind.sizes)) for kind in counts for _ in range(counts[kind])]
    return [Piece(kind, size, cube(rng, size.edge, looks[kind])) for kind, size in wanted]


def _dropped(rng: Rng, dropper: Dropper, pieces: list[Piece], crowding: float) -> list[Piece]:
    solids = [dropper.drop_cube(piece.solid, rng.random() < crowding) for piece in pieces]
    return [
        replace(piece, solid=solid) for piece, solid in zip(pieces, solids, strict=True) if solid
    ]
