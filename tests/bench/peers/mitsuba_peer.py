"""Races Mitsuba 3's LLVM variant. job.py describes the argument."""

import os
import sys
import tempfile
from pathlib import Path

# install.sh links it there. An LLVM as old as Debian's aborts on Mitsuba's AVX-512 code.
os.environ.setdefault("DRJIT_LIBLLVM_PATH", str(Path(sys.prefix, "libLLVM.so").resolve()))

import drjit as dr
import meshes
import mitsuba as mi
import numpy as np
from job import read_job, record_seconds
from materials import Dialect, Material, to_srgb, write_image
from plain_scene import Light, Part, PlainScene, Pose, degrees_of

mi.set_variant("llvm_ad_rgb")
Transform = mi.ScalarTransform4f

SAMPLER = "multijitter"
ROULETTE_DEPTH = 3
# Disney's diffuse lobe gives back more than its colour, and is not dimmed by the gloss above it.
DIFFUSE_GAIN = 0.93
MOST_CUT_OUTS_FOR_PATH = 0.05  # of the area of all surfaces


def color(value: list[float] | Path) -> dict:
    return {"type": "bitmap", "filename": str(value)} if isinstance(value, Path) else {"type": "rgb", "value": value}


def data(value: float | Path, **options: str) -> dict | float:
    return {"type": "bitmap", "filename": str(value), "raw": True, **options} if isinstance(value, Path) else value


def glass(material: Material) -> dict:
    bsdf = {"type": "dielectric", "int_ior": material.ior, "ext_ior": 1.0}
    # Each of a solid's two faces takes half of the tint.
    tint = material.color if isinstance(material.color, Path) else np.sqrt(material.color).tolist()
    bsdf["specular_transmittance"] = color(tint)
    if material.roughness:
        alpha = data(material.roughness) if isinstance(material.roughness, Path) else material.roughness**2
        bsdf |= {"type": "roughdielectric", "distribution": "ggx", "alpha": alpha}
    return bsdf


def opaque(material: Material) -> dict:
    bsdf = {"type": "principled", "base_color": color(material.color), "eta": material.ior}
    return bsdf | {"metallic": data(material.metallic), "roughness": data(material.roughness)}


def bsdf_of(material: Material):
    bsdf = glass(material) if material.is_glass else opaque(material)
    if material.normals:
        bsdf = {"type": "normalmap", "normalmap": data(material.normals), "bsdf": bsdf}
    if not material.is_glass:
        bsdf = {"type": "twosided", "bsdf": bsdf}
    if material.opacity != 1:
        bsdf = {"type": "mask", "opacity": data(material.opacity, filter_type="nearest"), "bsdf": bsdf}
    return mi.load_dict(bsdf)


def shape(source: meshes.Mesh, bsdf, emitter: dict | None = None):
    properties = mi.Properties()
    properties["bsdf"] = bsdf
    if emitter:
        properties["emitter"] = mi.load_dict(emitter)
    points, normals, uvs, triangles = source
    has_uvs = bool(uvs.any())
    mesh = mi.Mesh("", len(points), len(triangles), properties, has_vertex_normals=True, has_vertex_texcoords=has_uvs)
    buffers = mi.traverse(mesh)
    arrays = {"vertex_positions": points, "vertex_normals": normals, "faces": triangles}
    for key, values in (arrays | {"vertex_texcoords": uvs} if has_uvs else arrays).items():
        buffers[key] = values.ravel()
    # `buffers.update` would replace the normals.
    mesh.recompute_bbox()
    mesh.initialize()
    return mesh


def placed(pose: Pose):
    return Transform().look_at(*pose)


def lamp(light: Light) -> dict:
    emitter = {"type": light.kind, "to_world": placed(light.pose)}
    emitter["irradiance" if light.kind == "directional" else "intensity"] = color(light.intensity)
    if light.kind == "spot":
        emitter |= {"beam_width": degrees_of(light.inner_cosine), "cutoff_angle": degrees_of(light.outer_cosine)}
    return emitter


def weighted(emitter: dict, source: Part | Light, scene: PlainScene) -> dict:
    """Mitsuba picks emitters evenly unless told otherwise. Here the lamps count as one, and share it by power."""
    power = scene.power_of(source)
    return emitter | {"sampling_weight": power / scene.lamp_power} if power else emitter


def contents(scene: PlainScene) -> list:
    bsdfs = list(map(bsdf_of, scene.materials))
    items = [weighted(lamp(light), light, scene) for light in scene.lights]
    for part in scene.parts:
        glow = {"type": "area", "radiance": color(scene.materials[part.material].emission)}
        items.append(shape(part.mesh, bsdfs[part.material], weighted(glow, part, scene) if scene.emits(part) else None))
    # Mitsuba 3.9 compiles code for each instance, which for thousands takes many minutes a picture. Copies only take
    # memory, about 200 bytes a triangle.
    for parts, matrices in scene.instanced:
        items += [shape(meshes.copies(mesh, matrices), bsdfs[material]) for mesh, material in parts]
    if scene.environment:
        sky = {"type": "envmap", "filename": str(scene.environment)}
        items.append(sky | {"to_world": Transform().rotate([0, 1, 0], 90)})
    return items


def cut_out_share(scene: PlainScene) -> float:
    placed_parts = [(part, 1) for part in scene.parts]
    placed_parts += [(part, len(matrices)) for parts, matrices in scene.instanced for part in parts]
    areas = [copies * meshes.area(part.mesh) for part, copies in placed_parts]
    return np.average([scene.materials[part.material].opacity != 1 for part, _ in placed_parts], weights=areas)


def integrator(scene: PlainScene, depth: int):
    """`path` is the faster, but stops shadow rays at a cut-out's holes and counts each hole as a bounce."""
    kind = "volpath" if cut_out_share(scene) > MOST_CUT_OUTS_FOR_PATH else "path"
    return mi.load_dict({"type": kind, "max_depth": depth + 1, "rr_depth": ROULETTE_DEPTH})


def sensor(scene: PlainScene, size: list[int], samples: int):
    film = {"type": "hdrfilm", "width": size[0], "height": size[1], "rfilter": {"type": "box"}}
    lens = {"fov": scene.camera.vertical_degrees, "fov_axis": "y", "to_world": placed(scene.camera.pose)}
    # The others round a single sample up to four.
    sampler = {"type": SAMPLER if samples > 1 else "independent", "sample_count": samples}
    return mi.load_dict({"type": "perspective", "film": film, "sampler": sampler, **lens})


def main() -> None:
    job = read_job()
    with tempfile.TemporaryDirectory() as folder:
        plain = PlainScene(job, Path(folder), Dialect(to_srgb, DIFFUSE_GAIN))
        scene = mi.load_dict({"type": "scene", **{f"item{i}": item for i, item in enumerate(contents(plain))}})
    tracer = integrator(plain, job["depth"])
    # With one thread Mitsuba hangs on EXR files, so this follows the loading, and it does not write the pictures.
    dr.set_thread_count(job["threads"])
    # Only the kernels' own running is timed: not the tracing of Mitsuba's code, nor its compilation.
    dr.set_flag(dr.JitFlag.KernelHistory, True)
    for run in job["runs"]:
        camera = sensor(plain, job["size"], run["samples"])
        dr.kernel_history_clear()
        picture = mi.render(scene, sensor=camera, integrator=tracer, seed=run["seed"]).numpy()
        record_seconds(run, sum(kernel["execution_time"] for kernel in dr.kernel_history()) / 1000)
        write_image(Path(run["image"]), picture, "float")


if __name__ == "__main__":
    main()
