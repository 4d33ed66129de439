"""The nodes that compute with their inputs."""

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from mathutils import Euler, Matrix

from ..common import Array
from .arithmetic import BLENDS, MATH, VECTOR_MATH, Operation, from_hsv, length, to_hsv
from .graph import Node
from .reader import NodeFunction, Reader
from .signals import LUMINANCE, Signal, apply, constant, divide, joined, luminance, mix, saturate

TABLE_STEPS = 1024


def _of(function: Operation, *inputs: str | int) -> NodeFunction:
    return lambda read, node, _: apply(function, *(read(node[name]) for name in inputs))


def _clamped_if(is_on: bool, signal: Signal) -> Signal:
    return apply(saturate, signal) if is_on else signal


def _operation(node: Node, known: dict[str, Operation], name: str, inputs: Iterable[Signal]) -> Signal:
    signals = list(inputs)
    if name not in known:
        node.note(f"{name.replace('_', ' ').title()} is not supported, so the first input passes through")
        return signals[0]
    return apply(lambda *values: np.nan_to_num(known[name](*values)), *signals)


def _operands(read: Reader, node: Node, *indices: int) -> list[Signal]:
    return [read(node[index]) if node[index].data.enabled else constant(0) for index in indices]


def _math(read: Reader, node: Node, _: str) -> Signal:
    return _clamped_if(node.data.use_clamp, _operation(node, MATH, node.data.operation, _operands(read, node, 0, 1, 2)))


def _vector_math(read: Reader, node: Node, _: str) -> Signal:
    operation = node.data.operation
    return _operation(node, VECTOR_MATH, operation, _operands(read, node, 0, 3 if operation == "SCALE" else 1, 2))


def _mix_rgb(read: Reader, node: Node, _: str) -> Signal:
    inputs = apply(saturate, read(node[0])), read(node[1]), read(node[2])
    return _clamped_if(node.data.use_clamp, _operation(node, BLENDS, node.data.blend_type, inputs))


def _mix(read: Reader, node: Node, _: str) -> Signal:
    data = node.data
    kind = {"FLOAT": "Float", "VECTOR": "Vector", "RGBA": "Color"}[data.data_type]
    is_per_axis = kind == "Vector" and data.factor_mode == "NON_UNIFORM"
    share = _clamped_if(data.clamp_factor, read(node["Factor_Vector" if is_per_axis else "Factor_Float"]))
    a, b = read(node[f"A_{kind}"]), read(node[f"B_{kind}"])
    if kind != "Color":
        return apply(mix, a, b, share)
    return _clamped_if(data.clamp_result, _operation(node, BLENDS, data.blend_type, (share, a, b)))


def _tabulated(function: Callable[[float], Any], low: float = 0, high: float = 1) -> Operation:
    """A ramp or a curve, as a function of arrays."""
    table = np.float32([function(x) for x in np.linspace(low, high, TABLE_STEPS + 1)]).reshape(TABLE_STEPS + 1, -1)

    def look_up(value: Array) -> Array:
        place = saturate(np.nan_to_num((value - low) / (high - low))) * TABLE_STEPS
        below = np.minimum(np.floor(place), TABLE_STEPS - 1)
        rows = below[:, 0].astype(np.intp)
        return mix(table[rows], table[rows + 1], place - below)

    return look_up


def _ramp(read: Reader, node: Node, output: str) -> Signal:
    columns = slice(3) if output == "Color" else slice(3, 4)
    return apply(_tabulated(lambda x: node.data.color_ramp.evaluate(x)[columns]), read(node[0]))


def _curves(read: Reader, node: Node, _: str) -> Signal:
    mapping = node.data.mapping
    mapping.initialize()
    curves = list(mapping.curves)
    places = [point.location.x for curve in curves for point in curve.points]

    def curve_for(channel: int) -> Operation:
        def evaluate(x: float) -> float:
            return float(mapping.evaluate(curves[channel], mapping.evaluate(curves[3], x) if len(curves) == 4 else x))

        return _tabulated(evaluate, min(*places, 0), max(*places, 1))

    tables = [curve_for(channel) for channel in range(min(len(curves), 3))]

    def bend(share: Array, value: Array) -> Array:
        return mix(value, joined(*(table(value[:, [index]]) for index, table in enumerate(tables))), share)

    return apply(bend, read(node[0]), read(node[1]))


def _map_range(read: Reader, node: Node, _: str) -> Signal:
    kind, is_clamped = node.data.interpolation_type, node.data.clamp

    def convert(value: Array, start: Array, end: Array, low: Array, high: Array, steps: Array) -> Array:
        share = divide(value - start, end - start)
        if kind == "STEPPED":
            share = divide(np.floor(share * (steps + 1)), steps)
        elif kind != "LINEAR":
            t = saturate(share)
            share = t * t * (3 - 2 * t) if kind == "SMOOTHSTEP" else t**3 * (t * (6 * t - 15) + 10)
        return mix(low, high, saturate(share) if is_clamped else share)

    first = 0 if node.data.data_type == "FLOAT" else 6
    return apply(convert, *(read(node[first + index]) for index in range(6)))


def _clamp(read: Reader, node: Node, _: str) -> Signal:
    value, low, high = (read(node[index]) for index in range(3))
    if node.data.clamp_type == "RANGE":
        low, high = apply(np.minimum, low, high), apply(np.maximum, low, high)
    return apply(np.clip, value, low, high)


def _hue_saturation(hue: Array, saturation: Array, value: Array, share: Array, color: Array) -> Array:
    h, s, v = np.split(to_hsv(color), 3, axis=1)
    return np.maximum(mix(color, from_hsv(joined(h + hue + 0.5, saturate(s * saturation), v * value)), share), 0)


def _uses_hsv(node: Node) -> bool:
    mode = getattr(node.data, "mode", "HSV" if node.type.endswith("HSV") else "RGB")
    if mode == "HSL":
        node.note("HSL is read as HSV")
    return bool(mode != "RGB")


def _separate(read: Reader, node: Node, output: str) -> Signal:
    column = [socket.identifier for socket in node.data.outputs].index(output)
    whole = apply(to_hsv, read(node[0])) if _uses_hsv(node) else read(node[0])
    return apply(lambda value: value[:, [column]], whole)


def _combine(read: Reader, node: Node, _: str) -> Signal:
    whole = apply(joined, *(read(node[index]) for index in range(3)))
    return apply(from_hsv, whole) if _uses_hsv(node) else whole


def transformed(vector: Signal, kind: str, location: Any, rotation: Any, scale: Any) -> Signal:
    """As by a Mapping node of this type."""
    turn = np.float32(Euler(rotation).to_matrix())
    location, scale = np.float32(location if kind in ("POINT", "TEXTURE") else (0, 0, 0)), np.float32(scale)
    if kind == "TEXTURE":
        return apply(lambda v: divide((v - location) @ turn, scale), vector)
    if kind == "NORMAL":
        return apply(lambda v: divide(divide(v, scale) @ turn.T, length(divide(v, scale))), vector)
    return apply(lambda v: (v * scale) @ turn.T + location, vector)


def _mapping(read: Reader, node: Node, _: str) -> Signal:
    settings = (read.fixed(node[name]) for name in ("Location", "Rotation", "Scale"))
    return transformed(read(node[0]), node.data.vector_type, *settings)


def _rotate(read: Reader, node: Node, _: str) -> Signal:
    kind = node.data.rotation_type
    if kind == "EULER_XYZ":
        matrix = Euler(read.fixed(node["Rotation"])).to_matrix()
    else:
        axis = read.fixed(node["Axis"]) if kind == "AXIS_ANGLE" else kind[0]
        matrix = Matrix.Rotation(read.number(node["Angle"]), 3, axis)
    turn = np.float32(matrix if node.data.invert else matrix.transposed())
    return apply(lambda v, centre: (v - centre) @ turn + centre, read(node[0]), read(node["Center"]))


def _black_body(kelvin: Array) -> Array:
    """Planck's law under Wyman, Sloan and Shirley's fit of the CIE observer, at a luminance of 1."""
    nanometres = np.arange(390, 781, 15)

    def lobe(centre: float, below: float, above: float) -> Array:
        return np.exp(-0.5 * ((nanometres - centre) / np.where(nanometres < centre, below, above)) ** 2)

    observer = [
        1.056 * lobe(599.8, 37.9, 31.0) + 0.362 * lobe(442.0, 16.0, 26.7) - 0.065 * lobe(501.1, 20.4, 26.2),
        0.821 * lobe(568.8, 46.9, 40.5) + 0.286 * lobe(530.9, 16.3, 31.1),
        1.217 * lobe(437.0, 11.8, 36.0) + 0.681 * lobe(459.0, 26.0, 13.8),
    ]
    to_rec709 = np.array([[3.2406, -1.5372, -0.4986], [-0.9689, 1.8758, 0.0415], [0.0557, -0.2040, 1.0570]])
    spectrum = nanometres**-5.0 / np.expm1(1.4388e7 / (nanometres * np.clip(kelvin, 800, 12000)))
    color = spectrum @ (to_rec709 @ observer).T
    return np.maximum(color / (color @ LUMINANCE)[:, None], 0)


def _own_value(_read: Reader, node: Node, _output: str) -> Signal:
    return constant(node.data.outputs[0].default_value)


CONVERTERS: dict[str, NodeFunction] = {
    "VALUE": _own_value,
    "RGB": _own_value,
    "MATH": _math,
    "VECT_MATH": _vector_math,
    "MIX_RGB": _mix_rgb,
    "MIX": _mix,
    "VALTORGB": _ramp,
    "MAP_RANGE": _map_range,
    "CLAMP": _clamp,
    "MAPPING": _mapping,
    "VECTOR_ROTATE": _rotate,
    "BLACKBODY": _of(_black_body, 0),
    "RGBTOBW": _of(luminance, 0),
    "INVERT": _of(lambda share, color: mix(color, 1 - color, share), 0, 1),
    "GAMMA": _of(lambda color, gamma: np.where(color > 0, color**gamma, color), 0, 1),
    "BRIGHTCONTRAST": _of(lambda c, bright, more: np.maximum((1 + more) * c + bright - more / 2, 0), 0, 1, 2),
    "HUE_SAT": _of(_hue_saturation, 0, 1, 2, 3, 4),
    **dict.fromkeys(("CURVE_RGB", "CURVE_VEC", "CURVE_FLOAT"), _curves),
    **dict.fromkeys(("SEPARATE_COLOR", "SEPRGB", "SEPHSV", "SEPXYZ"), _separate),
    **dict.fromkeys(("COMBINE_COLOR", "COMBRGB", "COMBHSV", "COMBXYZ"), _combine),
}
