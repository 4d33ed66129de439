"""Has Raystage or a peer do a job, which peers/job.py describes."""

import json
import shlex
from pathlib import Path
from typing import NamedTuple

from measuring import Cost
from race_process import execute


class Outcome(NamedTuple):
    seconds: list[float]  # of each run, without loading
    megabytes: float


def single_sample(job: dict, seed: int) -> dict:
    return {"samples": 1, "seed": seed, "image": str(Path(job["runs"][0]["image"]).with_name("single.exr"))}


def run_peer(command: str, job: dict, job_file: Path) -> Outcome:
    """One process does every run. Its first warms it up, and its second shows what a run costs beyond its samples."""
    warm_up, single = single_sample(job, 0), single_sample(job, 1)
    job_file.write_text(json.dumps(job | {"runs": [warm_up, single, *job["runs"]]}))
    megabytes = execute(*shlex.split(command), job_file).megabytes

    def recorded(run: dict) -> float:
        return float(Path(run["image"] + ".seconds").read_text())

    per_sample = [(recorded(run) - recorded(single)) / (run["samples"] - 1) for run in job["runs"]]
    return Outcome([each * run["samples"] for each, run in zip(per_sample, job["runs"], strict=True)], megabytes)


def run_raystage(command: str, job: dict) -> Outcome:
    """Timed from outside. Only what a picture of 16x9, one sample and depth 1 takes is counted as loading."""

    def render(task: dict) -> Cost:
        options = {key: task[key] for key in ("samples", "seed", "depth", "threads")}
        options |= {"size": "{}x{}".format(*task["size"]), "environment": task["environment"] or "none"}
        options |= {"mode": "path", "device": "cpu", "filter": "box", "clamp": 0, "noise-threshold": 0}
        flags = (f"--{key}={value}" for key, value in options.items())
        return execute(*shlex.split(command), "render", task["scene"], "-o", task["image"], "--no-denoise", *flags)

    loading = min(render(job | single_sample(job, 0) | {"size": [16, 9], "depth": 1}).seconds for _ in range(3))
    costs = [render(job | run) for run in job["runs"]]
    return Outcome([cost.seconds - loading for cost in costs], max(cost.megabytes for cost in costs))
