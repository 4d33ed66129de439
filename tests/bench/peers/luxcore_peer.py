"""Races LuxCore on the CPU. job.py describes the argument."""

import math
import tempfile
import time
from pathlib import Path

import numpy as np
import OpenImageIO  # noqa: F401 - it crashes if it loads after the allocator that LuxCore brings
import pyluxcore as lux
from job import read_job, record_seconds
from materials import Dialect, Material, read_image, write_image
from plain_scene import Light, Part, PlainScene, degrees_of

GAMMA = 2.2
DIFFUSE_GAIN = 1.04  # its glossy coat takes more from the colour below than it reflects


def properties(prefix: str, values: dict):
    result = lux.Properties()
    for key, value in values.items():
        result.Set(lux.Property(prefix + key, str(value) if isinstance(value, Path) else value))
    return result


def columns(matrix: np.ndarray) -> list[float]:
    return matrix.T.ravel().tolist()


class Builder:
    def __init__(self):
        self.scene, self.count = lux.Scene(), 0

    def new_name(self) -> str:
        self.count += 1
        return f"item{self.count}"

    def define(self, section: str, values: dict) -> str:
        name = self.new_name()
        self.scene.Parse(properties(f"scene.{section}.{name}.", values))
        return name

    def texture(self, value, gamma: float = 1.0, **options: str):
        if not isinstance(value, Path):
            return value
        return self.define("textures", {"type": "imagemap", "file": value, "gamma": gamma, **options})

    def microfacets(self, roughness: float | Path) -> dict:
        if isinstance(roughness, Path):
            image = self.texture(roughness)
            alpha = self.define("textures", {"type": "scale", "texture1": image, "texture2": image})
        else:
            alpha = max(roughness**2, 1e-3)
        return {"uroughness": alpha, "vroughness": alpha}

    def glass(self, material: Material) -> dict:
        # Each of a solid's two faces takes half of the tint.
        color = material.color
        tint = self.texture(color, GAMMA / 2) if isinstance(color, Path) else np.sqrt(color).tolist()
        smooth = {"type": "glass", "kt": tint, "kr": [1.0] * 3, "interiorior": material.ior, "exteriorior": 1.0}
        return smooth | {"type": "roughglass"} | self.microfacets(material.roughness) if material.roughness else smooth

    def opaque(self, material: Material) -> dict:
        """LuxCore's Disney material is darker and noisier than these."""
        color, facets = self.texture(material.color, GAMMA), self.microfacets(material.roughness)
        reflectance = ((material.ior - 1) / (material.ior + 1)) ** 2
        plastic = {"type": "glossy2", "kd": color, "ks": [reflectance] * 3, "doublesided": True, **facets}
        if material.metallic == 0:
            return plastic
        metal = {"type": "mirror", "kr": color}
        if material.roughness:
            metal = {
                "type": "metal2",
                "fresnel": self.define("textures", {"type": "fresnelcolor", "kr": color}),
                **facets,
            }
        if material.metallic == 1:
            return metal
        mixed = {"material1": self.define("materials", plastic), "material2": self.define("materials", metal)}
        return {"type": "mix", "amount": self.texture(material.metallic), **mixed}

    def material(self, material: Material) -> str:
        values = self.glass(material) if material.is_glass else self.opaque(material)
        if material.normals:
            values["normaltex"] = self.texture(material.normals)
        if material.opacity != 1:
            values["transparency"] = self.texture(material.opacity, filter="nearest")
        if any(material.emission):
            values |= {"emission": material.emission, "emission.power": 0.0, "emission.efficency": 0.0}
            values["emission.directlightsampling.type"] = "ENABLED"  # or it never aims at a mesh of many triangles
        return self.define("materials", values)

    def shape(self, part: Part) -> str:
        name, (points, normals, uvs, triangles) = self.new_name(), part.mesh
        self.scene.DefineMeshExt(name, points, triangles, normals, [uvs] if uvs.any() else None)
        return name

    def lamp(self, light: Light) -> None:
        position, target, _ = light.pose
        if light.kind == "directional":
            values = {"type": "sharpdistant", "direction": np.subtract(target, position).tolist()}
        else:
            values = {"type": light.kind, "position": position, "power": 0.0, "efficency": 0.0}
        if light.kind == "spot":  # it fades as a fourth power, so a wider fade gives off the same light
            outer = degrees_of(light.inner_cosine - 2.5 * (light.inner_cosine - light.outer_cosine))
            values |= {"target": target, "coneangle": outer, "conedeltaangle": outer - degrees_of(light.inner_cosine)}
        steradians = 4 * math.pi if light.kind == "point" else 1
        self.define("lights", values | {"color": [steradians * channel for channel in light.intensity]})

    def sky(self, image: Path, lamp_power: float) -> None:
        # LuxCore's map has Z up, starts at +X, and runs the other way round.
        turn = np.array([[-1.0, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]])
        values = {"type": "infinite", "file": image, "gamma": 1.0, "transformation": columns(turn)}
        if lamp_power:  # picked by power alone, either the sky or the lamps would get nearly all the samples
            values["importance"] = lamp_power / (4 * math.pi**2 * float(read_image(image)[..., :3].mean()))
        # Its caches of visibility, for the sky and for lamps, take far longer to fill than these pictures take.
        self.define("lights", values | {"visibilitymapcache.enable": False})


def build(plain: PlainScene, size: list[int]):
    builder = Builder()
    (position, target, up), degrees = plain.camera
    aspect, row = size[0] / size[1], 2 / size[1]  # LuxCore's picture lies one row too low
    camera = {"lookat.orig": position, "lookat.target": target, "up": up, "fieldofview": degrees}
    builder.scene.Parse(properties("scene.camera.", camera | {"screenwindow": [-aspect, aspect, -1 - row, 1 - row]}))
    materials = list(map(builder.material, plain.materials))
    for part in plain.parts:
        builder.define("objects", {"shape": builder.shape(part), "material": materials[part.material]})
    for parts, matrices in plain.instanced:
        for part in parts:
            shared = {"shape": builder.shape(part), "material": materials[part.material]}
            for matrix in matrices:
                builder.define("objects", shared | {"transformation": columns(matrix)})
    for light in plain.lights:
        builder.lamp(light)
    if plain.environment:
        builder.sky(plain.environment, plain.lamp_power)
    return builder.scene


def settings(job: dict, run: dict, has_lamps: bool) -> dict:
    values = {"renderengine.seed": run["seed"] + 1, "native.threads.count": job["threads"], "film.hw.enable": False}
    values |= {"film.width": job["size"][0], "film.height": job["size"][1], "film.filter.type": "NONE"}
    values |= {"film.outputs.0.type": "RGB", "film.outputs.0.filename": "unused.exr"}
    values |= {"sampler.type": "SOBOL", "sampler.sobol.adaptive.strength": 0.0, "lightstrategy.type": "POWER"}
    if has_lamps:  # paths from both ends then pay for themselves; each half has the full depth
        return values | {"renderengine.type": "BIDIRCPU", "path.maxdepth": job["depth"], "light.maxdepth": job["depth"]}
    # The last vertex of a path only adds its own emission.
    depths = {f"path.pathdepth.{kind}": job["depth"] + 1 for kind in ("total", "diffuse", "glossy", "specular")}
    return values | {"renderengine.type": "PATHCPU"} | depths


def render(scene, job: dict, run: dict, has_lamps: bool) -> None:
    """LuxCore samples until it is stopped, so the picture is taken as soon as it has enough."""
    width, height = job["size"]
    config = lux.RenderConfig(properties("", settings(job, run, has_lamps)), scene)
    session = lux.RenderSession(config)
    start = time.perf_counter()
    session.Start()
    sampling, done = time.perf_counter(), 0.0
    while done < run["samples"]:
        spent = time.perf_counter() - sampling
        time.sleep(max(0.001, min(spent, spent * (run["samples"] / done - 1) / 2 if done else 0)))
        session.UpdateStats()
        done = session.GetStats().Get("stats.renderengine.total.samplecount").GetFloat() / (width * height)
    record_seconds(run, time.perf_counter() - start)
    session.Stop()
    pixels = np.empty((height, width, 3), np.float32)
    session.GetFilm().GetOutputFloat(lux.FilmOutputType.RGB, pixels)
    write_image(Path(run["image"]), pixels[::-1], "float")


def main() -> None:
    job = read_job()
    lux.Init()
    with tempfile.TemporaryDirectory() as folder:
        plain = PlainScene(job, Path(folder), Dialect(lambda values: values ** (1 / GAMMA), DIFFUSE_GAIN))
        scene = build(plain, job["size"])
        for run in job["runs"]:
            render(scene, job, run, plain.lamp_power > 0)


if __name__ == "__main__":
    main()
