"""F12, animations and previews."""

from typing import Any

import numpy as np

from .common import Properties, RaystageError
from .passes import describe_masks, fill, passes_of
from .protocol import Message
from .translate.scene import SceneSync
from .translate.settings import quality_of

PREVIEW_QUALITY = {"samples": 16, "depth": 6}
POLL_SECONDS = 0.05


class Cancelled(RaystageError):
    pass


def _frame_of(engine: Any, render: Any) -> Properties:
    width, height = engine.resolution_x, engine.resolution_y
    frame: Properties = {"width": width, "height": height}
    if render.use_border:
        # Blender cuts to whole pixels in single precision.
        left, right = (int(np.float32(x) * np.float32(width)) for x in (render.border_min_x, render.border_max_x))
        bottom, top = (int(np.float32(y) * np.float32(height)) for y in (render.border_min_y, render.border_max_y))
        frame |= {"region_start": [left / width, 1 - top / height], "region_end": [right / width, 1 - bottom / height]}
    return frame


def _show_progress(engine: Any, progress: Message, samples: int) -> None:
    left = progress["seconds_left"]
    text = f"Sample {progress['samples']}/{samples}" + ("" if left is None else f" | {left:.0f} s left")
    engine.update_stats("", "Denoising" if progress["denoising"] else text)
    engine.update_progress(progress["fraction"])


def render_frame(engine: Any, sync: SceneSync, depsgraph: Any) -> None:
    scene, layer, connection = depsgraph.scene_eval, depsgraph.view_layer, sync.connection
    camera = (engine.camera_override or scene.camera).evaluated_get(depsgraph)
    passes = [] if engine.is_preview else passes_of(layer)
    quality = PREVIEW_QUALITY if engine.is_preview else quality_of(scene)

    def goes_on(*_: Any) -> bool:
        if engine.test_break():
            raise Cancelled
        return True

    engine.update_stats("", "Sending the scene")
    sync.read_all(depsgraph, goes_on)
    sync.finish(depsgraph, quality | _frame_of(engine, scene.render) | {"passes": bool(passes)}, camera)
    sync.mirror.commit()
    job = {"type": "render", "device": scene.raystage.device.lower(), "passes": [each.ours for each in passes]}
    request = connection.request(job | {"previews": not engine.is_preview})
    engine.update_stats("", "Preparing")

    while not engine.test_break():
        message = connection.receive(POLL_SECONDS)
        if message is None or message["id"] != request:
            continue
        if message["type"] == "progress":
            _show_progress(engine, message, quality["samples"])
        elif message["type"] == "picture":
            result = engine.begin_result(0, 0, message["width"], message["height"], layer=layer.name)
            fill(result.layers[0], message, passes)
            engine.end_result(result)
            describe_masks(engine.get_result(), layer.name, message)
        elif message["type"] == "done":
            return
    raise Cancelled
