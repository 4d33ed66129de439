"""The scenes of the Whitted race, each described once and written for both Raystage and POV-Ray."""

import colorsys
import json
import math
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

Triple = tuple[float, float, float]

DEPTH = 5
RAYS_PER_SIDE = 3
AMBIENT = 0.12
LIGHTS = [((6.0, -7.0, 10.0), 0.5), ((-8.0, -4.0, 7.0), 0.3)]  # place and brightness
EYE, PITCH, FOCAL_LENGTH, SENSOR_WIDTH = (0.0, -11.0, 5.0), 71.0, 36.0, 36.0
FLOOR_SIDE, DARK_TILE = 32.0, 0.15
CHECKER_CELLS = 8  # across Raystage's pattern


@dataclass(frozen=True)
class Finish:
    """Reflectivity is 0 or at least 0.3, so that neither renderer drops a ray as too dim before the full depth."""

    color: Triple
    reflectivity: float = 0.0
    highlight: float = 0.0
    is_checkered: bool = False
    shininess: float = 80.0

    def for_raystage(self) -> dict:
        material = {"model": "phong", "specular_color": [self.highlight] * 3, "shininess": self.shininess}
        material |= {"reflectivity": self.reflectivity, "base_color": self.color, "ambient": self.color}
        for key in ("base_color_map", "ambient_map") if self.is_checkered else ():
            material[key] = {"pattern": "checker"}
            material |= {f"{key}_scale": [FLOOR_SIDE / CHECKER_CELLS] * 2, f"{key}_color_b": [DARK_TILE] * 3}
        return material

    def for_povray(self) -> str:
        pigment = f"rgb {vector(self.color)}"
        if self.is_checkered:
            pigment = f"checker {pigment} {pigment} * {DARK_TILE} translate 0.5 * z"
        local = 1 - self.reflectivity  # POV-Ray adds its reflection, where Raystage mixes it in
        return (
            f"pigment {{ {pigment} }} finish {{ ambient {local} diffuse {local} specular {local * self.highlight} "
            f"roughness {1 / self.shininess} reflection {self.reflectivity} }}"
        )


@dataclass(frozen=True)
class Shape:
    node: dict  # as Raystage has it
    povray: str  # the same, without its closing brace
    finish: Finish


def vector(values) -> str:
    return "<" + ",".join(f"{value:.7g}" for value in values) + ">"


def sphere(position: Triple, radius: float, finish: Finish) -> Shape:
    node = {"type": "sphere", "position": position, "radius": radius}
    return Shape(node, f"sphere {{ {vector(position)}, {radius}", finish)


def mirror(position: Triple, turn: float) -> Shape:
    size = (9.0, 0.1, 6.0)
    node = {"type": "box", "size": size, "position": position, "rotation": [0, 0, turn]}
    box = f"box {{ -{vector(size)} / 2, {vector(size)} / 2 rotate {turn} * z translate {vector(position)}"
    return Shape(node, box, Finish((0.5, 0.6, 0.7), reflectivity=0.85))


def room() -> list[Shape]:
    """A polished checkered floor, and two mirrors that see each other."""
    half = FLOOR_SIDE / 2
    floor = Shape(
        {"type": "plane", "size": [FLOOR_SIDE] * 2},
        f"box {{ {vector((-half, -half, -0.1))}, {vector((half, half, 0))}",
        Finish((0.9, 0.9, 0.9), reflectivity=0.3, is_checkered=True),
    )
    return [floor, mirror((-3.9, 4.5, 3.0), 32), mirror((3.9, 4.5, 3.0), -32)]


def spheres(_: Path) -> list[Shape]:
    """A mirror ball in a spiral of 120 smaller ones, of which a third are matte."""
    shapes = [*room(), sphere((0.0, 0.0, 1.3), 1.3, Finish((0.8, 0.8, 0.8), 0.8, 0.2))]
    for index in range(120):
        angle, distance = index * math.pi * (3 - math.sqrt(5)), 0.42 * math.sqrt(index + 14)
        radius, color = 0.22 + 0.03 * (index % 5), colorsys.hsv_to_rgb(index * 0.07 % 1, 0.8, 0.8)
        position = (distance * math.cos(angle), distance * math.sin(angle) - 0.3, radius)
        shapes.append(sphere(position, radius, Finish(color, (0.0, 0.35, 0.6)[index % 3], 0.25)))
    return shapes


def unit(vectors: np.ndarray) -> np.ndarray:
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def slope(values: np.ndarray, axis: int) -> np.ndarray:
    return np.roll(values, -1, axis) - np.roll(values, 1, axis)


def knot(file: Path, turns: tuple[int, int], position: Triple, finish: Finish) -> Shape:
    """A ribbed tube of 102,400 smooth triangles along a torus knot."""
    along, around = 800, 64
    t = np.linspace(0, 2 * np.pi, along, endpoint=False)[:, None, None]
    s = np.linspace(0, 2 * np.pi, around, endpoint=False)[None, :, None]
    a, b = turns[0] * t, turns[1] * t
    outwards = np.concatenate([np.cos(a) * np.cos(b), np.sin(b), np.sin(a) * np.cos(b)], axis=2)
    spine = 1.2 * np.concatenate([np.cos(a), 0 * a, np.sin(a)], axis=2) + 0.55 * outwards
    sideways = unit(np.cross(slope(spine, 0), outwards))
    points = position + spine + (0.27 + 0.02 * np.sin(40 * t + 3 * s)) * (np.cos(s) * outwards + np.sin(s) * sideways)
    normals = unit(np.cross(slope(points, 1), slope(points, 0))).reshape(-1, 3)
    here = np.arange(along * around).reshape(along, around)
    ahead, beside, across = np.roll(here, -1, 0), np.roll(here, -1, 1), np.roll(here, (-1, -1), (0, 1))
    triangles = np.stack([here, beside, ahead, beside, across, ahead], axis=2).reshape(-1, 3)
    points = points.reshape(-1, 3)

    arrays = [(points, "<f4"), (normals, "<f4"), ([], "<f4"), (triangles, "<u4"), ([len(triangles)], "<u4")]
    body = b"".join(struct.pack("<Q", len(items)) + np.array(items, kind).tobytes() for items, kind in arrays)
    file.write_bytes(b"RSMESH01" + body + struct.pack("<QQ", 0, 0))
    lists = {"vertex_vectors": points, "normal_vectors": normals, "face_indices": triangles}
    text = " ".join(f"{key} {{ {len(rows)},\n" + ",\n".join(map(vector, rows)) + " }" for key, rows in lists.items())
    return Shape({"type": "mesh", "mesh": file.name}, f"mesh2 {{ {text}", finish)


def meshes(folder: Path) -> list[Shape]:
    return [
        *room(),
        knot(folder / "gold.mesh", (2, 3), (-2.3, -1.0, 2.1), Finish((0.8, 0.55, 0.15), 0.5, 0.25)),
        knot(folder / "red.mesh", (2, 5), (2.3, -1.0, 2.1), Finish((0.8, 0.1, 0.08), 0.3, 0.25)),
    ]


SCENES = {"spheres": spheres, "mesh": meshes}


def write_raystage(file: Path, shapes: list[Shape], size: list[int]) -> None:
    camera = {"type": "camera", "position": EYE, "rotation": [PITCH, 0, 0], "sensor_fit": "horizontal"}
    lights = [
        {"type": "point_light", "classic": True, "position": place, "diffuse": [level] * 3, "specular": [level] * 3}
        for place, level in LIGHTS
    ]
    render = {"mode": "whitted", "depth": DEPTH, "rays_per_pixel": RAYS_PER_SIDE**2, "view_transform": "raw"}
    scene = {
        "raystage": 1,
        "render": render | {"width": size[0], "height": size[1]},
        "world": {"ambient": [AMBIENT] * 3},
        "materials": [{"name": f"Finish {i}"} | shape.finish.for_raystage() for i, shape in enumerate(shapes)],
        "nodes": [
            camera | {"focal_length": FOCAL_LENGTH, "sensor_size": SENSOR_WIDTH},
            *lights,
            *(shape.node | {"materials": [f"Finish {i}"]} for i, shape in enumerate(shapes)),
        ],
    }
    file.write_text(json.dumps(scene))


def write_povray(file: Path, shapes: list[Shape], size: list[int]) -> None:
    lines = [
        "#version 3.7;",
        f"global_settings {{ assumed_gamma 1 max_trace_level {DEPTH} ambient_light {AMBIENT} }}",
        f"camera {{ right x up {size[1] / size[0]} * y direction {-FOCAL_LENGTH / SENSOR_WIDTH} * z",
        f"         rotate {PITCH} * x translate {vector(EYE)} }}",
        *(f"light_source {{ {vector(place)}, rgb {level} }}" for place, level in LIGHTS),
        *(f"{shape.povray} texture {{ {shape.finish.for_povray()} }} }}" for shape in shapes),
    ]
    file.write_text("\n".join(lines) + "\n")
