"""Races Cycles, through Blender's own glTF importer. job.py describes the argument."""

import time

import bpy
from job import read_job, record_seconds


def light_world(scene, environment: str | None) -> None:
    scene.world = bpy.data.worlds.new("World")
    tree = scene.world.node_tree
    color = tree.nodes["Background"].inputs["Color"]
    color.default_value = (0, 0, 0, 1)
    if environment:
        image = tree.nodes.new("ShaderNodeTexEnvironment")
        image.image = bpy.data.images.load(environment)
        tree.links.new(image.outputs["Color"], color)


def is_lamp(item) -> bool:
    materials = [slot.material for slot in item.material_slots if slot.material]
    inputs = [node.inputs for material in materials for node in material.node_tree.nodes]
    strengths = [sockets["Emission Strength"] for sockets in inputs if "Emission Strength" in sockets]
    return item.type == "LIGHT" or any(strength.default_value > 0 for strength in strengths)


def configure(scene, job: dict) -> None:
    render, cycles = scene.render, scene.cycles
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y, render.resolution_percentage = *job["size"], 100
    render.threads_mode, render.threads = "FIXED", job["threads"]
    render.use_persistent_data = True
    render.image_settings.file_format, render.image_settings.color_depth = "OPEN_EXR", "32"
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = cycles.blur_glossy = 0
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1
    cycles.use_light_tree = sum(map(is_lamp, scene.objects)) > 1  # with one lamp it costs more than it saves
    cycles.transparent_max_bounces = 64
    bounces = job["depth"] - 1
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = cycles.transmission_bounces = bounces


def main() -> None:
    job = read_job()
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=job["scene"])
    scene = bpy.context.scene
    scene.camera = next(item for item in scene.objects if item.type == "CAMERA")
    light_world(scene, job["environment"])
    configure(scene, job)
    for run in job["runs"]:
        scene.cycles.samples, scene.cycles.seed = run["samples"], run["seed"]
        scene.update_tag()
        start = time.perf_counter()
        bpy.ops.render.render()
        record_seconds(run, time.perf_counter() - start)
        bpy.data.images["Render Result"].save_render(run["image"])


if __name__ == "__main__":
    main()
