"""The game's pieces as they look in photos when they come nearest to another kind."""

from dataclasses import replace

import numpy as np

from scoring.cubes import Kind
from training.chance import Rng, log_uniform
from training.scenes.looks import Look, game_look

SHARES = {
    Kind.PILLAR: 4.0,
    Kind.GOLD: 4.0,
    Kind.CLEAR_GEM: 3.0,
    Kind.BLUE_GEM: 1.3,
    Kind.POTION: 0.8,
    Kind.SHIELD: 1.0,
    Kind.KEY: 0.8,
    Kind.TROLL: 1.6,
    Kind.DRAGON: 0.4,
}


def lookalike(rng: Rng, kind: Kind) -> Look:
    look = game_look(rng, kind)
    if rng.random() < 0.3:
        return look
    match kind:
        case Kind.PILLAR:
            return _olive(rng, look) if rng.random() < 0.65 else _marbled(rng, look)
        case Kind.GOLD:
            return _mottled(rng, look) if rng.random() < 0.7 else _polished(rng, look)
        case Kind.CLEAR_GEM:
            return _faint(rng, look)
        case Kind.BLUE_GEM:
            return replace(look, colour=look.colour ** rng.uniform(0.7, 1.3), roughness=0)
        case Kind.KEY:
            return replace(look, colour=look.colour * (1, rng.uniform(0.55, 0.9), 1))
        case Kind.TROLL:
            tan = look.colour * (rng.uniform(1, 1.2), 1, rng.uniform(1, 1.7))
            return replace(look, colour=tan, flank=log_uniform(rng, 0.08, 0.7))
        case _:
            return look


def _olive(rng: Rng, pillar: Look) -> Look:
    """Yellowish, with a bright rim, but greener than gold."""
    green = rng.uniform(0.3, 0.7)
    colour = green * np.exp([rng.normal(-0.02, 0.06), 0, -rng.uniform(0.2, 1.15)])
    return replace(
        pillar,
        colour=colour,
        rounding=rng.uniform(0.07, 0.17),
        rim=rng.uniform(0.1, 1.3),
        flank=log_uniform(rng, 0.04, 0.4),
        vein_colour=colour ** rng.uniform(0.3, 1.2) * log_uniform(rng, 0.3, 1.2),
    )


def _marbled(rng: Rng, pillar: Look) -> Look:
    """So dark in places that its pale rim stands out, as a clear gem's does."""
    seams = pillar.colour * log_uniform(rng, 0.12, 0.5)
    return replace(pillar, rim=rng.uniform(0.1, 0.9), veins=rng.uniform(0.7, 1), vein_colour=seams)


def _mottled(rng: Rng, gold: Look) -> Look:
    """Its sunken top mirrors both lamps and dark corners, inside a white rim like a gem's."""
    return replace(
        gold,
        rounding=rng.uniform(0.05, 0.14),
        roughness=rng.uniform(0, 0.2),
        dimple=rng.uniform(0.35, 0.9),
        rim=log_uniform(rng, 1, 5),
        veins=rng.uniform(0.5, 1),
        vein_colour=gold.colour * log_uniform(rng, 0.05, 0.5),
        mirrors=log_uniform(rng, 0.1, 1) * gold.colour ** rng.uniform(-0.15, 0.35),
    )


def _polished(rng: Rng, gold: Look) -> Look:
    """A plain mirror, which only its sides give away."""
    mirrors = log_uniform(rng, 0.4, 1) * gold.colour ** rng.uniform(-0.2, 0.1)
    return replace(gold, roughness=rng.uniform(0, 0.3), dimple=0, rim=0, veins=0, mirrors=mirrors)


def _faint(rng: Rng, gem: Look) -> Look:
    """Little but an uneven rim, around a top that is as even as the table under it."""
    return replace(
        gem,
        rounding=rng.uniform(0.06, 0.17),
        dimple=rng.uniform(0, 0.06),
        rim=log_uniform(rng, 0.08, 1.5),
        flank=rng.uniform(0, 0.1),
        haze=log_uniform(rng, 0.003, 0.02),
    )
