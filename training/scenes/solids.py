"""Things that stand on the table. One shape, a rounded slab, makes cubes and clutter alike."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import numpy as np
from scipy.spatial.transform import Rotation

from training.chance import Floats, Rng, any_colour, log_uniform, pick, weighted
from training.scenes.looks import Look, Material, finished
from training.scenes.markings import VARIANTS

_CORNERS = np.array(list(itertools.product((-1, 1), repeat=3)))


@dataclass(frozen=True, eq=False)
class Solid:
    centre: Floats
    half: Floats  # half its length, width and height
    turn: float  # radians about the upright
    corner: float  # radius of its corners seen from above
    bevel: float  # radius of its top and bottom edges
    look: Look
    variant: int = 0  # which of the atlas's masks it wears
    top_face: int = 1
    pitch: float = 0.0  # the slope of its roof, whose ridge runs along its length
    tip: Floats = field(default_factory=lambda: np.eye(3))  # its axes before it is turned

    @property
    def axes(self) -> Floats:
        cos, sin = math.cos(self.turn), math.sin(self.turn)
        return np.asarray(self.tip @ [[cos, sin, 0], [-sin, cos, 0], [0, 0, 1]])

    @property
    def rise(self) -> float:
        """How far above its centre it reaches."""
        return float(self.half @ abs(self.tip[:, 2]))

    @property
    def corners(self) -> Floats:
        return np.asarray(self.centre + (_CORNERS * self.half) @ self.axes)

    @property
    def base(self) -> Floats:
        """The four corners of its underside, in order."""
        return self.corners[[0, 4, 6, 2]]

    def moved(self, by: Floats) -> "Solid":
        return replace(self, centre=self.centre + by)


def cube(rng: Rng, edge: float, look: Look) -> Solid:
    radius = look.rounding * edge
    return Solid(
        centre=np.array([0, 0, edge / 2]),
        half=np.full(3, edge / 2),
        turn=rng.uniform(0, math.tau),
        corner=radius,
        bevel=radius,
        look=look,
        variant=int(rng.integers(VARIANTS)),
        top_face=int(rng.integers(1, 7)),
    )


def any_clutter(rng: Rng) -> list[Solid]:
    """The parts of one household object at the origin, widest first."""
    makers: dict[Callable[[Rng], list[Solid]], float] = {
        coin: 2,
        pawn: 3,
        crumbs: 3,
        sweet: 2,
        pencil: 1,
        meeple: 2,
        packet: 1.5,
        mug: 0.6,
    }
    return weighted(rng, makers)(rng)


def coin(rng: Rng) -> list[Solid]:
    alloy = np.array(pick(rng, [(0.9, 0.9, 0.88), (0.95, 0.72, 0.35), (0.9, 0.5, 0.35)]))
    metal = Look(Material.METAL, alloy, roughness=rng.uniform(0.2, 1), rim=rng.random())
    look = replace(metal, veins=rng.random(), vein_colour=alloy / 3)
    return [disc(rng.uniform(0.6, 1.6), 0, 0.22, 0.05, pick(rng, [look, look, paint(rng)]))]


def pawn(rng: Rng) -> list[Solid]:
    look, foot, tall = paint(rng), rng.uniform(0.55, 1.05), rng.uniform(1.2, 2.4)
    neck, head = foot * rng.uniform(0.25, 0.7), foot * rng.uniform(0.5, 0.8)
    radii = neck + (foot - neck) * np.linspace(1, 0, 7) ** rng.uniform(1, 4)
    body = [disc(r, i * tall / 7, tall / 5, 0.12, look) for i, r in enumerate(radii)]
    return [*body, disc(head, tall - head / 2, 2 * head, head, look)]


def crumbs(rng: Rng) -> list[Solid]:
    crust = np.array([0.75, 0.55, 0.3]) ** rng.uniform(0.2, 2.5)
    look = Look(Material.PLASTIC, crust, roughness=1, veins=0.8, vein_colour=crust / 2)
    size = log_uniform(rng, 0.06, 0.33)
    lumps = []
    for _ in range(rng.integers(1, 5)):
        half = size * rng.uniform(0.4, 1, 3)
        centre = np.array([*rng.normal(0, size * 0.7, 2), half[2]])
        radius = half.min() * rng.uniform(0.6, 1)
        lumps.append(Solid(centre, half, rng.uniform(0, math.tau), radius, radius, look))
    return lumps


def sweet(rng: Rng) -> list[Solid]:
    """A bead, button, pill or glass counter."""
    radius = rng.uniform(0.35, 1.1)
    tall = 2 * radius * rng.uniform(0.3, 1)
    glass = finished(rng, Look(Material.GLASS, any_colour(rng, darkest=0.8)))
    round_one = disc(radius, 0, tall, tall / 2, glass if rng.random() < 0.25 else paint(rng))
    longer = round_one.half * (pick(rng, [1, 1, 1.5, 2]), 1, 1)
    return [replace(round_one, half=longer, turn=rng.uniform(0, math.tau))]


def pencil(rng: Rng) -> list[Solid]:
    radius = rng.uniform(0.25, 0.6)
    half = np.array([rng.uniform(2.5, 7), radius, radius])
    bevel = radius * rng.uniform(0.3, 1)
    return [Solid(half * (0, 0, 1), half, rng.uniform(0, math.tau), bevel, bevel, paint(rng))]


def packet(rng: Rng) -> list[Solid]:
    """A rubber, plug, domino or matchbox: square cornered, but far longer than it is tall."""
    width = log_uniform(rng, 0.3, 1.6)
    half = width * np.array([rng.uniform(1.9, 3.5), 1, rng.uniform(0.25, 0.9)])
    radius = half[2] * rng.uniform(0.1, 0.6)
    return [Solid(half * (0, 0, 1), half, rng.uniform(0, math.tau), radius, radius, paint(rng))]


def meeple(rng: Rng) -> list[Solid]:
    """A wooden figure, on its feet or on its back."""
    look, turn, size = paint(rng), rng.uniform(0, math.tau), rng.uniform(0.6, 1.1)
    thick, plump, standing = rng.uniform(0.4, 0.7), rng.uniform(1, 1.35), rng.random() < 0.6
    # The middle of each part, half its length and width, and the way that it points.
    arms = [(side * 0.45 + 0.22j, 0.55, 0.2, -side * 0.25) for side in (-1, 1)]
    legs = [(side * 0.45 - 0.5j, 0.55, 0.26, -side * 1.0) for side in (-1, 1)]
    parts = [*arms, *legs, (-0.05j, 0.45 * plump, 0.45, 0), (0.62j, 0.33 * plump, 0.33, 0)]
    posture = tipped(standing * math.pi / 2, 0, 0)
    solids = []
    for middle, length, width, angle in parts:
        half, tip = size * np.array([length, width * plump, thick]), tipped(0, 0, angle)
        centre = size * np.array([middle.real, middle.imag, 0]) @ posture @ tipped(0, 0, turn)
        centre[2] += size * (0.9 if standing else thick)
        solids.append(Solid(centre, half, turn, 0.8 * half[1], 0.02, look, tip=tip @ posture))
    return solids


def tipped(*about: float) -> Floats:
    """Axes, as rows, turned about a vector by its length in radians."""
    return np.asarray(Rotation.from_rotvec(about).as_matrix().T)


def mug(rng: Rng) -> list[Solid]:
    radius, tall = rng.uniform(2.5, 5), rng.uniform(1, 9)
    coffee = Look(Material.PLASTIC, np.array([0.06, 0.025, 0.01]), roughness=0)
    return [disc(radius, 0, tall, 0.3, paint(rng)), disc(radius - 0.5, tall, 0.04, 0.02, coffee)]


def paint(rng: Rng) -> Look:
    colour = any_colour(rng, darkest=0.3) * pick(rng, [1, 1, 1, 0.05])
    return Look(Material.PLASTIC, colour, roughness=rng.random(), unevenness=0)


def disc(radius: float, bottom: float, tall: float, bevel: float, look: Look) -> Solid:
    half = np.array([radius, radius, tall / 2])
    return Solid(np.array([0, 0, bottom + tall / 2]), half, 0, radius, min(bevel, *half), look)
