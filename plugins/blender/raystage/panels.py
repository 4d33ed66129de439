"""Our panels, and those of Blender's that apply to our engine."""

import textwrap
from typing import Any

import bpy

from . import link, report
from .common import ENGINE, RaystageError
from .operators import Send, ToggleLink
from .program import find_program

# Blender shows these for EEVEE, and not for other engines unless they ask.
BORROWED = {"DATA_PT_camera_dof", "DATA_PT_camera_dof_aperture", "DATA_PT_EEVEE_light", "DATA_PT_spot"}
BORROWED |= {"MATERIAL_PT_preview", "EEVEE_MATERIAL_PT_context_material", "EEVEE_MATERIAL_PT_surface"}
BORROWED |= {"EEVEE_MATERIAL_PT_volume", "EEVEE_MATERIAL_PT_displacement", "EEVEE_WORLD_PT_surface"}
BORROWED |= {"VIEWLAYER_PT_override"}
UNSUITED = {"DATA_PT_light", "DATA_PT_area", "DATA_PT_falloff_curve", "NODE_DATA_PT_light"}
UNSUITED |= {"EEVEE_MATERIAL_PT_viewport_settings", "DATA_PT_camera_stereoscopy", "RENDER_PT_stereoscopy"}
MOST_NOTES = 40


def blenders_own() -> list[Any]:
    def suits(panel: Any) -> bool:
        is_general = "BLENDER_RENDER" in getattr(panel, "COMPAT_ENGINES", ()) and "freestyle" not in panel.__name__
        return panel.__name__ in BORROWED or (is_general and panel.__name__ not in UNSUITED)

    return list(filter(suits, bpy.types.Panel.__subclasses__()))


def _draw_text(layout: Any, context: Any, text: str, icon: str = "NONE") -> None:
    """Labels do not wrap by themselves."""
    letters = max(int(context.region.width / (6.5 * (context.preferences.system.ui_scale or 1))) - 10, 15)
    column = layout.column(align=True)
    column.scale_y = 0.8
    for index, line in enumerate(textwrap.wrap(text, letters)):
        column.label(text=line, icon=icon if index == 0 or icon == "NONE" else "BLANK1", translate=False)


def _draw_link(layout: Any, context: Any) -> None:
    try:
        find_program()
    except RaystageError as error:
        _draw_text(layout.box(), context, str(error), "ERROR")
    column = layout.column(align=True)
    column.operator(Send.bl_idname, icon="EXPORT")
    column.operator(ToggleLink.bl_idname, icon="LINKED" if link.live else "UNLINKED", depress=link.live is not None)
    if link.live and link.live.failure:
        advice = "Waiting for it to come back" if link.live.is_waiting else "Send to Raystage tries again"
        _draw_text(layout, context, f"{link.live.failure}. {advice}.", "ERROR")


def _draw_report(layout: Any, context: Any) -> None:
    if not report.latest:
        _draw_text(layout, context, "What a render or an export approximates or leaves out is listed here.")
    subjects = list(report.latest.items())
    for subject, notes in subjects[:MOST_NOTES]:
        box = layout.box()
        box.label(text=subject, translate=False)
        for note in notes:
            _draw_text(box, context, note[0].upper() + note[1:], "DOT")
    if len(subjects) > MOST_NOTES:
        _draw_text(layout, context, f"And {len(subjects) - MOST_NOTES} more, which a render lists in the Info editor.")


def _draw_fields(layout: Any, owner: Any, *names: str) -> None:
    layout.use_property_split, layout.use_property_decorate = True, False
    column = layout.column()
    for name in names:
        column.prop(owner, name)


class ForOurEngine:
    bl_space_type = "PROPERTIES"
    bl_region_type = "WINDOW"
    bl_context = "render"
    layout: Any

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.engine == ENGINE)


class RAYSTAGE_PT_sampling(ForOurEngine, bpy.types.Panel):
    bl_label = "Sampling"

    def draw(self, context: Any) -> None:
        own = context.scene.raystage
        _draw_fields(self.layout, own, "mode", "device")
        if own.mode == "WHITTED":
            _draw_fields(self.layout, own, "depth", "rays_per_pixel")
        elif own.mode == "SOLID":
            _draw_fields(self.layout, own, "samples")
        else:
            _draw_fields(self.layout, own, "depth", "samples", "noise_threshold", "time_limit", "denoise")


class RAYSTAGE_PT_viewport(ForOurEngine, bpy.types.Panel):
    bl_label = "Viewport"
    bl_parent_id = "RAYSTAGE_PT_sampling"

    def draw(self, context: Any) -> None:
        _draw_fields(self.layout, context.scene.raystage, "viewport_samples", "viewport_denoise")
        _draw_fields(self.layout, context.scene.render, "preview_pixel_size")


class RAYSTAGE_PT_advanced(ForOurEngine, bpy.types.Panel):
    bl_label = "Advanced"
    bl_parent_id = "RAYSTAGE_PT_sampling"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        _draw_fields(self.layout, context.scene.raystage, "clamp", "seed")
        _draw_fields(self.layout, context.scene.render, "use_persistent_data")


class RAYSTAGE_PT_film(ForOurEngine, bpy.types.Panel):
    bl_label = "Film"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        _draw_fields(self.layout, context.scene.raystage, "filter")
        _draw_fields(self.layout, context.scene.render, "film_transparent")


class RAYSTAGE_PT_editor(ForOurEngine, bpy.types.Panel):
    bl_label = "Raystage Editor"

    def draw(self, context: Any) -> None:
        _draw_link(self.layout, context)


class RAYSTAGE_PT_report(ForOurEngine, bpy.types.Panel):
    bl_label = "Report"

    def draw(self, context: Any) -> None:
        _draw_report(self.layout, context)


class RAYSTAGE_PT_passes(ForOurEngine, bpy.types.Panel):
    bl_label = "Passes"
    bl_context = "view_layer"

    def draw(self, context: Any) -> None:
        layer = context.view_layer
        _draw_fields(self.layout, layer, "use_pass_z", "use_pass_normal", "use_pass_emit")
        _draw_fields(self.layout, layer.raystage, "use_pass_albedo", "use_pass_direct", "use_pass_indirect")
        masks = self.layout.column(heading="Cryptomatte")
        masks.prop(layer, "use_pass_cryptomatte_object", text="Object")
        masks.prop(layer, "use_pass_cryptomatte_material", text="Material")


class InSidebar:
    """With any engine."""

    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Raystage"
    layout: Any


class RAYSTAGE_PT_sidebar(InSidebar, bpy.types.Panel):
    bl_label = "Raystage"

    def draw(self, context: Any) -> None:
        _draw_link(self.layout, context)


class RAYSTAGE_PT_sidebar_report(InSidebar, bpy.types.Panel):
    bl_label = "Report"

    def draw(self, context: Any) -> None:
        _draw_report(self.layout, context)


CLASSES = (*ForOurEngine.__subclasses__(), *InSidebar.__subclasses__())
