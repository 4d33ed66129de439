"""Raystage's passes, as Blender's."""

from typing import Any, NamedTuple

import bpy
import numpy as np

from .mirror import digest_of
from .protocol import Message

FAR = 1e10  # the depth that Cycles gives where there is nothing
MASK_PASSES = 3  # to a Cryptomatte layer


class Pass(NamedTuple):
    name: str
    ours: str
    channels: str
    kind: str = "COLOR"


def passes_of(layer: Any) -> list[Pass]:
    """Those that the view layer asks for, beside Combined."""
    offered = [
        (layer.use_pass_z, Pass("Depth", "depth", "Z", "VALUE")),
        (layer.use_pass_normal, Pass("Normal", "normal", "XYZ", "VECTOR")),
        (layer.use_pass_emit, Pass("Emission" if bpy.app.version >= (5, 0) else "Emit", "emission", "RGB")),
        (layer.raystage.use_pass_albedo, Pass("Albedo", "albedo", "RGB")),
        (layer.raystage.use_pass_direct, Pass("Direct", "direct", "RGB")),
        (layer.raystage.use_pass_indirect, Pass("Indirect", "indirect", "RGB")),
    ]
    for is_on, masks in (
        (layer.use_pass_cryptomatte_object, "Object"),
        (layer.use_pass_cryptomatte_material, "Material"),
    ):
        names = (f"Crypto{masks}{index:02}" for index in range(MASK_PASSES))
        offered += [(is_on, Pass(name, name, "RGBA")) for name in names]
    return [each for is_on, each in offered if is_on]


def fill(layer: Any, picture: Message, passes: list[Pass]) -> None:
    """Blender 3.4 takes pixels in bulk only for all of a layer's passes at once."""
    sent = {each["name"]: picture.floats(each["values"]) for each in picture["passes"] or []}
    if "depth" in sent:
        sent["depth"] = np.minimum(sent["depth"], FAR)
    values = {each.name: sent[each.ours] for each in passes if each.ours in sent}
    values["Combined"] = picture.floats(picture["pixels"])
    count = picture["width"] * picture["height"]
    parts = [values.get(each.name, np.zeros(count * each.channels, np.float32)) for each in layer.passes]
    layer.passes.foreach_set("rect", np.concatenate(parts) if len(parts) > 1 else parts[0])


def describe_masks(result: Any, layer_name: str, picture: Message) -> None:
    """Gives the compositor the names behind each Cryptomatte layer that was sent."""
    notes, sent = picture["notes"] or {}, [each["name"] for each in picture["passes"] or []]
    for key, value in notes.items():
        prefix, _, field = key.rpartition("/")
        name = f"{layer_name}.{notes[f'{prefix}/name']}"
        if notes[f"{prefix}/name"] + "00" in sent:
            result.stamp_data_add_field(
                f"cryptomatte/{digest_of(name)[:7]}/{field}", name if field == "name" else value
            )
