"""A second look at a place where a player says that a cube is."""

import math

import numpy as np

from calibration.labels import cube_at
from scoring.corrections import in_frame
from scoring.cubes import Cube, Kind, Point, Size, Table
from scoring.dungeon_drop.floor import small_edges
from vision.networks.classifier import predict
from vision.photo import Photo
from vision.photo.crops import Pyramid

# The chance of a cube. The player's word is strong evidence, but bare wood can reach 0.3.
PLAUSIBLE = 0.35


def look_again(photo: Photo, table: Table, point: Point) -> Cube | None:
    """An unnamed cube at `point`, if one as large as those in `table` may lie there."""
    nearest = cube_at(table.cubes, point, reach=math.inf)
    if nearest is None or not in_frame(table, point):
        return None
    edges = np.array([size.edge for size in Size]) * small_edges([nearest]) / photo.scale
    centres = np.full(len(edges), complex(*point) / photo.scale)
    picture = Pyramid(photo.pixels)
    predictions = predict(picture.crops(centres, edges))
    best = int(predictions.is_cube.argmax())
    if predictions.is_cube[best] < PLAUSIBLE:
        return None
    # A tap is off the middle, and the classifier places a cube best when it is centred.
    rough = predictions.poses(centres, edges)
    poses = predict(picture.crops(rough.centre, rough.edge)).poses(rough.centre, rough.edge)
    middle = complex(poses.centre[best]) * photo.scale
    corners = (complex(corner) * photo.scale for corner in poses.bases[best])
    footprint = tuple((corner.real, corner.imag) for corner in corners)
    return Cube(Kind.UNKNOWN, list(Size)[best], middle.real, middle.imag, footprint)
