"""The colour of one point of plastic, metal or glass, compiled by Numba.

Bounced rays see the sky and the table but no other solid, so one ray a point is enough.
"""

import math
from typing import NamedTuple

from training.chance import Floats
from training.render.rays import (
    Record,
    Vec,
    along,
    compiled,
    dot,
    leaving,
    mix,
    normal_at,
    reflected,
    refracted,
    scaled,
    times,
    to_room,
    transformed,
    unit,
    vec,
)
from training.scenes.looks import Material
from training.scenes.markings import Marking

ACRYLIC = 1.5  # index of refraction
GLASS_BOUNCES = 7


class Surroundings(NamedTuple):
    skies: Floats  # the sky, ever more blurred; the last is the light on a matt face
    table: Floats  # the lit table as the camera sees it
    eye: Floats
    lens: Floats  # takes an offset from the eye to pixels of `table`
    atlas: Floats


@compiled
def _sky(skies: Floats, level: int, direction: Vec) -> Vec:
    side = skies.shape[1]
    spread = 0.49 * side / (1 + max(direction[2], 0.0))
    column = int(side / 2 + direction[0] * spread)
    row = int(side / 2 + direction[1] * spread)
    return vec(skies[level, min(max(row, 0), side - 1), min(max(column, 0), side - 1)])


@compiled
def _table(room: Surroundings, x: float, y: float) -> Vec:
    u, v, w = transformed(room.lens, along((x, y, 0.0), vec(room.eye), -1.0))
    rows, columns = room.table.shape[:2]
    row, column = min(max(v / w, 0.0), rows - 1.0), min(max(u / w, 0.0), columns - 1.0)
    return vec(room.table[int(row), int(column)])


@compiled
def _seen(room: Surroundings, slab: Record, point: Vec, direction: Vec, roughness: float) -> Vec:
    """What a ray finds when it leaves the slab; both are given in the slab's axes."""
    way = to_room(slab, direction)
    if way[2] > 0:
        blur = min(roughness, 0.999) * (len(room.skies) - 2)
        level = int(blur)
        return mix(_sky(room.skies, level, way), _sky(room.skies, level + 1, way), blur - level)
    start = along(vec(slab.centre), to_room(slab, point), 1.0)
    x, y, _ = along(start, way, min(start[2] / (1e-6 - way[2]), 6.0))
    return mix(_table(room, x, y), _sky(room.skies, -1, way), 0.12 * roughness**2)


@compiled
def _matt_light(room: Surroundings, slab: Record, point: Vec, normal: Vec) -> Vec:
    way = to_room(slab, normal)
    x, y, z = along(vec(slab.centre), to_room(slab, point), 1.0)
    bounce = _table(room, x + way[0] * (z + 0.3), y + way[1] * (z + 0.3))
    return along(_sky(room.skies, -1, way), bounce, (1 - way[2]) / 2)


@compiled
def _mask(room: Surroundings, slab: Record, marking: int, point: Vec) -> float:
    x, y, z = point[0] / slab.half[0], point[1] / slab.half[1], point[2] / slab.half[2]
    if abs(z) >= max(abs(x), abs(y)):
        face, u, v = (0 if z > 0 else 1), x, y
    elif abs(x) > abs(y):
        face, u, v = (2 if x > 0 else 3), y, z
    else:
        face, u, v = (4 if y > 0 else 5), x, z
    half = room.atlas.shape[-1] / 2
    row, column = int(half + v * (half - 1)), int(half + u * (half - 1))
    return float(room.atlas[marking, slab.variant, slab.faces[face], row, column])


@compiled
def _moulded(slab: Record, point: Vec) -> tuple[Vec, float]:
    """The normal of a face that has sunk in the mould, and how much of an edge this point is."""
    normal = normal_at(slab, point)
    edginess = min(1.0, 9 * (1 - max(abs(normal[0]), abs(normal[1]), abs(normal[2]))))
    off_centre = along(point, normal, -dot(point, normal))
    return unit(along(normal, off_centre, -slab.dimple / slab.half[0] / 2)), edginess


@compiled
def _through_glass(room: Surroundings, slab: Record, point: Vec, direction: Vec) -> Vec:
    total, left = (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
    glow = _sky(room.skies, -1, (0.0, 0.0, 1.0))
    for _ in range(GLASS_BOUNCES):
        distance = leaving(slab, point, direction)
        point = along(point, direction, distance)
        crossed = distance / (2 * slab.half[0])
        red, green, blue = vec(slab.absorption)
        kept = math.exp(-red * crossed), math.exp(-green * crossed), math.exp(-blue * crossed)
        left = times(left, kept)
        normal, edginess = _moulded(slab, point)
        scatter = slab.haze * min(crossed, 1.0) + slab.flank * min(0.3 * slab.rim, 0.25) * edginess
        if slab.marking == Marking.FLECKS:
            scatter += 0.3 * slab.ink[1] * _mask(room, slab, slab.marking, point)
        total = along(total, times(left, glow), scatter)
        out, back = refracted(direction, scaled(normal, -1.0), ACRYLIC)
        if back < 1:
            outside = _seen(room, slab, point, out, slab.roughness)
            total = along(total, times(left, outside), 1 - back)
        left = scaled(left, back * (1 - min(scatter, 0.8)))
        if max(left) < 0.002:
            break
        direction = reflected(direction, normal)
    return total


@compiled
def shade(room: Surroundings, slab: Record, point: Vec, direction: Vec) -> Vec:
    """The light that a point sends back along a ray; both are given in the slab's axes."""
    normal, edginess = _moulded(slab, point)
    colour = vec(slab.colour)
    veins = _mask(room, slab, Marking.VEINS.value, point)
    colour = mix(colour, vec(slab.vein_colour), slab.veins * veins)
    # Faces that have sunk have rippled too.
    normal = unit(along(normal, (1.0, 0.5, 0.7), slab.dimple * (veins - 0.4) * 0.4))
    light = _matt_light(room, slab, point, normal)
    mirrored = _seen(room, slab, point, reflected(direction, normal), slab.roughness)
    inward, gloss = refracted(direction, normal, 1 / ACRYLIC)
    from_above = min(1.0, max(0.0, 2.5 * normal[2]))
    if slab.material == Material.METAL:
        body = times(colour, along(times(mirrored, vec(slab.mirrors)), light, 0.012))
        uneven = max(0.1, 1 + 2.2 * normal[0] * math.sin(slab.variant))
        glint = slab.rim * edginess * uneven * from_above
        body = along(body, times(mix(colour, (1.0, 1.0, 1.0), 0.45), light), glint)
    elif slab.material == Material.GLASS:
        body = _through_glass(room, slab, point, inward)
        glint = slab.rim * edginess * (slab.flank + (1 - slab.flank) * from_above)
        glint *= 1 + 1.2 * normal[0] * math.sin(slab.variant) * (1 - slab.flank)
        body = along(body, times(times(colour, vec(slab.rim_tint)), light), max(glint, 0.0))
    else:
        sheen = _seen(room, slab, point, reflected(direction, normal), 0.95)
        body = times(colour, mix(light, mix(sheen, light, 0.5 * max(normal[2], 0.0)), slab.pearl))
        upward = max(normal[2], 0.0)
        body = scaled(body, slab.flank + (1 - slab.flank + 2 * slab.rim * edginess) * upward)
    if slab.marking != Marking.NONE:
        paint = times(vec(slab.ink), mix(light, mirrored, slab.ink_shine))
        body = mix(body, paint, _mask(room, slab, slab.marking, point))
    return times(mix(body, mirrored, gloss * slab.gloss), vec(slab.lit))
