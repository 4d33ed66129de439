"""Keeps the other end of a connection up to date with an evaluated scene."""

from collections.abc import Callable
from typing import Any

import bpy

from ..common import Properties
from ..mirror import SETTINGS, WORLD, Key, Mirror
from ..nodes.images import Images
from ..protocol import Connection
from ..report import Report
from .keys import Keys
from .meshes import is_plain
from .objects import DRAWN, Batch, Objects
from .settings import note_unused_settings
from .visibility import switches_of_file
from .world import translate_world

SKY_SUN = "world/sun"
OWN_GEOMETRY = (0, 2**31 - 1)  # how the persistent ID of a curve's or a text's own mesh starts
Filter = Callable[[Any, Any], bool]  # of an object, and its instancer or None


def new_keys() -> tuple[Keys, Keys]:
    return Keys("object"), Keys("material")


class SceneSync:
    def __init__(self, connection: Connection, keys: tuple[Keys, Keys] | None = None) -> None:
        self.connection = connection
        self.mirror = Mirror(connection)
        self.report = Report()
        self._images = Images(self.mirror)
        self._objects = Objects(self.mirror, self.report, self._images, keys or new_keys())
        self._world: tuple[int, Properties, Properties | None] | None = None  # its address, itself and its sun
        self._placed: set[int] = set()  # objects that have a node, by the addresses of their originals
        self._instancing: set[int] = set()  # objects that make instances, or are instanced
        self._frame: float | None = None
        self._outline: object = None  # of the scene, at the last walk
        self._has_walked = False

    def read_all(self, depsgraph: Any, shows: Filter) -> None:
        """Trusts nothing that was read before, but still sends only what differs."""
        self._images.forget()
        self._objects.meshes.forget()
        self._objects.materials.clear()
        self._world = None
        self._walk(depsgraph, shows)

    def read_updates(self, depsgraph: Any, shows: Filter, must_walk: bool = False) -> None:
        """Deleting, hiding and selecting are all reported only as a change to the scene."""
        updates = list(depsgraph.updates)
        objects = self._objects
        objects.material_override = depsgraph.view_layer_eval.material_override
        must_walk |= self._frame != depsgraph.scene.frame_current_final
        if updates and all(isinstance(update.id, bpy.types.Scene) for update in updates):
            if must_walk or self._outline != _outline_of(depsgraph, shows):
                self._walk(depsgraph, shows)
            return
        must_walk |= _has_unannounced_light(updates)
        if reshaped := {update.id.original.as_pointer() for update in updates if update.is_updated_geometry}:
            objects.meshes.forget(reshaped)
        for update in updates:
            data = update.id
            if isinstance(data, bpy.types.Image):
                self._images.forget(data.original)
            if isinstance(data, bpy.types.Image) or (isinstance(data, bpy.types.NodeTree) and _is_shader_group(data)):
                objects.materials.clear()
                self._world, must_walk = None, True
            elif isinstance(data, (bpy.types.Scene, bpy.types.Collection, bpy.types.ParticleSettings)):
                must_walk = True
            elif isinstance(data, bpy.types.World):
                self._world = None
        for update in updates:
            if isinstance(update.id, bpy.types.Material):
                must_walk |= not self._patch_material(update.id)
        changed = (update for update in updates if isinstance(update.id, bpy.types.Object))
        if must_walk or not all(self._patch_object(update) for update in changed):
            self._walk(depsgraph, shows)

    def finish(self, depsgraph: Any, settings: Properties, camera: Any = None) -> None:
        """Puts the world and the settings. The camera need not be a visible one."""
        scene, objects = depsgraph.scene_eval, self._objects
        key = objects.place(camera, camera, camera.matrix_world) if camera and camera.type == "CAMERA" else None
        address = scene.world.original.as_pointer() if scene.world else 0
        if self._world is None or self._world[0] != address:
            self._world = address, *translate_world(scene.world, self._images, self.report.about("World"))
        _, world, sun = self._world
        if scene.render.film_transparent:
            world = world | {"backdrop": "transparent"}
        if objects.ground_height is not None:
            world = world | {"ground": True, "ground_height": objects.ground_height}
        self.mirror.put(WORLD, world)
        if sun:
            self.mirror.put(SKY_SUN, sun)
        else:
            self.mirror.remove(SKY_SUN)
        self.mirror.put(SETTINGS, settings | {"camera": key})
        note_unused_settings(scene, depsgraph.view_layer, self.report.about("Scene"))

        if self._has_walked:
            kept: set[Key] = objects.used | {SETTINGS, WORLD, SKY_SUN, "World", "Scene"}
            self.mirror.keep_only(kept)
            self.report.keep_only(kept)
            self._has_walked = False

    def store_keys(self) -> None:
        self._objects.object_keys.store()
        self._objects.material_keys.store()

    def publish_report(self) -> list[str]:
        return self.report.publish(self.connection.standing_warnings + self.connection.warnings)

    def _patch_material(self, material: Any) -> bool:
        """False if meshes must be looked at again."""
        before = self._objects.materials.pop(material.original.as_pointer(), None)
        return before is None or self._objects.material(material).layers == before.layers

    def _patch_object(self, update: Any) -> bool:
        """False if the change may reach beyond the object's own node."""
        changed = update.id
        address = changed.original.as_pointer()
        if address in self._instancing or changed.is_instancer or changed.is_shadow_catcher:
            return False
        is_simple = changed.type in ("LIGHT", "CAMERA") or is_plain(changed)
        if address not in self._placed:
            return changed.type in ("EMPTY", "ARMATURE", "LATTICE", "CAMERA")
        if is_simple or (changed.type == "MESH" and not update.is_updated_geometry):
            return self._objects.place(changed, changed, changed.matrix_world) is not None
        return False

    def _walk(self, depsgraph: Any, shows: Filter) -> None:
        objects = self._objects
        objects.used, objects.ground_height, self._has_walked = set(), None, True
        objects.material_override = depsgraph.view_layer_eval.material_override
        objects.object_keys.refresh()
        objects.material_keys.refresh()
        self._outline = _outline_of(depsgraph, shows)
        self._placed, self._instancing, self._frame = set(), set(), depsgraph.scene.frame_current_final
        batches: dict[tuple[int, int, int], Batch | None] = {}
        for instance in depsgraph.object_instances:
            shown = instance.object
            if shown.type not in DRAWN or not instance.show_self:
                continue
            owner, instancer = instance.instance_object or shown, instance.parent
            if not instance.is_instance or _is_own_geometry(instance, owner, instancer):
                if shows(owner, None) and objects.place(shown, owner, instance.matrix_world):
                    self._placed.add(owner.original.as_pointer())
                continue
            which = instancer.as_pointer(), owner.as_pointer(), shown.data.as_pointer()
            if which not in batches:
                self._instancing.update((instancer.original.as_pointer(), owner.original.as_pointer()))
                batches[which] = objects.start_batch(shown, owner, instancer) if shows(owner, instancer) else None
            if batch := batches[which]:
                batch.matrices.append(instance.matrix_world.copy())
        for batch in filter(None, batches.values()):
            objects.finish_batch(batch)
        objects.materials = {
            address: known for address, known in objects.materials.items() if known.key in objects.used
        }


def _outline_of(depsgraph: Any, shows: Filter) -> object:
    """What can change with no report but the scene's. It costs nothing for each instance."""
    objects = [(each.original.as_pointer(), shows(each, None)) for each in depsgraph.objects]
    override = depsgraph.view_layer.material_override
    return objects, switches_of_file(), bpy.data.materials.keys(), override.name_full if override else None


def _has_unannounced_light(updates: list[Any]) -> bool:
    """An edit to a light's nodes is reported without the objects that have the light."""
    changed = [update.id for update in updates]
    lights = {each.original.as_pointer() for each in changed if isinstance(each, bpy.types.Light)}
    lamps = (each for each in changed if isinstance(each, bpy.types.Object) and each.type == "LIGHT")
    return bool(lights - {lamp.data.original.as_pointer() for lamp in lamps})


def _is_shader_group(tree: Any) -> bool:
    return bool(tree.type == "SHADER" and not tree.original.is_embedded_data)


def _is_own_geometry(instance: Any, owner: Any, instancer: Any) -> bool:
    return bool(owner.type != "MESH" and owner == instancer and tuple(instance.persistent_id[:2]) == OWN_GEOMETRY)
