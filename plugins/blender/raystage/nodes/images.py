"""Blender's images, as files or pixels for Raystage."""

import functools
import math
from pathlib import Path
from typing import Any

import bpy
import numpy as np

from ..common import Array, Properties
from ..mirror import AssetName, Mirror, digest_of

SIGNATURES = {b"\x89PNG": "png", b"\xff\xd8\xff": "jpg", b"v/1\x01": "exr", b"#?R": "hdr", b"BM": "bmp"}
SIGNATURES |= {b"II*\0": "tif", b"MM\0*": "tif", b"RIFF": "webp"}
BORDER = 1 / 8  # of each side, so that it stays clear when the image is filtered down
PNG_KIND = 25  # the byte that says which channels the file has
LINEAR_SPACES = ("Linear", "Linear Rec.709", "Non-Color", "Raw", "scene_linear")

_opaque: dict[tuple[str, str], bool] = {}  # from one render to the next, since it takes every pixel to tell


def decode_srgb(value: Array) -> Array:
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def encode_srgb(value: Array) -> Array:
    return np.where(value <= 0.0031308, value * 12.92, 1.055 * np.maximum(value, 0) ** (1 / 2.4) - 0.055)


def pixel_fields(pixels: Array) -> Properties:
    height, width, channels = pixels.shape
    kind = "byte" if pixels.dtype == np.uint8 else "float"
    return {"pixels": pixels, "width": width, "height": height, "channels": channels, "format": kind}


def to_bytes(shares: Array) -> Array:
    return (np.clip(shares, 0, 1) * 255 + 0.5).astype(np.uint8)


class Picture:
    """An image as it is now. Blender is asked for its pixels only if the file will not do."""

    def __init__(self, image: Any, path: Path | None, is_bordered: bool = False) -> None:
        self.image = image
        self.border: tuple[int, ...] = (0, 0)  # of transparent pixels, across and up
        start = b""
        space = image.colorspace_settings
        self.is_srgb = not (space.is_data or space.name in LINEAR_SPACES)
        self.has_known_space = not self.is_srgb or space.name == "sRGB"
        self._path = path
        if path:
            with path.open("rb") as file:
                start = file.read(PNG_KIND + 1)
            self._extension = self._extension_of(start)
            state = path.stat()
            self.digest = digest_of(str(path), state.st_mtime_ns, state.st_size)
        elif image.packed_file and not image.is_dirty:
            data = image.packed_file.data
            start = data[: PNG_KIND + 1]
            self._extension = self._extension_of(start)
            self.digest = digest_of(np.frombuffer(data, np.uint8))
        else:
            self._extension = None
            self.digest = digest_of(self._stored_pixels(), tuple(image.size))
        self.is_hdr = self._extension in ("exr", "hdr") if self._extension else bool(image.is_float)
        is_plain_png = self._extension == "png" and start[PNG_KIND:] in (b"\0", b"\2")
        self._may_have_alpha = not (is_plain_png or self._extension in ("jpg", "hdr"))
        if is_bordered:
            self.border = tuple(math.ceil(side * BORDER) for side in image.size)
            self._extension, self.digest = None, digest_of(self.digest, self.border, image.alpha_mode)

    def _extension_of(self, start: bytes) -> str | None:
        """None unless Raystage would read the file as Blender does."""
        found = next((name for signature, name in SIGNATURES.items() if start.startswith(signature)), None)
        is_float_srgb = self.is_srgb and found in ("exr", "hdr")
        return found if self.has_known_space and not is_float_srgb else None

    @property
    def has_pixels(self) -> bool:
        """Blender gives none of a damaged file, nor of a chosen frame of a sequence."""
        return self.image.source != "SEQUENCE" and all(self.image.size)

    @property
    def alpha_is_coverage(self) -> bool:
        return self.image.alpha_mode in ("STRAIGHT", "PREMUL") and not self.image.colorspace_settings.is_data

    def _stored_pixels(self) -> Array:
        if not self.has_pixels:
            raise OSError("Blender cannot read it")
        width, height = self.image.size
        pixels = np.empty(len(self.image.pixels), np.float32)
        self.image.pixels.foreach_get(pixels)
        pixels = pixels.reshape(height, width, -1)
        across, up = self.border
        return np.pad(pixels, ((up, up), (across, across), (0, 0))) if across else pixels

    def pixels(self) -> Array:
        """Rows of scene-linear colours with straight alpha, from the bottom."""
        pixels = self._stored_pixels()
        if not self.image.is_float:
            if self.is_srgb:
                levels = decode_srgb(np.arange(256, dtype=np.float32) / 255)
                for row in pixels:
                    row[:, :3] = levels.take(to_bytes(row))[:, :3]
        elif self.alpha_is_coverage:
            np.divide(pixels[..., :3], pixels[..., 3:], out=pixels[..., :3], where=pixels[..., 3:] > 0)
        return pixels

    @functools.cached_property
    def is_grey(self) -> bool:
        pixels = self._stored_pixels()
        return bool(max(np.abs(pixels[::3, ::3, side] - pixels[::3, ::3, 1]).max() for side in (0, 2)) < 0.01)

    @property
    def is_opaque(self) -> bool:
        if not self._may_have_alpha:
            return True
        key = self.digest, self.image.alpha_mode
        if key not in _opaque:
            _opaque[key] = not (self.has_pixels and (self._stored_pixels()[..., 3:] < 1).any())
        return _opaque[key]

    @functools.cached_property
    def mean(self) -> Array:
        if not self.has_pixels:
            return np.float32([[0.5, 0.5, 0.5, 1]])
        return self.pixels().mean(axis=(0, 1), dtype=np.float64)[None].astype(np.float32)

    def fields(self) -> Properties:
        if not self._extension:
            return pixel_fields(self.pixels() if self.image.is_float else to_bytes(self._stored_pixels()))
        if self._path and str(self._path).isprintable() and self._path.suffix:
            return {"path": str(self._path)}
        data = self._path.read_bytes() if self._path else self.image.packed_file.data
        return {"file": data, "extension": self._extension}


class Images:
    def __init__(self, mirror: Mirror) -> None:
        self.mirror = mirror
        self._pictures: dict[tuple[int, Path | None, bool], Picture] = {}

    def forget(self, image: Any = None) -> None:
        """One image that has changed, or all."""
        self._pictures = {key: kept for key, kept in self._pictures.items() if image and key[0] != image.as_pointer()}

    def picture(self, node: Any, is_bordered: bool = False) -> Picture:
        """Of an image node. Raises OSError if there is none to be had."""
        image = node.image.original
        if image.source == "MOVIE":
            raise OSError("movies are not supported")
        path = None
        if image.source != "GENERATED" and not image.packed_file and not image.is_dirty:
            named = image.filepath_from_user(image_user=node.image_user)
            path = Path(bpy.path.abspath(named, library=image.library)).absolute()
            if not path.is_file():
                raise OSError(f'"{path}" is missing')
        key = image.as_pointer(), path, is_bordered
        if key not in self._pictures:
            self._pictures[key] = Picture(image, path, is_bordered)
        self._pictures[key].image = image  # an undo spoils older references
        return self._pictures[key]

    def send(self, picture: Picture) -> AssetName:
        return self.mirror.asset("image", digest_of(picture.digest, picture.is_srgb), picture.fields)
