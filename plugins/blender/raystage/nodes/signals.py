"""What flows along a link: a constant, or a function of images and other things that vary over a surface.

Values are arrays with a row for each sample, and one column for a number or three for a colour or a vector.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..common import Array
from .graph import Node

LUMINANCE = np.float32([0.2126, 0.7152, 0.0722])
PROBES = 1024
TOLERANCE = 1e-4


@dataclass(frozen=True)
class Source:
    """Something that varies. Its samples have four columns."""

    node: Node = field(compare=False)

    def typical(self) -> Array:
        """Stands in where the source cannot be used."""
        return np.float32([[0.5, 0.5, 0.5, 1]])

    def probes(self, shares: Array) -> Array:
        """Spreads numbers from 0 to 1 over the samples that can occur."""
        return shares


Samples = Mapping[Source, Array]


@functools.cache
def _shuffled_levels(seed: int) -> Array:
    return np.random.default_rng(seed).permuted(np.tile(np.linspace(0, 1, PROBES)[:, None], 4), axis=0)


class Signal:
    def __init__(self, compute: Callable[[dict[Any, Array]], Array], sources: tuple[Source, ...] = ()) -> None:
        self._compute = compute
        self.sources = sources

    def at(self, samples: Samples) -> Array:
        with np.errstate(all="ignore"):
            value = self._value({**samples})
        return value if np.isfinite(value).all() else np.nan_to_num(value, posinf=1e30, neginf=-1e30)

    def _value(self, known: dict[Any, Array]) -> Array:
        if self not in known:
            known[self] = self._compute(known)
        return known[self]

    def typical(self) -> Array:
        return self.at({source: source.typical() for source in self.sources})[0]

    def equals(self, value: float) -> bool:
        return not self.sources and bool((self.typical() == value).all())

    def given(self, fixed: Samples) -> Signal:
        rest = tuple(source for source in self.sources if source not in fixed)
        if not rest:
            return constant(self.at(fixed))
        return Signal(lambda known: self.at({source: known[source] for source in rest} | dict(fixed)), rest)

    def probes(self) -> dict[Source, Array]:
        """Samples that show how the signal behaves: each column takes every level, in an order of its own."""
        return {source: source.probes(_shuffled_levels(index)) for index, source in enumerate(self.sources)}

    def simplified(self) -> Signal:
        """Without the sources that make no difference."""
        if not self.sources:
            return self
        probes = self.probes()
        values = self.at(probes)
        idle = {key: rows[:1] for key, rows in probes.items() if alike(self.at(probes | {key: rows[:1]}), values)}
        return self.given(idle) if idle else self

    def __add__(self, other: Signal | float) -> Signal:
        return apply(np.add, self, other)

    def __mul__(self, other: Signal | float) -> Signal:
        return apply(np.multiply, self, other)

    def __truediv__(self, other: Signal | float) -> Signal:
        return apply(divide, self, other)

    def __rsub__(self, other: float) -> Signal:
        return apply(np.subtract, other, self)


def constant(value: Any) -> Signal:
    given = np.array(value, np.float32).reshape(1, -1)
    row = np.pad(given, ((0, 0), (0, 1))) if given.size == 2 else given[:, :3]
    return Signal(lambda _: row)


def sampled(source: Source, columns: slice = slice(3)) -> Signal:
    return Signal(lambda known: known[source][:, columns], (source,))


def apply(function: Callable[..., Array], *inputs: Signal | float) -> Signal:
    signals = [value if isinstance(value, Signal) else constant(value) for value in inputs]
    sources = tuple(dict.fromkeys(source for signal in signals for source in signal.sources))
    result = Signal(lambda known: function(*(signal._value(known) for signal in signals)), sources)
    return result if sources else constant(result.at({}))


def alike(a: Array, b: Array) -> bool:
    return bool(np.allclose(a, b, rtol=TOLERANCE, atol=TOLERANCE * min(1, np.abs(b).max())))


def divide(a: Array, b: Array) -> Array:
    """As Blender does it: anything over 0 is 0."""
    return np.where(b == 0, 0, a / b)


def mix(a: Array, b: Array, share: Array) -> Array:
    return a + (b - a) * share


def saturate(value: Array) -> Array:
    return np.clip(value, 0, 1)


def as_triple(value: Array) -> Array:
    return np.broadcast_to(value, (len(value), 3))


def luminance(color: Array) -> Array:
    return color if color.shape[1] == 1 else (color @ LUMINANCE)[:, None]


def average(vector: Array) -> Array:
    return vector.mean(axis=1, keepdims=True)


def joined(*columns: Array) -> Array:
    return np.concatenate([column.T for column in np.broadcast_arrays(*columns)]).T  # each column stays in one piece
