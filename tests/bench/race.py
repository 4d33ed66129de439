"""Times Raystage and other path tracers to equal noise, side by side. docs/racing.md gives the method."""

import argparse
import json
import math
import shlex
import sys
import tempfile
import time
from pathlib import Path

from race_entrants import Outcome, run_peer, run_raystage
from race_figures import BLOCK, Pair, blur, drift, noise, read_picture, seconds_to_noise
from race_options import absolute, parser_for
from race_targets import OURS, REFERENCE, Figures, Standing, lead, print_targets
from tables import heading, row

DRIVERS = Path(__file__).resolve().parent / "peers"
PEERS = {
    name: shlex.join([sys.executable, "-B", str(DRIVERS / f"{name}_peer.py")])
    for name in (REFERENCE, "mitsuba", "luxcore")
}
DEPTH = 8
SEEDS = (0, 13)
SHORTEST_RUN = 0.2  # seconds; a shorter one is lost in the variation of loading


class SceneRace:
    def __init__(self, scene: dict, options: argparse.Namespace):
        self.name, self.options = scene["name"], options
        environment = scene.get("environment") and str(options.folder / scene["environment"])
        self.job = {"scene": str(options.folder / scene["file"]), "environment": environment}
        self.job |= {"size": options.size, "depth": DEPTH, "threads": options.threads}
        self.reference, self.figures, self.failed, self.scaling = None, {}, [], None

    def job_for(self, renderer: str) -> dict:
        stem, most = self.options.keep / f"{self.name}-{renderer}", self.options.samples
        runs = [(samples, seed) for samples in (most // 4, most) for seed in SEEDS]
        return self.job | {
            "runs": [{"samples": n, "seed": seed, "image": f"{stem}-{n}-{seed}.exr"} for n, seed in runs]
        }

    def peer_outcome(self, peer: str, job: dict) -> tuple[Outcome, bool]:
        """Also tells whether it is an earlier race's."""
        file, task = self.options.keep / f"{self.name}-{peer}.json", [self.options.commands[peer], job]
        if self.options.reuse and file.exists() and (kept := json.loads(file.read_text()))["task"] == task:
            return Outcome(*kept["outcome"]), True
        file.unlink(missing_ok=True)
        outcome = run_peer(*task, self.options.keep / "job.json")
        file.write_text(json.dumps({"task": task, "outcome": outcome}))
        return outcome, False

    def enter(self, renderer: str) -> Outcome:
        start, job, program = time.perf_counter(), self.job_for(renderer), self.options.raystage
        outcome, is_old = (run_raystage(program, job), False) if renderer == OURS else self.peer_outcome(renderer, job)
        pictures = [read_picture(run["image"]) for run in job["runs"]]
        few, many = (Pair(*pictures[part], min(outcome.seconds[part])) for part in (slice(2), slice(2, 4)))
        reference = self.reference or many
        seconds = seconds_to_noise(noise(reference, reference), few, many)
        figures = Figures(seconds, drift(many, reference), blur(many), outcome.megabytes)
        self.reference, self.figures[renderer] = reference, figures
        notes = {"from an earlier race": is_old, "too short to time well": few.seconds < SHORTEST_RUN}
        row(
            self.name,
            ", ".join([renderer, *filter(notes.get, notes)]),
            math.prod(self.options.size) * self.options.samples / many.seconds / 1e6,
            f"{noise(many, many):.5f}",
            seconds,
            f"{lead(self.figures):.2f}x" if renderer == OURS else "",
            f"{figures.drift:.1%}",
            f"{figures.blur:.2f}",
            round(figures.megabytes),
            round(time.perf_counter() - start),
        )
        return outcome

    def thread_scaling(self, outcome: Outcome) -> float:
        def seconds_on(threads: int) -> float:
            if threads == self.options.threads:
                return min(outcome.seconds[2:])
            job = self.job_for(f"{OURS}-{threads}-threads")
            return run_raystage(self.options.raystage, job | {"threads": threads, "runs": job["runs"][-1:]}).seconds[0]

        return seconds_on(1) / seconds_on(2)

    def run(self) -> Standing:
        """One renderer's failure does not stop the others, unless it is the reference."""
        for renderer in [*self.options.commands, OURS]:
            try:
                outcome = self.enter(renderer)
                if renderer == OURS and self.options.threads > 1 and self.options.scaling:
                    self.scaling = self.thread_scaling(outcome)
            except (OSError, ValueError) as error:
                print(f"{self.name}, {renderer}: {error}", file=sys.stderr)
                row(self.name, renderer, "failed", *[""] * 7)
                self.failed.append(renderer)
                if renderer == REFERENCE:
                    break
        return Standing(self.figures, self.failed, self.scaling)


def scenes_in(folder: Path) -> list[dict]:
    if (folder / "scenes.json").exists():
        return json.loads((folder / "scenes.json").read_text())
    files = sorted(file for file in folder.glob("*") if file.suffix in (".glb", ".gltf"))
    return [{"name": file.stem, "file": file.name} for file in files]


def peer(text: str) -> tuple[str, str]:
    name, command = text.split("=", 1)
    if name == OURS or not name or not command:
        raise ValueError(text)
    return name, command


def parse_options() -> argparse.Namespace:
    parser = parser_for("race", __doc__, "480x270")
    parser.add_argument("folder", type=absolute, help="of glTF scenes with cameras; its scenes.json names environments")
    parser.add_argument("--scenes", nargs="+", metavar="NAME", help="only these")
    parser.add_argument("--peers", nargs="+", metavar="NAME", help=f"only these, of {', '.join(PEERS)} and those added")
    parser.add_argument("--peer", type=peer, action="append", default=[], metavar="NAME=COMMAND", help="add or replace")
    parser.add_argument(
        "--samples", type=int, default=64, help="the higher count, 64 by default; the lower is a quarter"
    )
    parser.add_argument("--reuse", action="store_true", help="take the peers' results from --keep, where it has them")
    parser.add_argument("--no-scaling", dest="scaling", action="store_false", help="leave out the run on one thread")
    options = parser.parse_args()

    def chosen(items: dict, names: list[str] | None, kind: str) -> dict:
        if unknown := set(names or []) - items.keys():
            parser.error(f"there is no {kind} {', '.join(sorted(unknown))}; there are: {', '.join(items)}")
        return {name: item for name, item in items.items() if not names or name in names}

    options.commands = chosen(PEERS | dict(options.peer), options.peers and [REFERENCE, *options.peers], "peer")
    options.scenes = chosen({scene["name"]: scene for scene in scenes_in(options.folder)}, options.scenes, "scene")
    if not options.scenes:
        parser.error(f"{options.folder} holds no glTF scenes")
    if options.samples < 8 or options.size[0] < 2 * BLOCK or options.size[1] < BLOCK:
        parser.error(f"a race needs at least 8 samples and {2 * BLOCK}x{BLOCK} pixels")
    if options.reuse and not options.keep:
        parser.error("--reuse needs --keep")
    return options


def main() -> None:
    options = parse_options()
    title = "{}x{}".format(*options.size) + f", to the noise of Cycles at {options.samples} samples"
    columns = "Msamples/s", "Noise", "Seconds", "Lead", "Drift", "Blur", "Peak MB", "Seconds spent"
    heading(f"{title}, threads: {options.threads}", "Scene", "Renderer", *columns)
    with tempfile.TemporaryDirectory() as scratch:
        options.keep = options.keep or Path(scratch)
        options.keep.mkdir(parents=True, exist_ok=True)
        standings = {name: SceneRace(scene, options).run() for name, scene in options.scenes.items()}
    print_targets(standings)
    sys.exit(any(standing.failed for standing in standings.values()))


if __name__ == "__main__":
    main()
