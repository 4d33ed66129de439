"""The operations of the Math, Vector Math and Mix nodes."""

from collections.abc import Callable

import numpy as np

from ..common import Array
from .signals import as_triple, divide, joined, mix, saturate

Operation = Callable[..., Array]


def _power(a: Array, b: Array) -> Array:
    return np.where((a < 0) & (b != np.round(b)), 0, np.power(a, b))


def _wrap(value: Array, high: Array, low: Array) -> Array:
    return np.where(high == low, low, value - (high - low) * np.floor((value - low) / (high - low)))


def _smooth_minimum(a: Array, b: Array, distance: Array) -> Array:
    closeness = divide(np.maximum(distance - np.abs(a - b), 0), distance)
    return np.minimum(a, b) - closeness**3 * distance / 6


def _unary(function: Operation) -> Operation:
    return lambda a, _b, _c: function(a)


def _binary(function: Operation) -> Operation:
    return lambda a, b, _c: function(a, b)


# A result that is not a number becomes 0, as Blender's does.
MATH: dict[str, Operation] = {
    "ADD": _binary(np.add),
    "SUBTRACT": _binary(np.subtract),
    "MULTIPLY": _binary(np.multiply),
    "DIVIDE": _binary(divide),
    "MULTIPLY_ADD": lambda a, b, c: a * b + c,
    "POWER": _binary(_power),
    "LOGARITHM": _binary(lambda a, b: np.where((a > 0) & (b > 0), divide(np.log(a), np.log(b)), 0)),
    "SQRT": _unary(np.sqrt),
    "INVERSE_SQRT": _unary(lambda a: divide(1, np.sqrt(a))),
    "ABSOLUTE": _unary(np.abs),
    "EXPONENT": _unary(np.exp),
    "MINIMUM": _binary(np.minimum),
    "MAXIMUM": _binary(np.maximum),
    "LESS_THAN": _binary(lambda a, b: (a < b).astype(np.float32)),
    "GREATER_THAN": _binary(lambda a, b: (a > b).astype(np.float32)),
    "SIGN": _unary(np.sign),
    "COMPARE": lambda a, b, c: (np.abs(a - b) <= np.maximum(c, 1e-7)).astype(np.float32),
    "SMOOTH_MIN": _smooth_minimum,
    "SMOOTH_MAX": lambda a, b, c: -_smooth_minimum(-a, -b, c),
    "ROUND": _unary(lambda a: np.floor(a + 0.5)),
    "FLOOR": _unary(np.floor),
    "CEIL": _unary(np.ceil),
    "TRUNC": _unary(np.trunc),
    "FRACT": _unary(lambda a: a - np.floor(a)),
    "MODULO": _binary(np.fmod),
    "FLOORED_MODULO": _binary(np.mod),
    "WRAP": _wrap,
    "SNAP": _binary(lambda a, b: np.floor(divide(a, b)) * b),
    "PINGPONG": _binary(lambda a, b: np.abs(np.mod(a - b, 2 * b) - b)),
    "SINE": _unary(np.sin),
    "COSINE": _unary(np.cos),
    "TANGENT": _unary(np.tan),
    "ARCSINE": _unary(lambda a: np.arcsin(np.clip(a, -1, 1))),
    "ARCCOSINE": _unary(lambda a: np.arccos(np.clip(a, -1, 1))),
    "ARCTANGENT": _unary(np.arctan),
    "ARCTAN2": _binary(np.arctan2),
    "SINH": _unary(np.sinh),
    "COSH": _unary(np.cosh),
    "TANH": _unary(np.tanh),
    "RADIANS": _unary(np.radians),
    "DEGREES": _unary(np.degrees),
}


def length(vector: Array) -> Array:
    return np.linalg.norm(vector, axis=1, keepdims=True)


VECTOR_MATH: dict[str, Operation] = MATH | {
    "FRACTION": MATH["FRACT"],
    "SCALE": MATH["MULTIPLY"],
    "CROSS_PRODUCT": _binary(np.cross),
    "DOT_PRODUCT": _binary(lambda a, b: (a * b).sum(axis=1, keepdims=True)),
    "DISTANCE": _binary(lambda a, b: length(a - b)),
    "LENGTH": _unary(length),
    "NORMALIZE": _unary(lambda a: divide(a, length(a))),
}


def to_hsv(color: Array) -> Array:
    red, green, blue = np.split(as_triple(color), 3, axis=1)
    value = color.max(axis=1, keepdims=True)
    span = value - color.min(axis=1, keepdims=True)
    sixths = np.select(
        [red == value, green == value],
        [divide(green - blue, span), 2 + divide(blue - red, span)],
        4 + divide(red - green, span),
    )
    return joined(np.mod(sixths / 6, 1), divide(span, value), value)


def from_hsv(hsv: Array) -> Array:
    hue, saturation, value = np.split(hsv, 3, axis=1)
    pure = saturate(np.abs(np.mod(6 * hue + np.float32([0, 4, 2]), 6) - 3) - 1)
    return value * mix(1, pure, saturation)


def _with_hsv_of(a: Array, b: Array, parts: tuple[int, int, int]) -> Array:
    """The hue, saturation or value of b, and the rest of a. A grey has no hue to give or take."""
    ours, theirs = to_hsv(a), to_hsv(b)
    is_grey = (theirs if parts[0] else ours)[:, 1:2] == 0
    return np.where(is_grey & (parts[2] == 0), a, from_hsv(np.where(parts, theirs, ours)))


def _faded(blend: Operation) -> Operation:
    return lambda share, a, b: mix(a, blend(a, b), share)


def _dodge(share: Array, a: Array, b: Array) -> Array:
    rest = 1 - share * b
    return np.where(a == 0, 0, np.where(rest <= 0, 1, np.minimum(a / rest, 1)))


def _burn(share: Array, a: Array, b: Array) -> Array:
    rest = mix(1, b, share)
    return np.where(rest <= 0, 0, saturate(1 - (1 - a) / rest))


BLENDS: dict[str, Operation] = {
    "MIX": _faded(lambda _a, b: b),
    "DARKEN": _faded(np.minimum),
    "MULTIPLY": _faded(np.multiply),
    "BURN": _burn,
    "LIGHTEN": _faded(np.maximum),
    "SCREEN": _faded(lambda a, b: a + b - a * b),
    "DODGE": _dodge,
    "ADD": _faded(np.add),
    "OVERLAY": _faded(lambda a, b: np.where(a < 0.5, 2 * a * b, 1 - 2 * (1 - a) * (1 - b))),
    "SOFT_LIGHT": _faded(lambda a, b: (1 - a) * a * b + a * (a + b - a * b)),
    "LINEAR_LIGHT": _faded(lambda a, b: a + 2 * b - 1),
    "DIFFERENCE": _faded(lambda a, b: np.abs(a - b)),
    "EXCLUSION": lambda share, a, b: np.maximum(mix(a, a + b - 2 * a * b, share), 0),
    "SUBTRACT": _faded(np.subtract),
    "DIVIDE": _faded(lambda a, b: np.where(b == 0, a, a / b)),
    "HUE": _faded(lambda a, b: _with_hsv_of(a, b, (1, 0, 0))),
    "SATURATION": _faded(lambda a, b: _with_hsv_of(a, b, (0, 1, 0))),
    "COLOR": _faded(lambda a, b: _with_hsv_of(a, b, (1, 1, 0))),
    "VALUE": _faded(lambda a, b: _with_hsv_of(a, b, (0, 0, 1))),
}
