"""Blender's lights, as Raystage's."""

import math
from typing import Any

import bpy
import numpy as np

from ..common import Array, Note, Properties, number, numbers
from ..nodes.images import Images
from ..nodes.inputs import NODES
from ..nodes.reader import Reader
from ..nodes.shaders import surface_of
from .materials import tree_of


def _color(light: Any, images: Images, note: Note) -> Array:
    color = np.array(light.color)
    if getattr(light, "use_temperature", False):
        color *= light.temperature_color
    tree = tree_of(light, note)
    if output := tree.output("OUTPUT_LIGHT") if tree else None:
        emission = surface_of(Reader(NODES, images), output["Surface"]).emission.simplified()
        for source in emission.sources:
            source.node.note("a light cannot vary, so one value stands for it")
        color *= emission.typical()
    return color


def _note_unused(light_object: Any, note: Note) -> None:
    linking = getattr(light_object, "light_linking", None)
    if linking and (linking.receiver_collection or linking.blocker_collection):
        note("light linking is left out")
    if not (light_object.visible_diffuse and light_object.visible_glossy and light_object.visible_transmission):
        note("its Ray Visibility is left out: it lights every surface")
    if not getattr(getattr(light_object.data, "cycles", None), "cast_shadow", light_object.data.use_shadow):
        note("it casts shadows all the same")


def translate_light(light_object: Any, images: Images, note: Note) -> Properties | None:
    light = light_object.data
    if light.type == "AREA" and getattr(getattr(light, "cycles", None), "is_portal", False):
        return None
    _note_unused(light_object, note)
    color = _color(light, images, note)
    energy = light.energy * 2 ** getattr(light, "exposure", 0)
    if not getattr(light, "normalize", True):
        energy *= light.area(matrix_world=light_object.matrix_world)
    if energy < 0:
        note("it is left out: a light's power cannot be negative")
        return None
    peak = max(color.max(), 1)
    common, energy = {"color": numbers(color / peak)}, energy * peak

    if light.type == "SUN":
        return common | {"type": "sun_light", "strength": number(energy), "angle": number(math.degrees(light.angle))}
    if light.type == "AREA":
        if light.spread < math.radians(179):
            note("its Spread is left out")
        if bpy.app.version < (4, 0):
            energy *= math.pi / 4  # as Cycles then took watts
        size = light.size, light.size_y if light.shape in ("RECTANGLE", "ELLIPSE") else light.size
        shape = "disc" if light.shape in ("DISK", "ELLIPSE") else "rectangle"
        return common | {"type": "area_light", "power": number(energy), "shape": shape, "size": numbers(size)}
    point = common | {"type": "point_light", "power": number(energy), "radius": number(light.shadow_soft_size)}
    if light.type == "SPOT":
        scale = np.abs(light_object.matrix_world.to_scale())
        if not np.allclose(scale, scale[0], 1e-3):
            note("its uneven scale is left out, so its cone is round and as wide as its Size")
        point |= {
            "type": "spot_light",
            "angle": number(math.degrees(light.spot_size)),
            "blend": number(light.spot_blend),
        }
    return point
