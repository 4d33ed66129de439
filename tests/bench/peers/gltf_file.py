"""Reads the arrays, images and placed nodes of a glTF file, for the renderers that have no importer."""

import base64
import json
import struct
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

import numpy as np

COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}
MAY_BE_REQUIRED = {"KHR_lights_punctual", "KHR_mesh_quantization"}


def local_matrix(node: dict) -> np.ndarray:
    if "matrix" in node:
        return np.reshape(node["matrix"], (4, 4)).T
    x, y, z, w = node.get("rotation", (0, 0, 0, 1))
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * node.get("scale", 1)
    matrix[:3, 3] = node.get("translation", 0)
    return matrix


class GltfFile:
    def __init__(self, file: Path):
        self.file, self.packed = file, b""
        text = file.read_bytes()
        if text.startswith(b"glTF"):
            end = 20 + struct.unpack_from("<I", text, 12)[0]
            text, self.packed = text[20:end], text[end + 8 :]
        self.document = json.loads(text)
        if unknown := set(self.document.get("extensionsRequired", [])) - MAY_BE_REQUIRED:
            sys.exit(f"{file} needs {', '.join(sorted(unknown))}, which this driver cannot read")
        self.buffers = [memoryview(self.content(buffer)) for buffer in self.document["buffers"]]

    def content(self, item: dict) -> bytes | memoryview:
        """The bytes of a buffer, an image or an accessor."""
        if "bufferView" in item:
            view = self.document["bufferViews"][item["bufferView"]]
            return self.buffers[view["buffer"]][view.get("byteOffset", 0) :][: view["byteLength"]]
        if "uri" not in item:
            return self.packed
        if item["uri"].startswith("data:"):
            return base64.b64decode(item["uri"].partition(",")[2])
        return (self.file.parent / unquote(item["uri"])).read_bytes()

    def array(self, index: int) -> np.ndarray:
        accessor = self.document["accessors"][index]
        if "sparse" in accessor:
            sys.exit(f"{self.file} has a sparse accessor, which this driver cannot read")
        kind, width = np.dtype(COMPONENTS[accessor["componentType"]]), WIDTHS[accessor["type"]]
        stride = self.document["bufferViews"][accessor["bufferView"]].get("byteStride", width * kind.itemsize)
        shape, start = (accessor["count"], width), accessor.get("byteOffset", 0)
        values = np.ndarray(shape, kind, self.content(accessor), start, (stride, kind.itemsize))
        return values / np.iinfo(kind).max if accessor.get("normalized") else values

    def image(self, texture: dict) -> bytes | memoryview:
        return self.content(self.document["images"][self.document["textures"][texture["index"]]["source"]])

    def placed_nodes(self) -> Iterator[tuple[dict, np.ndarray]]:
        """Each node of the default scene, with its matrix to the world."""

        def under(indices: list[int], parent: np.ndarray) -> Iterator[tuple[dict, np.ndarray]]:
            for index in indices:
                node = self.document["nodes"][index]
                matrix = parent @ local_matrix(node)
                yield node, matrix
                yield from under(node.get("children", []), matrix)

        return under(self.document["scenes"][self.document.get("scene", 0)]["nodes"], np.eye(4))
