"""Writes a .raystage scene."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy

from .common import ENGINE, RaystageError
from .program import start_server
from .source import source_of_file
from .translate.scene import SceneSync
from .translate.settings import picture_of, quality_of
from .translate.visibility import Rendered

_waiting: dict[int, Callable[[Any], None]] = {}  # for the depsgraphs of scenes, by their addresses


def put_whole_scene(sync: SceneSync, depsgraph: Any) -> None:
    """The settings of a scene that Raystage will show by itself."""
    scene = depsgraph.scene_eval
    sync.finish(depsgraph, quality_of(scene) | picture_of(scene), scene.camera)
    sync.store_keys()


def export_scene(context: Any, path: Path, as_rendered: bool, only_selected: bool) -> list[str]:
    """Returns the notes."""
    sync = SceneSync(start_server(source_of_file()))
    is_rendered = Rendered(context.view_layer)
    selected = {each.as_pointer() for each in context.selected_objects} if only_selected else None

    def shows(owner: Any, instancer: Any) -> bool:
        is_chosen = selected is None or (instancer or owner).original.as_pointer() in selected
        return is_chosen and is_rendered(owner, instancer)

    try:
        depsgraph = context.evaluated_depsgraph_get()
        if as_rendered and context.scene.rigidbody_world:  # a copy of the scene would lose the simulation
            sync.connection.standing_warnings.append("a scene with rigid bodies is exported with viewport settings")
            as_rendered = False
        if as_rendered:
            _with_render_depsgraph(context, lambda rendered: sync.read_all(rendered, shows))
        else:
            sync.read_all(depsgraph, shows)
        put_whole_scene(sync, context.evaluated_depsgraph_get())
        sync.mirror.commit()
        sync.connection.wait_for(sync.connection.request({"type": "save", "path": str(path)}))
    finally:
        sync.connection.close()
    return sync.publish_report()


def take_depsgraph(depsgraph: Any) -> bool:
    """Whether a render was started only for this."""
    use = _waiting.pop(depsgraph.scene.as_pointer(), None)
    if use:
        use(depsgraph)
    return use is not None


def _with_render_depsgraph(context: Any, use: Callable[[Any], None]) -> None:
    """Only an engine is given the scene as renders see it. A copy of the scene keeps the last render as it is."""
    outcome: list[RaystageError | None] = []

    def attempt(depsgraph: Any) -> None:
        try:
            use(depsgraph)
            outcome.append(None)
        except RaystageError as error:
            outcome.append(error)

    scene = context.scene.copy()
    made = [scene]
    try:
        if not scene.camera:  # no render starts without one
            made.append(bpy.data.cameras.new("Raystage"))
            made.append(bpy.data.objects.new("Raystage", made[-1]))
            made[-1].hide_render = True
            scene.collection.objects.link(made[-1])
            scene.camera = made[-1]
        render = scene.render
        render.engine, render.use_single_layer = ENGINE, False
        render.use_compositing = render.use_sequencer = render.use_border = render.use_persistent_data = False
        for layer in scene.view_layers:
            layer.use = layer.name == context.view_layer.name
        _waiting[scene.as_pointer()] = attempt
        bpy.ops.render.render(scene=scene.name)
    except RuntimeError as error:
        raise RaystageError(f"Blender cannot evaluate the scene as it would for a render: {error}") from error
    finally:
        _waiting.clear()
        bpy.data.batch_remove(made)
    if outcome != [None]:
        raise outcome[0] if outcome and outcome[0] else RaystageError("Blender did not evaluate the scene")
