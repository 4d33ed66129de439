"""The render engine. Several live at once: one for each viewport, preview and render."""

from typing import Any

import bpy

from . import export
from .common import ENGINE, RaystageError
from .final import Cancelled, render_frame
from .passes import passes_of
from .program import start_server
from .translate.scene import SceneSync
from .viewport import Viewport


class RaystageEngine(bpy.types.RenderEngine):
    bl_idname = ENGINE
    bl_label = "Raystage"
    bl_use_preview = True
    bl_use_eevee_viewport = True  # for Material Preview
    bl_use_shading_nodes_custom = False

    # There is no __init__, whose arguments differ between versions of Blender.
    sync: SceneSync | None = None  # lasts from frame to frame with Persistent Data
    viewport: Viewport | None = None

    def update_render_passes(self, scene: Any = None, layer: Any = None) -> None:
        self.register_pass(scene, layer, "Combined", 4, "RGBA", "COLOR")
        for each in passes_of(layer):
            self.register_pass(scene, layer, each.name, len(each.channels), each.channels, each.kind)

    def render(self, depsgraph: Any) -> None:
        if not self.is_preview and export.take_depsgraph(depsgraph):
            return
        sync, self.sync = self.sync, None  # one that fails is not used again
        try:
            sync = sync or SceneSync(start_server())
            render_frame(self, sync, depsgraph)
        except RaystageError as error:
            if sync:
                sync.connection.close()
            if not isinstance(error, Cancelled):
                self.error_set(str(error))
                self.report({"ERROR"}, str(error))
            return
        self.sync = sync
        if not self.is_preview:
            for line in sync.publish_report():
                self.report({"WARNING"}, line)

    def view_update(self, context: Any, depsgraph: Any) -> None:
        """Also starts the renderer again after a failure."""
        try:
            self.viewport = self.viewport or Viewport(self)
            self.viewport.update(context, depsgraph)
        except RaystageError as error:
            self._give_up_viewport(error)

    def view_draw(self, context: Any, depsgraph: Any) -> None:
        try:
            if self.viewport:
                self.viewport.draw(self, context, depsgraph)
        except RaystageError as error:
            self._give_up_viewport(error)

    def _give_up_viewport(self, error: RaystageError) -> None:
        self.viewport = None
        self.update_stats("", str(error))
