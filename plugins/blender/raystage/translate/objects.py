"""Puts objects, their instances and their materials in a mirror."""

import math
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..common import Note, Properties, by_columns, number
from ..mirror import Key, Mirror
from ..nodes.images import Images
from ..report import Report, tolerating_faults
from .cameras import translate_camera
from .keys import Keys, key_of
from .lights import translate_light
from .materials import translate_material
from .meshes import Layers, Meshes, note_generated
from .visibility import is_seen_by_rays

LEFT_OUT = {"CURVES": "hair curves", "POINTCLOUD": "point clouds", "VOLUME": "volumes"}
LEFT_OUT |= {"GPENCIL": "Grease Pencil strokes", "GREASEPENCIL": "Grease Pencil strokes"}
DRAWN = ("MESH", "LIGHT", "CAMERA", *LEFT_OUT)  # curves, text and metaballs come as instances of meshes


@dataclass
class Batch:
    """The instances of one mesh under one instancer."""

    key: str
    entity: Properties | None
    matrices: list[Any] = field(default_factory=list)


@dataclass
class KnownMaterial:
    key: str
    subject: str
    layers: Layers


class Objects:
    def __init__(self, mirror: Mirror, report: Report, images: Images, keys: tuple[Keys, Keys]) -> None:
        self._mirror, self._report, self._images = mirror, report, images
        self.object_keys, self.material_keys = keys
        self.meshes = Meshes(mirror)
        self.materials: dict[int, KnownMaterial] = {}  # by the address of the original
        self.material_override: Any = None
        self.used: set[Key] = set()  # the keys and the report's subjects that were put
        self.ground_height: float | None = None

    def put(self, key: str, entity: Properties) -> None:
        self.used.add(key)
        self._mirror.put(key, entity)

    def note_about(self, kind: str, data: Any) -> Note:
        subject = f'{kind} "{data.name}"'
        self.used.add(subject)
        return self._report.about(subject)

    def place(self, shown: Any, owner: Any, matrix: Any) -> str | None:
        """Returns its key, if there is anything to show."""
        entity = self.describe(shown, owner)
        columns = by_columns(matrix)
        if entity is None or not math.isfinite(sum(columns)):
            return None
        key = self.object_keys.of(owner.original)
        self.put(key, entity | {"matrix": columns})
        return key

    def start_batch(self, shown: Any, owner: Any, instancer: Any) -> Batch:
        is_seen = owner == instancer or is_seen_by_rays(instancer, self.note_about("Instancer", instancer))
        entity = self.describe(shown, owner) if is_seen or shown.type != "MESH" else None
        group = key_of(self.object_keys.of(instancer.original), "instances")
        stem, count = key_of(group, self.object_keys.of(owner.original)), 0
        while key_of(stem, count) in self.used:  # Geometry Nodes can give one object many meshes
            count += 1
        if entity:
            self.used.add(key_of(stem, count))
            self.put(group, {"type": "group", "name": f"{instancer.name} Instances"})
        return Batch(key_of(stem, count), entity | {"parent": group} if entity else None)

    def finish_batch(self, batch: Batch) -> None:
        if batch.entity is None:
            return
        matrices = np.array([value for matrix in batch.matrices for row in matrix for value in row], np.float32)
        matrices = matrices.reshape(-1, 4, 4).transpose(0, 2, 1).reshape(-1, 16)
        matrices = matrices[np.isfinite(matrices).all(axis=1)]
        if batch.entity["type"] == "mesh":
            self.put(batch.key, batch.entity | {"type": "instances", "matrices": matrices.tobytes()})
            return
        for index, matrix in enumerate(matrices):
            self.put(key_of(batch.key, index), batch.entity | {"matrix": matrix.tolist()})

    def describe(self, shown: Any, owner: Any) -> Properties | None:
        note, entity = self.note_about("Object", owner), None
        with tolerating_faults(note):
            if shown.type == "MESH":
                entity = self._mesh(shown, owner, note)
            elif shown.type == "LIGHT":
                entity = translate_light(shown, self._images, note)
            elif shown.type == "CAMERA":
                entity = translate_camera(shown, note)
            else:
                note(f"{LEFT_OUT[shown.type]} are left out")
        return entity | {"name": owner.name} if entity else None

    def _mesh(self, shown: Any, owner: Any, note: Note) -> Properties | None:
        if shown.is_shadow_catcher and self._becomes_ground(shown, note):
            return None
        if not is_seen_by_rays(shown, note):
            return None
        if any(system.settings.render_type == "PATH" for system in owner.particle_systems):
            note("hair particles are left out")

        wanted = (
            [self.material_override] if self.material_override else [slot.material for slot in shown.material_slots]
        )
        materials = [self.material(material) if material else None for material in wanted]
        slots = tuple(known.layers if known else Layers() for known in materials or [None])
        note_generated(shown, owner, slots, note)
        mesh = self.meshes.of(shown, owner, slots)
        keys = [known.key if known else None for known in materials]
        return {"type": "mesh", "mesh": mesh, "materials": keys} if mesh else None

    def _becomes_ground(self, catcher: Any, note: Note) -> bool:
        matrix = np.array(catcher.matrix_world)
        corners = np.array(catcher.bound_box) @ matrix[:3, :3].T + matrix[:3, 3]
        extent = np.ptp(corners, axis=0)
        if extent[2] > 1e-4 * extent.max():
            return False
        note("it is rendered as Raystage's endless ground")
        self.ground_height = number(corners[0, 2])
        return True

    def material(self, material: Any) -> KnownMaterial:
        address = material.original.as_pointer()
        if address not in self.materials:
            entity, layers = translate_material(material, self._images, self.note_about("Material", material))
            key = self.material_keys.of(material.original)
            self._mirror.put(key, entity | {"type": "material", "name": material.name})
            self.materials[address] = KnownMaterial(key, f'Material "{material.name}"', layers)
        known = self.materials[address]
        self.used.update((known.key, known.subject))
        return known
