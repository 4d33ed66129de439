"""glTF's materials, with each map multiplied by its factor and written as a file of its own."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import numpy as np
import OpenImageIO as oiio
from gltf_file import GltfFile
from meshes import unit

Encoding = Callable[[np.ndarray], np.ndarray]


@dataclass
class Dialect:
    """How a renderer needs its base colours, to give the picture that glTF means."""

    encode: Encoding
    diffuse_gain: float


@dataclass
class Material:
    color: list[float] | Path
    metallic: float | Path
    roughness: float | Path
    opacity: float | Path
    normals: Path | None
    transmission: float
    ior: float
    emission: list[float]  # a map is reduced to its mean

    @property
    def is_glass(self) -> bool:
        return self.transmission > 0.5 and self.metallic != 1


def from_srgb(values: np.ndarray) -> np.ndarray:
    return np.where(values <= 0.04045, values / 12.92, ((values + 0.055) / 1.055) ** 2.4)


def to_srgb(values: np.ndarray) -> np.ndarray:
    return np.where(values <= 0.0031308, values * 12.92, 1.055 * values ** (1 / 2.4) - 0.055)


def write_image(file: Path, pixels: np.ndarray, kind: str) -> Path:
    image = oiio.ImageBuf(np.ascontiguousarray(np.atleast_3d(pixels), np.float32))
    if not image.write(str(file), kind):
        raise OSError(image.geterror())
    return file


def read_image(file: Path) -> np.ndarray:
    """Red, green, blue and straight alpha."""
    hints = oiio.ImageSpec()
    hints["oiio:UnassociatedAlpha"] = 1
    pixels = oiio.ImageBuf(str(file), 0, 0, hints).get_pixels(oiio.FLOAT)
    if pixels.shape[2] in (1, 3):
        pixels = np.dstack([pixels, np.ones_like(pixels[..., 0])])
    return pixels if pixels.shape[2] == 4 else pixels[..., [0, 0, 0, 1]]


class Baker:
    def __init__(self, gltf: GltfFile, folder: Path, dialect: Dialect):
        self.gltf, self.folder, self.dialect, self.numbers = gltf, folder, dialect, count()

    def new_file(self, extension: str) -> Path:
        return self.folder / f"map-{next(self.numbers)}.{extension}"

    def texels(self, texture: dict | None) -> np.ndarray:
        """With no texture, one white texel."""
        if not texture:
            return np.ones((1, 1, 4))
        content = self.gltf.image(texture)
        file = self.new_file("png" if content[1:4] == b"PNG" else "jpg")
        file.write_bytes(content)
        return read_image(file)

    def stored(self, texels: np.ndarray, encode: Encoding = np.asarray):
        """A map that is the same all over, but for the noise of its compression, becomes a constant."""
        if np.max(encode(texels).std(axis=(0, 1))) > 0.004:
            return write_image(self.new_file("png"), encode(texels), "uint8")
        mean = texels.mean(axis=(0, 1), dtype=float)
        return np.where(np.abs(mean - mean.round()) < 0.002, mean.round(), mean).tolist()

    def normals(self, texture: dict | None) -> Path | None:
        if not texture:
            return None
        scale = texture.get("scale", 1)
        vectors = (2 * self.texels(texture)[..., :3] - 1) * (scale, scale, 1)
        return write_image(self.new_file("png"), unit(vectors) / 2 + 0.5, "uint8")

    def material(self, source: dict) -> Material:
        def extended(name: str, key: str, default: float) -> float:
            return source.get("extensions", {}).get(f"KHR_materials_{name}", {}).get(key, default)

        pbr, mode = source.get("pbrMetallicRoughness", {}), source.get("alphaMode", "OPAQUE")
        base, factor = self.texels(pbr.get("baseColorTexture")), pbr.get("baseColorFactor", [1] * 4)
        alpha, finish = base[..., 3] * factor[3], self.texels(pbr.get("metallicRoughnessTexture"))
        opacities = {"OPAQUE": np.ones((1, 1)), "MASK": 1.0 * (alpha >= source.get("alphaCutoff", 0.5)), "BLEND": alpha}
        glow = from_srgb(self.texels(source.get("emissiveTexture"))[..., :3]).mean(axis=(0, 1))
        strength = extended("emissive_strength", "emissiveStrength", 1)
        metallic = finish[..., 2] * pbr.get("metallicFactor", 1)
        transmission = extended("transmission", "transmissionFactor", 0)
        gain = self.dialect.diffuse_gain ** ((1 - metallic.mean()) * (1 - transmission))
        return Material(
            color=self.stored((from_srgb(base[..., :3]) * factor[:3] * gain).clip(0, 1), self.dialect.encode),
            metallic=self.stored(metallic),
            roughness=self.stored(finish[..., 1] * pbr.get("roughnessFactor", 1)),
            opacity=self.stored(opacities[mode]),
            normals=self.normals(source.get("normalTexture")),
            transmission=transmission,
            ior=extended("ior", "ior", 1.5),
            emission=(glow * source.get("emissiveFactor", 0) * strength).tolist(),
        )
