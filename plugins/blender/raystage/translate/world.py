"""Blender's world, as Raystage's environment and perhaps a sun."""

import math
from typing import Any

import numpy as np
from mathutils import Euler, Vector

from ..common import Array, Note, Properties, by_columns, number, numbers
from ..nodes.images import Images, pixel_fields
from ..nodes.inputs import NODES
from ..nodes.maps import bake, best_line, digest_of_bake
from ..nodes.reader import Reader
from ..nodes.shaders import surface_of
from ..nodes.signals import Signal, alike, apply, as_triple, constant
from ..nodes.sky import Sun, sky
from ..nodes.sources import Direction, IsCameraRay, Panorama
from ..report import tolerating_faults
from .materials import tree_of

PAINTED_HEIGHT = 256  # pixels, of a world that is computed


def translate_world(world: Any, images: Images, note: Note) -> tuple[Properties, Properties | None]:
    if world is None:
        return {"environment": "none"}, None
    entity, sun = _translate_light(world, images, note)
    if rays := getattr(world.original, "cycles_visibility", None):
        if not (rays.diffuse and rays.glossy and rays.transmission):
            note("its Ray Visibility is left out, except for the camera: it lights every surface")
        if not rays.camera:
            entity |= {"backdrop": "color", "backdrop_color": [0, 0, 0]}
    return entity, sun


def _translate_light(world: Any, images: Images, note: Note) -> tuple[Properties, Properties | None]:
    with tolerating_faults(note):
        tree = tree_of(world, note)
        if output := tree.output("OUTPUT_WORLD") if tree else None:
            if volume := output["Volume"].origin():
                volume.node.note("it is left out: a world has no volume")
            read = Reader(NODES | {"TEX_SKY": sky}, images, is_world=True)
            radiance, backdrop = _split_backdrop(apply(as_triple, surface_of(read, output["Surface"]).emission))
            radiance, sun = _split_sun(radiance)
            return _environment(radiance.simplified(), images) | backdrop, sun
    return _environment(constant(world.color), images), None


def _split_backdrop(radiance: Signal) -> tuple[Signal, Properties]:
    radiance = radiance.simplified()
    ray = next((source for source in radiance.sources if isinstance(source, IsCameraRay)), None)
    if ray is None:
        return radiance, {}
    seen = radiance.given({ray: np.ones((1, 4))}).simplified()
    if seen.sources:
        ray.node.note("the camera sees the world that lights the scene")
    backdrop = {} if seen.sources else {"backdrop": "color", "backdrop_color": numbers(seen.typical())}
    return radiance.given({ray: ray.typical()}).simplified(), backdrop


def _split_sun(radiance: Signal) -> tuple[Signal, Properties | None]:
    suns = [source for source in radiance.sources if isinstance(source, Sun)]
    rest = radiance.given({sun: sun.typical() for sun in suns})
    if not suns:
        return rest, None
    sun, bright = suns[0], 1e4
    gain = (radiance.given({sun: np.full((1, 4), bright)}).typical() - rest.typical()) / bright
    irradiance = np.maximum(gain * sun.irradiance, 0)
    if not irradiance.any():
        return rest, None
    light = {"type": "sun_light", "name": "Sky's Sun", "angle": number(math.degrees(sun.angle))}
    light |= {"color": numbers(irradiance / irradiance.max()), "strength": number(irradiance.max())}
    return rest, light | {"matrix": by_columns(Vector(sun.direction).to_track_quat("Z", "Y").to_matrix().to_4x4())}


def _environment(radiance: Signal, images: Images) -> Properties:
    if not radiance.sources:
        color = np.maximum(radiance.typical(), 0)
        return {"environment": "uniform", "color": numbers(color)} if color.any() else {"environment": "none"}
    panoramas = [source for source in radiance.sources if isinstance(source, Panorama)]
    probes = radiance.probes()
    strength = float(np.abs(radiance.at(probes)).mean()) or 1
    is_one_image = len(panoramas) == len(radiance.sources) and len({panorama.turn for panorama in panoramas}) == 1
    x, y, z = np.degrees(panoramas[0].turn).round(4) if is_one_image else (0, 0, 0)
    world = {"environment": "image", "tilt": numbers((x, y)), "rotation": number(z)}

    if is_one_image and len(panoramas) == 1:
        picture = panoramas[0].picture
        line = best_line(probes[panoramas[0]], radiance.at(probes))
        is_read_alike = picture.is_hdr or picture.is_srgb
        if is_read_alike and line.is_exact and not line.low.any() and alike(line.high, line.high[:1]):
            return world | {"image": images.send(picture), "strength": number(line.high[0])}

    shares = radiance / strength  # so that a change of strength does not bake it again
    turns = [panorama.turn for panorama in panoramas if not is_one_image]
    name = images.mirror.asset(
        "image",
        digest_of_bake(shares, panoramas, turns),
        lambda: pixel_fields(bake(shares, panoramas) if is_one_image else _paint(shares, panoramas)),
    )
    return world | {"image": name, "strength": number(strength)}


def _paint(radiance: Signal, panoramas: list[Panorama]) -> Array:
    images = [panorama.picture.pixels() for panorama in panoramas]
    height = min(max([PAINTED_HEIGHT, *map(len, images)]), 4 * PAINTED_HEIGHT)
    up = ((np.arange(height) + 0.5) / height - 0.5) * math.pi
    around, up = np.meshgrid((0.5 - (np.arange(2 * height) + 0.5) / (2 * height)) * math.tau, up)
    directions = np.dstack([np.cos(up) * np.cos(around), np.cos(up) * np.sin(around), np.sin(up)]).reshape(-1, 3)
    samples = {source: directions if isinstance(source, Direction) else source.typical() for source in radiance.sources}
    for panorama, image in zip(panoramas, images, strict=True):
        x, y, z = (directions @ np.array(Euler(panorama.turn).to_matrix())).T
        rows = (np.arctan2(z, np.hypot(x, y)) / math.pi + 0.5) * image.shape[0]
        columns = (0.5 - np.arctan2(y, x) / math.tau) * image.shape[1]
        samples[panorama] = image[rows.astype(int).clip(0, len(image) - 1), columns.astype(int) % image.shape[1]]
    return radiance.at(samples).astype(np.float32).reshape(height, 2 * height, 3)
