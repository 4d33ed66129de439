"""Times importing big models, from the file to the first pixels, against Blender."""

import argparse
import os
import re
import tempfile
from pathlib import Path

from measuring import Cost, measure
from terrain import WRITERS, terrains

WIDTH, HEIGHT = 640, 360
SMALL, LARGE = 2_000_000, 20_000_000

# Prints the seconds from the import to the end of the render, so Blender's own start is not held against it.
BLENDER = f"""
import sys, time, bpy
file = sys.argv[1]
bpy.ops.wm.read_factory_settings(use_empty=True)
scene = bpy.context.scene
bpy.ops.object.camera_add(location=(2.3, -3.3, 1.5), rotation=(1.22, 0, 0.61))
scene.camera = bpy.context.object
bpy.ops.object.light_add(type="SUN")
scene.render.engine = "CYCLES"
scene.render.resolution_x, scene.render.resolution_y = {WIDTH}, {HEIGHT}
scene.cycles.samples, scene.cycles.use_denoising = 1, False
start = time.perf_counter()
dict(obj=bpy.ops.wm.obj_import, fbx=bpy.ops.wm.fbx_import, glb=bpy.ops.import_scene.gltf)[file[-3:]](filepath=file)
bpy.ops.render.render()
seconds = time.perf_counter() - start
assert sum(len(mesh.polygons) for mesh in bpy.data.meshes) == int(sys.argv[2])
print("seconds", seconds, flush=True)
"""


def verdict(ratio: float, target: str, is_met: bool) -> str:
    return f"{ratio:.2f}x ({target}: {'met' if is_met else 'MISSED'})"


def pairs(a: Cost, b: Cost) -> list[tuple[float, float]]:
    return [(a.seconds, b.seconds), (a.megabytes, b.megabytes)]


def run(folder: Path, options: argparse.Namespace) -> None:
    def best(*command: object) -> Cost:
        return min(measure(*command) for _ in range(options.runs))

    def first_pixels(file: Path) -> Cost:
        size = f"{WIDTH}x{HEIGHT}"
        return best(
            "raystage", "render", file, "-o", folder / "a.exr", "--size", size, "--samples", "1", "--no-denoise"
        )

    costs, starting = {}, best("raystage", "--version")
    for file in terrains(folder, SMALL, options.formats):
        ours = costs[file.suffix] = first_pixels(file)
        print(f"{file.name}, {file.stat().st_size / 1e6:.0f} MB\n  first pixels  {ours}")
        if options.blender_python:
            theirs = best(options.blender_python, "-c", BLENDER, file, str(SMALL))
            theirs = theirs._replace(seconds=float(re.search(r"^seconds (.*)", theirs.output, re.MULTILINE)[1]))
            shares = (verdict(a / b, "at most 0.5", a <= b / 2) for a, b in pairs(ours, theirs))
            print(f"  Blender       {theirs}  " + "time {}, memory {}".format(*shares))
        scene = folder / "saved.raystage"
        measure("raystage", "convert", file, "-o", scene)
        importing, reopening = best("raystage", "info", file), best("raystage", "info", scene)
        whole, net = ((importing.seconds - less) / (reopening.seconds - less) for less in (0, starting.seconds))
        print(f"  import        {importing}\n  reopen        {reopening}  {verdict(whole, 'at least 5', whole >= 5)}")
        print(f"  less {starting.seconds:.2f} s for starting the program: {verdict(net, 'at least 5', net >= 5)}")
    for file in [] if options.quick else terrains(folder, LARGE, options.formats):
        ours, most = first_pixels(file), LARGE / SMALL
        growth = (verdict(a / b, f"at most {most:.0f}", a <= most * b) for a, b in pairs(ours, costs[file.suffix]))
        print(f"{file.name}\n  first pixels  {ours}  " + "time {}, memory {}".format(*growth))


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="./run bench import", description=__doc__)
    parser.add_argument("--blender-python", help="a Python that has bpy; without it there is no comparison")
    parser.add_argument("--folder", type=Path, help="keep the generated models here, and use them again")
    parser.add_argument("--formats", nargs="+", choices=WRITERS, default=list(WRITERS))
    parser.add_argument("--runs", type=int, default=3, help="the quickest of these counts")
    parser.add_argument("--quick", action="store_true", help="leave out the 20M-triangle models, which take 4 GB")
    options = parser.parse_args(arguments)
    print(f"Import to one sample at {WIDTH}x{HEIGHT}, on {len(os.sched_getaffinity(0))} cores")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.folder or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        run(folder, options)
