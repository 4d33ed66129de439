"""The nodes that bring something in: coordinates, textures, attributes and facts about the ray."""

import math

import numpy as np
from mathutils import Matrix

from ..common import Array, Projection, number, numbers
from .arithmetic import length
from .converters import CONVERTERS, transformed
from .graph import Node
from .images import Picture, decode_srgb, encode_srgb
from .reader import NodeFunction, Reader
from .signals import Signal, alike, apply, constant, mix, sampled, saturate
from .sources import Coordinates, Direction, IsCameraRay, Layout, Panorama, Pattern, SurfaceTexture, VertexColor

CELLS_PER_UNIT = 8  # of Raystage's patterns
MISSING_IMAGE = (1, 0, 1)  # as Cycles shows it
WRAPS = {"REPEAT": "repeat", "MIRROR": "mirror", "EXTEND": "clamp", "CLIP": "clamp"}
ALPHA = slice(3, 4)


def _coordinates(read: Reader, node: Node, output: str) -> Signal:
    if read.is_world:
        if output in ("Camera", "Window", "UV"):
            node.note(f"{output} is read as the direction")
        return sampled(Direction(node)) * (-1 if output in ("Normal", "Incoming") else 1)
    if output == "UV":
        return sampled(Coordinates(node, getattr(node.data, "uv_map", "")))
    if output in ("Generated", "Object", "Position"):
        if output == "Position" or (output == "Object" and node.data.object):
            node.note("each object's own coordinates stand for it")
        return sampled(Coordinates(node, Projection(is_generated=output == "Generated")))
    node.note(f"{output} is not supported, so one value stands for it")
    return constant({"Backfacing": 0, "Normal": (0, 0, 1), "True Normal": (0, 0, 1)}.get(output, 0.5))


def vector_of(read: Reader, node: Node, unlinked: str = "Generated") -> Signal:
    """Where a texture node looks, after its own mapping."""
    socket = node.find("Vector")
    vector = read(socket) if socket and socket.origin() else _coordinates(read, node, unlinked)
    own = node.data.texture_mapping
    return transformed(vector, own.vector_type, own.translation, own.rotation, own.scale)


def _layout(node: Node, vector: Signal, method: str) -> Layout:
    """The scale, rotation and offset that come nearest to what the nodes do to the coordinates."""
    source = next((source for source in vector.sources if isinstance(source, Coordinates)), None)
    if len(vector.sources) > (source is not None):
        node.note("coordinates that are mixed or distorted are read as plain ones")
    if source is None:
        return Layout("", tuple(numbers(vector.typical()[:2])), (0, 0), 0)
    uvs = source.uv_map._replace(method=method) if isinstance(source.uv_map, Projection) else source.uv_map
    if isinstance(uvs, Projection) and method != "FLAT":
        node.note("each face takes it from the nearest side of a box, with no blending")
    vector = vector.given({other: other.typical() for other in vector.sources if other != source})

    start, step = np.array([0.013, 0.017, 0, 0]), 1e-3  # off the places where wrapped coordinates jump
    near = vector.at({source: start + step * np.eye(3, 4, -1)})[:, :2]
    axes = (near[1:] - near[0]) / step
    offset = near[0] - start[:2] @ axes
    angle = math.atan2(axes[0, 1], axes[0, 0])
    turn = np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
    scale = (axes * turn).sum(axis=1)
    probes = vector.probes()
    if not np.allclose(probes[source][:, :2] * scale @ turn + offset, vector.at(probes)[:, :2], 1e-3, 1e-3):
        node.note("its coordinates are approximated by a scale, a rotation and an offset")
    return Layout(uvs, tuple(numbers(offset.round(6))), tuple(numbers(scale)), number(round(math.degrees(angle), 4)))


def _picture(read: Reader, node: Node) -> Picture | None:
    image = node.data.image
    if not image:
        node.note("it has no image")
        return None
    try:
        picture = read.images.picture(node.data)
    except OSError as error:
        node.note(f'the image "{image.name}" is left out: {error}')
        return None
    if image.source == "TILED":
        node.note("the first UDIM tile stands for all")
    if not picture.has_known_space and not picture.is_hdr:
        node.note(f"{image.colorspace_settings.name} is read as sRGB")
    return picture


def _color_of(node: Node, texture: SurfaceTexture, picture: Picture) -> Signal:
    """Unless the Alpha output is in use, Cycles leaves colours multiplied by alpha, as they are encoded."""
    color, alpha = sampled(texture), sampled(texture, ALPHA)
    is_used = any(link.from_socket == node.data.outputs["Alpha"] for link in node.tree.links.values())
    if is_used or not picture.alpha_is_coverage or picture.is_opaque:
        return color
    return apply(decode_srgb, apply(encode_srgb, color) * alpha) if picture.is_srgb else color * alpha


def _image(read: Reader, node: Node, output: str) -> Signal:
    data, picture = node.data, _picture(read, node)
    if not picture:
        return constant(1 if output == "Alpha" else MISSING_IMAGE)
    if data.projection in ("SPHERE", "TUBE"):
        node.note(f"the {data.projection.title()} projection is read as Flat")
    if data.interpolation == "Closest":
        node.note("Closest is read as Linear")
    vector, shown = vector_of(read, node, "UV"), picture
    if data.extension == "CLIP" and picture.has_pixels:
        shown = read.images.picture(data, is_bordered=True)
        margin = np.divide(shown.border, np.add(data.image.size, np.multiply(2, shown.border)))
        vector = vector * constant(1 - 2 * margin) + constant(margin)
    elif data.extension == "CLIP":
        node.note("Clip is read as Extend")
    layout = _layout(node, vector, "BOX" if data.projection == "BOX" else "FLAT")
    texture = SurfaceTexture(node, shown, layout, WRAPS[data.extension])
    if output == "Alpha":
        return constant(1) if data.image.alpha_mode == "NONE" and shown is picture else sampled(texture, ALPHA)
    return _color_of(node, texture, picture)


def turn_of(node: Node, vector: Signal) -> Matrix:
    """The rotation from a texture to the world that comes nearest to its mapping."""
    probes = vector.probes()
    if Direction(node) not in probes:
        node.note("its mapping is left out")
        return Matrix.Identity(3)
    directions, looked_up = probes[Direction(node)][:, :3], vector.at(probes)
    looked_up = looked_up / np.maximum(length(looked_up), 1e-12)
    left, _, right = np.linalg.svd(directions.T @ looked_up)
    turn = left @ np.diag([1, 1, np.linalg.det(left @ right)]) @ right
    if not alike(directions @ turn, looked_up):
        node.note("only the rotation of its mapping is kept")
    return Matrix(turn.tolist())


def _environment(read: Reader, node: Node, _: str) -> Signal:
    picture = _picture(read, node)
    if not picture:
        return constant(MISSING_IMAGE)
    if node.data.projection != "EQUIRECTANGULAR":
        node.note("a mirror ball is read as an equirectangular image")
    if not read.is_world:
        node.note("outside a world, its average colour stands for it")
        return constant(picture.mean)
    return sampled(Panorama(node, picture, tuple(turn_of(node, vector_of(read, node)).to_euler("XYZ"))))


def _pattern(read: Reader, node: Node, name: str) -> Signal:
    vector = vector_of(read, node) * (read.number(node["Scale"]) / CELLS_PER_UNIT)
    if read.is_world:
        node.note("it is not supported in a world, so its average stands for it")
        return constant(0.5)
    return sampled(Pattern(node, name, _layout(node, vector, "SOLID")), slice(1))


def _checker(read: Reader, node: Node, output: str) -> Signal:
    share = _pattern(read, node, "checker")
    return apply(mix, read(node["Color2"]), read(node["Color1"]), share) if output == "Color" else share


def _noise(read: Reader, node: Node, _: str) -> Signal:
    node.note("Raystage's own noise stands for it")
    return _pattern(read, node, "noise")


def _gradient(read: Reader, node: Node, _: str) -> Signal:
    kind = node.data.gradient_type

    def shade(vector: Array) -> Array:
        x, y = vector[:, :1], vector[:, 1:2]
        inside = np.maximum(1 - length(vector), 0)
        shades = {
            "LINEAR": x,
            "QUADRATIC": saturate(x) ** 2,
            "EASING": saturate(x) ** 2 * (3 - 2 * saturate(x)),
            "DIAGONAL": (x + y) / 2,
            "RADIAL": np.arctan2(y, x) / math.tau + 0.5,
            "SPHERICAL": inside,
            "QUADRATIC_SPHERE": inside**2,
        }
        return saturate(shades[kind])

    return apply(shade, vector_of(read, node))


def _vertex_color(_read: Reader, node: Node, output: str) -> Signal:
    source = VertexColor(node, node.data.layer_name)
    return sampled(source, ALPHA) if output == "Alpha" else sampled(source)


def _attribute(_read: Reader, node: Node, output: str) -> Signal:
    name = node.data.attribute_name
    if node.data.attribute_type != "GEOMETRY":
        node.note("attributes of objects and layers are not supported, so 0 stands for it")
        return constant(0)
    if output == "Vector":
        return sampled(Coordinates(node, name))
    return sampled(VertexColor(node, name), ALPHA if output == "Alpha" else slice(3))


def _light_path(read: Reader, node: Node, output: str) -> Signal:
    if read.is_world and output == "Is Camera Ray":
        return sampled(IsCameraRay(node), slice(1))
    node.note("every ray is treated alike")
    return constant(output == "Is Camera Ray")


def _fresnel(read: Reader, node: Node, output: str) -> Signal:
    node.note("its average over all angles stands for it")
    if output == "Facing":
        return constant(1 / 3)
    ior = read(node[0]) if node.type == "FRESNEL" else apply(lambda blend: 1 / (1.00001 - blend), read(node[0]))
    return apply(lambda eta: saturate((eta - 1) / (4.08567 + 1.00071 * eta)), ior)  # Kulla and Conty's fit


def _object_info(_read: Reader, node: Node, output: str) -> Signal:
    node.note(f"{output} is the same for every object")
    return constant({"Color": 1, "Alpha": 1, "Random": 0.5}.get(output, 0))


NODES: dict[str, NodeFunction] = CONVERTERS | {
    "TEX_COORD": _coordinates,
    "NEW_GEOMETRY": _coordinates,
    "UVMAP": _coordinates,
    "TEX_IMAGE": _image,
    "TEX_ENVIRONMENT": _environment,
    "TEX_CHECKER": _checker,
    "TEX_GRADIENT": _gradient,
    "VERTEX_COLOR": _vertex_color,
    "ATTRIBUTE": _attribute,
    "LIGHT_PATH": _light_path,
    "LIGHT_FALLOFF": lambda read, node, _: read(node["Strength"]),
    "FRESNEL": _fresnel,
    "LAYER_WEIGHT": _fresnel,
    "OBJECT_INFO": _object_info,
    **dict.fromkeys(("TEX_NOISE", "TEX_MUSGRAVE", "TEX_VORONOI"), _noise),
}
NODES_IN_SHADOW: dict[str, NodeFunction] = NODES | {
    "LIGHT_PATH": lambda _read, _node, output: constant(output == "Is Shadow Ray")
}
