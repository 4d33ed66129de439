"""The commands."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty
from bpy_extras.io_utils import ExportHelper

from . import link
from .common import RaystageError
from .export import export_scene


def _carry_out(operator: Any, job: Callable[[], list[str]], success: str) -> set[str]:
    try:
        notes = job()
    except RaystageError as error:
        operator.report({"ERROR"}, str(error))
        return {"CANCELLED"}
    for note in notes:
        operator.report({"WARNING"}, note)
    operator.report({"INFO"}, f"{success}. Notes in the Raystage panel's Report: {len(notes)}" if notes else success)
    return {"FINISHED"}


class Send(bpy.types.Operator):
    """Open this scene in the Raystage editor, or bring it up to date there"""

    bl_idname = "raystage.send"
    bl_label = "Send to Raystage"

    def execute(self, _context: Any) -> set[str]:
        return _carry_out(self, link.send, "Sent to Raystage")


class ToggleLink(bpy.types.Operator):
    """Show each edit in the Raystage editor as it happens"""

    bl_idname = "raystage.toggle_link"
    bl_label = "Live Link"

    def execute(self, _context: Any) -> set[str]:
        if link.live is None:
            return _carry_out(self, link.start, "The live link is on")
        link.stop()
        return {"FINISHED"}


class Export(bpy.types.Operator, ExportHelper):
    """Write the scene as a Raystage file, with its meshes in a folder beside it"""

    bl_idname = "export_scene.raystage"
    bl_label = "Export Raystage"
    filename_ext = ".raystage"

    filter_glob: StringProperty(default="*.raystage", options={"HIDDEN"})
    use_selection: BoolProperty(name="Selection Only", description="Leave out the objects that are not selected")
    evaluation_mode: EnumProperty(
        name="Use Settings for",
        description="Which visibility and modifier settings to follow",
        items=[("RENDER", "Render", "As renders show the scene"), ("VIEWPORT", "Viewport", "As the viewport shows it")],
    )

    def execute(self, context: Any) -> set[str]:
        path = Path(bpy.path.ensure_ext(bpy.path.abspath(self.filepath), self.filename_ext)).absolute()
        as_rendered = self.evaluation_mode == "RENDER"
        return _carry_out(self, lambda: export_scene(context, path, as_rendered, self.use_selection), f"Wrote {path}")


def draw_export_entry(menu: Any, _context: Any) -> None:
    menu.layout.operator(Export.bl_idname, text="Raystage (.raystage)")


CLASSES = (Send, ToggleLink, Export)
