"""Writes one large mesh as OBJ, FBX and GLB."""

import json
import math
import struct
import zlib
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path


class Terrain:
    """A square of hills with Y up, one mesh with normals and UVs."""

    def __init__(self, triangles: int):
        side = round(math.sqrt(triangles / 2))
        self.across, self.triangles = side + 1, 2 * side * side
        steps = [index / side for index in range(self.across)]
        line = [(t, 0.05 * math.sin(20 * t), -0.5 * math.cos(20 * t)) for t in steps]
        self.positions, self.normals, self.uvs, self.corners = array("f"), array("f"), array("f"), array("i")
        for v, rise, dz in line:
            self.positions.extend(chain.from_iterable((2 * u - 1, rise + y, 2 * v - 1) for u, y, _ in line))
            sizes = [(dx, 1 / math.hypot(dx, 1, dz)) for _, _, dx in line]
            self.normals.extend(chain.from_iterable((dx * size, size, dz * size) for dx, size in sizes))
            self.uvs.extend(chain.from_iterable((u, v) for u in steps))
        step = self.across
        for first in range(0, side * step, step):
            cells = ((a, a + step, a + 1, a + 1, a + step, a + step + 1) for a in range(first, first + side))
            self.corners.extend(chain.from_iterable(cells))


def blocks(values: array, size: int = 60_000) -> Iterator[array]:
    return (values[start : start + size] for start in range(0, len(values), size))


def write_obj(file: Path, terrain: Terrain) -> None:
    with file.open("w") as out:
        for key, values, width in ("v", terrain.positions, 3), ("vt", terrain.uvs, 2), ("vn", terrain.normals, 3):
            for block in blocks(values):
                out.write((key + " %.6f" * width + "\n") * (len(block) // width) % tuple(block))
        for block in blocks(terrain.corners):
            words = tuple("/".join([str(index + 1)] * 3) for index in block)
            out.write("f %s %s %s\n" * (len(block) // 3) % words)


def write_glb(file: Path, terrain: Terrain) -> None:
    arrays: list[array] = [terrain.positions, terrain.normals, terrain.uvs, terrain.corners]
    sizes = [4 * len(values) for values in arrays]
    accessors: list[dict] = [
        {"bufferView": index, "componentType": 5126, "count": terrain.across**2, "type": f"VEC{width}"}
        for index, width in enumerate((3, 3, 2))
    ]
    accessors[0] |= {"min": [-1, -0.1, -1], "max": [1, 0.1, 1]}
    accessors.append({"bufferView": 3, "componentType": 5125, "count": len(terrain.corners), "type": "SCALAR"})
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "indices": 3}]}],
        "accessors": accessors,
        "bufferViews": [{"buffer": 0, "byteOffset": sum(sizes[:i]), "byteLength": sizes[i]} for i in range(4)],
        "buffers": [{"byteLength": sum(sizes)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    with file.open("wb") as out:
        out.write(struct.pack("<4sIII4s", b"glTF", 2, 28 + len(text) + sum(sizes), len(text), b"JSON") + text)
        out.write(struct.pack("<I4s", sum(sizes), b"BIN"))
        for values in arrays:
            values.tofile(out)


def fbx_array(values: array) -> bytes:
    kind = "d" if values.typecode == "f" else "i"
    packed = zlib.compress(array(kind, values), 1)
    return kind.encode() + struct.pack("<III", len(values), 1, len(packed)) + packed


def fbx_value(value: bytes | str | float) -> bytes:
    if isinstance(value, str):
        return b"S" + struct.pack("<I", len(value)) + value.encode()
    if isinstance(value, int):
        return b"L" + struct.pack("<q", value)
    return b"D" + struct.pack("<d", value) if isinstance(value, float) else value


def fbx_records(records: Iterable[tuple], start: int) -> bytes:
    """Each record is a name, a list of values, and its children. `start` is their place in the file."""
    out = b""
    for name, values, *children in records:
        body = name.encode() + b"".join(map(fbx_value, values))
        size = len(body) - len(name)
        body += fbx_records(children, start + len(out) + 13 + len(body)) if children else b""
        out += struct.pack("<IIIB", start + len(out) + 13 + len(body), len(values), size, len(name)) + body
    return out + bytes(13)


def write_fbx(file: Path, terrain: Terrain) -> None:
    polygons, indices = array("i", terrain.corners), fbx_array(terrain.corners)
    polygons[2::3] = array("i", (~index for index in polygons[2::3]))
    zero = b"I" + bytes(4)
    mapping = ("MappingInformationType", ["ByPolygonVertex"]), ("ReferenceInformationType", ["IndexToDirect"])
    layers = [("LayerElementNormal", "Normals", terrain.normals), ("LayerElementUV", "UV", terrain.uvs)]
    geometry = (
        "Geometry",
        [2, "Terrain\0\1Geometry", "Mesh"],
        ("Vertices", [fbx_array(terrain.positions)]),
        ("PolygonVertexIndex", [fbx_array(polygons)]),
        *((name, [zero], *mapping, (key, [fbx_array(data)]), (key + "Index", [indices])) for name, key, data in layers),
        ("Layer", [zero], *(("LayerElement", [], ("Type", [name]), ("TypedIndex", [zero])) for name, _, _ in layers)),
    )
    records: list[tuple] = [
        ("GlobalSettings", [], ("Properties70", [], ("P", ["UnitScaleFactor", "double", "Number", "", 100.0]))),
        ("Objects", [], ("Model", [1, "Terrain\0\1Model", "Mesh"]), geometry),
        ("Connections", [], ("C", ["OO", 1, 0]), ("C", ["OO", 2, 1])),
    ]
    head = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", 7400)
    file.write_bytes(head + fbx_records(records, len(head)))


WRITERS = {"obj": write_obj, "fbx": write_fbx, "glb": write_glb}


def terrains(folder: Path, triangles: int, formats: list[str]) -> list[Path]:
    files = [folder / f"terrain-{triangles}.{extension}" for extension in formats]
    if missing := [file for file in files if not file.exists()]:
        terrain = Terrain(triangles)
        for file in missing:
            WRITERS[file.suffix[1:]](folder / "unfinished", terrain)
            (folder / "unfinished").rename(file)
    return files
