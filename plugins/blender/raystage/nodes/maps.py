"""Gives a signal to one of Raystage's inputs: as a value, as a remapped image, or as an image that is baked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from ..common import Array, Properties, Uvs, number, numbers
from ..mirror import AssetName, digest_of
from .images import Images, encode_srgb, pixel_fields, to_bytes
from .signals import Signal, Source, alike, apply, as_triple, average, divide
from .sources import Layout, Pattern, SurfaceTexture, Texture, VertexColor

CHANNELS = ("red", "green", "blue", "alpha")
COLORS = ("base_color", "specular_tint", "coat_tint", "sheen_tint", "emission", "normal")
RANGES = {"ior": (1, 10), "coat_ior": (1, 10), "anisotropy_rotation": (0, 3600), "emission": (0, np.inf)}
RANGES |= {"bump": (-np.inf, np.inf)}
BAKED_PIXELS = 1 << 15  # at a time, so that what lies between the nodes stays in the cache


@dataclass
class Line:
    """A signal that goes evenly from `low` to `high` as its source goes from 0 to 1."""

    low: Array
    high: Array
    channel: int
    is_exact: bool


def best_line(samples: Array, values: Array) -> Line:
    """A colour follows the source's colour, and a number one of its channels."""

    def fit(x: Array, channel: int) -> Line:
        spread = x - x.mean(axis=0)
        slope = (spread * values).sum(axis=0) / np.maximum((spread**2).sum(axis=0), 1e-30)
        low = values.mean(axis=0) - slope * x.mean(axis=0)
        low = np.where(np.abs(low) < 1e-6 * np.abs(slope), 0, low)
        return Line(low, low + slope, channel, alike(low + slope * x, values))

    if values.shape[1] == 3:
        return fit(samples[:, :3], 0)
    lines = [fit(samples[:, [channel]], channel) for channel in range(4)]
    return max(lines, key=lambda line: (line.is_exact, abs(line.high - line.low).max()))


def bake(signal: Signal, textures: Sequence[Texture], store: Callable[[Array], Array] = np.float32) -> Array:
    """The signal at each pixel of the largest of its images."""
    images = {texture: texture.picture.pixels() for texture in textures}
    height, width = (max(image.shape[axis] for image in images.values()) for axis in (0, 1))

    def strip_of(image: Array, rows: Array) -> Array:
        strip = image.take(rows * len(image) // height, axis=0)
        if image.shape[1] != width:
            strip = strip.take(np.arange(width) * image.shape[1] // width, axis=1)
        return np.asfortranarray(strip.reshape(-1, 4))  # numpy is slow along short rows

    strips = []
    for rows in np.array_split(np.arange(height), min(height, 1 + width * height // BAKED_PIXELS)):
        values = signal.at({texture: strip_of(image, rows) for texture, image in images.items()})
        strips.append(store(values).reshape(len(rows), width, -1))
    return np.concatenate(strips)


def digest_of_bake(signal: Signal, textures: Sequence[Texture], *more: object) -> str:
    """Equal for nodes that do the same to the same images."""
    pictures = [(texture.picture.digest, texture.picture.is_srgb) for texture in textures]
    return digest_of(signal.at(signal.probes()).astype(np.float16), pictures, more)


class Maps:
    """Collects one material's properties, and the mesh data that they need."""

    def __init__(self, images: Images) -> None:
        self._images = images
        self.properties: Properties = {}
        self.uv_maps: list[Uvs] = []
        self.color_attribute: str | None = None

    def bind(self, key: str, signal: Signal) -> None:
        """`key` may also be "normal" or "bump", which have a map and no value."""
        signal = apply(as_triple if key in COLORS else average, signal).simplified()
        signal = self._with_one_source(key, signal)
        if not signal.sources:
            self._set_value(key, np.clip(signal.typical(), *RANGES.get(key, (0, 1))))
            return
        source = signal.sources[0]
        if len(signal.sources) == 1 and (self._bind_cut_out(key, signal) or self._bind_line(key, signal)):
            return
        self._bind_baked(key, signal, [each for each in signal.sources if isinstance(each, Texture)])
        self._lay_out(key, source)

    def _set_value(self, key: str, value: Array) -> None:
        if key == "emission" and value.max() > 1:
            self.properties["emission_strength"] = number(value.max())
            value = value / value.max()
        if key not in ("normal", "bump"):
            self.properties[key] = numbers(value) if key in COLORS else number(value)

    def _with_one_source(self, key: str, signal: Signal) -> Signal:
        """Or with several images that lie alike, which can be baked together."""
        tint = next((source for source in signal.sources if isinstance(source, VertexColor)), None)
        if key == "base_color" and tint and self._can_use(tint):
            probes, rest = signal.probes(), signal.given({tint: tint.typical()})
            if alike(rest.at(probes) * probes[tint][:, :3], signal.at(probes)):
                self.properties["vertex_colors"] = True
                signal = rest
        ranked = (
            each for kind in (SurfaceTexture, Pattern, VertexColor) for each in signal.sources if type(each) is kind
        )
        lead = next((source for source in ranked if self._can_use(source)), None)

        def goes_with_lead(source: Source) -> bool:
            if isinstance(source, SurfaceTexture) and isinstance(lead, SurfaceTexture):
                can_bake = source.layout == lead.layout
                return source == lead or (can_bake and source.picture.has_pixels and lead.picture.has_pixels)
            return source == lead

        dropped = [source for source in signal.sources if not goes_with_lead(source)]
        for source in dropped:
            source.node.note(f"it cannot be part of the {key.replace('_', ' ')} map, so one value stands for it")
        return signal.given({source: source.typical() for source in dropped})

    def _can_use(self, source: Source) -> bool:
        """Takes one of the mesh's two sets of UVs, or its one set of colours, if need be."""
        if isinstance(source, VertexColor):
            if self.color_attribute is None:
                self.color_attribute = source.attribute
            return self.color_attribute == source.attribute
        if not isinstance(source, (SurfaceTexture, Pattern)):
            return False
        if source.layout.uv_map not in self.uv_maps and len(self.uv_maps) < 2:
            self.uv_maps.append(source.layout.uv_map)
        return source.layout.uv_map in self.uv_maps

    def _bind_cut_out(self, key: str, signal: Signal) -> bool:
        """A threshold on alpha is applied after filtering, which baking would not do."""
        source, probes = signal.sources[0], signal.probes()
        values = signal.at(probes)[:, 0]
        if key != "alpha" or not isinstance(source, Texture) or set(np.unique(values)) != {0, 1}:
            return False
        for channel, levels in enumerate(probes[source].T):
            below, above = levels[values == 0].max(), levels[values == 1].min()
            if below < above:
                self.properties |= {"alpha": 1, "alpha_cutoff": round((below + above) / 2, 4)}
                self._use_directly(key, source, channel)
                return True
        return False

    def _bind_line(self, key: str, signal: Signal) -> bool:
        source = signal.sources[0]
        samples = signal.probes()[source]
        line = best_line(samples, signal.at({source: samples}))
        if not line.is_exact and isinstance(source, Texture):
            grey = samples[:, [1, 1, 1, 3]]
            line = best_line(grey, signal.at({source: grey}))
            if source.picture.has_pixels and not (line.is_exact and source.picture.is_grey):
                return False
        least, most = RANGES.get(key, (0, 1))
        low, high = np.clip(line.low, least, most), np.clip(line.high, least, most)
        is_exact = line.is_exact and alike(np.append(low, high), np.append(line.low, line.high))
        if isinstance(source, Texture) and not is_exact and source.picture.has_pixels:
            return False
        if isinstance(source, VertexColor) and low.any():
            low, is_exact = 0 * low, False
        if not is_exact:
            source.node.note("what the nodes after it do is approximated")
        self._use_directly(key, source, line.channel)
        self._remap(key, low, high)
        return True

    def _remap(self, key: str, low: Array, high: Array) -> None:
        if key == "bump":
            self.properties["bump_height"] = number(high - low)
            low, high = np.zeros(1), np.ones(1)
        peak = np.ones(3) if key == "normal" else np.maximum(low, high)
        self._set_value(key, peak)
        with np.errstate(all="ignore"):
            ends = [np.broadcast_to(divide(end, peak), 3) for end in (high, low)]
        if not (alike(low + peak, peak) and alike(high, peak)):
            self.properties |= {f"{key}_map_color_a": numbers(ends[0]), f"{key}_map_color_b": numbers(ends[1])}

    def _use_directly(self, key: str, source: Source, channel: int) -> None:
        if isinstance(source, Texture):
            self._use_image(key, self._images.send(source.picture), source.picture.is_srgb)
        else:
            self.properties[f"{key}_map"] = {"pattern": source.name if isinstance(source, Pattern) else "vertex_color"}
        if channel:
            self.properties[f"{key}_map_channel"] = CHANNELS[channel]
        self._lay_out(key, source)

    def _use_image(self, key: str, name: AssetName, is_srgb: bool) -> None:
        self.properties |= {f"{key}_map": name, f"{key}_map_color_space": "srgb" if is_srgb else "data"}

    def _bind_baked(self, key: str, signal: Signal, textures: list[Texture]) -> None:
        """The image holds shares of a round number, so that a change of strength does not bake it again."""
        signal = apply(lambda value: np.clip(value, *RANGES.get(key, (0, 1))), signal)
        peak = float(np.abs(signal.at(signal.probes())).max()) if key in RANGES else 1
        shares = signal / peak
        is_srgb = key in COLORS and key != "normal"
        needs_floats = key == "bump" or any(texture.picture.is_hdr for texture in textures)

        def fields() -> Properties:
            if not needs_floats:
                return pixel_fields(bake(shares, textures, lambda v: to_bytes(encode_srgb(v) if is_srgb else v)))
            pixels = bake(shares, textures)
            return pixel_fields(pixels - pixels.min() if key == "bump" else pixels)

        digest = digest_of_bake(shares, textures, key)
        self._use_image(key, self._images.mirror.asset("image", digest, fields), is_srgb)
        self._remap(key, np.zeros(1), np.full(3 if key in COLORS else 1, peak))

    def _lay_out(self, key: str, source: Source) -> None:
        if not isinstance(source, (SurfaceTexture, Pattern)):
            return
        layout: Layout = source.layout
        given: Properties = {
            "coordinates": ("uv", "uv2")[self.uv_maps.index(layout.uv_map)],
            "offset": list(layout.offset),
            "scale": list(layout.scale),
            "rotation": layout.rotation,
        }
        if isinstance(source, SurfaceTexture):
            given |= {"wrap_u": source.wrap, "wrap_v": source.wrap}
        self.properties |= {f"{key}_map_{name}": value for name, value in given.items()}
