"""What the parts of the benchmark share: their inputs, a folder for files, and ways to call `raystage`."""

import json
import math
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import scenes
from measuring import Cost, measure
from terrain import terrains

MODEL_SUFFIXES = {".raystage", ".glb", ".gltf", ".fbx", ".obj", ".ply", ".stl", ".dae", ".3mf"}


class Rendering(NamedTuple):
    cost: Cost
    sampling_seconds: float
    samples: int  # in the whole picture

    @property
    def rate(self) -> float:
        """Millions of samples a second."""
        return self.samples / max(self.sampling_seconds, 0.005) / 1e6

    @property
    def other_seconds(self) -> float:
        return self.cost.seconds - self.sampling_seconds


def inputs_in(paths: list[Path]) -> list[Path]:
    """A folder stands for the scenes and models in it."""
    found = []
    for path in paths:
        inside = [file for file in sorted(path.rglob("*")) if file.suffix.lower() in MODEL_SUFFIXES]
        if not inside and not path.is_file():
            raise SystemExit(f"{path}: this is neither a part of the benchmark, a file, nor a folder that holds models")
        found += inside or [path]
    return found


@dataclass
class Workshop:
    folder: Path
    given: list[Path]
    runs: int = 1
    shrink: int = 1  # divides each side of pictures and of generated inputs

    def call(self, *arguments: object) -> Cost:
        return min(measure("raystage", *arguments) for _ in range(self.runs))

    def size(self, width: int, height: int) -> str:
        return f"{math.ceil(width / self.shrink)}x{math.ceil(height / self.shrink)}"

    def render(self, scene: Path, size: str, *flags: object, output: str = "picture.png") -> Rendering:
        """Every pixel takes every sample."""
        cost = self.call("render", scene, "-o", self.folder / output, "--size", size, "--noise-threshold", 0, *flags)
        *counts, seconds = re.search(r"(\d+)x(\d+), (\d+) samples? in ([\d.]+) s", cost.output).groups()
        return Rendering(cost, float(seconds), math.prod(map(int, counts)))

    def load(self, scene: Path, *flags: object) -> Cost:
        """A picture so small that only getting ready for it takes time."""
        return self.render(scene, "16x9", "--samples", 1, "--no-denoise", *flags).cost

    def write(self, scene: dict, name: str = "scene") -> Path:
        file = self.folder / f"{name}.raystage"
        file.write_text(json.dumps(scene))
        return file

    def still_life(self) -> Path:
        return self.write(scenes.still_life(), "still-life")

    def inputs(self, formats: tuple[str, ...] = ("glb",)) -> list[Path]:
        """Those that were given, or else a small scene, a large mesh and a crowd of objects."""
        if self.given:
            return self.given
        objects = 100_000 // self.shrink**2
        crowd = self.write(scenes.crowd(objects), f"crowd-{objects}")
        return [self.still_life(), *terrains(self.folder, 2_000_000 // self.shrink**2, list(formats)), crowd]
