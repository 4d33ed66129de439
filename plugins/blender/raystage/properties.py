"""The preferences, and the settings that are saved in a .blend file."""

from typing import Any

import bpy
from bpy.props import BoolProperty, EnumProperty, FloatProperty, IntProperty, StringProperty

from . import VERSION
from .common import PACKAGE, RaystageError
from .program import find_program

MOST_SAMPLES = 1 << 20


class Preferences(bpy.types.AddonPreferences):
    bl_idname = PACKAGE

    program: StringProperty(
        name="Raystage Program",
        description="The path of the raystage program. If it is empty, the program is looked for on PATH",
        subtype="FILE_PATH",
    )

    def draw(self, _context: Any) -> None:
        self.layout.prop(self, "program")
        try:
            self.layout.label(text=f"Add-on {VERSION} uses {find_program()}", icon="CHECKMARK")
        except RaystageError as error:
            self.layout.label(text=str(error), icon="ERROR")


class SceneSettings(bpy.types.PropertyGroup):
    mode: EnumProperty(
        name="Mode",
        items=[
            ("PATH", "Path Tracing", "Light as it really bounces"),
            ("WHITTED", "Whitted", "Classic ray tracing: direct light, mirrors and glass"),
            ("SOLID", "Solid", "Quick shading with no lights or shadows"),
        ],
    )
    device: EnumProperty(
        name="Device",
        items=[
            ("AUTO", "Automatic", "The CPU, until the GPU path has been tested on hardware"),
            ("CPU", "CPU", "The processor"),
            ("CUDA", "CUDA", "An NVIDIA graphics card, if Raystage can use one"),
        ],
    )
    depth: IntProperty(
        name="Depth",
        description="Surfaces that get lit along a path: 1 is direct light only, and 12 is Cycles's 11 bounces",
        default=12,
        min=1,
        max=1024,
        soft_max=64,
    )
    samples: IntProperty(name="Samples", description="The most paths per pixel", default=64, min=1, max=MOST_SAMPLES)
    viewport_samples: IntProperty(
        name="Samples", description="The most paths per pixel in the viewport", default=32, min=1, max=MOST_SAMPLES
    )
    rays_per_pixel: IntProperty(
        name="Rays per Pixel", description="Rounded up to a square", default=9, min=1, max=MOST_SAMPLES
    )
    denoise: BoolProperty(name="Denoise", description="Remove the remaining noise", default=True)
    viewport_denoise: BoolProperty(name="Denoise", description="Remove the noise once the view rests", default=True)
    noise_threshold: FloatProperty(
        name="Noise Threshold",
        description="Parts of the picture stop sampling once their noise is below this. 0 samples all alike",
        default=0.01,
        min=0,
        max=1,
        precision=4,
    )
    time_limit: FloatProperty(
        name="Time Limit",
        description="Above 0, stop sampling after about this long",
        min=0,
        max=1e7,
        unit="TIME_ABSOLUTE",
    )
    clamp: FloatProperty(name="Clamp", description="Above 0, the most that bounced light adds to a sample", min=0)
    filter: EnumProperty(
        name="Pixel Filter",
        items=[
            ("BOX", "Box", "The sharpest"),
            ("TENT", "Tent", "In between"),
            ("GAUSSIAN", "Gaussian", "The smoothest"),
        ],
        default="GAUSSIAN",
    )
    seed: IntProperty(name="Seed", description="Another seed gives other noise", min=0)


def _update_passes(settings: Any, _context: Any) -> None:
    for layer in settings.id_data.view_layers:
        layer.update_render_passes()


class LayerSettings(bpy.types.PropertyGroup):
    use_pass_albedo: BoolProperty(name="Albedo", description="The base colour", update=_update_passes)
    use_pass_direct: BoolProperty(name="Direct", description="Light that was scattered once", update=_update_passes)
    use_pass_indirect: BoolProperty(
        name="Indirect", description="Light that was scattered more than once", update=_update_passes
    )


CLASSES = (Preferences, SceneSettings, LayerSettings)
