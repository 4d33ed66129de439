"""Times Raystage through its command line, its editor and Blender. `./run bench` calls it; docs/performance.md has the figures."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import import_bench

EXAMPLES = Path(__file__).resolve().parents[2] / "resources/examples"
EVERY_SAMPLE = ["--no-denoise", "--noise-threshold", "0", "--samples", "64"]
JOBS = {
    "path": ["--mode", "path", "--samples", "64"],
    "path, every sample": ["--mode", "path", *EVERY_SAMPLE],
    "whitted": ["--mode", "whitted"],
    "solid": ["--mode", "solid"],
}


def measure(*arguments):
    """Seconds and peak megabytes of one call."""
    start = time.perf_counter()
    child = subprocess.Popen(["raystage", *arguments], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"raystage {' '.join(map(str, arguments))} failed")
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def time_renders(arguments):
    parser = argparse.ArgumentParser(prog="./run bench render", description="Times whole renders, file to file.")
    parser.add_argument("inputs", nargs="*", type=Path, default=sorted(EXAMPLES.glob("*.raystage")))
    parser.add_argument("--size", default="1920x1080")
    options = parser.parse_args(arguments)
    print(f"{'input':24} {'job':20} {'seconds':>8} {'MB':>6}")
    with tempfile.TemporaryDirectory() as folder:
        for scene in options.inputs:
            for job, flags in JOBS.items():
                seconds, megabytes = measure("render", scene, "-o", f"{folder}/a.png", "--size", options.size, *flags)
                print(f"{scene.name:24} {job:20} {seconds:8.2f} {megabytes:6.0f}", flush=True)


def time_editor(arguments):
    parser = argparse.ArgumentParser(prog="./run bench editor", description="Times the editor's answers.")
    parser.add_argument("--scene", choices=["triangles", "objects"], help="default: both")
    scene = parser.parse_args(arguments).scene
    subprocess.run(["responsiveness", *filter(None, [scene])], check=True)


def time_blender(arguments):
    script = Path(__file__).resolve().parents[1] / "blender/bench.py"
    subprocess.run([sys.executable, "-B", script, "--raystage", shutil.which("raystage"), *arguments], check=True)


def main():
    benchmarks = {"render": time_renders, "import": import_bench.main, "editor": time_editor, "blender": time_blender}
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("benchmark", nargs="?", choices=benchmarks, help="default: all")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="its own; try --help")
    options = parser.parse_args()
    for name in [options.benchmark] if options.benchmark else benchmarks:
        benchmarks[name](options.arguments)


if __name__ == "__main__":
    main()
