"""Reads the uncompressed 32-bit EXR files that the tests have Blender write."""

import struct

import numpy as np


def set_format(scene, has_layers=False):
    settings = scene.render.image_settings
    if hasattr(settings, "media_type"):
        settings.media_type = "MULTI_LAYER_IMAGE" if has_layers else "IMAGE"
        settings.use_exr_interleave = True
    settings.file_format = "OPEN_EXR_MULTILAYER" if has_layers else "OPEN_EXR"
    settings.color_mode, settings.color_depth, settings.exr_codec = "RGBA", "32", "NONE"


def read(path):
    """The channels by name, with the top row first, and the header's entries."""
    data, at, header = path.read_bytes(), 8, {}
    while data[at]:
        name, kind, _ = data[at : at + 600].split(b"\0", 2)
        at += len(name) + len(kind) + 6
        (size,) = struct.unpack_from("<i", data, at - 4)
        header[name.decode()] = data[at : at + size]
        at += size
    names, rest = [], header["channels"]
    while rest[0]:
        name, rest = rest.split(b"\0", 1)
        names.append(name.decode())
        rest = rest[16:]
    top, bottom = struct.unpack("<4i", header["dataWindow"])[1::2]
    height = bottom - top + 1
    rows = np.frombuffer(data, "<f4", offset=at + 1 + 8 * height).reshape(height, -1)[:, 2:]
    return dict(zip(names, rows.reshape(height, len(names), -1).transpose(1, 0, 2), strict=True)), header


def read_rgba(path):
    channels, _ = read(path)
    return np.dstack([channels[name] for name in "RGBA"])
