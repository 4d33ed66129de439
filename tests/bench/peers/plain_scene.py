"""A job's scene in the form that Mitsuba and LuxCore trace fastest: few large meshes, and instances only where needed."""

import math
import sys
from collections import defaultdict
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import meshes
import numpy as np
from gltf_file import GltfFile
from materials import Baker, Dialect, read_image, write_image
from meshes import Mesh

MOST_COPIED_TRIANGLES = 500_000
LUMENS_PER_WATT = 683
TRIANGLES = 4  # glTF's mode


class Part(NamedTuple):
    mesh: Mesh
    material: int


class Instances(NamedTuple):
    parts: list[Part]
    matrices: list[np.ndarray]


class Pose(NamedTuple):
    position: list[float]
    target: list[float]
    up: list[float]


class Camera(NamedTuple):
    pose: Pose
    vertical_degrees: float


class Light(NamedTuple):
    kind: str  # point, spot or directional
    pose: Pose
    intensity: list[float]  # W/sr, or W/m² if it is directional
    inner_cosine: float  # a spot fades between these
    outer_cosine: float


def pose_of(matrix: np.ndarray) -> Pose:
    _, up, back, position = matrix[:3].T
    return Pose(position.tolist(), (position - meshes.unit(back)).tolist(), meshes.unit(up).tolist())


def degrees_of(cosine: float) -> float:
    return math.degrees(math.acos(max(cosine, -1)))


def light_from(source: dict, matrix: np.ndarray) -> Light:
    intensity = np.multiply(source.get("color", [1, 1, 1]), source.get("intensity", 1) / LUMENS_PER_WATT)
    cone = source.get("spot", {})
    outer = cone.get("outerConeAngle", math.pi / 4)
    inner_cosine = 1 - (1 - math.cos(outer)) * cone.get("innerConeAngle", 0) / outer  # as Blender reads it
    return Light(source["type"], pose_of(matrix), intensity.tolist(), inner_cosine, math.cos(outer))


class PlainScene:
    """Y is up. Maps are written to `folder`."""

    def __init__(self, job: dict, folder: Path, dialect: Dialect):
        gltf = GltfFile(Path(job["scene"]))
        document, baker = gltf.document, Baker(gltf, folder, dialect)
        # The last is for primitives that name none.
        self.materials = [baker.material(source) for source in [*document.get("materials", []), {}]]
        self.lights, cameras, placements = [], [], defaultdict(list)
        for node, matrix in gltf.placed_nodes():
            if "mesh" in node:
                placements[node["mesh"]].append(matrix)
            if lens := "camera" in node and document["cameras"][node["camera"]].get("perspective"):
                cameras.append(Camera(pose_of(matrix), math.degrees(lens["yfov"])))
            if link := node.get("extensions", {}).get("KHR_lights_punctual"):
                source = document["extensions"]["KHR_lights_punctual"]["lights"][link["light"]]
                self.lights.append(light_from(source, matrix))
        if not cameras:
            sys.exit(f"{gltf.file} has no perspective camera")
        self.camera = cameras[0]
        self.instanced, self.parts = [], []
        self.arrange([Instances(self.parts_of(gltf, index), matrices) for index, matrices in placements.items()])
        self.environment = None
        if job["environment"]:  # real HDRIs hold negative texels, which neither renderer can sample
            radiance = read_image(job["environment"])[..., :3].clip(0)
            self.environment = write_image(folder / "environment.exr", radiance, "float")

    def emits(self, part: Part) -> bool:
        return any(self.materials[part.material].emission)

    def power_of(self, source: Part | Light) -> float:
        """In watts. A spot counts as a whole point light, and a directional light as nothing."""
        if isinstance(source, Part):
            return math.pi * meshes.area(source.mesh) * float(np.mean(self.materials[source.material].emission))
        return 4 * math.pi * float(np.mean(source.intensity)) * (source.kind != "directional")

    @cached_property
    def lamp_power(self) -> float:
        return sum(map(self.power_of, [*filter(self.emits, self.parts), *self.lights]))

    def parts_of(self, gltf: GltfFile, index: int) -> list[Part]:
        primitives = gltf.document["meshes"][index]["primitives"]
        return [self.part(gltf, source) for source in primitives if source.get("mode", TRIANGLES) == TRIANGLES]

    def part(self, gltf: GltfFile, source: dict) -> Part:
        arrays = {name: gltf.array(index) for name, index in source["attributes"].items()}
        points = arrays["POSITION"].astype(float)
        uvs = arrays.get("TEXCOORD_0", np.zeros((len(points), 2)))
        corners = gltf.array(source["indices"]) if "indices" in source else np.arange(len(points))
        triangles = corners.astype(int).reshape(-1, 3)
        has_normals = "NORMAL" in arrays
        mesh = (
            Mesh(points, arrays["NORMAL"], uvs, triangles)
            if has_normals
            else meshes.flat_shaded(points, uvs, triangles)
        )
        return Part(mesh, source.get("material", len(self.materials) - 1))

    def arrange(self, placed: list[Instances]) -> None:
        by_material = defaultdict(list)
        for parts, matrices in placed:
            copies = (len(matrices) - 1) * sum(len(part.mesh.triangles) for part in parts)
            if copies > MOST_COPIED_TRIANGLES and not any(map(self.emits, parts)):
                self.instanced.append(Instances([Part(meshes.packed(mesh), index) for mesh, index in parts], matrices))
                continue
            for part in parts:
                mesh = meshes.copies(part.mesh, matrices)
                needs_back = self.emits(part) and not meshes.hides_its_back(part.mesh)
                by_material[part.material].append(meshes.backed(mesh) if needs_back else mesh)
        self.parts = [Part(meshes.packed(meshes.joined(pieces)), index) for index, pieces in by_material.items()]
