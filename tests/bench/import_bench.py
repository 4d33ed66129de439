"""Times importing big models, from the file to the first pixels, against Blender. `raystage` must be on PATH."""

import argparse
import contextlib
import json
import math
import os
import struct
import subprocess
import sys
import tempfile
import time
import zlib
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import NamedTuple

WIDTH, HEIGHT = 640, 360
SMALL, LARGE = 2_000_000, 20_000_000

# Prints the seconds from the import to the end of the render, so Blender's own start is not held against it.
BLENDER = f"""
import sys, time, bpy
file = sys.argv[1]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
bpy.ops.object.camera_add(location=(2.3, -3.3, 1.5), rotation=(1.22, 0, 0.61))
scene.camera = bpy.context.object
bpy.ops.object.light_add(type="SUN")
scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = {WIDTH}, {HEIGHT}
scene.cycles.samples, scene.cycles.use_denoising = 1, False
start = time.perf_counter()
dict(obj=bpy.ops.wm.obj_import, fbx=bpy.ops.wm.fbx_import, glb=bpy.ops.import_scene.gltf)[file[-3:]](filepath=file)
bpy.ops.render.render()
seconds = time.perf_counter() - start
assert sum(len(mesh.polygons) for mesh in bpy.data.meshes) == int(sys.argv[2])
print("seconds", seconds, flush=True)
"""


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


def models(folder: Path, triangles: int, formats: list[str]) -> list[Path]:
    files = [folder / f"terrain-{triangles}.{extension}" for extension in formats]
    if missing := [file for file in files if not file.exists()]:
        terrain = Terrain(triangles)
        for file in missing:
            WRITERS[file.suffix[1:]](folder / "unfinished", terrain)
            (folder / "unfinished").rename(file)
    return files


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:5.2f} s {self.megabytes:5.0f} MB"


def peak_megabytes(process: int) -> float:
    """The sum of the peaks of a process and of its children that are running now."""
    total = 0.0
    with contextlib.suppress(OSError):  # it may end at any moment
        lines = Path(f"/proc/{process}/status").read_text().splitlines()
        total += sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6
        for children in Path(f"/proc/{process}/task").glob("*/children"):
            total += sum(peak_megabytes(int(child)) for child in children.read_text().split())
    return total


def measure(command: list) -> Cost:
    with tempfile.TemporaryFile("w+") as output:
        start, peak = time.perf_counter(), 0.0
        process = subprocess.Popen(command, stdout=output, stderr=output)
        while process.poll() is None:
            peak = max(peak, peak_megabytes(process.pid))
            time.sleep(0.005)
        seconds = time.perf_counter() - start
        output.seek(0)
        lines = output.read().splitlines()
    if process.returncode:
        raise RuntimeError(f"{command[0]} failed:\n" + "\n".join(lines[-10:]))
    return Cost(next((float(line.split()[1]) for line in lines if line.startswith("seconds ")), seconds), peak)


def verdict(ratio: float, target: str, is_met: bool) -> str:
    return f"{ratio:.2f}x ({target}: {'met' if is_met else 'MISSED'})"


def run(folder: Path, options: argparse.Namespace) -> None:
    def best(*command: object) -> Cost:
        return min(measure(list(command)) for _ in range(options.runs))

    def first_pixels(file: Path) -> Cost:
        size = f"{WIDTH}x{HEIGHT}"
        return best(
            "raystage", "render", file, "-o", folder / "a.exr", "--size", size, "--samples", "1", "--no-denoise"
        )

    costs, starting = {}, best("raystage", "--version")
    for file in models(folder, SMALL, options.formats):
        ours = costs[file.suffix] = first_pixels(file)
        print(f"{file.name}, {file.stat().st_size / 1e6:.0f} MB\n  first pixels  {ours}")
        if options.blender_python:
            theirs = best(options.blender_python, "-c", BLENDER, file, str(SMALL))
            shares = (verdict(a / b, "at most 0.5", a <= b / 2) for a, b in zip(ours, theirs, strict=True))
            print(f"  Blender       {theirs}  " + "time {}, memory {}".format(*shares))
        scene = folder / "saved.raystage"
        measure(["raystage", "convert", file, "-o", scene])
        importing, reopening = best("raystage", "info", file), best("raystage", "info", scene)
        whole, net = ((importing.seconds - less) / (reopening.seconds - less) for less in (0, starting.seconds))
        print(f"  import        {importing}\n  reopen        {reopening}  {verdict(whole, 'at least 5', whole >= 5)}")
        print(f"  less {starting.seconds:.2f} s for starting the program: {verdict(net, 'at least 5', net >= 5)}")
    for file in [] if options.quick else models(folder, LARGE, options.formats):
        ours, most = first_pixels(file), LARGE / SMALL
        growth = (
            verdict(a / b, f"at most {most:.0f}", a <= most * b) for a, b in zip(ours, costs[file.suffix], strict=True)
        )
        print(f"{file.name}\n  first pixels  {ours}  " + "time {}, memory {}".format(*growth))


def main(argv: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blender-python", help="a Python that has bpy; without it there is no comparison")
    parser.add_argument("--folder", type=Path, help="keep the generated models here, and use them again")
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    parser.add_argument("--runs", type=int, default=3, help="the quickest of these counts")
    parser.add_argument("--quick", action="store_true", help="leave out the 20M-triangle models, which take 4 GB")
    options = parser.parse_args(argv)
    print(f"Import to one sample at {WIDTH}x{HEIGHT}, on {len(os.sched_getaffinity(0))} cores")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        run(folder, options)
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
