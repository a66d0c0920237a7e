"""Renders a whole table with Mitsuba.

The networks never learn from these pictures, so they test them on light that they have not seen.
"""

import math
from typing import Any

import cv2
import mitsuba
import numpy as np

from training.chance import Floats, blend
from training.render.mesh import triangles
from training.scenes.camera import Camera
from training.scenes.light import SKY_SIDE, Light
from training.scenes.looks import Material
from training.scenes.markings import Marking, atlas
from training.scenes.scene import Scene
from training.scenes.solids import Solid

mi: Any = mitsuba  # its classes exist only once a variant is chosen
mi.set_variant("scalar_rgb")
mi.set_log_level(mi.LogLevel.Error)  # it warns of the empty triangles at a sharp corner
Plugin = dict[str, Any]

TABLE_RAYS, CUBE_RAYS = 9, 36  # a pixel; glass needs far more than the bare table


def path_trace(scene: Scene, top: Floats, top_width: float) -> Floats:
    """The scene in linear RGB. `top` covers a square `top_width` edges wide about the origin."""
    camera = scene.camera
    world = mi.load_dict(
        {
            "type": "scene",
            "integrator": {"type": "path", "max_depth": 12, "rr_depth": 8},
            "sky": _sky(scene.light),
            "table": {
                "type": "rectangle",
                "to_world": mi.ScalarTransform4f().translate([0, 0, -0.004]).scale(top_width / 2),
                "bsdf": {"type": "diffuse", "reflectance": _bitmap(top)},
            },
            **{f"solid{index}": _shape(solid) for index, solid in enumerate(scene.solids)},
        }
    )
    picture = _window(world, camera, (0, 0, camera.width, camera.height), TABLE_RAYS)
    for piece in scene.pieces:
        corners = camera.project(piece.solid.corners)
        box = np.clip(
            [corners.min(axis=0), corners.max(axis=0) + 1], 0, (camera.width, camera.height)
        )
        left, upper, right, lower = box.astype(int).ravel().tolist()
        picture[upper:lower, left:right] = _window(
            world, camera, (left, upper, right, lower), CUBE_RAYS
        )
    return np.minimum(picture, 6)


def _window(world: Any, camera: Camera, box: tuple[int, int, int, int], rays: int) -> Floats:
    left, upper, right, lower = box
    eye, sight, up = camera.position, camera.axes[2], -camera.axes[1]
    sensor = {
        "type": "perspective",
        "fov": math.degrees(2 * math.atan(camera.width / 2 / camera.focal)),
        "to_world": mi.ScalarTransform4f().look_at(
            eye.tolist(), (eye + sight).tolist(), up.tolist()
        ),
        "sampler": {"type": "multijitter", "sample_count": rays},
        "film": {
            "type": "hdrfilm",
            "width": camera.width,
            "height": camera.height,
            "crop_offset_x": left,
            "crop_offset_y": upper,
            "crop_width": right - left,
            "crop_height": lower - upper,
            "rfilter": {"type": "box"},
        },
    }
    return np.array(mi.render(world, sensor=mi.load_dict(sensor)), np.float32)


def _sky(light: Light) -> Plugin:
    turn, down = np.meshgrid(np.linspace(0, math.tau, 256), np.linspace(0, math.pi, 128))
    reach = np.tan(np.minimum(down, math.pi / 2) / 2) * 0.49
    x, y = (((0.5 + reach * f(turn)) * SKY_SIDE).astype(np.float32) for f in (np.cos, np.sin))
    panorama = cv2.remap(light.sky, x, y, cv2.INTER_LINEAR)
    panorama[down > math.pi / 2] = 0
    upright = mi.ScalarTransform4f().rotate([1, 0, 0], 90)
    return {"type": "envmap", "bitmap": mi.Bitmap(panorama), "to_world": upright}


def _shape(solid: Solid) -> Any:
    mesh = triangles(solid)
    count = len(mesh.points)
    properties = mi.Properties()
    properties["bsdf"] = mi.load_dict(_material(solid))
    shape = mi.Mesh(
        "", 3 * count, count, properties, has_vertex_normals=True, has_vertex_texcoords=True
    )
    buffers = mi.traverse(shape)
    buffers["vertex_positions"] = mesh.points.astype(np.float32).ravel()
    buffers["faces"] = np.arange(3 * count, dtype=np.uint32)
    buffers["vertex_texcoords"] = mesh.uv.astype(np.float32).ravel()
    buffers.update()
    # Setting the positions recomputes the normals, so ours go in afterwards.
    buffers["vertex_normals"] = mesh.normals.astype(np.float32).ravel()
    buffers.update()
    return shape


def _material(solid: Solid) -> Plugin:
    look, top = solid.look, solid.top_face - 1
    faces = [top, 5 - top, *(face for face in range(6) if face not in (top, 5 - top))]
    veins, marks = (
        np.hstack(list(atlas()[m, solid.variant, faces])) for m in (Marking.VEINS, look.marking)
    )
    colour = blend(look.colour, look.vein_colour, look.veins * veins)
    if look.material is Material.GLASS:
        # It tints on the way in and again on the way out.
        glass = {"type": "dielectric", "specular_transmittance": _bitmap(np.sqrt(colour))}
        paint = {"type": "diffuse", "reflectance": _bitmap(blend(colour, look.ink, marks))}
        cover = _bitmap(np.maximum(marks, look.haze / 2))
        return {"type": "blendbsdf", "weight": cover, "glass": glass, "paint": paint}
    metal = look.material is Material.METAL
    return {
        "type": "principled",
        "base_color": _bitmap(blend(colour, look.ink, marks)),
        "metallic": 1.0 if metal else _bitmap(np.maximum(marks * look.ink_shine, look.pearl / 2)),
        "roughness": 0.08 + 0.3 * look.roughness if metal else 0.25 + 0.35 * look.roughness,
    }


def _bitmap(values: Floats) -> Plugin:
    pixels = np.ascontiguousarray(np.clip(values, 0, 1), np.float32)
    return {"type": "bitmap", "bitmap": mi.Bitmap(pixels), "raw": True}
