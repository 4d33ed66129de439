"""Drives a Blender window, and watches its pixels on the X server. program_blender.py starts it."""

import os
import signal
import sys
import time
import traceback
from pathlib import Path

import bpy
import numpy as np
from bpy_extras.view3d_utils import location_3d_to_region_2d
from mathutils import Euler, Vector

sys.path.append(str(Path(__file__).parent))
from outside import children

PATIENCE = 300  # seconds for each step
RED, GREEN = (128, 0, 0), (0, 128, 0)  # 0.216 in sRGB

window = bpy.context.window_manager.windows[0]
areas = {area.type: area for area in window.screen.areas}
space = areas["VIEW_3D"].spaces.active
region = next(region for region in areas["VIEW_3D"].regions if region.type == "WINDOW")
screen = np.memmap(sys.argv[-1], np.uint8, "r")[-4 * 800 * 600 :].reshape(600, 800, 4)
cube = bpy.data.objects["Cube"]


def cube_shows_in(color):
    """Whether the pixels of this colour have the outline that Blender's own projection gives the cube."""
    corners = [cube.matrix_world @ Vector(corner) for corner in cube.bound_box]
    wanted = np.array([location_3d_to_region_2d(region, space.region_3d, corner) for corner in corners])
    wanted += region.x + window.x, region.y + window.y
    seen = np.argwhere((np.abs(screen[::-1, :, 2::-1].astype(int) - color) <= 2).all(axis=2))[:, ::-1]
    return len(seen) and np.allclose([seen.min(0), seen.max(0)], [wanted.min(0), wanted.max(0)], atol=7)


def is_blue(preview):
    red, _, blue, _ = np.reshape(preview.image_pixels_float[:], (-1, 4)).sum(axis=0)
    return blue > 1.5 * red


def steps():
    """Each acts, and then names what must come to be seen."""
    eye = space.region_3d
    eye.view_distance, space.overlay.show_overlays, space.shading.type = 6, False, "RENDERED"
    yield "the first picture", lambda: cube_shows_in(RED)
    eye.view_rotation, eye.view_location = Euler((1.2, 0, -0.8)).to_quaternion(), (1, 0.5, 0)
    yield "an orbit", lambda: cube_shows_in(RED)
    eye.view_perspective = "ORTHO"
    yield "an orthographic view", lambda: cube_shows_in(RED)
    eye.view_perspective, eye.view_camera_offset = "CAMERA", (0.05, 0.05)
    yield "the camera's view", lambda: cube_shows_in(RED)
    cube.location.x = -0.3
    yield "a move", lambda: cube_shows_in(RED)
    (server,) = children()
    os.kill(server, signal.SIGKILL)
    yield "the end of a crashed renderer", lambda: not children()
    cube.active_material.node_tree.nodes["Emission"].inputs[0].default_value = 0, 0.216, 0, 1
    yield "a new colour", lambda: cube_shows_in(GREEN)
    space.shading.type, space.show_region_ui = "SOLID", True
    yield "the renderer's exit", lambda: not children()
    material = bpy.data.materials.new("Blue")
    material.diffuse_color = 0.05, 0.05, 0.9, 1
    material.asset_generate_preview()
    yield "a preview", lambda: is_blue(material.preview)
    for areas["PROPERTIES"].spaces.active.context in "RENDER", "VIEW_LAYER", "WORLD", "MATERIAL":
        before = screen.copy()
        yield "the panels", lambda before=before: (screen != before).any()


def run():
    for name, is_seen in steps():
        deadline = time.monotonic() + PATIENCE
        yield 0.1
        while not is_seen():
            assert time.monotonic() < deadline, f"{name} was not seen"
            yield 0.1
    print("everything was seen", flush=True)


def advance(script=run()):  # noqa: B008
    try:
        return next(script)
    except StopIteration:
        bpy.ops.wm.quit_blender()
    except Exception:  # noqa: BLE001
        traceback.print_exc()
        os._exit(1)


bpy.app.timers.register(advance)
