"""Times Raystage through its command line, its editor and Blender. docs/performance.md describes each part."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import editor_bench
import files_bench
import finishing_bench
import import_bench
import race_start
import render_bench
import shading_bench
import start_bench
import textures_bench
from workshop import Workshop, inputs_in


def time_blender(arguments: list[str]) -> None:
    script = Path(__file__).resolve().parents[1] / "blender/bench.py"
    subprocess.run([sys.executable, "-B", script, "--raystage", shutil.which("raystage"), *arguments], check=True)


COMMAND_LINE = {
    "start": start_bench.run,
    "files": files_bench.run,
    "textures": textures_bench.run,
    "render": render_bench.run,
    "lights": shading_bench.run_lights,
    "materials": shading_bench.run_materials,
    "denoising": finishing_bench.run_denoising,
    "views": finishing_bench.run_views,
    "formats": finishing_bench.run_formats,
    "8k": finishing_bench.run_frame,
}
TABLES = COMMAND_LINE | {"editor-jobs": editor_bench.run_jobs}
# Each of these takes options of its own, and runs alone.
PROGRAMS = {
    "editor": editor_bench.time_answers,
    "blender": time_blender,
    "import": import_bench.main,
    "race": race_start.race,
    "whitted": race_start.whitted,
}


def parse_options() -> argparse.Namespace:
    parts = f"The parts are {', '.join(TABLES)}; cli stands for all but the last."
    programs = f"These come first, and have a --help of their own: {', '.join(PROGRAMS)}."
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__, epilog=f"{parts} {programs}")
    parser.add_argument(
        "words",
        nargs="*",
        metavar="PART|INPUT",
        help="with no part, all of them and then editor and blender; an input is a scene, a model or a folder of them",
    )
    parser.add_argument("--runs", type=int, default=1, help="the quickest of these counts")
    parser.add_argument("--shrink", type=int, default=1, help="divides each side of pictures and generated inputs")
    parser.add_argument("--folder", type=Path, help="keep the generated inputs here, and use them again")
    options = parser.parse_intermixed_args()
    if min(options.runs, options.shrink) < 1:
        parser.error("--runs and --shrink must be at least 1")
    return options


def main() -> None:
    if sys.argv[1:] and sys.argv[1] in PROGRAMS:
        PROGRAMS[sys.argv[1]](sys.argv[2:])
        return
    options = parse_options()
    words = [part for word in options.words for part in (COMMAND_LINE if word == "cli" else [word])]
    parts = [word for word in words if word in TABLES]
    given = inputs_in([Path(word) for word in words if word not in TABLES])
    with tempfile.TemporaryDirectory() as scratch:
        shop = Workshop(options.folder or Path(scratch), given, options.runs, options.shrink)
        shop.folder.mkdir(parents=True, exist_ok=True)
        for part in parts or TABLES:
            TABLES[part](shop)
    for program in [] if parts else ["editor", "blender"]:
        print(f"\n### `./run bench {program}`\n", flush=True)
        PROGRAMS[program]([])


if __name__ == "__main__":
    main()
