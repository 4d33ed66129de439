"""The part of bench.py that runs in Blender."""

import json
import math
import os
import statistics
import sys
import time
import warnings
from pathlib import Path
from unittest import mock

import bpy
import numpy as np

sys.path.append(str(Path(__file__).parent))
import exr
from building import add_grid, add_light, add_object, assign, matte, new_material, set_world
from outside import close_editor, virtual_screen
from support import PROGRAM, addon, blocks, match_settings

HOME = Path.home()
BLOCK = 20  # pixels


def say(line):
    print(line, file=sys.stderr, flush=True)


def new_scene():
    bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)
    return bpy.context.scene


def two_million_triangles():
    """Four different sheets, of which the magenta one is returned."""
    scene = new_scene()
    for index, corner in enumerate([(-1, 1), (1, 1), (1, -1), (-1, -1)]):
        sheet = assign(add_grid(500_000 + 2000 * index), location=(1.1 * corner[0], 1.1 * corner[1], 0))
        sheet.data.materials.append(matte())
    sheet.data.materials[0] = new_material(lambda n: n.add("BsdfDiffuse", {0: (1, 0, 1)}))
    scene.camera = add_object(bpy.data.cameras.new("Camera"), location=(0, -8, 6), rotation_euler=(0.93, 0, 0))
    add_light("SUN", energy=2)
    set_world((0.3, 0.3, 0.3))
    return sheet


def seconds_of(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def first_preview():
    """Of a render with the default settings, which ends there."""
    final = addon("final")
    fill, moments = final.fill, [time.perf_counter()]

    def fill_and_stop(*arguments):
        fill(*arguments)
        moments.append(time.perf_counter())
        raise final.Cancelled

    with mock.patch.object(final, "fill", fill_and_stop):
        bpy.ops.render.render()
    return moments[1] - moments[0]


def measure_f12():
    two_million_triangles()
    scene = bpy.context.scene
    scene.render.engine = "RAYSTAGE"
    previews = [first_preview() for _ in range(3)]
    match_settings(scene, samples=1, depth=12)
    whole = {"CYCLES": [], "RAYSTAGE": []}
    for _ in range(3):
        for scene.render.engine, seconds in whole.items():
            seconds.append(seconds_of(bpy.ops.render.render))
    say("F12 on 2M triangles at 1920x1080, the median of 3:")
    say(f"  Cycles, to the end of a 1-sample render      {statistics.median(whole['CYCLES']):6.2f} s")
    say(f"  Raystage, to the end of a 1-sample render    {statistics.median(whole['RAYSTAGE']):6.2f} s")
    say(f"  Raystage, to the first pixels of 64 samples  {statistics.median(previews):6.2f} s")


def magenta_height(screen):
    """The row about which the screen's magenta pixels lie, or None if there are few."""
    blue, green, red = screen[::4, ::4, :3].astype(np.int16).transpose(2, 0, 1)
    rows = np.nonzero(np.minimum(red, blue) - green > 50)[0]
    return 4 * rows.mean() if len(rows) > 50 else None


def wait_until(condition):
    deadline = time.perf_counter() + 120
    while not condition():
        if time.perf_counter() > deadline:
            sys.exit("the editor does not show the magenta sheet where it should be")
        time.sleep(0.002)


def measure_link():
    """From the edit in Blender until the editor's window has other pixels on an X server's screen."""
    sheet, delays = two_million_triangles(), []
    with virtual_screen(HOME) as (display, screen), mock.patch.dict(os.environ, DISPLAY=display):
        try:
            bpy.ops.raystage.toggle_link()
            wait_until(lambda: magenta_height(screen))
            for move in range(15):
                time.sleep(1)  # so that each move meets a view that is being refined
                before = magenta_height(screen)

                def move_and_watch(before=before, height=0.6 * (1 - move % 2)):
                    sheet.location.z = height
                    bpy.context.view_layer.update()
                    wait_until(lambda: abs((magenta_height(screen) or before) - before) > 12)

                delays.append(1000 * seconds_of(move_and_watch))
        finally:
            addon("link").stop()
            close_editor(PROGRAM)
    say(f"Moving 0.5M of those triangles, to the editor's pixels, {len(delays)} times:")
    say(f"  median {statistics.median(delays):.0f} ms, the first {delays[0]:.0f} ms, the worst {max(delays):.0f} ms")


def drift(ours, theirs):
    """The mean relative difference of block averages, beyond what noise explains. Each has two seeds' pictures."""
    ours, theirs = ([blocks(picture, BLOCK) for picture in pair] for pair in (ours, theirs))
    level = np.mean(theirs, axis=0) + 0.05

    def difference(a, b):
        return (np.abs(a - b) / level).mean()

    from_noise = math.hypot(difference(*ours), difference(*theirs)) / 2
    return math.sqrt(max(0, difference(np.mean(ours, axis=0), np.mean(theirs, axis=0)) ** 2 - from_noise**2))


def measure_drift(folder, entry, size, samples):
    scene = new_scene()
    bpy.ops.import_scene.gltf(filepath=str(folder / entry["file"]))
    scene.camera = next(each for each in scene.objects if each.type == "CAMERA")
    if entry["environment"]:
        set_world(lambda n: n.add("TexEnvironment", image=bpy.data.images.load(str(folder / entry["environment"]))))
    width, height = size
    assign(scene.render, resolution_x=width, resolution_y=height, resolution_percentage=100, use_persistent_data=True)
    match_settings(scene, samples, depth=8)
    exr.set_format(scene)

    def render(engine, seed):
        scene.cycles.seed = scene.raystage.seed = seed
        assign(scene.render, engine=engine, filepath=str(HOME / "picture.exr"))
        scene.update_tag()
        bpy.ops.render.render(write_still=True)
        return exr.read_rgba(HOME / "picture.exr")[: height // BLOCK * BLOCK, : width // BLOCK * BLOCK, :3]

    ours, theirs = ([render(engine, seed) for seed in (0, 13)] for engine in ("RAYSTAGE", "CYCLES"))
    notes = sum(map(len, addon("report").latest.values()))
    say(f"  {entry['name']:12} {drift(ours, theirs):6.1%}   notes: {notes}")


def main(scenes, size, samples, *only):
    warnings.simplefilter("ignore", DeprecationWarning)
    bpy.ops.wm.read_userpref()
    say(f"Blender {bpy.app.version_string}")
    for name, measure in ("f12", measure_f12), ("link", measure_link):
        if name in only or not only:
            measure()
    entries = json.loads((Path(scenes) / "scenes.json").read_text()) if scenes else []
    entries = [entry for entry in entries if not only or "drift" in only or entry["name"] in only]
    if entries:
        say(f"Drift from Cycles at {size}, with {samples} samples:")
    for entry in entries:
        measure_drift(Path(scenes), entry, [int(side) for side in size.split("x")], int(samples))


main(*sys.argv[1:])
