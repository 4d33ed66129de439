"""Blender's materials, as Raystage's."""

from typing import Any

import bpy
import numpy as np

from ..common import Note, Properties, number, numbers
from ..nodes.graph import Node, Socket, Tree
from ..nodes.images import Images
from ..nodes.inputs import NODES, NODES_IN_SHADOW
from ..nodes.maps import Maps
from ..nodes.reader import Reader
from ..nodes.shaders import Surface, clear_pane, surface_of
from ..report import tolerating_faults
from .meshes import Layers

# Inputs that matter only where another is above 0.
DEPENDENT = {"coat_roughness": "coat", "coat_ior": "coat", "coat_tint": "coat", "anisotropy_rotation": "anisotropy"}
DEPENDENT |= {"sheen_roughness": "sheen", "sheen_tint": "sheen"}
CLEAR_ROUGHNESS = 0.1  # the most of glass that can be seen through


def tree_of(data: Any, note: Note) -> Tree | None:
    """Of a material, a light or a world. Since Blender 5.0 their nodes are always in use."""
    is_used = data.node_tree and (bpy.app.version >= (5, 0) or data.use_nodes)
    return Tree(data.node_tree, note) if is_used else None


def translate_material(material: Any, images: Images, note: Note) -> tuple[Properties, Layers]:
    plain = {"base_color": numbers(material.diffuse_color[:3]), "metallic": number(material.metallic)}
    plain |= {"roughness": number(material.roughness), "specular": number(material.specular_intensity)}
    with tolerating_faults(note):
        if tree := tree_of(material, note):
            output = tree.output("OUTPUT_MATERIAL")
            if output is None:
                note("it has no Material Output node, so its viewport colour stands for it")
                return plain, Layers()
            maps = _translate_output(Reader(NODES, images), output)
            uvs, second_uvs, *_ = *maps.uv_maps, None, None
            return maps.properties, Layers(uvs or "", second_uvs, maps.color_attribute or "")
    return plain, Layers()


def _surface_of(read: Reader, output: Node) -> Surface:
    """Window glass is commonly made transparent to shadow rays alone."""
    surface = surface_of(read, output["Surface"])
    if "transmission" not in surface.inputs or not surface.inputs["transmission"].equals(1):
        return surface
    in_shadow = surface_of(Reader(NODES_IN_SHADOW, read.images), output["Surface"])
    if in_shadow.alpha.typical()[0] >= surface.alpha.typical()[0]:
        return surface
    if surface.inputs["roughness"].typical()[0] > CLEAR_ROUGHNESS:
        output.note("frosted glass casts a shadow all the same")
        return surface
    output.note("glass that casts no shadow is rendered as a pane, which neither bends nor tints light")
    return clear_pane(surface)


def _translate_output(read: Reader, output: Node) -> Maps:
    maps, surface = Maps(read.images), _surface_of(read, output)
    for key, signal in surface.inputs.items():
        if key not in DEPENDENT or not surface.inputs[DEPENDENT[key]].equals(0):
            maps.bind(key, signal)
    if not surface.inputs:
        maps.properties |= {"model": "lambert", "base_color": [0, 0, 0]}
    maps.bind("emission", surface.emission)
    maps.bind("alpha", surface.alpha)
    maps.properties |= surface.settings
    _bind_relief(read, maps, surface.normal)
    _bind_displacement(read, maps, output["Displacement"])
    _bind_volume(read, maps, output)
    return maps


def _bind_relief(read: Reader, maps: Maps, normal: Socket | None) -> None:
    origin = normal.origin() if normal else None
    if origin is None:
        return
    node = origin.node
    if node.type == "NORMAL_MAP" and node.data.space == "TANGENT":
        maps.bind("normal", read(node["Color"]))
        maps.properties["normal_strength"] = number(read.number(node["Strength"]))
        if getattr(node.data, "convention", None) == "DIRECTX":
            maps.properties["normal_format"] = "directx"
        return
    if node.type == "BUMP":
        height = read.number(node["Strength"]) * read.number(node["Distance"])
        _bind_height(read, maps, node, -height if node.data.invert else height)
    elif node.type == "NORMAL_MAP":
        node.note("it is left out: only tangent space is supported")
    elif origin.name != "Normal" or node.type == "BEVEL":
        node.note("it is left out: only Normal Map and Bump nodes change the normal")
    _bind_relief(read, maps, node.find("Normal"))


def _bind_height(read: Reader, maps: Maps, node: Node, metres: float) -> None:
    if "bump_map" in maps.properties:
        node.note("it is left out: a material has one bump map")
    else:
        maps.bind("bump", read(node["Height"]) * metres)


def _bind_displacement(read: Reader, maps: Maps, socket: Socket) -> None:
    if origin := socket.origin():
        if origin.node.type == "DISPLACEMENT":
            origin.node.note("it is rendered as a bump, which moves nothing")
            _bind_height(read, maps, origin.node, read.number(origin.node["Scale"]))
        else:
            origin.node.note("it is left out: only a Displacement node can displace")


def _bind_volume(read: Reader, maps: Maps, output: Node) -> None:
    origin = output["Volume"].origin()
    if origin is None:
        return
    node = origin.node
    if node.type == "VOLUME_ABSORPTION" and maps.properties.get("transmission"):
        density = max(read.number(node["Density"]), 1e-6)
        left = np.exp(np.minimum(read.fixed(node["Color"]), 1) - 1)
        maps.properties |= {"absorption_color": numbers(left), "absorption_distance": number(1 / density)}
        return
    node.note("it is left out: the only volume is absorption in glass")
    if not output["Surface"].origin():
        maps.properties["alpha"] = 0
