"""The Sky Texture node: sunlight that is scattered by air and dust, after Nishita et al., with Bruneton's constants."""

import math
from dataclasses import dataclass

import numpy as np

from ..common import Array
from .arithmetic import Operation
from .graph import Node
from .inputs import turn_of, vector_of
from .reader import Reader
from .signals import Signal, Source, apply, divide, mix, sampled

EARTH, TOP = 6360e3, 6420e3  # radii in metres
AIR = np.array([6.6e-6, 12.4e-6, 28.5e-6])  # per metre at sea level, for red, green and blue
DUST = np.full(3, 2e-5)
OZONE = np.array([2.3e-6, 1.6e-6, 0.0])
SUNLIGHT = np.array([191.0, 177.0, 165.0])  # irradiance above the air, in the units of Blender's sky
DISC_SHARE = np.array([0.94, 0.89, 0.83])  # of that, in the disc of Cycles's sun, as measured
FORWARDNESS = 0.76  # of dust
# What later bounces add to the air's phase function, under a sun on the horizon and overhead. Fitted to Cycles's sky.
LATER_BOUNCES = np.array([[0.01, 0.02, 0.048], [0.06, 0.088, 0.097]])
OLDER_SKIES = {"PREETHAM": 0.17, "HOSEK_WILKIE": 0.027}  # their brightness beside this one's


@dataclass(frozen=True)
class Sun(Source):
    """The disc, which becomes a light. Its samples are its radiance."""

    direction: tuple[float, ...]
    irradiance: tuple[float, ...]
    angle: float

    def typical(self) -> Array:
        return np.zeros((1, 4), np.float32)


def _march(start: Array, direction: Array, steps: int) -> tuple[Array, Array]:
    """Points along rays to the edge of the air or to the ground, closer at first, and the lengths they stand for."""
    along, square = (start * direction).sum(axis=-1, keepdims=True), (start**2).sum(axis=-1, keepdims=True)
    to_ground = along**2 - square + EARTH**2
    reach = -along + np.where(
        (along < 0) & (to_ground > 0), -np.sqrt(np.abs(to_ground)), np.sqrt(np.abs(along**2 - square + TOP**2))
    )
    ends = np.linspace(0, 1, steps + 1) ** 2
    distances = reach * (ends[1:] + ends[:-1]) / 2
    return start[..., None, :] + direction[..., None, :] * distances[..., None], (reach * np.diff(ends))[..., None]


@dataclass
class Atmosphere:
    sun: Array
    air: float
    dust: float
    ozone: float
    altitude: float

    def _densities(self, points: Array) -> tuple[Array, Array, Array]:
        """Scattering by air, scattering by dust, and all that is lost, per metre."""
        height = np.maximum(np.linalg.norm(points, axis=-1, keepdims=True) - EARTH, 0)
        air, dust = self.air * AIR * np.exp(-height / 8000), self.dust * DUST * np.exp(-height / 1200)
        return air, dust, air + 1.11 * dust + self.ozone * OZONE * np.maximum(1 - np.abs(height - 25e3) / 15e3, 0)

    def sunlight_at(self, points: Array) -> Array:
        path, lengths = _march(points, self.sun, 8)
        along = points @ self.sun
        is_lit = (along >= 0) | ((points**2).sum(axis=-1) - along**2 > EARTH**2)
        return SUNLIGHT * is_lit[..., None] * np.exp(-(self._densities(path)[2] * lengths).sum(axis=-2))

    def eye(self) -> Array:
        return np.array([0, 0, EARTH + min(max(self.altitude, 1), 59e3)])

    def scattered(self, directions: Array) -> tuple[Array, Array]:
        """Towards the eye by air and by dust, before their phase functions."""
        path, lengths = _march(self.eye(), directions, 16)
        air, dust, lost = self._densities(path)
        depth = lost * lengths
        light = self.sunlight_at(path) * np.exp(depth - depth.cumsum(axis=-2)) * divide(-np.expm1(-depth), lost)
        return (light * air).sum(axis=-2), (light * dust).sum(axis=-2)


def _radiance(atmosphere: Atmosphere, is_multiple: bool) -> Operation:
    """The smooth part is tabulated by height and by bearing from the sun."""
    rows, columns, sun = 128, 16, atmosphere.sun
    root = (np.arange(rows) + 0.5) / rows * 2 - 1
    height, bearing = np.meshgrid(root * np.abs(root), np.linspace(0, math.pi, columns), indexing="ij")
    bearing = bearing + math.atan2(sun[1], sun[0])
    across = np.sqrt(1 - height**2)
    with np.errstate(all="ignore"):
        table = np.dstack(atmosphere.scattered(np.dstack([across * np.cos(bearing), across * np.sin(bearing), height])))

    def radiance(vector: Array) -> Array:
        unit = divide(vector, np.linalg.norm(vector, axis=1, keepdims=True))
        up = unit[:, 2]
        turn = np.abs(np.angle((unit[:, 0] + 1j * unit[:, 1]) * complex(sun[0], -sun[1]))) / math.pi
        y = np.clip((np.sign(up) * np.sqrt(np.abs(up)) + 1) / 2 * rows - 0.5, 0, rows - 1.001)
        x = np.minimum(turn * (columns - 1), columns - 1.001)
        row, column, dy, dx = y.astype(int), x.astype(int), y[:, None] % 1, x[:, None] % 1
        both = sum(
            table[row + j, column + i] * (dy if j else 1 - dy) * (dx if i else 1 - dx) for j in (0, 1) for i in (0, 1)
        )
        air, dust = np.split(both, 2, axis=1)
        cosine, g = (unit @ sun)[:, None], FORWARDNESS
        peak = 2 * (1 - g * g) / ((2 + g * g) * (1 + g * g - 2 * g * cosine) ** 1.5)
        later = air * mix(LATER_BOUNCES[0], LATER_BOUNCES[1], max(sun[2], 0)) if is_multiple else 0
        return 3 / (16 * math.pi) * (1 + cosine**2) * (air + dust * peak) + later

    return radiance


def sky(read: Reader, node: Node, _: str) -> Signal:
    data = node.data
    node.note("Raystage's own model of the air stands for it")
    if data.sky_type in OLDER_SKIES:
        atmosphere = Atmosphere(np.array(data.sun_direction.normalized()), 1, data.turbidity / 2, 1, 0)
        upwards = apply(lambda vector: np.maximum(vector, [-np.inf, -np.inf, 0.01]), vector_of(read, node))
        return apply(_radiance(atmosphere, False), upwards) * OLDER_SKIES[data.sky_type]

    up, around = data.sun_elevation, data.sun_rotation
    towards = np.array([math.cos(up) * math.sin(around), math.cos(up) * math.cos(around), math.sin(up)])
    dust = data.aerosol_density if hasattr(data, "aerosol_density") else data.dust_density
    atmosphere = Atmosphere(towards, data.air_density, dust, data.ozone_density, data.altitude)
    light = apply(_radiance(atmosphere, data.sky_type == "MULTIPLE_SCATTERING"), vector_of(read, node))
    if not data.sun_disc:
        return light
    irradiance = atmosphere.sunlight_at(atmosphere.eye()) * DISC_SHARE * data.sun_intensity
    in_world = np.array(turn_of(node, vector_of(read, node))) @ towards
    return light + sampled(Sun(node, tuple(in_world), tuple(irradiance), data.sun_size))
