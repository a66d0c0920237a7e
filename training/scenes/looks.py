"""What pieces are made of: the game's kinds, and strangers that are none of them.

The game's colours were measured from photos in stephenhoward330/DungeonDrop at 4d3de48, and are
spread widely around those figures because editions and cameras differ.
"""

from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cache

import numpy as np

from scoring.cubes import Kind
from training.chance import Floats, Rng, any_colour, cast, log_uniform, weighted
from training.scenes.markings import Marking

STRANGERS = 360
# Distance in square-root RGB within which a stranger would be taken for one of the game's kinds.
LOOKALIKE = 0.27


class Material(IntEnum):
    PLASTIC = 0
    METAL = 1
    GLASS = 2


@dataclass(frozen=True, eq=False)
class Look:
    """Colours are linear RGB; that of glass is what is left of white after crossing it once."""

    material: Material
    colour: Floats
    rounding: float = 0.05  # radius of the edges, in edges
    roughness: float = 0.3  # 0 is a mirror
    dimple: float = 0.0  # how far moulding has sunk the faces
    rim: float = 0.0  # light that worn edges scatter
    rim_tint: Floats = field(default_factory=lambda: np.ones(3))  # of glass
    mirrors: Floats = field(default_factory=lambda: np.ones(3))  # tints what its faces reflect
    flank: float = 1.0  # how bright its sides are; pearl shines mostly along one axis
    haze: float = 0.0  # light that the body of glass scatters
    pearl: float = 0.0  # the share of its colour that shows as a sheen
    veins: float = 0.0  # how much of `vein_colour` shows
    vein_colour: Floats = field(default_factory=lambda: np.zeros(3))
    marking: Marking = Marking.NONE
    ink: Floats = field(default_factory=lambda: np.ones(3))
    ink_shine: float = 0.0  # 1 is gold leaf
    unevenness: float = 1.0  # of the light on pieces; 0 for the parts of one thing


# Each kind's material, and two colours between which its own lies.
_COLOURS = {
    Kind.PILLAR: (Material.PLASTIC, (0.27, 0.28, 0.29), (0.8, 0.8, 0.74)),
    Kind.GOLD: (Material.METAL, (1.0, 0.7, 0.28), (1.0, 0.66, 0.43)),
    Kind.KEY: (Material.PLASTIC, (0.8, 0.19, 0.035), (0.82, 0.15, 0.17)),
    Kind.CHEST: (Material.PLASTIC, (0.72, 0.16, 0.045), (0.5, 0.065, 0.05)),
    Kind.CLEAR_GEM: (Material.GLASS, (0.97, 0.97, 0.98), (0.92, 0.89, 0.87)),
    Kind.BLUE_GEM: (Material.GLASS, (0.04, 0.15, 0.7), (0.13, 0.41, 0.88)),
    Kind.RED_GEM: (Material.GLASS, (0.78, 0.06, 0.12), (0.85, 0.19, 0.42)),
    Kind.POTION: (Material.METAL, (0.55, 0.33, 0.85), (0.8, 0.63, 0.92)),
    Kind.SHIELD: (Material.GLASS, (0.13, 0.45, 0.88), (0.5, 0.8, 0.94)),
    Kind.GOBLIN: (Material.PLASTIC, (0.07, 0.38, 0.08), (0.23, 0.5, 0.22)),
    Kind.TROLL: (Material.PLASTIC, (0.26, 0.26, 0.035), (0.54, 0.48, 0.09)),
    Kind.DRAGON: (Material.PLASTIC, (0.55, 0.02, 0.025), (0.72, 0.05, 0.1)),
}


def game_look(rng: Rng, kind: Kind) -> Look:
    material, first, second = _COLOURS[kind]
    colour = np.add(first, np.subtract(second, first) * rng.random())
    colour = np.minimum(colour * np.exp(rng.normal(0, 0.035, 3)), 1)
    look = finished(rng, Look(material, colour))
    if kind is Kind.PILLAR:
        return _pearly(rng, look)
    if kind is Kind.CHEST:
        gilt = np.array([0.95, rng.uniform(0.6, 0.8), rng.uniform(0.15, 0.45)])
        return replace(look, marking=Marking.CHEST, ink=gilt, ink_shine=rng.uniform(0, 0.8))
    if kind is Kind.CLEAR_GEM and rng.random() < 0.45:
        return _frosted(rng, look)
    if kind is Kind.CLEAR_GEM:
        return replace(look, rim=log_uniform(rng, 0.12, 3) * (look.rim > 0))
    if kind is Kind.SHIELD:
        return _flecked(rng, look)
    return look


def _pearly(rng: Rng, look: Look) -> Look:
    """In photos most pillars have a matt top, 40% to 100% as blue as it is red, and dark sides."""
    usual = rng.random() < 0.55
    cream = np.exp(
        [0, rng.normal(0, 0.05), -rng.uniform(0, 0.8) if usual else -rng.exponential(0.12)]
    )
    colour = np.minimum(look.colour * cream, 1)
    return replace(
        look,
        colour=colour,
        rounding=rng.uniform(0.08 if usual else 0.04, 0.19),
        dimple=rng.uniform(0, 0.3),
        rim=max(0, rng.uniform(-0.5, 0.6)),
        flank=log_uniform(rng, 0.07, 0.5) if usual else min(1, rng.uniform(0.4, 1.5)),
        pearl=max(0, rng.uniform(-0.25, 0.85)),
        veins=rng.random() ** (1.3 if usual else 0.5),
        vein_colour=colour * log_uniform(rng, 0.25, 1.5) * np.exp(rng.normal(0, 0.04, 3)),
    )


def _frosted(rng: Rng, look: Look) -> Look:
    """In photos a clear gem often has a rounded, creamy rim around an even, pinkish grey top."""
    green = -rng.uniform(0, 0.25)
    return replace(
        look,
        colour=look.colour * np.exp([0, green, green + rng.uniform(-0.12, 0.05)]),
        rounding=rng.uniform(0.08, 0.2),
        dimple=rng.uniform(0, 0.08),
        rim=log_uniform(rng, 0.25, 3.5),
        rim_tint=np.exp(-rng.uniform(0, 0.4) * np.array([0, 0.15, 1]) - [0, green, green]),
        flank=rng.uniform(0, 0.15),
        haze=log_uniform(rng, 0.006, 0.05),
    )


def finished(rng: Rng, look: Look) -> Look:
    """The look with one piece's own wear, polish and moulding."""
    worn = rng.random() < 0.68
    if look.material is Material.METAL:
        gloomy = worn and rng.random() < 0.4
        tint = look.colour ** (rng.uniform(0, 0.35) if worn else max(0, rng.uniform(-0.3, 0.6)))
        return replace(
            look,
            rounding=rng.uniform(0.035, 0.11) if worn else rng.uniform(0.03, 0.12),
            roughness=rng.random() ** 2.5 * 0.7,
            dimple=rng.uniform(0.05, 0.55) * worn,
            veins=rng.random() * (gloomy or rng.random() < 0.2 * worn),
            vein_colour=look.colour * rng.uniform(0.15, 0.6),
            rim=log_uniform(rng, 1.2 if gloomy else 0.6, 4.5) * worn,
            mirrors=_gloom(rng, look) if gloomy else tint,
        )
    if look.material is Material.GLASS:
        return replace(
            look,
            rounding=rng.uniform(0.04, 0.2),
            roughness=rng.random() ** 3 * 0.5,
            dimple=rng.uniform(0, 0.2) * worn,
            rim=log_uniform(rng, 0.02, 0.8) * worn,
            haze=log_uniform(rng, 0.006, 0.08) * worn,
        )
    rounding = rng.uniform(0.07, 0.24) if look.marking is Marking.PIPS else rng.uniform(0.015, 0.1)
    flank = min(1, rng.uniform(0.35, 1.6))
    return replace(look, rounding=rounding, roughness=rng.uniform(0.1, 1), flank=flank)


def _gloom(rng: Rng, look: Look) -> Floats:
    """A dark, cool corner of the room: it turns warm metal olive and deepens cool metal."""
    warm = look.colour[0] > look.colour[2]
    tint = look.colour ** (rng.uniform(-0.55, 0.1) if warm else rng.uniform(0, 0.9))
    tint = tint * np.exp(cast(rng, 0.08) - np.array([rng.uniform(0, 0.45) * warm, 0, 0]))
    return np.asarray(log_uniform(rng, 0.04, 0.28) * tint)


def _flecked(rng: Rng, look: Look) -> Look:
    ink = look.colour ** rng.uniform(0, 0.7) * rng.uniform(0.4, 1)
    return replace(look, marking=Marking.FLECKS, ink=ink, haze=log_uniform(rng, 0.03, 0.3))


def stranger_look(rng: Rng, index: int) -> Look:
    """One piece of the `index`th set that is not the game's."""
    look = finished(rng, _strangers()[index])
    return _flecked(rng, look) if look.marking is Marking.FLECKS else look


@cache
def _strangers() -> list[Look]:
    rng = np.random.default_rng(1)
    looks: list[Look] = []
    while len(looks) < STRANGERS:
        look = _any_look(rng)
        if look.marking is Marking.PIPS or not _resembles_the_game(look):
            looks.append(look)
    return looks


def _any_look(rng: Rng) -> Look:
    material = weighted(rng, {Material.PLASTIC: 6, Material.METAL: 1.5, Material.GLASS: 3})
    if material is Material.METAL:
        return Look(material, any_colour(rng, (0.1, 0.5), darkest=0.85))
    if material is Material.GLASS:
        marking = weighted(rng, {Marking.NONE: 3, Marking.FLECKS: 2, Marking.PIPS: 1})
        return Look(material, any_colour(rng, (0.2, 0.8), darkest=0.8), marking=marking)
    colour = (
        any_colour(rng, (0.35, 0.95), 0.35) if rng.random() < 0.85 else any_colour(rng, (0, 0.1))
    )
    marking = weighted(rng, {Marking.NONE: 4, Marking.PIPS: 6, Marking.CHEST: 0.7})
    ink = np.full(3, 0.02 if colour.mean() > 0.4 else 0.85)
    if marking is Marking.CHEST or rng.random() < 0.2:
        ink = any_colour(rng, (0.3, 0.6), darkest=0.9)
    swirl = colour**0.4 if rng.random() < 0.6 else colour * 0.25
    veins = rng.uniform(0.4, 1) * (rng.random() < 0.45)
    return Look(material, colour, veins=veins, vein_colour=swirl, marking=marking, ink=ink)


def _resembles_the_game(look: Look) -> bool:
    shades = [
        np.linspace(first, second, 5)
        for material, first, second in _COLOURS.values()
        if material is look.material
    ]
    gaps = np.linalg.norm(np.sqrt(np.vstack(shades)) - np.sqrt(look.colour), axis=1)
    return bool(gaps.min() < LOOKALIKE)
