"""The Rendered viewport."""

import weakref
from typing import Any

import bpy
import gpu
from gpu_extras.presets import draw_texture_2d

from .common import Properties, by_columns
from .program import start_server
from .protocol import Message
from .translate.cameras import focus_distance
from .translate.scene import SceneSync
from .translate.settings import quality_of

POLL_SECONDS = 0.01


def _border_of(context: Any, camera: Any) -> tuple[float, ...] | None:
    """Left, bottom, right and top, as shares of the region."""
    space, render = context.space_data, context.scene.render
    if camera is None:
        corners = space.render_border_min_x, space.render_border_min_y
        return (*corners, space.render_border_max_x, space.render_border_max_y) if space.use_render_border else None
    if not render.use_border:
        return None
    to_region = context.region_data.perspective_matrix @ camera.matrix_world.normalized()
    frame = [to_region @ corner.to_4d() for corner in camera.data.view_frame(scene=context.scene)]
    xs, ys = ([(corner[axis] / corner.w + 1) / 2 for corner in frame] for axis in (0, 1))
    left, bottom, width, height = min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)
    start = left + width * render.border_min_x, bottom + height * render.border_min_y
    return *start, left + width * render.border_max_x, bottom + height * render.border_max_y


def view_of(context: Any, depsgraph: Any, pixel_size: int) -> Properties:
    region, eye, space = context.region, context.region_data, context.space_data
    view = {"type": "view", "width": max(region.width // pixel_size, 1), "height": max(region.height // pixel_size, 1)}
    view |= {"matrix": by_columns(eye.view_matrix.inverted_safe()), "projection": by_columns(eye.window_matrix)}
    view["device"] = context.scene.raystage.device.lower()
    is_camera = eye.view_perspective == "CAMERA" and space.camera and space.camera.type == "CAMERA"
    camera = space.camera.evaluated_get(depsgraph) if is_camera else None
    if camera and camera.data.dof.use_dof:
        radius = camera.data.lens / 2000 / max(camera.data.dof.aperture_fstop, 0.01)
        view |= {"aperture_radius": radius, "focus_distance": focus_distance(camera)}
    if border := _border_of(context, camera):
        left, bottom, right, top = (min(max(share, 0), 1) for share in border)
        if left < right and bottom < top:
            view |= {"region_start": [left, 1 - top], "region_end": [right, 1 - bottom]}
    return view


class Viewport:
    """Blender calls `update` when the scene changes, but only `draw` when the view does."""

    def __init__(self, engine: Any) -> None:
        self._sync = SceneSync(start_server())
        self._view: Properties = {}
        self._texture: Any = None
        self._depsgraph = 0
        weak_engine, weak_self = weakref.ref(engine), weakref.ref(self)

        def poll() -> float | None:
            """Asks for a redraw when a frame is waiting, for as long as the engine lives."""
            engine, viewport = weak_engine(), weak_self()
            if engine is None or viewport is None:
                return None
            if viewport._sync.connection.has_message():
                engine.tag_redraw()
            return POLL_SECONDS

        bpy.app.timers.register(poll, persistent=True)

    def update(self, context: Any, depsgraph: Any) -> None:
        def shows(owner: Any, instancer: Any) -> bool:
            candidate = instancer or owner
            return bool(candidate.type != "CAMERA" and candidate.visible_in_viewport_get(context.space_data))

        if self._depsgraph != depsgraph.as_pointer():
            self._depsgraph = depsgraph.as_pointer()
            self._sync.read_all(depsgraph, shows)
        else:  # an update with nothing in it is a change to the viewport's own settings
            self._sync.read_updates(depsgraph, shows, must_walk=not depsgraph.updates)
        self._sync.finish(depsgraph, quality_of(depsgraph.scene_eval, is_viewport=True))
        self._sync.mirror.commit()
        self._sync.publish_report()

    def draw(self, engine: Any, context: Any, depsgraph: Any) -> None:
        connection = self._sync.connection
        view = view_of(context, depsgraph, engine.get_preview_pixel_size(context.scene))
        if view != self._view:
            self._view = view
            connection.request(view)
        frame = None
        while message := connection.receive(0):
            frame = message if message["type"] == "frame" else frame
        if frame:
            connection.send({"type": "next_frame"})
            self._take(engine, frame)
        if self._texture:
            gpu.state.blend_set("ALPHA_PREMULT")
            engine.bind_display_space_shader(context.scene)
            draw_texture_2d(self._texture, (0, 0), context.region.width, context.region.height)
            engine.unbind_display_space_shader()
            gpu.state.blend_set("NONE")

    def _take(self, engine: Any, frame: Message) -> None:
        pixels = frame.floats(frame["pixels"])
        data = gpu.types.Buffer("FLOAT", len(pixels), pixels)
        self._texture = gpu.types.GPUTexture((frame["width"], frame["height"]), format="RGBA32F", data=data)
        progress = "Done" if frame["final"] else f"Sample {frame['samples']}/{frame['target_samples']}"
        notes = len(self._sync.publish_report())
        engine.update_stats("Raystage", progress + (f" | Notes in Render > Report: {notes}" if notes else ""))
