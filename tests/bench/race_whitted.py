"""Times Whitted mode against POV-Ray on two generated scenes, at the same depth and rays per pixel."""

import argparse
import math
import re
import shlex
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
import OpenImageIO as oiio
from race_options import judged, parser_for
from race_process import execute
from race_whitted_scenes import DEPTH, RAYS_PER_SIDE, SCENES, write_povray, write_raystage
from tables import heading, row

LEAST_LEAD = 5
MOST_DIFFERENCE = 0.03


class Timing(NamedTuple):
    tracing: float
    whole: float


def number(pattern: str, text: str) -> float:
    return float(re.findall(pattern, text)[0])


def time_raystage(scene: Path, picture: Path, options: argparse.Namespace) -> Timing:
    run = execute(
        *shlex.split(options.raystage), "render", scene, "-o", picture, "--device", "cpu", "--threads", options.threads
    )
    return Timing(number(r"samples in ([\d.]+) s", run.output), run.seconds)


def time_povray(scene: Path, picture: Path, options: argparse.Namespace) -> tuple[Timing, float]:
    """Also gives the camera rays per pixel. POV-Ray traces each pixel's centre before its grid, and the borders of its
    blocks twice, so the time of those rays is taken off."""
    settings = {"Width": options.size[0], "Height": options.size[1], "Work_Threads": options.threads}
    settings |= {"Antialias": "on", "Antialias_Threshold": 0, "Antialias_Depth": RAYS_PER_SIDE, "Jitter": "off"}
    settings |= {"Display": "off", "Verbose": "off", "File_Gamma": 1, "Output_File_Name": picture.name}
    # Debian lets it read and write only in the folder that it runs in.
    run = execute("povray", scene.name, *(f"{key}={value}" for key, value in settings.items()), folder=scene.parent)
    rays = number(r"\nRays: +(\d+)", run.output) - number(r"Reflected Rays: +(\d+)", run.output)
    per_pixel = rays / math.prod(options.size)
    tracing = number(r"Trace Time:.*\(([\d.]+) seconds", run.output)
    surplus = tracing * (1 - RAYS_PER_SIDE**2 / per_pixel)
    return Timing(tracing - surplus, run.seconds - surplus), per_pixel


def difference(ours: Path, theirs: Path) -> float:
    """The mean difference of the pixels, over their mean."""
    a, b = (oiio.ImageBuf(str(file)).get_pixels(oiio.FLOAT)[..., :3] for file in (ours, theirs))
    return float(np.abs(a - b).mean() / b.mean())


def race(name: str, folder: Path, options: argparse.Namespace) -> bool:
    """Whether the two pictures agree."""
    shapes = SCENES[name](folder)
    write_raystage(folder / f"{name}.raystage", shapes, options.size)
    write_povray(folder / f"{name}.pov", shapes, options.size)
    pictures = folder / f"{name}-raystage.png", folder / f"{name}-povray.png"
    ours = time_raystage(folder / f"{name}.raystage", pictures[0], options)
    theirs, rays = time_povray(folder / f"{name}.pov", pictures[1], options)
    cells = []
    for a, b in zip(ours, theirs, strict=True):
        cells += [a, b, judged(f"{b / a:.1f}x", b >= LEAST_LEAD * a) if a else "too short to time"]
    apart = difference(*pictures)
    row(name, *cells, f"{rays:.2f}", judged(f"{apart:.1%}", apart < MOST_DIFFERENCE))
    return apart < MOST_DIFFERENCE


def main() -> None:
    parser = parser_for("whitted", __doc__, "1920x1080")
    parser.add_argument("--scenes", nargs="+", choices=SCENES, default=list(SCENES))
    options = parser.parse_args()
    rays = RAYS_PER_SIDE**2
    print("{}x{}".format(*options.size) + f", depth {DEPTH}, {rays} rays per pixel, threads: {options.threads}.")
    print(f"Seconds, with POV-Ray's cut down to {rays} rays per pixel.")
    print(f"Targets: a lead of {LEAST_LEAD}x, with pictures that differ by under {MOST_DIFFERENCE:.0%}.")
    times = ("Tracing", "POV-Ray's", "Lead", "Whole command", "POV-Ray's", "Lead")
    heading("Whitted mode beside POV-Ray", "Scene", *times, "POV-Ray's rays per pixel", "Difference")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        agreements = [race(name, folder, options) for name in options.scenes]
    if not all(agreements):
        sys.exit("The pictures differ, so the times do not compare. --keep FOLDER shows them.")


if __name__ == "__main__":
    main()
