"""Evaluated meshes, read in bulk."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..common import Array, Note, Projection, Properties, Uvs
from ..mirror import AssetName, Mirror, digest_of

# The field and the width of each type of attribute that a material can read.
ATTRIBUTES = {"FLOAT_COLOR": ("color", 4), "BYTE_COLOR": ("color", 4), "FLOAT": ("value", 1)}
ATTRIBUTES |= {"FLOAT_VECTOR": ("vector", 3), "FLOAT2": ("vector", 2)}
# Modifiers that add vertices, but leave the surface about where it was.
REFINING = ("SUBSURF", "MULTIRES", "BEVEL", "EDGE_SPLIT", "TRIANGULATE", "WEIGHTED_NORMAL", "DECIMATE", "WELD")


class Layers(NamedTuple):
    """What a material reads from a mesh, by name. An empty name is the layer that renders use."""

    uvs: Uvs = ""
    second_uvs: Uvs | None = None
    colors: str = ""


def _read(collection: Any, field: str, width: int = 1, kind: Any = np.float32) -> Array:
    """It is many times faster when `kind` is exactly Blender's own, sign and all."""
    values = np.empty(len(collection) * width, kind)
    collection.foreach_get(field, values)
    return values.reshape(-1, width) if width > 1 else values


class MeshReader:
    def __init__(self, mesh: Any, at_rest: Any = None) -> None:
        self._mesh, self._at_rest = mesh, at_rest
        mesh.calc_loop_triangles()
        attributes = mesh.attributes
        if ".corner_vert" in attributes:
            self._positions = _read(attributes["position"].data, "vector", 3)
            self._corner_vertices = _read(attributes[".corner_vert"].data, "value", 1, np.int32)
        else:
            self._positions = _read(mesh.vertices, "co", 3)
            self._corner_vertices = _read(mesh.loops, "vertex_index", 1, np.uint32)

    def fields(self, slots: Sequence[Layers]) -> Properties:
        mesh = self._mesh
        triangles = _read(mesh.loop_triangles, "loops", 3, np.uint32)
        fields = {"positions": self._positions, "triangles": triangles}
        face_slots = None
        if len(slots) > 1 and "material_index" in mesh.attributes:
            face_slots = _read(mesh.attributes["material_index"].data, "value", 1, np.int32).clip(0, len(slots) - 1)
            fields["material_slots"] = face_slots[_read(mesh.loop_triangles, "polygon_index", 1, np.uint32)]
        layers = {
            name: self._layer(name, [getattr(slot, name) for slot in slots], face_slots) for name in Layers._fields
        }
        per_corner = {name: values for name, values in layers.items() if values is not None}

        domain = self._normals_domain()
        if domain == "CORNER":
            per_corner["normals"] = self._corner_normals()
        elif domain == "POINT":
            normals = _read(mesh.vertex_normals, "vector", 3)
            fields["normals"] = normals.take(self._corner_vertices, axis=0) if per_corner else normals
        if per_corner:
            return fields | per_corner | {"corner_vertices": self._corner_vertices}
        return fields | {"triangles": self._corner_vertices.take(triangles)}

    def _normals_domain(self) -> str:
        if hasattr(self._mesh, "normals_domain"):
            return str(self._mesh.normals_domain)
        is_smooth = _read(self._mesh.polygons, "use_smooth", 1, bool)
        if self._mesh.use_auto_smooth or is_smooth.any() != is_smooth.all():
            return "CORNER"
        return "POINT" if is_smooth.any() else "FACE"

    def _corner_normals(self) -> Array:
        if hasattr(self._mesh, "normals_domain"):
            return _read(self._mesh.corner_normals, "vector", 3)
        self._mesh.calc_normals_split()
        return _read(self._mesh.loops, "normal", 3)

    def _layer(self, use: str, names: list[Any], face_slots: Array) -> Array:
        """Each face takes the layer that its own material names."""
        whole = None
        for name in dict.fromkeys(names if face_slots is not None else names[:1]):
            values = None if name is None else self._colors(name) if use == "colors" else self._uvs(name)
            if whole is None:
                whole = values
            elif values is not None:
                is_taken = self._spread(np.array([other == name for other in names])[face_slots], "FACE")
                whole[is_taken] = values[is_taken]
        return whole

    def _uvs(self, name: Uvs) -> Array:
        if isinstance(name, Projection):
            return self._projected(name)
        maps = self._mesh.uv_layers
        if name not in maps and (values := self._attribute(name)) is not None:
            return np.ascontiguousarray(values[:, :2])
        layer = maps.get(name) or next((layer for layer in maps if layer.active_render), None)
        if layer is None:
            return None
        return _read(layer.uv, "vector", 2) if hasattr(layer, "uv") else _read(layer.data, "uv", 2)

    def _projected(self, projection: Projection) -> Array:
        points = self._positions
        if projection.is_generated:
            mesh = self._at_rest or self._mesh
            points = _read(mesh.vertices, "co", 3) if self._at_rest else points
            centre, reach = np.float32(mesh.texspace_location), np.float32(mesh.texspace_size)
            points = (points - centre) / np.where(reach == 0, 1, 2 * reach) + 0.5
        points = self._spread(points, "POINT")
        if projection.method == "FLAT":
            return np.ascontiguousarray(points[:, :2])
        normals = _read(self._mesh.polygon_normals, "vector", 3)
        axes = np.abs(normals).argmax(axis=1)
        sides = self._spread(2 * axes + (normals[np.arange(len(axes)), axes] > 0), "FACE")  # -X, +X, -Y...
        is_box = projection.method == "BOX"
        uvs = np.take_along_axis(points, np.array([(1, 2), (0, 2), (1, 0) if is_box else (0, 1)])[sides // 2], axis=1)
        if is_box:
            uvs[:, 0] = np.where(np.isin(sides, (0, 3, 5)), 1 - uvs[:, 0], uvs[:, 0])
        return uvs

    def _colors(self, name: str) -> Array:
        colors = self._mesh.color_attributes
        if not name and len(colors):
            name = colors[min(max(colors.render_color_index, 0), len(colors) - 1)].name
        return self._attribute(name)

    def _attribute(self, name: str) -> Array:
        """Four numbers for each corner."""
        attribute = self._mesh.attributes.get(name)
        if not attribute or attribute.data_type not in ATTRIBUTES or attribute.domain == "EDGE":
            return None
        field, width = ATTRIBUTES[attribute.data_type]
        values = np.ones((len(attribute.data), 4), np.float32)
        values[:, : 3 if width == 1 else width] = _read(attribute.data, field, width).reshape(-1, width)
        return self._spread(values, attribute.domain)

    def _spread(self, values: Array, domain: str) -> Array:
        if domain == "FACE":
            return values.repeat(_read(self._mesh.polygons, "loop_total", 1, np.uint32), axis=0)
        return values.take(self._corner_vertices, axis=0) if domain == "POINT" else values


def is_plain(owner: Any) -> bool:
    """Whether the object shows its mesh as it is, so that only a change to that mesh changes it."""
    original = owner.original
    is_derived = original.modifiers or original.parent_type in ("ARMATURE", "LATTICE") or original.mode != "OBJECT"
    return bool(original.type == "MESH" and not (is_derived or original.data.shape_keys or original.data.is_editmode))


def _is_derived(shown: Any, owner: Any) -> bool:
    """Whether `shown` has the owner's own mesh, after modifiers or shape keys."""
    is_own = owner.type == "MESH" and shown.data.as_pointer() == owner.data.as_pointer()
    return is_own and not is_plain(owner) and not owner.original.data.is_editmode


def _at_rest(shown: Any, owner: Any) -> Any:
    """The mesh before it was deformed, if it has the same vertices."""
    original = owner.original.data
    return original if _is_derived(shown, owner) and len(original.vertices) == len(shown.data.vertices) else None


def note_generated(shown: Any, owner: Any, slots: Sequence[Layers], note: Note) -> None:
    uses = any(isinstance(uvs, Projection) and uvs.is_generated for slot in slots for uvs in slot)
    if uses and _is_derived(shown, owner) and not _at_rest(shown, owner):
        original = owner.original
        if original.data.shape_keys or any(modifier.type not in REFINING for modifier in original.modifiers):
            note("Generated coordinates are taken from its shape after modifiers, so textures slide as that changes")


class Meshes:
    """Reads a mesh again only when Blender says that it has changed, and sends it only if it has."""

    def __init__(self, mirror: Mirror) -> None:
        self._mirror = mirror
        self._known: dict[tuple[int, int, tuple[Layers, ...]], AssetName] = {}

    def forget(self, changed: set[int] | None = None) -> None:
        """Those of some objects and meshes, by the addresses of their originals, or all."""
        self._known = {
            key: name
            for key, name in self._known.items()
            if changed is not None and key[0] not in changed and self._mirror.holds(name)
        }

    def of(self, shown: Any, owner: Any, slots: tuple[Layers, ...]) -> AssetName | None:
        """`shown` has the mesh, and `owner` makes it: they differ for curves and for Geometry Nodes."""
        if is_plain(owner):
            key = owner.original.data.as_pointer(), 0, slots
        else:
            key = owner.original.as_pointer(), shown.data.as_pointer(), slots
        if key not in self._known or not self._mirror.holds(self._known[key]):
            is_being_edited = shown.data.is_editmode
            try:
                mesh = shown.to_mesh() if is_being_edited else shown.data
                if not mesh.polygons:
                    return None
                fields = MeshReader(mesh, _at_rest(shown, owner)).fields(slots)
            finally:
                if is_being_edited:
                    shown.to_mesh_clear()
            digest = digest_of({name: values.shape for name, values in fields.items()}, *fields.values())
            self._known[key] = self._mirror.asset("mesh", digest, lambda: fields)
        return self._known[key]
