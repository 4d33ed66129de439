"""The things that vary over a surface or over the sky."""

from dataclasses import dataclass

import numpy as np

from ..common import Array, Projection, Uvs
from .images import Picture
from .signals import Source


@dataclass(frozen=True)
class Coordinates(Source):
    uv_map: Uvs

    def probes(self, shares: Array) -> Array:
        return shares * [1, 1, isinstance(self.uv_map, Projection), 0]

    def typical(self) -> Array:
        return np.float32([[0.5, 0.5, 0, 0]])


@dataclass(frozen=True)
class Direction(Source):
    """From the scene towards the world."""

    def probes(self, shares: Array) -> Array:
        return (shares - 0.5) / np.linalg.norm(shares[:, :3] - 0.5, axis=1, keepdims=True)


@dataclass(frozen=True)
class IsCameraRay(Source):
    def probes(self, shares: Array) -> Array:
        return np.round(shares)

    def typical(self) -> Array:
        return np.zeros((1, 4), np.float32)


@dataclass(frozen=True)
class VertexColor(Source):
    attribute: str  # "" is the one that renders use

    def typical(self) -> Array:
        return np.ones((1, 4), np.float32)


@dataclass(frozen=True)
class Layout:
    uv_map: Uvs
    offset: tuple[float, ...]
    scale: tuple[float, ...]
    rotation: float


@dataclass(frozen=True)
class Pattern(Source):
    """Its samples are the share of its first colour."""

    name: str
    layout: Layout

    def probes(self, shares: Array) -> Array:
        levels = np.repeat(shares[:, :1], 4, axis=1)
        return np.round(levels) if self.name == "checker" else levels


@dataclass(frozen=True)
class Texture(Source):
    picture: Picture

    def typical(self) -> Array:
        return self.picture.mean

    def probes(self, shares: Array) -> Array:
        return np.where(shares > 0.9, shares * [50, 50, 50, 1], shares) if self.picture.is_hdr else shares


@dataclass(frozen=True)
class SurfaceTexture(Texture):
    layout: Layout
    wrap: str


@dataclass(frozen=True)
class Panorama(Texture):
    turn: tuple[float, ...]  # Euler angles, from the image to the world
